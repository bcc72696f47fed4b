//! What the search for a fix needs to know of a language.

use crate::source::Query;

/// The part of their query that languages like C share.
pub(super) const LIKE_C: &str = include_str!("like_c.scm");

pub(crate) struct Slips {
    /// Finds the places where slips happen. `repair/code.rs` lists the captures.
    pub(crate) query: Query,
    /// What starts a comment that lasts to the end of its line.
    pub(crate) comment: &'static str,
    pub(crate) and_or: [&'static str; 2],
    /// The operator that divides and rounds down.
    pub(crate) whole_division: &'static str,
    /// Whether indentation makes the blocks.
    pub(crate) is_indented: bool,
    /// Whether the compiler refuses a value of the wrong type.
    pub(crate) is_typed: bool,
    pub(crate) value: Switch,
    pub(crate) test: Switch,
    pub(crate) statement: Switch,
    /// How many pairs and threes of changes are tried. A slower language gets fewer.
    pub(crate) tries: usize,
}

/// Templates for code that runs one of several pieces, by the driver's setting for `{site}`.
#[derive(Clone, Copy)]
pub(crate) struct Switch {
    /// For setting 0, where `{code}` is the author's.
    pub(crate) first: &'static str,
    /// For each other `{setting}`.
    pub(crate) next: &'static str,
    /// Ends it. `{code}` is the author's again, which gives the others their type.
    pub(crate) last: &'static str,
}

/// The [`Slips`] of a language with C's `? :` and `if`, whose driver has the function `$at`.
macro_rules! like_c {
    ($at:literal, $query:expr) => {{
        use $crate::language::{Slips, Switch};
        const VALUE: Switch = Switch {
            first: concat!("(", $at, "({site}) == 0 ? ({code})"),
            next: concat!("\n: ", $at, "({site}) == {setting} ? ({code})"),
            last: "\n: ({code}))",
        };
        Slips {
            query: $query,
            comment: "//",
            and_or: ["&&", "||"],
            whole_division: "/",
            is_indented: false,
            is_typed: true,
            value: VALUE,
            test: VALUE,
            statement: Switch {
                first: concat!("{ if (", $at, "({site}) == 0) { {code}\n}"),
                next: concat!(" else if (", $at, "({site}) == {setting}) { {code}\n}"),
                last: " else { {code}\n} }",
            },
            tries: 30_000,
        }
    }};
}
pub(super) use like_c;
