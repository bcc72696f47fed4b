//! Finds the functions that a solution needs. Slips are looked for only in them.

use std::collections::BTreeSet;

use crate::solution::code::{Function, Source, Span};

/// The entry, and the functions that it or another file needs, directly or not. `wanted` has the
/// names that other files use. With neither an entry nor such a name, the whole file.
pub(super) fn needed(
    source: &Source,
    entry: Option<&Function>,
    wanted: &BTreeSet<&str>,
) -> Vec<Span> {
    if entry.is_none() && wanted.is_empty() {
        let whole_file = 0..source.text().len();
        return vec![whole_file];
    }
    let mut spans = Vec::from_iter(entry.map(|entry| entry.span.clone()));
    let mut used = wanted.clone();
    // A class's constructor runs before its methods do.
    used.extend(["__init__", "constructor"]);
    used.extend(entry.and_then(class_name));
    loop {
        let tokens = spans.iter().flat_map(|span| source.facts.tokens_in(span));
        used.extend(tokens.map(|token| source.at(token)));
        let more = source.outline.functions.iter().find(|function| {
            used.contains(&*function.name)
                && !spans.contains(&function.span)
                && !entry.is_some_and(|entry| is_rival(function, entry))
        });
        let Some(more) = more else { return spans };
        spans.push(more.span.clone());
    }
}

fn class_name(function: &Function) -> Option<&str> {
    Some(&function.class()?.name)
}

/// Whether a function is another solution of the entry's name, and no overload that it may call.
fn is_rival(function: &Function, entry: &Function) -> bool {
    function.name == entry.name
        && (class_name(function) != class_name(entry) || function.parameters == entry.parameters)
}
