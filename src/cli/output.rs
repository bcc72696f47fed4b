//! Where reports go, and in which formats.

use std::collections::BTreeSet;
use std::path::{self, Path, PathBuf};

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
    /// `formats_for_grades` says which of `gradescope` and `gradebook` this run can give.
    pub(super) fn check(&self, inputs: &[PathBuf], formats_for_grades: &[Format]) -> Result<()> {
        self.check_formats(formats_for_grades)?;
        self.check_files(inputs)
    }

    fn check_formats(&self, formats_for_grades: &[Format]) -> Result<()> {
        let cannot_give = |format| self.has(format) && !formats_for_grades.contains(&format);
        let refusal = match self.format {
            Format::Patch => "a patch is written to a file: use --report patch=FILE",
            Format::Gradebook => "a sheet is written to a file: use --report gradebook=FILE",
            _ if cannot_give(Format::Gradescope) => {
                "the gradescope format holds one student's score: use it with `life-judge grade --one`"
            }
            _ if cannot_give(Format::Gradebook) => {
                "name the sheet to fill in, with `life-judge grade --gradebook FILE`"
            }
            _ => return Ok(()),
        };
        Err(Error::new(refusal))
    }

    fn check_files(&self, inputs: &[PathBuf]) -> Result<()> {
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
        if !self.quiet && !outcome.is_class {
            print_warnings(outcome);
        }
        if !self.is_for_people() {
            print_snapshot_changes(outcome);
        }
        let mut results = Vec::new();
        for (format, path) in &self.reports {
            results.push(write_report(outcome, *format, self.detail().max(Detail::Normal), path));
        }
        results.push(self.print_report(outcome));
        all_of(results)
    }

    fn detail(&self) -> Detail {
        if self.quiet {
            Detail::Quiet
        } else if self.verbose {
            Detail::Verbose
        } else {
            Detail::Normal
        }
    }

    fn print_report(&self, outcome: &Outcome) -> Result<()> {
        let report = self.format.render(outcome, self.detail());
        if self.format.is_raw() {
            terminal::print_styled(&report)
        } else {
            terminal::print(&report)
        }
    }
}

fn print_warnings(outcome: &Outcome) {
    for judged in &outcome.candidates {
        for warning in &judged.warnings {
            terminal::warning(&format!("{}: {warning}", text::one_line(judged.label())));
        }
    }
}

/// Not every format has a place for these, and they decide the exit code.
fn print_snapshot_changes(outcome: &Outcome) {
    for change in outcome.snapshots.iter().flatten() {
        let advice = if change.diff.is_empty() { "" } else { "; see its .snap.new" };
        terminal::note(&format!("snapshot {} {}{advice}", change.path.display(), change.state));
    }
}

fn write_report(outcome: &Outcome, format: Format, detail: Detail, path: &Path) -> Result<()> {
    // Such as `/dev/stderr`, which may end up in a CI's log.
    let is_stream = files::is_stream(path);
    if outcome.is_class && outcome.interrupted && path.is_file() && !is_stream {
        terminal::note(&format!("the run was interrupted, so {} stays as it was", path.display()));
        return Ok(());
    }
    let report = match format {
        // These two keep the encoding of the files that they come from.
        Format::Patch if !is_stream => return files::write(path, &report::render_patch(outcome)),
        Format::Gradebook => return files::write(path, &outcome.gradebook),
        Format::Human => report::plain(&format.render(outcome, detail)),
        _ => format.render(outcome, detail),
    };
    let report = if format.is_raw() && is_stream { report::defuse(&report) } else { report };
    files::write(path, report.as_bytes())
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
