//! The right rule on the wrong cells: how often each cell nearby is counted.

use super::{Cause, Evidence, Pairing, Suspect, Variant};
use crate::explain::evidence::{Table, middle_and_neighbours};
use crate::explain::model::{Model, OFFSETS, Offset, Weights};
use crate::rules::Rule;
use crate::text;

pub(super) static WRONG_NEIGHBOURS: Cause = Cause {
    id: "wrong-neighbours",
    advice: |_| {
        "Look for a typo in the list of offsets or in the bounds of the two loops. \
        Each of the 8 cells around a cell counts once, and the cell itself does not count."
            .into()
    },
    suspects: |evidence| match evidence.inner_patterns() {
        Some(table) => suspects(evidence.variant, inferred(evidence.variant.rule, &table)),
        None => suspects(evidence.variant, reaching_too_far()),
    },
    mutants: |variant| suspects(variant, one_typo()),
    pairing: Pairing::Forms(common_forms),
};

/// Under a rule that hardly depends on the count, nearly all weights fit. No more are followed up.
const MOST_GUESSES: usize = 4096;

fn common_forms(evidence: &Evidence) -> Vec<Suspect> {
    let inferred = evidence.inner_patterns().map(|table| inferred(evidence.variant.rule, &table));
    suspects(evidence.variant, inferred.into_iter().flatten().take(3).chain(one_typo()))
}

fn suspects(variant: Variant, all: impl IntoIterator<Item = Weights>) -> Vec<Suspect> {
    let right = Model::right(variant);
    let wrong = all.into_iter().filter(|&weights| weights != right.weights);
    wrong.map(|weights| Suspect::exact(describe(weights), Model { weights, ..right })).collect()
}

fn right(offset: Offset) -> i8 {
    OFFSETS.contains(&offset).into()
}

/// The right weights, with one offset taken out and one put in.
fn changed(out: Option<Offset>, instead: Option<Offset>) -> Weights {
    Weights::of(|offset| {
        right(offset) - i8::from(out == Some(offset)) + i8::from(instead == Some(offset))
    })
}

fn no_diagonals() -> Weights {
    Weights::of(|(down, right)| i8::from(down.abs() + right.abs() == 1))
}

/// One offset missing, added or mistyped as another, or no diagonals.
fn one_typo() -> impl Iterator<Item = Weights> {
    let choices = || OFFSETS.into_iter().map(Some).chain([None]);
    let typos = choices().flat_map(move |out| {
        choices().chain([Some((0, 0))]).map(move |instead| changed(out, instead))
    });
    typos.chain([no_diagonals()])
}

/// A 2 typed for a 1 in an offset, or in a loop's bound.
fn reaching_too_far() -> Vec<Weights> {
    let far = || Weights::window().filter(|(down, right)| down.abs().max(right.abs()) == 2);
    let moved = OFFSETS
        .into_iter()
        .flat_map(|out| far().map(move |instead| changed(Some(out), Some(instead))));
    let ranges = || (0..3).flat_map(|before: isize| (0..3).map(move |after| -before..=after));
    let boxes = ranges().flat_map(|rows| {
        ranges().map(move |cols| {
            Weights::of(|at| i8::from(at != (0, 0) && rows.contains(&at.0) && cols.contains(&at.1)))
        })
    });
    moved.chain(boxes).collect()
}

/// All weights from 0 to 3 on the 3 x 3 that give the results in `table`, the least changed first.
fn inferred(rule: Rule, Table(table): &Table) -> Vec<Weights> {
    let is_live = |pattern| middle_and_neighbours(pattern).0;
    // Where no cell is ever born, nothing shows that the program counts.
    if !(0..512).any(|pattern| !is_live(pattern) && table[pattern] == Some(true)) {
        return Vec::new();
    }
    // Weights are chosen one cell at a time, and checked on the patterns with no later cell live.
    let mut guesses: Vec<Vec<u8>> = vec![Vec::new()];
    for bit in 0..9 {
        let fits = |weights: &Vec<u8>| {
            (1 << bit..2 << bit).all(|pattern: usize| {
                let count = (0..=bit).map(|at| weights[at] * (pattern >> at & 1) as u8).sum();
                table[pattern].is_none_or(|result| result == rule.next(is_live(pattern), count))
            })
        };
        guesses = (guesses.iter())
            .flat_map(|start| (0..4).map(move |weight| [&start[..], &[weight]].concat()))
            .filter(fits)
            .take(MOST_GUESSES)
            .collect();
    }
    let spread = |weights: &Vec<u8>| {
        Weights::of(|(down, right)| match down.abs().max(right.abs()) {
            2 => 0,
            _ => weights[(down * 3 + right + 4) as usize] as i8,
        })
    };
    let mut all: Vec<Weights> = guesses.iter().map(spread).collect();
    all.sort_by_key(|weights| weights.each().filter(|&(at, weight)| weight != right(at)).count());
    all
}

fn describe(weights: Weights) -> String {
    if weights == no_diagonals() {
        return "only the four neighbours above, below, left and right are counted, and the diagonal ones never".into();
    }
    let times = [
        (1, "counted as a neighbour"),
        (2, "counted twice"),
        (3, "counted three times"),
        (0, "never counted"),
    ];
    let clauses = times.into_iter().filter_map(|(weight, counted)| {
        let cells = weights.each().filter(|&(at, found)| found == weight && right(at) != weight);
        let names: Vec<_> = cells.map(|(offset, _)| name(offset)).collect();
        match names.len() {
            0 => None,
            1 => Some(format!("{} is {counted}", names[0])),
            2..=5 => Some(format!("{} are {counted}", text::list(&names, "and"))),
            many => Some(format!("{many} other cells are {counted}")),
        }
    });
    clauses.collect::<Vec<_>>().join(", and ")
}

fn name(offset: Offset) -> String {
    const NAMES: [&str; 8] = [
        "upper-left",
        "upper",
        "upper-right",
        "left",
        "right",
        "lower-left",
        "lower",
        "lower-right",
    ];
    match OFFSETS.iter().position(|known| *known == offset) {
        Some(index) => format!("the {} neighbour", NAMES[index]),
        None if offset == (0, 0) => "the cell itself".into(),
        None => format!("the cell at offset {offset:?}"),
    }
}
