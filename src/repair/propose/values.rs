//! One variable or constant for another.

use std::collections::BTreeSet;

use crate::repair::change::{Change, Kind};
use crate::repair::code::{Code, Variable, is_constant_name};
use crate::source::{Span, Splice, encloses};

const PLACES: &str = "shape-dependent wrong-neighbours border";
const CONSTANTS: &str = "wrong-rule markers-left not-simultaneous border";

pub(super) fn propose(code: &Code<'_>) -> Vec<Change> {
    [
        names(code),
        sides(code),
        index_pairs(code),
        numbers(code),
        exchanges(code),
        own_cell(code),
        constants(code),
    ]
    .concat()
}

fn instead(code: &Code<'_>, span: &Span, meant: &str, oddness: u32) -> Change {
    Change::replace(span, meant, format!("`{}` should be `{meant}` here", code.at(span)), oddness)
}

/// Another variable that is in scope, and of the same kind.
fn names(code: &Code<'_>) -> Vec<Change> {
    let (mut changes, all) = (Vec::new(), code.all("name"));
    let is_use = |span: &Span| {
        !code.is("declared", span)
            || code.operations().any(|(found, _)| found.left.as_ref() == Some(span))
    };
    let uses: Vec<_> = all
        .iter()
        .copied()
        .filter(|span| {
            is_use(span) && !all.iter().any(|outer| outer != span && encloses(outer, span))
        })
        .collect();
    let is_unused = |variable: &Variable<'_>| {
        !uses
            .iter()
            .any(|span| variable.seen_in.contains(&span.start) && code.at(span) == variable.name)
    };
    let written: Vec<_> =
        code.writes().filter_map(|left| code.facts.tokens_in(left).first()).collect();
    // It outlives a try. If one try changed it, all later ones would go wrong.
    let is_shared = |variable: &Variable<'_>| {
        !code.is_local(variable) && !written.iter().any(|name| code.at(name) == variable.name)
    };
    for &span in &uses {
        let (typed, depth) = (code.at(span), code.depth(span));
        let visible = code.visible(span.start);
        let own = visible.iter().find(|variable| variable.name == typed);
        // A name that is declared nowhere is a function or a module, and not a variable.
        let is_member = code.source.text()[..span.start].ends_with('.')
            && !code.source.text()[..span.start].ends_with("..");
        if is_member
            || depth > 2
            || code.source.text()[span.end..].starts_with('(')
            || !code.variables.iter().any(|variable| variable.name == typed)
        {
            continue;
        }
        let is_written = written.iter().any(|name| name.start == span.start);
        let is_assigned = code.writes().any(|left| left == span);
        let may_change = is_written || (depth > 0 && !own.is_some_and(|own| is_shared(own)));
        let is_alike = |other: &&&Variable<'_>| {
            let kinds = own.and_then(|own| own.kind.as_ref()).zip(other.kind.as_ref());
            let is_same_depth = code.depth_of(other.name) == depth
                || (is_unused(other) && (depth == 0 || kinds.is_some() || !code.slips.is_typed));
            is_same_depth
                && (!is_assigned || code.can_assign(other, span.start))
                && !(may_change && is_shared(other))
                && !(is_written && other.is_fixed && (depth == 0 || code.slips.is_typed))
                && kinds.is_none_or(|(own, other)| own == other)
        };
        let alike: Vec<_> = visible.iter().filter(is_alike).collect();
        let place = alike.iter().position(|variable| variable.name == typed);
        for (index, other) in alike.iter().enumerate() {
            // Variables that are declared side by side, as `i` and `j` are, get mixed up the most.
            let oddness = match place.map_or(3, |place| place.abs_diff(index)) {
                _ if is_unused(other) => 22,
                1 => 29,
                _ if depth > 0 || (is_constant_name(typed) && is_constant_name(other.name)) => 30,
                2 => 36,
                distance => 46 + distance.min(9) as u32,
            };
            // A list is switched together with the expression around it, whose type is a number's.
            let within = if depth > 0 { span.start..span.end + 1 } else { span.clone() };
            changes.push(instead(code, span, other.name, oddness).within(&within).mends(PLACES));
        }
        if depth == 0 {
            let widths = code.facts.spans("widths").filter(|name| {
                code.can_move(name, span.start) && own.is_some_and(|own| own.initial.is_none())
            });
            changes.extend(widths.map(|name| {
                instead(code, span, &format!("{}[0]", code.at(name)), 28).mends(PLACES)
            }));
        }
        if is_constant_name(typed) {
            changes.extend(["0", "1"].map(|bit| instead(code, span, bit, 40).mends(CONSTANTS)));
        }
    }
    changes
}

