//! What comes back from a candidate. Whether it is right is for the judge to say.

use crate::board::{Answer, Board};
use crate::process::{Ending, Limits};
use crate::text;
use crate::trouble::{Fault, Location, Trouble};

impl Fault {
    /// Whether the boards of one process can cause it together, with none at fault.
    pub(super) fn adds_up(self) -> bool {
        matches!(self, Self::Memory | Self::Output)
    }
}

/// An answer, and what came with it.
#[derive(Clone, Debug)]
pub(crate) struct Reply {
    pub(crate) answer: Answer,
    /// A second answer that has to be right too.
    pub(crate) also: Option<Answer>,
    /// What a solution's function returned, if anything. Only a detailed session keeps it.
    pub(crate) returned: Option<Answer>,
    /// Boards that were seen but do not count, and what to say if the right one is among them.
    pub(crate) elsewhere: Option<(Vec<Board>, &'static str)>,
    pub(crate) hint: Option<&'static str>,
    /// The end of what it printed.
    pub(crate) printed: String,
    /// The end of its stderr, or a stack trace.
    pub(crate) log: String,
    /// Where in the author's file it crashed.
    pub(crate) location: Option<Location>,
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
            returned: None,
            elsewhere: None,
            hint: None,
            printed: String::new(),
            log: String::new(),
            location: None,
            ended_process: false,
            reading: None,
        }
    }
}

impl Trouble {
    /// Why a program that ended like this gave no answer. `log` is the end of its stderr.
    pub(crate) fn of_ending(ending: &Ending, limits: Limits, log: &str) -> Self {
        let seconds = |time: std::time::Duration| format!("{} s", time.as_millis() as f64 / 1000.0);
        let (fault, limit) = match ending {
            Ending::OutOfTime => (Fault::Time, seconds(limits.time)),
            Ending::Stalled => (Fault::Time, seconds(limits.waiting())),
            Ending::OutOfMemory => (Fault::Memory, text::bytes(limits.memory)),
            Ending::TooMuchOutput => (Fault::Output, text::bytes(limits.output)),
            Ending::Code(_) | Ending::Signal(_) if tells_of_no_memory(log) => {
                return Self::new(Fault::Memory, NO_MEMORY);
            }
            Ending::Code(_) | Ending::Signal(_) | Ending::TooManyProcesses => {
                return Self::new(Fault::Crash, format!("it {ending}"));
            }
            Ending::NotStarted(why) if why.starts_with("Exec format error") => {
                return Self::judge(format!("the program {ending}; a script needs a #! line"));
            }
            Ending::Stopped | Ending::NotStarted(_) | Ending::Lost => {
                return Self::judge(format!("the program {ending}"));
            }
        };
        Self::new(fault, format!("it {ending} (the limit is {limit})"))
    }

    /// Pins it on a board, unless it is the judge's own.
    pub(super) fn into_answer(self) -> Result<Answer, Self> {
        match self.fault {
            Fault::Judge => Err(self),
            fault => Ok(Answer::Failed(fault, self.message)),
        }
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
