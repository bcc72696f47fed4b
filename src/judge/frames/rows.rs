//! Reads one line as a row of cells.

use unicode_width::UnicodeWidthChar;

use crate::text::regex;

/// One way in which a row may be drawn. Which symbol is the live one is decided later.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Drawing {
    /// Two symbols, with any filler between them. The first is read as 0.
    Pair(String, String),
    /// One symbol, which is read as 1, among blanks.
    Marks(Marks),
}

/// Where the cells are on a line whose other cells are blank, in columns of the screen.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Marks {
    pub(super) symbol: String,
    pub(super) first: usize,
    pub(super) stride: usize,
    pub(super) width: usize,
    /// Whether a row may be shorter than `width`, since the blanks at its end are left out.
    pub(super) is_trimmed: bool,
}

/// Whether a character may stand between or around cells: space, the signs of a list, or a box.
pub(super) fn is_filler(c: char) -> bool {
    matches!(c, ' ' | '\t' | '|' | ',' | ';' | '[' | ']' | '{' | '}' | '(' | ')' | '\'' | '"')
        || matches!(c, '\u{a0}' | '\u{3000}' | '\u{2500}'..='\u{257f}' | '\u{fe0f}' | '\u{feff}')
}

/// A line without the number of its row, and how many columns that took.
fn after_label(line: &str) -> (&str, usize) {
    let number = line.trim_start_matches(' ');
    let rest = number.trim_start_matches(|c: char| c.is_ascii_digit());
    let rest = rest.strip_prefix(':').unwrap_or(rest);
    match line.len() - rest.len() {
        length @ ..=4 if rest.len() < number.len() => (rest, length),
        _ => (line, 0),
    }
}

impl Drawing {
    /// The cells of a line, each 0 or 1, unless it holds something else.
    pub(super) fn row(&self, line: &str) -> Option<Vec<u8>> {
        match self {
            Self::Pair(zero, one) => {
                let has_digits = [zero, one].iter().any(|it| it.starts_with(char::is_numeric));
                let line = if has_digits { line } else { after_label(line).0 };
                in_two_symbols(line, zero, one).filter(|row| !row.is_empty())
            }
            Self::Marks(marks) => marks.row(line),
        }
    }

    /// Whether the blanks at the end of a row are left out.
    pub(super) fn is_trimmed(&self) -> bool {
        matches!(self, Self::Marks(marks) if marks.is_trimmed)
    }

    /// The symbols for 0 and for 1.
    pub(super) fn symbols(&self) -> [&str; 2] {
        match self {
            Self::Pair(zero, one) => [zero, one],
            Self::Marks(marks) => [" ", &marks.symbol],
        }
    }

    /// Whether a line that is no row of `cols` cells looks like one, as with a third symbol in it.
    /// The rows beside it are then only a part of a board.
    pub(super) fn resembles_row(&self, line: &str, cols: usize) -> bool {
        let line = line.rsplit(':').next().unwrap_or(line);
        let [zero, one] = self.symbols();
        let others = line.replace(one, " ").replace(zero, " ");
        if regex!(r"[A-Za-z]{3}").is_match(&others) {
            return false;
        }
        // A line such as `+-----+` is the top or the bottom of a box.
        let mut inside = line.trim().chars().skip(1).collect::<Vec<_>>();
        inside.pop();
        let is_rule = inside.len() > 2 && inside.iter().all(|&c| c == inside[0] && c != ' ');
        let strays = others.chars().filter(|&c| !is_filler(c)).count();
        let is_mostly_cells = match self {
            Self::Pair(..) => {
                let cells = line.matches(zero).count() + line.matches(one).count();
                cells >= strays && (cells + strays).abs_diff(cols) <= cols / 4
            }
            Self::Marks(marks) => {
                let is_as_wide = marks.is_trimmed || width(line).abs_diff(marks.width) <= 2;
                is_as_wide && 2 * strays <= cols && (line.contains(one) || !marks.is_trimmed)
            }
        };
        is_mostly_cells && !is_rule
    }
}

pub(super) fn width(line: &str) -> usize {
    line.chars().map(columns).sum()
}

fn columns(c: char) -> usize {
    c.width().unwrap_or(1)
}

fn in_two_symbols(line: &str, zero: &str, one: &str) -> Option<Vec<u8>> {
    if let (&[zero], &[one], true) = (zero.as_bytes(), one.as_bytes(), line.is_ascii()) {
        return in_two_bytes(line.as_bytes(), zero, one);
    }
    let (mut rest, mut row) = (line, Vec::new());
    // One may be the start of the other.
    let both = if zero.len() > one.len() { [(zero, 0), (one, 1)] } else { [(one, 1), (zero, 0)] };
    while !rest.is_empty() {
        match both.iter().find(|(symbol, _)| rest.starts_with(symbol)) {
            Some((symbol, cell)) => {
                row.push(*cell);
                rest = &rest[symbol.len()..];
            }
            None => rest = rest.strip_prefix(is_filler)?,
        }
    }
    Some(row)
}

/// As [`in_two_symbols`], in loops with no branch that depends on a cell.
fn in_two_bytes(line: &[u8], zero: u8, one: u8) -> Option<Vec<u8>> {
    let is_cell = |byte: u8| (byte == zero) | (byte == one);
    if line.iter().fold(true, |all, &byte| all & is_cell(byte)) {
        return Some(line.iter().map(|&byte| u8::from(byte == one)).collect());
    }
    let is_allowed: [bool; 128] =
        std::array::from_fn(|byte| is_cell(byte as u8) || is_filler(char::from(byte as u8)));
    let (mut row, mut cells, mut is_row) = (vec![0; line.len()], 0, true);
    for &byte in line {
        row[cells] = u8::from(byte == one);
        cells += usize::from(is_cell(byte));
        is_row &= is_allowed[usize::from(byte & 127)];
    }
    row.truncate(cells);
    is_row.then_some(row)
}

/// The columns at which `symbol` starts on a line that has nothing else but filler.
pub(super) fn places(line: &str, symbol: &str) -> Option<Vec<usize>> {
    let (mut rest, mut column) =
        if symbol.starts_with(char::is_numeric) { (line, 0) } else { after_label(line) };
    let (mut places, symbol_width) = (Vec::new(), width(symbol));
    while let Some(c) = rest.chars().next() {
        if let Some(after) = rest.strip_prefix(symbol) {
            places.push(column);
            (rest, column) = (after, column + symbol_width);
        } else {
            (rest, column) = (rest.strip_prefix(is_filler)?, column + columns(c));
        }
    }
    Some(places)
}

impl Marks {
    /// Whether a line has only spaces, or nothing, in the place of a cell.
    pub(super) fn is_blank(&self, line: &str, cell: usize) -> bool {
        let start = self.first + cell * self.stride;
        let place = start..start + width(&self.symbol);
        let mut column = 0;
        line.chars().all(|c| {
            let is_in_place = place.contains(&column);
            column += columns(c);
            !is_in_place || c == ' '
        })
    }

    /// The sides of a box are read as dead cells, which are cut off later.
    fn row(&self, line: &str) -> Option<Vec<u8>> {
        let places = places(line, &self.symbol)?;
        if !self.is_trimmed && width(line) != self.width {
            return None;
        }
        let mut row = vec![0; self.width.checked_sub(self.first)?.div_ceil(self.stride)];
        for place in places {
            let offset =
                place.checked_sub(self.first).filter(|it| it.is_multiple_of(self.stride))?;
            *row.get_mut(offset / self.stride)? = 1;
        }
        Some(row)
    }
}
