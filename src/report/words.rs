//! Sentences that several formats share. They hold users' text as it is, for each to escape.

use std::collections::BTreeMap;

use super::rerun::paste;
use crate::board::Answer;
use crate::board::Board;
use crate::outcome::{Complexity, Counterexample, Failure, Figure, Judged, Outcome, Verdict};
use crate::strategy::live_neighbours;
use crate::text::{self, count, thousands};

pub(super) const EXHAUSTIVE: &str = "A pass shows that it is right on all boards up to 25 x 25, provided that a cell's \
    result depends only on the board's size, the cell's place and its 3 x 3 neighbourhood.";
pub(super) const ERRATIC: &str = "The program is not deterministic: the same board got different answers. \
    Look for a variable that is never set, for randomness, or for a race between threads.";
pub(super) const NO_CAUSE: &str = "No single known cause fits all its answers.";

/// "948 of 1,000 cases failed".
pub(super) fn counts(judged: &Judged) -> String {
    let tally = &judged.tally;
    let cases = count(tally.cases(), "case");
    let main = match (tally.passed, tally.failed, tally.skipped) {
        (0, 0, _) => return "no case was run".into(),
        (_, 0, 0) => format!("{cases} passed"),
        (0, 1, 0) => "the one case failed".into(),
        (passed, 0, _) => format!("{} of {cases} passed", thousands(passed)),
        (_, failed, _) => format!("{} of {cases} failed", thousands(failed)),
    };
    if tally.skipped == 0 { main } else { format!("{main}, {} skipped", thousands(tally.skipped)) }
}

/// The diagnosis, or else what went wrong on the failing board, on one line.
pub(super) fn reason(judged: &Judged) -> Option<String> {
    let explanation = &judged.explanation;
    let message =
        judged.message.as_ref().and_then(|message| message.lines().next()).map(str::to_owned);
    (explanation.diagnosis.as_ref().map(|diagnosis| diagnosis.summary.clone()))
        .or_else(|| explanation.is_erratic.then(|| "it is not deterministic".into()))
        .or(message)
        .or_else(|| Some(what_went_wrong(&explanation.counterexample.as_ref()?.failure)))
}

/// The cause's id, as tables show it.
pub(super) fn cause(judged: &Judged) -> &'static str {
    match &judged.explanation.diagnosis {
        Some(diagnosis) => diagnosis.id,
        None if judged.explanation.is_erratic => "not deterministic",
        None => "",
    }
}

/// How many candidates have each cause, or each failing verdict with none, the commonest first.
pub(super) fn causes(outcome: &Outcome) -> Vec<(String, usize)> {
    let mut counts: BTreeMap<String, usize> = BTreeMap::new();
    for judged in outcome.candidates.iter().filter(|judged| judged.verdict != Verdict::Accepted) {
        let name = match (cause(judged), judged.verdict) {
            ("", verdict @ (Verdict::WrongAnswer | Verdict::BadOutput | Verdict::RuntimeError)) => {
                format!("{verdict}, no single cause")
            }
            ("", verdict) => verdict.to_string(),
            (cause, _) => cause.into(),
        };
        *counts.entry(name).or_default() += 1;
    }
    let mut counts: Vec<_> = counts.into_iter().collect();
    counts.sort_by_key(|(_, count)| std::cmp::Reverse(*count));
    counts
}

pub(super) fn totals(outcome: &Outcome) -> String {
    let accepted =
        outcome.candidates.iter().filter(|judged| judged.verdict == Verdict::Accepted).count();
    format!(
        "{accepted} of {} accepted, on {}",
        count(outcome.candidates.len() as u64, "candidate"),
        count(outcome.cases, "case")
    )
}

/// Facts about the whole run.
pub(super) fn notes(outcome: &Outcome) -> Vec<String> {
    let any_accepted = outcome.candidates.iter().any(|judged| judged.verdict == Verdict::Accepted);
    let notes = [
        (outcome.exhaustive && any_accepted).then(|| EXHAUSTIVE.into()),
        outcome.fuzz_seed.map(|seed| format!("The random boards come again with --seed {seed}")),
        outcome.interrupted.then(|| "Interrupted: this is what was known so far.".into()),
    ];
    notes.into_iter().flatten().chain(outcome.snapshot_notes.iter().cloned()).collect()
}

