//! One best-first search over drafts. No change is forced, and none is final.
//!
//! Every bound here is a count, so that any machine finds the same fix.

use std::collections::HashSet;
use std::rc::Rc;

use super::checker::{Checker, ProbeResult};
use super::draft::{Draft, edits};
use super::first_step::Leads;
use super::rank::{self, GUESS, Progress, SWITCHES};
use super::slip::{COMMON, Change, Route, ShownBy};
use super::slips::propose;
use super::switched::{Scored, Set, SwitchedProgram};
use super::view::Code;
use crate::outcome::Judged;

const MOST_EDITS: usize = 3;
/// The likeliest changes get a program of their own, which is quicker to build.
const LIKELY: usize = 200;
const MOST_SWITCHED: usize = 1400;
/// A program with switches counts as this many builds.
const PROGRAM_BUILDS: usize = 3;
/// How many changes to one draft get a build of their own.
const MOST_UNSWITCHED: usize = 16;
/// Up to this rarity, a change that no switch can try is worth a build.
const WORTH_A_BUILD: u32 = 26;

/// What the search came to.
pub(super) enum Found {
    Fix(Vec<Change>),
    /// No fix, but maybe a first step.
    Leads(Leads),
}

/// A draft that has been built, or has failed to.
struct Node {
    draft: Draft,
    result: ProbeResult,
    /// It is added to the rank of all work that follows from this draft.
    rank: u32,
}

/// A piece of work on one draft. The lowest rank goes first.
struct Work {
    rank: u32,
    node: Rc<Node>,
    action: Action,
}

enum Action {
    /// Build the draft with these changes, and run it.
    Build(Vec<Change>),
    /// Put the first so many of these changes behind switches, and try each alone.
    Switch(Rc<[Change]>, usize),
    /// Try each change of this program together with a set that comes close.
    Extend(usize, Scored),
}

struct Search<'c, 'a, 's> {
    checker: &'c mut Checker<'a, 's>,
    /// The ids of the causes that were named for the failure.
    causes: Vec<&'static str>,
    queue: Vec<Work>,
    programs: Vec<SwitchedProgram<'s>>,
    /// The texts of the drafts that have been built.
    built: HashSet<Vec<String>>,
    builds_left: usize,
    /// How many more pairs, and how many more threes, may be tried.
    tries_left: [usize; 2],
    leads: Leads,
}

pub(super) fn find(checker: &mut Checker<'_, '_>, judged: &Judged) -> Found {
    let draft = checker.draft(Vec::new());
    let result = checker.as_judged(&draft, judged);
    let mut search = Search::new(checker, judged);
    search.expand(Node { draft, result, rank: 0 });
    while let Some(Work { rank, node, action }) = search.next_work() {
        let fix = match action {
            Action::Build(changes) => search.build(rank, &node, &changes),
            Action::Switch(changes, count) => search.switch(rank, &node, changes, count),
            Action::Extend(program, parent) => search.extend(&node, program, &parent),
        };
        if let Some(fix) = fix {
            return Found::Fix(fix);
        }
    }
    Found::Leads(search.leads)
}

impl<'c, 'a, 's> Search<'c, 'a, 's> {
    fn new(checker: &'c mut Checker<'a, 's>, judged: &Judged) -> Self {
        let named = judged.explanation.diagnosis.iter();
        let causes = named.flat_map(|it| it.also.iter().map(|also| also.id).chain([it.id]));
        let spelling = checker.task.submission.file.language.spelling;
        // In a file that does not end, most tries use up all their fuel, which is slow.
        let tries = spelling.tries / if judged.verdict.is_limit() { 30 } else { 3 };
        // So is a try on the large boards of an assignment with one size.
        let tries = tries / checker.probes.board(0).cells().len().div_ceil(25);
        Self {
            checker,
            causes: causes.collect(),
            queue: Vec::new(),
            programs: Vec::new(),
            built: HashSet::new(),
            builds_left: spelling.builds,
            tries_left: [2 * tries, tries],
            leads: Leads::default(),
        }
    }

    fn next_work(&mut self) -> Option<Work> {
        let best = (0..self.queue.len()).min_by_key(|&index| self.queue[index].rank)?;
        (!self.checker.is_spent()).then(|| self.queue.remove(best))
    }

    fn push(&mut self, rank: u32, node: &Rc<Node>, action: Action) {
        self.queue.push(Work { rank, node: node.clone(), action });
    }

