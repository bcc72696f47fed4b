//! A command that takes a board per line, and the search for the board that breaks it.
//!
//! A program may hold its answers back, so the first board without one need not be at fault.
//! The search finds the shortest failing run of boards from the first: its last board is.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use super::command::{Command, printed, read_stdout};
use super::{Candidate, Fault, Reply, Session, Trouble};
use crate::board::Board;
use crate::board::format::{self, Format, Output};
use crate::process::{Ending, Limits};
use crate::text;

const ONE_LINE_EACH: &str = "With --batch a program reads a board from each line until end of file, and \
    prints exactly one line for each.";

pub(super) struct Batch {
    command: Command,
    /// Until it has, a silence is looked into sooner.
    has_answered: AtomicBool,
    /// Lowered when a silence turns out to be many boards adding up.
    most_cells: AtomicUsize,
}

/// How an attempt differs from the stated limits.
#[derive(Clone, Copy, Default)]
struct Terms {
    patience: Patience,
    /// Time that is added for the boards before the last.
    spent: Duration,
    /// Doubles the limits that add up, to leave room for the boards before the last.
    weighs_last_board: bool,
}

/// When a silence ends an attempt, and whether that proves a fault.
#[derive(Clone, Copy, Default, PartialEq)]
enum Patience {
    /// At the limit, which the last board has then broken.
    #[default]
    Final,
    /// At the limit, which boards whose answers are held back may have used up together.
    Full,
    /// At a quarter of the limit if nothing has been printed, and otherwise as `Full`.
    ShortAtFirst,
    /// At a quarter of the limit.
    Short,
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
    /// Given up on, which alone proves nothing. It holds the time limit's verdict if that ran out.
    Silent(Option<Trouble>),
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

    fn attempt(
        &self,
        boards: &[Board],
        Terms { patience, spent, weighs_last_board }: Terms,
        session: &mut Session<'_>,
    ) -> Result<Attempt, Trouble> {
        let (stated, room) = (self.command.budget.limits(boards), 1 + u64::from(weighs_last_board));
        let limits = Limits {
            time: stated.time.saturating_add(spent),
            memory: stated.memory * room,
            output: stated.output * room,
        };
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
            let is_short = patience == Patience::Short
                || patience == Patience::ShortAtFirst && line_count == 0;
            if attempt.lines.len() > before {
                running.renew(limits);
            } else if cancelled() || is_short && running.elapsed() > stated.time / 4 + spent {
                running.stop(Ending::Stopped);
            }
        };
        (attempt.log, attempt.printed) = (running.log.text(), printed(&running.output));
        drop(running);
        session.usage.add(exit.usage);
        let trouble = Trouble::of_ending(&exit.ending, stated, &attempt.log);
        attempt.end = match exit.ending {
            Ending::Code(0) if line_count == boards.len() => End::Answered,
            Ending::Code(0) => End::Failed(miscount(line_count, boards.len())),
            Ending::Stopped => End::Silent(None),
            Ending::OutOfTime | Ending::Stalled if patience != Patience::Final => {
                End::Silent(Some(trouble))
            }
            _ => End::Failed(trouble),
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
            // Those fit in the limit, so if one more does not fit in twice that, it breaks it itself.
            let terms = Terms { spent: good.cost, weighs_last_board: true, ..Terms::default() };
            let weighed = self.attempt(&boards[..bad.count], terms, session)?.end;
            if !matches!(weighed, End::Failed(trouble) if trouble.fault.adds_up()) {
                return Ok(replies);
            }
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
        let mut bad = self.attempt(boards, Terms { patience, ..Terms::default() }, session)?;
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
                        overrun.filter(|_| bad.count == boards.len() && bad.cost < limit / 4)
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
            let terms = Terms { patience, spent: good.cost, ..Terms::default() };
            let attempt = self.attempt(&boards[..count], terms, session)?;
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

fn miscount(lines: usize, boards: usize) -> Trouble {
    let lines =
        if lines > boards { "too many lines".into() } else { text::count(lines as u64, "line") };
    let boards = text::count(boards as u64, "board");
    Trouble { fault: Fault::Unreadable, message: format!("it printed {lines} for {boards}") }
}
