//! Tells constant extra space from a row, and a row from a board.

use super::{Size, THIN};
use crate::candidate::Reading;
use crate::candidate::Scale;
use crate::outcome::{Figure, Space};
use crate::text;

/// Bytes that a call's counters and iterators may take.
const SMALL_OBJECTS: u64 = 512;

/// Smaller boards, for a solution that is too slow for the usual ones. Their sizes are fixed, so
/// that the class does not depend on the machine's speed.
pub(super) fn for_slow(scale: Scale) -> Scale {
    Scale { side: (THIN * scale.shortest).isqrt(), length: scale.shortest, ..scale }
}

/// `read` gauges a call for each size, in one fresh process.
pub(super) fn classify(
    mut read: impl FnMut(&[Size]) -> Result<Vec<Reading>, String>,
    Scale { side, length, noise, slack, .. }: Scale,
    figures: &mut Vec<Figure>,
) -> Result<Space, String> {
    let mut most_held = 0;
    // Each process takes a small board first, so that what the runtime allocates the first time
    // it runs the code is not counted.
    let mut peak = |rows, cols| {
        let readings = read(&[(8, 8), (rows, cols)])?;
        most_held = most_held.max(readings[0].figure).max(readings[1].held);
        figures.push(Figure { rows, cols, value: readings[1].figure });
        Ok::<_, String>(readings[1].figure)
    };
    let base = peak(8, 8)?;
    let square = peak(side, side)?.saturating_sub(base);
    let board_bits = (side * side / 8) as u64;
    // Nearly a byte for each cell of the square is too much for a buffer of a few rows.
    let is_surely_a_copy = square > noise + board_bits * 7;
    let thin = peak(THIN, length).and_then(|wide| Ok([wide, peak(length, THIN)?]));
    let [wide, tall] = match thin {
        Ok(peaks) => peaks.map(|peak| peak.saturating_sub(base)),
        Err(_) if is_surely_a_copy => return Ok(Space::Board),
        Err(why) => return Err(why),
    };
    // How much of the square's memory could be buffers for rows and columns, with a margin.
    let lines = (2 * wide + tall + tall / 10) * side as u64 / length as u64;
    let (growth, fixed) = (square.max(wide).max(tall), base.max(most_held));
    if square > noise + lines + board_bits / 2 {
        Ok(Space::Board)
    } else if growth > noise {
        Ok(Space::Row)
    } else if fixed > slack {
        Err(format!(
            "its memory does not grow, but it holds a fixed {}, which is room for a copy of the board",
            text::bytes(fixed)
        ))
    } else if growth > SMALL_OBJECTS.max(length as u64 / 4) {
        Err("it is too slow for boards on which a row would stand out from the gauge's noise"
            .into())
    } else {
        Ok(Space::Constant)
    }
}

#[cfg(feature = "cli")]
#[cfg(test)]
mod tests {
    use super::*;
    use crate::solution::language::Language;

    fn classed(scale: Scale, bytes: impl Fn(usize, usize) -> usize) -> Option<Space> {
        let reading = |&(rows, cols): &Size| Reading { figure: bytes(rows, cols) as u64, held: 0 };
        classify(|sizes| Ok(sizes.iter().map(reading).collect()), scale, &mut Vec::new()).ok()
    }

    #[test]
    fn every_scale_tells_the_classes_apart() {
        for language in Language::all() {
            for scale in [language.scale, for_slow(language.scale)] {
                let name = language.name;
                assert_eq!(classed(scale, |_, _| 200), Some(Space::Constant), "{name}");
                assert_eq!(classed(scale, |_, cols| 8 * cols), Some(Space::Row), "{name}");
                assert_eq!(classed(scale, |rows, _| 8 * rows), Some(Space::Row), "{name}");
                assert_eq!(classed(scale, |rows, cols| 4 * rows * cols), Some(Space::Board));
                assert_eq!(classed(scale, |_, _| 4 << 20), None, "{name}");
                // A row of bytes may be lost in the noise, but then the class is not constant.
                assert_ne!(classed(scale, |_, cols| cols), Some(Space::Constant), "{name}");
            }
        }
    }
}
