//! How much of the rule some frames put to the test.

use std::io;
use std::ops::ControlFlow;

use super::film::{Change, Crop, Film};
use crate::board::Board;
use crate::outcome::Neighbourhoods;

/// What happens to the cells that are compared, and in which neighbourhoods.
pub(super) struct Seen {
    /// For each set of edges that a cell touches, and each 3 x 3 around it.
    neighbourhoods: Vec<[bool; 512]>,
    /// For cells that stay dead, are born, die and survive.
    fates: [bool; 4],
}

impl Seen {
    /// In a window, the outermost cells are left out.
    pub(super) fn of(film: &mut Film, crop: &Crop, is_window: bool) -> io::Result<Self> {
        let mut seen = Self { neighbourhoods: vec![[false; 512]; 16], fates: [false; 4] };
        film.play(crop, |Change { before, after, .. }| {
            seen.add_inside(before);
            if !is_window {
                seen.add_edges(before);
            }
            if seen.fates.contains(&false) {
                let places =
                    before.places().filter(|&(row, col)| !is_window || before.edges(row, col) == 0);
                for (row, col) in places {
                    seen.fates[2 * usize::from(before.get(row, col))
                        + usize::from(after.get(row, col))] = true;
                }
            }
            ControlFlow::Continue(())
        })?;
        Ok(seen)
    }

    fn add_inside(&mut self, board: &Board) {
        let inside = &mut self.neighbourhoods[0];
        if !inside.contains(&false) {
            return;
        }
        let rows: Vec<&[u8]> = board.each_row().collect();
        for three in rows.windows(3) {
            // Each column enters a window of nine bits on the right, and leaves it on the left.
            let mut window = 0;
            for (col, ((&above, &middle), &below)) in
                three[0].iter().zip(three[1]).zip(three[2]).enumerate()
            {
                window = (window << 3 | usize::from(above << 2 | middle << 1 | below)) & 511;
                inside[window] |= col >= 2;
            }
        }
    }

    fn add_edges(&mut self, board: &Board) {
        let (rows, cols) = board.size();
        let across = (0..cols).flat_map(|col| [(0, col), (rows - 1, col)]);
        for (row, col) in across.chain((0..rows).flat_map(|row| [(row, 0), (row, cols - 1)])) {
            self.neighbourhoods[board.edges(row, col)][board.neighbourhood(row, col)] = true;
        }
    }

    /// Which of a birth, a death and a survival never happens.
    pub(super) fn missing(&self) -> Vec<&'static str> {
        let named = ["birth", "death", "survival"].into_iter().zip(&self.fates[1..]);
        named.filter(|(_, is_seen)| !**is_seen).map(|(name, _)| name).collect()
    }

    pub(super) fn neighbourhoods(&self) -> Neighbourhoods {
        let touching = |edges: u32| {
            let kinds = self
                .neighbourhoods
                .iter()
                .zip(0_u32..)
                .filter(|(_, sides)| sides.count_ones() == edges);
            kinds.flat_map(|(seen, _)| seen).filter(|&&is_seen| is_seen).count()
        };
        Neighbourhoods { inside: touching(0), edges: touching(1), corners: touching(2) }
    }
}
