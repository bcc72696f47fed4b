//! How the search for a fix reads and writes C#.

use crate::solution::code::Query;
use crate::solution::language::Idiom::{Misused, Trap};
use crate::solution::language::spelling::{BRACED, LIKE_C, STRICT_TRUTH, Spelling, TYPED, like_c};

static VIEW: Query = Query::new(tree_sitter_c_sharp::LANGUAGE, &[LIKE_C, include_str!("view.scm")]);

pub(super) const SPELLING: Spelling = Spelling {
    declare: &["int ", "var "],
    max_min: ["Math.Max", "Math.Min"],
    size: Some("{from}.Length"),
    count_loop: Some("for (int {to} = 0; {to} < {from}; {to}++)"),
    blank_board: Some("{from}.Select(line => new int[line.Length]).ToArray()"),
    copy_board: Some(
        "{from}.ToArray();\n\
         for (int {row} = 0; {row} < {from}.Length; {row}++) {to}[{row}] = {from}[{row}].ToArray()",
    ),
    copy_row: Some("{from}.ToArray()"),
    copy_back: &["{from}.CopyTo({to}, 0);"],
    declare_copy: &["{type} {to} = {copy};\n{code}"],
    field: Some("this."),
    words: "Length Count Clone Add Math Max Min Abs Array Copy List int bool void true false",
    rewrites: &[
        BRACED,
        &[(Trap, r"\.GetLength\(1\)", "[0].Length"), (Misused, r"(\w\[[^\[\],]+)\]\[", "$1, ")],
        TYPED,
        STRICT_TRUTH,
    ],
    builds: 16,
    ..like_c!("LjDriver.At", &VIEW)
};
