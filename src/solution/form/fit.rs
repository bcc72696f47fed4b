//! How close a candidate comes to Life on a few boards.

use crate::board::{Answer, Board};
use crate::candidate::Candidate;
use crate::process::Session;
use crate::rules::{Dimensions, Edges, Rule, Variant};
use crate::solution::driver::Excuses;
use crate::strategy::{generation, oracle_under};
use crate::suite::{Random, place};
use crate::trouble::{Fault, Location, Trouble};

/// Shares are counted in thousandths. Answers that ignore the rule get about half.
const WHOLE: u32 = 1000;
const LIKE_LIFE: u32 = 660;
const CHANCE: u32 = 50;
const SEED: u64 = 21;
/// A cell may hold a colour of 24 bits. A larger number is memory that was never set.
const LARGEST_MARK: u64 = 0xff_ffff;

pub(super) struct Fit {
    variant: Variant,
    asked: usize,
    /// Each board that was answered with one of its size, and that answer.
    answers: Vec<(Board, Answer)>,
    /// Each answer that is no board.
    pub(super) failures: Vec<Failure>,
    pub(super) excuses: Excuses,
}

pub(super) struct Failure {
    pub(super) fault: Fault,
    pub(super) message: String,
    /// Where it crashed, if that is in the author's files.
    pub(super) location: Option<Location>,
}

impl Fit {
    pub(super) fn of(
        candidate: &dyn Candidate,
        variant: Variant,
        boards: &[Board],
        session: &mut Session<'_>,
    ) -> Result<Self, Trouble> {
        let mut fit = Self {
            variant,
            asked: boards.len(),
            answers: Vec::new(),
            failures: Vec::new(),
            excuses: Excuses::default(),
        };
        let mut rest = boards;
        while !rest.is_empty() && !fit.is_slow() {
            let replies = candidate.step(rest, session)?;
            if replies.is_empty() {
                return Err(Trouble::interrupted());
            }
            let done;
            (done, rest) = rest.split_at(replies.len());
            for (board, reply) in done.iter().zip(replies) {
                match reply.answer.laid_on(board) {
                    Answer::Failed(fault, message) => {
                        fit.failures.push(Failure { fault, message, location: reply.location })
                    }
                    Answer::Board(answer)
                        if answer.size() != board.size() && !board.is_on_plane() => {}
                    Answer::Marked(answer) if answer.size() != board.size() => {}
                    answer => fit.answers.push((board.clone(), answer)),
                }
            }
        }
        Ok(fit)
    }

    /// How many boards were answered with one of their size.
    pub(super) fn answered(&self) -> usize {
        self.answers.len()
    }

    fn matches(&self, expected: impl Fn(&Board) -> Board) -> usize {
        self.answers
            .iter()
            .filter(|(board, answer)| *answer == Answer::Board(expected(board)))
            .count()
    }

    /// How many answers are right.
    pub(super) fn right(&self) -> usize {
        self.matches(|board| oracle_under(self.variant, board))
    }

    /// Whether every board came back as it was given.
    pub(super) fn changes_nothing(&self) -> bool {
        self.matches(Board::clone) == self.asked
    }

    /// Whether some board of none of these sizes was answered rightly.
    pub(super) fn is_right_beyond(&self, sizes: &[Dimensions]) -> bool {
        self.answers.iter().any(|(board, answer)| {
            !sizes.contains(&Dimensions::Fixed(board.rows(), board.cols()))
                && *answer == Answer::Board(oracle_under(self.variant, board))
        })
    }

    /// Whether every board was answered, with each birth and each death that it should have.
    pub(super) fn has_every_change(&self) -> bool {
        let has_changes = |(board, answer): &(Board, Answer)| {
            let expected = oracle_under(self.variant, board);
            let mut changes =
                board.places().filter(|&(r, c)| board.get(r, c) != expected.get(r, c));
            changes.all(|(row, col)| cell(answer, row, col) == Some(expected.get(row, col)))
        };
        self.variant.edges != Edges::None
            && self.answered() == self.asked
            && self.answers.iter().all(has_changes)
    }

    pub(super) fn is_perfect(&self) -> bool {
        self.right() == self.asked
    }

    /// Whether some cell was neither live nor dead.
    pub(super) fn has_strays(&self) -> bool {
        self.answers.iter().any(|(_, answer)| matches!(answer, Answer::Marked(_)))
    }

    /// The mean share of right cells among those that stay dead, are born, die and survive.
    fn share(&self) -> u32 {
        // A pattern on the plane can be far too wide to compare cell by cell.
        if self.variant.edges == Edges::None {
            return self.right() as u32 * WHOLE / self.asked as u32;
        }
        let mut fates = [(0, 0); 4];
        for (board, answer) in &self.answers {
            let expected = oracle_under(self.variant, board);
            for (row, col) in board.places() {
                let (all, right) = &mut fates
                    [2 * usize::from(board.get(row, col)) + usize::from(expected.get(row, col))];
                *all += 1;
                *right += u32::from(cell(answer, row, col) == Some(expected.get(row, col)));
            }
        }
        let shares: Vec<_> =
            fates.iter().filter_map(|&(all, right)| (right * WHOLE).checked_div(all)).collect();
        shares.iter().sum::<u32>() / shares.len().max(1) as u32
    }

    pub(super) fn is_like_life(&self) -> bool {
        self.share() >= LIKE_LIFE
    }

