//! Turns confirmed changes into the fix that reports show.

use super::checker::Checker;
use super::distinct::distinct;
use super::draft::{edits, mark_mirrors};
use super::slip::{Change, applied};
use crate::outcome::{ChangedLine, Edit, Fix};
use crate::solution::code::{Document, Span, Splice};

/// A stretch of a file, the splices in it, and the changes that they come from.
struct Region<'a> {
    span: Span,
    splices: Vec<Splice>,
    changes: Vec<&'a Change>,
}

pub(super) fn describe(checker: &mut Checker<'_, '_>, mut changes: Vec<Change>) -> Fix {
    if changes.len() > 1 {
        let original = checker.draft(Vec::new());
        mark_mirrors(&original.view(checker.entry(&original), None), &mut changes);
    }
    let slips = distinct(changes.iter().map(|change| change.slip.reason));
    let mut fix = Fix { cost: edits(&changes), slips, ..Fix::default() };
    for (file, source) in checker.files.iter().enumerate() {
        let own: Vec<_> = changes.iter().filter(|change| change.file == file).collect();
        if !own.is_empty() {
            add_file(&mut fix, &source.document, &own);
        }
    }
    fix
}

fn add_file(fix: &mut Fix, document: &Document, changes: &[&Change]) {
    let by_line = |regions| merged(regions, |span| lines(document, span), 1);
    // The splices of one change on one line are one edit, and so are any that overlap.
    let of_each_change = changes.iter().flat_map(|change| by_line(Region::each_of(change)));
    let regions = merged(of_each_change.collect(), Span::clone, 0);
    fix.edits.extend(regions.iter().map(|region| region.as_edit(document)));
    fix.lines.extend(by_line(regions).iter().map(|region| region.as_line(document)));
    let splices: Vec<_> = changes.iter().flat_map(|change| change.splices.clone()).collect();
    fix.hunks.push((document.name.clone(), document.diff(&splices)));
}

impl<'a> Region<'a> {
    fn each_of(change: &'a Change) -> Vec<Self> {
        let alone = |splice: &Splice| Self {
            span: splice.span.clone(),
            splices: vec![splice.clone()],
            changes: vec![change],
        };
        change.splices.iter().map(alone).collect()
    }

    fn reasons(&self) -> Vec<String> {
        distinct(self.changes.iter().map(|change| change.why.clone()))
    }

    fn as_edit(&self, document: &Document) -> Edit {
        Edit {
            location: document.locate(self.span.start),
            old: document.text[self.span.clone()].into(),
            new: applied(&document.text, &self.span, &self.splices),
            why: self.reasons().join("; "),
            slip: self.changes[0].slip.id,
        }
    }

    fn as_line(&self, document: &Document) -> ChangedLine {
        let shown = lines(document, &self.span);
        let with_line_end = shown.start..shown.end.max(self.span.end);
        let after = applied(&document.text, &with_line_end, &self.splices);
        ChangedLine {
            location: document.locate(self.span.start),
            number: document.line_number(self.span.start),
            before: document.text[shown].into(),
            after: after.trim_end_matches('\n').into(),
            reasons: self.reasons(),
        }
    }
}

/// The lines of a span. One that is removed takes its line end along, but not the next line.
fn lines(document: &Document, span: &Span) -> Span {
    let has_line_end = document.text[span.clone()].ends_with('\n');
    document.lines_of(&(span.start..span.end - usize::from(has_line_end)))
}

/// Joins the regions whose spans, once widened, overlap. With a `reach` of 1, touching is enough.
fn merged(
    mut regions: Vec<Region<'_>>,
    widen: impl Fn(&Span) -> Span,
    reach: usize,
) -> Vec<Region<'_>> {
    regions.sort_by_key(|region| region.span.start);
    regions.dedup_by(|next, known| {
        let joins = widen(&next.span).start < widen(&known.span).end + reach;
        if joins {
            known.span.end = known.span.end.max(next.span.end);
            known.splices.append(&mut next.splices);
            known.changes.append(&mut next.changes);
        }
        joins
    });
    regions
}
