//! Fills in a language's templates for an adapter.

use super::survey::Survey;
use crate::solution::language::Templates;
use crate::text::regex;
use regex_lite::Captures;
use std::collections::BTreeSet;

/// The adapter's own variables.
const NAMES: [&str; 9] =
    ["board", "rows", "cols", "r", "c", "next", "result", "generations", "generation"];

/// It gives the adapter's variables names that hide none of the author's.
pub(super) struct Pen<'s, 'a> {
    survey: &'s Survey<'a>,
    pub(super) templates: &'static Templates,
    names: Vec<(&'static str, String)>,
}

impl<'s, 'a> Pen<'s, 'a> {
    pub(super) fn new(survey: &'s Survey<'a>, taken: &BTreeSet<String>) -> Self {
        let unused = |name: &'static str| {
            let mut unused = name.to_owned();
            while taken.contains(&unused) || survey.program.hides(&unused) {
                unused.push('_');
            }
            (name, unused)
        };
        Self { survey, templates: survey.templates, names: NAMES.map(unused).into() }
    }

    /// Puts values in a template's braces. A value of many lines is indented as its first is.
    pub(super) fn fill(&self, template: &str, values: &[(&str, &str)]) -> String {
        let own = self.names.iter().map(|(name, unused)| (*name, &**unused));
        let values: Vec<_> = values.iter().copied().chain(own).collect();
        let value = |found: &Captures<'_>| match values.iter().find(|(name, _)| *name == &found[2])
        {
            Some((_, value)) => {
                let indent = found.get(1).map_or("", |indent| indent.as_str());
                format!("{indent}{}", value.replace('\n', &format!("\n{indent}")))
            }
            None => found[0].to_owned(),
        };
        regex!(r"(?m)(^[ \t]+)?\{(\w+)\}").replace_all(template, value).into_owned()
    }

    pub(super) fn text(&self, template: &str) -> String {
        self.fill(template, &[])
    }

    /// An adapter that calls nothing, for its user to finish.
    pub(super) fn unfinished(&self, step: &str) -> String {
        let todo = format!(
            "{} Call {step} on the board here, and return the next board.",
            self.templates.comment
        );
        let is_bare = self
            .survey
            .program
            .routines
            .iter()
            .any(|it| it.function.is_some_and(|it| it.owners.is_empty()));
        self.framed(
            "The board is rows of 0 and 1.",
            &[self.text(self.templates.sizes), todo, self.board_as_given()],
            is_bare,
        )
    }

    /// Returns a board of these sides, with `value` for the cell at `{r}` and `{c}`.
    pub(super) fn answer(&self, [height, width]: [String; 2], value: &str) -> String {
        let values = [("height", &*height), ("width", &*width), ("value", value)];
        self.fill(self.templates.answer, &values)
    }

    /// Returns a copy of the judge's board.
    pub(super) fn board_as_given(&self) -> String {
        let sides = ["{rows}", "{cols}"].map(|side| self.text(side));
        self.answer(sides, &self.text("{board}[{r}][{c}]"))
    }

    pub(super) fn framed(&self, comment: &str, lines: &[String], is_bare: bool) -> String {
        let frame = self.templates.bare_frame.filter(|_| is_bare).unwrap_or(self.templates.frame);
        // Any spelling of the name will do, so the adapter takes one that the author has not.
        let usual = self.survey.program.files[0].syntax.entry_name;
        let spellings = [usual, "game_of_life", "gameoflife"];
        let name =
            spellings.into_iter().find(|name| !self.survey.program.defines(name)).unwrap_or(usual);
        let body =
            lines.iter().filter(|line| !line.is_empty()).cloned().collect::<Vec<_>>().join("\n");
        let mode = if regex!(r"\bawait\b").is_match(&body) { "async " } else { "" };
        let code = self.fill(frame, &[("name", name), ("body", &body), ("async", mode)]);
        format!("{} {comment}\n{code}\n", self.templates.comment)
    }
}
