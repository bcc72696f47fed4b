//! What all failures share, for when no cause can be named.

use std::collections::BTreeSet;

use super::causes::{SHAPES, cell_kind};
use crate::judge::{Pass, Seen};
use crate::strategy::live_neighbours;
use crate::suite::Suite;
use crate::text;

/// Sentences that are true of every failure, and that say more than the suite itself does.
pub(super) fn describe(suite: &Suite, run: &mut Pass) -> Vec<String> {
    let mut facts = Vec::new();
    if run.tally.failed > 1 {
        facts.extend(shape(run));
    }
    let (mut kinds, mut reasons) = (BTreeSet::new(), BTreeSet::new());
    let (mut all_boards, mut all_dead, mut on_edges, mut has_inside) = (true, true, true, false);
    let (mut too_many, mut too_few) = (false, false);
    let is_whole =
        run.record.all(suite, run.tally.passed + run.tally.failed, false, |observation| {
            if reasons.len() < 2 {
                reasons.insert(if let Seen::Nothing(reason) = observation.seen {
                    Some(reason)
                } else {
                    None
                });
            }
            let (board, Some(actual)) = (&observation.board, observation.actual()) else {
                all_boards = false;
                return true;
            };
            all_dead &= actual.population() == 0;
            has_inside |= board.rows().min(board.cols()) > 4;
            for (row, col) in actual.differences(&observation.expected) {
                kinds.insert((board.get(row, col), live_neighbours(board, row, col)));
                on_edges &= board.edges(row, col) != 0;
                *(if actual.get(row, col) { &mut too_many } else { &mut too_few }) = true;
            }
            true
        });
    if !is_whole || run.tally.failed < 2 {
        return facts;
    }
    if run.tally.why_skipped.is_none() && matches!(Vec::from_iter(reasons)[..], [Some(_)]) {
        facts.push("Every failure has the same message.".into());
    }
    if !all_boards {
        return facts;
    }
    if on_edges && has_inside {
        facts.push("Every wrong cell is on the board's edge.".into());
    }
    facts.extend(match (too_many, too_few) {
        _ if all_dead => Some("Every wrong answer is a board with no live cell.".into()),
        _ if kinds.len() <= 3 => Some(format!(
            "Every wrong cell is {}.",
            text::list(kinds.iter().map(|&(live, count)| cell_kind(live, &[count])), "or")
        )),
        (true, false) => Some("Every wrong cell is live and should be dead.".into()),
        (false, true) => Some("Every wrong cell is dead and should be live.".into()),
        _ => None,
    });
    facts
}

fn shape(run: &Pass) -> Option<String> {
    let sizes = &run.tally.sizes;
    let failing: Vec<_> =
        sizes.iter().filter(|(_, counts)| counts.1 > 0).map(|(size, _)| *size).collect();
    if let ([(rows, cols)], 2..) = (&failing[..], sizes.len()) {
        return Some(format!("Every failing board is {rows} x {cols}."));
    }
    // With few failures, any such fact could be chance.
    let (_, words) = SHAPES.iter().find(|(holds, _)| {
        let outside: u64 = sizes
            .iter()
            .filter(|((rows, cols), _)| !holds(*rows, *cols))
            .map(|(_, counts)| counts.0)
            .sum();
        failing.len() >= 5
            && failing.iter().all(|&(rows, cols)| holds(rows, cols))
            && outside * 4 > run.tally.passed
    })?;
    Some(format!("Only {words} fail."))
}
