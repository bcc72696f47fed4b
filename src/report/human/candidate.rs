//! One candidate in full: its verdict, the cause, and one small board.

use super::page::{BOLD, DIM, Page, paint};
use super::{picture, style};
use crate::outcome::{Failure, Judged, Verdict};
use crate::report::{Detail, rerun, words};
use crate::text::{self, thousands};

/// How many lines of a program's prints are shown without `-v`.
const PRINTED_LINES: usize = 12;
/// How many failing cases `-v` draws.
const DRAWN: usize = 3;

pub(super) fn write(page: &mut Page, judged: &Judged, detail: Detail) {
    let verdict =
        paint(style(judged.verdict), &judged.verdict.to_string().to_uppercase().replace('-', " "));
    let usage = match words::peak_memory(judged)
        .filter(|_| judged.verdict == Verdict::Accepted || judged.verdict.is_limit())
    {
        Some(bytes) => paint(
            DIM,
            &format!("  ({} of CPU, peak {})", words::seconds(judged), text::bytes(bytes)),
        ),
        None => String::new(),
    };
    page.styled(
        0,
        &format!("{verdict}  {}  {}{usage}", paint(BOLD, &judged.name), words::counts(judged)),
    );
    if detail == Detail::Quiet {
        return;
    }
    if let Some(description) = &judged.description {
        page.styled(2, &paint(DIM, &format!("Judged as {description}.")));
    }
    if let Some(message) = &judged.message {
        page.gap();
        match message.contains('\n') {
            true => page.verbatim(2, message),
            false => page.prose(2, &words::sentence(message)),
        }
    }
    cause(page, judged);
    if let Some(found) = &judged.explanation.counterexample {
        failure(page, &words::heading(found), &found.failure, detail);
        page.gap();
        if let Some(board) = rerun::paste(&found.failure.board) {
            page.styled(2, &format!("Board: {board}"));
        }
        if let Some(command) = rerun::again(judged) {
            page.verbatim(2, &format!("Again: {command}"));
        }
    }
    if detail == Detail::Verbose && judged.tally.cases() > 1 {
        failing_cases(page, judged);
    }
    for (class, figures) in judged.complexity.iter().flat_map(words::complexity) {
        page.gap();
        page.prose(2, &class);
        page.styled(4, &if figures.is_empty() { figures } else { paint(DIM, &figures) });
    }
}

fn cause(page: &mut Page, judged: &Judged) {
    let (explanation, tally) = (&judged.explanation, &judged.tally);
    if tally.failed == 0 {
        return;
    }
    page.gap();
    if let Some(diagnosis) = &explanation.diagnosis {
        let scope = if tally.failed > 1 {
            format!(" This explains all {} failures.", thousands(tally.failed))
        } else {
            String::new()
        };
        page.prose(2, &format!("Cause ({}): {}.{scope}", diagnosis.id, diagnosis.summary));
        page.prose(2, diagnosis.advice);
    } else if explanation.is_erratic {
        page.prose(2, words::ERRATIC);
    } else if judged.verdict == Verdict::WrongAnswer && explanation.has_no_known_cause {
        page.prose(2, &format!("{} {}", words::NO_CAUSE, explanation.in_common.join(" ")));
    } else if !explanation.in_common.is_empty() {
        page.prose(2, &explanation.in_common.join(" "));
    }
    if let Some(why) = tally.why_skipped.as_ref().filter(|_| tally.skipped > 0) {
        page.prose(2, &format!("The rest were skipped {why}."));
    }
    if tally.verdicts.len() > 1 {
        let counts = tally
            .verdicts
            .iter()
            .map(|(verdict, count)| format!("{} {verdict}", thousands(*count)));
        page.prose(2, &format!("The failures are {}.", text::list(counts, "and")));
    }
}

fn failure(page: &mut Page, heading: &str, failure: &Failure, detail: Detail) {
    page.gap();
    page.styled(2, &paint(BOLD, &format!("{heading}:")));
    page.gap();
    picture::draw(page, failure);
    let what = words::what_went_wrong(failure);
    // A stack trace that has the message says it better.
    if !failure.log.to_lowercase().contains(what.to_lowercase().trim_end_matches('.')) {
        page.prose(2, &what);
    }
    if let Some(hint) = failure.hint {
        page.prose(2, hint);
    }
    if detail == Detail::Verbose {
        picture::diff(page, failure);
    }
    let log_heading =
        if failure.verdict == Verdict::RuntimeError { "The error:" } else { "Its stderr:" };
    for (heading, text) in [("It printed:", &failure.printed), (log_heading, &failure.log)] {
        if text.is_empty() {
            continue;
        }
        let lines: Vec<_> = text.lines().collect();
        let skipped = if detail == Detail::Verbose || heading == "The error:" {
            0
        } else {
            lines.len().saturating_sub(PRINTED_LINES)
        };
        page.gap();
        page.styled(2, heading);
        page.verbatim(
            4,
            &format!("{}{}", if skipped > 0 { "...\n" } else { "" }, lines[skipped..].join("\n")),
        );
    }
}

fn failing_cases(page: &mut Page, judged: &Judged) {
    let tally = &judged.tally;
    for case in tally.failures.iter().take(DRAWN) {
        failure(page, &format!("Case {} ({})", case.case, case.verdict), case, Detail::Verbose);
    }
    if tally.failures.len() > DRAWN {
        let others = tally.failures[DRAWN..].iter().map(|case| case.case.clone());
        let omitted = (tally.omitted() > 0).then(|| format!("{} more", thousands(tally.omitted())));
        page.gap();
        page.prose(2, &format!("Also failing: {}", text::list(others.chain(omitted), "and")));
    }
}
