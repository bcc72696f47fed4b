//! Slips in a condition: `and` for `or`, brackets, a term too many, and a term too few.

use super::values::counterparts;
use crate::solution::code::{Span, Splice, encloses};
use crate::solution::repair::distinct::distinct;
use crate::solution::repair::slip::{Change, Offers, Position, Route};
use crate::solution::repair::view::{Chain, Code, Variable, link};

/// Whether two tests of one number can never hold together, as in `n < 2 and n > 3`, or with `or`
/// can never fail together.
fn is_pointless(code: &Code<'_>, terms: &[Span], is_or: bool) -> bool {
    let [Some(a), Some(b)] = [0, 1].map(|at| code.operation(&code.inside(&terms[at]))) else {
        return false;
    };
    let signs = [a, b].map(|test| test.sign.chars().next().unwrap_or_default());
    let is_low = matches!(code.at(&a.right), "0" | "2");
    code.at(&a.left) == code.at(&b.left)
        && match (signs, is_or) {
            (['=', '='], false) | (['!', '!'], true) => true,
            (['<', '>'], false) | (['>', '<'], true) => is_low,
            _ => false,
        }
}

pub(super) fn links(code: &Code<'_>, offers: &mut Offers<'_>) {
    let (mut flips, mut places) = (Vec::new(), Vec::new());
    for chain in code.chains() {
        for (terms, (link, is_or)) in chain.terms.windows(2).zip(&chain.links) {
            if is_pointless(code, terms, *is_or) {
                flips.push(Splice::replace(link, code.spelling.and_or[usize::from(!is_or)]));
                places.push(chain.span.clone());
            }
        }
    }
    if let [first, _, ..] = &flips[..] {
        let why = format!("`{}` should be `{}`", code.at(&first.span), first.text);
        offers.add(flips).why(why).rarity(22).route = Route::Within(places);
    }
    for chain in code.chains() {
        let same = [false, true]
            .map(|is_or| chain.links.iter().filter(|link| link.1 == is_or).collect::<Vec<_>>());
        for links in
            chain.links.iter().map(|link| vec![link]).chain(same).filter(|links| !links.is_empty())
        {
            let (typed, meant) =
                (code.at(&links[0].0), code.spelling.and_or[usize::from(!links[0].1)]);
            let change = offers.add(links.iter().map(|link| Splice::replace(&link.0, meant)));
            // Changing one link can change how the whole condition is read.
            change.why(format!("`{typed}` should be `{meant}`")).within(&chain.span).rarity +=
                if links.len() > 1 { 6 } else { 0 };
        }
    }
}

pub(super) fn brackets(code: &Code<'_>, offers: &mut Offers<'_>) {
    let without =
        |group: &Span| [group.start, group.end - 1].map(|at| Splice::replace(&(at..at + 1), ""));
    for Chain { span: whole, terms, links, groups } in code.chains() {
        let is_and = |index: Option<usize>| {
            index.and_then(|index| links.get(index)).is_some_and(|link| !link.1)
        };
        for group in groups.iter().filter(|_| links.iter().any(|link| link.1 != links[0].1)) {
            offers.add(without(group)).rarity(30).within(&whole);
        }
        for (first, last) in (0..terms.len())
            .flat_map(|first| (first + 1..terms.len()).map(move |last| (first, last)))
        {
            // Brackets matter only round an `or`, and next to an `and`.
            if !links[first..last].iter().any(|link| link.1)
                || !(is_and(first.checked_sub(1)) || is_and(Some(last)))
            {
                continue;
            }
            let span = terms[first].start..terms[last].end;
            let touched: Vec<_> = groups
                .iter()
                .filter(|group| group.start < span.end && span.start < group.end)
                .collect();
            let is_whole = |group: &Span| {
                terms.iter().all(|term| !encloses(group, term) || encloses(&span, term))
            };
            if !touched.is_empty() {
                let around = [Splice::insert(span.start, "("), Splice::insert(span.end, ")")];
                offers
                    .add(touched.iter().flat_map(|group| without(group)).chain(around))
                    .rarity(25)
                    .within(&whole);
            }
            if touched.iter().all(|group| is_whole(group) || encloses(group, &span)) {
                let inner = touched.iter().filter(|group| is_whole(group));
                let span = inner.fold(span.clone(), |span, group| {
                    span.start.min(group.start)..span.end.max(group.end)
                });
                let why = format!(
                    "`{}` binds tighter than `{}`",
                    code.spelling.and_or[0], code.spelling.and_or[1]
                );
                offers
                    .wrap(&span, "(", ")")
                    .why(why)
                    .rarity(19 + (last - first) as u32)
                    .within(&whole);
            }
        }
    }
}

