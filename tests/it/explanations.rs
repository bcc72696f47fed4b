//! Shrinking and naming. Each wrong fixture's folder is its diagnosis, two joined by
//! `+`, or `none`.

use crate::common::*;
use serde_json::{Value, json};

fn cells(board: &Value) -> usize {
    board.as_array().unwrap().iter().map(|row| row.as_array().unwrap().len()).sum()
}

#[test]
fn every_wrong_program_gets_its_name_or_none() {
    assert!(fixtures("wrong").len() >= 40);
    for (path, candidate) in WRONG_PROGRAMS.iter() {
        let [.., id, name] = path.split('/').collect::<Vec<_>>()[..] else { unreachable!() };
        let diagnosis = &candidate["diagnosis"];
        let ids = [&diagnosis["id"], &diagnosis["also"][0]["id"]].map(Value::as_str);
        let ids: Vec<_> = ids.into_iter().flatten().collect();
        assert_eq!(if ids.is_empty() { "none".into() } else { ids.join("+") }, id, "{candidate:#}");
        assert_eq!(candidate["nondeterministic"], false, "{path}");
        if id == "wrong-rule" {
            assert_eq!(
                candidate["diagnosis"]["rule"],
                name.split('.').next().unwrap().replace('-', "/")
            );
        }
        let found = &candidate["counterexample"];
        assert_eq!(found["minimal"], true, "{path}");
        // These cannot fail on less.
        let needs_more = ["B36", "B3-S238", "buffer-of-20", "one-pattern", "keys-run"]
            .iter()
            .any(|start| name.starts_with(start));
        assert!(cells(&found["board"]) <= 6 || needs_more, "{path}: {found}");
    }
}

#[test]
fn a_typo_that_nobody_listed_is_described() {
    for (name, summary) in [
        ("wrong-rule/B3-S234.py", "a live cell with 4 neighbours survives: this is B3/S234"),
        (
            "wrong-neighbours/one-offset-twice.py",
            "the upper-left neighbour is counted twice, and the lower-left neighbour is never counted",
        ),
        ("markers-left/never-set.cpp", "never given a value"),
        ("border/row-0-never-counted.c", "cells at the top edge are never counted"),
        ("shape-dependent/buffer-of-20.java", "more than 20 rows or more than 20 columns"),
        (
            "shape-dependent/keys-run-together.c",
            "only on boards of more than 11 rows and more than 10 columns",
        ),
    ] {
        if can_judge(name) {
            let (_, found) = WRONG_PROGRAMS.iter().find(|(path, _)| path.ends_with(name)).unwrap();
            assert_has(&found["diagnosis"]["summary"], summary);
        }
    }
}

#[test]
fn the_printed_command_repeats_the_failure_and_a_leak_comes_as_a_pair() {
    for (name, earlier_boards) in
        [("wrong-rule/B3-S234.py", 0), ("state-leak/default-argument.py", 1)]
    {
        if !can_judge(name) {
            continue;
        }
        let dir = tempfile::tempdir().unwrap();
        let path = write(
            &dir,
            "it's $HOME \x1b.py",
            std::fs::read(format!("{ROOT}/tests/fixtures/wrong/{name}")).unwrap(),
        );
        let flags = ["--filter", "random/", "--time-limit", "9s", "--suggest", "none"];
        let first = result(&[&["check", text(&path)], &flags[..]].concat());
        assert_eq!(first["counterexample"]["after"].as_array().unwrap().len(), earlier_boards);
        let line = first["counterexample"]["command"].as_str().unwrap();
        let again = finish(&mut shell(&format!("{line} --format json"))).candidate();
        assert_eq!(
            (&again["failed"], &again["counterexample"]),
            (&json!(1), &first["counterexample"])
        );
        assert_eq!(again["diagnosis"], first["diagnosis"]);
    }
}

