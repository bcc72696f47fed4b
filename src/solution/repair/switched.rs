//! A draft with many changes behind switches, in which sets of them are tried.

use std::cell::Cell;
use std::collections::{BTreeSet, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::time::Duration;

use super::checker::Checker;
use super::draft::Draft;
use super::probes::Probes;
use super::slip::Change;
use super::switches::Switches;
use super::task::Task;
use super::view::Code;
use crate::board::Answer;
use crate::solution::driver::Trials;
use crate::trouble::{Fault, Trouble};

/// How often it is built again, without the changes that did not compile.
const MOST_REBUILDS: usize = 8;
/// How many of the changes that improve on a parent are scored in full.
const MOST_SCORED: usize = 12;
/// Only the likeliest changes are added to a parent that is no help by itself.
const MOST_BLIND: usize = 250;

/// Changes that are on together, by their index.
pub(super) type Set = Vec<usize>;

/// A set that is not yet right, and how close it is.
#[derive(Clone, Default)]
pub(super) struct Scored {
    pub(super) set: Set,
    pub(super) penalty: u32,
    /// Whether it comes closer than it does without its last change.
    pub(super) helps: bool,
    /// The small probe on which its children are tried first, and its penalty there.
    probe: (usize, u32),
    /// Equal for sets that behave alike.
    behaviour: u64,
}

pub(super) struct SwitchedProgram<'s> {
    changes: Vec<Change>,
    switches: Switches,
    trials: Trials,
    cancelled: &'s dyn Fn() -> bool,
    spent: &'s Cell<Duration>,
    /// The changes that ran out of time or memory on their own. They are not run again.
    costly: BTreeSet<usize>,
    /// The pairs and threes that have been run.
    tried: BTreeSet<Set>,
}

