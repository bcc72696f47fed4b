//! Makes a board fit a variant: its size, or an offset of its own on the unbounded plane.

use super::Random;
use crate::board::{Board, Cell};
use crate::rules::{Dimensions, Edges, Variant};

/// Coordinates of this size, and their differences, still fit 32 bits.
const FAR: i64 = 1_000_000_000;
/// Only a pattern of up to this many cells gets a twin, so that no case is much more work.
const MOST_TWINNED: usize = 40;

/// The board as a candidate gets it. Its offset depends on its cells alone, so it is the same in
/// every run and under any `--filter`. Snapshots rely on that.
pub(crate) fn place(variant: Variant, board: Board) -> Board {
    if board.is_on_plane() {
        return board;
    }
    if variant.edges != Edges::None {
        let size = (board.rows().max(variant.min_side), board.cols().max(variant.min_side));
        return tiled_to(board, variant.dimensions.around(size));
    }
    let fnv = |hash: u64, &cell: &u8| (hash ^ u64::from(cell)).wrapping_mul(0x100_0000_01b3);
    let mut random = Random::new(board.cells().iter().fold(board.cols() as u64, fnv));
    let [kind, down, right] = [6, 1000, 1000].map(|count| random.below(count) as i64);
    let (rows, cols, cells) = (board.rows() as i64, board.cols() as i64, board.live_cells());
    let offsets: &[Cell] = match kind {
        // Across both axes.
        0 => &[(-(down % rows), -(right % cols))],
        1 => &[(down, right)],
        2 => &[(-rows - down, -cols - right)],
        3 => &[(FAR + down, FAR + right)],
        4 if cells.len() <= MOST_TWINNED => &[(down, right), (FAR + right, FAR + down)],
        _ if down % 2 == 0 => &[(-FAR - down, FAR + right)],
        _ => &[(FAR + down, -FAR - right)],
    };
    let moved =
        |&(down, right): &Cell| cells.iter().map(move |(row, col)| (row + down, col + right));
    Board::of_cells(&offsets.iter().flat_map(moved).collect::<Vec<_>>())
}

/// The board, repeated or cut off until it has a size that can come.
pub(super) fn tiled(board: Board, dimensions: Dimensions) -> Board {
    let size = dimensions.around(board.size());
    tiled_to(board, size)
}

fn tiled_to(board: Board, size: (usize, usize)) -> Board {
    match size {
        size if size == board.size() => board,
        (rows, cols) => {
            Board::from_fn(rows, cols, |row, col| board.get(row % board.rows(), col % board.cols()))
        }
    }
}
