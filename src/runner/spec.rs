//! What the user asked to have judged, and how that becomes a candidate.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread;

use super::invocation;
use crate::board::{Answer, Board};
use crate::candidate::{Candidate, Counting};
use crate::error::Result;
use crate::files;
use crate::process::{Program, Session, interrupt};
use crate::rules::Variant;
use crate::solution::build::Builder;
use crate::solution::language::{CandidateFile, Language};
use crate::solution::{CandidateOptions, Mode, Submission, is_program};
use crate::strategy::{Packed, Strategy};
use crate::trouble::Trouble;

const CONFINED: &str =
    "a command in the sandbox: in an empty folder, and without the files beside it";

pub(crate) enum Spec {
    Strategy(Strategy),
    /// The command as typed, and what it runs.
    Command(String, Program),
    /// A source file or an executable.
    File(PathBuf),
    /// A file of a folder that only hands the board to the solution in another file.
    Wrapper {
        path: PathBuf,
        wrapped: PathBuf,
    },
}

pub(super) enum Opened {
    Ready(Box<dyn Candidate>),
    /// A source file, whose form is still to be settled.
    Source(Box<Submission>),
}

impl Spec {
    /// Fails if the command does not exist.
    pub(crate) fn command(line: &str, sandbox: bool) -> Result<Self> {
        Ok(Self::Command(line.into(), invocation::from_line(line, sandbox)?))
    }

    pub(crate) fn name(&self) -> String {
        match self {
            Self::Strategy(strategy) => strategy.to_string(),
            Self::Command(line, _) => line.clone(),
            Self::File(path) | Self::Wrapper { path, .. } => path.display().to_string(),
        }
    }

    pub(crate) fn path(&self) -> Option<&Path> {
        match self {
            Self::File(path) | Self::Wrapper { path, .. } => Some(path),
            Self::Strategy(_) | Self::Command(..) => None,
        }
    }

    /// The arguments of `life-judge` that name this candidate.
    pub(crate) fn arguments(&self) -> Vec<String> {
        let name = self.name();
        match self {
            Self::Strategy(_) => vec!["run".into(), "--strategy".into(), name],
            Self::Command(..) => vec!["run".into(), "--exec".into(), name],
            _ if name.starts_with('-') => vec!["check".into(), format!("./{name}")],
            Self::File(_) | Self::Wrapper { .. } => vec!["check".into(), name],
        }
    }

    /// The files whose change could change its verdict.
    pub(crate) fn files(&self, options: &CandidateOptions) -> Vec<PathBuf> {
        match self {
            Self::Strategy(_) => Vec::new(),
            Self::Command(_, program) => {
                program.argv.iter().map(PathBuf::from).filter(|path| path.is_file()).collect()
            }
            Self::Wrapper { path, wrapped } => vec![path.clone(), wrapped.clone()],
            Self::File(path) => {
                let siblings = self.file(options).map(|file| file.siblings()).unwrap_or_default();
                siblings
                    .iter()
                    .map(|sibling| sibling.source.document.path.clone())
                    .chain([path.clone()])
                    .collect()
            }
        }
    }

    /// Its source file, if it is one that can be read.
    pub(crate) fn file(&self, options: &CandidateOptions) -> Option<CandidateFile> {
        match self {
            Self::File(path) if !runs_as_it_is(path, options) => options.read(path).ok(),
            _ => None,
        }
    }

    /// Reads it, or makes a candidate of it if it needs no build.
    pub(super) fn open(
        &self,
        options: &Arc<CandidateOptions>,
        builder: &Builder,
        session: &mut Session<'_>,
    ) -> Result<Opened, Trouble> {
        match self {
            Self::Strategy(strategy) => Ok(open_strategy(*strategy, options)),
            Self::Command(line, program) => Ok(open_command(line, program, options, session)),
            Self::File(path) if runs_as_it_is(path, options) => open_program(path, options),
            Self::File(path) => open_source(path, options, builder),
            Self::Wrapper { wrapped, .. } => Err(Trouble::build(format!(
                "it has no solution of its own, and only imports the one in {}; to judge the two together, name this file alone",
                wrapped.display()
            ))),
        }
    }
}

fn open_strategy(strategy: Strategy, options: &CandidateOptions) -> Opened {
    let packed = Packed::new(options.threads);
    let variant = options.variant;
    let function = move |board: &Board, steps| advance(strategy, variant, board, steps, &packed);
    Opened::Ready(Box::new(Counting { function, needs_second_step: false }))
}

fn open_command(
    line: &str,
    program: &Program,
    options: &CandidateOptions,
    session: &mut Session<'_>,
) -> Opened {
    if let Some(word) = invocation::shell_operator(line) {
        session.warnings.insert(format!(
            "no shell runs this, so `{word}` is only an argument; for a shell, write sh -c '...'"
        ));
    }
    let description = program.sandbox.is_some().then(|| CONFINED.into());
    Opened::Ready(options.command(program.clone(), description).into_candidate())
}

fn open_program(path: &Path, options: &CandidateOptions) -> Result<Opened, Trouble> {
    if options.mode == Some(Mode::Solution) {
        return Err(Trouble::build("this is a program, and --as solution needs a source file"));
    }
    let program = invocation::from_file(path, options.sandbox)
        .map_err(|error| Trouble::judge(format!("{error} (for {})", path.display())))?;
    let description = Some("a command, on stdin and stdout".into());
    Ok(Opened::Ready(options.command(program, description).into_candidate()))
}

fn open_source(
    path: &Path,
    options: &Arc<CandidateOptions>,
    builder: &Builder,
) -> Result<Opened, Trouble> {
    // Finding the interpreter takes as long as parsing the file, so the two run side by side.
    let file = thread::scope(|scope| {
        scope.spawn(|| builder.tool(Language::of_extension(path)?.interpreter?).ok());
        options.read(path)
    })?;
    Ok(Opened::Source(Box::new(Submission::as_asked(file, options.clone()))))
}

/// Ctrl-C ends a long run early. The judge then counts no answer of several steps.
fn advance(
    strategy: Strategy,
    variant: Variant,
    board: &Board,
    steps: u64,
    packed: &Packed,
) -> Answer {
    let mut board = board.clone();
    // `packed` keeps its own form of the board between steps, and is too quick to need Ctrl-C.
    if strategy == Strategy::Packed {
        strategy.advance(variant, &mut board, steps, packed);
        return Answer::Board(board);
    }
    for _ in 0..steps {
        strategy.advance(variant, &mut board, 1, packed);
        if interrupt::requested() {
            break;
        }
    }
    Answer::Board(board)
}

/// A binary, or a script for an interpreter that is none of the judge's languages.
fn runs_as_it_is(path: &Path, options: &CandidateOptions) -> bool {
    let is_source = options.language.is_some()
        || options.root.is_some()
        || Language::of_extension(path).is_some();
    if is_source || !path.is_file() {
        return false;
    }
    let head = files::head(path);
    match head.starts_with(b"#!") {
        true => Language::of_interpreter_line(&String::from_utf8_lossy(&head)).is_none(),
        false => is_program(path),
    }
}
