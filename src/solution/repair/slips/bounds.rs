//! The tests that keep an index on the board.

use std::cmp::Reverse;

use crate::solution::code::{Span, Splice, encloses};
use crate::solution::repair::slip::{Change, Offers, Position};
use crate::solution::repair::view::{Chain, Code, Operation, link};

/// A test that may be missing.
struct Bound {
    test: String,
    why: String,
    /// Added to the slip's rarity. It is 0 for one comparison, since people seldom forget more.
    rarer: u32,
}

/// The use of a cell that bounds would guard.
struct Access<'c> {
    board: &'c str,
    indices: Vec<&'c Span>,
    is_written: bool,
}

/// `if board[i][j]` should be `if i >= 0 and board[i][j]`.
pub(super) fn missing(code: &Code<'_>, offers: &mut Offers<'_>) {
    for chain in code.chains() {
        bound_condition(code, offers, &chain);
    }
    guard_sums(code, offers);
    guard_getters(code, offers);
    clamp_ranges(code, offers);
}

/// Adds bounds to a condition that is already there.
fn bound_condition(code: &Code<'_>, offers: &mut Offers<'_>, chain: &Chain) {
    let at = chain.span.start;
    let tests = chain.terms.iter().filter_map(|term| code.operation(term));
    let present: Vec<_> = tests.filter(|test| test.orders()).collect();
    // A helper that only says whether a place is on the board has no subscript.
    let access = next_access(code, &chain.span).unwrap_or_else(|| Access {
        board: code.first_board(at),
        indices: bounded_names(code, &present),
        is_written: false,
    });
    let in_head = code.in_loop_head(&chain.span);
    // A bound most likely belongs beside other bounds, and least likely in a loop's head.
    let rarer_here = match (in_head, present.is_empty()) {
        (true, _) => 17,
        (false, true) => 4,
        (false, false) => 0,
    };
    for is_or in [false, true] {
        if !may_join(code, chain, is_or) {
            continue;
        }
        for Bound { test, why, rarer } in bounds(code, at, &access, is_or) {
            if has_term(code, chain, &test) {
                continue;
            }
            // In a test of one neighbour, `i > 0` may stand for `i < rows`.
            let may_replace = rarer == 0 && !is_or && !in_head && chain.terms.len() <= 3;
            for typed in &present {
                if may_replace && test.starts_with(code.first_word(&typed.span)) {
                    offers.instead(&typed.span, &test).rarity(42);
                }
            }
            extend(offers, chain, is_or, &test).why(why).rarity += rarer + rarer_here;
        }
    }
}

/// The variables that two or more tests bound, in the order of their declarations.
fn bounded_names<'c>(code: &Code<'_>, tests: &[&'c Operation<'_>]) -> Vec<&'c Span> {
    if tests.len() < 2 {
        return Vec::new();
    }
    let lefts = tests.iter().map(|test| &test.left);
    let mut names: Vec<_> = lefts.filter(|left| code.is("name", left)).collect();
    names.sort_by_key(|name| code.meaning(name).map(|variable| variable.span.start));
    names.dedup_by_key(|name| code.at(name));
    names
}

/// Whether a bound can join a condition. With `or`, the condition has to skip the cell.
fn may_join(code: &Code<'_>, chain: &Chain, is_or: bool) -> bool {
    let mut tests = chain.terms.iter().filter_map(|term| code.operation(term));
    let is_about_rule =
        tests.any(|test| code.is("name", &test.left) && matches!(code.at(&test.right), "2" | "3"));
    if is_about_rule {
        return false;
    }
    let skips = code
        .innermost("if", &chain.span)
        .is_some_and(|branch| code.mentions(branch, "continue") || code.mentions(branch, "return"));
    match outermost_link(code, chain) {
        Some(true) => is_or || !skips,
        Some(false) => !is_or,
        None => !is_or || skips,
    }
}

/// Whether the operator that binds last is `or`. `None` for a single term.
fn outermost_link(code: &Code<'_>, chain: &Chain) -> Option<bool> {
    link(code.operation(&chain.span)?.sign)
}

fn has_term(code: &Code<'_>, chain: &Chain, test: &str) -> bool {
    chain.terms.iter().any(|term| code.at(term).replace(' ', "") == test.replace(' ', ""))
}

