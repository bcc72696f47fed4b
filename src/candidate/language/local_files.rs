//! Reads a source file and the local files that it includes.

use std::fs;
use std::path::{Component, Path, PathBuf};

use super::Language;
use crate::board::format::decode_lossy;
use crate::files;

const MAX_BYTES: u64 = 2 << 20;
const MAX_LOCAL_FILES: usize = 200;
/// Only these are copied along, so that an include cannot fetch a secret into the sandbox.
const HEADER_EXTENSIONS: &[&str] = &["h", "hh", "hpp", "hxx", "inc", "inl", "tcc"];

pub(super) fn read_text(path: &Path) -> Result<String, String> {
    // Opening a pipe would wait for ever.
    if fs::metadata(path).is_ok_and(|meta| !meta.is_file()) {
        return Err(format!("cannot read {}: it is not a readable, ordinary file", path.display()));
    }
    let bytes = files::read(path, MAX_BYTES).map_err(|error| error.to_string())?;
    Ok(decode_lossy(&bytes).replace("\r\n", "\n").replace('\r', "\n"))
}

/// Follows includes from file to file.
pub(super) fn local_files(path: &Path, text: &str, language: &Language) -> Vec<(PathBuf, String)> {
    let is_code = |path: &Path| {
        Language::of_extension(path).is_some()
            || path
                .extension()
                .is_some_and(|found| HEADER_EXTENSIONS.iter().any(|known| found == *known))
    };
    let mut found: Vec<(PathBuf, String)> = Vec::new();
    let mut pending: Vec<PathBuf> =
        (language.includes)(text).into_iter().map(PathBuf::from).collect();
    while let Some(local) = pending.pop().filter(|_| found.len() < MAX_LOCAL_FILES) {
        let local = normalise(&local);
        if local.is_absolute() || found.iter().any(|known| known.0 == local) {
            continue;
        }
        let real = path.with_file_name(&local).canonicalize().ok().filter(|real| is_code(real));
        if let Some(text) = real.and_then(|real| read_text(&real).ok()) {
            pending
                .extend((language.includes)(&text).iter().map(|next| local.with_file_name(next)));
            found.push((local, text));
        }
    }
    found
}

/// Resolves `.` and `..` by the names alone.
pub(super) fn normalise(path: &Path) -> PathBuf {
    let mut normal = PathBuf::new();
    for part in path.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if normal.file_name().is_some() => drop(normal.pop()),
            part => normal.push(part),
        }
    }
    normal
}
