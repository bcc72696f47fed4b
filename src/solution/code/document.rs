//! A source file as it was saved, and the text that is judged.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use similar::TextDiff;

use super::notebook::Notebook;
use super::{Patched, Span, Splice};
use crate::files;
use crate::trouble::Location;

const MAX_BYTES: u64 = 2 << 20;
/// Pictures among its outputs make a notebook large.
const MAX_NOTEBOOK_BYTES: u64 = 64 << 20;

#[derive(Clone)]
pub(crate) struct Document {
    /// What reports call it.
    pub(crate) name: PathBuf,
    /// Where it is on disk.
    pub(crate) path: PathBuf,
    /// The code, with `\n` line ends. That of a notebook is its code cells.
    pub(crate) text: String,
    saved: Arc<Saved>,
}

struct Saved {
    /// With its own line ends and byte-order mark.
    text: String,
    /// The bytes that are no UTF-8, by the offset of the character that `text` has for them.
    invalid: HashMap<usize, Vec<u8>>,
    notebook: Option<Notebook>,
}

impl Document {
    /// The error says why the file cannot be read.
    pub(crate) fn read(path: &Path, name: &Path) -> Result<Self, String> {
        // Opening a pipe would wait for ever.
        if fs::metadata(path).is_ok_and(|meta| !meta.is_file()) {
            return Err(format!(
                "cannot read {}: it is not a readable, ordinary file",
                name.display()
            ));
        }
        let is_notebook = path.extension().is_some_and(|found| found.eq_ignore_ascii_case("ipynb"));
        let bytes = files::read(path, if is_notebook { MAX_NOTEBOOK_BYTES } else { MAX_BYTES })
            .map_err(|error| {
                error.to_string().replace(&*path.to_string_lossy(), &name.to_string_lossy())
            })?;
        let decoded = encoding_rs::UTF_8.decode(&bytes).0;
        let mark = if bytes.starts_with("\u{feff}".as_bytes()) { "\u{feff}" } else { "" };
        let saved = format!("{mark}{decoded}");
        let (text, notebook) = match is_notebook {
            true => Notebook::read(&saved)
                .map(|(code, notebook)| (code, Some(notebook)))
                .map_err(|error| format!("{} is no Jupyter notebook: {error}", name.display()))?,
            false => (decoded.replace("\r\n", "\n").replace('\r', "\n"), None),
        };
        let (mut invalid, mut at) = (HashMap::new(), 0);
        for chunk in bytes.utf8_chunks().filter(|chunk| !chunk.invalid().is_empty()) {
            invalid.insert(at + chunk.valid().len(), chunk.invalid().to_vec());
            at += chunk.valid().len() + char::REPLACEMENT_CHARACTER.len_utf8();
        }
        let saved = Saved { text: saved, invalid, notebook };
        Ok(Self { name: name.into(), path: path.into(), text, saved: Arc::new(saved) })
    }

    /// A document that is not on disk.
    pub(crate) fn of_text(name: &str, text: &str) -> Self {
        let saved = Arc::new(Saved { text: text.into(), invalid: HashMap::new(), notebook: None });
        Self { name: name.into(), path: PathBuf::new(), text: text.into(), saved }
    }

    /// The same file with other code in it. Its places count plain lines, even in a notebook.
    pub(crate) fn with_text(&self, text: &str) -> Self {
        Self { name: self.name.clone(), path: self.path.clone(), ..Self::of_text("", text) }
    }

    /// The line of the text that an offset is on, from 1.
    pub(crate) fn line_number(&self, at: usize) -> usize {
        self.text.as_bytes()[..at].iter().filter(|&&byte| byte == b'\n').count() + 1
    }

    /// The whole lines that a span touches, without the last line end.
    pub(crate) fn lines_of(&self, span: &Span) -> Span {
        let start = self.text[..span.start].rfind('\n').map_or(0, |end| end + 1);
        start..self.text[span.end..].find('\n').map_or(self.text.len(), |end| span.end + end)
    }

