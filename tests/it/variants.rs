//! Life code that is no LeetCode answer: other rules, edges, names and kinds of argument.

use std::fs;

use crate::common::*;
use life_judge::{Board, Judge, Verdict};
use serde_json::{Value, json};
use tempfile::TempDir;

const HIGHLIFE_TORUS: [&str; 4] = ["--rule", "B36/S23", "--edges", "wrap"];

const GRID: &str = "\
def step(grid):
    rows, cols = len(grid), len(grid[0])
    out = [[0] * cols for _ in range(rows)]
    for y in range(rows):
        for x in range(cols):
            n = -grid[y][x]
            for v in (-1, 0, 1):
                for u in (-1, 0, 1):
                    n += grid[(y + v) % rows][(x + u) % cols]
            if n == 3 or (n == 2 and grid[y][x] == 1) or (n == 6 and grid[y][x] == 0):
                out[y][x] = 1
    return out
";

const SET: &str = "\
from collections import Counter
def gameOfLifeInfinite(live):
    near = Counter((y + v, x + u) for y, x in live for v in (-1, 0, 1) for u in (-1, 0, 1))
    cells = [p for p, n in near.items() if n == 3 or (n == 4 and p in live)]
    return iter(cells)
";

/// [`SET`] as a command. It keeps what it was given in `seen.txt`.
const SET_MAIN: &str = "
import json, sys
for line in sys.stdin:
    with open('seen.txt', 'a') as seen:
        seen.write(line)
    print(json.dumps(list(gameOfLifeInfinite({tuple(cell) for cell in json.loads(line)}))))
";

/// A folder whose `life.py` has this code, or `None` without Python.
fn python(code: &str) -> Option<TempDir> {
    let dir = TempDir::new().unwrap();
    write(&dir, "life.py", code);
    can_judge("life.py").then_some(dir)
}

fn check(dir: &TempDir, flags: &[&str]) -> Value {
    judge_in(dir, &[&["check", "life.py", "--format", "json"], flags].concat()).candidate()
}

