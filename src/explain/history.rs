//! A failure that needs earlier boards in the same process: finds the fewest that it needs.

use super::REPEATS;
use super::lab::{Lab, Spent, same_answer};
use super::shrink::shrink;
use crate::board::Board;
use crate::outcome::{Counterexample, Failure};
use crate::suite::{Suite, place};

/// Dropping earlier boards is given up after this many tries in a row that fail. Where the number
/// of calls is what matters, no board can go, and trying them all would take long.
const MOST_MISSES: usize = 16;

/// The failure with the earlier boards that it needs, or `None` if the same boards do not bring
/// it back every time.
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

/// Adds the earlier boards that it takes to break a limit. Each try is slow, so we try only the
/// board alone, and the board after the one before it.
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
    Ok(lab.one_process(&boards)?.into_iter().nth(earlier.len()).flatten())
}

/// Drops runs of earlier boards, from long runs down to single boards.
fn shorten(lab: &mut Lab<'_>, found: &mut Counterexample) -> Result<(), Spent> {
    let mut span = found.after.len().div_ceil(2);
    let mut misses = 0;
    while found.after.len() > 1 && misses < MOST_MISSES {
        let mut start = 0;
        while start < found.after.len() && misses < MOST_MISSES {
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

/// Where one earlier board is enough, shrinks both boards in turn.
fn shrink_pair(lab: &mut Lab<'_>, found: &mut Counterexample) -> Result<(), Spent> {
    let [first] = &found.after[..] else { return Ok(()) };
    let mut pair = [first.clone(), found.failure.board.clone()];
    // Each cut costs a process, so first try the pairs that show the usual leaks: a size, or live
    // cells, kept from the board before.
    let (variant, side) = (lab.variant, lab.variant.shortest_side());
    let block = Board::from_fn(side.max(2), side.max(2), |row, col| row.max(col) < 2);
    let firsts = [Board::dead(side, side), block].map(|board| place(variant, board));
    let seconds =
        [Board::dead(side, side), Board::dead(side, side + 1), Board::dead(side + 1, side)]
            .map(|board| place(variant, board));
    let cells = |boards: [&Board; 2]| boards[0].cells().len() + boards[1].cells().len();
    let largest = cells([&firsts[1], &seconds[2]]);
    for (first, second) in
        firsts.iter().flat_map(|first| seconds.iter().map(move |second| (first, second)))
    {
        if cells(pair.each_ref()) > largest
            && let Some(failure) = after(lab, std::slice::from_ref(first), second)?
            && lab.alone(second, false)?.is_none()
        {
            (found.failure, found.after) = (failure, vec![first.clone()]);
            pair = [first.clone(), second.clone()];
        }
    }
    loop {
        let before = pair.clone();
        for which in [1, 0] {
            let mut trial = pair.clone();
            shrink(variant, &mut pair[which], &mut |boards| {
                for (index, board) in boards.iter().enumerate() {
                    trial[which] = board.clone();
                    if let Some(failure) = after(lab, &trial[..1], &trial[1])?
                        && (which == 0 || lab.alone(board, false)?.is_none())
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
