//! What candidates and snapshot files are called. Stored snapshots are found by these names.

use std::collections::HashMap;
use std::path::{Component, Path, PathBuf};

use sha2::{Digest, Sha256};

use crate::error::{Error, Result};
use crate::text;

/// The one name under which a candidate is pinned, however its path was typed.
pub(super) fn canonical(name: &str, is_path: bool) -> String {
    let name = portable(name, is_path);
    if is_path { plain_path(&name) } else { name }
}

/// Makes `subs/a.py` of `./subs//a.py`.
pub(super) fn plain_path(path: &str) -> String {
    let parts = Path::new(path).components().filter(|part| *part != Component::CurDir);
    parts.collect::<PathBuf>().display().to_string()
}

/// Refuses candidates that would share one snapshot. Each is a name, and whether that is a path.
pub(crate) fn check_names(candidates: impl Iterator<Item = (String, bool)>) -> Result<()> {
    let mut seen = HashMap::new();
    for (name, is_path) in candidates {
        if let Some(other) = seen.insert(canonical(&name, is_path), name.clone()) {
            return Err(Error::new(format!(
                "{other} and {name} would share one snapshot; give each once, by a relative path"
            )));
        }
    }
    Ok(())
}

/// The name with each absolute path made relative to the working folder, or cut to its last part.
pub(super) fn portable(name: &str, is_path: bool) -> String {
    let here = std::env::current_dir().unwrap_or_default();
    let shorten = |word: &str| {
        let (option, path) = word.split_at(word.find("=/").map_or(0, |at| at + 1));
        let path = Path::new(path);
        let short = path
            .strip_prefix(&here)
            .ok()
            .or(path.file_name().map(Path::new))
            .filter(|_| path.is_absolute());
        format!("{option}{}", short.unwrap_or(path).display())
    };
    match shlex::split(name).filter(|_| !is_path) {
        Some(words) => words.iter().map(|word| shorten(word)).collect::<Vec<_>>().join(" "),
        None => shorten(name),
    }
}

/// A name that is safe on any file system. If any character had to change, a hash is added, so
/// that `a/b` and `a_b` get different files.
pub(super) fn file_name(kind: &str, name: &str) -> String {
    let is_safe = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || "-.".contains(c);
    let safe: String = name
        .to_ascii_lowercase()
        .chars()
        .map(|c| if is_safe(c) { c } else { '_' })
        .take(80)
        .collect();
    match safe == name {
        true => format!("{kind}-{safe}"),
        false => format!("{kind}-{safe}-{}", text::hex(&Sha256::digest(name)[..4])),
    }
}
