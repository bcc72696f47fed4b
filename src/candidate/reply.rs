//! What comes back from a candidate. Whether it is right is for the judge to say.

use std::io;

use crate::board::format::Output;
use crate::board::{Board, Marked};
use crate::process::{Ending, Limits};
use crate::text;

/// A candidate's answer to one board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Answer {
    /// Of any size.
    Board(Board),
    Marked(Marked),
    /// No board came back. The text says why.
    Failed(Fault, String),
}

/// The ways of not giving a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fault {
    Unreadable,
    Crash,
    Time,
    Memory,
    Output,
    Build,
    /// Not the candidate's doing.
    Judge,
}

impl Fault {
    /// Whether the boards of one process can cause it together, with none at fault.
    pub(super) fn adds_up(self) -> bool {
        matches!(self, Self::Memory | Self::Output)
    }
}

impl From<Output> for Answer {
    fn from(output: Output) -> Self {
        match output {
            Output::Board(board) => Self::Board(board),
            Output::Marked(marked) => Self::Marked(marked),
            Output::Unreadable(why) => Self::Failed(Fault::Unreadable, why),
        }
    }
}

/// An answer, and what came with it.
#[derive(Clone, Debug)]
pub(crate) struct Reply {
    pub(crate) answer: Answer,
    /// A second answer that has to be right too.
    pub(crate) also: Option<Answer>,
    /// Boards that were seen but do not count, and what to say if the right one is among them.
    pub(crate) elsewhere: Option<(Vec<Board>, &'static str)>,
    pub(crate) hint: Option<&'static str>,
    /// The end of what it printed.
    pub(crate) printed: String,
    /// The end of its stderr, or a stack trace.
    pub(crate) log: String,
    /// Whether this board cost a process that would have taken more.
    pub(crate) ended_process: bool,
    pub(crate) reading: Option<Reading>,
}

/// What a gauge saw of one call.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Reading {
    pub(crate) figure: u64,
    /// The bytes that the solution held before the call.
    pub(crate) held: u64,
}

impl From<Answer> for Reply {
    fn from(answer: Answer) -> Self {
        Self {
            answer,
            also: None,
            elsewhere: None,
            hint: None,
            printed: String::new(),
            log: String::new(),
            ended_process: false,
            reading: None,
        }
    }
}

/// A failure that belongs to no board, and ends the judging of the candidate.
#[derive(Clone, Debug)]
pub(crate) struct Trouble {
    pub(crate) fault: Fault,
    pub(crate) message: String,
}

impl Trouble {
    pub(crate) fn build(message: impl Into<String>) -> Self {
        Self { fault: Fault::Build, message: message.into() }
    }

    pub(crate) fn judge(message: impl Into<String>) -> Self {
        Self { fault: Fault::Judge, message: message.into() }
    }

    pub(crate) fn interrupted() -> Self {
        Self::judge("the run was interrupted")
    }

    /// Why a program that ended like this gave no answer. `log` is the end of its stderr.
    pub(super) fn of_ending(ending: &Ending, limits: Limits, log: &str) -> Self {
        let seconds = |time: std::time::Duration| format!("{} s", time.as_millis() as f64 / 1000.0);
        let (fault, limit) = match ending {
            Ending::OutOfTime => (Fault::Time, seconds(limits.time)),
            Ending::Stalled => (Fault::Time, seconds(limits.waiting())),
            Ending::OutOfMemory => (Fault::Memory, text::bytes(limits.memory)),
            Ending::TooMuchOutput => (Fault::Output, text::bytes(limits.output)),
            Ending::Code(_) | Ending::Signal(_) if tells_of_no_memory(log) => {
                return Self { fault: Fault::Memory, message: NO_MEMORY.into() };
            }
            Ending::Code(_) | Ending::Signal(_) | Ending::TooManyProcesses => {
                return Self { fault: Fault::Crash, message: format!("it {ending}") };
            }
            Ending::NotStarted(why) if why.starts_with("Exec format error") => {
                return Self::judge(format!("the program {ending}; a script needs a #! line"));
            }
            Ending::Stopped | Ending::NotStarted(_) | Ending::Lost => {
                return Self::judge(format!("the program {ending}"));
            }
        };
        Self { fault, message: format!("it {ending} (the limit is {limit})") }
    }

    /// Pins it on a board, unless it is the judge's own.
    pub(super) fn into_answer(self) -> Result<Answer, Self> {
        match self.fault {
            Fault::Judge => Err(self),
            fault => Ok(Answer::Failed(fault, self.message)),
        }
    }
}

impl From<io::Error> for Trouble {
    fn from(error: io::Error) -> Self {
        Self::judge(format!("the judge could not prepare or run the program: {error}"))
    }
}

pub(super) const ADDS_UP: &str = "its process went over the memory or output limit, and was started \
    again; that is no failure where the boards before had used up part of it";
pub(super) const NO_MEMORY: &str = "it asked for more memory than it could get";

/// One huge request is refused before any memory is used, and then looks like a crash.
fn tells_of_no_memory(log: &str) -> bool {
    const SIGNS: [&str; 7] = [
        "MemoryError",
        "std::bad_alloc",
        "heap out of memory",
        "runtime: out of memory",
        "memory allocation of ",
        "allocator is out of memory",
        "exceeds maximum supported size",
    ];
    SIGNS.iter().any(|sign| log.contains(sign))
}

/// The end of a text, short enough to keep for a report.
pub(super) fn excerpt(text: &str) -> String {
    const LINES: usize = 30;
    let mut lines: Vec<_> =
        text.trim_end().lines().rev().take(LINES + 1).map(|line| text::clip(line, 200)).collect();
    if let Some(first) = lines.get_mut(LINES) {
        *first = "...".into();
    }
    lines.reverse();
    lines.join("\n")
}
