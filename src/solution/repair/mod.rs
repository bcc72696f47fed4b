//! Looks for the smallest change with which a failing source file passes.
//!
//! `search` keeps drafts in one queue, best first. The catalogue in `slips` proposes changes to a
//! draft, on the `view` of its code. Many are tried in one `switched` program. What passes
//! the `probes` goes to the `checker`, which builds and judges it as any other file.

mod checker;
mod describe;
mod distinct;
mod draft;
mod probes;
mod search;
mod slip;
mod slips;
mod switched;
mod switches;
mod task;
#[cfg(test)]
mod tests;
mod view;

use std::cell::{Cell, OnceCell};
use std::time::{Duration, Instant};

pub(crate) use task::Task;

use super::{Submission, settle};
use crate::judge::Referee;
use crate::outcome::{Judged, Repair, Verdict};
use crate::process::{Launcher, Session, interrupt};
use crate::solution::language::CandidateFile;
use crate::suite::Suite;
use checker::Checker;
use probes::Probes;

/// Counts bound the search. This ends it on a machine that is far too slow for them.
const BACKSTOP: Duration = Duration::from_secs(120);
/// More code is no exercise, and a search of it would be slow.
const MOST_TOKENS: usize = 20_000;

pub(crate) fn repair(task: &Task<'_>, judged: &Judged, launcher: &mut Launcher) -> Repair {
    let Some((submission, suite)) = settled_anew(task, judged, launcher) else {
        return search_until(task, judged, launcher, None);
    };
    let referee = &Referee { suite: &suite, ..*task.referee };
    search_until(&Task { submission: &submission, referee, ..*task }, judged, launcher, None)
}

/// The form of a file that does not build is only a guess, so a draft that does build settles it
/// again. The suite is the run's, at the size of that form.
fn settled_anew(
    task: &Task<'_>,
    judged: &Judged,
    launcher: &mut Launcher,
) -> Option<(Submission, Suite)> {
    let Task { submission, referee, builder } = *task;
    let is_guessed = submission.form.is_some() || submission.entry().is_none();
    if !is_guessed || judged.verdict != Verdict::BuildError {
        return None;
    }
    let draft = first_readable(task, judged, launcher)?;
    let asked = Submission::as_asked(draft, submission.options.clone());
    let settled =
        settle(&asked, builder, &mut Session::new(launcher, &interrupt::requested)).ok()?;
    let suite = referee.suite.at_size(settled.variant.dimensions).ok()?;
    let file = match settled.file.has_own_form {
        true => submission.file.clone().in_own_form(settled.file.adapter.clone()),
        false => submission.file.clone().with_adapter(None),
    };
    Some((settled.with_file(file), suite))
}

/// The first draft of a file that does not build whose code can be read, right or not.
fn first_readable(
    task: &Task<'_>,
    judged: &Judged,
    launcher: &mut Launcher,
) -> Option<CandidateFile> {
    let readable = OnceCell::new();
    search_until(task, judged, launcher, Some(&readable));
    readable.into_inner()
}

fn search_until(
    task: &Task<'_>,
    judged: &Judged,
    launcher: &mut Launcher,
    readable: Option<&OnceCell<CandidateFile>>,
) -> Repair {
    let is_unread = judged.verdict == Verdict::BuildError
        && !task.submission.file.source.facts.errors.is_empty();
    let has_lead = judged.location.is_some() || judged.tally.failed > 0 || is_unread;
    if matches!(judged.verdict, Verdict::Accepted | Verdict::JudgeError) || !has_lead {
        return Repair::NotSought;
    }
    let others = task.submission.file.siblings().into_iter().map(|other| (*other.source).clone());
    // The files of `--with` are not the author's.
    let others = others.filter(|it| !task.submission.options.with.contains(&it.document.path));
    let (mut files, mut tokens) = (vec![task.submission.file.source.clone()], 0);
    files.extend(others);
    files.retain(|file| {
        tokens += file.facts.tokens.len();
        tokens <= MOST_TOKENS
    });
    if files.is_empty() {
        return Repair::NotFound;
    }
    let deadline = Instant::now() + BACKSTOP;
    let (spent, allowed) = (&Cell::new(Duration::ZERO), judged.tally.allowance.left());
    let is_reached = || readable.is_some_and(|it| it.get().is_some());
    let cancelled = || {
        is_reached() || interrupt::requested() || spent.get() > allowed || Instant::now() > deadline
    };
    let (session, probes) =
        (Session::new(launcher, &cancelled), Probes::new(task.referee.suite.variant()));
    let mut checker =
        Checker { task, files, session, probes, spent, readable, confirmations: 0, fault: None };
    match search::find(&mut checker, judged) {
        Some(changes) => Repair::Found(describe::describe(&checker.files, &changes)),
        None if interrupt::requested() => Repair::NotSought,
        None if cancelled() => Repair::OutOfTime,
        None => checker.fault.map_or(Repair::NotFound, Repair::JudgeFault),
    }
}
