//! C.

use super::mask::Syntax;
use super::native::{self, Dialect};
use super::outline::retire_main;
use super::{Definition, Job, Language, Runnable};
use crate::candidate::Trouble;
use crate::candidate::build::specs;

const USUAL: &str = "void gameOfLife(int** board, int boardSize, int* boardColSize)";

pub(super) static C: Language = Language {
    name: "c",
    label: "C",
    extensions: &["c"],
    interpreter: None,
    sign: r"\bint\s*\*\s*\*|\bint\s+main\s*\(",
    syntax: Syntax::C,
    usual: USUAL,
    definitions: native::definitions,
    has_main: native::has_main,
    includes: native::includes,
    build,
    environment: native::environment,
    crash: native::CRASH,
    tidy: native::tidy,
    hint: |_, _| None,
    scale: native::SCALE,
};

fn build(job: &mut Job<'_, '_>) -> Result<Runnable, Trouble> {
    let dialect = Dialect {
        compiler: job.tool(&specs::CC)?,
        // Under the newer rule, a plain `inline` function links only where it is optimised away.
        flags: &["-std=gnu11", "-fgnu89-inline"],
        prelude: include_str!("drivers/prelude.h"),
        adapter: include_str!("drivers/adapter.h"),
        precompile: false,
    };
    let mut text = job.source.text.clone();
    let Some(entry) = job.entry() else { return native::build(job, &dialect, &text, None) };
    retire_main(&mut text, &job.source.definitions);
    let unfit = || {
        job.reject(&format!(
            "{} has parameters that the judge cannot fill in; the usual form is `{USUAL}`",
            entry.name
        ))
    };
    let call = call(entry).ok_or_else(unfit)?;
    native::build(job, &dialect, &text, Some(call))
}

/// C would pass the wrong types with only a warning, so the parameters are checked here.
fn call(entry: &Definition) -> Option<String> {
    let depths: Vec<_> =
        entry.params.iter().map(|param| param.matches(['*', '[']).count()).collect();
    let board = entry.params.first()?;
    if !board.contains("int") || !board.contains('*') {
        return None;
    }
    let rest = match depths[..] {
        [2, 0, 1] => "lj->cols",
        [2, 0, 0] => "lj->width",
        [2, 0, 1, 1, 2] => "lj->cols, &lj->returned_rows, &lj->returned_cols",
        _ => return None,
    };
    let result = if entry.before.matches('*').count() == 2 { "lj->returned = " } else { "" };
    Some(format!("LJ_MAIN({result}{}(lj->board, lj->rows, {rest}))", entry.name))
}
