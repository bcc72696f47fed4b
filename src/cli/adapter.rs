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
use crate::solution::{CandidateOptions, Submission, first_guess, settle};
use crate::text;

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
        let setup = self.options.settings(Files::Any)?.options;
        let setup =
            &CandidateOptions { variant: self.options.choice.load(&[])?.0.variant(), ..setup };
        let (spec, builder) = (Spec::File(self.file), Builder::new(setup.sandbox));
        let name = spec.name();
        let file = spec.file(setup).ok_or_else(|| {
            Error::new(format!("{name} is no source file in a language that the judge builds"))
        })?;
        let pool = Pool::new(1);
        let mut launcher = pool.take().expect("the one slot is free");
        let mut session = Session::new(&mut launcher, &interrupt::requested);
        let (code, status) = match settle(
            &Submission::as_asked(file.clone(), setup.clone().into()),
            &builder,
            &mut session,
        ) {
            Ok(Submission { form: Some(form), .. }) => (form.adapter, Status::Success),
            Ok(Submission {
                file: crate::solution::language::CandidateFile { adapter: Some(given), .. },
                ..
            }) => (given.source.text().to_owned(), Status::Success),
            Ok(_) if file.source.has_entry() => {
                terminal::note(&format!("{name} is in LeetCode's form, and needs no adapter"));
                return Ok(Status::Success);
            }
            failed => {
                let why = failed.err().map(|trouble| trouble.message);
                let why = why.as_deref().and_then(|why| why.lines().next());
                let why = why.unwrap_or("the judge finds no step function in it");
                terminal::warning(&format!("{name}: {why}. This adapter is only a start"));
                (first_guess(&file), Status::JudgeFailed)
            }
        };
        terminal::print(&text::printable(&code))?;
        Ok(status)
    }
}
