//! Slips in a condition: `and` for `or`, brackets, a term too many, and a term too few.

use super::values::counterparts;
use crate::solution::code::{Span, Splice, encloses};
use crate::solution::repair::distinct::distinct;
use crate::solution::repair::slip::{Change, Offers, Position, Route};
use crate::solution::repair::view::{Chain, Code, Link, Operation, Variable};

/// `live < 2 and live > 3` should be `live < 2 or live > 3`.
pub(super) fn links(code: &Code<'_>, offers: &mut Offers<'_>) {
    let chains = code.chains();
    flip_pointless_links(code, offers, &chains);
    for chain in &chains {
        for link in &chain.links {
            flip(code, offers, chain, &[link]);
        }
        for is_or in [false, true] {
            let alike: Vec<_> = chain.links.iter().filter(|link| link.is_or == is_or).collect();
            flip(code, offers, chain, &alike);
        }
    }
}

/// Turns these links, which are all `and` or all `or`, into the other.
fn flip(code: &Code<'_>, offers: &mut Offers<'_>, chain: &Chain, links: &[&Link]) {
    let Some(first) = links.first() else { return };
    let meant = code.link_word(!first.is_or);
    let why = format!("`{}` should be `{meant}`", code.at(&first.span));
    let change = offers.add(links.iter().map(|link| Splice::replace(&link.span, meant)));
    // Changing one link can change how the whole condition is read.
    change.why(why).within(&chain.span);
    if links.len() > 1 {
        change.rarity += 6;
    }
}

/// One change for all pointless links, if there are several: the author has the two words mixed up.
fn flip_pointless_links(code: &Code<'_>, offers: &mut Offers<'_>, chains: &[Chain]) {
    let mut flips = Vec::new();
    let mut places = Vec::new();
    for chain in chains {
        for (terms, link) in chain.terms.windows(2).zip(&chain.links) {
            if is_pointless(code, &terms[0], &terms[1], link.is_or) {
                flips.push(Splice::replace(&link.span, code.link_word(!link.is_or)));
                places.push(chain.span.clone());
            }
        }
    }
    if let [first, _, ..] = &flips[..] {
        let why = format!("`{}` should be `{}`", code.at(&first.span), first.text);
        offers.add(flips).why(why).rarity(22).route = Route::Within(places);
    }
}

/// Whether two tests of one number never hold together, as in `n < 2 and n > 3`, or with `or`
/// never fail together.
fn is_pointless(code: &Code<'_>, first: &Span, second: &Span, is_or: bool) -> bool {
    let Some(first) = code.operation_inside(first) else { return false };
    let Some(second) = code.operation_inside(second) else { return false };
    if code.at(&first.left) != code.at(&second.left) {
        return false;
    }
    let signs = [first, second].map(|test| test.sign.chars().next().unwrap_or_default());
    match (signs, is_or) {
        (['=', '='], false) | (['!', '!'], true) => true,
        (['<', '>'], false) | (['>', '<'], true) => matches!(code.at(&first.right), "0" | "2"),
        _ => false,
    }
}

/// `cell and live < 2 or live > 3` should be `cell and (live < 2 or live > 3)`.
pub(super) fn brackets(code: &Code<'_>, offers: &mut Offers<'_>) {
    for chain in code.chains() {
        if chain.has_and() && chain.has_or() {
            for group in &chain.groups {
                offers.add(unbracket(group)).rarity(30).within(&chain.span);
            }
        }
        for first in 0..chain.terms.len() {
            for last in first + 1..chain.terms.len() {
                if do_brackets_matter(&chain, first, last) {
                    bracket_terms(code, offers, &chain, first, last);
                }
            }
        }
    }
}

fn unbracket(group: &Span) -> [Splice; 2] {
    [group.start, group.end - 1].map(|at| Splice::replace(&(at..at + 1), ""))
}

/// Brackets from the term `first` to `last` matter only round an `or`, and next to an `and`.
fn do_brackets_matter(chain: &Chain, first: usize, last: usize) -> bool {
    let holds_or = chain.links[first..last].iter().any(|link| link.is_or);
    let neighbours = [chain.links[..first].last(), chain.links.get(last)];
    holds_or && neighbours.into_iter().flatten().any(|link| !link.is_or)
}

/// Brackets the terms from `first` to `last`: in place of the brackets there, and besides them.
fn bracket_terms(
    code: &Code<'_>,
    offers: &mut Offers<'_>,
    chain: &Chain,
    first: usize,
    last: usize,
) {
    let run = chain.terms[first].start..chain.terms[last].end;
    let overlaps = |group: &&Span| group.start < run.end && run.start < group.end;
    let touched: Vec<_> = chain.groups.iter().filter(overlaps).collect();
    if !touched.is_empty() {
        let old = touched.iter().flat_map(|group| unbracket(group));
        let new = [Splice::insert(run.start, "("), Splice::insert(run.end, ")")];
        offers.add(old.chain(new)).rarity(25).within(&chain.span);
    }
    let is_in_run = |group: &Span| {
        chain.terms.iter().all(|term| !encloses(group, term) || encloses(&run, term))
    };
    let would_cross = touched.iter().any(|group| !is_in_run(group) && !encloses(group, &run));
    if would_cross {
        return;
    }
    let mut whole = run.clone();
    for group in touched.iter().filter(|group| is_in_run(group)) {
        whole = whole.start.min(group.start)..whole.end.max(group.end);
    }
    let [and, or] = code.spelling.and_or;
    let why = format!("`{and}` binds tighter than `{or}`");
    // The fewer the terms, the likelier.
    let rarity = 19 + (last - first) as u32;
    offers.wrap(&whole, "(", ")").why(why).rarity(rarity).within(&chain.span);
}

