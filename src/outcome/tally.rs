//! A candidate's failures: counted in full, and kept for only a few.

use std::collections::BTreeMap;
use std::time::Duration;

use sha2::{Digest, Sha256};

use super::{Failure, Verdict};
use crate::board::format::write_pairs;
use crate::board::{Answer, PROBLEM_SIDE};
use crate::process::Usage;
use crate::text;

const KEPT: usize = 10;
/// After this many cells, no more failures are kept.
const KEPT_CELLS: usize = 100_000;
/// `sizes` takes no more boards beyond 25 x 25 once it holds this many sizes.
const MOST_SIZES: usize = 4096;

/// For each `(rows, cols)`, how many cases there were and how many of them failed.
pub(crate) type Sizes = BTreeMap<(usize, usize), (u64, u64)>;

#[derive(Default)]
pub(crate) struct Tally {
    pub(crate) passed: u64,
    pub(crate) failed: u64,
    pub(crate) skipped: u64,
    /// How many of the failures are in cases of several steps.
    pub(crate) failed_among_steps: u64,
    /// Why failures ended the run early, as the end of the sentence "the rest were skipped ...".
    pub(crate) why_skipped: Option<String>,
    /// Whether they were skipped for want of [`Allowance`], so that nothing is known of them.
    pub(crate) is_out_of_time: bool,
    /// The first few, in suite order.
    pub(crate) failures: Vec<Failure>,
    /// The smallest failure among those that have the same verdict as the first.
    pub(crate) smallest: Option<Failure>,
    pub(crate) verdicts: BTreeMap<Verdict, u64>,
    pub(crate) sizes: Sizes,
    /// The cells that its failures have wrong.
    pub(crate) missed: super::Fates,
    pub(crate) usage: Usage,
    pub(crate) allowance: Allowance,
    /// Of the id and verdict of each failure.
    verdict_digest: Sha256,
    answer_digest: Sha256,
    checkpoints: Vec<Standing>,
}

/// The time that a candidate may still use once it has failed a case. It counts the candidate's own
/// CPU time and sleep, so a busy machine takes nothing from it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Allowance(Duration);

impl Default for Allowance {
    fn default() -> Self {
        Self(Duration::from_secs(30))
    }
}

impl Allowance {
    pub(crate) fn left(self) -> Duration {
        self.0
    }

    pub(crate) fn spend(&mut self, time: Duration) {
        self.0 = self.0.saturating_sub(time);
    }
}

/// What a snapshot pins of the first cases of a run.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Standing {
    pub(crate) passed: u64,
    pub(crate) failed: u64,
    pub(crate) skipped: u64,
    /// A digest that changes when any case's verdict does.
    pub(crate) verdicts: String,
    /// A digest that changes when any wrong answer does.
    pub(crate) answers: String,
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
        self.failed_among_steps += u64::from(failure.among.is_some());
        self.missed.add_missed(&failure);
        *self.verdicts.entry(failure.verdict).or_default() += 1;
        self.verdict_digest.update(format!("{} {}\n", failure.case, failure.verdict));
        add_answer(&mut self.answer_digest, &failure.answer);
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

    /// Remembers how things stand now, for [`Tally::standing_after`].
    pub(crate) fn checkpoint(&mut self) {
        self.checkpoints.push(self.standing_after(self.passed + self.failed));
    }

    /// How things stood after the first `cases` cases. If the run went further than that, there
    /// must have been a checkpoint there.
    pub(crate) fn standing_after(&self, cases: u64) -> Standing {
        let hex = |digest: &Sha256| text::hex(&digest.clone().finalize()[..16]);
        let checkpoint = self.checkpoints.iter().find(|then| then.passed + then.failed == cases);
        checkpoint.cloned().unwrap_or_else(|| Standing {
            passed: self.passed,
            failed: self.failed,
            skipped: cases.saturating_sub(self.passed + self.failed),
            verdicts: hex(&self.verdict_digest),
            answers: hex(&self.answer_digest),
        })
    }

    /// Changes when any case's verdict does.
    #[cfg(test)]
    pub(crate) fn digest(&self) -> String {
        self.standing_after(self.cases()).verdicts
    }
}

/// Adds the part of an answer that is the same from run to run. Stored snapshots depend on these
/// exact bytes.
fn add_answer(digest: &mut Sha256, answer: &Answer) {
    match answer {
        Answer::Board(board) => {
            digest.update(format!("board {} {}\n", board.rows(), board.cols()));
            digest.update(board.cells());
        }
        Answer::Marked(marked) => {
            let (rows, cols) = marked.size();
            digest.update(format!("marked {rows} {cols}\n"));
            for index in 0..rows * cols {
                // A marker such as 2 or -1 was chosen by the author. Anything longer may be an
                // address or uninitialised memory, so only its place counts.
                let value = marked.value(index / cols, index % cols);
                let is_marker = value.trim_start_matches('-').len() == 1;
                digest.update(if is_marker { value } else { "?" });
                digest.update(" ");
            }
        }
        Answer::Cells(cells) => digest.update(format!("cells {}\n", write_pairs(cells))),
        // Messages hold addresses, times and a toolchain's wording.
        Answer::Failed(..) => digest.update("none\n"),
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

    #[test]
    fn the_digest_of_answers_keeps_markers_and_drops_what_may_vary() {
        let digest = |answer: Answer| {
            let mut tally = Tally::new(1);
            tally.add((1, 2), Some(Failure { answer, ..Failure::example(Board::dead(1, 2)) }));
            tally.standing_after(1).answers
        };
        let printed = |text: &str| {
            digest(crate::board::format::read_output(Default::default(), text.as_bytes(), (1, 2)))
        };
        assert_ne!(printed("[[1,0]]"), printed("[[0,1]]"));
        assert_ne!(printed("[[2,0]]"), printed("[[-1,0]]"));
        assert_ne!(printed("[[32764,0]]"), printed("[[0,32764]]"));
        assert_eq!(printed("[[32764,0]]"), printed("[[-1094795586,0]]"));
        assert_eq!(printed("<Board at 0x7f12>"), printed("<Board at 0x7fe9>"));
    }
}
