//! What a language's build function works with.

use std::path::{Component, Path, PathBuf};

use super::copies::Copies;
use super::{Built, CandidateFile, Runnable};
use crate::process::Session;
use crate::solution::build::{Artifact, BuildError, Builder, Recipe, Tool, ToolSpec};
use crate::solution::code::{EntryFunction, Function, Sibling, Source, Splice};
use crate::solution::language::Adapter;
use crate::trouble::Trouble;

/// The name of the copy that is built. Messages get the author's path back in its place.
pub(super) const STAGED: &str = "lj_solution";

/// What a build is for.
#[derive(Clone, Copy)]
pub(crate) enum Purpose<'a> {
    Judge,
    /// Judging without a check that LeetCode does not make, once a driver has asked for that.
    Lenient,
    /// Gauging time and space, which sanitizers would drown.
    Measure,
    /// Trying edits behind switches. It is built in the same way as the unedited file was.
    Search {
        like: Option<&'a Built>,
    },
}

/// One build, as a language sees it.
pub(super) struct Job<'a, 's> {
    pub(super) file: &'a CandidateFile,
    pub(super) source: &'a Source,
    pub(super) siblings: Vec<Sibling>,
    /// The function to call. A command has none.
    pub(super) entry: Option<&'a Function>,
    /// The author's own function, which differs from `entry` where an adapter calls it.
    pub(super) step: Option<&'a Function>,
    pub(super) purpose: Purpose<'a>,
    /// The copy's path in the build's folder.
    pub(super) main: PathBuf,
    pub(super) copies: Copies,
    /// Which of [`Self::first_that_builds`]'s recipes worked.
    pub(super) choice: usize,
    pub(super) builder: &'a Builder,
    pub(super) session: &'a mut Session<'s>,
}

impl<'a, 's> Job<'a, 's> {
    pub(super) fn new(
        file: &'a CandidateFile,
        siblings: Vec<Sibling>,
        entry: Option<&'a EntryFunction>,
        purpose: Purpose<'a>,
        builder: &'a Builder,
        session: &'a mut Session<'s>,
    ) -> Self {
        // The copy sits deep enough for every `../` of its includes to stay inside the build.
        let climb = |sibling: &Sibling| {
            sibling.path.components().take_while(|part| *part == Component::ParentDir).count()
        };
        let folder: PathBuf =
            std::iter::repeat_n("lj_up", siblings.iter().map(climb).max().unwrap_or(0)).collect();
        let source = &file.source;
        let main = folder.join(STAGED).with_extension(source.syntax.extensions[0]);
        let (step, copies) = (entry.map(|entry| &entry.function), Copies::default());
        let entry = step.map(|step| file.adapter.as_ref().map_or(step, |it| &it.function));
        Self {
            file,
            source,
            siblings,
            entry,
            step,
            purpose,
            main,
            copies,
            choice: 0,
            builder,
            session,
        }
    }

    pub(super) fn is_measuring(&self) -> bool {
        matches!(self.purpose, Purpose::Measure)
    }

    pub(super) fn is_searching(&self) -> bool {
        matches!(self.purpose, Purpose::Search { .. })
    }

    pub(super) fn tool(&self, spec: &'static ToolSpec) -> Result<Tool, Trouble> {
        self.builder.tool(spec)
    }

    /// Splices that blank the classes which share a name with the one that is judged.
    pub(super) fn blank_namesakes(&self, keep: &Function) -> Vec<Splice> {
        let keep = self.step.unwrap_or(keep);
        // An inherited function is called through a class that it is not in.
        let outermost = keep.owners.first().filter(|owner| !owner.span.is_empty());
        let at = outermost.map_or(keep.at, |owner| owner.span.start);
        let spans = self.source.outline.namesakes(&self.source.facts, at);
        spans.iter().map(|span| Splice::blank(self.source.text(), span)).collect()
    }

