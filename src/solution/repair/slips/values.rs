//! One variable or constant for another.

use super::sides::side_uses;
use crate::solution::code::{Span, Splice, encloses};
use crate::solution::repair::distinct::distinct;
use crate::solution::repair::slip::{Offers, applied};
use crate::solution::repair::view::{Code, Variable};

/// Another variable that is in scope, and of the same kind.
pub(super) fn names(code: &Code<'_>, offers: &mut Offers<'_>) {
    counterparts(
        code,
        offers,
        &[["first", "second"], ["max", "min"], ["Max", "Min"], ["any", "all"]],
    );
    let written: Vec<_> = code.writes().filter_map(|left| code.tokens(left).first()).collect();
    // It outlives a try. If one try changed it, all later ones would go wrong.
    let is_shared = |own: &Variable<'_>| {
        !code.is_edited(&own.span) && written.iter().all(|name| code.at(name) != own.name)
    };
    let is_measured = |name: &Span| {
        code.around("size", name).iter().any(|size| {
            code.part("size", size, "object").is_some_and(|list| list.start == name.start)
        })
    };
    let unread: Vec<_> =
        code.variables.iter().filter(|own| !code.is_read(own)).map(|own| &own.span).collect();
    for span in code
        .uses()
        .into_iter()
        .filter(|span| code.variables.iter().any(|own| own.name == code.at(span)))
    {
        let (depth, own) = (code.depth(span), code.meaning(span));
        let is_written = written.iter().any(|name| name.start == span.start);
        let may_change = is_written || (depth > 0 && !own.is_some_and(is_shared));
        let mut alike = code.visible(span.start);
        alike.retain(|other| {
            let kinds = own.and_then(|own| own.kind.as_ref()).zip(other.kind.as_ref());
            let is_open = unread.contains(&&other.span)
                && (depth == 0 || kinds.is_some() || !code.spelling.is_typed);
            (code.depth(&other.span) == depth || is_open)
                && (code.writes().all(|left| left != span) || code.can_assign(other, span))
                && !(may_change && is_shared(other))
                && !(is_written && other.is_fixed && (depth == 0 || code.spelling.is_typed))
                && kinds.map_or(
                    own.is_some_and(Variable::holds_pairs) == other.holds_pairs(),
                    |(own, other)| own == other,
                )
                && (!code.has_open_type(other) || own.is_some_and(|own| code.has_open_type(own)))
                && (!is_measured(span)
                    || code.words().any(|(word, name)| name == other.name && is_measured(word)))
        });
        let place = alike.iter().position(|other| other.name == code.at(span));
        // `x < x` and `a = a` only switch a line off.
        let is_twin = |name: &str| {
            code.operations.iter().any(|f| {
                (f.left == *span && code.at(&f.right) == name)
                    || (f.right == *span && code.at(&f.left) == name)
            })
        };
        for (index, other) in alike.iter().enumerate().filter(|(_, other)| !is_twin(other.name)) {
            // Variables that are declared side by side, as `i` and `j` are, get mixed up the most.
            let rarity = match place.map_or(3, |place| place.abs_diff(index)) {
                _ if unread.contains(&&other.span) => 22,
                1 => 29,
                _ if depth > 0 || (code.is_constant(span) && code.is_constant(&other.span)) => 30,
                2 => 36,
                distance => 46 + distance.min(9) as u32,
            };
            // A list is switched together with the expression around it, whose type is a number's.
            offers
                .instead(span, other.name)
                .rarity(rarity)
                .within(&(span.start..span.end + usize::from(depth > 0)));
        }
        let is_bare = |name: &Span| {
            code.at(name) == code.at(span)
                && code.word_after(span) != "["
                && code.word_before(span) != "*"
        };
        if let Some(widths) = code.widths(span.start).filter(|name| depth == 0 || is_bare(name)) {
            offers
                .instead(span, &format!("{}[0]", code.at(widths)))
                .rarity(if own.is_some_and(|own| own.initial.is_none()) { 28 } else { 50 });
        }
    }
}

/// Words of the language that are typed for each other.
pub(super) fn counterparts(code: &Code<'_>, offers: &mut Offers<'_>, pairs: &[[&str; 2]]) {
    for (word, typed) in code.words().filter(|(word, _)| code.meaning(word).is_none()) {
        for pair in pairs.iter().filter(|pair| pair.contains(&typed)) {
            offers.instead(word, pair[usize::from(pair[0] == typed)]);
        }
    }
}

