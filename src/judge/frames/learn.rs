//! Finds the layout of the boards in the first lines of an output.
//!
//! Each likely drawing is tried with each likely height, and with either symbol as the live one.
//! The reading that comes closest to Life wins.

use std::collections::BTreeMap;

use super::cut::{Cutter, Grouping, LEAST_SIDE, Layout, Piece};
use super::drawings::{self, mode};
use super::lines::Line;
use super::rows::Drawing;
use super::step::Stepper;
use crate::board::format::Symbols;
use crate::board::{Board, MAX_SIDE};
use crate::rules::{Edges, Variant};

/// Boards that only a count of rows tells apart are believed from this likeness on.
const LIKE_LIFE: f64 = 0.7;
/// From this likeness on, more lines would not change the reading.
const SURELY_LIFE: f64 = 0.85;
/// What a reading gains if it has no wrong cell at all. A small pattern has too few for a likeness.
const EXACT: f64 = 0.2;
/// A reading is judged on this many boards, or on fewer that have this many cells.
const ENOUGH: (usize, usize) = (12, 500_000);
const USUALLY_DEAD: [&str; 12] =
    [" ", ".", "0", "0.", "-", "_", "·", "░", "□", "False", "false", "dead"];

pub(super) struct Reading {
    pub(super) layout: Layout,
    frames: usize,
    likeness: f64,
    /// The likeness, and a little more for what programs usually do.
    rank: f64,
}

impl Reading {
    /// Whether it is time to stop looking for a better one, in a run of at most `most_frames`.
    pub(super) fn is_settled(&self, most_frames: u64) -> bool {
        let (rows, cols) = self.layout.size;
        let wanted = ENOUGH.0.min(most_frames as usize).min(3 + ENOUGH.1 / (rows * cols));
        let is_sure = self.layout.grouping == Grouping::Apart || self.likeness >= SURELY_LIFE;
        self.frames >= if is_sure { wanted } else { 4 * wanted }
    }
}

/// The first lines of an output, and what is known of its boards.
pub(super) struct Sample<'a> {
    pub(super) lines: &'a [Line],
    /// Whether the output ends with them.
    pub(super) is_whole: bool,
    pub(super) variant: Variant,
    pub(super) symbols: Option<Symbols>,
    pub(super) stepper: &'a Stepper,
}

