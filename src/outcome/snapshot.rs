//! How a run differs from its accepted snapshots.

use std::fmt;
use std::path::PathBuf;

pub(crate) struct SnapshotChange {
    /// The accepted snapshot, which may not exist.
    pub(crate) path: PathBuf,
    pub(crate) state: SnapshotState,
    pub(crate) diff: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum SnapshotState {
    Differs,
    Damaged,
    Missing,
    /// It pins a file that no longer exists. Nothing replaces it, so there is no diff.
    Gone,
}

/// Completes "the snapshot ...".
impl fmt::Display for SnapshotState {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Differs => "differs",
            Self::Damaged => "is damaged",
            Self::Missing => "is missing",
            Self::Gone => "pins a file that has gone",
        })
    }
}
