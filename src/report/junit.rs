//! JUnit XML: a test case for each candidate, and one for each snapshot that does not match.

use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use super::{human, words};
use crate::outcome::{Judged, Outcome, SnapshotChange, Verdict};
use crate::text::{one_line, printable};

pub(super) fn render(outcome: &Outcome) -> String {
    let mut candidates = TestSuite::new("candidates");
    candidates.add_test_cases(outcome.candidates.iter().map(candidate));
    let mut report = Report::new("life-judge");
    report.add_test_suite(candidates);
    if let Some(changes) = outcome.snapshots.as_ref().filter(|changes| !changes.is_empty()) {
        let mut snapshots = TestSuite::new("snapshots");
        snapshots.add_test_cases(changes.iter().map(snapshot));
        report.add_test_suite(snapshots);
    }
    report.to_string().expect("writing to a string does not fail")
}

fn candidate(judged: &Judged) -> TestCase {
    let mut status = match judged.verdict {
        Verdict::Accepted => TestCaseStatus::success(),
        Verdict::JudgeError => TestCaseStatus::non_success(NonSuccessKind::Error),
        _ => TestCaseStatus::non_success(NonSuccessKind::Failure),
    };
    let message = format!("{}: {}", judged.verdict, words::reason(judged).unwrap_or_default());
    status
        .set_type(judged.verdict.to_string())
        .set_message(&*one_line(&message))
        .set_description(human::describe(judged));
    let mut case = TestCase::new(&*one_line(judged.label()), status);
    case.set_classname("life-judge").set_time(judged.tally.usage.cpu);
    case
}

fn snapshot(change: &SnapshotChange) -> TestCase {
    let mut status = TestCaseStatus::non_success(NonSuccessKind::Failure);
    status
        .set_type("snapshot")
        .set_message(format!("the snapshot {}", change.state))
        .set_description(&*printable(&change.diff));
    let mut case = TestCase::new(&*one_line(&change.path.to_string_lossy()), status);
    case.set_classname("life-judge.snapshots");
    case
}
