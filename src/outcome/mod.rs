//! What a run found, as plain data.

mod explanation;
mod failure;
mod fates;
mod fix;
mod form;
mod frames;
mod offer;
mod snapshot;
mod student;
mod tally;
mod transcript;
mod verdict;

use std::collections::BTreeSet;
use std::path::PathBuf;

pub(crate) use explanation::{
    Also, Complexity, Counterexample, Diagnosis, Explanation, Figure, Space, Time,
};
pub(crate) use failure::{AmongSteps, Failure};
pub(crate) use fates::{FATES, Fates};
pub(crate) use fix::{
    ChangedLine, Edit, FirstStep, Fix, Gain, Listing, Repair, StillWrong, Suggest,
};
pub(crate) use frames::{Frames, Neighbourhoods, WrongFrame};
pub(crate) use offer::Offer;
pub(crate) use snapshot::{SnapshotChange, SnapshotState};
pub(crate) use student::{FULL_SCORE, Review, Student};
pub(crate) use tally::{Sizes, Tally};
pub(crate) use transcript::Transcript;
pub(crate) use verdict::Status;
pub use verdict::Verdict;

use crate::board::Answer;
use crate::rules::{Edges, Variant};
use crate::suite::Suite;
use crate::trouble::{Location, Trouble};
pub(crate) use form::FormSummary;

/// One whole run.
#[derive(Default)]
pub(crate) struct Outcome {
    pub(crate) cases: u64,
    pub(crate) variant: Variant,
    /// Says how many boards the variant leaves out and why, if it leaves out any.
    pub(crate) left_out: Option<String>,
    pub(crate) candidates: Vec<Judged>,
    /// Whether the candidates are the students of a class.
    pub(crate) is_class: bool,
    /// The name of the layout in which a class's download was read.
    pub(crate) layout: Option<String>,
    /// The course site's sheet with the scores filled in, if one was given.
    pub(crate) gradebook: Vec<u8>,
    /// Files in a folder of submissions that are no candidates.
    pub(crate) passed_over: Vec<PathBuf>,
    /// Whether the cases include all those of `--exhaustive`.
    pub(crate) exhaustive: bool,
    pub(crate) fuzz_seed: Option<u64>,
    pub(crate) interrupted: bool,
    /// The snapshots that do not match, if any were compared.
    pub(crate) snapshots: Option<Vec<SnapshotChange>>,
    /// Sentences on the snapshots that are no failure, such as how to upgrade them.
    pub(crate) snapshot_notes: Vec<String>,
}

/// One candidate's result.
pub(crate) struct Judged {
    pub(crate) name: String,
    /// How it was run, where the name does not say.
    pub(crate) description: Option<String>,
    /// How its step was called, unless as on LeetCode.
    pub(crate) form: Option<FormSummary>,
    /// How its output was read, if it was judged by the generations that it printed.
    pub(crate) frames: Option<Frames>,
    /// What its cases were judged by, unless it never got that far. That is the run's variant, at
    /// the size that its code is written for and with the edges that `--edges any` chose.
    pub(crate) variant: Option<Variant>,
    /// The edges that `--edges any` chose.
    pub(crate) chosen_edges: Option<Edges>,
    pub(crate) verdict: Verdict,
    pub(crate) offer: Option<Offer>,
    /// The reason for a verdict that no failing case explains, such as a compiler's message.
    pub(crate) message: Option<String>,
    /// Where in the author's file the build failed.
    pub(crate) location: Option<Location>,
    pub(crate) repair: Repair,
    /// How much of the fix the reports give away.
    pub(crate) suggest: Suggest,
    /// Its source, where a report is to show it.
    pub(crate) listing: Option<Listing>,
    pub(crate) warnings: BTreeSet<String>,
    pub(crate) tally: Tally,
    pub(crate) explanation: Explanation,
    pub(crate) complexity: Option<Complexity>,
    /// Its source file, if it is one.
    pub(crate) path: Option<PathBuf>,
    /// The command that judges it again, without the choice of cases. Empty if there is none.
    pub(crate) rerun: Vec<String>,
    /// What it did with each board of `--board`.
    pub(crate) transcripts: Vec<Transcript>,
    /// Whose it is and what it scored, when a class is graded.
    pub(crate) student: Option<Student>,
}

