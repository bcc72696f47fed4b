//! The options that `run`, `check` and `grade` share, and the settings that follow from them.

use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::time::Duration;

use clap::Args;

use super::output::Output;
use super::solution_flags::{SolutionFlags, name};
use super::symbol_flags::SymbolFlags;
use super::{applies, terminal, units};
use crate::assess::Extras;
use crate::board::Board;
use crate::board::format::{self, Format, Symbols};
use crate::candidate::{Budget, CommandOptions};
use crate::error::{Error, Result};
use crate::outcome::Suggest;
use crate::process::sandbox;
use crate::report;
use crate::rules::{Dimensions, Edges, Variant};
use crate::runner::Settings;
use crate::solution::CandidateOptions;
use crate::suite::{Asked, Selection, Suite};

#[derive(Args)]
#[command(next_help_heading = "Choose cases")]
pub(super) struct Choice {
    /// Only the cases whose id holds TEXT
    #[arg(long, value_name = "TEXT")]
    filter: Option<String>,
    /// Only the cases with this tag (repeatable)
    #[arg(long = "tag", value_name = "TAG")]
    tags: Vec<String>,
    /// Just this board, in any format (repeatable)
    #[arg(long = "board", value_name = "TEXT", conflicts_with_all = ["filter", "tags", "large", "long", "exhaustive", "fuzz"])]
    boards: Vec<String>,
    /// Add boards beyond 25 x 25, where word-packed and threaded code breaks
    #[arg(long)]
    large: bool,
    /// Add runs of up to 1,000 steps: methuselahs, a gun, and soups that cross word boundaries
    #[arg(long)]
    long: bool,
    /// Answer every case after N generations
    #[arg(long, value_name = "N", value_parser = units::steps)]
    steps: Option<u64>,
    /// Add every neighbourhood at every cell of every size, and every board of up to 16 cells
    #[arg(long)]
    exhaustive: bool,
    /// Add COUNT fresh random boards
    #[arg(long, value_name = "COUNT")]
    fuzz: Option<u64>,
    /// Repeat the boards of an earlier --fuzz
    #[arg(long, value_name = "N", requires = "fuzz")]
    seed: Option<u64>,
    #[command(flatten)]
    variant: Asked,
    /// The only boards that the assignment promises: `square`, or rows and columns, such as 20x30.
    /// With `any`, code that has a constant size fails
    #[arg(long, value_name = "SIZE")]
    size: Option<Dimensions>,
    /// The assignment promises no board with a shorter side
    #[arg(long, value_name = "N", value_parser = units::side)]
    min_side: Option<usize>,
}

impl Choice {
    /// Whether another run with the same flags has the same cases.
    pub(super) fn is_repeatable(&self) -> bool {
        self.fuzz.is_none() || self.seed.is_some()
    }

    /// The cases, and the seed of any random ones.
    pub(super) fn load(&self, paths: &[PathBuf]) -> Result<(Suite, Option<u64>)> {
        let (suite, seed) = self.load_any_size(paths)?;
        let suite = suite.at_size(self.size.unwrap_or_default())?;
        if self.min_side.is_some() && suite.variant().edges == Edges::None {
            return Err(applies::not_on_plane("--min-side: the plane has no sides"));
        }
        let variant = Variant {
            needs_every_size: self.size == Some(Dimensions::Any),
            min_side: self.min_side.unwrap_or(0),
            ..suite.variant()
        };
        Ok((suite.under(variant)?, seed))
    }

    fn load_any_size(&self, paths: &[PathBuf]) -> Result<(Suite, Option<u64>)> {
        if !self.boards.is_empty() {
            if let Some(path) = paths.first() {
                terminal::warning(&format!("--board is judged instead of {}", path.display()));
            }
            let variant = self.variant.variant()?;
            let read = |text: &String| match text.as_bytes() {
                bytes if variant.edges == Edges::None && format::is_pairs(bytes) => {
                    format::read_pairs(bytes, "--board")
                }
                bytes => format::read_bytes(variant, bytes, "--board"),
            };
            let boards = self.boards.iter().map(read).collect::<Result<_>>()?;
            return Ok((Suite::of_boards_under(variant, boards)?.with_steps(self.steps)?, None));
        }
        // Short enough to type, and exact in any reader of JSON.
        let fuzz = self.fuzz.map(|count| {
            (count, self.seed.unwrap_or_else(|| RandomState::new().hash_one(0) % 1_000_000_000))
        });
        let selection = Selection {
            filter: self.filter.clone(),
            tags: self.tags.clone(),
            large: self.large,
            long: self.long,
            steps: self.steps,
            exhaustive: self.exhaustive,
            fuzz,
            fuzz_min_side: self.min_side.unwrap_or(0),
        };
        Ok((Suite::load_under(paths, &selection, self.variant)?, fuzz.map(|(_, seed)| seed)))
    }
}

/// Fails if the one board of `step` or `diff` is too small for a torus.
pub(super) fn check_size(variant: Variant, board: &Board) -> Result<()> {
    let (rows, cols) = board.size();
    let side = variant.shortest_side();
    match variant.allows((rows, cols)) {
        true => Ok(()),
        false => Err(Error::new(format!(
            "--edges wrap needs a board of at least {side} x {side}, and this one is {rows} x {cols}"
        ))),
    }
}

#[derive(Args)]
pub(super) struct Options {
    #[command(flatten)]
    pub(super) choice: Choice,

    /// Programs to run at once [default: the number of cores]
    #[arg(long, short, value_name = "N", value_parser = units::jobs, help_heading = "Run")]
    jobs: Option<usize>,
    /// Do not shrink failures, name their cause or look for a fix
    #[arg(long, help_heading = "Run")]
    no_explain: bool,
    /// How much to show of the smallest change that makes a solution pass
    #[arg(long, value_name = "WHAT", default_value = "fix", help_heading = "Run")]
    suggest: Suggest,

