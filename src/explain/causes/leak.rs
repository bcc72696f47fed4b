//! Data that stays behind from one call to the next.

use super::{Cause, Evidence, Pairing, Suspect};
use crate::explain::model::{Model, Output};
use crate::explain::probes;
use crate::explain::suspect::Claim;

pub(super) static STATE_LEAK: Cause = Cause {
    id: "state-leak",
    advice: |_| {
        "A variable that outlives the call keeps data from one board to the next. \
        Make it local, or reset it at the start of each call."
            .into()
    },
    suspects,
    mutants: |variant| {
        let summary = "live cells of one answer stay in the next; put this board right after a \
            block, [[1,1,0],[1,1,0],[0,0,0]]";
        let model = Model { output: Output::KeepsLiveCells, ..Model::right(variant) };
        vec![Suspect::exact(summary, model)]
    },
    pairing: Pairing::Never,
};

/// About this many of the failing boards have to pass alone.
const SPOT_CHECKS: usize = 8;

fn suspects(evidence: &Evidence) -> Vec<Suspect> {
    let every = evidence.failures().count().div_ceil(SPOT_CHECKS);
    let failing = evidence.failures().step_by(every).map(|failure| failure.board.clone());
    // A second mistake would make a board fail alone. It may be rare, so try every neighbourhood.
    let suspect = || Suspect {
        summary: "it is right on a board alone, and wrong after other boards in the same process"
            .into(),
        model: evidence.right(),
        claim: Claim::RightAlone(
            failing.chain(probes::every_neighbourhood(evidence.variant)).collect(),
        ),
    };
    evidence.needs_earlier_boards.then(suspect).into_iter().collect()
}