impl Sample<'_> {
    pub(super) fn best_reading(&self) -> Option<Reading> {
        let texts: Vec<&str> = self.lines.iter().map(|line| &*line.text).collect();
        let drawings = drawings::likely(&texts, self.symbols).into_iter();
        let layouts = drawings.flat_map(|drawing| self.layouts(&drawing));
        let readings = layouts.filter_map(|layout| self.read(layout));
        readings.reduce(|best, next| if next.rank > best.rank { next } else { best })
    }

    fn layouts(&self, drawing: &Drawing) -> Vec<Layout> {
        let rows: Vec<Vec<u8>> =
            (self.lines.iter()).map(|line| drawing.row(&line.text).unwrap_or_default()).collect();
        let apart = sizes_of_blocks(&rows);
        let mut layouts = Vec::new();
        for is_inverted in [false, true] {
            let layout =
                |size, grouping| Layout { drawing: drawing.clone(), is_inverted, size, grouping };
            let [dead, _] = drawing.symbols();
            if self.symbols.is_some_and(|named| (named.dead.trim() == dead.trim()) == is_inverted) {
                continue;
            }
            layouts.extend(apart.iter().map(|&size| layout(size, Grouping::Apart)));
            let Some((height, cols)) = self.size_by_count(&rows, is_inverted) else { continue };
            // Blocks of one size are boards, unless each holds several.
            let holds_several = |rows: usize| rows > height && rows.is_multiple_of(height);
            if apart.iter().any(|&(rows, width)| width == cols && !holds_several(rows)) {
                continue;
            }
            // A pattern that comes back can fit best at two or three times the height.
            let parts = (1..=3)
                .filter(|parts| height.is_multiple_of(*parts) && height / parts >= LEAST_SIDE);
            for size in parts.rev().map(|parts| (height / parts, cols)) {
                layouts.extend((0..3).map(|skipped| layout(size, Grouping::Counted { skipped })));
            }
        }
        layouts
    }

    /// Stacks all rows into one tall board and steps it. A board's height is then the distance at
    /// which the rows further down are most like the stepped ones.
    fn size_by_count(&self, rows: &[Vec<u8>], is_inverted: bool) -> Option<(usize, usize)> {
        const CHANGES_TRIED: usize = 800;
        let is_drawn =
            |row: &&Vec<u8>| row.len() >= LEAST_SIDE && row.contains(&0) && row.contains(&1);
        let cols = mode(rows.iter().filter(is_drawn).map(Vec::len))?;
        let mut cells = Vec::new();
        for row in rows.iter().filter(|row| row.len() == cols) {
            cells.extend(row.iter().map(|cell| cell ^ u8::from(is_inverted)));
        }
        let tall = Board::from_cells(cells.len() / cols, cols, cells);
        let next = self.stepper.next(Variant { edges: Edges::Dead, ..self.variant }, &tall);
        let (now, next) = (tall.cells(), next.cells());
        // Only cells that change tell one generation from the next.
        let changes: u32 = now.iter().zip(next).map(|(now, next)| u32::from(now ^ next)).sum();
        let tried = (0..now.len() / 2).step_by((changes as usize / CHANGES_TRIED) | 1);
        let (births, deaths): (Vec<_>, Vec<_>) =
            tried.filter(|&at| now[at] != next[at]).partition(|&at| next[at] == 1);
        let share_right = |places: &[usize], height: usize| {
            let is_right = |&&at: &&usize| now[at + height * cols] == next[at];
            (places.iter().filter(is_right).count() as f64) / (places.len() + 1) as f64
        };
        let fit = |height| (height, share_right(&births, height) + share_right(&deaths, height));
        let fits = (LEAST_SIDE..=MAX_SIDE.min(tall.rows() / 2)).map(fit);
        // An oscillator fits at several heights, of which the least is the board's.
        let (height, _) =
            fits.reduce(|best, next| if next.1 > best.1 + 0.02 { next } else { best })?;
        Some((height, cols))
    }

    /// `None` if the layout gives no two boards, or is too great a guess.
    fn read(&self, layout: Layout) -> Option<Reading> {
        let frames = self.frames(&layout);
        let (rows, cols) = layout.size;
        let judged = &frames[..frames.len().min(ENOUGH.0).min(2 + ENOUGH.1 / (rows * cols))];
        let [dead, wrap] = [Edges::Dead, Edges::Wrap].map(|edges| self.likeness(edges, judged));
        let likeness = dead.max(wrap);
        let is_apart = layout.grouping == Grouping::Apart;
        // A few stray lines can be like Life by chance, so the share of the sample counts too.
        let share = (frames.len() * rows) as f64 / self.lines.len() as f64;
        let is_exact = share >= 1.0 / 3.0 && self.is_exact(judged);
        if frames.len() < 2 || !(is_apart || is_exact || likeness >= LIKE_LIFE) {
            return None;
        }
        let merit = plausibility(&layout, &frames[0]) + if is_exact { EXACT } else { 0.0 };
        let rank = likeness + share.min(0.5) / 5.0 + merit;
        Some(Reading { layout, frames: frames.len(), likeness, rank })
    }

    /// The boards from the first one on, until something odd comes.
    fn frames(&self, layout: &Layout) -> Vec<Board> {
        let mut cutter = Cutter::new(layout);
        let mut frames = Vec::new();
        for line in self.lines {
            match cutter.push(line) {
                Some(Piece::Frame(_, board)) => frames.push(board),
                Some(Piece::Odd(_)) if !frames.is_empty() => return frames,
                Some(Piece::Odd(_)) | None => {}
            }
        }
        if let Some(Piece::Frame(_, board)) = cutter.finish().filter(|_| self.is_whole) {
            frames.push(board);
        }
        frames
    }

    /// Whether there is life in the frames, and each follows from the one before.
    fn is_exact(&self, frames: &[Board]) -> bool {
        let all_follow = |edges| {
            let variant = Variant { edges, ..self.variant };
            frames.windows(2).all(|pair| self.stepper.follows(variant, &pair[0], &pair[1]))
        };
        frames.first().is_some_and(|first| first.population() > 0)
            && (all_follow(Edges::Dead) || all_follow(Edges::Wrap))
    }

    /// The mean share of right cells among those that stay dead, are born, die and survive. Answers
    /// that ignore the neighbours get a half, and few cells count for little either way.
    fn likeness(&self, edges: Edges, frames: &[Board]) -> f64 {
        let mut fates = [(2_u32, 1_u32); 4];
        for pair in frames.windows(2).filter(|pair| pair[0] != pair[1]) {
            let right = self.stepper.next(Variant { edges, ..self.variant }, &pair[0]);
            let cells = || pair[0].cells().iter().zip(right.cells()).zip(pair[1].cells());
            // A pass for each fate has no branch, and is the quicker for it.
            for ((all, found), fate) in fates.iter_mut().zip(0..) {
                for ((before, right), after) in cells() {
                    let has_fate = 2 * before + right == fate;
                    *all += u32::from(has_fate);
                    *found += u32::from(has_fate & (right == after));
                }
            }
        }
        fates.iter().map(|&(all, found)| f64::from(found) / f64::from(all)).sum::<f64>() / 4.0
    }
}

/// The sizes that several blocks of rows have, the two with the most cells.
fn sizes_of_blocks(rows: &[Vec<u8>]) -> Vec<(usize, usize)> {
    let mut counts: BTreeMap<(usize, usize), usize> = BTreeMap::new();
    for block in rows.chunk_by(|a, b| a.len() == b.len()) {
        *counts.entry((block.len(), block[0].len())).or_default() += 1;
    }
    counts.retain(|&(rows, cols), count| *count > 1 && rows.min(cols) >= LEAST_SIDE);
    let mut sizes = Vec::from_iter(counts);
    sizes.sort_by_key(|&((rows, cols), count)| std::cmp::Reverse(rows * cols * count));
    sizes.into_iter().take(2).map(|(size, _)| size).collect()
}

/// Decides between readings that are about as close to Life, as those of a wrong program are.
fn plausibility(layout: &Layout, first: &Board) -> f64 {
    let has_usual_symbols = match layout.symbols().map(is_usually_dead) {
        [dead, live] if dead == live => 2 * first.population() <= first.cells().len(),
        [dead, _] => dead,
    };
    // If it can be read in wide cells, then narrow ones are each a part of one.
    let for_width = match &layout.drawing {
        Drawing::Pair(zero, one) => {
            0.08 * (zero.chars().count().min(one.chars().count()) - 1).min(2) as f64
        }
        Drawing::Marks(marks) => 0.005 * marks.stride as f64,
    };
    let merits = [
        (has_usual_symbols, 0.12),
        (layout.grouping == Grouping::Apart, 0.05),
        (!layout.drawing.is_trimmed(), 0.02),
    ];
    merits.into_iter().filter(|(holds, _)| *holds).map(|(_, merit)| merit).sum::<f64>() + for_width
}

pub(super) fn is_usually_dead(symbol: &str) -> bool {
    USUALLY_DEAD.iter().any(|usual| symbol.trim_start_matches(usual).is_empty())
}
