//! Slips in a condition: `and` for `or`, brackets, a term too many, and a term too few.

use super::bounds;
use crate::repair::change::Change;
use crate::repair::code::{COMPARISONS, Code};
use crate::source::{Span, Splice, encloses};

const ANY: &str = "wrong-rule wrong-neighbours border wraps-around";
/// The ways to bracket a condition grow quickly with its terms.
const MOST_TERMS: usize = 12;

/// A whole condition, as terms with `and` or `or` between them.
struct Chain {
    span: Span,
    terms: Vec<Span>,
    /// Each operator, and whether it is `or`.
    links: Vec<(Span, bool)>,
    /// The brackets that hold more than one term.
    groups: Vec<Span>,
}

pub(super) fn propose(code: &Code<'_>) -> Vec<Change> {
    let mut changes = Vec::new();
    for chain in chains(code) {
        let all = [
            flips(code, &chain),
            brackets(code, &chain),
            drops(code, &chain),
            markers(code, &chain),
            bare_values(code, &chain),
            missing_bounds(code, &chain),
        ];
        // Changing one link can change how the whole condition is read.
        changes.extend(all.concat().into_iter().map(|change| change.within(&chain.span)));
    }
    changes
}

fn chains(code: &Code<'_>) -> Vec<Chain> {
    let is_condition = |operator| link(operator).is_some() || COMPARISONS.contains(&operator);
    let operations = code
        .operations()
        .filter(|(_, operator)| is_condition(operator))
        .map(|(found, _)| &found.span);
    let mut roots: Vec<_> = operations.chain(code.all("test")).collect();
    roots.sort_by_key(|span| std::cmp::Reverse(span.len()));
    let mut chains: Vec<Chain> = Vec::new();
    for root in roots {
        let is_part = |chain: &Chain| {
            encloses(&chain.span, root)
                && !chain.terms.iter().any(|term| {
                    encloses(term, root) && term != root && !is_bracketed(code, term, root)
                })
        };
        if !chains.iter().any(is_part) {
            let mut chain = Chain {
                span: root.clone(),
                terms: Vec::new(),
                links: Vec::new(),
                groups: Vec::new(),
            };
            flatten(code, root, &mut chain);
            chains.push(chain);
        }
    }
    chains.retain(|chain| chain.terms.len() <= MOST_TERMS);
    chains
}

/// Whether it is `or`, for an operator that joins conditions.
fn link(operator: &str) -> Option<bool> {
    ["&&", "and", "||", "or"].iter().position(|known| *known == operator).map(|index| index >= 2)
}

fn inside(code: &Code<'_>, group: &Span) -> Option<Span> {
    let tokens = code.facts.tokens_in(group);
    (code.is("group", group) && tokens.len() > 2)
        .then(|| tokens[1].start..tokens[tokens.len() - 2].end)
}

fn is_bracketed(code: &Code<'_>, term: &Span, inner: &Span) -> bool {
    inside(code, term).as_ref() == Some(inner)
}

fn flatten(code: &Code<'_>, span: &Span, chain: &mut Chain) {
    let joint = |span: &Span| {
        code.operation(span).and_then(|found| Some((found, link(code.at(&found.operator))?)))
    };
    if let Some((found, is_or)) = joint(span)
        && let (Some(left), Some(right)) = (&found.left, &found.right)
    {
        flatten(code, left, chain);
        chain.links.push((found.operator.clone(), is_or));
        flatten(code, right, chain);
    } else if let Some(inner) = inside(code, span).filter(|inner| joint(inner).is_some()) {
        chain.groups.push(span.clone());
        flatten(code, &inner, chain);
    } else {
        chain.terms.push(span.clone());
    }
}

fn flips(code: &Code<'_>, chain: &Chain) -> Vec<Change> {
    let flip = |links: &[&(Span, bool)], oddness| {
        let (typed, meant) = (code.at(&links[0].0), code.slips.and_or[usize::from(!links[0].1)]);
        let splices = links.iter().map(|link| Splice::replace(&link.0, meant)).collect();
        Change::new(splices, format!("`{typed}` should be `{meant}`"), oddness).mends(ANY)
    };
    let mut changes: Vec<_> = chain.links.iter().map(|link| flip(&[link], 24)).collect();
    for is_or in [false, true] {
        let same: Vec<_> = chain.links.iter().filter(|link| link.1 == is_or).collect();
        changes.extend((same.len() > 1).then(|| flip(&same, 33)));
    }
    changes
}

