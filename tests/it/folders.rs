//! A folder of submissions, the recipe for several machines, `new` and `--watch`.

use std::fs;
use std::io::Write;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::{Command, Stdio};

use crate::common::*;
use rustix::process::{Pid, Signal, kill_process};
use serde_json::json;
use tempfile::TempDir;

fn copy(dir: &TempDir, from: &str, to: &str) {
    write(dir, to, fs::read(format!("{ROOT}/{from}")).unwrap());
}

fn submissions() -> TempDir {
    let dir = tempfile::tempdir().unwrap();
    copy(&dir, "examples/right.py", "submissions/a/life.py");
    copy(&dir, "examples/wrong.py", "submissions/b/it's life.py");
    copy(&dir, "examples/wrong.py", "submissions/c.py");
    write(&dir, "submissions/d.py", "def gameOfLife(board:");
    dir
}

#[test]
fn one_bad_file_never_stops_the_rest() {
    if !can_judge(".py") {
        return;
    }
    let dir = submissions();
    let at = |name| dir.path().join("submissions").join(name);
    write(&dir, "submissions/e.py", "import time\ndef gameOfLife(board):\n    time.sleep(60)\n");
    symlink("nowhere", at("f.py")).unwrap();
    rustix::fs::mkfifoat(rustix::fs::CWD, at("g.py"), rustix::fs::Mode::RWXU).unwrap();
    write(&dir, "submissions/h.py", [0xff, 0, 1, 2]);
    symlink(".", at("loop")).unwrap();
    fs::set_permissions(
        write(&dir, "submissions/notes.txt", "About the gameOfLife function."),
        fs::Permissions::from_mode(0o755),
    )
    .unwrap();

    let ran = judge_in(
        &dir,
        &[
            "check",
            "submissions",
            "--filter",
            "examples/",
            "--time-limit",
            "200ms",
            "--suggest",
            "none",
            "--report",
            "json=report.json",
        ],
    );
    assert_eq!(ran.code, 1);
    assert_has(
        &ran.stdout,
        "1 of 8 candidates accepted, on 5 cases\n    4  build-error\n    2  wraps-around\n    1  time-limit",
    );
    let report: serde_json::Value =
        serde_json::from_slice(&fs::read(dir.path().join("report.json")).unwrap()).unwrap();
    assert_eq!(report["passed_over"], json!(["submissions/loop", "submissions/notes.txt"]));
    assert_eq!(report["candidates"][1]["name"], "submissions/b/it's life.py");
}

#[test]
fn check_and_grade_leave_out_the_same_folders_of_tools() {
    if !can_judge(".py") {
        return;
    }
    let dir = tempfile::tempdir().unwrap();
    copy(&dir, "examples/right.py", "class/ann/life.py");
    write(&dir, "class/ann/py3/pyvenv.cfg", "home = /usr/bin\n");
    for folder in ["venv", ".venv", "node_modules", "py3/bin", "py3/lib/site-packages"] {
        copy(&dir, "examples/wrong.py", &format!("class/ann/{folder}/life.py"));
    }
    for command in [&["check"][..], &["grade", "--one"]] {
        let args = [command, &["class/ann", "--filter", "examples/", "--format", "json"]].concat();
        let report = judge_in(&dir, &args).json();
        let [only] = &report["candidates"].as_array().unwrap()[..] else { panic!("{report:#}") };
        assert_eq!(only["verdict"], "accepted", "{only:#}");
    }
}

