//! The boards on which changes are tried, and how far an answer is from right.

use crate::board::{Answer, Board};
use crate::rules::Variant;
use crate::strategy::oracle_under;
use crate::suite::{Random, place};

/// The boards that give a score come first. Each is a size, and the share of live cells.
const SCORING: [(usize, usize, f64); 6] =
    [(3, 4, 0.45), (4, 3, 0.4), (3, 3, 0.5), (4, 4, 0.7), (1, 4, 0.8), (5, 5, 0.35)];
const OTHERS: [(usize, usize, f64); 14] = [
    (1, 1, 1.0),
    (1, 1, 0.0),
    (4, 1, 0.8),
    (2, 2, 0.8),
    (3, 3, 1.0),
    (2, 6, 0.5),
    (6, 2, 0.5),
    (5, 6, 0.4),
    (7, 4, 0.3),
    (4, 8, 0.5),
    (6, 6, 0.85),
    (7, 7, 0.35),
    (9, 8, 0.6),
    (12, 13, 0.35),
];
const SEED: u64 = 289;

pub(super) struct Probes {
    variant: Variant,
    /// Each board, and its next generation.
    boards: Vec<(Board, Board)>,
    /// How many of them the judge made up. The rest are known to have failed.
    own: usize,
}

impl Probes {
    pub(super) fn new(variant: Variant) -> Self {
        let (mut random, least) = (Random::new(SEED), variant.shortest_side());
        let mut probes = Self { variant, boards: Vec::new(), own: SCORING.len() + OTHERS.len() };
        for (rows, cols, density) in SCORING.into_iter().chain(OTHERS) {
            probes.add(place(variant, random.board(rows.max(least), cols.max(least), density)));
        }
        probes
    }

    /// Adds a board on which the file, or a change that looked right, has failed.
    pub(super) fn add(&mut self, board: Board) {
        let next = oracle_under(self.variant, &board);
        self.boards.push((board, next));
    }

    pub(super) fn board(&self, probe: usize) -> &Board {
        &self.boards[probe].0
    }

    /// All of them, with a small board that is known to fail first, and large ones last.
    pub(super) fn in_order(&self) -> Vec<usize> {
        let mut all: Vec<_> = (0..self.boards.len()).collect();
        all.sort_by_key(|&probe| match self.board(probe).cells().len() {
            ..=30 if probe >= self.own => 0,
            ..=30 => 1,
            cells => cells,
        });
        all
    }

    /// Small ones, with one that is known to fail, so that a rare fault costs something too.
    pub(super) fn for_scores(&self) -> impl Iterator<Item = usize> {
        let failing =
            (self.own..self.boards.len()).find(|&probe| self.board(probe).cells().len() <= 30);
        (0..SCORING.len()).chain(failing)
    }

    /// 0 for the right answer. Cells that should change count the most, or doing nothing would look good.
    pub(super) fn penalty(&self, probe: usize, answer: &Answer) -> u32 {
        let (board, next) = &self.boards[probe];
        let cost = |(row, col)| {
            let expected = next.get(row, col);
            let is_right = match answer {
                Answer::Board(actual) if actual.size() == board.size() => {
                    actual.get(row, col) == expected
                }
                Answer::Marked(actual) if actual.size() == board.size() => {
                    actual.value(row, col) == if expected { "1" } else { "0" }
                }
                _ => return 5,
            };
            let weight = 1 + u32::from(expected) + u32::from(expected != board.get(row, col));
            if is_right { 0 } else { weight }
        };
        board.places().map(cost).sum()
    }
}
