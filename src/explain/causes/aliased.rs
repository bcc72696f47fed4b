//! An answer whose rows are all one list.

use super::{Cause, Pairing, Suspect, Variant};
use crate::explain::model::{BORN, DIES, Model, Output, STAYS_DEAD, SURVIVES};

pub(super) static ALIASED_ROWS: Cause = Cause {
    id: "aliased-rows",
    advice: |_| {
        "The new board is filled with one row, many times over. Make a new list for each row."
            .into()
    },
    suspects: |evidence| forms(evidence.variant),
    mutants: forms,
    // One row shows too little: a program that kills every cell would pass for this with a dead edge.
    pairing: Pairing::Never,
};

/// What is left in the shared row depends on which cells the program writes, and in what order.
fn forms(variant: Variant) -> Vec<Suspect> {
    let all = STAYS_DEAD | BORN | DIES | SURVIVES;
    let writes = |written| Output::SharedRow { written, upwards: false, start: false };
    let forms = [
        ("the last row written", writes(all)),
        ("the live cells of all rows", writes(BORN | SURVIVES)),
        ("the top row", Output::SharedRow { written: all, upwards: true, start: false }),
        (
            "the dead cells of all rows",
            Output::SharedRow { written: STAYS_DEAD | DIES, upwards: false, start: true },
        ),
        ("the last write for a live or newborn cell", writes(all & !STAYS_DEAD)),
        ("the last write for a dead or surviving cell", writes(all & !DIES)),
        ("the last change in each column", writes(BORN | DIES)),
    ];
    let suspect = |(what, output)| {
        let summary = format!("every row of the answer is the same list, which holds {what}");
        Suspect::exact(summary, Model { output, ..Model::right(variant) })
    };
    forms.map(suspect).into()
}
