//! What a program is known to answer.

use std::borrow::Cow;

use super::model::Model;
use crate::board::{Answer, Board};
use crate::outcome::{Failure, Sizes};
use crate::rules::Variant;
use crate::strategy::oracle_under;

/// A board that the program was given, and how it failed. `None` is a pass.
pub(super) type Trial = (Board, Option<Failure>);

/// What suspects are inferred from, and first tested on.
pub(super) struct Evidence {
    pub(super) variant: Variant,
    /// The smallest failure, then a sample of the run's failures, then all fresh boards.
    pub(super) trials: Vec<Trial>,
    /// Over the whole run and the fresh boards.
    pub(super) sizes: Sizes,
    /// Whether the smallest failure needs other boards before it in the same process.
    pub(super) needs_earlier_boards: bool,
    /// Whether the function's return value, which does not count, is right on every board.
    pub(super) returns_right_boards: bool,
}

impl Evidence {
    /// The model with no mistake, for a cause to vary.
    pub(super) fn right(&self) -> Model {
        Model::right(self.variant)
    }

    pub(super) fn add(&mut self, fresh: Vec<Trial>) {
        for (board, failure) in &fresh {
            let (cases, failed) = self.sizes.entry(board.size()).or_default();
            *cases += 1;
            *failed += u64::from(failure.is_some());
        }
        self.trials.extend(fresh);
    }

    pub(super) fn failures(&self) -> impl Iterator<Item = &Failure> {
        self.trials.iter().filter_map(|(_, failure)| failure.as_ref())
    }

    /// Each board with the answer that it got.
    pub(super) fn answers(&self) -> impl Iterator<Item = (&Board, Cow<'_, Answer>)> {
        self.trials.iter().map(|trial| (&trial.0, answer(self.variant, trial)))
    }

    /// What the program makes of each 3 x 3 pattern, numbered as in [`Board::neighbourhood`].
    /// Cells on the edge are left out, and if need be those next to them, so that a second mistake
    /// there does not hide the first. `None` if some answer is no board, or if one pattern gets
    /// both results.
    pub(super) fn inner_patterns(&self) -> Option<Table> {
        [1, 2].into_iter().find_map(|margin| {
            let is_inner = |at: usize, side: usize| at >= margin && at + margin < side;
            let pattern = |board: &Board, row, col| {
                (is_inner(row, board.rows()) && is_inner(col, board.cols()))
                    .then(|| board.neighbourhood(row, col))
            };
            let mut table = Table::new(512);
            self.answers()
                .all(|(board, answer)| table.learn(board, &answer, pattern))
                .then_some(table)
        })
    }
}

/// The answer that a board got. A pass got the right one.
pub(super) fn answer(variant: Variant, (board, failure): &Trial) -> Cow<'_, Answer> {
    match failure {
        Some(failure) => Cow::Borrowed(&failure.answer),
        None => Cow::Owned(Answer::Board(oracle_under(variant, board))),
    }
}

/// The answer as a board, if it is one and has the size of the board that was given.
pub(super) fn cells_of<'a>(answer: &'a Answer, given: &Board) -> Option<&'a Board> {
    match answer {
        Answer::Board(board) if board.size() == given.size() => Some(board),
        _ => None,
    }
}

/// For each kind of cell, whether the program leaves it live. `None` is a kind not yet seen.
pub(super) struct Table(pub(super) Vec<Option<bool>>);

impl Table {
    pub(super) fn new(kinds: usize) -> Self {
        Self(vec![None; kinds])
    }

    /// Adds the cells that have a `kind`, and says whether they agree with what is there.
    pub(super) fn learn(
        &mut self,
        board: &Board,
        answer: &Answer,
        kind: impl Fn(&Board, usize, usize) -> Option<usize>,
    ) -> bool {
        cells_of(answer, board).is_some_and(|actual| {
            board.places().all(|(row, col)| {
                kind(board, row, col).is_none_or(|kind| self.agrees(kind, actual.get(row, col)))
            })
        })
    }

    /// Notes one result, and says whether it agrees with what is there.
    pub(super) fn agrees(&mut self, kind: usize, live: bool) -> bool {
        *self.0[kind].get_or_insert(live) == live
    }
}

/// Whether the middle cell of a 3 x 3 pattern is live, and how many of the others are.
pub(super) fn middle_and_neighbours(pattern: usize) -> (bool, u8) {
    (pattern & 0b000_010_000 != 0, (pattern & 0b111_101_111).count_ones() as u8)
}
