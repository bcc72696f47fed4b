//! One HTML file that needs no network. The template escapes all text.

mod listing;

use askama::Template;

use super::{fix, rerun, view, words};
use crate::board::{Board, PROBLEM_SIDE};
use crate::outcome::{Failure, Judged, Outcome, Verdict};
use crate::text;

/// Besides the counterexample, this many failing cases are drawn for each candidate.
const DRAWN: usize = 3;
const MOST_CAUSES: usize = 8;

#[derive(Template)]
#[template(path = "report.html")]
struct Page<'a> {
    outcome: &'a Outcome,
    rows: Vec<Row<'a>>,
    titles: &'static [&'static str],
}

struct Row<'a> {
    judged: &'a Judged,
    is_accepted: bool,
    has_section: bool,
    remarks: String,
    fix: Option<fix::Shown<'a>>,
    source: Option<listing::Source>,
    pictures: Vec<Picture<'a>>,
    /// The map of board sizes, by rows and then columns: each square's style and its tooltip.
    sizes: Vec<Vec<(&'static str, String)>>,
    failing_sizes: usize,
    tried_sizes: usize,
}

struct Picture<'a> {
    heading: String,
    failure: &'a Failure,
    crop_note: Option<String>,
    is_large: bool,
    panels: Vec<(String, Vec<Vec<Cell>>)>,
}

struct Cell {
    is_live: bool,
    is_wrong: bool,
    marker: String,
    /// The rule for this cell, in words. To keep the page small, only input cells and wrong cells
    /// have one, and the page's script looks it up for the others.
    note: String,
}

pub(super) fn render(outcome: &Outcome) -> String {
    let titles: &[_] = match outcome.is_class {
        true => &["Student", "Score", "Verdict", "File", "Reason"],
        false => &["Candidate", "Verdict", "Passed", "Cause", "Time", "Memory"],
    };
    let page = Page { outcome, rows: outcome.candidates.iter().map(row).collect(), titles };
    text::printable(&page.render().expect("writing to a string does not fail")).into_owned() + "\n"
}

fn row(judged: &Judged) -> Row<'_> {
    // A class's page stays small: it has one board for each student, and no map of sizes.
    let is_student = judged.student.is_some();
    let found = judged
        .explanation
        .counterexample
        .iter()
        .map(|found| picture(words::heading(found), &found.failure));
    let cases =
        judged.tally.failures.iter().take(if is_student { 0 } else { DRAWN }).map(|failure| {
            let when = words::at_generation(failure);
            picture(format!("Case {} ({}){when}", failure.case, failure.verdict), failure)
        });
    let square = |rows, cols| match judged.tally.sizes.get(&(rows, cols)) {
        None => ("untried", String::new()),
        Some((_, 0)) => ("passes", String::new()),
        Some((cases, failed)) => ("fails", format!("{rows} x {cols}: {failed} of {cases} failed")),
    };
    let has_sizes = judged.tally.failures.first().is_some_and(|first| !first.board.is_on_plane());
    let sides = || (1..=PROBLEM_SIDE).filter(|_| has_sizes && !is_student);
    let sizes: Vec<Vec<_>> =
        sides().map(|rows| sides().map(|cols| square(rows, cols)).collect()).collect();
    let is_accepted = judged.verdict == Verdict::Accepted;
    Row {
        judged,
        is_accepted,
        remarks: text::clip(&words::remarks(judged), 300).into(),
        fix: fix::fix_or_first_step(judged),
        source: listing::source(judged),
        has_section: is_student
            || !is_accepted
            || judged.complexity.is_some()
            || judged.chosen_edges.is_some()
            || !judged.warnings.is_empty(),
        pictures: found.chain(cases).collect(),
        failing_sizes: sizes.iter().flatten().filter(|square| square.0 == "fails").count(),
        tried_sizes: sizes.iter().flatten().filter(|square| square.0 != "untried").count(),
        sizes,
    }
}

fn picture(heading: String, failure: &Failure) -> Picture<'_> {
    let (rows, cols, crop_note) = view::crop(failure, (PROBLEM_SIDE, PROBLEM_SIDE));
    let grid = |cell: &dyn Fn(usize, usize) -> Cell| {
        rows.clone().map(|row| cols.clone().map(|col| cell(row, col)).collect()).collect()
    };
    let plain = |board: &Board, row, col| Cell {
        is_live: board.get(row, col),
        is_wrong: false,
        marker: String::new(),
        note: String::new(),
    };
    let note = |row, col| words::rule(failure, row, col);
    let actual = |row, col| {
        let (value, is_wrong) =
            (view::yours(failure, row, col).unwrap_or_default(), view::is_wrong(failure, row, col));
        let marker = if matches!(value, "0" | "1") { "" } else { value };
        let shown = match value {
            "0" => "dead",
            "1" => "live",
            marker => marker,
        };
        let note =
            if is_wrong { format!("{} Yours is {shown}.", note(row, col)) } else { String::new() };
        Cell { is_live: value == "1", is_wrong, marker: marker.into(), note }
    };
    let panel = |(mut title, board): (String, &Board)| {
        title[..1].make_ascii_uppercase();
        let cells = match std::ptr::eq(board, &failure.board) {
            true => grid(&|row, col| Cell { note: note(row, col), ..plain(board, row, col) }),
            false => grid(&|row, col| plain(board, row, col)),
        };
        (title, cells)
    };
    let mut panels: Vec<_> = view::panels(failure).into_iter().map(panel).collect();
    panels.extend(view::yours(failure, 0, 0).map(|_| ("Yours".into(), grid(&actual))));
    Picture { heading, failure, crop_note, is_large: rows.len().max(cols.len()) > 8, panels }
}
