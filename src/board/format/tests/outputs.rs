//! A program's output, where a generous reading could accept a wrong answer.

use super::*;
use crate::board::Answer;

/// The output in short: rows split by `/`, marked values split by spaces, or the reason.
pub(super) fn describe(output: Answer) -> String {
    match output {
        Answer::Board(board) => {
            write(Default::default(), &board, Format::Digits).trim().replace('\n', "/")
        }
        Answer::Cells(cells) => write_pairs(&cells),
        Answer::Marked(marked) => {
            let (rows, cols) = marked.size();
            let row = |row| Vec::from_iter((0..cols).map(|col| marked.value(row, col))).join(" ");
            format!("marked {}", Vec::from_iter((0..rows).map(row)).join("/"))
        }
        Answer::Failed(_, why) => format!("unreadable: {why}"),
    }
}

fn read(text: &str, size: (usize, usize)) -> String {
    describe(read_output(Default::default(), text.as_bytes(), size))
}

#[test]
fn a_cell_is_any_exact_spelling_of_0_or_1() {
    for text in ["[[-0,1.0]]", "[[0. 1.]]", "-0.0 1.000000e+00", "-01", "FALSE true", "0,1,"] {
        assert_eq!(read(text, (1, 2)), "01", "{text}");
    }
    assert_eq!(read("1.0\n-0\n0.\ntrue", (4, 1)), "1/0/0/1");
    for near in ["1e-400", "1.00000000000000000001", "0.5", "-1", "01", "1e1", "0x1", "\"1\""] {
        assert_eq!(read(&format!("[[0,{near}]]"), (1, 2)).replace("...", ""), {
            format!("marked 0 {}", &near[..near.len().min(20)])
        });
    }
}

#[test]
fn stray_values_are_kept_in_their_places() {
    for (text, size, expected) in [
        ("[[2,1],[3,-1]]", (2, 2), "2 1/3 -1"),
        ("021\n0-10", (2, 3), "0 2 1/0 -1 0"),
        ("0 2 -1", (1, 3), "0 2 -1"),
        ("[[None, undefined, 'x']]", (1, 3), "None undefined 'x'"),
        ("0 NaN d", (1, 3), "0 NaN d"),
        ("0x1", (1, 3), "0 x 1"),
        ("#x.", (1, 3), "1 x 0"),
        ("..\n#1", (2, 2), "0 0/1 '1'"),
        ("0.5\n1", (2, 1), "0.5/1"),
        ("2 3\n0 1", (2, 2), "2 3/0 1"),
        ("1 2\n0 1", (2, 2), "1 2/0 1"),
        ("2 2\n0 1\n3 1", (2, 2), "0 1/3 1"),
    ] {
        assert_eq!(read(text, size), format!("marked {expected}"), "{text}");
    }
}

#[test]
fn the_inputs_size_never_reshapes_an_answer() {
    for size in [(1, 1), (1, 2), (2, 1), (2, 2), (1, 4), (4, 1)] {
        for (text, expected) in [
            ("1 1", "11"),
            ("1 1\n0", "0"),
            ("1 1\n1 1", "11/11"),
            ("0 0\n0 0", "00/00"),
            ("[0,0,0,0]", "0000"),
            ("0\n0", "0/0"),
            ("2o!", "11"),
        ] {
            assert_eq!(read(text, size), expected, "{text:?} for {size:?}");
        }
    }
}

#[test]
fn anything_but_one_board_is_unreadable() {
    for (text, reason) in [
        ("", "nothing was printed"),
        (" \r\n\n", "nothing was printed"),
        ("[[0,1],[1]]", "ragged rows: this row has 1 cell and the first has 2 (line 1, column 8)"),
        ("Generation 1:\n01\n10", "`Generation 1:` is not part of a board (line 1, column 1)"),
        ("Input: board = [[0,1],[1,0]]", "not part of a board"),
        ("[[0,1],[1,0]]\nOutput: x", "`Output: x` is not part of a board (line 2, column 1)"),
        ("[[0,1],[1,0]]\n[[0,1],[1,0]]", "not part of a board"),
        ("01\n10\ndone", "`done` is not part"),
        ("!debug\n.O\nO.", "not part of a board"),
        ("# debug\nx = 2, y = 2\nbo$o!", "not part of a board"),
        ("x = 2, y = 2\nbo$\n#C debug\no!", "`#`"),
        ("x = 2, y = 2\nbo$o! 2o!", "not part of a board"),
        ("x = 2, y = 2\n", "does not end with `!`"),
        ("x = 2, y = 2\nbob$o!", "outside"),
        ("x = 2, y = 2, rule = B36/S23\nbo$o!", "not Life"),
        ("x = 16384, y = 16384\n!", "far larger"),
        ("16383$16384o!", "far larger"),
        ("#Life 1.06\n0 1\n1 0", "not part of a board"),
        (".O\nO", "ragged"),
        ("[[0,,1],[1,0]]", "expected a cell"),
        ("0,,1\n1,0", "a cell is missing"),
        ("[[0,1],[1,0]", "expected `]`"),
        ("[[0,1],[1,0],[]]", "ragged"),
        ("0 \r1\n1 \r0", "\\r"),
        ("1\0", "\\u{0}"),
        ("\x1b]32m01\n10", "\\u{1b}"),
        ("3 3\n010\n100", "size line"),
    ] {
        let read = read(text, (2, 2));
        assert!(read.starts_with("unreadable") && read.contains(reason), "{text:?}: {read}");
    }
    let latin = describe(read_output(Default::default(), b"01\n\xe9", (1, 2)));
    assert_eq!(latin, "unreadable: the output is not UTF-8 (byte 4)");
}

#[test]
fn a_flood_of_markers_is_not_kept() {
    let flood = format!("{}\n", "2".repeat(1000)).repeat(1000);
    assert!(read(&flood, (2, 2)).starts_with("unreadable"));
    assert!(read(&flood, (1000, 1000)).starts_with("marked 2 2"));
}
