//! Measures a solution on growing boards, and tells how its time and extra space grow.

use crate::board::Board;
use crate::candidate::{Candidate, Fault, Gauge, Meter, Scale, Session, Trouble};
use crate::judge::grade;
use crate::outcome::{Complexity, Figure, Space, Time};
use crate::suite::random::Random;

/// Boards stop growing once a call takes this many nanoseconds.
const LONG_CALL: u64 = 60_000_000;
const SIDES: [usize; 7] = [8, 16, 32, 64, 128, 256, 512];
/// The class goes by this many of the largest sizes, so that a machine whose speed halves from
/// one to the next does not change it.
const SPAN: usize = 4;
const RETRIES: usize = 4;
/// The short side of the thin boards.
const THIN: usize = 3;

/// A class that cannot be told is unknown, with the reason.
pub(crate) fn measure(candidate: &dyn Candidate, session: &mut Session<'_>) -> Complexity {
    let Some(meter) = candidate.meter() else {
        return Complexity::unknown(Some("only a function in a source file can be measured"));
    };
    let mut found = Complexity::unknown(None);
    let mut bench = Bench { meter, session, random: Random::new(289) };
    let stopped = bench.time_series(&mut found.time_ns).err();
    match time_class(&found.time_ns) {
        Ok(class) => found.time = class,
        Err(why) => found.time_note = Some(stopped.clone().unwrap_or(why)),
    }
    // A slow solution gets smaller boards, so that it still gets an answer.
    let mut scale = meter.scale();
    if let (Time::Superlinear, Some(largest)) = (found.time, found.time_ns.last()) {
        scale.side = scale.side.min(largest.rows);
        scale.length = scale.length.min(largest.rows * largest.cols / THIN);
    }
    match bench.space_class(scale, &mut found.space_bytes) {
        Ok(class) => found.space = class,
        Err(why) => found.space_note = Some(why),
    }
    found
}

struct Bench<'a, 's> {
    meter: &'a dyn Meter,
    session: &'a mut Session<'s>,
    random: Random,
}

impl Bench<'_, '_> {
    /// The readings of one fresh process. They count only if its answers are right.
    fn read(&mut self, gauge: Gauge, sizes: &[(usize, usize)]) -> Result<Vec<(u64, u64)>, String> {
        let boards: Vec<Board> =
            sizes.iter().map(|&(rows, cols)| self.random.board(rows, cols, 0.4)).collect();
        let replies = self.meter.measure(gauge, &boards, self.session).map_err(
            |Trouble { fault, message }| match fault {
                Fault::Build => format!("it does not build for measuring: {message}"),
                _ => message,
            },
        )?;
        let mut readings = Vec::new();
        for (board, reply) in boards.iter().zip(replies) {
            readings.extend(reply.reading);
            if let Some(failure) = grade(board, reply) {
                let reason = if board.is_legal() || failure.verdict.is_limit() {
                    ""
                } else {
                    ", which is beyond the problem's 25 x 25; a buffer of fixed size does that"
                };
                return Err(format!(
                    "it gets {} on a {} x {} board{reason}",
                    failure.verdict,
                    board.rows(),
                    board.cols()
                ));
            }
        }
        if readings.len() < boards.len() {
            Err("the measuring was cut short".into())
        } else {
            Ok(readings)
        }
    }

    fn time_series(&mut self, figures: &mut Vec<Figure>) -> Result<(), String> {
        for side in SIDES {
            // The best of several calls, the first of which warm up a JIT compiler.
            let calls =
                if figures.last().is_some_and(|last| last.value > LONG_CALL / 4) { 2 } else { 6 };
            let value = self.best_time(side, calls)?;
            figures.push(Figure { rows: side, cols: side, value });
            if value > LONG_CALL && figures.len() >= 3 {
                break;
            }
        }
        // Noise only ever adds time, so a class that is in doubt gets more chances at each size.
        for _ in 0..RETRIES {
            if time_class(figures) == Ok(Time::Linear)
                || powers(figures).is_none_or(|(_, far)| far > 1.7)
            {
                break;
            }
            for figure in figures.iter_mut().rev().take(SPAN) {
                let calls = if figure.value > LONG_CALL / 4 { 2 } else { 6 };
                figure.value = figure.value.min(self.best_time(figure.rows, calls)?);
            }
        }
        Ok(())
    }

