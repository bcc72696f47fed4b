//! Builds and runs the file for a trial, and says whose fault it is if it does not build.

use std::path::Path;
use std::sync::Arc;

use super::fit::Fit;
use super::pen::Pen;
use super::survey::Survey;
use crate::board::{Answer, Board};
use crate::candidate::with_edges;
use crate::process::{Postponing, Session};
use crate::solution::build::Builder;
use crate::solution::code::{Node, Role, RoutineId, encloses, is_near};
use crate::solution::language::{Adapter, imports_library};
use crate::solution::prepare::Prepared;
use crate::solution::{Contract, Submission};
use crate::trouble::{Fault, Trouble};

/// The standard classes that course work uses most, and so misspells.
const STANDARD: [&str; 12] = [
    "System",
    "String",
    "Math",
    "Arrays",
    "ArrayList",
    "List",
    "Scanner",
    "Random",
    "Thread",
    "Integer",
    "Console",
    "std",
];

pub(super) enum Outcome {
    Ran(Fit),
    /// The file does not build, for a mistake of its own.
    Unbuilt,
    /// The adapter does not build or load, for this reason.
    Unfit(String),
}

/// How the file builds with an adapter that calls nothing.
#[derive(Clone)]
pub(super) enum Alone {
    Builds,
    /// It imports a library that the machine lacks.
    LacksLibrary(Trouble),
    /// The judge cannot build it, and that is no fault of the author's.
    Limit(Trouble),
    Mistake(Trouble),
}

pub(super) struct Runner<'s, 'a, 'x> {
    survey: &'s Survey<'a>,
    asked: &'s Submission,
    builder: &'s Builder,
    session: &'s mut Session<'x>,
    /// Whether the code that the turn does not need is left out.
    pub(super) trims: bool,
    pub(super) has_run: bool,
    alone: Option<Alone>,
}

impl<'s, 'a, 'x> Runner<'s, 'a, 'x> {
    pub(super) fn new(
        survey: &'s Survey<'a>,
        asked: &'s Submission,
        builder: &'s Builder,
        session: &'s mut Session<'x>,
    ) -> Self {
        Self { survey, asked, builder, session, trims: false, has_run: false, alone: None }
    }

    /// The file, called through an adapter that the judge wrote.
    pub(super) fn through(&self, text: String, step: RoutineId) -> Submission {
        let adapter = Adapter::new(text, self.asked.file.source.syntax);
        Submission { contract: Some(Contract::Return), ..self.with_adapter(adapter, Some(step)) }
    }

    pub(super) fn with_adapter(
        &self,
        adapter: Option<Adapter>,
        step: Option<RoutineId>,
    ) -> Submission {
        let step = step.map(|step| &self.survey.program.routines[step]);
        let label = step.map(|step| match self.survey.is_in_own_file(step.node) {
            true => step.label(),
            false => format!("{} of {}", step.label(), step.node.source.document.name.display()),
        });
        let adapter = adapter.map(|it| Arc::new(Adapter { step: label, trims: self.trims, ..it }));
        let file = self.asked.file.clone().in_own_form(adapter);
        Submission { entry: step.map(|step| step.full_name()), ..self.asked.with_file(file) }
    }

    pub(super) fn fit(
        &mut self,
        submission: &Submission,
        boards: &[Board],
    ) -> Result<Outcome, Trouble> {
        let ran = self.quietly(|builder, session| {
            let prepared = Prepared::new(submission, builder, session)?;
            let solution = prepared.solution().cloned();
            let candidate = with_edges(prepared.into_candidate(), submission.variant);
            let mut fit = Fit::of(&*candidate, submission.variant, boards, session)?;
            fit.excuses = solution.map(|it| it.excuses().clone()).unwrap_or_default();
            Ok(fit)
        });
        let error = match ran {
            Ok(fit) => {
                self.has_run = true;
                return Ok(Outcome::Ran(fit));
            }
            Err(error) => self.unless_stopped(error)?,
        };
        match self.alone()? {
            Alone::Mistake(_) => Ok(Outcome::Unbuilt),
            Alone::Limit(limit) => Err(limit),
            // What the step itself needs cannot be left out.
            Alone::LacksLibrary(lack)
                if !self.has_run
                    && (error.fault == Fault::Judge || !error.locations.is_empty()) =>
            {
                Err(lack)
            }
            Alone::Builds if error.fault == Fault::Judge => Err(error),
            Alone::Builds | Alone::LacksLibrary(_) => Ok(Outcome::Unfit(error.message)),
        }
    }

