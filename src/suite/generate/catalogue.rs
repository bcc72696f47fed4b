//! Well-known patterns by name. More may be added, but none may change.

use std::sync::OnceLock;

use crate::board::{Board, format};
use crate::strategy::oracle;

/// Each pattern's name, period and one phase as RLE.
const PATTERNS: [(&str, usize, &str); 31] = [
    ("block", 1, "2o$2o"),
    ("beehive", 1, "b2o$o2bo$b2o"),
    ("loaf", 1, "b2o$o2bo$bobo$2bo"),
    ("boat", 1, "2o$obo$bo"),
    ("ship", 1, "2o$obo$b2o"),
    ("tub", 1, "bo$obo$bo"),
    ("pond", 1, "b2o$o2bo$o2bo$b2o"),
    ("barge", 1, "bo$obo$bobo$2bo"),
    ("long-boat", 1, "2o$obo$bobo$2bo"),
    ("snake", 1, "2obo$ob2o"),
    ("aircraft-carrier", 1, "2o$o2bo$2b2o"),
    ("eater", 1, "2o$obo$2bo$2b2o"),
    ("blinker", 2, "3o"),
    ("toad", 2, "b3o$3o"),
    ("beacon", 2, "2o$2o$2b2o$2b2o"),
    ("clock", 2, "2bo$obo$bobo$bo"),
    ("pulsar", 3, PULSAR),
    ("jam", 3, "3b2o$2bo2bo$o2bobo$o3bo$o$3bo$b2o"),
    ("caterer", 3, "2bo$o3b4o$o3bo$o$3bo$b2o"),
    ("mold", 4, "3b2o$2bo2bo$o2bobo$4bo$ob2o$bo"),
    ("mazing", 4, "3b2o$bobo$o5bo$bo3b2o2$3bobo$4bo"),
    ("pinwheel", 4, PINWHEEL),
    ("fumarole", 5, "3b2o$bo4bo$bo4bo$bo4bo$2bo2bo$obo2bobo$2o4b2o"),
    ("octagon-2", 5, "3b2o$2bo2bo$bo4bo$o6bo$o6bo$bo4bo$2bo2bo$3b2o"),
    ("unix", 6, "b2o$b2o2$bo$obo$o2bo2b2o$4bob2o$2b2o"),
    ("figure-eight", 8, "3o$3o$3o$3b3o$3b3o$3b3o"),
    ("koks-galaxy", 8, GALAXY),
    ("blocker", 8, "6bobo$5bo$2o2bo4bo$2obo2bob2o$4b2o"),
    ("tumbler", 14, "bo5bo$obo3bobo$o2bobo2bo$2bo3bo$2b2ob2o"),
    ("pentadecathlon", 15, "2bo4bo$2ob4ob2o$2bo4bo"),
    ("queen-bee-shuttle", 30, QUEEN_BEE),
];

const PULSAR: &str = "2b3o3b3o2$o4bobo4bo$o4bobo4bo$o4bobo4bo$2b3o3b3o2$\
                      2b3o3b3o$o4bobo4bo$o4bobo4bo$o4bobo4bo2$2b3o3b3o";
const PINWHEEL: &str = "6b2o$6b2o2$4b4o$2obo4bo$2obo2bobo$3bo3b2ob2o$3bobo2bob2o$4b4o2$4b2o$4b2o";
const GALAXY: &str = "6ob2o$6ob2o$7b2o$2o5b2o$2o5b2o$2o5b2o$2o$2ob6o$2ob6o";
const QUEEN_BEE: &str = "9bo$7bobo$6bobo$2o3bo2bo11b2o$2o4bobo11b2o$7bobo$9bo";

/// The name and period of each pattern.
pub(super) fn names() -> impl Iterator<Item = (&'static str, usize)> {
    PATTERNS.iter().map(|&(name, period, _)| (name, period))
}

/// A pattern's phases, on the smallest board that holds them all.
pub(super) fn phases(name: &str) -> Option<&'static [Board]> {
    static PHASES: [OnceLock<Vec<Board>>; PATTERNS.len()] = [const { OnceLock::new() }; _];
    let index = names().position(|(known, _)| known == name)?;
    let (_, period, rle) = PATTERNS[index];
    Some(PHASES[index].get_or_init(|| run(rle, period)))
}

fn run(rle: &str, period: usize) -> Vec<Board> {
    const MARGIN: usize = 4;
    let pattern =
        format::parse(rle, "rle", Default::default()).expect("the catalogue is valid RLE");
    let (rows, cols) = pattern.size();
    let start = pattern.placed((rows + 2 * MARGIN, cols + 2 * MARGIN), (MARGIN, MARGIN));
    let phases = std::iter::successors(Some(start), |board| Some(oracle(board)));
    let phases: Vec<Board> = phases.take(period).collect();
    let (mut top, mut left, mut bottom, mut right) = (usize::MAX, usize::MAX, 0, 0);
    for phase in &phases {
        for (row, col) in phase.places().filter(|&(row, col)| phase.get(row, col)) {
            (top, bottom) = (top.min(row), bottom.max(row));
            (left, right) = (left.min(col), right.max(col));
        }
    }
    let (rows, cols) = (bottom - top + 1, right - left + 1);
    let crop = |phase: &Board| Board::from_fn(rows, cols, |r, c| phase.get(top + r, left + c));
    phases.iter().map(crop).collect()
}
