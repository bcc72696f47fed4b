//! A draft: the candidate's files, and a list of changes to them.

use std::collections::BTreeSet;

use super::slip::{Change, ShownBy};
use super::view::{Code, Complaint, without_comments};
use crate::solution::code::{Document, Function, Patched, Source, Splice};
use crate::solution::language::CandidateFile;
use crate::solution::repair::distinct::distinct;

pub(super) struct Draft {
    /// Their spans are those of the author's text.
    pub(super) changes: Vec<Change>,
    pub(super) file: CandidateFile,
    /// The judged file, and then the author's others.
    pub(super) files: Vec<Source>,
    bare: Vec<Document>,
    patched: Vec<Patched>,
}

impl Draft {
    pub(super) fn new(original: &CandidateFile, files: &[Source], changes: Vec<Change>) -> Self {
        let patch = |(file, source): (usize, &Source)| {
            let own = changes.iter().filter(|change| change.file == file);
            Patched::new(source.text(), own.flat_map(|change| change.splices.clone()))
        };
        let patched: Vec<_> = files.iter().enumerate().map(patch).collect();
        let (mut file, mut edited) = (original.clone(), Vec::new());
        for (source, Patched { text, .. }) in files.iter().zip(&patched) {
            file = file.with_text(&source.document, text);
            edited.push(Source::new(source.document.with_text(text), source.syntax));
        }
        let bare = edited.iter().map(without_comments).collect();
        Self { changes, file, files: edited, bare, patched }
    }

    /// The view of each file. The complaint comes with the number of its file.
    pub(super) fn view(
        &self,
        mut entry: Option<Function>,
        complaint: Option<&(usize, Complaint)>,
    ) -> Vec<Code<'_>> {
        let (spelling, mut wanted) = (self.file.language.spelling, BTreeSet::new());
        let view = |(file, texts)| {
            let own = complaint.filter(|found| found.0 == file).map(|found| found.1.clone());
            let code = Code::new(texts, spelling, entry.take(), &wanted, own);
            wanted.extend(code.words().map(|word| word.1));
            code
        };
        self.files.iter().zip(&self.bare).enumerate().map(view).collect()
    }

    /// Its changes and `more`, whose spans are those of its own text. `None` if one of them would
    /// edit what an earlier change wrote.
    pub(super) fn with<'a>(
        &self,
        more: impl IntoIterator<Item = &'a Change>,
    ) -> Option<Vec<Change>> {
        let mut changes = self.changes.clone();
        for change in more {
            let back = |Splice { span, text }: &Splice| {
                Some(Splice::replace(&self.patched[change.file].original(span)?, text))
            };
            let splices = change.splices.iter().map(back).collect::<Option<_>>()?;
            changes.push(Change { splices, ..change.clone() });
        }
        Some(changes)
    }
}

/// How many edits these count as. Prose counts as none, and one evident slip made twice as one.
pub(super) fn edits(changes: &[Change]) -> usize {
    let shown_by =
        |signs: &'static [ShownBy]| changes.iter().filter(|c| signs.contains(&c.slip.shown_by));
    let evident =
        distinct(shown_by(&[ShownBy::Message, ShownBy::Reading]).map(|change| &change.why));
    evident.len() + shown_by(&[ShownBy::Running]).count()
}
