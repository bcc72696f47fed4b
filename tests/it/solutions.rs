//! Source files in each language, as their authors wrote them.

use std::fs;

use crate::common::*;
use serde_json::{Value, json};

fn fixture(name: &str) -> Vec<u8> {
    fs::read(format!("{ROOT}/tests/fixtures/{name}")).unwrap()
}

/// The result for a file of `fixtures/solutions`, if its toolchain is installed.
fn solution(name: &str, args: &[&str]) -> Option<Value> {
    can_judge(name)
        .then(|| result(&[&["check", &format!("tests/fixtures/solutions/{name}")], args].concat()))
}

/// The number of the line that a fixture marks as the one at fault.
fn marked_line(path: &str) -> usize {
    fs::read_to_string(format!("{ROOT}/{path}"))
        .unwrap()
        .lines()
        .position(|line| line.contains("HERE"))
        .unwrap()
        + 1
}

#[track_caller]
fn assert_points_at(message: &str, path: &str) {
    let line = marked_line(path);
    assert!(
        message.contains(&format!("{path}:{line}"))
            || message.contains(&format!("{path}\", line {line}")),
        "{message}"
    );
    assert!(
        !message.to_lowercase().contains("lj_")
            && !message.contains("Driver")
            && !message.contains("cache/"),
        "{message}"
    );
}

#[track_caller]
fn assert_located(candidate: &Value, path: &str) {
    let Value::Object(location) = &candidate["location"] else { panic!("{candidate:#}") };
    assert_eq!((&location["file"], &location["line"]), (&json!(path), &json!(marked_line(path))));
}

#[test]
fn every_form_is_accepted() {
    for (path, candidate) in check_fixtures("forms", &["--filter", "random/"]) {
        assert_eq!(candidate["verdict"], "accepted", "{candidate:#}");
        assert_has(&candidate["judged_as"], "solution");
        let warns_of = |words| candidate["warnings"].to_string().contains(words);
        assert_eq!(warns_of("booleans"), path.contains("booleans"), "{path}");
        assert_eq!(
            warns_of("several solutions"),
            path.contains("twice") || path.ends_with("several-classes.cpp"),
            "{path}"
        );
    }
}

#[test]
fn a_file_with_only_a_main_is_judged_as_a_command() {
    for (_, candidate) in check_fixtures("commands", &["--filter", "examples/"]) {
        assert_eq!(candidate["verdict"], "accepted", "{candidate:#}");
        assert_has(&candidate["judged_as"], "command");
    }
}

#[test]
fn any_name_and_encoding_works_and_nothing_is_written_beside_the_file() {
    for (form, comment) in [
        ("python/usual.py", "#"),
        ("c/no-includes.c", "//"),
        ("cpp/no-includes.cpp", "//"),
        ("java/usual.java", "//"),
        ("javascript/usual.js", "//"),
        ("typescript/usual.ts", "//"),
        ("go/no-package-and-no-import.go", "//"),
        ("rust/no-struct.rs", "//"),
        ("csharp/usual.cs", "//"),
    ] {
        if !can_judge(form) {
            continue;
        }
        let dir = tempfile::tempdir().unwrap();
        let source =
            String::from_utf8(fixture(&format!("forms/{form}"))).unwrap().replace('\n', "\r\n");
        let bytes =
            [b"\xef\xbb\xbf", source.as_bytes(), comment.as_bytes(), b" caf\xe9 \xc9\xfa\xc3\xfc"]
                .concat();
        let names = [
            &format!("289. Conway's [Game] of Life.{}", form.rsplit('.').next().unwrap()),
            "289. Game of Life",
            "life.txt",
        ];
        let paths = names.map(|name| write(&dir, name, &bytes));
        let ran = judge(&["check", text(dir.path()), "--filter", "examples/", "--jobs", "1"]);
        assert_has(&ran.stdout, "3 of 3 candidates accepted");
        assert!(paths.iter().all(|path| fs::read(path).unwrap() == bytes));
        assert_eq!(fs::read_dir(&dir).unwrap().count(), 3);
    }
}

