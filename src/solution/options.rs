//! What the user asked for: how candidates are to be built and run.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::language::{Adapter, Container};
use super::language::{CandidateFile, Language};
use crate::candidate::{Budget, Command, CommandOptions};
use crate::process::Program;
use crate::rules::Variant;
use crate::trouble::Trouble;

#[derive(Clone, Default)]
pub(crate) struct CandidateOptions {
    /// A case file can name it, so the runner fills it in from the suite.
    pub(crate) variant: Variant,
    pub(crate) budget: Budget,
    pub(crate) command: CommandOptions,
    /// `None` leaves it to the function's name.
    pub(crate) contract: Option<Contract>,
    /// What a Python function is given. `None` leaves it to the function's code.
    pub(crate) container: Option<Container>,
    /// That of `--adapter`.
    pub(crate) adapter: Option<Arc<Adapter>>,
    pub(crate) language: Option<&'static Language>,
    pub(crate) entry: Option<String>,
    /// The step that most of a class has. Unlike `entry`, it is ignored for a file that lacks it.
    pub(crate) class_step: Option<String>,
    /// The files of `--with`.
    pub(crate) with: Vec<PathBuf>,
    pub(crate) mode: Option<Mode>,
    /// Whether files are built and run in the sandbox.
    pub(crate) sandbox: bool,
    pub(crate) threads: usize,
    /// The folder of one student. Paths are then relative to it, and no file outside it is read.
    pub(crate) root: Option<PathBuf>,
}

/// The two ways to judge a source file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Mode {
    /// Run its main, on stdin and stdout
    Command,
    /// Call its function
    Solution,
}

/// Which of a function's two results is its answer: the argument, or what it returns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Contract {
    /// Change the board, as on LeetCode
    InPlace,
    /// Return the next state
    Return,
    /// Change the board and return it
    Both,
    /// One of the two, the same on every case
    Either,
}

impl CandidateOptions {
    pub(crate) fn read(&self, path: &Path) -> Result<CandidateFile, Trouble> {
        Ok(CandidateFile::read(path, self.language, self.root.as_deref())?.with_given(&self.with))
    }

    /// An adapter serves only the files of its own language.
    pub(crate) fn adapter_for(&self, language: &Language) -> Option<Arc<Adapter>> {
        self.adapter.clone().filter(|adapter| std::ptr::eq(adapter.source.syntax, &language.syntax))
    }

    /// A program as a command under these options.
    pub(crate) fn command(&self, program: Program, description: Option<String>) -> Command {
        let Self { command: options, variant, budget, .. } = *self;
        Command { program, options, variant, budget, description, built: None }
    }
}
