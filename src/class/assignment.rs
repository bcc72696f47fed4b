//! What a class settles that one file cannot: a step or a size that more than half of a language's
//! students share is the assignment's.

use std::collections::BTreeMap;

use super::choose::Choice;
use super::grader::Row;
use super::roster::{ByLanguage, Class};
use super::stand_in::StandIn;
use super::unpack::Unpacked;
use super::work::StudentWork;
use crate::outcome::{Judged, Verdict};
use crate::rules::Dimensions;
use crate::solution::{self, CandidateOptions, Mode};

/// The one value that more than half of the students have. One student is no class.
fn shared<T: PartialEq + Clone>(students: &[Vec<T>]) -> Option<T> {
    let is_shared = |value: &&T| {
        let count = students.iter().filter(|own| own.contains(value)).count();
        count > 1 && 2 * count > students.len()
    };
    let mut values = students.iter().flatten().filter(is_shared);
    let first = values.next()?;
    values.all(|other| other == first).then(|| first.clone())
}

/// Takes each student's language and values.
fn shared_by_language<T: PartialEq + Clone>(
    students: impl Iterator<Item = (&'static str, Vec<T>)>,
) -> ByLanguage<T> {
    let mut all: ByLanguage<Vec<Vec<T>>> = BTreeMap::new();
    for (language, own) in students {
        all.entry(language).or_default().push(own);
    }
    all.into_iter().filter_map(|(language, all)| Some((language, shared(&all)?))).collect()
}

/// The name of the assignment's step, from reading alone. There is none where a flag says what to
/// call, or where it is LeetCode's.
pub(crate) fn steps(class: &Class, options: &CandidateOptions) -> ByLanguage<String> {
    if options.entry.is_some() || options.mode == Some(Mode::Command) || class.students.len() < 2 {
        return ByLanguage::new();
    }
    let own = |work: &StudentWork| {
        let unpacked = Unpacked::new(&class.download, work).ok()?;
        let code = Choice::new(&unpacked, options, &ByLanguage::new()).code?;
        let is_stated = code.source.has_entry() || options.adapter_for(code.language).is_some();
        let names = if is_stated { Vec::new() } else { solution::step_names(&code) };
        Some((code.language.label, names))
    };
    shared_by_language(class.students.iter().filter_map(own))
}

pub(super) fn sizes(rows: &[Row]) -> ByLanguage<Dimensions> {
    let own = |row: &Row| Some((row.language?.label, Vec::from_iter(row.constant_size)));
    shared_by_language(rows.iter().filter_map(own))
}

/// A stand-in for the file that stops most of those who could not be called.
pub(super) fn stand_in(rows: &[Row]) -> Option<StandIn> {
    let is_uncalled =
        |row: &&Row| row.judged.verdict == Verdict::JudgeError && row.language.is_some();
    let names = |row: &Row| row.stand_in.iter().map(|it| it.name.clone()).collect();
    let name = shared(&rows.iter().filter(is_uncalled).map(names).collect::<Vec<_>>())?;
    let drafts = rows.iter().flat_map(|row| &row.stand_in).filter(|it| it.name == name);
    // The longest has the most methods, and so serves the most students.
    drafts.max_by_key(|it| it.draft.as_ref().map(String::len)).cloned()
}

/// Takes the score from code with a constant size that is not known to be the assignment's. A 0
/// stays, since other sizes cannot raise it. Returns whether it took one.
pub(super) fn withhold_score(judged: &mut Judged, size: Dimensions) -> bool {
    let Some(student) = judged.student.as_mut().filter(|it| it.score > Some(0)) else {
        return false;
    };
    student.score = None;
    student.score_reason = format!(
        "The code is written for {} only, and the judge was not told that the assignment allows that.",
        size.boards()
    );
    student.review.clear();
    true
}

#[cfg(test)]
mod tests {
    use super::shared;

    #[test]
    fn more_than_half_of_two_or_more_students_settle_a_value() {
        assert_eq!(shared(&[vec![1], vec![2, 1], vec![]]), Some(1));
        assert_eq!(shared(&[vec![2, 1], vec![2, 1], vec![1]]), None);
        assert_eq!(shared(&[vec![1], vec![1], vec![2], vec![]]), None);
        assert_eq!(shared(&[vec![1]]), None);
    }
}
