//! `run` and `check`. They differ only in how candidates and cases are named.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use clap::Args;

use super::help::TrimHelp;
use super::options::{Files, Options};
use super::{applies, terminal};
use crate::error::{Error, Result};
use crate::outcome::{Judged, Outcome, Status, Verdict};
use crate::process::interrupt;
use crate::report::{self, Format};
use crate::rules::Variant;
use crate::runner::{self, OnExplained, Settings, Spec};
use crate::solution::build::Builder;
use crate::solution::language::Language;
use crate::solution::{Found, discover};
use crate::strategy::Strategy;
use crate::suite::Suite;

/// Judge strategies, commands and solutions on case files
#[derive(Args)]
#[command(after_help = "\
Examples:
  life-judge run cases/
  life-judge run --exec 'python3 life.py' --io grid
  life-judge run --exec './life {file} {steps}' --io art --dead - --live @ --steps 50
  life-judge run cases/ --exec ./life --large --report junit=life.xml")]
#[command(
    more_formats(&[], &[Format::Patch]),
    short_help_has(&["exec", "large", "steps", "edges", "io", "dead", "live", "report", "snapshots"])
)]
pub(super) struct Run {
    /// YAML files, board files or folders of them [default: the standard suite]
    cases: Vec<PathBuf>,
    /// A built-in strategy (repeatable). With no candidate named, all three are judged
    #[arg(long = "strategy", value_name = "NAME")]
    strategies: Vec<Strategy>,
    /// A command that reads a board on stdin and prints the next (repeatable). No shell runs it.
    /// It may use {file}, {board}, {rows}, {cols} and {steps}
    #[arg(long = "exec", value_name = "COMMAND")]
    commands: Vec<String>,
    /// A source file, an executable or a folder of them, as for `check` (repeatable)
    #[arg(long = "solution", value_name = "PATH")]
    solutions: Vec<PathBuf>,
    #[command(flatten)]
    options: Options,
    #[command(flatten)]
    flags: RunFlags,
}

/// Judge source files just as they were written
#[derive(Args)]
#[command(after_help = "\
Examples:
  life-judge check '289. Game of Life.py'
  life-judge check Solution.java --complexity
  life-judge check submissions/ --report html=class.html")]
#[command(
    more_formats(&[], &[Format::Patch]),
    hide_flags(&["sandbox"]),
    short_help_has(&["board", "edges", "size", "suggest", "watch", "entry", "complexity", "report", "verbose"])
)]
pub(super) struct Check {
    /// Source files, executables or folders of them
    #[arg(required = true, value_name = "PATH")]
    solutions: Vec<PathBuf>,
    /// Other cases instead of the standard suite (repeatable)
    #[arg(long, value_name = "PATH")]
    cases: Vec<PathBuf>,
    #[command(flatten)]
    options: Options,
    #[command(flatten)]
    flags: RunFlags,
}

// The options that `grade` has no use for.
#[derive(Args)]
struct RunFlags {
    /// Stop each candidate at its first failure
    #[arg(long, help_heading = "Run")]
    fail_fast: bool,
    /// Judge again whenever a solution or a case file is saved
    #[arg(long, help_heading = "Run")]
    watch: bool,
    /// Compare with the snapshots in DIR, and exit with 0 if none changed
    #[arg(long, value_name = "DIR", help_heading = "Output", conflicts_with_all = ["filter", "tags", "boards", "fail_fast"])]
    snapshots: Option<PathBuf>,
}

impl From<Check> for Run {
    fn from(Check { solutions, cases, options, flags }: Check) -> Self {
        Self { cases, strategies: Vec::new(), commands: Vec::new(), solutions, options, flags }
    }
}

/// The cases and candidates, as they are on disk now.
pub(super) struct Inputs {
    pub(super) suite: Suite,
    seed: Option<u64>,
    pub(super) specs: Vec<Spec>,
    passed_over: Vec<PathBuf>,
}

impl Inputs {
    pub(super) fn files(&self, settings: &Settings) -> Vec<PathBuf> {
        self.specs
            .iter()
            .flat_map(|spec| spec.files(&settings.options))
            .chain(self.suite.sources())
            .chain(settings.options.adapter.iter().filter_map(|it| Some(it.file.as_ref()?.into())))
            .collect()
    }
}

impl Run {
    pub(super) fn once(&self) -> Result<Status> {
        let (settings, builder, inputs) = self.start()?;
        Ok(self.judge(inputs, &settings, &builder)?.status())
    }

    pub(super) fn watches(&self) -> bool {
        self.flags.watch
    }

