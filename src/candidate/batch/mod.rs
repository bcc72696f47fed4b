//! A command that takes a board per line, and the search for the board that breaks it.
//!
//! A program may hold its answers back, so the first board without one need not be at fault.
//! The search finds the shortest failing run of boards from the first: its last board is.

mod attempt;

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use super::command::{Command, read_stdout};
use super::reply::ADDS_UP;
use super::{Candidate, Fault, Reply, Session, Trouble};
use crate::board::Board;
use crate::process::Limits;
use attempt::{Attempt, End, Patience};

const ONE_LINE_EACH: &str = "With --batch a program reads a board from each line until end of file, and \
    prints exactly one line for each.";

pub(super) struct Batch {
    command: Command,
    /// Until it has, a silence is looked into sooner.
    has_answered: AtomicBool,
    /// Lowered when a silence turns out to be many boards adding up.
    most_cells: AtomicUsize,
}

impl Batch {
    pub(super) fn new(command: Command) -> Self {
        Self {
            command,
            has_answered: AtomicBool::new(false),
            most_cells: AtomicUsize::new(usize::MAX),
        }
    }

    fn replies(&self, attempt: &Attempt, boards: &[Board]) -> Vec<Reply> {
        let read =
            |(line, board): (&Vec<u8>, _)| read_stdout(line, board, self.command.options.lenient);
        let mut replies: Vec<Reply> = attempt.lines.iter().zip(boards).map(read).collect();
        if let [only] = &mut replies[..] {
            only.log = self.command.tidy(&attempt.log);
            only.printed = attempt.printed.clone();
        }
        replies
    }

    /// The answers of `good`, and the failure of the board after them if the fault is its own.
    fn settle(
        &self,
        good: &Attempt,
        bad: &Attempt,
        trouble: &Trouble,
        boards: &[Board],
        session: &mut Session<'_>,
    ) -> Result<Vec<Reply>, Trouble> {
        let mut replies = self.replies(good, boards);
        if good.count > 0 && trouble.fault.adds_up() {
            // The next board gets the whole limit on top of what those took.
            let last = self.attempt(&boards[..bad.count], Patience::Final, good.cost, session)?;
            if let End::Failed(trouble) = &last.end {
                replies.push(self.failure(&last, trouble)?);
                return Ok(replies);
            }
            // If it fails alone, it is to be the next process's first board.
            let alone = &boards[good.count..bad.count];
            let alone = self.attempt(alone, Patience::Final, Limits::default(), session)?;
            if let (End::Answered, End::Answered) = (&last.end, alone.end) {
                session.warnings.insert(ADDS_UP.into());
                replies = self.replies(&last, boards);
            }
            return Ok(replies);
        }
        let mut reply = self.failure(bad, trouble)?;
        // A program that is written for one board fails in these ways.
        if trouble.fault == Fault::Unreadable || (trouble.fault, good.count) == (Fault::Crash, 1) {
            reply.hint = Some(ONE_LINE_EACH);
        }
        if trouble.fault == Fault::Unreadable && good.count == 0 && !self.command.options.lenient {
            reply.elsewhere = read_stdout(bad.printed.as_bytes(), &boards[0], false).elsewhere;
        }
        replies.push(reply);
        Ok(replies)
    }

    fn failure(&self, bad: &Attempt, trouble: &Trouble) -> Result<Reply, Trouble> {
        Ok(Reply {
            log: self.command.tidy(&bad.log),
            printed: bad.printed.clone(),
            ended_process: true,
            ..trouble.clone().into_answer()?.into()
        })
    }

    /// As many boards as one process is trusted with.
    fn share<'a>(&self, boards: &'a [Board]) -> &'a [Board] {
        let (most, mut cells) = (self.most_cells.load(Relaxed), 0);
        let fitting = boards.iter().take_while(|board| {
            cells += board.cells().len();
            cells <= most
        });
        &boards[..fitting.count().max(1)]
    }
}

impl Candidate for Batch {
    fn step(&self, boards: &[Board], session: &mut Session<'_>) -> Result<Vec<Reply>, Trouble> {
        let boards = self.share(boards);
        let limit = self.command.budget.limits(boards).time;
        let patience = match (boards.len(), self.has_answered.load(Relaxed)) {
            (1, _) => Patience::Final,
            (_, true) => Patience::Full,
            (_, false) => Patience::ShortAtFirst,
        };
        let mut good = Attempt::default();
        let mut bad = self.attempt(boards, patience, Limits::default(), session)?;
        let overrun = match &bad.end {
            End::Silent(Some(trouble)) if !bad.lines.is_empty() => {
                Some(self.failure(&bad, trouble)?)
            }
            _ => None,
        };
        // A program that answers line by line points at the fault itself.
        let guesses = [bad.lines.len(), bad.lines.len() + 1];
        while !(session.cancelled)() {
            match &bad.end {
                End::Answered => {
                    self.has_answered.store(true, Relaxed);
                    let mut replies = self.replies(&bad, boards);
                    // The same boards now go through with no long silence, so that one was a hang.
                    if let Some(hang) =
                        overrun.filter(|_| bad.count == boards.len() && bad.cost.time < limit / 4)
                    {
                        replies.truncate(guesses[0].min(boards.len() - 1));
                        replies.push(hang);
                    }
                    return Ok(replies);
                }
                End::Failed(trouble)
                    if bad.count == good.count + 1 || trouble.fault == Fault::Judge =>
                {
                    return self.settle(&good, &bad, trouble, boards, session);
                }
                End::Failed(_) | End::Silent(_) => {}
            }
            let between = good.count + 1..bad.count;
            let count = (guesses.into_iter().find(|guess| between.contains(guess)))
                .unwrap_or((4 * good.count + 1).min((good.count + bad.count).div_ceil(2)));
            let patience = if count > good.count + 1 { Patience::Short } else { Patience::Final };
            let room = Limits { time: good.cost.time, ..Limits::default() };
            let attempt = self.attempt(&boards[..count], patience, room, session)?;
            match attempt.end {
                End::Answered if count < bad.count => good = attempt,
                End::Answered => {
                    if good.cost.time > limit / 2 {
                        self.most_cells.store(
                            boards[..count].iter().map(|board| board.cells().len()).sum(),
                            Relaxed,
                        );
                    }
                    bad = attempt;
                }
                End::Silent(_) | End::Failed(_) => bad = attempt,
            }
        }
        Ok(self.replies(&good, boards))
    }

    fn shares_process(&self) -> bool {
        true
    }

    fn description(&self) -> Option<String> {
        self.command.description.clone()
    }
}
