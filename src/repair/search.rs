//! Searches among the changes that are behind switches: each alone, then pairs, then threes.
//!
//! Every bound here is a count, so that any machine finds the same fix.

use std::collections::{BTreeSet, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};

use super::Stop;
use super::probes::Probes;
use super::switches::Switches;
use crate::board::Answer;
use crate::candidate::Trials;
use crate::trouble::Fault;

/// How many of the changes that improve on a parent are scored in full.
const MOST_SCORED: usize = 12;
/// Once one parent has led to a fix, this many more are tried, in case theirs is likelier.
const MORE_PARENTS: usize = 2;

/// Changes that are on together, by their index.
pub(super) type Set = Vec<usize>;

/// A set that is not yet right, and how close it is.
#[derive(Clone)]
pub(super) struct Scored {
    pub(super) set: Set,
    pub(super) penalty: u32,
    /// The small probe on which its children are tried first, and its penalty there.
    probe: (usize, u32),
    /// Equal for sets that behave alike.
    behaviour: u64,
}

pub(super) struct Search<'a> {
    pub(super) switches: Switches,
    pub(super) trials: Trials,
    pub(super) cancelled: &'a dyn Fn() -> bool,
    /// The changes that ran out of time or memory on their own. They are not run again.
    pub(super) costly: BTreeSet<usize>,
}

