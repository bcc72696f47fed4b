//! A built program: how to start it, and how to read what its runtime says.

use std::ffi::OsString;

use super::copies::Copies;
use super::{Language, pattern};
use crate::board::Marked;
use crate::candidate::BuiltProgram;
use crate::process::sandbox::Access;
use crate::process::{Limits, Program};
use crate::solution::build::{Artifact, Tool};
use crate::solution::code::{Sibling, Source};
use crate::text::regex;
use crate::trouble::Location;

/// Endless recursion repeats its frames, so only this many are kept.
const MOST_FRAMES: usize = 10;

/// What is known of the way a language's programs run.
pub(crate) struct Runtime {
    /// Variables that it needs.
    pub(super) environment: fn(Conditions) -> Vec<(&'static str, String)>,
    /// Flags that it needs, before all other arguments.
    pub(super) flags: fn(Conditions) -> Vec<String>,
    /// A pattern for the line on which it starts its report of a crash.
    pub(super) crash: &'static str,
    /// Cuts such a report down to the cause, and lines that start with `at` or `in` for the frames.
    pub(super) tidy: fn(&str) -> String,
    /// Whether it lists the frame that crashed last, and not first.
    pub(super) innermost_last: bool,
    /// A pattern for a crash about a name that is not defined. Its first group is that name.
    pub(super) undefined: Option<&'static str>,
    /// Advice on stray values in a board.
    pub(crate) hint: fn(&Source, &Marked) -> Option<&'static str>,
    /// Whether its driver can give a function a set of cells, for `--edges none`.
    pub(crate) takes_cells: bool,
    pub(crate) has_space_gauge: bool,
}

impl Runtime {
    /// What a language leaves as it is.
    pub(super) const PLAIN: Self = Self {
        environment: |_| Vec::new(),
        flags: |_| Vec::new(),
        crash: r"(?m)^\w*(Error|Exception)\b",
        tidy: str::to_owned,
        innermost_last: false,
        undefined: None,
        hint: |_, _| None,
        takes_cells: false,
        has_space_gauge: true,
    };
}

/// What one start of a built program is for.
#[derive(Clone, Copy)]
pub(crate) struct Conditions {
    pub(crate) limits: Limits,
    /// Whether stack traces should be at their best.
    pub(crate) detailed: bool,
    pub(crate) gauges_space: bool,
}

/// What a language's build function gives back.
pub(super) struct Runnable {
    pub(super) argv: Vec<OsString>,
    /// What it reads: its toolchain, and builds, of which the first holds the author's code.
    pub(super) tool: Tool,
    pub(super) builds: Vec<Artifact>,
}

pub(crate) struct Built {
    language: &'static Language,
    /// Without what depends on [`Conditions`].
    pub(crate) program: Program,
    copies: Copies,
    crash: regex_lite::Regex,
    pub(super) siblings: Vec<Sibling>,
    pub(super) choice: usize,
    /// Keeps them on disk.
    _builds: Vec<Artifact>,
}

impl Built {
    pub(super) fn new(
        Runnable { argv, tool, builds }: Runnable,
        language: &'static Language,
        mut copies: Copies,
        is_confined: bool,
    ) -> Self {
        let read = builds.iter().map(|build| build.path().to_owned()).chain(tool.homes).collect();
        let sandbox = is_confined.then(|| Access { read, ..Access::default() });
        copies.folder = builds[0].path().into();
        let program = Program { argv, env: tool.env, sandbox, ..Program::default() };
        let crash = pattern(language.runtime.crash);
        Self { language, program, copies, crash, siblings: Vec::new(), choice: 0, _builds: builds }
    }

    /// The program, with the variables that its runtime needs under these conditions.
    pub(crate) fn program_under(&self, conditions: Conditions) -> Program {
        let mut program = self.program.clone();
        let variables = (self.language.runtime.environment)(conditions);
        program.env.extend(variables.into_iter().map(|(name, value)| (name.into(), value.into())));
        program
            .argv
            .splice(1..1, (self.language.runtime.flags)(conditions).into_iter().map(Into::into));
        program
    }

    /// A text with the author's paths and lines in place of those of the copies that were built.
    pub(crate) fn relabel(&self, text: &str) -> String {
        self.copies.relabel(text)
    }

    /// The places in the author's files that a text mentions.
    pub(crate) fn locations(&self, text: &str) -> Vec<Location> {
        self.copies.locations(text)
    }

    /// Splits a dying program's output into its own prints and the runtime's report.
    pub(crate) fn split_crash<'a>(&self, log: &'a str) -> (&'a str, &'a str) {
        log.split_at(self.crash.find(log).map_or(log.len(), |found| found.start()))
    }

    /// A log in which any report of a crash has only the author's frames, and where it crashed.
    pub(crate) fn trace(&self, log: &str) -> (String, Option<Location>) {
        let (printed, report) = self.split_crash(log);
        let (report, mut frames) = ((self.language.runtime.tidy)(report), 0);
        let mut added = None;
        let keep = |line: &&str| {
            // A frame in the judge's own code goes, with the lines that quote it.
            let indent = line.len() - line.trim_start().len();
            added = added.filter(|&frame| frame < indent);
            if indent > 0 && self.copies.mentions_added_code(line) {
                added = Some(indent);
            }
            if added.is_some() {
                return false;
            }
            if !regex!(r"^\s+(at|in) ").is_match(line) {
                return true;
            }
            let is_own = frames < MOST_FRAMES && !self.copies.locations(line).is_empty();
            frames += usize::from(is_own);
            is_own
        };
        let report = report.lines().filter(keep).collect::<Vec<_>>().join("\n");
        let mut places = self.copies.locations(&report).into_iter();
        let place =
            if self.language.runtime.innermost_last { places.next_back() } else { places.next() };
        (self.relabel(&format!("{printed}{report}")), place)
    }
}

impl BuiltProgram for Built {
    fn program_for(&self, limits: Limits, detailed: bool) -> Program {
        self.program_under(Conditions { limits, detailed, gauges_space: false })
    }

    fn trace(&self, log: &str) -> (String, Option<Location>) {
        self.trace(log)
    }
}
