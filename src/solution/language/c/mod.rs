//! C. Its `native.rs` and `crash.rs` serve C++ too.

pub(super) mod crash;
pub(super) mod forms;
pub(super) mod native;
pub(super) mod roles;
pub(super) mod spelling;

use super::needs::{Feature, Needs};
use super::{Job, Language, Runnable, Scale};
use crate::solution::build::{BuildError, ToolSpec};
use crate::solution::code::{Function, Query, Syntax, Typing};
use native::Dialect;

pub(super) const OUTLINE: &str = include_str!("outline.scm");

pub(super) static C: Language = Language {
    name: "c",
    label: "C",
    syntax: Syntax {
        outline: Query::new(tree_sitter_c::LANGUAGE, &[OUTLINE]),
        roles: &[super::roles::ROLES, roles::ROLES],
        typing: Typing::Typed,
        entry_name: "gameOfLife",
        extensions: &["c"],
        includable: &["h", "inc", "inl"],
        imports: native::includes,
    },
    usual: "void gameOfLife(int** board, int boardSize, int* boardColSize)",
    templates: &forms::TEMPLATES,
    starter: include_str!("starter.c"),
    interpreter: None,
    inactive: |job| native::inactive(job, &DIALECT),
    build,
    needs: Needs {
        toolchain: &COMPILER,
        features: &[C23],
        binds_late: false,
        packages: Some(native::PACKAGES),
    },
    errors: native::ERRORS,
    runtime: crash::RUNTIME,
    scale: Scale::USUAL,
    spelling: &spelling::SPELLING,
    advice: &[native::UNSET_CELLS, native::STATIC_STATE],
};

pub(super) const COMPILER: ToolSpec = ToolSpec {
    name: "a C compiler",
    variable: "CC",
    home: None,
    programs: &["cc", "gcc", "clang"],
    source: "on Debian: apt install gcc",
    inspect: |compiler| {
        compiler.ask(&["--version"])?;
        let said = compiler.said(0).to_owned();
        let (name, leetcode) = if said.contains("clang") { ("clang", "19") } else { ("GCC", "14") };
        compiler.note_version(name, &said, "0"..=leetcode)
    },
};

/// Old compilers only warn of some slips that new ones refuse. With these flags all of them build
/// the file, so its verdict does not depend on which is installed.
const LENIENT_C11: &[&str] = &[
    "-std=gnu11",
    // Under the newer rule, a plain `inline` function links only where it is optimised away.
    "-fgnu89-inline",
    // For GCC 14 and later.
    "-fpermissive",
    // For clang 15 and later.
    "-Wno-implicit-function-declaration",
    "-Wno-implicit-int",
    "-Wno-int-conversion",
    "-Wno-incompatible-pointer-types",
    "-Wno-return-type",
];

/// What an older compiler lacks, even at its newest level.
const C23: Feature = Feature {
    since: "GCC 13",
    sign: r"\bconstexpr\s+\w|\b(?<name>nullptr)\b",
    sample: "constexpr int N = 1; void gameOfLife(int** b, int n, int* m) { if (b == nullptr) return; }",
};

static DIALECT: Dialect = Dialect {
    compiler: &COMPILER,
    levels: &[LENIENT_C11],
    second_level: Some("-std=gnu2x"),
    preludes: &[&[("prelude.h", include_str!("prelude.h"))]],
    adapter: include_str!("adapter.h"),
    header_kind: None,
};

fn build(job: &mut Job<'_, '_>) -> Result<Runnable, BuildError> {
    let unfit = || job.file.unfit(job.entry, "It has parameters that the judge cannot fill in.");
    let call = job.entry.map(|entry| call(entry).ok_or_else(unfit)).transpose()?;
    native::build(job, &DIALECT, Vec::new(), call, |_| Vec::new())
}

/// C would pass the wrong types with only a warning, so the parameters are checked here.
fn call(entry: &Function) -> Option<String> {
    let depths: Vec<_> =
        entry.parameters.iter().map(|parameter| parameter.matches(['*', '[']).count()).collect();
    if entry.parameters.first().is_some_and(|board| !board.contains("int") || !board.contains('*'))
    {
        return None;
    }
    let rest = match depths[..] {
        [2, 0, 1] => "lj->cols",
        // The grammar could not read the function, so the compiler is left to check the usual call.
        [] if entry.body.is_none() => "lj->cols",
        [2, 0, 0] => "lj->width",
        [2, 0, 1, 1, 2] => "lj->cols, &lj->returned_rows, &lj->returned_cols",
        _ => return None,
    };
    let result = if entry.result.matches('*').count() == 2 { "lj->returned = " } else { "" };
    Some(format!("LJ_MAIN({result}{}(lj->board, lj->rows, {rest}))", entry.name))
}
