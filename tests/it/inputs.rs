//! Boards and case files through the real binary.

use crate::common::{assert_has, judge, judge_in, judge_with_stdin, write};
use tempfile::TempDir;

const FORMATS: [&str; 6] = ["json", "grid", "digits", "art", "cells", "rle"];

#[test]
fn step_reads_what_it_writes_in_every_format() {
    for format in FORMATS {
        let there = judge_with_stdin(&["step", "--to", format], b"....\n###.\n....\n....");
        let back = judge_with_stdin(&["step"], there.stdout.as_bytes());
        assert_eq!(back.stdout, "[[0,0,0,0],[1,1,1,0],[0,0,0,0],[0,0,0,0]]\n", "{format}");
    }
}

#[test]
fn a_pasted_board_saved_by_powershell_reads_everywhere() {
    let folder = TempDir::new().unwrap();
    let utf16 = |text: &str| Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes));
    write(&folder, "board.txt", utf16("\u{feff}Input: board = [[1,1],[1,0]]\r\n"));
    write(&folder, "output.txt", utf16("\u{feff}1 1\r\n1 1\r\n"));
    write(&folder, "cases.YML", utf16("\u{feff}- name: a\r\n  file: board.txt\r\n"));
    assert_eq!(judge_in(&folder, &["step", "board.txt"]).stdout, "[[1,1],[1,1]]\n");
    assert_eq!(judge_in(&folder, &["diff", "board.txt", "output.txt"]).code, 0);
    let ran = judge_in(&folder, &["run", "board.txt", "cases.YML", "--format", "json"]);
    assert_eq!((ran.code, &ran.candidate()["passed"]), (0, &2.into()));
}

#[test]
fn only_lenient_takes_a_board_from_other_text_and_only_the_last() {
    let folder = TempDir::new().unwrap();
    write(&folder, "board", "11\n10");
    for (output, strict, lenient) in [
        ("Next state:\n11\n11\n", "bad-output", "accepted"),
        ("11\n10\n11\n11\n", "bad-output", "accepted"),
        ("[[1,1],[1,1]]\n[[1,1],[1,0]]\n", "bad-output", "wrong-answer"),
        ("[[1,1],[1,1]]\n[[1,1],[1,3]]\n", "bad-output", "bad-output"),
        ("[[1,1],[1,1]]\n[[1,1]]\n", "bad-output", "bad-output"),
    ] {
        write(&folder, "output", output);
        let args = ["diff", "board", "output", "--format", "json", "--lenient"];
        assert_eq!(judge_in(&folder, &args[..5]).candidate()["verdict"], strict, "{output}");
        assert_eq!(judge_in(&folder, &args).candidate()["verdict"], lenient, "{output}");
    }
}

#[test]
fn a_bad_board_exits_2_with_its_place() {
    let ran = judge_with_stdin(&["step"], b"0 1 0\n0 2 1\n");
    assert_eq!((ran.code, ran.stdout.as_str()), (2, ""));
    assert_has(&ran.stderr, "<stdin>:2:3: `2` is not a cell");
    assert_has(&ran.stderr, "2 | 0 2 1");
    assert_has(judge(&["run", "--board", "[]"]).stderr, "--board:1:1: the board is empty");
}

#[test]
fn one_run_reports_every_bad_case_file() {
    let folder = TempDir::new().unwrap();
    write(&folder, "c/a.yaml", "cases:\n  - name: a\n    board: [[1]]\n    expect: [[1]]\n");
    write(&folder, "c/b.yaml", "cases:\n  - name: a\n    board: [[1]]\n    expected: [[0]]\n");
    let ran = judge_in(&folder, &["run", "c"]);
    assert_eq!((ran.code, ran.stdout.as_str()), (2, ""));
    assert_has(&ran.stderr, "c/a.yaml:4:13: `expect` disagrees with the oracle");
    assert_has(&ran.stderr, "c/b.yaml:4:5: unknown key `expected`");
}

