//! Builds up the terminal's text. Control characters in users' text are spelled out as it is added.

use anstyle::{AnsiColor, Style};

use super::student::without_flags;
use crate::outcome::Verdict;
use crate::text;

pub(super) const GOOD: Style = AnsiColor::Green.on_default().bold();
pub(super) const BAD: Style = AnsiColor::Red.on_default().bold();
pub(super) const BOLD: Style = Style::new().bold();
pub(super) const DIM: Style = Style::new().dimmed();

pub(super) const WIDTH: usize = 80;

pub(super) fn verdict_style(verdict: Verdict) -> Style {
    if verdict == Verdict::Accepted { GOOD } else { BAD }
}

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
pub(super) struct Page {
    text: String,
    /// Whether even places, messages and code are made to fit the width.
    pub(super) folds: bool,
    pub(super) has_no_gaps: bool,
    /// Whether the judge's own prose is to name no flag.
    pub(super) is_for_student: bool,
    /// Whether the signs in a picture of a board have been explained.
    pub(super) has_legend: bool,
}

impl Page {
    pub(super) fn for_student() -> Self {
        Self { is_for_student: true, ..Self::default() }
    }

    pub(super) fn for_screen(has_no_gaps: bool) -> Self {
        Self { folds: true, has_no_gaps, ..Self::default() }
    }

    /// One line, in which all users' text has been through [`paint`].
    pub(super) fn styled(&mut self, indent: usize, line: &str) {
        self.text += format!("{:indent$}{line}", "").trim_end();
        self.text.push('\n');
    }

    /// Lines as they are.
    pub(super) fn verbatim(&mut self, indent: usize, lines: &str) {
        lines.lines().for_each(|line| self.styled(indent, &text::printable(line)));
    }

    /// A paragraph of the judge's own, folded at spaces.
    pub(super) fn prose(&mut self, indent: usize, paragraph: &str) {
        self.paragraph(indent, paragraph, Style::new());
    }

    pub(super) fn dim(&mut self, indent: usize, paragraph: &str) {
        self.paragraph(indent, paragraph, DIM);
    }

    pub(super) fn bold(&mut self, indent: usize, paragraph: &str) {
        self.paragraph(indent, paragraph, BOLD);
    }

    fn paragraph(&mut self, indent: usize, words: &str, style: Style) {
        let words = if self.is_for_student { &without_flags(words) } else { words };
        for line in fold(&text::one_line(words), WIDTH - indent) {
            self.styled(indent, &paint(style, line.trim_end()));
        }
    }

    /// A place and what is wrong there. It starts at the margin, where editors look for places.
    pub(super) fn placed(&mut self, line: &str) {
        let lines = fold(&text::one_line(line), if self.folds { WIDTH - 2 } else { usize::MAX });
        let Some((first, rest)) = lines.split_first() else { return };
        let (place, why) = first.split_at(first.find(": ").map_or(0, |end| end + 1));
        self.styled(0, &(paint(BOLD, place) + why));
        rest.iter().for_each(|line| self.styled(2, line));
    }

    /// The rows that it takes on a terminal, which wraps a line that is too long.
    pub(super) fn height(&self) -> usize {
        let rows = |line: &str| line.chars().count().div_ceil(WIDTH).max(1);
        anstream::adapter::strip_str(self.text.trim_end()).to_string().lines().map(rows).sum()
    }

    pub(super) fn append(&mut self, other: Self) {
        self.text += &other.text;
    }

    /// A line of source after a diff's sign.
    pub(super) fn code(&mut self, sign: char, code: &str) {
        let line = format!("{sign} {}", text::clip(code, 500));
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
        if !self.has_no_gaps && !self.text.is_empty() && !self.text.ends_with("\n\n") {
            self.text.push('\n');
        }
    }

    pub(super) fn finish(self) -> String {
        format!("{}\n", self.text.trim_end())
    }
}

fn fold(paragraph: &str, width: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    // The flags that the judge offers stay on one line with their values.
    for word in
        text::regex!(r"(`?--(edges|size|min-side|rule|dead|live) )?[^ ]* ?").find_iter(paragraph)
    {
        let word = word.as_str();
        match lines.last_mut() {
            Some(line) if line.len() + word.trim_end().len() <= width => *line += word,
            _ => lines.push(word.into()),
        }
    }
    lines
}
