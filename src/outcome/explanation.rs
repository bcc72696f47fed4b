//! Why a candidate failed, and how its cost grows.

use std::fmt;

use serde::Serialize;

use super::Failure;
use crate::board::Board;

#[derive(Default)]
pub(crate) struct Explanation {
    pub(crate) counterexample: Option<Counterexample>,
    /// The first failing case at its first wrong generation, if it has several steps.
    pub(crate) first_wrong: Option<Failure>,
    pub(crate) diagnosis: Option<Diagnosis>,
    /// What all failures share, where no cause is named. Each is a sentence.
    pub(crate) in_common: Vec<String>,
    /// Whether one board was seen to get different answers.
    pub(crate) is_erratic: bool,
    /// Whether the known causes were tried, and none fits.
    pub(crate) has_no_known_cause: bool,
}

pub(crate) struct Counterexample {
    pub(crate) failure: Failure,
    /// The boards that the same process has to take first.
    pub(crate) after: Vec<Board>,
    /// Whether no row, column or live cell can go, as confirmed in a fresh process.
    pub(crate) is_minimal: bool,
}

impl From<Failure> for Counterexample {
    fn from(failure: Failure) -> Self {
        Self { failure, after: Vec::new(), is_minimal: false }
    }
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Diagnosis {
    pub(crate) id: &'static str,
    /// What the program does, as a clause with no capital and no full stop.
    pub(crate) summary: String,
    /// What usually causes it, and how to mend it.
    pub(crate) advice: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) also: Vec<Also>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) rule: Option<String>,
    /// The flags with which the program would pass, such as `--edges wrap`.
    #[serde(skip)]
    pub(crate) flags: Option<String>,
}

/// A cause that accounts for the answers only together with a diagnosis's first.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Also {
    pub(crate) id: &'static str,
    pub(crate) summary: String,
}

#[derive(Serialize)]
pub(crate) struct Complexity {
    pub(crate) space: Space,
    pub(crate) time: Time,
    /// Why the class is unknown, where it is.
    pub(crate) space_note: Option<String>,
    pub(crate) time_note: Option<String>,
    /// Extra bytes at the peak of a call.
    pub(crate) space_bytes: Vec<Figure>,
    /// CPU nanoseconds of a call.
    pub(crate) time_ns: Vec<Figure>,
}

impl Complexity {
    pub(crate) fn unknown(why: Option<&str>) -> Self {
        Self {
            space: Space::Unknown,
            time: Time::Unknown,
            space_note: why.map(Into::into),
            time_note: why.map(Into::into),
            space_bytes: Vec::new(),
            time_ns: Vec::new(),
        }
    }
}

/// A reading on a board of one size.
#[derive(Clone, Copy, Serialize)]
pub(crate) struct Figure {
    pub(crate) rows: usize,
    pub(crate) cols: usize,
    pub(crate) value: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Space {
    Constant,
    Row,
    Board,
    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Time {
    Linear,
    Superlinear,
    Unknown,
}

impl fmt::Display for Space {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

impl fmt::Display for Time {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}
