//! Cases of several steps: for strategies, commands, solutions and the library.

use crate::common::*;
use life_judge::{Board, Judge, Verdict};
use serde_json::{Value, json};
use tempfile::TempDir;

const GLIDER: &str = "[[0,1,0,0,0],[0,0,1,0,0],[1,1,1,0,0],[0,0,0,0,0],[0,0,0,0,0]]";

fn step(board: &Board) -> Board {
    Board::from_fn(board.rows(), board.cols(), |row, col| {
        let rows = row.saturating_sub(1)..=row + 1;
        let block = rows.flat_map(|r| (col.saturating_sub(1)..=col + 1).map(move |c| (r, c)));
        let live = block.filter(|&(r, c)| board.get(r, c)).count();
        live == 3 || (live == 4 && board.get(row, col))
    })
}

fn after(board: &Board, steps: u64) -> Board {
    (0..steps).fold(board.clone(), |board, _| step(&board))
}

fn cleared(board: &Board) -> Board {
    Board::from_fn(board.rows(), board.cols(), |_, _| false)
}

#[test]
fn the_strategies_pass_the_long_runs_under_every_kind_of_edges() {
    let ran = judge(&["run", "--long", "--tag", "long", "-q"]);
    assert_eq!(ran.code, 0, "{ran:?}");
    for edges in ["wrap", "ring", "none"] {
        let args = ["--tag", "documented", "--steps", "9", "--edges", edges, "--rule", "B36/S23"];
        assert_eq!(judge(&[&["run"], &args[..]].concat()).code, 0, "{edges}");
    }
}

#[test]
fn expect_is_the_board_after_all_the_steps() {
    let dir = TempDir::new().unwrap();
    let run = |entry: &str| {
        write(&dir, "a.yaml", format!("- {{name: bar, board: ['000', '111', '000'], {entry}}}"));
        judge_in(&dir, &["run", "a.yaml"])
    };
    assert_eq!(run("steps: 2, expect: ['000', '111', '000']").code, 0);
    assert_has(run("steps: 3, expect: ['000', '111', '000']").stderr, "is live after 3 steps");
    assert_has(run("steps: 0").stderr, "`steps` is 0");
    assert_has(run("steps: 2, generations: 3").stdout, "on 3 cases");
    assert_has(judge_in(&dir, &["cases", "export", "out", "a.yaml"]).stderr, "--steps");
    assert_eq!(judge_in(&dir, &["cases", "export", "out", "a.yaml", "--steps", "2"]).code, 0);
    assert_eq!(judge_in(&dir, &["run", "out", "--steps", "2"]).code, 0);
    assert_has(judge(&["cases", "schema"]).stdout, "\"steps\"");
}

#[test]
fn a_function_of_one_step_is_run_again_on_its_own_answer() {
    let dir = TempDir::new().unwrap();
    let file = write(&dir, "a.yaml", format!("- {{name: glider, board: {GLIDER}, steps: 30}}"));
    let judge = Judge::load(file).unwrap();
    let mut seen = Vec::new();
    let judgement = judge.check(|board| {
        seen.push(board.clone());
        step(board)
    });
    assert_eq!(judgement.verdict(), Verdict::Accepted);
    assert_eq!(seen, Vec::from_iter((0..30).map(|steps| after(&GLIDER.parse().unwrap(), steps))));

    // The glider first touches the last row in generation 5, so the step from there goes wrong.
    let touches = |board: &Board| (0..board.cols()).any(|col| board.get(board.rows() - 1, col));
    let judgement = judge.check(|board| if touches(board) { cleared(board) } else { step(board) });
    assert_has(&judgement, "The first wrong generation of a/glider is generation 6.");
    assert_eq!(judgement.steps(), Some(1));
    assert_eq!(judgement.counterexample(), Some(&"[[1,1,1]]".parse().unwrap()));
}

#[test]
fn a_function_that_takes_a_count_gets_a_second_step_unasked() {
    let forgets = |board: &Board, steps| if steps == 1 { step(board) } else { cleared(board) };
    let judgement = Judge::standard().check_steps(forgets);
    assert_eq!((judgement.verdict(), judgement.steps()), (Verdict::WrongAnswer, Some(2)));
    assert_has(&judgement, "something is carried");
    let one_step = Judge::builder().steps(1).build().unwrap();
    assert_eq!(one_step.check_steps(forgets).verdict(), Verdict::Accepted);
    assert_has(Judge::standard().check_steps(after), "1,607 cases passed");
}

#[test]
fn the_first_wrong_generation_is_found_even_if_later_ones_are_right() {
    let judge = Judge::builder().steps(40).build().unwrap();
    let judgement = judge.check_steps(|board, steps| match steps {
        7 | 33.. => Board::from_fn(board.rows(), board.cols(), |_, _| true),
        _ => after(board, steps),
    });
    assert_has(&judgement, "is generation 7.");
    assert_eq!(judgement.steps(), Some(7));
    assert_eq!(judgement.counterexample(), Some(&"[[0]]".parse().unwrap()));
}

#[test]
fn a_solution_and_a_batch_command_take_many_steps() {
    if !can_judge("life.py") {
        return;
    }
    let flags = ["--steps", "20", "--tag", "documented"];
    assert_eq!(
        result(&[&["check", "examples/right.py"], &flags[..]].concat())["verdict"],
        "accepted"
    );
    let wrong = result(&[&["check", "examples/wrong.py"], &flags[..]].concat());
    assert_eq!(wrong["diagnosis"]["id"], "wraps-around");
    assert_eq!(wrong["counterexample"]["steps"], 1);
    let unchanged = result(&["run", "--exec", "cat", "--batch", "--board", GLIDER, "--steps", "5"]);
    assert_eq!(
        unchanged["failures"],
        json!([{"case": "board/given", "verdict": "wrong-answer", "generation": 1}])
    );
}

#[test]
fn diff_takes_the_board_after_several_steps() {
    let dir = TempDir::new().unwrap();
    write(&dir, "board", GLIDER);
    write(&dir, "output", after(&GLIDER.parse().unwrap(), 4).to_string());
    let diff = |steps| judge_in(&dir, &["diff", "board", "output", "--steps", steps]);
    assert_eq!(diff("4").code, 0);
    assert_has(diff("3").stdout, "at generation 3");
    assert_has(diff("3").stdout, "input      gen 2      expected   yours");
    write(&dir, "board", "[[0,1],[1,2],[2,0],[2,1],[2,2]]");
    write(&dir, "output", "[[2,3],[3,4],[4,2],[4,3],[4,4]]");
    let on_plane = |steps| {
        let args =
            ["diff", "board", "output", "--edges", "none", "--format", "json", "--steps", steps];
        judge_in(&dir, &args).candidate()["verdict"].take()
    };
    assert_eq!([on_plane("8"), on_plane("4")], ["accepted", "wrong-answer"].map(Value::from));
}

#[test]
fn a_snapshot_pins_the_steps() {
    let dir = TempDir::new().unwrap();
    write(&dir, "a.yaml", "- {name: block, board: ['11', '11'], steps: 2}");
    let run = || judge_in(&dir, &["run", "a.yaml", "--strategy", "packed", "--snapshots", "pins"]);
    run();
    judge_in(&dir, &["accept", "pins"]);
    assert_eq!(run().code, 0);
    write(&dir, "a.yaml", "- {name: block, board: ['11', '11'], steps: 3}");
    assert_has(run().stdout, "+  steps: 3");
}
