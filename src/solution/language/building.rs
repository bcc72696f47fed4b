//! Builds a candidate's file, with the siblings that it needs.

use std::sync::Arc;

use super::built::Built;
use super::errors;
use super::file::CandidateFile;
use super::job::{Job, Purpose};
use crate::process::Session;
use crate::solution::build::{BuildError, Builder};
use crate::solution::code::{EntryFunction, Source};
use crate::trouble::Trouble;

impl CandidateFile {
    /// Forgets the definitions that the compiler will skip, such as those under a false `#if`.
    pub(crate) fn without_inactive(mut self, builder: &Builder, session: &mut Session<'_>) -> Self {
        let siblings = self.sibling_files().imported(&self.source);
        let inactive = (self.language.inactive)(&mut Job::new(
            &self,
            siblings,
            None,
            Purpose::Judge,
            builder,
            session,
        ));
        let outline = &mut self.source.outline;
        outline.functions.retain(|function| !inactive.contains(&function.span.start));
        outline.scopes.retain(|scope| !inactive.contains(&scope.span.start));
        outline.inactive = inactive;
        self
    }

    /// Builds it around `entry`, or with none as a command.
    pub(crate) fn build(
        &self,
        entry: Option<&EntryFunction>,
        purpose: Purpose<'_>,
        builder: &Builder,
        session: &mut Session<'_>,
    ) -> Result<Built, Trouble> {
        let mut attempt = |siblings| {
            let mut job = Job::new(self, siblings, entry, purpose, builder, session);
            match (self.language.build)(&mut job) {
                Ok(runnable) => Ok(Ok(job.finish(runnable))),
                Err(BuildError::Refused(output)) => Ok(Err(errors::explain(&output, &job))),
                Err(BuildError::Stopped(trouble)) => Err(trouble),
            }
        };
        if let Purpose::Search { like: Some(like) } = purpose {
            let mut files = like.siblings.clone();
            for file in &mut files {
                let is_same = |own: &&Arc<Source>| own.document.path == file.source.document.path;
                file.source = self.edited.iter().find(is_same).unwrap_or(&file.source).clone();
            }
            return attempt(files)?;
        }
        let mut sibling_files = self.sibling_files();
        // The scripts of a page build without each other, so no error would tell of that need.
        if self.has_own_form && self.language.needs.binds_late {
            return attempt(sibling_files.needed(&self.source))?;
        }
        // A file that no import names could shadow a standard name, so it comes along only if needed.
        let imported = sibling_files.imported(&self.source);
        let count = imported.len();
        attempt(imported)?.or_else(|alone| {
            let needed = sibling_files.needed(&self.source);
            if needed.len() > count { attempt(needed)? } else { Err(alone) }
        })
    }
}
