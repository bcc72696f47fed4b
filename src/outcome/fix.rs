//! The smallest change that makes a solution pass, and what the search for it came to.

use std::path::PathBuf;

use serde::Serialize;

use super::Verdict;
use crate::trouble::Location;

/// How much of a fix the reports give away.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub(crate) enum Suggest {
    /// The faulty lines, and the change that mends them
    #[default]
    Fix,
    /// Only the faulty lines
    Line,
    /// Do not look for a fix
    None,
}

/// What the search for a fix came to.
#[derive(Default)]
pub(crate) enum Repair {
    /// The candidate passed or is no source file, or the search is turned off.
    #[default]
    NotSought,
    NotFound,
    /// The time backstop ended the search, so another machine might find a fix.
    OutOfTime,
    /// The judge failed at a part of the search, for this reason, and found no fix in the rest.
    JudgeFault(String),
    Found(Fix),
    /// There is no fix, but one edit that helps.
    FirstStep(FirstStep),
}

impl Repair {
    /// How many edits the fix counts as, if there is one.
    pub(crate) fn cost(&self) -> Option<usize> {
        if let Self::Found(fix) = self { Some(fix.cost) } else { None }
    }

    /// The fix, or else the first step.
    pub(crate) fn change(&self) -> Option<&Fix> {
        match self {
            Self::Found(fix) | Self::FirstStep(FirstStep { change: fix, .. }) => Some(fix),
            _ => None,
        }
    }
}

/// One edit with which the file was judged again, and did better.
pub(crate) struct FirstStep {
    pub(crate) change: Fix,
    pub(crate) gain: Gain,
    pub(crate) still_wrong: StillWrong,
}

/// How a first step helps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Gain {
    /// The compiler gets past its first error, and stops at a later one.
    PassesError,
    Builds,
    StopsCrashing,
    /// Fewer cells are wrong.
    Closer,
}

/// The result of the file with its first step.
#[derive(Serialize)]
pub(crate) struct StillWrong {
    pub(crate) verdict: Verdict,
    /// The line of its error or crash, as the file is numbered before the change.
    pub(crate) line: Option<usize>,
    pub(crate) failed: u64,
}

/// A change to the author's files.
#[derive(Default)]
pub(crate) struct Fix {
    /// In the order of the files.
    pub(crate) edits: Vec<Edit>,
    /// Each changed line once, in the order of the file.
    pub(crate) lines: Vec<ChangedLine>,
    /// Each changed file, with the hunks of a unified diff of it as saved.
    pub(crate) hunks: Vec<(PathBuf, Vec<u8>)>,
    /// The catalogue's reason for each slip that it mends.
    pub(crate) slips: Vec<&'static str>,
    /// How many edits it counts as. Notes that become comments count as none.
    pub(crate) cost: usize,
}

pub(crate) struct Edit {
    pub(crate) location: Location,
    /// Empty where text is only added.
    pub(crate) old: String,
    pub(crate) new: String,
    /// A clause with no capital and no full stop. Code in it stands between backticks.
    pub(crate) why: String,
    /// The id of the slip that it mends.
    pub(crate) slip: &'static str,
}

/// A line before and after a fix, without its line end. Either can be several lines.
pub(crate) struct ChangedLine {
    /// The place of the first edit in it.
    pub(crate) location: Location,
    /// Its first line in the [`Listing`], from 1. Only in a notebook is that not the location's.
    pub(crate) number: usize,
    pub(crate) before: String,
    pub(crate) after: String,
    /// The reasons for its edits, each once.
    pub(crate) reasons: Vec<String>,
}

/// The text of a source file as it was judged. That of a notebook is its code cells.
pub(crate) struct Listing {
    pub(crate) file: PathBuf,
    pub(crate) text: String,
}
