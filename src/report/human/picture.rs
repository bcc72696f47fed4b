//! Draws a failure: input, expected and actual side by side, with the wrong cells marked.

use std::time::Duration;

use similar::TextDiff;

use super::page::{BAD, DIM, Page, paint};
use crate::board::Board;
use crate::board::format::{self, Format};
use crate::outcome::Failure;
use crate::report::view;
use crate::text;

/// The width of all panels together, each with its gap.
const ROOM: usize = 76;
const GAP: usize = 3;
const INDENT: usize = 4;

pub(super) fn draw(page: &mut Page, failure: &Failure, most_rows: usize) {
    let has_markers = matches!(failure.answer, crate::board::Answer::Marked(_));
    let panels = view::panels(failure);
    let most_cols = if has_markers { 5 } else { ROOM / (panels.len() + 1) - GAP };
    let (rows, cols, note) = view::crop(failure, (most_rows, most_cols));
    let symbol = |value: &str| match value {
        "0" => ".".into(),
        "1" => "#".into(),
        marker => text::clip(&text::one_line(marker), 4).into_owned(),
    };
    let yours = |row, col| view::yours(failure, row, col).map(symbol);
    let widest = rows
        .clone()
        .flat_map(|row| cols.clone().filter_map(move |col| yours(row, col)))
        .map(|cell| cell.chars().count())
        .max();
    // Markers can be wider than one character, and then need spaces between them.
    let cell_width = widest.map_or(0, |widest| if widest > 1 { widest + 1 } else { 1 });
    let width = cols.len().max("expected".len()) + GAP;
    // On the plane, each row starts with its coordinate.
    let label = |row| match failure.board.is_on_plane() {
        true => format!("{}  ", failure.board.coordinates(row, 0).0),
        false => String::new(),
    };
    let margin = rows.clone().map(|row| label(row).len()).max().unwrap_or(0);
    let titles: String = panels.iter().map(|(title, _)| format!("{title:width$}")).collect();
    let titles = titles + if widest.is_some() { "yours" } else { "" };
    page.styled(INDENT + margin, &paint(DIM, titles.trim_end()));
    for row in rows.clone() {
        let art = |(_, board): &(_, &Board)| {
            let cells = cols.clone().map(|col| if board.get(row, col) { '#' } else { '.' });
            format!("{:width$}", cells.collect::<String>())
        };
        let boards: String = panels.iter().map(art).collect();
        let (mut actual, mut marks) = (String::new(), String::new());
        for col in cols.clone() {
            let cell = format!("{:cell_width$}", yours(row, col).unwrap_or_default());
            let is_wrong = view::is_wrong(failure, row, col);
            actual += &if is_wrong {
                paint(BAD, cell.trim_end()) + &cell[cell.trim_end().len()..]
            } else {
                cell
            };
            marks += &format!("{:cell_width$}", if is_wrong { "^" } else { "" });
        }
        page.styled(INDENT, &format!("{:>margin$}{boards}{actual}", label(row)));
        if marks.contains('^') {
            page.styled(INDENT + margin + panels.len() * width, &paint(BAD, marks.trim_end()));
        }
    }
    if !std::mem::replace(&mut page.has_legend, true) {
        let marks = if widest.is_some() { ", and ^ marks a wrong one" } else { "" };
        page.dim(INDENT, &format!("# is a live cell, . is a dead one{marks}."));
    }
    if let Some(note) = note {
        page.dim(INDENT, &note);
    }
    page.gap();
}

/// The expected and the actual board as a unified diff.
pub(super) fn diff(page: &mut Page, failure: &Failure) {
    let Some(actual) = failure.actual() else { return };
    let [expected, actual] = [&failure.expected, actual]
        .map(|board| format::write(Default::default(), board, Format::Art));
    let diff = TextDiff::configure().timeout(Duration::from_secs(1)).diff_lines(&expected, &actual);
    page.gap();
    page.diff(&diff.unified_diff().header("expected", "yours").to_string(), 60);
}
