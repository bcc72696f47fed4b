//! `run`, `step`, `diff`, `cases` and `bench`, through the real binary.

use crate::common::*;

const BLINKER: &str = "[[0,1,0],[0,1,0],[0,1,0]]";

/// Takes the times out of a report, and the widths that depend on them.
fn steady(report: &str) -> String {
    regex_lite::Regex::new(r" +\d+\.\d\d s").unwrap().replace_all(report, "  TIME").into_owned()
}

#[test]
fn the_main_job_accepts_all_three_strategies() {
    let ran = judge(&["run", "cases/"]);
    assert_eq!((ran.code, &*ran.stderr), (0, ""));
    assert_has(steady(&ran.stdout), "accepted  in-place");
    assert_has(&ran.stdout, "3 of 3 candidates accepted");
}

#[test]
fn the_built_in_cases_work_from_any_folder_and_large_adds_more() {
    let empty = tempfile::tempdir().unwrap();
    let standard = judge_in(&empty, &["run", "--format", "json"]).json();
    let cases = standard["cases"].as_u64().unwrap();
    assert_eq!(judge(&["run", "cases/", "--format", "json"]).json()["cases"], cases);
    let large = judge_in(&empty, &["run", "--large", "--jobs", "2", "--format", "json"]);
    assert_eq!(large.code, 0);
    assert!(large.candidate()["passed"].as_u64().unwrap() > cases);
}

#[test]
fn step_is_itself_a_right_program_in_every_format() {
    let step = format!("{} step", shlex::try_quote(BINARY).unwrap());
    assert_eq!(judge(&["run", "--exec", &step, "--filter", "random/"]).code, 0);
    for format in ["grid", "digits", "art", "cells", "rle"] {
        let command = format!("{step} --to {format}");
        let ran = judge(&["run", "--exec", &command, "--io", format, "--filter", "examples/"]);
        assert_eq!(ran.code, 0, "{ran:?}");
    }
}

#[test]
fn step_takes_generations_and_strategies() {
    for strategy in ["copy", "in-place", "packed"] {
        let step = |n| {
            judge_with_stdin(&["step", "-n", n, "--strategy", strategy], BLINKER.as_bytes()).stdout
        };
        assert_eq!(step("0"), format!("{BLINKER}\n"));
        assert_eq!(step("3"), "[[0,0,0],[1,1,1],[0,0,0]]\n");
    }
}

#[test]
fn diff_shows_the_wrong_cells_and_their_rule() {
    let dir = tempfile::tempdir().unwrap();
    write(&dir, "board.txt", BLINKER);
    write(&dir, "right.txt", "0 0 0\r\n1 1 1\r\n0 0 0");
    write(&dir, "wrong.txt", "[[0,1,0],[1,1,0],[0,0,0]]");
    assert_eq!(judge_in(&dir, &["diff", "board.txt", "right.txt"]).code, 0);
    let wrong = judge_in(&dir, &["diff", "board.txt", "wrong.txt", "-v"]);
    assert_eq!(wrong.code, 1);
    snapshot!("report-diff", wrong.stdout);
    let board = dir.path().join("board.txt");
    assert_eq!(judge_with_stdin(&["diff", text(&board), "-"], b"000\n111\n000").code, 0);
    assert_eq!(judge(&["diff", "-", "-"]).code, 2);
}

#[test]
fn a_large_board_is_cropped_around_the_fault() {
    let dir = tempfile::tempdir().unwrap();
    let row = format!("{}\n", "0".repeat(200));
    write(&dir, "board.txt", row.repeat(200));
    let mut output = row.repeat(200).into_bytes();
    output[150 * 201 + 120] = b'1';
    write(&dir, "output.txt", output);
    snapshot!("report-cropped", judge_in(&dir, &["diff", "board.txt", "output.txt"]).stdout);
}

#[test]
fn a_thousand_failures_fit_on_a_screen() {
    let ran = judge(&["run", "--exec", "cat"]);
    assert_eq!(ran.code, 1);
    snapshot!("report-unchanged", ran.stdout);
    let report = result(&["run", "--exec", "cat", "--fail-fast", "--no-explain"]);
    assert_eq!(
        (&report["failed"], &report["failures"][0]["case"]),
        (&1.into(), &"examples/glider".into())
    );
}

