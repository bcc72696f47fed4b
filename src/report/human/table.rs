//! A line for each candidate or student.

use anstyle::Style;

use super::page::{DIM, Page, paint, verdict_style};
use crate::outcome::Judged;
use crate::report::{fix, words};
use crate::text::{self, thousands};

/// A title, how to write a candidate's cell, and the kind of cell.
type Column = (&'static str, fn(&Judged) -> String, Kind);

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Verdict,
    Text,
    Number,
}

const VERDICT: Column = ("verdict", |judged| judged.verdict.to_string(), Kind::Verdict);
const CAUSE: Column = ("cause", words::cause, Kind::Text);
const EDGES: Column =
    ("edges", |judged| judged.chosen_edges.iter().map(ToString::to_string).collect(), Kind::Text);
const FIX: Column = ("fix", fix_places, Kind::Text);
const COMPLEXITY: Column = ("space, time", complexity, Kind::Text);

const CANDIDATES: &[Column] = &[
    VERDICT,
    ("candidate", |judged| judged.name.clone(), Kind::Text),
    ("passed", passed, Kind::Number),
    EDGES,
    ("passes with", |judged| judged.offer.iter().map(|it| &*it.flags).collect(), Kind::Text),
    CAUSE,
    FIX,
    ("time", words::seconds, Kind::Number),
    ("memory", memory, Kind::Number),
    COMPLEXITY,
];

const STUDENTS: &[Column] = &[
    ("student", |judged| judged.label().into(), Kind::Text),
    ("score", words::points, Kind::Number),
    VERDICT,
    EDGES,
    ("file", |judged| judged.path.iter().map(|path| path.to_string_lossy()).collect(), Kind::Text),
    CAUSE,
    FIX,
    COMPLEXITY,
];

fn passed(judged: &Judged) -> String {
    format!("{}/{}", thousands(judged.tally.passed), thousands(judged.tally.cases()))
}

fn fix_places(judged: &Judged) -> String {
    fix::shown(judged).map(|fix| text::clip(&fix.places(), 20).into()).unwrap_or_default()
}

fn memory(judged: &Judged) -> String {
    words::peak_memory(judged).map(text::bytes).unwrap_or_default()
}

fn complexity(judged: &Judged) -> String {
    judged.complexity.iter().map(|found| format!("{}, {}", found.space, found.time)).collect()
}

/// A column that is empty in every row is left out.
pub(super) fn write(page: &mut Page, candidates: &[Judged], is_class: bool) {
    let mut lines = vec![String::new(); candidates.len() + 1];
    for &(title, cell, kind) in if is_class { STUDENTS } else { CANDIDATES } {
        let cells = candidates.iter().map(|judged| {
            let style =
                if kind == Kind::Verdict { verdict_style(judged.verdict) } else { Style::new() };
            (style, text::one_line(&cell(judged)).into_owned())
        });
        let cells: Vec<_> = [(DIM, title.into())].into_iter().chain(cells).collect();
        if cells[1..].iter().all(|(_, cell)| cell.is_empty()) {
            continue;
        }
        let width = cells.iter().map(|(_, cell)| cell.chars().count()).max().unwrap_or(0);
        for (line, (style, cell)) in lines.iter_mut().zip(cells) {
            let (padding, cell) = (" ".repeat(width - cell.chars().count()), paint(style, &cell));
            *line += &if kind == Kind::Number { padding + &cell } else { cell + &padding };
            *line += "  ";
        }
    }
    lines.iter().for_each(|line| page.styled(0, line));
}
