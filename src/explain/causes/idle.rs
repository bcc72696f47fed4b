//! Programs whose answer is not worked out from the board at all.

use super::{Cause, Evidence, Suspect};
use crate::board::Board;
use crate::judge::Seen;

pub(super) static RETURNED_ONLY: Cause = Cause {
    id: "returned-only",
    advice: "The problem asks for a change in place, and a return value is ignored. Copy the new cells into the board that was passed in.",
    suspects: |_| {
        let summary = "it returns the right board and leaves its argument as it was";
        vec![Suspect::holds(summary, |seen| {
            seen.actual() == Some(&seen.board) && (seen.passed() || seen.right_elsewhere)
        })]
    },
    mutants: Vec::new,
};

pub(super) static UNCHANGED: Cause = Cause {
    id: "unchanged",
    advice: "Assigning a new board to the parameter changes only the local name, so write into its cells; in C++ the parameter needs its `&`. \
        With the two-bit encoding, decode with `>> 1`: `% 2` and `& 1` give the old state back.",
    suspects: |_| unchanged(),
    mutants: unchanged,
};

pub(super) static IGNORES_INPUT: Cause = Cause {
    id: "ignores-input",
    advice: "It runs a board of its own, as the main of a tutorial does. Read the board from stdin and print only the next one, \
        or let `life-judge check` call the function.",
    suspects: fixed_answer,
    mutants: || vec![Suspect::computes("it always answers [[0]]", |_| Board::dead(1, 1))],
};

fn unchanged() -> Vec<Suspect> {
    vec![Suspect::computes("the board is left as it was", Board::clone)]
}

fn fixed_answer(evidence: &Evidence) -> Vec<Suspect> {
    match evidence.observations[0].seen.clone() {
        Seen::Nothing(_) => Vec::new(),
        fixed => vec![Suspect::holds(
            "it gives one fixed answer, whatever the board",
            move |observation| observation.seen == fixed,
        )],
    }
}
