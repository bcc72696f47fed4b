//! One process that takes many boards: each fault is pinned on its board, and a leak on none.

use crate::common::*;
use serde_json::{Value, json};

const BATCH: &str = "python3 tests/fixtures/programs/batch.py";
const TIGHT: [&str; 4] = ["--memory-limit", "64M", "--output-limit", "1M"];

#[test]
fn batch_finds_the_board_at_fault_and_carries_on() {
    if !can_judge(".py") {
        return;
    }
    let dir = tempfile::tempdir().unwrap();
    let soup = |name, seed| {
        format!(
            "- name: {name}\n  generate: {{kind: random, count: 30, rows: [1, 6], cols: [1, 6], density: 0.4, seed: {seed}}}\n"
        )
    };
    let cases = write(
        &dir,
        "mine.yaml",
        format!(
            "{}- name: fault\n  board: [[1]]\n  size: [7, 9]\n{}",
            soup("before", 1),
            soup("after", 2)
        ),
    );
    let batch = |words: String, flags: &[&str]| {
        result(
            &[
                &[
                    "run",
                    text(&cases),
                    "--batch",
                    "--no-explain",
                    "--time-limit",
                    "500ms",
                    "--exec",
                    &words,
                ],
                flags,
            ]
            .concat(),
        )
    };
    for style in ["line", "buffer"] {
        assert_eq!(batch(format!("{BATCH} {style}"), &[])["passed"], 61);
        for (fault, verdict) in [
            ("crashes", "runtime-error"),
            ("hangs", "time-limit"),
            ("skips", "bad-output"),
            ("chatters", "bad-output"),
        ] {
            let candidate = batch(format!("{BATCH} {style} {fault}"), &[]);
            assert_eq!(
                candidate["failures"],
                serde_json::json!([{"case": "mine/fault", "verdict": verdict}]),
                "{style} {fault}"
            );
            assert_eq!(candidate["passed"], 60);
        }
        assert_eq!(
            batch(format!("{BATCH} {style} chatters"), &["--lenient"])["verdict"],
            "accepted"
        );
        assert_eq!(
            batch(format!("{BATCH} {style} dies-on-its-third-board"), &["--fail-fast"])["failures"]
                [0]["case"],
            "mine/before/2"
        );
    }
}

fn batch(fault: &str, flags: &[&str]) -> Value {
    let dir = tempfile::tempdir().unwrap();
    let mut command = command(&[
        "run",
        "--batch",
        "--format",
        "json",
        "--exec",
        &format!("{BATCH} line {fault}"),
    ]);
    finish(command.args(flags).env("MARK", dir.path().join("mark"))).candidate()
}

/// The third example fails, and only after the two before it.
#[track_caller]
fn assert_third_fails(candidate: &Value, verdict: &str) {
    let listed = judge(&["cases", "list"]).stdout;
    let case = listed.lines().nth(2).unwrap().split(' ').next().unwrap();
    assert_eq!(candidate["failures"], json!([{"case": case, "verdict": verdict}]), "{candidate:#}");
    assert_eq!(candidate["counterexample"]["after"].as_array().unwrap().len(), 2);
}

#[test]
fn a_later_board_of_a_batch_can_break_a_limit() {
    if !can_judge(".py") {
        return;
    }
    let flags = [&["--filter", "examples/"][..], &TIGHT].concat();
    assert_third_fails(&batch("floods-on-its-third-board", &flags), "output-limit");
    assert_third_fails(&batch("swells-on-its-third-board", &flags), "memory-limit");
    let once = batch("hangs-once", &["--filter", "examples/", "--time-limit", "2s"]);
    assert_third_fails(&once, "time-limit");
    let leaks = batch("leaks", &[&["--filter", "random/"][..], &TIGHT].concat());
    assert_eq!(leaks["verdict"], "accepted");
    assert_has(&leaks["warnings"], "started again");
}

#[test]
fn a_later_call_of_a_solution_can_break_a_limit() {
    for (name, verdict) in [
        ("floods-on-its-third-call.py", "output-limit"),
        ("swells-on-its-third-call.py", "memory-limit"),
        ("swells-on-its-third-call.c", "memory-limit"),
        // The leak goes over the limit on the same call, and must not hide the answer.
        ("leaks-and-is-wrong-from-its-third-call.py", "wrong-answer"),
    ] {
        if can_judge(name) {
            let path = format!("tests/fixtures/solutions/{name}");
            assert_third_fails(
                &result(
                    &[&["check", &path, "--filter", "examples/", "--suggest", "none"][..], &TIGHT]
                        .concat(),
                ),
                verdict,
            );
        }
    }
}

#[test]
fn a_program_that_takes_one_board_is_not_said_to_leak() {
    if can_judge(".py") {
        let candidate = batch("takes-one-board", &["--filter", "examples/"]);
        assert_eq!(
            (&candidate["verdict"], &candidate["diagnosis"]),
            (&json!("bad-output"), &Value::Null)
        );
        assert_has(&candidate, "until end of file");
    }
}

/// A right solution that runs `statement` first. `calls` counts from 1 in each process.
fn threaded(statement: &str, filter: &str) -> Value {
    let dir = tempfile::tempdir().unwrap();
    let source = format!(
        "import threading, time
calls = 0
def leak(count):
    for _ in range(count):
        threading.Thread(target=time.sleep, args=[60], daemon=True).start()
def gameOfLife(board):
    global calls
    calls += 1
    {statement}
    old = [row[:] for row in board]
    for r, row in enumerate(old):
        for c, cell in enumerate(row):
            block = sum(sum(near[max(c - 1, 0):c + 2]) for near in old[max(r - 1, 0):r + 2])
            board[r][c] = int(block - cell == 3 or block == 3)
"
    );
    let path = write(&dir, "threads.py", source);
    result(&["check", text(&path), "--filter", filter, "--suggest", "none"])
}

#[test]
fn leaked_threads_are_forgiven_and_too_many_for_one_board_are_not() {
    if !(can_judge(".py") && has_sandbox()) {
        return;
    }
    let leaks = threaded("leak(100)", "examples/");
    assert_eq!(leaks["verdict"], "accepted", "{leaks:#}");
    assert_has(&leaks["warnings"], "started again");
    assert_third_fails(&threaded("leak(300 * (calls == 3))", "examples/"), "runtime-error");
    let crowd = threaded("leak(300)", "examples/glider");
    assert_has(&crowd["message"], "too many processes or threads");
    assert_has(&crowd["message"], "--no-sandbox");
}
