//! Writes a suite as `NAME.in` and `NAME.out` pairs, as other judges keep tests.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use super::discover::extension;
use super::{Case, Suite};
use crate::board::format::{self, Format};
use crate::error::{Error, Result};
use crate::{files, text};

/// Writes every case and the oracle's answer into `dir`, and gives the number of cases.
pub(crate) fn export(suite: &Suite, dir: &Path, format: Format) -> Result<u64> {
    let steps = suite.variant().steps.unwrap_or(1);
    if let Some(entry) = suite.entries().find(|entry| entry.steps() != steps) {
        return Err(Error::new(format!(
            "`{}` has {}, and a .in file has no place to say so; give all cases the same with --steps",
            entry.id(),
            text::count(entry.steps(), "step")
        )));
    }
    fs::create_dir_all(dir).map_err(|cause| Error::io("create", dir, cause))?;
    refuse_leftovers(suite, dir)?;
    for (input, case) in inputs(suite, dir) {
        let (board, answer) = suite.with_answer(&case);
        // The answer goes first, so that an interrupted export leaves no input without one.
        let write = |board| format::write(suite.variant(), board, format);
        files::write(&input.with_extension("out"), write(&answer).as_bytes())?;
        files::write(&input, write(&board).as_bytes())?;
    }
    Ok(suite.len())
}

/// Each case with its `.in` file, whose number keeps the order and tells similar ids apart.
fn inputs(suite: &Suite, dir: &Path) -> impl Iterator<Item = (PathBuf, Case)> {
    let width = suite.len().to_string().len();
    suite.entries().flat_map(super::Entry::cases).zip(1u64..).map(move |(case, number)| {
        let id = case.id.to_string();
        let words = (id.split(|c: char| !c.is_ascii_alphanumeric())).filter(|w| !w.is_empty());
        let mut name = words.fold(format!("{number:0width$}"), |name, word| name + "-" + word);
        name.truncate(100);
        (dir.join(name + ".in"), case)
    })
}

/// Refuses a folder that holds other tests, since they would later be taken for part of this suite.
fn refuse_leftovers(suite: &Suite, dir: &Path) -> Result<()> {
    let listing = fs::read_dir(dir).map_err(|cause| Error::io("read", dir, cause))?;
    let mut others: BTreeSet<PathBuf> = (listing.flatten().map(|entry| entry.path()))
        .filter(|path| matches!(extension(path).as_str(), "in" | "ans"))
        .collect();
    if !others.is_empty() {
        for (input, _) in inputs(suite, dir) {
            others.remove(&input);
        }
    }
    match others.first().and_then(|path| path.file_name()) {
        Some(name) => {
            let name = name.display();
            let cause = format!("it holds other tests, such as {name}; name an empty folder");
            Err(Error::io("export to", dir, cause))
        }
        None => Ok(()),
    }
}
