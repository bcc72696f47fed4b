//! Right counts under another rule, which is read off the answers.

use super::{Cause, Evidence, Suspect, life};
use crate::board::Board;
use crate::strategy::live_neighbours;
use crate::text;

pub(super) static WRONG_RULE: Cause = Cause {
    id: "wrong-rule",
    advice: "The counting is right, so look at the conditions after it: a threshold, `==` typed for `=`, or missing parentheses. \
        A live cell survives with 2 or 3 neighbours, and a dead cell is born with exactly 3.",
    suspects,
    mutants: || {
        (0..KEYS)
            .map(|changed| suspect(std::array::from_fn(|key| right(key) != (key == changed))))
            .collect()
    },
};

/// A key is a count of neighbours, plus 9 for a live cell.
const KEYS: usize = 18;

fn key(board: &Board, row: usize, col: usize) -> usize {
    usize::from(live_neighbours(board, row, col)) + 9 * usize::from(board.get(row, col))
}

fn right(key: usize) -> bool {
    life(key >= 9, key as i32 % 9)
}

fn suspects(evidence: &Evidence) -> Vec<Suspect> {
    let Some(table) = evidence.table(KEYS, key) else { return Vec::new() };
    let rule: [bool; KEYS] = std::array::from_fn(|key| table[key].unwrap_or(right(key)));
    // If no result depends on the count, nothing shows that the program counts.
    let counts = rule.chunks(9).any(|half| half.contains(&true) && half.contains(&false));
    counts.then(|| suspect(rule)).into_iter().collect()
}

fn suspect(rule: [bool; KEYS]) -> Suspect {
    let counts = |live: bool, wanted: &dyn Fn(usize) -> bool| -> Vec<u8> {
        (0..9).filter(|&count| wanted(usize::from(count) + 9 * usize::from(live))).collect()
    };
    let digits =
        |live| counts(live, &|key| rule[key]).iter().map(u8::to_string).collect::<String>();
    let name = format!("B{}/S{}", digits(false), digits(true));
    let changes = [
        (true, true, "survives"),
        (true, false, "dies"),
        (false, true, "is born"),
        (false, false, "is not born"),
    ];
    let differences = changes.into_iter().filter_map(|(live, result, verb)| {
        let counts = counts(live, &|key| rule[key] == result && right(key) != result);
        (!counts.is_empty()).then(|| format!("{} {verb}", cell_kind(live, &counts)))
    });
    let summary = format!("{}: this is {name}, and Life is B3/S23", text::list(differences, "and"));
    let model = move |board: &Board| {
        Board::from_fn(board.rows(), board.cols(), |row, col| rule[key(board, row, col)])
    };
    Suspect { rule: Some(name), ..Suspect::computes(summary, model) }
}

/// "a live cell with 4 or 5 neighbours".
pub(crate) fn cell_kind(live: bool, counts: &[u8]) -> String {
    let (state, plural) =
        (if live { "live" } else { "dead" }, if counts == [1] { "" } else { "s" });
    format!("a {state} cell with {} neighbour{plural}", text::list(counts, "or"))
}
