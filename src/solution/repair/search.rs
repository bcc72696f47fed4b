//! One best-first search over drafts. No change is forced, and none is final.
//!
//! Every bound here is a count, so that any machine finds the same fix.

use std::collections::HashSet;
use std::rc::Rc;

use super::checker::{Checker, ProbeResult, complaint, unread};
use super::draft::{Draft, edits, mark_mirrors};
use super::slip::{Change, Route, ShownBy};
use super::slips::propose;
use super::switched::{Scored, Set, SwitchedProgram};
use super::view::Code;
use crate::board::Answer;
use crate::outcome::{Judged, Verdict};
use crate::solution::code::encloses;

const MOST_EDITS: usize = 3;
/// The likeliest changes get a program of their own, which is quicker to build.
const LIKELY: usize = 200;
const MOST_SWITCHED: usize = 1400;
/// A program with switches counts as this many builds.
const PROGRAM_BUILDS: usize = 3;
/// How many changes to one draft get a build of their own.
const MOST_UNSWITCHED: usize = 16;

/// The rank at which a draft that runs gets its switches. A lower rank goes first, and a change
/// that answers a message or is evident has its rarity for a rank.
const SWITCHES: u32 = 36;
/// What a change adds to the rank if the complaint moves on, and if it may only have been hidden.
const FURTHER: u32 = 12;
const DOUBTFUL: u32 = 48;
/// The rarity of a common slip.
const COMMON: u32 = 20;
/// What each guess adds to the rank of the guesses after it.
const GUESS: u32 = 100;

/// A draft that has been built, or has failed to.
struct Node {
    draft: Draft,
    result: ProbeResult,
    /// It is added to the rank of all that follows from this draft.
    rank: u32,
}

enum Move {
    /// Build the draft with these changes, and run it.
    Build(Vec<Change>),
    /// Put the first so many of these changes behind switches, and try each alone.
    Switch(Rc<[Change]>, usize),
    /// Try each change of this program together with a set that comes close.
    Extend(usize, Scored),
}

struct Queue<'c, 'a, 's> {
    checker: &'c mut Checker<'a, 's>,
    causes: Vec<&'static str>,
    /// Each piece of work, with its rank and the draft that it is for.
    queue: Vec<(u32, Rc<Node>, Move)>,
    programs: Vec<SwitchedProgram<'s>>,
    built: HashSet<Vec<String>>,
    builds: usize,
    /// How many more pairs, and how many more threes, may be tried.
    tries: [usize; 2],
}

pub(super) fn find(checker: &mut Checker<'_, '_>, judged: &Judged) -> Option<Vec<Change>> {
    let mut changes = first_confirmed(checker, judged)?;
    if changes.len() > 1 {
        let original = checker.draft(Vec::new());
        mark_mirrors(&original.view(checker.entry(&original), None), &mut changes);
    }
    Some(changes)
}

fn first_confirmed(checker: &mut Checker<'_, '_>, judged: &Judged) -> Option<Vec<Change>> {
    let failure = judged.explanation.counterexample.as_ref().map(|found| &found.failure);
    failure.iter().for_each(|failure| checker.probes.add(failure.board.clone()));
    let (place, message) = match failure.map(|failure| (&failure.location, &failure.answer)) {
        Some((place, Answer::Failed(_, message))) => (place, &**message),
        _ => (&judged.location, judged.message.as_deref().unwrap_or_default()),
    };
    let draft = checker.draft(Vec::new());
    // With a description it was built, and only failed to load.
    let builds = judged.verdict != Verdict::BuildError || judged.description.is_some();
    let result = match place {
        // A draft's lines count from the top, and those of a notebook from each cell's.
        Some(place) if place.cell.is_some() => checker.try_on_probes(&draft),
        None if !builds => ProbeResult { complaint: unread(&draft), ..ProbeResult::default() },
        _ => ProbeResult {
            builds,
            penalty: None,
            complaint: complaint(&draft, place.as_slice(), message),
        },
    };
    let named = judged.explanation.diagnosis.iter();
    let causes = named.flat_map(|named| named.also.iter().map(|also| also.id).chain([named.id]));
    let spelling = draft.file.language.spelling;
    // In a file that does not end, most tries use up all their fuel, which is slow.
    let tries = spelling.tries / if judged.verdict.is_limit() { 30 } else { 3 };
    // So is a try on the large boards of an assignment with one size.
    let tries = tries / checker.probes.board(0).cells().len().div_ceil(25);
    let mut search = Queue {
        checker,
        causes: causes.collect(),
        queue: Vec::new(),
        programs: Vec::new(),
        built: HashSet::new(),
        builds: spelling.builds,
        tries: [2 * tries, tries],
    };
    search.expand(Node { draft, result, rank: 0 });
    while !search.checker.is_spent() {
        let best = (0..search.queue.len()).min_by_key(|&index| search.queue[index].0)?;
        let fix = match search.queue.remove(best) {
            (rank, node, Move::Build(changes)) => search.build(rank, &node, &changes),
            (rank, node, Move::Switch(changes, count)) => {
                search.switch(rank, &node, changes, count)
            }
            (_, node, Move::Extend(program, parent)) => search.extend(&node, program, &parent),
        };
        if fix.is_some() {
            return fix;
        }
    }
    None
}

