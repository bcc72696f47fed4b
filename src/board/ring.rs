//! The ring of dead cells around a program's board under `--edges ring`.

use std::ops::Range;

use super::{Answer, Board, Marked};

impl Board {
    /// The board with one more dead cell on each side.
    pub(crate) fn with_ring(&self) -> Self {
        Self::from_fn(self.rows + 2, self.cols + 2, |row, col| self.get_offset(row, col, -1, -1))
    }

    /// Whether every cell on its edge is dead.
    pub(crate) fn has_dead_ring(&self) -> bool {
        self.without_ring().is_some_and(|inside| inside.population() == self.population())
    }

    /// The cells that are not on its edge, if it has any.
    pub(crate) fn without_ring(&self) -> Option<Self> {
        let has_inside = self.rows > 2 && self.cols > 2;
        has_inside.then(|| self.part(1..self.rows - 1, 1..self.cols - 1))
    }

    /// The board of these rows and columns.
    pub(crate) fn part(&self, rows: Range<usize>, cols: Range<usize>) -> Self {
        let mut cells = Vec::with_capacity(rows.len() * cols.len());
        for row in self.each_row().take(rows.end).skip(rows.start) {
            cells.extend(&row[cols.clone()]);
        }
        Self::from_cells(rows.len(), cols.len(), cells)
    }
}

impl Answer {
    /// Makes the answer to `board.with_ring()` an answer to `board`. The ring may hold anything.
    pub(crate) fn without_ring(self, board: &Board) -> Self {
        let (rows, cols) = (board.rows + 2, board.cols + 2);
        // Left as it is, an answer that has lost its ring would be compared with the inside.
        let wrong_size = |(height, width)| {
            Self::unreadable(format!(
                "the answer is {height} x {width}, and the board with its ring is {rows} x {cols}"
            ))
        };
        match self {
            Self::Board(whole) if whole.size() != (rows, cols) => wrong_size(whole.size()),
            Self::Marked(whole) if whole.size() != (rows, cols) => wrong_size(whole.size()),
            Self::Board(whole) => Self::Board(whole.without_ring().expect("it has an inside")),
            Self::Marked(whole) => {
                let mut inside = Marked::new(board.cols);
                board.places().for_each(|(row, col)| inside.push(whole.value(row + 1, col + 1)));
                inside.into_board().map_or_else(Self::Marked, Self::Board)
            }
            Self::Cells(_) | Self::Failed(..) => self,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::format::read_output;

    #[test]
    fn only_the_inside_of_an_answer_with_a_ring_counts() {
        let board: Board = "[[1,0]]".parse().unwrap();
        assert_eq!(board.with_ring().to_string(), "[[0,0,0,0],[0,1,0,0],[0,0,0,0]]");
        let inside = |text: &str| {
            read_output(Default::default(), text.as_bytes(), (3, 4)).without_ring(&board)
        };
        assert_eq!(inside("[[1,1,1,1],[1,1,0,1],[1,1,1,1]]"), Answer::Board(board.clone()));
        assert_eq!(inside("[[7,0,0,0],[0,1,0,0],[0,0,0,0]]"), Answer::Board(board.clone()));
        assert!(matches!(inside("[[0,0,0,0],[0,2,0,0],[0,0,0,0]]"), Answer::Marked(_)));
        assert!(matches!(inside("[[1,0]]"), Answer::Failed(..)));
    }
}
