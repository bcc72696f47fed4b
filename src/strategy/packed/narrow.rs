//! Boards of up to 64 columns: one word per row, with no vectors and no threads.

use super::circuit::Line;
use crate::board::Board;

pub(super) const MAX_COLS: usize = 64;
/// Boards up to this tall need no allocation.
const STACK_ROWS: usize = 32;
const LOW_BITS: u64 = 0x0101_0101_0101_0101;

pub(super) fn advance(board: &mut Board, generations: u64) {
    let (rows, cols) = board.size();
    let (mut stack, mut heap) = ([0; STACK_ROWS], Vec::new());
    let words = stack.get_mut(..rows).unwrap_or_else(|| {
        heap.resize(rows, 0);
        &mut heap
    });
    for (word, row) in words.iter_mut().zip(board.each_row()) {
        *word = pack(row);
    }
    for _ in 0..generations {
        step(words, u64::MAX >> (MAX_COLS - cols));
    }
    for (&word, row) in words.iter().zip(board.cells_mut().chunks_exact_mut(cols)) {
        unpack(word, row);
    }
}

fn step(words: &mut [u64], inside: u64) {
    let line = |word: u64| Line::new(word << 1, word, word >> 1);
    let (mut above, mut here) = (line(0), line(words[0]));
    for row in 0..words.len() {
        let below = line(words.get(row + 1).copied().unwrap_or(0));
        words[row] = here.next_state(above, below) & inside;
        (above, here) = (here, below);
    }
}

fn pack(row: &[u8]) -> u64 {
    let (eights, rest) = row.as_chunks::<8>();
    let word = (rest.iter().rev()).fold(0, |word, &cell| word * 2 + u64::from(cell));
    eights.iter().rev().fold(word, |word, eight| {
        // The product gathers the low bit of each byte in its top byte.
        word * 256 + (u64::from_le_bytes(*eight).wrapping_mul(0x0102_0408_1020_4080) >> 56)
    })
}

fn unpack(mut word: u64, row: &mut [u8]) {
    let (eights, rest) = row.as_chunks_mut::<8>();
    for eight in eights {
        // Byte k keeps bit k, and adding 0x7f carries that bit to the top of its byte.
        let spread = ((word & 0xff) * LOW_BITS) & 0x8040_2010_0804_0201;
        *eight = ((spread + 0x7f * LOW_BITS) >> 7 & LOW_BITS).to_le_bytes();
        word >>= 8;
    }
    for cell in rest {
        *cell = (word & 1) as u8;
        word >>= 1;
    }
}