impl Judged {
    /// Accepted only if every case passed. `trouble` is what ended the run early, if anything.
    pub(crate) fn new(name: String, tally: Tally, trouble: Option<Trouble>) -> Self {
        let mut warnings = BTreeSet::new();
        let location = trouble.as_ref().and_then(|trouble| trouble.locations.first().cloned());
        let trouble = trouble.map(|trouble| {
            (Verdict::of_fault(trouble.fault), trouble.message.trim_end().to_owned())
        });
        let (verdict, message) = match (tally.failures.first(), trouble) {
            (Some(first), trouble) => {
                warnings
                    .extend(trouble.map(|(_, message)| format!("the run ended early: {message}")));
                (first.verdict, None)
            }
            (None, Some((verdict, message))) => (verdict, Some(message)),
            (None, None) if tally.passed > 0 && tally.skipped == 0 => (Verdict::Accepted, None),
            (None, None) => (Verdict::JudgeError, Some("not every case was run".into())),
        };
        Self {
            name,
            description: None,
            form: None,
            frames: None,
            variant: None,
            chosen_edges: None,
            verdict,
            offer: None,
            message,
            location,
            repair: Repair::NotSought,
            suggest: Suggest::default(),
            listing: None,
            warnings,
            tally,
            explanation: Explanation::default(),
            complexity: None,
            path: None,
            rerun: Vec::new(),
            transcripts: Vec::new(),
            student: None,
        }
    }

    /// The cases that it was judged on, given those of the run.
    pub(crate) fn cases(&self, of_run: &Suite) -> Suite {
        let own = self.variant.and_then(|variant| of_run.under(variant).ok());
        own.unwrap_or_else(|| of_run.clone())
    }

    /// What to call it among others: the student's name, or else its own.
    pub(crate) fn label(&self) -> &str {
        self.student.as_ref().map_or(&self.name, |student| &student.name)
    }

    /// Why it did not build, or else why it crashed on its first failing case.
    pub(crate) fn error(&self) -> Option<Trouble> {
        match (self.verdict, self.tally.failures.first().map(|first| &first.answer)) {
            (Verdict::BuildError, _) => Some(Trouble {
                locations: Vec::from_iter(self.location.clone()),
                ..Trouble::build(self.message.clone()?)
            }),
            (Verdict::RuntimeError, Some(Answer::Failed(fault, why))) => {
                Some(Trouble::new(*fault, why))
            }
            _ => None,
        }
    }

    /// Where the build failed, or else where it crashed on the counterexample.
    pub(crate) fn place(&self) -> Option<&Location> {
        let crash = || self.explanation.counterexample.as_ref()?.failure.location.as_ref();
        self.location.as_ref().or_else(crash)
    }
}

impl Outcome {
    pub(crate) fn new(suite: &Suite, candidates: Vec<Judged>) -> Self {
        Self {
            cases: suite.len(),
            variant: suite.variant(),
            left_out: suite.left_out(),
            exhaustive: suite.is_exhaustive(),
            candidates,
            ..Self::default()
        }
    }

    pub(crate) fn status(&self) -> Status {
        let any =
            |test: fn(Verdict) -> bool| self.candidates.iter().any(|judged| test(judged.verdict));
        let failed = match &self.snapshots {
            Some(changes) => !changes.is_empty(),
            // Low scores are no failure of the grading.
            None if self.is_class => false,
            None => any(|verdict| verdict != Verdict::Accepted),
        };
        if self.interrupted {
            Status::Interrupted
        } else if any(|verdict| verdict == Verdict::JudgeError) {
            Status::JudgeFailed
        } else if failed {
            Status::Failed
        } else {
            Status::Success
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Verdict::{Accepted, JudgeError, WrongAnswer};
    use super::*;

    #[test]
    fn the_gravest_event_sets_the_status() {
        let status = |verdicts: &[Verdict], changes: Option<usize>, interrupted| {
            let judged =
                |&verdict| Judged { verdict, ..Judged::new(String::new(), Tally::new(1), None) };
            let change = |_| SnapshotChange {
                path: PathBuf::new(),
                state: SnapshotState::Differs,
                diff: String::new(),
            };
            let snapshots = changes.map(|count| (0..count).map(change).collect());
            Outcome {
                candidates: verdicts.iter().map(judged).collect(),
                snapshots,
                interrupted,
                ..Outcome::default()
            }
            .status() as u8
        };
        assert_eq!(status(&[Accepted], None, false), 0);
        assert_eq!(status(&[Accepted, WrongAnswer], None, false), 1);
        assert_eq!(status(&[WrongAnswer], Some(0), false), 0);
        assert_eq!(status(&[Accepted], Some(1), false), 1);
        assert_eq!(status(&[WrongAnswer, JudgeError], Some(1), false), 3);
        assert_eq!(status(&[JudgeError], None, true), 130);
    }
}
