//! The frames of one output, kept in a nameless file so that they can be gone through again.

use std::io::{self, Read, Seek, Write};
use std::ops::{ControlFlow, Range};

use tempfile::SpooledTempFile;

use super::cut::LEAST_SIDE;
use crate::board::Board;

const IN_MEMORY: usize = 1 << 20;

pub(super) struct Film {
    /// For each frame, the number of its line and then a bit for each cell.
    file: SpooledTempFile,
    len: u64,
    /// The cells that are live in some frame, and those that are in all.
    ever_live: Board,
    always_live: Board,
}

/// The part of each frame that is the board. The rest is a box, a ruled line or empty space.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Crop {
    pub(super) rows: Range<usize>,
    pub(super) cols: Range<usize>,
}

#[derive(Clone, Copy)]
pub(super) enum Side {
    Top,
    Bottom,
    Left,
    Right,
}

impl Side {
    pub(super) const ALL: [Self; 4] = [Self::Top, Self::Bottom, Self::Left, Self::Right];
}

/// One frame and the next.
pub(super) struct Change<'a> {
    /// The number of the later frame, where the first is 0.
    pub(super) generation: u64,
    /// The line at which the later frame starts.
    pub(super) line: u64,
    pub(super) before: &'a Board,
    pub(super) after: &'a Board,
}

impl Crop {
    pub(super) fn size(&self) -> (usize, usize) {
        (self.rows.len(), self.cols.len())
    }

    /// The number of the row or column that is outermost on a side.
    pub(super) fn reach(&self, side: Side) -> usize {
        match side {
            Side::Top => self.rows.start,
            Side::Bottom => self.rows.end - 1,
            Side::Left => self.cols.start,
            Side::Right => self.cols.end - 1,
        }
    }

    /// That row or column alone.
    pub(super) fn line(&self, side: Side) -> Self {
        let at = self.reach(side);
        match side {
            Side::Top | Side::Bottom => Self { rows: at..at + 1, ..self.clone() },
            Side::Left | Side::Right => Self { cols: at..at + 1, ..self.clone() },
        }
    }

    /// With one more line on a side, where the frame must have one.
    pub(super) fn grown(&self, side: Side) -> Self {
        let mut grown = self.clone();
        match side {
            Side::Top => grown.rows.start -= 1,
            Side::Bottom => grown.rows.end += 1,
            Side::Left => grown.cols.start -= 1,
            Side::Right => grown.cols.end += 1,
        }
        grown
    }

    fn places(&self) -> impl Iterator<Item = (usize, usize)> {
        self.rows.clone().flat_map(|row| self.cols.clone().map(move |col| (row, col)))
    }
}

impl Film {
    pub(super) fn new((rows, cols): (usize, usize)) -> Self {
        let (ever_live, always_live) =
            (Board::dead(rows, cols), Board::from_fn(rows, cols, |_, _| true));
        Self { file: SpooledTempFile::new(IN_MEMORY), len: 0, ever_live, always_live }
    }

    pub(super) fn len(&self) -> u64 {
        self.len
    }

    pub(super) fn push(&mut self, line: u64, board: &Board) -> io::Result<()> {
        self.len += 1;
        let known = self.ever_live.cells_mut().iter_mut().zip(self.always_live.cells_mut());
        for ((ever, always), cell) in known.zip(board.cells()) {
            *ever |= cell;
            *always &= cell;
        }
        self.file.write_all(&[&line.to_le_bytes()[..], &pack(board.cells())].concat())
    }

