//! Looks for flags under which a failing candidate is accepted: other edges, fewer sizes, or
//! characters of its own.

use super::entrant::{Entrant, Ready};
use crate::board::Board;
use crate::board::format::Symbols;
use crate::candidate::{Candidate, CommandOptions};
use crate::judge::{Referee, SuiteRun};
use crate::outcome::{Judged, Offer, Verdict};
use crate::process::{Launcher, Postponing, Session, interrupt};
use crate::rules::{Dimensions, Edges, Variant};
use crate::solution::CandidateOptions;
use crate::suite::{Random, Suite, place};

/// A larger `--min-side` leaves so few cases that a rare fault could slip through.
const LARGEST_MIN_SIDE: usize = 10;
/// The sizes of the boards that are tried before a whole suite is. The square comes first.
const PROBES: [(usize, usize); 3] = [(12, 12), (11, 14), (14, 11)];

/// The flags that accept a candidate which has been `judged` on the cases of `referee`.
pub(super) fn find(
    entrant: Entrant<'_>,
    referee: &Referee<'_>,
    judged: &Judged,
    launcher: &mut Launcher,
) -> Option<Offer> {
    if !is_worth_trying(judged) {
        return None;
    }
    let asked = referee.suite.variant();
    let mut search = Search { entrant, referee, launcher };
    if let Some(found) = search.best_variant() {
        // There is no offer if `found` is what was asked for: it then passed only by chance.
        return Offer::new(asked, found, None);
    }
    let may_have_own_symbols = judged.tally.verdicts.contains_key(&Verdict::BadOutput)
        && entrant.options.command.symbols.is_none()
        && asked.edges != Edges::None;
    if !may_have_own_symbols {
        return None;
    }
    for symbols in search.guess_symbols() {
        let command = CommandOptions { symbols: Some(symbols), ..entrant.options.command };
        let options = &CandidateOptions { command, ..entrant.options.clone() };
        let mut search = Search { entrant: Entrant { options, ..entrant }, referee, launcher };
        let offer = search.best_variant().and_then(|found| Offer::new(asked, found, Some(symbols)));
        if offer.is_some() {
            return offer;
        }
    }
    None
}

fn is_worth_trying(Judged { verdict, tally, explanation, .. }: &Judged) -> bool {
    // Each try that breaks a limit is slow.
    let always_breaks_limit = verdict.is_limit() && tally.passed == 0;
    tally.failed > 0
        && *verdict != Verdict::JudgeError
        && !always_breaks_limit
        && !explanation.is_erratic
}

struct Search<'a> {
    entrant: Entrant<'a>,
    referee: &'a Referee<'a>,
    launcher: &'a mut Launcher,
}

/// What came of a run that stops at its first failure.
enum Attempt {
    Accepted,
    FailsOn(Board),
    CannotRun,
}

impl<'a> Search<'a> {
    /// The first edges that accept the candidate, with as few sizes left out as can be.
    fn best_variant(&mut self) -> Option<Variant> {
        let asked = self.referee.suite.variant();
        let all_edges: &[Edges] = match asked.edges {
            Edges::Dead | Edges::Any => &Edges::OF_ANY,
            Edges::Wrap | Edges::Ring => std::slice::from_ref(&asked.edges),
            Edges::None => &[],
        };
        all_edges
            .iter()
            .find_map(|&edges| self.with_fewest_sizes_left_out(Variant { edges, ..asked }))
    }

    /// The pairs of characters in which it may have drawn its answer to one board.
    fn guess_symbols(&mut self) -> Vec<Symbols> {
        let variant = self.referee.suite.variant();
        let Some(Ready { candidate: Ok(candidate), .. }) = self.ready(variant) else {
            return Vec::new();
        };
        let (rows, cols) = PROBES[0];
        let board = place(variant, Random::new(1).board(rows, cols, 0.4));
        let size =
            if variant.edges == Edges::Ring { board.with_ring().size() } else { board.size() };
        let replies =
            candidate.step(&[board], &mut Session::new(self.launcher, &interrupt::requested));
        replies.iter().flatten().flat_map(|reply| Symbols::guesses(&reply.printed, size)).collect()
    }

    /// Raises `--min-side` past each failing board, until the candidate is accepted.
    fn with_fewest_sizes_left_out(&mut self, variant: Variant) -> Option<Variant> {
        let mut variant = self.square_if_needed(variant)?;
        loop {
            let Ready { candidate, suite, .. } = self.ready(variant)?;
            match self.attempt(&*candidate.ok()?, &suite) {
                Attempt::Accepted => return Some(variant),
                Attempt::FailsOn(board) => variant.min_side = board.rows().min(board.cols()) + 1,
                Attempt::CannotRun => return None,
            }
            if variant.min_side > LARGEST_MIN_SIDE {
                return None;
            }
        }
    }

    /// Tries three mid-sized boards. If only the square one passes, it adds `--size square`.
    /// `None` if no flag for sizes can help.
    fn square_if_needed(&mut self, variant: Variant) -> Option<Variant> {
        let ready = self.ready(variant)?;
        if self.referee.suite.variant().edges != Edges::Ring && ready.steps_its_ring(self.launcher)
        {
            return None;
        }
        let candidate = ready.candidate.ok()?;
        let suite = ready.suite;
        let mut random = Random::new(1);
        let probes =
            PROBES.map(|(rows, cols)| place(suite.variant(), random.board(rows, cols, 0.4)));
        let probes = Suite::of_boards_under(suite.variant(), probes.into()).ok()?;
        let may_narrow = variant.dimensions == Dimensions::Any && !variant.needs_every_size;
        match self.attempt(&*candidate, &probes) {
            Attempt::Accepted => Some(variant),
            Attempt::FailsOn(board) if may_narrow && board.rows() != board.cols() => {
                Some(Variant { dimensions: Dimensions::Square, ..variant })
            }
            Attempt::FailsOn(_) | Attempt::CannotRun => None,
        }
    }

    /// The candidate just as a run with the flags of `variant` would have it.
    fn ready(&mut self, variant: Variant) -> Option<Ready<'a>> {
        let suite = self.referee.suite.under(variant).ok()?;
        Some(self.entrant.ready(&suite, self.launcher, Postponing::Forbidden))
    }

    fn attempt(&mut self, candidate: &dyn Candidate, suite: &Suite) -> Attempt {
        let referee = Referee { suite, fail_fast: true, progress: &|_| {}, ..*self.referee };
        let mut run = referee.judge(candidate, self.launcher);
        if let Some(other) = candidate.alternative().filter(|_| run.tally.failed > 0) {
            let second = referee.judge(&*other, self.launcher);
            run = std::cmp::max_by_key(run, second, |run| run.tally.passed);
        }
        let SuiteRun { tally, trouble, .. } = run;
        match tally.failures.into_iter().next() {
            Some(failure) => Attempt::FailsOn(failure.start().clone()),
            None if trouble.is_none() && tally.skipped == 0 => Attempt::Accepted,
            None => Attempt::CannotRun,
        }
    }
}
