//! Confines a program: Landlock for files and signals, seccomp for the network and the rest.

#[cfg(target_os = "linux")]
mod calls;
#[cfg(target_os = "linux")]
#[path = "linux.rs"]
mod system;
#[cfg(not(target_os = "linux"))]
#[path = "unsupported.rs"]
mod system;

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

pub(super) use system::Confinement;
pub(crate) use system::check_support;

/// What a confined program may touch, besides the system folders and its scratch folder.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Access {
    /// Files and folders to read and run.
    pub(crate) read: Vec<PathBuf>,
    /// Folders to write in. Only compilers get any, and with them larger files and file modes.
    pub(crate) build_in: Vec<PathBuf>,
}

/// The whole environment of a confined program.
pub(super) fn environment(scratch: &Path) -> impl Iterator<Item = (OsString, OsString)> {
    [
        ("PATH", "/usr/local/bin:/usr/bin:/bin".as_ref()),
        ("LANG", "C.UTF-8".as_ref()),
        ("HOME", scratch.as_os_str()),
        ("TMPDIR", scratch.as_os_str()),
    ]
    .into_iter()
    .map(|(name, value)| (name.into(), value.into()))
}
