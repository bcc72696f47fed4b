//! How the search for a fix reads and writes C++.

use crate::solution::code::Query;
use crate::solution::language::Idiom::Misused;
use crate::solution::language::c::spelling::{
    COPY_CELLS, COPY_ON_HEAP, COPY_ON_STACK, NATIVE, NATIVE_VIEW,
};
use crate::solution::language::spelling::{BRACED, LIKE_C, Spelling, TYPED, like_c};

static VIEW: Query =
    Query::new(tree_sitter_cpp::LANGUAGE, &[LIKE_C, NATIVE_VIEW, include_str!("view.scm")]);

pub(super) const SPELLING: Spelling = Spelling {
    declare: &["int ", "auto "],
    size: Some("(int){from}.size()"),
    blank_board: Some("vector<vector<int>>({from}.size(), vector<int>({from}[0].size()))"),
    copy_back: &["{to} = {from};", COPY_CELLS],
    declare_copy: &["auto {to} = {from};\n{code}", COPY_ON_STACK, COPY_ON_HEAP],
    field: Some("this->"),
    words: "vector size push_back first second pair max min abs std int bool void auto true false",
    rewrites: &[
        BRACED,
        &[
            (Misused, r"\.(length\b(\(\))?|size\b(\(\))?)", ".size()"),
            (Misused, r"\.(push_back|add)\(", ".insert("),
            (Misused, r"\.first\b", "[0]"),
            (Misused, r"\.second\b", "[1]"),
            (Misused, r"(\w)\[0\]", "$1.first"),
            (Misused, r"(\w)\[1\]", "$1.second"),
            (Misused, r"\bint (\w+)\[\]( ?:)", "auto $1$2"),
        ],
        NATIVE,
        TYPED,
    ],
    builds: 20,
    ..like_c!("lj_at", &VIEW)
};
