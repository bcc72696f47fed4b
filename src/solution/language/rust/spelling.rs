//! How the search for a fix reads and writes Rust.

use crate::solution::code::Query;
use crate::solution::language::Idiom::{Declaration, Misused, Trap};
use crate::solution::language::spelling::{BRACED, Spelling, Switch, like_c};

static VIEW: Query = Query::new(tree_sitter_rust::LANGUAGE, &[include_str!("view.scm")]);

/// Without the cast, a number of another type would change what is inferred for the author's.
const VALUE: Switch = Switch {
    first: "(match lj_driver::at({site}) { 0 => ({code}),",
    next: "\n{setting} => ({code}) as _,",
    last: "\n_ => loop {} })",
};

pub(super) const SPELLING: Spelling = Spelling {
    guard: "if {test} { {code} }",
    declare: &["let mut "],
    max_min: ["std::cmp::max", "std::cmp::min"],
    size: Some("{from}.len()"),
    table_brackets: "[]()",
    copy_back: &["*{to} = {from}.clone();", "{to} = {from};"],
    declare_copy: &["let {to} = {from}.clone();\n{code}", "let mut {to} = {from}.clone();\n{code}"],
    borrow: "&",
    own: Some("Self::"),
    field: Some("self."),
    words: "len clone iter iter_mut push vec Vec usize i32 max min true false",
    rewrites: &[
        BRACED,
        &[
            (Misused, r"\[(\w+)\]\[(\w+)\]", "[$1 as usize][$2 as usize]"),
            (Trap, r"\(?(\b[a-z]\w*) - 1(?:\)\.max\(0\)|\))?\.\.", "$1.saturating_sub(1).."),
            (Misused, r"^(\s*)(\w+ [-+>]*= )", "$1*$2"),
            (Declaration, r"\blet (\w+ ?[=:])", "let mut $1"),
        ],
    ],
    value: VALUE,
    test: VALUE,
    statement: Switch {
        first: "match lj_driver::at({site}) { 0 => { {code} }",
        next: "\n{setting} => { {code} }",
        last: "\n_ => loop {} }",
    },
    tries: 20_000,
    ..like_c!("lj_driver::at", &VIEW)
};
