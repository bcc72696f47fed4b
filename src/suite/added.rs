//! The cases that flags add to a suite.

use super::entry::{Boards, Entry};
use super::load::Loader;
use super::{MAX_CASES, Selection, generate};
use crate::error::{Error, Result};
use crate::text;

// The `+` keeps these ids apart from those of a user's `large.yaml`.
const LARGE: (&str, &str) = ("+large", include_str!("large.yaml"));
const LONG: (&str, &str) = ("+long", include_str!("long.yaml"));
pub(super) const EXHAUSTIVE: (&str, &str) = ("+exhaustive", include_str!("exhaustive.yaml"));
const FUZZ: &str = "+fuzz";

/// The entries that `--large`, `--long`, `--exhaustive` and `--fuzz` add after the suite's `own`.
pub(super) fn entries(selection: &Selection, own: &[Entry]) -> Result<Vec<Entry>> {
    let mut loader = Loader::default();
    let Selection { large, long, exhaustive, .. } = *selection;
    for (is_wanted, file) in [(large, LARGE), (long, LONG), (exhaustive, EXHAUSTIVE)] {
        if is_wanted {
            loader.built_in(&file);
        }
    }
    let (mut added, _) = loader.finish()?;
    match selection.fuzz {
        None | Some((0, _)) => {}
        Some((count @ ..=MAX_CASES, seed)) => {
            let boards = Boards::Generated(generate::fuzz(count, seed, selection.fuzz_min_side));
            added.push(Entry::new(FUZZ, "random", vec!["fuzz".into()], boards));
        }
        Some(_) => {
            let limit = text::count(MAX_CASES, "case");
            return Err(Error::new(format!("--fuzz is over the limit of {limit}")));
        }
    }
    let top = |entry: &Entry| entry.id().split('/').next().map(String::from);
    let taken = (own.iter().filter(|entry| entry.id().starts_with('+')))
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