/// Both indices at once: the other way round, or those of another cell.
pub(super) fn index_pairs(code: &Code<'_>, offers: &mut Offers<'_>) {
    let mut offer = |span: &Span, own: [&Span; 2], meant: [&str; 2], rarity| {
        if own.iter().zip(meant).all(|(own, meant)| code.at(own) != meant) {
            let splices: Vec<_> =
                own.iter().zip(meant).map(|(own, meant)| Splice::replace(own, meant)).collect();
            let new = applied(&code.bare.text, span, &splices);
            offers
                .add(splices)
                .within(span)
                .rarity(rarity)
                .why(format!("`{}` should be `{new}` here", code.at(span)));
        }
    };
    let cells = code.cells();
    let is_padded = code
        .operations
        .iter()
        .any(|f| f.sign == "+" && code.at(&f.right) == "2" && code.side(&f.left).is_some());
    for &(span, own) in &cells {
        offer(span, own, [code.at(own[1]), code.at(own[0])], 30);
        let others = cells
            .iter()
            .map(|cell| cell.1)
            .filter(|other| other.iter().all(|index| code.can_move(index, span.start)));
        let others = distinct(others.map(|other| other.map(|index| code.at(index))));
        others
            .iter()
            .take(9)
            .for_each(|meant| offer(span, own, *meant, if others.len() > 3 { 44 } else { 28 }));
        code.index_pairs(span.start)
            .into_iter()
            .take(3)
            .for_each(|meant| offer(span, own, meant, 34));
        // The same cell in a board with a border round it, or the other way.
        for step in [" + 1", " - 1"]
            .into_iter()
            .filter(|_| is_padded && own.iter().all(|own| code.is("name", own)))
        {
            let [row, col] = own.map(|own| format!("{}{step}", code.at(own)));
            offer(span, own, [&row, &col], 35);
        }
        // The offsets alone, with the cell's own place left out.
        for [row, col] in code.index_pairs(span.start).into_iter().filter(|pair| {
            own.iter().all(|own| {
                code.in_loop_head(code.meaning(own).map_or(own, |v| &v.span))
                    && !pair.contains(&code.at(own))
            })
        }) {
            offer(
                span,
                own,
                [&format!("{row} + {}", code.at(own[0])), &format!("{col} + {}", code.at(own[1]))],
                50,
            );
        }
    }
    for list in [code.all("arguments"), code.all("table")].concat() {
        let is_own_call =
            code.facts.spans("title").any(|title| code.at(title) == code.word_before(list));
        let is_named =
            |item: &Span| code.facts.spans("label").any(|label| label.start == item.start);
        let is_number = |item: &Span| {
            (is_own_call || code.is("name", item)) && code.depth(item) == 0 && !is_named(item)
        };
        for pair in code.items(list).windows(2).filter(|pair| pair.iter().all(is_number)) {
            offer(list, [&pair[0], &pair[1]], [code.at(&pair[1]), code.at(&pair[0])], 34);
            code.index_pairs(list.start)
                .into_iter()
                .take(3)
                .for_each(|meant| offer(list, [&pair[0], &pair[1]], meant, 37));
        }
    }
}