#[test]
fn another_contract_is_advised_only_where_it_would_pass() {
    if !can_judge("life.py") {
        return;
    }
    const STEP: &str = "def step(board, cols):
    def block(r, c):
        return sum(sum(row[max(c - 1, 0) : c + 2]) for row in board[max(r - 1, 0) : r + 2])
    return [[int(block(r, c) in (3, 3 + board[r][c])) for c in range(cols)] for r in range(len(board))]
def gameOfLife(board):
    new = step(board, len(board[0]))
    ";
    let dir = tempfile::tempdir().unwrap();
    for (ending, contract, advice, cause) in [
        ("return new", "in-place", Some("return"), Some("returned-only")),
        ("board[:] = new", "return", Some("in-place"), None),
        (
            "old = board[:]; board[:] = new; return old",
            "return",
            Some("in-place"),
            Some("unchanged"),
        ),
        // Right only on square boards.
        ("return step(board, min(len(board), len(board[0])))", "return", None, None),
        ("return step(board, min(len(board), len(board[0])))", "either", None, None),
        ("return [[0] * len(row) for row in board]", "in-place", None, Some("unchanged")),
        // Every failure would pass by its return value, but then the still lifes would not.
        ("return new if new != board else None", "in-place", None, Some("unchanged")),
    ] {
        let path = write(&dir, "life.py", format!("{STEP}{ending}\n"));
        let flags = ["--contract", contract, "--filter", "little/", "--suggest", "none"];
        let found = result(&[&["check", text(&path)], &flags[..]].concat());
        let message = found["message"].as_str().unwrap();
        let advised = message.split_once("--contract ").map(|(_, flag)| flag.trim_end_matches('.'));
        assert_eq!(advised, advice, "{ending}: {message}");
        assert!(cause.is_none() || found["diagnosis"]["id"].as_str() == cause, "{found:#}");
    }
}

#[test]
fn either_judges_a_function_that_never_touches_its_argument_by_what_it_returns() {
    if can_judge("life.py") {
        let dir = tempfile::tempdir().unwrap();
        let code = "def gameOfLife(board):\n    return [[1] * len(row) for row in board]\n";
        let path = write(&dir, "life.py", code);
        let flags = ["--contract", "either", "--board", "0", "--board", "1", "--no-explain"];
        let found = result(&[&["check", text(&path)], &flags[..]].concat());
        assert_has(&found["judged_as"], "by its return value");
    }
}

#[test]
fn chance_is_called_chance() {
    let path = "tests/fixtures/solutions/random-answers.py";
    if can_judge(path) {
        let candidate = result(&["check", path, "--filter", "random/", "--suggest", "none"]);
        assert_eq!(
            (&candidate["nondeterministic"], &candidate["diagnosis"]),
            (&json!(true), &Value::Null)
        );
    }
}

#[test]
fn exhaustive_catches_one_neighbourhood_at_one_cell_of_one_size() {
    let path = "tests/fixtures/solutions/wrong-at-one-cell-of-one-size.c";
    if !can_judge(path) {
        return;
    }
    assert_eq!(judge(&["check", path]).code, 0);
    let candidate = result(&["check", path, "--exhaustive", "--suggest", "none"]);
    assert_eq!((&candidate["failed"], &candidate["diagnosis"]), (&json!(1), &Value::Null));
    assert_eq!(cells(&candidate["counterexample"]["board"]), 19 * 7);
    assert_eq!(candidate["counterexample"]["board"].to_string().matches('1').count(), 6);
}

#[test]
fn an_exhaustive_pass_claims_only_what_it_shows() {
    let claim = "provided that";
    assert_has(
        judge(&["run", "--strategy", "packed", "--exhaustive"]).stdout.replace('\n', " "),
        claim,
    );
    assert!(
        !judge(&["run", "--strategy", "packed", "--exhaustive", "--filter", "examples/"])
            .stdout
            .contains(claim)
    );
}

#[test]
fn a_slow_and_wrong_file_ends_and_its_score_is_marked_for_review() {
    if !can_judge(".py") {
        return;
    }
    let dir = tempfile::tempdir().unwrap();
    // On all cases this sleeps for 7 minutes. A command's cases spread over the jobs, which
    // together use up its 15 s in about 2 s.
    let echoes = "import json, time\nboard = json.loads(input())\ntime.sleep(0.25)\nprint(board)\n";
    write(&dir, "ann/life.py", echoes);
    let args = ["grade", "--one", "ann", "--jobs", "16", "--no-explain", "--format", "json"];
    let ran = judge_in(&dir, &args);
    let found = ran.candidate();
    assert_eq!((&found["verdict"], &found["needs_review"]), (&json!("wrong-answer"), &json!(true)));
    assert!(found["skipped"].as_u64() > Some(1500), "{found:#}");
    assert_has(&found["score_reason"], "Skipped cases do not count");
}
