//! Tells a file's language from its code, where its name does not.

use std::path::Path;

use super::Language;
use crate::source::{Document, Entry, Source};

impl Language {
    /// Whether a name leaves the language open: no extension, `.txt`, or a dot in a title.
    pub(crate) fn may_guess(path: &Path) -> bool {
        let extension = path.extension().unwrap_or_default().to_string_lossy();
        extension.is_empty()
            || extension.eq_ignore_ascii_case("txt")
            || extension.len() > 8
            || extension.contains(' ')
    }

    /// The language whose grammar reads the most of the text, if it reads two thirds or more.
    pub(super) fn guess(document: &Document) -> Option<&'static Self> {
        if let Some(language) = Self::of_interpreter_line(&document.text) {
            return Some(language);
        }
        let misfits: Vec<_> = Self::all()
            .map(|language| (language, language.syntax.outline.misfit(&document.text)))
            .filter(|(_, (unread, tokens))| 3 * unread < *tokens)
            .collect();
        let least = misfits.iter().map(|(_, (unread, _))| *unread).min()?;
        // Several grammars read the same code, so the function's name or a `main` decides.
        let rank = |language: &&'static Self| {
            let source = Source::new(document.clone(), &language.syntax);
            let is_exact = Entry::find(&source, None)
                .map(|entry| entry.function.name == language.syntax.entry_name);
            (is_exact, source.has_main())
        };
        let best = misfits.into_iter().filter(|(_, (unread, _))| *unread == least);
        best.map(|(language, _)| language).rev().max_by_key(rank)
    }
}
