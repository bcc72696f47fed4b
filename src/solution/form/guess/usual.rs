//! Tells whether a function is meant in LeetCode's form.

use super::arguments::ParameterUse;
use super::names;
use super::steps::{exported_name, is_interactive};
use crate::solution::code::{Function, encloses};
use crate::solution::form::survey::{Routine, Survey};
use crate::solution::form::templates::Typing;
use crate::solution::form::words::has;

impl Survey<'_> {
    /// Whether a function of the author's own file has LeetCode's name and LeetCode's signature.
    pub(crate) fn is_leetcodes(&self, function: &Function) -> bool {
        if !function.has_usual_name() || exported_name(self.files[0], function).is_some() {
            return false;
        }
        let is_same = |it: &Routine<'_>| it.file == 0 && it.function.at == function.at;
        let (Some(index), Some(body)) = (self.routines.iter().position(is_same), &function.body)
        else {
            return true;
        };
        // What the grammar could not read is left to the compiler.
        let header = function.span.start..body.start;
        if function.is_alias || self.files[0].facts.errors.iter().any(|it| encloses(&header, it)) {
            return true;
        }
        let routine = &self.routines[index];
        let uses = self.parameter_uses(routine, false);
        let own = self.routines.iter().filter(|it| it.is_constructor && it.class == routine.class);
        let needs_arguments =
            !routine.is_static && own.map(|it| it.function.required).min() > Some(0);
        let is_class = routine.is_constructor
            || function.name.starts_with('G') && has(&routine.words, "this . ? =");
        let reach = self.reach(index);
        let only_repeats = has(&routine.words, "while | for")
            && !has(&routine.words, "] =")
            && reach.routines.len() > 1;
        let is_demo = only_repeats && is_interactive(&reach)
            || routine.parameters.iter().any(|it| names::suggests_count(&it.name));
        let has_signature = match self.templates.typing {
            // A type that is not understood, such as `auto`, is left to the compiler too.
            Typing::TypeFirst | Typing::NameFirst => {
                let is_text =
                    |kind: &str| kind.to_lowercase().contains("string") || kind == "char*";
                self.takes_usual_types(routine)
                    || uses == [ParameterUse::Unknown] && !is_text(&routine.parameters[0].kind)
            }
            typing => {
                // Python's `self` may have any name.
                let has_other_self =
                    typing == Typing::Undeclared && routine.is_static && routine.class.is_some();
                let count = 1 + usize::from(has_other_self);
                function.parameters.iter().any(|it| it.starts_with(['*', '.']))
                    || function.required <= count
                        && uses.iter().take(count).any(|it| *it == ParameterUse::Board)
            }
        };
        has_signature && !(needs_arguments || is_demo || is_class && !self.is_typed())
    }

    pub(super) fn takes_usual_types(&self, routine: &Routine<'_>) -> bool {
        let required = routine.parameters.iter().take(routine.function.required.max(1));
        let kinds: Vec<_> = required.map(|parameter| &*parameter.kind).collect();
        let pattern = regex_lite::Regex::new(self.templates.usual).expect("the pattern is valid");
        pattern.is_match(&kinds.join(","))
    }
}
