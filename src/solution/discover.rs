//! Finds the files to judge below a folder.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::clutter::is_clutter;
use super::form::{reads_board, shows_step};
use crate::error::{Error, Result};
use crate::files::head;
use crate::solution::code::{SiblingFiles, Source, encloses};
use crate::solution::language::{CandidateFile, Language, foreign};

/// Functions with no more tokens than this can pass a board on, and cannot step it.
const WRAPPER_TOKENS: usize = 50;

#[derive(Default)]
pub(crate) struct Found {
    pub(crate) candidates: Vec<PathBuf>,
    pub(crate) passed_over: Vec<PathBuf>,
    /// For each candidate in a folder that only imports a solution, the file that holds it.
    pub(crate) wrapped: HashMap<PathBuf, PathBuf>,
}

/// A file is always a candidate. A folder gives its source files and programs, in name order.
pub(crate) fn discover(paths: &[PathBuf]) -> Result<Found> {
    let mut found = Found::default();
    for path in paths {
        if !fs::metadata(path).map_err(|cause| Error::io("open", path, cause))?.is_dir() {
            found.candidates.push(path.clone());
            continue;
        }
        let mut inside = Found::default();
        search(path, &mut inside);
        let read = |path: &PathBuf| CandidateFile::read(path, None, None).ok();
        let files: Vec<_> = inside.candidates.iter().filter_map(read).collect();
        for CandidateFile { source, .. } in &files {
            if let Some(wrapped) = wrapped_solution(source) {
                found.wrapped.insert(source.document.path.clone(), wrapped);
            }
        }
        set_helpers_aside(&files, &mut inside.candidates, &mut inside.passed_over);
        if inside.candidates.is_empty() {
            return Err(Error::new(format!(
                "there is no source file or program to judge in {}",
                path.display()
            )));
        }
        found.candidates.extend(inside.candidates);
        found.passed_over.extend(inside.passed_over);
    }
    let mut seen = HashSet::new();
    found.candidates.retain(|path| seen.insert(path.clone()));
    Ok(found)
}

fn search(folder: &Path, found: &mut Found) {
    let mut walk = WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter();
    while let Some(entry) = walk.next() {
        match entry {
            Ok(entry) if is_unwanted(&entry) => {
                if entry.file_type().is_dir() {
                    walk.skip_current_dir();
                }
                found.passed_over.push(entry.into_path());
            }
            Ok(entry) if entry.file_type().is_dir() => {}
            Ok(entry) if is_candidate(entry.path()) => found.candidates.push(entry.into_path()),
            Ok(entry) => found.passed_over.push(entry.into_path()),
            // A folder that cannot be read may hide a submission, so it gets a failing row.
            Err(error) => found.candidates.extend(error.path().map(Path::to_owned)),
        }
    }
}

/// What a file is, as far as judging goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    /// Source that holds the step, in LeetCode's form or another.
    Solution,
    /// Source with a `main` or a script's top-level code, and no entry function.
    Command,
    /// Source with neither, such as a helper or another exercise.
    Helper,
    /// Source in this language, which the judge does not build.
    Foreign(&'static str),
    /// No source at all.
    Other,
}

pub(crate) fn role(path: &Path) -> Role {
    let is_named = Language::of_extension(path).is_some();
    let may_be_source = is_named || Language::may_guess(path);
    let Some(Ok(file)) = may_be_source.then(|| CandidateFile::read(path, None, None)) else {
        return foreign(path).map_or(Role::Other, Role::Foreign);
    };
    if file.source.has_entry() || shows_step(&file) {
        return Role::Solution;
    }
    // A note can read as a script, so a file with no telling extension has to read a board.
    match (file.source.has_main(), is_named) {
        (true, _) if is_named || reads_board(&file) => Role::Command,
        (_, true) => Role::Helper,
        (_, false) => Role::Other,
    }
}

