//! Which cells of a failure are shown, and which of them are wrong.

use std::ops::Range;

use crate::board::Answer;
use crate::outcome::Failure;

/// An answer's value at a place, if the answer has the board's size.
pub(super) fn yours(failure: &Failure, row: usize, col: usize) -> Option<&str> {
    match &failure.answer {
        Answer::Board(actual) if actual.size() == failure.board.size() => {
            Some(if actual.get(row, col) { "1" } else { "0" })
        }
        Answer::Marked(actual) if actual.size() == failure.board.size() => {
            Some(actual.value(row, col))
        }
        _ => None,
    }
}

pub(super) fn is_wrong(failure: &Failure, row: usize, col: usize) -> bool {
    yours(failure, row, col)
        .is_some_and(|value| value != if failure.expected.get(row, col) { "1" } else { "0" })
}

/// The rows and columns to show around the first wrong cell, at most `most` of each. If that is not
/// the whole board, it also gives a sentence that says which part it is.
pub(super) fn crop(
    failure: &Failure,
    most: (usize, usize),
) -> (Range<usize>, Range<usize>, Option<String>) {
    let stray =
        if let Answer::Marked(actual) = &failure.answer { actual.first_stray() } else { None };
    let (row, col) = stray
        .or_else(|| failure.board.places().find(|&(row, col)| is_wrong(failure, row, col)))
        .unwrap_or_default();
    let around = |at: usize, side: usize, most: usize| {
        let start = at.saturating_sub(most / 2).min(side.saturating_sub(most));
        start..side.min(start + most)
    };
    let (rows, cols) =
        (around(row, failure.board.rows(), most.0), around(col, failure.board.cols(), most.1));
    let note = ((rows.len(), cols.len()) != failure.board.size()).then(|| {
        format!(
            "Shown: rows {} to {} and columns {} to {}.",
            rows.start,
            rows.end - 1,
            cols.start,
            cols.end - 1
        )
    });
    (rows, cols, note)
}
