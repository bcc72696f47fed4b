//! Commands with arguments and characters of their own, and the ordinary things that they print.

use crate::common::*;
use tempfile::TempDir;

const FEW: [&str; 2] = ["--tag", "documented"];
const BLINKER: &str = "[[0,0,0],[1,1,1],[0,0,0]]";

fn run(command: &str, flags: &[&str]) -> serde_json::Value {
    let command = command.replace("JUDGE", &shlex::try_quote(BINARY).unwrap());
    result(&[&["run", "--exec", &command], flags].concat())
}

#[test]
fn a_command_gets_a_file_and_its_steps_in_the_sandbox_too() {
    let command = "JUDGE step {file} -n {steps} --to art --dead - --live @";
    let flags =
        [&FEW[..], &["--io", "art", "--dead", "-", "--live", "@", "--steps", "50"]].concat();
    assert_eq!(run(command, &flags)["verdict"], "accepted");
    if has_sandbox() {
        assert_eq!(run(command, &[&flags[..], &["--sandbox"]].concat())["verdict"], "accepted");
    }
}

#[test]
fn the_sides_and_the_steps_are_numbers_and_other_braces_stay() {
    let found =
        run("echo {rows}x{cols} {steps} ${rows} {x}", &["--board", "[[0,0]]", "--steps", "9"]);
    assert_eq!(found["boards"][0]["printed"], "1x2 9 ${rows} {x}");
}

#[test]
fn a_board_is_one_argument_that_no_shell_reads() {
    let symbols = ["--io", "art", "--dead", "$(echo no)", "--live", "*'\"; "];
    for command in [
        "printf '%s\\n' {board}",
        r#"sh -c "printf '%s\n' {board}""#,
        r#"sh -c "printf '%s\n' '{board}'""#,
        r#"sh -ec 'printf "%s\n" "{board}"'"#,
        "sh -c 'cat {file}'",
    ] {
        let found = run(command, &[&symbols[..], &["--board", "[[1,1,0],[1,1,0]]"]].concat());
        assert_eq!(found["verdict"], "accepted", "{command}: {found}");
    }
}

#[test]
fn the_file_is_gone_after_the_run_and_may_lie_in_any_folder() {
    let dir = TempDir::new().unwrap();
    let temporary = dir.path().join("a b;$c");
    std::fs::create_dir(&temporary).unwrap();
    let mut judge = command(&["run", "--exec", "sh -c 'cat {file}'", "--board", "[[0]]"]);
    assert_eq!(finish(judge.env("TMPDIR", &temporary)).code, 0);
    assert_eq!(std::fs::read_dir(&temporary).unwrap().count(), 0);
}

#[test]
fn a_fault_in_the_second_generation_of_a_command_is_found() {
    // From its second step on, it has another rule.
    let command = r#"sh -c '"$0" step {file} | "$0" step -n $(({steps} - 1)) --rule B3/S2' JUDGE"#;
    assert_eq!(run(command, &FEW)["verdict"], "accepted");
    let found = run(command, &["--board", "[[0,0,0,0],[0,1,1,0],[0,1,1,0]]", "--steps", "30"]);
    assert_eq!(found["failures"][0]["generation"], 2);
    assert_eq!(found["counterexample"]["steps"], 2);
    let again = found["counterexample"]["command"].as_str().unwrap();
    assert_has(again, "--steps 2 --board");
    assert_eq!(finish(&mut shell(again)).code, 1);
}

#[test]
fn a_batch_command_can_be_told_its_steps() {
    let command =
        r#"sh -c 'while read -r board; do echo "$board" | "$0" step -n {steps}; done' JUDGE"#;
    assert_eq!(
        run(command, &[&FEW[..], &["--batch", "--steps", "7"]].concat())["verdict"],
        "accepted"
    );
    assert_has(judge(&["run", "--exec", "cat {file}", "--batch"]).stderr, "cannot go with {file}");
}

