//! What grading adds to a candidate's result.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

pub(crate) const FULL_SCORE: u8 = 100;

#[derive(Default)]
pub(crate) struct Student {
    /// With the id, where the download gives one. No two students of a class have the same.
    pub(crate) name: String,
    /// These two are known only where the download tells them.
    pub(crate) id: Option<String>,
    pub(crate) late: Option<bool>,
    /// Out of [`FULL_SCORE`]. There is none where the judge cannot tell.
    pub(crate) score: Option<u8>,
    /// A sentence on how the score came about.
    pub(crate) score_reason: String,
    /// Sentences on the student's other files, such as those that were not judged.
    pub(crate) notes: Vec<String>,
    /// Why the score may be unfair, so that the teacher should look at it.
    pub(crate) review: Vec<Review>,
    /// Where in the download each file that the result names came from.
    pub(crate) origins: BTreeMap<PathBuf, PathBuf>,
}

/// A reason for the teacher to look at a score.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Review {
    Low,
    NoCode,
    NoStepSeen,
    OtherFile,
    RefusedFile,
    UnreadFile,
    FailingRival,
    UnfinishedSearch,
    SkippedCases,
}

impl Review {
    pub(crate) fn sentence(self) -> &'static str {
        match self {
            Self::Low => "The score is low, and more than a stub was sent.",
            Self::NoCode => "Files were sent, and no code was found in them.",
            Self::NoStepSeen => "No file shows a step, so the wrong one may have been judged.",
            Self::OtherFile => "The file fails, and another was sent that may be the solution.",
            Self::RefusedFile => "The file fails, and another was refused.",
            Self::UnreadFile => "The file fails, and another is in a form that cannot be judged.",
            Self::FailingRival => "The file passes, and another solution that was sent may not.",
            Self::UnfinishedSearch => "The search for a fix did not finish.",
            Self::SkippedCases => "Cases were skipped for lack of time.",
        }
    }
}

impl Student {
    /// The sentences of [`Student::review`]. It is empty if there are none.
    pub(crate) fn review_reason(&self) -> String {
        self.review.iter().map(|reason| reason.sentence()).collect::<Vec<_>>().join(" ")
    }

    pub(crate) fn origin<'a>(&'a self, file: &'a Path) -> &'a Path {
        self.origins.get(file).map_or(file, PathBuf::as_path)
    }
}
