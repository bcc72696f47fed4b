//! A candidate's failures: counted in full, and kept for only a few.

use std::collections::BTreeMap;

use sha2::{Digest, Sha256};

use super::{Failure, Verdict};
use crate::board::PROBLEM_SIDE;
use crate::process::Usage;
use crate::text;

const KEPT: usize = 10;
/// After this many cells, no more failures are kept.
const KEPT_CELLS: usize = 100_000;
/// Beyond the legal sizes, only this many are counted apart.
const MOST_SIZES: usize = 4096;

/// For each `(rows, cols)`, how many cases there were and how many of them failed.
pub(crate) type Sizes = BTreeMap<(usize, usize), (u64, u64)>;

#[derive(Default)]
pub(crate) struct Tally {
    pub(crate) passed: u64,
    pub(crate) failed: u64,
    pub(crate) skipped: u64,
    /// Completes "the rest were skipped", where failures ended the run.
    pub(crate) why_skipped: Option<String>,
    /// The first few, in suite order.
    pub(crate) failures: Vec<Failure>,
    /// The simplest with the first one's verdict.
    pub(crate) smallest: Option<Failure>,
    pub(crate) verdicts: BTreeMap<Verdict, u64>,
    pub(crate) sizes: Sizes,
    /// The cells that its failures have wrong.
    pub(crate) missed: super::Fates,
    pub(crate) usage: Usage,
    digest: Sha256,
}

impl Tally {
    /// Starts with every case skipped.
    pub(crate) fn new(cases: u64) -> Self {
        Self { skipped: cases, ..Self::default() }
    }

    /// Counts the next case in suite order.
    pub(crate) fn add(&mut self, size: (usize, usize), failure: Option<Failure>) {
        self.skipped -= 1;
        if size.0.max(size.1) <= PROBLEM_SIDE || self.sizes.len() < MOST_SIZES {
            let counts = self.sizes.entry(size).or_default();
            *counts = (counts.0 + 1, counts.1 + u64::from(failure.is_some()));
        }
        let Some(failure) = failure else { return self.passed += 1 };
        self.failed += 1;
        self.missed.add_missed(&failure);
        *self.verdicts.entry(failure.verdict).or_default() += 1;
        self.digest.update(format!("{} {}\n", failure.case, failure.verdict));
        let is_simpler =
            |known: &Failure| known.verdict == failure.verdict && failure.weight() < known.weight();
        if self.smallest.as_ref().is_none_or(is_simpler) {
            self.smallest = Some(failure.clone());
        }
        if self.failures.len() < KEPT
            && self.failures.iter().map(|kept| kept.board.cells().len()).sum::<usize>() < KEPT_CELLS
        {
            self.failures.push(failure);
        }
    }

    pub(crate) fn cases(&self) -> u64 {
        self.passed + self.failed + self.skipped
    }

    /// How many failures were counted and not kept.
    pub(crate) fn omitted(&self) -> u64 {
        self.failed - self.failures.len() as u64
    }

    /// Changes when any case's verdict does.
    pub(crate) fn digest(&self) -> String {
        text::hex(&self.digest.clone().finalize()[..16])
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Board;

    /// Twenty cases of shrinking width, which all fail except the first. The last gets `verdict`.
    fn tally(verdict: Verdict) -> Tally {
        let mut tally = Tally::new(21);
        tally.add((1, 1), None);
        for cols in (1..20).rev() {
            let board = Board::dead(1, cols);
            let failure = Failure {
                case: format!("a/{cols}"),
                verdict: if cols == 1 { verdict } else { Verdict::WrongAnswer },
                ..Failure::example(board)
            };
            tally.add((1, cols), Some(failure));
        }
        tally
    }

    #[test]
    fn failures_that_are_not_kept_still_count_and_still_change_the_digest() {
        let (same, other) = (tally(Verdict::WrongAnswer), tally(Verdict::BadOutput));
        assert_eq!((same.passed, same.failed, same.skipped, same.omitted()), (1, 19, 1, 9));
        assert_eq!((same.sizes[&(1, 1)], other.verdicts[&Verdict::WrongAnswer]), ((2, 1), 18));
        assert_ne!(same.digest(), other.digest());
        assert_eq!([same, other].map(|tally| tally.smallest.unwrap().case), ["a/1", "a/2"]);
    }
}
