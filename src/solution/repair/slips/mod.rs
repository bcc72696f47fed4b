//! Proposes the changes that would undo the slips which people really make. `catalogue` lists the
//! slips, and each other file has the functions of one family.

mod bounds;
mod calls;
mod catalogue;
mod conditions;
mod copies;
mod counts;
mod generations;
mod idioms;
mod indentation;
mod layout;
mod members;
mod names;
mod notes;
mod operators;
mod repeated;
mod scopes;
mod sides;
mod statements;
mod syntax;
mod tables;
mod values;

use std::collections::HashSet;

pub(super) use catalogue::CATALOGUE;

use super::harm::Needed;
use super::slip::{Change, Offers, Route, ShownBy, Slip};
use super::view::Code;
use crate::solution::code::Patched;

/// How much likelier a slip is if it is on the crashing line.
const CRASHING: u32 = 4;
/// How much less likely a guess is to be what the compiler means.
const UNBUILT_GUESS: u32 = 12;

/// All changes to these files, the likeliest first, and each result once.
pub(super) fn propose(codes: &[Code<'_>], builds: bool) -> Vec<Change> {
    let mut all = Vec::new();
    for (file, code) in codes.iter().enumerate() {
        let slips = CATALOGUE.iter().filter(|slip| may_explain(slip, code, builds));
        let mut changes: Vec<_> = slips.flat_map(|slip| changes_of(slip, code, file)).collect();
        changes.retain_mut(|change| weigh(code, change, builds));
        let needed = Needed::in_file(code);
        changes.retain(|change| needed.is_kept_by(change));
        changes.sort_by_key(|change| change.rarity);
        drop_duplicates(code, &mut changes);
        all.extend(changes);
    }
    all.sort_by_key(|change| change.rarity);
    all
}

/// Whether this kind of slip could be why the file fails.
fn may_explain(slip: &Slip, code: &Code<'_>, builds: bool) -> bool {
    let has_complaint = code.complaint.is_some();
    match slip.shown_by {
        // Where a compiler has checked the names, a crash is not about them.
        ShownBy::Prose | ShownBy::Message => has_complaint && !(builds && code.spelling.is_typed),
        ShownBy::Reading | ShownBy::Running => has_complaint || builds,
    }
}

/// What one slip proposes for one file, in single places and in several at once.
fn changes_of(slip: &'static Slip, code: &Code<'_>, file: usize) -> Vec<Change> {
    let mut offers = Offers { code, slip, file, changes: Vec::new() };
    (slip.propose)(code, &mut offers);
    offers.changes.retain(|change| !change.splices.is_empty());
    let mut changes = repeated::in_all_places(code, &offers.changes);
    changes.extend(offers.changes);
    changes
}

/// Keeps the first of the changes that give the same text, and none that gives the file itself.
fn drop_duplicates(code: &Code<'_>, changes: &mut Vec<Change>) {
    let text = &code.bare.text;
    let mut known = HashSet::from([text.clone()]);
    changes.retain(|change| known.insert(Patched::new(text, change.splices.clone()).text));
}

/// Moves a change up or down by what is known of the failure. False if it cannot help.
fn weigh(code: &Code<'_>, change: &mut Change, builds: bool) -> bool {
    match (change.slip.shown_by, builds) {
        (ShownBy::Prose | ShownBy::Message, _) => change.route = Route::Build,
        (ShownBy::Reading, false) => {}
        // Where the file does not build, a guess can help only at the compiler's error.
        (ShownBy::Running, false) => {
            change.rarity += UNBUILT_GUESS;
            return code.complaint.as_ref().is_some_and(|it| change.touches(&(it.at..it.at)));
        }
        (ShownBy::Reading | ShownBy::Running, true) => {
            if code.faulty_line().is_some_and(|line| change.touches(&line)) {
                change.rarity -= CRASHING;
            }
        }
    }
    true
}
