//! A program that gets one board, on stdin or in its arguments, and prints the next.

use tempfile::NamedTempFile;

use super::placeholders::{self, Placeholder, Values};
use super::reply::excerpt;
use super::{Answer, Budget, Candidate, Fault, Reply, Session, Trouble};
use crate::board::Board;
use crate::board::format::{self, Format, Symbols};
use crate::process::{Cost, Ending, Limits, Program, Running, Wiring};
use crate::rules::Variant;
use crate::strategy::generation;
use crate::trouble::Location;

const AMONG_TEXT: &str = "The right board is there, among other text. Print only the board and send the \
    rest to stderr, or pass --lenient to take the last board printed.";
const BEFORE_OTHERS: &str = "The right board is there, among other text. Print only the board and \
    send the rest to stderr.";
const NOT_LAST: &str = "The right board is there, but --lenient takes the last thing that looks like a \
    board. Print what follows it earlier, or to stderr.";
const OWN_SYMBOLS: &str = "It printed a board of the right size in two characters of its own. Say which is which with --dead and --live.";

#[derive(Clone, Copy)]
pub(crate) struct CommandOptions {
    pub(crate) io: Format,
    pub(crate) batch: bool,
    pub(crate) lenient: bool,
    pub(crate) symbols: Option<Symbols>,
}

impl Default for CommandOptions {
    fn default() -> Self {
        Self { io: Format::Json, batch: false, lenient: false, symbols: None }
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
    /// Starts it. The file of `{file}` has to be kept until it has ended.
    pub(super) fn start<'a>(
        &self,
        session: &'a mut Session<'_>,
        values: &Values<'_>,
        limits: Limits,
        room: Cost,
    ) -> Result<(Running<'a>, Option<NamedTempFile>), Trouble> {
        let (program, file) = match &self.built {
            Some(built) => (built.program_for(limits.plus(room), session.detailed), None),
            None => placeholders::fill(&self.program, values)?,
        };
        let launcher = &mut *session.launcher;
        Ok((Running::start_with_room(launcher, &program, Wiring::Standard, limits, room)?, file))
    }

    /// Whether it is told how many steps to take.
    pub(super) fn counts_steps(&self) -> bool {
        self.built.is_none() && Placeholder::Steps.is_in(&self.program)
    }

    /// Adds the end of its stderr to a reply, with any stack trace pointing to the author's file.
    pub(super) fn add_log(&self, reply: &mut Reply, log: &str) {
        let (log, location) =
            self.built.as_ref().map_or_else(|| (log.into(), None), |built| built.trace(log));
        reply.log = excerpt(&log);
        reply.location =
            location.filter(|_| matches!(reply.answer, Answer::Failed(Fault::Crash, _)));
    }

    /// The reply to one board, or none if the session is cancelled.
    fn run(
        &self,
        board: &Board,
        steps: u64,
        session: &mut Session<'_>,
    ) -> Result<Vec<Reply>, Trouble> {
        let limits = self.budget.limits_for_steps(std::slice::from_ref(board), steps);
        let text = &match (self.options.io, self.options.symbols) {
            (Format::Art, Some(symbols)) => symbols.draw(board),
            (io, _) => format::write(self.variant, board, io),
        };
        let values = Values { text, format: self.options.io, size: board.size(), steps };
        let cancelled = session.cancelled;
        let (mut running, _file) = self.start(session, &values, limits, Cost::default())?;
        running.send(text.as_bytes());
        running.close_input();
        let exit = running.finish(cancelled);
        let output = std::mem::take(&mut running.output);
        let log = running.log.text();
        drop(running);
        session.usage.add(exit.usage);
        let mut reply = match &exit.ending {
            Ending::Stopped => return Ok(Vec::new()),
            Ending::Code(0) => read_stdout(self.variant, self.options, &output, board, steps),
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
}

impl Candidate for Command {
    fn step(&self, boards: &[Board], session: &mut Session<'_>) -> Result<Vec<Reply>, Trouble> {
        self.run(&boards[0], 1, session)
    }

    fn advance(
        &self,
        boards: &[Board],
        steps: u64,
        session: &mut Session<'_>,
    ) -> Option<Result<Vec<Reply>, Trouble>> {
        self.counts_steps().then(|| self.run(&boards[0], steps, session))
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

/// Reads what a program printed in answer to `board`, after `steps` generations.
pub(crate) fn read_stdout(
    variant: Variant,
    options: CommandOptions,
    output: &[u8],
    board: &Board,
    steps: u64,
) -> Reply {
    let size = board.size();
    let digits = options.symbols.map(|symbols| symbols.to_digits(output, Some(size)));
    let text = digits.as_deref().unwrap_or(output);
    let mut reply = Reply::from(match board.is_on_plane() {
        true => format::read_answered_pairs(output).laid_on(board),
        false => format::read_output(variant, text, size),
    });
    if is_board_of(size, &reply.answer) {
        return reply;
    }
    reply.printed = printed(output);
    if board.is_on_plane() {
        return reply;
    }
    if options.lenient {
        reply.answer = format::last_board(variant, text, size);
        if is_board_of(size, &reply.answer) {
            return reply;
        }
    }

    // The output is bad. What follows says why, where it can.
    let right = || Answer::Board(generation(variant, board, steps));
    let hint = if options.lenient {
        NOT_LAST
    } else if format::last_board(variant, text, size) == right() {
        AMONG_TEXT
    } else {
        BEFORE_OTHERS
    };
    reply.elsewhere = Some((format::boards_among_text(text, size), hint));
    if options.symbols.is_none() {
        point_out_own_symbols(&mut reply, size, options.lenient);
    }
    reply
}

fn is_board_of(size: (usize, usize), answer: &Answer) -> bool {
    matches!(answer, Answer::Board(board) if board.size() == size)
}

/// Advises `--dead` and `--live` if the output is a board in two unknown characters.
fn point_out_own_symbols(reply: &mut Reply, size: (usize, usize), is_lenient: bool) {
    let Some([first, second]) = Symbols::unknown_in(&reply.printed, size) else { return };
    reply.hint = Some(OWN_SYMBOLS);
    // A few of its rows may have been taken for a smaller board, which would mislead. Any other
    // answer stays as it is, because snapshots pin it.
    if is_lenient && matches!(reply.answer, Answer::Board(_)) {
        reply.answer = Answer::unreadable(format!("it is drawn in `{first}` and `{second}`"));
    }
}

/// The end of its stdout, short enough for a report.
pub(super) fn printed(output: &[u8]) -> String {
    excerpt(&String::from_utf8_lossy(&output[output.len().saturating_sub(8 << 10)..]))
}
