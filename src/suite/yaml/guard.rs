//! A look at the raw text for what serde_yaml would misread in silence, or take too long over.
//!
//! It knows just enough YAML to step over comments, quotes and `|` blocks, and only ever refuses.

use std::collections::HashSet;

use super::unquoted;
use crate::board::MAX_SIDE;
use crate::board::format::{BadText, too_large};

/// The parser's time is quadratic in the depth. A real case file needs 5 levels.
const MAX_DEPTH: usize = 32;

pub(super) fn check(source: &str) -> Result<(), BadText> {
    if let Some(at) = source.find(|c: char| c.is_control() && !c.is_ascii_whitespace()) {
        let hint = "a case file is text, in UTF-8 or UTF-16";
        return Err(BadText::new(at, "YAML does not allow this character", hint));
    }
    let mut scanner = Scanner {
        source,
        at: 0,
        line_start: 0,
        key_column: 0,
        depth: 0,
        opened: 0,
        anchors: HashSet::new(),
        lists: Vec::new(),
    };
    while scanner.at < source.len() {
        scanner.token()?;
    }
    Ok(())
}

struct Scanner<'a> {
    source: &'a str,
    at: usize,
    line_start: usize,
    /// The column of the latest key or dash, whose value is all that is indented further.
    key_column: usize,
    /// The brackets that are open.
    depth: usize,
    /// The lists and maps that this line has opened without brackets.
    opened: usize,
    anchors: HashSet<&'a str>,
    /// The open lists that have held no key, each with its level and the count of its items.
    lists: Vec<((usize, usize), usize)>,
}

impl<'a> Scanner<'a> {
    fn rest(&self) -> &'a str {
        &self.source[self.at..]
    }

    fn refuse(&self, message: &str, hint: &str) -> Result<(), BadText> {
        Err(BadText::new(self.at, message, hint))
    }

    fn token(&mut self) -> Result<(), BadText> {
        let rest = self.rest();
        let stands_alone = rest.as_bytes().get(1).is_none_or(u8::is_ascii_whitespace);
        let mut length = 1;
        match rest.as_bytes()[0] {
            b'\n' | b'\r' => (self.line_start, self.opened) = (self.at + 1, 0),
            b',' if self.depth > 0 => self.count_item((self.depth, 0))?,
            b' ' | b'\t' | b',' => {}
            b':' if self.depth > 0 || stands_alone => {
                self.opened += usize::from(self.depth == 0);
                self.lists.clear();
            }
            b'-' if self.at == self.line_start && rest.starts_with("---") => {
                self.anchors.clear();
                length = 3;
            }
            b'-' | b'?' if stands_alone => {
                self.opened += 1;
                self.key_column = self.at - self.line_start;
                self.count_item((0, self.key_column))?;
            }
            b'[' => self.depth += 1,
            b'{' => {
                self.depth += 1;
                self.lists.clear();
            }
            b']' | b'}' => {
                self.lists.pop_if(|((depth, _), _)| *depth == self.depth);
                self.depth = self.depth.saturating_sub(1);
            }
            b'#' if self.depth > 0
                && unquoted::is_cut_row(line(rest).trim_end_matches([',', ' '])) =>
            {
                return Err(unquoted::comment(self.at));
            }
            b'#' => length = line(rest).len(),
            b'|' | b'>' if self.depth == 0 => length = self.value(rest).len(),
            b'&' | b'!' => {
                length = rest.find(ends_word).unwrap_or(rest.len());
                // serde_yaml mixes up the anchors that follow a repeated one.
                if rest.starts_with('&') && !self.anchors.insert(&rest[..length]) {
                    let hint = "give each anchor a name of its own";
                    return self.refuse("this anchor is already defined", hint);
                }
            }
            _ => return self.scalar(),
        }
        if self.depth + self.opened > MAX_DEPTH {
            let message = format!("the nesting is over the limit of {MAX_DEPTH} levels");
            return self.refuse(&message, "look for brackets that are never closed");
        }
        self.at += length;
        Ok(())
    }

    /// Refuses a list that is too long for a board, before the parser spends memory on it.
    /// `level` is the depth in brackets, or else the column of the dash.
    fn count_item(&mut self, level: (usize, usize)) -> Result<(), BadText> {
        self.lists.retain(|&(outer, _)| outer <= level);
        match self.lists.last_mut() {
            Some((own, MAX_SIDE)) if *own == level => return Err(too_large(self.at, "this list")),
            Some((own, count)) if *own == level => *count += 1,
            _ => self.lists.push((level, 1)),
        }
        Ok(())
    }

    fn scalar(&mut self) -> Result<(), BadText> {
        let (start, rest) = (self.at, self.rest());
        let scalar = &rest[..quoted_length(rest).unwrap_or_else(|| self.plain_length(rest))];
        self.at += scalar.len();
        if self.depth > 0 {
            unquoted::check_comma(self.source, scalar, self.rest())?;
        }
        if let Some(value) = self.rest().trim_start_matches(' ').strip_prefix(':') {
            self.key_column = start - self.line_start;
            if matches!(scalar.trim_matches(['"', '\'', ' ']), "board" | "expect") {
                let value = value.trim_start_matches(' ');
                let anchor = value.starts_with('&').then(|| value.find(ends_word)).flatten();
                let value = &value[anchor.unwrap_or(0)..];
                unquoted::check_flat_list(self.source, value)?;
                if self.depth == 0 {
                    unquoted::check_lines(self.source, value, self.key_column)?;
                }
            }
        }
        Ok(())
    }

    fn plain_length(&self, rest: &str) -> usize {
        let bytes = rest.as_bytes();
        let ends = |&at: &usize| match bytes[at] {
            b'\n' | b'\r' => true,
            b':' => bytes.get(at + 1).is_none_or(u8::is_ascii_whitespace),
            b'#' => bytes[at - 1].is_ascii_whitespace(),
            b',' | b'[' | b']' | b'{' | b'}' => self.depth > 0,
            _ => false,
        };
        (1..bytes.len()).find(ends).unwrap_or(bytes.len())
    }

    /// The start of `rest` that belongs to the latest key: its line, and those indented further.
    fn value(&self, rest: &'a str) -> &'a str {
        let belongs = |line: &&str| {
            let content = line.trim_start_matches(' ');
            content.trim().is_empty() || line.len() - content.len() > self.key_column
        };
        let first = rest.find('\n').map_or(rest.len(), |end| end + 1);
        let below = rest[first..].split_inclusive('\n').take_while(belongs);
        let value = &rest[..first + below.map(str::len).sum::<usize>()];
        value.trim_end()
    }
}

fn line(rest: &str) -> &str {
    &rest[..rest.find(['\n', '\r']).unwrap_or(rest.len())]
}

fn ends_word(c: char) -> bool {
    c.is_ascii_whitespace() || ",[]{}".contains(c)
}

/// The length of the quoted text that starts `rest`. `'it''s'` passes as two of them.
fn quoted_length(rest: &str) -> Option<usize> {
    let quote = rest.chars().next().filter(|c| matches!(c, '"' | '\''))?;
    let mut escaped = false;
    let end = rest[1..].find(|c| {
        let closes = c == quote && !escaped;
        escaped = quote == '"' && c == '\\' && !escaped;
        closes
    });
    Some(end.map_or(rest.len(), |end| end + 2))
}
