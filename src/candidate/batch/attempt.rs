//! One process of a batch command, from its start to its end.

use super::Batch;
use crate::board::Answer;
use crate::board::Board;
use crate::board::format::{self, Format};
use crate::candidate::command::printed;
use crate::candidate::{Fault, Session, Trouble};
use crate::process::{Ending, Limits};
use crate::text;

/// When a silence ends an attempt, and whether that proves a fault.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Patience {
    /// At the limit, which the last board has then broken.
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
pub(super) struct Attempt {
    pub(super) count: usize,
    /// A line per board, as far as they came.
    pub(super) lines: Vec<Vec<u8>>,
    /// The least limits that it would have kept to. The time is that of its longest silence.
    pub(super) cost: Limits,
    pub(super) log: String,
    pub(super) printed: String,
    pub(super) end: End,
}

#[derive(Default)]
pub(super) enum End {
    #[default]
    Answered,
    /// Given up on, which alone proves nothing. It holds the time limit's verdict if that ran out.
    Silent(Option<Trouble>),
    Failed(Trouble),
}

impl Batch {
    /// `room` is added to the limits, for the boards before the last.
    pub(super) fn attempt(
        &self,
        boards: &[Board],
        patience: Patience,
        room: Limits,
        session: &mut Session<'_>,
    ) -> Result<Attempt, Trouble> {
        let stated = self.command.budget.limits(boards);
        let limits = Limits {
            time: stated.time.saturating_add(room.time),
            memory: stated.memory + room.memory,
            output: stated.output + room.output,
        };
        let cancelled = session.cancelled;
        let mut running = self.command.start(session, limits)?;
        for board in boards {
            running.send(format::write(board, Format::Json).as_bytes());
        }
        running.close_input();
        let mut attempt = Attempt { count: boards.len(), ..Attempt::default() };
        let (mut scanned, mut line_start) = (0, 0);
        let exit = loop {
            let exit = running.pump();
            let (output, before) = (&running.output, attempt.lines.len());
            let ends = (scanned..output.len()).filter(|&at| output[at] == b'\n');
            for end in ends.chain(exit.is_some().then_some(output.len())) {
                let line = &output[line_start.min(end)..end];
                line_start = end + 1;
                // One line too many proves the fault, so a flood costs no more memory or time.
                let index = attempt.lines.len();
                if index <= boards.len() && self.is_answer(line, boards, index) {
                    attempt.lines.push(line.to_vec());
                }
            }
            scanned = output.len();
            attempt.cost.time = attempt.cost.time.max(running.elapsed());
            if let Some(exit) = exit {
                break exit;
            }
            let is_short = patience == Patience::Short
                || patience == Patience::ShortAtFirst && attempt.lines.is_empty();
            if attempt.lines.len() > before {
                running.renew(limits);
            } else if cancelled() || is_short && running.elapsed() > stated.time / 4 + room.time {
                running.stop(Ending::Stopped);
            }
        };
        (attempt.log, attempt.printed) = (running.log.text(), printed(&running.output));
        attempt.cost.memory = exit.usage.peak_memory;
        attempt.cost.output = running.log.total().max(running.output.len() as u64);
        drop(running);
        session.usage.add(exit.usage);
        let trouble = Trouble::of_ending(&exit.ending, stated, &attempt.log);
        attempt.end = match exit.ending {
            Ending::Code(0) if attempt.lines.len() == boards.len() => End::Answered,
            Ending::Code(0) => End::Failed(miscount(attempt.lines.len(), boards.len())),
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
            !line.contains(&b'[') || matches!(format::last_board(line, size), Answer::Failed(_, _))
        };
        !(line.trim_ascii().is_empty() || self.command.options.lenient && is_chatter())
    }
}

fn miscount(lines: usize, boards: usize) -> Trouble {
    let lines =
        if lines > boards { "too many lines".into() } else { text::count(lines as u64, "line") };
    let boards = text::count(boards as u64, "board");
    Trouble::new(Fault::Unreadable, format!("it printed {lines} for {boards}"))
}
