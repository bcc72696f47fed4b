//! Makes a failing board as small as it can be.

use std::cmp::Reverse;

use super::lab::{Lab, Spent};
use super::{plane, probes};
use crate::board::Board;
use crate::outcome::Failure;
use crate::rules::{Dimensions, Variant};

/// One process is given up to this many cuts, since starting it costs more than a board does.
const CUTS_PER_BATCH: usize = 64;
/// It is given fewer where they would hold more than this many cells.
const CELLS_PER_BATCH: usize = 100_000;

/// Shrinks a failure to one with the same verdict, and says whether it got to the end.
/// With `isolated`, each board gets a process of its own.
pub(super) fn shrink_failure(
    lab: &mut Lab<'_>,
    mut failure: Failure,
    isolated: bool,
) -> (Failure, bool) {
    let (variant, verdict, mut board) = (lab.variant, failure.verdict, failure.start().clone());
    let small = variant.shortest_side().pow(2).clamp(6, 9);
    let affordable = if lab.candidate.shares_process() && !isolated { small } else { 3 };
    let mut first_failing = |boards: &[Board]| {
        let mut tried = 0;
        while tried < boards.len() {
            let results = match isolated {
                true => vec![lab.alone(&boards[tried], false)?],
                false => lab.shared_process(&boards[tried..])?,
            };
            for result in results {
                if let Some(found) = result.filter(|found| found.verdict == verdict) {
                    failure = found;
                    return Ok(Some(tried));
                }
                tried += 1;
            }
        }
        Ok(None)
    };
    let mut search = || -> Result<(), Spent> {
        // Cutting takes many rounds, and can get stuck when quite another small board fails too.
        if board.cells().len() > small && !board.is_on_plane() {
            let mut boards: Vec<Board> = probes::small(variant, affordable).collect();
            if let Some(index) = first_failing(&boards)? {
                board = boards.swap_remove(index);
            }
        }
        shrink(variant, &mut board, &mut first_failing)?;
        if board.is_on_plane() {
            let mut moved = plane::near_origin(&board);
            if let Some(index) = first_failing(&moved)? {
                shrink(variant, &mut moved[index], &mut first_failing)?;
            }
        }
        Ok(())
    };
    let is_minimal = search().is_ok();
    (failure, is_minimal)
}

/// Cuts `board` down until no row, column or live cell can go. `first_failing` finds the first of
/// some boards that still fails. After an error, `board` is the smallest so far.
pub(super) fn shrink<E>(
    variant: Variant,
    board: &mut Board,
    first_failing: &mut impl FnMut(&[Board]) -> Result<Option<usize>, E>,
) -> Result<(), E> {
    // After a cut works, we go on from its stage. Earlier stages are tried again at the end.
    let mut from = None;
    loop {
        let mut cuts = cuts(variant, board).filter(|cut| Some(cut.stage()) >= from).peekable();
        let per_batch = (CELLS_PER_BATCH / board.cells().len()).clamp(1, CUTS_PER_BATCH);
        let mut smaller = None;
        while smaller.is_none() && cuts.peek().is_some() {
            let (stages, mut boards): (Vec<_>, Vec<_>) = cuts
                .by_ref()
                .take(per_batch)
                .map(|cut| (cut.stage(), cut.apply(board, variant)))
                .unzip();
            smaller =
                first_failing(&boards)?.map(|index| (stages[index], boards.swap_remove(index)));
        }
        drop(cuts);
        match smaller {
            Some((stage, next)) => {
                // All cuts of a small board fit in one batch anyway.
                from = (next.cells().len() > 25).then_some(stage);
                *board = next;
            }
            None if from.is_some() => from = None,
            None => return Ok(()),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Part {
    Rows,
    Cols,
    LiveCells,
}

/// Removes `span` consecutive rows, columns or live cells, from number `start` on.
struct Cut {
    part: Part,
    start: usize,
    span: usize,
}

/// All cuts of rows, then of columns, then of live cells, each from the largest span down to 1.
/// At a fixed size only live cells are cut. So it is on the plane, where all but the two at the
/// ends go first.
fn cuts(variant: Variant, board: &Board) -> impl Iterator<Item = Cut> + use<> {
    let counts = [
        (Part::Rows, board.rows()),
        (Part::Cols, board.cols()),
        (Part::LiveCells, board.population()),
    ];
    let (is_on_plane, live) = (board.is_on_plane(), counts[2].1);
    let middle =
        (is_on_plane && live > 2).then(|| Cut { part: Part::LiveCells, start: 1, span: live - 2 });
    let keeps_size = is_on_plane || matches!(variant.dimensions, Dimensions::Fixed(..));
    let counts =
        counts.into_iter().filter(move |(part, _)| !keeps_size || *part == Part::LiveCells);
    middle.into_iter().chain(counts.flat_map(move |(part, count)| {
        let largest = match part {
            Part::LiveCells => count,
            _ => (count / 2).min(count.saturating_sub(variant.shortest_side())),
        };
        let spans = std::iter::successors(Some(largest), |span| Some(span / 2))
            .take_while(|&span| span > 0);
        spans.flat_map(move |span| {
            (0..count).step_by(span).map(move |start| Cut {
                part,
                start,
                span: span.min(count - start),
            })
        })
    }))
}

impl Cut {
    fn stage(&self) -> (Part, Reverse<usize>) {
        (self.part, Reverse(self.span))
    }

    fn apply(&self, board: &Board, variant: Variant) -> Board {
        let (rows, cols) = board.size();
        let skip = |at: usize| if at < self.start { at } else { at + self.span };
        let mut live_cells = 0..;
        let mut stays = || {
            live_cells
                .next()
                .is_some_and(|number| !(self.start..self.start + self.span).contains(&number))
        };
        match self.part {
            // A square loses rows and columns together: along one diagonal, or along the other.
            Part::Rows | Part::Cols if variant.dimensions == Dimensions::Square => {
                let side = rows - self.span;
                Board::from_fn(side, side, |row, col| match self.part {
                    Part::Rows => board.get(skip(row), skip(col)),
                    _ => board.get(rows - 1 - skip(side - 1 - row), skip(col)),
                })
            }
            Part::Rows => {
                Board::from_fn(rows - self.span, cols, |row, col| board.get(skip(row), col))
            }
            Part::Cols => {
                Board::from_fn(rows, cols - self.span, |row, col| board.get(row, skip(col)))
            }
            Part::LiveCells if board.is_on_plane() => {
                Board::of_cells(&Vec::from_iter(board.live_cells().into_iter().filter(|_| stays())))
            }
            Part::LiveCells => {
                Board::from_fn(rows, cols, |row, col| board.get(row, col) && stays())
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::suite::random::Random;

    #[test]
    fn no_row_column_or_live_cell_of_the_result_can_go() {
        let fails = |board: &Board| {
            board.cols() >= 5
                && board
                    .places()
                    .any(|(row, col)| board.get(row, col) && board.get(row + 1, col + 1))
        };
        let mut random = Random::new(1);
        for _ in 0..20 {
            let mut board = random.board(25, 25, 0.5);
            shrink(Variant::default(), &mut board, &mut |boards| {
                Ok::<_, ()>(boards.iter().position(fails))
            })
            .unwrap();
            assert!(fails(&board));
            assert_eq!((board.size(), board.population()), ((2, 5), 2));
        }
    }
}
