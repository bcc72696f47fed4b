//! What people read of a failure: one screen by default, and feedback for a student.

use std::fs;
use std::path::Path;

use crate::common::*;
use regex_lite::Regex;

const STUB: &str = "def gameOfLife(board):\n    pass\n";

/// What a terminal shows for `check` on one file, warnings included.
fn screen(name: &str, code: &str, flags: &str) -> String {
    let dir = tempfile::tempdir().unwrap();
    write(&dir, name, code);
    finish(shell(&format!("life-judge check {name} {flags} 2>&1")).current_dir(&dir)).stdout
}

fn fixture(path: &str) -> String {
    fs::read_to_string(Path::new(ROOT).join(path)).unwrap()
}

/// The text without the line breaks that fit it to the screen.
fn unfolded(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn a_failure_fits_24_lines_of_80_columns() {
    let function = |body: &str| format!("def gameOfLife(board):\n    {body}\n");
    let long = "a_long_name".repeat(3);
    let wrong = fixture("examples/wrong.py");
    let files = [
        ("a.py", wrong.replace("live", &long), "With this change"),
        ("a.py", format!("Time: O(m n)\nSpace: all of it\n{wrong}"), "With these changes"),
        ("a.py", function("print('x\\n' * 99); board[0][0] = 'long marker'"), "BAD OUTPUT"),
        ("a.py", function("board[0][:] = [1] * len(board[0]); assert len(board) < 20"), "# is"),
        ("a.py", function("raise ValueError('much to say ' * 99)"), "a.py:2"),
        ("a.py", function(&format!("{long} = {long} + {long} + {long} $ 1")), "a.py:2"),
        ("a.py", function("board.append(bytearray(1 << 40))"), "MEMORY LIMIT"),
        ("a.py", fixture("tests/fixtures/wrong/state-leak/default-argument.py"), "same process"),
        ("a.java", fixture("tests/fixtures/wrong/shape-dependent/buffer-of-20.java"), "Shown:"),
        ("a.java", "class A { void gameOfLife(int[][] b) { q(); r(); s(); t(); } }".into(), "q()"),
        ("a.cpp", "void gameOfLife(vector<vector<int>>& b) { cout << b; }".into(), "a.cpp:1"),
    ];
    for (name, code, part) in files.into_iter().filter(|(name, ..)| can_judge(name)) {
        let shown = screen(name, &code, "");
        assert_has(unfolded(&shown), part);
        // The command and the next prompt take a line each.
        assert!(shown.lines().count() <= 22, "{shown}");
        assert!(shown.lines().all(|line| line.chars().count() <= 80), "{shown}");
    }
}

#[test]
fn what_the_screen_leaves_out_comes_with_v() {
    if !can_judge(".py") {
        return;
    }
    let code = STUB.replace("pass", "print('thinking')");
    let [short, whole] =
        ["", "-v"].map(|flag| screen("a.py", &code, &format!("--filter examples/ {flag}")));
    assert_has(&short, "# is a live cell, . is a dead one");
    for part in ["thinking", "Board: [[1]]", "Again: life-judge check a.py --board"] {
        assert!(whole.contains(part) && !short.contains(part), "{part}\n{short}\n{whole}");
    }
}

#[test]
fn board_shows_that_board_alone_and_the_answer_that_counts() {
    if !can_judge(".py") {
        return;
    }
    let code = STUB.replace("pass", "return [[1] * len(row) for row in board]");
    for contract in ["return", "either"] {
        let shown = screen(
            "a.py",
            &code,
            &format!("--contract {contract} --suggest none --board '[[0,1,1,0]]'"),
        );
        assert_has(&shown, "On [[0,1,1,0]], which failed:");
        assert_has(&shown, "Its answer: [[1,1,1,1]]");
        assert_eq!(shown.matches("expected").count(), 1, "{shown}");
    }
}

#[test]
fn a_read_outside_a_vector_gives_the_index_the_size_and_the_line() {
    if !can_judge(".cpp") {
        return;
    }
    for (index, said) in [("2", "index 2"), ("-1", "index -1")] {
        let code = format!("void gameOfLife(vector<vector<int>>& b) {{\n  b[0][{index}] = 0;\n}}");
        let shown = unfolded(&screen("a.cpp", &code, "--board '[[1,1]]' --suggest none"));
        let line = Regex::new(&format!(r"a\.cpp:2\S* .*{said} .*size is 2")).unwrap();
        assert!(line.is_match(&shown) && !shown.contains("__n"), "{shown}");
    }
}

#[test]
fn an_untouched_starter_gets_no_guess_at_a_slip() {
    for (name, starter) in [("a.py", "python/starter.py"), ("a.cpp", "cpp/starter.cpp")] {
        if can_judge(name) {
            let starter = fixture(&format!("src/solution/language/{starter}"));
            let shown = screen(name, &starter, "--filter examples/ --suggest none -v");
            assert_has(&shown, "Cause (unchanged)");
            assert!(!shown.contains("two-bit") && !shown.contains('&'), "{shown}");
        }
    }
}

#[test]
fn a_student_reads_a_legend_and_no_flag_command_or_page() {
    if !can_judge(".py") {
        return;
    }
    let dir = tempfile::tempdir().unwrap();
    let torus = fixture("examples/wrong.py")
        .replace("old[r + i][c + j]", "old[(r + i) % len(old)][(c + j) % len(old[0])]");
    let returns = "def gameOfLife(old):
    def block(r, c):
        return sum(sum(row[max(c - 1, 0) : c + 2]) for row in old[max(r - 1, 0) : r + 2])
    return [[int(block(r, c) in (3, 3 + v)) for c, v in enumerate(row)] for r, row in enumerate(old)]
";
    let students = [
        ("torus", &*torus, "wrap around"),
        ("returns", returns, "returns the right board"),
        ("network", "import socket\ndef gameOfLife(b): socket.socket()", "sandbox"),
        ("twice", &format!("{STUB}class Solution:\n def gameOfLife(self, b): 1"), "several"),
    ];
    students.iter().for_each(|(name, code, _)| _ = write(&dir, &format!("hw/{name}/a.py"), code));
    let quick = ["--filter", "random/", "--suggest", "none"];
    let grade = |args: &[&str]| judge_in(&dir, &[&["grade"], args, &quick].concat());
    grade(&["hw", "--feedback", "out"]);
    let for_teachers = Regex::new(r"--\w|\s-v\b|Again:|life-judge \w|\.md").unwrap();
    for (name, _, finding) in students {
        let file = fs::read_to_string(dir.path().join(format!("out/{name}.txt"))).unwrap();
        let results = grade(&["--one", &format!("hw/{name}"), "--format", "gradescope"]).json();
        for feedback in [&*file, results["tests"][0]["output"].as_str().unwrap()] {
            assert_has(unfolded(feedback), finding);
            assert_has(feedback, "# is a live cell, . is a dead one");
            assert!(!for_teachers.is_match(feedback), "{feedback}");
        }
    }
}

#[test]
fn a_crash_of_the_authors_own_gets_no_hint_at_a_flag_or_an_adapter() {
    if !can_judge(".py") {
        return;
    }
    // The Python of an empty virtual environment has no NumPy.
    let dir = tempfile::tempdir().unwrap();
    assert_eq!(finish(shell("python3 -m venv --without-pip env").current_dir(&dir)).code, 0);
    let step = "def step(grid):
    new = [row[:] for row in grid]
    for r in range(len(grid)):
        for c in range(len(grid[0])):
            n = sum(grid[r + i][c + j] for i in (-1, 0, 1) for j in (-1, 0, 1)) - grid[r][c]
            new[r][c] = int(n == 3 or n == 2 and grid[r][c] == 1)
    return new
";
    for code in [step.into(), format!("import numpy\n{}", step.replace("step", "gameOfLife"))] {
        write(&dir, "a.py", code);
        let mut command = command(&["check", "a.py", "--filter", "examples/", "--suggest", "none"]);
        command.current_dir(&dir).env("VIRTUAL_ENV", dir.path().join("env")).env_remove("PYTHON");
        let shown = finish(&mut command).stdout;
        assert_has(&shown, "IndexError");
        assert!(!shown.contains("--") && !shown.contains("adapter"), "{shown}");
    }
}

#[test]
fn feedback_says_in_plain_words_what_was_sent() {
    if !can_judge(".py") {
        return;
    }
    let dir = tempfile::tempdir().unwrap();
    let wrong_rule = fixture("tests/fixtures/wrong/wrong-rule/B3-S234.py");
    for (code, words) in [
        ("", "is empty"),
        (STUB, "leaves every board as it was"),
        (&wrong_rule, "B lists the neighbour counts"),
        ("import helpers\ndef gameOfLife(b): helpers.go(b)", "nor among its files"),
    ] {
        write(&dir, "ann/life.py", code);
        let args = ["grade", "--one", "ann", "--suggest", "none", "--format", "gradescope"];
        let results = judge_in(&dir, &[&args[..], &FEWER_CASES].concat()).json();
        let feedback = [&results["output"], &results["tests"][0]["output"]];
        let feedback = unfolded(&feedback.map(|text| text.as_str().unwrap()).join(" "));
        assert_has(&feedback, words);
        assert!(!feedback.contains("/python"), "{feedback}");
    }
}
