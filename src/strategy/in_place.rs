//! The two-bit encoding: bit 0 holds a cell's state now, and bit 1 its next state.

use crate::board::Board;

const DEAD_TO_LIVE: u8 = 2;
const LIVE_TO_LIVE: u8 = 3;

/// Steps the board with no extra space.
pub(crate) fn step(board: &mut Board) {
    let (rows, cols) = board.size();
    let cells = board.cells_mut();
    for row in 0..rows {
        for col in 0..cols {
            let live = cells[row * cols + col] & 1;
            let mut around = 0;
            for r in row.saturating_sub(1)..rows.min(row + 2) {
                for c in col.saturating_sub(1)..cols.min(col + 2) {
                    around += cells[r * cols + c] & 1;
                }
            }
            match (live, around - live) {
                (0, 3) => cells[row * cols + col] = DEAD_TO_LIVE,
                (1, 2 | 3) => cells[row * cols + col] = LIVE_TO_LIVE,
                _ => {}
            }
        }
    }
    for cell in cells {
        *cell >>= 1;
    }
}
