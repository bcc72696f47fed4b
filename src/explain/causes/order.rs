//! Cells that are overwritten, or marked, while their neighbours still have to count them.

use super::{Cause, Evidence, Pairing, Suspect, Variant};
use crate::explain::model::{Model, Order, Path, Reach};

pub(super) static NOT_SIMULTANEOUS: Cause = Cause {
    id: "not-simultaneous",
    advice: |_| {
        "All cells change at once, so every count must read the old board. Count on a deep copy, \
        with rows of its own, or keep the old state readable in each marker."
            .into()
    },
    suspects,
    mutants: common_forms,
    pairing: Pairing::Forms(|evidence| common_forms(evidence.variant)),
};

/// What a finished cell should add to a count if it died, was born, or survived.
const OLD_STATE: [i8; 3] = [1, 0, 1];

const WRITTEN_EARLY: [(&str, [i8; 3]); 3] = [
    ("cells are overwritten while their neighbours still have to count them", [0, 1, 1]),
    ("deaths are written while their neighbours still have to count those cells", [0, 0, 1]),
    ("births are written while their neighbours still have to count those cells", [1, 1, 1]),
];

const TWO_PASSES: [(&str, Order); 2] = [
    ("all deaths are applied before the births are counted", Order::TwoPasses { live_first: true }),
    (
        "all births are applied before the deaths are counted",
        Order::TwoPasses { live_first: false },
    ),
];

fn scans(path: Path, reach: Reach) -> [(&'static str, Order); 3] {
    WRITTEN_EARLY.map(|(summary, adds)| (summary, Order::Scan { adds, path, reach }))
}

fn common_forms(variant: Variant) -> Vec<Suspect> {
    forms(variant, scans(Path::default(), Reach::All).into_iter().chain(TWO_PASSES))
}

fn suspects(evidence: &Evidence) -> Vec<Suspect> {
    let paths = (0..8).map(|bits| Path {
        by_columns: bits & 1 != 0,
        upwards: bits & 2 != 0,
        leftwards: bits & 4 != 0,
    });
    let plain = paths.flat_map(|path| scans(path, Reach::All));
    let partly = [Reach::OtherRows, Reach::OwnRow].map(|reach| scans(Path::default(), reach));
    // Markers from -1 to 4 that are added up as they are. Any larger one acts as 4 does.
    let values = || -1..=4;
    let markers = values()
        .flat_map(|survived| {
            values().flat_map(move |born| values().map(move |died| [died, born, survived]))
        })
        .filter(|adds| *adds != OLD_STATE)
        .map(|adds| Order::Scan { adds, path: Path::default(), reach: Reach::All })
        .map(|order| ("cells that are already marked are not counted by their old state", order));
    forms(evidence.variant, plain.chain(partly.concat()).chain(TWO_PASSES).chain(markers))
}

fn forms(variant: Variant, orders: impl Iterator<Item = (&'static str, Order)>) -> Vec<Suspect> {
    let right = Model::right(variant);
    orders.map(|(summary, order)| Suspect::exact(summary, Model { order, ..right })).collect()
}
