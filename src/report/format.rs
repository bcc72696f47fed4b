//! The formats of `--format` and `--report`.

use super::{Detail, ci_log, csv, github, gradescope, html, human, json, junit, patch};
use crate::outcome::Outcome;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Format {
    Human,
    Json,
    Junit,
    Github,
    Csv,
    Html,
    Patch,
    Gradescope,
    Gradebook,
}

impl Format {
    /// The human report has colour codes, which the terminal's stream or [`super::plain`] takes out.
    pub(crate) fn render(self, outcome: &Outcome, detail: Detail) -> String {
        match self {
            Self::Human => human::render(outcome, detail),
            Self::Json => json::render(outcome),
            Self::Junit => ci_log::MARKUP.apply(&junit::render(outcome)),
            Self::Github => github::render(outcome),
            Self::Csv => csv::render(outcome),
            Self::Html => ci_log::MARKUP.apply(&html::render(outcome)),
            Self::Patch => String::from_utf8_lossy(&patch::render(outcome)).into(),
            Self::Gradescope => gradescope::render(outcome),
            Self::Gradebook => String::from_utf8_lossy(&outcome.gradebook).into_owned(),
        }
    }

    /// Whether it has to go through [`ci_log::defuse`] on its way to a log. These formats have no way to
    /// escape a submission's text, and in a file they keep it as it is.
    pub(crate) fn is_raw(self) -> bool {
        matches!(self, Self::Human | Self::Csv | Self::Patch)
    }
}
