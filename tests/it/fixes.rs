//! The search for the smallest change that makes a solution pass.

use std::fs;
use std::path::Path;

use crate::common::*;
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use serde_json::{Value, json};

/// A right solution of the benchmark, with each `(right, wrong)` pair swapped in.
fn seeded(name: &str, slips: &[(&str, &str)]) -> String {
    let right = fs::read_to_string(Path::new(ROOT).join("benches/slips/right").join(name)).unwrap();
    slips.iter().fold(right, |text, (right, wrong)| {
        assert_eq!(text.matches(right).count(), 1, "{right:?} in {name}");
        text.replace(right, wrong)
    })
}

fn check(dir: impl AsRef<Path>, name: &str, args: &[&str]) -> Value {
    judge_in(dir, &[&["check", name, "--format", "json"], args].concat()).candidate()
}

/// The file after `patch -p0` has applied its fix, which must have left it failing and untouched.
fn mended(name: &str, text: &str) -> String {
    let dir = tempfile::tempdir().unwrap();
    let path = write(&dir, name, text);
    let ran = judge_in(&dir, &["check", name, "--report", "patch=fix.patch"]);
    assert_eq!((ran.code, &*fs::read_to_string(&path).unwrap()), (1, text), "{ran:#?}");
    assert_has(&ran.stdout, "cases pass.");
    let patched = finish(shell("patch -p0 --binary --batch <fix.patch").current_dir(&dir));
    assert_eq!(patched.code, 0, "{patched:#?}");
    fs::read_to_string(path).unwrap()
}

#[test]
fn in_every_language_the_patch_brings_back_what_the_author_meant() {
    for (name, right, wrong) in [
        ("eight_ifs.py", "if i > 0 and j > 0:", "if i > 0:"),
        ("change_lists.cpp", "toRevive.push_back({i,j})", "toRevive.push_back({j,i})"),
        ("two_bits.c", "c < cols)", "c <= cols)"),
        ("markers.go", "if x < 0 ||", "if x <= 0 ||"),
        ("two_bits.rs", "&& c >= 0 &&", "&& c > 0 &&"),
        ("markers.ts", "(total < 2 || total > 3)", "total < 2 || total > 3"),
        ("next_board.js", "[1, 0], [1, 1]]", "[1, 0], [1, 0]]"),
        ("Markers.java", "board[nr][nc] == 2", "board[nr][nc] == 3"),
        ("Markers.java", "        m = board", "        int m = board"),
        ("Markers.java", "== 3) board[i][j] = 1", "== 3); board[i][j] = 1"),
        ("eight_ifs.py", "for j in range(C):", "for j in range(C)"),
        (
            "eight_ifs.py",
            "        R = len(board)\n",
            "        R = len(board)\n        if R < 3:\n            return\n",
        ),
        ("markers.ts", "length) continue", "length) break"),
        ("markers.go", "v == 1 || v == newborn", "v == 1"),
        ("Snapshot.cs", "before[r][c] == Alive", "board[r][c] == Alive"),
    ] {
        if can_judge(name) && toolbox::require("patch") {
            assert_eq!(mended(name, &seeded(name, &[(right, wrong)])), seeded(name, &[]));
        }
    }
}

