//! A failure that needs earlier boards in the same process: finds the fewest that it needs.

use super::REPEATS;
use super::lab::{Lab, Spent, same_answer};
use super::shrink::shrink;
use crate::board::Board;
use crate::judge::Pass;
use crate::outcome::{Counterexample, Diagnosis, Failure};
use crate::suite::Suite;

/// This many failing boards, spread over the run, have to pass alone before the cause is named.
const SPOT_CHECKS: u64 = 8;

/// `None` if the failure does not come back steadily after the same boards.
pub(super) fn find(
    lab: &mut Lab<'_>,
    suite: &Suite,
    failure: &Failure,
) -> Result<Option<Counterexample>, Spent> {
    let earlier = earlier(suite, failure);
    for _ in 1..REPEATS {
        if !same_answer(after(lab, &earlier, &failure.board)?.as_ref(), Some(failure)) {
            return Ok(None);
        }
    }
    let mut found = Counterexample { failure: failure.clone(), after: earlier, is_minimal: false };
    lab.renew();
    // What was found before the time ran out still stands.
    let _ = shorten(lab, &mut found).and_then(|()| shrink_pair(lab, &mut found));
    lab.renew();
    Ok(Some(found))
}

/// Adds the earlier boards that a broken limit needs. Each try is slow, so there are only two.
pub(super) fn before_limit(
    lab: &mut Lab<'_>,
    suite: &Suite,
    found: &mut Counterexample,
) -> Result<(), Spent> {
    if found.failure.age > 0 && lab.alone(&found.failure.board, false)?.is_none() {
        found.after = earlier(suite, &found.failure);
        if let [_, .., last] = &found.after[..]
            && after(lab, std::slice::from_ref(last), &found.failure.board)?.is_some()
        {
            found.after = vec![last.clone()];
        }
    }
    Ok(())
}

/// The boards that the failure's process took before it.
fn earlier(suite: &Suite, failure: &Failure) -> Vec<Board> {
    let cases = suite.cases().skip(failure.index as usize - failure.age).take(failure.age);
    cases.map(|case| case.board).collect()
}

/// The result of `board` in a process that takes `earlier` first.
fn after(lab: &mut Lab<'_>, earlier: &[Board], board: &Board) -> Result<Option<Failure>, Spent> {
    let boards = [earlier, std::slice::from_ref(board)].concat();
    Ok(lab.one_process(&boards, false)?.into_iter().nth(earlier.len()).flatten())
}

/// Drops runs of earlier boards, from long runs down to single boards.
fn shorten(lab: &mut Lab<'_>, found: &mut Counterexample) -> Result<(), Spent> {
    let mut span = found.after.len().div_ceil(2);
    // Where the count of calls is what matters, nothing can go, and trying all would take long.
    let mut misses = 0;
    while found.after.len() > 1 && misses < 16 {
        let mut start = 0;
        while start < found.after.len() && misses < 16 {
            let mut fewer = found.after.clone();
            fewer.drain(start..fewer.len().min(start + span));
            match after(lab, &fewer, &found.failure.board)? {
                Some(failure) if !fewer.is_empty() => {
                    (found.failure, found.after, misses) = (failure, fewer, 0)
                }
                _ => (start, misses) = (start + span, misses + 1),
            }
        }
        if span == 1 {
            break;
        }
        span = span.div_ceil(2);
    }
    Ok(())
}

fn shrink_pair(lab: &mut Lab<'_>, found: &mut Counterexample) -> Result<(), Spent> {
    let [first] = &found.after[..] else { return Ok(()) };
    let mut pair = [first.clone(), found.failure.board.clone()];
    // Each cut costs a process, so first try the pairs that show the usual leaks: a size, or live
    // cells, kept from the board before.
    let firsts = [Board::dead(1, 1), Board::from_fn(2, 2, |_, _| true)];
    let seconds = [Board::dead(1, 1), Board::dead(1, 2), Board::dead(2, 1)];
    for (first, second) in
        firsts.iter().flat_map(|first| seconds.iter().map(move |second| (first, second)))
    {
        if pair[0].cells().len() + pair[1].cells().len() > 6
            && let Some(failure) = after(lab, std::slice::from_ref(first), second)?
            && lab.alone(second, false)?.is_none()
        {
            (found.failure, found.after) = (failure, vec![first.clone()]);
            pair = [first.clone(), second.clone()];
        }
    }
    loop {
        let before = pair.clone();
        for side in [1, 0] {
            let mut trial = pair.clone();
            shrink(&mut pair[side], &mut |boards| {
                for (index, board) in boards.iter().enumerate() {
                    trial[side] = board.clone();
                    if let Some(failure) = after(lab, &trial[..1], &trial[1])?
                        && (side == 0 || lab.alone(board, false)?.is_none())
                    {
                        (found.failure, found.after) = (failure, vec![trial[0].clone()]);
                        return Ok(Some(index));
                    }
                }
                Ok(None)
            })?;
        }
        if pair == before {
            found.is_minimal = true;
            return Ok(());
        }
    }
}

/// Names the leak, unless a failing board fails alone too, which shows a second fault.
pub(super) fn diagnose(
    lab: &mut Lab<'_>,
    suite: &Suite,
    run: &mut Pass,
) -> Result<Option<Diagnosis>, Spent> {
    let (every, mut failures, mut boards) = (run.tally.failed.div_ceil(SPOT_CHECKS), 0, Vec::new());
    let is_whole =
        run.record.all(suite, run.tally.passed + run.tally.failed, false, |observation| {
            failures += 1;
            boards.extend((failures % every == 0).then_some(observation.board));
            true
        });
    // These hold every neighbourhood, in case the second fault is a rare one.
    for board in boards.into_iter().chain(super::diagnose::every_neighbourhood()) {
        if lab.alone(&board, false)?.is_some() {
            return Ok(None);
        }
    }
    Ok(is_whole.then(|| Diagnosis { also: Vec::new(),
        id: "state-leak",
        summary: "it is right on a board alone, and wrong after other boards in the same process".into(),
        advice: "A global, static or class-level variable, or a mutable default argument, keeps data from one call to the next. \
            Make it local, or reset it at the start of each call.",
        rule: None,
    }))
}
