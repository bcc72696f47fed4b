//! How the search for a fix reads and writes Python.

use crate::solution::code::Query;
use crate::solution::language::Idiom::{
    Declaration, Foreign, Fraction, Logic, Misused, SharedRows,
};
use crate::solution::language::{Spelling, Switch};

static VIEW: Query = Query::new(tree_sitter_python::LANGUAGE, &[include_str!("view.scm")]);

/// On one line, because the grammar can lose its place where an expression goes on further left.
const VALUE: Switch = Switch {
    first: "(({code}) if not lj_at[{site}]",
    next: " else ({code}) if lj_at[{site}] == {setting}",
    last: " else None)",
};

pub(super) const SPELLING: Spelling = Spelling {
    view: &VIEW,
    comment: "#",
    and_or: ["and", "or"],
    not: "not ",
    end: "",
    else_if: "elif",
    guard: "if {test}: {code}",
    declare: &[""],
    max_min: ["max", "min"],
    size: Some("len({from})"),
    count_to: Some("range({from})"),
    count_loop: Some("for {to} in range({from})"),
    table_brackets: "[]()",
    blank_board: Some("[[0] * len(row) for row in {from}]"),
    copy_board: Some("[row[:] for row in {from}]"),
    copy_row: Some("{from}[:]"),
    copy_back: &["{to}[:] = {from}"],
    // A slice of a NumPy array is no copy, so it needs the second.
    declare_copy: &["{to} = {copy}\n{code}", "{to} = {from}.copy()\n{code}"],
    borrow: "",
    own: Some("self."),
    field: Some("self."),
    words: "range len sum min max abs list int enumerate zip append add copy deepcopy self print \
            True False None List set Counter defaultdict product collections itertools",
    rewrites: &[&[
        (Logic, r" ?&& ?", " and "),
        (Logic, r" ?\|\| ?", " or "),
        (Logic, r"!([\w(])", "not $1"),
        (Foreign, r"\b(else if|elseif|elsif)\b", "elif"),
        (Foreign, r"([\w\]])(?:\+(\+)|-(-));?(\s*)$", "$1 $2$3= 1$4"),
        (Foreign, r"\btrue\b", "True"),
        (Foreign, r"\bfalse\b", "False"),
        (Foreign, r"\bprint +([^\s(=].*?),?(\s*)$", "print($1)$2"),
        (Foreign, r"(\w+(?:\[\w+\])*)\.(?:(?:length|size|len)\b(?:\(\))?)", "len($1)"),
        (Misused, r"\.(append|add)\(([^()]+,[^()]+)\)", ".$1(($2))"),
        (Misused, r"(\w\[[^\[\],]+), ?([^\[\],]+\])", "$1][$2"),
        (Misused, r"(\w)\[([^\[\]]+,[^\[\]]+)\]", "$1($2)"),
        (Misused, r"(\bfor .*,.* in \w+):", "$1.items():"),
        (Declaration, r"= ?(\{\}|dict\(\))$", "= collections.defaultdict(int)"),
        (Fraction, r"([\w\])] ?)/([ =\w])", "$1//$2"),
        (
            SharedRows,
            r"\[\s*(\[.+\*.+|\[.+ for .+\])\s*\]\s*\*\s*(.*\S)",
            "[$1 for _ in range($2)]",
        ),
    ]],
    is_indented: true,
    is_typed: false,
    value: VALUE,
    test: VALUE,
    statement: Switch {
        first: "if not lj_at[{site}]:\n{indent} {code}",
        next: "\n{indent}elif lj_at[{site}] == {setting}:\n{indent} {code}",
        last: "",
    },
    tick: "lj_turn() and ",
    tries: 9_000,
    builds: 48,
};