#[test]
fn a_crash_points_at_the_users_line_and_shows_its_prints() {
    for (path, candidate) in
        check_fixtures("crashes", &["--filter", "examples/", "--suggest", "none"])
    {
        assert_eq!(
            (&candidate["verdict"], &candidate["counterexample"]["board"]),
            (&json!("runtime-error"), &json!([[0]])),
            "{path}"
        );
        assert_points_at(candidate["counterexample"]["stderr"].as_str().unwrap(), &path);
        assert_eq!(candidate["counterexample"]["printed"], "before the fault", "{path}");
        assert_located(&candidate, &path);
    }
}

#[test]
fn a_build_error_points_at_the_users_line() {
    for (path, candidate) in check_fixtures("unbuildable", &["--no-explain"]) {
        assert_eq!(
            (&candidate["verdict"], &candidate["passed"]),
            (&json!("build-error"), &json!(0)),
            "{path}"
        );
        assert_points_at(candidate["message"].as_str().unwrap(), &path);
        assert_located(&candidate, &path);
    }
}

#[test]
fn an_error_on_line_1_shows_only_the_users_text() {
    let dir = tempfile::tempdir().unwrap();
    // Each has its fault at the `@`. The column is given where the tool gives one.
    for (name, source, column) in [
        ("a.java", "class Solution { void gameOfLife(int[][] b) { int x = @y; } }", None),
        ("a.js", "var gameOfLife = function(board) { let x = @; }", None),
        ("a.ts", "function gameOfLife(board: number[][]): void { let x = @; }", Some(56)),
        ("a.go", "func gameOfLife(board [][]int) { _ = @y }", Some(38)),
    ] {
        if !can_judge(name) {
            continue;
        }
        let (at, source) = (source.find('@').unwrap(), source.replace('@', ""));
        let message =
            result(&["check", text(&write(&dir, name, &source)), "--no-explain"])["message"].take();
        let message = message.as_str().unwrap();
        if let Some(column) = column {
            assert_has(message, &format!("{name}:1:{column}:"));
        }
        if name != "a.go" {
            let mut lines = message.lines().skip_while(|line| !line.contains(&source));
            let margin = lines.next().expect(message).split(&source).next().unwrap();
            assert!(!margin.contains(char::is_alphabetic), "{message}");
            assert_eq!(lines.next().unwrap().find('^'), Some(margin.len() + at), "{message}");
        }
    }
}

#[test]
fn an_exit_a_hang_or_a_peak_is_pinned_on_its_board_and_the_run_goes_on() {
    let listed = judge(&["cases", "list"]).stdout;
    let at_fault: Vec<_> = listed
        .lines()
        .filter(|line| line.contains("13 x 17"))
        .map(|line| line.split(' ').next().unwrap())
        .collect();
    assert!((1..3).contains(&at_fault.len()));
    for (name, verdict) in [
        ("exits-on-13-by-17.c", "runtime-error"),
        ("exits-on-13-by-17.py", "runtime-error"),
        ("spins-on-13-by-17.c", "time-limit"),
        ("spikes-on-13-by-17.c", "memory-limit"),
    ] {
        let Some(candidate) =
            solution(name, &["--time-limit", "500ms", "--memory-limit", "64M", "--no-explain"])
        else {
            continue;
        };
        let expected: Vec<_> =
            at_fault.iter().map(|case| json!({"case": case, "verdict": verdict})).collect();
        assert_eq!(
            (&candidate["failures"], &candidate["skipped"]),
            (&json!(expected), &json!(0)),
            "{name}"
        );
    }
}

#[test]
fn limits_are_for_each_case_and_not_for_the_process() {
    for (name, args, verdict) in [
        ("leaks-on-every-board.c", &["--memory-limit", "64M"][..], "accepted"),
        ("slow-to-load.py", &["--filter", "examples/", "--time-limit", "300ms"], "accepted"),
        ("prints-megabytes.py", &["--filter", "examples/", "--output-limit", "4M"], "accepted"),
        ("prints-megabytes.py", &["--filter", "examples/", "--output-limit", "2M"], "output-limit"),
        ("prints-without-end.py", &[], "output-limit"),
    ] {
        if let Some(candidate) = solution(name, &[args, &["--no-explain"]].concat()) {
            assert_eq!(candidate["verdict"], verdict, "{name}");
        }
    }
}

