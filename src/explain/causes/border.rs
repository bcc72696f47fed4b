//! Right inside the board, and wrong at an edge or a corner.

use std::cell::RefCell;

use super::{Cause, Evidence, Suspect, beyond, cell, edge_names, learn, step_reading};
use crate::board::Board;
use crate::strategy::oracle;

const ADVICE: &str = "Look for a loop or a bounds check that is off by one, such as `> 0` for `>= 0` or `< n - 1` for `< n`. \
    Edge cells follow the same rule as the others, with dead cells beyond them.";
const CORNERS: [(usize, &str); 4] =
    [(5, "top left"), (9, "top right"), (6, "bottom left"), (10, "bottom right")];

pub(super) static BORDER: Cause = Cause {
    id: "border",
    advice: ADVICE,
    suspects: |_| places((1..16).rev()).flat_map(mistakes).collect(),
    mutants: || places([15, 1, 2, 4, 8]).flat_map(mistakes).collect(),
};

/// Any other fault that only edge cells show, and that their 3 x 3 alone decides. Wrapping and
/// overwriting depend on cells further off, so they cannot pass for it.
pub(super) static ANY_BORDER: Cause =
    Cause { id: "border", advice: ADVICE, suspects: learned, mutants: Vec::new };

/// Some edges, or the corner where two meet.
#[derive(Clone)]
struct Place {
    name: String,
    sides: usize,
    is_corner: bool,
}

impl Place {
    fn has(&self, sides: usize) -> bool {
        if self.is_corner { sides & self.sides == self.sides } else { sides & self.sides != 0 }
    }
}

fn places(edges: impl IntoIterator<Item = usize>) -> impl Iterator<Item = Place> {
    let corners = CORNERS.map(|(sides, name)| Place {
        name: format!("the {name} corner"),
        sides,
        is_corner: true,
    });
    edges
        .into_iter()
        .map(|sides| Place { name: edge_names(sides), sides, is_corner: false })
        .chain(corners)
}

fn mistakes(place: Place) -> [Suspect; 5] {
    type Model = fn(&Board, &Place) -> Board;
    let name = &place.name;
    let models: [(String, Model); 5] = [
        (format!("cells at {name} are skipped, and stay as they were"), |board, place| {
            replace(board, place, board)
        }),
        (format!("cells at {name} always end up dead"), |board, place| {
            replace(board, place, &Board::dead(1, 1))
        }),
        (format!("cells at {name} are never counted as neighbours"), |board, place| {
            step_reading(board, |_, at| {
                cell(board, at) && !place.has(board.edges(at.0 as usize, at.1 as usize))
            })
        }),
        (format!("cells beyond {name} count as live"), |board, place| {
            step_reading(board, |_, at| cell(board, at) || place.has(beyond(board, at)))
        }),
        (
            format!("a place beyond {name} is read as the nearest cell on the board"),
            |board, place| {
                let nearest = |(row, col): (isize, isize)| {
                    (
                        row.clamp(0, board.rows() as isize - 1),
                        col.clamp(0, board.cols() as isize - 1),
                    )
                };
                step_reading(board, |_, at| {
                    cell(board, if place.has(beyond(board, at)) { nearest(at) } else { at })
                })
            },
        ),
    ];
    models.map(|(summary, model)| {
        let place = place.clone();
        Suspect::computes(summary, move |board| model(board, &place))
    })
}

/// The right answer, except that the cells at `place` come from `source`.
fn replace(board: &Board, place: &Place, source: &Board) -> Board {
    let next = oracle(board);
    Board::from_fn(board.rows(), board.cols(), |row, col| {
        if place.has(board.edges(row, col)) { source } else { &next }.get(row, col)
    })
}

fn key(board: &Board, row: usize, col: usize) -> usize {
    board.edges(row, col) * 512 + board.neighbourhood(row, col)
}

fn learned(evidence: &Evidence) -> Vec<Suspect> {
    let Some(table) = evidence.table(16 * 512, key) else { return Vec::new() };
    let is_wrong = |key: usize| {
        table[key].is_some_and(|result| {
            result != super::life(key & 16 != 0, (key & 0x1ef).count_ones() as i32)
        })
    };
    let wrong: Vec<usize> =
        (0..16).filter(|edges| (edges * 512..(edges + 1) * 512).any(is_wrong)).collect();
    // A cell on two opposite edges means a board of one row or column, which is a matter of shape.
    let plain: Vec<usize> =
        wrong.iter().copied().filter(|edges| edges & 3 != 3 && edges & 12 != 12).collect();
    if plain.is_empty() || wrong.contains(&0) {
        return Vec::new();
    }
    let sides = plain.iter().filter(|edges| edges.count_ones() == 1).sum::<usize>();
    let corners =
        CORNERS.iter().filter(|(corner, _)| corner & sides == 0 && plain.contains(corner));
    let names = (sides != 0)
        .then(|| edge_names(sides))
        .into_iter()
        .chain(corners.map(|(_, name)| format!("the {name} corner")));
    let summary = format!(
        "cells inside the board are right, and those at {} are not",
        crate::text::list(names, "and")
    );
    let table = RefCell::new(table);
    vec![Suspect::holds(summary, move |observation| {
        let mut wrong_cells = observation
            .actual()
            .into_iter()
            .flat_map(|actual| actual.differences(&observation.expected));
        learn(&mut table.borrow_mut(), observation, key)
            && wrong_cells.all(|(row, col)| observation.board.edges(row, col) != 0)
    })]
}
