//! What is judged: strategies, commands and solutions, behind one trait.

mod batch;
pub(crate) mod blame;
mod budget;
mod command;
mod function;
mod placeholders;
pub(crate) mod reply;
mod ring;

pub(crate) use budget::Budget;
pub(crate) use command::{BuiltProgram, Command, CommandOptions, read_stdout};
pub(crate) use function::{Counting, Function};
pub(crate) use placeholders::Placeholder;
pub(crate) use reply::{Reading, Reply};
pub(crate) use ring::with_edges;

use crate::board::{Answer, Board};
use crate::process::Session;
use crate::trouble::{Fault, Trouble};

/// Something that steps boards.
pub(crate) trait Candidate: Sync {
    /// Answers the first boards in one fresh process: as many as that process takes, and at
    /// least one unless the session is cancelled.
    fn step(&self, boards: &[Board], session: &mut Session<'_>) -> Result<Vec<Reply>, Trouble>;

    /// As [`Candidate::step`], for each board after `steps` generations, which are at least 2.
    /// `None` if it has no way of its own to take several: it is then run again on its own answer.
    fn advance(
        &self,
        _boards: &[Board],
        _steps: u64,
        _session: &mut Session<'_>,
    ) -> Option<Result<Vec<Reply>, Trouble>> {
        None
    }

    /// Whether it keeps an object between steps, or takes a count of them, so that one right step
    /// says little of the next. Once it has passed, it is judged again through
    /// [`Candidate::advance`], on two steps, and a sample of the cases on more.
    fn needs_second_step(&self) -> bool {
        false
    }

    /// Whether a process takes more than one board.
    fn shares_process(&self) -> bool;

    /// Whether it is a source file that the judge built, and starts once for each board.
    fn is_source_command(&self) -> bool {
        false
    }

    /// Says how it is run, where its name does not: "Python solution, Solution.gameOfLife".
    fn description(&self) -> Option<String> {
        None
    }

    /// The same candidate with its answers read in a second way, which is allowed as well.
    fn alternative(&self) -> Option<Box<dyn Candidate + '_>> {
        None
    }

    /// What to add to the general advice for the cause `cause_id`, in the terms of the
    /// candidate's own language.
    fn advice(&self, _cause_id: &str) -> Option<&'static str> {
        None
    }

    /// Its time and memory gauges, if it has any.
    fn meter(&self) -> Option<&dyn Meter> {
        None
    }
}

/// Measures a function from inside its process.
pub(crate) trait Meter {
    fn scale(&self) -> Scale;

    /// As [`Candidate::step`], with [`Reply::reading`] filled in.
    fn measure(
        &self,
        gauge: Gauge,
        boards: &[Board],
        session: &mut Session<'_>,
    ) -> Result<Vec<Reply>, Trouble>;
}

#[derive(Clone, Copy)]
pub(crate) enum Gauge {
    /// CPU nanoseconds of the call.
    Time,
    /// The most bytes in use during the call, beyond the board.
    Space,
}

/// The boards on which a language's memory gauge can tell a row from a board.
#[derive(Clone, Copy)]
pub(crate) struct Scale {
    /// The side of the square board.
    pub(crate) side: usize,
    /// The long side of the thin boards.
    pub(crate) length: usize,
    /// The same for a slow solution: the least at which a row of integers shows.
    pub(crate) shortest: usize,
    /// Bytes by which the gauge may wander.
    pub(crate) noise: u64,
    /// Bytes that the runtime may take for itself on a first call.
    pub(crate) slack: u64,
}

impl Scale {
    pub(crate) const USUAL: Self =
        Self { side: 512, length: 65_536, shortest: 4096, noise: 512, slack: 128 << 10 };
}
