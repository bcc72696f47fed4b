//! A pattern on the unbounded plane, kept as a board.
//!
//! The board has only the rows and columns that hold a live cell or lie next to one, and it knows
//! the coordinate of each. Nothing can be born anywhere else, so stepping that board with a dead
//! border steps the plane. Two cells that are 10^9 apart make a board of 6 x 6.

use std::sync::Arc;

use super::{Answer, Board};

/// A row and a column of the plane.
pub(crate) type Cell = (i64, i64);

/// The coordinate of each row of a board, and of each column, from the lowest.
pub(super) struct Axes([Vec<i64>; 2]);

impl Axes {
    fn around(cells: &[Cell]) -> Self {
        let axis = |of: fn(&Cell) -> i64| {
            let mut lines: Vec<_> = cells.iter().map(of).collect();
            lines.sort_unstable();
            lines.dedup();
            lines = lines.into_iter().flat_map(|line| line - 1..=line + 1).collect();
            lines.sort_unstable();
            lines.dedup();
            // No board is smaller than 1 x 1.
            if lines.is_empty() { vec![0] } else { lines }
        };
        Self([axis(|cell| cell.0), axis(|cell| cell.1)])
    }

    /// The board with just these cells live. `None` if one of them is not on it.
    fn board(self: &Arc<Self>, cells: &[Cell]) -> Option<Board> {
        let [rows, cols] = &self.0;
        let mut board = Board { axes: Some(self.clone()), ..Board::dead(rows.len(), cols.len()) };
        for (row, col) in cells {
            board.set(rows.binary_search(row).ok()?, cols.binary_search(col).ok()?, true);
        }
        Some(board)
    }
}

impl Board {
    /// The pattern with these live cells.
    pub(crate) fn of_cells(cells: &[Cell]) -> Self {
        Arc::new(Axes::around(cells)).board(cells).expect("the axes hold every live cell")
    }

    /// The size that [`Board::of_cells`] would give.
    pub(super) fn size_around(cells: &[Cell]) -> (usize, usize) {
        Axes::around(cells).0.map(|lines| lines.len()).into()
    }

    pub(crate) fn is_on_plane(&self) -> bool {
        self.axes.is_some()
    }

    /// Whether a cell of the plane is on this board.
    pub(crate) fn covers(&self, (row, col): Cell) -> bool {
        self.axes.as_deref().is_some_and(|Axes([rows, cols])| {
            rows.binary_search(&row).and(cols.binary_search(&col)).is_ok()
        })
    }

    /// What to call a place: its coordinates on the plane, or else just its row and column.
    pub(crate) fn coordinates(&self, row: usize, col: usize) -> Cell {
        match self.axes.as_deref() {
            Some(Axes([rows, cols])) => (rows[row], cols[col]),
            None => (row as i64, col as i64),
        }
    }

    /// The [coordinates](Board::coordinates) of the live cells, in order.
    pub(crate) fn live_cells(&self) -> Vec<Cell> {
        let live = self.places().filter(|&(row, col)| self.get(row, col));
        live.map(|(row, col)| self.coordinates(row, col)).collect()
    }

    /// The lowest and the highest coordinates of its live cells, if it has any.
    pub(crate) fn bounding_box(&self) -> Option<[Cell; 2]> {
        let corners = self.live_cells().into_iter().map(|cell| [cell; 2]);
        corners.reduce(|[low, high], [(row, col), _]| {
            [(low.0.min(row), low.1.min(col)), (high.0.max(row), high.1.max(col))]
        })
    }

    /// The same cells, with the coordinates of `other` if that has the same size.
    pub(crate) fn laid_on(self, other: &Board) -> Self {
        Self { axes: other.axes.clone().filter(|_| self.size() == other.size()), ..self }
    }
}

impl Answer {
    /// An answer of these live cells, in any order. A cell that is listed twice counts once.
    pub(crate) fn of_cells(mut cells: Vec<Cell>) -> Self {
        cells.sort_unstable();
        cells.dedup();
        Self::Cells(cells)
    }

    /// Makes an answer to the pattern `given` a board like it. An answer with a cell where no
    /// birth is possible fits no such board, and stays a list.
    pub(crate) fn laid_on(self, given: &Board) -> Self {
        match (self, &given.axes) {
            (Self::Cells(cells), Some(axes)) => {
                axes.board(&cells).map_or(Self::Cells(cells), Self::Board)
            }
            (Self::Board(board), Some(_)) => Self::Board(board.laid_on(given)),
            (answer, _) => answer,
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::{BTreeMap, BTreeSet};

    use super::*;
    use crate::strategy::oracle;
    use crate::suite::Random;

    #[test]
    fn stepping_the_board_steps_the_plane() {
        let mut random = Random::new(1);
        for _ in 0..500 {
            let mut line = || [-1_000_000_000, -3, 4][random.below(3)] + random.below(5) as i64;
            let live: BTreeSet<Cell> = (0..40).map(|_| (line(), line())).collect();
            let mut blocks: BTreeMap<Cell, u8> = BTreeMap::new();
            for (&(row, col), place) in live.iter().flat_map(|cell| (0..9).map(move |n| (cell, n)))
            {
                *blocks.entry((row + place / 3 - 1, col + place % 3 - 1)).or_default() += 1;
            }
            blocks.retain(|cell, count| *count == 3 || (*count == 4 && live.contains(cell)));
            let board = Board::of_cells(&Vec::from_iter(live));
            let next = oracle(&board).laid_on(&board).live_cells();
            assert_eq!(next, Vec::from_iter(blocks.into_keys()));
        }
    }

    #[test]
    fn an_answer_keeps_a_cell_that_is_off_the_board() {
        let given = Board::of_cells(&[(5, 5)]);
        let near = Answer::of_cells(vec![(4, 6), (4, 6)]).laid_on(&given);
        assert_eq!(near, Answer::Board("001\n000\n000".parse().unwrap()));
        let far = Answer::of_cells(vec![(5, 7), (5, 5)]).laid_on(&given);
        assert_eq!(far, Answer::Cells(vec![(5, 5), (5, 7)]));
    }
}
