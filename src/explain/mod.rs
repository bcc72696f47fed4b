//! Shrinks a failure, names its cause, measures complexity, and audits a suite.

mod audit;
mod causes;
mod common;
mod complexity;
mod contract;
mod diagnose;
mod evidence;
mod history;
mod lab;
mod model;
mod pairs;
mod plane;
mod probes;
mod shrink;
mod sizes;
mod steps;
mod suspect;
#[cfg(test)]
mod tests;

use std::time::Duration;

pub(crate) use audit::{Audit, audit};
pub(crate) use complexity::measure;

use crate::board::{Answer, Board};
use crate::candidate::Candidate;
use crate::judge::{Referee, SuiteRun};
use crate::outcome::{Counterexample, Explanation, Failure};
use crate::process::{Launcher, Pool};
use crate::rules::Variant;
use crate::suite::Suite;
use crate::trouble::HintKind;
use evidence::Evidence;
use lab::{Lab, Spent, same_answer};

/// Each stage gets as much of the candidate's time as the judging took, but within these bounds.
const BUDGET: (Duration, Duration) = (Duration::from_secs(5), Duration::from_secs(10));
/// A board has to get the same answer this many times before we trust that it always does.
const REPEATS: usize = 6;

/// Explains the failures of a run. With none, there is nothing to say.
pub(crate) fn explain(
    candidate: &dyn Candidate,
    run: &mut SuiteRun,
    launcher: &mut Launcher,
) -> Explanation {
    match run.tally.failures.first().filter(|first| first.among.is_some()).cloned() {
        Some(first) => explain_several_steps(candidate, &first, run, launcher),
        None => explain_one_step(candidate, run, launcher),
    }
}

/// Where one step from some generation fails as well, that step is what gets explained.
fn explain_several_steps(
    candidate: &dyn Candidate,
    first: &Failure,
    run: &mut SuiteRun,
    launcher: &mut Launcher,
) -> Explanation {
    let variant = Variant { steps: Some(1), ..run.suite.variant() };
    let share = run.tally.allowance.left() * 2 / 3;
    let mut lab = Lab::new(candidate, variant, launcher, BUDGET.0, share);
    let steps::Findings { first_wrong, fewest_steps, clue } = steps::investigate(&mut lab, first);
    run.tally.allowance.spend(share - lab.left);
    let shortest = &fewest_steps.failure;
    let of_one_step = (shortest.steps() == 1 && !shortest.verdict.is_limit())
        .then(|| explain_board(candidate, variant, &shortest.board, launcher))
        .flatten();
    let explanation = of_one_step.unwrap_or_else(|| Explanation {
        in_common: Vec::from_iter(clue.map(Into::into)),
        counterexample: Some(fewest_steps),
        ..Explanation::default()
    });
    Explanation { first_wrong: Some(first_wrong), ..explanation }
}

/// Explains one step from a board that is in no suite, unless that step passes.
fn explain_board(
    candidate: &dyn Candidate,
    variant: Variant,
    board: &Board,
    launcher: &mut Launcher,
) -> Option<Explanation> {
    let suite = &Suite::of_boards_under(variant, vec![board.clone()]).ok()?;
    let referee = Referee { suite, pool: &Pool::new(1), fail_fast: false, progress: &|_| {} };
    let mut explanation =
        explain_one_step(candidate, &mut referee.judge(candidate, launcher), launcher);
    explanation.counterexample.as_mut()?.failure.case.clear();
    Some(explanation)
}

fn explain_one_step(
    candidate: &dyn Candidate,
    run: &mut SuiteRun,
    launcher: &mut Launcher,
) -> Explanation {
    let suite = &run.suite.clone();
    let (Some(first), Some(smallest)) =
        (run.tally.failures.first().cloned(), run.tally.smallest.clone())
    else {
        return Explanation::default();
    };
    let smallest = Failure { among: None, ..smallest };
    let is_limit = first.verdict.is_limit();
    let budget = run.tally.usage.cpu.clamp(BUDGET.0, BUDGET.1);
    // A third is kept for the search for a fix.
    let share = run.tally.allowance.left() * 2 / 3;
    let mut inquiry = Inquiry {
        lab: Lab::new(candidate, suite.variant(), launcher, budget, share),
        suite,
        run,
        found: Counterexample::from(if is_limit { first.clone() } else { smallest }),
        explanation: Explanation::default(),
        other_contract_fits: false,
    };
    // If the time runs out, whatever was found until then still stands.
    let _ = match is_limit {
        true => inquiry.investigate_limit(),
        false => inquiry.investigate(&first),
    };
    let Inquiry { lab, run, mut found, mut explanation, other_contract_fits, .. } = inquiry;
    run.tally.allowance.spend(share - lab.left);
    if other_contract_fits && let Some(advice) = found.failure.contract_advice {
        (found.failure.hint, found.failure.right_elsewhere) = (Some(advice), true);
    }
    if explanation.diagnosis.is_none()
        && !explanation.is_erratic
        && run.tally.failed_among_steps == 0
    {
        explanation.in_common = common::describe(suite, run, &found.failure);
    }
    Explanation { counterexample: Some(found), ..explanation }
}

/// The work on one candidate, and what it has found so far.
struct Inquiry<'a> {
    lab: Lab<'a>,
    suite: &'a Suite,
    run: &'a mut SuiteRun,
    found: Counterexample,
    explanation: Explanation,
    other_contract_fits: bool,
}

/// What a board gets in fresh processes.
enum Alone {
    Passes,
    Fails(Box<Failure>),
    Varies,
}

