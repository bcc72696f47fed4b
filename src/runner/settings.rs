//! The options of a run, once they have been checked.

use std::path::PathBuf;
use std::sync::Arc;

use crate::assess::Extras;
use crate::outcome::{Judged, Suggest, Verdict};
use crate::solution::CandidateOptions;

/// Hears a failing candidate's name and verdict before the slow search for a cause and a fix.
pub(crate) type OnVerdict = Arc<dyn Fn(&str, Verdict) + Send + Sync>;

/// Sees a failing candidate's result, with its board and its cause, before the search for a fix.
pub(crate) type OnExplained = Arc<dyn Fn(&Judged) + Send + Sync>;

/// How to run, whatever the cases and candidates are.
#[derive(Clone)]
pub(crate) struct Settings {
    pub(crate) options: CandidateOptions,
    pub(crate) jobs: usize,
    pub(crate) fail_fast: bool,
    pub(crate) extras: Extras,
    /// It is [`Suggest::None`] whenever no fix is to be looked for.
    pub(crate) suggest: Suggest,
    /// Whether a report shows the source files.
    pub(crate) keeps_listings: bool,
    /// Whether to keep all that a candidate says for every case. Only `--board` has so few.
    pub(crate) keeps_transcripts: bool,
    pub(crate) on_verdict: Option<OnVerdict>,
    pub(crate) on_explained: Option<OnExplained>,
    pub(crate) require_constant_space: bool,
    pub(crate) snapshots: Option<PathBuf>,
    /// The flags that a command needs to repeat a failure.
    pub(crate) rerun_flags: Vec<String>,
}

impl Settings {
    pub(super) fn tell_verdict(&self, name: &str, verdict: Verdict) {
        if let Some(on_verdict) = &self.on_verdict {
            on_verdict(name, verdict);
        }
    }
}
