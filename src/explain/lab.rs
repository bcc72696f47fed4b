//! Runs boards of the judge's own choosing through a candidate, within a budget of time.

use std::time::{Duration, Instant};

use crate::board::Answer;
use crate::board::Board;
use crate::candidate::Candidate;
use crate::judge::grade;
use crate::outcome::Failure;
use crate::process::Session;
use crate::process::{Launcher, interrupt};
use crate::rules::Variant;

/// The clock allows this many times the budget.
const WALL_FACTOR: u32 = 3;

/// The time ran out, the run was interrupted, or the candidate can no longer be run.
pub(super) struct Spent;

pub(super) struct Lab<'a> {
    candidate: &'a dyn Candidate,
    launcher: &'a mut Launcher,
    /// In the candidate's own time, so that a busy machine does not cut an explanation short.
    budget: Duration,
    spent: Duration,
    /// Ends a process that is slow on many boards.
    deadline: Instant,
}

impl<'a> Lab<'a> {
    pub(super) fn new(
        candidate: &'a dyn Candidate,
        launcher: &'a mut Launcher,
        budget: Duration,
    ) -> Self {
        Self {
            candidate,
            launcher,
            budget,
            spent: Duration::ZERO,
            deadline: Instant::now() + WALL_FACTOR * budget,
        }
    }

    /// Gives the next stage a whole budget.
    pub(super) fn renew(&mut self) {
        (self.spent, self.deadline) = (Duration::ZERO, Instant::now() + WALL_FACTOR * self.budget);
    }

    pub(super) fn shares_process(&self) -> bool {
        self.candidate.shares_process()
    }

    /// The results of one fresh process on the first boards, at least one. `None` is a pass.
    pub(super) fn one_process(
        &mut self,
        boards: &[Board],
        detailed: bool,
    ) -> Result<Vec<Option<Failure>>, Spent> {
        let (deadline, is_spent) = (self.deadline, self.spent > self.budget);
        let cancelled = || is_spent || Instant::now() > deadline || interrupt::requested();
        let mut session = Session { detailed, ..Session::new(self.launcher, &cancelled) };
        let replies =
            (!cancelled()).then(|| self.candidate.step(boards, &mut session).ok()).flatten();
        self.spent += session.usage.cpu + session.usage.waited;
        let replies = replies.filter(|replies| !replies.is_empty()).ok_or(Spent)?;
        Ok(boards
            .iter()
            .zip(replies)
            .map(|(board, reply)| grade(Variant::default(), board, reply))
            .collect())
    }

    pub(super) fn alone(
        &mut self,
        board: &Board,
        detailed: bool,
    ) -> Result<Option<Failure>, Spent> {
        Ok(self.one_process(std::slice::from_ref(board), detailed)?.swap_remove(0))
    }

    /// The results of all boards, in as many processes as that takes.
    pub(super) fn all(&mut self, boards: &[Board]) -> Result<Vec<Option<Failure>>, Spent> {
        let mut results = Vec::new();
        while results.len() < boards.len() {
            results.extend(self.one_process(&boards[results.len()..], false)?);
        }
        Ok(results)
    }
}

/// Messages are left out, since they can hold addresses.
pub(super) fn same_answer(a: Option<&Failure>, b: Option<&Failure>) -> bool {
    match (a.map(|a| &a.answer), b.map(|b| &b.answer)) {
        (Some(Answer::Failed(a, _)), Some(Answer::Failed(b, _))) => a == b,
        (a, b) => a == b,
    }
}
