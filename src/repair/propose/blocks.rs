//! Statements that are indented into a loop, and were meant to come after it.

use crate::repair::change::Change;
use crate::repair::code::Code;
use crate::source::Splice;

pub(super) fn propose(code: &Code<'_>) -> Vec<Change> {
    let (document, mut changes) = (&code.source.document, Vec::new());
    for (statement, found) in code.facts.each("later").filter(|(span, _)| code.is_edited(span)) {
        let Some(whole) = found.get("loop") else { continue };
        let (outer, inner) = (document.indent(whole.start), document.indent(statement.start));
        let first = document.lines_of(statement).start;
        let starts = code.at(&(first - 1..whole.end)).match_indices('\n').map(|(at, _)| first + at);
        let indented = starts.filter(|&start| {
            inner.len() > outer.len() && document.text[start..].starts_with(inner)
        });
        let splices: Vec<_> =
            indented.map(|start| Splice::replace(&(start..start + inner.len()), outer)).collect();
        if !splices.is_empty() {
            let why = format!(
                "this is indented into the loop on line {}, and belongs after it",
                document.locate(whole.start).line
            );
            changes.push(
                Change::new(splices, why, 33)
                    .within(whole)
                    .mends("not-simultaneous wrong-neighbours"),
            );
        }
    }
    changes
}
