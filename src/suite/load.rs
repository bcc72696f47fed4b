//! Reads every file of a suite, and gathers what is wrong with all of them.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::asked::Asked;
use super::discover::{self, extension, file_id};
use super::entry::{self, Entry};
use super::standard::{self, Edition, FIRST_EDITION};
use super::variant::Agreement;
use super::yaml::{self, Problem};
use super::{MAX_CASES, MAX_CELLS, build};
use crate::board::format::{self, Pattern};
use crate::error::{Error, Result};
use crate::rules::Variant;
use crate::text;

/// Finding a fault's place costs a pass over its file, so only the first few are shown.
const FAULTS_PER_FILE: usize = 5;
const NO_CASES_HERE: &str = "there is no such folder; to use the built-in cases, give no path";
const RENAME: &str = "give each case a name of its own";
const RENAME_OR_WIDEN: &str = "rename one file, or name a folder that holds both";

#[derive(Default)]
pub(super) struct Loader {
    /// What `expect`, `period` and the rules named in pattern files are checked against.
    variant: Variant,
    /// After how many steps a `NAME.out` is the answer, if not one.
    answer_steps: Option<u64>,
    agreement: Agreement,
    /// What was read from pipes, which cannot be read a second time.
    piped: HashMap<PathBuf, Vec<u8>>,
    entries: Vec<Entry>,
    sources: Vec<PathBuf>,
    errors: Vec<Error>,
    /// For each entry's id, its index and the name of its file.
    ids: HashMap<String, (usize, Arc<str>)>,
    /// The boards that `file` keys name, by their real path.
    patterns: HashMap<PathBuf, Arc<Pattern>>,
    /// The board files met in folders, each with its entry's index.
    loose: Vec<(PathBuf, usize)>,
    cases: u64,
    cells: u64,
}

impl Loader {
    /// Reads `paths` under the variant that the flags and the case files agree on.
    pub(super) fn of_paths(
        paths: &[PathBuf],
        flags: Asked,
        answer_steps: Option<u64>,
    ) -> Result<(Self, Variant)> {
        let read = |variant, piped| {
            let agreement = Agreement::new(flags);
            let mut loader = Self { variant, answer_steps, agreement, piped, ..Self::default() };
            loader.paths(paths);
            loader
        };
        let first = read(flags.variant()?, HashMap::new());
        // Even the last file can name the variant, and then all must be checked again under that.
        let variant = first.agreement.asked().variant()?;
        Ok((if variant == first.variant { first } else { read(variant, first.piped) }, variant))
    }

    pub(super) fn built_in(&mut self, &(file, source): &(&str, &str)) {
        let edition = standard::edition_of(source).unwrap_or(FIRST_EDITION);
        self.case_text(source, file, Path::new(file), Some(edition));
    }

    fn paths(&mut self, paths: &[PathBuf]) {
        for path in paths {
            if !path.is_dir() {
                let name = Path::new(path.file_name().unwrap_or_default());
                // The main job names `cases/`, which only a checkout has.
                let result = match name == Path::new("cases") && !path.exists() {
                    true => Err(Error::io("read", path, NO_CASES_HERE)),
                    false => self.file(path, name, false),
                };
                self.errors.extend(result.err());
                continue;
            }
            let before = (self.entries.len(), self.errors.len());
            for found in discover::files(path) {
                let result = found.and_then(|found| {
                    self.file(&found, found.strip_prefix(path).unwrap_or(&found), true)
                });
                self.errors.extend(result.err());
            }
            if before == (self.entries.len(), self.errors.len()) {
                let cause = "it holds no .yaml, .json, .in, .rle or .cells file with a case";
                self.errors.push(Error::io("find a case in", path, cause));
            }
        }
    }