/// The board's height for its width, or the other way round.
fn sides(code: &Code<'_>) -> Vec<Change> {
    let sizes = code.facts.each("size").filter(|(size, _)| code.is_edited(size));
    let other_side = |(size, found): (&Span, &crate::source::Match)| {
        let object = found.get("object")?;
        let (splice, why) = match code.subscript(object) {
            Some((board, _)) => (
                Splice::replace(object, code.at(board)),
                "is the number of columns, and the number of rows is needed",
            ),
            None if code.depth(object) == 2 => (
                Splice::insert(object.end, "[0]"),
                "is the number of rows, and the number of columns is needed",
            ),
            None => return None,
        };
        Some(
            Change::new(vec![splice], format!("`{}` {why}", code.at(size)), 22)
                .within(size)
                .mends(PLACES),
        )
    };
    sizes.filter_map(other_side).collect()
}

/// Both indices at once: the other way round, or those of another cell.
fn index_pairs(code: &Code<'_>) -> Vec<Change> {
    let cells: Vec<_> = code
        .all("subscript")
        .into_iter()
        .filter_map(|span| Some((span, code.cell(span)?)))
        .collect();
    let mut changes = Vec::new();
    let mut offer = |span: &Span, own: [&Span; 2], meant: [&str; 2], oddness| {
        if own.iter().zip(meant).all(|(own, meant)| code.at(own) != meant) {
            let mut change = Change::new(
                own.iter().zip(meant).map(|(own, meant)| Splice::replace(own, meant)).collect(),
                "",
                oddness,
            );
            change.why = format!(
                "`{}` should be `{}` here",
                code.at(span),
                change.applied(code.source.text(), span)
            );
            changes.push(change.within(span).mends(PLACES));
        }
    };
    for &(span, own) in &cells {
        offer(span, own, [code.at(own[1]), code.at(own[0])], 30);
        let others = cells
            .iter()
            .map(|cell| cell.1)
            .filter(|other| other.iter().all(|index| code.can_move(index, span.start)));
        let others: BTreeSet<_> = others.map(|other| other.map(|index| code.at(index))).collect();
        for meant in others.iter().take(9) {
            offer(span, own, *meant, if others.len() > 3 { 44 } else { 28 });
        }
        neighbouring_names(code, span.start).for_each(|meant| offer(span, own, meant, 34));
    }
    for list in [code.all("arguments"), code.all("table")].concat() {
        for five in code.facts.tokens_in(list).windows(5) {
            let [before, first, between, second, after] =
                [0, 1, 2, 3, 4].map(|at| code.at(&five[at]));
            let own = [&five[1], &five[3]];
            if "([{,".contains(before)
                && between == ","
                && ")]},".contains(after)
                && own.iter().all(|span| code.is("name", span) && code.depth(span) == 0)
            {
                offer(list, own, [second, first], 34);
                neighbouring_names(code, list.start).for_each(|meant| offer(list, own, meant, 37));
            }
        }
    }
    changes
}

/// The last numbers that were declared side by side, as a cell's indices are.
fn neighbouring_names<'a>(code: &Code<'a>, at: usize) -> impl Iterator<Item = [&'a str; 2]> {
    let names = code.visible(at).into_iter().map(|variable| variable.name);
    let numbers: Vec<_> = names.filter(|name| code.depth_of(name) == 0).collect();
    (1..numbers.len()).rev().take(3).map(move |second| [numbers[second - 1], numbers[second]])
}

/// A number one up or down, or another constant of the file.
fn numbers(code: &Code<'_>) -> Vec<Change> {
    let (mut changes, all, markers) = (Vec::new(), code.all("number"), code.markers());
    let is_whole = |span: &&&Span| !all.iter().any(|outer| outer != *span && encloses(outer, span));
    let in_long_table = |span: &Span| {
        code.facts
            .spans("table")
            .any(|table| encloses(table, span) && code.facts.tokens_in(table).len() > 14)
    };
    for &span in all.iter().filter(is_whole).filter(|span| !in_long_table(span)) {
        let Ok(typed) = code.at(span).parse::<i32>() else { continue };
        let is_index = code.is("index", span);
        let is_state = code.operations().any(|(found, operator)| {
            let is_about_cell = found.left.as_ref().is_some_and(|left| {
                code.subscript(left).is_some() || (code.is("name", left) && operator != "=")
            });
            is_about_cell
                && matches!(operator, "=" | "==" | "===" | "!=" | "!==")
                && found.right.as_ref().is_some_and(|right| encloses(right, span))
        });
        for meant in [typed.saturating_add(1), typed.saturating_sub(1)]
            .into_iter()
            .filter(|&meant| meant >= 0 || !is_index)
        {
            // Two minus signs in a row would be one operator.
            if meant >= 0 || !code.source.text()[..span.start].trim_end().ends_with(['-', '+']) {
                changes.push(
                    instead(
                        code,
                        span,
                        &meant.to_string(),
                        if meant < 0 && typed == 0 { 39 } else { 26 },
                    )
                    .mends(CONSTANTS),
                );
            }
        }
        if !is_index {
            let named = code
                .visible(span.start)
                .into_iter()
                .map(|variable| variable.name)
                .filter(|name| is_constant_name(name) && code.depth_of(name) == 0);
            for marker in markers
                .iter()
                .copied()
                .chain(named)
                .filter(|marker| is_state || !marker.starts_with('-'))
            {
                changes.push(
                    instead(code, span, marker, if is_state { 24 } else { 52 }).mends(CONSTANTS),
                );
            }
            if is_state || typed.abs() > 1 {
                changes.extend((0..=4).map(|meant| {
                    instead(code, span, &meant.to_string(), if is_state { 33 } else { 50 })
                        .mends(CONSTANTS)
                }));
            }
        }
        if typed.abs() == 1
            && code
                .facts
                .spans("table")
                .chain(code.facts.spans("initial"))
                .chain(code.facts.spans("arguments"))
                .any(|around| encloses(around, span))
        {
            changes.push(instead(code, span, &(-typed).to_string(), 44).mends(PLACES));
        }
    }
    changes
}

