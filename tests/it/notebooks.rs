//! Jupyter notebooks, whose cells each run by themselves.

use crate::common::*;
use serde_json::{Value, json};

const SOLUTION: &str = "def gameOfLife(board):\n    board[0][0] = dead()";
const HELPER: &str = "def dead():\n    return 0";

/// The result for a notebook of these code cells, on one live cell.
fn check(cells: &[&str], args: &[&str]) -> Value {
    let dir = tempfile::tempdir().unwrap();
    let cells = cells.iter().map(|code| json!({"cell_type": "code", "source": code}));
    write(&dir, "a.ipynb", json!({"cells": Vec::from_iter(cells)}).to_string());
    judge_in(&dir, &[&["check", "a.ipynb", "--board", "1", "--format", "json"], args].concat())
        .candidate()
}

#[test]
fn what_jupyter_runs_needs_no_warning() {
    if !can_judge(".py") {
        return;
    }
    let cells = [
        "files = !ls\n%time ZERO = 0",
        "for size in (5, 50):\n    %timeit gameOfLife([[0] * size])",
        "import asyncio\nawait asyncio.sleep(0)",
        "    def dead():\n        display(ZERO)\n        return ZERO",
        &format!("%%time\nlen?\n{SOLUTION}"),
        "\n%%bash\necho (",
        "import time\nwhile True:\n    print('a frame')\n    time.sleep(0.5)",
        "from __future__ import annotations",
        ">>> gameOfLife([[1]])",
    ];
    let found = check(&cells, &[]);
    assert_eq!((&found["verdict"], &found["warnings"]), (&json!("accepted"), &json!([])));
}

#[test]
fn a_cell_that_does_not_parse_and_is_not_needed_earns_a_warning() {
    if !can_judge(".py") {
        return;
    }
    for scratch in ["try a glider next", "notes = '''", "board = [[1,", "def dead(:", "return 1"] {
        let found = check(&[HELPER, scratch, SOLUTION, scratch], &[]);
        assert_eq!(found["verdict"], "accepted", "{found:#}");
        assert_has(&found["warnings"], "does not parse: a.ipynb:cell 2:1");
    }
}

#[test]
fn a_fault_in_a_cell_that_is_needed_is_a_build_error_there() {
    if !can_judge(".py") {
        return;
    }
    let broken = |code: &str| code.replace("):", ")");
    for (cells, cell) in [
        (["a b", HELPER, &broken(SOLUTION)], 3),
        (["a b", &broken(HELPER), SOLUTION], 2),
        ([SOLUTION, HELPER, &format!("{SOLUTION} +")], 3),
    ] {
        let found = check(&cells, &["--no-explain"]);
        assert_eq!(found["verdict"], "build-error", "{found:#}");
        assert_eq!(found["location"]["cell"], cell, "{found:#}");
    }
}

#[test]
fn a_crash_is_placed_in_its_cell() {
    if !can_judge(".py") {
        return;
    }
    let found =
        check(&["x = 1\ny = (", "%time\ndef gameOfLife(b):\n    b[9] = 0"], &["--no-explain"]);
    assert_eq!(found["location"], json!({"file": "a.ipynb", "cell": 2, "line": 3, "column": null}));
    assert_has(&found["judged_as"], "(cell 2, line 2)");
}
