//! How strong a suite is: what it covers, and which wrong strategies get through it.

use std::collections::BTreeSet;
use std::convert::Infallible;

use serde::Serialize;

use super::causes::CAUSES;
use super::model::{Model, Output};
use super::probes;
use super::shrink::shrink;
use super::suspect::Suspect;
use crate::board::{Board, PROBLEM_SIDE};
use crate::rules::{Edges, Variant};
use crate::strategy::oracle_under;
use crate::suite::{Suite, all_boards};

/// The 3 x 3 patterns that a cell can have inside the board, on each edge and in each corner.
const NEIGHBOURHOODS: usize = 512 + 4 * 64 + 4 * 16;
/// Those in boards of one row or one column, which a torus leaves out.
const THIN_NEIGHBOURHOODS: usize = 34;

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
    let variant = suite.variant();
    let mut alive: Vec<(&str, Suspect)> = (CAUSES.iter())
        .flat_map(|cause| (cause.mutants)(variant).into_iter().map(|mutant| (cause.id, mutant)))
        .collect();
    let mutants = alive.len();
    let (mut sizes, mut neighbourhoods) = (BTreeSet::new(), vec![false; 16 * 512]);
    let mut previous = None;
    for board in suite.cases().map(|case| case.board).filter(|board| variant.allows(board.size())) {
        sizes.extend(board.is_legal().then(|| board.size()));
        for (row, col) in board.places() {
            neighbourhoods[board.edges(row, col) * 512 + board.neighbourhood(row, col)] = true;
        }
        if !alive.is_empty() {
            let expected = oracle_under(variant, &board);
            alive.retain(|(_, mutant)| mutant.model.step(&board, previous.as_ref()) == expected);
            previous = Some(expected);
        }
    }
    let killed = mutants - alive.len();
    // Under some variants a mutant is not wrong at all, and then it is not counted.
    let survivor = |(id, mutant): (_, Suspect)| {
        let board = killer(variant, &mutant.model)?.to_rows();
        Some(Survivor { id, summary: mutant.summary, board })
    };
    let survivors: Vec<_> = alive.into_iter().filter_map(survivor).collect();
    Audit {
        cases: suite.len(),
        sizes: Coverage {
            covered: sizes.len(),
            total: (PROBLEM_SIDE + 1).saturating_sub(variant.shortest_side()).pow(2),
        },
        neighbourhoods: Coverage {
            covered: neighbourhoods.iter().filter(|&&seen| seen).count(),
            total: NEIGHBOURHOODS
                + if variant.edges == Edges::Wrap { 0 } else { THIN_NEIGHBOURHOODS },
        },
        killed: Coverage { covered: killed, total: killed + survivors.len() },
        survivors,
    }
}

/// A small board on which `mutant` is wrong when it comes after a block, if one is found.
pub(super) fn killer(variant: Variant, mutant: &Model) -> Option<Board> {
    let block = Board::from_fn(2, 2, |_, _| true);
    let kills = |board: &Board| mutant.step(board, Some(&block)) != oracle_under(variant, board);
    let tiled = |tile: Board| {
        Board::from_fn(PROBLEM_SIDE, PROBLEM_SIDE, |row, col| {
            tile.get(row % tile.rows(), col % tile.cols())
        })
    };
    let tiles = || {
        [(1, 1), (2, 2), (3, 3), (4, 3)].into_iter().flat_map(|(rows, cols)| all_boards(rows, cols))
    };
    let mut board = (probes::small(variant, 9))
        .chain(probes::for_learning(variant))
        .chain(tiles().map(tiled))
        .find(kills)?;
    // A board that has to be crowded takes long to shrink, and stays large anyway.
    if matches!(mutant.output, Output::Loses { kept: 1.., .. }) {
        return Some(board);
    }
    let Ok(()) = shrink(variant, &mut board, &mut |boards| {
        Ok::<_, Infallible>(boards.iter().position(kills))
    });
    Some(board)
}
