//! What a candidate gave for one board.

use serde::{Deserialize, Serialize};

use super::{Board, Cell, Marked};
use crate::trouble::Fault;

/// A candidate's answer to one board, right or wrong.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Answer {
    /// A board, perhaps of the wrong size.
    Board(#[serde(with = "cells")] Board),
    /// A rectangle in which some value is neither 0 nor 1.
    Marked(Marked),
    /// Live cells of the unbounded plane, in order.
    Cells(Vec<Cell>),
    /// No board came back. The text says why.
    Failed(Fault, String),
}

impl Answer {
    /// Something came back that is no board. `why` says what and where, on one line.
    pub(crate) fn unreadable(why: String) -> Self {
        Self::Failed(Fault::Unreadable, why)
    }
}

/// `Board` is public, and a serialised form of its own would be one more promise to keep.
mod cells {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use crate::board::Board;

    pub(super) fn serialize<S: Serializer>(
        board: &Board,
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        (board.size(), board.cells()).serialize(serializer)
    }

    pub(super) fn deserialize<'de, D: Deserializer<'de>>(
        deserializer: D,
    ) -> Result<Board, D::Error> {
        let ((rows, cols), cells) = Deserialize::deserialize(deserializer)?;
        Ok(Board::from_cells(rows, cols, cells))
    }
}
