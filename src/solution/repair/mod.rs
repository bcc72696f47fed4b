//! Looks for the smallest change with which a failing source file passes.
//!
//! `search` keeps drafts in one queue, in the order of their `rank`. The catalogue in `slips`
//! proposes changes to a draft, on the `view` of its code, less those that do `harm`. Many are
//! tried in one `switched` program. What passes the `probes` goes to the `checker`, which builds and
//! judges it as any other file. Where there is no fix, there may be a `first_step`.

mod checker;
mod describe;
mod distinct;
mod draft;
mod first_step;
mod harm;
mod probes;
mod rank;
mod search;
mod slip;
mod slips;
mod standing;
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
use crate::solution::code::Source;
use crate::solution::language::CandidateFile;
use crate::suite::Suite;
use checker::Checker;
use describe::describe;
use probes::Probes;
use search::Found;

/// Counts bound the search. This ends it on a machine that is far too slow for them.
const BACKSTOP: Duration = Duration::from_secs(120);
/// More code is no exercise, and a search of it would be slow.
const MOST_TOKENS: usize = 20_000;

pub(crate) fn repair(task: &Task<'_>, judged: &Judged, launcher: &mut Launcher) -> Repair {
    if !is_worth_a_search(task, judged) {
        return Repair::NotSought;
    }
    let Some((submission, suite)) = settled_anew(task, judged, launcher) else {
        return search_until(task, judged, launcher, None);
    };
    let referee = &Referee { suite: &suite, ..*task.referee };
    search_until(&Task { submission: &submission, referee, ..*task }, judged, launcher, None)
}

/// Whether the file has failed in a way that gives the search something to start from.
fn is_worth_a_search(task: &Task<'_>, judged: &Judged) -> bool {
    let has_parse_error = !task.submission.file.source.facts.errors.is_empty();
    match judged.verdict {
        Verdict::Accepted | Verdict::JudgeError => false,
        Verdict::BuildError if has_parse_error => true,
        _ => judged.location.is_some() || judged.tally.failed > 0,
    }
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
    let readable = OnceCell::new();
    search_until(task, judged, launcher, Some(&readable));
    let asked = Submission::as_asked(readable.into_inner()?, submission.options.clone());
    let mut session = Session::new(launcher, &interrupt::requested);
    let settled = settle(&asked, builder, &mut session).ok()?;
    let suite = referee.suite.at_size(settled.variant.dimensions).ok()?;
    let file = match settled.file.has_own_form {
        true => submission.file.clone().in_own_form(settled.file.adapter.clone()),
        false => submission.file.clone().with_adapter(None),
    };
    Some((settled.with_file(file), suite))
}

/// With `readable`, the search ends at the first draft whose code can be read, and puts it there.
fn search_until(
    task: &Task<'_>,
    judged: &Judged,
    launcher: &mut Launcher,
    readable: Option<&OnceCell<CandidateFile>>,
) -> Repair {
    let files = editable_files(task.submission);
    if files.is_empty() {
        return Repair::NotFound;
    }
    let deadline = Instant::now() + BACKSTOP;
    let spent = &Cell::new(Duration::ZERO);
    let cancelled = || {
        let is_reached = readable.is_some_and(|it| it.get().is_some());
        let is_late = spent.get() > judged.tally.allowance.left() || Instant::now() > deadline;
        is_reached || is_late || interrupt::requested()
    };
    let session = Session::new(launcher, &cancelled);
    let probes = Probes::new(task.referee.suite.variant());
    let mut checker =
        Checker { task, files, session, probes, spent, readable, confirmations: 0, fault: None };
    let leads = match search::find(&mut checker, judged) {
        Found::Fix(changes) => return Repair::Found(describe(&mut checker, changes)),
        Found::Leads(leads) => leads,
    };
    if interrupt::requested() {
        return Repair::NotSought;
    }
    if cancelled() {
        return Repair::OutOfTime;
    }
    if let Some(fault) = checker.fault {
        return Repair::JudgeFault(fault);
    }
    first_step::find(&mut checker, judged, leads).map_or(Repair::NotFound, Repair::FirstStep)
}

/// The judged file and the author's others, as far as they fit in a search.
fn editable_files(submission: &Submission) -> Vec<Source> {
    let others = submission.file.siblings().into_iter().map(|other| (*other.source).clone());
    // The files of `--with` are not the author's.
    let others = others.filter(|it| !submission.options.with.contains(&it.document.path));
    let mut tokens = 0;
    let fits = |file: &Source| {
        tokens += file.facts.tokens.len();
        tokens <= MOST_TOKENS
    };
    [submission.file.source.clone()].into_iter().chain(others).take_while(fits).collect()
}