    pub(super) fn finish(mut self) -> Result<(Vec<Entry>, Vec<PathBuf>)> {
        self.refuse_numbered_clashes();
        if !self.errors.is_empty() {
            let messages: Vec<String> = self.errors.iter().map(Error::to_string).collect();
            return Err(Error::new(messages.join("\n\n")));
        }
        // A pattern that a case file places is not also a case of its own.
        let placed: HashSet<usize> = (self.loose.iter())
            .filter(|(path, _)| self.patterns.contains_key(path))
            .map(|&(_, index)| index)
            .collect();
        let entries = (self.entries.into_iter().enumerate())
            .filter_map(|(index, entry)| (!placed.contains(&index)).then_some(entry));
        Ok((entries.collect(), self.sources))
    }

    /// `below` is the path below the folder given.
    fn file(&mut self, path: &Path, below: &Path, in_folder: bool) -> Result<()> {
        let name = path.to_string_lossy();
        let kind = extension(path);
        let bytes = match kind.as_str() {
            "in" => return self.pair(path, below),
            _ if self.piped.contains_key(path) => self.piped[path].clone(),
            "yaml" | "yml" => format::read_within(path, yaml::MAX_BYTES)?,
            _ => format::read_whole(path)?,
        };
        if !path.is_file() {
            self.piped.insert(path.into(), bytes.clone());
        }
        let source = format::decode_saved(&bytes);
        let is_yaml = matches!(kind.as_str(), "yaml" | "yml");
        if is_yaml && in_folder && discover::is_of_problem_package(path, &source) {
            return Ok(());
        }
        if is_yaml || discover::holds_cases(&source) {
            if bytes.len() as u64 > yaml::MAX_BYTES {
                let limit = text::bytes(yaml::MAX_BYTES);
                let cause = format!("it is over the limit of {limit}");
                return Err(Error::io("read", path, cause));
            }
            self.sources.push(path.into());
            self.case_text(&source, &file_id(below), path, standard::edition_of(&source));
        } else if !(in_folder && kind == "json" && !source.trim_start().starts_with('[')) {
            let board = format::read_pattern(&bytes, &name, self.variant)?;
            self.board_file(path, &file_id(below), "board", board)?;
            let real = fs::canonicalize(path).ok().filter(|_| in_folder);
            self.loose.extend(real.map(|path| (path, self.entries.len() - 1)));
        }
        Ok(())
    }

    /// Reads `NAME.in`, and checks the answer beside it. Its id is `FOLDER/NAME`.
    fn pair(&mut self, path: &Path, below: &Path) -> Result<()> {
        let board = format::read_file(path, self.variant)?;
        for answer in discover::answers(path) {
            discover::regular(&answer)?;
            if let Some(flaw) = build::flaw(
                self.variant,
                &board.placed(board.size(), (0, 0)),
                self.answer_steps.unwrap_or(1),
                &format::read_file(&answer, self.variant)?.into_board(),
            ) {
                let name = answer.to_string_lossy();
                return Err(Error::new(format!("{}: this {flaw}", text::one_line(&name))));
            }
            self.sources.push(answer);
        }
        let folder = match below.parent().filter(|folder| folder != &Path::new("")) {
            Some(folder) => folder.into(),
            None => (fs::canonicalize(path.with_file_name(".")).ok())
                .and_then(|folder| folder.file_name().map(PathBuf::from))
                .unwrap_or_else(|| "tests".into()),
        };
        let name = file_id(Path::new(path.file_name().unwrap_or_default()));
        self.board_file(path, &text::one_line(&folder.to_string_lossy()), &name, board)
    }

    fn board_file(&mut self, path: &Path, file: &str, name: &str, board: Pattern) -> Result<()> {
        let shown: Arc<str> = text::one_line(&path.to_string_lossy()).into();
        self.sources.push(path.into());
        (self.add(Entry::of_board(file, name, board), &shown))
            .map_err(|problem| Error::new(format!("{shown}: {problem}")))
    }

