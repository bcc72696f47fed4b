//! A program that gets one board on stdin and prints the next.

use super::reply::excerpt;
use super::{Answer, Budget, Candidate, Fault, Reply, Session, Trouble};
use crate::board::Board;
use crate::board::format::{self, Format};
use crate::process::{Cost, Ending, Limits, Program, Running, Wiring};
use crate::rules::Variant;
use crate::strategy::oracle_under;
use crate::trouble::Location;

const AMONG_TEXT: &str = "The right board is there, among other text. Print only the board and send the \
    rest to stderr, or pass --lenient to take the last board printed.";
const BEFORE_OTHERS: &str = "The right board is there, among other text. Print only the board and \
    send the rest to stderr.";
const NOT_LAST: &str = "The right board is there, but --lenient takes the last thing that looks like a \
    board. Print what follows it earlier, or to stderr.";

#[derive(Clone, Copy)]
pub(crate) struct CommandOptions {
    pub(crate) io: Format,
    pub(crate) batch: bool,
    pub(crate) lenient: bool,
}

impl Default for CommandOptions {
    fn default() -> Self {
        Self { io: Format::Json, batch: false, lenient: false }
    }
}

/// A program that the judge built from a source file.
pub(crate) trait BuiltProgram: Sync {
    /// The program, with the flags and variables that its runtime needs under these limits.
    /// With `detailed`, stack traces are at their best.
    fn program_for(&self, limits: Limits, detailed: bool) -> Program;

    /// A log in which any report of a crash has only the author's frames, and where it crashed.
    fn trace(&self, log: &str) -> (String, Option<Location>);
}

pub(crate) struct Command {
    pub(crate) program: Program,
    pub(crate) options: CommandOptions,
    pub(crate) variant: Variant,
    pub(crate) budget: Budget,
    pub(crate) description: Option<String>,
    pub(crate) built: Option<Box<dyn BuiltProgram>>,
}

impl Command {
    pub(super) fn start<'a>(
        &self,
        session: &'a mut Session<'_>,
        limits: Limits,
        room: Cost,
    ) -> Result<Running<'a>, Trouble> {
        let program = match &self.built {
            Some(built) => &built.program_for(limits.plus(room), session.detailed),
            None => &self.program,
        };
        Ok(Running::start_with_room(session.launcher, program, Wiring::Standard, limits, room)?)
    }

    /// Adds the end of its stderr to a reply, with any stack trace pointing to the author's file.
    pub(super) fn add_log(&self, reply: &mut Reply, log: &str) {
        let (log, location) =
            self.built.as_ref().map_or_else(|| (log.into(), None), |built| built.trace(log));
        reply.log = excerpt(&log);
        reply.location =
            location.filter(|_| matches!(reply.answer, Answer::Failed(Fault::Crash, _)));
    }
}

impl Candidate for Command {
    fn step(&self, boards: &[Board], session: &mut Session<'_>) -> Result<Vec<Reply>, Trouble> {
        let (board, limits) = (&boards[0], self.budget.limits(&boards[..1]));
        let cancelled = session.cancelled;
        let mut running = self.start(session, limits, Cost::default())?;
        running.send(format::write(self.variant, board, self.options.io).as_bytes());
        running.close_input();
        let exit = running.finish(cancelled);
        let (output, log) = (std::mem::take(&mut running.output), running.log.text());
        drop(running);
        session.usage.add(exit.usage);
        let mut reply = match &exit.ending {
            Ending::Stopped => return Ok(Vec::new()),
            Ending::Code(0) => read_stdout(self.variant, &output, board, self.options.lenient),
            ending => Reply {
                printed: printed(&output),
                ..Trouble::of_ending(ending, limits, &log).into_answer()?.into()
            },
        };
        self.add_log(&mut reply, &log);
        if session.detailed {
            reply.printed = printed(&output);
        }
        if matches!(reply.answer, Answer::Failed(Fault::Crash, _)) {
            session.warn_of_small_stack(limits);
        }
        reply.suspect_sandbox(&self.program, &exit.ending);
        Ok(vec![reply])
    }

    fn shares_process(&self) -> bool {
        false
    }

    fn is_source_command(&self) -> bool {
        self.built.is_some()
    }

    fn description(&self) -> Option<String> {
        self.description.clone()
    }
}

/// Reads what a program printed in answer to `board`.
pub(crate) fn read_stdout(variant: Variant, output: &[u8], board: &Board, lenient: bool) -> Reply {
    let size = board.size();
    let mut reply = Reply::from(match board.is_on_plane() {
        true => format::read_answered_pairs(output).laid_on(board),
        false => format::read_output(variant, output, size),
    });
    let fits = |answer: &Answer| matches!(answer, Answer::Board(read) if read.size() == size);
    if fits(&reply.answer) {
        return reply;
    }
    reply.printed = printed(output);
    if board.is_on_plane() {
        return reply;
    }
    if lenient {
        reply.answer = format::last_board(variant, output, size);
    }
    if !fits(&reply.answer) {
        let right = Answer::Board(oracle_under(variant, board));
        let hint = match lenient {
            true => NOT_LAST,
            false if format::last_board(variant, output, size) == right => AMONG_TEXT,
            false => BEFORE_OTHERS,
        };
        reply.elsewhere = Some((format::boards_among_text(output, size), hint));
    }
    reply
}

/// The end of its stdout, short enough for a report.
pub(super) fn printed(output: &[u8]) -> String {
    excerpt(&String::from_utf8_lossy(&output[output.len().saturating_sub(8 << 10)..]))
}
