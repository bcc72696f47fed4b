//! A list or a counter that is too small for a crowded board.

use super::{Cause, Pairing, Suspect, Variant};
use crate::explain::model::{BORN, DIES, Model, Output, SURVIVES};

/// Only the audit uses this cause. What a real overflow does varies too much to be predicted.
pub(super) static TOO_SMALL: Cause = Cause {
    id: "too-small",
    advice: |_| String::new(),
    suspects: |_| Vec::new(),
    mutants,
    pairing: Pairing::Never,
};

/// What a byte can count to, half of the largest board, and a round size.
const ROOM: [usize; 3] = [255, 312, 512];

fn mutants(variant: Variant) -> Vec<Suspect> {
    // No legal board is known to have more than 384 births or 332 survivors.
    let lists = [
        ("births", BORN, &ROOM[..2]),
        ("survivors", SURVIVES, &ROOM[..2]),
        ("deaths", DIES, &ROOM),
        ("changes", BORN | DIES, &ROOM),
        ("cells that live next", BORN | SURVIVES, &ROOM),
    ];
    let mutants = lists.into_iter().flat_map(|(what, fates, rooms)| {
        rooms.iter().map(move |&kept| {
            let model = Model { output: Output::Loses { fates, kept }, ..Model::right(variant) };
            Suspect::exact(format!("a list or counter of {what} has room for only {kept}"), model)
        })
    });
    mutants.collect()
}
