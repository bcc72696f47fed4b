//! The cases built into the binary: the standard suite, and those that flags add.

use super::entry::{Boards, Entry};
use super::load::Loader;
use super::{MAX_CASES, Selection, generate};
use crate::error::{Error, Result};
use crate::text;

/// A step in the growth of the standard suite, counted from 1. A snapshot records the edition that
/// it pins, so cases that are added later do not break it.
///
/// The suite grows only by new files under a new edition. Released files never change their boards.
pub(crate) type Edition = u32;

/// Also the edition of every case that is not from the standard suite.
pub(crate) const FIRST_EDITION: Edition = 1;

macro_rules! case_files {
    ($($edition:literal: $($name:literal),*;)*) => {
        &[$($(($edition, ($name, include_str!(concat!("../../cases/", $name, ".yaml"))))),*),*]
    };
}

/// The edition, name and text of each file of `cases/`. Within an edition they are in the order of
/// their names, as in any folder.
pub(super) const FILES: &[(Edition, (&str, &str))] = case_files! {
    1: "examples", "little", "oscillators", "random", "shapes", "still-lifes";
    2: "extremes";
};

/// The edition of the standard file that has this text. It makes a copy of `cases/` on disk behave
/// just as the built-in suite does.
pub(super) fn edition_of(source: &str) -> Option<Edition> {
    let found = FILES.iter().find(|(_, (_, text))| text.lines().eq(source.lines()));
    found.map(|(edition, _)| *edition)
}

// The `+` keeps these ids apart from those of a user's `large.yaml`.
const LARGE: (&str, &str) = ("+large", include_str!("large.yaml"));
pub(super) const EXHAUSTIVE: (&str, &str) = ("+exhaustive", include_str!("exhaustive.yaml"));
const FUZZ: &str = "+fuzz";

/// The entries that `--large`, `--exhaustive` and `--fuzz` add after `entries`.
pub(super) fn added(selection: &Selection, entries: &[Entry]) -> Result<Vec<Entry>> {
    let mut loader = Loader::default();
    for (is_wanted, file) in [(selection.large, LARGE), (selection.exhaustive, EXHAUSTIVE)] {
        if is_wanted {
            loader.built_in(&file);
        }
    }
    let (mut added, _) = loader.finish()?;
    match selection.fuzz {
        None | Some((0, _)) => {}
        Some((count @ ..=MAX_CASES, seed)) => {
            let boards = Boards::Generated(generate::fuzz(count, seed));
            added.push(Entry::new(FUZZ, "random", vec!["fuzz".into()], boards));
        }
        Some(_) => {
            let limit = text::count(MAX_CASES, "case");
            return Err(Error::new(format!("--fuzz is over the limit of {limit}")));
        }
    }
    let top = |entry: &Entry| entry.id().split('/').next().map(String::from);
    let taken = (entries.iter().filter(|entry| entry.id().starts_with('+')))
        .filter_map(top)
        .find(|name| added.iter().any(|entry| entry.file() == name));
    match taken {
        Some(name) => Err(Error::new(format!(
            "ids that start with `{name}/` are kept for --{}; rename that case file",
            &name[1..]
        ))),
        None => Ok(added),
    }
}
