//! The options of a run, once they have been checked.

use std::path::PathBuf;

use super::Extras;
use crate::candidate::Setup;

/// How to run, whatever the cases and candidates are.
#[derive(Clone)]
pub(crate) struct Settings {
    pub(crate) setup: Setup,
    pub(crate) jobs: usize,
    pub(crate) fail_fast: bool,
    pub(crate) extras: Extras,
    pub(crate) require_constant_space: bool,
    pub(crate) snapshots: Option<PathBuf>,
    /// The flags that a command needs to repeat a failure.
    pub(crate) rerun_flags: Vec<String>,
}
