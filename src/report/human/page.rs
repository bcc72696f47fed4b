//! Builds up the terminal's text. Control characters in users' text are spelled out as it is added.

use anstyle::{AnsiColor, Style};

use crate::text;

pub(super) const GOOD: Style = AnsiColor::Green.on_default().bold();
pub(super) const BAD: Style = AnsiColor::Red.on_default().bold();
pub(super) const BOLD: Style = Style::new().bold();
pub(super) const DIM: Style = Style::new().dimmed();

const WIDTH: usize = 80;

pub(super) fn paint(style: Style, text: &str) -> String {
    format!("{style}{}{style:#}", text::one_line(text))
}

/// The colour of a diff's line that starts with `sign`.
fn style_of(sign: char) -> Style {
    match sign {
        '-' => AnsiColor::Red.on_default(),
        '+' => AnsiColor::Green.on_default(),
        _ => Style::new(),
    }
}

#[derive(Default)]
pub(super) struct Page(String);

impl Page {
    /// One line, in which all users' text has been through [`paint`].
    pub(super) fn styled(&mut self, indent: usize, line: &str) {
        self.0 += format!("{:indent$}{line}", "").trim_end();
        self.0.push('\n');
    }

    /// Lines as they are.
    pub(super) fn verbatim(&mut self, indent: usize, lines: &str) {
        lines.lines().for_each(|line| self.styled(indent, &text::printable(line)));
    }

    /// A paragraph, folded at spaces.
    pub(super) fn prose(&mut self, indent: usize, paragraph: &str) {
        let mut line = String::new();
        for word in text::one_line(paragraph).split_inclusive(' ') {
            if !line.is_empty() && indent + line.len() + word.trim_end().len() > WIDTH {
                self.styled(indent, &std::mem::take(&mut line));
            }
            line += word;
        }
        self.styled(indent, &line);
    }

    /// A line of source after a diff's sign.
    pub(super) fn code(&mut self, sign: char, code: &str) {
        let line = format!("{sign} {}", text::clip(code, 500).replace('\t', "    "));
        self.styled(2, &paint(style_of(sign), &line));
    }

    /// At most `most` lines of a unified diff.
    pub(super) fn diff(&mut self, diff: &str, most: usize) {
        for line in diff.lines().take(most) {
            let style = style_of(line.chars().next().unwrap_or_default());
            self.styled(4, &paint(style, &text::clip(line, 200)));
        }
        if let Some(rest @ 1..) = diff.lines().count().checked_sub(most) {
            self.styled(4, &format!("... and {}", text::count(rest as u64, "more line")));
        }
    }

    /// An empty line, but never two, and none at the top.
    pub(super) fn gap(&mut self) {
        if !self.0.is_empty() && !self.0.ends_with("\n\n") {
            self.0.push('\n');
        }
    }

    pub(super) fn finish(self) -> String {
        format!("{}\n", self.0.trim_end())
    }
}