    fn view<'n>(&mut self, Node { draft, result, .. }: &'n Node) -> Vec<Code<'n>> {
        draft.view(self.checker.entry(draft), result.complaint.as_ref())
    }

    /// Queues the work that the catalogue proposes for a draft.
    fn expand(&mut self, node: Node) {
        let node = Rc::new(node);
        let builds = node.result.builds;
        let changes = propose(&self.view(&node), &self.causes, builds);
        let alone = changes.iter().filter_map(|it| Some((rank::of_build(it, builds)?, it)));
        for (rank, change) in alone.take(MOST_UNSWITCHED) {
            self.push(node.rank + rank, &node, Action::Build(vec![change.clone()]));
        }
        // Switches are tried on one step, so they cannot show what mends a later one.
        let fails_later = node.draft.changes.is_empty() && node.result.penalty == Some(0);
        if !builds || fails_later || node.edits_left() == 0 {
            return;
        }
        let can_switch = |change: &Change| !matches!(change.route, Route::Build);
        let all: Rc<[_]> = changes.into_iter().filter(can_switch).take(MOST_SWITCHED).collect();
        let starts_small = all.len() > 2 * LIKELY && node.rank < SWITCHES;
        let count = if starts_small { LIKELY } else { all.len() };
        self.push(node.rank + SWITCHES, &node, Action::Switch(all, count));
    }

    /// Builds and runs `parent` with more changes. If that is no fix but helps, it is expanded.
    fn build(&mut self, rank: u32, parent: &Rc<Node>, more: &[Change]) -> Option<Vec<Change>> {
        let changes = parent.draft.with(more).filter(|all| edits(all) <= MOST_EDITS)?;
        let draft = self.checker.draft(changes);
        if !self.built.insert(draft.files.iter().map(|file| file.text().into()).collect()) {
            return None;
        }
        // Notes are free, because some compilers stop at each of them.
        let last = &more[0];
        if last.slip.shown_by != ShownBy::Prose {
            self.builds_left = self.builds_left.checked_sub(1)?;
        }
        let result = self.checker.try_on_probes(&draft);
        if result.penalty == Some(0)
            && let Some(fix) = self.checker.confirm(draft.changes.clone())
        {
            return Some(fix);
        }
        let progress = Progress::of(last, (&parent.draft, &parent.result), (&draft, &result))?;
        let rank = self.rank_of_child(rank, parent, last, &result, progress)?;
        if progress != Progress::Doubtful {
            self.leads.add(&draft.changes, result.builds);
        }
        self.expand(Node { draft, result, rank });
        None
    }

    /// The rank of the draft that `last` has made of `parent`. `None` if it is not worth more work.
    fn rank_of_child(
        &mut self,
        rank: u32,
        parent: &Rc<Node>,
        last: &Change,
        result: &ProbeResult,
        progress: Progress,
    ) -> Option<u32> {
        let shown_by = last.slip.shown_by;
        if shown_by == ShownBy::Running && parent.result.builds {
            let comes_closer =
                |search: &mut Self, now| search.penalty(parent).is_none_or(|it| now < it);
            let goes_on =
                last.is_common() || result.penalty.is_some_and(|now| comes_closer(self, now));
            return goes_on.then(|| rank.max(parent.rank + GUESS) - SWITCHES);
        }
        let may_only_look_wrong = shown_by == ShownBy::Reading && !last.is_common();
        if may_only_look_wrong && result.penalty.is_some() && result.penalty == self.penalty(parent)
        {
            return None;
        }
        if progress == Progress::Doubtful {
            return Some(rank + progress.cost());
        }
        self.put_off_rivals(parent, last, result);
        match shown_by {
            ShownBy::Prose => Some(parent.rank),
            _ => Some(parent.rank.max(rank.saturating_sub(COMMON)) + progress.cost()),
        }
    }

    /// How far a draft is from right. The author's own file is run only if someone asks.
    fn penalty(&mut self, node: &Node) -> Option<u32> {
        node.result.penalty.or_else(|| self.checker.try_on_probes(&node.draft).penalty)
    }

    /// `last` seems to have mended a real slip of `parent`, so other ideas for it can wait.
    fn put_off_rivals(&mut self, parent: &Rc<Node>, last: &Change, result: &ProbeResult) {
        let now_builds = result.builds && !parent.result.builds && last.rarity < SWITCHES;
        for Work { rank, node, action } in &mut self.queue {
            *rank += match (action, Rc::ptr_eq(node, parent)) {
                (Action::Build(others), true) if others[0].slip.id == last.slip.id => 10,
                _ if now_builds && !node.result.builds => Progress::Doubtful.cost(),
                (Action::Build(_), true) => 4,
                (_, true) => 20,
                (_, false) => 0,
            };
        }
    }

    /// Tries each of the first `count` changes alone, and queues the pairs that are worth a try.
    fn switch(
        &mut self,
        rank: u32,
        node: &Rc<Node>,
        all: Rc<[Change]>,
        count: usize,
    ) -> Option<Vec<Change>> {
        self.builds_left = self.builds_left.checked_sub(PROGRAM_BUILDS)?;
        let is_whole = count == all.len();
        if !is_whole {
            self.push(rank + 12, node, Action::Switch(all.clone(), all.len()));
        }
        // These are cheap to build, and show which other edits only switch a test or a line off.
        let removals = all[count..].iter().filter(|change| change.dropped.is_some());
        let chosen: Vec<_> = all[..count].iter().chain(removals).cloned().collect();
        let codes = self.view(node);
        let mut program = SwitchedProgram::build(self.checker, &node.draft, &codes, &chosen)?;
        for change in program.left_out().filter(|it| it.rarity <= WORTH_A_BUILD).take(2) {
            self.push(rank + change.rarity, node, Action::Build(vec![change.clone()]));
        }
        let singles = program.singles();
        if let Some(fix) = confirm_first(self.checker, node, &mut program, singles) {
            return Some(fix);
        }
        if is_whole && node.edits_left() >= 2 {
            self.queue_pairs(node, program);
        }
        None
    }

    fn queue_pairs(&mut self, node: &Rc<Node>, mut program: SwitchedProgram<'s>) {
        let parents = program.parents(&self.checker.probes);
        for cure in parents.iter().filter(|single| single.moves_crash) {
            let changes = node.draft.with(&program.changes_of(&cure.set));
            changes.iter().for_each(|changes| self.leads.add(changes, true));
        }
        // Apply the best edits, so that a second one can change the same expression.
        let helping = parents.iter().filter(|best| best.helps && node.rank < GUESS - SWITCHES);
        for (place, best) in (1..).zip(helping.take(2)) {
            let rank = node.rank + GUESS + 6 * place * place;
            self.push(rank, node, Action::Build(program.changes_of(&best.set)));
        }
        self.queue_extensions(node, self.programs.len(), parents);
        self.programs.push(program);
    }

    /// Tries `parent` with one more change.
    fn extend(&mut self, node: &Rc<Node>, number: usize, parent: &Scored) -> Option<Vec<Change>> {
        let program = &mut self.programs[number];
        let tries = &mut self.tries_left[parent.set.len() - 1];
        let goes_on = node.edits_left() >= parent.set.len() + 2;
        let (passing, better) = program.extend(parent, tries, goes_on, &self.checker.probes);
        let fix = confirm_first(self.checker, node, program, passing);
        self.queue_extensions(node, number, better);
        fix
    }

    fn queue_extensions(&mut self, node: &Rc<Node>, program: usize, parents: Vec<Scored>) {
        for (place, parent) in (0..GUESS).zip(parents) {
            let rank = match parent.set.len() {
                1 => GUESS + place,
                _ => 2 * GUESS + parent.penalty,
            };
            self.push(node.rank + rank, node, Action::Extend(program, parent));
        }
    }
}

impl Node {
    fn edits_left(&self) -> usize {
        MOST_EDITS - edits(&self.draft.changes)
    }
}

/// Confirms the likeliest of the sets that pass the probes, or the next if that one fails.
fn confirm_first(
    checker: &mut Checker<'_, '_>,
    node: &Node,
    program: &mut SwitchedProgram<'_>,
    mut sets: Vec<Set>,
) -> Option<Vec<Change>> {
    sets.sort_by_key(|set| program.changes_of(set).iter().map(|change| change.rarity).sum::<u32>());
    while !checker.is_spent() {
        sets = program.passing(sets, &checker.probes);
        program.trouble().iter().for_each(|trouble| checker.note(trouble));
        let set = program.plainest_like(sets.first()?.clone(), &checker.probes);
        let changes = node.draft.with(&program.changes_of(&set));
        if let Some(fix) = changes.and_then(|changes| checker.confirm(changes)) {
            return Some(fix);
        }
        program.rule_out(set);
    }
    None
}
