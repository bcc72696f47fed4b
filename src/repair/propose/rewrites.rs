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
//! each in turn of `{marker}`, `{bit}`, `{side}`, `{bound}` and `{counter}`.

use std::collections::BTreeSet;

use super::bounds;
use crate::repair::change::{Change, Kind};
use crate::repair::code::{Code, Variable};
use crate::source::{Match, Span, Splice, encloses};
use crate::text::regex;

pub(super) fn propose(code: &Code<'_>) -> Vec<Change> {
    let mut changes = Vec::new();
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
                    let starts_line = code.source.document.lines_of(span).start
                        + code.source.document.indent(span.start).len()
                        == span.start;
                    let gap = if starts_line {
                        format!("\n{}", code.source.document.indent(span.start))
                    } else {
                        " ".into()
                    };
                    Change::new(vec![Splice::insert(span.start, new + &gap)], why, oddness)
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

fn holds(code: &Code<'_>, test: &str, span: &Span) -> bool {
    let text = code.at(span);
    let in_entry = code.entry.is_some_and(|entry| encloses(&entry.span, span));
    match test {
        "board" => code.depth(span) == 2,
        "row" => code.depth(span) == 1,
        "cell" => code.cell(span).is_some(),
        // The entry's own parameter.
        "given" => in_entry && text == code.board(),
        "other" => in_entry && text != code.board(),
        "counted" => {
            code.operations().any(|(found, operator)| {
                matches!(operator, "+=" | "++")
                    && found.left.as_ref().is_some_and(|left| code.at(left) == text)
            }) && !code.operations().any(|(found, operator)| {
                operator == "=" && found.left.as_ref().is_some_and(|left| code.at(left) == text)
            })
        }
        "written" => is_written(code, span),
        "read" => !code.writes().any(|left| left == span),
        // The first parameter of a method that uses its instance, or is called on one.
        "unbound" => {
            let Some(method) = code
                .source
                .outline
                .functions
                .iter()
                .find(|function| encloses(&function.span, span))
            else {
                return false;
            };
            let uses_instance =
                code.facts.tokens_in(&method.span).iter().any(|token| code.at(token) == "self");
            uses_instance || code.source.text().contains(&format!("self.{}(", method.name))
        }
        // In a file that keeps two states in the bits of a cell.
        "packed" => {
            code.cell(span).is_some()
                && [">>", ">>=", "|=", "<<"].iter().any(|sign| code.source.mentions(sign))
        }
        // A method or a field, named without its instance.
        "member" => {
            let is_method = code
                .source
                .outline
                .functions
                .iter()
                .any(|function| function.name == text && function.class().is_some());
            let in_class = |at| {
                code.source.outline.scopes.iter().any(|class| class.span.contains(&at))
                    && !code.is_edited(&(at..at))
            };
            let is_field = code.variables.iter().any(|variable| {
                variable
                    .name
                    .split_once('.')
                    .map_or(in_class(variable.at) && variable.name == text, |name| name.1 == text)
            });
            let is_local = code.visible(span.start).iter().any(|variable| {
                variable.name == text && code.is_edited(&(variable.at..variable.at))
            });
            let is_selected = code.source.text()[..span.start].ends_with('.')
                || code.source.outline.functions.iter().any(|function| function.at == span.start);
            (is_method || is_field) && !is_local && !is_selected && !code.is("declared", span)
        }
        _ => panic!("a built-in query has the unknown test {test}"),
    }
}

/// Whether the variable that is declared at `span` is changed, in whole or in part, and not returned.
fn is_written(code: &Code<'_>, span: &Span) -> bool {
    let name = code.at(span);
    let Some(Variable { seen_in, .. }) =
        code.variables.iter().find(|variable| variable.at == span.start)
    else {
        return false;
    };
    let is_item = code.facts.spans("item").any(|item| encloses(item, span));
    let is_own = |left: &Span| {
        code.facts.tokens_in(left).first().is_some_and(|first| code.at(first) == name)
            && (is_item || code.subscript(left).is_some())
    };
    let directly = code.writes().any(|left| seen_in.contains(&left.start) && is_own(left));
    let loops = code
        .facts
        .each("list")
        .filter(|(list, _)| seen_in.contains(&list.start) && code.at(list) == name);
    let mut items = loops.filter_map(|(_, found)| code.facts.tokens_in(found.get("item")?).last());
    let is_returned = code
        .facts
        .tokens_in(seen_in)
        .windows(3)
        .any(|words| words.iter().map(|word| code.at(word)).eq(["return", name, ";"]));
    !is_returned
        && (directly || items.any(|item| item.start > span.start && is_written(code, item)))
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

/// The numbers that are counted up in the loop whose body starts with `first`, and declared before it.
fn counters(code: &Code<'_>, first: &Span) -> Vec<String> {
    let scopes = code
        .facts
        .spans("scope")
        .filter(|scope| encloses(scope, first) && scope.start < first.start);
    let Some(end) = scopes.min_by_key(|scope| scope.len()).map(|scope| scope.end) else {
        return Vec::new();
    };
    // A helper can count into a field.
    let is_elsewhere = |span: &Span| {
        !code.functions.iter().any(|function| encloses(function, span) && encloses(function, first))
    };
    let is_field = |name: &Span| {
        code.variables.iter().any(|variable| {
            variable.name == code.at(name)
                && variable.seen_in.contains(&name.start)
                && variable.seen_in.contains(&first.start)
                && code.can_assign(variable, first.start)
        })
    };
    let counted = code.operations().filter(|(found, operator)| {
        matches!(*operator, "+=" | "++")
            && ((first.start..end).contains(&found.span.start) || is_elsewhere(&found.span))
    });
    let names = counted
        .filter_map(|(found, _)| found.left.as_ref())
        .filter(|name| code.is("name", name) && is_field(name));
    names.map(|name| code.at(name).to_owned()).collect::<BTreeSet<_>>().into_iter().collect()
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
    let start =
        edges.iter().copied().rfind(|&at| new.starts_with(&old[..at]) && is_break(at)).unwrap_or(0);
    // What is taken out keeps its brackets in pairs, so that it reads as a whole.
    let is_paired =
        |text: &str| text.matches(['(', '[']).count() == text.matches([')', ']']).count();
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
