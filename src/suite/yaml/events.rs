//! A YAML text as saphyr-parser's events, each with its place. serde_yaml does not show how a value
//! was written, and these do.

use std::ops::Range;

use saphyr_parser::{Event, Parser};

/// The events of `source[part]`, with byte ranges in `source`. An error gives its offset.
pub(super) fn events(
    source: &str,
    part: Range<usize>,
) -> impl Iterator<Item = Result<(Event<'_>, Range<usize>), usize>> {
    let mut cursor = Cursor { source, chars: 0, byte: part.start };
    Parser::new_from_str(&source[part]).map(move |event| match event {
        Ok((event, span)) => {
            Ok((event, cursor.seek(span.start.index())..cursor.seek(span.end.index())))
        }
        Err(error) => Err(cursor.seek(error.marker().index())),
    })
}

/// Turns the parser's counts of characters into byte offsets. Each is near the one before.
struct Cursor<'a> {
    source: &'a str,
    chars: usize,
    byte: usize,
}

impl Cursor<'_> {
    fn seek(&mut self, chars: usize) -> usize {
        let (before, after) = self.source.split_at(self.byte);
        for c in after.chars().take(chars.saturating_sub(self.chars)) {
            (self.chars, self.byte) = (self.chars + 1, self.byte + c.len_utf8());
        }
        for c in before.chars().rev().take(self.chars.saturating_sub(chars)) {
            (self.chars, self.byte) = (self.chars - 1, self.byte - c.len_utf8());
        }
        self.byte
    }
}
