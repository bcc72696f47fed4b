//! An answer that has the shape of a board, but may hold values other than 0 and 1.

use serde::{Deserialize, Serialize};

use super::Board;
use crate::text;

/// A rectangle of values as a candidate wrote them, such as the 2 and 3 of an unfinished encoding.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Marked {
    cols: usize,
    /// Indexes into `values`.
    cells: Vec<u8>,
    /// The distinct values. The first two are `0` and `1`.
    values: Vec<String>,
}

impl Marked {
    /// Starts an empty rectangle, to be filled with whole rows by [`Marked::push`].
    pub(crate) fn new(cols: usize) -> Self {
        assert!(cols > 0);
        Self { cols, cells: Vec::new(), values: vec!["0".into(), "1".into()] }
    }

    /// Adds the next cell. Past 256 distinct values, new ones all show as `?`.
    pub(crate) fn push(&mut self, value: &str) {
        let value = text::clip(value, 20);
        let index = (self.values.iter().position(|known| *known == value)).unwrap_or_else(|| {
            match self.values.len() {
                ..255 => self.values.push(value.into_owned()),
                255 => self.values.push("?".into()),
                _ => {}
            }
            self.values.len() - 1
        });
        self.cells.push(index as u8);
    }

    pub(crate) fn size(&self) -> (usize, usize) {
        (self.cells.len() / self.cols, self.cols)
    }

    pub(crate) fn value(&self, row: usize, col: usize) -> &str {
        &self.values[usize::from(self.cells[row * self.cols + col])]
    }

    /// The first place that holds neither 0 nor 1.
    pub(crate) fn first_stray(&self) -> Option<(usize, usize)> {
        let index = self.cells.iter().position(|&cell| cell > 1)?;
        Some((index / self.cols, index % self.cols))
    }

    /// Whether some value is 0 or 1 in quotes.
    pub(crate) fn has_quoted_cells(&self) -> bool {
        self.values[2..].iter().any(|value| matches!(value.trim_matches(['"', '\'']), "0" | "1"))
    }

    /// The board, if every value is 0 or 1.
    pub(crate) fn into_board(self) -> Result<Board, Self> {
        let (rows, cols) = self.size();
        match self.first_stray() {
            None => Ok(Board::from_cells(rows, cols, self.cells)),
            Some(_) => Err(self),
        }
    }
}
