//! The report for a terminal.

mod candidate;
mod fix;
mod message;
mod page;
mod picture;
mod room;
mod snapshots;
mod student;
mod table;

use super::{Detail, words};
use crate::outcome::{Judged, Outcome, Student, Verdict};
use crate::text;
use page::{BOLD, Page, WIDTH, paint, verdict_style};
use room::Room;

/// With more failing candidates than this, only `-v` shows their failures.
const MOST_IN_FULL: usize = 3;
const MOST_LISTED: usize = 10;
/// A terminal's 24 lines, less those of the command and the next prompt.
const SCREEN: usize = 22;

pub(crate) fn render(outcome: &Outcome, detail: Detail) -> String {
    let mut page = Page::default();
    match &outcome.candidates[..] {
        [only] => {
            let notes = words::notes(outcome).into_iter();
            let below = notes.map(|note| 1 + note.len().div_ceil(WIDTH - 10)).sum::<usize>();
            one(&mut page, only, detail, SCREEN.saturating_sub(below));
        }
        all => {
            table::write(&mut page, all, outcome.is_class);
            if detail > Detail::Quiet {
                details(&mut page, outcome, detail);
            }
        }
    }
    if detail > Detail::Quiet && !outcome.passed_over.is_empty() {
        page.gap();
        let most = if detail == Detail::Verbose { usize::MAX } else { MOST_LISTED };
        let rest = outcome
            .passed_over
            .len()
            .checked_sub(most)
            .filter(|&rest| rest > 0)
            .map(|rest| format!("{rest} more (-v lists them)"));
        let names = outcome
            .passed_over
            .iter()
            .take(most)
            .map(|path| text::one_line(&path.to_string_lossy()).into_owned());
        page.prose(0, &format!("Passed over: {}", text::list(names.chain(rest), "and")));
    }
    if let Some(changes) = &outcome.snapshots {
        snapshots::write(&mut page, changes, detail);
    }
    for note in words::notes(outcome) {
        page.gap();
        page.prose(0, &note);
    }
    page.finish()
}

/// One candidate's report without colour, for formats that carry it as text.
pub(super) fn describe(judged: &Judged) -> String {
    let mut page = Page::default();
    one(&mut page, judged, Detail::Whole, SCREEN);
    super::plain(&page.finish())
}

/// What a student is told: the score and why, then what was found.
pub(crate) fn feedback(outcome: &Outcome, judged: &Judged) -> String {
    let mut page = Page::for_student();
    judged.student.iter().for_each(|student| score(&mut page, student));
    super::plain(&page.finish()) + "\n" + &findings(outcome, judged)
}

/// A student's feedback without the score. Its reader has no stderr and no `-v`, so it holds the
/// warnings and the whole fix.
pub(super) fn findings(outcome: &Outcome, judged: &Judged) -> String {
    let mut page = Page::for_student();
    candidate::write(&mut page, judged, Room::Whole);
    candidate::complexity(&mut page, judged);
    notes(&mut page, judged);
    judged.warnings.iter().for_each(|warning| page.prose(2, &format!("Warning: {warning}")));
    words::variant(outcome).iter().for_each(|note| page.prose(0, note));
    super::plain(&page.finish())
}

/// The line that `--watch` prints while a failure is still being explained.
pub(crate) fn first_verdict(name: &str, verdict: Verdict) -> String {
    let verdict = paint(verdict_style(verdict), &verdict.to_string());
    format!("{}: {verdict}; looking for the reason", text::one_line(name))
}

/// What `--watch` shows of a failure while its fix is still being looked for.
pub(crate) fn before_fix(judged: &Judged) -> String {
    let mut page = Page::default();
    one(&mut page, judged, Detail::Normal, SCREEN - 2);
    page.gap();
    page.dim(2, "Looking for a fix ...");
    page.finish()
}

