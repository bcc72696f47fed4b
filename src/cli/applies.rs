//! Refuses flags that cannot apply to a run's edges or to its candidates.

use std::sync::Arc;

use crate::board::format::Format;
use crate::candidate::Placeholder;
use crate::error::{Error, Result};
use crate::rules::{Edges, Variant};
use crate::runner::{Settings, Spec};
use crate::solution::language::{Container, Language};
use crate::solution::{CandidateOptions, Contract, Submission};
use crate::text;

pub(super) const LENIENT: &str =
    "--lenient: a command has to print one list of pairs and nothing else";

/// The error for a flag, followed by the reason, that cannot go with `--edges none`.
pub(super) fn not_on_plane(flag_and_reason: &str) -> Error {
    Error::new(format!("the edges `none` cannot go with {flag_and_reason}"))
}

pub(super) fn check_flags(settings: &Settings, variant: Variant) -> Result<()> {
    let CandidateOptions { command, contract, container, .. } = &settings.options;
    let clashes = [
        (command.io != Format::Json, "another --io: a command gets a JSON list of pairs"),
        (command.lenient, LENIENT),
        (command.symbols.is_some(), "--dead or --live: a command prints a JSON list of pairs"),
        (
            contract.is_some_and(|contract| contract != Contract::Return),
            "this --contract: a function has to return its cells",
        ),
        (*container == Some(Container::Numpy), "this --pass: a function gets a set of cells"),
        (
            settings.extras.complexity,
            "--complexity or --require-constant-space: they measure a function on growing boards",
        ),
    ];
    match clashes.into_iter().find(|(clashes, _)| *clashes && variant.edges == Edges::None) {
        Some((_, why)) => Err(not_on_plane(why)),
        None => Ok(()),
    }
}

pub(super) fn check_candidates(
    options: &CandidateOptions,
    variant: Variant,
    specs: &[Spec],
) -> Result<()> {
    specs.iter().try_for_each(|spec| check_placeholders(spec, options, variant))?;
    let options = &Arc::new(CandidateOptions { variant, ..options.clone() });
    // These closures parse each file, so they are called only for the flags that need it.
    let solutions = || {
        specs.iter().filter_map(|spec| {
            let submission = Submission::as_asked(spec.file(options)?, options.clone());
            (!submission.is_command()).then_some((spec, submission.file.language))
        })
    };
    if variant.edges == Edges::None {
        for (spec, language) in solutions() {
            let name = text::one_line(&spec.name()).into_owned();
            language.check_takes_cells().map_err(|why| Error::new(format!("{name}: {why}")))?;
        }
    }
    let files = || specs.iter().filter_map(|spec| spec.file(options));
    if let Some(adapter) = &options.adapter
        && !files().any(|file| options.adapter_for(file.language).is_some())
    {
        let name = adapter.file.as_deref().unwrap_or_default();
        return Err(Error::new(format!(
            "the adapter {name} is in another language than every candidate"
        )));
    }
    let takes_arrays = |language: &&Language| language.templates.offers(Container::Numpy);
    if options.container == Some(Container::Numpy)
        && !files().any(|file| takes_arrays(&file.language))
    {
        let labels = Language::all().filter(takes_arrays).map(|language| language.label);
        return Err(Error::new(format!(
            "--pass says what a {} function is given, and no candidate is one",
            text::list(labels, "or")
        )));
    }
    Ok(())
}

fn check_placeholders(spec: &Spec, options: &CandidateOptions, variant: Variant) -> Result<()> {
    let Spec::Command(_, program) = spec else { return Ok(()) };
    for placeholder in Placeholder::ALL.into_iter().filter(|it| it.is_in(program)) {
        let written = placeholder.as_written();
        if options.command.batch && placeholder != Placeholder::Steps {
            let why = "one process takes many boards";
            return Err(Error::new(format!("--batch cannot go with {written}: {why}")));
        }
        let is_side = matches!(placeholder, Placeholder::Rows | Placeholder::Cols);
        if variant.edges == Edges::None && is_side {
            return Err(not_on_plane(&format!("{written}: the plane has no sides")));
        }
    }
    Ok(())
}