#[test]
fn an_earlier_attempt_is_never_judged_in_place_of_the_one_that_is_named() {
    for name in ["second-attempt-never-defined.py", "second-attempt-never-defined.js"] {
        if let Some(candidate) = solution(name, &["--filter", "examples/", "--no-explain"]) {
            assert_eq!(candidate["verdict"], "build-error", "{name}");
            assert_has(&candidate["message"], "is not defined once the file has run");
        }
    }
}

#[test]
fn python_2_is_named() {
    for (name, verdict) in
        [("python-2-print.py", "build-error"), ("python-2-division.py", "bad-output")]
    {
        let Some(candidate) = solution(name, &["--filter", "examples/", "--suggest", "none"])
        else {
            return;
        };
        assert_eq!(candidate["verdict"], verdict);
        assert_has(&candidate["message"], "looks like Python 2");
    }
}

#[test]
fn values_are_checked_before_they_are_narrowed() {
    let dir = tempfile::tempdir().unwrap();
    let javascript = ["undefined", "NaN", "0.5", "256", "'0'", "null", "[]"]
        .map(|value| ("a.js", format!("function gameOfLife(board) {{ board[0][0] = {value}; }}")));
    let python = ["None", "0.5", "256", "'0'", "[0]"]
        .map(|value| ("a.py", format!("def gameOfLife(board): board[0][0] = {value}")));
    for (name, source) in javascript.into_iter().chain(python).filter(|(name, _)| can_judge(name)) {
        let path = write(&dir, name, &source);
        assert_eq!(
            result(&["check", text(&path), "--board", "1", "--no-explain"])["verdict"],
            "bad-output",
            "{source}"
        );
    }
}

#[test]
fn each_contract_takes_its_own_wording() {
    // In the order in-place, return, both, either.
    for (path, accepted) in [
        ("forms/python/usual.py", [true, false, false, true]),
        ("forms/python/changes-and-returns.py", [true, true, true, true]),
        ("forms/java/bare-method-that-returns.java", [true, true, true, true]),
        ("forms/cpp/static-free-function.cpp", [true, true, true, true]),
        ("solutions/returns-only.py", [false, true, false, true]),
        ("solutions/returns-only.c", [false, true, false, true]),
        ("solutions/returns-only.rs", [false, true, false, true]),
        ("solutions/returns-only-on-wide-boards.py", [false; 4]),
    ] {
        let passes = |contract| {
            judge(&[
                "check",
                &format!("tests/fixtures/{path}"),
                "--board",
                "111",
                "--board",
                "1\n1\n1",
                "--no-explain",
                "--contract",
                contract,
            ])
            .code
                == 0
        };
        if can_judge(path) {
            assert_eq!(["in-place", "return", "both", "either"].map(passes), accepted, "{path}");
        }
    }
}

#[test]
fn entry_lang_and_as_override() {
    if !can_judge(".py") {
        return;
    }
    let dir = tempfile::tempdir().unwrap();
    let check = |path: &std::path::Path, args: &[&str]| {
        result(&[&["check", text(path), "--board", "1", "--no-explain"], args].concat())
    };
    let neither =
        write(&dir, "life.c", "class A:\n    def solve(self, board):\n        board[0][0] = 0\n");
    assert_has(
        &check(&neither, &["--lang", "python"])["message"],
        "gameOfLife(self, board)`, and no main",
    );
    assert_eq!(check(&neither, &["--lang", "python", "--entry", "A.solve"])["verdict"], "accepted");
    assert_eq!(
        check(&neither, &["--lang", "python", "--entry", "B.solve"])["verdict"],
        "build-error"
    );
    let both = write(&dir, "both.py", "def gameOfLife(board):\n    pass\nprint([[0]])\n");
    assert_eq!(check(&both, &[])["verdict"], "wrong-answer");
    assert_eq!(check(&both, &["--as", "command"])["verdict"], "accepted");
}

