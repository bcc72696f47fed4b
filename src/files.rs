//! Bounded reads and atomic writes.

use std::fs::{self, File, Permissions};
use std::io::{self, Read, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use tempfile::NamedTempFile;

use crate::error::{Error, Result};
use crate::text;

/// Reads a whole file, refusing one of more than `limit` bytes.
pub(crate) fn read(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let read = || {
        let file = File::open(path)?;
        if file.metadata()?.len() > limit {
            return Err(too_large(limit));
        }
        read_to_limit(file, limit)
    };
    read().map_err(|cause| Error::io("read", path, cause))
}

/// The first bytes of a file, or none if it cannot be read.
pub(crate) fn head(path: &Path) -> Vec<u8> {
    let mut bytes = Vec::new();
    let _ = File::open(path).and_then(|file| file.take(256).read_to_end(&mut bytes));
    bytes
}

/// Reads to the end of a stream, refusing one of more than `limit` bytes.
pub(crate) fn read_to_limit(source: impl Read, limit: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(limit + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > limit {
        return Err(too_large(limit));
    }
    Ok(bytes)
}

pub(crate) fn too_large(limit: u64) -> io::Error {
    io::Error::other(format!("it is over the limit of {}", text::bytes(limit)))
}

/// Replaces `path` in one step, so that a reader sees the old content or the new, never a part.
pub(crate) fn write(path: &Path, content: &[u8]) -> Result<()> {
    let write = || {
        // Renaming over a device or a pipe would destroy it.
        if is_stream(path) {
            return File::options().append(true).open(path)?.write_all(content);
        }
        let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        let mut file = draft_beside(&target)?;
        file.write_all(content)?;
        file.persist(&target).map(drop).map_err(|e| e.error)
    };
    write().map_err(|cause| Error::io("write", path, cause))
}

/// Writes a new file in one step, and the folders that it needs. It never replaces anything.
pub(crate) fn create(path: &Path, content: &[u8]) -> Result<()> {
    if path.symlink_metadata().is_ok() {
        return Err(Error::io("create", path, "it already exists"));
    }
    let create = || {
        fs::create_dir_all(path.parent().unwrap_or(path))?;
        let mut file = draft_beside(path)?;
        file.write_all(content)?;
        file.persist_noclobber(path).map(drop).map_err(|e| e.error)
    };
    create().map_err(|cause| Error::io("create", path, cause))
}

/// Finds out whether [`write`] would work, and changes nothing.
pub(crate) fn check_writable(path: &Path) -> Result<()> {
    if path.is_dir() || path.as_os_str().as_encoded_bytes().ends_with(b"/") {
        return Err(Error::io("write", path, "it is a folder"));
    }
    if is_stream(path) {
        return Ok(());
    }
    draft_beside(path).map(drop).map_err(|cause| match cause.kind() {
        io::ErrorKind::NotFound => Error::io("write", path, "its folder does not exist"),
        kind => Error::io("write", path, kind),
    })
}

/// Whether it is a device or a pipe, and no file that is kept.
pub(crate) fn is_stream(path: &Path) -> bool {
    // These count by name: when a stream is redirected to a file, they look like that file.
    let is_descriptor =
        ["/dev/stdout", "/dev/stderr", "/dev/fd"].iter().any(|name| path.starts_with(name));
    is_descriptor || fs::metadata(path).is_ok_and(|meta| !meta.is_file() && !meta.is_dir())
}

fn draft_beside(path: &Path) -> io::Result<NamedTempFile> {
    let folder = path.parent().filter(|p| !p.as_os_str().is_empty());
    tempfile::Builder::new()
        .permissions(Permissions::from_mode(0o666))
        .tempfile_in(folder.unwrap_or(Path::new(".")))
}
