//! What the braces alone tell of a file that the grammar could not read.

use super::{Source, Span};

/// Braces that do not pair up.
pub(crate) enum Imbalance {
    /// This many `}` are missing. The offset is that of the `{` that most likely lacks one.
    Unclosed { count: usize, at: usize },
    /// These `}` close nothing.
    Extra(Vec<Span>),
}

pub(crate) fn imbalance(source: &Source) -> Option<Imbalance> {
    let document = &source.document;
    let (mut open, mut extra, mut suspects) = (Vec::new(), Vec::new(), Vec::new());
    for token in &source.facts.tokens {
        match (source.at(token), open.last().copied()) {
            ("{" | "${", _) => open.push(token.start),
            ("}", None) => extra.push(token.clone()),
            ("}", Some(opened)) => {
                open.pop();
                // A `}` that starts its line further left than its `{` was meant for an outer one.
                let indent = document.indent(token.start).len();
                if document.starts_line(token.start) && indent < document.indent(opened).len() {
                    suspects.push(opened);
                }
            }
            _ => {}
        }
    }
    match open.last() {
        Some(&last) => {
            // All that comes before the first open brace is whole, however it is indented.
            let likeliest = suspects.into_iter().find(|&suspect| suspect > open[0]);
            Some(Imbalance::Unclosed { count: open.len(), at: likeliest.unwrap_or(last) })
        }
        None => (!extra.is_empty()).then_some(Imbalance::Extra(extra)),
    }
}

/// The names that look like a function's definition, each with the classes around it: a type or a
/// keyword comes before the name, a `(` after it, and it stands in no block but a class's.
pub(super) fn definitions(
    source: &Source,
    is_wanted: impl Fn(&str) -> bool,
) -> Vec<(Span, Vec<String>)> {
    let (mut open, mut class, mut found) = (Vec::<Option<String>>::new(), None, Vec::new());
    for three in source.facts.tokens.windows(3) {
        let [before, word, after] = [0, 1, 2].map(|index| source.at(&three[index]));
        if matches!(before, "class" | "struct" | "impl" | "namespace") {
            class = Some(word.to_owned());
        }
        match word {
            "{" => open.push(class.take()),
            "}" => drop(open.pop()),
            ";" | "(" => class = None,
            _ if is_wanted(word) && after == "(" => {
                let follows_type =
                    before.ends_with(|c: char| c.is_alphanumeric() || "]>*&".contains(c));
                let owners: Option<Vec<_>> = open.iter().cloned().collect();
                let owners = owners.map(|owners| {
                    if owners.is_empty() {
                        Vec::from_iter(class_by_indent(source, three[1].start))
                    } else {
                        owners
                    }
                });
                found.extend(
                    owners.filter(|_| follows_type).map(|owners| (three[1].clone(), owners)),
                );
            }
            _ => {}
        }
    }
    found
}

/// Where no braces tell, the last class before `at` that starts further left than its line.
fn class_by_indent(source: &Source, at: usize) -> Option<String> {
    let indent = source.document.indent(at).len();
    let mut before = source.facts.tokens_in(&(0..at)).windows(2).rev();
    let head = before.find(|pair| {
        source.at(&pair[0]) == "class" && source.document.indent(pair[0].start).len() < indent
    })?;
    Some(source.at(&head[1]).into())
}