/// A number one up or down, or another constant of the file.
pub(super) fn numbers(code: &Code<'_>, offers: &mut Offers<'_>) {
    let is_free = |span: &&Span| {
        code.around("number", span).len() == 1
            && code.around("table", span).iter().all(|table| code.tokens(table).len() <= 14)
    };
    let markers = code.markers();
    for span in code.all("number").into_iter().filter(is_free) {
        let (Ok(typed), is_index) = (code.at(span).parse::<i32>(), code.is("index", span)) else {
            continue;
        };
        let is_state = code.operations.iter().any(|found| {
            (code.subscript(&found.left).is_some()
                || (code.is("name", &found.left) && found.sign != "="))
                && matches!(found.sign, "=" | "==" | "===" | "!=" | "!==")
                && encloses(&found.right, span)
        });
        let mut ways = vec![
            (typed.saturating_add(1), 26),
            (typed.saturating_sub(1), if typed == 0 { 39 } else { 26 }),
        ];
        ways.extend(
            (0..=4)
                .filter(|_| !is_index && (is_state || typed.abs() > 1))
                .map(|meant| (meant, if is_state { 33 } else { 50 })),
        );
        ways.extend((typed.abs() == 1).then_some((-typed, 44)));
        ways.extend((code.in_loop_head(span) && (4..10).contains(&typed)).then_some((8, 30)));
        // Two minus signs in a row would be one operator, and `+= 0` only switches a line off.
        let is_idle =
            |meant: i32| meant == 0 && matches!(code.word_before(span), "+=" | "-=" | "|=");
        ways.retain(|&(meant, _)| {
            (meant >= 0 || !(is_index || matches!(code.word_before(span), "-" | "+")))
                && !is_idle(meant)
                && !(code.word_before(span) == "case"
                    && code.bare.text.contains(&format!("case {meant}")))
        });
        for (meant, rarity) in ways {
            offers.instead(span, &meant.to_string()).rarity(rarity);
        }
        let named = code
            .visible(span.start)
            .into_iter()
            .filter(|own| code.is_constant(&own.span))
            .map(|own| own.name);
        for marker in markers
            .iter()
            .copied()
            .chain(named)
            .filter(|marker| !is_index && (is_state || !marker.starts_with('-')))
        {
            offers.instead(span, marker).rarity(if is_state { 24 } else { 52 });
        }
    }
    let strings = code.all("value").into_iter().filter(|span| code.facts.prose.contains(span));
    for (span, marker) in strings.flat_map(|span| markers.iter().map(move |marker| (span, marker)))
    {
        if marker.starts_with(['"', '\'']) {
            offers.instead(span, marker).rarity(24);
        }
    }
    for span in
        code.uses().into_iter().filter(|span| code.is_constant(span) && !code.is("declared", span))
    {
        ["0", "1"].iter().for_each(|bit| _ = offers.instead(span, bit).rarity(40));
    }
    // A constant outside the functions is set only once, so no switch can try it.
    let used = code.variables.iter().filter(|own| code.words().any(|word| word.1 == own.name));
    for span in used.filter_map(|own| own.initial.as_ref()).filter(|span| !code.is_edited(span)) {
        for meant in code
            .at(span)
            .parse::<i32>()
            .into_iter()
            .flat_map(|typed| [typed.saturating_add(1), typed.saturating_sub(1)])
        {
            offers.instead(span, &meant.to_string()).rarity(50).unswitched();
        }
    }
}

/// Two values that are stored, two sides of the board, or the two sides of `=`.
pub(super) fn exchanges(code: &Code<'_>, offers: &mut Offers<'_>) {
    let stores: Vec<_> = code.operations.iter().filter(|found| found.sign == "=").collect();
    let is_stored = |span: &&Span| {
        stores.iter().any(|store| code.depth(&store.left) == 0 && encloses(&store.right, span))
            && code.operations.iter().all(|found| found.sign == "=" || found.right != **span)
            && code.is_constant(span)
            && !code.is("index", span)
    };
    let (stored, sides) =
        (code.all("value").into_iter().filter(is_stored).collect::<Vec<_>>(), side_uses(code));
    let copies =
        stores.iter().filter(|store| match (code.cell(&store.left), code.cell(&store.right)) {
            (Some(_), Some(_)) => true,
            _ => {
                code.depth(&store.left) > 0
                    && code.depth(&store.left) == code.depth(&store.right)
                    && !code.is("declared", &store.left)
            }
        });
    // The two lists that a call such as `copy(to, from)` is given.
    let lists = code.all("arguments").into_iter().filter_map(|list| {
        let lists = code.items(list).into_iter().filter(|item| code.depth(item) > 0);
        <[Span; 2]>::try_from(Vec::from_iter(lists))
            .ok()
            .filter(|[a, b]| code.depth(a) == code.depth(b))
    });
    for [first, second] in lists {
        let whole = first.start..second.end;
        offers
            .add([
                Splice::replace(&first, code.at(&second)),
                Splice::replace(&second, code.at(&first)),
            ])
            .within(&whole);
    }
    let pairs = stored.windows(2).chain(sides.windows(2)).map(|pair| [pair[0], pair[1]]);
    let pairs = pairs.filter(|[a, b]| {
        code.is("size", a) == code.is("size", b)
            && code.can_move(a, b.start)
            && code.can_move(b, a.start)
    });
    for [first, second] in pairs.chain(copies.map(|store| [&store.left, &store.right])) {
        let why = format!("`{}` and `{}` are the wrong way round", code.at(first), code.at(second));
        offers
            .add([Splice::replace(first, code.at(second)), Splice::replace(second, code.at(first))])
            .why(why);
    }
}
