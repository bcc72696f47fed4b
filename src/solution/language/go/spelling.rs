//! How the search for a fix reads and writes Go.

use crate::solution::code::Query;
use crate::solution::language::spelling::{BRACED, Spelling, Switch, like_c};

static VIEW: Query = Query::new(tree_sitter_go::LANGUAGE, &[include_str!("view.scm")]);

pub(super) const SPELLING: Spelling = Spelling {
    end: "",
    guard: "if {test} { {code} }",
    declare: &["var "],
    size: Some("len({from})"),
    copy_board: Some(
        "make([][]int, len({from}))\nfor i, row := range {from} { {to}[i] = append([]int(nil), row...) }",
    ),
    copy_row: Some("append([]int(nil), {from}...)"),
    copy_back: &["copy({to}, {from})"],
    // An array is copied by `:=`, and a slice is not.
    declare_copy: &["{to} := {copy}\n{code}", "{to} := {from}\n{code}"],
    words: "len make copy append int bool true false",
    rewrites: &[BRACED],
    value: Switch {
        first: "func() int { switch LjAt({site}) { case 0: return {code}",
        next: "\ncase {setting}: return {code}",
        last: "\n}; return 0 }()",
    },
    test: Switch {
        first: "func() bool { switch LjAt({site}) { case 0: return {code}",
        next: "\ncase {setting}: return {code}",
        last: "\n}; return false }()",
    },
    statement: Switch {
        first: "if LjAt({site}) == 0 { {code}\n}",
        next: " else if LjAt({site}) == {setting} { {code}\n}",
        last: " else { {code}\n}",
    },
    ..like_c!("LjAt", &VIEW)
};
