//! A user's source file. It is read once, and only a copy of it is built.

use std::fs;
use std::path::{Component, Path, PathBuf};

use super::entry::Definition;
use super::{Entry, Labels, Language, STAGED, staged_name};
use crate::board::Marked;
use crate::board::format::decode_lossy;
use crate::candidate::build::{self, GAVE_UP, Recipe, Tool, ToolSpec};
use crate::candidate::{Fault, Mode, Options, Session, Trouble, Workshop};
use crate::process::Program;
use crate::process::sandbox::Access;
use crate::{files, text};

const MAX_BYTES: u64 = 2 << 20;
const MAX_LOCAL_FILES: usize = 200;
/// Only these are copied along, so that an include cannot fetch a secret into the sandbox.
const HEADER_EXTENSIONS: &[&str] = &["h", "hh", "hpp", "hxx", "inc", "inl", "tcc"];

pub(crate) struct Source {
    pub(super) path: PathBuf,
    pub(crate) language: &'static Language,
    /// As UTF-8 with `\n` line ends.
    pub(super) text: String,
    /// The text with comments and strings blanked.
    pub(super) code: String,
    pub(super) definitions: Vec<Definition>,
    /// The local files that it includes, by their path from its folder.
    locals: Vec<(PathBuf, String)>,
}

/// What a build is for.
#[derive(Clone, Copy)]
pub(crate) enum Purpose<'a> {
    Command,
    Judge(&'a Entry),
    Measure(&'a Entry),
}

pub(crate) struct Built {
    pub(crate) program: Program,
    pub(crate) labels: Labels,
}

impl Source {
    pub(crate) fn read(path: &Path, language: Option<&'static Language>) -> Result<Self, Trouble> {
        let text = read_text(path).map_err(Trouble::build)?;
        let language =
            language.or_else(|| Language::of_extension(path)).or_else(|| Language::guess(&text));
        let language = language.filter(|_| !text.contains('\0')).ok_or_else(|| {
            let known = text::list(Language::all().map(|language| language.label), "or");
            Trouble::build(format!(
                "this is no executable, and does not look like {known}; --lang names the language"
            ))
        })?;
        let code = language.syntax.mask(&text);
        let definitions = (language.definitions)(&code);
        let locals = local_files(path, &text, language);
        Ok(Self { path: path.into(), language, text, code, definitions, locals })
    }

    pub(crate) fn entry(&self, wanted: Option<&str>) -> Option<Entry> {
        Entry::choose(&self.code, &self.definitions, wanted)
    }

    pub(crate) fn has_entry(&self) -> bool {
        self.entry(None).is_some()
    }

    pub(crate) fn has_main(&self) -> bool {
        (self.language.has_main)(&self.code)
    }

    pub(crate) fn local_paths(&self) -> Vec<PathBuf> {
        self.locals.iter().map(|(local, _)| self.path.with_file_name(local)).collect()
    }

    pub(crate) fn hint_for(&self, marked: &Marked) -> Option<&'static str> {
        (self.language.hint)(&self.code, marked)
    }

    /// Says what was looked for. A syntax error can hide the function, so one is shown too.
    pub(crate) fn nothing_to_judge(
        &self,
        options: &Options,
        workshop: &Workshop,
        session: &mut Session<'_>,
    ) -> Trouble {
        let Language { label, usual, .. } = self.language;
        let mut message = match (&options.entry, options.mode) {
            (Some(name), _) => format!("found no function named {name}"),
            (None, Some(Mode::Solution)) => format!("found no entry function, such as `{usual}`"),
            (None, _) => {
                format!("found no entry function, such as `{usual}`, and no main or script to run")
            }
        } + &format!(" in this {label} file");
        let mut names: Vec<_> =
            self.definitions.iter().take(8).map(Definition::full_name).collect();
        names.dedup();
        if !names.is_empty() {
            message +=
                &format!("\nit defines {}; --entry NAME picks one", text::list(names, "and"));
        } else if options.entry.is_none()
            && self.code.to_lowercase().replace('_', "").contains("gameoflife")
            && let Err(Trouble { fault: Fault::Build, message: error }) =
                self.build(Purpose::Command, options.sandbox, workshop, session)
        {
            message += &format!("\n{error}");
        }
        Trouble::build(message)
    }

    pub(crate) fn build(
        &self,
        purpose: Purpose<'_>,
        sandbox: bool,
        workshop: &Workshop,
        session: &mut Session<'_>,
    ) -> Result<Built, Trouble> {
        // The copy sits deep enough for every `../` of its includes to stay inside the build.
        let climb = |local: &(PathBuf, String)| {
            local.0.components().take_while(|part| *part == Component::ParentDir).count()
        };
        let folder: PathBuf =
            std::iter::repeat_n("lj_up", self.locals.iter().map(climb).max().unwrap_or(0))
                .collect();
        let main = folder.join(staged_name(self.language));
        let mut job = Job { source: self, purpose, main, additions: Vec::new(), workshop, session };
        let labels = |job: &Job<'_, '_>, builds| {
            Labels::new(self.language, &self.path, &job.main, builds, &job.additions)
        };
        match (self.language.build)(&mut job) {
            Ok(runnable) => {
                let builds = runnable.builds.iter().map(|build| build.path().to_owned());
                let access = Access {
                    read: builds.chain(runnable.tool.homes).collect(),
                    ..Access::default()
                };
                let program = Program {
                    argv: runnable.argv,
                    sandbox: sandbox.then_some(access),
                    ..Program::default()
                };
                Ok(Built { program, labels: labels(&job, runnable.builds) })
            }
            Err(Trouble { fault, message }) => {
                // An error that names none of the user's files comes from a broken toolchain.
                let names_local = self.locals.iter().any(|local| {
                    local
                        .0
                        .file_name()
                        .is_some_and(|name| message.contains(&*name.to_string_lossy()))
                });
                let is_users =
                    message.contains(STAGED) || names_local || message.starts_with(GAVE_UP);
                let message = labels(&job, Vec::new()).relabel(&message);
                let lines: Vec<_> =
                    message.trim().lines().take(30).map(|line| text::clip(line, 300)).collect();
                Err(Trouble {
                    fault: if is_users { fault } else { Fault::Judge },
                    message: lines.join("\n"),
                })
            }
        }
    }
}

