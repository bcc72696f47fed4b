//! Which cells of a failure are shown, and which of them are wrong.

use std::ops::Range;

use crate::board::{Answer, Board};
use crate::outcome::Failure;

/// The boards to draw before the answer, each with its title. The last is the right answer.
pub(super) fn panels(failure: &Failure) -> Vec<(String, &Board)> {
    let mut panels = Vec::new();
    // On the plane, each generation lies on other rows and columns.
    if failure.steps() == 1 || !failure.board.is_on_plane() {
        panels.push(("input".into(), failure.start()));
    }
    if failure.steps() > 1 {
        panels.push((format!("gen {}", failure.steps() - 1), &failure.board));
    }
    panels.push(("expected".into(), &failure.expected));
    panels
}

/// An answer's value at a place, if the answer has the board's size.
pub(super) fn yours(failure: &Failure, row: usize, col: usize) -> Option<&str> {
    match &failure.answer {
        Answer::Board(actual) if actual.size() == failure.board.size() => {
            Some(if actual.get(row, col) { "1" } else { "0" })
        }
        Answer::Marked(actual) if actual.size() == failure.board.size() => {
            Some(actual.value(row, col))
        }
        Answer::Cells(cells) => {
            let is_live = cells.binary_search(&failure.board.coordinates(row, col)).is_ok();
            Some(if is_live { "1" } else { "0" })
        }
        _ => None,
    }
}

pub(super) fn is_wrong(failure: &Failure, row: usize, col: usize) -> bool {
    yours(failure, row, col)
        .is_some_and(|value| value != if failure.expected.get(row, col) { "1" } else { "0" })
}

/// The rows and columns to show around the first wrong cell, at most `most` of each. If that is not
/// the whole board, or is on the plane, it also gives a sentence that says which part it is.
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
    let board = &failure.board;
    let note = (board.is_on_plane() || (rows.len(), cols.len()) != board.size()).then(|| {
        let rows = runs(rows.clone().map(|row| board.coordinates(row, 0).0));
        let cols = runs(cols.clone().map(|col| board.coordinates(0, col).1));
        format!("Shown: rows {rows} and columns {cols}.")
    });
    (rows, cols, note)
}

/// "-1 to 1, then 99 to 101".
fn runs(lines: impl Iterator<Item = i64>) -> String {
    let lines: Vec<_> = lines.collect();
    let runs = lines.chunk_by(|a, b| a + 1 == *b);
    runs.map(|run| format!("{} to {}", run[0], run[run.len() - 1]))
        .collect::<Vec<_>>()
        .join(", then ")
}
