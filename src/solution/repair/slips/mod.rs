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
mod scopes;
mod sides;
mod statements;
mod syntax;
mod tables;
mod values;

use std::collections::{HashMap, HashSet};

pub(super) use catalogue::CATALOGUE;

use super::harm::Needed;
use super::slip::{Change, Offers, Route, ShownBy};
use super::view::Code;
use crate::solution::code::{Patched, Span, encloses};

/// How much likelier a slip is if the named cause points to it, and if it is on the crashing line.
const NAMED: u32 = 5;
const CRASHING: u32 = 4;
/// How much less likely a guess is to be what the compiler means.
const UNBUILT_GUESS: u32 = 12;
/// Up to this rarity, one slip is also looked for in several places at once.
const REPEATED: u32 = 35;
/// In how many places, if they differ in their names.
const MOST_ALIKE: usize = 4;

/// All changes to these files, the likeliest first, and each result once.
pub(super) fn propose(codes: &[Code<'_>], causes: &[&str], builds: bool) -> Vec<Change> {
    let mut all = Vec::new();
    for (file, code) in codes.iter().enumerate() {
        let mut changes = Vec::new();
        for slip in CATALOGUE {
            let applies = match slip.shown_by {
                // Where a compiler has checked the names, a crash is not about them.
                ShownBy::Prose | ShownBy::Message => {
                    code.complaint.is_some() && !(builds && code.spelling.is_typed)
                }
                ShownBy::Reading | ShownBy::Running => code.complaint.is_some() || builds,
            };
            let mut offers = Offers { code, slip, file, changes: Vec::new() };
            if applies {
                (slip.propose)(code, &mut offers);
            }
            offers.changes.retain(|change| !change.splices.is_empty());
            changes.extend(in_all_places(code, &offers.changes));
            changes.extend(offers.changes);
        }
        changes.retain_mut(|change| weigh(code, change, causes, builds));
        let needed = Needed::in_file(code);
        changes.retain(|change| needed.is_kept_by(change));
        changes.sort_by_key(|change| change.rarity);
        let mut known = HashSet::from([code.bare.text.clone()]);
        changes.retain(|change| {
            known.insert(Patched::new(&code.bare.text, change.splices.clone()).text)
        });
        all.extend(changes);
    }
    all.sort_by_key(|change| change.rarity);
    all
}

/// Moves a change up or down by what is known of the failure. False if it cannot help.
fn weigh(code: &Code<'_>, change: &mut Change, causes: &[&str], builds: bool) -> bool {
    let (line, sign) = (code.faulty_line(), change.slip.shown_by);
    let touches = |place: &Span| {
        change.splices.iter().any(|own| own.span.start <= place.end && place.start <= own.span.end)
    };
    let is_on_line = line.as_ref().is_some_and(touches);
    match (sign, builds) {
        (ShownBy::Prose | ShownBy::Message, _) => change.route = Route::Build,
        (ShownBy::Reading, false) => {
            change.rarity +=
                if is_on_line { 0 } else { change.rarity.saturating_sub(UNBUILT_GUESS) }
        }
        (ShownBy::Running, false) => {
            change.rarity += UNBUILT_GUESS;
            return code.complaint.as_ref().is_some_and(|found| touches(&(found.at..found.at)));
        }
        (_, true) => {
            let is_named = change.slip.causes.iter().any(|cause| causes.contains(cause));
            change.rarity -= NAMED * u32::from(is_named) + CRASHING * u32::from(is_on_line);
        }
    }
    true
}

/// One change for each set of places where the same change is proposed in the same setting.
fn in_all_places(code: &Code<'_>, changes: &[Change]) -> Vec<Change> {
    let (mut index, mut sets) = (HashMap::new(), Vec::<Vec<&Change>>::new());
    for change in changes.iter().filter(|c| {
        c.rarity <= REPEATED && matches!(c.slip.shown_by, ShownBy::Reading | ShownBy::Running)
    }) {
        let extent = change.extent();
        let gist: Vec<_> =
            change.splices.iter().map(|own| (code.at(&own.span), &own.text)).collect();
        let around = code
            .operations
            .iter()
            .map(|found| &found.span)
            .chain(code.around("arguments", &extent));
        let around = around
            .filter(|span| encloses(span, &extent))
            .min_by_key(|span| span.len())
            .unwrap_or(&extent);
        let words = |hides_names: bool| -> Vec<&str> {
            code.tokens(around)
                .iter()
                .map(|word| if hides_names && code.is("name", word) { "" } else { code.at(word) })
                .collect()
        };
        let is_stored = code.writes().any(|left| left.start == extent.start);
        let settings = match change.slip.shown_by {
            ShownBy::Reading => vec![(None, Vec::new())],
            // A board is read in many settings, and what matters is only that it is read.
            _ if code.depth(&extent) > 0 || extent.is_empty() => {
                vec![(
                    Some((
                        code.function_of(code.tokens(&(0..extent.start)).last().unwrap_or(&extent)),
                        is_stored,
                    )),
                    Vec::new(),
                )]
            }
            _ => vec![(None, words(false)), (None, words(true))],
        };
        for setting in settings {
            let number = *index.entry((gist.clone(), setting)).or_insert(sets.len());
            sets.resize_with(sets.len().max(number + 1), Vec::new);
            if sets[number]
                .last()
                .is_none_or(|last| last.extent().end <= extent.start && last.extent() != extent)
            {
                sets[number].push(change);
            }
        }
    }
    let join = |set: &Vec<&Change>| {
        let mut whole = set[0].clone();
        for more in &set[1..] {
            whole.splices.extend(more.splices.clone());
            match (&mut whole.route, &more.route) {
                (Route::Within(all), Route::Within(more)) => all.extend(more.clone()),
                (Route::Statements(all), Route::Statements(more)) => all.extend(more.clone()),
                (route, _) => *route = Route::Build,
            }
        }
        whole.rarity = if whole.slip.shown_by == ShownBy::Reading {
            whole.rarity - 1
        } else {
            whole.rarity + 7
        };
        whole
    };
    // Many tests that are only alike, as in eight cases that are each wrong, are no single slip.
    let loose: HashSet<_> =
        index.iter().filter(|(key, _)| key.1.1.contains(&"")).map(|found| *found.1).collect();
    let is_one_slip = |(number, set): &(usize, &Vec<&Change>)| {
        set.len() > 1 && (set.len() <= MOST_ALIKE || !loose.contains(number))
    };
    sets.iter().enumerate().filter(is_one_slip).map(|found| join(found.1)).collect()
}