#[test]
fn a_pipe_is_read_if_it_has_a_writer_and_refused_if_not() {
    let ran = judge_with_stdin(&["cases", "list", "/dev/stdin"], b"- {name: a, board: [[1]]}");
    assert_has(ran.stdout, "stdin/a");
    let folder = TempDir::new().unwrap();
    rustix::fs::mkfifoat(rustix::fs::CWD, folder.path().join("x.yaml"), rustix::fs::Mode::RWXU)
        .unwrap();
    for (args, reason) in [
        (["run", "x.yaml"], "nothing was written to it"),
        (["step", "x.yaml"], "nothing was written to it"),
        (["run", "."], "not a regular file"),
    ] {
        let ran = judge_in(&folder, &args);
        assert_eq!(ran.code, 2);
        assert_has(ran.stderr, reason);
    }
}

#[test]
fn an_exported_folder_is_a_suite() {
    let folder = TempDir::new().unwrap();
    let export = ["cases", "export", "t", "--to", "grid", "--tag", "documented"];
    assert_eq!(judge_in(&folder, &export).code, 0);
    let answer = std::fs::read_to_string(folder.path().join("t/2-examples-becomes-a-block.out"));
    assert_eq!(answer.unwrap(), "2 2\n1 1\n1 1\n");
    assert_eq!(judge_in(&folder, &["run", "t", "--format", "json"]).candidate()["passed"], 5);
}

#[test]
fn cases_are_listed_and_shown_by_id() {
    let listed = judge(&["cases", "list"]).stdout;
    assert!(listed.starts_with("examples/glider "));
    assert_eq!(listed, judge(&["cases", "list", "cases/"]).stdout);
    let shown = judge(&["cases", "show", "oscillators/toad/1", "--to", "art"]).stdout;
    assert_eq!(shown, "..#.\n#..#\n#..#\n.#..\n");
    assert_eq!(judge(&["cases", "list", "--filter", "no such id"]).code, 2);
    assert_eq!(judge(&["cases", "schema"]).json()["title"], "life-judge case file");
}

#[test]
fn step_follows_the_rule_and_the_edges_or_says_why_not() {
    let step = |flags: &[&str], board: &str| {
        judge_with_stdin(&[&["step", "--to", "digits"], flags].concat(), board.as_bytes())
    };
    assert_eq!(step(&["--rule", "B36/S23"], "111\n000\n111").stdout, "010\n010\n010\n");
    let torus = "x = 4, y = 4, rule = B3/S23:T4,4\n3o!";
    assert_eq!(step(&["--edges", "wrap"], torus).stdout, "0100\n0100\n0000\n0100\n");
    for (flags, board, reason) in [
        (&[][..], torus, "pass --edges wrap"),
        (&["--edges", "none"], "1", "cannot take --edges none"),
        (&["--edges", "wrap"], "11", "at least 3 x 3"),
        (&["--rule", "B2/S", "--strategy", "packed"], "1", "only plain Life"),
    ] {
        let ran = step(flags, board);
        assert_eq!(ran.code, 2, "{flags:?}");
        assert_has(ran.stderr, reason);
    }
}

#[test]
fn cases_are_shown_exported_and_pinned_under_their_variant() {
    let listed = judge(&["cases", "list", "--tag", "documented", "--edges", "wrap"]);
    assert_eq!(listed.stdout.lines().count(), 4);
    assert_has(listed.stderr, "left out 1 board with a side under 3");

    let file = "rule: B36/S23\ncases: [{name: a, board: ['111', '000', '111']}]";
    let shown = judge_with_stdin(&["cases", "show", "stdin/a", "/dev/stdin"], file.as_bytes());
    assert_has(shown.stdout, "...     .#.");

    let folder = TempDir::new().unwrap();
    write(&folder, "x.yaml", file);
    assert_eq!(judge_in(&folder, &["cases", "export", "t", "x.yaml", "--to", "rle"]).code, 0);
    assert_eq!(judge_in(&folder, &["cases", "list", "t", "--rule", "23/36"]).code, 0);
    assert_eq!(judge_in(&folder, &["cases", "list", "t"]).code, 2);

    judge_in(&folder, &["run", "x.yaml", "--exec", "cat", "--no-explain", "--snapshots", "pins"]);
    let pinned = |name| std::fs::read_to_string(folder.path().join("pins").join(name)).unwrap();
    assert_has(pinned("cases-x.snap.new"), "rule: B36/S23\nedges: dead\n");
    assert_has(pinned("cases-x.snap.new"), "...      .#.");
    assert_has(pinned("candidate-cat.snap.new"), "rule: B36/S23\n");
}
