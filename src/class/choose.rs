//! Picks the one file of a student's that is judged, and says what became of the others.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};

use super::unpack::{Copied, Unpacked, file_name};
use crate::rules::Edges;
use crate::solution::code::{EntryFunction, Source};
use crate::solution::language::{CandidateFile, Language};
use crate::solution::{self, CandidateOptions, Role};
use crate::text::{regex, some_of};

/// A stub has at most this many tokens more than its language's starter.
const STUB_TOKENS: usize = 15;

/// How likely a file is to be the solution, from the least up.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Likeness {
    /// A program that does not mention Life.
    Program,
    /// It mentions Life and has nothing to call. Judging it tells the student what is missing.
    LifeSource,
    LifeProgram,
    /// Its function has another usual name, such as `step`, which a helper can have too.
    OtherName,
    Solution,
}

pub(super) struct Choice<'a> {
    unpacked: &'a Unpacked,
    pub(super) file: Option<&'a Copied>,
    likeness: Option<Likeness>,
    /// Other files that are as likely to be the solution.
    pub(super) rivals: Vec<&'a Copied>,
    /// How much code the student wrote, in tokens beyond the starter's.
    written: usize,
    /// The first file in a language that the judge does not build, and that language.
    foreign: Option<(&'a Copied, &'static str)>,
}

impl<'a> Choice<'a> {
    pub(super) fn new(unpacked: &'a Unpacked, options: &CandidateOptions) -> Self {
        let (mut ranked, mut foreign, mut written) = (Vec::new(), None, 0);
        for file in &unpacked.files {
            match solution::role(&unpacked.root().join(&file.path)) {
                Role::Other if !is_code(&file.path) => {}
                Role::Foreign(language) => foreign = foreign.or(Some((file, language))),
                role => {
                    let read =
                        CandidateFile::read(&file.path, options.language, Some(unpacked.root()));
                    let source = read.as_ref().ok().map(|read| &read.source);
                    let tokens = source.map_or(0, |source| source.facts.tokens.len());
                    let own = tokens_written(read.as_ref().ok());
                    written += own;
                    let rank = likeness(file, role, source, options);
                    ranked.extend(rank.map(|rank| (rank, file, tokens, own <= STUB_TOKENS)));
                }
            }
        }
        ranked.sort_by_key(|&(likeness, file, tokens, is_stub)| {
            let is_starter = is_stub && version(&file.path) == 0;
            let is_scratch = file.path.file_stem().is_some_and(|stem| stem == "test");
            let latest = Reverse((file.upload_id, version(&file.path)));
            let depth = file.path.iter().count();
            (Reverse(likeness), is_starter, is_scratch, latest, depth, Reverse(tokens), &file.path)
        });
        let best = ranked.first().map(|(likeness, ..)| *likeness);
        let mut files = ranked.into_iter().filter(|(likeness, ..)| Some(*likeness) == best);
        Self {
            unpacked,
            file: files.next().map(|(_, file, ..)| file),
            likeness: best,
            rivals: files.map(|(_, file, ..)| file).collect(),
            written,
            foreign,
        }
    }

    pub(super) fn is_about_life(&self) -> bool {
        self.likeness > Some(Likeness::Program)
    }

    /// Whether the function is there, with next to nothing in it.
    pub(super) fn is_stub(&self) -> bool {
        self.defines_function() && self.written <= STUB_TOKENS
    }

    pub(super) fn defines_function(&self) -> bool {
        self.likeness >= Some(Likeness::OtherName)
    }

    /// Whether a failure may be down to the choice of file, and not to the student's code.
    pub(super) fn is_in_doubt(&self) -> bool {
        self.likeness == Some(Likeness::LifeSource)
            || !self.rivals.is_empty()
            || !self.unpacked.refused.is_empty()
    }

    /// Why there is nothing to judge, as a clause.
    pub(super) fn why_none(&self) -> String {
        let files = self.unpacked.files.iter().map(|file| file.path.display());
        if let Some((file, language)) = self.foreign {
            format!("{} is in {language}, which life-judge does not build", file.path.display())
        } else if self.unpacked.is_empty() {
            "no file was sent".into()
        } else if self.unpacked.files.is_empty() {
            "none of the files that were sent can be judged".into()
        } else {
            format!(
                "no Game of Life solution that can be run was found in {}",
                some_of(files, "or")
            )
        }
    }

