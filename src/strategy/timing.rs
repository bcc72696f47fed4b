//! Times the strategies side by side, with memcpy of the packed board for scale.

use std::hint::black_box;
use std::time::{Duration, Instant};

use serde::Serialize;

use super::{Packed, Strategy, oracle};
use crate::board::Board;
use crate::rules::Variant;

/// Each figure is the best of this many samples, and the contestants take turns.
const ROUNDS: usize = 9;
const SAMPLE: Duration = Duration::from_millis(20);
/// A contestant whose one step takes this long is sampled only once.
const SLOW: Duration = Duration::from_millis(300);

#[derive(Serialize)]
pub(crate) struct Timing {
    pub(crate) rows: usize,
    pub(crate) cols: usize,
    /// A strategy's name, or `memcpy`.
    pub(crate) strategy: String,
    pub(crate) threads: usize,
    /// Over many generations, without packing and unpacking.
    pub(crate) cells_per_second: f64,
    /// From a board to the next board.
    pub(crate) one_step_ns: f64,
    pub(crate) agrees: bool,
}

/// Does some work this many times, and says how long that took.
type Work<'a> = Box<dyn FnMut(u64) -> Duration + 'a>;

struct Clock<'a> {
    work: Work<'a>,
    count: u64,
    best_ns: f64,
}

impl<'a> Clock<'a> {
    /// Finds a count that takes long enough to time.
    fn new(mut work: Work<'a>) -> Self {
        let (mut count, mut time) = (1, work(1));
        while time < SAMPLE {
            count = (count * 2)
                .max(count * (SAMPLE.as_nanos() / time.as_nanos().max(1)).min(100) as u64);
            time = work(count);
        }
        Self { work, count, best_ns: time.as_nanos() as f64 / count as f64 }
    }

    fn sample(&mut self) {
        if self.best_ns < SLOW.as_nanos() as f64 {
            self.best_ns =
                self.best_ns.min((self.work)(self.count).as_nanos() as f64 / self.count as f64);
        }
    }
}

fn time(work: impl FnOnce()) -> Duration {
    let start = Instant::now();
    work();
    start.elapsed()
}

pub(crate) fn compare(soup: &Board, strategies: &[Strategy], threads: &[usize]) -> Vec<Timing> {
    let expected = oracle(soup);
    let thread_counts = |strategy| if strategy == Strategy::Packed { threads } else { &[1] };
    let steppers: Vec<_> = (strategies.iter())
        .flat_map(|&strategy| {
            thread_counts(strategy)
                .iter()
                .map(move |&threads| (strategy, threads, Packed::new(threads)))
        })
        .collect();
    let mut rows = Vec::new();
    for (strategy, threads, packed) in &steppers {
        // The soup is put back each time, or the branching strategies would be timed on ash.
        let mut board = soup.clone();
        let one_step = move |count| {
            time(|| {
                for _ in 0..count {
                    board.cells_mut().copy_from_slice(soup.cells());
                    strategy.advance(Variant::default(), black_box(&mut board), 1, packed);
                }
            })
        };
        let generations = |count| {
            let mut elapsed = Duration::ZERO;
            packed.advance_around(&mut soup.clone(), count, |run| elapsed = time(run));
            elapsed
        };
        let mut clocks = vec![Clock::new(Box::new(one_step))];
        clocks.extend((*strategy == Strategy::Packed).then(|| Clock::new(Box::new(generations))));
        rows.push((
            strategy.to_string(),
            *threads,
            strategy.step(Variant::default(), soup, packed) == expected,
            clocks,
        ));
    }
    let (mut from, mut to) =
        (vec![1u8; soup.cells().len().div_ceil(8)], vec![2u8; soup.cells().len().div_ceil(8)]);
    let memcpy = move |count| {
        time(|| {
            for _ in 0..count {
                black_box(&mut to).copy_from_slice(&from);
                std::mem::swap(&mut from, &mut to);
            }
        })
    };
    rows.push(("memcpy".into(), 1, true, vec![Clock::new(Box::new(memcpy))]));
    for _ in 1..ROUNDS {
        rows.iter_mut().flat_map(|row| &mut row.3).for_each(Clock::sample);
    }
    let timing = |(strategy, threads, agrees, clocks): (_, _, _, Vec<Clock<'_>>)| {
        let cells_per_second = soup.cells().len() as f64 * 1e9 / clocks[clocks.len() - 1].best_ns;
        Timing {
            rows: soup.rows(),
            cols: soup.cols(),
            strategy,
            threads,
            cells_per_second,
            one_step_ns: clocks[0].best_ns,
            agrees,
        }
    };
    rows.into_iter().map(timing).collect()
}
