//! Builds and judges drafts by the ordinary road. No fix is shown unless it has passed here.

use std::cell::{Cell, OnceCell};
use std::time::Duration;

use super::draft::Draft;
use super::probes::Probes;
use super::slip::{Change, ShownBy};
use super::task::Task;
use super::view::Complaint;
use crate::assess::{Extras, judge_candidate};
use crate::board::Answer;
use crate::candidate::{Candidate, with_edges};
use crate::judge::Referee;
use crate::outcome::{Judged, Tally, Verdict};
use crate::process::Session;
use crate::rules::Variant;
use crate::solution::code::{Function, Source};
use crate::solution::language::CandidateFile;
use crate::solution::prepare::Prepared;
use crate::suite::{Selection, Suite};
use crate::trouble::{Fault, Location, Trouble};

/// How many random boards a fix has to pass that the search never saw.
const UNSEEN: u64 = 60;
const SEED: u64 = 20_289;
/// How many steps those boards get, where the code keeps its state between steps.
const SEVERAL: u64 = 5;
/// How many drafts may be judged on the whole suite.
const MOST_CONFIRMED: u64 = 8;

/// How a draft does on the probes.
#[derive(Default)]
pub(super) struct ProbeResult {
    pub(super) builds: bool,
    /// How far its answers are from right, if it answered all of them.
    pub(super) penalty: Option<u32>,
    /// With the number of its file.
    pub(super) complaint: Option<(usize, Complaint)>,
}

pub(super) struct Checker<'a, 's> {
    pub(super) task: &'a Task<'a>,
    /// The author's files as they are written.
    pub(super) files: Vec<Source>,
    pub(super) session: Session<'s>,
    pub(super) probes: Probes,
    /// The time that the author's code has run for, in all its drafts.
    pub(super) spent: &'s Cell<Duration>,
    /// Gets the first draft that builds, or that has lost the file's errors of syntax.
    pub(super) readable: Option<&'s OnceCell<CandidateFile>>,
    pub(super) confirmations: u64,
    /// What went wrong on the judge's side, if anything did.
    pub(super) fault: Option<String>,
}

