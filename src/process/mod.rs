//! Starts, limits, confines and reaps programs. Knows nothing of Life.
//!
//! The judge never starts a candidate itself. Each worker owns a [`Launcher`]: a small copy of
//! this binary that starts one program at a time, watches its processes, and kills them all when
//! it ends or the judge goes away. A small parent keeps starts cheap and keeps the judge's size
//! out of the program's peak memory. The judge holds the pipes and decides on time and output.

mod clock;
mod ending;
pub(crate) mod interrupt;
mod launcher;
mod link;
mod pool;
mod resident;
mod running;
pub(crate) mod sandbox;
pub(crate) mod serve;
mod session;
mod spawn;
mod tail;
mod tree;

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use serde::{Deserialize, Serialize};

pub(crate) use ending::{Cost, Ending, Exit, Usage};
pub(crate) use launcher::Launcher;
pub(crate) use pool::Pool;
pub(crate) use resident::Resident;
pub(crate) use running::{Running, Wiring};
pub(crate) use session::{Postponing, Session};
pub(crate) use tail::Tail;

/// A program and the conditions that it runs under.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Program {
    /// The executable's absolute path, then its arguments.
    pub(crate) argv: Vec<OsString>,
    /// Variables set on top of the judge's environment, or of the sandbox's minimal one.
    pub(crate) env: Vec<(OsString, OsString)>,
    /// The working folder. By default the judge's, or in the sandbox a scratch folder.
    pub(crate) folder: Option<PathBuf>,
    pub(crate) sandbox: Option<sandbox::Access>,
}

/// What a program may use.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Limits {
    /// CPU time, over all its processes and threads.
    pub(crate) time: Duration,
    /// Resident bytes, over all its processes.
    pub(crate) memory: u64,
    /// Bytes on each of stdout and stderr.
    pub(crate) output: u64,
}

impl Limits {
    /// These limits, raised by `room`.
    pub(crate) fn plus(self, room: Cost) -> Self {
        Self {
            time: self.time.saturating_add(room.time),
            memory: self.memory.saturating_add(room.memory),
            output: self.output.saturating_add(room.output),
        }
    }

    /// The size of the stack. Endless recursion has to fill all of it before it crashes, so it is
    /// well under the memory limit. It has a ceiling because glibc reserves as much for each thread.
    pub(crate) fn stack(&self) -> u64 {
        // AddressSanitizer does not start on a stack that is no whole number of pages.
        (self.memory / 8).clamp(8 << 20, 256 << 20).next_multiple_of(64 << 10)
    }

    /// How long a program may sleep or block. Waiting for a busy CPU does not count.
    pub(crate) fn waiting(&self) -> Duration {
        self.time.saturating_add(self.time.max(Duration::from_secs(1)))
    }
}