impl Search<'_> {
    /// Each change that has a switch, as a set of its own.
    pub(super) fn singles(&self) -> Vec<Set> {
        let all = self.switches.of_change.iter().enumerate();
        all.filter(|(_, sites)| !sites.is_empty()).map(|(index, _)| vec![index]).collect()
    }

    /// The sets that are right on every probe. Most are ruled out by the first, which is tiny.
    pub(super) fn passing(
        &mut self,
        mut sets: Vec<Set>,
        probes: &Probes,
    ) -> Result<Vec<Set>, Stop> {
        for probe in probes.in_order() {
            let mut answers = self.run(&sets, probe, probes)?.into_iter();
            sets.retain(|_| {
                answers.next().is_some_and(|answer| probes.penalty(probe, &answer) == 0)
            });
        }
        Ok(sets)
    }

    /// A passing set, with each change swapped for the likeliest that passes in its place.
    pub(super) fn likeliest_like(&mut self, mut set: Set, probes: &Probes) -> Result<Set, Stop> {
        for place in (0..set.len()).filter(|_| set.len() > 1).collect::<Vec<_>>() {
            let others = [&set[..place], &set[place + 1..]].concat();
            let fits = |single: &Set| {
                single[0] < set[place]
                    && others.iter().all(|&own| self.switches.go_together(own, single[0]))
            };
            let swapped = self
                .singles()
                .into_iter()
                .filter(fits)
                .map(|single| [&set[..place], &single, &set[place + 1..]].concat());
            set = self.passing(swapped.collect(), probes)?.into_iter().next().unwrap_or(set);
        }
        Ok(set)
    }

    /// The sets with their scores, the closest to right first.
    pub(super) fn score(&mut self, sets: Vec<Set>, probes: &Probes) -> Result<Vec<Scored>, Stop> {
        let mut all: Vec<_> = sets
            .iter()
            .map(|set| Scored { set: set.clone(), penalty: 0, probe: (0, 0), behaviour: 0 })
            .collect();
        for probe in probes.for_scores() {
            for (scored, answer) in all.iter_mut().zip(self.run(&sets, probe, probes)?) {
                let (penalty, mut hasher) = (probes.penalty(probe, &answer), DefaultHasher::new());
                (scored.behaviour, postcard::to_stdvec(&answer).ok()).hash(&mut hasher);
                (scored.penalty, scored.behaviour) = (scored.penalty + penalty, hasher.finish());
                if scored.probe.1 == 0 {
                    scored.probe = (probe, penalty);
                }
            }
        }
        all.sort_by_key(|scored| scored.penalty);
        Ok(all)
    }

    /// Adds each change to each parent in turn, for as long as `tries` lasts. Gives the sets that
    /// pass every probe, and the best of those that do not.
    pub(super) fn extend(
        &mut self,
        parents: &[Scored],
        mut tries: usize,
        probes: &Probes,
    ) -> Result<(Vec<Set>, Vec<Scored>), Stop> {
        let (singles, mut tried) = (self.singles(), BTreeSet::new());
        let (mut passing, mut better, mut since_found) = (Vec::new(), Vec::new(), 0);
        for parent in parents {
            let fits = |single: &&Set| {
                parent.set.iter().all(|&own| self.switches.go_together(own, single[0]))
            };
            let children = singles.iter().filter(fits).map(|single| {
                let mut set = [&parent.set[..], single].concat();
                set.sort_unstable();
                set
            });
            let children: Vec<_> =
                children.filter(|set| tried.insert(set.clone())).take(tries).collect();
            tries -= children.len();
            let (probe, known) = parent.probe;
            let penalties = self
                .run(&children, probe, probes)?
                .into_iter()
                .map(|answer| probes.penalty(probe, &answer));
            let mut improved: Vec<_> =
                penalties.zip(children).filter(|(penalty, _)| *penalty < known.max(1)).collect();
            improved.sort_by_key(|(penalty, _)| *penalty);
            let right = improved.iter().filter(|child| child.0 == 0).map(|child| child.1.clone());
            passing.extend(self.passing(right.collect(), probes)?);
            since_found += usize::from(!passing.is_empty());
            if tries == 0 || since_found > MORE_PARENTS {
                break;
            }
            if passing.is_empty() && parent.set.len() == 1 {
                let best = improved.into_iter().take(MOST_SCORED).map(|child| child.1);
                better.extend(
                    self.score(best.collect(), probes)?
                        .into_iter()
                        .filter(|child| child.penalty < parent.penalty),
                );
            }
        }
        better.sort_by_key(|scored| scored.penalty);
        Ok((passing, distinct(better)))
    }

    fn run(&mut self, sets: &[Set], probe: usize, probes: &Probes) -> Result<Vec<Answer>, Stop> {
        let is_cheap = |set: &&Set| set.iter().all(|change| !self.costly.contains(change));
        let settings = sets.iter().filter(is_cheap).map(|set| {
            let mut settings = vec![0; self.switches.len()];
            set.iter()
                .flat_map(|&change| &self.switches.of_change[change])
                .for_each(|&(site, setting)| settings[site] = setting);
            settings
        });
        let mut answers =
            self.trials.run(settings, probes.board(probe), self.cancelled).ok_or(Stop)?.into_iter();
        let answer = |set| is_cheap(&set).then(|| answers.next()).flatten();
        let all: Vec<_> = sets
            .iter()
            .map(answer)
            .map(|answer| answer.unwrap_or(Answer::Failed(Fault::Time, String::new())))
            .collect();
        for (set, answer) in sets.iter().zip(&all) {
            if let ([change], Answer::Failed(Fault::Time, _)) = (&set[..], answer) {
                self.costly.insert(*change);
            }
        }
        Ok(all)
    }
}

/// The order in which single changes become parents. Two slips can hide each other, as when both
/// crash on every board. So the changes that help take turns with the likeliest that seem not to.
pub(super) fn parents(scored: Vec<Scored>, unchanged: &Scored) -> Vec<Scored> {
    let (helping, mut rest): (Vec<_>, Vec<_>) =
        scored.into_iter().partition(|single| single.penalty < unchanged.penalty);
    rest.sort_by_key(|single| single.set[0]);
    let (mut helping, mut rest) = (distinct(helping).into_iter(), rest.into_iter());
    let mut order = Vec::new();
    while helping.len() + rest.len() > 0 {
        order.extend(helping.by_ref().take(3).chain(rest.next()));
    }
    order
}

/// Keeps the first of those that behave alike, which is the likeliest.
fn distinct(mut all: Vec<Scored>) -> Vec<Scored> {
    let mut known = HashSet::new();
    all.retain(|scored| known.insert(scored.behaviour));
    all
}