/// One build, as a language sees it.
pub(super) struct Job<'a, 's> {
    pub(super) source: &'a Source,
    pub(super) purpose: Purpose<'a>,
    /// The copy's path in the build's folder.
    pub(super) main: PathBuf,
    additions: Vec<String>,
    pub(super) workshop: &'a Workshop,
    pub(super) session: &'a mut Session<'s>,
}

impl<'a> Job<'a, '_> {
    /// The function to call. A command has none.
    pub(super) fn entry(&self) -> Option<&'a Definition> {
        match self.purpose {
            Purpose::Command => None,
            Purpose::Judge(entry) | Purpose::Measure(entry) => Some(&entry.definition),
        }
    }

    pub(super) fn is_measuring(&self) -> bool {
        matches!(self.purpose, Purpose::Measure(_))
    }

    pub(super) fn tool(&self, spec: &'static ToolSpec) -> Result<Tool, Trouble> {
        self.workshop.tool(spec)
    }

    /// Puts code before the first line, so that line numbers stay. Messages leave it out.
    pub(super) fn prefix(&mut self, text: &mut String, code: String) {
        text.insert_str(0, &code);
        self.additions.extend((!code.is_empty()).then_some(code));
    }

    /// A recipe that starts with `text` as the copy, and the local files around it.
    pub(super) fn stage(&self, text: &str) -> Recipe {
        let add = |recipe: Recipe, (path, text): &(PathBuf, String)| {
            recipe.file(normalise(&self.main.with_file_name(path)), &**text)
        };
        self.source.locals.iter().fold(Recipe::default(), add).file(&self.main, text)
    }

    pub(super) fn build(&mut self, recipe: Recipe) -> Result<build::Entry, Trouble> {
        self.workshop.build(recipe, self.session)
    }

    /// An error in the user's file that the judge finds itself.
    pub(super) fn reject(&self, why: &str) -> Trouble {
        Trouble::build(format!("{}: {why}", self.main.display()))
    }
}

fn read_text(path: &Path) -> Result<String, String> {
    // Opening a pipe would wait for ever.
    if fs::metadata(path).is_ok_and(|meta| !meta.is_file()) {
        return Err(format!("cannot read {}: it is not a readable, ordinary file", path.display()));
    }
    let bytes = files::read(path, MAX_BYTES).map_err(|error| error.to_string())?;
    Ok(decode_lossy(&bytes).replace("\r\n", "\n").replace('\r', "\n"))
}

/// Follows includes from file to file.
fn local_files(path: &Path, text: &str, language: &Language) -> Vec<(PathBuf, String)> {
    let is_code = |path: &Path| {
        Language::of_extension(path).is_some()
            || path
                .extension()
                .is_some_and(|found| HEADER_EXTENSIONS.iter().any(|known| found == *known))
    };
    let mut found: Vec<(PathBuf, String)> = Vec::new();
    let mut pending: Vec<PathBuf> =
        (language.includes)(text).into_iter().map(PathBuf::from).collect();
    while let Some(local) = pending.pop().filter(|_| found.len() < MAX_LOCAL_FILES) {
        let local = normalise(&local);
        if local.is_absolute() || found.iter().any(|known| known.0 == local) {
            continue;
        }
        let real = path.with_file_name(&local).canonicalize().ok().filter(|real| is_code(real));
        if let Some(text) = real.and_then(|real| read_text(&real).ok()) {
            pending
                .extend((language.includes)(&text).iter().map(|next| local.with_file_name(next)));
            found.push((local, text));
        }
    }
    found
}

/// Resolves `.` and `..` by the names alone.
fn normalise(path: &Path) -> PathBuf {
    let mut normal = PathBuf::new();
    for part in path.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if normal.file_name().is_some() => drop(normal.pop()),
            part => normal.push(part),
        }
    }
    normal
}