impl Inquiry<'_> {
    /// Each try that breaks a limit is slow, so a board is left as it is. A pattern on the plane
    /// usually breaks one by how far apart two cells are, and shrinks to them at once.
    fn investigate_limit(&mut self) -> Result<(), Spent> {
        let Self { lab, suite, found, .. } = self;
        history::before_limit(lab, suite, found)?;
        if found.failure.board.is_on_plane() && found.after.is_empty() {
            lab.renew();
            (found.failure, found.is_minimal) =
                shrink::shrink_failure(lab, found.failure.clone(), true);
        }
        Ok(())
    }

    /// Usually this starts two processes: one that shrinks and probes, and one that confirms the
    /// smallest board.
    fn investigate(&mut self, first: &Failure) -> Result<(), Spent> {
        let lab = &mut self.lab;
        self.other_contract_fits =
            contract::other_one_fits(lab, self.suite, self.run).unwrap_or(false);
        lab.renew();
        lab.queue(diagnose::likely_boards(lab.variant));
        let (shrunk, is_minimal) = shrink::shrink_failure(lab, self.found.failure.clone(), false);
        lab.renew();
        match lab.alone(&shrunk.board, true)? {
            Some(alone) if same_answer(Some(&alone), Some(&shrunk)) => {
                let failure = Failure { case: shrunk.case, ..alone };
                self.found = Counterexample { failure, after: Vec::new(), is_minimal };
            }
            alone => return self.explain_difference(first, &shrunk.board, alone.as_ref()),
        }
        self.diagnose()?;
        // A cause that predicts every answer has shown that they are not left to chance.
        if self.explanation.diagnosis.is_none() {
            self.explanation.has_no_known_cause = true;
            self.explanation.is_erratic = self.is_erratic(first)?;
            self.found.is_minimal &= !self.explanation.is_erratic;
        }
        Ok(())
    }

    /// `board` got another answer alone than in a shared process. That is either chance, or the
    /// doing of earlier boards.
    fn explain_difference(
        &mut self,
        first: &Failure,
        board: &Board,
        alone: Option<&Failure>,
    ) -> Result<(), Spent> {
        let lab = &mut self.lab;
        let is_steady = lab.candidate.shares_process() && repeats(lab, board, alone)?;
        match if is_steady { alone_each_time(lab, &first.board)? } else { Alone::Varies } {
            Alone::Varies => self.explanation.is_erratic = true,
            Alone::Fails(alone) => {
                let (shrunk, is_minimal) = shrink::shrink_failure(lab, *alone, true);
                lab.renew();
                let failure = lab.alone(&shrunk.board, true)?.unwrap_or(shrunk);
                self.found = Counterexample { failure, after: Vec::new(), is_minimal };
            }
            Alone::Passes => match history::find(lab, self.suite, first)? {
                None => self.explanation.is_erratic = true,
                Some(found) => {
                    self.found = found;
                    // A program that reads only one board fails on the second too, with no leak.
                    if self.found.failure.hint_kind != HintKind::Protocol {
                        self.diagnose()?;
                    }
                }
            },
        }
        Ok(())
    }

    fn diagnose(&mut self) -> Result<(), Spent> {
        let smallest = &self.found.failure;
        let mut sample = self.run.record.sample().to_vec();
        // Small boards are the quickest way to rule a suspect out.
        sample.sort_by_key(Failure::weight);
        let failures = [smallest.clone()].into_iter().chain(sample);
        let evidence = Evidence {
            variant: self.lab.variant,
            trials: failures.map(|failure| (failure.board.clone(), Some(failure))).collect(),
            sizes: self.run.tally.sizes.clone(),
            needs_earlier_boards: !self.found.after.is_empty(),
            returns_right_boards: self.other_contract_fits
                && smallest.returned == Some(Answer::Board(smallest.expected.clone())),
        };
        self.explanation.diagnosis =
            diagnose::diagnose(&mut self.lab, self.suite, self.run, evidence)?;
        Ok(())
    }

    /// Whether the smallest failing board, or one more from the run, gets different answers.
    fn is_erratic(&mut self, first: &Failure) -> Result<bool, Spent> {
        let (lab, smallest) = (&mut self.lab, &self.found.failure);
        let other = self.run.tally.failures.iter().rfind(|it| it.among.is_none()).unwrap_or(first);
        // If one process repeats both answers, that will do. If not, the cause could also be a
        // leak, which only fresh processes can tell from chance.
        if lab.candidate.shares_process() {
            let known = [smallest, other].repeat(REPEATS);
            let boards: Vec<_> = known.iter().map(|failure| failure.board.clone()).collect();
            let again = lab.one_process(&boards)?;
            let is_same =
                |(again, known): (&Option<_>, &&_)| same_answer(again.as_ref(), Some(*known));
            if again.len() == known.len() && again.iter().zip(&known).all(is_same) {
                return Ok(false);
            }
        }
        Ok(!repeats(lab, &smallest.board, Some(smallest))?
            || matches!(alone_each_time(lab, &other.board)?, Alone::Varies))
    }
}

fn alone_each_time(lab: &mut Lab<'_>, board: &Board) -> Result<Alone, Spent> {
    let first = lab.alone(board, false)?;
    if !repeats(lab, board, first.as_ref())? {
        return Ok(Alone::Varies);
    }
    Ok(first.map_or(Alone::Passes, |failure| Alone::Fails(failure.into())))
}

/// Whether more fresh processes give the result that one gave.
fn repeats(lab: &mut Lab<'_>, board: &Board, result: Option<&Failure>) -> Result<bool, Spent> {
    for _ in 1..REPEATS {
        if !same_answer(result, lab.alone(board, false)?.as_ref()) {
            return Ok(false);
        }
    }
    Ok(true)
}
