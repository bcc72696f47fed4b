//! Turns confirmed changes into the fix that reports show.

use super::draft::edits;
use super::slip::{Change, applied};
use crate::outcome::{ChangedLine, Edit, Fix};
use crate::solution::code::{Document, Source, Span, Splice};
use crate::solution::repair::distinct::distinct;

/// A span of a file, the splices in it, and the changes that they come from.
type Region<'a> = (Span, Vec<Splice>, Vec<&'a Change>);

pub(super) fn describe(files: &[Source], changes: &[Change]) -> Fix {
    let mut fix = Fix { cost: edits(changes), ..Fix::default() };
    fix.slips = distinct(changes.iter().map(|change| change.slip.reason));
    for (file, Source { document, .. }) in files.iter().enumerate() {
        let (own, text) = (changes.iter().filter(|change| change.file == file), &document.text);
        let by_line = |pieces| merged(pieces, |span| lines(document, span), 1);
        let pieces = own.clone().flat_map(|change| {
            let each = change
                .splices
                .iter()
                .map(|own| (own.span.clone(), vec![own.clone()], vec![change]));
            by_line(each.collect())
        });
        let pieces = merged(pieces.collect(), Span::clone, 0);
        let reasons =
            |changes: &[&Change]| distinct(changes.iter().map(|change| change.why.clone()));
        fix.edits.extend(pieces.iter().map(|(span, splices, changes)| Edit {
            location: document.locate(span.start),
            old: text[span.clone()].into(),
            new: applied(text, span, splices),
            why: reasons(changes).join("; "),
            slip: changes[0].slip.id,
        }));
        fix.lines.extend(by_line(pieces).iter().map(|(span, splices, changes)| {
            let shown = lines(document, span);
            let after = applied(text, &(shown.start..shown.end.max(span.end)), splices);
            ChangedLine {
                location: document.locate(span.start),
                number: document.line_number(span.start),
                before: text[shown].into(),
                after: after.trim_end_matches('\n').into(),
                reasons: reasons(changes),
            }
        }));
        let splices: Vec<_> = own.flat_map(|change| change.splices.clone()).collect();
        fix.hunks.extend(
            (!splices.is_empty()).then(|| (document.name.clone(), document.diff(&splices))),
        );
    }
    fix
}

/// The lines of a span. One that is removed takes its line end along, but not the next line.
fn lines(document: &Document, span: &Span) -> Span {
    let has_line_end = document.text[span.clone()].ends_with('\n');
    document.lines_of(&(span.start..span.end - usize::from(has_line_end)))
}

/// Joins the pieces whose spans, once widened, overlap or with a `reach` of 1 also touch.
fn merged(
    mut pieces: Vec<Region<'_>>,
    widen: impl Fn(&Span) -> Span,
    reach: usize,
) -> Vec<Region<'_>> {
    pieces.sort_by_key(|piece| piece.0.start);
    pieces.dedup_by(|(span, splices, changes), known| {
        let joins = widen(span).start < widen(&known.0).end + reach;
        if joins {
            known.0.end = known.0.end.max(span.end);
            known.1.append(splices);
            known.2.append(changes);
        }
        joins
    });
    pieces
}
