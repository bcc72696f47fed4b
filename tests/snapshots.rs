//! `--snapshots` and `accept`.

mod common;

use std::fs;

use common::*;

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
