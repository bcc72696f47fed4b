//! One board that was not answered rightly.

use super::Verdict;
use crate::board::{Answer, Board};
use crate::rules::Variant;
use crate::trouble::{HintKind, Location};

/// One board that was not answered rightly.
#[derive(Clone, Debug)]
pub(crate) struct Failure {
    /// Empty for a board that the judge made up.
    pub(crate) case: String,
    /// Its place in the suite.
    pub(crate) index: u64,
    /// How many boards its process had taken before it.
    pub(crate) age: usize,
    pub(crate) verdict: Verdict,
    /// The game by which `expected` follows from `board`.
    pub(crate) variant: Variant,
    pub(crate) board: Board,
    pub(crate) expected: Board,
    pub(crate) answer: Answer,
    /// What a solution's function returned. It is known only for a board that was run in detail.
    pub(crate) returned: Option<Answer>,
    pub(crate) hint: Option<&'static str>,
    /// Whether the hint tells that the right board was seen where it does not count.
    pub(crate) right_elsewhere: bool,
    pub(crate) hint_kind: HintKind,
    /// The advice to pass another contract, where that would pass this board. One board can be
    /// right by chance, so this becomes the hint only once it is shown to hold for all.
    pub(crate) contract_advice: Option<&'static str>,
    pub(crate) printed: String,
    pub(crate) log: String,
    /// Where in the author's file it crashed.
    pub(crate) location: Option<Location>,
}

impl Failure {
    /// A failure for tests to vary.
    #[cfg(test)]
    pub(crate) fn example(board: Board) -> Self {
        Self {
            case: String::new(),
            index: 0,
            age: 0,
            verdict: Verdict::WrongAnswer,
            variant: Variant::default(),
            expected: board.clone(),
            answer: Answer::Board(board.clone()),
            board,
            returned: None,
            right_elsewhere: false,
            hint_kind: HintKind::Answer,
            contract_advice: None,
            hint: None,
            printed: String::new(),
            log: String::new(),
            location: None,
        }
    }

    /// The board that came back, of any size.
    pub(crate) fn actual(&self) -> Option<&Board> {
        match &self.answer {
            Answer::Board(board) => Some(board),
            Answer::Marked(_) | Answer::Cells(_) | Answer::Failed(..) => None,
        }
    }

    /// Orders failures from the simplest board up.
    pub(crate) fn weight(&self) -> (usize, usize) {
        (self.board.cells().len(), self.board.population())
    }
}
