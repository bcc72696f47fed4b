//! Run-length encoded patterns, as Golly and LifeWiki save them.

use super::rle_header::{self, Frame, is_header};
use super::{BadText, Origin, Pattern, cells, filled_lines, offset};
use crate::board::MAX_SIDE;
use crate::rules::Variant;

/// Whether this is RLE by its content: it has a header, or runs with a `$` or a `!`.
pub(super) fn is_rle(text: &str) -> bool {
    let mut lines = (filled_lines(text).filter(|line| !line.starts_with('#'))).peekable();
    match lines.peek() {
        Some(line) if is_header(line) => return true,
        Some(line) if !line.starts_with('!') => {}
        _ => return false,
    }
    let mut has_cells = false;
    for byte in lines.flat_map(str::bytes) {
        match byte {
            b'b' | b'.' | b'o' | b'A' | b'x' | b'y' => has_cells = true,
            b'$' | b'!' if has_cells => return true,
            b'0'..=b'9' | b' ' | b'\t' | b'$' => {}
            _ => return false,
        }
    }
    false
}

/// A rule that the text names must agree with `variant`, if there is one.
pub(super) fn read(
    text: &str,
    origin: Origin,
    variant: Option<Variant>,
) -> Result<Pattern, BadText> {
    let (frame, start) = preamble(text, origin, variant)?;
    let runs = Runs { text, start, origin };
    let frame = match frame {
        Some(frame) => frame,
        None => runs.measure()?,
    };
    let Frame { rows, cols, .. } = frame;
    if rows * cols > origin.budget() {
        let message = format!("the RLE is {rows} x {cols}, far larger than the board");
        return Err(BadText::new(0, message, "print a board of the input's size"));
    }
    let mut pattern = Pattern::dead(rows, cols, text);
    runs.place(frame, |index, count| pattern.fill(index, count))?;
    Ok(pattern)
}

/// Reads the comments and the header. Gives the offset of the runs too.
fn preamble(
    text: &str,
    origin: Origin,
    variant: Option<Variant>,
) -> Result<(Option<Frame>, usize), BadText> {
    let mut position = None;
    for line in filled_lines(text) {
        let at = offset(text, line);
        if is_header(line) {
            return Ok((rle_header::read(text, line, position, variant)?, at + line.len()));
        } else if !line.starts_with('#') {
            return Ok((None, at));
        } else if let Some(found) = rle_header::position(line) {
            position = Some(found);
        } else if origin != Origin::File {
            return Err(cells::other_text(text, line));
        } else if let Some(rule) = rle_header::rule_comment(line) {
            rle_header::bounds(text, rule, variant)?;
        }
    }
    Err(cells::empty(0))
}

struct Runs<'a> {
    text: &'a str,
    start: usize,
    origin: Origin,
}

impl Runs<'_> {
    /// The frame of runs that have no header.
    fn measure(&self) -> Result<Frame, BadText> {
        let (mut rows, mut cols) = (0, 0);
        self.each(|row, col, count, _| {
            (rows, cols) = (row + 1, cols.max(col + count));
            rows.max(cols) <= MAX_SIDE
        })?
        .map_or(Ok(()), |at| Err(cells::too_large(at, "the pattern")))?;
        if cols == 0 {
            return Err(cells::empty(self.start));
        }
        Ok(Frame { rows, cols, top: 0, left: 0 })
    }

    /// Calls `fill(index, count)` for each live run.
    fn place(&self, frame: Frame, mut fill: impl FnMut(usize, usize)) -> Result<(), BadText> {
        let Frame { rows, cols, .. } = frame;
        let forgiving = self.origin == Origin::File;
        let outside = self.each(|row, col, count, live| {
            let (row, col) = (row as i64 + frame.top, col as i64 + frame.left);
            let inside =
                row >= 0 && row < rows as i64 && col >= 0 && col + count as i64 <= cols as i64;
            if inside && live {
                fill(row as usize * cols + col as usize, count);
            }
            inside || forgiving && !live
        })?;
        outside.map_or(Ok(()), |at| {
            Err(BadText::new(
                at,
                format!("this run lies outside the header's {rows} x {cols} board"),
                "correct the header, where x is the width and y the height, or remove it",
            ))
        })
    }

    /// Calls `visit(row, col, count, live)` for each run. If `visit` returns false, it stops and
    /// gives the offset of that run.
    fn each(
        &self,
        mut visit: impl FnMut(usize, usize, usize, bool) -> bool,
    ) -> Result<Option<usize>, BadText> {
        let bytes = self.text.as_bytes();
        let (mut row, mut col, mut count) = (0, 0, 0);
        let mut at = self.start;
        while let Some(&byte) = bytes.get(at) {
            match byte {
                b'b' | b'.' | b'o' | b'A' | b'x' | b'y' => {
                    let length = count.max(1);
                    if !visit(row, col, length, !matches!(byte, b'b' | b'.')) {
                        return Ok(Some(at));
                    }
                    (col, count) = (col + length, 0);
                }
                b'0'..=b'9' => {
                    count = count * 10 + usize::from(byte - b'0');
                    if count > MAX_SIDE {
                        return Err(cells::too_large(at, "this run"));
                    } else if count == 0 {
                        return Err(self.unexpected(at));
                    }
                }
                b'$' => (row, col, count) = (row + count.max(1), 0, 0),
                b' ' | b'\t' | b'\r' | b'\n' => {}
                b'#' if self.origin == Origin::File && self.starts_line(at) => {
                    at += self.text[at..].find('\n').unwrap_or(bytes.len() - at - 1);
                }
                b'!' => break,
                _ => return Err(self.unexpected(at)),
            }
            at += 1;
        }
        self.end(at, count).map(|()| None)
    }

    fn starts_line(&self, at: usize) -> bool {
        (self.text[..at].trim_end_matches([' ', '\t'])).ends_with('\n')
    }

    fn unexpected(&self, at: usize) -> BadText {
        let found = self.text[at..].chars().next().unwrap_or_default();
        BadText::new(
            at,
            format!("`{found}` has no meaning here in a Life RLE"),
            "a run is a count from 1, then b for dead, o for live or $ for the end of a row",
        )
    }

    /// Checks the end of the runs, where `count` is a count still waiting for its letter.
    fn end(&self, at: usize, count: usize) -> Result<(), BadText> {
        let cut_short = |message| {
            let at = self.text[..at].trim_ascii_end().len();
            Err(BadText::new(at, message, "the text may have been cut short"))
        };
        match (self.origin, self.text[at..].strip_prefix('!')) {
            _ if count > 0 => cut_short("the RLE ends in a count with no b or o after it"),
            (Origin::File, _) => Ok(()),
            // Without its `!`, an answer that broke off would read as ending in dead cells.
            (_, None) => cut_short("the RLE does not end with `!`"),
            (_, Some(rest)) => match rest.trim_ascii() {
                "" => Ok(()),
                rest => Err(cells::other_text(self.text, rest)),
            },
        }
    }
}
