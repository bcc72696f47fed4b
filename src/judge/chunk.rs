//! Cuts the suite into fixed chunks, and runs one. Where a chunk ends never depends on `--jobs`.

use std::iter::Peekable;

use super::overtime::ChunkTimer;
use super::steps::{self, Stepped};
use crate::board::Board;
use crate::candidate::{Candidate, Reply};
use crate::outcome::{Failure, Transcript};
use crate::process::Session;
use crate::rules::Variant;
use crate::suite::Case;
use crate::trouble::Trouble;

/// After this many cases break a limit, the rest are skipped.
const MOST_LIMIT_FAILURES: usize = 3;
/// The rest are also skipped after this many cases have each ended a shared process.
const MOST_RESTARTS: usize = 200;
/// After this many failures in a chunk, a wrong board is kept without what the program printed.
const WITH_TEXT: usize = 16;

pub(super) struct Chunk {
    /// The place of its first case in the suite.
    pub(super) start: u64,
    /// All have the same number of steps.
    pub(super) cases: Vec<Case>,
}

pub(super) struct Chunks<I: Iterator> {
    cases: Peekable<I>,
    shared: bool,
    taken: u64,
    cuts: Vec<u64>,
}

impl<I: Iterator> Chunks<I> {
    /// `shared` says whether a chunk goes to one process.
    pub(super) fn new(cases: I, shared: bool) -> Self {
        Self { cases: cases.peekable(), shared, taken: 0, cuts: Vec::new() }
    }

    /// Also ends a chunk after each of these numbers of cases.
    pub(super) fn cut_at(self, cuts: Vec<u64>) -> Self {
        Self { cuts, ..self }
    }
}

impl<I: Iterator<Item = Case>> Iterator for Chunks<I> {
    type Item = Chunk;

    fn next(&mut self) -> Option<Chunk> {
        // Small at first, so that a short suite still spreads over the workers. Larger later,
        // so that a long one starts few processes.
        let (most_cases, most_cells) = match (self.shared, self.taken) {
            (false, _) => (8, 50_000),
            (true, ..2048) => (1024, 60_000),
            (true, _) => (8192, 1_000_000),
        };
        let steps = self.cases.peek()?.steps;
        let (mut cases, mut cells) = (Vec::new(), 0);
        while cases.len() < most_cases && cells < most_cells {
            let Some(case) = self.cases.next_if(|case| case.steps == steps) else { break };
            // A long case is worth a few short ones, but each chunk also costs a process.
            cells += case.board.cells().len() * steps.isqrt() as usize;
            cases.push(case);
            if self.cuts.contains(&(self.taken + cases.len() as u64)) {
                break;
            }
        }
        let start = self.taken;
        self.taken += cases.len() as u64;
        (!cases.is_empty()).then_some(Chunk { start, cases })
    }
}

/// Why a chunk did not get to its last case, other than by running out of [`Patience`].
pub(super) enum EarlyEnd {
    OutOfTime,
    Trouble(Trouble),
}

/// One case's result.
pub(super) struct Graded {
    pub(super) size: (usize, usize),
    pub(super) failure: Option<Box<Failure>>,
    /// Only a detailed session makes one.
    pub(super) transcript: Option<Box<Transcript>>,
    ended_process: bool,
}

/// Counts the failures that end a run early.
#[derive(Clone, Copy)]
pub(super) struct Patience {
    fail_fast: bool,
    limit_failures: usize,
    restarts: usize,
}

impl Patience {
    pub(super) fn new(fail_fast: bool) -> Self {
        Self { fail_fast, limit_failures: 0, restarts: 0 }
    }

    /// Counts a case. If the run ends with it, gives the end of "the rest were skipped ...".
    pub(super) fn runs_out(&mut self, graded: &Graded) -> Option<String> {
        let failure = graded.failure.as_ref()?;
        self.limit_failures += usize::from(failure.verdict.is_limit());
        self.restarts += usize::from(graded.ended_process);
        match (self.fail_fast, self.limit_failures, self.restarts) {
            (true, ..) => Some("because of --fail-fast".into()),
            (_, MOST_LIMIT_FAILURES, _) => {
                Some(format!("after {MOST_LIMIT_FAILURES} cases broke a limit"))
            }
            (.., MOST_RESTARTS) => {
                Some(format!("after {MOST_RESTARTS} cases that each cost it a process"))
            }
            _ => None,
        }
    }
}

impl Chunk {
    /// The place in the suite of the case after its last.
    pub(super) fn end(&self) -> u64 {
        self.start + self.cases.len() as u64
    }

    /// Grades its cases in order. It stops early if patience or time runs out, or there is trouble.
    pub(super) fn run(
        self,
        candidate: &dyn Candidate,
        variant: Variant,
        mut patience: Patience,
        timer: &ChunkTimer<'_>,
        session: &mut Session<'_>,
    ) -> (Vec<Graded>, Option<EarlyEnd>) {
        let steps = self.cases[0].steps;
        let (ids, boards): (Vec<_>, Vec<_>) =
            self.cases.into_iter().map(|case| (case.id, case.board)).unzip();
        let (mut results, mut failures) = (Vec::with_capacity(boards.len()), 0);
        while results.len() < boards.len() {
            if timer.is_up() {
                return (results, Some(EarlyEnd::OutOfTime));
            }
            let first = results.len();
            let replies = match (session.cancelled)() {
                true => Err(Trouble::interrupted()),
                false => steps::answer(candidate, variant, &boards[first..], steps, session),
            };
            let replies = match replies {
                Ok(replies) => replies,
                Err(trouble) => return (results, Some(EarlyEnd::Trouble(trouble))),
            };
            timer.advance_to(session.usage.time());
            for (age, (stepped, board)) in replies.zip(&boards[first..]).enumerate() {
                let ended_process = stepped.reply.ended_process;
                let transcript =
                    session.detailed.then(|| transcribe(variant, board, &stepped).into());
                let failure = stepped.grade(variant, board).map(|mut failure| {
                    failures += 1;
                    timer.note_failure();
                    if failures > WITH_TEXT && failure.actual().is_some() {
                        (failure.printed, failure.log) = Default::default();
                    }
                    Box::new(Failure {
                        case: ids[first + age].to_string(),
                        index: self.start + (first + age) as u64,
                        age,
                        ..failure
                    })
                });
                let graded = Graded { size: board.size(), failure, transcript, ended_process };
                let is_last = patience.runs_out(&graded).is_some();
                results.push(graded);
                if is_last {
                    return (results, None);
                }
            }
            // Only a cancelled candidate answers no board.
            if results.len() == first {
                return (results, Some(EarlyEnd::Trouble(Trouble::interrupted())));
            }
        }
        (results, None)
    }
}

fn transcribe(variant: Variant, board: &Board, stepped: &Stepped) -> Transcript {
    let failure = stepped.clone().grade(variant, board);
    let Reply { answer, returned, printed, log, .. } = stepped.reply.clone();
    let answer = answer.laid_on(stepped.before(board));
    // Where two answers have to be right, the wrong one is shown.
    let answer = failure.as_ref().map_or(answer, |failure| failure.answer.clone());
    Transcript { board: board.clone(), answer, failure, returned, printed, log }
}
