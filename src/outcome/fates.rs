//! Counts cells by what the step does to them. A partial score rests on these counts.

use super::Failure;
use crate::board::{Answer, Board};

/// What can happen to a cell, in the order of a [`Fates`].
pub(crate) const FATES: [&str; 4] = ["stay dead", "are born", "die", "survive"];

/// A count of cells for each of the [`FATES`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Fates(pub(crate) [u64; 4]);

impl Fates {
    /// Counts every cell of a board whose next generation is `next`.
    fn add_all(&mut self, board: &Board, next: &Board) {
        self.add(board, next, |_, _| true);
    }

    /// Counts the cells that a failure has wrong. With no answer of the right size, that is all.
    pub(crate) fn add_missed(&mut self, Failure { board, expected, answer, .. }: &Failure) {
        match answer {
            Answer::Board(actual) if actual.size() == board.size() => {
                self.add(board, expected, |index, right| actual.cells()[index] != right);
            }
            Answer::Marked(actual) if actual.size() == board.size() => {
                self.add(board, expected, |index, right| {
                    actual.value(index / board.cols(), index % board.cols())
                        != ["0", "1"][usize::from(right)]
                });
            }
            _ => self.add_all(board, expected),
        }
    }

    fn add(&mut self, board: &Board, next: &Board, counts: impl Fn(usize, u8) -> bool) {
        for (index, (&before, &after)) in board.cells().iter().zip(next.cells()).enumerate() {
            self.0[usize::from(2 * before + after)] += u64::from(counts(index, after));
        }
    }
}
