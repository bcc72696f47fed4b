//! A board as it was read, in no more memory than a few times its text.

use crate::board::Board;

/// A few bytes of RLE can describe a huge board. Such a board is kept as its runs, and its cells
/// are built only when its case is run.
#[derive(Debug)]
pub(crate) enum Pattern {
    Cells(Board),
    /// The index and the length of each live run.
    Runs((usize, usize), Vec<(u32, u32)>),
}

impl Pattern {
    /// A pattern with no live cell yet. The length of `text` decides which form it takes.
    pub(super) fn dead(rows: usize, cols: usize, text: &str) -> Self {
        if rows * cols > 4 * text.len() {
            Self::Runs((rows, cols), Vec::new())
        } else {
            Self::Cells(Board::dead(rows, cols))
        }
    }

    /// Brings `count` cells of one row to life, from `index` on.
    #[inline]
    pub(super) fn fill(&mut self, index: usize, count: usize) {
        match self {
            Self::Cells(board) if count == 1 => board.cells_mut()[index] = 1,
            Self::Cells(board) => board.cells_mut()[index..index + count].fill(1),
            Self::Runs(_, runs) => runs.push((index as u32, count as u32)),
        }
    }

    pub(crate) fn size(&self) -> (usize, usize) {
        match self {
            Self::Cells(board) => board.size(),
            Self::Runs(size, _) => *size,
        }
    }

    /// A board of `size` that holds it, with its top left cell `at` a row and a column.
    pub(crate) fn placed(&self, (rows, cols): (usize, usize), at: (usize, usize)) -> Board {
        let mut board = Board::dead(rows, cols);
        if let Self::Cells(own) = self {
            board = board.laid_on(own);
        }
        let cells = &mut board.cells_mut()[at.0 * cols + at.1..];
        match self {
            Self::Cells(own) => {
                for (line, row) in cells.chunks_mut(cols).zip(own.each_row()) {
                    line[..row.len()].copy_from_slice(row);
                }
            }
            Self::Runs((_, width), runs) => {
                for &(index, count) in runs {
                    let (row, col) = (index as usize / width, index as usize % width);
                    cells[row * cols + col..][..count as usize].fill(1);
                }
            }
        }
        board
    }

    pub(crate) fn into_board(self) -> Board {
        match self {
            Self::Cells(board) => board,
            Self::Runs(size, _) => self.placed(size, (0, 0)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::parse;
    use super::*;

    #[test]
    fn a_short_text_builds_no_huge_board() {
        let side = crate::board::MAX_SIDE;
        for text in [
            format!("{side}o$").repeat(side),
            format!("!wide\n{}{}", "O".repeat(side), "\nO".repeat(side - 1)),
            format!("#Life 1.06\n1 1\n{side} {side}"),
        ] {
            let pattern = parse(&text, "", Default::default()).unwrap();
            assert!(matches!(pattern, Pattern::Runs(size, _) if size == (side, side)));
        }
    }

    #[test]
    fn both_forms_are_placed_alike() {
        for text in ["", "long enough"] {
            let mut pattern = Pattern::dead(2, 3, text);
            pattern.fill(1, 2);
            pattern.fill(3, 1);
            assert_eq!(pattern.placed((3, 5), (1, 2)), "00000\n00011\n00100".parse().unwrap());
            assert_eq!(pattern.into_board(), "011\n100".parse().unwrap());
        }
    }
}
