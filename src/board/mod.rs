//! The board, its formats, and the difference between two boards.

mod answer;
pub(crate) mod format;
mod marked;
mod plane;
mod ring;
#[cfg(test)]
mod tests;

use std::fmt;
use std::hash::{Hash, Hasher};
use std::str::FromStr;
use std::sync::Arc;

pub(crate) use answer::Answer;
pub(crate) use marked::Marked;
pub(crate) use plane::Cell;

use crate::error::Error;

/// The longest side that the problem allows.
pub(crate) const PROBLEM_SIDE: usize = 25;
/// The longest side of any board that is read or generated.
pub(crate) const MAX_SIDE: usize = 16_384;

/// A rectangle of live and dead cells, at least 1 x 1. Rows and columns count from 0.
#[derive(Clone)]
pub struct Board {
    rows: usize,
    cols: usize,
    /// Row after row, each cell 0 or 1.
    cells: Vec<u8>,
    /// Where it lies, if it is a pattern on the unbounded plane.
    axes: Option<Arc<plane::Axes>>,
}

impl Board {
    /// Builds a board by asking `is_live(row, col)` for each cell.
    ///
    /// # Panics
    ///
    /// If `rows` or `cols` is 0.
    #[inline]
    pub fn from_fn(
        rows: usize,
        cols: usize,
        mut is_live: impl FnMut(usize, usize) -> bool,
    ) -> Self {
        let mut board = Self::dead(rows, cols);
        for (row, cells) in board.cells.chunks_exact_mut(cols).enumerate() {
            for (col, cell) in cells.iter_mut().enumerate() {
                *cell = u8::from(is_live(row, col));
            }
        }
        board
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The number of columns.
    pub fn cols(&self) -> usize {
        self.cols
    }

    /// Whether a cell is live. Cells outside the board are dead.
    pub fn get(&self, row: usize, col: usize) -> bool {
        row < self.rows && col < self.cols && self.cells[row * self.cols + col] == 1
    }

    /// The board as LeetCode passes it: rows of 0 and 1.
    pub fn to_rows(&self) -> Vec<Vec<i32>> {
        (self.each_row()).map(|row| row.iter().map(|&cell| cell.into()).collect()).collect()
    }

    pub(crate) fn dead(rows: usize, cols: usize) -> Self {
        Self::from_cells(rows, cols, vec![0; rows * cols])
    }

    /// `cells` holds only 0 and 1, row after row.
    pub(crate) fn from_cells(rows: usize, cols: usize, cells: Vec<u8>) -> Self {
        assert!(rows > 0 && cols > 0, "a board is at least 1 x 1");
        assert_eq!(cells.len(), rows * cols);
        Self { rows, cols, cells, axes: None }
    }

    pub(crate) fn size(&self) -> (usize, usize) {
        (self.rows, self.cols)
    }

    /// Whether the problem's 25 x 25 allows this board.
    pub(crate) fn is_legal(&self) -> bool {
        self.rows <= PROBLEM_SIDE && self.cols <= PROBLEM_SIDE
    }

    /// As [`Board::get`], for the cell that is some rows and columns away from this one.
    pub(crate) fn get_offset(&self, row: usize, col: usize, down: isize, right: isize) -> bool {
        self.get(row.wrapping_add_signed(down), col.wrapping_add_signed(right))
    }

    pub(crate) fn set(&mut self, row: usize, col: usize, live: bool) {
        assert!(col < self.cols);
        self.cells[row * self.cols + col] = u8::from(live);
    }

    pub(crate) fn cells(&self) -> &[u8] {
        &self.cells
    }

    /// The caller may store other values for a while, but must leave only 0 and 1.
    pub(crate) fn cells_mut(&mut self) -> &mut [u8] {
        &mut self.cells
    }

    pub(crate) fn each_row(&self) -> std::slice::ChunksExact<'_, u8> {
        self.cells.chunks_exact(self.cols)
    }

    /// Every `(row, col)`, row after row.
    pub(crate) fn places(&self) -> impl Iterator<Item = (usize, usize)> + use<> {
        let cols = self.cols;
        (0..self.rows).flat_map(move |row| (0..cols).map(move |col| (row, col)))
    }

    pub(crate) fn population(&self) -> usize {
        self.cells.iter().map(|&cell| usize::from(cell)).sum()
    }

    /// The 3 x 3 around a cell as 9 bits: bit 0 is the upper left, bit 4 the cell itself.
    pub(crate) fn neighbourhood(&self, row: usize, col: usize) -> usize {
        (0..9)
            .filter(|bit| self.get_offset(row, col, bit / 3 - 1, bit % 3 - 1))
            .fold(0, |bits, bit| bits | 1 << bit)
    }

    /// The edges that a cell touches as 4 bits, lowest first: top, bottom, left, right.
    pub(crate) fn edges(&self, row: usize, col: usize) -> usize {
        usize::from(row == 0)
            | usize::from(row + 1 == self.rows) << 1
            | usize::from(col == 0) << 2
            | usize::from(col + 1 == self.cols) << 3
    }

    /// The places where two boards of one size differ, row after row.
    pub(crate) fn differences<'a>(
        &'a self,
        other: &'a Board,
    ) -> impl Iterator<Item = (usize, usize)> + 'a {
        assert_eq!(self.size(), other.size());
        (self.cells.iter().zip(&other.cells).enumerate())
            .filter(|(_, (a, b))| a != b)
            .map(|(i, _)| (i / self.cols, i % self.cols))
    }
}

// The axes do not count, so that an answer compares with the oracle's whether it has them or not.
impl PartialEq for Board {
    fn eq(&self, other: &Self) -> bool {
        self.cols == other.cols && self.cells == other.cells
    }
}

impl Eq for Board {}

impl Hash for Board {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.cols, &self.cells).hash(state);
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.each_row()).finish()
    }
}

/// Writes JSON on one line, as in `[[0,1],[1,0]]`.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(format::write(Default::default(), self, format::Format::Json).trim_end())
    }
}

/// Reads any format: nested lists, rows of digits, art such as `.#.`, `.cells` or RLE.
impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        format::read_bytes(Default::default(), text.as_bytes(), "<text>")
    }
}

/// Takes rows of 0 and 1, all of one length.
impl TryFrom<Vec<Vec<i32>>> for Board {
    type Error = Error;

    fn try_from(rows: Vec<Vec<i32>>) -> Result<Self, Error> {
        let cols = rows.first().map_or(0, Vec::len);
        if cols == 0 {
            return Err(Error::new("a board has at least one row and one column"));
        }
        for (row, cells) in rows.iter().enumerate() {
            if cells.len() != cols {
                let found = crate::text::count(cells.len() as u64, "cell");
                return Err(Error::new(format!(
                    "ragged rows: row {row} has {found} and row 0 has {cols}"
                )));
            }
            if let Some(col) = cells.iter().position(|cell| !matches!(cell, 0 | 1)) {
                return Err(Error::new(format!(
                    "row {row}, column {col} holds {}, but a cell is 0 or 1",
                    cells[col]
                )));
            }
        }
        Ok(Self::from_fn(rows.len(), cols, |row, col| rows[row][col] == 1))
    }
}
