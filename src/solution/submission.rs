//! An author's file, with all that it takes to call it.

use std::sync::Arc;

use super::code::EntryFunction;
use super::language::CandidateFile;
use super::options::{CandidateOptions, Contract, Mode};
use crate::outcome::FormSummary;
use crate::rules::{Edges, Variant};

#[derive(Clone)]
pub(crate) struct Submission {
    /// With the adapter that calls it, if it needs one.
    pub(crate) file: CandidateFile,
    pub(crate) options: Arc<CandidateOptions>,
    /// The variant that was asked for, at the size that the code is written for.
    pub(crate) variant: Variant,
    /// The name of the step, unless it is LeetCode's.
    pub(super) entry: Option<String>,
    /// `None` leaves it to the function's name.
    pub(super) contract: Option<Contract>,
    /// `None` for LeetCode's.
    pub(crate) form: Option<FormSummary>,
}

impl Submission {
    /// The file as the user's flags say to call it, before its form is looked for.
    pub(crate) fn as_asked(file: CandidateFile, options: Arc<CandidateOptions>) -> Self {
        let adapter = options.adapter_for(file.language);
        Self {
            file: file.with_adapter(adapter),
            variant: options.variant,
            entry: options.entry.clone(),
            contract: options.contract,
            form: None,
            options,
        }
    }

    /// The same call of other code, such as a draft of a fix.
    pub(super) fn with_file(&self, file: CandidateFile) -> Self {
        Self { file, ..self.clone() }
    }

    /// The author's function to call, unless the file is to be run as a command.
    pub(super) fn entry(&self) -> Option<EntryFunction> {
        if self.options.mode == Some(Mode::Command) {
            return None;
        }
        let source = &self.file.source;
        let for_plane =
            EntryFunction::name_for_plane(source).filter(|_| self.variant.edges == Edges::None);
        EntryFunction::find(source, self.entry.as_deref().or(for_plane)).or_else(|| {
            let step = self.file.adapter.as_ref()?.step.as_deref();
            Some(EntryFunction::elsewhere(step.unwrap_or("the file")))
        })
    }

    /// Whether a file with no function to call is run as a command.
    pub(super) fn runs_main(&self) -> bool {
        match self.options.mode {
            Some(mode) => mode == Mode::Command,
            None => self.entry.is_none() && self.file.source.has_main(),
        }
    }

    pub(crate) fn is_command(&self) -> bool {
        self.entry().is_none() && self.runs_main()
    }
}
