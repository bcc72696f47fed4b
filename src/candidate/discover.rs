//! Finds the files to judge below a folder.

use std::collections::HashSet;
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::invocation::head;
use super::language::{Language, Source};
use crate::error::{Error, Result};

/// Folders that tools make. They hold much source and no submission.
const GENERATED: &[&str] = &["node_modules", "__pycache__", "__MACOSX"];

#[derive(Default)]
pub(crate) struct Found {
    pub(crate) candidates: Vec<PathBuf>,
    pub(crate) passed_over: Vec<PathBuf>,
}

/// A file is always a candidate. A folder gives its source files and programs, in name order.
pub(crate) fn discover(paths: &[PathBuf]) -> Result<Found> {
    let mut found = Found::default();
    for path in paths {
        if !fs::metadata(path).map_err(|cause| Error::io("open", path, cause))?.is_dir() {
            found.candidates.push(path.clone());
            continue;
        }
        let before = found.candidates.len();
        search(path, &mut found);
        if found.candidates.len() == before {
            return Err(Error::new(format!(
                "there is no source file or program to judge in {}",
                path.display()
            )));
        }
    }
    let mut seen = HashSet::new();
    found.candidates.retain(|path| seen.insert(path.clone()));
    Ok(found)
}

fn search(folder: &Path, found: &mut Found) {
    let mut walk = WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter();
    while let Some(entry) = walk.next() {
        match entry {
            Ok(entry) if is_unwanted(&entry) => {
                if entry.file_type().is_dir() {
                    walk.skip_current_dir();
                }
                found.passed_over.push(entry.into_path());
            }
            Ok(entry) if entry.file_type().is_dir() => {}
            Ok(entry) if is_candidate(entry.path()) => found.candidates.push(entry.into_path()),
            Ok(entry) => found.passed_over.push(entry.into_path()),
            // A folder that cannot be read may hide a submission, so it gets a failing row.
            Err(error) => found.candidates.extend(error.path().map(Path::to_owned)),
        }
    }
}

/// What a file is, as far as judging goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    /// Source that holds the entry function.
    Solution,
    /// Source with a `main` or a script's top-level code, and no entry function.
    Command,
    /// Source with neither, such as a helper or another exercise.
    Helper,
    /// Source in this language, which the judge does not build.
    Foreign(&'static str),
    /// No source at all.
    Other,
}

pub(crate) fn role(path: &Path) -> Role {
    match Source::read(path, None) {
        Ok(source) if source.has_entry() => Role::Solution,
        Ok(_) if Language::of_extension(path).is_none() => Role::Other,
        Ok(source) if source.has_main() => Role::Command,
        Ok(_) => Role::Helper,
        Err(_) => Role::Other,
    }
}

fn is_unwanted(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy();
    name.starts_with('.') || GENERATED.contains(&&*name)
}

fn is_candidate(path: &Path) -> bool {
    if path.is_dir() {
        return false;
    }
    // Notes and logs can mention code, so a file with no telling extension needs the function.
    let holds_entry = || Source::read(path, None).is_ok_and(|source| source.has_entry());
    Language::of_extension(path).is_some()
        || is_program(path)
        || (Language::may_guess(path) && holds_entry())
}

/// Whether it is marked executable and looks it. Archives from Windows mark every file.
pub(super) fn is_program(path: &Path) -> bool {
    let executable = fs::metadata(path)
        .is_ok_and(|meta| meta.is_file() && meta.permissions().mode() & 0o111 != 0);
    executable
        && [&b"\x7fELF"[..], b"\xcf\xfa\xed\xfe", b"#!"]
            .iter()
            .any(|magic| head(path).starts_with(magic))
}
