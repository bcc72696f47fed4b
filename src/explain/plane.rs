//! What is explained in another way on the unbounded plane.

use crate::board::{Answer, Board, Cell};
use crate::outcome::Failure;

/// A pattern with a side of this length is too large to be kept as a grid.
const FAR_APART: i64 = 1_000_000;

/// The pattern at a few places near the origin, where its coordinates are easy to read. They start
/// with the one that has no negative coordinate.
pub(super) fn near_origin(board: &Board) -> Vec<Board> {
    let Some([(top, left), _]) = board.bounding_box() else { return Vec::new() };
    let cells = board.live_cells();
    let at = |(down, right): Cell| {
        let moved = cells.iter().map(|(row, col)| (row - top + down, col - left + right));
        Board::of_cells(&moved.collect::<Vec<_>>())
    };
    let corners = [(0, 0), (-1, -1), (-2, -2), (-3, -3)];
    corners.into_iter().take_while(|&corner| corner != (top, left)).map(at).collect()
}

/// Whether each of some facts holds of all failures so far.
pub(super) struct Facts {
    far_apart: bool,
    negative: bool,
    outside: bool,
}

impl Facts {
    pub(super) fn new() -> Self {
        Self { far_apart: true, negative: true, outside: true }
    }

    pub(super) fn add(&mut self, Failure { board, expected, answer, .. }: &Failure) {
        let [low, high] = board.bounding_box().unwrap_or_default();
        self.far_apart &= (high.0 - low.0).max(high.1 - low.1) >= FAR_APART;
        let Answer::Board(actual) = answer else {
            return (self.negative, self.outside) = (false, false);
        };
        for (row, col) in actual.differences(expected).map(|(row, col)| board.coordinates(row, col))
        {
            // A cell at 0 goes wrong if its neighbours at -1 are lost.
            self.negative &= row.min(col) <= 0;
            self.outside &= !((low.0..=high.0).contains(&row) && (low.1..=high.1).contains(&col));
        }
    }

    pub(super) fn sentences(self) -> impl Iterator<Item = String> {
        let sentences = [
            (
                self.far_apart,
                "Every failing pattern has cells that are far apart. Visit only the live cells \
                 and their neighbours, and not their whole bounding box.",
            ),
            (
                self.negative,
                "Every wrong cell has a row or a column of 0 or less. The plane goes on into \
                 negative coordinates.",
            ),
            (
                self.outside,
                "Every wrong cell is outside the pattern's bounding box. A pattern can grow by \
                 one cell on each side.",
            ),
        ];
        sentences.into_iter().filter(|(holds, _)| *holds).map(|(_, sentence)| sentence.into())
    }
}
