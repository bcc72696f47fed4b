//! How the search for a fix reads and writes C.

use crate::solution::code::Query;
use crate::solution::language::Idiom::{Misused, NumberType, Trap};
use crate::solution::language::spelling::{FROM_PYTHON, LIKE_C, Rewrite, Spelling, TYPED, like_c};

/// The part of their view, and the rewrites, that C and C++ share.
pub(crate) const NATIVE_VIEW: &str = include_str!("view_native.scm");
pub(crate) const NATIVE: &[Rewrite] = &[
    (NumberType, r"\b(?:std::)?(?:size_t|unsigned(?: int)?)( \w+ ?[=,)])", "int$1"),
    (NumberType, r"'([01])'", "$1"),
    (Misused, r"\bboolean\b", "bool"),
    (Misused, r"(\w\[\d*\])\[\]", "$1[2]"),
    (Trap, r"^(\s+)static (int \w+ ?= ?0;)", "$1$2"),
    (Misused, r"\bMath\.", ""),
    (Trap, r"\bsizeof ?\(\w+\[\w+\]\) ?/ ?sizeof ?\([^)]+\)", "boardColSize[0]"),
    (Trap, r"(\bmem(?:cpy|set)\(.*, ?\w+)\);", "$1 * sizeof(int));"),
];

static VIEW: Query =
    Query::new(tree_sitter_c::LANGUAGE, &[LIKE_C, NATIVE_VIEW, include_str!("view.scm")]);

pub(super) const SPELLING: Spelling = Spelling {
    max_min: ["fmax", "fmin"],
    words: "malloc calloc free memcpy memset sizeof abs int bool void true false",
    rewrites: &[FROM_PYTHON, NATIVE, TYPED],
    ..like_c!("lj_at", &VIEW)
};