    /// CPU time [default: 2s, more beyond 25 x 25]
    #[arg(long, value_name = "TIME", value_parser = units::duration, help_heading = LIMITS)]
    time_limit: Option<Duration>,
    /// Resident memory [default: 256M, more beyond 25 x 25]
    #[arg(long, value_name = "SIZE", value_parser = units::memory, help_heading = LIMITS)]
    memory_limit: Option<u64>,
    /// Bytes on stdout, and on stderr [default: 16M, more beyond 25 x 25]
    #[arg(long, value_name = "SIZE", value_parser = units::size, help_heading = LIMITS)]
    output_limit: Option<u64>,
    /// Confine every program, or fail where the kernel cannot
    #[arg(long, help_heading = LIMITS, conflicts_with = "no_sandbox")]
    pub(super) sandbox: bool,
    /// Build and run files without the sandbox
    #[arg(long, help_heading = LIMITS)]
    no_sandbox: bool,

    /// The format of the board on stdin, and in {file} and {board}
    #[arg(long, value_name = "FORMAT", default_value = "json", help_heading = "Commands")]
    io: Format,
    /// Keep one process for many boards: a JSON board per line, in and out
    #[arg(long, help_heading = "Commands")]
    batch: bool,
    /// Take the last board printed, whatever text is around it
    #[arg(long, help_heading = "Commands")]
    lenient: bool,
    #[command(flatten, next_help_heading = "Commands")]
    symbols: SymbolFlags,

    #[command(flatten)]
    solution: SolutionFlags,
    /// Measure how time and extra space grow
    #[arg(long, help_heading = "Solutions")]
    complexity: bool,
    /// Fail a solution whose extra space grows with the board
    #[arg(long, help_heading = "Solutions")]
    require_constant_space: bool,

    #[command(flatten)]
    pub(super) output: Output,
}

const LIMITS: &str = "Limits, per case";

/// Which files a run judges. Files are confined by default.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Files {
    None,
    /// With no classmates to keep apart, another user's rights are confinement enough.
    OfOneStudent,
    Any,
}

impl Options {
    pub(super) fn settings(&self, files: Files) -> Result<Settings> {
        if self.batch && self.io != Format::Json {
            return Err(Error::new(
                "--batch sends one JSON board per line, so it cannot be used with another --io",
            ));
        }
        let symbols = self.symbols.symbols()?;
        if self.batch && symbols.is_some() {
            return Err(Error::new(
                "--batch has a board on each line, so it has no art for --dead and --live",
            ));
        }
        let jobs = self.jobs.unwrap_or_else(units::cores);
        Ok(Settings {
            options: CandidateOptions {
                budget: Budget {
                    time: self.time_limit,
                    memory: self.memory_limit,
                    output: self.output_limit,
                },
                command: CommandOptions {
                    io: self.io,
                    batch: self.batch,
                    lenient: self.lenient,
                    symbols,
                },
                sandbox: self.confines(files)?,
                threads: jobs,
                ..self.solution.options()?
            },
            jobs,
            fail_fast: false,
            extras: Extras {
                explanation: !self.no_explain,
                complexity: self.complexity || self.require_constant_space,
            },
            suggest: if self.no_explain { Suggest::None } else { self.suggest },
            keeps_listings: self.output.has(report::Format::Html),
            keeps_transcripts: !self.choice.boards.is_empty(),
            on_verdict: None,
            on_explained: None,
            require_constant_space: self.require_constant_space,
            snapshots: None,
            rerun_flags: self
                .rerun_flags()
                .into_iter()
                .chain(symbols.into_iter().flat_map(Symbols::flags))
                .collect(),
        })
    }

    fn confines(&self, files: Files) -> Result<bool> {
        if self.no_sandbox || (files == Files::None && !self.sandbox) {
            return Ok(false);
        }
        match sandbox::check_support() {
            Ok(()) => Ok(true),
            Err(why) if self.sandbox => {
                Err(Error::new(format!("--sandbox cannot confine programs here: {why}")))
            }
            Err(_) if files == Files::OfOneStudent && sandbox::switches_user() => Ok(true),
            Err(why) => Err(Error::new(format!(
                "the sandbox cannot confine programs here: {why}. Nothing was run. If you trust the \
                 code with all your files, add --no-sandbox"
            ))),
        }
    }

    /// The flags, among those given, that can change the verdict on one board or give away its fix.
    fn rerun_flags(&self) -> Vec<String> {
        let size = |bytes: u64| {
            if bytes.is_multiple_of(1 << 20) {
                format!("{}M", bytes >> 20)
            } else {
                bytes.to_string()
            }
        };
        let values = [
            ("--time-limit", self.time_limit.map(|time| format!("{}s", time.as_secs_f64()))),
            ("--memory-limit", self.memory_limit.map(size)),
            ("--output-limit", self.output_limit.map(size)),
            ("--io", name(self.io).filter(|_| self.io != Format::Json)),
            ("--suggest", name(self.suggest).filter(|_| self.suggest != Suggest::Fix)),
        ];
        let switches = [
            ("--batch", self.batch),
            ("--lenient", self.lenient),
            ("--sandbox", self.sandbox),
            ("--no-sandbox", self.no_sandbox),
        ];
        let values =
            values.into_iter().filter_map(|(flag, value)| Some([flag.into(), value?])).flatten();
        values
            .chain(self.solution.rerun_flags())
            .chain(switches.into_iter().filter(|switch| switch.1).map(|switch| switch.0.into()))
            .collect()
    }
}
