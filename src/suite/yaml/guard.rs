//! A look at the raw text for what serde_yaml would misread in silence, or take too long over.
//!
//! It knows just enough YAML to step over comments, quotes and `|` blocks, and only ever refuses.

use std::collections::HashSet;

use super::USE_A_BLOCK;
use crate::board::format::Fault;

/// The parser's time is quadratic in the depth. A real case file needs 5 levels.
const MAX_DEPTH: usize = 32;

pub(super) fn check(source: &str) -> Result<(), Fault> {
    if let Some(at) = source.find(|c: char| c.is_control() && !c.is_ascii_whitespace()) {
        let hint = "a case file is text, in UTF-8 or UTF-16";
        return Err(Fault::new(at, "YAML does not allow this character", hint));
    }
    let mut scanner = Scanner {
        source,
        at: 0,
        line_start: 0,
        key_column: 0,
        depth: 0,
        opened: 0,
        anchors: HashSet::new(),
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
}

impl<'a> Scanner<'a> {
    fn rest(&self) -> &'a str {
        &self.source[self.at..]
    }

    fn refuse(&self, message: &str, hint: &str) -> Result<(), Fault> {
        Err(Fault::new(self.at, message, hint))
    }

    fn token(&mut self) -> Result<(), Fault> {
        let rest = self.rest();
        let stands_alone = rest.as_bytes().get(1).is_none_or(u8::is_ascii_whitespace);
        let mut length = 1;
        match rest.as_bytes()[0] {
            b'\n' | b'\r' => (self.line_start, self.opened) = (self.at + 1, 0),
            b' ' | b'\t' | b',' => {}
            b':' if self.depth > 0 => {}
            b':' if stands_alone => self.opened += 1,
            b'-' if self.at == self.line_start && rest.starts_with("---") => {
                self.anchors.clear();
                length = 3;
            }
            b'-' | b'?' if stands_alone => {
                self.opened += 1;
                self.key_column = self.at - self.line_start;
            }
            b'[' | b'{' => self.depth += 1,
            b']' | b'}' => self.depth = self.depth.saturating_sub(1),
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

    fn scalar(&mut self) -> Result<(), Fault> {
        let (start, rest) = (self.at, self.rest());
        let scalar = &rest[..quoted_length(rest).unwrap_or_else(|| self.plain_length(rest))];
        self.at += scalar.len();
        if let Some(value) = self.rest().trim_start_matches(' ').strip_prefix(':') {
            self.key_column = start - self.line_start;
            if matches!(scalar.trim_matches(['"', '\'', ' ']), "board" | "expect") {
                self.board(value)?;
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

    /// Checks the value of `board:` or `expect:`, which starts `rest`.
    fn board(&self, rest: &'a str) -> Result<(), Fault> {
        let refuse = |part: &str, message: &str, hint: &str| {
            let at = part.as_ptr().addr() - self.source.as_ptr().addr();
            Err(Fault::new(at, message, hint))
        };
        let mut rest = rest.trim_start_matches(' ');
        if rest.starts_with('&') {
            rest = rest.trim_start_matches(|c| !ends_word(c));
        }
        if let Some(list) = rest.trim_start().strip_prefix('[')
            && let Some(after) = list.trim_start().strip_prefix(['0', '1'])
            && after.trim_start().starts_with(',')
        {
            let hint = "write [[0,1,0]] for a row, or [[0],[1],[0]] for a column";
            return refuse(list, "a flat list may be one row or one column", hint);
        }
        if self.depth > 0 || rest.trim_start().starts_with('|') {
            return Ok(());
        }
        let lines = rest.lines().map(str::trim).enumerate();
        let mut texts = 0;
        for ((number, line), raw) in lines.zip(rest.lines()) {
            let indent = raw.len() - raw.trim_start().len();
            let item = line.strip_prefix("- ").map(str::trim_start);
            let is_ours = indent > self.key_column || indent == self.key_column && item.is_some();
            if number > 0 && !line.is_empty() && !is_ours || line.starts_with(['[', '{', '|']) {
                break;
            }
            let row = item.unwrap_or(line);
            let is_art = row.chars().all(|c| ".#*OoXx \t".contains(c));
            if is_art && (row.starts_with('#') || row.contains(" #") || row.contains("\t#")) {
                return refuse(row, "YAML reads `#` as the start of a comment", USE_A_BLOCK);
            }
            if item.is_some() && row.starts_with(['[', '-']) {
                break;
            }
            if !row.is_empty() && !row.starts_with(['#', '>']) {
                texts = if item.is_some() { 1 } else { texts + 1 };
            }
            if texts > 1 {
                return refuse(row, "YAML joins this line to the one above", USE_A_BLOCK);
            } else if row.contains(": ") || row.ends_with(':') {
                break;
            }
        }
        Ok(())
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