#[test]
fn a_beginners_slip_is_undone_and_named() {
    let mut faults = Vec::new();
    for (slip, name, right, wrong) in [
        ("misspelt-name", "copy_table.py", "alive += 1", "alvie += 1"),
        ("misspelt-name", "Markers.java", "n = board[0].length", "n = board[0].lenght"),
        ("misspelt-name", "copy_table.cpp", "if (isValid(", "if (isvalid("),
        ("misspelt-name", "two_bits.c", "live += board", "Live += board"),
        ("misspelt-name", "markers.go", "live++", "lives++"),
        ("misspelt-name", "two_bits.rs", "for j in 0..cols", "for j in 0..col"),
        ("misspelt-name", "Snapshot.cs", "rows = board.Length", "rows = board.length"),
        ("misspelt-name", "markers.ts", "return total", "return totl"),
        ("undeclared", "Markers.java", "int nr =", "nr ="),
        ("undeclared", "two_bits.c", "int live = 0", "live = 0"),
        ("undeclared", "two_bits.rs", "let mut live = 0", "live = 0"),
        ("declaration", "next_board.js", "let count", "const count"),
        ("declaration", "two_bits.rs", "let mut live", "let live"),
        ("foreign-spelling", "copy_table.py", "== 0 and alive", "== 0 && alive"),
        ("foreign-spelling", "copy_table.py", "alive += 1", "alive++"),
        ("foreign-spelling", "Markers.java", "m = board.length;", "m = len(board);"),
        ("foreign-spelling", "markers.go", "} else if", "} elif"),
        ("stray-character", "Markers.java", "int result = 0", "int\u{a0}result = 0"),
        ("bracket", "copy_table.py", "cols = len(board[0])", "cols = len(board[0]"),
        ("bracket", "two_bits.c", "live == 3))", "live == 3)"),
        ("bracket", "next_board.js", "if (count === 3) {", "if (count === 3)) {"),
        ("brace", "Markers.java", "return result;\n    }", "return result;"),
        ("punctuation", "Markers.java", "    private int", "}\n    private int"),
        ("indentation", "copy_table.py", "        cols =", "          cols ="),
        ("missing-return", "Markers.java", "}\n        return result;", "}"),
        ("missing-return", "markers.ts", "}\n  return total;", "}"),
        ("number-as-list", "copy_table.py", "in range(rows)", "in rows"),
        ("missing-bound", "copy_table.py", "if 0 <= nr < rows and", "if nr < rows and"),
        ("bare-value", "two_bits.c", "|| live == 3", "|| 3"),
        ("bare-value", "two_bits.rs", "|| live == 3", "|| 3"),
        ("counts-dead", "copy_table.cpp", " && temp[ni][nj] == 1", ""),
        ("wrong-name", "copy_table.py", "original[nr][nc]", "board[nr][nc]"),
        ("leftover", "next_board.js", "    // write the", "    next[0][0] = 1;\n    // write the"),
        (
            "failing-print",
            "copy_table.py",
            "        cols =",
            "        print('rows: ' + rows)\n        cols =",
        ),
        (
            "other-exercise",
            "Markers.java",
            "    int m, n;\n",
            "    int m, n;\n    int most(int[] all) {\n        return all;\n    }\n",
        ),
    ] {
        if !can_judge(name) {
            continue;
        }
        let dir = tempfile::tempdir().unwrap();
        write(&dir, name, seeded(name, &[(right, wrong)]));
        let edits = check(&dir, name, &[])["fix"]["edits"].take();
        if edits.as_array().is_none_or(|edits| edits.len() != 1 || edits[0]["slip"] != slip) {
            faults.push(format!("{name} with {wrong:?} is no {slip}: {edits}"));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn the_fix_is_the_same_whatever_the_comments_blank_lines_line_ends_and_names() {
    let mut random = ChaCha8Rng::seed_from_u64(289);
    for (name, comment, right, wrong) in [
        ("copy_table.py", "#", "0 <= nc < cols", "0 <= nc <= cols"),
        ("copy_table.py", "#", "0 <= nc < cols", "0 <= nc < rows"),
        ("copy_table.py", "#", "(alive < 2 or alive > 3)", "alive < 2 || alive > 3"),
        ("copy_table.py", "#", "range(cols):", "range(cols)"),
        ("Markers.java", "//", "[nc] == 2", "[nc] == 3"),
        ("Markers.java", "//", "result++;", "result++"),
    ] {
        if !can_judge(name) {
            continue;
        }
        let fix = |text: &str| {
            let dir = tempfile::tempdir().unwrap();
            write(&dir, name, text);
            let edits = check(&dir, name, &[])["fix"]["edits"].take();
            let edits = edits.as_array().unwrap_or_else(|| panic!("no fix for\n{text}")).iter();
            json!(Vec::from_iter(edits.map(|edit| ["slip", "old", "new"].map(|key| &edit[key]))))
                .to_string()
        };
        let text = seeded(name, &[(right, wrong)]);
        let plain = fix(&text);
        for line_end in ["\n", "\r\n"] {
            let names = ["rows", "cols", "alive", "result", "count", "nr", "nc"];
            let letters = names.map(|_| char::from(b'a' + (random.next_u32() % 26) as u8));
            let renamed = |text: &str| {
                names.iter().zip(letters).fold(text.to_owned(), |text, (name, letter)| {
                    let word = regex_lite::Regex::new(&format!(r"\b{name}\b")).unwrap();
                    word.replace_all(&text, format!("{letter}_{name}")).into()
                })
            };
            let notes = ["", "\n", " @ it's <= 3: see below", "\n@ if (x) {\n", " @ O(mn)\n\n"];
            let mut noted = |line| {
                format!(
                    "{line}{}\n",
                    notes[random.next_u32() as usize % notes.len()].replace('@', comment)
                )
            };
            let other: String = renamed(&text).lines().map(|line| noted(line.to_owned())).collect();
            assert_eq!(fix(&other.replace('\n', line_end)), renamed(&plain), "{other}");
        }
    }
}

#[test]
fn a_slip_in_another_file_is_mended_there_in_its_own_encoding() {
    let counting = b"def count(old, r, c):
    rows = old[max(0, r - 1):r + 1]  # die N\xe4chsten
    return sum(sum(row[max(0, c - 1):c + 2]) for row in rows) - old[r][c]
";
    let main = "from around import count
def gameOfLife(board):
    board[:] = [[int(count(board, r, c) | cell == 3) for c, cell in enumerate(row)]
                for r, row in enumerate(board)]
";
    if can_judge(".py") && toolbox::require("patch") {
        let dir = tempfile::tempdir().unwrap();
        let helper = write(&dir, "my work/around.py", counting);
        write(&dir, "my work/life.py", main);
        let ran = judge_in(&dir, &["check", "my work/life.py", "--report", "patch=fix.patch"]);
        assert_has(ran.stdout, "around.py:2:");
        assert_eq!(finish(shell("patch -p0 --batch <fix.patch").current_dir(&dir)).code, 0);
        assert!(fs::read(helper).unwrap().windows(17).any(|part| part == b"r + 2]  # die N\xe4c"));
        assert_eq!(judge_in(&dir, &["check", "my work/life.py"]).code, 0);
    }
}

#[test]
fn a_note_that_is_no_comment_fails_the_build_and_becomes_one() {
    for (name, note, comment) in [
        ("markers.py", "Time complexity: O(mn)", "#"),
        ("Snapshot.cs", "Time Complexity: O(m * n)", "//"),
        ("next_board.js", "```javascript", "//"),
        ("next_board.js", "Time: O(mn)", "//"),
    ] {
        if can_judge(name) && toolbox::require("patch") {
            let text = format!("{note}\n{}", seeded(name, &[]));
            assert_eq!(mended(name, &text), format!("{comment} {text}"));
        }
    }
}

#[test]
fn two_slips_are_mended_and_line_ends_are_kept() {
    if can_judge(".py") && toolbox::require("patch") {
        let slips = [("k == 2 or", "k == 1 or"), ("board[:] = ans", "board = ans")];
        let [wrong, right] =
            [&slips[..], &[]].map(|slips| seeded("eight_ifs.py", slips).replace('\n', "\r\n"));
        assert_eq!(mended("my life.py", &wrong), right);
    }
}

#[test]
fn a_notebook_is_mended_in_its_cell() {
    if can_judge(".ipynb") && toolbox::require("patch") {
        let notebook = |note: &str| {
            let cells = ["size = 3".into(), format!("{}{note}", seeded("two_bits.py", &[]))];
            let cells = cells.map(|code| json!({"cell_type": "code", "source": code}));
            format!("{:#}\n", json!({"cells": cells}))
        };
        assert_eq!(
            mended("life.ipynb", &notebook("That was all of it")),
            notebook("# That was all of it")
        );
    }
}

#[test]
fn a_loop_that_never_ends_is_mended() {
    let text = "def gameOfLife(b):
    old, i = [row[:] for row in b], 0
    while i < len(b):
        for j in range(len(b[0])):
            n = sum(sum(row[max(0, j - 1):j + 2]) for row in old[max(0, i - 1):i + 2])
            b[i][j] = int(n == 3 or (n == 4 and old[i][j]))
        i += 0
";
    if can_judge(".py") {
        let dir = tempfile::tempdir().unwrap();
        write(&dir, "life.py", text);
        let found = check(&dir, "life.py", &["--time-limit", "300ms"]);
        let edit = &found["fix"]["edits"][0];
        assert_eq!((&found["verdict"], &edit["line"]), (&json!("time-limit"), &json!(7)));
    }
}

#[test]
fn a_stub_gets_no_fix_and_a_change_must_pass_more_than_the_runs_own_cases() {
    if !can_judge(".py") {
        return;
    }
    let dir = tempfile::tempdir().unwrap();
    write(&dir, "stub.py", "def gameOfLife(board):\n    pass\n");
    assert_has(judge_in(&dir, &["check", "stub.py"]).stdout, "No small fix found.");
    // With 0 for 1, this is right on the one board of the run.
    write(&dir, "one.py", "def gameOfLife(board):\n    board[0][0] = 1\n");
    assert_eq!(check(&dir, "one.py", &["--board", "[[1]]"])["fix"], Value::Null);
}

#[test]
fn the_fix_is_the_same_at_any_jobs_and_can_be_kept_back() {
    if !can_judge(".py") {
        return;
    }
    let dir = tempfile::tempdir().unwrap();
    write(&dir, "life.py", seeded("eight_ifs.py", &[("(k == 2 or k == 3)", "k == 2 or k == 3")]));
    let fix = |args: &[&str]| check(&dir, "life.py", args)["fix"].take();
    assert_eq!(fix(&["--jobs", "1"]), fix(&["--jobs", "3"]));
    assert_eq!([fix(&["--suggest", "none"]), fix(&["--no-explain"])], [Value::Null, Value::Null]);

    write(&dir, "life.py", seeded("eight_ifs.py", &[("if j < C-1:", "if i < C-1:")]));
    let place = json!({"file": "life.py", "line": 18, "column": 16, "old": "i"});
    let edit = |new: Value, why: Value, slip: Value| {
        let mut edit = place.clone();
        (edit["new"], edit["why"], edit["slip"]) = (new, why, slip);
        json!([edit])
    };
    assert_eq!(
        fix(&[])["edits"],
        edit(json!("j"), json!("`i` should be `j` here"), json!("wrong-name"))
    );
    assert_eq!(
        fix(&["--suggest", "line"]),
        json!({"edits": edit(Value::Null, Value::Null, Value::Null), "patch": null})
    );
}

#[test]
fn a_students_score_rests_on_the_fix() {
    if !can_judge(".py") {
        return;
    }
    let dir = tempfile::tempdir().unwrap();
    let slips = [("k == 2 or", "k == 1 or"), ("board[:] = ans", "board = ans")];
    write(&dir, "a/life.py", format!("Space: O(mn)\n-----\n{}", seeded("eight_ifs.py", &[])));
    write(&dir, "b/life.py", seeded("eight_ifs.py", &slips[..1]));
    write(&dir, "c/life.py", seeded("eight_ifs.py", &slips));
    write(&dir, "d/life.py", "def gameOfLife(board):\n    pass\n");
    // To take out a line of code is an edit, even if the line is full of words.
    let crash = [(
        "        R = len(board)\n",
        "        R = len(board)\n        print('the number of rows is ' + R)\n",
    )];
    write(&dir, "e/life.py", seeded("eight_ifs.py", &crash));
    write(&dir, "f/life.py", seeded("eight_ifs.py", &[("k == 2 or", "k == 4 or")]));
    let page = judge_in(&dir, &["grade", ".", "--format", "html"]).stdout;
    assert_has(page, "a number is the wrong one");
    let report = judge_in(&dir, &["grade", ".", "--format", "json"]).json();
    let scores = report["candidates"].as_array().unwrap().iter().map(|row| row["score"].as_f64());
    assert_eq!(scores.collect::<Vec<_>>(), [90.0, 80.0, 65.0, 0.0, 80.0, 80.0].map(Some));
}

#[test]
fn the_classic_mistakes_are_one_edit_in_every_language() {
    for slip in ["no-copy", "same-board", "missing-self"] {
        let folder = Path::new(ROOT).join("tests/fixtures/one-edit").join(slip);
        for file in fs::read_dir(&folder).unwrap() {
            let name = file.unwrap().file_name().into_string().unwrap();
            if can_judge(&name) {
                let found =
                    judge_in(&folder, &["grade", "--one", &name, "--format", "json"]).candidate();
                let outcome = (&found["fix"]["edits"][0]["slip"], &found["edits"], &found["score"]);
                assert_eq!(outcome, (&json!(slip), &json!(1), &json!(80)), "{name}");
            }
        }
    }
}

const COUNTER: &str = "class Solution:
    def around(self, cells, y, x):
        rows = cells[max(0, y - 1):y + 2]
        return sum(sum(row[max(0, x - 1):x + 2]) for row in rows) - cells[y][x]

    def gameOfLife(self, board):
        old = [row[:] for row in board]
        for y in range(len(board)):
            for x in range(len(board[0])):
                around = self.around(cells=old, y=y, x=x)
                if old[y][x] == 1 and (around < 2 or around > 3):
                    board[y][x] = 0
                if around == 3:
                    board[y][x] = 1
        return board

print(Solution().gameOfLife([[1]]))
";

#[test]
fn the_fix_is_the_one_that_a_beginner_would_write() {
    for (right, wrong) in [
        // Its variable has the name of a method, and its call names the arguments.
        ("around > 3", "x > 3"),
        // The demo needs this `return`, so it may not be deleted.
        ("\n        return board", "\n         return board"),
        // With its body one level further in, this would be valid, and hidden.
        ("\n    def gameOfLife", "\n        def gameOfLife"),
    ] {
        if can_judge(".py") && toolbox::require("patch") {
            assert_eq!(mended("life.py", &COUNTER.replace(right, wrong)), COUNTER);
        }
    }
}

#[test]
fn no_fix_writes_a_test_that_is_always_true() {
    let text = "LIVE, DEAD = 1, 0
def gameOfLife(board):
    old = [row[:] for row in board]
    for y in range(len(board)):
        for x in range(len(board[0])):
            block = sum(sum(row[max(0, x - 1):x + 2]) for row in old[max(0, y - 1):y + 2])
            if old[y][x] == LIVE:
                board[y][x] = DEAD
                if block == 3 or (block == 4 and old[y][x] != DEAD):
                    board[y][x] = LIVE
";
    if can_judge(".py") {
        let dir = tempfile::tempdir().unwrap();
        write(&dir, "life.py", text);
        let slip = check(&dir, "life.py", &[])["fix"]["edits"][0]["slip"].take();
        assert!(slip == "misplaced" || slip == "needless-test", "{slip}");
    }
}

#[test]
fn first_steps_lead_a_draft_on_to_a_fix_and_change_no_score() {
    if !can_judge(".py") || !toolbox::require("patch") {
        return;
    }
    let slips = [
        ("len(board[0])):", "len(board[0]))"),
        ("for row in board]", "for row in bord]"),
        ("[x] = 0", "[x] == 0"),
        ("around > 3", "around > 4"),
        ("around == 3", "around == 2"),
        ("- cells[y][x]", "+ cells[y][x]"),
    ];
    let dir = tempfile::tempdir().unwrap();
    let draft =
        slips.iter().fold(COUNTER.to_owned(), |text, (right, wrong)| text.replace(right, wrong));
    write(&dir, "life.py", draft.replace("print(Solution().gameOfLife([[1]]))", ""));
    let screen = judge_in(&dir, &["check", "life.py"]).stdout;
    assert_has(&screen, "A first step:");
    assert_has(&screen, "With this change, the file builds. It still crashes on line 7.");
    let hint = check(&dir, "life.py", &["--suggest", "line"])["first_step"]["edits"][0].take();
    assert_eq!((&hint["line"], &hint["new"]), (&json!(9), &Value::Null));
    let graded = judge_in(&dir, &["grade", "--one", "life.py", "--format", "json"]).candidate();
    assert_eq!((&graded["score"], &graded["fix"]), (&json!(0), &Value::Null));

    for gain in ["builds", "stops-crashing", "closer"] {
        let step = check(&dir, "life.py", &[])["first_step"].take();
        assert_eq!(step["gain"], gain);
        write(&dir, "step.patch", step["patch"].as_str().unwrap());
        assert_eq!(finish(shell("patch -p0 --batch <step.patch").current_dir(&dir)).code, 0);
    }
}

#[test]
fn a_stub_and_a_file_in_another_language_get_no_first_step() {
    let dir = tempfile::tempdir().unwrap();
    if can_judge(".py") {
        write(&dir, "stub.py", "def gameOfLife(board)\n    pass\n");
        assert_eq!(check(&dir, "stub.py", &[])["first_step"], Value::Null);
    }
    if can_judge(".java") {
        write(&dir, "Life.java", COUNTER);
        let found = check(&dir, "Life.java", &[]);
        assert_eq!(found["first_step"], Value::Null);
        assert_has(&found["warnings"], "pass --lang py");
    }
}

#[test]
fn a_step_with_no_parameter_and_global_arrays_gets_its_search() {
    if !can_judge(".cpp") {
        return;
    }
    let code = "#include <cstring>
const int R = 8, C = 10;
bool grid[R][C], later[R][C];
void step() {
    for (int r = 0; r < R; r++)
        for (int c = 0; c < C; c++) {
            int n = 0;
            for (int y = r - 1; y <= r + 1; y++)
                for (int x = c - 1; x <= c + 1; x++)
                    if (y >= 0 && y < R && x >= 0 && x < C) n += grid[y][x];
            later[r][c] = n == 3 || (n == 5 && grid[r][c]);
        }
    memcpy(grid, later, sizeof(grid));
}
";
    let found = check_all(&[("life.cpp".into(), code.into())], &FEWER_CASES).remove(0);
    assert_eq!(found["fix"]["edits"][0]["line"], 11, "{found:#}");
}
