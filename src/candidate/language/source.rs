//! A user's source file. It is read once, and only a copy of it is built.

use std::path::{Component, Path, PathBuf};

use super::build_error::without_driver;
use super::entry::Definition;
use super::job::Job;
use super::local_files::{local_files, read_text};
use super::{Entry, Labels, Language, STAGED, staged_name};
use crate::board::Marked;
use crate::candidate::build::GAVE_UP;
use crate::candidate::{Fault, Mode, Session, Setup, Trouble, Workshop};
use crate::process::Program;
use crate::process::sandbox::Access;
use crate::text;

pub(crate) struct Source {
    pub(super) path: PathBuf,
    pub(crate) language: &'static Language,
    /// As UTF-8 with `\n` line ends.
    pub(crate) text: String,
    /// The text with comments and strings blanked.
    pub(super) code: String,
    pub(super) definitions: Vec<Definition>,
    /// The local files that it includes, by their path from its folder.
    pub(super) locals: Vec<(PathBuf, String)>,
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
        let quoted = "The cells are strings. They have to be the numbers 0 and 1.";
        marked
            .has_quoted_cells()
            .then_some(quoted)
            .or_else(|| (self.language.hint)(&self.code, marked))
    }

    /// Says what was looked for. A syntax error can hide the function, so one is shown too.
    pub(crate) fn nothing_to_judge(
        &self,
        options: &Setup,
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
            && let Err(Trouble { fault: Fault::Build, message: error, .. }) =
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
        let mut job = Job { source: self, purpose, main, prefix: String::new(), workshop, session };
        let labels = |job: &Job<'_, '_>, builds| {
            Labels::new(self.language, &self.path, &job.main, builds, &job.prefix)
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
            Err(Trouble { fault, message, .. }) => {
                // An error that names none of the user's files comes from a broken toolchain.
                let names_local = self.locals.iter().any(|local| {
                    local
                        .0
                        .file_name()
                        .is_some_and(|name| message.contains(&*name.to_string_lossy()))
                });
                let is_users =
                    message.contains(STAGED) || names_local || message.starts_with(GAVE_UP);
                let message = without_driver(&message, self, &job.main.to_string_lossy());
                let message = labels(&job, Vec::new()).relabel(&message);
                let lines: Vec<_> =
                    message.trim().lines().take(30).map(|line| text::clip(line, 300)).collect();
                Err(Trouble {
                    fault: if is_users { fault } else { Fault::Judge },
                    message: lines.join("\n"),
                    locations: Vec::new(),
                })
            }
        }
    }
}
