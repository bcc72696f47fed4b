//! Tells linear time from more.

use super::Size;
use crate::candidate::Reading;
use crate::outcome::{Figure, Time};

const SIDES: [usize; 8] = [4, 8, 16, 32, 64, 128, 256, 512];
/// Boards stop growing once a call takes this many nanoseconds.
const LONG_CALL: u64 = 20_000_000;
/// The class goes by this many of the largest sizes.
const SPAN: usize = 4;
/// How often one process runs through all the sizes and back. We keep each size's fastest call.
const ROUND_TRIPS: usize = 2;
/// While the class is in doubt, we measure again in up to this many processes. Noise only ever
/// adds time, so each one brings the fastest call closer to the truth.
const ATTEMPTS: usize = 4;

/// `read` times a call for each size, in one fresh process.
pub(super) fn classify(
    mut read: impl FnMut(&[Size]) -> Result<Vec<Reading>, String>,
    figures: &mut Vec<Figure>,
) -> Result<Time, String> {
    let stopped = grow(&mut read, figures).err();
    if figures.len() < SPAN {
        return Err(stopped.unwrap_or_default());
    }
    // One process goes down and up the sizes. That warms up a JIT compiler for the small ones,
    // and a machine whose speed drifts slows them all alike.
    let up = 0..figures.len();
    let turns = up.clone().rev().chain(up).collect::<Vec<_>>().repeat(ROUND_TRIPS);
    let sizes: Vec<Size> = turns.iter().map(|&turn| (SIDES[turn], SIDES[turn])).collect();
    let mut best = vec![u64::MAX; figures.len()];
    let mut found = Err(String::new());
    for attempt in 0..ATTEMPTS {
        for (&turn, reading) in turns.iter().zip(read(&sizes)?) {
            best[turn] = best[turn].min(reading.figure);
            figures[turn].value = best[turn];
        }
        found = class(figures);
        // Noise hits the longest call most, so mild growth has to show in a second process too.
        let is_mild = found == Ok(Time::Superlinear) && powers(figures).last_step < 1.7;
        if found.is_ok() && (attempt > 0 || !is_mild) {
            break;
        }
    }
    found.map_err(|why| stopped.unwrap_or(why))
}

/// Whether the boards stopped growing because the calls took long.
pub(super) fn ends_slowly(figures: &[Figure]) -> bool {
    figures.len() < SIDES.len() && figures.last().is_some_and(|last| last.value > LONG_CALL / 4)
}

/// Finds the sizes that the solution can take, with a first figure for each.
fn grow(
    read: &mut impl FnMut(&[Size]) -> Result<Vec<Reading>, String>,
    figures: &mut Vec<Figure>,
) -> Result<(), String> {
    for side in SIDES {
        let value = read(&[(side, side); 2])?.iter().map(|call| call.figure).min().unwrap_or(0);
        figures.push(Figure { rows: side, cols: side, value });
        // A fixed cost, which even the smallest board has, does not make a call count as long.
        if figures.len() >= SPAN && value > LONG_CALL + 8 * figures[0].value {
            break;
        }
    }
    Ok(())
}

/// The powers of the cell count with which the time grows.
struct Powers {
    last_step: f64,
    step_before: f64,
    over_span: f64,
}

fn powers(figures: &[Figure]) -> Powers {
    let power = |from: usize, to: usize, fixed_cost: u64| {
        let time =
            |back: usize| figures[figures.len() - back].value.saturating_sub(fixed_cost).max(1);
        // Each size has four times the cells of the one before.
        (time(to) as f64 / time(from) as f64).log(4.0) / (from - to) as f64
    };
    Powers {
        last_step: power(2, 1, figures[0].value),
        step_before: power(3, 2, figures[0].value),
        over_span: power(SPAN, 1, 0),
    }
}

/// More than linear takes two steep steps, since a board that outgrows a cache also makes one.
fn class(figures: &[Figure]) -> Result<Time, String> {
    let Powers { last_step, step_before, over_span } = powers(figures);
    let two_steps = last_step.midpoint(step_before);
    if figures[figures.len() - 1].value < 4 * figures[0].value {
        Err("a fixed cost on every call hides how its time grows".into())
    } else if two_steps > 1.35 && last_step.min(step_before) > 1.25 {
        Ok(Time::Superlinear)
    } else if over_span < 1.2 && two_steps < 1.3 {
        Ok(Time::Linear)
    } else {
        Err(format!(
            "the time grows as the cell count to the power {two_steps:.2}, which is neither clearly linear nor clearly more"
        ))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `cost` gives nanoseconds from the cells, the calls so far in the process, and those in all.
    fn classed(cost: impl Fn(f64, usize, usize) -> f64) -> Result<Time, String> {
        let mut calls = 0;
        let read = |sizes: &[Size]| {
            let timed = sizes.iter().enumerate().map(|(index, &(rows, cols))| {
                calls += 1;
                Reading { figure: cost((rows * cols) as f64, index, calls) as u64, held: 0 }
            });
            Ok(timed.collect())
        };
        classify(read, &mut Vec::new())
    }

    #[test]
    fn the_power_of_the_growth_gives_the_class_on_a_machine_of_any_speed() {
        for pace in [0.5, 3.0, 40.0, 700.0, 20_000.0] {
            let class = |power| classed(|cells, _, _| 500.0 + pace * cells.powf(power)).ok();
            assert_eq!(
                [1.0, 1.25, 1.5, 2.0].map(class),
                [Some(Time::Linear), None, Some(Time::Superlinear), Some(Time::Superlinear)],
                "{pace}"
            );
        }
    }

    #[test]
    fn a_cold_start_and_a_drifting_machine_change_no_class() {
        for (power, class) in [(1.0, Time::Linear), (2.0, Time::Superlinear)] {
            let cold = |cells: f64, index, _| 3.0 * cells.powf(power) + f64::from(index < 2) * 3e5;
            assert_eq!(classed(cold), Ok(class));
            for period in 1..40 {
                let drifting =
                    |cells: f64, _, calls| cells.powf(power) * [3.0, 7.0][calls / period % 2];
                assert_eq!(classed(drifting), Ok(class), "{period}");
            }
        }
    }

    #[test]
    fn outgrowing_a_cache_is_not_superlinear() {
        let slowed = |by: f64| classed(|cells, _, _| cells * if cells > 1e5 { by } else { 1.0 });
        assert_eq!(slowed(2.0), Ok(Time::Linear));
        assert!(slowed(5.0).is_err());
    }

    #[test]
    fn a_fixed_cost_does_not_pass_for_linear_time() {
        for fixed in (0..40).map(|step| 1.7_f64.powi(step)) {
            assert_eq!(classed(|cells, _, _| fixed + 3.0 * cells * cells), Ok(Time::Superlinear));
        }
        assert_eq!(classed(|cells, _, _| 1e5 + 3.0 * cells), Ok(Time::Linear));
        assert!(classed(|cells, _, _| 1e8 + 3.0 * cells).unwrap_err().contains("fixed cost"));
    }

    #[test]
    fn a_failure_on_a_small_board_is_the_reason() {
        assert_eq!(
            classify(|_| Err("it crashed".into()), &mut Vec::new()),
            Err("it crashed".into())
        );
    }
}
