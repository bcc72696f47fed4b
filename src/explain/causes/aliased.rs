//! An answer whose rows are all one list.

use super::{Cause, Suspect};
use crate::board::Board;
use crate::strategy::oracle;

pub(super) static ALIASED_ROWS: Cause = Cause {
    id: "aliased-rows",
    advice: "`[[0] * n] * m` in Python and `Array(m).fill(row)` in JavaScript repeat one row m times. Make a new list for each row.",
    suspects: |_| variants(),
    mutants: variants,
};

/// What is left in the shared row depends on which cells the program writes, and in what order.
fn variants() -> Vec<Suspect> {
    type Winner = fn(&Board, &Board, usize) -> bool;
    let winners: [(&str, Winner); 7] = [
        ("the last row written", |_, next, col| next.get(next.rows() - 1, col)),
        ("the live cells of all rows", |_, next, col| {
            (0..next.rows()).any(|row| next.get(row, col))
        }),
        ("the top row", |_, next, col| next.get(0, col)),
        ("the dead cells of all rows", |_, next, col| {
            (0..next.rows()).all(|row| next.get(row, col))
        }),
        ("the last write for a live or newborn cell", |board, next, col| {
            last_write(board, next, col, |old, new| old || new)
        }),
        ("the last write for a dead or surviving cell", |board, next, col| {
            last_write(board, next, col, |old, new| !old || new)
        }),
        ("the last change in each column", |board, next, col| {
            last_write(board, next, col, |old, new| old != new)
        }),
    ];
    let suspect = |(what, winner): (&str, Winner)| {
        Suspect::computes(
            format!("every row of the answer is the same list, which holds {what}"),
            move |board| {
                let next = oracle(board);
                let shared: Vec<bool> =
                    (0..board.cols()).map(|col| winner(board, &next, col)).collect();
                Board::from_fn(board.rows(), board.cols(), |_, col| shared[col])
            },
        )
    };
    winners.into_iter().map(suspect).collect()
}

/// The last state written in a column, where `is_written` picks cells by their old and new state.
fn last_write(board: &Board, next: &Board, col: usize, is_written: fn(bool, bool) -> bool) -> bool {
    (0..next.rows())
        .rfind(|&row| is_written(board.get(row, col), next.get(row, col)))
        .is_some_and(|row| next.get(row, col))
}