/// `live == 3 or live == 4` should be `live == 3`.
pub(super) fn drops(code: &Code<'_>, offers: &mut Offers<'_>) {
    for Operation { span, left, right, .. } in code.operations.iter().filter(|it| it.links()) {
        for (term, gone) in [(left, left.start..right.start), (right, left.end..right.end)] {
            if code.operation(term).is_some_and(Operation::links) {
                continue;
            }
            let why = format!("`{}` does not belong in this test", code.at(term));
            offers.replace(&gone, "").why(why).within(span).dropping(&gone);
        }
    }
}

/// `if cell == 1: new[i][j] = rule(live)`, with no `else`, should run for every cell.
pub(super) fn needless(code: &Code<'_>, offers: &mut Offers<'_>) {
    for (whole, body) in code.with("if", "then") {
        let is_block = code.at(body).starts_with('{') || code.spelling.is_indented;
        let statements = if is_block { code.steps_of(body) } else { vec![body] };
        let (Some(first), Some(last)) = (statements.first(), statements.last()) else { continue };
        let has_else = !code.tokens(&(body.end..whole.end)).is_empty();
        let follows_else = code.word_before(whole) == "else";
        if has_else || follows_else || code.has_loop(body) || code.is_jump(last) {
            continue;
        }
        let unwrapped = code.at(&(first.start..last.end)).replace(&code.margin(first.start), "\n");
        offers
            .put(Position::Over, whole, &unwrapped)
            .why("this has to run whatever the test says")
            .dropping(&(whole.start..first.start));
    }
}

/// `if not cell` should be `if cell`, or the reverse. So too `true` and `false`.
pub(super) fn negations(code: &Code<'_>, offers: &mut Offers<'_>) {
    for term in code.chains().iter().flat_map(|chain| &chain.terms) {
        if let [first, next, ..] = code.tokens(term)
            && code.at(first) == code.spelling.not.trim()
        {
            offers.replace(&(first.start..next.start), "").within(term);
        } else if code.operation_inside(term).is_none() {
            offers.wrap(term, code.spelling.not, "").rarity(38).within(term);
        }
    }
    counterparts(code, offers, &[["true", "false"], ["True", "False"]]);
}

/// Outside Python, `0 <= i < n` should be `0 <= i && i < n`.
pub(super) fn chained(code: &Code<'_>, offers: &mut Offers<'_>) {
    if code.spelling.is_indented {
        return;
    }
    let is_order = |sign: &str| matches!(sign, "<" | "<=" | ">" | ">=");
    let is_chained =
        |test: &&Operation<'_>| is_order(test.sign) && is_order(code.word_after(&test.span));
    let middles = code.operations.iter().filter(is_chained).map(|test| &test.right);
    let repeat = |middle: &Span| Splice::insert(middle.end, format!(" && {}", code.at(middle)));
    offers.add(middles.map(repeat)).unswitched();
}

/// `n == 2 or 3`, which reads well in English, should be `n == 2 or n == 3`.
pub(super) fn bare_values(code: &Code<'_>, offers: &mut Offers<'_>) {
    for chain in code.chains() {
        bare_constants(code, offers, &chain);
        numbers_as_truth(code, offers, &chain);
    }
    bracketed_alternatives(code, offers);
}

fn bare_constants(code: &Code<'_>, offers: &mut Offers<'_>, chain: &Chain) {
    for (before, value) in chain.terms.iter().zip(chain.terms.iter().skip(1)) {
        let Some(test) = code.operation(before) else { continue };
        if test.compares() && code.is_constant(value) {
            let subject = code.at(&(test.span.start..test.right.start));
            let why = format!("`{}` on its own is no test", code.at(value));
            offers.wrap(value, subject, "").why(why).within(&chain.span);
        }
    }
}

/// `if (cell)` should be `if (cell == 1)`, where the compiler asks for a truth value.
fn numbers_as_truth(code: &Code<'_>, offers: &mut Offers<'_>, chain: &Chain) {
    let Some(complaint) = &code.complaint else { return };
    let wants_truth = complaint.message.contains("bool") || complaint.message.contains("'!'");
    if !code.spelling.is_typed || !wants_truth {
        return;
    }
    for term in chain.terms.iter().filter(|term| code.is_on_faulty_line(term)) {
        if code.operation_inside(term).is_some_and(|inner| inner.sign != "&") {
            continue;
        }
        let change = if code.first_word(term) == "!" {
            offers.replace(term, format!("{} == 0", &code.at(term)[1..]))
        } else if code.operation(term).is_some() {
            offers.wrap(term, "(", ") == 1")
        } else {
            offers.wrap(term, "", " == 1")
        };
        change.rarity(22).unswitched();
    }
}