    /// Refuses bad usage, and gets ready to judge.
    pub(super) fn start(&self) -> Result<(Settings, Builder, Inputs)> {
        let RunFlags { fail_fast, ref snapshots, .. } = self.flags;
        if snapshots.is_some() && !self.options.choice.is_repeatable() {
            return Err(Error::new(
                "--snapshots needs a run that can be repeated: give --fuzz a --seed",
            ));
        }
        let files = if self.solutions.is_empty() { Files::None } else { Files::Any };
        let settings = self.options.settings(files)?;
        let settings = Settings { fail_fast, snapshots: snapshots.clone(), ..settings };
        let inputs = self.load(&settings)?;
        // Listing a solution's files takes a parse, so it is done only if a report could hit one.
        let files = self.options.output.files().next().map(|_| inputs.files(&settings));
        self.options.output.check(&files.unwrap_or_default(), &[])?;
        terminal::catch_interrupts()?;
        let builder = Builder::new(settings.options.sandbox);
        Ok((settings, builder, inputs))
    }

    /// The files and folders on the command line.
    pub(super) fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        self.cases.iter().chain(&self.solutions)
    }

    pub(super) fn is_for_people(&self) -> bool {
        self.options.output.is_for_people()
    }

    pub(super) fn load(&self, settings: &Settings) -> Result<Inputs> {
        self.refuse_source_as_cases()?;
        let found = discover(&self.solutions)?;
        let mut specs = self.named_specs(&found)?;
        let (suite, seed) = self.options.choice.load(&self.cases)?;
        let variant = suite.variant();
        applies::check_flags(settings, variant)?;
        applies::check_candidates(&settings.options, variant, &specs)?;
        self.strategies.iter().try_for_each(|strategy| strategy.check(variant))?;
        if specs.is_empty() {
            specs = all_strategies(variant);
        }
        Ok(Inputs { suite, seed, specs, passed_over: found.passed_over })
    }

    fn refuse_source_as_cases(&self) -> Result<()> {
        let is_source = |path: &&PathBuf| Language::of_extension(path).is_some() && path.is_file();
        let Some(source) = self.cases.iter().find(is_source) else { return Ok(()) };
        let source = source.display();
        Err(Error::new(format!(
            "{source} is a source file, and not a case file; judge it with `life-judge check`"
        )))
    }

    /// The candidates on the command line: strategies, then commands, then files.
    fn named_specs(&self, found: &Found) -> Result<Vec<Spec>> {
        let mut specs: Vec<_> = self.strategies.iter().copied().map(Spec::Strategy).collect();
        for line in &self.commands {
            specs.push(Spec::command(line, self.options.sandbox)?);
        }
        for path in found.candidates.iter().cloned() {
            specs.push(match found.wrapped.get(&path).cloned() {
                Some(wrapped) => Spec::Wrapper { path, wrapped },
                None => Spec::File(path),
            });
        }
        Ok(specs)
    }

    /// Runs once, and delivers the reports.
    pub(super) fn judge(
        &self,
        inputs: Inputs,
        settings: &Settings,
        builder: &Builder,
    ) -> Result<Outcome> {
        let Inputs { suite, seed, specs, passed_over } = inputs;
        if let Some(seed) = seed.filter(|_| !self.is_for_people()) {
            terminal::note(&format!("the random boards come again with --seed {seed}"));
        }
        let is_quiet = self.options.output.quiet;
        let bar = terminal::progress_bar(suite.len() * specs.len() as u64, "cases", !is_quiet);
        let mut settings = settings.clone();
        if self.watches() && !is_quiet {
            let bar = bar.clone();
            let is_for_people = self.is_for_people();
            settings.on_verdict = Some(Arc::new(move |name: &str, verdict: Verdict| {
                let line = report::first_verdict(name, verdict);
                // If stdout is gone, the report that follows says so.
                let _ = bar.suspend(|| terminal::aside(&line, is_for_people));
            }));
        }
        let has_preview = Arc::new(AtomicBool::new(false));
        if self.watches() && !is_quiet && self.is_for_people() && specs.len() == 1 {
            settings.on_explained = Some(preview(bar.clone(), has_preview.clone()));
        }
        let outcome = runner::run_in(&suite, &specs, &settings, builder, &|cases| bar.inc(cases));
        bar.finish_and_clear();
        let outcome = Outcome { fuzz_seed: seed, passed_over, ..outcome? };
        if !interrupt::is_outdated() {
            if has_preview.load(Ordering::Relaxed) {
                terminal::clear_screen()?;
            }
            self.options.output.deliver(&outcome)?;
        }
        Ok(outcome)
    }
}

/// The built-in strategies that can step boards under `variant`.
fn all_strategies(variant: Variant) -> Vec<Spec> {
    let mut specs = Vec::new();
    for strategy in Strategy::ALL {
        if strategy.follows(variant) {
            specs.push(Spec::Strategy(strategy));
        } else {
            terminal::note(&format!(
                "{strategy} is left out: it steps only plain Life with a dead border"
            ));
        }
    }
    specs
}

/// Shows a failure while its fix is being looked for, and sets `is_shown`.
fn preview(bar: indicatif::ProgressBar, is_shown: Arc<AtomicBool>) -> OnExplained {
    Arc::new(move |judged: &Judged| {
        bar.finish_and_clear();
        is_shown.store(true, Ordering::Relaxed);
        // If stdout is gone, the report that follows says so.
        let _ = terminal::print_styled(&report::before_fix(judged));
    })
}
