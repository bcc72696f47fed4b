//! Turns an entry as written into its boards, and has the oracle check what it claims.

use std::sync::Arc;

use super::entry::{Boards, Placed};
use super::generate;
use super::yaml::Problem;
use super::yaml::spec::EntrySpec;
use crate::board::format::Pattern;
use crate::board::{Board, MAX_SIDE};
use crate::rules::{Edges, MAX_STEPS, Variant};
use crate::strategy::{generation, oracle_under};
use crate::text;

/// The most cells that the oracle steps to check one `period`: about half a second's work.
const MAX_PERIOD_CELLS: u64 = 50_000_000;
/// The same for one `expect`: about ten seconds.
const MAX_EXPECT_CELLS: u64 = 1_000_000_000;

/// `read_file` reads the board that a `file` key names.
pub(super) fn boards(
    spec: &EntrySpec,
    variant: Variant,
    read_file: impl FnOnce(&str) -> Result<Arc<Pattern>, Problem>,
) -> Result<Boards, Problem> {
    if spec.name.trim().is_empty() || text::one_line(&spec.name) != spec.name {
        let hint = "a name is part of an id, so it is one line of visible text";
        return Err(Problem::new("name", "this name cannot be used", hint));
    }
    let steps = spec.steps.unwrap_or(1);
    if !(1..=MAX_STEPS).contains(&steps) {
        let hint = format!("it is from 1 to {}", text::thousands(MAX_STEPS));
        return Err(Problem::new("steps", format!("`steps` is {steps}"), hint));
    }
    let one_source = "an entry has exactly one of `board`, `file` and `generate`";
    let pattern = match (&spec.board, &spec.file, &spec.generate) {
        (Some(drawing), None, None) => drawing.read("board", variant)?.into(),
        (None, Some(file), None) => read_file(file)?,
        (None, None, Some(generator)) => {
            refuse_board_keys(spec)?;
            return generate::build(generator).map(Boards::Generated);
        }
        (None, None, None) => return Err(Problem::new("", "this entry has no board", one_source)),
        _ => return Err(Problem::new("", "this entry has two boards", one_source)),
    };
    let placed = place(pattern, spec, variant)?;
    if let Some(expect) = &spec.expect {
        check_expect(&placed, steps, expect.read("expect", variant)?.into_board())?;
    }
    for (key, count) in [("period", spec.period), ("generations", spec.generations)] {
        if count == Some(0) {
            let message = format!("`{key}` is 0");
            return Err(Problem::new(key, message, "it is at least 1"));
        }
    }
    if let Some(period) = spec.period.filter(|_| variant.allows(placed.size)) {
        check_period(&placed, period)?;
    }
    let count = spec.generations.or(spec.period).unwrap_or(1);
    Ok(Boards::Generations(placed, count))
}

fn refuse_board_keys(spec: &EntrySpec) -> Result<(), Problem> {
    let keys = [
        ("size", spec.size.is_some()),
        ("at", spec.at.is_some()),
        ("expect", spec.expect.is_some()),
        ("period", spec.period.is_some()),
        ("generations", spec.generations.is_some()),
    ];
    match keys.into_iter().find(|(_, is_given)| *is_given) {
        Some((key, _)) => Err(Problem::new(
            key,
            format!("`{key}` does not go with `generate`"),
            "it is for an entry with a `board` or a `file`",
        )),
        None => Ok(()),
    }
}

fn place(pattern: Arc<Pattern>, spec: &EntrySpec, variant: Variant) -> Result<Placed, Problem> {
    let (height, width) = pattern.size();
    let [rows, cols] = spec.size.unwrap_or([height, width]);
    if rows.max(cols) > MAX_SIDE {
        return Err(generate::over_side_limit("size"));
    }
    let misfit = |key, hint| {
        let message = format!("the {height} x {width} pattern does not fit on {rows} x {cols}");
        Problem::new(key, message, hint)
    };
    let (spare_rows, spare_cols) = (rows.checked_sub(height).zip(cols.checked_sub(width)))
        .ok_or_else(|| misfit("size", "`size` is [rows, columns]"))?;
    let [row, col] = spec.at.unwrap_or([spare_rows / 2, spare_cols / 2]);
    if row > spare_rows || col > spare_cols {
        let hint = "`at` is the [row, column] of its top left cell, from 0, on a board of `size`";
        return Err(misfit("at", hint));
    }
    Ok(Placed { pattern, size: (rows, cols), at: (row, col), variant })
}

