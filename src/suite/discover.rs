//! Finds the files of a folder that hold cases, in the order in which they run.

use std::collections::HashSet;
use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use crate::error::{Error, Result};
use crate::text;

const EXTENSIONS: [&str; 8] = ["yaml", "yml", "json", "in", "rle", "cells", "lif", "life"];

/// A path's extension in lower case, or nothing.
pub(super) fn extension(path: &Path) -> String {
    (path.extension().unwrap_or_default().to_string_lossy()).to_ascii_lowercase()
}

/// A path without its extension, as the FILE of an id.
pub(super) fn file_id(path: &Path) -> String {
    text::one_line(&path.with_extension("").to_string_lossy()).into_owned()
}

/// The files below `folder` whose extension may mean cases. Hidden ones are left out.
pub(super) fn files(folder: &Path) -> Vec<Result<PathBuf>> {
    // Links that fork and join again would make the walk exponential.
    let mut linked = HashSet::new();
    let mut is_new = |entry: &DirEntry| {
        !(entry.path_is_symlink() && entry.file_type().is_dir())
            || linked.insert(fs::canonicalize(entry.path()).ok())
    };
    let walk = WalkDir::new(folder)
        .follow_links(true)
        .sort_by(|a, b| sort_key(a.file_name()).cmp(&sort_key(b.file_name())))
        .into_iter()
        .filter_entry(|entry| entry.depth() == 0 || !is_hidden(entry.path()) && is_new(entry));
    let is_wanted = |path: &Path| EXTENSIONS.contains(&extension(path).as_str());
    walk.filter_map(|found| match found {
        Ok(entry) if entry.file_type().is_dir() || !is_wanted(entry.path()) => None,
        Ok(entry) => Some(regular(entry.path()).map(|()| entry.into_path())),
        Err(error) => {
            let path = error.path().unwrap_or(folder);
            let is_idle_link = path.is_symlink() && !path.exists() && !is_wanted(path);
            match error.io_error() {
                _ if path != folder && is_hidden(path) || is_idle_link => None,
                Some(cause) => Some(Err(Error::io("read", path, cause))),
                None => Some(Err(Error::io("read", path, "it is a link loop"))),
            }
        }
    })
    .collect()
}

fn is_hidden(path: &Path) -> bool {
    (path.file_name()).is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

/// Refuses a pipe or a device that nobody named on the command line, as reading it may never end.
pub(super) fn regular(path: &Path) -> Result<()> {
    match fs::metadata(path) {
        Ok(meta) if meta.is_file() => Ok(()),
        Ok(_) => Err(Error::io("read", path, "it is not a regular file")),
        Err(cause) => Err(Error::io("read", path, cause)),
    }
}

/// Orders names by their bytes, but numbers by value, so that `2.in` comes before `10.in`.
fn sort_key(name: &OsStr) -> (Vec<u8>, &OsStr) {
    let mut key = Vec::new();
    for run in (name.as_encoded_bytes()).chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit()) {
        if run[0].is_ascii_digit() {
            let digits = &run[run.iter().take_while(|&&digit| digit == b'0').count()..];
            key.extend([b'0', digits.len() as u8]);
            key.extend(digits);
        } else {
            key.extend(run);
        }
    }
    (key, name)
}

/// The answer files beside `NAME.in`.
pub(super) fn answers(input: &Path) -> impl Iterator<Item = PathBuf> {
    (["out", "ans", "OUT", "ANS"].into_iter())
        .map(|extension| input.with_extension(extension))
        .filter(|path| path.symlink_metadata().is_ok())
}

/// Whether a text whose extension does not say is a case file.
pub(super) fn holds_cases(text: &str) -> bool {
    let squeezed =
        |text: &str| -> String { (text.chars().filter(|c| !c.is_whitespace()).take(3)).collect() };
    let has_json_list = |key: &str| {
        text.split(&format!("\"{key}\"")).skip(1).any(|rest| squeezed(rest).starts_with(":["))
    };
    // A file with a `board` but no `cases` probably has a misspelt key, so it is read as cases to
    // get an error. The judge's own JSON reports hold boards too, and are left alone.
    has_json_list("cases")
        || has_json_list("board") && !has_json_list("candidates")
        || squeezed(text) == "[{\""
        || (text.lines()).any(|line| {
            line.starts_with("cases:") || line.starts_with('-') && line.contains("name:")
        })
}

/// Whether a YAML file holds the settings of a Kattis package: of the problem, of a group of
/// tests, or of the one test whose name it has.
pub(super) fn is_of_problem_package(path: &Path, text: &str) -> bool {
    const NAMES: [&str; 4] = ["problem", "submissions", "test_group", "testdata"];
    let has_such_a_name = NAMES.iter().any(|name| path.file_stem() == Some(name.as_ref()))
        || path.with_extension("in").is_file();
    // A case file with a misspelt key is still read, so that it gets its error.
    let has_entries = text::regex!(r"(?m)(^|[\s{,])(board|generate|cases)\s*:").is_match(text);
    has_such_a_name && !has_entries && !holds_cases(text)
}
