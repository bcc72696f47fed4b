//! Picks the one file of a student's that is judged, and says what became of the others.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};

use super::roster::ByLanguage;
use super::unpack::{Copied, Unpacked, file_name};
use super::unread::{Unread, holds, is_document, mentions_rule};
use crate::files;
use crate::outcome::Review;
use crate::rules::Edges;
use crate::solution::code::{EntryFunction, Sibling};
use crate::solution::language::{CandidateFile, Language};
use crate::solution::{self, CandidateOptions, Role};
use crate::text::{regex, some_of};
use crate::trouble::Trouble;

/// A stub has at most this many tokens more than its language's starter.
const STUB_TOKENS: usize = 15;

/// How likely a file is to be the solution, from the least up.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Likeness {
    /// Code that shows no sign of Life. `check` would judge it, and so it is judged.
    Source,
    /// A program that does not mention Life.
    Program,
    /// It mentions Life and has nothing to call. Judging it tells the student what is missing.
    LifeSource,
    LifeProgram,
    /// Its function has another usual name, such as `step`, which a helper can have too.
    OtherName,
    /// That function has the name that most of the class gives it.
    ClassStep,
    Solution,
}

/// A file that could be judged.
struct Contender<'a> {
    file: &'a Copied,
    /// `None` if it cannot be read. Judging it tells the student why.
    code: Option<CandidateFile>,
    likeness: Likeness,
}

/// Sorts the likeliest solution first. Each field counts only where those above it are equal.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Rank<'a> {
    likeness: Reverse<Likeness>,
    is_starter: bool,
    is_scratch: bool,
    upload_id: Reverse<u64>,
    version: Reverse<u8>,
    depth: usize,
    /// Ahead of the size, since a course's `Driver.java` is larger than `GameOfLife.java`.
    is_named_for_life: Reverse<bool>,
    tokens: Reverse<usize>,
    path: &'a Path,
}

/// The file of a student's that is judged, and what else they sent.
pub(super) struct Choice<'a> {
    unpacked: &'a Unpacked,
    pub(super) file: Option<&'a Copied>,
    pub(super) code: Option<CandidateFile>,
    likeness: Option<Likeness>,
    /// Other files that are as likely to be the solution.
    pub(super) rivals: Vec<&'a Copied>,
    /// How much code the student wrote, in tokens beyond the starter's.
    written: usize,
    pub(super) unread: Option<Unread>,
}

impl<'a> Contender<'a> {
    /// `None` unless the file is source in a language of the judge's.
    fn read(file: &'a Copied, root: &Path, options: &CandidateOptions) -> Option<Self> {
        let full = root.join(&file.path);
        if is_document(&full) {
            return None;
        }
        let role = solution::role(&full);
        let read = || CandidateFile::read(&file.path, options.language, Some(root)).ok();
        let code = match role {
            Role::Foreign(_) if options.language.is_none() => return None,
            Role::Other | Role::Foreign(_) if !is_code(&file.path) => {
                // Code can have any name, such as `life.text`. This quick test rules out data files.
                let may_be_code = !files::head(&full).contains(&0) && mentions_rule(&full);
                if !may_be_code {
                    return None;
                }
                Some(read().filter(is_clean_code)?)
            }
            _ => read(),
        };
        Some(Self { likeness: likeness(file, role, code.as_ref(), options), file, code })
    }

    /// A file that defines the assignment's step is likelier, even if that step is unfinished.
    fn raised_for_step(self, steps: &ByLanguage<String>) -> Self {
        let defines_step = self.code.as_ref().is_some_and(|code| {
            let step = steps.get(code.language.label);
            code.source.outline.functions.iter().any(|function| Some(&function.name) == step)
        });
        let likeness = match self.likeness {
            Likeness::OtherName if defines_step => Likeness::ClassStep,
            likeness if defines_step => likeness.max(Likeness::OtherName),
            likeness => likeness,
        };
        Self { likeness, ..self }
    }

    fn rank(&self) -> Rank<'a> {
        let Copied { path, upload_id, .. } = self.file;
        let code = self.code.as_ref();
        let has_life_in_name = about_life().is_match(&file_name(path));
        Rank {
            likeness: Reverse(self.likeness),
            is_starter: tokens_written(code) <= STUB_TOKENS && version(path) == 0,
            is_scratch: path.file_stem().is_some_and(|stem| stem == "test"),
            upload_id: Reverse(*upload_id),
            version: Reverse(version(path)),
            depth: path.iter().count(),
            is_named_for_life: Reverse(self.likeness < Likeness::Solution && has_life_in_name),
            tokens: Reverse(code.map_or(0, |code| code.source.facts.tokens.len())),
            path,
        }
    }

    /// Whether it is a program that uses `other`, such as its window or its demo.
    fn is_front_end_for(&self, other: &Self) -> bool {
        let Some(code) = self.code.as_ref().filter(|_| self.likeness < Likeness::Solution) else {
            return false;
        };
        let is_other = |sibling: &Sibling| sibling.source.document.name == other.file.path;
        code.source.has_main() && code.siblings().iter().any(is_other)
    }
}

