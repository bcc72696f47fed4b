//! Writes a board in each format.

use crate::board::Board;
use crate::rules::{Edges, Variant};

/// The longest line that the RLE format allows.
const RLE_WIDTH: usize = 70;

/// A way to write a board. Reading detects the format.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub(crate) enum Format {
    /// Nested lists on one line
    Json,
    /// A `rows cols` line, then rows of spaced digits
    Grid,
    /// Rows such as 010
    Digits,
    /// Rows of . and #
    Art,
    /// Rows of . and O, as in a .cells file
    Cells,
    /// Run-length encoding, as Golly reads it
    Rle,
}

#[cfg(any(test, fuzzing))]
impl Format {
    pub(crate) const ALL: [Self; 6] =
        [Self::Json, Self::Grid, Self::Digits, Self::Art, Self::Cells, Self::Rle];
}

/// The text ends in a newline, and reads back as the same board. Only RLE has a place for the
/// variant, and only JSON for the coordinates of a pattern on the plane.
pub(crate) fn write(variant: Variant, board: &Board, format: Format) -> String {
    let (rows, cols) = board.size();
    let mut out = Vec::new();
    match format {
        Format::Json if board.is_on_plane() => {
            return super::write_pairs(&board.live_cells()) + "\n";
        }
        Format::Json => {
            out.reserve(rows * (2 * cols + 2) + 2);
            for (index, row) in board.each_row().enumerate() {
                out.extend(if index == 0 { b"[[" } else { b",[" });
                separated(&mut out, row, b',', b']');
            }
            out.extend(b"]\n");
        }
        Format::Grid => {
            out.extend(format!("{rows} {cols}\n").bytes());
            (board.each_row()).for_each(|row| separated(&mut out, row, b' ', b'\n'));
        }
        Format::Digits => packed(&mut out, board, *b"01"),
        Format::Art => packed(&mut out, board, *b".#"),
        Format::Cells => packed(&mut out, board, *b".O"),
        Format::Rle => {
            let torus = if variant.edges == Edges::Wrap {
                format!(":T{cols},{rows}")
            } else {
                String::new()
            };
            out.extend(format!("x = {cols}, y = {rows}, rule = {}{torus}\n", variant.rule).bytes());
            rle(&mut out, board);
        }
    }
    String::from_utf8(out).expect("every format is ASCII")
}

fn separated(out: &mut Vec<u8>, row: &[u8], between: u8, after: u8) {
    out.extend(row.iter().flat_map(|cell| [b'0' + cell, between]));
    out.pop();
    out.push(after);
}

fn packed(out: &mut Vec<u8>, board: &Board, [dead, live]: [u8; 2]) {
    out.reserve(board.rows() * (board.cols() + 1));
    for row in board.each_row() {
        out.extend(row.iter().map(|&cell| if cell == 1 { live } else { dead }));
        out.push(b'\n');
    }
}

fn rle(out: &mut Vec<u8>, board: &Board) {
    let mut line_start = out.len();
    let mut run = |count: usize, letter: u8| {
        let digits = match count {
            ..10 => usize::from(count > 1),
            _ => count.ilog10() as usize + 1,
        };
        if out.len() + digits + 1 - line_start > RLE_WIDTH {
            out.push(b'\n');
            line_start = out.len();
        }
        if count < 10 {
            // Write both bytes and keep what is needed: a branch here is a coin toss on a soup.
            let first = if count > 1 { b'0' + count as u8 } else { letter };
            out.extend([first, letter]);
            out.truncate(out.len() - 1 + digits);
        } else {
            out.extend(count.to_string().bytes());
            out.push(letter);
        }
    };
    let mut ends = vec![0; board.cols() + 1];
    let mut last_row = 0;
    for (index, row) in board.each_row().enumerate() {
        let ends = run_ends(row, &mut ends);
        if !ends.is_empty() && index > last_row {
            run(index - last_row, b'$');
            last_row = index;
        }
        let mut start = 0;
        for (&end, &letter) in ends.iter().zip(b"bo".iter().cycle()) {
            if end > start {
                run(end - start, letter);
            }
            start = end;
        }
    }
    run(1, b'!');
    out.push(b'\n');
}

/// Where each run ends, from a first dead run, which may be empty, to the last live one.
fn run_ends<'a>(row: &[u8], ends: &'a mut [usize]) -> &'a [usize] {
    let (mut count, mut previous) = (0, 0);
    for (col, &cell) in row.iter().enumerate() {
        ends[count] = col;
        count += usize::from(cell != previous);
        previous = cell;
    }
    ends[count] = row.len();
    &ends[..count + usize::from(previous)]
}
