//! A command that takes a board on each line, and answers each with a line.

use std::time::Duration;

use super::blame::{self, Attempt, Breakage, BreakageKind, Lookout, SharedProcess, Terms};
use super::command::{Command, printed, read_stdout};
use super::placeholders::Values;
use super::{Answer, Candidate, Fault, Reply, Session, Trouble};
use crate::board::Board;
use crate::board::format::{self, Format};
use crate::process::{Cost, Ending, Exit, Limits};
use crate::text;
use crate::trouble::HintKind;

const ONE_LINE_EACH: &str = "With --batch a program reads a board from each line until end of file, and \
    prints exactly one line for each.";

struct Batch(Command);

/// The command, with the number that its `{steps}` stands for.
struct Counted<'a> {
    command: &'a Command,
    steps: u64,
}

impl Command {
    /// It takes many boards in one process under `--batch`, and else one in each.
    pub(crate) fn into_candidate(self) -> Box<dyn Candidate> {
        if self.options.batch { Box::new(Batch(self)) } else { Box::new(self) }
    }
}

/// What one process printed, and how it ended.
struct BatchOutput {
    /// The lines that are answers, up to one more than there are boards.
    lines: Vec<Vec<u8>>,
    printed: String,
    log: String,
    exit: Exit,
    cost: Cost,
}

impl Candidate for Batch {
    fn step(&self, boards: &[Board], session: &mut Session<'_>) -> Result<Vec<Reply>, Trouble> {
        blame::step(&Counted { command: &self.0, steps: 1 }, boards, session)
    }

    fn advance(
        &self,
        boards: &[Board],
        steps: u64,
        session: &mut Session<'_>,
    ) -> Option<Result<Vec<Reply>, Trouble>> {
        let counted = Counted { command: &self.0, steps };
        self.0.counts_steps().then(|| blame::step(&counted, boards, session))
    }

    fn shares_process(&self) -> bool {
        true
    }

    fn description(&self) -> Option<String> {
        self.0.description.clone()
    }
}

impl SharedProcess for Counted<'_> {
    fn attempt(
        &self,
        boards: &[Board],
        terms: Terms,
        session: &mut Session<'_>,
    ) -> Result<Attempt, Trouble> {
        let output = self.run(boards, terms, session)?;
        session.usage.add(output.exit.usage);
        let read = |(line, board): (&Vec<u8>, _)| self.read(line, board);
        let mut replies: Vec<Reply> = output.lines.iter().zip(boards).map(read).collect();
        if output.exit.ending == Ending::Stopped {
            return Ok(Attempt { replies, ..Attempt::default() });
        }
        if let [only] = &mut replies[..] {
            self.command.add_log(only, &output.log);
            only.printed = output.printed.clone();
            only.suspect_sandbox(&self.command.program, &output.exit.ending);
        }
        if matches!(output.exit.ending, Ending::Code(1..) | Ending::Signal(_)) {
            session.warn_of_small_stack(self.limits(boards));
        }
        Ok(Attempt { replies, cost: output.cost, breakage: self.breakage(output, boards)? })
    }

    fn time_limit(&self, boards: &[Board]) -> Duration {
        self.limits(boards).time
    }
}

