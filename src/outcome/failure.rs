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
    /// The generation before the wrong one. In a case of one step, that is the case's board.
    pub(crate) board: Board,
    /// `None` in a case of one step.
    pub(crate) among: Option<AmongSteps>,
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

/// Where a failure lies in a case of several steps.
#[derive(Clone, Debug)]
pub(crate) struct AmongSteps {
    /// The case's board, which is generation 0.
    pub(crate) start: Board,
    /// The generation that is wrong.
    pub(crate) generation: u64,
    /// Whether every earlier generation was seen to be right.
    pub(crate) is_first_wrong: bool,
}

impl Failure {
    /// The board that the candidate started from.
    pub(crate) fn start(&self) -> &Board {
        self.among.as_ref().map_or(&self.board, |among| &among.start)
    }

    /// How many steps from [`Failure::start`] lead to the wrong answer.
    pub(crate) fn steps(&self) -> u64 {
        self.among.as_ref().map_or(1, |among| among.generation)
    }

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
            among: None,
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

    /// Orders failures from the fewest steps and the simplest board up.
    pub(crate) fn weight(&self) -> (u64, usize, usize) {
        (self.steps(), self.start().cells().len(), self.start().population())
    }
}