#[test]
fn characters_of_its_own_are_tried_and_offered() {
    let drawn = run("JUDGE step --to art --dead _ --live @", &FEW);
    assert_eq!(drawn["accepted_with"], "--dead _ --live @");
    // This one reads its own characters too, so it takes all of ours for dead cells.
    let command =
        r#"sh -c 'sed "s/[.#]/-/g" | "$0" step --to art --dead - --live @ --edges wrap' JUDGE"#;
    let both_ways = run(command, &[&FEW[..], &["--io", "art"]].concat());
    assert_eq!(both_ways["accepted_with"], "--dead - --live @ --edges wrap");

    let dir = TempDir::new().unwrap();
    write(&dir, "board", "[[0,1,0],[0,1,0],[0,1,0]]");
    write(&dir, "output", "---\n***\n---\n");
    let diff = |flags: &[&str]| judge_in(&dir, &[&["diff", "board", "output"], flags].concat());
    for flags in [&[][..], &["--lenient"]] {
        assert_has(diff(flags).stdout, "add --dead - --live '*'");
        assert!(!diff(flags).stdout.contains("1 x 3"));
    }
    assert_eq!(diff(&["--dead", "-", "--live", "*"]).code, 0);
    assert_eq!(diff(&["--dead", "*", "--live", "-"]).code, 1);
    assert_eq!(diff(&["--dead", "#"]).code, 2);
}

#[test]
fn step_reads_and_draws_blank_and_wide_cells() {
    let flags = ["step", "--to", "art", "--dead", "  ", "--live", "██"];
    assert_eq!(judge_with_stdin(&flags, "\n██████\n\n".as_bytes()).stdout, "  ██  \n".repeat(3));
}

#[test]
fn colours_and_numpy_scalars_need_no_lenient() {
    let dir = TempDir::new().unwrap();
    write(&dir, "board", BLINKER);
    let row = |cells: [&str; 3]| format!("[{}]", cells.join(", "));
    for output in [
        "\x1b[2J\x1b[H".to_owned() + &".\x1b[1;32m#\x1b[0m.\n".repeat(3),
        row([&*row(["np.int64(0)", "np.uint8(1)", "np.float64(0.0)"]); 3]),
        row([&*row(["np.False_", "np.True_", "np.False_"]); 3]),
    ] {
        write(&dir, "output", &output);
        assert_eq!(judge_in(&dir, &["diff", "board", "output"]).code, 0, "{output}");
    }
    write(&dir, "output", row([&*row(["np.int64(0)", "np.int64(2)", "np.int64(0)"]); 3]));
    assert_has(judge_in(&dir, &["diff", "board", "output"]).stdout, "holds 2");
}

#[test]
fn the_settings_of_a_kattis_package_are_passed_over() {
    let dir = TempDir::new().unwrap();
    write(&dir, "problem.yaml", "name: Life\nlimits:\n  time_limit: 2\n");
    write(&dir, "data/sample/1.in", "1 3\n1 1 1\n");
    write(&dir, "data/sample/1.ans", "0 1 0\n");
    write(&dir, "data/sample/1.yaml", "description: a bar\n");
    write(&dir, "data/secret/test_group.yaml", "max_score: 30\n");
    assert_has(judge_in(&dir, &["run", "."]).stdout, "on 1 case");
    write(&dir, "data/sample/1.yaml", "case:\n- {name: a, board: [[1]]}\n");
    assert_has(judge_in(&dir, &["run", "."]).stderr, "did you mean `cases`?");
}

#[test]
fn a_snapshot_whose_case_file_has_gone_is_named() {
    let dir = TempDir::new().unwrap();
    let run = || judge_in(&dir, &["run", "mine", "--strategy", "copy", "--snapshots", "pins"]);
    write(&dir, "mine/kept.json", BLINKER);
    let gone = write(&dir, "mine/gone.json", BLINKER);
    run();
    judge_in(&dir, &["accept", "pins"]);
    assert!(!run().stdout.contains("cases-gone.snap"));
    std::fs::remove_file(gone).unwrap();
    assert_has(run().stdout, "pins/cases-gone.snap");
}
