//! C++. It builds as C does, with other headers.

mod forms;
mod needs;
mod spelling;

use super::c::native::{self, Dialect};
use super::{Job, Language, Runnable, Scale, c};
use crate::solution::build::{BuildError, ToolSpec};
use crate::solution::code::{Query, Source, Splice, Syntax, Typing};
use crate::text::regex;

pub(super) static CPP: Language = Language {
    name: "cpp",
    label: "C++",
    syntax: Syntax {
        outline: Query::new(tree_sitter_cpp::LANGUAGE, &[c::OUTLINE, include_str!("outline.scm")]),
        roles: &[super::roles::ROLES, super::c::roles::ROLES],
        typing: Typing::Typed,
        entry_name: "gameOfLife",
        extensions: &["cpp", "cc", "cxx", "c++"],
        includable: &["h", "hh", "hpp", "hxx", "inc", "inl", "tcc", "c"],
        imports: native::includes,
    },
    usual: "void gameOfLife(vector<vector<int>>& board)",
    templates: &forms::TEMPLATES,
    starter: include_str!("starter.cpp"),
    interpreter: None,
    inactive: |job| native::inactive(job, &DIALECT),
    build,
    needs: needs::NEEDS,
    errors: native::ERRORS,
    runtime: c::crash::RUNTIME,
    scale: Scale::USUAL,
    spelling: &spelling::SPELLING,
    advice: &[native::UNSET_CELLS, native::STATIC_STATE],
};

static COMPILER: ToolSpec = ToolSpec {
    name: "a C++ compiler",
    variable: "CXX",
    programs: &["c++", "g++", "clang++"],
    source: "on Debian: apt install g++",
    ..c::COMPILER
};

/// Any of the headers can be the first that a build reads.
macro_rules! header {
    ($name:literal) => {
        concat!(include_str!("bounds.hpp"), include_str!($name))
    };
}

static DIALECT: Dialect = Dialect {
    compiler: &COMPILER,
    levels: &[&["-std=gnu++2b"], &["-std=gnu++2a"]],
    second_level: None,
    preludes: &[
        // The empty file keeps an author's own `#include <bits/stdc++.h>` from making this one slow.
        &[("prelude.h", header!("light.hpp")), ("bits/stdc++.h", "")],
        &[("prelude.h", header!("full.hpp"))],
    ],
    adapter: header!("adapter.hpp"),
    header_kind: Some("c++-header"),
};

fn build(job: &mut Job<'_, '_>) -> Result<Runnable, BuildError> {
    let Some(entry) = job.entry else {
        return native::build(job, &DIALECT, Vec::new(), None, adapt);
    };
    let (facts, mut splices) = (&job.source.facts, job.blank_namesakes(entry));
    // Only `main` may leave out its type, and it will no longer have that name.
    splices.extend(facts.spans("untyped").map(|main| Splice::insert(main.start, "int ")));
    // A macro for `int` that is set before the function applies to its board, and to the call's.
    let may_be_macro = facts.spans("int-macro").any(|name| name.start < entry.at)
        && entry.parameters.iter().any(|parameter| regex!(r"\bint\b").is_match(parameter));
    let cell = if may_be_macro { "int" } else { "signed" };
    let (scope, name) = (entry.scope("::"), &entry.name);
    let call = match entry.class() {
        Some(_) => format!("LJ_MAIN({scope}, {cell}, lj_self.{name}(lj_board))"),
        None => format!("LJ_MAIN(char, {cell}, {scope}::{name}(lj_board))"),
    };
    native::build(job, &DIALECT, splices, Some(call), adapt)
}

/// A class's `static const int` has no address, so `max(x, DEAD)` links only when it is optimised,
/// as on LeetCode. `constexpr` gives it one.
fn adapt(source: &Source) -> Vec<Splice> {
    source
        .facts
        .spans("constant")
        .map(|constant| Splice::insert(constant.start, "constexpr "))
        .collect()
}
