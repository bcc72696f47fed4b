//! What a language's build function works with.

use std::path::PathBuf;

use super::entry::Definition;
use super::local_files::normalise;
use super::{Purpose, Source};
use crate::candidate::build::{self, Recipe, Tool, ToolSpec};
use crate::candidate::{Session, Trouble, Workshop};

/// One build, as a language sees it.
pub(super) struct Job<'a, 's> {
    pub(super) source: &'a Source,
    pub(super) purpose: Purpose<'a>,
    /// The copy's path in the build's folder.
    pub(super) main: PathBuf,
    pub(super) prefix: String,
    pub(super) workshop: &'a Workshop,
    pub(super) session: &'a mut Session<'s>,
}

impl<'a> Job<'a, '_> {
    /// The function to call. A command has none.
    pub(super) fn entry(&self) -> Option<&'a Definition> {
        match self.purpose {
            Purpose::Command => None,
            Purpose::Judge(entry) | Purpose::Measure(entry) => Some(&entry.definition),
        }
    }

    pub(super) fn entry_line(&self) -> usize {
        self.entry().map_or(1, |entry| entry.line(&self.source.code))
    }

    pub(super) fn is_measuring(&self) -> bool {
        matches!(self.purpose, Purpose::Measure(_))
    }

    pub(super) fn tool(&self, spec: &'static ToolSpec) -> Result<Tool, Trouble> {
        self.workshop.tool(spec)
    }

    /// Puts code before the first line, so that line numbers stay. Messages leave it out.
    pub(super) fn prefix(&mut self, text: &mut String, code: String) {
        text.insert_str(0, &code);
        self.prefix = code;
    }

    /// A recipe that starts with `text` as the copy, and the local files around it.
    pub(super) fn stage(&self, text: &str) -> Recipe {
        let add = |recipe: Recipe, (path, text): &(PathBuf, String)| {
            recipe.file(normalise(&self.main.with_file_name(path)), &**text)
        };
        self.source.locals.iter().fold(Recipe::default(), add).file(&self.main, text)
    }

    pub(super) fn build(&mut self, recipe: Recipe) -> Result<build::Entry, Trouble> {
        self.workshop.build(recipe, self.session)
    }

    /// An error in the user's file that the judge finds itself.
    pub(super) fn reject(&self, why: &str) -> Trouble {
        Trouble::build(format!("{}: {why}", self.main.display()))
    }
}
