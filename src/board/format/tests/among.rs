//! Boards among other text.

use super::outputs::describe;
use super::*;

fn last(text: &str, size: (usize, usize)) -> String {
    describe(last_board(Default::default(), text.as_bytes(), size))
}

#[test]
fn the_last_board_is_found_among_other_text() {
    for text in [
        "Next state: [[0,1,0],[0,0,1]]",
        "debug: 3\n[[0, 1, 0],\n [0, 0, 1]]\nDone in 12 ms.",
        "[INFO] start\n{\"board\": [[0,1,0],[0,0,1]]}\n[INFO] end",
        "array([[0, 1, 0],\n       [0, 0, 1]])",
        "[[1,1,1],[1,1,1]] -> [[0,1,0],[0,0,1]]",
        "Before:\n1 1 1\n1 1 1\nAfter:\n0 1 0\n0 0 1\nTime: 0.003",
        "[[0,1,0],[0,0,1]]\nNone\n",
        "010\n001\nReturned: undefined\n*** done ***",
        "{\"next\": [[0,1,0],[0,0,1]], \"generation\": 1}",
        "\x1b[32m0 1 0\n0 0 1\x1b[0m\n",
        "Generation 1\n010\n001\n-----",
        "Enter the board: 0 1 0\n0 0 1\n",
        "111\n111\n010\n001\n",
        "2 3\n111\n111\n2 3\n010\n001\n",
        "###\n###\n\n.#.\n..#\n",
        "rows\n[1, 1, 1]\n[1, 1, 1]\n[0, 1, 0]\n[0, 0, 1]\n",
        "x = 1, y = 2\nx = 3, y = 2\nbo$\n2bo!\nbye",
        "caf\u{fffd} (1, 2) has 3 neighbours\r\n010\r\n001\r\n",
    ] {
        assert_eq!(last(text, (2, 3)), "010/001", "{text:?}");
        let all = boards_among_text(text.as_bytes(), (2, 3));
        assert_eq!(all.last(), Some(&board("010/001")), "{text:?}");
    }
}

#[test]
fn boards_come_in_order_and_only_the_last_are_kept() {
    let all = boards_among_text(b"a [[1]] b\n11\n00\n01\n10\nc [[2]] [[0,0]]", (2, 2));
    assert_eq!(all, ["1", "11/00", "01/10", "00"].map(board));
    let flood = "[[1]] and\n".repeat(5000) + &"0\n".repeat(5000);
    assert_eq!(boards_among_text(flood.as_bytes(), (1, 1)), vec![board("0"); 256]);
}

#[test]
fn a_broken_last_board_never_uncovers_an_earlier_one() {
    let broken = [
        "[[0,1,0]]",
        "[[0,1,0],[0,0,2]]",
        "[[0,1,0],[0,0]]",
        "[[0,1,0],[0,0,1]",
        "[[0,1,0],[0,0,oops]]",
        "[[[0,1,0],[0,0,1]]]",
        "[[I@1b6d3586",
        "[]",
        "[0,1,0,0,0,1]",
        "['010', '001']",
        "[dead, live, dead]\n[dead, dead, live]",
        "0 1 0",
        "0 1 0 0 0 1",
        "010\n001\n000",
        "010\n002",
        "010\n00",
        "010\n0?1",
        "0 1 0\n0 oops 1",
        "None None None\nNone None None",
        "DLD\nDDL",
        "dead live dead\ndead dead live",
        "-#-\n--#",
        "|0|1|0|\n|0|0|1|",
        "0 1 0 <- first\n0 0 0 <- second",
        "row 0: 0 1 0\nrow 1: 0 0 0",
        "x = 3, y = 2\nbo$",
        "x = 3, y = 2\nbo$2bB!",
    ];
    for right in ["[[0,1,0],[0,0,1]]", "0 1 0\n0 0 1"] {
        for between in ["\n", "\n\n", "\nNext:\n", "\nNext: "] {
            for broken in broken {
                let text = format!("{right}{between}{broken}\n");
                assert_ne!(last(&text, (2, 3)), "010/001", "{text:?}");
            }
        }
    }
}

#[test]
fn a_doubtful_ending_is_not_read_as_a_tiny_board() {
    for (text, size, right) in [
        ("[[1]]\nlive neighbours: 0", (1, 1), "0"),
        ("[[0]]\nanswer: 1", (1, 1), "0"),
        ("[[1,1]]\nchanged at (0, 0)", (1, 2), "00"),
        ("[[1,1]]\nchanged: (0, 0)", (1, 2), "00"),
        ("[[1,1]]\nseconds: 00", (1, 2), "00"),
        ("0\n1\nundefined", (2, 1), "0/1"),
        (r#"{"input": [[1,1]], "output": [0,0]}"#, (1, 2), "11"),
        ("\x1b[32m1\x021\x1b[0m", (1, 2), "11"),
    ] {
        assert_ne!(last(text, size), right, "{text:?}");
    }
}

#[test]
fn with_no_board_the_strict_reason_stands() {
    assert_eq!(last("", (1, 1)), "unreadable: nothing was printed");
    assert!(last("hello there", (3, 3)).contains("`hello there` is not part of a board"));
    assert!(last("a b c d\nhello\n[[0,1],[1]]", (2, 2)).contains("(line 3, column 8)"));
}