/// The report's words, wherever its lines were broken.
fn words(ran: &Ran) -> String {
    ran.stdout.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Runs the command that a report gives to repeat its failure.
fn again(dir: &TempDir, found: &Value) -> Value {
    let line = found["counterexample"]["command"].as_str().unwrap();
    finish(shell(&format!("{line} --format json")).current_dir(dir)).candidate()
}

#[test]
fn a_variant_is_accepted_under_the_flags_that_its_advice_names() {
    let Some(dir) = python(GRID) else { return };
    let plain = check(&dir, &["--suggest", "none"]);
    assert_has(&plain["diagnosis"]["advice"], "`--rule B36/S23 --edges wrap`");
    let args = [&["check", "life.py", "--report", "json=r.json"][..], &HIGHLIFE_TORUS].concat();
    let ran = judge_in(&dir, &[&args[..], &["--snapshots", "pins"]].concat());
    assert_has(words(&ran), "ACCEPTED");
    assert_has(words(&ran), "The rule is B36/S23, on a torus");
    assert_has(words(&ran), "boards with a side under 3");
    let report: Value =
        serde_json::from_slice(&fs::read(dir.path().join("r.json")).unwrap()).unwrap();
    assert_eq!((&report["rule"], &report["edges"]), (&json!("B36/S23"), &json!("wrap")));
    for pin in fs::read_dir(dir.path().join("pins")).unwrap() {
        assert_has(
            fs::read_to_string(pin.unwrap().path()).unwrap(),
            "rule: B36/S23\nedges: wrap\n",
        );
    }
}

#[test]
fn on_a_torus_a_dead_border_is_the_mistake() {
    let right = fs::read_to_string(format!("{ROOT}/examples/right.py")).unwrap();
    let Some(dir) = python(&right) else { return };
    write(
        &dir,
        "torus.yaml",
        "edges: wrap\ncases: [{name: a, generate: {kind: random, count: 40}}]",
    );
    let found = check(&dir, &["--cases", "torus.yaml", "--suggest", "none"]);
    assert_eq!(found["diagnosis"]["id"], "border");
    assert_eq!(found["counterexample"]["board"].as_array().unwrap().len(), 3);
    // The command has no case file, so it needs the flag.
    assert_eq!(
        again(&dir, &found)["counterexample"]["expected"],
        found["counterexample"]["expected"]
    );
}

#[test]
fn a_fix_makes_the_file_right_under_the_variant() {
    let Some(dir) = python(&GRID.replace("n == 6", "n == 5")) else { return };
    let found = check(&dir, &HIGHLIFE_TORUS);
    assert_eq!(found["diagnosis"]["rule"], "B35/S23");
    assert_has(&found["fix"]["patch"], "(n == 6 and grid[y][x] == 0)");
}

#[test]
fn strategies_and_commands_follow_the_variant_of_a_case_file() {
    let dir = TempDir::new().unwrap();
    let cases = "cases: [{name: a, generate: {kind: random, count: 20}}]";
    write(&dir, "a.yaml", format!("rule: B36/S23\nedges: wrap\n{cases}"));
    let ran = judge_in(&dir, &["run", "a.yaml", "--format", "json"]);
    assert_eq!((ran.code, ran.json()["candidates"].as_array().unwrap().len()), (0, 2));
    assert_has(ran.stderr, "packed is left out");
    let run = |flags: &str| {
        let line =
            format!("life-judge run a.yaml --io rle --exec 'life-judge step --to rle {flags}'");
        finish(shell(&line).current_dir(&dir)).code
    };
    assert_eq!([run(&HIGHLIFE_TORUS.join(" ")), run("")], [0, 1]);
    assert_eq!(judge(&["run", "--edges", "none", "--rule", "B2/S"]).code, 0);
}

#[test]
fn diff_follows_the_variant() {
    let dir = TempDir::new().unwrap();
    let diff = |board: &str, output: &str, edges: &str| {
        write(&dir, "in", board);
        write(&dir, "out", output);
        judge_in(&dir, &["diff", "in", "out", "--edges", edges]).code
    };
    let (row, all) = ("000\n111\n000", "111\n111\n111");
    assert_eq!(
        [diff(row, all, "wrap"), diff(row, all, "dead"), diff("111", "111", "wrap")],
        [0, 1, 2]
    );
    let blinker = "[[0,-1],[0,0],[0,1]]";
    for (output, code) in [
        ("[[1,0],[0,0],[-1,0]]", 0),
        ("[[1,0],[0,0]]", 1),
        ("[[1,0],[0,0],[-1,0],[70,70]]", 1),
        ("[[0,1,0],[0,1,0],[0,1,0]]", 1),
    ] {
        assert_eq!(diff(blinker, output, "none"), code, "{output}");
    }
    assert_eq!(
        [diff("[]", "[]", "none"), diff("[]", "", "none"), diff(row, "[]", "none")],
        [0, 1, 2]
    );
}

#[test]
fn a_class_is_graded_under_the_variant() {
    let Some(dir) = python(GRID) else { return };
    write(&dir, "class/ann/life.py", GRID);
    write(&dir, "class/bo/life.py", SET);
    let scores = |flags: &[&str]| {
        let args = ["grade", "class", "--format", "json", "--no-explain", "--feedback", "out"];
        let report = judge_in(&dir, &[&args, flags].concat()).json();
        [0, 1].map(|row| report["candidates"][row]["score"].as_u64())
    };
    assert_eq!(scores(&["--edges", "none"]), [None, Some(100)]);
    assert_eq!(scores(&HIGHLIFE_TORUS), [Some(100), None]);
    assert_has(fs::read_to_string(dir.path().join("out/ann.txt")).unwrap(), "B36/S23");
}

#[test]
fn a_flag_that_cannot_apply_is_bad_usage() {
    let dir = TempDir::new().unwrap();
    write(&dir, "life.py", SET);
    write(&dir, "life.js", "var gameOfLife = function(board) {};");
    write(&dir, "a.yaml", "rule: B36/S23\ncases: [{name: a, board: [[1]]}]");
    for (line, reason) in [
        ("run --rule B9/S23", "only 8 neighbours"),
        ("run a.yaml --rule B3/S23", "but --rule says B3/S23"),
        ("run a.yaml --strategy packed", "only plain Life"),
        ("run --edges wrap --board 11", "side under 3"),
        ("run --exec cat --edges none --io grid", "--io"),
        ("run --exec cat --edges none --lenient", "--lenient"),
        ("run --edges none --board [[9000000000000000000,0]]", "10^15"),
        ("check life.py --edges none --rule B03/S23", "0 neighbours"),
        ("check life.py --edges none --contract in-place", "--contract"),
        ("check life.py --edges none --pass numpy", "--pass"),
        ("grade . --edges none --require-constant-space", "--require-constant-space"),
        ("check life.js --edges none", "need a Python function or a command"),
        ("check life.js --pass numpy", "no candidate is one"),
    ] {
        let ran = judge_in(&dir, &line.split(' ').collect::<Vec<_>>());
        assert_eq!((ran.code, &*ran.stdout), (2, ""), "{line}");
        assert_has(ran.stderr, reason);
    }
}

#[test]
fn on_the_plane_the_function_for_it_is_judged() {
    let Some(dir) = python(&format!("{SET}def gameOfLife(board): pass\n")) else { return };
    assert_eq!(check(&dir, &["--edges", "none"])["verdict"], "accepted");
    write(&dir, "life.py", SET);
    assert_has(&check(&dir, &[])["message"], "pass --edges none");
    write(&dir, "life.py", SET.replace("gameOfLifeInfinite", "evolve"));
    let found = check(&dir, &["--edges", "none", "--rule", "B36/S23"]);
    assert_has(&found["diagnosis"]["advice"], "`--rule B3/S23`");
}

#[test]
fn a_command_gets_pairs_at_offsets_of_every_kind() {
    let Some(dir) = python(&format!("{SET}{SET_MAIN}")) else { return };
    let run = |flags: &[&str]| {
        let args = ["run", "--exec", "python3 life.py", "--edges", "none", "--jobs", "1"];
        judge_in(&dir, &[&args, flags].concat()).code
    };
    assert_eq!([run(&["--batch"]), run(&["--filter", "examples/"])], [0, 0]);
    let seen = fs::read_to_string(dir.path().join("seen.txt")).unwrap();
    let spans: Vec<_> = (seen.lines())
        .map(|line| serde_json::from_str::<Vec<(i64, i64)>>(line).unwrap())
        .filter_map(|cells| Some((cells.first()?.0, cells.last()?.0)))
        .collect();
    const FAR: i64 = 1_000_000_000;
    assert!(spans.iter().any(|&(top, bottom)| top < 0 && bottom > 0));
    assert!(spans.iter().any(|&(top, _)| top >= FAR) && spans.iter().any(|&(top, _)| top <= -FAR));
    assert!(spans.iter().any(|&(top, bottom)| bottom - top > FAR / 2));
}

#[test]
fn losing_negative_coordinates_fails_on_a_small_pattern() {
    let code = SET.replace("iter(cells)", "[p for p in cells if min(p) >= 0]");
    let Some(dir) = python(&code) else { return };
    let found = check(&dir, &["--edges", "none"]);
    assert_eq!((&found["verdict"], &found["fix_search"]), (&json!("wrong-answer"), &Value::Null));
    assert_eq!(found["counterexample"]["board"].as_array().unwrap().len(), 3);
    assert_has(&found["in_common"], "negative coordinates");
    assert_eq!(again(&dir, &found)["counterexample"], found["counterexample"]);
    let args = ["check", "life.py", "--edges", "none", "--board", "[[0,7],[0,8],[0,9]]"];
    snapshot!("report-plane", judge_in(&dir, &args).stdout);
}

#[test]
fn filling_the_bounding_box_breaks_a_limit_on_two_cells() {
    let fills = "    rows = [y for y, _ in live] or [0]\n    grid = [0] * (max(rows) - min(rows)) ** 2\n    return";
    let Some(dir) = python(&SET.replace("    return", fills)) else { return };
    let found = check(&dir, &["--edges", "none"]);
    assert_eq!(found["verdict"], "memory-limit");
    assert_eq!(found["counterexample"]["board"].as_array().unwrap().len(), 2);
    assert_has(&found["in_common"], "far apart");
}

#[test]
fn on_the_plane_only_the_right_cells_are_accepted() {
    for (result, verdict) in [
        ("[list(p) for p in cells * 2]", "accepted"),
        ("cells + [(5, 10**12)]", "wrong-answer"),
        ("live", "wrong-answer"),
        ("None", "bad-output"),
        ("[(y + 0.5, x) for y, x in cells]", "bad-output"),
        ("[(*p, 1) for p in cells]", "bad-output"),
        ("cells + [(2**64, 0)]", "bad-output"),
    ] {
        let Some(dir) = python(&SET.replace("iter(cells)", result)) else { return };
        let found = check(&dir, &["--edges", "none", "--filter", "examples/"]);
        assert_eq!(found["verdict"], verdict, "{result}");
    }
}

#[test]
fn another_name_may_return_its_board_unless_a_contract_is_given() {
    let Some(dir) = python(GRID) else { return };
    let flags = [&HIGHLIFE_TORUS[..], &["--filter", "examples/", "--suggest", "none"]].concat();
    let found = check(&dir, &flags);
    assert_eq!(found["verdict"], "accepted");
    assert_has(&found["judged_as"], "step (line 1), by its return value");
    let strict = check(&dir, &[&flags[..], &["--contract", "in-place"]].concat());
    assert_eq!([&strict["verdict"], &again(&dir, &strict)["verdict"]], ["wrong-answer"; 2]);
}

#[test]
fn a_numpy_function_is_given_an_array() {
    let code = "\
import numpy as np
def tick(a):
    padded, (h, w) = np.pad(a, 1), np.shape(a)
    block = sum(padded[y:y + h, x:x + w] for y in range(3) for x in range(3))
    return ((block == 3) | (a == 1) & (block == 4)).astype(int)
";
    let Some(dir) = python(code).filter(|_| has_numpy()) else { return };
    assert_eq!(check(&dir, &["--pass", "numpy"])["verdict"], "accepted");
    assert_eq!(check(&dir, &[])["form"]["container"], "numpy");
    write(&dir, "life.py", code.replace("block == 4", "block == 5"));
    let found = check(&dir, &["--pass", "numpy"]);
    assert_has(&found["fix"]["patch"], "(block == 4)");
    assert_has(&found["counterexample"]["command"], "--pass numpy");
}

#[test]
fn the_active_virtual_environment_is_used_and_may_lack_numpy() {
    let Some(dir) = python(GRID) else { return };
    assert_eq!(finish(shell("python3 -m venv --without-pip env").current_dir(&dir)).code, 0);
    let mut command = command(&["check", "life.py", "--pass", "numpy"]);
    command.current_dir(&dir).env("VIRTUAL_ENV", dir.path().join("env")).env_remove("PYTHON");
    let ran = finish(&mut command);
    assert_eq!(ran.code, 3);
    assert_has(words(&ran), "numpy, which is neither installed");
    assert_has(words(&ran), "env/bin/python");
}

#[test]
fn the_library_takes_a_rule_a_torus_large_boards_and_fuzzing() {
    let seeds = |board: &Board| {
        let (rows, cols) = (board.rows(), board.cols());
        Board::from_fn(rows, cols, |row, col| {
            let at = |n: usize| {
                board.get((row + rows + n / 3 - 1) % rows, (col + cols + n % 3 - 1) % cols)
            };
            !at(4) && (0..9).filter(|&n| at(n)).count() == 2
        })
    };
    let torus = Judge::builder().rule("B2/S").wrap_edges();
    let judgement = torus.build().unwrap().check(seeds);
    assert_eq!(judgement.verdict(), Verdict::Accepted, "{judgement}");
    let flat = Judge::builder().rule("B2/S").build().unwrap();
    assert_eq!(flat.check(seeds).diagnosis(), Some("wraps-around"));

    let boards = |builder: life_judge::JudgeBuilder| {
        let mut sides = Vec::new();
        let judgement = builder.rule("B/S012345678").build().unwrap().check(|board| {
            sides.push(board.cols());
            board.clone()
        });
        assert_eq!(judgement.verdict(), Verdict::Accepted, "{judgement}");
        sides
    };
    assert_eq!(boards(Judge::builder().fuzz(50, 1)).len(), boards(Judge::builder()).len() + 50);
    assert!(boards(Judge::builder().large()).into_iter().any(|side| side > 64));

    let dir = TempDir::new().unwrap();
    let plane = write(&dir, "a.yaml", "edges: none\ncases: [{name: a, board: [[1]]}]");
    assert!(Judge::load(plane).is_err() && Judge::builder().rule("life").build().is_err());
}

/// A step with these loops, this way to read a neighbour, and this first statement.
fn life_with(rows: &str, cols: &str, neighbour: &str, first: &str) -> String {
    format!(
        "def gameOfLife(board):
    {first}
    old = [row[:] for row in board]
    h, w = len(old), len(old[0])
    for y in {rows}:
        for x in {cols}:
            n = sum({neighbour} for v in (y - 1, y, y + 1) for u in (x - 1, x, x + 1))
            board[y][x] = int(n == 3 or n == 4 and old[y][x] == 1)
"
    )
}

const CHECKED: &str = "old[v][u] if 0 <= v < h and 0 <= u < w else 0";
const WRAPPED: &str = "old[v % h][u % w]";

fn inside_only() -> String {
    life_with("range(1, h - 1)", "range(1, w - 1)", "old[v][u]", "pass")
}

#[test]
fn the_flags_that_accept_a_file_are_offered_right_under_the_verdict() {
    let needs = |side| format!("assert min(len(board), len(board[0])) >= {side}");
    for (code, flags) in [
        (life_with("range(h)", "range(w)", WRAPPED, "pass"), "--edges wrap"),
        (inside_only(), "--edges ring"),
        (life_with("range(h)", "range(h)", CHECKED, "pass"), "--size square"),
        (life_with("range(h)", "range(w)", CHECKED, &needs(4)), "--min-side 4"),
        (life_with("range(h)", "range(h)", WRAPPED, "pass"), "--edges wrap --size square"),
        (life_with("range(h)", "range(w)", WRAPPED, &needs(5)), "--edges wrap --min-side 5"),
    ] {
        let Some(dir) = python(&code) else { return };
        let args = ["check", "life.py", "--suggest", "none", "--report", "json=report.json"];
        let screen = judge_in(&dir, &args).stdout;
        let below = screen.lines().skip(1).take(2).collect::<Vec<_>>().join(" ");
        assert_has(
            below.split_whitespace().collect::<Vec<_>>().join(" "),
            &format!("add {flags}."),
        );
        let report: Value =
            serde_json::from_slice(&fs::read(dir.path().join("report.json")).unwrap()).unwrap();
        assert_eq!(report["candidates"][0]["accepted_with"], flags);
        let then = check(&dir, &flags.split(' ').collect::<Vec<_>>());
        assert_eq!(then["verdict"], "accepted", "{flags}");
    }
}

#[test]
fn no_flag_is_offered_for_a_fault_that_only_the_whole_suite_shows() {
    let rare = "if len(board) == 25: return";
    let Some(dir) = python(&life_with("range(h)", "range(w)", WRAPPED, rare)) else { return };
    let found = check(&dir, &["--suggest", "none"]);
    assert_eq!(
        (&found["verdict"], &found["accepted_with"]),
        (&json!("wrong-answer"), &Value::Null)
    );
}

#[test]
fn a_ring_is_neither_offered_nor_chosen_for_a_slip_in_a_check_of_the_bounds() {
    let slip = CHECKED.replace("0 <= v", "0 < v");
    let Some(dir) = python(&life_with("range(h)", "range(w)", &slip, "pass")) else { return };
    assert_eq!(check(&dir, &["--suggest", "none"])["accepted_with"], Value::Null);
    assert_eq!(check(&dir, &["--edges", "any", "--no-explain"])["verdict"], "wrong-answer");
}

#[test]
fn any_edges_are_the_first_that_accept_and_the_same_on_every_case() {
    let mixed = format!("({WRAPPED}) if h % 2 else ({CHECKED}) * (h != 4)");
    for (code, verdict, edges) in [
        (life_with("range(h)", "range(w)", CHECKED, "pass"), "accepted", Some("dead")),
        (life_with("range(h)", "range(w)", WRAPPED, "pass"), "accepted", Some("wrap")),
        (inside_only(), "accepted", Some("ring")),
        (life_with("range(h)", "range(w)", &mixed, "pass"), "wrong-answer", None),
    ] {
        let Some(dir) = python(&code) else { return };
        let found = check(&dir, &["--edges", "any", "--suggest", "none"]);
        assert_eq!(found["verdict"], verdict);
        match edges {
            Some(edges) => assert_eq!(found["edges"], edges),
            None => assert_eq!(again(&dir, &found)["verdict"], verdict),
        }
    }
}

#[test]
fn a_mistake_inside_a_ring_is_shrunk_and_named_without_the_ring() {
    let Some(dir) = python(&inside_only().replace("n == 4 and", "n == 5 and")) else { return };
    let found = check(&dir, &["--edges", "ring", "--min-side", "6", "--suggest", "none"]);
    assert_eq!(found["diagnosis"]["id"], "wrong-rule");
    let board = found["counterexample"]["board"].as_array().unwrap();
    assert_eq!((board.len(), board[0].as_array().unwrap().len()), (6, 6));
    assert_eq!(again(&dir, &found)["verdict"], "wrong-answer");
}

#[test]
fn a_command_and_diff_get_the_ring_too() {
    let ran = result(&["run", "--exec", "cat", "--edges", "ring", "--board", "[[1,1],[1,1]]"]);
    assert_eq!(ran["boards"][0]["printed"], "[[0,0,0,0],[0,1,1,0],[0,1,1,0],[0,0,0,0]]");
    assert_eq!(ran["verdict"], "accepted");
    let dir = TempDir::new().unwrap();
    write(&dir, "given", "00000\n01110\n00000\n");
    for (output, code) in [("11111\n10101\n11111\n", 0), ("010\n", 1), ("00000\n01110\n00000\n", 1)]
    {
        write(&dir, "output", output);
        assert_eq!(judge_in(&dir, &["diff", "given", "output", "--edges", "ring"]).code, code);
    }
}

#[test]
fn code_with_a_constant_size_fails_once_any_size_is_asked_for() {
    let code = "SIZE = 8\n".to_owned()
        + &life_with("range(SIZE)", "range(SIZE)", CHECKED, "pass")
            .replace("gameOfLife", "step")
            .replace("len(old), len(old[0])", "SIZE, SIZE");
    let Some(dir) = python(&code) else { return };
    assert_eq!(check(&dir, &[])["verdict"], "accepted");
    let found = check(&dir, &["--size", "any", "--suggest", "none"]);
    assert!(matches!(found["verdict"].as_str(), Some("wrong-answer" | "runtime-error")), "{found}");
    assert_has(&found["counterexample"]["command"], "--size any");
}
