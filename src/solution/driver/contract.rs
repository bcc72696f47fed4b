//! Picks a function's answer from its two results, as its contract says.

use crate::board::Answer;
use crate::candidate::Reply;
use crate::solution::Contract;
use crate::trouble::{Fault, HintKind};

const RETURNED: &str = "The function returns the right board, but it has to change the board that it was \
    given. If your wording of the problem asks for a return value, pass --contract return.";
const IN_ARGUMENT: &str = "The right board is in the function's argument, but this contract needs it returned. \
    If your wording of the problem asks for a change in place, pass --contract in-place.";

impl Contract {
    /// `Either` is judged as `InPlace` first. If that fails, it is judged again as `Return`.
    pub(super) fn apply(self, argument: Answer, returned: Option<Answer>) -> Reply {
        let returned = returned.unwrap_or_else(|| no_board(true, "nothing"));
        let aside = |answer, hint| match answer {
            Answer::Board(board) => Some((vec![board], hint)),
            Answer::Marked(_) | Answer::Cells(_) | Answer::Failed(..) => None,
        };
        let reply = match self {
            Self::InPlace | Self::Either => {
                Reply { elsewhere: aside(returned, RETURNED), ..argument.into() }
            }
            Self::Return => Reply { elsewhere: aside(argument, IN_ARGUMENT), ..returned.into() },
            Self::Both => Reply {
                also: Some(returned.clone()),
                elsewhere: aside(returned, RETURNED),
                ..argument.into()
            },
        };
        Reply { hint_kind: HintKind::Contract, ..reply }
    }

    pub(super) fn reading(self) -> &'static str {
        match self {
            Self::InPlace | Self::Either => "in place",
            Self::Return => "by its return value",
            Self::Both => "in place and by its return value",
        }
    }
}

/// The answer of a function that gave `what` where a board should be.
pub(super) fn no_board(returned: bool, what: &str) -> Answer {
    let verb = if returned { "the function returned" } else { "the board became" };
    Answer::Failed(Fault::Unreadable, format!("{verb} {what}"))
}
