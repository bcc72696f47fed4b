//! Runs boards of the judge's own choosing through a candidate, within a budget of time.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use super::evidence::Trial;
use crate::board::{Answer, Board};
use crate::candidate::Candidate;
use crate::judge::{self, Stepped};
use crate::outcome::Failure;
use crate::process::{Launcher, Session, interrupt};
use crate::rules::Variant;
use crate::strategy::oracle_under;

/// By the clock, a stage may take this many times its budget. A score can rest on a named cause, so
/// a busy machine must not come near it.
const WALL_FACTOR: u32 = 10;

/// The time ran out, the run was interrupted, or the candidate can no longer be run.
pub(super) struct Spent;

pub(super) struct Lab<'a> {
    pub(super) candidate: &'a dyn Candidate,
    pub(super) variant: Variant,
    /// After how many generations each board is answered.
    pub(super) steps: u64,
    launcher: &'a mut Launcher,
    /// Counted in the candidate's own time, so that a busy machine does not cut an explanation short.
    budget: Duration,
    /// What is left for this stage, and for all stages together.
    stage_left: Duration,
    pub(super) left: Duration,
    /// This also stops a process that gives no answers.
    deadline: Instant,
    /// Boards that will be wanted later. They go to the next shared process after its own boards,
    /// since starting a process costs far more than a board does.
    queued: Vec<Board>,
    /// The results of the boards that were queued.
    ready: HashMap<Board, Option<Failure>>,
}

impl<'a> Lab<'a> {
    pub(super) fn new(
        candidate: &'a dyn Candidate,
        variant: Variant,
        launcher: &'a mut Launcher,
        budget: Duration,
        left: Duration,
    ) -> Self {
        Self {
            candidate,
            variant,
            steps: 1,
            launcher,
            budget,
            stage_left: budget.min(left / 2),
            left,
            deadline: Instant::now() + WALL_FACTOR * budget,
            queued: Vec::new(),
            ready: HashMap::new(),
        }
    }

    /// Gives the next stage a whole budget, but no more than half of what is left.
    pub(super) fn renew(&mut self) {
        self.stage_left = self.budget.min(self.left / 2);
        self.deadline = Instant::now() + WALL_FACTOR * self.budget;
    }

    /// Says that [`Lab::all`] will probably be asked for these boards.
    pub(super) fn queue(&mut self, boards: Vec<Board>) {
        self.queued = boards;
    }

    /// The results of one fresh process on the first boards, at least one. `None` is a pass.
    pub(super) fn one_process(&mut self, boards: &[Board]) -> Result<Vec<Option<Failure>>, Spent> {
        let replies = self.replies(boards, false)?;
        let graded = |(age, (board, stepped)): (_, (_, Stepped))| {
            stepped.grade(self.variant, board).map(|failure| Failure { age, ..failure })
        };
        Ok(boards.iter().zip(replies).enumerate().map(graded).collect())
    }

    /// As [`Lab::one_process`], and the process goes on with the queued boards.
    pub(super) fn shared_process(
        &mut self,
        boards: &[Board],
    ) -> Result<Vec<Option<Failure>>, Spent> {
        let queued = std::mem::take(&mut self.queued);
        let mut results = self.one_process(&[boards, &queued].concat())?;
        let later = results.split_off(results.len().min(boards.len()));
        self.ready.extend(queued.into_iter().zip(later));
        Ok(results)
    }

    /// The result of a board in a process of its own. `detailed` asks for the best stack trace.
    pub(super) fn alone(
        &mut self,
        board: &Board,
        detailed: bool,
    ) -> Result<Option<Failure>, Spent> {
        let stepped = self.replies(std::slice::from_ref(board), detailed)?.swap_remove(0);
        Ok(stepped.grade(self.variant, board))
    }

    pub(super) fn each_alone_until_one_fails(
        &mut self,
        boards: &[Board],
    ) -> Result<Vec<Trial>, Spent> {
        let mut trials: Vec<Trial> = Vec::new();
        for board in boards {
            trials.push((board.clone(), self.alone(board, false)?));
            if matches!(trials.last(), Some((_, Some(_)))) {
                break;
            }
        }
        Ok(trials)
    }

    /// The results of all boards, in no particular order, from as few processes as they need.
    pub(super) fn all(&mut self, mut boards: Vec<Board>) -> Result<Vec<Trial>, Spent> {
        let mut trials = Vec::new();
        boards.retain(|board| {
            let ready = self.ready.get(board);
            trials.extend(ready.map(|result| (board.clone(), result.clone())));
            ready.is_none()
        });
        self.queued.retain(|board| !boards.contains(board));
        while !boards.is_empty() {
            let results = self.shared_process(&boards)?;
            trials.extend(boards.drain(..results.len()).zip(results));
        }
        Ok(trials)
    }

    /// Whether every board's right answer is among the results that do not count.
    pub(super) fn is_right_elsewhere(&mut self, mut boards: &[Board]) -> Result<bool, Spent> {
        while !boards.is_empty() {
            for Stepped { reply, .. } in self.replies(boards, false)? {
                let expected = oracle_under(self.variant, &boards[0]);
                if !reply.elsewhere.is_some_and(|(others, _)| others.contains(&expected)) {
                    return Ok(false);
                }
                boards = &boards[1..];
            }
        }
        Ok(true)
    }

    fn replies(&mut self, boards: &[Board], detailed: bool) -> Result<Vec<Stepped>, Spent> {
        let (deadline, left) = (self.deadline, self.stage_left);
        let cancelled = || left.is_zero() || Instant::now() > deadline || interrupt::requested();
        let has_enough = |_: &Board, _: &Answer, used| used > left;
        let mut session = Session::new(self.launcher, &cancelled);
        (session.detailed, session.has_enough) = (detailed, &has_enough);
        let run = || judge::answer(self.candidate, self.variant, boards, self.steps, &mut session);
        let replies = (!cancelled()).then(run).and_then(Result::ok).map(Vec::from_iter);
        let used = session.usage.time();
        (self.stage_left, self.left) = (left.saturating_sub(used), self.left.saturating_sub(used));
        // A process that we stopped must not pass for one that a board ended.
        let fewest = if used > left { boards.len() } else { 1 };
        replies.filter(|replies| replies.len() >= fewest).ok_or(Spent)
    }
}

/// Whether two results are the same. Messages are not compared, since they can hold addresses.
pub(super) fn same_answer(a: Option<&Failure>, b: Option<&Failure>) -> bool {
    match (a.map(|a| &a.answer), b.map(|b| &b.answer)) {
        (Some(Answer::Failed(a, _)), Some(Answer::Failed(b, _))) => a == b,
        (a, b) => a == b,
    }
}
