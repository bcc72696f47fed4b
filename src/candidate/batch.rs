//! A command that takes a board per line, and the search for the board that breaks it.
//!
//! A program may hold its answers back, so the first board without one need not be at fault.
//! The search finds the shortest failing run of boards from the first: its last board is.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use super::command::{Command, printed, read_stdout};
use super::{Answer, Candidate, Fault, Reply, Session, Trouble};
use crate::board::Board;
use crate::board::format::{self, Format, Output};
use crate::process::{Ending, Limits};
use crate::text;

pub(super) struct Batch {
    command: Command,
    /// Until it has, a silence is looked into sooner.
    has_answered: AtomicBool,
    /// Lowered when a silence turns out to be many boards adding up.
    most_cells: AtomicUsize,
}

/// One process's work on the first `count` boards.
#[derive(Default)]
struct Attempt {
    count: usize,
    /// A line per board, as far as they came.
    lines: Vec<Vec<u8>>,
    /// CPU time and waiting since the last answer but one.
    cost: Duration,
    log: String,
    printed: String,
    end: End,
}

#[derive(Default)]
enum End {
    #[default]
    Answered,
    /// Given up on before its time was out, so nothing is proved.
    Silent,
    Failed(Trouble),
}

impl Batch {
    pub(super) fn new(command: Command) -> Self {
        Self {
            command,
            has_answered: AtomicBool::new(false),
            most_cells: AtomicUsize::new(usize::MAX),
        }
    }

    /// Gives up after a silence of `patience`. With none, the limits decide, and `spent` is added
    /// to the time for the boards before the last.
    fn attempt(
        &self,
        boards: &[Board],
        patience: Option<Duration>,
        spent: Duration,
        session: &mut Session<'_>,
    ) -> Result<Attempt, Trouble> {
        let stated = self.command.budget.limits(boards);
        let limits = Limits { time: stated.time.saturating_add(spent), ..stated };
        let cancelled = session.cancelled;
        let mut running = self.command.start(session, limits)?;
        for board in boards {
            running.send(format::write(board, Format::Json).as_bytes());
        }
        running.close_input();
        let mut attempt = Attempt { count: boards.len(), ..Attempt::default() };
        let (mut scanned, mut line_start, mut line_count) = (0, 0, 0);
        let exit = loop {
            let exit = running.pump();
            let (output, before) = (&running.output, attempt.lines.len());
            let ends = (scanned..output.len()).filter(|&at| output[at] == b'\n');
            for end in ends.chain(exit.is_some().then_some(output.len())) {
                let line = &output[line_start.min(end)..end];
                line_start = end + 1;
                // One line too many proves the fault, so a flood costs no more memory or time.
                if line_count > boards.len() || !self.is_answer(line, boards, line_count) {
                    continue;
                }
                line_count += 1;
                attempt.lines.push(line.to_vec());
            }
            scanned = output.len();
            attempt.cost = attempt.cost.max(running.elapsed());
            if let Some(exit) = exit {
                break exit;
            }
            if attempt.lines.len() > before {
                running.renew(limits);
            } else if cancelled()
                || patience
                    .is_some_and(|patience| running.elapsed() > patience.saturating_add(spent))
            {
                running.stop(Ending::Stopped);
            }
        };
        (attempt.log, attempt.printed) = (running.log.text(), printed(&running.output));
        drop(running);
        session.usage.add(exit.usage);
        attempt.end = match exit.ending {
            Ending::Code(0) if line_count == boards.len() => End::Answered,
            Ending::Code(0) => End::Failed(miscount(line_count, boards.len())),
            Ending::Stopped => End::Silent,
            Ending::OutOfTime | Ending::Stalled if patience.is_some() => End::Silent,
            ending => End::Failed(Trouble::of_ending(&ending, stated, &attempt.log)),
        };
        Ok(attempt)
    }

    fn is_answer(&self, line: &[u8], boards: &[Board], index: usize) -> bool {
        let size = boards[index.min(boards.len() - 1)].size();
        let is_chatter = || {
            !line.contains(&b'[') || matches!(format::last_board(line, size), Output::Unreadable(_))
        };
        !(line.trim_ascii().is_empty() || self.command.options.lenient && is_chatter())
    }

    fn replies(&self, attempt: &Attempt, boards: &[Board]) -> Vec<Reply> {
        let read =
            |(line, board): (&Vec<u8>, _)| read_stdout(line, board, self.command.options.lenient);
        let mut replies: Vec<Reply> = attempt.lines.iter().zip(boards).map(read).collect();
        if let [only] = &mut replies[..] {
            only.log = self.command.tidy(&attempt.log);
        }
        replies
    }

    /// The answers of `good`, and the failure of the board after them.
    fn pin(
        &self,
        good: &Attempt,
        bad: &Attempt,
        trouble: &Trouble,
        boards: &[Board],
    ) -> Result<Vec<Reply>, Trouble> {
        let mut replies = self.replies(good, boards);
        // Memory and output add up over a process, so those count only on a board alone.
        if good.count == 0 || !matches!(trouble.fault, Fault::Memory | Fault::Output) {
            let mut reply = Reply::from(trouble.clone().into_answer()?);
            if matches!(reply.answer, Answer::Failed(Fault::Unreadable, _)) && good.count == 0 {
                reply.elsewhere = read_stdout(bad.printed.as_bytes(), &boards[0], false).elsewhere;
            }
            (reply.log, reply.printed) = (self.command.tidy(&bad.log), bad.printed.clone());
            reply.ended_process = true;
            replies.push(reply);
        }
        Ok(replies)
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
        let patience = if self.has_answered.load(Relaxed) { limit } else { limit / 4 };
        let mut good = Attempt::default();
        let mut bad =
            self.attempt(boards, (boards.len() > 1).then_some(patience), Duration::ZERO, session)?;
        // A program that answers line by line points at the fault itself.
        let guesses = [bad.lines.len(), bad.lines.len() + 1];
        while !(session.cancelled)() {
            match &bad.end {
                End::Answered => {
                    self.has_answered.store(true, Relaxed);
                    return Ok(self.replies(&bad, boards));
                }
                End::Failed(trouble)
                    if bad.count == good.count + 1 || trouble.fault == Fault::Judge =>
                {
                    return self.pin(&good, &bad, trouble, boards);
                }
                End::Failed(_) | End::Silent => {}
            }
            let between = good.count + 1..bad.count;
            let count = (guesses.into_iter().find(|guess| between.contains(guess)))
                .unwrap_or((4 * good.count + 1).min((good.count + bad.count).div_ceil(2)));
            let patience = (count > good.count + 1).then_some(limit / 4);
            let attempt = self.attempt(&boards[..count], patience, good.cost, session)?;
            match attempt.end {
                End::Answered if count < bad.count => good = attempt,
                End::Answered => {
                    if good.cost > limit / 2 {
                        self.most_cells.store(
                            boards[..count].iter().map(|board| board.cells().len()).sum(),
                            Relaxed,
                        );
                    }
                    bad = attempt;
                }
                End::Silent | End::Failed(_) => bad = attempt,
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

fn miscount(lines: usize, boards: usize) -> Trouble {
    let lines =
        if lines > boards { "too many lines".into() } else { text::count(lines as u64, "line") };
    let boards = text::count(boards as u64, "board");
    Trouble {
        fault: Fault::Unreadable,
        message: format!("it printed {lines} for {boards}, and --batch needs one line for each"),
    }
}
