//! Runs a suite through a candidate. Chunks run on any free worker, and are counted in order.

mod chunk;
mod frames;
mod grade;
mod overtime;
mod record;
mod repeats;
mod steps;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Condvar, Mutex, MutexGuard};
use std::thread::{self, Scope};

pub(crate) use frames::{FrameOptions, judge_frames};
pub(crate) use grade::grade;
pub(crate) use record::*;
pub(crate) use steps::{Stepped, answer, unanswered};

use crate::board::{Answer, Board};
use crate::candidate::Candidate;
use crate::outcome::{Tally, Transcript};
use crate::process::Session;
use crate::process::{Launcher, Pool, Usage, interrupt};
use crate::suite::{Case, FIRST_EDITION, Suite};
use crate::trouble::Trouble;
use chunk::{Chunk, Chunks, EarlyEnd, Graded, Patience};
use overtime::Overtime;
use repeats::Repeats;

/// How many steps a sample of the cases gets, where a candidate keeps its state, and its size.
const LATE_STEPS: u64 = 7;
const LATE_SAMPLE: u64 = 30;

/// What stays the same for all candidates of a run.
pub(crate) struct Referee<'a> {
    pub(crate) suite: &'a Suite,
    pub(crate) pool: &'a Pool,
    pub(crate) fail_fast: bool,
    /// Told how many more cases have been counted.
    pub(crate) progress: &'a (dyn Fn(u64) + Sync),
}

/// What came of running one candidate on the suite.
pub(crate) struct SuiteRun {
    /// The cases that it is about: the referee's, or the same with more steps.
    pub(crate) suite: Suite,
    pub(crate) tally: Tally,
    pub(crate) record: Record,
    pub(crate) warnings: BTreeSet<String>,
    /// What ended it early, other than its failures.
    pub(crate) trouble: Option<Trouble>,
    /// Empty unless they were asked for.
    pub(crate) transcripts: Vec<Transcript>,
}

impl Referee<'_> {
    /// Works on the caller's launcher, and on any slots of the pool that are or become free.
    /// A candidate that [needs a second step](Candidate::needs_second_step) is given it here.
    pub(crate) fn judge(&self, candidate: &dyn Candidate, launcher: &mut Launcher) -> SuiteRun {
        self.judge_keeping(false, candidate, launcher)
    }

    /// As [`Self::judge`]. With `transcripts`, it keeps all that came back for every case.
    pub(crate) fn judge_keeping(
        &self,
        transcripts: bool,
        candidate: &dyn Candidate,
        launcher: &mut Launcher,
    ) -> SuiteRun {
        let mut first = self.run_cases(transcripts, candidate, launcher);
        let has_passed = first.tally.passed == self.suite.len();
        if !(has_passed && candidate.needs_second_step() && self.suite.variant().steps.is_none()) {
            return first;
        }
        for steps in [2, LATE_STEPS] {
            if steps == LATE_STEPS && self.passes_late_sample(candidate, launcher) {
                break;
            }
            let suite = &self.suite.clone().with_unasked_steps(steps);
            let again = Referee { suite, progress: &|_| {}, ..*self };
            let later = again.run_cases(transcripts, candidate, launcher);
            if later.tally.passed < suite.len() {
                return later;
            }
            first.tally.usage.add(later.tally.usage);
        }
        first
    }

    /// Some stale state shows only after the second step, as a list of births that is never
    /// cleared does. So many steps on every case would be slow, and a sample goes first.
    fn passes_late_sample(&self, candidate: &dyn Candidate, launcher: &mut Launcher) -> bool {
        let variant = self.suite.variant();
        let spacing = (self.suite.len() / LATE_SAMPLE).max(1) as usize;
        let boards: Vec<_> = self.suite.cases().step_by(spacing).map(|case| case.board).collect();
        let mut session = Session::new(launcher, &interrupt::requested);
        let mut done = 0;
        while done < boards.len() {
            let rest = &boards[done..];
            let Ok(replies) = answer(candidate, variant, rest, LATE_STEPS, &mut session) else {
                return false;
            };
            let failures: Vec<_> =
                replies.zip(rest).map(|(reply, board)| reply.grade(variant, board)).collect();
            if failures.is_empty() || failures.iter().any(Option::is_some) {
                return false;
            }
            done += failures.len();
        }
        true
    }

    fn run_cases(
        &self,
        transcripts: bool,
        candidate: &dyn Candidate,
        launcher: &mut Launcher,
    ) -> SuiteRun {
        let run = SuiteRun {
            suite: self.suite.clone(),
            tally: Tally::new(self.suite.len()),
            record: Record::new(),
            warnings: BTreeSet::new(),
            trouble: None,
            transcripts: Vec::new(),
        };
        // A snapshot of an older edition was made by a run that ended after these many cases.
        let edition_ends: Vec<_> = (FIRST_EDITION..self.suite.edition())
            .filter(|_| self.suite.is_pinned())
            .map(|edition| self.suite.len_in(edition))
            .collect();
        let chunks =
            Chunks::new(Box::new(self.suite.cases()) as Cases<'_>, candidate.shares_process())
                .cut_at(edition_ends.clone());
        let may_skip_repeats =
            candidate.is_source_command() && !candidate.shares_process() && !self.suite.is_pinned();
        // The other half is for the explanation and the fix.
        let limit = run.tally.allowance.left() / 2;
        let state = State {
            chunks,
            handed_out: 0,
            counted: 0,
            waiting: BTreeMap::new(),
            patience: Patience::new(self.fail_fast),
            repeats: may_skip_repeats.then(Repeats::default),
            edition_ends,
            run,
        };
        let work = Work {
            keeps_transcripts: transcripts,
            // A snapshot must not depend on the machine's speed.
            overtime: Overtime::new((!self.suite.is_pinned()).then_some(limit)),
            judge: self,
            candidate,
            state: Mutex::new(state),
            room: Condvar::new(),
            is_over: AtomicBool::new(false),
        };
        thread::scope(|scope| work.work(scope, launcher));
        let mut run = work.state.into_inner().expect("no worker panicked").run;
        run.tally.allowance.spend(work.overtime.used().min(limit));
        run
    }
}

