//! A draft with many changes behind switches, in which sets of them are tried.

use std::cell::Cell;
use std::collections::{BTreeSet, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::time::Duration;

use super::checker::Checker;
use super::draft::Draft;
use super::probes::Probes;
use super::slip::{COMMON, Change};
use super::switches::Switches;
use super::task::Task;
use super::view::Code;
use crate::board::Answer;
use crate::solution::code::{Span, encloses};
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
    /// Whether the draft alone crashes, and this does not or does so in another way.
    pub(super) moves_crash: bool,
    crashes: bool,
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
    /// The sets that are known to be no fix.
    wrong: HashSet<Set>,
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
        let Task { submission, builder, .. } = checker.task;
        let like = checker.prepare(draft).ok()?;
        let mut refused = BTreeSet::new();
        let mut count = changes.len();
        for rebuilds in 0..=MOST_REBUILDS {
            let switches = Switches::new(codes, &changes[..count], &refused)?;
            let texts = codes.iter().zip(&switches.texts);
            let file = texts
                .fold(draft.file.clone(), |file, (code, text)| file.with_text(code.bare, text));
            let breaks_syntax = file.source.facts.errors.len() > draft.files[0].facts.errors.len();
            let switched = submission.with_file(file);
            let trouble =
                match Trials::build(&switched, like.solution(), builder, &mut checker.session) {
                    Ok(trials) => return Some(Self::new(changes, switches, trials, checker)),
                    Err(trouble) => trouble,
                };
            checker.note(&trouble);
            // After a syntax error, a compiler's other errors are about innocent code.
            let places = trouble.locations.iter().take(if breaks_syntax { 1 } else { usize::MAX });
            let known = refused.len();
            refused.extend(places.flat_map(|place| switches.blame(codes, place)));
            if rebuilds > 1 {
                refuse_alike(&changes[..count], &mut refused);
            }
            // With no change to blame, a function may have grown too large for its compiler.
            if refused.len() == known {
                count /= 2;
            }
        }
        checker.note(&Trouble::judge("it could not build the edits that it meant to try"));
        None
    }

    fn new(
        changes: &[Change],
        switches: Switches,
        trials: Trials,
        checker: &Checker<'_, 's>,
    ) -> Self {
        Self {
            changes: changes.into(),
            switches,
            trials,
            cancelled: checker.session.cancelled,
            spent: checker.spent,
            costly: BTreeSet::new(),
            tried: BTreeSet::new(),
            wrong: HashSet::new(),
        }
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
        sets.retain(|set| !self.wrong.contains(set));
        for probe in probes.in_order() {
            let mut answers = self.run(&sets, probe, probes).into_iter();
            let mut is_wrong = || answers.next().is_none_or(|it| probes.penalty(probe, &it) > 0);
            self.wrong.extend(sets.extract_if(.., |_| is_wrong()));
        }
        sets
    }

    /// Keeps a set that passes the probes, but is no fix, from being chosen again.
    pub(super) fn rule_out(&mut self, set: Set) {
        self.wrong.insert(set);
    }

    /// A passing set, with each change swapped for the plainest that passes in its place.
    pub(super) fn plainest_like(&mut self, mut set: Set, probes: &Probes) -> Set {
        for change in set.clone() {
            let others: Vec<_> = set.iter().copied().filter(|&own| own != change).collect();
            let mut rivals = self.with_each(&others, self.changes.len());
            let added = |set: &Set| set.iter().copied().find(|own| !others.contains(own));
            // A rarer change is of use only if this one may just be switching code off.
            if self.changes[change].is_common() {
                rivals.retain(|rival| added(rival) <= Some(change));
            }
            let rivals = self.passing(rivals, probes);
            let passing: Vec<_> =
                rivals.iter().filter_map(added).map(|it| &self.changes[it]).collect();
            let is_plain = |own: &&Change| !passing.iter().any(|other| only_disables(own, other));
            if let Some(best) = passing.iter().position(is_plain) {
                set = rivals[best].clone();
            }
        }
        set
    }

    /// The order in which single changes become parents. Two slips can hide each other, as when both
    /// crash on every board. So the changes that help take turns with the likeliest that seem not to.
    pub(super) fn parents(&mut self, probes: &Probes) -> Vec<Scored> {
        let unchanged = self.score(vec![Vec::new()], 0, probes).swap_remove(0);
        let mut scored = self.score(self.singles(), unchanged.penalty, probes);
        for single in &mut scored {
            single.moves_crash = unchanged.crashes && single.behaviour != unchanged.behaviour;
        }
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
                let penalty = probes.penalty(probe, &answer);
                let mut hasher = DefaultHasher::new();
                (scored.behaviour, postcard::to_stdvec(&answer).ok()).hash(&mut hasher);
                scored.behaviour = hasher.finish();
                scored.penalty += penalty;
                scored.helps = scored.penalty < to_beat;
                scored.crashes |= matches!(answer, Answer::Failed(..));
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

/// Some compilers stop at one error, so the changes that are like a refused one go with it.
fn refuse_alike(changes: &[Change], refused: &mut BTreeSet<usize>) {
    let gist = |index: usize| Some((changes.get(index)?.slip.id, &changes[index].splices[0].text));
    let known: BTreeSet<_> = refused.iter().map(|&index| gist(index)).collect();
    refused.extend((0..changes.len()).filter(|&index| known.contains(&gist(index))));
}

/// Whether an unusual edit passes only by making a test always true, or a statement idle. The sign
/// is that `removal`, which takes that very code out, passes too.
fn only_disables(edit: &Change, removal: &Change) -> bool {
    let holds_edit =
        |dropped: &Span| edit.file == removal.file && encloses(dropped, &edit.extent());
    edit.rarity > COMMON + 2
        && edit.dropped.is_none()
        && removal.dropped.as_ref().is_some_and(holds_edit)
}
