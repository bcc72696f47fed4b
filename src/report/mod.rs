//! Renders a finished outcome, a file per format. Decides nothing.

mod audit;
mod ci_log;
#[cfg(feature = "cli")]
mod csv;
mod fix;
#[cfg(feature = "cli")]
mod format;
mod github;
mod gradescope;
#[cfg(feature = "cli")]
mod html;
mod human;
mod json;
#[cfg(feature = "cli")]
mod junit;
mod patch;
mod rerun;
#[cfg(all(test, feature = "cli"))]
mod tests;
mod view;
mod words;

pub(crate) use audit::render as render_audit;
pub(crate) use ci_log::defuse;
#[cfg(feature = "cli")]
pub(crate) use format::Format;
pub(crate) use human::{before_fix, feedback, first_verdict, render as render_human};
pub(crate) use json::to_json;
pub(crate) use patch::render as render_patch;
pub(crate) use rerun::shell_word;

/// How much the human report says.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Detail {
    Quiet,
    /// A failure fits one screen.
    Normal,
    /// All about one failure, for a reader who has no `-v`.
    Whole,
    Verbose,
}

/// Takes out colour codes.
pub(crate) fn plain(text: &str) -> String {
    anstream::adapter::strip_str(text).to_string()
}
