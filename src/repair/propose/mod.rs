//! Lists the changes that would undo the slips which people really make. Each file has one kind.

mod blocks;
mod bounds;
mod conditions;
mod operators;
mod rewrites;
mod tables;
mod usage;
mod values;

use std::collections::HashSet;

use super::change::Change;
use super::code::Code;
use crate::outcome::Judged;

const PROPOSERS: [fn(&Code<'_>) -> Vec<Change>; 6] = [
    tables::propose,
    rewrites::propose,
    conditions::propose,
    operators::propose,
    values::propose,
    blocks::propose,
];

/// What the failure says about where the slip is.
#[derive(Default)]
pub(super) struct Clues {
    causes: Vec<&'static str>,
    /// The line of the crash. No change adds or removes a line before the search starts, as a rule.
    pub(super) line: Option<usize>,
    /// Whether it does not end. Most tries then use up all their fuel, which is slow.
    pub(super) hangs: bool,
}

impl Clues {
    pub(super) fn of(judged: &Judged) -> Self {
        let (diagnosis, found) =
            (&judged.explanation.diagnosis, &judged.explanation.counterexample);
        let causes = diagnosis
            .iter()
            .flat_map(|named| named.also.iter().map(|also| also.id).chain([named.id]));
        let crash = found
            .as_ref()
            .and_then(|found| found.failure.location.as_ref())
            .or(judged.location.as_ref());
        let line = crash
            .filter(|crash| Some(&crash.file) == judged.path.as_ref() && crash.cell.is_none())
            .map(|crash| crash.line);
        Self { causes: causes.collect(), line, hangs: judged.verdict.is_limit() }
    }
}

/// All changes, the likeliest first, and each result once.
pub(super) fn propose(code: &Code<'_>, clues: &Clues) -> Vec<Change> {
    let mut changes: Vec<_> = PROPOSERS.iter().flat_map(|propose| propose(code)).collect();
    for change in &mut changes {
        let is_named = change.causes.split(' ').any(|cause| clues.causes.contains(&cause));
        let line = code.source.document.line_number(change.extent().start);
        // A crash comes from its own line, or from the test just above it.
        let is_near =
            clues.line.is_some_and(|crash| (crash.saturating_sub(1)..=crash).contains(&line));
        change.oddness -= 4 * u32::from(is_named) + 2 * u32::from(is_near);
    }
    changes.sort_by_key(|change| (change.oddness, change.extent().start));
    let mut known = HashSet::new();
    changes.retain(|change| {
        let lines = code.source.document.lines_of(&change.extent());
        let after = change.applied(code.source.text(), &lines);
        after != code.at(&lines) && known.insert((lines, after))
    });
    changes
}
