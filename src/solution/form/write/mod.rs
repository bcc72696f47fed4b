//! Writes the adapter for a form.

mod body;
mod grid;

use regex_lite::Captures;

use super::guess::{StepFunction, Wishes};
use super::model::{Form, Owner};
use super::survey::Survey;
use super::templates::Templates;
use crate::rules::Dimensions;
use crate::text::regex;

/// The adapter's own variables.
const NAMES: [&str; 12] = [
    "board", "rows", "cols", "r", "c", "next", "live", "cells", "spare", "life", "other", "result",
];

struct Writer<'a> {
    templates: &'static Templates,
    form: &'a Form,
    is_on_plane: bool,
}

impl Survey<'_> {
    /// The code of a `gameOfLife` that calls `step` in this form. It goes below the author's code.
    pub(crate) fn write(&self, step: &StepFunction, form: &Form, is_on_plane: bool) -> String {
        let writer = Writer { templates: self.templates, form, is_on_plane };
        let flag = match form.dimensions {
            Dimensions::Any => String::new(),
            size => format!(" It implies --size {size}"),
        };
        let comment = format!("Hands the judge's board to {}.{flag}", step.full_name);
        let is_bare = form.step.callee.owner == Owner::Global;
        self.framed(&comment, writer.body().join("\n").trim_start(), is_bare)
    }

    /// The adapter for a step's likeliest form, or else one for its user to finish.
    pub(crate) fn first_guess(&self, step: Option<&StepFunction>) -> String {
        if let Some(step) = step
            && let Some(form) = self.forms(step, Wishes::default()).first()
        {
            return self.write(step, form, false);
        }
        let (templates, name) = (self.templates, step.map_or("your step", |step| &step.full_name));
        let todo = format!(
            "{} Call {name} on the board here, and return the next board.",
            templates.comment
        );
        let answer = [("height", "{rows}"), ("width", "{cols}"), ("value", "{board}[{r}][{c}]")];
        let body = [templates.sizes, &todo, &fill(templates.answer, &answer)].join("\n");
        self.framed("The board is rows of 0 and 1.", body.trim_start(), false)
    }

    fn framed(&self, comment: &str, body: &str, is_bare: bool) -> String {
        let frame = self.templates.bare_frame.filter(|_| is_bare).unwrap_or(self.templates.frame);
        // Any spelling of the name will do, so the adapter takes one that the author has not.
        let is_free = |name: &&str| {
            self.named_type(name).is_none()
                && self.routines.iter().all(|it| it.function.name != *name)
        };
        let usual = self.files[0].syntax.entry_name;
        let name = [usual, "game_of_life", "gameoflife"].into_iter().find(is_free).unwrap_or(usual);
        let code = fill(frame, &[("name", name), ("body", body)]);
        let own = NAMES.map(|name| (name, self.unused(name)));
        let code = fill(&code, &own.each_ref().map(|(name, unused)| (*name, &**unused)));
        format!("{} {comment}\n{code}\n", self.templates.comment)
    }

    /// The name, with as many `_` after it as it takes to hide none of the author's.
    fn unused(&self, name: &str) -> String {
        let globals =
            self.variables.iter().filter(|it| it.class.is_none()).map(|it| &it.declared.name);
        let functions =
            self.routines.iter().filter(|it| it.class.is_none()).map(|it| &it.function.name);
        let namespaces = self.types.iter().map(|it| &it.name);
        let taken: Vec<_> = globals.chain(functions).chain(namespaces).collect();
        let mut name = name.to_owned();
        while taken.contains(&&name) {
            name.push('_');
        }
        name
    }
}

/// Puts the values in a template's braces. A value of many lines is indented as its first is.
fn fill(template: &str, values: &[(&str, &str)]) -> String {
    let value = |found: &Captures<'_>| match values.iter().find(|(name, _)| *name == &found[2]) {
        Some((_, value)) => {
            let indent = found.get(1).map_or("", |indent| indent.as_str());
            format!("{indent}{}", value.replace('\n', &format!("\n{indent}")))
        }
        None => found[0].to_owned(),
    };
    regex!(r"(?m)(^[ \t]+)?\{(\w+)\}").replace_all(template, value).into_owned()
}
