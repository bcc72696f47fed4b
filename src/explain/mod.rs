//! Shrinks a failure, names its cause, measures complexity, and audits a suite.

mod audit;
mod causes;
mod common;
mod complexity;
mod diagnose;
mod history;
mod lab;
mod shrink;
#[cfg(test)]
mod tests;

use std::time::Duration;

pub(crate) use audit::{Audit, audit};
pub(crate) use complexity::measure;

use crate::board::Board;
use crate::candidate::Candidate;
use crate::judge::Pass;
use crate::outcome::{Counterexample, Explanation, Failure};
use crate::process::Launcher;
use crate::suite::Suite;
use lab::{Lab, Spent, same_answer};

/// Shrinking and naming each get as much of the candidate's time as the judging took, within these bounds.
const BUDGET: (Duration, Duration) = (Duration::from_secs(5), Duration::from_secs(10));
/// Fresh processes that have to agree on a board before it counts as steady.
const REPEATS: usize = 4;

/// Explains the failures of a run. With none, there is nothing to say.
pub(crate) fn explain(
    candidate: &dyn Candidate,
    suite: &Suite,
    run: &mut Pass,
    launcher: &mut Launcher,
) -> Explanation {
    let (Some(first), Some(smallest)) =
        (run.tally.failures.first().cloned(), run.tally.smallest.clone())
    else {
        return Explanation::default();
    };
    let start = if first.verdict.is_limit() { first.clone() } else { smallest };
    let mut found = Counterexample::from(start);
    let mut explanation = Explanation::default();
    let mut lab = Lab::new(candidate, launcher, run.tally.usage.cpu.clamp(BUDGET.0, BUDGET.1));
    // Whatever was found before the time ran out still stands.
    let _ = match first.verdict.is_limit() {
        true => history::before_limit(&mut lab, suite, &mut found),
        false => investigate(&mut lab, suite, run, &first, &mut found, &mut explanation),
    };
    if explanation.diagnosis.is_none() && !explanation.is_erratic {
        explanation.in_common = common::describe(suite, run);
    }
    Explanation { counterexample: Some(found), ..explanation }
}

fn investigate(
    lab: &mut Lab<'_>,
    suite: &Suite,
    run: &mut Pass,
    first: &Failure,
    found: &mut Counterexample,
    explanation: &mut Explanation,
) -> Result<(), Spent> {
    let (mut shrunk, is_minimal) = shrink::shrink_failure(lab, found.failure.clone(), false);
    lab.renew();
    let alone = lab.alone(&shrunk.board, true)?;
    if let Some(confirmed) = alone.clone().filter(|alone| same_answer(Some(alone), Some(&shrunk))) {
        *found = Counterexample {
            failure: Failure { case: shrunk.case, ..confirmed },
            after: Vec::new(),
            is_minimal,
        };
        explanation.diagnosis = diagnose::diagnose(lab, suite, run, &found.failure)?;
        explanation.has_no_known_cause = explanation.diagnosis.is_none();
        // A cause that predicts every answer has shown them to be steady.
        if explanation.diagnosis.is_none() {
            let last = run.tally.failures.last().unwrap_or(first);
            explanation.is_erratic = !repeats(lab, &found.failure.board, Some(&found.failure))?
                || matches!(alone_each_time(lab, &last.board)?, Alone::Varies);
            found.is_minimal &= !explanation.is_erratic;
        }
        return Ok(());
    }

    // The board got another answer in a fresh process: by chance, or for want of earlier boards.
    let is_steady = lab.shares_process() && repeats(lab, &shrunk.board, alone.as_ref())?;
    match if is_steady { alone_each_time(lab, &first.board)? } else { Alone::Varies } {
        Alone::Varies => explanation.is_erratic = true,
        Alone::Fails(alone) => {
            (shrunk, found.is_minimal) = shrink::shrink_failure(lab, *alone, true);
            lab.renew();
            found.failure = lab.alone(&shrunk.board, true)?.unwrap_or(shrunk);
        }
        Alone::Passes => match history::find(lab, suite, first)? {
            Some(pair) => {
                *found = pair;
                // A hint tells of a likelier fault than a leak.
                if found.failure.hint.is_none() {
                    explanation.diagnosis = history::diagnose(lab, suite, run)?;
                }
            }
            None => explanation.is_erratic = true,
        },
    }
    Ok(())
}

/// What a board gets in fresh processes.
enum Alone {
    Passes,
    Fails(Box<Failure>),
    Varies,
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
