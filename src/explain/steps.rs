//! A failure in a case of several steps: its first wrong generation, and the fewest steps to it.

use super::lab::{Lab, Spent};
use super::shrink::shrink_failure;
use crate::board::Board;
use crate::outcome::{Counterexample, Failure};
use crate::strategy::generation;

/// Most faults show in the first generations, which are tried one by one before any halving.
const FIRST_FEW: u64 = 4;

const CARRIES_OVER: &str = "One step from the generation before is right, so something is carried \
    over between steps. Look for two boards that become one, as after `board = next`, and for a \
    spare board that is not cleared.";

/// What is known so far. It still stands if the time runs out.
pub(super) struct Findings {
    /// The case at the earliest generation that is known to be wrong.
    pub(super) first_wrong: Failure,
    pub(super) fewest_steps: Counterexample,
    /// What to tell of a failure that takes several steps.
    pub(super) clue: Option<&'static str>,
}

pub(super) fn investigate(lab: &mut Lab<'_>, failure: &Failure) -> Findings {
    let mut found =
        Findings { first_wrong: failure.clone(), fewest_steps: failure.clone().into(), clue: None };
    // Each try that breaks a limit is slow.
    if failure.verdict.is_limit() {
        return found;
    }
    let _ = find_first_wrong(lab, &mut found.first_wrong);
    found.fewest_steps = found.first_wrong.clone().into();
    lab.renew();
    let _ = shorten(lab, &mut found);
    found
}

/// The failure of `start` after `steps`, if it has one.
fn fails(lab: &mut Lab<'_>, start: &Board, steps: u64) -> Result<Option<Failure>, Spent> {
    lab.steps = steps;
    lab.alone(start, false)
}

/// Moves a failure back to the first generation that is wrong.
fn find_first_wrong(lab: &mut Lab<'_>, failure: &mut Failure) -> Result<(), Spent> {
    if failure.among.as_ref().is_none_or(|among| among.is_first_wrong) {
        return Ok(());
    }
    let start = failure.start().clone();
    let mut is_wrong_at = |steps, failure: &mut Failure| {
        let Some(earlier) = fails(lab, &start, steps)? else { return Ok(false) };
        *failure = Failure { case: failure.case.clone(), index: failure.index, ..earlier };
        Ok(true)
    };
    let mut right = 0;
    while right + 1 < failure.steps() {
        let next = if right < FIRST_FEW { right + 1 } else { right.midpoint(failure.steps()) };
        if !is_wrong_at(next, failure)? {
            right = next;
        }
    }
    // A wrong cell can die out, so a generation that halving skipped may be wrong too.
    let mut next = FIRST_FEW + 1;
    while next < failure.steps() && !is_wrong_at(next, failure)? {
        next += 1;
    }
    if let Some(among) = &mut failure.among {
        among.is_first_wrong = true;
    }
    Ok(())
}

/// Starts as late as still fails. If one step is then not enough, shrinks the board too.
fn shorten(lab: &mut Lab<'_>, found: &mut Findings) -> Result<(), Spent> {
    let fewest = &mut found.fewest_steps;
    start_later(lab, &mut fewest.failure)?;
    while fewest.failure.steps() > 1 {
        let steps = fewest.failure.steps();
        lab.steps = steps;
        let (shrunk, is_minimal) = shrink_failure(lab, fewest.failure.clone(), false);
        lab.renew();
        // In a shared process, an earlier board may have been the cause.
        let Some(alone) = lab.alone(shrunk.start(), true)? else { return Ok(()) };
        let mut failure = Failure { case: shrunk.case, ..alone };
        find_first_wrong(lab, &mut failure)?;
        start_later(lab, &mut failure)?;
        fewest.failure = failure;
        if fewest.failure.steps() == steps {
            fewest.is_minimal = is_minimal;
            found.clue = Some(CARRIES_OVER);
            break;
        }
    }
    Ok(())
}

/// Drops the first generations of a failure, where the last few alone fail too.
fn start_later(lab: &mut Lab<'_>, failure: &mut Failure) -> Result<(), Spent> {
    let (start, steps) = (failure.start().clone(), failure.steps());
    let next = |&fewer: &u64| Some(if fewer < FIRST_FEW { fewer + 1 } else { 2 * fewer });
    for fewer in std::iter::successors(Some(1), next).take_while(|&fewer| fewer < steps) {
        let later = generation(lab.variant, &start, steps - fewer);
        if let Some(shorter) = fails(lab, &later, fewer)? {
            *failure = shorter;
            return find_first_wrong(lab, failure);
        }
    }
    Ok(())
}
