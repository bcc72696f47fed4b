//! A user's source file and its language. It is read once, and only a copy of it is built.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Language, foreign};
use crate::solution::code::{Document, Sibling, SiblingFiles, Source};
use crate::solution::language::Adapter;
use crate::text;
use crate::trouble::Trouble;

const AS_A_COMMAND: &str = "Run it as a command, with --exec, and with --batch if it is slow to start; --lang overrides the language";

#[derive(Clone)]
pub(crate) struct CandidateFile {
    pub(crate) language: &'static Language,
    pub(crate) source: Source,
    /// What calls its step, if that is not in LeetCode's form.
    pub(crate) adapter: Option<Arc<Adapter>>,
    /// Whether it is outside LeetCode's form. All of it then has to compile, and Python and
    /// JavaScript get stand-ins for windows and pauses.
    pub(crate) has_own_form: bool,
    /// The files of `--with`.
    given: Vec<PathBuf>,
    /// No sibling is read from outside this folder.
    root: Option<PathBuf>,
    /// Siblings as a fix has edited them. They are used in place of the files on disk.
    pub(super) edited: Vec<Arc<Source>>,
}

impl CandidateFile {
    /// `name` is relative to `root`, if there is one.
    pub(crate) fn read(
        name: &Path,
        language: Option<&'static Language>,
        root: Option<&Path>,
    ) -> Result<Self, Trouble> {
        let path = root.map_or_else(|| name.into(), |root| root.join(name));
        let document = Document::read(&path, name).map_err(Trouble::build)?;
        if let (None, Some(label)) = (language, foreign(name)) {
            return Err(Trouble::judge(format!(
                "this is {label}, which the judge does not build. {AS_A_COMMAND}"
            )));
        }
        let language = (!document.text.contains('\0')).then(|| {
            language.or_else(|| Language::of_extension(name)).or_else(|| Language::guess(&document))
        });
        let language = language.flatten().ok_or_else(|| {
            let known = text::list(Language::all().map(|language| language.label), "or");
            Trouble::build(format!(
                "this is no executable, and does not look like {known} in UTF-8; --lang names the language"
            ))
        })?;
        Ok(Self {
            language,
            source: Source::new(document, &language.syntax),
            adapter: None,
            has_own_form: false,
            given: Vec::new(),
            root: root.map(Into::into),
            edited: Vec::new(),
        })
    }

    /// A file of the judge's own, such as the language's starter.
    pub(crate) fn of_text(language: &'static Language, text: &str) -> Self {
        let document = Document::of_text("the judge's sample", text);
        Self {
            language,
            source: Source::new(document, &language.syntax),
            adapter: None,
            has_own_form: false,
            given: Vec::new(),
            root: None,
            edited: Vec::new(),
        }
    }

    /// The same candidate with other code in one file: its own, or that of a sibling.
    pub(crate) fn with_text(self, file: &Document, text: &str) -> Self {
        let source = Source::new(file.with_text(text), &self.language.syntax);
        self.with_source(source)
    }

    /// As [`Self::with_text`], for code that is parsed already.
    pub(crate) fn with_source(mut self, source: Source) -> Self {
        if source.document.path == self.source.document.path {
            self.source = source;
        } else {
            self.edited.insert(0, Arc::new(source));
        }
        self
    }

    pub(crate) fn with_adapter(self, adapter: Option<Arc<Adapter>>) -> Self {
        Self { adapter, ..self }
    }

    pub(crate) fn in_own_form(self, adapter: Option<Arc<Adapter>>) -> Self {
        Self { adapter, has_own_form: true, ..self }
    }

    /// Puts these files beside it, in place of any of their names.
    pub(crate) fn with_given(self, given: &[PathBuf]) -> Self {
        Self { given: given.into(), ..self }
    }

    /// The local files that it needs.
    pub(crate) fn siblings(&self) -> Vec<Sibling> {
        self.sibling_files().needed(&self.source)
    }

    pub(super) fn sibling_files(&self) -> SiblingFiles {
        SiblingFiles::within(self.root.as_deref()).with_edited(&self.edited).with_given(&self.given)
    }
}
