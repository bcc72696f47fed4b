//! One slip made in several places, such as `>` for `>=` in each of four tests. A single change
//! mends them all, and counts as one edit.

use std::collections::HashMap;

use crate::solution::code::{Span, encloses};
use crate::solution::repair::slip::{Change, Route, ShownBy};
use crate::solution::repair::view::Code;

/// A rarer slip is looked for in only one place at a time.
const MOST_RARITY: u32 = 35;
/// More tests that are only alike, as in eight cases that are each wrong, are no single slip.
const MOST_ALIKE: usize = 4;
/// How much less likely a guess is to be needed in all its places than in one.
const EVERYWHERE: u32 = 7;

/// What the places of one slip have in common.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Setting<'c> {
    /// The slip is evident, so it is one wherever it is.
    Anywhere,
    /// Reads of a board in one function, or else writes.
    Board { function: Span, is_stored: bool },
    /// Expressions with these very words.
    Same(Vec<&'c str>),
    /// Expressions with these words, whatever their variables.
    Alike(Vec<&'c str>),
}

/// The changes that make the same edit in the same setting, in the order of the text.
struct Group<'c> {
    setting: Setting<'c>,
    members: Vec<&'c Change>,
}

/// One change for each group of `changes` that make the same edit in the same [`Setting`].
pub(super) fn in_all_places(code: &Code<'_>, changes: &[Change]) -> Vec<Change> {
    let may_repeat = |change: &&Change| {
        change.rarity <= MOST_RARITY
            && matches!(change.slip.shown_by, ShownBy::Reading | ShownBy::Running)
    };
    let mut groups = Vec::new();
    let mut numbers = HashMap::new();
    for change in changes.iter().filter(may_repeat) {
        let splices = change.splices.iter();
        let edit: Vec<_> = splices.map(|own| (code.at(&own.span), &own.text)).collect();
        for setting in settings(code, change) {
            let number = *numbers.entry((edit.clone(), setting.clone())).or_insert_with(|| {
                groups.push(Group { setting, members: Vec::new() });
                groups.len() - 1
            });
            groups[number].add(change);
        }
    }
    groups.iter().filter(|group| group.is_one_slip()).map(Group::joined).collect()
}

fn settings<'c>(code: &'c Code<'_>, change: &Change) -> Vec<Setting<'c>> {
    if change.slip.shown_by == ShownBy::Reading {
        return vec![Setting::Anywhere];
    }
    let extent = change.extent();
    if code.depth(&extent) > 0 || extent.is_empty() {
        let word_before = code.tokens(&(0..extent.start)).last().unwrap_or(&extent);
        let is_stored = code.writes().any(|left| left.start == extent.start);
        return vec![Setting::Board { function: code.function_of(word_before), is_stored }];
    }
    let operations = code.operations.iter().map(|operation| &operation.span);
    let holders = operations.chain(code.around("arguments", &extent));
    let holders = holders.filter(|span| encloses(span, &extent));
    let expression = holders.min_by_key(|span| span.len()).unwrap_or(&extent);
    let words = code.tokens(expression).iter();
    let unnamed = |word| if code.is("name", word) { "" } else { code.at(word) };
    vec![
        Setting::Same(words.clone().map(|word| code.at(word)).collect()),
        Setting::Alike(words.map(unnamed).collect()),
    ]
}

impl<'c> Group<'c> {
    /// A change that overlaps the one before it is left out.
    fn add(&mut self, change: &'c Change) {
        let extent = change.extent();
        let follows = |last: Span| last.end <= extent.start && last != extent;
        if self.members.last().is_none_or(|last| follows(last.extent())) {
            self.members.push(change);
        }
    }

    fn is_one_slip(&self) -> bool {
        match self.setting {
            Setting::Alike(_) => (2..=MOST_ALIKE).contains(&self.members.len()),
            _ => self.members.len() >= 2,
        }
    }

    fn joined(&self) -> Change {
        let mut whole = self.members[0].clone();
        for more in &self.members[1..] {
            whole.splices.extend(more.splices.clone());
            match (&mut whole.route, &more.route) {
                (Route::Within(all), Route::Within(more)) => all.extend(more.clone()),
                (Route::Statements(all), Route::Statements(more)) => all.extend(more.clone()),
                (route, _) => *route = Route::Build,
            }
        }
        match self.setting {
            // An evident slip is mended in all its places before it is in any one.
            Setting::Anywhere => whole.rarity -= 1,
            _ => whole.rarity += EVERYWHERE,
        }
        whole
    }
}
