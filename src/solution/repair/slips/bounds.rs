//! The tests that keep an index on the board.

use crate::solution::code::{Span, Splice, encloses};
use crate::solution::repair::slip::{Change, Offers, Position};
use crate::solution::repair::view::{Chain, Code, Operation, link};

/// Tests that can stand at `at`, each with its reason and how much rarer it is than usual. With
/// `outside`, they hold where an index is off the board.
fn tests(
    code: &Code<'_>,
    at: usize,
    board: &str,
    indices: &[&Span],
    outside: bool,
) -> Vec<(String, String, u32)> {
    let (word, mut tests, mut axes) =
        (format!(" {} ", code.spelling.and_or[usize::from(outside)]), Vec::new(), Vec::new());
    for (axis, &index) in indices.iter().enumerate().filter(|(_, index)| !code.is("number", index))
    {
        let (plain, term) = match code.part("cast", index, "plain") {
            Some(plain) => (code.at(plain), format!("({})", code.at(index))),
            None => (code.at(index), code.at(index).into()),
        };
        let low = match (
            plain.strip_suffix('1').and_then(|rest| rest.trim_end().strip_suffix('-')),
            outside,
        ) {
            (Some(base), false) => format!("{} > 0", base.trim_end()),
            (_, false) => format!("{plain} >= 0"),
            (_, true) => format!("{plain} < 0"),
        };
        tests.push((low.clone(), format!("nothing keeps `{plain}` from going below 0"), 0));
        let sides = code.sides(at, board, axis.min(1));
        let highs: Vec<_> = sides
            .iter()
            .map(|side| format!("{term} {} {side}", if outside { ">=" } else { "<" }))
            .collect();
        tests.extend(highs.iter().zip(&sides).map(|(high, side)| {
            (high.clone(), format!("nothing keeps `{plain}` below `{side}`"), 0)
        }));
        // Of several guesses at the side, the last is the board's own length.
        if let Some(high) = highs.last() {
            tests.push((
                format!("{low}{word}{high}"),
                format!("nothing keeps `{plain}` on the board"),
                2,
            ));
            axes.push([low, high.clone()]);
        }
    }
    if let [row, col] = &axes[..] {
        let (low, high) = ([&*row[0], &col[0]].join(&word), [&*row[1], &col[1]].join(&word));
        tests.push((low, "nothing keeps the indices from going below 0".into(), 2));
        tests.push((high, "nothing keeps the indices from going past the end".into(), 2));
        tests.push((axes.concat().join(&word), "nothing keeps the indices on the board".into(), 4));
    }
    tests
}

/// Adds a test to a condition, ahead of the term that reads a cell.
pub(super) fn extend<'o>(
    offers: &'o mut Offers<'_>,
    chain: &Chain,
    is_or: bool,
    test: &str,
) -> &'o mut Change {
    let (code, word) = (offers.code, offers.code.spelling.and_or[usize::from(is_or)]);
    let reader =
        chain.terms.iter().find(|term| code.cells().iter().any(|cell| encloses(term, cell.0)));
    let is_flat = chain.links.iter().all(|link| link.1 == is_or);
    let is_loose =
        !is_or && code.operation(&chain.span).is_some_and(|top| link(top.sign) == Some(true));
    match (is_flat, reader) {
        (true, None) => offers.wrap(&chain.span, "", &format!(" {word} {test}")),
        (true, Some(term)) if chain.groups.is_empty() => {
            offers.wrap(term, &format!("{test} {word} "), "")
        }
        _ if is_loose => offers.wrap(&chain.span, &format!("{test} {word} ("), ")"),
        _ => offers.wrap(&chain.span, &format!("{test} {word} "), ""),
    }
    .within(&chain.span)
}

pub(super) fn guard<'o>(
    offers: &'o mut Offers<'_>,
    statement: &Span,
    test: &str,
) -> &'o mut Change {
    offers.fill(
        statement,
        &offers.code.spelling.guard.replace("{test}", test).replace("{code}", "{from}"),
    )
}