/// Two values that are written into cells the wrong way round, as when markers are decoded.
fn exchanges(code: &Code<'_>) -> Vec<Change> {
    let writes = code.operations().filter(|(found, operator)| {
        *operator == "=" && found.left.as_ref().is_some_and(|left| code.depth(left) == 0)
    });
    let sides: Vec<_> = writes.filter_map(|(found, _)| found.right.as_ref()).collect();
    let is_compared = |span: &Span| {
        code.operations()
            .any(|(found, operator)| operator != "=" && found.right.as_ref() == Some(span))
    };
    let is_written = |span: &&Span| {
        (code.is("number", span) || is_constant_name(code.at(span)))
            && sides.iter().any(|side| encloses(side, span))
            && !is_compared(span)
            && !code.is("index", span)
    };
    let written: Vec<_> = code.all("value").into_iter().filter(is_written).collect();
    let line = |span: &Span| code.source.document.line_number(span.start);
    let pairs = written
        .windows(2)
        .filter(|pair| line(pair[1]) - line(pair[0]) <= 5 && code.at(pair[0]) != code.at(pair[1]));
    let exchange = |pair: &[&Span]| {
        let [first, second] = [pair[0], pair[1]].map(|span| code.at(span));
        let splices = vec![Splice::replace(pair[0], second), Splice::replace(pair[1], first)];
        // An empty span tells the switches to take each splice by itself.
        Change::new(splices, format!("`{first}` and `{second}` are the wrong way round"), 27)
            .within(&(0..0))
            .mends(CONSTANTS)
    };
    pairs.map(exchange).collect()
}

/// A count of the 3 x 3 block, from which the cell itself is never taken.
fn own_cell(code: &Code<'_>) -> Vec<Change> {
    let (mut changes, subscripts) = (Vec::new(), code.all("subscript"));
    let is_counter = |variable: &&Variable<'_>| {
        code.writes().any(|left| code.at(left) == variable.name && left.start != variable.at)
    };
    let starts =
        code.variables.iter().filter(is_counter).filter_map(|variable| variable.initial.as_ref());
    for zero in starts.filter(|start| code.at(start) == "0" && code.is_edited(start)) {
        let cells = subscripts
            .iter()
            .filter(|span| code.cell(span).is_some() && code.can_move(span, zero.start));
        for cell in cells.map(|span| code.at(span)).collect::<BTreeSet<_>>().into_iter().take(2) {
            let why = "the cell counts itself as a neighbour, so it has to be taken off";
            changes
                .push(Change::replace(zero, format!("-{cell}"), why, 34).mends("wrong-neighbours"));
        }
    }
    changes
}

/// A constant that is set outside the functions. It is set only once, so no switch can try it.
fn constants(code: &Code<'_>) -> Vec<Change> {
    let is_used =
        |name| code.all("name").iter().any(|span| code.at(span).rsplit('.').next() == Some(name));
    let initials = code
        .variables
        .iter()
        .filter(|variable| is_used(variable.name))
        .filter_map(|variable| variable.initial.as_ref());
    let numbers = initials
        .filter(|span| !code.is_edited(span))
        .filter_map(|span| Some((span, code.at(span).parse::<i32>().ok()?)));
    let nearby = numbers.flat_map(|(span, typed)| {
        [1, -1].map(|step| instead(code, span, &typed.saturating_add(step).to_string(), 50))
    });
    nearby.map(|change| change.unswitched(Kind::Guess)).collect()
}
