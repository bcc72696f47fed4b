//! Tests of the readers and writers, by where a text comes from.

mod among;
mod files;
mod outputs;
mod patterns;

use super::*;
use crate::board::Board;

/// A board from rows split by `/`, built without the reader under test.
fn board(rows: &str) -> Board {
    let rows: Vec<&[u8]> = rows.split('/').map(str::as_bytes).collect();
    Board::from_fn(rows.len(), rows[0].len(), |row, col| rows[row][col] == b'1')
}

#[track_caller]
fn assert_reads(name: &str, text: &str, rows: &str) {
    match read_bytes(Default::default(), text.as_bytes(), name) {
        Ok(read) => assert_eq!(read, board(rows), "{text:?}"),
        Err(error) => panic!("{text:?}: {error}"),
    }
}

/// `place` is `line:column`.
#[track_caller]
fn assert_refused(name: &str, text: &str, place: &str, reason: &str) {
    let error = read_bytes(Default::default(), text.as_bytes(), name).expect_err(text).to_string();
    assert!(error.starts_with(&format!("{name}:{place}: ")), "{error}");
    assert!(error.contains(reason) && error.contains("help: "), "{error}");
}

#[test]
fn each_format_is_written_as_documented() {
    let formats = [
        (Format::Json, "[[0,1,0],[0,0,0],[0,1,1],[0,0,0]]\n"),
        (Format::Grid, "4 3\n0 1 0\n0 0 0\n0 1 1\n0 0 0\n"),
        (Format::Digits, "010\n000\n011\n000\n"),
        (Format::Art, ".#.\n...\n.##\n...\n"),
        (Format::Cells, ".O.\n...\n.OO\n...\n"),
        (Format::Rle, "x = 3, y = 4, rule = B3/S23\nbo2$b2o!\n"),
    ];
    for (format, text) in formats {
        assert_eq!(write(Default::default(), &board("010/000/011/000"), format), text);
    }
}

#[test]
fn rle_lines_stay_within_70_characters() {
    let board = Board::from_fn(40, 300, |row, col| col / (row + 1) % 2 == 0);
    let text = write(Default::default(), &board, Format::Rle);
    assert_eq!(text.lines().map(str::len).max(), Some(70));
    assert_eq!(text.parse::<Board>().unwrap(), board);
}

#[test]
fn library_users_convert_rows_both_ways() {
    let rows = vec![vec![0, 1, 0], vec![0, 0, 1]];
    let converted = Board::try_from(rows.clone()).unwrap();
    assert_eq!(converted, board("010/001"));
    assert_eq!(converted.to_rows(), rows);
    assert_eq!(converted.to_string(), "[[0,1,0],[0,0,1]]");
    for (rows, reason) in [
        (vec![], "at least one row"),
        (vec![vec![]], "at least one row"),
        (vec![vec![0, 1], vec![1]], "row 1 has 1 cell"),
        (vec![vec![0, 1], vec![1, 256]], "row 1, column 1 holds 256"),
    ] {
        assert!(Board::try_from(rows).unwrap_err().to_string().contains(reason));
    }
}
