//! A draft: the candidate's files, and a list of changes to them.

use std::collections::BTreeSet;

use super::slip::{Change, ShownBy};
use super::view::{Code, Complaint, ViewedFile};
use crate::outcome::Judged;
use crate::solution::code::{Function, Patched, Source, Span, Splice, encloses};
use crate::solution::language::CandidateFile;
use crate::solution::repair::distinct::distinct;
use crate::trouble::Location;

pub(super) struct Draft {
    /// Their spans are those of the author's text.
    pub(super) changes: Vec<Change>,
    pub(super) file: CandidateFile,
    /// The judged file, and then the author's others.
    pub(super) files: Vec<ViewedFile>,
    patched: Vec<Patched>,
}

impl Draft {
    pub(super) fn new(original: &CandidateFile, sources: &[Source], changes: Vec<Change>) -> Self {
        let mut draft =
            Self { changes, file: original.clone(), files: Vec::new(), patched: Vec::new() };
        for (number, source) in sources.iter().enumerate() {
            let own = draft.changes.iter().filter(|change| change.file == number);
            let patched =
                Patched::new(source.text(), own.flat_map(|change| change.splices.clone()));
            let edited = match patched.text == source.text() {
                true => source.clone(),
                false => Source::new(source.document.with_text(&patched.text), source.syntax),
            };
            draft.file = draft.file.with_source(edited.clone());
            draft.files.push(ViewedFile::new(edited));
            draft.patched.push(patched);
        }
        draft
    }

    /// The view of each file. The complaint comes with the number of its file.
    pub(super) fn view(
        &self,
        mut entry: Option<Function>,
        complaint: Option<&(usize, Complaint)>,
    ) -> Vec<Code<'_>> {
        let (spelling, mut wanted) = (self.file.language.spelling, BTreeSet::new());
        let view = |(number, file)| {
            let own = complaint.filter(|found| found.0 == number).map(|found| found.1.clone());
            let code = Code::new(file, spelling, entry.take(), &wanted, own);
            wanted.extend(code.words().map(|word| word.1));
            code
        };
        self.files.iter().enumerate().map(view).collect()
    }

    /// Where this draft's result says that the judged file failed to build, or first crashed.
    pub(super) fn place_of_error<'j>(&self, judged: &'j Judged) -> Option<&'j Location> {
        let crash = || judged.tally.failures.first()?.location.as_ref();
        let place = judged.location.as_ref().or_else(crash)?;
        (place.file == self.files[0].document.name && place.cell.is_none()).then_some(place)
    }

    /// The offset in the author's text of a place in this draft of the judged file.
    pub(super) fn origin(&self, place: &Location) -> Option<usize> {
        self.patched[0].origin(place.line, place.column.unwrap_or(1))
    }

    /// Whether LeetCode's function lies inside another, as valid but wrong indentation can put it.
    pub(super) fn hides_entry(&self) -> bool {
        let file = &self.files[0];
        let mut names = file.facts.each("function").filter_map(|(_, found)| found.get("name"));
        names.any(|name| file.at(name) == file.syntax.entry_name) && !file.has_entry()
    }

    fn is_end(&self, file: usize, at: usize) -> bool {
        at == self.files[file].text().len()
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
            // Text that is added at one place keeps the order of the list.
            let is_ahead = |Splice { span, .. }: &Splice| {
                let next = span.end..span.end + 1;
                span.is_empty()
                    && self.patched[change.file].original(&next).is_none()
                    && !self.is_end(change.file, span.end)
            };
            let place = if change.splices.iter().any(is_ahead) { 0 } else { changes.len() };
            changes.insert(place, Change { splices, ..change.clone() });
        }
        Some(changes)
    }
}

/// How many edits these count as. Prose counts as none, and one slip made twice as one, if it
/// is evident or is made on both axes.
pub(super) fn edits(changes: &[Change]) -> usize {
    let shown_by =
        |signs: &'static [ShownBy]| changes.iter().filter(|c| signs.contains(&c.slip.shown_by));
    let evident =
        distinct(shown_by(&[ShownBy::Message, ShownBy::Reading]).map(|change| &change.why));
    evident.len() + shown_by(&[ShownBy::Running]).filter(|change| !change.is_mirror).count()
}

/// Marks each change that repeats an earlier one on the other axis, as where `len(board) - 1` and
/// `len(board[0]) - 1` both lose their `- 1`. `codes` are the views of the author's own text.
pub(super) fn mark_mirrors(codes: &[Code<'_>], changes: &mut [Change]) {
    let bounds: Vec<_> = changes.iter().map(|it| BoundEdit::of(&codes[it.file], it)).collect();
    for (index, bound) in bounds.iter().enumerate() {
        let Some(bound) = bound else { continue };
        changes[index].is_mirror = bounds[..index].iter().flatten().any(|it| it.mirrors(bound));
    }
}

/// A change to a loop's head, or to a test that is not part of the rule.
struct BoundEdit<'a> {
    slip: &'static str,
    /// The signs that it takes out, and those that it puts in.
    signs: [String; 2],
    /// The variables of that head or test.
    names: BTreeSet<&'a str>,
}

impl<'a> BoundEdit<'a> {
    fn of(code: &Code<'a>, change: &Change) -> Option<Self> {
        let place = bound_around(code, &change.extent())?;
        let signs = |text: &str| text.matches(['<', '>', '=', '!', '+', '-']).collect::<String>();
        let old = change.splices.iter().map(|splice| signs(code.at(&splice.span)));
        let new = change.splices.iter().map(|splice| signs(&splice.text));
        let is_name = |word: &Span| code.is("name", word) || code.is("declared", word);
        let names = code.tokens(&place).iter().filter(|word| is_name(word));
        Some(Self {
            slip: change.slip.id,
            signs: [old.collect(), new.collect()],
            names: names.map(|word| code.at(word)).collect(),
        })
    }

    fn mirrors(&self, other: &Self) -> bool {
        self.slip == other.slip && self.signs == other.signs && self.names != other.names
    }
}

/// The comparison or else the loop's head that holds `span`, unless it tests a cell or a count.
fn bound_around(code: &Code<'_>, span: &Span) -> Option<Span> {
    let tests = code.operations.iter().filter(|it| it.compares() && encloses(&it.span, span));
    let Some(test) = tests.min_by_key(|it| it.span.len()) else {
        let whole = *code.around("loop", span).first()?;
        let head = whole.start..code.part("loop", whole, "body")?.start;
        return encloses(&head, span).then_some(head);
    };
    let tests_cell = code.cells().iter().any(|cell| encloses(&test.span, cell.0));
    let is_count = |side: &Span| matches!(code.at(side), "2" | "3" | "4");
    let tests_count = is_count(&test.left) || is_count(&test.right);
    (!tests_cell && !tests_count).then(|| test.span.clone())
}
