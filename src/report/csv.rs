//! CSV as in RFC 4180, a row for each candidate. New columns go at the end.

use super::{rerun, words};
use crate::outcome::{Judged, Outcome};
use crate::text;

const HEADER: [&str; 12] = [
    "name",
    "verdict",
    "passed",
    "failed",
    "skipped",
    "cause",
    "reason",
    "counterexample",
    "space",
    "time",
    "cpu_seconds",
    "peak_memory_bytes",
];

/// A class has these too.
const GRADED: [&str; 6] = ["student", "score", "edits", "id", "late", "review"];

pub(super) fn render(outcome: &Outcome) -> String {
    let mut writer =
        csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(Vec::new());
    let header = HEADER.into_iter().chain(GRADED.into_iter().filter(|_| outcome.is_class));
    writer.write_record(header).expect("writing to memory does not fail");
    for judged in &outcome.candidates {
        let record = row(judged).into_iter().chain(graded(judged).into_iter().flatten());
        writer.write_record(record).expect("writing to memory does not fail");
    }
    String::from_utf8(writer.into_inner().expect("writing to memory does not fail"))
        .expect("all fields are text")
}

fn row(judged: &Judged) -> [String; 12] {
    let (tally, explanation, complexity) =
        (&judged.tally, &judged.explanation, judged.complexity.as_ref());
    [
        as_text(&judged.name),
        judged.verdict.to_string(),
        tally.passed.to_string(),
        tally.failed.to_string(),
        tally.skipped.to_string(),
        explanation.diagnosis.as_ref().map_or("", |diagnosis| diagnosis.id).into(),
        as_text(&words::remarks(judged)),
        explanation
            .counterexample
            .as_ref()
            .and_then(|found| rerun::paste(found.failure.start()))
            .unwrap_or_default(),
        complexity.map(|found| found.space.to_string()).unwrap_or_default(),
        complexity.map(|found| found.time.to_string()).unwrap_or_default(),
        format!("{:.3}", tally.usage.cpu.as_secs_f64()),
        words::peak_memory(judged).map(|bytes| bytes.to_string()).unwrap_or_default(),
    ]
}

fn graded(judged: &Judged) -> Option<[String; 6]> {
    let student = judged.student.as_ref()?;
    Some([
        as_text(&student.name),
        student.score.map(|score| score.to_string()).unwrap_or_default(),
        judged.repair.cost().map(|edits| edits.to_string()).unwrap_or_default(),
        student.id.as_deref().map(as_text).unwrap_or_default(),
        student.late.map(|late| late.to_string()).unwrap_or_default(),
        student.review_reason(),
    ])
}

/// A spreadsheet would run a field that starts like a formula. An apostrophe stops that.
fn as_text(field: &str) -> String {
    let field = text::printable(field);
    let is_formula =
        field.starts_with(['\t', '\n']) || field.trim_start().starts_with(['=', '+', '-', '@']);
    if is_formula { format!("'{field}") } else { field.into_owned() }
}
