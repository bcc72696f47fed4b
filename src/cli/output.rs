//! Where reports go, and in which formats.

use std::collections::BTreeSet;
use std::path::{self, PathBuf};

use clap::{Args, ValueEnum};

use super::terminal;
use crate::error::{Error, Result};
use crate::outcome::Outcome;
use crate::report::{self, Detail, Format};
use crate::{files, text};

#[derive(Args)]
#[command(next_help_heading = "Output")]
pub(super) struct Output {
    /// The format of the report on stdout
    #[arg(long, value_name = "FORMAT", default_value = "human")]
    format: Format,
    // Its help lists the formats of each command: see `TrimHelp::more_formats`.
    #[arg(long = "report", value_name = "FORMAT=FILE", value_parser = report_target)]
    reports: Vec<(Format, PathBuf)>,
    /// Only a line for each candidate
    #[arg(long, short, conflicts_with = "verbose")]
    pub(super) quiet: bool,
    /// Every failing candidate, more of its cases, and a unified diff
    #[arg(long, short)]
    pub(super) verbose: bool,
}

fn report_target(text: &str) -> Result<(Format, PathBuf), String> {
    if text.ends_with("=-") {
        return Err("--format chooses the report on stdout".into());
    }
    let target = text.split_once('=').filter(|(_, path)| !path.is_empty());
    let target =
        target.and_then(|(format, path)| Some((Format::from_str(format, true).ok()?, path.into())));
    let names = Format::value_variants()
        .iter()
        .filter_map(|format| Some(format.to_possible_value()?.get_name().to_owned()));
    target.ok_or_else(|| {
        format!(
            "expected FORMAT=FILE, such as junit=report.xml; the formats are {}",
            text::list(names, "and")
        )
    })
}

impl Output {
    /// Fails before a run if a report could not be written, or would replace one of `inputs`.
    /// `extra` are those of the formats for grades that this run can give.
    pub(super) fn check(&self, inputs: &[PathBuf], extra: &[Format]) -> Result<()> {
        let lacks = |format| self.has(format) && !extra.contains(&format);
        let refusal = match self.format {
            Format::Patch => Some("a patch is written to a file: use --report patch=FILE"),
            Format::Gradebook => Some("a sheet is written to a file: use --report gradebook=FILE"),
            _ if lacks(Format::Gradescope) => Some(
                "the gradescope format holds one student's score: use it with `life-judge grade --one`",
            ),
            _ if lacks(Format::Gradebook) => {
                Some("name the sheet to fill in, with `life-judge grade --gradebook FILE`")
            }
            _ => None,
        };
        refusal.map_or(Ok(()), |why| Err(Error::new(why)))?;
        let resolve = |path: &PathBuf| {
            path.canonicalize().or_else(|_| path::absolute(path)).unwrap_or_else(|_| path.clone())
        };
        let mut taken: BTreeSet<_> = inputs.iter().map(resolve).collect();
        for (_, path) in &self.reports {
            files::check_writable(path)?;
            if !taken.insert(resolve(path)) && !path.starts_with("/dev") {
                return Err(Error::io(
                    "write a report to",
                    path,
                    "this run reads it, or writes another report there",
                ));
            }
        }
        Ok(())
    }

    /// The files that reports go to.
    pub(super) fn files(&self) -> impl Iterator<Item = &PathBuf> {
        self.reports.iter().map(|(_, path)| path)
    }

    /// Whether some report is in this format.
    pub(super) fn has(&self, format: Format) -> bool {
        self.format == format || self.reports.iter().any(|report| report.0 == format)
    }

    pub(super) fn is_for_people(&self) -> bool {
        self.format == Format::Human
    }

    /// A failure to write one report does not lose the others.
    pub(super) fn deliver(&self, outcome: &Outcome) -> Result<()> {
        // `grade` gives each warning once, for all students.
        for judged in outcome.candidates.iter().filter(|_| !self.quiet && !outcome.is_class) {
            for warning in &judged.warnings {
                terminal::warning(&format!("{}: {warning}", text::one_line(judged.label())));
            }
        }
        if !self.is_for_people() {
            // Not every format has a place for these, and they decide the exit code.
            for change in outcome.snapshots.iter().flatten() {
                terminal::note(&format!(
                    "snapshot {} {}{}",
                    change.path.display(),
                    change.state,
                    if change.diff.is_empty() { "" } else { "; see its .snap.new" }
                ));
            }
        }
        let detail = match (self.quiet, self.verbose) {
            (true, _) => Detail::Quiet,
            (_, true) => Detail::Verbose,
            _ => Detail::Normal,
        };
        let write = |(format, path): &(Format, PathBuf)| {
            if outcome.is_class && outcome.interrupted && path.is_file() && !files::is_stream(path)
            {
                terminal::note(&format!(
                    "the run was interrupted, so {} stays as it was",
                    path.display()
                ));
                return Ok(());
            }
            // These two keep the encoding of the files that they come from.
            if *format == Format::Patch && !files::is_stream(path) {
                return files::write(path, &report::render_patch(outcome));
            }
            if *format == Format::Gradebook {
                return files::write(path, &outcome.gradebook);
            }
            let report = format.render(outcome, detail.max(Detail::Normal));
            let report = if *format == Format::Human { report::plain(&report) } else { report };
            let is_logged = format.is_raw() && files::is_stream(path);
            files::write(path, if is_logged { report::defuse(&report) } else { report }.as_bytes())
        };
        let mut results: Vec<_> = self.reports.iter().map(write).collect();
        let report = self.format.render(outcome, detail);
        results.push(match self.format.is_raw() {
            true => terminal::print_styled(&report),
            false => terminal::print(&report),
        });
        all_of(results)
    }
}

/// Tells of every failure: the last is returned, and those before it are printed.
pub(super) fn all_of(results: impl IntoIterator<Item = Result<()>>) -> Result<()> {
    let mut errors: Vec<_> = results.into_iter().filter_map(Result::err).collect();
    let last = errors.pop();
    errors.iter().for_each(|error| terminal::error(error));
    last.map_or(Ok(()), Err)
}

/// The formats of results that are no verdicts.
#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(super) enum Style {
    Human,
    Json,
}