    /// Whether it is closer to Life than `other` by more than chance.
    pub(super) fn beats(&self, other: &Self) -> bool {
        let coverage = |fit: &Self| fit.answered() * other.asked * self.asked / fit.asked;
        match (self.is_like_life(), other.is_like_life()) {
            (true, false) => true,
            (false, true) => false,
            (false, false) => coverage(self) > coverage(other),
            (true, true) => {
                let is_closer =
                    self.share() > other.share() + CHANCE || self.right() > other.right();
                (coverage(self), is_closer) > (coverage(other), false)
            }
        }
    }

    /// Whether the answers would be right if every number above 0 were a live cell, and the others
    /// dead.
    pub(super) fn may_be_ages(&self) -> bool {
        let is_live = |answer: &Answer, row, col| match answer {
            Answer::Marked(marked) => match marked.value(row, col).parse::<i64>() {
                Ok(number) => (number.unsigned_abs() <= LARGEST_MARK).then_some(number > 0),
                Err(_) => Some(false),
            },
            _ => cell(answer, row, col),
        };
        let is_right = |(board, answer): &(Board, Answer)| {
            let expected = oracle_under(self.variant, board);
            board
                .places()
                .all(|(row, col)| is_live(answer, row, col) == Some(expected.get(row, col)))
        };
        self.has_strays() && self.answers.iter().all(is_right)
    }

    /// If it is exactly another game, words for that which follow the step's name: "is on a torus".
    pub(super) fn other_game(&self) -> Option<String> {
        let is_all = |expected: &dyn Fn(&Board) -> Board| self.matches(expected) == self.asked;
        let under = |variant| is_all(&|board| oracle_under(variant, board));
        if self.variant.edges == Edges::None {
            return None;
        }
        if let Some(steps) =
            (2..=10).find(|&steps| is_all(&|board| generation(self.variant, board, steps)))
        {
            return Some(format!("takes {steps} generations"));
        }
        let mut edges =
            [(Edges::Wrap, "is on a torus"), (Edges::Dead, "has a dead border")].into_iter();
        if let Some((_, words)) = edges.find(|&(edges, _)| under(Variant { edges, ..self.variant }))
        {
            return Some(words.into());
        }
        let rule = self.rule();
        (self.is_like_life() && under(Variant { rule, ..self.variant }))
            .then(|| format!("has the rule {rule}"))
    }

    /// The rule that the first cell with each count follows.
    fn rule(&self) -> Rule {
        let seen = |live: bool, count: u8| {
            self.answers.iter().find_map(|(board, answer)| {
                let only =
                    Rule::from_fn(|is_live, neighbours| (is_live, neighbours) == (live, count));
                let marked = oracle_under(Variant { rule: only, ..self.variant }, board);
                let (row, col) = board.places().find(|&(row, col)| marked.get(row, col))?;
                cell(answer, row, col)
            })
        };
        Rule::from_fn(|live, count| seen(live, count).unwrap_or(false))
    }

    /// Whether it answers nothing, and crashes in none of the author's lines.
    pub(super) fn crashes_in_adapter(&self) -> bool {
        let is_unplaced = |it: &Failure| it.fault == Fault::Crash && it.location.is_none();
        self.answered() == 0 && self.failures.first().is_some_and(is_unplaced)
    }

    /// Whether it broke a limit, which makes each further try slow.
    pub(super) fn is_slow(&self) -> bool {
        self.failures
            .iter()
            .any(|it| matches!(it.fault, Fault::Time | Fault::Memory | Fault::Output))
    }

    /// What went wrong, as a clause.
    pub(super) fn complaint(&self) -> String {
        match self.failures.first() {
            Some(failure) => format!("it fails with: {}", failure.message),
            None => "it does not give the next board".into(),
        }
    }
}

/// Whether a cell of an answer is live. `None` if it is neither that nor dead.
fn cell(answer: &Answer, row: usize, col: usize) -> Option<bool> {
    match answer {
        Answer::Board(board) => Some(board.get(row, col)),
        Answer::Marked(marked) => {
            ["0", "1"].iter().position(|it| *it == marked.value(row, col)).map(|it| it == 1)
        }
        Answer::Cells(_) | Answer::Failed(..) => None,
    }
}

/// Boards that are wide, square and tall, so that sides which are mixed up show.
pub(super) fn trial_boards(variant: Variant) -> Vec<Board> {
    let mut random = Random::new(SEED);
    let sizes = match variant.dimensions {
        Dimensions::Fixed(rows, cols) if rows * cols > 400 => &[(rows, cols); 2][..],
        Dimensions::Fixed(rows, cols) if rows * cols < 50 => &[(rows, cols); 12][..],
        _ => &[(9, 12), (11, 11), (13, 8)],
    };
    let side = variant.shortest_side();
    let sizes = sizes
        .iter()
        .map(|&(rows, cols)| variant.dimensions.around((rows.max(side), cols.max(side))));
    sizes.map(|(rows, cols)| place(variant, random.board(rows, cols, 0.4))).collect()
}

/// The smallest board that can come.
pub(super) fn smallest_board(variant: Variant) -> Board {
    let (rows, cols) =
        variant.dimensions.around((variant.shortest_side(), variant.shortest_side()));
    place(variant, Board::dead(rows, cols))
}

/// A board with room for any usual pattern.
pub(super) fn roomy_board(variant: Variant) -> Board {
    let side = variant.shortest_side().max(100);
    let (rows, cols) = variant.dimensions.around((side, side));
    place(variant, Board::dead(rows, cols))
}
