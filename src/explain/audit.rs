//! How strong a suite is: what it covers, and which wrong strategies get through it.

use std::collections::BTreeSet;
use std::convert::Infallible;

use serde::Serialize;

use super::causes::{CAUSES, Suspect};
use super::shrink::{shrink, small_boards};
use crate::board::{Board, PROBLEM_SIDE};
use crate::strategy::oracle;
use crate::suite::Suite;

/// By kind of position: inside, on each edge and corner, and in boards of one row or column.
const NEIGHBOURHOODS: usize = 866;

#[derive(Serialize)]
pub(crate) struct Audit {
    pub(crate) cases: u64,
    pub(crate) sizes: Coverage,
    pub(crate) neighbourhoods: Coverage,
    /// The wrong strategies that some case kills.
    pub(crate) killed: Coverage,
    pub(crate) survivors: Vec<Survivor>,
}

#[derive(Serialize)]
pub(crate) struct Coverage {
    pub(crate) covered: usize,
    pub(crate) total: usize,
}

#[derive(Serialize)]
pub(crate) struct Survivor {
    pub(crate) id: &'static str,
    pub(crate) summary: String,
    /// A small board that kills it.
    pub(crate) board: Vec<Vec<i32>>,
}

pub(crate) fn audit(suite: &Suite) -> Audit {
    let mut alive: Vec<(&str, Suspect)> = CAUSES
        .iter()
        .flat_map(|cause| (cause.mutants)().into_iter().map(|mutant| (cause.id, mutant)))
        .collect();
    let mut total = alive.len();
    let (mut sizes, mut neighbourhoods) = (BTreeSet::new(), vec![false; 16 * 512]);
    // One more wrong strategy adds its live cells to those of the call before.
    let (mut previous, mut leak_is_alive) = (Board::dead(1, 1), true);
    for board in suite.cases().map(|case| case.board) {
        sizes.extend(board.is_legal().then(|| board.size()));
        for (row, col) in board.places() {
            neighbourhoods[board.edges(row, col) * 512 + board.neighbourhood(row, col)] = true;
        }
        if leak_is_alive || !alive.is_empty() {
            let expected = oracle(&board);
            alive.retain(|(_, mutant)| {
                mutant.model().is_some_and(|model| model(&board) == expected)
            });
            leak_is_alive &= expected
                .places()
                .all(|(row, col)| expected.get(row, col) || !previous.get(row, col));
            previous = expected;
        }
    }
    let survivor = |(id, mutant): (_, Suspect)| Survivor {
        id,
        board: killer(&mutant).to_rows(),
        summary: mutant.summary,
    };
    let mut survivors: Vec<_> = alive.into_iter().map(survivor).collect();
    total += 1;
    if leak_is_alive {
        let summary = "live cells of one answer stay in the next; put this board right after a block, [[1,1],[1,1]]".into();
        survivors.push(Survivor { id: "state-leak", summary, board: vec![vec![0]] });
    }
    Audit {
        cases: suite.len(),
        sizes: Coverage { covered: sizes.len(), total: PROBLEM_SIDE * PROBLEM_SIDE },
        neighbourhoods: Coverage {
            covered: neighbourhoods.iter().filter(|&&seen| seen).count(),
            total: NEIGHBOURHOODS,
        },
        killed: Coverage { covered: total - survivors.len(), total },
        survivors,
    }
}

pub(super) fn killer(mutant: &Suspect) -> Board {
    let kills = |board: &Board| mutant.model().is_some_and(|model| model(board) != oracle(board));
    let largest = Board::from_fn(PROBLEM_SIDE, PROBLEM_SIDE, |_, _| true);
    let mut board = small_boards(9).find(kills).unwrap_or(largest);
    let Ok(()) =
        shrink(&mut board, &mut |boards| Ok::<_, Infallible>(boards.iter().position(kills)));
    board
}