impl Counted<'_> {
    fn limits(&self, boards: &[Board]) -> Limits {
        self.command.budget.limits_for_steps(boards, self.steps)
    }

    fn read(&self, line: &[u8], board: &Board) -> Reply {
        read_stdout(self.command.variant, self.command.options, line, board, self.steps)
    }

    fn run(
        &self,
        boards: &[Board],
        terms: Terms,
        session: &mut Session<'_>,
    ) -> Result<BatchOutput, Trouble> {
        let limits = self.limits(boards);
        let cancelled = session.cancelled;
        let mut lookout = Lookout::new(session);
        // Only `{steps}` goes with many boards.
        let values = Values { text: "", format: Format::Json, size: (0, 0), steps: self.steps };
        let (mut running, _) = self.command.start(session, &values, limits, terms.room)?;
        for board in boards {
            running.send(format::write(self.command.variant, board, Format::Json).as_bytes());
        }
        running.close_input();

        let mut splitter = LineSplitter::default();
        let mut lines = Vec::new();
        let mut longest_silence = Duration::ZERO;
        let exit = loop {
            let exit = running.pump();
            let lines_before = lines.len();
            // The last line needs no line end, unless we cut it short.
            let has_finished = exit.as_ref().is_some_and(|exit| exit.ending != Ending::Stopped);
            while let Some(line) = splitter.next_line(&running.output, has_finished) {
                // One line too many proves the fault, so a flood costs no more memory or time.
                if lines.len() <= boards.len() && self.is_answer(line, boards, lines.len()) {
                    lines.push(line.to_vec());
                }
            }
            longest_silence = longest_silence.max(running.elapsed());
            if let Some(exit) = exit {
                break exit;
            }
            let answered = &boards[..lines.len().min(boards.len())];
            let reply = |index: usize| self.read(&lines[index], &boards[index]);
            if lookout.has_enough(&running, answered, reply) || cancelled() {
                running.stop(Ending::Stopped);
            } else if lines.len() > lines_before {
                running.renew(limits);
            } else if terms.short_wait.is_some_and(|wait| running.elapsed() > wait) {
                running.stop(Ending::OutOfTime);
            }
        };
        let output = running.log.total().max(running.output.len() as u64);
        let cost = Cost { time: longest_silence, output, ..exit.usage.held() };
        Ok(BatchOutput {
            lines,
            printed: printed(&running.output),
            log: running.log.text(),
            exit,
            cost,
        })
    }

    fn is_answer(&self, line: &[u8], boards: &[Board], index: usize) -> bool {
        let size = boards[index.min(boards.len() - 1)].size();
        let is_chatter = || {
            !line.contains(&b'[')
                || matches!(
                    format::last_board(self.command.variant, line, size),
                    Answer::Failed(_, _)
                )
        };
        let is_skipped = self.command.options.lenient && is_chatter();
        !line.trim_ascii().is_empty() && !is_skipped
    }

    /// What went wrong, unless the program printed a line for each board and exited with 0.
    fn breakage(&self, run: BatchOutput, boards: &[Board]) -> Result<Option<Breakage>, Trouble> {
        let BatchOutput { lines, printed, log, exit, .. } = run;
        let trouble = match &exit.ending {
            Ending::Code(0) if lines.len() == boards.len() => return Ok(None),
            Ending::Code(0) => miscount(lines.len(), boards.len()),
            ending => Trouble::of_ending(ending, self.limits(boards), &log),
        };
        let fault = trouble.fault;
        let mut failure = Reply { printed, ended_process: true, ..trouble.into_answer()?.into() };
        self.command.add_log(&mut failure, &log);
        failure.suspect_sandbox(&self.command.program, &exit.ending);
        // A program that is written for one board miscounts, or crashes on the second.
        let takes_one = fault == Fault::Unreadable || (fault == Fault::Crash && boards.len() == 2);
        if takes_one && failure.hint.is_none() {
            failure.hint = Some(ONE_LINE_EACH);
            failure.hint_kind = HintKind::Protocol;
        }
        if fault == Fault::Unreadable
            && !self.command.options.lenient
            && let [board] = boards
        {
            failure.elsewhere = self.read(failure.printed.as_bytes(), board).elsewhere;
        }
        Ok(Some(Breakage {
            within: boards.len(),
            kind: BreakageKind::of(&exit.ending, fault),
            failure,
        }))
    }
}

/// Finds the lines of an output that is still growing, and looks at each byte once.
#[derive(Default)]
struct LineSplitter {
    line_start: usize,
    scanned: usize,
}

impl LineSplitter {
    /// Once the output `is_whole`, the text after its last line end is a line too.
    fn next_line<'a>(&mut self, output: &'a [u8], is_whole: bool) -> Option<&'a [u8]> {
        let unscanned = output.get(self.scanned..)?;
        let end = match unscanned.iter().position(|&byte| byte == b'\n') {
            Some(length) => self.scanned + length,
            None if is_whole => output.len(),
            None => {
                self.scanned = output.len();
                return None;
            }
        };
        let line = &output[self.line_start..end];
        self.line_start = end + 1;
        self.scanned = end + 1;
        Some(line)
    }
}

fn miscount(lines: usize, boards: usize) -> Trouble {
    let lines =
        if lines > boards { "too many lines".into() } else { text::count(lines as u64, "line") };
    let boards = text::count(boards as u64, "board");
    Trouble::new(Fault::Unreadable, format!("it printed {lines} for {boards}"))
}
