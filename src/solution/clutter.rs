//! The files and folders that tools make. `check` and `grade` leave them out at any depth.

use std::ffi::OsStr;

/// No student has such a name.
const FOLDERS: &[&str] = &["__pycache__", "node_modules", "site-packages", "venv"];

pub(crate) fn is_hidden(name: &OsStr) -> bool {
    name == "__MACOSX" || (name.as_encoded_bytes().starts_with(b".") && name != "..")
}

pub(crate) fn is_clutter(name: &OsStr) -> bool {
    is_hidden(name) || FOLDERS.iter().any(|folder| name == *folder)
}