impl<'a> Checker<'a, '_> {
    pub(super) fn draft(&self, changes: Vec<Change>) -> Draft {
        Draft::new(&self.task.submission.file, &self.files, changes)
    }

    pub(super) fn note(&mut self, trouble: &Trouble) {
        if trouble.fault == Fault::Judge {
            self.fault.get_or_insert_with(|| trouble.message.clone());
        }
    }

    /// The function that is judged, among those that the compiler does not skip.
    pub(super) fn entry(&mut self, draft: &Draft) -> Option<Function> {
        let file = draft.file.clone().without_inactive(self.task.builder, &mut self.session);
        self.task.submission.with_file(file).entry().map(|entry| entry.function)
    }

    pub(super) fn prepare(&mut self, draft: &Draft) -> Result<Prepared<'a>, Trouble> {
        let Task { submission, builder, .. } = self.task;
        let prepared =
            Prepared::new(&submission.with_file(draft.file.clone()), builder, &mut self.session);
        if let Some(readable) = self.readable
            && self.is_readable(draft, prepared.is_ok())
        {
            readable.get_or_init(|| draft.file.clone());
        }
        // The compiler's time is not the author's.
        self.session.usage = Default::default();
        prepared.inspect_err(|trouble| self.note(trouble))
    }

    /// Whether the form can be settled on this draft.
    fn is_readable(&self, draft: &Draft, builds: bool) -> bool {
        let source = &draft.file.source;
        let is_parsed_at_last =
            source.facts.errors.is_empty() && !self.files[0].facts.errors.is_empty();
        (builds || is_parsed_at_last) && !draft.hides_entry()
    }

    pub(super) fn candidate_of(
        &mut self,
        draft: &Draft,
    ) -> Result<Box<dyn Candidate + 'a>, Trouble> {
        let candidate = self.prepare(draft)?.into_candidate();
        Ok(with_edges(candidate, self.task.referee.suite.variant()))
    }

    /// How the author's own file did, from its verdict. Its failing board becomes a probe.
    pub(super) fn as_judged(&mut self, draft: &Draft, judged: &Judged) -> ProbeResult {
        let failure = judged.explanation.counterexample.as_ref().map(|found| &found.failure);
        failure.iter().for_each(|failure| self.probes.add(failure.board.clone()));
        let (place, message) = match failure.map(|failure| (&failure.location, &failure.answer)) {
            Some((place, Answer::Failed(_, message))) => (place, &**message),
            _ => (&judged.location, judged.message.as_deref().unwrap_or_default()),
        };
        // A draft's lines count from the top, and those of a notebook from each cell's.
        let is_in_notebook = place.as_ref().is_some_and(|place| place.cell.is_some());
        // Only a run can tell whether it fails a single step too.
        let fails_among_steps = failure.is_some_and(|failure| failure.among.is_some());
        if is_in_notebook || fails_among_steps {
            return self.try_on_probes(draft);
        }
        // With a description it was built, and only failed to load.
        let builds = judged.verdict != Verdict::BuildError || judged.description.is_some();
        let complaint = match place {
            None if !builds => first_parse_error(draft),
            _ => complaint(draft, place.as_slice(), message),
        };
        ProbeResult { builds, penalty: None, complaint }
    }

    pub(super) fn try_on_probes(&mut self, draft: &Draft) -> ProbeResult {
        let candidate = match self.candidate_of(draft) {
            Ok(candidate) => candidate,
            Err(trouble) => {
                let complaint = complaint(draft, &trouble.locations, &trouble.message)
                    .or_else(|| first_parse_error(draft));
                return ProbeResult { complaint, ..ProbeResult::default() };
            }
        };
        let first = self.probe(draft, &*candidate);
        let second = candidate.alternative().filter(|_| first.penalty != Some(0));
        let second = second.map(|other| self.probe(draft, &*other));
        second.filter(|second| second.penalty < first.penalty).unwrap_or(first)
    }

    fn probe(&mut self, draft: &Draft, candidate: &dyn Candidate) -> ProbeResult {
        let order = self.probes.in_order();
        let boards: Vec<_> = order.iter().map(|&probe| self.probes.board(probe).clone()).collect();
        let failed = |complaint| ProbeResult { builds: true, penalty: None, complaint };
        let mut penalties = Vec::new();
        while penalties.len() < boards.len() && !(self.session.cancelled)() {
            let replies = candidate.step(&boards[penalties.len()..], &mut self.session);
            self.spent.update(|spent| spent + std::mem::take(&mut self.session.usage).time());
            let replies = match replies {
                Ok(replies) => replies,
                Err(trouble) => {
                    self.note(&trouble);
                    return failed(complaint(draft, &trouble.locations, &trouble.message));
                }
            };
            for reply in replies {
                if let Answer::Failed(_, message) = &reply.answer {
                    return failed(complaint(draft, reply.location.as_slice(), message));
                }
                penalties.push(self.probes.penalty(order[penalties.len()], &reply.answer));
            }
        }
        ProbeResult { penalty: Some(penalties.iter().sum()), ..failed(None) }
    }

    /// The changes that are needed, if the file with them is accepted on the run's cases, on the
    /// standard suite and on random boards. A board that fails becomes a probe.
    pub(super) fn confirm(&mut self, changes: Vec<Change>) -> Option<Vec<Change>> {
        if let Some(fewer) = self.confirm_fewer(&changes) {
            return Some(fewer);
        }
        self.confirmations += 1;
        if self.is_spent() {
            return None;
        }
        let candidate = self.candidate_of(&self.draft(changes.clone())).ok()?;
        let suites = self.suites_to_pass(candidate.needs_second_step())?;
        suites.iter().all(|suite| self.accepts(&*candidate, suite)).then_some(changes)
    }

    /// A fix with one of these edits left out, if there is one.
    fn confirm_fewer(&mut self, changes: &[Change]) -> Option<Vec<Change>> {
        let is_edit =
            |&index: &usize| changes.len() > 1 && changes[index].slip.shown_by != ShownBy::Prose;
        (0..changes.len()).filter(is_edit).find_map(|index| {
            let fewer = [&changes[..index], &changes[index + 1..]].concat();
            let is_right = self.try_on_probes(&self.draft(fewer.clone())).penalty == Some(0);
            is_right.then(|| self.confirm(fewer)).flatten()
        })
    }

    /// The standard suite with random boards, and the run's own cases if they are others.
    fn suites_to_pass(&mut self, keeps_state: bool) -> Option<Vec<Suite>> {
        let own = self.task.referee.suite;
        let standard = self.built_in(&Selection::default(), own.variant())?;
        // A board that failed an earlier draft has been seen, so each gets new ones.
        let fuzz = Some((UNSEEN, SEED + self.confirmations));
        let only_fuzz = Selection { fuzz, tags: vec!["fuzz".into()], ..Selection::default() };
        // As one suite they need no process of their own.
        let mut suites = vec![standard.followed_by(&self.built_in(&only_fuzz, own.variant())?)];
        if !standard.starts_with(own) {
            suites.push(own.clone());
        }
        if keeps_state {
            let several_steps = Variant { steps: Some(SEVERAL), ..own.variant() };
            suites.push(self.built_in(&only_fuzz, several_steps)?);
        }
        Some(suites)
    }

    /// Whether no further draft can be confirmed.
    pub(super) fn is_spent(&self) -> bool {
        self.confirmations > MOST_CONFIRMED || (self.session.cancelled)()
    }

    /// The draft's result on the run's own cases, unless the judge failed at it.
    pub(super) fn judge(&mut self, draft: &Draft) -> Option<Judged> {
        let referee = Referee { fail_fast: false, progress: &|_| {}, ..*self.task.referee };
        let judged = match self.candidate_of(draft) {
            Ok(candidate) => {
                let extras = Extras { explanation: false, complexity: false };
                judge_candidate(&referee, String::new(), &*candidate, extras, self.session.launcher)
            }
            Err(trouble) => {
                Judged::new(String::new(), Tally::new(referee.suite.len()), Some(trouble))
            }
        };
        (!matches!(judged.verdict, Verdict::JudgeError | Verdict::Accepted)).then_some(judged)
    }

    fn accepts(&mut self, candidate: &dyn Candidate, suite: &Suite) -> bool {
        let referee = Referee { suite, fail_fast: true, progress: &|_| {}, ..*self.task.referee };
        let run = referee.judge(candidate, self.session.launcher);
        self.spent.update(|spent| spent + run.tally.usage.time());
        if run.trouble.is_none() && run.tally.passed == suite.len() {
            return true;
        }
        run.trouble.iter().for_each(|trouble| self.note(trouble));
        if let Some(other) = candidate.alternative() {
            return self.accepts(&*other, suite);
        }
        run.tally.failures.into_iter().take(1).for_each(|failure| self.probes.add(failure.board));
        false
    }

    fn built_in(&mut self, selection: &Selection, variant: Variant) -> Option<Suite> {
        let suite = Suite::built_in(selection, variant);
        suite.inspect_err(|error| self.fault = Some(error.to_string())).ok()
    }
}

/// The first of these places, with what `message` says of it.
fn complaint(draft: &Draft, places: &[Location], message: &str) -> Option<(usize, Complaint)> {
    let first = places.first()?;
    let file = draft.files.iter().position(|file| file.document.name == first.file)?;
    let own = places.iter().filter(|place| place.file == first.file);
    let mut offsets = own.map(|place| draft.files[file].document.offset(place));
    // The author's line is quoted below the message, and further errors follow that.
    let message = message.split("\n    ").next()?.replace(&first.to_string(), "");
    Some((file, Complaint { at: offsets.next()?, message, later: offsets.collect() }))
}

/// A parse error can hide the function, so that no compiler is ever asked.
fn first_parse_error(draft: &Draft) -> Option<(usize, Complaint)> {
    let at = draft.files[0].facts.errors.first()?.start;
    Some((0, Complaint { at, message: String::new(), later: Vec::new() }))
}
