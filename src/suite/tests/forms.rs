//! One board in every form, read as a file, as a case file's text and as a program's output.

use super::*;
use crate::board::Answer;
use crate::board::format::{read_bytes, read_output};

const BOARD: &str = "[[0,1,0],[0,0,1]]";

pub(super) const FORMS: [&str; 24] = [
    BOARD,
    "[ [0, 1, 0],\n  [0, 0, 1], ]",
    "[\n  [\n    0,\n    1,\n    0\n  ],\n  [\n    0,\n    0,\n    1\n  ]\n]",
    "{{0,1,0},{0,0,1}}",
    "((0,1,0),(0,0,1))",
    "[[0 1 0] [0 0 1]]",
    "[[0 1 0]\n [0 0 1]]",
    "[0, 1, 0]\n[0, 0, 1]",
    "[[False, True, False], [False, False, True]]",
    "[[false,TRUE,false],[FALSE,false,true]]",
    "2 3\n0 1 0\n0 0 1",
    "0 1 0\n0 0 1",
    "3 2\n010\n001",
    "010\n001",
    "0,1,0\n0,0,1",
    "0;1;0\n0;0;1",
    "0\t1\t0\n0\t0\t1",
    ".#.\n..#",
    ". * .\n. . *",
    ".O.\n..O",
    ".o.\n..o",
    ".X.\n..X",
    ".x.\n..x",
    "x = 3, y = 2\nbo$2bo!",
];

/// The text as editors and shells save it.
fn saved(text: &str) -> [Vec<u8>; 7] {
    let windows = format!("\u{feff}{text}\n").replace('\n', "\r\n");
    [
        text.into(),
        format!("{text}\n").into(),
        format!("{text}\n").replace('\n', "  \n").into(),
        format!("\n\n{text}\n\n \n").into(),
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        windows.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        windows.into(),
    ]
}

#[test]
fn every_form_reads_the_same_everywhere() {
    let board = Board::try_from(vec![vec![0, 1, 0], vec![0, 0, 1]]).unwrap();
    for form in FORMS {
        for bytes in saved(form) {
            assert_eq!(read_bytes(Default::default(), &bytes, "x").unwrap(), board, "{form:?}");
            assert_eq!(
                read_output(Default::default(), &bytes, (2, 3)),
                Answer::Board(board.clone()),
                "{form:?}"
            );
        }
        let block = form.replace('\n', "\n      ");
        for bytes in saved(&format!("cases:\n  - name: a\n    board: |\n      {block}")) {
            assert_eq!(boards(&from_yaml(bytes)), [BOARD], "{form:?}");
        }
    }
}

#[test]
fn a_case_file_gives_a_board_as_lists_rows_or_text() {
    for value in [
        BOARD,
        "[[false, True, 0], [\"0\", 0, 1.0]]",
        "\n    - [0, 1, 0]\n    - [0, 0, 1]",
        "\n  - - 0\n    - 1\n    - 0\n  - - 0\n    - 0\n    - 1",
        "[010, 001]",
        "[\n  [0, 1, 0],\n[0, 0, 1]\n]",
        "'010\n\n    001\n\n    '",
        "['010', \"001\"]",
        "\n    - 010 # top\n    # bottom\n    - 001",
        "\n    - 0 1 0\n    - 0 0 1",
        "\n    - .#.\n    - ..#",
        "\n    - \". # .\"\n    - '. . #'",
        "\"010\\n001\"",
        "bo$2bo! # RLE",
        "bo$\n    2bo!",
        "|\n    Input: board = [[0,1,0],[0,0,1]]",
        "&a |-\n    .#.\n    ..#",
    ] {
        let suite = from_yaml(format!("- name: a\n  board: {value}\n  tags: [t]\n"));
        assert_eq!(boards(&suite), [BOARD], "{value}");
    }
}

#[test]
fn unquoted_digits_are_never_taken_for_a_number() {
    for width in [1, 3, 19, 25, 45, 400] {
        let row = &"1101".repeat(100)[..width];
        let expected: Board = format!("{row}\n{row}").parse().unwrap();
        let suite = from_yaml(format!(
            "- name: a\n  board:\n  - &r {row}\n  - *r\n---\ncases:\n- {{name: b, board: {row}}}"
        ));
        let one_row = row.parse::<Board>().unwrap();
        assert_eq!(boards(&suite), [expected.to_string(), one_row.to_string()]);
    }
    assert_refused("- name: a\n  board: [0x1, 0x0]", "2:12", "`x` is not a cell");
}