impl Queue<'_, '_, '_> {
    fn view<'n>(&mut self, Node { draft, result, .. }: &'n Node) -> Vec<Code<'n>> {
        draft.view(self.checker.entry(draft), result.complaint.as_ref())
    }

    /// Queues the work that the catalogue proposes for a draft.
    fn expand(&mut self, node: Node) {
        let node = Rc::new(node);
        let changes = propose(&self.view(&node), &self.causes, node.result.builds);
        let rank = |change: &Change| match (change.slip.shown_by, &change.route) {
            (ShownBy::Running, Route::Build) if node.result.builds => {
                Some(SWITCHES + change.rarity)
            }
            (ShownBy::Running, _) if node.result.builds => None,
            _ => Some(change.rarity),
        };
        let alone = changes.iter().filter_map(|change| Some((rank(change)?, vec![change.clone()])));
        for (rank, changes) in alone.take(MOST_UNSWITCHED) {
            self.queue.push((node.rank + rank, node.clone(), Move::Build(changes)));
        }
        if node.result.builds && edits(&node.draft.changes) < MOST_EDITS {
            let is_guess = |change: &Change| !matches!(change.route, Route::Build);
            let all: Rc<[_]> = changes.into_iter().filter(is_guess).take(MOST_SWITCHED).collect();
            let count =
                if all.len() > 2 * LIKELY && node.rank < SWITCHES { LIKELY } else { all.len() };
            self.queue.push((node.rank + SWITCHES, node.clone(), Move::Switch(all, count)));
        }
    }

    fn build(&mut self, rank: u32, parent: &Rc<Node>, more: &[Change]) -> Option<Vec<Change>> {
        let changes = parent.draft.with(more).filter(|all| edits(all) <= MOST_EDITS)?;
        let (draft, last) = (self.checker.draft(changes), &more[0]);
        if !self.built.insert(draft.files.iter().map(|file| file.text().into()).collect()) {
            return None;
        }
        // A note can need a build for itself, as some compilers stop at the first error.
        self.builds = self.builds.checked_sub(usize::from(last.slip.shown_by != ShownBy::Prose))?;
        let result = self.checker.try_on_probes(&draft);
        if result.penalty == Some(0)
            && let Some(fix) = self.checker.confirm(draft.changes.clone())
        {
            return Some(fix);
        }
        let step = progress(parent, last, &draft, &result)?;
        let mut before =
            || parent.result.penalty.or_else(|| self.checker.try_on_probes(&parent.draft).penalty);
        let (is_common, now) = (last.rarity <= COMMON, result.penalty);
        let rank = match last.slip.shown_by {
            ShownBy::Running if parent.result.builds => {
                // An unlikely guess that brings the answers no closer is not followed up.
                let goes_on =
                    is_common || now.is_some_and(|now| before().is_none_or(|before| now < before));
                goes_on.then(|| rank.max(parent.rank + GUESS) - SWITCHES)?
            }
            // Nor is code that only looked wrong.
            ShownBy::Reading if !is_common && now.is_some() && now == before() => return None,
            _ if step == DOUBTFUL => rank + step,
            shown_by => {
                // The draft had this slip, as it seems, so what is left for it can wait. Once a draft
                // builds, so can all other attempts to get one to.
                let is_through = result.builds && !parent.result.builds && last.rarity < SWITCHES;
                for (rank, node, work) in &mut self.queue {
                    *rank += match (work, Rc::ptr_eq(node, parent)) {
                        (Move::Build(others), true) if others[0].slip.id == last.slip.id => 10,
                        _ if is_through && !node.result.builds => DOUBTFUL,
                        (Move::Build(_), true) => 4,
                        (_, true) => 20,
                        (_, false) => 0,
                    };
                }
                if shown_by == ShownBy::Prose {
                    parent.rank
                } else {
                    parent.rank.max(rank.saturating_sub(20)) + step
                }
            }
        };
        self.expand(Node { draft, result, rank });
        None
    }

    fn switch(
        &mut self,
        rank: u32,
        node: &Rc<Node>,
        all: Rc<[Change]>,
        count: usize,
    ) -> Option<Vec<Change>> {
        self.builds = self.builds.checked_sub(PROGRAM_BUILDS)?;
        let codes = self.view(node);
        if count < all.len() {
            self.queue.push((rank + 12, node.clone(), Move::Switch(all.clone(), all.len())));
        }
        // Deletions are cheap to build, and show which of the other edits only switch a line off.
        let deletions = all[count..].iter().filter(|change| deletes_statement(change));
        let chosen: Vec<_> = all[..count].iter().chain(deletions).cloned().collect();
        let mut program = SwitchedProgram::build(self.checker, &node.draft, &codes, &chosen)?;
        // A likely change that no switch can try is worth a build.
        for change in program.left_out().filter(|change| change.rarity <= 26).take(2) {
            self.queue.push((
                rank + change.rarity,
                node.clone(),
                Move::Build(vec![change.clone()]),
            ));
        }
        let singles = program.singles();
        if let Some(fix) = confirm_first(self.checker, node, &mut program, singles) {
            return Some(fix);
        }
        if count == all.len() && edits(&node.draft.changes) + 2 <= MOST_EDITS {
            let parents = program.parents(&self.checker.probes);
            // Made for good, a change lets others be tried in the same expression.
            let helping = parents.iter().filter(|best| best.helps && node.rank < GUESS - SWITCHES);
            for (place, best) in (1..).zip(helping.take(2)) {
                let made = Move::Build(program.changes_of(&best.set));
                self.queue.push((node.rank + GUESS + 6 * place * place, node.clone(), made));
            }
            self.queue_extensions(node, self.programs.len(), parents);
            self.programs.push(program);
        }
        None
    }

    fn extend(&mut self, node: &Rc<Node>, number: usize, parent: &Scored) -> Option<Vec<Change>> {
        let (program, tries) = (&mut self.programs[number], &mut self.tries[parent.set.len() - 1]);
        let goes_on = edits(&node.draft.changes) + parent.set.len() + 2 <= MOST_EDITS;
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
            self.queue.push((node.rank + rank, node.clone(), Move::Extend(program, parent)));
        }
    }
}

