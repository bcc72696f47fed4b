//! `run` and `check`: two doors to one engine.

use std::path::PathBuf;

use clap::Args;

use super::options::Options;
use super::{terminal, watch};
use crate::candidate::{Language, Spec, discover};
use crate::error::{Error, Result};
use crate::outcome::{Outcome, Status};
use crate::process::interrupt;
use crate::runner::{self, Settings};
use crate::strategy::Strategy;
use crate::suite::Suite;

/// Judge strategies, commands and solutions on case files
#[derive(Args)]
#[command(after_help = "\
Examples:
  life-judge run cases/
  life-judge run --exec 'python3 life.py' --io grid
  life-judge run cases/ --exec ./life --large --report junit=life.xml")]
pub(super) struct Run {
    /// YAML files, board files or folders of them [default: the standard suite]
    cases: Vec<PathBuf>,
    /// A built-in strategy (repeatable). With no candidate named, all three are judged
    #[arg(long = "strategy", value_name = "NAME")]
    strategies: Vec<Strategy>,
    /// A command that reads a board on stdin and prints the next. It runs with no shell (repeatable)
    #[arg(long = "exec", value_name = "COMMAND")]
    commands: Vec<String>,
    /// A source file, an executable or a folder of them, as for `check` (repeatable)
    #[arg(long = "solution", value_name = "PATH")]
    solutions: Vec<PathBuf>,
    #[command(flatten)]
    options: Options,
}

/// Judge source files just as they were written
#[derive(Args)]
#[command(after_help = "\
Examples:
  life-judge check '289. Game of Life.py'
  life-judge check Solution.java --complexity
  life-judge check submissions/ --report html=class.html")]
pub(super) struct Check {
    /// Source files, executables or folders of them
    #[arg(required = true, value_name = "PATH")]
    solutions: Vec<PathBuf>,
    /// Other cases instead of the standard suite (repeatable)
    #[arg(long, value_name = "PATH")]
    cases: Vec<PathBuf>,
    #[command(flatten)]
    options: Options,
}

impl Check {
    pub(super) fn run(self) -> Result<Status> {
        let Self { solutions, cases, options } = self;
        Run { cases, strategies: Vec::new(), commands: Vec::new(), solutions, options }.run()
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
            .flat_map(|spec| spec.files(&settings.setup))
            .chain(self.suite.sources())
            .collect()
    }
}

impl Run {
    pub(super) fn run(self) -> Result<Status> {
        let settings = self.options.settings(!self.solutions.is_empty())?;
        let inputs = self.load()?;
        if self.options.output.has_files() {
            self.options.output.check(&inputs.files(&settings))?;
        }
        interrupt::catch().map_err(|cause| Error::new(format!("cannot catch signals: {cause}")))?;
        match self.options.watch {
            true => watch::watch(&self, &settings, inputs),
            false => Ok(self.judge(inputs, &settings)?.status()),
        }
    }

    /// The files and folders on the command line.
    pub(super) fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        self.cases.iter().chain(&self.solutions)
    }

    pub(super) fn is_for_people(&self) -> bool {
        self.options.output.is_for_people()
    }

    pub(super) fn load(&self) -> Result<Inputs> {
        if let Some(source) =
            self.cases.iter().find(|path| Language::of_extension(path).is_some() && path.is_file())
        {
            let source = source.display();
            return Err(Error::new(format!(
                "{source} is a source file, and not a case file; judge it with `life-judge check`"
            )));
        }
        let found = discover(&self.solutions)?;
        let mut specs: Vec<_> = self.strategies.iter().copied().map(Spec::Strategy).collect();
        for line in &self.commands {
            specs.push(Spec::command(line, self.options.sandbox)?);
        }
        specs.extend(found.candidates.into_iter().map(Spec::File));
        if specs.is_empty() {
            specs.extend(Strategy::ALL.map(Spec::Strategy));
        }
        let (suite, seed) = self.options.choice.load(&self.cases)?;
        Ok(Inputs { suite, seed, specs, passed_over: found.passed_over })
    }

    /// Runs once, and delivers the reports.
    pub(super) fn judge(&self, inputs: Inputs, settings: &Settings) -> Result<Outcome> {
        let Inputs { suite, seed, specs, passed_over } = inputs;
        if let Some(seed) = seed.filter(|_| !self.is_for_people()) {
            terminal::note(&format!("the random boards come again with --seed {seed}"));
        }
        let bar =
            terminal::progress_bar(suite.len() * specs.len() as u64, !self.options.output.quiet);
        let outcome = runner::run(&suite, &specs, settings, &|cases| bar.inc(cases));
        bar.finish_and_clear();
        let outcome = Outcome { fuzz_seed: seed, passed_over, ..outcome? };
        self.options.output.deliver(&outcome)?;
        Ok(outcome)
    }
}