/// One or two sentences on a failure.
pub(super) fn what_went_wrong(failure: &Failure) -> String {
    let (rows, cols) = failure.board.size();
    let wrong_size = |(height, width): (usize, usize)| {
        format!("The answer is {height} x {width}, and the board is {rows} x {cols}.")
    };
    match &failure.answer {
        Answer::Board(actual) if actual.size() != (rows, cols) => wrong_size(actual.size()),
        Answer::Marked(actual) if actual.size() != (rows, cols) => wrong_size(actual.size()),
        Answer::Board(actual) => {
            let (row, col) = actual.differences(&failure.expected).next().unwrap_or_default();
            let yours = if actual.get(row, col) { "live" } else { "dead" };
            format!(
                "Row {row}, column {col} {}. Yours is {yours}.",
                rule(&failure.board, &failure.expected, row, col)
            )
        }
        Answer::Marked(actual) => {
            let (row, col) = actual.first_stray().unwrap_or_default();
            format!(
                "Row {row}, column {col} holds {}, and a cell has to be 0 or 1.",
                actual.value(row, col)
            )
        }
        Answer::Failed(_, why) => sentence(why),
    }
}

/// "is live with 0 live neighbours, so it dies (fewer than 2)".
pub(super) fn rule(board: &Board, expected: &Board, row: usize, col: usize) -> String {
    let neighbours = live_neighbours(board, row, col);
    let (state, result) = match (board.get(row, col), expected.get(row, col)) {
        (true, true) => ("live", "survives"),
        (true, false) if neighbours < 2 => ("live", "dies of under-population"),
        (true, false) => ("live", "dies of over-population"),
        (false, true) => ("dead", "is born"),
        (false, false) => ("dead", "stays dead"),
    };
    format!("is {state} with {}, so it {result}", count(neighbours.into(), "live neighbour"))
}

/// Gives the judge's own clauses a capital and a full stop. A runtime's message stays as it is.
pub(super) fn sentence(clause: &str) -> String {
    let is_prose = clause
        .split(' ')
        .next()
        .is_some_and(|word| !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_lowercase()));
    match is_prose && !clause.contains('\n') {
        true => format!(
            "{}{}{}",
            clause[..1].to_uppercase(),
            &clause[1..],
            if clause.ends_with(['.', '?']) { "" } else { "." }
        ),
        false => clause.into(),
    }
}

/// What to call the counterexample.
pub(super) fn heading(found: &Counterexample) -> String {
    let Failure { board, case, .. } = &found.failure;
    let size = format!("{} x {}", board.rows(), board.cols());
    let name = match (found.is_minimal, &**case) {
        (true, _) => format!("Smallest failing board ({size})"),
        (false, "") => format!("A failing board ({size})"),
        (false, case) => format!("Failing case {case} ({size})"),
    };
    match &found.after[..] {
        [] => name,
        [before] => format!(
            "{name}, after {} in the same process",
            paste(before).unwrap_or_else(|| "another board".into())
        ),
        boards => format!(
            "{name}, after {} in the same process",
            count(boards.len() as u64, "other board")
        ),
    }
}

pub(super) fn seconds(judged: &Judged) -> String {
    format!("{:.2} s", judged.tally.usage.cpu.as_secs_f64())
}

/// Nothing for a candidate that ran inside the judge, or not at all.
pub(super) fn peak_memory(judged: &Judged) -> Option<u64> {
    Some(judged.tally.usage.peak_memory).filter(|&bytes| bytes > 0)
}

/// For space and for time: the class, and the figures behind it.
pub(super) fn complexity(complexity: &Complexity) -> [(String, String); 2] {
    let line = |label: &str,
                class: String,
                note: &Option<String>,
                figures: &[Figure],
                unit: fn(u64) -> String| {
        let why = note.as_ref().map(|note| format!(", because {note}")).unwrap_or_default();
        let figures: Vec<_> = figures
            .iter()
            .map(|figure| format!("{} at {}x{}", unit(figure.value), figure.rows, figure.cols))
            .collect();
        (format!("{label}: {class}{why}"), figures[figures.len().saturating_sub(4)..].join(", "))
    };
    [
        line(
            "Extra space",
            complexity.space.to_string(),
            &complexity.space_note,
            &complexity.space_bytes,
            text::bytes,
        ),
        line(
            "Time",
            complexity.time.to_string(),
            &complexity.time_note,
            &complexity.time_ns,
            |nanoseconds| format!("{:.2} ms", nanoseconds as f64 / 1e6),
        ),
    ]
}
