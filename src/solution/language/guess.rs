//! Tells a file's language from its code, where its name does not.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::path::Path;

use super::{CandidateFile, Language};
use crate::solution::code::{Document, EntryFunction, Source};
use crate::text::regex;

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
        let code = without_notes(&document.text);
        let misfits: Vec<_> = Self::all()
            .map(|language| (language, language.syntax.outline.misfit(&code)))
            .filter(|(_, (unread, tokens))| 3 * unread < *tokens)
            .collect();
        let least = misfits.iter().map(|(_, (unread, _))| *unread).min()?;
        // Several grammars read the same code, and after a slip chance decides which reads the most.
        let is_close =
            |(unread, tokens)| unread == least || least > 0 && 10 * (unread - least) < tokens;
        let rank = |&(language, (unread, _)): &(&'static Self, (usize, usize))| {
            let source = Source::new(document.with_text(&code), &language.syntax);
            let is_exact = EntryFunction::find(&source, None)
                .map(|entry| entry.function.name == language.syntax.entry_name);
            (is_exact, Reverse(unread), source.has_main())
        };
        let close = misfits.into_iter().filter(|&(_, misfit)| is_close(misfit));
        close.rev().max_by_key(rank).map(|(language, _)| language)
    }
}

impl CandidateFile {
    /// The language that it seems to be in, if it is Python under another name or the reverse.
    /// Languages with braces read too much of each other to be told apart in a broken file.
    pub(crate) fn other_language(&self) -> Option<&'static Language> {
        if self.source.facts.errors.is_empty() {
            return None;
        }
        let code = without_notes(self.source.text());
        let unread = |language: &Language| language.syntax.outline.misfit(&code).0;
        let own = unread(self.language);
        let is_unlike =
            |other: &Language| other.spelling.is_indented != self.language.spelling.is_indented;
        let fits_better = Language::all().any(|other| is_unlike(other) && 10 * unread(other) < own);
        fits_better
            .then(|| Language::guess(&self.source.document))?
            .filter(|other| is_unlike(other))
    }
}

/// Takes out lines such as `Time: O(mn)`, which trip each grammar in another way. They start at the
/// margin as hardly any code does, and do not end as code does.
fn without_notes(text: &str) -> Cow<'_, str> {
    regex!(r"(?m)^(([A-Z0-9=`\[-]|# |//)([^\n]*[^\s;{}(,\[/])?|\w+ =) *$").replace_all(text, "")
}
