//! Where there is no fix: one edit that is shown to help.

use std::cmp::Reverse;

use super::checker::Checker;
use super::describe::describe;
use super::draft::{Draft, edits};
use super::slip::{Change, ShownBy};
use super::standing::Standing;
use crate::board::Answer;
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
    let error = Error::of(judged, &original, checker);
    // A guess that only changes the answers may be one of many that do.
    leads.retain(|lead| !before.answers() || lead.changes[0].slip.shown_by != ShownBy::Running);
    leads.sort_by_key(|lead| Reverse(lead.leads_to_a_build));
    leads.into_iter().take(MOST_JUDGED).find_map(|lead| {
        let draft = checker.draft(lead.changes);
        let after = checker.judge(&draft)?;
        let gain = before.gain(&Standing::of(&after, &draft))?;
        let next_error = Error::of(&after, &draft, checker);
        if gain == Gain::PassesError && next_error == error {
            return None;
        }
        let still_wrong = StillWrong {
            verdict: after.verdict,
            line: next_error.line,
            failed: after.tally.failed,
        };
        Some(FirstStep { change: describe(checker, draft.changes), gain, still_wrong })
    })
}

/// Whether there is no attempt at a step to help with: no loop, or no look at a cell.
fn is_stub(draft: &Draft) -> bool {
    let mentions = |word| draft.files.iter().any(|file| file.mentions(word));
    !(mentions("[") && ["for", "while", "foreach", "forEach", "map"].into_iter().any(mentions))
}

/// Why a draft does not build, or crashes.
#[derive(PartialEq)]
struct Error {
    /// In the author's own text.
    line: Option<usize>,
    /// The first line of the message, without its place.
    message: String,
}

impl Error {
    fn of(judged: &Judged, draft: &Draft, checker: &Checker<'_, '_>) -> Self {
        let place = draft.place_of_error(judged);
        let at = place.and_then(|place| draft.origin(place));
        let message = match judged.tally.failures.first().map(|first| &first.answer) {
            Some(Answer::Failed(_, why)) => why,
            _ => judged.message.as_deref().unwrap_or_default(),
        };
        let message = message.lines().next().unwrap_or_default();
        Self {
            line: at.map(|at| checker.files[0].document.line_number(at)),
            message: message.replace(&place.map(ToString::to_string).unwrap_or_default(), ""),
        }
    }
}