    /// Shows `visit` each change in order, until it breaks off.
    pub(super) fn play(
        &mut self,
        crop: &Crop,
        mut visit: impl FnMut(Change<'_>) -> ControlFlow<()>,
    ) -> io::Result<()> {
        let (rows, cols) = self.ever_live.size();
        let (mut line, mut bits) = ([0; 8], vec![0; (rows * cols).div_ceil(8)]);
        let mut previous: Option<Board> = None;
        self.file.rewind()?;
        for generation in 0..self.len {
            self.file.read_exact(&mut line)?;
            self.file.read_exact(&mut bits)?;
            let mut after = Board::from_cells(rows, cols, unpack(&bits, rows * cols));
            if crop.size() != (rows, cols) {
                after = after.part(crop.rows.clone(), crop.cols.clone());
            }
            if let Some(before) = &previous {
                let line = u64::from_le_bytes(line);
                if visit(Change { generation, line, before, after: &after }).is_break() {
                    break;
                }
            }
            previous = Some(after);
        }
        Ok(())
    }

    /// The first generation for which `holds` is false.
    pub(super) fn first_exception(
        &mut self,
        crop: &Crop,
        mut holds: impl FnMut(&Board, &Board) -> bool,
    ) -> io::Result<Option<u64>> {
        let mut exception = None;
        self.play(crop, |change| {
            exception = (!holds(change.before, change.after)).then_some(change.generation);
            exception.map_or(ControlFlow::Continue(()), |_| ControlFlow::Break(()))
        })?;
        Ok(exception)
    }

    pub(super) fn whole(&self) -> Crop {
        Crop { rows: 0..self.ever_live.rows(), cols: 0..self.ever_live.cols() }
    }

    pub(super) fn has_life_in(&self, part: &Crop) -> bool {
        part.places().any(|(row, col)| self.ever_live.get(row, col))
    }

    pub(super) fn changes_in(&self, part: &Crop) -> bool {
        part.places()
            .any(|(row, col)| self.ever_live.get(row, col) && !self.always_live.get(row, col))
    }

    /// Whether any two cells beside each other are ever live. If not, cells are wider than read.
    pub(super) fn has_life_side_by_side(&self, part: &Crop) -> bool {
        let is_live = |row, col| part.cols.contains(&col) && self.ever_live.get(row, col);
        part.places().any(|(row, col)| is_live(row, col) && is_live(row, col + 1))
    }

    /// `crop` without those of its sides that are a line in the live symbol, as those of a box are.
    pub(super) fn without_box(&self, crop: &Crop) -> Crop {
        let is_live = |row, col| self.always_live.get(row, col);
        Crop {
            rows: trimmed(crop.rows.clone(), 1, |row| {
                crop.cols.clone().all(|col| is_live(row, col))
            }),
            cols: trimmed(crop.cols.clone(), 1, |col| {
                crop.rows.clone().all(|row| is_live(row, col))
            }),
        }
    }

    /// `crop` without up to `most` rows and columns on each side in which no cell is ever live.
    pub(super) fn without_margins(&self, crop: &Crop, most: (usize, usize)) -> Crop {
        let is_dead = |row, col| !self.ever_live.get(row, col);
        Crop {
            rows: trimmed(crop.rows.clone(), most.0, |row| {
                crop.cols.clone().all(|col| is_dead(row, col))
            }),
            cols: trimmed(crop.cols.clone(), most.1, |col| {
                crop.rows.clone().all(|row| is_dead(row, col))
            }),
        }
    }
}

/// Takes up to `most` spare lines off each end, as long as a board is left.
fn trimmed(mut lines: Range<usize>, most: usize, is_spare: impl Fn(usize) -> bool) -> Range<usize> {
    let may_go = |lines: &Range<usize>| most.min(lines.len().saturating_sub(LEAST_SIDE));
    lines.end -=
        lines.clone().rev().take(may_go(&lines)).take_while(|&line| is_spare(line)).count();
    lines.start += lines.clone().take(may_go(&lines)).take_while(|&line| is_spare(line)).count();
    lines
}

/// Eight cells to a byte, the first in its lowest bit.
fn pack(cells: &[u8]) -> Vec<u8> {
    // The product has the lowest bit of each of the eight bytes in its top byte.
    let gather = |eight: [u8; 8]| {
        (u64::from_le_bytes(eight).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
    };
    let (whole, rest) = cells.as_chunks();
    let last =
        (!rest.is_empty()).then(|| std::array::from_fn(|at| rest.get(at).copied().unwrap_or(0)));
    whole.iter().copied().chain(last).map(gather).collect()
}

fn unpack(bits: &[u8], count: usize) -> Vec<u8> {
    let eights: [[u8; 8]; 256] =
        std::array::from_fn(|byte| std::array::from_fn(|bit| (byte >> bit & 1) as u8));
    let eights: Vec<[u8; 8]> = bits.iter().map(|&byte| eights[usize::from(byte)]).collect();
    let mut cells = eights.into_flattened();
    cells.truncate(count);
    cells
}