    /// The answer to one board, if there is one.
    pub(super) fn answer(
        &mut self,
        submission: &Submission,
        board: &Board,
    ) -> Result<Option<Answer>, Trouble> {
        let replies = self.quietly(|builder, session| {
            let candidate = Prepared::new(submission, builder, session)?.into_candidate();
            candidate.step(std::slice::from_ref(board), session)
        });
        match replies {
            Ok(replies) => Ok(replies.into_iter().next().map(|reply| reply.answer)),
            Err(error) => self.unless_stopped(error).map(|_| None),
        }
    }

    /// Leaves out the code that needs a library, if the file imports one that is missing.
    pub(super) fn trim_if_needed(&mut self) -> Result<(), Trouble> {
        let program = &self.survey.program;
        if imports_library(program)
            && (program.is_typed()
                || !program.files[0].facts.errors.is_empty()
                || program.files[0].mentions("</"))
        {
            self.trims = matches!(self.alone()?, Alone::LacksLibrary(_));
        }
        Ok(())
    }

    pub(super) fn alone(&mut self) -> Result<Alone, Trouble> {
        if let Some(known) = &self.alone {
            return Ok(known.clone());
        }
        let text = Pen::new(self.survey, &Default::default()).unfinished("the step");
        let submission = self.with_adapter(Adapter::new(text, self.asked.file.source.syntax), None);
        let alone = match self
            .quietly(|builder, session| Prepared::new(&submission, builder, session).map(drop))
        {
            Ok(()) => Alone::Builds,
            Err(error) => {
                let error = self.unless_stopped(error)?;
                self.cause(error)
            }
        };
        Ok(self.alone.insert(alone).clone())
    }

    /// Why the file does not build. Only an import of a missing library excuses an error, and only
    /// one about a name that is not the author's.
    fn cause(&self, error: Trouble) -> Alone {
        let program = &self.survey.program;
        let shows_no_slip = program.files[0].facts.errors.is_empty() && program.misspelt.is_empty();
        let node = self.faulty_node(&error);
        let unknown = node.filter(|_| program.is_typed()).and_then(|node| self.unknown_name(node));
        let import = node.filter(|&it| is_in_import(it));

        let is_about_library = error.fault == Fault::Judge
            || import.is_some()
            || unknown.is_some()
            || is_from_linker(&error)
            || !program.is_typed();
        if imports_library(program) && is_about_library && (shows_no_slip || program.is_typed()) {
            let lack = needs(unknown.unwrap_or("a library"), error);
            // Leaving code out could hide a mistake that shows in it.
            return if shows_no_slip { Alone::LacksLibrary(lack) } else { Alone::Limit(lack) };
        }
        if let Some(module) = import.and_then(module_beside) {
            return Alone::Limit(needs(&format!("the rest of its project, with {module}"), error));
        }
        if error.fault == Fault::Judge {
            return Alone::Limit(error);
        }
        // A course's own class, such as `StdDraw`, needs no import.
        let is_class = |name: &&str| {
            name.starts_with(char::is_uppercase) && !node.is_some_and(is_in_bare_call)
        };
        match unknown.filter(is_class) {
            Some(name) if shows_no_slip => Alone::Limit(needs(name, error)),
            _ => Alone::Mistake(error),
        }
    }

