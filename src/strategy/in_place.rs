//! The two-bit encoding: bit 0 holds a cell's state now, and bit 1 its next state.

use crate::board::Board;
use crate::rules::{Edges, Variant};

const LIVES_NEXT: u8 = 2;

/// Steps the board with no extra space.
pub(crate) fn step(variant: Variant, board: &mut Board) {
    let (rows, cols) = board.size();
    if variant.edges == Edges::Wrap {
        let around = |at, side| (at + side - 1..at + side + 2).map(move |index| index % side);
        mark(variant, board, |row| around(row, rows), |col| around(col, cols));
    } else {
        let around = |at: usize, side: usize| at.saturating_sub(1)..side.min(at + 2);
        mark(variant, board, |row| around(row, rows), |col| around(col, cols));
    }
    for cell in board.cells_mut() {
        *cell >>= 1;
    }
}

/// Sets bit 1 of each cell that lives next. The closures give the rows and the columns of the
/// 3 x 3 around a cell.
fn mark<I: Iterator<Item = usize>>(
    variant: Variant,
    board: &mut Board,
    rows_around: impl Fn(usize) -> I,
    cols_around: impl Fn(usize) -> I,
) {
    let (rows, cols) = board.size();
    let cells = board.cells_mut();
    for row in 0..rows {
        for col in 0..cols {
            let live = cells[row * cols + col] & 1;
            let mut block = 0;
            for r in rows_around(row) {
                for c in cols_around(col) {
                    block += cells[r * cols + c] & 1;
                }
            }
            if variant.rule.next(live == 1, block - live) {
                cells[row * cols + col] |= LIVES_NEXT;
            }
        }
    }
}