#[test]
fn colour_is_for_terminals_or_on_request() {
    let coloured = |args: &[&str], variable| {
        let mut command = command(&[&["run", "--filter", "examples/"], args].concat());
        finish(command.env("CLICOLOR_FORCE", "1").env(variable, "1")).stdout.contains('\x1b')
    };
    assert!(coloured(&[], "OTHER") && coloured(&["--color", "always"], "NO_COLOR"));
    assert!(!coloured(&[], "NO_COLOR") && !coloured(&["--color", "never"], "OTHER"));
}

#[test]
fn bad_usage_and_bad_cases_exit_with_2() {
    let dir = tempfile::tempdir().unwrap();
    write(&dir, "bad.yaml", "cases:\n  - name: a\n    board: [[1]]\n    expect: [[1]]\n");
    write(&dir, "life.py", "");
    std::fs::create_dir(dir.path().join("empty")).unwrap();
    for (args, message) in [
        (&["run", "bad.yaml"][..], "bad.yaml:4"),
        (&["run", "nowhere"], "nowhere"),
        (&["run", "--filter", "no such case"], "no case"),
        (&["run", "--board", "[[2]]"], "--board"),
        (&["run", "--exec", "cat", "--batch", "--io", "grid"], "--batch"),
        (&["run", "--report", "json=nowhere/report.json"], "cannot write"),
        (&["run", "life.py"], "life-judge check"),
        (&["check", "nowhere.py"], "nowhere.py"),
        (&["check", "empty"], "no source file"),
    ] {
        let ran = judge_in(&dir, args);
        assert_eq!((ran.code, &*ran.stdout), (2, ""), "{args:?}");
        assert_has(&ran.stderr, message);
    }
}

#[test]
fn fuzz_prints_a_seed_that_repeats_it() {
    let args = [
        "run",
        "--exec",
        "cat",
        "--filter",
        "fuzz",
        "--fuzz",
        "20",
        "--format",
        "json",
        "--no-explain",
    ];
    let first = judge(&args).json();
    let again = judge(&[&args[..], &["--seed", &first["seed"].to_string()]].concat()).json();
    assert_eq!(first["cases"], 20);
    assert!(first["candidates"][0]["counterexample"].is_object(), "{first:#}");
    assert_eq!(first["candidates"][0]["counterexample"], again["candidates"][0]["counterexample"]);
    assert_ne!(first["seed"], judge(&args).json()["seed"].as_u64().unwrap());
}

#[test]
fn cases_can_be_listed_and_shown() {
    assert_eq!(judge(&["cases", "list", "--tag", "documented"]).stdout.lines().count(), 5);
    assert_has(judge(&["cases", "show", "examples/glider"]).stdout, "..#     #.#");
    assert_eq!(judge(&["cases", "show", "examples/nothing"]).code, 2);
}

#[test]
fn the_cases_that_an_audit_offers_kill_its_survivors() {
    assert_eq!(judge(&["cases", "audit"]).code, 0);
    let weak = judge(&["cases", "audit", "cases/examples.yaml"]);
    assert_eq!(weak.code, 1);
    let dir = tempfile::tempdir().unwrap();
    let more = write(&dir, "more.yaml", &weak.stdout[weak.stdout.find("cases:").unwrap()..]);
    let mended = judge(&["cases", "audit", "cases/examples.yaml", text(&more), "--format", "json"]);
    assert_eq!((mended.code, &mended.json()["survivors"]), (0, &serde_json::json!([])));
}

#[test]
fn bench_times_every_strategy_and_checks_its_results() {
    let results = judge(&["bench", "--size", "9x70", "--threads", "1", "--format", "json"]).json();
    let timings = results["timings"].as_array().unwrap();
    assert_eq!(
        timings.iter().map(|row| &row["strategy"]).collect::<Vec<_>>(),
        ["copy", "in-place", "packed", "memcpy"]
    );
    assert!(timings.iter().all(|row| row["cells_per_second"].as_f64() > Some(0.0)));
    assert_eq!(results["agree"], true);
    assert_ne!(results["vector_level"].as_str().unwrap(), "");
}

#[test]
fn completions_and_man_pages_know_the_flags() {
    assert_has(judge(&["completions", "bash"]).stdout, "--require-constant-space");
    assert_has(judge(&["man"]).stdout, ".TH life-judge 1");
    let dir = tempfile::tempdir().unwrap();
    assert_eq!(judge(&["man", text(dir.path())]).code, 0);
    assert_has(std::fs::read_to_string(dir.path().join("life-judge-check.1")).unwrap(), "contract");
}
