//! The oracle. It is never optimised, so that anyone can check it by eye.

use crate::board::Board;
use crate::rules::{Edges, Variant};

/// Reads the old board and fills in a new one.
pub(crate) fn step(board: &Board) -> Board {
    Board::from_fn(board.rows(), board.cols(), |row, col| {
        let live = board.get(row, col);
        match (live, live_neighbours(board, row, col)) {
            (true, 0 | 1) => false, // Under-population.
            (true, 2 | 3) => true,  // Survival.
            (true, _) => false,     // Over-population.
            (false, 3) => true,     // Birth.
            (false, _) => false,
        }
    })
}

/// Counts the 8 cells around one. Those outside the board are dead.
#[inline]
fn live_neighbours(board: &Board, row: usize, col: usize) -> u8 {
    let mut count = 0;
    for down in [-1, 0, 1] {
        for right in [-1, 0, 1] {
            if (down, right) != (0, 0) {
                count += u8::from(board.get_offset(row, col, down, right));
            }
        }
    }
    count
}

/// As [`step`], with any rule and any edges.
pub(crate) fn step_under(variant: Variant, board: &Board) -> Board {
    if variant.steps_as_life() {
        return step(board);
    }
    Board::from_fn(board.rows(), board.cols(), |row, col| {
        let neighbours = live_neighbours_under(variant.edges, board, row, col);
        variant.rule.next(board.get(row, col), neighbours)
    })
}

/// The board after some generations. A pattern on the plane gets new room after each.
pub(crate) fn generation(variant: Variant, board: &Board, steps: u64) -> Board {
    (0..steps).fold(board.clone(), |now, _| {
        let next = step_under(variant, &now).laid_on(&now);
        if next.is_on_plane() { Board::of_cells(&next.live_cells()) } else { next }
    })
}

/// As [`live_neighbours`], with any edges.
#[inline]
pub(crate) fn live_neighbours_under(edges: Edges, board: &Board, row: usize, col: usize) -> u8 {
    if edges != Edges::Wrap {
        return live_neighbours(board, row, col);
    }
    let (rows, cols) = board.size();
    let (up, down) = ((row + rows - 1) % rows, (row + 1) % rows);
    let (left, right) = ((col + cols - 1) % cols, (col + 1) % cols);
    let above = [(up, left), (up, col), (up, right)];
    let beside = [(row, left), (row, right)];
    let below = [(down, left), (down, col), (down, right)];
    above.iter().chain(&beside).chain(&below).map(|&(r, c)| u8::from(board.get(r, c))).sum()
}
