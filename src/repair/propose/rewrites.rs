//! The changes that a language's `slips.scm` spells out itself.
//!
//! A pattern captures `@edit`, and `@whole` if more than that has to be switched with it. It sets:
//!
//! | Key | Value |
//! | --- | --- |
//! | `new`, or `before` | What takes its place, or a statement to put before it |
//! | `why`, `oddness`, `causes` | As in [`Change`] |
//! | `if` | Pairs of a test and a capture, such as `board from`. [`holds`] has the tests |
//! | `try` | `alone` if no switch can try it, and `first` if it is plainly right as well |
//!
//! In `new`, `before` and `why`, `{NAME}` is a capture's text, or else `{board}`, `{indent}`, or
//! each in turn of `{marker}`, `{bit}`, `{side}`, `{bound}`, `{counter}` and `{stuck}`.

use std::collections::BTreeSet;

use super::bounds;
use super::usage::{counters, holds, stuck};
use crate::repair::change::{Change, Kind};
use crate::repair::code::Code;
use crate::source::{Match, Span, Splice};
use crate::text::regex;

pub(super) fn propose(code: &Code<'_>) -> Vec<Change> {
    let (document, mut changes) = (&code.source.document, Vec::new());
    for (span, found) in code.facts.each("edit").filter(|(span, _)| code.is_edited(span)) {
        let tests: Vec<_> = found.setting("if").unwrap_or_default().split_whitespace().collect();
        if !tests
            .chunks_exact(2)
            .all(|test| found.get(test[1]).is_some_and(|span| holds(code, test[0], span)))
        {
            continue;
        }
        let template = found.setting("new").or(found.setting("before")).unwrap_or_default();
        let oddness = found.setting("oddness").and_then(|number| number.parse().ok()).unwrap_or(20);
        for [new, why] in
            fill(code, span, found, [template, found.setting("why").unwrap_or_default()])
        {
            let change = match found.setting("before") {
                Some(_) => {
                    let gap = if document.starts_line(span.start) {
                        format!("\n{}", document.indent(span.start))
                    } else {
                        " ".into()
                    };
                    Change::new(vec![Splice::insert(span.start, new + &gap)], why, oddness)
                }
                None if new.is_empty() => {
                    Change::replace(&document.with_gap(span), "", why, oddness)
                        .within(found.get("whole").unwrap_or(span))
                }
                None => Change::new(vec![trimmed(code, span, &new)], why, oddness)
                    .within(found.get("whole").unwrap_or(span)),
            };
            let change = change.mends(found.setting("causes").unwrap_or_default());
            changes.push(match found.setting("try") {
                Some("first") => change.unswitched(Kind::Plain),
                Some(_) => change.unswitched(Kind::Guess),
                None => change,
            });
        }
    }
    changes
}

/// The templates with their blanks filled, in every way.
fn fill(code: &Code<'_>, span: &Span, found: &Match, templates: [&str; 2]) -> Vec<[String; 2]> {
    let blank = regex!(r"\{([a-z]+)\}");
    let mut choices = vec![Vec::new()];
    for name in blank
        .captures_iter(templates[0])
        .filter_map(|found| found.get(1))
        .map(|name| name.as_str())
        .collect::<BTreeSet<_>>()
    {
        let values: Vec<String> = match name {
            "marker" => code.markers().into_iter().map(Into::into).collect(),
            "bit" => vec!["0".into(), "1".into()],
            "side" => code.sides(span.start),
            "bound" => {
                bounds::tests(code, span.start, &bounds::next_indices(code, span.start), false)
                    .into_iter()
                    .map(|bound| bound.0)
                    .collect()
            }
            "counter" => counters(code, span),
            "stuck" => Vec::from_iter(found.get("turns").and_then(|turns| stuck(code, turns))),
            _ => continue,
        };
        choices = choices
            .iter()
            .flat_map(|chosen| {
                values
                    .iter()
                    .map(move |value| [chosen.clone(), vec![(name, value.clone())]].concat())
            })
            .collect();
    }
    let value = |name: &str, chosen: &[(&str, String)]| match (found.get(name), name) {
        (Some(span), _) => code.at(span).to_owned(),
        (_, "board") => code.board().into(),
        (_, "indent") => code.source.document.indent(span.start).into(),
        _ => chosen
            .iter()
            .find(|known| known.0 == name)
            .map(|known| known.1.clone())
            .unwrap_or_default(),
    };
    let filled = |chosen: &Vec<_>| {
        templates.map(|text| {
            blank
                .replace_all(text, |found: &regex_lite::Captures<'_>| value(&found[1], chosen))
                .into_owned()
        })
    };
    choices.iter().map(filled).collect()
}

/// The splice that turns `span` into `new`, without the whole tokens that both start and end with.
fn trimmed(code: &Code<'_>, span: &Span, new: &str) -> Splice {
    let (old, tokens) = (code.at(span), code.facts.tokens_in(span));
    let is_break = |at: usize| {
        let is_word = |c: char| c.is_alphanumeric() || c == '_';
        let is_sign = |c: char| "=<>/%&|".contains(c);
        [is_word, is_sign]
            .iter()
            .all(|kind| !(new[..at].ends_with(kind) && new[at..].starts_with(kind)))
    };
    let edges: Vec<_> = tokens
        .iter()
        .flat_map(|token| [token.start - span.start, token.end - span.start])
        .collect();
    // What is taken out keeps its brackets in pairs, so that it reads as a whole.
    let is_paired =
        |text: &str| text.matches(['(', '[']).count() == text.matches([')', ']']).count();
    let is_shared =
        |&at: &usize| new.starts_with(&old[..at]) && is_break(at) && is_paired(&old[..at]);
    let start = edges.iter().copied().rfind(is_shared).unwrap_or(0);
    let is_kept = |&at: &usize| {
        at >= start
            && new[start..].ends_with(&old[at..])
            && is_break(new.len() - (old.len() - at))
            && is_paired(&old[start..at])
    };
    let end = edges.iter().copied().find(is_kept).unwrap_or(old.len());
    Splice::replace(
        &(span.start + start..span.start + end),
        &new[start..new.len() - (old.len() - end)],
    )
}