fn check_expect(placed: &Placed, steps: u64, expect: Board) -> Result<(), Problem> {
    let board = placed.board();
    if steps * board.cells().len() as u64 > MAX_EXPECT_CELLS {
        let limit = text::thousands(MAX_EXPECT_CELLS);
        let message = format!("checking this `expect` is over the limit of {limit} cells");
        return Err(Problem::new("expect", message, "remove it; the oracle works out the answer"));
    }
    let Some(flaw) = flaw(placed.variant, &board, steps, &expect) else {
        return Ok(());
    };
    let right = || on_own_cells(placed.variant, &board, steps);
    let hint = match (board.cells().len(), steps) {
        (..=64, 1) => format!("the next board is {}", right()),
        (..=64, _) => format!("that board is {}", right()),
        (_, 1) => "`life-judge step` prints the next board".into(),
        _ => format!("`life-judge step -n {steps}` prints that board"),
    };
    Err(Problem::new("expect", format!("`expect` {flaw}"), hint))
}

/// The board after some steps. On the open plane, cells may leave it and come back on the way.
pub(super) fn on_own_cells(variant: Variant, board: &Board, steps: u64) -> Board {
    if variant.edges != Edges::None {
        return generation(variant, board, steps);
    }
    let live = generation(variant, &Board::of_cells(&board.live_cells()), steps).live_cells();
    let is_live = |row, col| live.binary_search(&(row as i64, col as i64)).is_ok();
    Board::from_fn(board.rows(), board.cols(), is_live)
}

/// What is wrong with a written answer to `board`, as the end of the sentence "this answer ...".
/// A board that the variant leaves out has no right answer, so nothing is wrong with any.
pub(super) fn flaw(variant: Variant, board: &Board, steps: u64, answer: &Board) -> Option<String> {
    if !variant.allows(board.size()) {
        return None;
    }
    if answer.size() != board.size() {
        let ((rows, cols), (height, width)) = (board.size(), answer.size());
        return Some(format!("is {height} x {width}, but the board is {rows} x {cols}"));
    }
    let next = on_own_cells(variant, board, steps);
    let (row, col) = next.differences(answer).next()?;
    let state = if next.get(row, col) { "live" } else { "dead" };
    let steps = if steps == 1 { "one step".into() } else { text::count(steps, "step") };
    Some(format!("disagrees with the oracle: row {row}, column {col} is {state} after {steps}"))
}

fn check_period(placed: &Placed, period: u64) -> Result<(), Problem> {
    let refuse = |message: String, hint| Err(Problem::new("period", message, hint));
    // On the open plane a pattern can spread by one cell with each step.
    let margin = if placed.variant.edges == Edges::None { period.min(1 << 20) as usize } else { 0 };
    let (rows, cols) = (placed.size.0 + 2 * margin, placed.size.1 + 2 * margin);
    // A step has a cost of its own, however small the board.
    if period.saturating_mul((rows * cols).max(64) as u64) > MAX_PERIOD_CELLS {
        let limit = text::thousands(MAX_PERIOD_CELLS);
        let message = format!("checking this period is over the limit of {limit} cells");
        return refuse(message, "use `generations`, which needs no check");
    }
    let start = placed.pattern.placed((rows, cols), (placed.at.0 + margin, placed.at.1 + margin));
    match find_period(placed.variant, &start, period) {
        Some(found) if found == period => Ok(()),
        Some(found) => refuse(
            format!("the oracle finds period {found}, not {period}"),
            "the period is the first step at which the board repeats",
        ),
        None => refuse(
            format!("the board does not repeat within {}", text::count(period, "step")),
            if margin == 0 {
                "a pattern that reaches the edge may need a larger `size`"
            } else {
                "a pattern that moves has no period; use `generations`"
            },
        ),
    }
}

/// The first step, up to `limit`, after which `start` is back.
pub(super) fn find_period(variant: Variant, start: &Board, limit: u64) -> Option<u64> {
    let mut board = start.clone();
    (1..=limit).find(|_| {
        board = oracle_under(variant, &board);
        board == *start
    })
}
