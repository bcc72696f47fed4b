//! Cuts lines into boards, once their layout is known.

use super::lines::Line;
use super::rows::Drawing;
use crate::board::Board;

/// A board has at least this many rows and columns.
pub(super) const LEAST_SIDE: usize = 3;

/// How the boards are printed.
#[derive(Clone, Debug)]
pub(super) struct Layout {
    pub(super) drawing: Drawing,
    /// Whether the symbol that is read as 0 is the live one.
    pub(super) is_inverted: bool,
    pub(super) size: (usize, usize),
    pub(super) grouping: Grouping,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Grouping {
    /// Some other line stands between any two boards, and none between the rows of one.
    Apart,
    /// Only the count of rows tells where a board ends. The first few rows belong to none.
    Counted { skipped: usize },
}

impl Layout {
    /// The symbols of a dead and of a live cell.
    pub(super) fn symbols(&self) -> [&str; 2] {
        let [zero, one] = self.drawing.symbols();
        if self.is_inverted { [one, zero] } else { [zero, one] }
    }
}

/// What starts at a line of the output.
pub(super) enum Piece {
    Frame(u64, Board),
    /// Rows that make no board of the layout: a banner, or a board of another size or with a third
    /// symbol.
    Odd(u64),
}

pub(super) struct Cutter<'a> {
    layout: &'a Layout,
    /// The rows that are not yet part of a piece, and the number of the first one's line.
    cells: Vec<u8>,
    rows: usize,
    start: u64,
    skipped: usize,
    /// Whether those rows come right after a line that resembles one.
    follows_damage: bool,
    /// How many lines in a row have had both symbols, at another width.
    other_rows: usize,
    /// The text of each row of the first frame, or of the rows that may become it.
    first_texts: Vec<String>,
    has_frame: bool,
}

impl<'a> Cutter<'a> {
    pub(super) fn new(layout: &'a Layout) -> Self {
        Self {
            layout,
            cells: Vec::new(),
            rows: 0,
            start: 0,
            skipped: 0,
            follows_damage: false,
            other_rows: 0,
            first_texts: Vec::new(),
            has_frame: false,
        }
    }

    pub(super) fn into_first_texts(self) -> Vec<String> {
        self.first_texts
    }

    /// Takes the next line, and gives the piece that ends with it.
    pub(super) fn push(&mut self, line: &Line) -> Option<Piece> {
        if !line.is_unended {
            return self.add_line(line);
        }
        // A trimmed row that was cut off would pass for a whole one.
        let is_doubtful = self.layout.drawing.is_trimmed() && !line.is_break();
        (!is_doubtful)
            .then(|| self.add_line(line))?
            .filter(|piece| matches!(piece, Piece::Frame(..)))
    }

    fn add_line(&mut self, line: &Line) -> Option<Piece> {
        let Layout { drawing, size: (_, cols), .. } = self.layout;
        let row = match drawing.row(&line.text) {
            Some(row) if row.len() == *cols => return self.add_row(line, &row),
            other => other.unwrap_or_default(),
        };
        self.other_rows = if is_mixed(&row) { self.other_rows + 1 } else { 0 };
        let is_damaged = drawing.resembles_row(&line.text, *cols);
        let piece = match self.layout.grouping {
            Grouping::Apart => self.end_block(is_damaged),
            Grouping::Counted { .. } => is_damaged.then_some(Piece::Odd(line.number)),
        };
        self.follows_damage = is_damaged;
        piece.or((self.other_rows == LEAST_SIDE).then_some(Piece::Odd(line.number)))
    }

    /// The board that the output ends with. One that was cut short is passed over.
    pub(super) fn finish(&mut self) -> Option<Piece> {
        self.end_block(false).filter(|piece| matches!(piece, Piece::Frame(..)))
    }

    fn add_row(&mut self, line: &Line, row: &[u8]) -> Option<Piece> {
        let (height, grouping) = (self.layout.size.0, self.layout.grouping);
        self.other_rows = 0;
        if matches!(grouping, Grouping::Counted { skipped } if self.skipped < skipped) {
            self.skipped += 1;
            return None;
        }
        if self.rows == 0 {
            self.start = line.number;
        }
        self.rows += 1;
        if self.rows <= height {
            let flip = u8::from(self.layout.is_inverted);
            self.cells.extend(row.iter().map(|cell| cell ^ flip));
            if !self.has_frame {
                self.first_texts.truncate(self.rows - 1);
                self.first_texts.push(line.text.clone());
            }
        }
        match grouping {
            Grouping::Counted { .. } if self.rows == height => {
                self.follows_damage = false;
                self.end_block(false)
            }
            // The block may never end.
            Grouping::Apart if self.rows == 2 * height && is_mixed(&self.cells) => {
                Some(Piece::Odd(self.start))
            }
            _ => None,
        }
    }

    fn end_block(&mut self, precedes_damage: bool) -> Option<Piece> {
        let (rows, cells) = (std::mem::take(&mut self.rows), std::mem::take(&mut self.cells));
        let (height, cols) = self.layout.size;
        if rows == height && !self.follows_damage && !precedes_damage {
            self.has_frame = true;
            return Some(Piece::Frame(self.start, Board::from_cells(rows, cols, cells)));
        }
        // Rows of one symbol are a ruled line, or empty space.
        (is_mixed(&cells) || rows == height).then_some(Piece::Odd(self.start))
    }
}

fn is_mixed(cells: &[u8]) -> bool {
    cells.contains(&0) && cells.contains(&1)
}
