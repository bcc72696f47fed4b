//! Boards in brackets: JSON, C's braces, Python's tuples, Go's and NumPy's prints.

use super::cells::{self, Cells};
use super::{BadText, Origin};
use crate::board::Answer;
use crate::board::MAX_SIDE;

pub(super) const OPENERS: [char; 3] = ['[', '{', '('];
pub(super) const CLOSERS: [char; 3] = [']', '}', ')'];

/// Reads a list of rows, or rows with no list around them. Returns the text that follows too.
pub(super) fn read(text: &str, origin: Origin) -> Result<(Answer, &str), BadText> {
    let mut reader = Reader { text, at: 0, cells: Cells::new(text, origin) };
    if is_nested(text) {
        reader.list(Reader::row)?;
    } else if reader.has_quoted_rows() {
        reader.list(Reader::quoted_row)?;
    } else {
        reader.bare_rows()?;
    }
    Ok((reader.cells.finish()?, text[reader.at..].trim_ascii()))
}

/// Whether `text` starts with two opening brackets.
pub(super) fn is_nested(text: &str) -> bool {
    (text.trim_ascii_start().strip_prefix(OPENERS))
        .is_some_and(|rest| rest.trim_ascii_start().starts_with(OPENERS))
}

/// The value at the start of `text`, which may be empty.
pub(super) fn first_token(text: &str) -> &str {
    let ends = |byte| {
        matches!(byte, b',' | b';' | b'[' | b']' | b'{' | b'}' | b'(' | b')')
            || byte.is_ascii_whitespace()
    };
    &text[..text.bytes().position(ends).unwrap_or(text.len())]
}

struct Reader<'a> {
    text: &'a str,
    at: usize,
    cells: Cells<'a>,
}

impl<'a> Reader<'a> {
    /// Skips space, and gives the byte after it.
    fn peek(&mut self) -> Option<u8> {
        let bytes = self.text.as_bytes();
        while bytes.get(self.at).is_some_and(u8::is_ascii_whitespace) {
            self.at += 1;
        }
        bytes.get(self.at).copied()
    }

    fn eat(&mut self, byte: u8) -> bool {
        let found = self.peek() == Some(byte);
        self.at += usize::from(found);
        found
    }

    fn expected(&self, what: &str) -> BadText {
        let (at, found) = match self.text[self.at..].chars().next() {
            Some(c) => (self.at, format!("`{c}`")),
            None => (self.text.trim_ascii_end().len(), "the end".into()),
        };
        BadText::new(
            at,
            format!("expected {what}, found {found}"),
            "a board is a list of rows, and a row a list of cells, as in [[0,1],[1,0]]",
        )
    }

    fn list(&mut self, item: impl Fn(&mut Self) -> Result<(), BadText>) -> Result<(), BadText> {
        let closer = match self.peek() {
            Some(b'[') => b']',
            Some(b'{') => b'}',
            Some(b'(') => b')',
            _ => return Err(self.expected("a row in brackets")),
        };
        self.at += 1;
        while !self.eat(closer) {
            if matches!(self.peek(), None | Some(b']' | b'}' | b')')) {
                return Err(self.expected(&format!("`{}`", char::from(closer))));
            }
            item(self)?;
            self.eat(b',');
        }
        Ok(())
    }

    fn row(&mut self) -> Result<(), BadText> {
        self.peek();
        let start = self.at;
        self.list(|reader| {
            // Nearly every cell is a digit and a comma, and this loop is all that those cost.
            let (pairs, _) = reader.text.as_bytes()[reader.at..].as_chunks();
            let is_plain = |pair: &&[u8; 2]| matches!(pair, [b'0' | b'1', b',']);
            let plain = pairs.iter().take(MAX_SIDE).take_while(is_plain).count();
            // The last of them is left to the general code, which also takes its comma.
            let pairs = &pairs[..plain.saturating_sub(1)];
            reader.cells.extend(pairs.iter().map(|[digit, _]| *digit == b'1'));
            reader.at += 2 * pairs.len();
            let token = first_token(&reader.text[reader.at..]);
            if token.is_empty() {
                return Err(reader.expected("a cell"));
            }
            reader.cells.push_token(token)?;
            reader.at += token.len();
            reader.cells.check_width(start)
        })?;
        self.cells.end_row(start)
    }

    fn bare_rows(&mut self) -> Result<(), BadText> {
        while matches!(self.peek(), Some(b'[' | b'{' | b'(')) {
            let start = self.at;
            self.row()?;
            if self.text[start..self.at].contains('\n') {
                return Err(BadText::new(
                    start,
                    "one flat list runs over several lines, so its rows are unclear",
                    "put each row in brackets of its own, as in [[0,1],[1,0]]",
                ));
            }
            self.eat(b',');
        }
        Ok(())
    }

    /// Whether this is `["010", "001"]`.
    fn has_quoted_rows(&self) -> bool {
        (self.text.trim_ascii_start().strip_prefix(OPENERS))
            .and_then(|rest| self.cells.unquoted(first_token(rest.trim_ascii_start())))
            .is_some()
    }

    fn quoted_row(&mut self) -> Result<(), BadText> {
        let token = first_token(&self.text[self.at..]);
        let row = (self.cells.unquoted(token)).ok_or_else(|| self.expected("a row in quotes"))?;
        if row.len() > MAX_SIDE {
            return Err(cells::too_large(self.at, "the board"));
        }
        for cell in row.split_inclusive(|_| true) {
            self.cells.push_token(cell)?;
        }
        self.cells.end_row(self.at)?;
        self.at += token.len();
        Ok(())
    }
}