    fn faulty_node(&self, error: &Trouble) -> Option<Node<'a>> {
        let place = error.locations.first().filter(|it| it.cell.is_none())?;
        let file = self.survey.program.files.iter().find(|it| it.document.name == place.file)?;
        // A linker gives only the line, so its place may be in the indent.
        let rest = file.text().get(file.document.offset(place)..)?;
        let at = file.text().len() - rest.trim_start().len();
        Some(file.root().covering(&(at..at + 1)))
    }

    /// The name at a node, if it is a class, a namespace or a function that is defined nowhere and
    /// is no slip of the keys.
    fn unknown_name(&self, node: Node<'a>) -> Option<&'a str> {
        let program = &self.survey.program;
        // Some compilers point at the dot after the name.
        let node =
            node.parent().filter(|_| node.is(Role::Sign)).and_then(Node::first).unwrap_or(node);
        let name = node.text();
        let is_object = node.parent().is_some_and(|it| {
            it.first() == Some(node) && matches!(it.role(), Role::Member | Role::Call)
        });
        let is_type =
            node.is_field(&["type"]) || node.parent().is_some_and(|it| it.is(Role::Other));
        // The `IGame` of `class Game : IGame` is in another file.
        let is_inherited = node.source.facts.spans("heritage").any(|it| encloses(it, node.span()));
        let is_near_own = match is_type && name.starts_with(char::is_uppercase) {
            true => program.nearly_defines_type(name) && !is_inherited,
            false => program.nearly_defines(name),
        };
        let is_slip = is_near_own || STANDARD.iter().any(|it| *it == name || is_near(name, it));
        (node.is(Role::Name)
            && (is_object || is_type)
            && program.meaning(node).is_none()
            && !is_slip)
            .then_some(name)
    }

    /// Runs something whose warnings do not count. The run that is judged gives its own.
    fn quietly<T>(&mut self, run: impl FnOnce(&'s Builder, &mut Session<'x>) -> T) -> T {
        let (warnings, was_detailed) = (self.session.warnings.clone(), self.session.detailed);
        self.session.detailed = true;
        let result = run(self.builder, self.session);
        (self.session.warnings, self.session.detailed) = (warnings, was_detailed);
        result
    }

    /// An error to look into, unless it only tells that the run was stopped.
    fn unless_stopped(&self, error: Trouble) -> Result<Trouble, Trouble> {
        match (self.session.cancelled)() || self.session.postponing == Postponing::Done {
            true => Err(error),
            false => Ok(error),
        }
    }

    pub(super) fn warn(&mut self, warning: String) {
        self.session.warnings.insert(warning);
    }
}

/// The judge's error for a file that needs code which it does not have.
fn needs(name: &str, error: Trouble) -> Trouble {
    if error.fault == Fault::Judge {
        return error;
    }
    let message = format!(
        "the file needs {name}, which the judge does not have\nIf it is a course's file, put it beside yours or pass it as --with FILE.\n\n{}",
        error.message
    );
    Trouble { locations: error.locations, ..Trouble::judge(message) }
}

/// The name that an import fails at, if a file or a folder of that name is near the one that
/// imports it. The import then fails because the judge builds one file, and not a whole project.
fn module_beside(failed: Node<'_>) -> Option<&str> {
    let file = failed.source;
    let is_near = |name: &&str| {
        let folders = [Path::new(name).to_owned(), Path::new("..").join(name)];
        file.files_in(Path::new("")).iter().any(|it| it.file_stem().is_some_and(|it| it == *name))
            || folders.iter().any(|folder| !file.files_in(folder).is_empty())
    };
    // A bundler fails at the path of a file that is missing, or is no code, as a style sheet is.
    let path = failed.ancestors().find(|it| it.is(Role::Text) && it.text().contains("./"));
    let name = Some(failed).filter(|it| it.is(Role::Name)).map(Node::text).filter(is_near);
    name.or(path.map(Node::text))
}

/// A linker gives only the line. It misses a library whose headers are there.
fn is_from_linker(error: &Trouble) -> bool {
    error.locations.first().is_some_and(|place| place.column.is_none())
}

fn is_in_import(node: Node<'_>) -> bool {
    node.is(Role::Import) || node.ancestors().any(|it| it.is(Role::Import))
}

/// Whether a name is that of a call with no object, as in C#'s `Draw()`.
fn is_in_bare_call(name: Node<'_>) -> bool {
    name.parent().is_some_and(|call| call.is(Role::Call) && call.receiver().is_none())
}
