//! A program's output as plain lines, in which each row of a board has a line of its own.

use std::collections::VecDeque;
use std::io::{self, BufRead, Read};

use crate::board::format::{self, Format};
use crate::board::{Answer, MAX_SIDE};
use crate::rules::Variant;
use crate::text::regex;

/// The text of a line that stands for a cleared screen, or for the start or end of a board.
const BREAK: &str = "\u{c}";
/// A longer line is cut into several.
const LONGEST_LINE: u64 = 64 << 20;

#[derive(Clone)]
pub(super) struct Line {
    /// Its number in the output, from 1.
    pub(super) number: u64,
    pub(super) text: String,
    /// Whether the output stops in it, with no line end. The program may have been killed there.
    pub(super) is_unended: bool,
}

impl Line {
    pub(super) fn is_break(&self) -> bool {
        self.text == BREAK
    }
}

pub(super) struct Lines<R> {
    input: R,
    variant: Variant,
    number: u64,
    is_unended: bool,
    ready: VecDeque<String>,
}

impl<R: BufRead> Lines<R> {
    pub(super) fn new(input: R, variant: Variant) -> Self {
        Self { input, variant, number: 0, is_unended: false, ready: VecDeque::new() }
    }

    pub(super) fn next(&mut self) -> io::Result<Option<Line>> {
        while self.ready.is_empty() {
            let Some(text) = self.read()? else { return Ok(None) };
            for part in on_screen(text) {
                self.unfold(part)?;
            }
        }
        let Self { number, is_unended, .. } = *self;
        Ok(self.ready.pop_front().map(|text| Line { number, text, is_unended }))
    }

    fn read(&mut self) -> io::Result<Option<String>> {
        let mut bytes = Vec::new();
        if self.input.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut bytes)? == 0 {
            return Ok(None);
        }
        self.number += 1;
        self.is_unended = !bytes.ends_with(b"\n");
        // In an old code page, each byte is a character. Which one does not matter here.
        let mut text = String::from_utf8(bytes)
            .unwrap_or_else(|error| error.into_bytes().into_iter().map(char::from).collect());
        text.truncate(text.trim_end_matches(['\n', '\r']).len());
        Ok(Some(text))
    }

    /// Adds a line. A whole board in nested lists or in RLE becomes a line for each row.
    fn unfold(&mut self, text: String) -> io::Result<()> {
        let rows = match nested_lists(&text) {
            Some(inside) => inside.split_inclusive(']').map(Into::into).collect(),
            None if text.starts_with("x =") && text.contains("y =") => self.rle(text)?,
            None => {
                self.ready.push_back(text);
                return Ok(());
            }
        };
        self.ready.extend([vec![BREAK.into()], rows, vec![BREAK.into()]].into_iter().flatten());
        Ok(())
    }

    /// The rows of the RLE that starts with `header`. A line that only looks like one is kept.
    fn rle(&mut self, header: String) -> io::Result<Vec<String>> {
        let mut text = header;
        while !text.contains('!') && (text.len() as u64) < LONGEST_LINE {
            let next = self.input.fill_buf()?.first();
            if !next.is_some_and(|byte| b"0123456789bo$!".contains(byte)) {
                break;
            }
            text.push('\n');
            text += &self.read()?.unwrap_or_default();
        }
        if let Answer::Board(board) =
            format::read_output(self.variant, text.as_bytes(), (MAX_SIDE, MAX_SIDE / 2))
        {
            text = format::write(self.variant, &board, Format::Digits);
        }
        Ok(text.lines().map(Into::into).collect())
    }
}

/// The rows of `[[0,1],[1,0]]`, without the text and the brackets around them.
fn nested_lists(text: &str) -> Option<&str> {
    // Looking for one character is far quicker, and most lines have no bracket.
    let start = text.contains('[').then(|| text.find("[[")).flatten()?;
    text.get(start + 1..text.rfind("]]")? + 1)
}

/// The lines that a terminal would show for one line of output, without their colours.
fn on_screen(text: String) -> Vec<String> {
    if !['\x1b', '\r', '\x0c'].into_iter().any(|control| text.contains(control)) {
        return vec![text];
    }
    let (mut lines, mut line, mut rest) = (Vec::new(), String::new(), 0);
    for code in regex!(r"\x1b(\[[0-9;?]*[A-Za-z]|\(B|[c78])|[\r\x0c]").find_iter(&text) {
        line += &text[rest..code.start()];
        rest = code.end();
        let code = code.as_str();
        // Clearing the screen, or moving the cursor up or home, starts a new frame.
        let is_home = code.ends_with(['H', 'f']) && regex!(r"\[[01]?(;\d*)?[Hf]").is_match(code);
        let starts_frame = is_home || code.ends_with(['J', 'A', 'F', 'c', '\x0c']);
        if (starts_frame || code.ends_with(['H', 'f', '\r'])) && !line.is_empty() {
            lines.push(std::mem::take(&mut line));
        }
        lines.extend(starts_frame.then(|| BREAK.into()));
    }
    lines.push(line + &text[rest..]);
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn codes_and_closed_boards_become_plain_lines() {
        for (output, expected) in [
            ("\x1b[1;32m#\x1b[0m.\r\n", "#."),
            ("a\x1b[H\x1b[2Jb\n", "a|\u{c}|\u{c}|b"),
            ("\x1b[2;1Ha\x1b[3;1Hb", "a|b"),
            ("gen 1: [[0, 1], [1, 0]] done", "\u{c}|[0, 1]|, [1, 0]|\u{c}"),
            ("x = 2, y = 2\nbo$\no!\nend", "\u{c}|01|10|\u{c}|end"),
        ] {
            let mut lines = Lines::new(output.as_bytes(), Variant::default());
            let texts = std::iter::from_fn(|| Some(lines.next().unwrap()?.text));
            assert_eq!(texts.collect::<Vec<_>>().join("|"), expected);
        }
    }
}
