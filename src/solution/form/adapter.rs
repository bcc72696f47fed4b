//! An adapter that is ready to be built. It is added below the copy of the author's file, so it
//! sees all that the file defines, and no place in it is ever taken for one of the author's.

use super::guess::StepFunction;
use super::survey::{Reachable, Survey};
use super::templates::Templates;
use super::words::{WordList, words};
use crate::rules::Dimensions;
use crate::solution::code::{Document, EntryFunction, Function, Source, Splice, Syntax};
use crate::text::regex;

#[derive(Clone)]
pub(crate) struct Adapter {
    pub(crate) syntax: &'static Syntax,
    pub(crate) text: String,
    /// Its `gameOfLife`. It has no place in the author's file.
    pub(crate) function: Function,
    /// The label of the step that it calls.
    pub(crate) step: Option<String>,
    /// The file that it was read from, unless the judge wrote it.
    pub(crate) file: Option<String>,
    /// Whether the author's code that it does not need is left out of the build.
    pub(crate) trims: bool,
}

impl Adapter {
    /// `None` if the text has no `gameOfLife`.
    pub(crate) fn new(text: String, syntax: &'static Syntax) -> Option<Self> {
        let source = Source::new(Document::of_text("", &text), syntax);
        let mut function = EntryFunction::find(&source, None)?.function;
        (function.at, function.span, function.body) = Default::default();
        function.owners.iter_mut().for_each(|owner| owner.span = function.span.clone());
        Some(Self { syntax, text, function, step: None, file: None, trims: false })
    }

    /// The `--size` that its first line names.
    pub(crate) fn dimensions(&self) -> Option<Dimensions> {
        regex!(r"^.*--size ([\w-]+)").captures(&self.text)?[1].parse().ok()
    }

    fn code(&self) -> WordList {
        let code = self.text.lines().filter(|line| !line.trim_start().starts_with(['/', '#']));
        // JavaScript's private names are reached as strings.
        code.flat_map(words).map(|word| word.trim_matches('"').to_owned()).collect()
    }

    pub(crate) fn calls(&self, survey: &Survey<'_>, step: &StepFunction) -> bool {
        self.code().contains(&survey.routines[step.routine].function.name)
    }

    /// For each of the author's files, the changes to its copy that let the adapter work. Those
    /// for the first also add the adapter.
    pub(crate) fn splices(
        &self,
        files: Vec<&Source>,
        templates: &'static Templates,
    ) -> Vec<Vec<Splice>> {
        let (survey, mut own) = (Survey::new(files, templates), Reachable::default());
        own.add(&self.code());
        let gone = match self.trims {
            true => survey.trimmed(own.clone()),
            false => vec![Vec::new(); survey.files.len()],
        };
        let routines =
            survey.routines.iter().map(|it| (it.file, &it.function.span, &it.function.name));
        // Letting a constant change would hide its author's own attempt to change it.
        let variables = (survey.variables.iter())
            .filter(|it| !it.declared.is_constant || it.assigned.is_empty() || templates.is_typed())
            .map(|it| (it.file, &it.span, &it.declared.name));
        let used = routines.chain(variables).filter(|(.., name)| own.names.contains(*name));
        let mut splices = gone.clone();
        for (file, span, name) in
            used.chain(survey.types.iter().map(|it| (it.file, &it.span, &it.name)))
        {
            for splice in (templates.open)(survey.files[file], span, name) {
                let is_gone = gone[file].iter().any(|it| it.span.contains(&splice.span.start));
                if !is_gone && !splices[file].contains(&splice) {
                    splices[file].push(splice);
                }
            }
        }
        let end = survey.files[0].text().len();
        splices[0].push(Splice::insert(end, format!("\n\n{}", self.text)));
        splices
    }
}
