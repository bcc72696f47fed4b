//! Values other than 0 and 1: an encoding that is not wholly decoded, or cells that are never set.

use std::cell::RefCell;
use std::collections::HashMap;

use super::{Cause, Evidence, Suspect};
use crate::board::Board;
use crate::judge::{Observation, Seen};
use crate::strategy::oracle;
use crate::text;

pub(super) static MARKERS_LEFT: Cause = Cause {
    id: "markers-left",
    advice: "The pass that turns temporary markers back into 0 and 1 is missing, or misses some markers or cells. \
        After the counting, go over every cell once more.",
    suspects,
    mutants: || {
        // A marker is neither 0 nor 1, so any wrong cell stands in for it.
        let left_on = |what: &str, change: (bool, bool)| {
            Suspect::computes(format!("a marker is left where a cell {what}"), move |board| {
                let next = oracle(board);
                Board::from_fn(board.rows(), board.cols(), |row, col| {
                    next.get(row, col) != ((board.get(row, col), next.get(row, col)) == change)
                })
            })
        };
        vec![
            left_on("is born", (false, true)),
            left_on("dies", (true, false)),
            left_on("survives", (true, true)),
        ]
    },
};

pub(super) static NEVER_SET: Cause = Cause {
    id: "markers-left",
    advice: "A new array does not start as zeros everywhere: not from `malloc`, on the stack, or from `Array(n)`. \
        Fill it first, or write the dead cells too.",
    suspects: |evidence| {
        let is_sound = |seen: &Observation| {
            every_cell(seen, |_, _, value, _, new| {
                value == digit(new) || !new && UNSET.contains(&value)
            })
        };
        // A marker that is written on purpose is not on a cell that stays dead.
        let shows_it = |seen: &Observation| {
            !every_cell(seen, |_, _, value, old, _| old || !UNSET.contains(&value))
        };
        let suspect = || Suspect::holds("some cells are never given a value", is_sound);
        evidence.observations.iter().any(shows_it).then(suspect).into_iter().collect()
    },
    mutants: Vec::new,
};

/// What a cell holds until it is set. The numbers are the fillings of the stack and the heap.
const UNSET: [&str; 5] = ["-16843010", "-1094795586", "None", "undefined", "null"];

fn digit(live: bool) -> &'static str {
    if live { "1" } else { "0" }
}

fn has_markers(evidence: &Evidence) -> bool {
    evidence.observations.iter().any(|observation| matches!(observation.seen, Seen::Marked(_)))
}

/// Whether `test(row, col, value, old state, new state)` holds throughout an answer.
fn every_cell(
    Observation { board, expected, seen, .. }: &Observation,
    mut test: impl FnMut(usize, usize, &str, bool, bool) -> bool,
) -> bool {
    let value = |row, col| match seen {
        Seen::Board(actual) if actual.size() == board.size() => Some(digit(actual.get(row, col))),
        Seen::Marked(actual) if actual.size() == board.size() && !actual.has_quoted_cells() => {
            Some(actual.value(row, col))
        }
        _ => None,
    };
    board.places().all(|(row, col)| {
        value(row, col)
            .is_some_and(|value| test(row, col, value, board.get(row, col), expected.get(row, col)))
    })
}

/// Whether whole rows or columns are still in the two-bit encoding, and all else is right.
fn is_partly_decoded(observation: &Observation) -> bool {
    let (rows, cols) = observation.board.size();
    let (mut decoded_rows, mut decoded_cols) = (vec![false; rows], vec![false; cols]);
    let mut encoded = Vec::new();
    let is_sound = every_cell(observation, |row, col, value, old, new| {
        match (
            value == digit(new),
            value == [["0", "2"], ["1", "3"]][usize::from(old)][usize::from(new)],
        ) {
            (true, false) => (decoded_rows[row], decoded_cols[col]) = (true, true),
            (false, true) => encoded.push((row, col)),
            (is_both, _) => return is_both,
        }
        true
    });
    is_sound && encoded.into_iter().all(|(row, col)| !decoded_rows[row] || !decoded_cols[col])
}

/// What has been seen of the program's code for cells.
#[derive(Default)]
struct Code {
    /// The next state that each marker stands for.
    markers: HashMap<String, bool>,
    /// For births and for deaths: whether the cell shows its old state. In the two-bit encoding
    /// a dying cell stays 1. That is part of a code only if it is always so.
    shows_old: [Option<bool>; 2],
}

impl Code {
    /// Whether the answer still decodes to the right board.
    fn learn(&mut self, observation: &Observation) -> bool {
        every_cell(observation, |_, _, value, old, new| match value {
            "0" | "1" if old == new => value == digit(new),
            "0" | "1" => {
                let is_old = value == digit(old);
                *self.shows_old[usize::from(old)].get_or_insert(is_old) == is_old
            }
            marker => match self.markers.get(marker) {
                Some(&meaning) => meaning == new,
                None => {
                    self.markers.len() < 64 && self.markers.insert(marker.into(), new).is_none()
                }
            },
        })
    }
}

fn suspects(evidence: &Evidence) -> Vec<Suspect> {
    let mut code = Code::default();
    if !has_markers(evidence) {
        return Vec::new();
    }
    if !evidence.observations.iter().all(|observation| code.learn(observation)) {
        let summary = "some rows or columns are left in the two-bit encoding";
        return vec![Suspect::holds(summary, is_partly_decoded)];
    }
    let mut markers: Vec<_> = code.markers.keys().collect();
    markers.sort();
    let summary = format!(
        "temporary markers ({}) are left in the board",
        text::list(markers.into_iter().take(4), "and")
    );
    let code = RefCell::new(code);
    vec![Suspect::holds(summary, move |observation| code.borrow_mut().learn(observation))]
}