#[test]
fn what_leetcode_would_call_is_what_is_judged() {
    for (name, verdict) in [
        ("wrong-beside-a-right-look-alike.py", "wrong-answer"),
        ("overrides-a-right-parent-wrongly.py", "wrong-answer"),
        ("import-of-a-supplied-name-fails.py", "judge-error"),
    ] {
        let Some(candidate) = solution(name, &["--filter", "examples/", "--no-explain"]) else {
            return;
        };
        assert_eq!(candidate["verdict"], verdict, "{name}");
    }
}

#[test]
fn overflow_wraps_in_rust_and_earns_a_warning() {
    if let Some(candidate) = solution("wraps-below-row-0.rs", &[]) {
        assert_eq!(candidate["verdict"], "accepted");
        assert_has(&candidate["warnings"], "overflows");
    }
}

#[test]
fn a_solution_gets_its_helpers_which_are_no_candidates() {
    for (folder, expected) in [
        ("python", &["copy.py", "life.py"][..]),
        ("package", &["game/steps/life.py"]),
        ("java", &["game/Solution.java"]),
        ("c", &["life.c"]),
        ("cpp", &["life.cpp"]),
        ("go", &["life.go"]),
        ("csharp", &["Solution.cs"]),
    ] {
        if !can_judge(expected[0]) {
            continue;
        }
        let folder = format!("tests/fixtures/projects/{folder}");
        let ran = judge(&["check", &folder, "--filter", "examples/", "--format", "json"]);
        let report = ran.json();
        let names: Vec<_> = report["candidates"]
            .as_array()
            .unwrap()
            .iter()
            .map(|found| found["name"].as_str().unwrap())
            .collect();
        assert_eq!(
            names,
            expected.iter().map(|name| format!("{folder}/{name}")).collect::<Vec<_>>()
        );
        assert_eq!(ran.code, 0, "{report:#}");
    }
}

#[test]
fn a_language_that_is_not_built_is_named() {
    let dir = tempfile::tempdir().unwrap();
    for (name, label) in [("Life.kt", "Kotlin"), ("life.swift", "Swift")] {
        let candidate =
            result(&["check", text(&write(&dir, name, "func gameOfLife() { var b = 1 }"))]);
        assert_eq!(candidate["verdict"], "judge-error");
        [label, "--exec", "--batch"]
            .iter()
            .for_each(|part| assert_has(&candidate["message"], part));
    }
}

#[test]
fn leetcodes_python_names_and_a_large_table_are_fine() {
    let dir = tempfile::tempdir().unwrap();
    let python = "def gameOfLife(b):\n    StringIO, maxsize, timedelta, datetime.date\n    b[0] = loads('[0]')";
    let table =
        format!("const T = [{}];\nvar gameOfLife = b => b[0][0] = T[9];", "0,".repeat(300_000));
    for (name, code) in [("a.py", python), ("a.js", &table)] {
        if can_judge(name) {
            let found = result(&["check", text(&write(&dir, name, code)), "--board", "1"]);
            assert_eq!(found["verdict"], "accepted", "{found:#}");
        }
    }
    let unread = write(&dir, "c.js", table.replace("gameOfLife", "step"));
    assert_eq!(result(&["check", text(&unread)])["verdict"], "judge-error");
    let huge = write(&dir, "b.js", table.repeat(4));
    assert_has(&result(&["check", text(&huge)])["message"], "over the limit of 2 MB");
}

#[test]
fn a_java_main_that_does_not_compile_is_left_out_with_a_warning() {
    if !can_judge(".java") {
        return;
    }
    let dir = tempfile::tempdir().unwrap();
    for (demo, warnings) in [("", 0), ("Printer.show();", 1)] {
        let main = format!("public static void main(String[] args) {{ {demo} }}");
        let source = format!("class Solution {{ void gameOfLife(int[][] board) {{}} {main} }}");
        let found = result(&["check", text(&write(&dir, "A.java", source)), "--board", "0"]);
        assert_eq!(found["verdict"], "accepted");
        assert_eq!(found["warnings"].as_array().unwrap().len(), warnings, "{found}");
    }
}