impl<'a> Choice<'a> {
    /// `steps` are the names of the assignment's step.
    pub(super) fn new(
        unpacked: &'a Unpacked,
        options: &CandidateOptions,
        steps: &ByLanguage<String>,
    ) -> Self {
        let mut ranked = Vec::new();
        let mut others = Vec::new();
        let is_replaced =
            |file: &Copied| options.with.iter().any(|it| it.file_name() == file.path.file_name());
        for file in unpacked.files.iter().filter(|file| !is_replaced(file)) {
            match Contender::read(file, unpacked.root(), options) {
                Some(contender) => ranked.push(contender.raised_for_step(steps)),
                None => others.push(&*file.path),
            }
        }
        let written = ranked.iter().map(|it| tokens_written(it.code.as_ref())).sum();
        ranked.sort_by_cached_key(Contender::rank);
        let likeness = ranked.first().map(|best| best.likeness);
        let mut alike = ranked.into_iter().filter(|it| Some(it.likeness) == likeness);
        let best = alike.next();
        let rivals = alike.filter(|other| !best.iter().any(|best| other.is_front_end_for(best)));
        let rivals = rivals.map(|rival| rival.file).collect();
        let (file, code) = best.map(|best| (best.file, best.code)).unzip();
        Self {
            unpacked,
            file,
            code: code.flatten(),
            likeness,
            rivals,
            written,
            unread: Unread::among(unpacked, &others),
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

    /// Why a failure may be down to the choice of file, and not to the student's code.
    pub(super) fn doubt(&self) -> Option<Review> {
        if !self.unpacked.refused.is_empty() {
            Some(Review::RefusedFile)
        } else if !self.rivals.is_empty() {
            Some(Review::OtherFile)
        } else if self.likeness == Some(Likeness::LifeSource) {
            Some(Review::NoStepSeen)
        } else if self.unread.as_ref().is_some_and(|it| it.is_likely_work || self.is_stub()) {
            Some(Review::UnreadFile)
        } else {
            None
        }
    }

    /// Why there is no file to judge. It is the judge's limit if the student may have sent code.
    pub(super) fn why_none(&self) -> Trouble {
        let Unpacked { files, left_out, .. } = self.unpacked;
        if let Some(unread) = &self.unread {
            Trouble::judge(&unread.why)
        } else if !left_out.is_empty() {
            Trouble::judge("all the code that was sent is in tests, libraries or build output")
        } else if files.is_empty() {
            Trouble::build("no file was sent")
        } else {
            let names = some_of(files.iter().map(|file| file.path.display()), "or");
            Trouble::build(format!("there is no code in {names}"))
        }
    }

    /// Sentences on the files that were not judged.
    pub(super) fn notes(&self, was_judged: bool) -> Vec<String> {
        let Unpacked { refused, left_out, replaced, .. } = self.unpacked;
        let mut notes = Vec::new();
        let mut not_judged = Vec::new();
        if was_judged {
            if let Some(file) = self.file.filter(|file| file.is_resubmitted) {
                notes.push(format!("It was sent as {}.", file_name(&file.origin)));
            }
            not_judged.extend(self.rivals.iter().map(|file| file.path.display().to_string()));
        }
        not_judged.extend(replaced.iter().cloned());
        if !not_judged.is_empty() {
            notes
                .push(format!("Also sent, and not judged: {}.", some_of(not_judged.iter(), "and")));
        }
        if !refused.is_empty() {
            notes.push(format!("Refused: {}.", some_of(refused.iter(), "and")));
        }
        // Where a solution was found, nobody misses these.
        if !was_judged && !left_out.is_empty() {
            let names = some_of(left_out.iter().map(|path| path.display()), "and");
            notes.push(format!("Left out as tests, libraries or build output: {names}."));
        }
        notes
    }
}

/// Whether a file tries to solve the problem, going by its text alone.
pub(super) fn is_attempt(path: &Path) -> bool {
    let role = solution::role(path);
    let is_rtf = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("rtf"));
    match role {
        Role::Foreign(_) => holds(path, about_life()),
        // A handout has the game's name too, but not as one word.
        Role::Other => is_rtf && holds(path, regex!("(?i)game_?of_?life")),
        _ => CandidateFile::read(path, None, None).is_ok_and(|read| {
            tokens_written(Some(&read)) > STUB_TOKENS
                && (role == Role::Solution || about_life().is_match(read.source.text()))
        }),
    }
}

fn is_clean_code(code: &CandidateFile) -> bool {
    code.source.facts.errors.is_empty() && !code.source.outline.functions.is_empty()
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
    code: Option<&CandidateFile>,
    options: &CandidateOptions,
) -> Likeness {
    let source = code.map(|code| &code.source);
    let has_entry = source.is_some_and(|source| match &options.entry {
        Some(entry) => entry.split('.').all(|name| source.document.text.contains(name)),
        None => {
            source.has_entry()
                || (options.variant.edges == Edges::None
                    && EntryFunction::name_for_plane(source).is_some())
        }
    });
    if has_entry {
        return Likeness::Solution;
    }
    let text = source.map_or("", |source| &source.document.text);
    match (role, about_life().is_match(&file_name(&file.path)) || about_life().is_match(text)) {
        (Role::Solution, _) => Likeness::OtherName,
        (Role::Command, true) => Likeness::LifeProgram,
        (Role::Command, false) => Likeness::Program,
        (_, true) => Likeness::LifeSource,
        (_, false) => Likeness::Source,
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::class::Class;

    /// The chosen file is judged just as `check` judges it, so the two then agree.
    #[test]
    fn every_source_file_among_the_fixtures_is_judged_when_sent_alone() {
        let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures");
        let all = walkdir::WalkDir::new(fixtures).into_iter().map(|it| it.unwrap().into_path());
        let sources: Vec<_> = all.filter(|it| it.is_file() && is_code(it)).collect();
        assert!(sources.len() > 100);
        for path in sources {
            let class = Class::of_one(&path, &[]).unwrap();
            let unpacked = Unpacked::new(&class.download, &class.students[0]).unwrap();
            let choice = Choice::new(&unpacked, &CandidateOptions::default(), &ByLanguage::new());
            assert!(choice.file.is_some(), "{}", path.display());
        }
    }
}