#[test]
fn the_documented_recipe_for_several_machines_gives_the_same_rows() {
    if !(can_judge(".py") && toolbox::require("parallel")) {
        return;
    }
    let page = fs::read_to_string(format!("{ROOT}/docs/classroom.md")).unwrap();
    let recipe = page
        .split("```sh\n")
        .find(|rest| rest.starts_with("find "))
        .unwrap()
        .split("```")
        .next()
        .unwrap();
    // `:` is GNU parallel's name for this machine.
    let local = recipe.replace("--sshloginfile hosts.txt", "--sshlogin :").replace("-n 20", "-n 2");
    assert!(!local.contains("hosts.txt") && local.contains("-n 2 "));
    let dir = submissions();
    let ran = finish(
        shell(&local).current_dir(&dir).env("HOME", dir.path()).env("PYTHON", real_python()),
    );
    let rows = |csv: &str| {
        let mut rows: Vec<_> = csv::Reader::from_reader(csv.as_bytes())
            .records()
            .map(|row| row.unwrap().iter().take(8).collect::<Vec<_>>().join("|"))
            .collect();
        rows.sort();
        rows
    };
    let whole = rows(&judge_in(&dir, &["check", "submissions", "--format", "csv"]).stdout);
    assert_eq!(whole.len(), 4);
    assert_eq!(rows(&fs::read_to_string(dir.path().join("class.csv")).unwrap()), whole, "{ran:?}");
}

/// A version manager would look for Python in the test's own home folder.
fn real_python() -> String {
    finish(Command::new("python3").args(["-c", "import sys; print(sys.executable, end='')"])).stdout
}

#[test]
fn new_writes_a_starter_that_can_be_judged_and_never_overwrites() {
    let dir = tempfile::tempdir().unwrap();
    for name in ["my work/life.py", "life.ipynb"] {
        let ran = judge_in(&dir, &["new", name]);
        assert_eq!(ran.code, 0, "{ran:?}");
        let next = shlex::split(ran.stdout.lines().last().unwrap()).unwrap();
        assert_eq!(next, ["life-judge", "check", "--watch", name]);
        assert_has(fs::read_to_string(dir.path().join(name)).unwrap(), "three live neighbours");
        if can_judge(".py") {
            let args = ["check", name, "--board", "1", "--no-explain"];
            assert_has(judge_in(&dir, &args).stdout, "WRONG ANSWER");
        }
    }
    let mine = write(&dir, "mine.py", "mine");
    for (name, why) in [("mine.py", "already exists"), ("life.kt", ".py")] {
        let ran = judge_in(&dir, &["new", name]);
        assert_eq!(ran.code, 2);
        assert_has(ran.stderr, why);
    }
    assert_eq!(fs::read_to_string(mine).unwrap(), "mine");
}

#[test]
fn watch_shows_the_board_before_it_looks_for_a_fix() {
    if !can_judge(".py") {
        return;
    }
    let dir = tempfile::tempdir().unwrap();
    let wrong = format!("{ROOT}/examples/wrong.py");
    let log = dir.path().join("log");
    let mut child = command(&["check", &wrong, "--watch"])
        .stdout(fs::File::create(&log).unwrap())
        .spawn()
        .unwrap();
    let shown = || fs::read_to_string(&log).unwrap();
    wait_until("it has a fix", || shown().contains("cases pass."));
    child.kill().unwrap();
    child.wait().unwrap();
    let shown = shown();
    let (first, second) = shown.split_once("Looking for a fix").unwrap();
    assert_has(first, "Smallest failing board");
    assert_has(second, "cases pass.");
}

#[test]
fn watch_survives_its_folder_being_made_again() {
    let dir = tempfile::tempdir().unwrap();
    write(&dir, "work/life.sh", "#!/bin/sh\ncat\n");
    let log = fs::File::create(dir.path().join("log")).unwrap();
    let mut child = command(&["check", "life.sh", "--board", "1", "--watch"])
        .current_dir(dir.path().join("work"))
        .stdout(log.try_clone().unwrap())
        .stderr(Stdio::from(log))
        .spawn()
        .unwrap();
    let log = || fs::read_to_string(dir.path().join("log")).unwrap();
    let steps = std::panic::catch_unwind(|| {
        wait_until("it has judged", || log().contains("watching for changes"));
        fs::remove_dir_all(dir.path().join("work")).unwrap();
        wait_until("it misses the file", || log().contains("cannot open life.sh"));
        write(&dir, "work/life.sh", "#!/bin/sh\necho 0\n");
        wait_until("it has judged again", || log().contains("ACCEPTED"));
    });
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    assert_eq!((child.wait().unwrap().code(), steps.is_ok()), (Some(130), true), "{}", log());
}