    /// Sentences on the files that were not judged.
    pub(super) fn notes(&self, was_judged: bool) -> Vec<String> {
        let Unpacked { refused, left_out, replaced, .. } = self.unpacked;
        let rivals = self.rivals.iter().map(|file| file.path.display().to_string());
        let others: Vec<_> = rivals.filter(|_| was_judged).chain(replaced.clone()).collect();
        let resubmitted = self.file.filter(|file| was_judged && file.is_resubmitted);
        let notes = [
            resubmitted.map(|file| format!("It was sent as {}.", file_name(&file.origin))),
            (!others.is_empty())
                .then(|| format!("Also sent, and not judged: {}.", some_of(others.iter(), "and"))),
            (!refused.is_empty()).then(|| format!("Refused: {}.", some_of(refused.iter(), "and"))),
            // Where a solution was found, nobody misses these.
            (!was_judged && !left_out.is_empty()).then(|| {
                let names = some_of(left_out.iter().map(|path| path.display()), "and");
                format!("Left out as tests, libraries or build output: {names}.")
            }),
        ];
        notes.into_iter().flatten().collect()
    }
}

/// Whether a file tries to solve the problem, going by its text alone.
pub(super) fn is_attempt(path: &Path) -> bool {
    CandidateFile::read(path, None, None).is_ok_and(|read| {
        tokens_written(Some(&read)) > STUB_TOKENS
            && (solution::role(path) == Role::Solution || about_life().is_match(read.source.text()))
    })
}

/// How many tokens a file has beyond the starter's. One that cannot be read may have any number.
fn tokens_written(read: Option<&CandidateFile>) -> usize {
    let count = |file: &CandidateFile| file.source.facts.tokens.len();
    read.map_or(STUB_TOKENS + 1, |it| {
        count(it).saturating_sub(count(&CandidateFile::of_text(it.language, it.language.starter)))
    })
}

fn about_life() -> &'static regex_lite::Regex {
    regex!("(?i)life|conway")
}

/// Whether it has a language's extension. A header counts, since a whole solution can be in one.
fn is_code(path: &Path) -> bool {
    let extension = path.extension().and_then(|extension| extension.to_str()).unwrap_or_default();
    Language::of_extension(path).is_some()
        || Language::all().any(|language| language.syntax.includable.contains(&extension))
}

fn likeness(
    file: &Copied,
    role: Role,
    source: Option<&Source>,
    options: &CandidateOptions,
) -> Option<Likeness> {
    let has_entry = source.is_some_and(|source| match &options.entry {
        Some(entry) => entry.split('.').all(|name| source.document.text.contains(name)),
        None => {
            source.has_entry()
                || (options.variant.edges == Edges::None
                    && EntryFunction::name_for_plane(source).is_some())
        }
    });
    if has_entry {
        return Some(Likeness::Solution);
    }
    let text = source.map_or("", |source| &source.document.text);
    match (role, about_life().is_match(&file_name(&file.path)) || about_life().is_match(text)) {
        (Role::Solution, _) => Some(Likeness::OtherName),
        (Role::Command, true) => Some(Likeness::LifeProgram),
        (Role::Command, false) => Some(Likeness::Program),
        (_, true) => Some(Likeness::LifeSource),
        (_, false) => None,
    }
}

/// Finds the 2 of `life-2.py`, `life (2).py`, `life_v2.py` or `homework-2.zip/life.py`.
fn version_mark() -> &'static regex_lite::Regex {
    regex!(r"(?:-|[ _-][vV]| ?\()(\d\d?)\)?((?:\.\w+)?(?:/|$))")
}

/// It is 0 where the path has none.
fn version(path: &Path) -> u8 {
    let path = path.to_string_lossy();
    version_mark().captures_iter(&path).filter_map(|it| it[1].parse().ok()).max().unwrap_or(0)
}

pub(super) fn without_version(path: &Path) -> PathBuf {
    version_mark().replace_all(&path.to_string_lossy(), "$2").into_owned().into()
}