/// Puts an `if` round `live += board[i][j]`.
fn guard_sums(code: &Code<'_>, offers: &mut Offers<'_>) {
    for sum in code.operations.iter().filter(|sum| sum.counts && code.has_cell(&sum.right)) {
        let Some(statement) = code.innermost("step", &sum.span) else { continue };
        let Some(access) = next_read(code, &sum.right) else { continue };
        for bound in bounds(code, statement.start, &access, false) {
            guard(offers, statement, &bound.test).why(bound.why).rarity += bound.rarer + 6;
        }
    }
}

/// Makes a helper that gives the value of one cell return 0 for a place off the board.
fn guard_getters(code: &Code<'_>, offers: &mut Offers<'_>) {
    for (function, body) in code.with("function", "body") {
        if !code.mentions(body, "return") || code.has_loop(function) {
            continue;
        }
        let Some(&first) = code.steps_of(body).first() else { continue };
        let Some(access) = next_read(code, first) else { continue };
        for bound in bounds(code, first.start, &access, true) {
            let exit = code.spelling.guarded(&bound.test, "return 0");
            offers.put(Position::Before, first, &exit).why(bound.why).rarity += bound.rarer + 2;
        }
    }
}

/// A loop or a slice from `r - 1` to `r + 1` should start at `max(0, r - 1)`, and end likewise.
fn clamp_ranges(code: &Code<'_>, offers: &mut Offers<'_>) {
    let [max, min] = code.spelling.max_min;
    for Operation { span, sign, right, .. } in &code.operations {
        if !code.is("number", right) || !may_end_a_range(code, span) {
            continue;
        }
        let text = code.at(span);
        if *sign == "-" {
            let why = format!("`{text}` can be below 0");
            offers.wrap(span, &format!("{max}(0, "), ")").why(why).rarity(30);
        } else if *sign == "+" {
            let board = code.first_board(span.start);
            let is_inclusive = matches!(code.word_before(span), "<=" | "..=");
            let less = if is_inclusive { " - 1" } else { "" };
            for side in (0..2).flat_map(|axis| code.sides(span.start, board, axis)) {
                let why = format!("`{text}` can be past the edge of the board");
                offers.wrap(span, &format!("{min}({side}{less}, "), ")").why(why).rarity(35);
            }
        }
    }
}

fn may_end_a_range(code: &Code<'_>, span: &Span) -> bool {
    code.in_loop_head(span)
        || code.word_after(span) == ":"
        || code.is("initial", span)
        || code.is_in("list", span)
}

/// The first of the function's next three cells whose indices are already known at `place`.
fn next_access<'c>(code: &'c Code<'_>, place: &Span) -> Option<Access<'c>> {
    let rest = place.start..code.function_of(place).end;
    let later = code.cells().into_iter().filter(|(cell, _)| rest.contains(&cell.start));
    let is_known = |index: &&Span| code.can_move(index, place.start);
    let (cell, indices) = later.take(3).find(|(_, indices)| indices.iter().all(is_known))?;
    let (board, _) = code.cell(cell)?;
    Some(Access {
        board: code.at(board),
        indices: indices.to_vec(),
        is_written: code.is_written(cell),
    })
}

/// The same, if that cell is only read. One that is written is the loop's own, and on the board.
fn next_read<'c>(code: &'c Code<'_>, place: &Span) -> Option<Access<'c>> {
    next_access(code, place).filter(|access| !access.is_written)
}