pub(super) fn drops(code: &Code<'_>, offers: &mut Offers<'_>) {
    for found in code.operations.iter().filter(|found| link(found.sign).is_some()) {
        let (left, right) = (&found.left, &found.right);
        for (unit, gone) in [(left, left.start..right.start), (right, left.end..right.end)] {
            if code.operation(unit).is_none_or(|inner| link(inner.sign).is_none()) {
                offers
                    .replace(&gone, "")
                    .why(format!("`{}` does not belong in this test", code.at(unit)))
                    .within(&found.span)
                    .dropping(&gone);
            }
        }
    }
}

/// An `if` with no `else`, whose statements have to run in any case.
pub(super) fn needless(code: &Code<'_>, offers: &mut Offers<'_>) {
    for (whole, body) in code.with("if", "then") {
        let statements = match code.at(body).starts_with('{') || code.spelling.is_indented {
            true => code.steps_of(body),
            false => vec![body],
        };
        let (Some(first), Some(last)) = (statements.first(), statements.last()) else { continue };
        let has_else = code.tokens(&(body.end..whole.end)).first().is_some();
        let has_loop = code.all("loop").iter().any(|own| encloses(body, own));
        if has_else || has_loop || code.is_jump(last) || code.word_before(whole) == "else" {
            continue;
        }
        let margin = format!("\n{}", code.bare.indent(first.start));
        let unwrapped = code.at(&(first.start..last.end)).replace(&margin, "\n");
        offers
            .put(Position::Over, whole, &unwrapped)
            .why("this has to run whatever the test says")
            .dropping(&(whole.start..first.start));
    }
}

pub(super) fn negations(code: &Code<'_>, offers: &mut Offers<'_>) {
    for term in code.chains().iter().flat_map(|chain| &chain.terms) {
        match code.tokens(term) {
            [first, next, ..] if code.at(first) == code.spelling.not.trim() => {
                offers.replace(&(first.start..next.start), "")
            }
            _ if code.operation(&code.inside(term)).is_none() => {
                offers.wrap(term, code.spelling.not, "").rarity(38)
            }
            _ => continue,
        }
        .within(term);
    }
    counterparts(code, offers, &[["true", "false"], ["True", "False"]]);
}

/// `0 <= i < n`, where that compares a truth value with `n`.
pub(super) fn chained(code: &Code<'_>, offers: &mut Offers<'_>) {
    let is_order = |sign: &str| matches!(sign, "<" | "<=" | ">" | ">=");
    let inner =
        code.operations.iter().filter(|found| is_order(found.sign) && !code.spelling.is_indented);
    let middles =
        inner.filter(|found| is_order(code.word_after(&found.span))).map(|found| &found.right);
    offers
        .add(middles.map(|middle| Splice::insert(middle.end, format!(" && {}", code.at(middle)))))
        .unswitched();
}

/// `n == 2 or 3`, which reads well in English, and a cell where the language wants a truth value.
pub(super) fn bare_values(code: &Code<'_>, offers: &mut Offers<'_>) {
    for chain in code.chains() {
        for pair in chain.terms.windows(2).filter(|pair| code.is_constant(&pair[1])) {
            let Some(test) = code.operation(&pair[0]).filter(|test| test.compares()) else {
                continue;
            };
            let why = format!("`{}` on its own is no test", code.at(&pair[1]));
            offers
                .wrap(&pair[1], code.at(&(test.span.start..test.right.start)), "")
                .why(why)
                .within(&chain.span);
        }
        for term in chain.terms.iter().filter(|term| {
            code.operation(&code.inside(term)).is_none_or(|found| found.sign == "&")
                && code.spelling.is_typed
        }) {
            let wants_truth = code.complaint.as_ref().is_some_and(|found| {
                found.message.contains("bool") || found.message.contains("'!'")
            });
            if wants_truth && code.faulty_line().is_some_and(|line| encloses(&line, term)) {
                let change = match (code.first_word(term), code.operation(term)) {
                    ("!", _) => offers.replace(term, format!("{} == 0", &code.at(term)[1..])),
                    (_, Some(_)) => offers.wrap(term, "(", ") == 1"),
                    _ => offers.wrap(term, "", " == 1"),
                };
                change.rarity(22).unswitched();
            }
        }
    }
    for found in
        code.operations.iter().filter(|found| found.compares() && code.is("group", &found.right))
    {
        if let Some(inner) =
            code.operation(&code.inside(&found.right)).filter(|inner| link(inner.sign).is_some())
        {
            let start = code.at(&(found.span.start..found.right.start));
            let splices = [
                Splice::replace(&(found.span.start..inner.left.start), format!("({start}")),
                Splice::insert(inner.right.start, start),
            ];
            offers.add(splices).within(&found.span);
        }
    }
}

