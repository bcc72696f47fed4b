//! How the search for a fix reads and writes TypeScript.

use crate::solution::code::Query;
use crate::solution::language::javascript::spelling::{self as script, SCRIPT_VIEW};
use crate::solution::language::spelling::{LIKE_C, Spelling};

static VIEW: Query = Query::new(
    tree_sitter_typescript::LANGUAGE_TYPESCRIPT,
    &[LIKE_C, SCRIPT_VIEW, include_str!("view.scm")],
);

pub(super) const SPELLING: Spelling = Spelling { view: &VIEW, ..script::SPELLING };
