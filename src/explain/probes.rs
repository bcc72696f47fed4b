//! The boards that the judge makes up to learn what a program does. They are the same on every run.

use crate::board::{Board, PROBLEM_SIDE};
use crate::rules::Variant;
use crate::suite::random::Random;
use crate::suite::{all_boards, place};

/// The boards from which suspects are inferred.
pub(super) fn for_learning(variant: Variant) -> Vec<Board> {
    every_neighbourhood(variant).chain(varied(variant, 289).take(24)).collect()
}

/// Other boards, from which those that test a suspect are picked. Each round gets new ones.
pub(super) fn for_testing(variant: Variant, round: u64) -> impl Iterator<Item = Board> {
    varied(variant, round).take(150)
}

/// Eight boards that hold all 512 patterns of 3 x 3 between them.
pub(super) fn every_neighbourhood(variant: Variant) -> impl Iterator<Item = Board> {
    (0..8)
        .map(|number| {
            Board::from_fn(24, 24, |row, col| {
                (number * 64 + row / 3 * 8 + col / 3) >> (row % 3 * 3 + col % 3) & 1 == 1
            })
        })
        .map(move |board| place(variant, board))
}

/// Every board of up to this many cells that the variant allows, the smallest first.
pub(super) fn small(variant: Variant, most_cells: usize) -> impl Iterator<Item = Board> {
    let sizes = (1..=most_cells).flat_map(|cells| {
        (1..=cells).filter(move |rows| cells % rows == 0).map(move |rows| (rows, cells / rows))
    });
    sizes.filter(move |&size| variant.allows(size)).flat_map(|(rows, cols)| all_boards(rows, cols))
}

/// Legal boards of any shape and density. Half of all sides are short, where edges matter most.
fn varied(variant: Variant, seed: u64) -> impl Iterator<Item = Board> {
    let (mut random, shortest) = (Random::new(seed), variant.shortest_side());
    std::iter::repeat_with(move || {
        let mut side = || {
            let longest = [5, PROBLEM_SIDE][random.below(2)].max(shortest);
            shortest + random.below(longest + 1 - shortest)
        };
        let (rows, cols) = (side(), side());
        let density = [0.25, 0.4, 0.5, 0.65, 0.85][random.below(5)];
        place(variant, random.board(rows, cols, density))
    })
}
