//! How the search for a fix reads and writes Java.

use crate::solution::code::Query;
use crate::solution::language::Idiom::{Declaration, Foreign, Misused};
use crate::solution::language::spelling::{BRACED, LIKE_C, STRICT_TRUTH, Spelling, TYPED, like_c};

static VIEW: Query = Query::new(tree_sitter_java::LANGUAGE, &[LIKE_C, include_str!("view.scm")]);

pub(super) const SPELLING: Spelling = Spelling {
    declare: &["int ", "var "],
    max_min: ["Math.max", "Math.min"],
    size: Some("{from}.length"),
    count_loop: Some("for (int {to} = 0; {to} < {from}; {to}++)"),
    blank_board: Some("new int[{from}.length][{from}[0].length]"),
    copy_board: Some(
        "{from}.clone();\n\
         for (int {row} = 0; {row} < {from}.length; {row}++) {to}[{row}] = {from}[{row}].clone()",
    ),
    copy_row: Some("{from}.clone()"),
    copy_back: &["System.arraycopy({from}, 0, {to}, 0, {to}.length);"],
    declare_copy: &["{type} {to} = {copy};\n{code}"],
    field: Some("this."),
    words: "length clone Math max min abs System arraycopy println Arrays copyOf List ArrayList \
            add get size int boolean void true false",
    rewrites: &[
        BRACED,
        &[
            (Foreign, r"\blen\(([\w\[\]]+)\)", "$1.length"),
            (Foreign, r"\bbool\b", "boolean"),
            (Misused, r"\.(length\(\)|size\b(\(\))?)", ".length"),
            (Misused, r"\.length\b(\(\))?", ".size()"),
            (Misused, r"([^.\w])(max|min|abs)\(", "${1}Math.$2("),
            (Misused, r"\.get\((\w+)\)", "[$1]"),
            (Misused, r"(\w)\[(\w+)\]", "$1.get($2)"),
            (Declaration, r"\bint(\[\]\[\])?( \w+ ?= ?\{ ?-?\d|\s+\w+ ?:)", "int[]$2"),
            (Declaration, r"\bint( \w+ ?[(=])", "boolean$1"),
            (Declaration, r"^(\s*(?:private |public )?)((?:int|boolean|void)\b)", "${1}static $2"),
        ],
        TYPED,
        STRICT_TRUTH,
    ],
    builds: 40,
    ..like_c!("LjSwitches.at", &VIEW)
};
