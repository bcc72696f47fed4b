//! Boards as text: one reader for files and for programs' output, and a writer for each format.

mod among;
mod bad_text;
mod cells;
mod decoration;
mod file;
mod lists;
mod looks;
mod output;
mod pairs;
mod pattern;
mod plaintext;
mod rle;
mod rle_header;
mod rows;
mod saved;
mod source;
mod symbols;
#[cfg(test)]
mod tests;
mod write;

pub(crate) use among::{boards_among_text, last_board};
pub(crate) use bad_text::BadText;
pub(crate) use cells::{cell_value, too_large};
pub(crate) use file::{parse, parse_rows, read_bytes, read_file, read_pattern};
pub(crate) use output::read_output;
pub(crate) use pairs::{is_pairs, read_answered_pairs, read_pairs, write_pairs};
pub(crate) use pattern::Pattern;
pub(crate) use saved::{decode_lossy, decode_saved};
pub(crate) use source::{MAX_STREAM_BYTES, read_whole, read_within};
pub(crate) use symbols::Symbols;
pub(crate) use write::{Format, write};

/// Where a text comes from, which decides how much is forgiven.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Origin {
    /// Saved by a person: titles and comments are skipped, and a stray value is an error.
    File,
    /// Printed by a program that was given a board of this size: nothing is skipped, and stray
    /// values are kept to be shown.
    Output((usize, usize)),
}

impl Origin {
    /// The most cells to build. A few bytes of RLE can ask for a huge board, and a program's answer
    /// is wrong anyway if it is far larger than its input.
    fn budget(self) -> usize {
        match self {
            Self::File => usize::MAX,
            Self::Output((rows, cols)) => (2 * rows * cols).max(1 << 16),
        }
    }
}

/// Where `part`, a slice of `text`, starts.
pub(crate) fn offset(text: &str, part: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}

/// The lines that are not blank, without the space around them.
fn filled_lines(text: &str) -> impl DoubleEndedIterator<Item = &str> + Clone {
    (text.lines().map(str::trim_ascii)).filter(|line| !line.is_empty())
}
