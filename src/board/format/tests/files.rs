//! Boards as people save and paste them.

use super::*;

#[test]
fn titles_and_pasted_text_are_skipped() {
    for text in [
        "Input: board = [[0,1,0],[0,0,1]]",
        "$ Input: board = [[0,1,0],[0,0,1]]",
        "Input: grid = [[0,1,0],[0,0,1]]\nOutput: [[0,0,0],[0,0,0]]",
        "Example 1:\n\nInput:\u{a0}board = [[0,1,0],[0,0,1]] Output: [[0,0,0],[0,0,0]]",
        "Input: \n[\n  [0,1,0],\n  [0,0,1]\n]\nOutput: \n[\n  [0,0,0],\n  [0,0,0]\n]",
        "int[][] board = {\n  {0, 1, 0},\n  {0, 0, 1},\n};",
        "Generation 1:\n2 3\n.*.\n..*",
        "Generation 1\n010\n001",
        "# two cells\n.#.\n..#",
        "\"0\",\"1\",\"0\"\n\"0\",\"0\",\"1\"",
        "[[\"0\",\"1\",\"0\"],['0','0','1']]",
        "[\"010\", \"001\"]",
        "010\r001\r",
        "```text\r\n010\r\n001\r\n```\r\n",
        "010\r\n001\r\n\x1a",
    ] {
        assert_reads("x", text, "010/001");
    }
}

#[test]
fn a_first_line_of_ones_is_a_size_only_over_one_cell() {
    assert_reads("x", "1 1\n1", "1");
    assert_reads("x", "1 1\n0", "0");
    assert_reads("x", "1 1\n0 1", "11/01");
    assert_reads("x", "1 1", "11");
    assert_reads("x", "0 0", "00");
    assert_reads("x", "1 2\n0 1", "01");
    assert_reads("x", "2 1\n0\n1", "0/1");
}

#[test]
fn an_empty_last_column_of_a_spreadsheet_is_not_dropped() {
    let read = |name| {
        read_bytes(Default::default(), b"0,1,\n1,1,\n", name).map_err(|error| error.to_string())
    };
    assert!(read("a.CSV").unwrap_err().starts_with("a.CSV:1:4: the last cell"));
    assert_eq!(read("a.txt"), Ok(board("01/11")));
}

#[test]
fn a_first_row_with_a_slip_is_never_dropped_as_a_title() {
    for first in [
        "0 1 a",
        "01l",
        "O10",
        ".#z",
        "None 1 0",
        "NaN,0,1",
        "Flase,1,0",
        "null",
        "Input: 010",
        "Input:010",
        "Row 0: 0 1 0",
        "bbo",
        "o.o top",
        "one 0 1",
    ] {
        let text = format!("{first}\n0 0 1\n0 0 1");
        assert!(text.parse::<Board>().is_err(), "{first}");
    }
}

#[test]
fn errors_name_the_cause_and_the_place() {
    for (text, place, reason) in [
        ("[[0,1],\n [1]]", "2:2", "ragged rows"),
        ("010\n01", "2:1", "this row has 2 cells and the first has 3"),
        ("[[0,1],[1,2]]", "1:11", "`2` is not a cell"),
        ("Title:\n0 1\n0 -1", "3:3", "`-1` is not a cell"),
        ("010\n021", "2:2", "`2` is not a cell"),
        ("3 3\n010\n001", "1:1", "says 3 x 3, but the rows below it are 2 x 3"),
        ("", "1:1", "empty"),
        (" \n\n", "1:1", "empty"),
        ("[]", "1:1", "empty"),
        ("[[]]", "1:2", "empty"),
        ("2 3", "1:1", "empty"),
        ("[[0,1],[1,0]", "1:13", "expected `]`"),
        ("[[0,,1]]", "1:5", "expected a cell"),
        ("[[[0]]]", "1:3", "expected a cell"),
        ("[0 1; 1 0]", "1:5", "found `;`"),
        ("[0, 1,\n 1, 0]", "1:1", "flat list"),
        ("[[0]]\n[[1]]", "2:1", "not part of a board"),
        ("0,1;1,0", "1:4", "not part of a board"),
        ("1\t\t1\n1\t\t1", "1:3", "a cell is missing"),
        ("XO\nOX", "1:2", "one live mark"),
        (" #\n# ", "2:1", "blanks seem to stand for dead cells"),
        ("01\n10\n\n01\n10", "4:1", "blank line"),
        ("hello", "1:1", "`hello` is not part of a board"),
    ] {
        assert_refused("x", text, place, reason);
    }
}

#[test]
fn an_error_shows_a_clipped_and_harmless_line() {
    let text = format!("[[{}\x1b[2J,{}]]", "0,".repeat(500), "1,".repeat(500));
    let error =
        read_bytes(Default::default(), text.as_bytes(), "big.json").unwrap_err().to_string();
    assert!(error.starts_with("big.json:1:1003: `\\u{1b}` is not"), "{error}");
    assert!(error.contains("0,0,\\u{1b}[2J,1,1"), "{error}");
    assert!(error.len() < 400, "{error}");
}

#[test]
fn sides_up_to_the_limit_are_read_and_longer_ones_refused() {
    use crate::board::MAX_SIDE;
    for format in Format::ALL {
        for (rows, cols) in [(1, MAX_SIDE), (MAX_SIDE, 1)] {
            let longest = Board::from_fn(rows, cols, |_, _| true);
            assert_eq!(
                write(Default::default(), &longest, format).parse::<Board>().unwrap(),
                longest
            );
            let longer = write(Default::default(), &Board::dead(rows + 1, cols + 1), format);
            let error = longer.parse::<Board>().unwrap_err().to_string();
            assert!(error.contains("limit of 16,384 cells a side"), "{error}");
        }
    }
}

#[test]
fn undecodable_bytes_are_replaced_and_not_lost() {
    assert_eq!(decode_lossy(b"\xef\xbb\xbfa\xe9b"), "a\u{fffd}b");
    assert_eq!(decode_lossy(b"\xff\xfea\0b"), "a\u{fffd}");
}

#[test]
fn utf16_without_its_mark_is_refused_by_name() {
    assert_refused("x", "0\x001\x00\n\x001\x000\x00", "1:2", "save it as UTF-8");
}

#[test]
fn a_spreadsheets_empty_rows_around_a_board_are_skipped() {
    assert_reads("x.csv", "My board,,\n,,\n0,1,0\n0,0,1\n,,\n,,\n", "010/001");
    assert_refused("x.csv", "1,1,1\n,,\n", "2:2", "missing");
    assert_refused("x.csv", "0,1\n,\n1,1\n1,0\n", "3:1", "blank line");
}
