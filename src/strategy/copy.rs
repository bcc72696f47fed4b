//! The oracle. It is never optimised, so that anyone can check it by eye.

use crate::board::Board;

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
pub(crate) fn live_neighbours(board: &Board, row: usize, col: usize) -> u8 {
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
