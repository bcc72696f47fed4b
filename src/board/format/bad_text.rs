//! What is wrong at one place of a text, and how that is shown.

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use crate::error::Error;
use crate::text;

/// How many characters are shown on each side of the place.
const CONTEXT: usize = 40;

/// A fault at a byte offset, not yet tied to a file's name.
#[derive(Debug, Clone)]
pub(crate) struct BadText {
    pub(crate) at: usize,
    pub(crate) message: String,
    pub(crate) hint: String,
}

impl BadText {
    pub(crate) fn new(at: usize, message: impl Into<String>, hint: impl Into<String>) -> Self {
        Self { at, message: message.into(), hint: hint.into() }
    }

    /// The same fault, in a text that has `bytes` more before it.
    pub(crate) fn shifted(mut self, bytes: usize) -> Self {
        self.at += bytes;
        self
    }

    /// The number of the fault's line, from 1, and that line's parts before and from the fault.
    pub(crate) fn line<'a>(&self, source: &'a str) -> (usize, &'a str, &'a str) {
        let (before, after) = source.split_at(source.floor_char_boundary(self.at));
        (
            before.bytes().filter(|&byte| byte == b'\n').count() + 1,
            before.rsplit('\n').next().unwrap_or_default(),
            after.lines().next().unwrap_or_default(),
        )
    }

    /// The message and its place on one line.
    pub(super) fn brief(&self, source: &str) -> String {
        let (line, before, _) = self.line(source);
        let column = before.chars().count() + 1;
        let message = text::one_line(&self.message);
        format!("{message} (line {line}, column {column})")
    }

    /// `name:line:column: message`, then the offending line and the hint.
    pub(crate) fn in_file(&self, name: &str, source: &str) -> Error {
        let (line, before, after) = self.line(source);
        let column = before.chars().count() + 1;
        let before = match before.char_indices().nth_back(CONTEXT) {
            Some((start, _)) => format!("...{}", text::printable(&before[start..])),
            None => text::printable(before).into_owned(),
        };
        let after = text::clip(after, CONTEXT);
        let after = text::printable(&after);
        let mark = before.len()..before.len() + after.chars().next().map_or(0, char::len_utf8);
        let snippet = Snippet::source(format!("{before}{after}\n"))
            .line_start(line)
            .annotation(AnnotationKind::Primary.span(mark));
        let group = Group::with_level(Level::ERROR)
            .element(snippet)
            .element(Level::HELP.message(text::one_line(&self.hint)));
        Error::new(format!(
            "{}:{line}:{column}: {}\n{}",
            text::one_line(name),
            text::one_line(&self.message),
            Renderer::plain().render(&[group])
        ))
    }
}