/// `n == (2 or 3)` should be `(n == 2 or n == 3)`.
fn bracketed_alternatives(code: &Code<'_>, offers: &mut Offers<'_>) {
    for test in &code.operations {
        if !test.compares() || !code.is("group", &test.right) {
            continue;
        }
        let Some(inner) = code.operation_inside(&test.right) else { continue };
        if inner.links() {
            let subject = code.at(&(test.span.start..test.right.start));
            let first =
                Splice::replace(&(test.span.start..inner.left.start), format!("({subject}"));
            let second = Splice::insert(inner.right.start, subject);
            offers.add([first, second]).within(&test.span);
        }
    }
}

/// Joins `more` to a term with `or` or `and`, in brackets if they are needed.
fn join<'o>(
    offers: &'o mut Offers<'_>,
    chain: &Chain,
    term: &Span,
    is_or: bool,
    more: &str,
) -> &'o mut Change {
    let (open, close) = if is_or && chain.has_and() { ("(", ")") } else { ("", "") };
    let word = offers.code.link_word(is_or);
    offers.wrap(term, open, &format!(" {word} {more}{close}"))
}

/// `cell == 1` should be `cell == 1 or cell == 2`, if 2 marks a live cell that is to die.
pub(super) fn markers(code: &Code<'_>, offers: &mut Offers<'_>) {
    let mut states = code.markers();
    states.push("1");
    for chain in code.chains() {
        let tests = chain.terms.iter().filter_map(|term| code.operation_inside(term));
        for test in tests.filter(|test| is_about_state(code, test)) {
            for state in states.iter().filter(|state| !code.mentions(&test.right, state)) {
                add_state(offers, &chain, test, state);
            }
        }
    }
}

/// Whether a test compares a cell, or a variable that may hold one, with something that is no cell.
fn is_about_state(code: &Code<'_>, test: &Operation<'_>) -> bool {
    let may_hold_cell = |variable: &Variable<'_>| {
        variable.initial.as_ref().is_none_or(|value| code.subscript(value).is_some())
    };
    let is_cell =
        code.subscript(&test.left).is_some() || code.meaning(&test.left).is_some_and(may_hold_cell);
    is_cell && code.depth(&test.left) == 0 && code.subscript(&test.right).is_none()
}

fn add_state(offers: &mut Offers<'_>, chain: &Chain, test: &Operation<'_>, state: &str) {
    let code = offers.code;
    let change = match (test.sign, code.items(&test.right).last()) {
        ("==" | "===" | "!=" | "!==", _) => {
            let more = format!("{} {} {state}", code.at(&test.left), test.sign);
            let is_or = test.sign.starts_with('=');
            join(offers, chain, &test.span, is_or, &more)
        }
        ("in", Some(last)) => offers.wrap(last, "", &format!(", {state}")),
        _ => return,
    };
    change.why(format!("this test leaves out the cells that hold `{state}`"));
    // People forget a marker more often than the plain live state.
    if state == "1" {
        change.rarity += 10;
    }
}

/// `live == 2` should be `live == 2 or live == 3`, or `live == 2 and board[i][j] == 1`.
pub(super) fn rule_terms(code: &Code<'_>, offers: &mut Offers<'_>) {
    let equals = if code.source.mentions("===") { "===" } else { "==" };
    for chain in code.chains().iter().filter(|chain| !code.in_loop_head(&chain.span)) {
        for test in chain.terms.iter().filter_map(|term| code.operation_inside(term)) {
            let other_count = match (test.sign.trim_end_matches('='), code.at(&test.right)) {
                ("", "2") => format!("{equals} 3"),
                ("", "3") => format!("{equals} 2"),
                ("<", "1" | "2") => "> 3".into(),
                (">", "3" | "4") => "< 2".into(),
                _ => continue,
            };
            let tests_a_marker = code.cell(&test.left).is_some() && !code.markers().is_empty();
            if tests_a_marker {
                continue;
            }
            let count = code.at(&test.left);
            join(offers, chain, &test.span, true, &format!("{count} {other_count}"));
            for cell in readable_cells(code, &test.span).iter().take(3) {
                for state in ["1", "0"] {
                    join(offers, chain, &test.span, false, &format!("{cell} {equals} {state}"));
                }
            }
        }
    }
}

/// Each board in scope at `place`, with each pair of indices that the function uses.
fn readable_cells(code: &Code<'_>, place: &Span) -> Vec<String> {
    let function = code.function_of(place);
    let mut cells = Vec::new();
    for (cell, [row, col]) in code.cells() {
        if encloses(&function, cell) && code.can_move(cell, place.start) {
            for board in code.boards(place.start) {
                cells.push(format!("{board}[{}][{}]", code.at(row), code.at(col)));
            }
        }
    }
    distinct(cells)
}