fn brackets(code: &Code<'_>, chain: &Chain) -> Vec<Change> {
    let Chain { terms, links, groups, .. } = chain;
    if links.iter().all(|link| link.1 == links[0].1) {
        return Vec::new();
    }
    let [and, or] = code.slips.and_or;
    let without = |group: &Span| {
        [
            Splice::replace(&(group.start..group.start + 1), ""),
            Splice::replace(&(group.end - 1..group.end), ""),
        ]
    };
    let around = |span: Span| [Splice::insert(span.start, "("), Splice::insert(span.end, ")")];
    let misplaced = |splices: Vec<Splice>, oddness| {
        Change::new(splices, "the brackets are round the wrong part", oddness).mends(ANY)
    };
    let mut changes: Vec<_> =
        groups.iter().map(|group| misplaced(without(group).into(), 30)).collect();
    let is_and =
        |index: Option<usize>| index.and_then(|index| links.get(index)).is_some_and(|link| !link.1);
    for (first, last) in
        (0..terms.len()).flat_map(|first| (first + 1..terms.len()).map(move |last| (first, last)))
    {
        // Brackets matter only round an `or`, and next to an `and`.
        if !links[first..last].iter().any(|link| link.1)
            || !(is_and(first.checked_sub(1)) || is_and(Some(last)))
        {
            continue;
        }
        let mut span = terms[first].start..terms[last].end;
        let touched: Vec<_> = groups
            .iter()
            .filter(|group| group.start < span.end && span.start < group.end)
            .collect();
        let is_whole =
            |group: &Span| terms.iter().all(|term| !encloses(group, term) || encloses(&span, term));
        let crossed: Vec<_> =
            touched.iter().filter(|group| !is_whole(group) && !encloses(group, &span)).collect();
        if !touched.is_empty() {
            changes.push(misplaced(
                [
                    around(span.clone()).to_vec(),
                    touched.iter().flat_map(|group| without(group)).collect(),
                ]
                .concat(),
                25,
            ));
        }
        if crossed.is_empty() {
            let whole: Vec<_> = touched.iter().filter(|group| is_whole(group)).collect();
            span = whole
                .iter()
                .fold(span, |span, group| span.start.min(group.start)..span.end.max(group.end));
            changes.push(
                Change::new(
                    around(span).into(),
                    format!("`{and}` binds tighter than `{or}`"),
                    19 + (last - first) as u32,
                )
                .mends(ANY),
            );
        }
    }
    changes
}

fn drops(code: &Code<'_>, chain: &Chain) -> Vec<Change> {
    let units = chain.terms.iter().chain(&chain.groups);
    let drop = |unit: &Span| {
        let (found, _) = code.operations().find(|(found, operator)| {
            link(operator).is_some()
                && [&found.left, &found.right].iter().any(|side| side.as_ref() == Some(unit))
        })?;
        let (left, right) = (found.left.as_ref()?, found.right.as_ref()?);
        let span = if unit == left { left.start..right.start } else { left.end..right.end };
        Some(
            Change::replace(
                &span,
                "",
                format!("`{}` does not belong in this test", code.at(unit)),
                31,
            )
            .mends(ANY),
        )
    };
    units.filter_map(drop).collect()
}

/// `n == 2 or 3`, which reads well in English.
fn bare_values(code: &Code<'_>, chain: &Chain) -> Vec<Change> {
    let complete = |pair: &[Span]| {
        let test = code.operation(&pair[0]).filter(|_| code.is("number", &pair[1]))?;
        let start = code.at(&(test.span.start..test.right.as_ref()?.start));
        let why = format!("`{}` on its own is no test", code.at(&pair[1]));
        Some(Change::new(vec![Splice::insert(pair[1].start, start)], why, 14).mends(ANY))
    };
    chain.terms.windows(2).filter_map(complete).collect()
}