#[test]
fn watch_clears_the_screen_and_sees_a_save_of_which_its_folder_hears_nothing() {
    if !toolbox::require("script") {
        return;
    }
    let dir = tempfile::tempdir().unwrap();
    let (file, twin) = (write(&dir, "work/life.sh", "#!/bin/sh\ncat\n"), dir.path().join("twin"));
    fs::hard_link(file, &twin).unwrap();
    let log = dir.path().join("log");
    let mut on_terminal =
        shell("exec script -qc 'life-judge check work/life.sh --board 1 --watch' /dev/null >log");
    on_terminal.current_dir(&dir).env("TERM", "xterm").stdin(Stdio::piped());
    let mut child = on_terminal.spawn().unwrap();
    let log = || fs::read_to_string(&log).unwrap_or_default();
    let steps = std::panic::catch_unwind(|| {
        wait_until("it has judged", || log().contains("watching for changes"));
        fs::write(&twin, "#!/bin/sh\necho 0\n").unwrap();
        wait_until("it has judged again", || log().contains("ACCEPTED"));
    });
    // Ctrl-C, typed on its terminal.
    child.stdin.as_mut().unwrap().write_all(b"\x03").unwrap();
    child.wait().unwrap();
    let screens: Vec<_> = log().split("\x1b[2J").map(|screen| screen.contains("WRONG")).collect();
    assert_eq!((screens, steps.is_ok()), (vec![false, true, false], true), "{}", log());
}

#[test]
fn watch_follows_saves_and_tries_the_last_failure_first() {
    if !can_judge(".py") {
        return;
    }
    let dir = tempfile::tempdir().unwrap();
    copy(&dir, "examples/wrong.py", "life.py");
    write(&dir, "mine.yaml", "- name: a\n  board: [[1,1,1]]\n");
    let log = fs::File::create(dir.path().join("log")).unwrap();
    let mut command = command(&[
        "check",
        "life.py",
        "--cases",
        "mine.yaml",
        "--watch",
        "--report",
        "csv=report.csv",
    ]);
    let mut child = command
        .current_dir(&dir)
        .stdout(log.try_clone().unwrap())
        .stderr(Stdio::from(log))
        .spawn()
        .unwrap();
    let log = || fs::read_to_string(dir.path().join("log")).unwrap();
    let after_run = |number| {
        wait_until("it has judged", || log().matches("watching for changes").count() >= number)
    };

    let steps = std::panic::catch_unwind(|| {
        after_run(1);
        // Many editors save by writing another file and renaming it.
        copy(&dir, "examples/right.py", "life.py.tmp");
        fs::rename(dir.path().join("life.py.tmp"), dir.path().join("life.py")).unwrap();
        after_run(2);
        write(&dir, "mine.yaml", "- name: a\n  board: [[2]]\n");
        after_run(3);
        write(&dir, "mine.yaml", "- name: a\n  board: [[1]]\n  generations: 2\n");
        after_run(4);
        // The next save ends a run that hangs, and nothing is said of that run.
        write(&dir, "life.py", "import time\ndef gameOfLife(board):\n    time.sleep(60)\n");
        std::thread::sleep(std::time::Duration::from_secs(1));
        copy(&dir, "examples/right.py", "life.py");
        after_run(5);
    });
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    assert_eq!((child.wait().unwrap().code(), steps.is_ok()), (Some(130), true), "{}", log());
    let mut rest = log();
    assert_eq!(rest.matches("watching for changes").count(), 5, "its own report starts no run");
    assert!(!rest.contains("time-limit") && !rest.contains("nterrupted"), "{rest}");
    assert_has(&rest, "life.py: wrong-answer; looking for the reason\n\nWRONG ANSWER");
    for part in ["WRONG ANSWER", "now passes", "1 case passed", "mine.yaml:2", "2 cases passed"] {
        assert_has(&rest, part);
        rest = rest.split_off(rest.find(part).unwrap());
    }
}
