//! A program's answer, read strictly: one board, perhaps in colour, and nothing else.

use super::decoration::undecorated;
use super::lists::{self, OPENERS};
use super::{BadText, Origin, cells, rle, rows};
use crate::board::Answer;
use crate::rules::Variant;

/// Reads the answer to a board of `size`. A text of only 0s and 1s reads the same whatever `size` is.
/// An RLE answer that names a rule must name that of `variant`.
pub(crate) fn read_output(variant: Variant, bytes: &[u8], size: (usize, usize)) -> Answer {
    let (text, encoding, has_bad_bytes) = encoding_rs::UTF_8.decode(bytes);
    let text = undecorated(text);
    let why = match (!text.trim_ascii().is_empty()).then(|| strictly(&text, size, Some(variant))) {
        None => "nothing was printed".into(),
        Some(Ok(output)) if !has_bad_bytes => return output,
        Some(Ok(_)) => "some of it cannot be decoded".into(),
        Some(Err(fault)) => fault.brief(&text),
    };
    Answer::unreadable(match str::from_utf8(bytes) {
        Ok(_) => why,
        Err(error) if encoding == encoding_rs::UTF_8 => {
            format!("the output is not UTF-8 (byte {})", error.valid_up_to() + 1)
        }
        // Stray bytes can look like UTF-16's byte-order mark, so both readings are named.
        Err(_) => format!("the output is not UTF-8, and as UTF-16: {why}"),
    })
}

/// With no `variant`, an RLE header may name any rule.
pub(super) fn strictly(
    text: &str,
    size: (usize, usize),
    variant: Option<Variant>,
) -> Result<Answer, BadText> {
    let origin = Origin::Output(size);
    if text.trim_ascii_start().starts_with(OPENERS) {
        match lists::read(text, origin)? {
            (output, "") => Ok(output),
            (_, rest) => Err(cells::other_text(text, rest)),
        }
    } else if rle::is_rle(text) {
        rle::read(text, origin, variant).map(|pattern| Answer::Board(pattern.into_board()))
    } else {
        rows::read(text, origin)
    }
}
