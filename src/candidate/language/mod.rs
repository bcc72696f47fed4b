//! The languages. Each is one entry in [`LANGUAGES`], one file here and one driver.

mod build_error;
mod c;
mod cpp;
mod entry;
mod go;
mod java;
mod javascript;
mod job;
mod labels;
mod local_files;
mod mask;
mod native;
mod outline;
mod prefix;
mod python;
mod rust;
mod source;

use std::ffi::OsString;
use std::path::{Path, PathBuf};

pub(super) use entry::Entry;
pub(super) use labels::Labels;
pub(super) use source::{Built, Purpose, Source};

use super::build::{self, Tool};
use crate::board::Marked;
use crate::candidate::Trouble;
use crate::process::Limits;
use crate::text::regex;
use entry::Definition;
use job::Job;
use mask::Syntax;

/// A file with no telling extension gets the first language whose sign it shows.
pub(crate) static LANGUAGES: [&Language; 8] = [
    &rust::RUST,
    &go::GO,
    &python::PYTHON,
    &java::JAVA,
    &cpp::CPP,
    &javascript::TYPESCRIPT,
    &javascript::JAVASCRIPT,
    &c::C,
];

/// All that the judge knows of one language.
pub(crate) struct Language {
    /// The value of `--lang`.
    pub(crate) name: &'static str,
    pub(crate) label: &'static str,
    /// The first is given to the copy that is built.
    pub(crate) extensions: &'static [&'static str],
    /// Its interpreter, as a `#!` line names it.
    interpreter: Option<&'static str>,
    /// A pattern that its code shows, and that of the languages after it does not.
    sign: &'static str,
    syntax: Syntax,
    /// The usual form of the function, for messages.
    usual: &'static str,
    /// The functions in code whose comments and strings are blanked.
    definitions: fn(&str) -> Vec<Definition>,
    has_main: fn(&str) -> bool,
    /// The local files that a file may pull in, relative to it.
    includes: fn(&str) -> Vec<String>,
    build: fn(&mut Job<'_, '_>) -> Result<Runnable, Trouble>,
    /// Variables that its runtime needs.
    environment: fn(Conditions) -> Vec<(&'static str, String)>,
    /// A pattern for the line on which the runtime starts its report of a crash.
    crash: &'static str,
    /// Keeps of such a report the cause and the user's own frames.
    tidy: fn(&str) -> String,
    /// Advice on stray values, given the code.
    hint: fn(&str, &Marked) -> Option<&'static str>,
    pub(crate) scale: Scale,
}

/// The boards on which a language's memory gauge can tell a row from a board.
#[derive(Clone, Copy)]
pub(crate) struct Scale {
    /// The side of the square board.
    pub(crate) side: usize,
    /// The long side of the thin boards.
    pub(crate) length: usize,
    /// The same for a slow solution: the least at which a row of integers shows.
    pub(crate) shortest: usize,
    /// Bytes by which the gauge may wander.
    pub(crate) noise: u64,
    /// Bytes that the runtime may take for itself on a first call.
    pub(crate) slack: u64,
}

/// What one start of a built program is for.
#[derive(Clone, Copy)]
pub(super) struct Conditions {
    pub(super) limits: Limits,
    /// Whether stack traces should be at their best.
    pub(super) detailed: bool,
    pub(super) gauges_space: bool,
}

/// How to start what was built.
struct Runnable {
    argv: Vec<OsString>,
    /// What it reads: its toolchain, and builds, of which the first holds the user's code.
    tool: Tool,
    builds: Vec<build::Entry>,
}

impl Language {
    pub(crate) fn all() -> impl Iterator<Item = &'static Self> {
        LANGUAGES.into_iter()
    }

    /// By name or by one of its extensions.
    pub(crate) fn named(name: &str) -> Option<&'static Self> {
        let name = name.to_lowercase();
        Self::all().find(|language| language.name == name || language.extensions.contains(&&*name))
    }

    pub(crate) fn of_extension(path: &Path) -> Option<&'static Self> {
        let extension = path.extension()?.to_str()?.to_lowercase();
        Self::all().find(|language| language.extensions.contains(&&*extension))
    }

    pub(super) fn of_interpreter_line(text: &str) -> Option<&'static Self> {
        let line = text.strip_prefix("#!")?.lines().next()?;
        Self::all().find(|language| language.interpreter.is_some_and(|name| line.contains(name)))
    }

    /// Whether its name leaves the language open: no extension, `.txt`, or a dot in a title.
    pub(super) fn may_guess(path: &Path) -> bool {
        let extension = path.extension().unwrap_or_default().to_string_lossy();
        extension.is_empty()
            || extension.eq_ignore_ascii_case("txt")
            || extension.len() > 8
            || extension.contains(' ')
    }

    fn guess(text: &str) -> Option<&'static Self> {
        let shows_sign =
            |language: &&Self| pattern(language.sign).is_match(&language.syntax.mask(text));
        Self::of_interpreter_line(text).or_else(|| Self::all().find(shows_sign))
    }
}

fn pattern(pattern: &str) -> regex_lite::Regex {
    regex_lite::Regex::new(pattern).expect("the pattern is valid")
}

/// The name of the copy that is built. Messages get the user's path back in its place.
const STAGED: &str = "lj_solution";

fn staged_name(language: &Language) -> PathBuf {
    Path::new(STAGED).with_extension(language.extensions[0])
}

/// The first group of each match.
fn captured<'a>(regex: &'a regex_lite::Regex, text: &'a str) -> impl Iterator<Item = &'a str> {
    regex.captures_iter(text).filter_map(|found| Some(found.get(1)?.as_str()))
}
