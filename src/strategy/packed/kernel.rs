//! One generation of a band of stacks. The same code serves every vector level.

use fearless_simd::{Level, dispatch, prelude::*, u64x4};

use super::circuit::Line;
use super::layout::{LANES, Layout, Stack};

/// Writes the next state of whole rows of `now`, from row `first` on, to `band`.
pub(super) fn step_band(
    level: Level,
    layout: Layout,
    now: &[Stack],
    first: usize,
    band: &mut [Stack],
) {
    dispatch!(level, simd => step_rows(simd, layout, now, first, band));
}

#[inline(always)]
fn step_rows<S: Simd>(simd: S, layout: Layout, now: &[Stack], first: usize, band: &mut [Stack]) {
    let Layout { height, width, cols, .. } = layout;
    let row = |y: usize| &now[y % height * width..][..width];
    for (y, out) in (first..).zip(band.chunks_exact_mut(width)) {
        let rows = [row(y + height - 1), row(y), row(y + 1)];
        let inside = u64::MAX >> (64 - layout.depth(y));
        match (y == 0, y + 1 == height, inside == u64::MAX) {
            (false, false, true) => step_row::<S, 0, 0, false>(simd, rows, inside, out),
            (false, false, false) => step_row::<S, 0, 0, true>(simd, rows, inside, out),
            (true, false, _) => step_row::<S, 1, 0, true>(simd, rows, inside, out),
            (false, true, _) => step_row::<S, 0, 1, true>(simd, rows, inside, out),
            (true, true, _) => step_row::<S, 1, 1, true>(simd, rows, inside, out),
        }
        // The last tile can reach up to three columns past the board, and they stay dead.
        for col in cols..width * LANES {
            out[col % width].0[col / width] = 0;
        }
    }
}

/// `UP` or `DOWN` is 1 where that row of neighbours lies in the next tile, which is the next bit.
#[inline(always)]
fn step_row<S: Simd, const UP: u32, const DOWN: u32, const MASK: bool>(
    simd: S,
    [above, here, below]: [&[Stack]; 3],
    inside: u64,
    out: &mut [Stack],
) {
    let width = out.len();
    let (above, here, below) = (&above[..width], &here[..width], &below[..width]);
    let column = |x: usize| [above[x], here[x], below[x]];
    let line = line::<S, UP, DOWN>;
    let store = store::<S, MASK>;

    // Past either side of a tile lies the next lane.
    let mut left = line(simd, column(width - 1).map(|Stack([a, b, c, _])| Stack([0, a, b, c])));
    let last = line(simd, column(0).map(|Stack([_, b, c, d])| Stack([b, c, d, 0])));
    let mut middle = line(simd, column(0));
    for x in 1..width {
        let right = line(simd, column(x));
        out[x - 1] = store(middle.next_state(left, right), inside);
        (left, middle) = (middle, right);
    }
    out[width - 1] = store(middle.next_state(left, last), inside);
}

#[inline(always)]
fn line<S: Simd, const UP: u32, const DOWN: u32>(
    simd: S,
    [above, here, below]: [Stack; 3],
) -> Line<u64x4<S>> {
    Line::new(
        u64x4::load_array(simd, above.0) << UP,
        u64x4::load_array(simd, here.0),
        u64x4::load_array(simd, below.0) >> DOWN,
    )
}

#[inline(always)]
fn store<S: Simd, const MASK: bool>(state: u64x4<S>, inside: u64) -> Stack {
    Stack(if MASK { state & inside } else { state }.to_array())
}
