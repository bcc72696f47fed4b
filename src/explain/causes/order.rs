//! Cells that are overwritten, or marked, while their neighbours still have to count them.

use super::{Cause, OFFSETS, Suspect, life, step_reading};
use crate::board::Board;
use crate::strategy::oracle;

pub(super) static NOT_SIMULTANEOUS: Cause = Cause {
    id: "not-simultaneous",
    advice: "All cells change at once, so every count must read the old board. Count on a deep copy \
        (a copy of the outer list still shares its rows), or keep the old state readable in each marker.",
    suspects: |_| {
        let plain = (0..8)
            .flat_map(|order| LEAKS.map(|(what, reads)| scan(what, reads, order, Reach::All)));
        let partly = [Reach::EarlierRows, Reach::OwnRow]
            .into_iter()
            .flat_map(|reach| LEAKS.map(|(what, reads)| scan(what, reads, 0, reach)));
        // From -1 to 4, which stands for any larger marker too.
        let markers = (0..216)
            .map(|code| [code % 6 - 1, code / 6 % 6 - 1, code / 36 - 1])
            .filter(|reads| *reads != [1, 0, 1]);
        let markers = markers.map(|reads| {
            scan(
                "cells that are already marked are not counted by their old state",
                reads,
                0,
                Reach::All,
            )
        });
        plain.chain(partly).chain(two_passes()).chain(markers).collect()
    },
    mutants: || {
        LEAKS
            .map(|(what, reads)| scan(what, reads, 0, Reach::All))
            .into_iter()
            .chain(two_passes())
            .collect()
    },
};

/// What a finished cell adds to a count if it died, was born, or survived. Right is `[1, 0, 1]`.
type Reads = [i32; 3];

const LEAKS: [(&str, Reads); 3] = [
    ("cells are overwritten while their neighbours still have to count them", [0, 1, 1]),
    ("deaths are written while their neighbours still have to count those cells", [0, 0, 1]),
    ("births are written while their neighbours still have to count those cells", [1, 1, 1]),
];

/// Which finished cells are read in their new state.
#[derive(Clone, Copy)]
enum Reach {
    All,
    EarlierRows,
    OwnRow,
}

/// The bits of `order` ask for columns first, rows from the bottom, and columns from the right.
fn scan(summary: &str, reads: Reads, order: u8, reach: Reach) -> Suspect {
    Suspect::computes(summary, move |board| {
        let (rows, cols) = board.size();
        let mut next = Board::dead(rows, cols);
        let mut finished = Board::dead(rows, cols);
        for step in 0..rows * cols {
            let (row, col) = if order & 1 == 0 {
                (step / cols, step % cols)
            } else {
                (step % rows, step / rows)
            };
            let row = if order & 2 == 0 { row } else { rows - 1 - row };
            let col = if order & 4 == 0 { col } else { cols - 1 - col };
            let value = |(down, right): (isize, isize)| {
                let at = |board: &Board| board.get_offset(row, col, down, right);
                let in_reach = match reach {
                    Reach::All => true,
                    Reach::EarlierRows => down != 0,
                    Reach::OwnRow => down == 0,
                };
                match (in_reach && at(&finished), at(board), at(&next)) {
                    (true, true, false) => reads[0],
                    (true, false, true) => reads[1],
                    (true, true, true) => reads[2],
                    (_, old, _) => i32::from(old),
                }
            };
            let count = OFFSETS.into_iter().map(value).sum();
            next.set(row, col, life(board.get(row, col), count));
            finished.set(row, col, true);
        }
        next
    })
}

/// All deaths and then all births, or the other way round.
fn two_passes() -> [Suspect; 2] {
    [
        (true, "all deaths are applied before the births are counted"),
        (false, "all births are applied before the deaths are counted"),
    ]
    .map(|(first, summary)| {
        Suspect::computes(summary, move |board| {
            // Takes cells that are in `state` from `changed`, and the others from `base`.
            let mix = |state: bool, changed: &Board, base: &Board| {
                Board::from_fn(base.rows(), base.cols(), |row, col| {
                    if board.get(row, col) == state { changed } else { base }.get(row, col)
                })
            };
            let half = mix(first, &oracle(board), board);
            mix(!first, &step_reading(board, |_, place| super::cell(&half, place)), &half)
        })
    })
}
