//! The ways in which a candidate can fail to give a board, and where in its file that happened.

use std::path::PathBuf;
use std::{fmt, io};

use serde::{Deserialize, Serialize};

/// The ways of not giving a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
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

/// What the hints of a reply are about.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum HintKind {
    /// This one answer.
    #[default]
    Answer,
    /// The function may be written for another `--contract`.
    Contract,
    /// The program does not keep to the `--batch` protocol.
    Protocol,
}

/// A place in an author's file. Lines and columns count from 1, in the file as saved.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Location {
    #[serde(serialize_with = "lossy")]
    pub(crate) file: PathBuf,
    /// In a notebook, which cell. The line then counts from that cell's first.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) cell: Option<usize>,
    pub(crate) line: usize,
    pub(crate) column: Option<usize>,
}

fn lossy<S: serde::Serializer>(path: &std::path::Path, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(&path.display())
}

/// `life.py:14:9`, or `life.ipynb:cell 2:14:9`.
impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cell = self.cell.map(|cell| format!("cell {cell}:")).unwrap_or_default();
        let column = self.column.map(|column| format!(":{column}")).unwrap_or_default();
        write!(f, "{}:{cell}{}{column}", self.file.display(), self.line)
    }
}

/// A failure that belongs to no board, and ends the judging of the candidate.
#[derive(Clone, Debug)]
pub(crate) struct Trouble {
    pub(crate) fault: Fault,
    pub(crate) message: String,
    /// The places in the author's files that it is about, the first one foremost.
    pub(crate) locations: Vec<Location>,
}

impl Trouble {
    pub(crate) fn new(fault: Fault, message: impl Into<String>) -> Self {
        Self { fault, message: message.into(), locations: Vec::new() }
    }

    pub(crate) fn build(message: impl Into<String>) -> Self {
        Self::new(Fault::Build, message)
    }

    pub(crate) fn judge(message: impl Into<String>) -> Self {
        Self::new(Fault::Judge, message)
    }

    pub(crate) fn interrupted() -> Self {
        Self::judge("the run was interrupted")
    }
}

impl From<io::Error> for Trouble {
    fn from(error: io::Error) -> Self {
        Self::judge(format!("the judge could not prepare or run the program: {error}"))
    }
}
