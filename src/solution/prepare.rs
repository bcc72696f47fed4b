//! Makes a candidate of a source file: a solution if it has the function, or else a command.

use super::Submission;
use super::driver::Solution;
use super::options::Mode;
use crate::candidate::{Candidate, Command};
use crate::process::Session;
use crate::solution::build::Builder;
use crate::solution::code::{EntryFunction, Function};
use crate::solution::language::{Language, Purpose};
use crate::text;
use crate::trouble::Trouble;

/// A source file that has been built.
pub(crate) enum Prepared<'a> {
    Solution(Solution<'a>),
    Command(Box<dyn Candidate>),
}

impl<'a> Prepared<'a> {
    pub(crate) fn new(
        submission: &Submission,
        builder: &'a Builder,
        session: &mut Session<'_>,
    ) -> Result<Self, Trouble> {
        let submission =
            submission.with_file(submission.file.clone().without_inactive(builder, session));
        if let Some(entry) = submission.entry() {
            return Solution::build(submission, entry, builder, session).map(Self::Solution);
        }
        if !submission.runs_main() {
            return Err(nothing_to_judge(&submission, builder, session));
        }
        let Submission { file, options, .. } = submission;
        let built = file.build(None, Purpose::Judge, builder, session)?;
        let description = format!("a {} command, on stdin and stdout", file.language.label);
        let command = options.command(built.program.clone(), Some(description));
        Ok(Self::Command(Command { built: Some(Box::new(built)), ..command }.into_candidate()))
    }

    pub(crate) fn solution(&self) -> Option<&Solution<'a>> {
        if let Self::Solution(solution) = self { Some(solution) } else { None }
    }

    pub(crate) fn into_candidate(self) -> Box<dyn Candidate + 'a> {
        match self {
            Self::Solution(solution) => Box::new(solution),
            Self::Command(command) => command,
        }
    }
}

/// Says what was looked for. A syntax error can hide the function, so one is shown too.
fn nothing_to_judge(
    submission: &Submission,
    builder: &Builder,
    session: &mut Session<'_>,
) -> Trouble {
    let Submission { file, options, .. } = submission;
    let (Language { label, usual, .. }, source) = (file.language, &file.source);
    if source.facts.tokens.is_empty() {
        return Trouble::build("the file is empty, or holds only comments");
    }
    let mut message = match (&options.entry, options.mode) {
        (Some(name), _) => format!("found no function named {name}"),
        (None, Some(Mode::Solution)) => format!("found no entry function, such as `{usual}`"),
        (None, _) => {
            format!("found no entry function, such as `{usual}`, and no main or script to run")
        }
    } + &format!(" in this {label} file");
    let mut names: Vec<_> =
        source.outline.functions.iter().take(8).map(Function::full_name).collect();
    // In a file that it cannot read, the grammar may take a `for` for a function.
    names.retain(|name| source.facts.errors.is_empty() || !source.syntax.outline.is_keyword(name));
    names.dedup();
    if !names.is_empty() {
        message += &format!("\nIt defines {}; --entry NAME picks one.", text::list(names, "and"));
    }
    if let Some(name) = EntryFunction::name_for_plane(source).filter(|_| options.entry.is_none()) {
        message += &format!("\nTo judge {name} on a set of live cells, pass --edges none.");
    }
    let names_it = source.text().to_lowercase().replace('_', "").contains("gameoflife");
    let may_hide_it = !source.facts.errors.is_empty();
    match may_hide_it.then(|| file.build(None, Purpose::Judge, builder, session)) {
        Some(Err(error)) if names_it && !error.locations.is_empty() => {
            Trouble { message: format!("{}\n{message}", error.message), ..error }
        }
        Some(Ok(_)) if options.entry.is_none() => Trouble::judge(format!(
            "the file builds, but the judge cannot read all of it, and {message}"
        )),
        _ => Trouble::build(message),
    }
}
