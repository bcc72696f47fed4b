//! The built-in strategies. They share no stepping code, so that each checks the others.

mod copy;
mod in_place;
mod packed;
#[cfg(test)]
mod tests;
pub(crate) mod timing;

use std::fmt;

pub(crate) use copy::{
    generation, live_neighbours_under, step as oracle, step_under as oracle_under,
};
pub(crate) use packed::{Packed, vector_level};

use crate::board::Board;
use crate::error::{Error, Result};
use crate::rules::Variant;

/// A built-in way to step a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub(crate) enum Strategy {
    /// Fill in a second board: the oracle
    Copy,
    /// Keep the next state in each cell's second bit
    InPlace,
    /// One bit per cell, with vector instructions and threads
    Packed,
}

impl Strategy {
    pub(crate) const ALL: [Self; 3] = [Self::Copy, Self::InPlace, Self::Packed];

    pub(crate) fn step(self, variant: Variant, board: &Board, packed: &Packed) -> Board {
        let mut board = board.clone();
        self.advance(variant, &mut board, 1, packed);
        board
    }

    /// Whether it can step boards under `variant`. The packed circuit computes only plain Life.
    pub(crate) fn follows(self, variant: Variant) -> bool {
        self != Self::Packed || variant.steps_as_life()
    }

    /// Fails unless it [follows](Strategy::follows) `variant`.
    pub(crate) fn check(self, variant: Variant) -> Result<()> {
        match self.follows(variant) {
            true => Ok(()),
            false => Err(Error::new(format!(
                "the strategy {self} steps only plain Life with a dead border; use copy or in-place"
            ))),
        }
    }

    /// Moves `board` on, under a variant that the strategy [follows](Strategy::follows). Only the
    /// packed strategy uses `packed` and its threads.
    pub(crate) fn advance(
        self,
        variant: Variant,
        board: &mut Board,
        generations: u64,
        packed: &Packed,
    ) {
        assert!(self.follows(variant), "{self} cannot follow {variant:?}");
        match self {
            Self::Copy => (0..generations).for_each(|_| *board = copy::step_under(variant, board)),
            Self::InPlace => (0..generations).for_each(|_| in_place::step(variant, board)),
            Self::Packed => packed.advance(board, generations),
        }
    }
}

impl fmt::Display for Strategy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Copy => "copy",
            Self::InPlace => "in-place",
            Self::Packed => "packed",
        })
    }
}
