//! The right rule on the wrong cells: how often each cell nearby is counted.

use super::{Cause, Evidence, OFFSETS, Suspect, life};
use crate::board::Board;
use crate::text;

pub(super) static WRONG_NEIGHBOURS: Cause = Cause {
    id: "wrong-neighbours",
    advice: "Look for a typo in the list of offsets or in the bounds of the two loops. \
        Each of the 8 cells around a cell counts once, and the cell itself does not count.",
    suspects,
    mutants,
};

type Offset = (isize, isize);

/// How often each cell of the 5 x 5 around a cell is counted.
#[derive(Clone, Copy, PartialEq)]
struct Weights([i32; 25]);

fn window() -> impl Iterator<Item = Offset> {
    (0..25).map(|index| (index / 5 - 2, index % 5 - 2))
}

impl Weights {
    fn of(weight: impl Fn(Offset) -> i32) -> Self {
        Self(std::array::from_fn(|index| weight((index as isize / 5 - 2, index as isize % 5 - 2))))
    }

    /// The right weights, with one offset taken out and one put in.
    fn changed(out: Option<Offset>, instead: Option<Offset>) -> Self {
        Self::of(|offset| {
            right(offset) - i32::from(out == Some(offset)) + i32::from(instead == Some(offset))
        })
    }

    fn suspect(self) -> Suspect {
        let counted: Vec<_> = window().zip(self.0).filter(|(_, weight)| *weight != 0).collect();
        Suspect::computes(self.describe(), move |board| {
            Board::from_fn(board.rows(), board.cols(), |row, col| {
                let count = counted.iter().map(|&((down, right), weight)| {
                    weight * i32::from(board.get_offset(row, col, down, right))
                });
                life(board.get(row, col), count.sum())
            })
        })
    }

    fn describe(self) -> String {
        if self == Self::of(|(down, right)| i32::from(down.abs() + right.abs() == 1)) {
            return "only the four neighbours above, below, left and right are counted, and the diagonal ones never".into();
        }
        let times = [(1, "as a neighbour"), (2, "twice"), (3, "three times"), (0, "")];
        let clauses = times.into_iter().filter_map(|(weight, words)| {
            let odd: Vec<_> = window()
                .zip(self.0)
                .filter(|&(offset, found)| found == weight && right(offset) != weight)
                .map(|(offset, _)| name(offset))
                .collect();
            let verb = if odd.len() == 1 { "is" } else { "are" };
            let subject = if odd.len() > 5 {
                format!("{} other cells", odd.len())
            } else {
                text::list(&odd, "and")
            };
            (!odd.is_empty()).then(|| {
                if weight == 0 {
                    format!("{subject} {verb} never counted")
                } else {
                    format!("{subject} {verb} counted {words}")
                }
            })
        });
        clauses.collect::<Vec<_>>().join(", and ")
    }
}

fn right(offset: Offset) -> i32 {
    i32::from(OFFSETS.contains(&offset))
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

fn suspects(evidence: &Evidence) -> Vec<Suspect> {
    let all = match evidence.table(512, Board::neighbourhood) {
        Some(table) => inferred(&table),
        None => reaching_too_far(),
    };
    all.into_iter().map(Weights::suspect).collect()
}

/// All weights from 0 to 3 on the 3 x 3 that fit the table, the least changed first.
fn inferred(table: &[Option<bool>]) -> Vec<Weights> {
    // Where no cell is ever born, nothing shows that the program counts.
    if !(0..512).any(|cells| cells & 16 == 0 && table[cells] == Some(true)) {
        return Vec::new();
    }
    // Weights are chosen one at a time, and checked on the patterns that use no later cell.
    let mut partial: Vec<Vec<i32>> = vec![Vec::new()];
    for bit in 0..9 {
        let fits = |weights: &Vec<i32>| {
            (1 << bit..2 << bit).all(|cells: usize| {
                let count = (0..=bit).map(|at| weights[at] * (cells >> at & 1) as i32).sum();
                table[cells].is_none_or(|result| result == life(cells & 16 != 0, count))
            })
        };
        partial = partial
            .iter()
            .flat_map(|start| (0..4).map(move |weight| [&start[..], &[weight]].concat()))
            .filter(fits)
            .collect();
    }
    let spread = |weights: &Vec<i32>| {
        Weights::of(|(down, right)| {
            if down.abs().max(right.abs()) < 2 {
                weights[(down * 3 + right + 4) as usize]
            } else {
                0
            }
        })
    };
    let mut all: Vec<Weights> = partial.iter().map(spread).collect();
    all.sort_by_key(|weights| {
        window().zip(weights.0).filter(|&(offset, weight)| weight != right(offset)).count()
    });
    all
}

/// A 2 typed for a 1 in an offset, or in a loop's bound.
fn reaching_too_far() -> Vec<Weights> {
    let far = || window().filter(|(down, right)| down.abs().max(right.abs()) == 2);
    let moved = OFFSETS
        .into_iter()
        .flat_map(|out| far().map(move |instead| Weights::changed(Some(out), Some(instead))));
    let boxes = (0..81).map(|code: isize| {
        let (rows, cols) = (-(code % 3)..=code / 3 % 3, -(code / 9 % 3)..=code / 27);
        Weights::of(|offset| {
            i32::from(offset != (0, 0) && rows.contains(&offset.0) && cols.contains(&offset.1))
        })
    });
    moved.chain(boxes).collect()
}

fn mutants() -> Vec<Suspect> {
    let choices = || OFFSETS.into_iter().map(Some).chain([None]);
    let changes = choices()
        .flat_map(|out| choices().chain([Some((0, 0))]).map(move |instead| (out, instead)));
    let single = changes
        .filter(|(out, instead)| out != instead)
        .map(|(out, instead)| Weights::changed(out, instead));
    single
        .chain([Weights::of(|(down, right)| i32::from(down.abs() + right.abs() == 1))])
        .map(Weights::suspect)
        .collect()
}
