//! The verdicts, and the exit statuses that follow from them.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::trouble::Fault;

/// The result of judging. It displays as in the reports, for example `wrong-answer`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Verdict {
    /// Every case was answered, and rightly.
    Accepted,
    /// A board of the right size had a wrong cell.
    WrongAnswer,
    /// The answer was not a board of 0 and 1 of the right size.
    BadOutput,
    /// It crashed, panicked or exited with an error.
    RuntimeError,
    /// It took too long.
    TimeLimit,
    /// It used too much memory.
    MemoryLimit,
    /// It printed too much.
    OutputLimit,
    /// Its extra space grows with the board, where constant space was required.
    SpaceLimit,
    /// It could not be read or built.
    BuildError,
    /// The judge could not do its job, which is not the candidate's fault.
    JudgeError,
    /// A student sent nothing that can be judged. Only `life-judge grade` gives it.
    NoSubmission,
}

impl Verdict {
    /// Whether a case broke a limit. Such cases are too slow to repeat.
    pub(crate) fn is_limit(self) -> bool {
        matches!(self, Self::TimeLimit | Self::MemoryLimit | Self::OutputLimit)
    }

    pub(crate) fn of_fault(fault: Fault) -> Self {
        match fault {
            Fault::Unreadable => Self::BadOutput,
            Fault::Crash => Self::RuntimeError,
            Fault::Time => Self::TimeLimit,
            Fault::Memory => Self::MemoryLimit,
            Fault::Output => Self::OutputLimit,
            Fault::Build => Self::BuildError,
            Fault::Judge => Self::JudgeError,
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// The process's exit code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Status {
    Success = 0,
    Failed = 1,
    BadUsage = 2,
    JudgeFailed = 3,
    Interrupted = 130,
}
