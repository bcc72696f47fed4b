//! What the teacher is told on stderr after a run. Some formats are read only by students or by a
//! site, so all that needs the teacher's hand is here.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::class::{Filled, Graded};
use crate::outcome::{Offer, Outcome};
use crate::rules::Variant;
use crate::text;

/// A flag is named if it would accept this many students, or most of a smaller class.
const SEVERAL: usize = 3;

pub(super) fn of_sizes(graded: &Graded) -> Vec<String> {
    let line = |(language, size)| {
        format!("most {language} students write for the size {size}, so it is the assignment's")
    };
    graded.sizes.iter().map(line).collect()
}

pub(super) fn of_reviews(outcome: &Outcome) -> Option<String> {
    let students = outcome.candidates.iter().flat_map(|judged| &judged.student);
    let marked = students.filter(|student| !student.review.is_empty());
    let lines: Vec<_> = marked.map(|it| format!("{}: {}", it.name, it.review_reason())).collect();
    listed("check these scores by hand", &lines)
}

/// A mistake that several students make may be the assignment's rule, edge or size.
pub(super) fn of_flags(outcome: &Outcome) -> Vec<String> {
    let mut counts = offer_counts(outcome);
    // No offer is made for another rule, which the diagnosis names.
    let others = outcome.candidates.iter().filter(|judged| judged.offer.is_none());
    let diagnoses = others.flat_map(|judged| &judged.explanation.diagnosis);
    for flags in diagnoses.filter(|it| it.rule.is_some()).flat_map(|it| &it.flags) {
        *counts.entry(flags).or_default() += 1;
    }
    let all = outcome.candidates.len();
    let least = (all / 2 + 1).clamp(2, SEVERAL);
    let line = |(flags, count)| {
        format!(
            "{count} of {all} students would pass with {flags}. If the assignment says so, grade again with it"
        )
    };
    counts.into_iter().filter(|&(_, count)| count >= least).map(line).collect()
}

/// How many failing students each offer would accept. Of those that differ only in the number after
/// `--min-side`, it keeps the largest.
fn offer_counts(outcome: &Outcome) -> BTreeMap<&str, usize> {
    let offers: Vec<_> = outcome.candidates.iter().flat_map(|judged| &judged.offer).collect();
    let mut counts = BTreeMap::new();
    for Offer { flags, variant } in &offers {
        let is_alike =
            |other: &Variant| Variant { min_side: variant.min_side, ..*other } == *variant;
        let alike = offers.iter().map(|other| other.variant).filter(is_alike);
        let (accepted, others): (Vec<_>, Vec<_>) =
            alike.partition(|other| other.min_side <= variant.min_side);
        if others.is_empty() || variant.min_side == outcome.variant.min_side {
            counts.insert(flags.as_str(), accepted.len());
        }
    }
    counts
}

/// Each warning about students' files once, however many students it is for.
pub(super) fn of_warnings(outcome: &Outcome) -> Vec<String> {
    const MOST_TOLD: usize = 3;
    let mut students: BTreeMap<&str, Vec<_>> = BTreeMap::new();
    for judged in &outcome.candidates {
        for warning in &judged.warnings {
            students.entry(warning).or_default().push(text::one_line(judged.label()));
        }
    }
    let mut commonest: Vec<_> = students.into_iter().collect();
    commonest.sort_by_key(|(_, names)| Reverse(names.len()));
    let told = commonest.iter().take(MOST_TOLD);
    let mut lines: Vec<_> = told
        .map(|(warning, names)| format!("{}: {warning}", text::some_of(names.iter(), "and")))
        .collect();
    if commonest.len() > MOST_TOLD {
        lines.push(
            "the other warnings are in the feedback, and in the HTML and JSON reports".into(),
        );
    }
    lines
}

/// A paragraph for each kind of student whose score is not in the sheet.
pub(super) fn of_sheet(filled: &Filled, is_verbose: bool) -> Vec<String> {
    let names = |names: &[String]| if is_verbose { names.to_vec() } else { cut_short(names) };
    let kinds = [
        ("to enter by hand, as no row of the sheet is theirs alone", names(&filled.without_row)),
        ("in the sheet, but matched to nobody in the download", names(&filled.without_work)),
        ("excused in the sheet", names(&filled.excused)),
        ("locked in the sheet, so not changed", filled.locked.clone()),
        ("the sheet's own grade is kept; --regrade replaces it", filled.kept.clone()),
    ];
    kinds.iter().filter_map(|(kind, lines)| listed(kind, lines)).collect()
}

fn cut_short(names: &[String]) -> Vec<String> {
    const MOST_NAMED: usize = 10;
    match names.split_at_checked(MOST_NAMED) {
        Some((first, rest)) if rest.len() > 1 => {
            [first, &[format!("and {} more (-v lists them)", rest.len())]].concat()
        }
        _ => names.to_vec(),
    }
}

/// A heading, and each line below it. Nothing if there are no lines.
fn listed(heading: &str, lines: &[String]) -> Option<String> {
    let lines: String = lines.iter().map(|line| format!("\n  {}", text::one_line(line))).collect();
    (!lines.is_empty()).then(|| format!("{heading}:{lines}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn unmatched_students_are_cut_short_and_kept_grades_are_all_listed() {
        let many: Vec<_> = (1..=40).map(|number| format!("student {number}")).collect();
        let filled = Filled { without_work: many.clone(), kept: many, ..Filled::default() };
        let lines = |is_verbose| -> Vec<_> {
            of_sheet(&filled, is_verbose).iter().map(|it| it.lines().count()).collect()
        };
        assert_eq!([lines(false), lines(true)], [[12, 41], [41, 41]]);
        assert!(of_sheet(&filled, false)[0].ends_with("10\n  and 30 more (-v lists them)"));
    }
}
