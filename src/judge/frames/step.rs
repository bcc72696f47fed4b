//! Steps frames quickly. The oracle then has the last word on any that seems wrong.

use crate::board::Board;
use crate::rules::{Edges, Variant};
use crate::strategy::{Packed, Strategy};

pub(super) struct Stepper(Packed);

impl Stepper {
    pub(super) fn new() -> Self {
        Self(Packed::new(1))
    }

    pub(super) fn next(&self, variant: Variant, board: &Board) -> Board {
        if variant.edges == Edges::Wrap {
            // Inside a copy of its opposite edges, a torus steps as with a dead border.
            let flat = Variant { edges: Edges::Dead, ..variant };
            return self.next(flat, &wrapped(board)).without_ring().expect("it was given a ring");
        }
        let strategy = if variant.steps_as_life() { Strategy::Packed } else { Strategy::InPlace };
        strategy.step(variant, board, &self.0)
    }

    /// Whether one step leads from `before` to `after`.
    pub(super) fn follows(&self, variant: Variant, before: &Board, after: &Board) -> bool {
        let right = self.next(variant, before);
        match is_window(variant.edges) {
            true => right.without_ring() == after.without_ring(),
            false => right == *after,
        }
    }
}

/// Whether the outermost cells are not compared: they are a ring, or have neighbours out of sight.
pub(super) fn is_window(edges: Edges) -> bool {
    matches!(edges, Edges::Ring | Edges::None)
}

fn wrapped(board: &Board) -> Board {
    let rows: Vec<&[u8]> = board.each_row().collect();
    let mut cells = Vec::with_capacity((board.rows() + 2) * (board.cols() + 2));
    for row in rows.last().into_iter().chain(&rows).chain(rows.first()) {
        cells.extend(row.last());
        cells.extend(*row);
        cells.extend(row.first());
    }
    Board::from_cells(board.rows() + 2, board.cols() + 2, cells)
}
