//! One best-first search over drafts. No change is forced, and none is final.
//!
//! Every bound here is a count, so that any machine finds the same fix.

use std::collections::HashSet;
use std::rc::Rc;

use super::checker::{Checker, ProbeResult};
use super::draft::{Draft, edits};
use super::first_step::Leads;
use super::rank::{self, GUESS, Progress, RIVAL, SWITCHES};
use super::slip::{COMMON, Change, Route, ShownBy};
use super::slips::propose;
use super::switched::{Scored, Set, SwitchedProgram};
use super::view::Code;
use crate::outcome::Judged;

const MOST_EDITS: usize = 3;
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
    /// Build the draft with this change, and run it.
    Build(Change),
    /// Put these changes behind switches, and try each alone.
    Switch(Vec<Change>),
    /// Try each change of this program together with a set that comes close.
    Extend(usize, Scored),
}

struct Search<'c, 'a, 's> {
    checker: &'c mut Checker<'a, 's>,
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
            Action::Build(change) => search.build(rank, &node, &change),
            Action::Switch(changes) => search.switch(rank, &node, &changes),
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
        let spelling = checker.task.submission.file.language.spelling;
        // In a file that does not end, most tries use up all their fuel, which is slow.
        let tries = spelling.tries / if judged.verdict.is_limit() { 30 } else { 3 };
        // So is a try on the large boards of an assignment with one size.
        let tries = tries / checker.probes.board(0).cells().len().div_ceil(25);
        Self {
            checker,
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
        let changes = propose(&self.view(&node), builds);
        let alone = changes.iter().filter_map(|it| Some((rank::of_build(it, builds)?, it)));
        for (rank, change) in alone.take(MOST_UNSWITCHED) {
            self.push(node.rank + rank, &node, Action::Build(change.clone()));
        }
        // Switches are tried on one step, so they cannot show what mends a later one.
        let fails_later = node.draft.changes.is_empty() && node.result.penalty == Some(0);
        if !builds || fails_later || node.edits_left() == 0 {
            return;
        }
        let can_switch = |change: &Change| !matches!(change.route, Route::Build);
        let switched = changes.into_iter().filter(can_switch).take(MOST_SWITCHED).collect();
        self.push(node.rank + SWITCHES, &node, Action::Switch(switched));
    }

    /// Builds and runs `parent` with one more change. If that is no fix but helps, it is expanded.
    fn build(&mut self, rank: u32, parent: &Rc<Node>, last: &Change) -> Option<Vec<Change>> {
        let changes = parent.draft.with([last]).filter(|all| edits(all) <= MOST_EDITS)?;
        let draft = self.checker.draft(changes);
        if !self.built.insert(draft.files.iter().map(|file| file.text().into()).collect()) {
            return None;
        }
        // Notes are free, because some compilers stop at each of them.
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
        self.leads.add(&draft.changes, result.builds);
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
        self.put_off_rivals(parent, last);
        match shown_by {
            ShownBy::Prose => Some(parent.rank),
            _ => Some(parent.rank.max(rank.saturating_sub(COMMON)) + progress.cost()),
        }
    }

    /// How far a draft is from right. The author's own file is run only if someone asks.
    fn penalty(&mut self, node: &Node) -> Option<u32> {
        node.result.penalty.or_else(|| self.checker.try_on_probes(&node.draft).penalty)
    }

    /// `last` seems to have mended a real slip of `parent`, so other ways to mend it can wait.
    fn put_off_rivals(&mut self, parent: &Rc<Node>, last: &Change) {
        for work in self.queue.iter_mut().filter(|work| Rc::ptr_eq(&work.node, parent)) {
            if matches!(&work.action, Action::Build(other) if other.slip.id == last.slip.id) {
                work.rank += RIVAL;
            }
        }
    }

    /// Tries each change alone, and queues the pairs that are worth a try.
    fn switch(&mut self, rank: u32, node: &Rc<Node>, changes: &[Change]) -> Option<Vec<Change>> {
        self.builds_left = self.builds_left.checked_sub(PROGRAM_BUILDS)?;
        let codes = self.view(node);
        let mut program = SwitchedProgram::build(self.checker, &node.draft, &codes, changes)?;
        for change in program.left_out().filter(|it| it.rarity <= WORTH_A_BUILD).take(2) {
            self.push(rank + change.rarity, node, Action::Build(change.clone()));
        }
        let singles = program.singles();
        if let Some(fix) = confirm_first(self.checker, node, &mut program, singles) {
            return Some(fix);
        }
        if node.edits_left() >= 2 {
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
