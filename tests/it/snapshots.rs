//! `--snapshots` and `accept`.

use std::fs;

use crate::common::*;

const CASES: &str = "cases:\n  - name: pair\n    board: [[1,1]]\n";

#[test]
fn the_projects_own_snapshots_match_and_stay_untouched() {
    let dir = tempfile::tempdir().unwrap();
    for entry in fs::read_dir(format!("{ROOT}/snapshots")).unwrap().map(Result::unwrap) {
        fs::copy(entry.path(), dir.path().join(entry.file_name())).unwrap();
    }
    let ran = judge(&["run", "cases/", "--snapshots", text(dir.path())]);
    assert_eq!(ran.code, 0, "{ran:#?}");
}

#[test]
fn a_snapshot_is_written_as_new_then_accepted_then_compared() {
    let dir = tempfile::tempdir().unwrap();
    write(&dir, "mine.yaml", CASES);
    let run = || judge_in(&dir, &["run", "mine.yaml", "--exec", "cat", "--snapshots", "snapshots"]);
    let accepted = dir.path().join("snapshots/cases-mine.snap");
    assert_eq!(run().code, 1);
    assert!(!accepted.exists());
    assert_has(
        judge_in(&dir, &["accept"]).stdout,
        "candidate-cat.snap, which pins a failing verdict: wrong-answer",
    );
    assert_eq!(run().code, 0, "a known-wrong candidate can be pinned");

    let pinned = fs::read_to_string(&accepted).unwrap();
    write(&dir, "mine.yaml", CASES.replace("1,1", "1,0"));
    let changed = run();
    assert_eq!(changed.code, 1);
    assert_has(&changed.stdout, "-  ##  ->  ..\n    +  #.  ->  ..");
    assert_eq!(fs::read_to_string(&accepted).unwrap(), pinned);

    write(&dir, "mine.yaml", CASES);
    fs::write(&accepted, pinned.replace('\n', "\r\n")).unwrap();
    assert_eq!(run().code, 0);
    assert_has(judge_in(&dir, &["accept"]).stdout, "No snapshot is pending");
    fs::write(&accepted, "").unwrap();
    assert_has(run().stdout, "is damaged");
}

#[test]
fn snapshots_hold_no_absolute_path_and_never_a_judge_error() {
    let dir = tempfile::tempdir().unwrap();
    let (cases, solution) =
        (write(&dir, "mine.yaml", CASES), write(&dir, "life.py", "def gameOfLife(board): pass"));
    let step = format!("{} step", shlex::try_quote(BINARY).unwrap());
    let mut command = command(&[
        "run",
        text(&cases),
        "--exec",
        &step,
        "--solution",
        text(&solution),
        "--snapshots",
        "pins",
    ]);
    assert_eq!(finish(command.current_dir(&dir).env("PYTHON", "no-such-python")).code, 3);
    let written: Vec<_> = fs::read_dir(dir.path().join("pins"))
        .unwrap()
        .map(|entry| fs::read_to_string(entry.unwrap().path()).unwrap())
        .collect();
    assert_eq!(written.len(), 2);
    assert_has(written.concat(), "candidate: life-judge step\n");
    assert!(!written.concat().contains(text(dir.path())));
}

#[test]
fn a_partial_or_unrepeatable_run_is_refused() {
    let dir = tempfile::tempdir().unwrap();
    for flags in [
        &["--filter", "glider"][..],
        &["--tag", "documented"],
        &["--board", "1"],
        &["--fail-fast"],
        &["--fuzz", "5"],
        &["--exec", "cat", "--exec", "cat"],
    ] {
        assert_eq!(
            judge_in(&dir, &[&["run", "--snapshots", "pins"], flags].concat()).code,
            2,
            "{flags:?}"
        );
    }
    assert!(!dir.path().join("pins").exists());
}

/// Pins what `args` give, in the folder `pins`.
fn pin(dir: &tempfile::TempDir, args: &[&str]) {
    assert_eq!(compare(dir, args).code, 1);
    assert_eq!(judge_in(dir, &["accept", "pins"]).code, 0);
}

fn compare(dir: &tempfile::TempDir, args: &[&str]) -> Ran {
    judge_in(dir, &[&["run", "mine.yaml", "--no-explain", "--snapshots", "pins"], args].concat())
}

#[test]
fn one_wrong_answer_for_another_is_a_change() {
    let dir = tempfile::tempdir().unwrap();
    write(&dir, "mine.yaml", CASES);
    let args = ["--exec", "cat answer"];
    write(&dir, "answer", "[[1,0]]");
    pin(&dir, &args);
    write(&dir, "answer", "1 0\n");
    assert_eq!(compare(&dir, &args).code, 0, "the same board, written another way");
    write(&dir, "answer", "[[0,1]]");
    let changed = compare(&dir, &args);
    assert_eq!(changed.code, 1);
    assert_has(changed.stdout, "+wrong answers: ");
}

#[test]
fn a_file_is_pinned_under_one_name_until_it_goes() {
    if !can_judge("a.py") {
        return;
    }
    let dir = tempfile::tempdir().unwrap();
    let add = |name| write(&dir, name, "def gameOfLife(board): pass");
    write(&dir, "mine.yaml", CASES);
    let (_, second) = (add("subs/a.py"), add("subs/b.py"));
    pin(&dir, &["--solution", "./subs"]);
    let args = ["--solution", "subs"];
    assert_eq!(compare(&dir, &args).code, 0);

    let passing_by = add("subs/c.py");
    assert_eq!(compare(&dir, &args).code, 1);
    fs::remove_file(passing_by).unwrap();
    let foreign = write(&dir, "pins/other.snap.new", "");
    assert_eq!(compare(&dir, &args).code, 0);
    fs::remove_file(foreign).expect("another tool's file is left alone");
    assert_has(judge_in(&dir, &["accept", "pins"]).stdout, "No snapshot is pending");

    let only_one = compare(&dir, &["--solution", "subs/a.py"]);
    assert_eq!(only_one.code, 0);
    assert_has(only_one.stdout, "not part of this run: subs/b.py");
    fs::remove_file(second).unwrap();
    let gone = compare(&dir, &args);
    assert_eq!(gone.code, 1);
    assert_has(gone.stdout, "pins a file that has gone");
}
