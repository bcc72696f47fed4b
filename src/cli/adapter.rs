//! `adapter`: prints the code through which a file is judged.

use std::path::PathBuf;

use clap::Args;

use super::help::TrimHelp;
use super::options::{Files, Options};
use super::terminal;
use crate::error::{Error, Result};
use crate::outcome::Status;
use crate::process::{Pool, Session, interrupt};
use crate::runner::Spec;
use crate::solution::build::Builder;
use crate::solution::language::CandidateFile;
use crate::solution::{CandidateOptions, Submission, first_guess, settle};
use crate::text;
use crate::trouble::Trouble;

/// It takes the flags of `check`, so that a command line can be reused. These change no adapter.
#[rustfmt::skip]
const UNUSED: &[&str] = &[
    "filter", "tag", "board", "large", "long", "steps", "exhaustive", "fuzz", "seed",
    "jobs", "no-explain", "suggest", "sandbox", "complexity", "require-constant-space",
    "io", "batch", "lenient", "dead", "live",
    "format", "report", "quiet", "verbose",
];

/// Print the adapter through which a file is judged, to read or to edit
#[derive(Args)]
#[command(after_help = "\
Examples:
  life-judge adapter Colony.java > Adapter.java
  life-judge check Colony.java --adapter Adapter.java")]
#[command(hide_flags(UNUSED), short_help_has(&["edges", "size", "with", "entry"]))]
pub(super) struct PrintAdapter {
    /// A source file whose step is not in LeetCode's form
    file: PathBuf,
    #[command(flatten)]
    options: Options,
}

impl PrintAdapter {
    pub(super) fn run(self) -> Result<Status> {
        let mut options = self.options.settings(Files::Any)?.options;
        let (suite, _) = self.options.choice.load(&[])?;
        options.variant = suite.variant();
        let spec = Spec::File(self.file);
        let name = spec.name();
        let file = spec.file(&options).ok_or_else(|| {
            Error::new(format!("{name} is no source file in a language that the judge builds"))
        })?;

        let why_none = match settle_form(file.clone(), options) {
            Ok(settled) => match adapter_of(&settled) {
                Some(code) => return print(code).map(|()| Status::Success),
                None if file.source.has_entry() => {
                    terminal::note(&format!("{name} is in LeetCode's form, and needs no adapter"));
                    return Ok(Status::Success);
                }
                None => String::new(),
            },
            Err(trouble) => trouble.message,
        };
        let why_none = why_none.lines().next().unwrap_or("the judge finds no step function in it");
        terminal::warning(&format!("{name}: {why_none}. This adapter is only a start"));
        print(&first_guess(&file))?;
        Ok(Status::JudgeFailed)
    }
}

fn settle_form(file: CandidateFile, options: CandidateOptions) -> Result<Submission, Trouble> {
    let builder = Builder::new(options.sandbox);
    let pool = Pool::new(1);
    let mut launcher = pool.take().expect("the one slot is free");
    let mut session = Session::new(&mut launcher, &interrupt::requested);
    settle(&Submission::as_asked(file, options.into()), &builder, &mut session)
}

/// The adapter that the judge wrote, or else the one that the user gave.
fn adapter_of(submission: &Submission) -> Option<&str> {
    match &submission.form {
        Some(form) => Some(&form.adapter),
        None => Some(submission.file.adapter.as_ref()?.source.text()),
    }
}

fn print(code: &str) -> Result<()> {
    terminal::print(&text::printable(code))
}