    /// A recipe that starts with the copy and its siblings, each with its splices applied.
    pub(super) fn stage(
        &mut self,
        own: Vec<Splice>,
        for_sibling: impl Fn(&Sibling) -> Vec<Splice>,
    ) -> Recipe {
        let mut for_adapter = self.adapter_splices().into_iter();
        // The adapter goes after what closes the author's last line, and before any further lines.
        let mut with = |own: Vec<Splice>| {
            let end = self.source.text().len();
            let (closing, others) =
                own.into_iter().partition(|it| it.span.start == end && !it.text.starts_with('\n'));
            [closing, for_adapter.next().unwrap_or_default(), others].concat()
        };
        self.copies = Copies::default();
        self.copies.add(self.main.clone(), self.source, with(own));
        for sibling in &self.siblings {
            let splices = with(for_sibling(sibling));
            self.copies.add(sibling.beside(&self.main), &sibling.source, splices);
        }
        self.copies.files().fold(Recipe::default(), |recipe, (path, text)| recipe.file(path, text))
    }

    pub(super) fn adapter(&self) -> Option<&'a Adapter> {
        self.file.adapter.as_deref().filter(|_| self.entry.is_some())
    }

    /// For the copy and then for each other file, what adds the adapter and lets it work.
    fn adapter_splices(&mut self) -> Vec<Vec<Splice>> {
        let Some(adapter) = self.adapter() else { return Vec::new() };
        let others = self.siblings.iter().map(|sibling| &*sibling.source);
        let templates = self.file.language.templates;
        if adapter.trims {
            let warning = "it uses a library that the judge lacks, so only the step was built";
            self.session.warnings.insert(warning.into());
        }
        adapter.splices(&[self.source].into_iter().chain(others).collect::<Vec<_>>(), templates)
    }

    /// The staged paths of the copy and of the siblings that `is_unit` picks. None looks like a flag.
    pub(super) fn units(&self, is_unit: impl Fn(&Sibling) -> bool) -> Vec<PathBuf> {
        let others = self.siblings.iter().filter(|sibling| is_unit(sibling));
        let others = others.map(|sibling| Path::new(".").join(sibling.beside(&self.main)));
        [self.main.clone()].into_iter().chain(others).collect()
    }

    pub(super) fn build(&mut self, recipe: &Recipe) -> Result<Artifact, BuildError> {
        self.builder.build(recipe, self.session)
    }

    /// Builds something of the judge's own, whose failure is never the author's fault.
    pub(super) fn build_own(&mut self, recipe: &Recipe) -> Result<Artifact, Trouble> {
        self.build(recipe).map_err(|error| match error {
            BuildError::Refused(output) => self.broken_toolchain(&output),
            BuildError::Stopped(trouble) => Trouble::judge(trouble.message),
        })
    }

    pub(super) fn broken_toolchain(&self, output: &str) -> Trouble {
        self.file.language.broken_toolchain(self.builder.confines(), output)
    }

    /// Tries `count` recipes in turn. If all are refused, the one with the fewest errors speaks.
    pub(super) fn first_that_builds(
        &mut self,
        count: usize,
        mut recipe: impl FnMut(&mut Self, usize) -> Result<Recipe, Trouble>,
    ) -> Result<Artifact, BuildError> {
        let choices = match self.purpose {
            Purpose::Search { like } => like.map_or(0..1, |like| like.choice..like.choice + 1),
            _ => 0..count,
        };
        let mut refusals = Vec::new();
        for choice in choices {
            self.choice = choice;
            let recipe = recipe(self, choice)?;
            match self.build(&recipe) {
                Err(BuildError::Refused(output)) => refusals.push(output),
                result => return result,
            }
        }
        let format = &self.file.language.errors;
        let fewest = refusals.into_iter().min_by_key(|output| format.count(output));
        Err(BuildError::Refused(fewest.unwrap_or_default()))
    }

    /// The program to run. Outside LeetCode's form, its driver is told to use stand-ins for windows,
    /// pauses and missing packages. In a search it does not report their use.
    pub(super) fn finish(self, runnable: Runnable) -> Built {
        let mut built =
            Built::new(runnable, self.file.language, self.copies, self.builder.confines());
        if self.file.has_own_form && self.entry.is_some() {
            let reports =
                if matches!(self.purpose, Purpose::Search { .. }) { "quiet" } else { "told" };
            built.program.env.push(("LJ_STAND_INS".into(), reports.into()));
        }
        (built.siblings, built.choice) = (self.siblings, self.choice);
        built
    }
}
