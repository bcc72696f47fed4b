//! The `.snap` and `.snap.new` files of a folder, in insta's format.
//!
//! insta's macros call cargo and panic, so an installed binary uses only its reader.

use std::fs;
use std::path::{Path, PathBuf};

use super::candidate::field;
use crate::error::{Error, Result};
use crate::files;

const MAX_BYTES: u64 = 256 << 20;

/// The files in `folder` whose names end with `suffix`, in order.
pub(super) fn list(folder: &Path, suffix: &str) -> Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder).map_err(|cause| Error::io("open", folder, cause))?;
    let mut paths: Vec<_> = (entries.flatten().map(|entry| entry.path()))
        .filter(|path| path.to_string_lossy().ends_with(suffix))
        .collect();
    paths.sort();
    Ok(paths)
}

/// Where the replacement for the snapshot at `path` waits to be accepted.
pub(super) fn pending(path: &Path) -> PathBuf {
    path.with_extension("snap.new")
}

pub(super) fn write_pending(path: &Path, source: &str, body: &str) -> Result<()> {
    let source = serde_json::Value::from(source);
    files::write(
        &pending(path),
        format!("---\nsource: {source}\n---\n{}\n", body.trim()).as_bytes(),
    )
}

/// A snapshot's text, or `None` if the file is no snapshot.
pub(super) fn read(path: &Path) -> Option<String> {
    // insta would take an empty or garbled file for an empty snapshot.
    let text = String::from_utf8(files::read(path, MAX_BYTES).ok()?).ok()?;
    let mut lines = text.lines();
    (lines.next() == Some("---") && lines.any(|line| line == "---")).then_some(())?;
    Some(insta::Snapshot::from_file(path).ok()?.as_text()?.to_string())
}

/// Accepts all pending snapshots. Gives each one's path, and the failing verdict that it pins.
pub(crate) fn accept(folder: &Path) -> Result<Vec<(PathBuf, Option<String>)>> {
    let pending = list(folder, ".snap.new")?;
    // All are checked before any is accepted.
    let check = |path: &PathBuf| {
        read(path)
            .ok_or_else(|| Error::io("accept", path, "it is no snapshot; delete it and run again"))
    };
    let bodies = pending.iter().map(check).collect::<Result<Vec<_>>>()?;
    let accept = |(path, body): (&PathBuf, String)| {
        let target = path.with_extension("");
        fs::rename(path, &target).map_err(|cause| Error::io("write", &target, cause))?;
        let verdict = field(&body, "verdict");
        Ok((target, verdict.filter(|verdict| *verdict != "accepted").map(str::to_owned)))
    };
    pending.iter().zip(bodies).map(accept).collect()
}
