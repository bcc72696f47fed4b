//! The copies that are built, and the way from a place in one back to the author's file.

use std::path::{Path, PathBuf};

use regex_lite::Captures;

use crate::solution::code::{Document, Patched, Source, Splice};
use crate::text::regex;
use crate::trouble::Location;

#[derive(Default)]
pub(super) struct Copies {
    copies: Vec<StagedFile>,
    /// The build's folder, once there is one.
    pub(super) folder: PathBuf,
}

struct StagedFile {
    /// In the build's folder.
    path: PathBuf,
    document: Document,
    patched: Patched,
}

/// Where a place in a copy comes from.
pub(super) enum Origin<'a> {
    /// This offset of this file.
    Author(&'a Document, usize),
    /// Code that the judge added.
    Judge,
}

/// A file's name in a tool's output, with the line and column after it.
fn mention() -> &'static regex_lite::Regex {
    regex!(
        r#"(?<file>[^\s"'`():]+\.\w+)(?:(?<gap>:|", line |:line )(?<line>\d+)(?::(?<column>\d+))?)?"#
    )
}

impl Copies {
    pub(super) fn add(&mut self, path: PathBuf, source: &Source, splices: Vec<Splice>) {
        let patched = Patched::new(source.text(), splices);
        self.copies.push(StagedFile { path, document: source.document.clone(), patched });
    }

    pub(super) fn files(&self) -> impl Iterator<Item = (&Path, &str)> {
        self.copies.iter().map(|copy| (&*copy.path, &*copy.patched.text))
    }

    /// `None` for a file that is no copy, such as a driver or a standard header.
    pub(super) fn origin(&self, file: &str, line: usize, column: usize) -> Option<Origin<'_>> {
        let copy = self.named(file)?;
        // An error past the last line is about something that the author left open.
        let end =
            (line > copy.patched.text.lines().count()).then(|| copy.document.text.trim_end().len());
        let at = end.or_else(|| copy.patched.origin(line, column));
        Some(at.map_or(Origin::Judge, |at| Origin::Author(&copy.document, at)))
    }

    /// The places in copies that a text mentions, each with its offset in the text.
    pub(super) fn mentions<'a>(
        &'a self,
        text: &'a str,
    ) -> impl Iterator<Item = (usize, Origin<'a>, bool)> {
        mention().captures_iter(text).filter_map(|found| {
            let (line, column) = (number(&found, "line")?, number(&found, "column"));
            let origin = self.origin(&found["file"], line, column.unwrap_or(1))?;
            Some((found.get(0)?.start(), origin, column.is_some()))
        })
    }

    pub(super) fn mentions_added_code(&self, text: &str) -> bool {
        let text = self.without_folder(text);
        self.mentions(&text).any(|(_, origin, _)| matches!(origin, Origin::Judge))
    }

    /// The author's places that a text mentions, in order.
    pub(super) fn locations(&self, text: &str) -> Vec<Location> {
        let text = self.without_folder(text);
        let located = self.mentions(&text).filter_map(|(_, origin, has_column)| match origin {
            Origin::Author(document, at) => Some(locate(document, at, has_column)),
            Origin::Judge => None,
        });
        located.collect()
    }

    /// A text with the author's paths, lines and columns in place of the copies'.
    pub(super) fn relabel(&self, text: &str) -> String {
        let relabel = |found: &Captures<'_>| {
            let Some(copy) = self.named(&found["file"]) else { return found[0].to_owned() };
            let (name, column) = (copy.document.name.display(), number(found, "column"));
            let at = number(found, "line")
                .and_then(|line| copy.patched.origin(line, column.unwrap_or(1)));
            let Some(place) = at.map(|at| locate(&copy.document, at, column.is_some())) else {
                return name.to_string();
            };
            match (&found["gap"], place.cell) {
                (":", _) => place.to_string(),
                (gap, None) => format!("{name}{gap}{}", place.line),
                (gap, Some(cell)) => format!("{name}:cell {cell}{gap}{}", place.line),
            }
        };
        mention().replace_all(&self.without_folder(text), relabel).into_owned()
    }

    fn without_folder(&self, text: &str) -> String {
        match self.folder.to_str().filter(|folder| !folder.is_empty()) {
            Some(folder) => {
                text.replace(&format!("file://{folder}/"), "").replace(&format!("{folder}/"), "")
            }
            None => text.into(),
        }
    }

    /// Tools give a copy's path with a prefix of their own, or only its last part.
    fn named(&self, file: &str) -> Option<&StagedFile> {
        let file = Path::new(file.trim_start_matches("./"));
        let copies = || self.copies.iter().filter(|_| file.is_relative());
        (copies()
            .filter(|copy| file.ends_with(&copy.path))
            .max_by_key(|copy| copy.path.as_os_str().len()))
        .or_else(|| copies().find(|copy| copy.path.ends_with(file)))
    }
}

pub(super) fn locate(document: &Document, at: usize, has_column: bool) -> Location {
    let place = document.locate(at);
    Location { column: place.column.filter(|_| has_column), ..place }
}

pub(super) fn number(found: &Captures<'_>, group: &str) -> Option<usize> {
    found.name(group)?.as_str().parse().ok()
}