type Cases<'a> = Box<dyn Iterator<Item = Case> + Send + 'a>;

struct Work<'a> {
    judge: &'a Referee<'a>,
    candidate: &'a dyn Candidate,
    state: Mutex<State<'a>>,
    overtime: Overtime,
    keeps_transcripts: bool,
    room: Condvar,
    is_over: AtomicBool,
}

struct State<'a> {
    chunks: Chunks<Cases<'a>>,
    handed_out: usize,
    counted: usize,
    /// Finished chunks that wait for an earlier one.
    waiting: BTreeMap<usize, Finished>,
    patience: Patience,
    repeats: Option<Repeats>,
    /// The numbers of cases after which the tally takes a checkpoint.
    edition_ends: Vec<u64>,
    run: SuiteRun,
}

struct Finished {
    results: Vec<Graded>,
    early_end: Option<EarlyEnd>,
    usage: Usage,
    warnings: BTreeSet<String>,
}

impl<'a> Work<'a> {
    fn work<'scope>(&'scope self, scope: &'scope Scope<'scope, '_>, launcher: &mut Launcher) {
        let cancelled = || self.is_over.load(Relaxed) || interrupt::requested();
        while let Some((number, chunk, patience)) = self.next_chunk() {
            // Each worker starts one more, for as long as there are chunks and free slots.
            if chunk.end() < self.judge.suite.len()
                && let Some(mut slot) = self.judge.pool.take()
            {
                scope.spawn(move || self.work(scope, &mut slot));
            }
            let (variant, timer) = (self.judge.suite.variant(), self.overtime.timer(chunk.start));
            let has_enough = |board: &Board, answer: &Answer, used| {
                timer.advance_to(used);
                if grade(variant, board, answer.clone().into()).is_some() {
                    timer.note_failure();
                }
                timer.is_up()
            };
            let mut session = Session::new(launcher, &cancelled);
            (session.has_enough, session.detailed) = (&has_enough, self.keeps_transcripts);
            let (results, early_end) =
                chunk.run(self.candidate, variant, patience, &timer, &mut session);
            self.count(
                number,
                Finished { results, early_end, usage: session.usage, warnings: session.warnings },
            );
        }
    }

    fn lock(&self) -> MutexGuard<'_, State<'a>> {
        self.state.lock().expect("no worker panicked")
    }

    /// Waits while too many chunks are ahead of a slow one, which keeps memory flat.
    fn next_chunk(&self) -> Option<(usize, Chunk, Patience)> {
        let is_full = |state: &mut State<'_>| {
            !self.is_over.load(Relaxed)
                && state.handed_out - state.counted >= 3 * self.judge.pool.size()
        };
        let mut state = self.room.wait_while(self.lock(), is_full).expect("no worker panicked");
        let chunk = (!self.is_over.load(Relaxed)).then(|| state.chunks.next())??;
        state.handed_out += 1;
        // The chunk gets a copy of the counts so far. Earlier chunks can only add to them, so it
        // never stops before the case at which the whole run will.
        Some((state.handed_out - 1, chunk, state.patience))
    }

    fn count(&self, number: usize, finished: Finished) {
        let state = &mut *self.lock();
        state.waiting.insert(number, finished);
        while let Some(finished) =
            state.waiting.remove(&state.counted).filter(|_| !self.is_over.load(Relaxed))
        {
            state.counted += 1;
            let skipped = state.run.tally.skipped;
            self.is_over.store(state.add(finished), Relaxed);
            (self.judge.progress)(skipped - state.run.tally.skipped);
        }
        self.room.notify_all();
    }
}

impl State<'_> {
    /// Counts the next chunk in suite order, and says whether the run ends with it.
    fn add(&mut self, finished: Finished) -> bool {
        self.run.tally.usage.add(finished.usage);
        self.run.warnings.extend(finished.warnings);
        for graded in finished.results {
            self.run.tally.why_skipped = (self.patience.runs_out(&graded))
                .or_else(|| self.repeats.as_mut()?.runs_out(&graded));
            if let Some(failure) = &graded.failure {
                self.run.record.add(failure);
            }
            self.run.transcripts.extend(graded.transcript.map(|transcript| *transcript));
            self.run.tally.add(graded.size, graded.failure.map(|failure| *failure));
            if self.edition_ends.contains(&(self.run.tally.passed + self.run.tally.failed)) {
                self.run.tally.checkpoint();
            }
            if self.run.tally.why_skipped.is_some() {
                return true;
            }
        }
        match finished.early_end {
            None => return false,
            Some(EarlyEnd::Trouble(trouble)) => self.run.trouble = Some(trouble),
            Some(EarlyEnd::OutOfTime) => {
                let tally = &mut self.run.tally;
                let seconds = tally.allowance.left().as_secs() / 2;
                tally.why_skipped =
                    Some(format!("once it had used {seconds} s after its first failure"));
                tally.is_out_of_time = true;
            }
        }
        true
    }
}