/// The bounds that can stand at `at`. With `outside`, they hold where an index is off the board.
fn bounds(code: &Code<'_>, at: usize, access: &Access<'_>, outside: bool) -> Vec<Bound> {
    let joint = format!(" {} ", code.link_word(outside));
    let high_sign = if outside { ">=" } else { "<" };
    let mut bounds = Vec::new();
    let mut add = |test: String, why: &str, rarer| {
        bounds.push(Bound { test, why: format!("nothing keeps {why}"), rarer });
    };
    let mut axes = Vec::new();
    for (axis, &index) in access.indices.iter().enumerate() {
        if code.is("number", index) {
            continue;
        }
        // `i as usize` is never below 0, so the low bound tests `i` itself.
        let (plain, term) = match code.part("cast", index, "plain") {
            Some(plain) => (code.at(plain), format!("({})", code.at(index))),
            None => (code.at(index), code.at(index).into()),
        };
        let low = low_bound(plain, outside);
        add(low.clone(), &format!("`{plain}` from going below 0"), 0);
        let sides = code.sides(at, access.board, axis.min(1));
        let high_bound = |side: &String| format!("{term} {high_sign} {side}");
        for side in &sides {
            add(high_bound(side), &format!("`{plain}` below `{side}`"), 0);
        }
        // Of several guesses at the side, the last is the board's own length.
        if let Some(high) = sides.last().map(high_bound) {
            add(format!("{low}{joint}{high}"), &format!("`{plain}` on the board"), 2);
            axes.push([low, high]);
        }
    }
    if let [[row_low, row_high], [col_low, col_high]] = &axes[..] {
        add(format!("{row_low}{joint}{col_low}"), "the indices from going below 0", 2);
        add(format!("{row_high}{joint}{col_high}"), "the indices from going past the end", 2);
        add(axes.concat().join(&joint), "the indices on the board", 4);
    }
    bounds
}

/// `i >= 0`, or `i > 0` for the index `i - 1`. With `outside`, `i < 0`.
fn low_bound(index: &str, outside: bool) -> String {
    if outside {
        return format!("{index} < 0");
    }
    match index.strip_suffix('1').and_then(|rest| rest.trim_end().strip_suffix('-')) {
        Some(base) => format!("{} > 0", base.trim_end()),
        None => format!("{index} >= 0"),
    }
}

/// Adds a test to a condition, ahead of the term that reads a cell.
pub(super) fn extend<'o>(
    offers: &'o mut Offers<'_>,
    chain: &Chain,
    is_or: bool,
    test: &str,
) -> &'o mut Change {
    let code = offers.code;
    let word = code.link_word(is_or);
    let reader = chain.terms.iter().find(|term| code.has_cell(term));
    let has_only_this_link = chain.links.iter().all(|link| link.is_or == is_or);
    let needs_brackets = !is_or && outermost_link(code, chain) == Some(true);
    let change = match (has_only_this_link, reader) {
        (true, None) => offers.wrap(&chain.span, "", &format!(" {word} {test}")),
        (true, Some(term)) if chain.groups.is_empty() => {
            offers.wrap(term, &format!("{test} {word} "), "")
        }
        _ if needs_brackets => offers.wrap(&chain.span, &format!("{test} {word} ("), ")"),
        _ => offers.wrap(&chain.span, &format!("{test} {word} "), ""),
    };
    change.within(&chain.span)
}

/// Puts an `if` round a statement.
pub(super) fn guard<'o>(
    offers: &'o mut Offers<'_>,
    statement: &Span,
    test: &str,
) -> &'o mut Change {
    let template = offers.code.spelling.guard.replace("{test}", test).replace("{code}", "{from}");
    offers.fill(statement, &template)
}

/// `board[i][0] and i < rows` should be `i < rows and board[i][0]`.
pub(super) fn late(code: &Code<'_>, offers: &mut Offers<'_>) {
    for chain in code.chains().iter().filter(|chain| !chain.links.is_empty()) {
        let parts = outermost_parts(chain);
        let is_too_early = |pair: &&[&Span]| code.has_cell(pair[0]) && !code.has_cell(pair[1]);
        let Some(&[reader, next]) = parts.windows(2).find(is_too_early) else { continue };
        let joint = code.at(&(reader.end..next.start));
        let cut = Splice::replace(&(reader.start..next.start), "");
        let paste = Splice::insert(chain.span.end, format!("{joint}{}", code.at(reader)));
        offers.add([cut, paste]).within(&chain.span);
    }
}

/// The terms of a condition, where those in one pair of brackets count as one.
fn outermost_parts(chain: &Chain) -> Vec<&Span> {
    let all = chain.groups.iter().chain(&chain.terms);
    let mut parts: Vec<_> = all.filter(|part| **part != chain.span).collect();
    parts.sort_by_key(|part| (part.start, Reverse(part.end)));
    parts.dedup_by(|inner, outer| encloses(outer, inner));
    parts
}