/// Joins `more` to a term with `or` or `and`, in brackets where that takes them.
fn join<'o>(
    offers: &'o mut Offers<'_>,
    chain: &Chain,
    term: &Span,
    is_or: bool,
    more: &str,
) -> &'o mut Change {
    let (open, close) =
        if is_or && chain.links.iter().any(|link| !link.1) { ("(", ")") } else { ("", "") };
    let word = offers.code.spelling.and_or[usize::from(is_or)];
    offers.wrap(term, open, &format!(" {word} {more}{close}"))
}

pub(super) fn markers(code: &Code<'_>, offers: &mut Offers<'_>) {
    let (markers, why) =
        (code.markers(), |marker| format!("this test leaves out the cells that hold `{marker}`"));
    for chain in code.chains() {
        for test in chain.terms.iter().filter_map(|term| code.operation(&code.inside(term))) {
            let is_copy = |own: &Variable<'_>| {
                own.initial.as_ref().is_none_or(|set| code.subscript(set).is_some())
            };
            let is_cell = code.subscript(&test.left).is_some()
                || code.meaning(&test.left).is_some_and(is_copy);
            let others = markers.iter().copied().chain(["1"]).filter(|marker| {
                !code.mentions(&test.right, marker) && is_cell && code.depth(&test.left) == 0
            });
            for marker in others.filter(|_| code.subscript(&test.right).is_none()) {
                let change = match (test.sign, code.items(&test.right).last()) {
                    ("==" | "===" | "!=" | "!==", _) => join(
                        offers,
                        &chain,
                        &test.span,
                        test.sign.starts_with('='),
                        &format!("{} {} {marker}", code.at(&test.left), test.sign),
                    ),
                    ("in", Some(last)) => offers.wrap(last, "", &format!(", {marker}")),
                    _ => continue,
                };
                change.why(why(marker)).rarity += if marker == "1" { 10 } else { 0 };
            }
        }
    }
}

/// A test of the count that leaves out another count, or the state of the cell.
pub(super) fn rule_terms(code: &Code<'_>, offers: &mut Offers<'_>) {
    let equals = if code.source.mentions("===") { "===" } else { "==" };
    for chain in code.chains().iter().filter(|chain| !code.in_loop_head(&chain.span)) {
        for test in chain.terms.iter().filter_map(|term| code.operation(&code.inside(term))) {
            let more = match (test.sign.trim_end_matches('='), code.at(&test.right)) {
                ("", "2") => format!("{equals} 3"),
                ("", "3") => format!("{equals} 2"),
                ("<", "1" | "2") => "> 3".into(),
                (">", "3" | "4") => "< 2".into(),
                _ => continue,
            };
            if code.cell(&test.left).is_some() && !code.markers().is_empty() {
                continue;
            }
            join(offers, chain, &test.span, true, &format!("{} {more}", code.at(&test.left)));
            let own = code.cells().into_iter().filter(|cell| {
                code.can_move(cell.0, test.span.start)
                    && encloses(&code.function_of(&test.span), cell.0)
            });
            let cells = own.flat_map(|(_, [row, col])| {
                code.boards(test.span.start)
                    .into_iter()
                    .map(move |board| format!("{board}[{}][{}]", code.at(row), code.at(col)))
            });
            for cell in distinct(cells).iter().take(3) {
                ["1", "0"].iter().for_each(|state| {
                    _ = join(offers, chain, &test.span, false, &format!("{cell} {equals} {state}"))
                });
            }
        }
    }
}
