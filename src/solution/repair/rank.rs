//! The order of the search's work. A lower rank goes first.
//!
//! A change that answers a message, or that is evident, has its rarity for a rank. So it is built
//! before the guesses, which wait for the switches.

use super::checker::ProbeResult;
use super::draft::Draft;
use super::slip::{Change, Route, ShownBy};
use super::view::Complaint;

/// The rank at which a draft that runs gets its switches.
pub(super) const SWITCHES: u32 = 36;
/// What each guess adds to the rank of the guesses after it.
pub(super) const GUESS: u32 = 100;
/// What is added to the other ways to mend a slip, once one has helped.
pub(super) const RIVAL: u32 = 10;

/// The rank of a build of this change alone. `None` if it is left to the switches.
pub(super) fn of_build(change: &Change, draft_builds: bool) -> Option<u32> {
    let is_guess = change.slip.shown_by == ShownBy::Running && draft_builds;
    match (is_guess, &change.route) {
        (false, _) => Some(change.rarity),
        (true, Route::Build) => Some(SWITCHES + change.rarity),
        (true, _) => None,
    }
}

/// What a change did about the compiler's message, or about a crash.
#[derive(Clone, Copy)]
pub(super) enum Progress {
    /// The draft now builds, or it runs and is no worse.
    Through,
    /// There is still a complaint, but about something else.
    Further,
}

/// A draft, and how it did.
type Tried<'a> = (&'a Draft, &'a ProbeResult);

impl Progress {
    /// What it adds to the rank of the work that follows. It is never 0, or a chain of changes
    /// that do no harm could use up the builds before the switches get their turn.
    pub(super) fn cost(self) -> u32 {
        match self {
            Self::Through => 4,
            Self::Further => 12,
        }
    }

    /// `None` if the change got nowhere, or made things worse.
    pub(super) fn of(
        change: &Change,
        (parent, before): Tried<'_>,
        (draft, now): Tried<'_>,
    ) -> Option<Self> {
        let shown_by = change.slip.shown_by;
        if now.builds != before.builds {
            return (now.builds && !draft.hides_entry()).then_some(Self::Through);
        }
        let (Some((file, old)), Some((new_file, new))) = (&before.complaint, &now.complaint) else {
            let is_worse = now.complaint.is_some() && shown_by != ShownBy::Reading;
            return (now.builds && !is_worse).then_some(Self::Through);
        };
        let old_place = if change.file == *file { change.shifted(old.at) } else { old.at };
        let has_moved = file != new_file || is_another(draft, *file, (old, old_place), new);
        let [errors_before, errors] = [parent, draft].map(|it| it.files[*file].facts.errors.len());
        let breaks_syntax = errors_before == 0 && errors > 0;
        // An evident slip is worth mending even if it is not the one that shows first.
        let is_evident = now.builds && shown_by == ShownBy::Reading;
        (has_moved && !breaks_syntax || is_evident).then_some(Self::Further)
    }
}

/// Whether `new` is on another line than the old complaint, or further along the same.
fn is_another(
    draft: &Draft,
    file: usize,
    (old, old_place): (&Complaint, usize),
    new: &Complaint,
) -> bool {
    let file = &draft.files[file];
    let line = |at: usize| file.document.line_number(at.min(file.text().len()));
    let says_more = new.message != old.message || new.at > old_place + 1;
    line(new.at) != line(old_place) || (new.at >= old_place && says_more)
}