pub(super) fn missing(code: &Code<'_>, offers: &mut Offers<'_>) {
    // The next cell whose indices are known at `place`. A cell that a loop visits is on the board.
    let next_cell = |place: &Span| {
        let later = code
            .cells()
            .into_iter()
            .filter(|cell| (place.start..code.function_of(place).end).contains(&cell.0.start));
        let (cell, indices) = later
            .take(3)
            .find(|cell| cell.1.iter().all(|index| code.can_move(index, place.start)))?;
        Some((
            code.at(code.cell(cell)?.0),
            indices.to_vec(),
            code.writes().any(|left| left == cell),
        ))
    };
    for chain in code.chains() {
        let top = code.operation(&chain.span).and_then(|found| link(found.sign));
        let bounded: Vec<_> = chain
            .terms
            .iter()
            .filter_map(|term| code.operation(term))
            .filter(|test| test.sign.starts_with(['<', '>']))
            .collect();
        // A helper that only says whether a place is on the board has no subscript.
        let mut named: Vec<_> = bounded
            .iter()
            .map(|test| &test.left)
            .filter(|left| code.is("name", left) && bounded.len() > 1)
            .collect();
        named.sort_by_key(|name| code.meaning(name).map(|own| own.span.start));
        named.dedup_by_key(|name| code.at(name));
        let own_board = code.boards(chain.span.start).first().copied().unwrap_or_default();
        let (board, indices, _) = next_cell(&chain.span).unwrap_or((own_board, named, false));
        let in_head = code.in_loop_head(&chain.span);
        let is_about_rule =
            chain.terms.iter().filter_map(|term| code.operation(term)).any(|test| {
                code.is("name", &test.left) && matches!(code.at(&test.right), "2" | "3")
            });
        let leaves = code
            .around("if", &chain.span)
            .first()
            .is_some_and(|own| ["continue", "return"].iter().any(|word| code.mentions(own, word)));
        let may_join = |&is_or: &bool| {
            !is_about_rule
                && if is_or {
                    top != Some(false) && (leaves || top.is_some())
                } else {
                    top != Some(true) || !leaves
                }
        };
        for is_or in [false, true].into_iter().filter(may_join) {
            for (test, why, rarer) in tests(code, chain.span.start, board, &indices, is_or) {
                if code
                    .at(&chain.span)
                    .replace(' ', "")
                    .split(['&', '|'])
                    .any(|own| own == test.replace(' ', ""))
                {
                    continue;
                }
                // In a test of one neighbour, a bound may be that of the other side.
                let is_like = |own: &&&Operation<'_>| {
                    rarer == 0
                        && !is_or
                        && !in_head
                        && chain.terms.len() <= 3
                        && test.starts_with(code.first_word(&own.span))
                };
                for own in bounded.iter().filter(is_like) {
                    offers.instead(&own.span, &test).rarity(42);
                }
                extend(offers, &chain, is_or, &test).why(why).rarity += rarer
                    + if in_head {
                        17
                    } else if bounded.is_empty() {
                        4
                    } else {
                        0
                    };
            }
        }
    }
    for found in code.operations.iter().filter(|found| {
        found.counts && code.cells().iter().any(|cell| encloses(&found.right, cell.0))
    }) {
        let (Some(statement), Some((board, indices, false))) =
            (code.around("step", &found.span).first().copied(), next_cell(&found.right))
        else {
            continue;
        };
        for (test, why, rarer) in tests(code, statement.start, board, &indices, false) {
            guard(offers, statement, &test).why(why).rarity += rarer + 6;
        }
    }
    // A helper that gives the value of one cell.
    for (function, body) in
        code.with("function", "body").into_iter().filter(|(_, body)| code.mentions(body, "return"))
    {
        let Some(&first) = code
            .steps_of(body)
            .first()
            .filter(|_| code.all("loop").iter().all(|own| !encloses(function, own)))
        else {
            continue;
        };
        let Some((board, indices, false)) = next_cell(first) else { continue };
        for (test, why, rarer) in tests(code, first.start, board, &indices, true) {
            offers
                .put(Position::Before, first, &code.spelling.guarded(&test, "return 0"))
                .why(why)
                .rarity += rarer + 2;
        }
    }
    // A loop or a slice that runs from `r - 1` to `r + 1`.
    let is_edge = |span: &Span| {
        code.in_loop_head(span)
            || code.word_after(span) == ":"
            || code.is("initial", span)
            || !code.around("list", span).is_empty()
    };
    for found in code
        .operations
        .iter()
        .filter(|found| code.is("number", &found.right) && is_edge(&found.span))
    {
        let ([max, min], text) = (code.spelling.max_min, code.at(&found.span));
        let board = code.boards(found.span.start).first().copied().unwrap_or_default();
        if found.sign == "-" {
            offers
                .wrap(&found.span, &format!("{max}(0, "), ")")
                .why(format!("`{text}` can be below 0"))
                .rarity(30);
        }
        for side in (0..2)
            .flat_map(|axis| code.sides(found.span.start, board, axis))
            .filter(|_| found.sign == "+")
        {
            let last =
                if matches!(code.word_before(&found.span), "<=" | "..=") { " - 1" } else { "" };
            offers
                .wrap(&found.span, &format!("{min}({side}{last}, "), ")")
                .why(format!("`{text}` can be past the edge of the board"))
                .rarity(35);
        }
    }
}

pub(super) fn late(code: &Code<'_>, offers: &mut Offers<'_>) {
    for chain in code.chains().iter().filter(|chain| !chain.links.is_empty()) {
        let reads = |unit: &Span| code.cells().iter().any(|cell| encloses(unit, cell.0));
        let mut units: Vec<_> =
            chain.groups.iter().chain(&chain.terms).filter(|unit| **unit != chain.span).collect();
        units.sort_by_key(|unit| (unit.start, std::cmp::Reverse(unit.end)));
        units.dedup_by(|inner, outer| encloses(outer, inner));
        if let Some(pair) = units.windows(2).find(|pair| reads(pair[0]) && !reads(pair[1])) {
            let moved = format!("{}{}", code.at(&(pair[0].end..pair[1].start)), code.at(pair[0]));
            offers
                .add([
                    Splice::replace(&(pair[0].start..pair[1].start), ""),
                    Splice::insert(chain.span.end, moved),
                ])
                .within(&chain.span);
        }
    }
}
