//! Where there is no fix: one edit that is shown to help.

use std::cmp::Reverse;

use super::checker::Checker;
use super::describe::describe;
use super::draft::{Draft, edits};
use super::slip::{Change, ShownBy};
use super::standing::Standing;
use crate::outcome::{FirstStep, Gain, Judged, StillWrong};

/// How many edits may be judged on the run's cases.
const MOST_JUDGED: usize = 4;
/// A rarer change needs the rest of a fix to bear it out.
const MOST_RARITY: u32 = 30;

/// The drafts of one edit that seemed to help during the search.
#[derive(Default)]
pub(super) struct Leads(Vec<Lead>);

struct Lead {
    changes: Vec<Change>,
    /// Whether it builds, or a draft that grew from it does.
    leads_to_a_build: bool,
}

impl Leads {
    /// Takes note of a draft that got somewhere.
    pub(super) fn add(&mut self, changes: &[Change], builds: bool) {
        let is_there = |own: &Change| changes.iter().any(|other| other.splices == own.splices);
        for lead in self.0.iter_mut().filter(|lead| lead.changes.iter().all(is_there)) {
            lead.leads_to_a_build |= builds;
        }
        if edits(changes) <= 1 && changes.iter().all(is_sure) {
            self.0.push(Lead { changes: changes.into(), leads_to_a_build: builds });
        }
    }
}

/// Whether one would make this change without knowing the rest of the fix.
fn is_sure(change: &Change) -> bool {
    match change.slip.shown_by {
        ShownBy::Prose | ShownBy::Message | ShownBy::Reading => change.rarity <= MOST_RARITY,
        // Most guesses that end a crash do it by never getting there.
        ShownBy::Running => change.is_common() || change.slip.id == "missing-bound",
    }
}

/// The likeliest of the leads with which the file does better on the run's cases.
pub(super) fn find(
    checker: &mut Checker<'_, '_>,
    judged: &Judged,
    Leads(mut leads): Leads,
) -> Option<FirstStep> {
    let original = checker.draft(Vec::new());
    if is_stub(&original) || original.file.other_language().is_some() {
        return None;
    }
    let before = Standing::of(judged, &original);
    let line = line_of_error(judged, &original, checker);
    // A guess that only changes the answers may be one of many that do.
    leads.retain(|lead| !before.answers() || lead.changes[0].slip.shown_by != ShownBy::Running);
    leads.sort_by_key(|lead| Reverse(lead.leads_to_a_build));
    leads.into_iter().take(MOST_JUDGED).find_map(|lead| {
        let draft = checker.draft(lead.changes);
        // Crashing is a step back from answering, and is slow to judge on every case.
        if before.answers() && checker.try_on_probes(&draft).penalty.is_none() {
            return None;
        }
        let after = checker.judge(&draft)?;
        let gain = before.gain(&Standing::of(&after, &draft))?;
        let next_line = line_of_error(&after, &draft, checker);
        // Another error on the same line may be the edit's own doing.
        if gain == Gain::PassesError && next_line == line {
            return None;
        }
        let still_wrong =
            StillWrong { verdict: after.verdict, line: next_line, failed: after.tally.failed };
        Some(FirstStep { change: describe(checker, draft.changes), gain, still_wrong })
    })
}

/// Whether there is no attempt at a step to help with: no loop, or no look at a cell.
fn is_stub(draft: &Draft) -> bool {
    let mentions = |word| draft.files.iter().any(|file| file.mentions(word));
    !(mentions("[") && ["for", "while", "foreach", "forEach", "map"].into_iter().any(mentions))
}

/// The line of the author's own text on which a draft fails to build, or crashes.
fn line_of_error(judged: &Judged, draft: &Draft, checker: &Checker<'_, '_>) -> Option<usize> {
    let at = draft.origin(draft.place_of_error(judged)?)?;
    Some(checker.files[0].document.line_number(at))
}
