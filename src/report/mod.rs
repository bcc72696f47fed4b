//! Renders a finished outcome, a file per format. Decides nothing.

mod audit;
mod csv;
mod github;
mod html;
mod human;
mod json;
mod junit;
mod rerun;
mod view;
mod words;

pub(crate) use audit::render as render_audit;
pub(crate) use json::to_json;

use crate::outcome::Outcome;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Format {
    Human,
    Json,
    Junit,
    Github,
    Csv,
    Html,
}

/// How much the human report says.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Detail {
    Quiet,
    Normal,
    Verbose,
}

impl Format {
    /// The human report has colour codes, which the terminal's stream or [`plain`] takes out.
    pub(crate) fn render(self, outcome: &Outcome, detail: Detail) -> String {
        match self {
            Self::Human => human::render(outcome, detail),
            Self::Json => json::render(outcome),
            Self::Junit => junit::render(outcome),
            Self::Github => github::render(outcome),
            Self::Csv => csv::render(outcome),
            Self::Html => html::render(outcome),
        }
    }
}

pub(crate) fn plain(text: &str) -> String {
    anstream::adapter::strip_str(text).to_string()
}
