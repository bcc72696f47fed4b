//! One candidate: its verdict, the fix or else the cause, and one small board.

use super::page::{BOLD, DIM, Page, WIDTH, paint, verdict_style};
use super::room::Room;
use super::{fix, message, picture};
use crate::board::Answer;
use crate::outcome::{Counterexample, Failure, Judged, Transcript, Verdict};
use crate::report::fix::{gives_reason, why_none};
use crate::report::{rerun, words};
use crate::text::{self, thousands};
use crate::trouble::Fault;

/// How many failing cases `-v` draws.
const DRAWN: usize = 3;

pub(super) fn headline(page: &mut Page, judged: &Judged) {
    let (verdict, counts) = (judged.verdict, words::counts(judged));
    let usage = words::peak_memory(judged)
        .filter(|_| verdict == Verdict::Accepted || verdict.is_limit())
        .map(|bytes| format!("  ({} of CPU, peak {})", words::seconds(judged), text::bytes(bytes)))
        .unwrap_or_default();
    let word = verdict.to_string().to_uppercase().replace('-', " ");
    let head = format!("{}  {}", paint(verdict_style(verdict), &word), paint(BOLD, &judged.name));
    let width = word.len() + judged.name.chars().count() + counts.len() + usage.len() + 4;
    let gap = if page.folds && width > WIDTH { "\n  " } else { "  " };
    let usage = if usage.is_empty() { usage } else { paint(DIM, &usage) };
    page.styled(0, &format!("{head}{gap}{counts}{usage}"));
}

/// The verdict and what explains it, in as much detail as there is room for.
pub(super) fn write(page: &mut Page, judged: &Judged, room: Room) {
    headline(page, judged);
    for line in [words::offer(judged), words::chosen_edges(judged)].into_iter().flatten() {
        page.bold(2, &line);
    }
    if let Some(description) = judged.description.as_ref().filter(|_| room > Room::Least) {
        page.dim(2, &format!("Judged as {description}."));
    }
    words::seen(judged).iter().for_each(|sentence| page.prose(2, sentence));
    message::write(page, judged, room);
    let found = judged.explanation.counterexample.as_ref();
    // With `--board`, the boards that were asked for come first, and stand for the smallest.
    judged.transcripts.iter().for_each(|seen| transcript(page, seen));
    let found = found.filter(|_| judged.transcripts.is_empty() || room >= Room::Whole);
    if let Some(crash) = found.and_then(|found| words::crash(&found.failure)) {
        page.gap();
        page.placed(&crash);
    }
    fix::write(page, judged, room);
    cause(page, judged, room);
    if let Some(found) = found {
        counterexample(page, judged, found, room);
    } else if let Some(found) = &judged.explanation.counterexample {
        words::hint(judged, &found.failure).iter().for_each(|hint| page.prose(2, hint));
    }
    if room == Room::All && judged.tally.cases() > 1 {
        failing_cases(page, judged);
    }
    if found.is_some() && room < Room::Whole {
        page.gap();
        page.dim(2, "Add -v for more, such as what it printed and the board to paste.");
    }
}

pub(super) fn complexity(page: &mut Page, judged: &Judged) {
    for (class, figures) in judged.complexity.iter().flat_map(words::complexity) {
        page.gap();
        page.prose(2, &class);
        page.dim(4, &figures);
    }
}

fn cause(page: &mut Page, judged: &Judged, room: Room) {
    let (explanation, tally) = (&judged.explanation, &judged.tally);
    let is_whole = room >= Room::Whole;
    page.gap();
    words::first_wrong(judged).iter().for_each(|sentence| page.prose(2, sentence));
    match &explanation.diagnosis {
        Some(diagnosis) if is_whole || !gives_reason(judged) => {
            // A cause is checked against the cases of one step only.
            let explains_all = tally.failed > 1 && tally.failed_among_steps == 0;
            let scope = if explains_all && room >= Room::Screen {
                format!(" This explains all {} failures.", thousands(tally.failed))
            } else {
                String::new()
            };
            let (ids, summary) = (words::cause(judged), words::summary(diagnosis));
            page.prose(2, &format!("Cause ({ids}): {summary}.{scope}"));
            if diagnosis.rule.is_some() && room >= Room::Screen {
                page.prose(2, "B lists the neighbour counts for a birth, and S those to survive.");
            }
            if !gives_reason(judged) && room >= Room::Short {
                page.prose(2, &diagnosis.advice);
            }
        }
        Some(_) => {}
        None => words::clues(judged).iter().for_each(|clues| page.prose(2, clues)),
    }
    if let Some(why) = why_none(judged) {
        page.prose(2, &why);
    }
    if let Some(why) = tally.why_skipped.as_ref().filter(|_| tally.skipped > 0) {
        page.prose(2, &format!("The other cases were skipped {why}."));
    }
    if tally.verdicts.len() > 1 && is_whole {
        let counts = tally
            .verdicts
            .iter()
            .map(|(verdict, count)| format!("{} {verdict}", thousands(*count)));
        page.prose(2, &format!("The failures are {}.", text::list(counts, "and")));
    }
}

