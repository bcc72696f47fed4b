//! Makes a failing board as small as it can be.

use std::cmp::Reverse;

use super::lab::{Lab, Spent};
use crate::board::Board;
use crate::outcome::Failure;
use crate::suite::all_boards;

/// Boards are tried this many at a time, since starting a process costs more than a board does.
const BATCH: (usize, usize) = (64, 100_000);

/// Shrinks a failure to one with the same verdict, and says whether it got to the end.
/// With `isolated`, each board gets a process of its own.
pub(super) fn shrink_failure(
    lab: &mut Lab<'_>,
    mut failure: Failure,
    isolated: bool,
) -> (Failure, bool) {
    let (verdict, mut board) = (failure.verdict, failure.board.clone());
    let tiny = if lab.shares_process() && !isolated { 6 } else { 3 };
    let mut first_failing = |boards: &[Board]| {
        let mut tried = 0;
        while tried < boards.len() {
            for result in lab.one_process(
                &boards[tried..if isolated { tried + 1 } else { boards.len() }],
                false,
            )? {
                if let Some(found) = result.filter(|found| found.verdict == verdict) {
                    failure = found;
                    return Ok(Some(tried));
                }
                tried += 1;
            }
        }
        Ok(None)
    };
    let mut search = || {
        shrink(&mut board, &mut first_failing)?;
        // Cutting can get stuck on a board when quite another, smaller one fails too.
        if board.cells().len() > 6 {
            let boards: Vec<Board> = small_boards(tiny).collect();
            if let Some(index) = first_failing(&boards)? {
                shrink(&mut boards[index].clone(), &mut first_failing)?;
            }
        }
        Ok::<(), Spent>(())
    };
    let is_minimal = search().is_ok();
    (failure, is_minimal)
}

/// Every board of up to this many cells, the smallest first.
pub(super) fn small_boards(most_cells: usize) -> impl Iterator<Item = Board> {
    let sizes = (1..=most_cells).flat_map(|cells| {
        (1..=cells).filter(move |rows| cells % rows == 0).map(move |rows| (rows, cells / rows))
    });
    sizes.flat_map(|(rows, cols)| all_boards(rows, cols))
}

/// Cuts `board` down until no row, column or live cell can go. `first_failing` finds the first of
/// some boards that still fails. After an error, `board` is the smallest so far.
pub(super) fn shrink<E>(
    board: &mut Board,
    first_failing: &mut impl FnMut(&[Board]) -> Result<Option<usize>, E>,
) -> Result<(), E> {
    // After a cut that worked, cuts of an earlier kind or a larger span wait for the next pass.
    let mut from = None;
    loop {
        let mut cuts = cuts(board).filter(|cut| Some(cut.stage()) >= from).peekable();
        let per_batch = (BATCH.1 / board.cells().len()).clamp(1, BATCH.0);
        let mut smaller = None;
        while smaller.is_none() && cuts.peek().is_some() {
            let (stages, mut boards): (Vec<_>, Vec<_>) =
                cuts.by_ref().take(per_batch).map(|cut| (cut.stage(), cut.apply(board))).unzip();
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

/// Removes `span` rows, columns or live cells in a row, from number `start` on.
struct Cut {
    part: Part,
    start: usize,
    span: usize,
}

/// For each part, spans from the largest down to 1.
fn cuts(board: &Board) -> impl Iterator<Item = Cut> + use<> {
    let counts = [
        (Part::Rows, board.rows()),
        (Part::Cols, board.cols()),
        (Part::LiveCells, board.population()),
    ];
    counts.into_iter().flat_map(|(part, count)| {
        let largest = if part == Part::LiveCells { count } else { count / 2 };
        let spans = std::iter::successors(Some(largest), |span| Some(span / 2))
            .take_while(|&span| span > 0);
        spans.flat_map(move |span| {
            (0..count).step_by(span).map(move |start| Cut {
                part,
                start,
                span: span.min(count - start),
            })
        })
    })
}

impl Cut {
    fn stage(&self) -> (Part, Reverse<usize>) {
        (self.part, Reverse(self.span))
    }

    fn apply(&self, board: &Board) -> Board {
        let (rows, cols) = board.size();
        let skip = |at: usize| if at < self.start { at } else { at + self.span };
        let mut live_cells = 0..;
        let mut stays = || {
            live_cells
                .next()
                .is_some_and(|number| !(self.start..self.start + self.span).contains(&number))
        };
        match self.part {
            Part::Rows => {
                Board::from_fn(rows - self.span, cols, |row, col| board.get(skip(row), col))
            }
            Part::Cols => {
                Board::from_fn(rows, cols - self.span, |row, col| board.get(row, skip(col)))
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
            shrink(&mut board, &mut |boards| Ok::<_, ()>(boards.iter().position(fails))).unwrap();
            assert!(fails(&board));
            assert_eq!((board.size(), board.population()), ((2, 5), 2));
        }
    }
}