impl<'s> SwitchedProgram<'s> {
    /// With as many of the changes as compile. A command has no driver to set switches.
    pub(super) fn build(
        checker: &mut Checker<'_, 's>,
        draft: &Draft,
        codes: &[Code<'_>],
        changes: &[Change],
    ) -> Option<Self> {
        codes[0].entry.as_ref()?;
        let (like, Task { submission, builder, .. }) = (checker.prepare(draft).ok()?, checker.task);
        let (mut refused, mut count) = (BTreeSet::new(), changes.len());
        for rebuilds in 0..=MOST_REBUILDS {
            let switches = Switches::new(codes, &changes[..count], &refused)?;
            let texts = codes.iter().zip(&switches.texts);
            let file = texts
                .fold(draft.file.clone(), |file, (code, text)| file.with_text(code.bare, text));
            // After a syntax error, a compiler's other errors are about innocent code.
            let is_unreadable = file.source.facts.errors.len() > draft.files[0].facts.errors.len();
            match Trials::build(
                &submission.with_file(file),
                like.solution(),
                builder,
                &mut checker.session,
            ) {
                Ok(trials) => {
                    let (cancelled, (costly, tried)) =
                        (checker.session.cancelled, Default::default());
                    return Some(Self {
                        changes: changes.into(),
                        switches,
                        trials,
                        cancelled,
                        spent: checker.spent,
                        costly,
                        tried,
                    });
                }
                Err(trouble) => {
                    checker.note(&trouble);
                    let known = refused.len();
                    let places = trouble.locations.iter().take(if is_unreadable {
                        1
                    } else {
                        trouble.locations.len()
                    });
                    refused.extend(places.flat_map(|place| switches.blame(codes, place)));
                    // Some compilers stop at one error, so changes like a refused one go with it.
                    let gist =
                        |&index: &usize| (changes[index].slip.id, &changes[index].splices[0].text);
                    let alike: BTreeSet<_> =
                        refused.iter().filter(|_| rebuilds > 1).map(gist).collect();
                    refused.extend((0..count).filter(|index| alike.contains(&gist(index))));
                    // A function may have grown too large for its compiler.
                    count /= if refused.len() == known { 2 } else { 1 };
                }
            }
        }
        checker.note(&Trouble::judge("it could not build the edits that it meant to try"));
        None
    }

    /// What kept the judge from running a try, if anything did.
    pub(super) fn trouble(&self) -> Option<&Trouble> {
        self.trials.trouble.as_ref()
    }

    pub(super) fn changes_of(&self, set: &Set) -> Vec<Change> {
        set.iter().map(|&index| self.changes[index].clone()).collect()
    }

    /// The changes that got no switch.
    pub(super) fn left_out(&self) -> impl Iterator<Item = &Change> {
        let all = self.changes.iter().zip(&self.switches.of_change);
        all.filter(|(_, sites)| sites.is_empty()).map(|found| found.0)
    }

    /// Each change that has a switch, as a set of its own.
    pub(super) fn singles(&self) -> Vec<Set> {
        self.with_each(&[], self.changes.len())
    }

    /// `set` with each of the first `count` changes that can be on at the same time.
    fn with_each(&self, set: &[usize], count: usize) -> Vec<Set> {
        let fits = |&more: &usize| {
            !self.switches.of_change[more].is_empty()
                && set.iter().all(|&own| self.switches.go_together(own, more))
        };
        let all = (0..count.min(self.switches.of_change.len())).filter(fits);
        all.map(|more| BTreeSet::from_iter([set, &[more]].concat()).into_iter().collect()).collect()
    }

    /// The sets that are right on every probe. Most are ruled out by the first, which is tiny.
    pub(super) fn passing(&mut self, mut sets: Vec<Set>, probes: &Probes) -> Vec<Set> {
        for probe in probes.in_order() {
            let mut answers = self.run(&sets, probe, probes).into_iter();
            sets.retain(|_| {
                answers.next().is_some_and(|answer| probes.penalty(probe, &answer) == 0)
            });
        }
        sets
    }

    /// A passing set, with each change swapped for the likeliest that passes in its place.
    pub(super) fn likeliest_like(&mut self, mut set: Set, probes: &Probes) -> Set {
        for change in set.clone().into_iter().filter(|_| set.len() > 1).collect::<Vec<_>>() {
            let others: Vec<_> = set.iter().copied().filter(|&own| own != change).collect();
            set = self
                .passing(self.with_each(&others, change), probes)
                .into_iter()
                .next()
                .unwrap_or(set);
        }
        set
    }

    /// The order in which single changes become parents. Two slips can hide each other, as when both
    /// crash on every board. So the changes that help take turns with the likeliest that seem not to.
    pub(super) fn parents(&mut self, probes: &Probes) -> Vec<Scored> {
        let unchanged = self.score(vec![Vec::new()], 0, probes).swap_remove(0);
        let scored = self.score(self.singles(), unchanged.penalty, probes);
        let (helping, mut rest): (Vec<_>, Vec<_>) =
            scored.into_iter().partition(|single| single.helps);
        rest.sort_by_key(|single| single.set[0]);
        let (mut helping, mut rest) = (unlike(helping).into_iter(), rest.into_iter());
        let mut order = Vec::new();
        while helping.len() + rest.len() > 0 {
            order.extend(helping.by_ref().take(2).chain(rest.by_ref().take(2)));
        }
        order
    }

    /// Adds each change to `parent`, for as long as `tries` lasts. Gives the sets that are right on
    /// one probe and, if the search `goes_on`, the best of the others.
    pub(super) fn extend(
        &mut self,
        parent: &Scored,
        tries: &mut usize,
        goes_on: bool,
        probes: &Probes,
    ) -> (Vec<Set>, Vec<Scored>) {
        let count = if parent.helps { self.changes.len() } else { MOST_BLIND };
        let children = self.with_each(&parent.set, count).into_iter();
        let children: Vec<_> =
            children.filter(|set| self.tried.insert(set.clone())).take(*tries).collect();
        *tries -= children.len();
        let (probe, known) = parent.probe;
        let answers = self.run(&children, probe, probes);
        let penalties = answers.iter().map(|answer| probes.penalty(probe, answer));
        let mut improved: Vec<_> =
            penalties.zip(children).filter(|child| child.0 < known.max(1)).collect();
        improved.sort_by_key(|child| child.0);
        let right =
            improved.iter().filter(|child| child.0 == 0).map(|child| child.1.clone()).collect();
        let best = improved.into_iter().take(MOST_SCORED).filter(|_| goes_on).map(|child| child.1);
        let mut better = unlike(self.score(best.collect(), parent.penalty, probes));
        better.retain(|child| child.helps);
        (right, better)
    }

    /// The sets with their scores, the closest to right first.
    fn score(&mut self, sets: Vec<Set>, to_beat: u32, probes: &Probes) -> Vec<Scored> {
        let mut all: Vec<_> =
            sets.iter().map(|set| Scored { set: set.clone(), ..Scored::default() }).collect();
        for probe in probes.for_scores() {
            for (scored, answer) in all.iter_mut().zip(self.run(&sets, probe, probes)) {
                let (penalty, mut hasher) = (probes.penalty(probe, &answer), DefaultHasher::new());
                (scored.behaviour, postcard::to_stdvec(&answer).ok()).hash(&mut hasher);
                (scored.penalty, scored.behaviour) = (scored.penalty + penalty, hasher.finish());
                scored.helps = scored.penalty < to_beat;
                if scored.probe.1 == 0 {
                    scored.probe = (probe, penalty);
                }
            }
        }
        all.sort_by_key(|scored| scored.penalty);
        all
    }

    fn run(&mut self, sets: &[Set], probe: usize, probes: &Probes) -> Vec<Answer> {
        let is_cheap = |set: &&Set| set.iter().all(|change| !self.costly.contains(change));
        let settings = sets.iter().filter(is_cheap).map(|set| self.switches.settings(set));
        let mut answers =
            self.trials.run(settings, probes.board(probe), self.cancelled).into_iter();
        self.spent.update(|spent| spent + self.trials.take_time());
        let all = sets.iter().map(|set| is_cheap(&set).then(|| answers.next()).flatten());
        let all: Vec<_> = all
            .map(|answer| answer.unwrap_or(Answer::Failed(Fault::Time, String::new())))
            .collect();
        for (set, answer) in sets.iter().zip(&all) {
            if let ([change], Answer::Failed(Fault::Time, _)) = (&set[..], answer) {
                self.costly.insert(*change);
            }
        }
        all
    }
}

/// Keeps the first of those that behave alike, which is the likeliest.
fn unlike(mut all: Vec<Scored>) -> Vec<Scored> {
    let mut known = HashSet::new();
    all.retain(|scored| known.insert(scored.behaviour));
    all
}