fn counterexample(page: &mut Page, judged: &Judged, found: &Counterexample, room: Room) {
    let failure = &found.failure;
    let heading = match judged.frames {
        Some(_) => format!("The step to {}", failure.case),
        None => words::heading(found),
    };
    board(page, &heading, failure, room);
    if failure.location.is_none() {
        page.prose(2, &words::what_went_wrong(failure));
    }
    if let Some(hint) = words::hint(judged, failure) {
        page.prose(2, hint);
    }
    if !judged.transcripts.iter().any(|seen| seen.board == *failure.start()) {
        prints(page, failure, room);
    }
    if room == Room::All {
        picture::diff(page, failure);
    }
    if room < Room::Whole {
        return;
    }
    page.gap();
    if let Some(board) = rerun::paste(failure.start()) {
        let label = if failure.board.is_on_plane() { "Live cells" } else { "Board" };
        page.styled(2, &format!("{label}: {board}"));
    }
    if let Some(command) = rerun::again(judged).filter(|_| !page.is_for_student) {
        page.verbatim(2, &format!("Again: {command}"));
    }
}

fn board(page: &mut Page, heading: &str, failure: &Failure, room: Room) {
    page.gap();
    page.bold(2, &format!("{heading}:"));
    picture::draw(page, failure, room.board_rows());
}

/// On one screen, only what tells why there is no board: output that cannot be read, or the last
/// words of a program whose place of failure is not known.
fn prints(page: &mut Page, failure: &Failure, room: Room) {
    let (is_whole, most) = (room >= Room::Whole, (room < Room::All).then(|| room.quoted_lines()));
    let is_unreadable = matches!(failure.answer, Answer::Failed(Fault::Unreadable, _));
    // A command that printed only its answer has had that drawn already.
    let is_new = failure.actual().is_none_or(|actual| actual.to_string() != failure.printed);
    if is_unreadable || (is_whole && is_new) {
        quote(page, "It printed:", &failure.printed, most);
    }
    let is_crash = failure.verdict == Verdict::RuntimeError;
    if is_crash && (is_whole || failure.location.is_none()) {
        quote(page, "The error:", &failure.log, most.filter(|_| !is_whole));
    } else if is_whole || (is_unreadable && failure.printed.is_empty()) {
        quote(page, "Its stderr:", &failure.log, most);
    }
}

/// A text, if it is not empty: all of it, or only its last `most` lines.
fn quote(page: &mut Page, heading: &str, text: &str, most: Option<usize>) {
    if text.is_empty() {
        return;
    }
    let lines: Vec<_> = text.lines().collect();
    let skipped = most.map_or(0, |most| lines.len().saturating_sub(most));
    page.gap();
    page.styled(2, heading);
    page.verbatim(4, if skipped > 0 { "..." } else { "" });
    for line in &lines[skipped..] {
        let is_cut = page.folds && most.is_some();
        let line = if is_cut { text::clip(line, WIDTH - 7) } else { (*line).into() };
        page.styled(4, &text::printable(&line));
    }
}

fn transcript(page: &mut Page, seen: &Transcript) {
    let result = if seen.failure.is_none() { "passed" } else { "failed" };
    let heading = format!("On {}, which {result}", text::clip(&seen.board.to_string(), 50));
    match &seen.failure {
        Some(failure) => {
            board(page, &(heading + &words::at_generation(failure)), failure, Room::Whole);
            match words::crash(failure) {
                Some(crash) => page.placed(&crash),
                None => page.prose(2, &words::what_went_wrong(failure)),
            }
        }
        None => {
            page.gap();
            page.bold(2, &format!("{heading}:"));
        }
    }
    if !matches!(seen.answer, Answer::Failed(..)) {
        page.verbatim(2, &format!("Its answer: {}", words::answer(&seen.answer)));
    }
    if let Some(returned) = &seen.returned {
        page.verbatim(2, &format!("It returned: {}", words::answer(returned)));
    }
    quote(page, "It printed:", &seen.printed, None);
    quote(page, "Its stderr:", &seen.log, None);
}

fn failing_cases(page: &mut Page, judged: &Judged) {
    let tally = &judged.tally;
    for case in tally.failures.iter().take(DRAWN) {
        let heading =
            format!("Case {} ({}){}", case.case, case.verdict, words::at_generation(case));
        board(page, &heading, case, Room::All);
        page.prose(2, &words::what_went_wrong(case));
        if let Some(hint) = words::hint(judged, case) {
            page.prose(2, hint);
        }
        prints(page, case, Room::All);
        picture::diff(page, case);
    }
    if tally.failures.len() > DRAWN {
        let others = tally.failures[DRAWN..].iter().map(|case| case.case.clone());
        let omitted = (tally.omitted() > 0).then(|| format!("{} more", thousands(tally.omitted())));
        page.gap();
        page.prose(2, &format!("Also failing: {}", text::list(others.chain(omitted), "and")));
    }
}
