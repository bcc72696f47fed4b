//! Times very wide and very tall boards.
//!
//! Cheap work on a whole row or column for each cell, such as copying the row, hardly shows on a
//! square board, whose rows are short.

use super::{Size, THIN};
use crate::candidate::Reading;
use crate::outcome::Figure;

/// Each is four times the one before.
const LENGTHS: [usize; 3] = [512, 2048, 8192];
/// Noise only ever adds time, so growth counts only if this many processes all show it.
const ATTEMPTS: usize = 3;

/// The figures of the wide or the tall boards, if their time grows clearly faster than their
/// cells. `read` times a call for each size, in one fresh process. Where the solution cannot take
/// such boards, they show nothing.
pub(super) fn steep_growth(
    mut read: impl FnMut(&[Size]) -> Result<Vec<Reading>, String>,
) -> Option<[Figure; 3]> {
    let figure = |rows, cols| Figure { rows, cols, value: u64::MAX };
    let wide = LENGTHS.map(|length| figure(THIN, length));
    let tall = LENGTHS.map(|length| figure(length, THIN));
    [wide, tall].into_iter().find_map(|mut figures| {
        for _ in 0..ATTEMPTS {
            // The longest comes first, which warms up a JIT compiler for the others.
            let turns = [2, 1, 0, 0, 1];
            let readings =
                read(&turns.map(|turn| (figures[turn].rows, figures[turn].cols))).ok()?;
            for (turn, reading) in turns.into_iter().zip(readings) {
                figures[turn].value = figures[turn].value.min(reading.figure);
            }
            if !is_steep(figures.map(|figure| figure.value.max(1) as f64)) {
                return None;
            }
        }
        Some(figures)
    })
}

/// Both steps have to be steep, since a board that outgrows a cache also makes one steep step.
fn is_steep([short, middle, long]: [f64; 3]) -> bool {
    let (first, second) = ((middle / short).log(4.0), (long / middle).log(4.0));
    first > 1.15 && second > 1.4
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The size of the longest board that shows growth. `cost` is for each cell.
    fn steep(mut cost: impl FnMut(usize, usize) -> usize) -> Option<Size> {
        let mut reading = |&(rows, cols): &Size| Reading {
            figure: (rows * cols * cost(rows, cols)) as u64,
            held: 0,
        };
        let [.., longest] = steep_growth(|sizes| Ok(sizes.iter().map(&mut reading).collect()))?;
        Some((longest.rows, longest.cols))
    }

    #[test]
    fn work_on_a_row_or_a_column_for_each_cell_shows() {
        assert_eq!(steep(|_, cols| 2000 + cols), Some((3, 8192)));
        assert_eq!(steep(|rows, _| 2000 + rows), Some((8192, 3)));
    }

    #[test]
    fn costly_rows_a_cache_and_one_disturbed_process_do_not() {
        assert_eq!(steep(|_, cols| 10 + 5000 / cols), None);
        assert_eq!(steep(|rows, _| if rows > 4000 { 50 } else { 10 }), None);
        let mut calls = 0..;
        assert_eq!(steep(|_, cols| if calls.next() < Some(5) { cols } else { 100 }), None);
    }
}