    /// Whether only indentation comes before an offset on its line.
    pub(crate) fn starts_line(&self, at: usize) -> bool {
        self.lines_of(&(at..at)).start + self.indent(at).len() == at
    }

    /// What goes when `span` is removed: its lines if it has them to itself, or a word's space.
    pub(crate) fn with_gap(&self, span: &Span) -> Span {
        let (lines, own) = (self.lines_of(span), &self.text[span.clone()]);
        if self.text[lines.clone()].trim() == own {
            return lines.start..self.text.len().min(lines.end + 1);
        }
        let has_space =
            own.ends_with(char::is_alphanumeric) && self.text[span.end..].starts_with(' ');
        span.start..span.end + usize::from(has_space)
    }

    /// The space at the start of the line that an offset is on.
    pub(crate) fn indent(&self, at: usize) -> &str {
        let line = &self.text[self.lines_of(&(at..at))];
        &line[..line.len() - line.trim_start().len()]
    }

    pub(crate) fn locate(&self, at: usize) -> Location {
        let cell = self.saved.notebook.as_ref().and_then(|notebook| notebook.cell_at(at));
        let first_line = cell.map_or(1, |(_, start)| self.line_number(start));
        Location {
            file: self.name.clone(),
            cell: cell.map(|(number, _)| number),
            line: self.line_number(at) - first_line + 1,
            column: Some(self.text[self.lines_of(&(at..at)).start..at].chars().count() + 1),
        }
    }

    /// The offset of a place. It is not for a notebook, whose lines count from each cell's first.
    pub(crate) fn offset(&self, place: &Location) -> usize {
        let start: usize = self.text.split_inclusive('\n').take(place.line - 1).map(str::len).sum();
        let before = self.text[start..].chars().take(place.column.map_or(0, |column| column - 1));
        start + before.map(char::len_utf8).sum::<usize>()
    }

    /// The splices as the hunks of a unified diff of the saved file, with that file's own bytes.
    pub(crate) fn diff(&self, splices: &[Splice]) -> Vec<u8> {
        let Saved { text: saved, invalid, notebook } = &*self.saved;
        let splices = match notebook {
            Some(notebook) => notebook.in_file(splices),
            None => splices.iter().map(|splice| self.in_file(splice)).collect(),
        };
        let changed = Patched::new(saved, splices);
        let [old, new] = [&Patched::new(saved, []), &changed].map(|text| {
            // The diff is made of text, so each byte stands in it as one character.
            let bytes = text.text.char_indices().flat_map(|(at, own)| {
                let own = at..at + own.len_utf8();
                let was = text.original(&own).and_then(|span| invalid.get(&span.start));
                was.map_or(&text.text.as_bytes()[own], Vec::as_slice)
            });
            bytes.map(|&byte| char::from(byte)).collect::<String>()
        });
        // A report that has to be UTF-8 could not quote such bytes as context.
        let context = if invalid.is_empty() { 3 } else { 0 };
        let diff = TextDiff::from_lines(&old, &new);
        let hunks = diff.unified_diff().context_radius(context).to_string();
        hunks.chars().map(|byte| byte as u8).collect()
    }

    /// A splice of the text as one of the saved file, with that file's line ends.
    fn in_file(&self, splice: &Splice) -> Splice {
        let saved = &self.saved.text;
        let offset = |at: usize| {
            let mut found = if saved.starts_with('\u{feff}') { 3 } else { 0 };
            for _ in 0..at {
                found += if saved.as_bytes()[found..].starts_with(b"\r\n") { 2 } else { 1 };
            }
            found
        };
        let line_end = ["\r\n", "\r"].into_iter().find(|end| saved.contains(end)).unwrap_or("\n");
        let span = offset(splice.span.start)..offset(splice.span.end);
        Splice { span, text: splice.text.replace('\n', line_end) }
    }
}