/// How much further back a draft ranks than its parent, unless its last change got nowhere.
fn progress(parent: &Node, last: &Change, draft: &Draft, now: &ProbeResult) -> Option<u32> {
    let before = &parent.result;
    if now.builds != before.builds {
        return now.builds.then_some(4);
    }
    let (Some((file, old)), Some((new_file, new))) = (&before.complaint, &now.complaint) else {
        let is_worse = now.complaint.is_some() && last.slip.shown_by != ShownBy::Reading;
        return (now.builds && !is_worse).then_some(4);
    };
    let earlier =
        last.splices.iter().filter(|splice| last.file == *file && splice.span.end <= old.at);
    let here = earlier.fold(old.at, |at, splice| at + splice.text.len() - splice.span.len());
    let (was, is) = (&parent.draft.files[*file], &draft.files[*file]);
    let line = |at: usize| is.document.line_number(at.min(is.text().len()));
    let has_moved = file != new_file
        || line(new.at) != line(here)
        || (new.at >= here && (new.message != old.message || new.at > here + 1));
    let [unread_before, unread] = [was, is].map(|file| file.facts.errors.len());
    let is_evident = matches!(last.slip.shown_by, ShownBy::Reading | ShownBy::Prose);
    if !has_moved || (unread_before == 0 && unread > 0) {
        // An evident slip is worth mending even if it is not the one that shows first.
        return (now.builds && last.slip.shown_by == ShownBy::Reading).then_some(FURTHER + 4);
    }
    // A compiler goes back up the file once it can read all of it, or if the change broke something.
    let went_back = !now.builds && file == new_file && new.at < here && unread >= unread_before;
    let is_still_there = new.later.contains(&here);
    Some(if (went_back || is_still_there) && !is_evident { DOUBTFUL } else { FURTHER })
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
        let first = program.changes_of(sets.first()?);
        let plainer =
            sets.iter().position(|other| only_switches_off(&first, &program.changes_of(other)));
        let set = program.likeliest_like(sets.remove(plainer.unwrap_or(0)), &checker.probes);
        let fix = node.draft.with(&program.changes_of(&set)).and_then(|all| checker.confirm(all));
        if fix.is_some() {
            return fix;
        }
    }
    None
}

/// Whether an uncommon edit passes only because it makes a statement idle, which `other` deletes.
fn only_switches_off(set: &[Change], other: &[Change]) -> bool {
    let ([edit], [other]) = (set, other) else { return false };
    deletes_statement(other)
        && edit.rarity > COMMON + 2
        && edit.file == other.file
        && encloses(&other.extent(), &edit.extent())
}

fn deletes_statement(change: &Change) -> bool {
    matches!(change.route, Route::Statements(_))
        && change.splices.iter().all(|own| own.text.is_empty())
}
