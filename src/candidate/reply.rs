//! What comes back from a candidate. Whether it is right is for the judge to say.

use crate::board::{Answer, Board};
use crate::process::{Ending, Limits, Program, sandbox};
use crate::text;
use crate::trouble::{Fault, HintKind, Location, Trouble};

/// An answer, and what came with it.
#[derive(Clone, Debug)]
pub(crate) struct Reply {
    pub(crate) answer: Answer,
    /// A second answer that has to be right too, as under `--contract both`.
    pub(crate) also: Option<Answer>,
    /// What a solution's function returned, if anything. Only a detailed session keeps it.
    pub(crate) returned: Option<Answer>,
    /// Boards that do not count as the answer, such as one printed among other text, and the hint
    /// to give if the right board is one of them.
    pub(crate) elsewhere: Option<(Vec<Board>, &'static str)>,
    /// Advice to show if the answer is wrong. It has no part in the verdict.
    pub(crate) hint: Option<&'static str>,
    pub(crate) hint_kind: HintKind,
    /// The end of what it printed.
    pub(crate) printed: String,
    /// The end of its stderr, or a stack trace.
    pub(crate) log: String,
    /// Where in the author's file it crashed.
    pub(crate) location: Option<Location>,
    /// Whether this board ended a process that takes many boards, so that another has to start.
    pub(crate) ended_process: bool,
    pub(crate) reading: Option<Reading>,
    /// Whether the ring that was taken off its answer had a live cell.
    pub(crate) had_life_in_ring: bool,
}

/// What a gauge saw of one call.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Reading {
    /// Nanoseconds or bytes, depending on the gauge.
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
            hint_kind: HintKind::default(),
            printed: String::new(),
            log: String::new(),
            location: None,
            ended_process: false,
            reading: None,
            had_life_in_ring: false,
        }
    }
}

impl Reply {
    /// Makes the reply to `board.with_ring()` a reply to `board`.
    pub(crate) fn without_ring(mut self, board: &Board) -> Self {
        self.had_life_in_ring =
            matches!(&self.answer, Answer::Board(whole) if !whole.has_dead_ring());
        self.answer = self.answer.without_ring(board);
        self.also = self.also.map(|also| also.without_ring(board));
        self.returned = self.returned.map(|returned| returned.without_ring(board));
        if let Some((others, _)) = &mut self.elsewhere {
            *others = others.iter().filter_map(Board::without_ring).collect();
        }
        self
    }

    /// Points to `--no-sandbox` if `program` is confined and seems to have been refused something.
    /// Like any hint, it is shown only if the answer turns out to be wrong.
    pub(crate) fn suspect_sandbox(&mut self, program: &Program, ending: &Ending) {
        if program.sandbox.is_some() && sandbox::may_cause(ending) {
            self.hint = Some(SANDBOX);
        }
        self.look_for_refusal(program);
    }

    /// As [`Self::suspect_sandbox`], for a program that is still running.
    pub(crate) fn look_for_refusal(&mut self, program: &Program) {
        let message = match &self.answer {
            Answer::Failed(_, message) => message,
            Answer::Board(_) | Answer::Marked(_) | Answer::Cells(_) => "",
        };
        let texts = [message, &self.log, &self.printed];
        if program.sandbox.is_some() && texts.into_iter().any(sandbox::tells_of_refusal) {
            self.hint = Some(SANDBOX);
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
            Ending::Stopped | Ending::NotStarted(_) | Ending::NotAProgram | Ending::Lost => {
                return Self::judge(format!("the program {ending}"));
            }
        };
        Self::new(fault, format!("it {ending} (the limit is {limit})"))
    }

    /// Makes it one board's answer. Trouble of the judge's own belongs to no board, and stays an error.
    pub(crate) fn into_answer(self) -> Result<Answer, Self> {
        match self.fault {
            Fault::Judge => Err(self),
            fault => Ok(Answer::Failed(fault, self.message)),
        }
    }
}

pub(crate) const SANDBOX: &str = "The sandbox may be the cause: it keeps a program from your files \
    and the network, and limits its threads. If you trust the code, try --no-sandbox.";
pub(crate) const NO_MEMORY: &str = "it asked for more memory than it could get";

/// Whether a runtime says that it could not get memory. The system refuses one huge request
/// outright, so the program crashes without ever reaching our limit.
fn tells_of_no_memory(log: &str) -> bool {
    const SIGNS: [&str; 9] = [
        "MemoryError",                    // Python and Java
        "std::bad_alloc",                 // C++
        "allocator is out of memory",     // AddressSanitizer
        "exceeds maximum supported size", // AddressSanitizer
        "heap out of memory",             // JavaScript
        "runtime: out of memory",         // Go
        "memory allocation of ",          // Rust
        "OutOfMemoryException",           // C#
        "Out of memory",                  // C#
    ];
    SIGNS.iter().any(|sign| log.contains(sign))
}

/// The end of a text, short enough to keep for a report.
pub(crate) fn excerpt(text: &str) -> String {
    const LINES: usize = 30;
    let mut lines: Vec<_> =
        text.trim_end().lines().rev().take(LINES + 1).map(|line| text::clip(line, 200)).collect();
    if let Some(first) = lines.get_mut(LINES) {
        *first = "...".into();
    }
    lines.reverse();
    lines.join("\n")
}
