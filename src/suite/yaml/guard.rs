//! Refuses what serde_yaml would misread in silence, or take too long over.
//!
//! It never reports a syntax error. Whether a text is valid YAML is for serde_yaml to say.

use std::collections::HashMap;
use std::ops::Range;

use saphyr_parser::{Event, ScalarStyle};

use super::events::events;
use super::unquoted;
use crate::board::MAX_SIDE;
use crate::board::format::{BadText, too_large};

/// serde_yaml's time is quadratic in the depth. A real case file needs 5 levels.
const MAX_DEPTH: usize = 32;
const HEAD_BYTES: usize = 256 << 10;

pub(super) fn check(source: &str) -> Result<(), BadText> {
    if let Some(at) = source.find(|c: char| c.is_control() && !c.is_ascii_whitespace()) {
        let hint = "a case file is text; if it is UTF-16 with no byte-order mark, save it as UTF-8";
        return Err(BadText::new(at, "YAML does not allow this character", hint));
    }
    let mut guard = Guard { source, open: Vec::new(), anchors: HashMap::new() };
    // The parser holds a whole `[` list in memory before it gives any of its events. A look at the
    // start of a large file refuses a list that is too long without that cost.
    if source.len() > 4 * HEAD_BYTES {
        guard.walk(0..source.floor_char_boundary(HEAD_BYTES), false)?;
    }
    // saphyr-parser stops at some things that serde_yaml allows, such as a `[` list whose lines are
    // not indented. Such files have to keep working, so the check starts again from there.
    let (mut from, mut is_board) = (0, false);
    while let Some(stop) = guard.walk(from..source.len(), is_board)? {
        // The parser reads ahead, and drops what it has read when it stops. This gets those events.
        guard.walk(from..stop, is_board)?;
        let brackets = guard.open.iter().find(|open| open.has_brackets && open.start > from);
        let line_start = source[..stop].rfind('\n').map_or(0, |end| end + 1);
        (from, is_board) = match (brackets, source[stop..].find('\n')) {
            (Some(open), _) => (open.start, open.is_in_board),
            _ if line_start > from => (line_start, false),
            (_, Some(line_end)) => (stop + line_end + 1, false),
            (_, None) => break,
        };
    }
    Ok(())
}

struct Guard<'a> {
    source: &'a str,
    /// The lists and maps around the latest event, from the outermost.
    open: Vec<Open>,
    /// Where each anchor of the current document is defined.
    anchors: HashMap<&'a str, usize>,
}

/// A list or a map that has not ended yet.
struct Open {
    start: usize,
    is_map: bool,
    has_brackets: bool,
    /// Whether it is the value of `board` or `expect`, or a part of that.
    is_in_board: bool,
    /// How many items it has had. In a map, keys and values both count.
    items: usize,
    /// In a map, whether the latest key was `board` or `expect`.
    is_at_board_key: bool,
}

impl Guard<'_> {
    /// Checks a part of the text, which may start with a board. Gives the offset of a syntax error.
    fn walk(&mut self, part: Range<usize>, mut is_board: bool) -> Result<Option<usize>, BadText> {
        self.open.clear();
        let (is_whole, mut end) = (part.start == 0, part.start);
        for event in events(self.source, part) {
            let (event, span) = match event {
                Ok(event) => event,
                Err(stop) => return Ok(Some(stop)),
            };
            if self.open.last().is_some_and(|open| open.has_brackets && open.is_in_board) {
                unquoted::check_gap(self.source, end..span.start.max(end))?;
            }
            end = span.end;
            match event {
                Event::DocumentStart(is_marked) if is_marked || is_whole => self.anchors.clear(),
                Event::SequenceEnd | Event::MappingEnd => _ = self.open.pop(),
                Event::Alias(_) => _ = self.count_item(span.start, false)?,
                Event::Scalar(value, style, anchor, _) => {
                    let start = self.define_anchor(span.start, anchor)?.min(span.end);
                    self.scalar(&value, style, start..span.end)?;
                }
                Event::SequenceStart(anchor, _) | Event::MappingStart(anchor, _) => {
                    let is_map = matches!(event, Event::MappingStart(..));
                    self.define_anchor(span.start, anchor)?;
                    self.start(is_map, span, std::mem::take(&mut is_board))?;
                }
                _ => {}
            }
        }
        Ok(None)
    }

    /// Counts one more item of the innermost list or map, and says whether it is part of a board.
    fn count_item(&mut self, at: usize, is_map: bool) -> Result<bool, BadText> {
        let Some(open) = self.open.last_mut() else { return Ok(false) };
        open.items += 1;
        // A list of entries may be longer than a board's side. Any other is refused here, before
        // serde_yaml spends memory on it.
        if !open.is_map && open.items > MAX_SIDE && !is_map {
            return Err(too_large(at, "this list"));
        }
        Ok(!is_map && (open.is_in_board || open.is_at_board_key && open.items % 2 == 0))
    }

    fn start(&mut self, is_map: bool, span: Range<usize>, is_board: bool) -> Result<(), BadText> {
        if self.open.len() == MAX_DEPTH {
            let message = format!("the nesting is over the limit of {MAX_DEPTH} levels");
            return Err(BadText::new(
                span.start,
                message,
                "look for brackets that are never closed",
            ));
        }
        let is_in_board = self.count_item(span.start, is_map)? || is_board;
        let has_brackets = self.source[span.clone()].contains(['[', '{']);
        let start = span.start;
        self.open.push(Open {
            start,
            is_map,
            has_brackets,
            is_in_board,
            items: 0,
            is_at_board_key: false,
        });
        Ok(())
    }

    fn scalar(
        &mut self,
        value: &str,
        style: ScalarStyle,
        span: Range<usize>,
    ) -> Result<(), BadText> {
        let is_in_board = self.count_item(span.start, false)?;
        let board_depth = self.open.iter().filter(|open| open.is_in_board).count();
        let Some(open) = self.open.last_mut() else { return Ok(()) };
        if is_in_board {
            let is_first_row = board_depth == 1 && open.has_brackets && open.items == 1;
            if is_first_row && style == ScalarStyle::Plain {
                unquoted::check_flat_list(self.source, span.clone())?;
            }
            return unquoted::check_joined(self.source, value, style, span);
        }
        if open.is_map && open.items % 2 == 1 {
            open.is_at_board_key = matches!(value, "board" | "expect");
            if open.is_at_board_key && !self.open.iter().any(|open| open.has_brackets) {
                unquoted::check_comments(self.source, span)?;
            }
        }
        Ok(())
    }

    /// serde_yaml mixes up the anchors that follow a repeated one, so that is refused. `anchor` is
    /// the parser's number for it, which is 0 where the value at `at` has none. Gives its end.
    fn define_anchor(&mut self, at: usize, anchor: usize) -> Result<usize, BadText> {
        let source = self.source;
        let found = (anchor != 0).then(|| source[at..].find('&')).flatten();
        let Some(start) = found.map(|skipped| at + skipped) else { return Ok(at) };
        let ends_name = |c: char| c.is_ascii_whitespace() || ",[]{}".contains(c);
        let name = source[start..].split(ends_name).next().unwrap_or_default();
        if *self.anchors.entry(name).or_insert(start) != start {
            let hint = "give each anchor a name of its own";
            return Err(BadText::new(start, "this anchor is already defined", hint));
        }
        Ok(start + name.len())
    }
}
