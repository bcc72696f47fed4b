//! How close a candidate comes to Life on a few boards.

use crate::board::{Answer, Board};
use crate::candidate::Candidate;
use crate::process::Session;
use crate::rules::{Dimensions, Edges, Variant};
use crate::strategy::oracle_under;
use crate::suite::{Random, place};
use crate::trouble::{Fault, Location, Trouble};

/// Shares are counted in thousandths. Answers that ignore the rule get about half.
const WHOLE: u32 = 1000;
const LIKE_LIFE: u32 = 660;
const CHANCE: u32 = 50;
const SEED: u64 = 21;

#[derive(Default)]
pub(super) struct Fit {
    /// For cells that stay dead, are born, die and survive: how many, and how many are right.
    fates: [(u32, u32); 4],
    asked: u32,
    /// How many boards were answered with one of their size.
    pub(super) answered: u32,
    /// Whether some cell was neither live nor dead.
    pub(super) has_strays: bool,
    /// The first answer that is no board.
    failure: Option<(Fault, String)>,
    /// For each crash, its place if that is in the author's files.
    pub(super) crashes: Vec<Option<Location>>,
}

impl Fit {
    pub(super) fn of(
        candidate: &dyn Candidate,
        variant: Variant,
        generations: usize,
        session: &mut Session<'_>,
    ) -> Result<Self, Trouble> {
        let boards = boards(variant);
        let (mut fit, mut rest) =
            (Self { asked: boards.len() as u32, ..Self::default() }, &boards[..]);
        while !rest.is_empty() && !fit.is_slow() {
            let replies = candidate.step(rest, session)?;
            if replies.is_empty() {
                return Err(Trouble::interrupted());
            }
            let done;
            (done, rest) = rest.split_at(replies.len());
            for (board, reply) in done.iter().zip(replies) {
                if let Answer::Failed(Fault::Crash, _) = reply.answer {
                    fit.crashes.push(reply.location);
                }
                let expected =
                    (0..generations).fold(board.clone(), |it, _| oracle_under(variant, &it));
                fit.add(variant, board, expected, reply.answer.laid_on(board));
            }
        }
        Ok(fit)
    }

    fn add(&mut self, variant: Variant, board: &Board, expected: Board, answer: Answer) {
        let is_right = |row, col| match &answer {
            Answer::Board(actual) => actual.get(row, col) == expected.get(row, col),
            Answer::Marked(actual) => {
                actual.value(row, col) == if expected.get(row, col) { "1" } else { "0" }
            }
            Answer::Cells(_) | Answer::Failed(..) => false,
        };
        match &answer {
            Answer::Failed(fault, why) => {
                self.failure.get_or_insert_with(|| (*fault, why.clone()));
                return;
            }
            // A pattern on the plane can be far too wide to compare cell by cell.
            _ if variant.edges == Edges::None => {
                let right = u32::from(answer == Answer::Board(expected.clone()));
                self.fates = self.fates.map(|(all, known)| (all + 1, known + right));
            }
            Answer::Board(actual) if actual.size() != board.size() => return,
            Answer::Marked(actual) if actual.size() != board.size() => return,
            _ => {
                for (row, col) in board.places() {
                    let fate =
                        2 * usize::from(board.get(row, col)) + usize::from(expected.get(row, col));
                    self.fates[fate].0 += 1;
                    self.fates[fate].1 += u32::from(is_right(row, col));
                }
            }
        }
        self.answered += 1;
        self.has_strays |= matches!(answer, Answer::Marked(_));
    }

    /// The mean share of right cells among the four fates, on the boards that were answered.
    fn share(&self) -> u32 {
        let shares = self.fates.iter().filter_map(|(all, right)| (right * WHOLE).checked_div(*all));
        shares.clone().sum::<u32>() / shares.count().max(1) as u32
    }

    /// The share of the boards that were answered.
    pub(super) fn coverage(&self) -> u32 {
        self.answered * WHOLE / self.asked
    }

    /// Whether it is closer to Life than `other` by more than chance.
    pub(super) fn beats(&self, other: &Self) -> bool {
        let is_closer = self.is_like_life() && self.share() > other.share() + CHANCE;
        (self.coverage(), is_closer) > (other.coverage(), false)
    }

    pub(super) fn is_perfect(&self) -> bool {
        self.answered == self.asked && self.fates.iter().all(|(all, right)| all == right)
    }

    pub(super) fn is_like_life(&self) -> bool {
        self.share() >= LIKE_LIFE
    }

    /// Whether it broke a limit, which makes each further try slow.
    pub(super) fn is_slow(&self) -> bool {
        matches!(self.failure, Some((Fault::Time | Fault::Memory | Fault::Output, _)))
    }

    /// What went wrong, as a clause.
    pub(super) fn complaint(&self) -> String {
        match &self.failure {
            Some((_, why)) => format!("it fails with: {why}"),
            None => "it does not give the next board".into(),
        }
    }
}

/// Boards that are wide, square and tall, so that sides which are mixed up show.
fn boards(variant: Variant) -> Vec<Board> {
    let mut random = Random::new(SEED);
    let sizes = match variant.dimensions {
        Dimensions::Fixed(rows, cols) if rows * cols > 400 => &[(rows, cols); 2][..],
        _ => &[(9, 12), (11, 11), (13, 8)],
    };
    let sizes = sizes.iter().map(|&size| variant.dimensions.around(size));
    sizes.map(|(rows, cols)| place(variant, random.board(rows, cols, 0.4))).collect()
}
