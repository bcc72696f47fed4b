//! Settles how a source file is called: as on LeetCode, as a command, or in a form of its own.

use super::fitting::{Finding, Fitting};
use super::{Mode, Submission};
use crate::board::format::Format;
use crate::process::Session;
use crate::rules::{Dimensions, Edges, Variant};
use crate::solution::build::Builder;
use crate::solution::code::{EntryFunction, Sibling};
use crate::solution::form::{Adapter, Container, StepFunction, Survey};
use crate::solution::language::{CandidateFile, Language};
use crate::trouble::Trouble;

/// How many functions are tried as the step.
const MOST_STEPS: usize = 4;

/// The submission, with all that it takes to call it.
pub(crate) fn settle(
    asked: &Submission,
    builder: &Builder,
    session: &mut Session<'_>,
) -> Result<Submission, Trouble> {
    let (file, setup) = (&asked.file, &*asked.options);
    let given = file.adapter.clone();
    let plain = asked.with_file(file.clone().with_adapter(None));
    let named = plain.entry();
    let is_settled = || match &named {
        None => setup.entry.is_some(),
        Some(_) if setup.variant.edges == Edges::None => true,
        Some(named) => {
            setup.container != Some(Container::Numpy) && is_leetcodes(file, named, setup)
        }
    };
    if setup.mode == Some(Mode::Command) || given.is_none() && is_settled() {
        return Ok(plain);
    }
    let siblings = file.siblings();
    let survey = &survey(file, &siblings);
    let wanted = named.as_ref().filter(|_| setup.entry.is_some()).map(|entry| &entry.function);
    let steps = survey.steps(wanted);
    let mut fitting = Fitting::new(file, survey, &plain, builder, session);
    match given {
        Some(adapter) => through(&mut fitting, &adapter, &steps),
        None => among(&mut fitting, &steps),
    }
}

fn survey<'a>(file: &'a CandidateFile, siblings: &'a [Sibling]) -> Survey<'a> {
    let files = [&file.source].into_iter().chain(siblings.iter().map(|it| &*it.source));
    Survey::new(files.collect(), file.language.templates)
}

fn is_leetcodes(
    file: &CandidateFile,
    named: &EntryFunction,
    setup: &super::CandidateOptions,
) -> bool {
    let survey = survey(file, &[]);
    // Which of several the compiler sees is found out later.
    let others =
        file.source.outline.functions.iter().filter(|it| setup.entry.is_none() && !it.is_alias);
    [&named.function].into_iter().chain(others).any(|function| survey.is_leetcodes(function))
}

/// Whether a file has a function that looks like the step, under whatever name.
pub(super) fn shows_step(file: &CandidateFile) -> bool {
    survey(file, &[]).shows_step()
}

/// Whether a file's code reads a board from stdin, as a command does.
pub(super) fn reads_board(file: &CandidateFile) -> bool {
    survey(file, &[]).reads_board()
}

/// An adapter to start from, for a file that the judge could not call.
pub(crate) fn first_guess(file: &CandidateFile) -> String {
    let siblings = file.siblings();
    let survey = survey(file, &siblings);
    survey.first_guess(survey.steps(None).first())
}

/// With `--adapter`, there is only the question whether it fits.
fn through(
    fitting: &mut Fitting<'_, '_>,
    adapter: &Adapter,
    steps: &[StepFunction],
) -> Result<Submission, Trouble> {
    let step = steps.iter().find(|step| adapter.calls(fitting.survey, step));
    let dimensions = match fitting.setup.variant.dimensions {
        Dimensions::Any => adapter.dimensions().unwrap_or_default(),
        asked => asked,
    };
    let variant = Variant { dimensions, ..fitting.setup.variant };
    fitting.try_adapter(adapter, step, variant)?.map_err(|why| {
        let name = adapter.file.as_deref().unwrap_or_default();
        Trouble::judge(format!("the adapter {name} does not fit this file: {why}"))
    })
}

fn among(fitting: &mut Fitting<'_, '_>, steps: &[StepFunction]) -> Result<Submission, Trouble> {
    let Fitting { survey, setup, .. } = *fitting;
    let is_program = setup.runs_main();
    let is_asked_for = setup.options.command.io != Format::Json
        || setup.options.command.batch
        || setup.options.command.lenient;
    if is_program && (is_asked_for || survey.reads_board()) {
        return Ok(setup.clone());
    }
    let (mut wrong, mut complaint, mut tried) = (None::<(&StepFunction, Submission)>, None, 0);
    for step in steps {
        let finding = match survey.waits(step) && setup.entry.is_none() {
            true => Finding::NoForm("it prompts or pauses".into()),
            false if tried == MOST_STEPS => break,
            false => fitting.try_step(step)?,
        };
        tried += usize::from(!matches!(finding, Finding::NoForm(_)));
        match finding {
            // The outer function has a mistake, or is no step at all.
            Finding::Right(_) if wrong.as_ref().is_some_and(|(outer, _)| outer.calls(step)) => {
                let why = format!(
                    "it is right, but {} calls it and is not",
                    wrong.expect("it was just tested").0.label
                );
                return Err(cannot_call(fitting, Some(step), &why));
            }
            Finding::Right(setup) | Finding::Unbuilt(setup) | Finding::LikeLife(setup) => {
                return Ok(setup);
            }
            // Another function that happens to be right must not stand in for the step.
            Finding::Wrong(setup) if step.has_rule && step.has_telling_name => return Ok(setup),
            Finding::Wrong(setup) => wrong = wrong.or(Some((step, setup))),
            Finding::CannotTell(why) => return Err(cannot_call(fitting, Some(step), why)),
            Finding::Uncalled(why) | Finding::NoForm(why) => {
                // Of a demo and the step that it calls, the author wants to hear of the step.
                let is_better = |(outer, _): &(&StepFunction, _)| {
                    step.is_evident
                        && outer.calls(step)
                        && !(outer.is_evident && outer.has_telling_name)
                };
                complaint = complaint.filter(|it| !is_better(it)).or(Some((step, why)));
            }
        }
    }
    let is_meant =
        |step: &StepFunction| survey.has_usual_name(step) && !is_program || setup.entry.is_some();
    let other = survey.file_with_step().filter(|_| is_program);
    match (wrong, complaint, other) {
        (Some((_, setup)), ..) => Ok(setup),
        (_, Some((step, why)), _) if step.has_rule || is_meant(step) => {
            Err(cannot_call(fitting, Some(step), &why))
        }
        (.., Some(other)) => Err(Trouble::judge(format!(
            "the judge could not call this file: its step is in {}, so judge that one",
            other.display()
        ))),
        _ if survey.may_have_life() => {
            let why = "it found no function that takes just one step, and no main that reads a JSON board";
            Err(cannot_call(fitting, None, why))
        }
        _ => Ok(setup.clone()),
    }
}

/// The error for code that looks like Life, unless the file does not even build.
fn cannot_call(fitting: &mut Fitting<'_, '_>, step: Option<&StepFunction>, why: &str) -> Trouble {
    fitting.other_trouble().unwrap_or_else(|| {
        let Language { syntax, .. } = fitting.file.language;
        Trouble::judge(format!(
            "the judge could not call {}: {why}\nTo have it judged, finish the adapter below, save it, and pass it as --adapter adapter.{}.\n\n{}",
            step.map_or("this file", |step| &step.label),
            syntax.extensions[0],
            fitting.survey.first_guess(step)
        ))
    })
}