/// `height` is the number of lines that a failure may take by default.
fn one(page: &mut Page, judged: &Judged, detail: Detail, height: usize) {
    if let Some(student) = &judged.student {
        score(page, student);
        page.gap();
    }
    let mut part = Page::default();
    match detail {
        Detail::Quiet => return candidate::headline(page, judged),
        Detail::Normal => part = on_one_screen(judged, height),
        Detail::Whole => candidate::write(&mut part, judged, Room::Whole),
        Detail::Verbose => candidate::write(&mut part, judged, Room::All),
    }
    page.append(part);
    candidate::complexity(page, judged);
    notes(page, judged);
}

fn on_one_screen(judged: &Judged, height: usize) -> Page {
    // Its warnings are on the same screen, by way of stderr.
    let width = |warning: &String| "warning: : ".len() + judged.name.len() + warning.len();
    let warnings: usize = judged.warnings.iter().map(|it| width(it).div_ceil(WIDTH)).sum();
    let mut page = Page::default();
    for room in Room::ON_SCREEN {
        page = Page::for_screen(room <= Room::Tight);
        candidate::write(&mut page, judged, room);
        // All that was printed for a board of `--board` is wanted, however long.
        if page.height() + warnings <= height || !judged.transcripts.is_empty() {
            break;
        }
    }
    page
}

fn score(page: &mut Page, student: &Student) {
    page.styled(0, &paint(BOLD, &student.name));
    page.prose(0, &words::score(student));
}

fn notes(page: &mut Page, judged: &Judged) {
    page.gap();
    judged.student.iter().flat_map(|student| &student.notes).for_each(|note| page.prose(2, note));
}

fn details(page: &mut Page, outcome: &Outcome, detail: Detail) {
    let failing =
        outcome.candidates.iter().filter(|judged| judged.verdict != Verdict::Accepted).count();
    let is_verbose = detail == Detail::Verbose;
    let shows_failures = is_verbose || (failing <= MOST_IN_FULL && !outcome.is_class);
    for judged in &outcome.candidates {
        let is_failing = judged.verdict != Verdict::Accepted;
        let is_asked_for =
            (is_verbose && judged.description.is_some()) || !judged.transcripts.is_empty();
        if (is_failing && shows_failures) || is_asked_for {
            page.gap();
            one(page, judged, detail, SCREEN);
        }
    }
    page.gap();
    outcome.candidates.iter().filter(|_| !is_verbose).for_each(|judged| remarks(page, judged));
    page.gap();
    page.styled(0, &paint(BOLD, &words::totals(outcome)));
    if failing > 1 {
        for (cause, count) in words::causes(outcome).into_iter().take(MOST_LISTED) {
            page.styled(0, &format!("{count:>5}  {}", text::one_line(&cause)));
        }
    }
    if !shows_failures && failing > 0 {
        // What the judge itself could not do needs the reader's action, so it is always shown.
        // `grade` says it on stderr.
        let troubles = outcome.candidates.iter().filter(|judged| {
            judged.verdict == Verdict::JudgeError && !outcome.interrupted && !outcome.is_class
        });
        for reason in troubles.filter_map(words::reason).collect::<std::collections::BTreeSet<_>>()
        {
            page.gap();
            page.prose(0, &format!("Judge error: {reason}"));
        }
        page.gap();
        let way = if outcome.is_class { "add --feedback DIR," } else { "check one file, or add" };
        page.prose(0, &format!("To see the failures, {way} -v or --report html=report.html"));
    }
}

/// What a student's line in the table has no room for.
fn remarks(page: &mut Page, judged: &Judged) {
    let Some(student) = &judged.student else { return };
    let needs_review = !student.review.is_empty();
    if needs_review || !student.notes.is_empty() || judged.verdict == Verdict::NoSubmission {
        let star = if needs_review { "* " } else { "" };
        page.styled(0, &paint(BOLD, &format!("{star}{}", student.name)));
        page.prose(2, &words::remarks(judged));
    }
}
