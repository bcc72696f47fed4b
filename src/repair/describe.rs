//! Turns confirmed changes into the fix that reports show.

use super::change::{Change, edits};
use crate::outcome::{ChangedLine, Edit, Fix};
use crate::source::{Document, Span};

pub(super) fn describe(document: &Document, mut changes: Vec<Change>) -> Fix {
    let (text, cost) = (&document.text, edits(&changes));
    let splices: Vec<_> =
        changes.iter().flat_map(|change| change.splices.iter().cloned()).collect();
    changes.sort_by_key(|change| change.extent().start);
    let edit = |(span, change, reasons): (Span, Change, Vec<String>)| Edit {
        location: document.locate(span.start),
        old: text[span.clone()].into(),
        new: change.applied(text, &span),
        why: reasons.join("; "),
    };
    let line = |(span, change, reasons): (Span, Change, Vec<String>)| ChangedLine {
        location: document.locate(change.extent().start),
        number: document.line_number(span.start),
        before: text[span.clone()].into(),
        after: change.applied(text, &span),
        reasons,
    };
    // A line that is removed takes its line end along, which does not touch the next line.
    let lines_of = |change: &Change| {
        let Span { start, end } = change.extent();
        let is_removal = change.splices.iter().all(|splice| splice.text.is_empty());
        document
            .lines_of(&(start..end - usize::from(is_removal && text[start..end].ends_with('\n'))))
    };
    Fix {
        edits: merged(&changes, Change::extent, 0).into_iter().map(edit).collect(),
        lines: merged(&changes, lines_of, 1).into_iter().map(line).collect(),
        patch: document.diff(&splices),
        cost,
    }
}

/// Joins the changes whose spans overlap, or with a `reach` of 1 also touch. Gives each span, all
/// its splices as one change, and their reasons.
fn merged(
    changes: &[Change],
    span_of: impl Fn(&Change) -> Span,
    reach: usize,
) -> Vec<(Span, Change, Vec<String>)> {
    let mut all: Vec<(Span, Change, Vec<String>)> = Vec::new();
    for change in changes {
        let span = span_of(change);
        match all.last_mut().filter(|known| span.start < known.0.end + reach) {
            Some((known, whole, reasons)) => {
                known.end = known.end.max(span.end);
                whole.splices.extend(change.splices.iter().cloned());
                reasons.extend((!reasons.contains(&change.why)).then(|| change.why.clone()));
            }
            None => all.push((span, change.clone(), vec![change.why.clone()])),
        }
    }
    all
}
