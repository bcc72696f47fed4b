//! Edges that lead to the other side of the board.

use super::{Cause, Suspect, beyond, cell, edge_names, step_reading};
use crate::board::Board;

pub(super) static WRAPS_AROUND: Cause = Cause {
    id: "wraps-around",
    advice: "Cells outside the board must count as dead. Check a neighbour's row and column against both bounds before you read it: \
        `%` makes a torus, Python's index -1 is the last item, and a flat index runs on into the next row.",
    suspects: |_| {
        let sides = (1..16).rev().flat_map(|sides| {
            [Repeats::Counted, Repeats::NotItself, Repeats::Once]
                .map(|repeats| torus(sides, repeats))
        });
        sides.chain(spills()).collect()
    },
    mutants: || {
        [15, 3, 12, 5, 1, 2, 4, 8]
            .map(|sides| torus(sides, Repeats::Counted))
            .into_iter()
            .chain(spills())
            .collect()
    },
};

/// On a board under 3 wide, wrapping reaches one cell in several ways, or the cell itself.
#[derive(Clone, Copy, PartialEq)]
enum Repeats {
    Counted,
    NotItself,
    Once,
}

fn torus(sides: usize, repeats: Repeats) -> Suspect {
    let summary = match sides {
        15 => "the edges wrap around".into(),
        _ => format!("the board wraps around at {}", edge_names(sides)),
    };
    Suspect::computes(summary, move |board| {
        let wrapped = |place: (isize, isize)| {
            (beyond(board, place) & !sides == 0).then(|| {
                (
                    place.0.rem_euclid(board.rows() as isize),
                    place.1.rem_euclid(board.cols() as isize),
                )
            })
        };
        step_reading(board, |(row, col), place| {
            let (own, Some(target)) = ((row as isize, col as isize), wrapped(place)) else {
                return false;
            };
            let earlier = super::OFFSETS
                .into_iter()
                .map(|(down, right)| (own.0 + down, own.1 + right))
                .take_while(|other| *other != place);
            let is_repeat = repeats == Repeats::Once
                && earlier.filter_map(wrapped).any(|other| other == target);
            cell(board, target) && !is_repeat && (repeats == Repeats::Counted || target != own)
        })
    })
}

/// A flat index that is checked against the board's length, and perhaps its row too.
fn spills() -> Vec<Suspect> {
    let spill = |sides: usize, checks_row: bool| {
        Suspect::computes(
            format!("at {}, a flat index spills into the next row", edge_names(sides)),
            move |board: &Board| {
                step_reading(board, |_, place| {
                    let (outside, cols) = (beyond(board, place), board.cols() as isize);
                    let is_checked = outside & 12 & !sides != 0 || (checks_row && outside & 3 != 0);
                    let index = place.0 * cols + place.1;
                    !is_checked && cell(board, (index.div_euclid(cols), index.rem_euclid(cols)))
                })
            },
        )
    };
    [12, 4, 8]
        .into_iter()
        .flat_map(|sides| [false, true].map(|checks_row| spill(sides, checks_row)))
        .collect()
}
