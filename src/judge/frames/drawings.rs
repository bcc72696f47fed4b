//! The ways in which some lines may be rows of cells.

use std::collections::{BTreeMap, BTreeSet};

use super::rows::{Drawing, Marks, is_filler, places, width};
use crate::board::format::Symbols;

/// Only about this much of a sample is searched for symbols.
const MOST_BYTES: usize = 100_000;
/// A character may be drawn this many times for one cell.
const REPEATS: [(usize, usize); 5] = [(1, 1), (2, 2), (3, 3), (1, 2), (2, 1)];
/// The most columns of the screen from one cell to the next.
const WIDEST_CELL: usize = 8;
/// A trimmed row may later reach this many columns further than in the sample.
const SPARE_COLUMNS: usize = 256;

/// The drawings to try on `lines`. With `named` symbols, only those that have them.
pub(super) fn likely(lines: &[&str], named: Option<Symbols>) -> Vec<Drawing> {
    let bytes: usize = lines.iter().map(|line| line.len()).sum();
    let stride = (bytes / MOST_BYTES + 1) | 1;
    let lines: Vec<&str> = lines.iter().copied().step_by(stride).collect();
    if let Some(Symbols { dead, live }) = named {
        return match (dead.trim(), live.trim()) {
            ("", symbol) | (symbol, "") => among_blanks(&lines, symbol),
            (dead, live) => vec![Drawing::Pair(dead.into(), live.into())],
        };
    }
    let mut drawings = Vec::new();
    for pair in commonest(&lines, 2, characters) {
        let repeated = |(zeros, ones)| Drawing::Pair(pair[0].repeat(zeros), pair[1].repeat(ones));
        drawings.extend(REPEATS.map(repeated));
    }
    // `#` and `##` are runs of marks among blanks.
    let differ = |pair: &Vec<&str>| !pair[1].starts_with(pair[0]);
    for pair in commonest(&lines, 2, words).into_iter().filter(differ) {
        drawings.push(Drawing::Pair(pair[0].into(), pair[1].into()));
    }
    for single in commonest(&lines, 1, characters) {
        drawings.extend((1..=3).flat_map(|times| among_blanks(&lines, &single[0].repeat(times))));
    }
    // A drawing with no row of both kinds of cell has nothing to show.
    let has_both = |row: Vec<u8>| row.contains(&0) && row.contains(&1);
    drawings.retain(|drawing| lines.iter().any(|line| drawing.row(line).is_some_and(has_both)));
    drawings
}

fn characters(line: &str) -> Vec<&str> {
    let is_label = |c: char| c.is_ascii_digit() || " :".contains(c);
    let cells = line.trim_start_matches(is_label);
    // Digits at the start are the row's number, unless the cells are digits too.
    let has_digits = cells.trim_matches(is_filler).is_empty() || cells.contains(char::is_numeric);
    (if has_digits { line } else { cells }).matches(|c| !is_filler(c)).collect()
}

/// Cells such as `True` and `False`, or NumPy's `0.` and `1.`.
fn words(line: &str) -> Vec<&str> {
    let words: Vec<_> = line.split(is_filler).filter(|word| !word.is_empty()).collect();
    if words.len() > 2 && words.iter().any(|word| word.chars().count() > 1) {
        words
    } else {
        Vec::new()
    }
}

/// The few sets of `count` symbols that fill the most of the lines, each line having just those.
fn commonest<'a>(
    lines: &[&'a str],
    count: usize,
    split: fn(&str) -> Vec<&str>,
) -> Vec<Vec<&'a str>> {
    let mut filled: BTreeMap<Vec<&str>, usize> = BTreeMap::new();
    for line in lines {
        let mut symbols = BTreeSet::new();
        let is_few = split(line).into_iter().all(|symbol| {
            symbols.insert(symbol);
            symbols.len() <= count
        });
        if is_few && symbols.len() == count {
            *filled.entry(symbols.into_iter().collect()).or_default() += line.len();
        }
    }
    let mut sets = Vec::from_iter(filled);
    sets.sort_by_key(|(_, bytes)| std::cmp::Reverse(*bytes));
    sets.into_iter().take(3).map(|(symbols, _)| symbols).collect()
}

/// The lattices on which most lines of `symbol` and blanks have their marks.
fn among_blanks(lines: &[&str], symbol: &str) -> Vec<Drawing> {
    let marked =
        |line: &&str| Some((places(line, symbol).filter(|it| !it.is_empty())?, width(line)));
    let rows: Vec<(Vec<usize>, usize)> = lines.iter().filter_map(marked).collect();
    let Some(usual_width) = mode(rows.iter().map(|(_, width)| *width)) else { return Vec::new() };
    let widest = rows.iter().map(|(_, width)| *width).max().unwrap_or(0);
    let keeps_blanks = lines.iter().any(|line| line.contains(symbol) && line.ends_with(' '));
    let may_be_trimmed = !keeps_blanks || rows.iter().any(|(_, width)| *width != usual_width);
    let widths =
        [Some((usual_width, false)), may_be_trimmed.then_some((widest + SPARE_COLUMNS, true))];
    let mut drawings = Vec::new();
    for stride in width(symbol).max(1)..=WIDEST_CELL {
        let first = mode(rows.iter().map(|(places, _)| places[0] % stride)).unwrap_or(0);
        let is_on_lattice = |places: &[usize]| places.iter().all(|place| place % stride == first);
        if 2 * rows.iter().filter(|(places, _)| is_on_lattice(places)).count() <= rows.len() {
            continue;
        }
        for (width, is_trimmed) in widths.into_iter().flatten() {
            let symbol = symbol.into();
            drawings.push(Drawing::Marks(Marks { symbol, first, stride, width, is_trimmed }));
        }
    }
    drawings
}

/// The commonest value.
pub(super) fn mode<T: Ord>(values: impl Iterator<Item = T>) -> Option<T> {
    let mut counts: BTreeMap<T, usize> = BTreeMap::new();
    values.for_each(|value| *counts.entry(value).or_default() += 1);
    counts.into_iter().max_by_key(|(_, count)| *count).map(|(value, _)| value)
}
