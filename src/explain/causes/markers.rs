//! An encoding that is never, or not wholly, turned back into 0 and 1.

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
    fn learn(&mut self, Observation { board, expected, seen, .. }: &Observation) -> bool {
        let shown = |board: &Board, row, col| if board.get(row, col) { "1" } else { "0" };
        let value = |row, col| match seen {
            Seen::Board(actual) if actual.size() == board.size() => Some(shown(actual, row, col)),
            Seen::Marked(actual) if actual.size() == board.size() && !actual.has_quoted_cells() => {
                Some(actual.value(row, col))
            }
            _ => None,
        };
        board.places().all(|(row, col)| {
            let (old, new) = (board.get(row, col), expected.get(row, col));
            match value(row, col) {
                None => false,
                Some(value @ ("0" | "1")) if old == new => value == shown(expected, row, col),
                Some(value @ ("0" | "1")) => {
                    let is_old = value == shown(board, row, col);
                    *self.shows_old[usize::from(old)].get_or_insert(is_old) == is_old
                }
                Some(marker) => match self.markers.get(marker) {
                    Some(&meaning) => meaning == new,
                    None => {
                        self.markers.len() < 64 && self.markers.insert(marker.into(), new).is_none()
                    }
                },
            }
        })
    }
}

fn suspects(evidence: &Evidence) -> Vec<Suspect> {
    let mut code = Code::default();
    if !evidence.observations.iter().all(|observation| code.learn(observation))
        || code.markers.is_empty()
    {
        return Vec::new();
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
