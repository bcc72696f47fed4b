//! A program's answer, read strictly: one board and nothing else.

use std::borrow::Cow;

use super::lists::{self, OPENERS};
use super::{Fault, Origin, cells, decode, rle, rows};
use crate::board::{Board, Marked};

/// What a program printed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Output {
    /// A board, perhaps of the wrong size.
    Board(Board),
    /// A rectangle in which some value is neither 0 nor 1.
    Marked(Marked),
    /// Anything else, with one line that says what and where.
    Unreadable(String),
}

/// Reads the answer to a board of `size`, which never decides whether a text is a 0/1 board.
pub(crate) fn read_output(bytes: &[u8], size: (usize, usize)) -> Output {
    let text: Cow<str> = match decode::decode(bytes) {
        Ok(text) => text,
        Err(at) => return Output::Unreadable(format!("the output is not UTF-8 (byte {})", at + 1)),
    };
    let why = match (!text.trim_ascii().is_empty()).then(|| strictly(&text, size)) {
        None => "nothing was printed".into(),
        Some(Ok(output)) => return output,
        Some(Err(fault)) => fault.brief(&text),
    };
    // Stray bytes can start like UTF-16.
    Output::Unreadable(match str::from_utf8(bytes) {
        Ok(_) => why,
        Err(_) => format!("the output is not UTF-8, and as UTF-16: {why}"),
    })
}

pub(super) fn strictly(text: &str, size: (usize, usize)) -> Result<Output, Fault> {
    let origin = Origin::Output(size);
    if text.trim_ascii_start().starts_with(OPENERS) {
        match lists::read(text, origin)? {
            (output, "") => Ok(output),
            (_, rest) => Err(cells::other_text(text, rest)),
        }
    } else if rle::is_rle(text) {
        rle::read(text, origin).map(|pattern| Output::Board(pattern.into_board()))
    } else {
        rows::read(text, origin)
    }
}
