//! How the search for a fix reads and writes JavaScript.

use crate::solution::code::Query;
use crate::solution::language::Idiom::{
    Declaration, Foreign, Misused, NumberType, SharedRows, Trap,
};
use crate::solution::language::spelling::{BRACED, LIKE_C, Spelling, Switch, like_c};

/// The part of its view that TypeScript shares.
pub(crate) const SCRIPT_VIEW: &str = include_str!("view.scm");

static VIEW: Query = Query::new(
    tree_sitter_javascript::LANGUAGE,
    &[LIKE_C, SCRIPT_VIEW, include_str!("parameters.scm")],
);

/// To word a TypeError, Node parses the whole function again. This keeps that function short.
const VALUE: Switch = Switch {
    first: "(() => ljAt({site}) == 0 ? ({code})",
    next: "\n: ljAt({site}) == {setting} ? ({code})",
    last: "\n: ({code}))()",
};

pub(crate) const SPELLING: Spelling = Spelling {
    declare: &["let "],
    max_min: ["Math.max", "Math.min"],
    size: Some("{from}.length"),
    count_loop: Some("for (let {to} = 0; {to} < {from}; {to}++)"),
    table_brackets: "[]",
    blank_board: Some("{from}.map((row) => row.map(() => 0))"),
    copy_board: Some("{from}.map((row) => [...row])"),
    copy_row: Some("[...{from}]"),
    copy_back: &["{to}.splice(0, {to}.length, ...{from});"],
    declare_copy: &["const {to} = {copy};\n{code}"],
    own: Some("this."),
    field: Some("this."),
    words: "length map slice push fill forEach from Array Math max min abs floor true false",
    rewrites: &[
        BRACED,
        &[
            (Foreign, r"\bint( \w+ ?=)", "let$1"),
            (Trap, r"((?:\+=|\?|return) \w+\[[^\]]+\]\[[^\]]+\])( ?[;:])", "$1 ?? 0$2"),
            (Misused, r"([^.\w])(max|min|abs)\(", "${1}Math.$2("),
            (Declaration, r"\bconst\b", "let"),
            (SharedRows, r"\.fill\(((?:new )?Array\(.*\)|\[.*\])\)", ".fill().map(() => $1)"),
            (NumberType, r"(\bfor ?\(.*) in ", "$1 of "),
        ],
    ],
    is_typed: false,
    value: VALUE,
    test: VALUE,
    tries: 9_000,
    builds: 32,
    ..like_c!("ljAt", &VIEW)
};
