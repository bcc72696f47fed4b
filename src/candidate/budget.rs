//! The limits for one case.

use std::time::Duration;

use crate::board::{Board, PROBLEM_SIDE};
use crate::process::Limits;

/// Steps add no more bytes than this to a limit on memory or output.
const MOST_ADDED: u64 = 512 << 20;

/// The limits that the user set. They hold for every board, while the defaults grow with its size
/// and its steps.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Budget {
    pub(crate) time: Option<Duration>,
    pub(crate) memory: Option<u64>,
    pub(crate) output: Option<u64>,
}

impl Budget {
    /// The limits for the largest of `boards`.
    pub(crate) fn limits(&self, boards: &[Board]) -> Limits {
        let legal = PROBLEM_SIDE * PROBLEM_SIDE;
        let cells = boards.iter().map(|board| board.cells().len()).max().unwrap_or(0);
        let mut extra = cells.saturating_sub(legal) as u64;
        let mut time = Duration::from_secs(2);
        // A set of cells costs more than a grid, and short solutions search it once for each cell.
        let patterns = boards.iter().filter(|board| board.is_on_plane());
        if let Some(live) = patterns.map(Board::population).max() {
            time += Duration::from_millis(10 * live.min(legal) as u64);
            extra *= 4;
        }
        Limits {
            time: self.time.unwrap_or(time + Duration::from_micros(30 * extra)),
            memory: self.memory.unwrap_or((256 << 20) + 256 * extra),
            output: self.output.unwrap_or((16 << 20) + 64 * extra),
        }
    }

    /// The limits for taking `steps` generations in one go. A program may print each of them.
    pub(crate) fn limits_for_steps(&self, boards: &[Board], steps: u64) -> Limits {
        let first = self.limits(boards);
        let more = steps - 1;
        let cells = boards.iter().map(|board| board.cells().len()).max().unwrap_or(0) as u64;
        // A pattern on the plane can grow far beyond the cells that it starts with.
        let cells = if boards.iter().any(Board::is_on_plane) { 4 * cells + 2500 } else { cells };
        let time = Duration::from_micros(more * (10_000 + 30 * cells));
        Limits {
            time: self.time.unwrap_or(first.time + time),
            memory: self.memory.unwrap_or(first.memory + (more * 16 * cells).min(MOST_ADDED)),
            output: self.output.unwrap_or(first.output + (more * 16 * cells).min(MOST_ADDED)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn defaults_grow_beyond_the_problems_size_and_flags_do_not() {
        let (legal, large) = ([Board::dead(25, 25)], [Board::dead(1, 1), Board::dead(625, 2)]);
        let base = Limits { time: Duration::from_secs(2), memory: 256 << 20, output: 16 << 20 };
        assert_eq!(Budget::default().limits(&legal), base);
        let grown = Budget::default().limits(&large);
        assert!(grown.time > base.time && grown.memory > base.memory && grown.output > base.output);
        let set =
            Budget { time: Some(base.time), memory: Some(base.memory), output: Some(base.output) };
        assert_eq!(set.limits_for_steps(&large, 1000), base);
        assert_eq!(Budget::default().limits_for_steps(&legal, 1), base);
        let long = Budget::default().limits_for_steps(&legal, 1000);
        assert!(long.time > 10 * base.time && long.output > base.output);
    }
}
