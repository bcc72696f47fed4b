//! An adapter that is ready to be built. It is added below the copy of the author's file, so it
//! sees all that the file defines, and no place in it is ever taken for one of the author's.

use super::templates::Templates;
use super::trim;
use crate::rules::Dimensions;
use crate::solution::code::{
    Document, EntryFunction, Function, Program, Role, Source, Splice, Syntax,
};
use crate::text::regex;

/// The environment variable that tells an adapter how many generations to take.
pub(crate) const STEPS_VARIABLE: &str = "LIFE_STEPS";

#[derive(Clone)]
pub(crate) struct Adapter {
    pub(crate) source: Source,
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
        Some(Self { source, function, step: None, file: None, trims: false })
    }

    /// The `--size` that its first line names.
    pub(crate) fn dimensions(&self) -> Option<Dimensions> {
        regex!(r"^.*--size ([\w-]+)").captures(self.source.text())?[1].parse().ok()
    }

    /// Whether its code has this name. JavaScript's private names are reached as strings.
    pub(crate) fn mentions(&self, name: &str) -> bool {
        let mut words =
            self.source.root().walk().filter(|it| matches!(it.role(), Role::Name | Role::Text));
        words.any(|it| it.text().trim_matches(['"', '\'']) == name)
    }

    /// Whether it can take several generations in one call.
    pub(crate) fn counts_steps(&self) -> bool {
        self.mentions(STEPS_VARIABLE)
    }

    /// For each of the author's files, the changes to its copy that let the adapter work. Those
    /// for the first also add the adapter.
    pub(super) fn splices(
        &self,
        files: &[&Source],
        templates: &'static Templates,
    ) -> Vec<Vec<Splice>> {
        let program = Program::new([files, &[&self.source]].concat());
        let gone = if self.trims { trim::unneeded(&program) } else { Vec::new() };
        let routines = program.routines.iter().map(|it| (it.node, it.name));
        // Letting a constant change would hide its author's own attempt to change it.
        let variables = program.variables.iter().filter(|it| it.is_shared());
        let variables = variables.filter(|it| {
            !it.is_constant
                || program.is_typed()
                || it.values.iter().all(|&value| {
                    Some(value) == it.initial || std::ptr::eq(value.source, &self.source)
                })
        });
        let used = routines
            .chain(variables.map(|it| (it.statement, it.name)))
            .filter(|(_, name)| self.mentions(name));
        let opened: Vec<_> =
            used.chain(program.types.iter().map(|it| (it.node, it.name))).collect();
        let for_file = |file: &&Source| {
            let removed: Vec<_> = gone
                .iter()
                .filter(|(source, _)| std::ptr::eq(*source, *file))
                .map(|(_, it)| it.clone())
                .collect();
            let mut splices = removed.clone();
            for (node, name) in opened.iter().filter(|(node, _)| std::ptr::eq(node.source, *file)) {
                for splice in (templates.open)(file, node.span(), name) {
                    if !removed.iter().any(|it| it.span.contains(&splice.span.start))
                        && !splices.contains(&splice)
                    {
                        splices.push(splice);
                    }
                }
            }
            splices
        };
        let mut splices: Vec<_> = files.iter().map(for_file).collect();
        splices[0]
            .push(Splice::insert(files[0].text().len(), format!("\n\n{}", self.source.text())));
        splices
    }
}
