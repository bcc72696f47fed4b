//! The languages. All that is known of one is in its folder: its queries, its driver, its starter,
//! its toolchain and how it builds. Only this file and `foreign.rs` list them.

mod adapter;
mod building;
mod built;
mod copies;
mod errors;
mod file;
mod foreign;
mod guess;
mod job;
mod needs;
mod roles;
mod spelling;
mod templates;
#[cfg(test)]
mod tests;
mod trim;

mod c;
mod cpp;
mod csharp;
mod go;
mod java;
mod javascript;
mod python;
mod rust;
mod typescript;

use std::path::Path;

pub(crate) use adapter::{Adapter, STEPS_VARIABLE};
pub(crate) use built::{Built, Conditions, Runtime};
pub(crate) use file::CandidateFile;
pub(crate) use foreign::{foreign, is_interpreter};
pub(crate) use job::Purpose;
pub(crate) use spelling::{Idiom, Rewrite, Spelling, Switch};
pub(crate) use templates::{Container, GridType, Templates};
pub(crate) use trim::imports_library;

use crate::candidate::Scale;
use crate::solution::build::{BuildError, Tool, ToolSpec};
use crate::solution::code::Syntax;
use crate::text;
use built::Runnable;
use errors::ErrorFormat;
use job::Job;
use needs::Needs;

/// Where code with no telling name fits several equally well, the first is taken.
static LANGUAGES: &[&Language] = &[
    &python::PYTHON,
    &c::C,
    &cpp::CPP,
    &java::JAVA,
    &javascript::JAVASCRIPT,
    &typescript::TYPESCRIPT,
    &go::GO,
    &rust::RUST,
    &csharp::CSHARP,
];

/// All that the judge knows of one language.
pub(crate) struct Language {
    /// The value of `--lang`.
    pub(crate) name: &'static str,
    pub(crate) label: &'static str,
    pub(crate) syntax: Syntax,
    /// The usual form of the function, for messages.
    pub(crate) usual: &'static str,
    /// How it holds a board, and how an adapter is written in it.
    pub(crate) templates: &'static Templates,
    /// A file to start from. It builds, and leaves the board as it is.
    pub(crate) starter: &'static str,
    /// The tool that a `#!` line would name.
    pub(crate) interpreter: Option<&'static ToolSpec>,
    /// Asks the toolchain which definitions it never sees, and gives their offsets.
    inactive: fn(&mut Job<'_, '_>) -> Vec<usize>,
    build: fn(&mut Job<'_, '_>) -> Result<Runnable, BuildError>,
    pub(crate) needs: Needs,
    errors: ErrorFormat,
    pub(crate) runtime: Runtime,
    pub(crate) scale: Scale,
    pub(crate) spelling: &'static Spelling,
    /// For some ids of causes, a sentence on how that mistake looks in this language.
    pub(crate) advice: &'static [(&'static str, &'static str)],
}

impl Language {
    pub(crate) fn all() -> impl Iterator<Item = &'static Self> + Clone {
        LANGUAGES.iter().copied()
    }

    /// Fails, with the reason, unless its functions can be judged on the unbounded plane.
    pub(crate) fn check_takes_cells(&self) -> Result<(), String> {
        let able = Self::all().filter(|language| language.runtime.takes_cells);
        match self.runtime.takes_cells {
            true => Ok(()),
            false => Err(format!(
                "the edges `none` need a {} function or a command, and this is a {} function; \
                 give it a main that reads and prints a JSON list of pairs, and pass --as command",
                text::list(able.map(|language| language.label), "or"),
                self.label
            )),
        }
    }

    /// The name that a crash says is not defined.
    pub(crate) fn undefined_name<'m>(&self, message: &'m str) -> Option<&'m str> {
        let found = pattern(self.runtime.undefined?).captures(message)?;
        found.iter().skip(1).flatten().next().map(|name| name.as_str())
    }

    /// By name or by one of its extensions.
    pub(crate) fn named(name: &str) -> Option<&'static Self> {
        let name = name.to_lowercase();
        Self::all()
            .find(|language| language.name == name || language.syntax.extensions.contains(&&*name))
    }

    pub(crate) fn of_extension(path: &Path) -> Option<&'static Self> {
        let extension = path.extension()?.to_str()?.to_lowercase();
        Self::all().find(|language| language.syntax.extensions.contains(&&*extension))
    }

    /// The language whose interpreter a text's `#!` line names.
    pub(crate) fn of_interpreter_line(text: &str) -> Option<&'static Self> {
        let line = text.strip_prefix("#!")?.lines().next()?;
        let is_named = |spec: &ToolSpec| spec.programs.iter().any(|name| line.contains(name));
        Self::all().find(|language| language.interpreter.is_some_and(is_named))
    }
}

/// The interpreter behind a version manager's script, which would be slow to start for each case.
pub(crate) fn behind_shim(script: &Path) -> Option<Tool> {
    let name = script.file_name()?.to_str()?;
    let mut specs = Language::all().filter_map(|language| language.interpreter);
    let spec = specs.find(|spec| spec.programs.iter().any(|program| name.starts_with(program)))?;
    spec.examine(script, Vec::new(), Path::new(".")).ok()
}

fn pattern(pattern: &str) -> regex_lite::Regex {
    regex_lite::Regex::new(pattern).expect("the pattern is valid")
}
