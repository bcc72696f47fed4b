//! The JSON report. Its fields are a promise: add to them, and never rename or remove one.

use serde::Serialize;

use super::{ci_log, fix, rerun, words};
use crate::board::{Answer, Board, Cell};
use crate::outcome::{
    Complexity, Counterexample, Diagnosis, Failure, Judged, Outcome, Repair, Verdict,
};
use crate::outcome::{FormSummary, Frames};
use crate::rules::Dimensions;
use crate::text;
use crate::trouble::Location;

#[derive(Serialize)]
struct Report<'a> {
    version: u32,
    rule: String,
    edges: String,
    size: Option<String>,
    min_side: Option<usize>,
    steps: Option<u64>,
    candidates: Vec<Candidate<'a>>,
    cases: u64,
    exhaustive: bool,
    seed: Option<u64>,
    interrupted: bool,
    passed_over: Vec<String>,
    changed_snapshots: Option<Vec<String>>,
    layout: Option<&'a str>,
}

#[derive(Serialize)]
struct Candidate<'a> {
    name: &'a str,
    verdict: Verdict,
    passed: u64,
    failed: u64,
    skipped: u64,
    counterexample: Option<Example<'a>>,
    diagnosis: Option<&'a Diagnosis>,
    complexity: Option<&'a Complexity>,
    failures: Vec<Case<'a>>,
    failures_omitted: u64,
    judged_as: Option<&'a str>,
    form: Option<&'a FormSummary>,
    edges: Option<String>,
    accepted_with: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    frames: Option<&'a Frames>,
    message: Option<String>,
    in_common: &'a [String],
    nondeterministic: bool,
    warnings: Vec<&'a String>,
    usage: Usage,
    location: Option<&'a Location>,
    fix: Option<fix::Shown<'a>>,
    first_step: Option<fix::Shown<'a>>,
    fix_search: Option<&'static str>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    boards: Vec<AskedBoard<'a>>,
    #[serde(flatten)]
    student: Option<Student<'a>>,
}

#[derive(Serialize)]
struct AskedBoard<'a> {
    board: Rows<'a>,
    passed: bool,
    actual: Option<Rows<'a>>,
    returned: Option<String>,
    printed: &'a str,
    stderr: &'a str,
}

#[derive(Serialize)]
struct Student<'a> {
    student: &'a str,
    id: Option<&'a str>,
    late: Option<bool>,
    score: Option<u8>,
    edits: Option<usize>,
    score_reason: &'a str,
    needs_review: bool,
    review_reason: String,
    notes: &'a [String],
}

#[derive(Serialize)]
struct Example<'a> {
    board: Rows<'a>,
    steps: u64,
    expected: Rows<'a>,
    actual: Option<Rows<'a>>,
    after: Vec<Rows<'a>>,
    minimal: bool,
    printed: &'a str,
    stderr: &'a str,
    command: Option<String>,
}

#[derive(Serialize)]
struct Case<'a> {
    case: &'a str,
    verdict: Verdict,
    #[serde(skip_serializing_if = "Option::is_none")]
    generation: Option<u64>,
}

#[derive(Serialize)]
struct Usage {
    cpu_seconds: f64,
    peak_memory_bytes: Option<u64>,
}

/// Rows of 0 and 1, or on the plane a list of pairs.
enum Rows<'a> {
    Board(&'a Board),
    Cells(&'a [Cell]),
}

impl<'a> Rows<'a> {
    fn of_answer(answer: &'a Answer) -> Option<Self> {
        match answer {
            Answer::Board(board) => Some(Self::Board(board)),
            Answer::Cells(cells) => Some(Self::Cells(cells)),
            Answer::Marked(_) | Answer::Failed(..) => None,
        }
    }
}

impl Serialize for Rows<'_> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Board(board) if board.is_on_plane() => board.live_cells().serialize(serializer),
            Self::Board(board) => serializer.collect_seq(board.each_row()),
            Self::Cells(cells) => cells.serialize(serializer),
        }
    }
}