    /// Reads the text of the case file at `path`, whose ids start with `file`. Only built-in files,
    /// and copies of them, have an `edition`.
    fn case_text(&mut self, source: &str, file: &str, path: &Path, edition: Option<Edition>) {
        let name: Arc<str> = text::one_line(&path.to_string_lossy()).into();
        let parsed = match yaml::parse(source) {
            Ok(parsed) => parsed,
            Err(fault) => return self.errors.push(fault.in_file(&name, source)),
        };
        for (place, asked) in parsed.variants {
            if let Err(problem) = self.agreement.add(asked, &name) {
                return self.errors.push(problem.locate(source, place).in_file(&name, source));
            }
        }
        // Built-in files give the same boards under every variant, and state facts of plain Life.
        let variant = if edition.is_some() { Variant::default() } else { self.variant };
        let edition = edition.unwrap_or(FIRST_EDITION);
        let mut faults = 0;
        for (place, spec) in parsed.entries {
            let result = build::boards(&spec, variant, |pattern| {
                self.pattern(&path.with_file_name(pattern))
            })
            .and_then(|boards| {
                let entry = Entry::new(file, &spec.name, spec.tags, boards);
                self.add(entry.in_edition(edition).with_steps(spec.steps.unwrap_or(1)), &name)
            });
            if let Err(problem) = result {
                let fault = problem.locate(source, place);
                self.errors.push(fault.in_file(&name, source));
                faults += 1;
                if faults == FAULTS_PER_FILE {
                    break;
                }
            }
        }
    }

    fn pattern(&mut self, path: &Path) -> Result<Arc<Pattern>, Problem> {
        let unusable = |message: String, hint: &str| Problem::new("file", message, hint);
        discover::regular(path)
            .map_err(|error| unusable(error.to_string(), "the path is relative to this file"))?;
        let real = fs::canonicalize(path).unwrap_or_else(|_| path.into());
        if let Some(board) = self.patterns.get(&real) {
            return Ok(board.clone());
        }
        let board = Arc::new(format::read_file(path, self.variant).map_err(|error| {
            self.errors.push(error);
            unusable("this file is not a board".into(), "see the error above")
        })?);
        self.sources.push(path.into());
        self.patterns.insert(real, board.clone());
        Ok(board)
    }

    /// Adds an entry from the file called `origin`, if its id is new and the limits allow.
    fn add(&mut self, entry: Entry, origin: &Arc<str>) -> Result<(), Problem> {
        if let Some((_, other)) = self.ids.get(entry.id()) {
            let message = format!("the id `{}` is already used in {other}", entry.id());
            return Err(Problem::new(
                "name",
                message,
                if other == origin { RENAME } else { RENAME_OR_WIDEN },
            ));
        }
        let cases = self.cases.saturating_add(entry.len());
        let cells = self.cells.saturating_add(entry.most_cells().saturating_mul(entry.steps()));
        let limits = [(cases, MAX_CASES, "cases"), (cells, MAX_CELLS, "cells")];
        if let Some((_, limit, what)) = limits.into_iter().find(|(total, limit, _)| total > limit) {
            let limit = text::thousands(limit);
            let message = format!("this takes the run over the limit of {limit} {what}");
            return Err(Problem::new("", message, "ask for fewer or smaller boards"));
        }
        (self.cases, self.cells) = (cases, cells);
        self.ids.insert(entry.id().into(), (self.entries.len(), origin.clone()));
        self.entries.push(entry);
        Ok(())
    }

    /// An entry called `soup/3` clashes with case 3 of the entry `soup`.
    fn refuse_numbered_clashes(&mut self) {
        for entry in &self.entries {
            if let Some((stem, k)) = entry::split_number(entry.id())
                && let Some((index, other)) = self.ids.get(stem)
                && self.entries[*index].is_numbered()
                && k < self.entries[*index].len()
            {
                let (id, (_, origin)) = (entry.id(), &self.ids[entry.id()]);
                self.errors.push(Error::new(format!(
                    "{origin}: the id `{id}` is already used in {other}; rename one of the two"
                )));
            }
        }
    }
}