    fn best_time(&mut self, side: usize, calls: usize) -> Result<u64, String> {
        let readings = self.read(Gauge::Time, &vec![(side, side); calls])?;
        Ok(readings.iter().map(|reading| reading.0).min().unwrap_or(0))
    }

    fn space_class(&mut self, scale: Scale, figures: &mut Vec<Figure>) -> Result<Space, String> {
        let Scale { side, length, noise, slack } = scale;
        let mut most_held = 0;
        // Each size gets a fresh process, after a tiny board that lets the runtime set itself up.
        let mut peak = |rows, cols| {
            let readings = self.read(Gauge::Space, &[(4, 4), (rows, cols)])?;
            most_held = most_held.max(readings[0].0).max(readings[1].1);
            figures.push(Figure { rows, cols, value: readings[1].0 });
            Ok::<_, String>(readings[1].0)
        };
        let base = peak(8, 8)?;
        let square = peak(side, side)?.saturating_sub(base);
        let board_bits = (side * side / 8) as u64;
        // No buffer of a few rows takes most of a byte for each cell of the square.
        let is_surely_a_copy = square > noise + board_bits * 7;
        let thin = peak(THIN, length).and_then(|wide| Ok([wide, peak(length, THIN)?]));
        let [wide, tall] = match thin {
            Ok(peaks) => peaks.map(|peak| peak.saturating_sub(base)),
            Err(_) if is_surely_a_copy => return Ok(Space::Board),
            Err(why) => return Err(why),
        };
        // What buffers for a row and for a column could explain on the square, with some room.
        let lines = (2 * wide + tall + tall / 10) * side as u64 / length as u64;
        if square > noise + lines + board_bits / 2 {
            Ok(Space::Board)
        } else if square.max(wide).max(tall) > noise {
            Ok(Space::Row)
        } else if base.max(most_held) > slack {
            Err(format!(
                "its memory does not grow, but it holds a fixed {}, which is room for a copy of the board",
                crate::text::bytes(base.max(most_held))
            ))
        } else if (length * size_of::<i32>()) as u64 <= noise {
            Err("it is too slow for boards on which a row would show".into())
        } else {
            Ok(Space::Constant)
        }
    }
}

/// The power of the cell count with which the time grows: over the last step, and the last few.
fn powers(figures: &[Figure]) -> Option<(f64, f64)> {
    let [first, .., middle, last] = figures[figures.len().saturating_sub(SPAN)..] else {
        return None;
    };
    let power = |from: Figure| {
        let cells = (last.rows * last.cols) as f64 / (from.rows * from.cols) as f64;
        (last.value.max(1) as f64 / from.value.max(1) as f64).ln() / cells.ln()
    };
    // Before a JIT compiler sets in, the smallest size is slow and hides growth beyond doubt.
    let two_steps = power(figures[figures.len() - 3]);
    Some((power(middle), if two_steps > 1.55 { two_steps } else { power(first) }))
}

fn time_class(figures: &[Figure]) -> Result<Time, String> {
    let (near, far) = powers(figures).ok_or("too few sizes could be timed")?;
    if near > 1.25 && far > 1.35 {
        Ok(Time::Superlinear)
    } else if figures.len() < SPAN {
        Err("it is too slow for boards that are large enough to tell".into())
    } else if near < 1.55 && far < 1.25 {
        Ok(Time::Linear)
    } else {
        Err(format!(
            "the time grows as the cell count to the power {far:.2}, which is neither clearly linear nor clearly more"
        ))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_power_of_the_growth_gives_the_class() {
        let class = |power: f64| {
            time_class(&SIDES.map(|side| Figure {
                rows: side,
                cols: side,
                value: 500 + (side as f64).powf(2.0 * power) as u64,
            }))
            .ok()
        };
        assert_eq!(
            [1.0, 1.3, 1.5, 2.0].map(class),
            [Some(Time::Linear), None, Some(Time::Superlinear), Some(Time::Superlinear)]
        );
        assert!(time_class(&[]).is_err());
        let cold = [(8, 243), (16, 273), (32, 2740), (64, 34_834)];
        let cold = cold.map(|(side, value)| Figure { rows: side, cols: side, value });
        assert_eq!(time_class(&cold), Ok(Time::Superlinear));
        let slowed = SIDES.map(|side| Figure {
            rows: side,
            cols: side,
            value: (side * side * (1 + side / 512)) as u64,
        });
        assert_eq!(time_class(&slowed), Ok(Time::Linear));
    }
}