pub(super) fn render(outcome: &Outcome) -> String {
    let variant = outcome.variant;
    to_json(&Report {
        version: 1,
        rule: variant.rule.to_string(),
        edges: variant.edges.to_string(),
        size: (variant.needs_every_size || variant.dimensions != Dimensions::Any)
            .then(|| variant.dimensions.to_string()),
        min_side: Some(variant.min_side).filter(|&side| side > 0),
        steps: variant.steps,
        candidates: outcome.candidates.iter().map(candidate).collect(),
        cases: outcome.cases,
        exhaustive: outcome.exhaustive,
        seed: outcome.fuzz_seed,
        interrupted: outcome.interrupted,
        layout: outcome.layout.as_deref(),
        passed_over: outcome.passed_over.iter().map(|path| path.display().to_string()).collect(),
        changed_snapshots: (outcome.snapshots.as_ref()).map(|changes| {
            changes.iter().map(|change| change.path.display().to_string()).collect()
        }),
    })
}

fn candidate<'a>(judged: &'a Judged) -> Candidate<'a> {
    let (tally, explanation) = (&judged.tally, &judged.explanation);
    let what_went_wrong = |Counterexample { failure, .. }: &Counterexample| {
        words::what_went_wrong(failure)
            + &failure.hint.map(|hint| format!(" {hint}")).unwrap_or_default()
    };
    let case = |failure: &'a Failure| {
        let earliest = explanation.first_wrong.as_ref().filter(|it| it.index == failure.index);
        let generation = failure.among.is_some().then(|| earliest.unwrap_or(failure).steps());
        Case { case: &failure.case, verdict: failure.verdict, generation }
    };
    let boards = judged.transcripts.iter().map(|seen| AskedBoard {
        board: Rows::Board(&seen.board),
        passed: seen.failure.is_none(),
        actual: Rows::of_answer(&seen.answer),
        returned: seen.returned.as_ref().map(words::answer),
        printed: &seen.printed,
        stderr: &seen.log,
    });
    Candidate {
        name: &judged.name,
        verdict: judged.verdict,
        passed: tally.passed,
        failed: tally.failed,
        skipped: tally.skipped,
        counterexample: explanation.counterexample.as_ref().map(
            |Counterexample { failure, after, is_minimal }| Example {
                board: Rows::Board(failure.start()),
                steps: failure.steps(),
                expected: Rows::Board(&failure.expected),
                actual: Rows::of_answer(&failure.answer),
                after: after.iter().map(Rows::Board).collect(),
                minimal: *is_minimal,
                printed: &failure.printed,
                stderr: &failure.log,
                command: rerun::again(judged),
            },
        ),
        diagnosis: explanation.diagnosis.as_ref(),
        complexity: judged.complexity.as_ref(),
        failures: tally.failures.iter().map(case).collect(),
        failures_omitted: tally.omitted(),
        form: judged.form.as_ref(),
        edges: judged.variant.map(|variant| variant.edges.to_string()),
        accepted_with: judged.offer.as_ref().map(|offer| &*offer.flags),
        frames: judged.frames.as_ref(),
        judged_as: judged.description.as_deref(),
        message: judged
            .message
            .clone()
            .or_else(|| explanation.counterexample.as_ref().map(what_went_wrong)),
        in_common: &explanation.in_common,
        nondeterministic: explanation.is_erratic,
        warnings: judged.warnings.iter().collect(),
        usage: Usage {
            cpu_seconds: tally.usage.cpu.as_millis() as f64 / 1000.0,
            peak_memory_bytes: words::peak_memory(judged),
        },
        location: judged.place(),
        fix: fix::shown(judged),
        first_step: fix::first_step(judged),
        fix_search: match judged.repair {
            Repair::NotSought => None,
            Repair::NotFound | Repair::FirstStep(_) => Some("not-found"),
            Repair::OutOfTime => Some("out-of-time"),
            Repair::JudgeFault(_) => Some("judge-error"),
            Repair::Found(_) => Some("found"),
        },
        boards: boards.collect(),
        student: judged.student.as_ref().map(|student| Student {
            student: &student.name,
            id: student.id.as_deref(),
            late: student.late,
            score: student.score,
            edits: judged.repair.cost(),
            score_reason: &student.score_reason,
            needs_review: !student.review.is_empty(),
            review_reason: student.review_reason(),
            notes: &student.notes,
        }),
    }
}

/// One line of JSON. It also escapes what JSON allows raw but a terminal or a CI log would obey.
pub(crate) fn to_json(value: &impl Serialize) -> String {
    let json = serde_json::to_string(value).expect("plain data serialises");
    ci_log::JSON.apply(&text::escape_controls(&json, |c| format!("\\u{:04x}", u32::from(c)))) + "\n"
}
