//! The bytes of a path that a user named, which may be a pipe or a device.

use std::fs::File;
use std::io;
use std::os::unix::fs::FileTypeExt;
use std::path::Path;
use std::time::Duration;

use rustix::fs::{Mode, OFlags};

use crate::error::{Error, Result};
use crate::files;

/// Enough for the largest board in the longest format that is written.
const MAX_FILE_BYTES: u64 = 640 << 20;
/// The limit for a pipe or a device, whose length is known only once it is in memory.
pub(crate) const MAX_STREAM_BYTES: u64 = 160 << 20;
/// How long a program has to open the other end of a named pipe.
const PIPE_GRACE: Duration = Duration::from_millis(500);

/// The bytes of a file that may hold a board.
pub(crate) fn read_whole(path: &Path) -> Result<Vec<u8>> {
    read_within(path, MAX_FILE_BYTES)
}

/// Reads at most `limit` bytes, and does not wait for ever on a pipe that has no writer.
pub(crate) fn read_within(path: &Path, limit: u64) -> Result<Vec<u8>> {
    match path.metadata().map(|meta| meta.file_type()) {
        Ok(kind) if kind.is_file() => files::read(path, limit),
        Ok(kind) if kind.is_fifo() => {
            read_pipe(path, limit.min(MAX_STREAM_BYTES)).map_err(|e| Error::io("read", path, e))
        }
        _ => files::read(path, limit.min(MAX_STREAM_BYTES)),
    }
}

fn read_pipe(path: &Path, limit: u64) -> io::Result<Vec<u8>> {
    // A plain open would wait for a writer. A read waits only if there is one.
    let flags = OFlags::RDONLY | OFlags::NONBLOCK | OFlags::CLOEXEC;
    let pipe = File::from(rustix::fs::open(path, flags, Mode::empty())?);
    rustix::fs::fcntl_setfl(&pipe, OFlags::empty())?;
    for wait in [Duration::ZERO, PIPE_GRACE] {
        std::thread::sleep(wait);
        let bytes = files::read_to_limit(&pipe, limit)?;
        if !bytes.is_empty() {
            return Ok(bytes);
        }
    }
    Err(io::Error::other("it is a pipe, and nothing was written to it"))
}
