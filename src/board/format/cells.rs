//! What one cell may look like, and the rectangle that the readers fill with cells.

use super::{BadText, Origin, offset};
use crate::board::Answer;
use crate::board::{Board, MAX_SIDE, Marked};
use crate::text;

/// The marks for a live cell in art. A dead one is `.`.
pub(super) const LIVE_MARKS: &[u8] = b"#*OoXx";

/// Reads `0`, `1`, a boolean, or a decimal such as `-0` or `1.0` that is exactly 0 or 1.
pub(crate) fn cell_value(token: &str) -> Option<bool> {
    // Not through f64, which would round 1e-400 and 1.00000000000000000001.
    let (negative, live, rest) = match token.as_bytes() {
        [digit @ (b'0' | b'1')] => return Some(*digit == b'1'),
        [digit @ (b'0' | b'1'), ..] => (false, *digit == b'1', &token[1..]),
        [sign @ (b'-' | b'+'), digit @ (b'0' | b'1'), ..] => {
            (*sign == b'-', *digit == b'1', &token[2..])
        }
        _ if token.eq_ignore_ascii_case("true") => return Some(true),
        _ => return token.eq_ignore_ascii_case("false").then_some(false),
    };
    let rest = (rest.strip_prefix('.')).map_or(rest, |zeros| zeros.trim_start_matches('0'));
    let exact = match rest.strip_prefix(['e', 'E']) {
        Some(exponent) => exponent.parse() == Ok(0),
        None => rest.is_empty(),
    };
    (exact && !(negative && live)).then_some(live)
}

pub(super) fn is_art(byte: u8) -> bool {
    byte == b'.' || LIVE_MARKS.contains(&byte)
}

/// Whether a program could have left this in a cell, as opposed to a word of a sentence.
pub(super) fn is_value(token: &str) -> bool {
    const WORDS: [&str; 6] = ["true", "false", "none", "null", "nil", "undefined"];
    token.len() == 1 && token.as_bytes()[0].is_ascii_graphic()
        || token.parse::<f64>().is_ok()
        || WORDS.iter().any(|word| token.eq_ignore_ascii_case(word))
}

pub(crate) fn too_large(at: usize, what: &str) -> BadText {
    let limit = text::thousands(MAX_SIDE as u64);
    BadText::new(
        at,
        format!("{what} is over the size limit of {limit} cells a side"),
        "use a smaller board",
    )
}

pub(super) fn empty(at: usize) -> BadText {
    BadText::new(
        at,
        "the board is empty",
        "a board has at least one row and one column, as in [[0]]",
    )
}

/// Text that has no place in a board. `part` is a slice of `text` that starts at it.
pub(super) fn other_text(text: &str, part: &str) -> BadText {
    let shown = text::clip(part.lines().next().unwrap_or_default(), 30);
    BadText::new(
        offset(text, part),
        format!("`{shown}` is not part of a board"),
        "give one board, such as [[0,1],[1,0]], rows of 0 and 1, or rows of . and #",
    )
}

/// The rows read so far. Every token given to it is a slice of `text`.
pub(super) struct Cells<'a> {
    text: &'a str,
    origin: Origin,
    rows: usize,
    cols: usize,
    cells: Vec<u8>,
    /// The values that are neither live nor dead, by their index in `cells`.
    strays: Vec<(usize, &'a str)>,
}

impl<'a> Cells<'a> {
    pub(super) fn new(text: &'a str, origin: Origin) -> Self {
        Self { text, origin, rows: 0, cols: 0, cells: Vec::new(), strays: Vec::new() }
    }

    pub(super) fn size(&self) -> (usize, usize) {
        (self.rows, self.cols)
    }

    pub(super) fn all_live(&self) -> bool {
        !self.cells.contains(&0)
    }

    pub(super) fn push(&mut self, live: bool) {
        self.cells.push(live.into());
    }

    pub(super) fn extend(&mut self, cells: impl Iterator<Item = bool>) {
        self.cells.extend(cells.map(u8::from));
    }

    /// Adds a cell spelled as a number or a boolean, or else a stray value.
    pub(super) fn push_token(&mut self, token: &'a str) -> Result<(), BadText> {
        match cell_value(token).or_else(|| cell_value(self.unquoted(token)?)) {
            Some(live) => self.push(live),
            None => self.push_stray(token)?,
        }
        Ok(())
    }

    /// Takes the quotes off a token from a file. In a program's output they stay, since `"1"` there
    /// means that it stored a string in a cell.
    pub(super) fn unquoted(&self, token: &'a str) -> Option<&'a str> {
        let inside = |quote| token.strip_prefix(quote)?.strip_suffix(quote);
        (inside('"').or_else(|| inside('\''))).filter(|_| self.origin == Origin::File)
    }

    pub(super) fn push_stray(&mut self, token: &'a str) -> Result<(), BadText> {
        if self.origin == Origin::File || self.cells.len() >= self.origin.budget() {
            return Err(BadText::new(
                offset(self.text, token),
                format!("`{}` is not a cell of this board", text::clip(token, 20)),
                "cells are 0 and 1, or else . and one live mark throughout: # * O o X or x",
            ));
        }
        self.strays.push((self.cells.len(), token));
        self.push(false);
        Ok(())
    }

    /// Ends the row that starts at offset `at`.
    pub(super) fn end_row(&mut self, at: usize) -> Result<(), BadText> {
        let width = self.cells.len() - self.rows * self.cols;
        if self.rows == 0 {
            self.cols = width;
        }
        self.rows += 1;
        if width != self.cols {
            let message = format!(
                "ragged rows: this row has {} and the first has {}",
                text::count(width as u64, "cell"),
                self.cols
            );
            Err(BadText::new(at, message, "make all rows the same length"))
        } else if width == 0 {
            Err(empty(at))
        } else if width > MAX_SIDE || self.rows > MAX_SIDE {
            Err(too_large(at, "the board"))
        } else {
            Ok(())
        }
    }

    /// Stops a row that is already too long, before all of it is in memory.
    pub(super) fn check_width(&self, at: usize) -> Result<(), BadText> {
        match self.cells.len() - self.rows * self.cols {
            ..=MAX_SIDE => Ok(()),
            _ => Err(too_large(at, "the board")),
        }
    }

    /// Gives the board. A program's output with stray values gives a rectangle that shows them.
    pub(super) fn finish(self) -> Result<Answer, BadText> {
        if self.rows == 0 {
            return Err(empty(0));
        }
        let Some(&(_, first)) = self.strays.first() else {
            let board = Board::from_cells(self.rows, self.cols, self.cells);
            return Ok(Answer::Board(board));
        };
        if self.cells.len() > self.origin.budget() {
            return Err(other_text(self.text, first));
        }
        let mut marked = Marked::new(self.cols);
        let mut strays = self.strays.iter().peekable();
        for (index, &cell) in self.cells.iter().enumerate() {
            match strays.next_if(|(at, _)| *at == index) {
                // A digit among art must not pass for a cell.
                Some(&(_, token @ ("0" | "1"))) => marked.push(&format!("'{token}'")),
                Some((_, token)) => marked.push(token),
                None => marked.push(["0", "1"][usize::from(cell)]),
            }
        }
        Ok(Answer::Marked(marked))
    }
}
