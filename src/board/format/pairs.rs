//! Live cells of the unbounded plane, as a JSON list of `[row, column]` pairs.

use crate::board::{Answer, Board, Cell};
use crate::error::{Error, Result};
use crate::text;

/// Every reader of JSON keeps a number of this size exact.
const FARTHEST: u64 = 1_000_000_000_000_000;
/// Scattered cells make a board with the square of their number of cells.
const MOST_CELLS: usize = 1 << 26;

pub(crate) fn write_pairs(cells: &[Cell]) -> String {
    serde_json::to_string(cells).expect("numbers serialise")
}

pub(crate) fn is_pairs(bytes: &[u8]) -> bool {
    parse(bytes).is_ok()
}

/// A pattern that the user gives. `name` says where it comes from.
pub(crate) fn read_pairs(bytes: &[u8], name: &str) -> Result<Board> {
    let refuse = |why: &str| Error::new(format!("{}: {why}", text::one_line(name)));
    let cells = parse(bytes).map_err(|why| refuse(&why))?;
    if cells.iter().any(|(row, col)| row.unsigned_abs().max(col.unsigned_abs()) > FARTHEST) {
        return Err(refuse("a coordinate has to be between -10^15 and 10^15"));
    }
    let (rows, cols) = Board::size_around(&cells);
    match rows.saturating_mul(cols) <= MOST_CELLS {
        true => Ok(Board::of_cells(&cells)),
        false => Err(refuse("its cells are spread over too many rows and columns")),
    }
}

/// A program's answer: one list and nothing else.
pub(crate) fn read_answered_pairs(bytes: &[u8]) -> Answer {
    match bytes.trim_ascii().is_empty() {
        true => Answer::unreadable("nothing was printed; with no live cell, print []".into()),
        false => parse(bytes).map_or_else(Answer::unreadable, Answer::of_cells),
    }
}

fn parse(bytes: &[u8]) -> Result<Vec<Cell>, String> {
    serde_json::from_str(&super::decode_lossy(bytes)).map_err(|error| {
        format!(
            "this is no JSON list of [row, column] pairs, such as [[-1,0],[0,0]] (line {}, column {})",
            error.line(),
            error.column().max(1)
        )
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_list_of_pairs_of_whole_numbers_is_an_answer() {
        let read = |text: &str| read_answered_pairs(text.as_bytes());
        assert_eq!(read(" [[3, -1],\n[0,2]]\n"), Answer::Cells(vec![(0, 2), (3, -1)]));
        assert_eq!(read("[]"), Answer::Cells(Vec::new()));
        for text in ["", "null", "[[]]", "[[1,2,3]]", "[[0.5,1]]", "[1,2]", "[] []", "[[\"1\",2]]"]
        {
            assert!(matches!(read(text), Answer::Failed(..)), "{text}");
        }
    }

    #[test]
    fn a_pattern_that_is_too_far_out_or_too_scattered_is_refused() {
        assert!(read_pairs(b"[[-9223372036854775808,0]]", "x").is_err());
        let diagonal: Vec<_> = (0..3000).map(|at| (9 * at, 9 * at)).collect();
        assert!(read_pairs(write_pairs(&diagonal).as_bytes(), "x").is_err());
        assert!(read_pairs(write_pairs(&diagonal[..100]).as_bytes(), "x").is_ok());
    }
}