/// The solution that a file imports, if its own functions are too short to be one.
fn wrapped_solution(source: &Source) -> Option<PathBuf> {
    let own = source.outline.functions.iter().filter(|function| function.name != "main");
    let bodies: Vec<_> = own.filter_map(|function| function.body.as_ref()).collect();
    let tokens =
        source.facts.tokens.iter().filter(|token| bodies.iter().any(|it| encloses(it, token)));
    if tokens.count() > WRAPPER_TOKENS || !source.has_entry() {
        return None;
    }
    let mut imported = SiblingFiles::default().imported(source).into_iter().map(|file| file.source);
    // A header that holds a solution has no row of its own.
    let has_row = |file: &Source| Language::of_extension(&file.document.path).is_some();
    Some(imported.find(|file| file.has_entry() && has_row(file))?.document.name.clone())
}

/// Takes out of a folder's candidates the files that are only there for another one to use, and
/// the demos of a step that is in another file.
fn set_helpers_aside(
    files: &[CandidateFile],
    candidates: &mut Vec<PathBuf>,
    passed_over: &mut Vec<PathBuf>,
) {
    if files.iter().all(|file| file.source.has_entry()) {
        return;
    }
    let helpers = helpers_among(files);
    let is_helper = |path: &mut PathBuf| path.canonicalize().is_ok_and(|it| helpers.contains(&it));
    passed_over.extend(candidates.extract_if(.., is_helper));
    passed_over.sort();
}

/// The real paths of the helpers and demos among a folder's files.
fn helpers_among(files: &[CandidateFile]) -> HashSet<PathBuf> {
    // These have a step that is not in LeetCode's form.
    let steps = files.iter().filter(|file| !file.source.has_entry() && shows_step(file));
    let steps: HashSet<_> = steps.filter_map(|file| real_path(&file.source)).collect();
    let holds_step = |source: &Source| real_path(source).is_some_and(|path| steps.contains(&path));

    let mut sibling_files = SiblingFiles::default();
    let mut helpers = HashSet::new();
    for file in files {
        let source = &file.source;
        let is_solution = source.has_entry() || holds_step(source);
        if !is_solution && !source.has_main() {
            continue;
        }
        let needed = sibling_files.needed(source);
        let uses_a_step = needed.iter().any(|other| holds_step(&other.source));
        let is_demo = !is_solution && uses_a_step && !reads_board(file);
        if is_demo {
            helpers.extend(real_path(source));
            continue;
        }
        for other in needed {
            // Two files with a step can need each other, and then neither is only a helper.
            let is_mutual = holds_step(&other.source) && {
                let needed_back = sibling_files.needed(&other.source);
                needed_back.iter().any(|back| real_path(&back.source) == real_path(source))
            };
            let is_own_program = other.source.has_main() && !other.is_imported;
            if !(other.source.has_entry() || is_mutual || is_own_program) {
                helpers.extend(real_path(&other.source));
            }
        }
    }
    helpers
}

fn real_path(source: &Source) -> Option<PathBuf> {
    source.document.path.canonicalize().ok()
}

fn is_unwanted(entry: &DirEntry) -> bool {
    is_clutter(entry.file_name()) || holds_venv_scripts(entry.path())
}

/// A Python environment can have any name, and can be a project's own folder.
fn holds_venv_scripts(path: &Path) -> bool {
    let is_for_scripts = path.ends_with("bin") || path.ends_with("Scripts");
    is_for_scripts && path.with_file_name("pyvenv.cfg").is_file()
}

fn is_candidate(path: &Path) -> bool {
    if path.is_dir() {
        return false;
    }
    Language::of_extension(path).is_some() || is_program(path) || role(path) == Role::Solution
}

/// Whether it is marked executable and looks it. Archives from Windows mark every file.
pub(crate) fn is_program(path: &Path) -> bool {
    let executable = fs::metadata(path)
        .is_ok_and(|meta| meta.is_file() && meta.permissions().mode() & 0o111 != 0);
    executable
        && [&b"\x7fELF"[..], b"\xcf\xfa\xed\xfe", b"#!"]
            .iter()
            .any(|magic| head(path).starts_with(magic))
}
