//! A program's answer, read strictly: one board and nothing else.

use std::borrow::Cow;

use super::lists::{self, OPENERS};
use super::{BadText, Origin, cells, decode, rle, rows};
use crate::board::Answer;

/// Reads the answer to a board of `size`, which never decides whether a text is a 0/1 board.
pub(crate) fn read_output(bytes: &[u8], size: (usize, usize)) -> Answer {
    let text: Cow<str> = match decode::decode(bytes) {
        Ok(text) => text,
        Err(at) => return Answer::unreadable(format!("the output is not UTF-8 (byte {})", at + 1)),
    };
    let why = match (!text.trim_ascii().is_empty()).then(|| strictly(&text, size)) {
        None => "nothing was printed".into(),
        Some(Ok(output)) => return output,
        Some(Err(fault)) => fault.brief(&text),
    };
    // Stray bytes can start like UTF-16.
    Answer::unreadable(match str::from_utf8(bytes) {
        Ok(_) => why,
        Err(_) => format!("the output is not UTF-8, and as UTF-16: {why}"),
    })
}

pub(super) fn strictly(text: &str, size: (usize, usize)) -> Result<Answer, BadText> {
    let origin = Origin::Output(size);
    if text.trim_ascii_start().starts_with(OPENERS) {
        match lists::read(text, origin)? {
            (output, "") => Ok(output),
            (_, rest) => Err(cells::other_text(text, rest)),
        }
    } else if rle::is_rle(text) {
        rle::read(text, origin).map(|pattern| Answer::Board(pattern.into_board()))
    } else {
        rows::read(text, origin)
    }
}