/// A test of a cell that forgets one of the markers.
fn markers(code: &Code<'_>, chain: &Chain) -> Vec<Change> {
    let mut changes = Vec::new();
    for found in chain
        .terms
        .iter()
        .filter_map(|term| code.operation(&inside(code, term).unwrap_or(term.clone())))
    {
        let (operator, Some(cell), Some(value)) =
            (code.at(&found.operator), &found.left, &found.right)
        else {
            continue;
        };
        let is_cell = code.subscript(cell).is_some()
            || code.variables.iter().any(|variable| {
                variable.name == code.at(cell)
                    && variable
                        .initial
                        .as_ref()
                        .is_none_or(|initial| code.subscript(initial).is_some())
            });
        if !is_cell || !operator.starts_with(['=', '!']) || code.subscript(value).is_some() {
            continue;
        }
        let is_or = operator.starts_with('=');
        let needs_brackets =
            is_or && chain.links.iter().any(|link| !link.1) && chain.terms.contains(&found.span);
        let (open, close) = if needs_brackets { ("(", ")") } else { ("", "") };
        for marker in
            code.markers().into_iter().chain(["1"]).filter(|marker| *marker != code.at(value))
        {
            let more = format!(
                " {} {} {operator} {marker}{close}",
                code.slips.and_or[usize::from(is_or)],
                code.at(cell)
            );
            let splices =
                [Splice::insert(found.span.start, open), Splice::insert(found.span.end, more)];
            let splices = splices.into_iter().filter(|splice| !splice.text.is_empty()).collect();
            let why = format!("this test leaves out the cells that hold `{marker}`");
            changes.push(
                Change::new(splices, why, if marker == "1" { 40 } else { 30 })
                    .mends("not-simultaneous markers-left"),
            );
        }
    }
    changes
}

/// A test that guards a subscript, and leaves one of its bounds out.
fn missing_bounds(code: &Code<'_>, chain: &Chain) -> Vec<Change> {
    let is_loop_head = code.facts.spans("loop-test").any(|test| encloses(test, &chain.span));
    let top = code.operation(&chain.span).and_then(|found| link(code.at(&found.operator)));
    let reads = |term: &&Span| {
        code.facts.spans("subscript").any(|span| encloses(term, span) && code.cell(span).is_some())
    };
    let is_flat = chain.groups.is_empty() && chain.links.iter().all(|link| Some(link.1) == top);
    let comparisons = chain.terms.iter().filter_map(|term| code.operation(term));
    let bounded: Vec<_> =
        comparisons.filter(|found| code.at(&found.operator).starts_with(['<', '>'])).collect();
    let mut indices = bounds::next_indices(code, chain.span.start);
    // A helper that only says whether a place is on the board has no subscript.
    if indices.is_empty() && bounded.len() > 1 {
        let sides = bounded.iter().filter_map(|found| found.left.as_ref());
        indices = sides.filter(|side| code.is("name", side)).collect();
    }
    let mut changes = Vec::new();
    for is_or in [false, true]
        .into_iter()
        .filter(|&is_or| top.is_none_or(|top| top == is_or) && !(is_or && is_loop_head))
    {
        let word = code.slips.and_or[usize::from(is_or)];
        for (bound, why) in bounds::tests(code, chain.span.start, &indices, is_or) {
            // It has to come before the term that reads the cell.
            let splice = match (is_flat, chain.terms.iter().find(reads)) {
                (true, None) => Splice::insert(chain.span.end, format!(" {word} {bound}")),
                (true, Some(term)) => Splice::insert(term.start, format!("{bound} {word} ")),
                (false, _) => Splice::insert(chain.span.start, format!("{bound} {word} ")),
            };
            let oddness = if !bounded.is_empty() && !is_loop_head && (top.is_some() || !is_or) {
                35
            } else {
                50
            };
            changes.push(Change::new(vec![splice], why, oddness).mends("wraps-around border"));
        }
    }
    changes
}
