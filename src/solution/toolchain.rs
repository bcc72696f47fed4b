//! Tells the toolchain's fault from the author's, by trying files that are known to be right.

use std::sync::Arc;

use super::prepare::Prepared;
use super::{CandidateOptions, Submission};
use crate::board::{Answer, Board};
use crate::candidate::Candidate;
use crate::process::Session;
use crate::solution::build::Builder;
use crate::solution::language::{CandidateFile, Language};
use crate::trouble::{Fault, Trouble};

/// Builds a submission. An error with no place in the author's files may be the toolchain's own.
pub(crate) fn prepare<'a>(
    submission: &Submission,
    builder: &'a Builder,
    session: &mut Session<'_>,
) -> Result<Box<dyn Candidate + 'a>, Trouble> {
    match Prepared::new(submission, builder, session) {
        Ok(prepared) => Ok(prepared.into_candidate()),
        Err(trouble) if trouble.fault == Fault::Build && trouble.locations.is_empty() => {
            check_toolchain(submission.file.language, &submission.options, builder, session)?;
            Err(trouble)
        }
        Err(trouble) => Err(trouble),
    }
}

/// Whether the toolchain can build and run the language's starter. If not, no file is to blame.
fn check_toolchain(
    language: &'static Language,
    options: &CandidateOptions,
    builder: &Builder,
    session: &mut Session<'_>,
) -> Result<(), Trouble> {
    try_sample(CandidateFile::of_text(language, language.starter), options, builder, session)
        .map_err(|trouble| match trouble.fault {
            Fault::Judge => trouble,
            _ => language.broken_toolchain(builder.confines(), &trouble.message),
        })
}

/// The judge's error, if `file` failed with `error` and uses a feature whose sample fails too.
pub(crate) fn lacking_feature(
    Submission { file, options, .. }: &Submission,
    error: &Trouble,
    builder: &Builder,
    session: &mut Session<'_>,
) -> Option<Trouble> {
    let needs = &file.language.needs;
    if !(error.fault == Fault::Build || error.fault == Fault::Crash && needs.binds_late) {
        return None;
    }
    let tool = builder.tool(needs.toolchain).ok()?;
    for used in file.features(&error.message) {
        let mut apart = Session::new(session.launcher, session.cancelled);
        match try_sample(used.sample, options, builder, &mut apart) {
            Ok(()) => {}
            Err(trouble) if trouble.fault == Fault::Judge => return Some(trouble),
            Err(_) => {
                return Some(Trouble::judge(format!(
                    "{} lacks a feature that the file uses: install {} or later, and set {} to its path\n{}",
                    tool.version, used.since, needs.toolchain.variable, used.quote
                )));
            }
        }
    }
    None
}

/// A warning, if the toolchain is older than LeetCode's and that may be why the file did not build.
/// The grammar knows each language's newest syntax, so what it cannot read is wrong in any version.
pub(crate) fn age_warning(
    file: &CandidateFile,
    error: &Trouble,
    builder: &Builder,
) -> Option<String> {
    let is_compilers = error.fault == Fault::Build && !error.locations.is_empty();
    if !is_compilers || !file.source.facts.errors.is_empty() {
        return None;
    }
    let tool = builder.tool(file.language.needs.toolchain).ok()?;
    let newer = tool.newer_on_leetcode?;
    Some(format!("this machine's {} is older than LeetCode's {newer}", tool.version))
}

/// Builds a file of the judge's own, and runs it on one dead cell.
fn try_sample(
    sample: CandidateFile,
    options: &CandidateOptions,
    builder: &Builder,
    session: &mut Session<'_>,
) -> Result<(), Trouble> {
    let options = CandidateOptions {
        entry: None,
        adapter: None,
        mode: None,
        contract: None,
        variant: Default::default(),
        budget: Default::default(),
        ..options.clone()
    };
    let candidate =
        Prepared::new(&Submission::as_asked(sample, Arc::new(options)), builder, session)?
            .into_candidate();
    match candidate.step(&[Board::dead(1, 1)], session)?.pop().map(|reply| reply.answer) {
        Some(Answer::Failed(fault, why)) => Err(Trouble::new(fault, why)),
        _ => Ok(()),
    }
}
