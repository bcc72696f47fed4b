//! Programs that misbehave: each gets its verdict, and leaves nothing behind.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::{Command, Stdio};

use crate::common::*;
use rustix::process::{Pid, Resource, Signal, getrlimit, kill_process};
use serde_json::Value;
use tempfile::TempDir;

const GLIDER: [&str; 2] = ["--filter", "examples/glider"];

/// A run of one fixture, with a temporary folder of its own and a list of the processes it notes.
struct Trial(TempDir);

impl Trial {
    fn new() -> Self {
        let dir = tempfile::tempdir().unwrap();
        fs::create_dir(dir.path().join("tmp")).unwrap();
        Self(dir)
    }

    fn command(&self, fixture: &str, args: &[&str]) -> Command {
        let mut command =
            command(&["run", "--exec", &format!("tests/fixtures/programs/{fixture}.sh")]);
        command.args(args).env("JUDGE", BINARY);
        command.env("PIDS", self.0.path().join("pids")).env("TMPDIR", self.0.path().join("tmp"));
        command
    }

    fn pids(&self) -> Vec<String> {
        fs::read_to_string(self.0.path().join("pids"))
            .unwrap_or_default()
            .lines()
            .map(str::to_owned)
            .collect()
    }

    fn is_clean(&self) -> bool {
        let is_alive = |pid: &String| {
            fs::read_to_string(format!("/proc/{pid}/stat")).is_ok_and(|stat| !stat.contains(") Z "))
        };
        !self.pids().iter().any(is_alive)
            && fs::read_dir(self.0.path().join("tmp")).unwrap().count() == 0
    }
}

fn judged(fixture: &str, args: &[&str]) -> Value {
    let trial = Trial::new();
    let candidate = finish(trial.command(fixture, args).args(["--format", "json"])).candidate();
    assert!(trial.is_clean(), "{fixture} left something behind");
    candidate
}

#[test]
fn each_program_gets_its_verdict_and_the_reason() {
    for (fixture, verdict, reason) in [
        ("right", "accepted", "null"),
        ("right-with-megabytes-of-stderr", "accepted", "null"),
        ("right-with-spaces-and-crlf", "accepted", "null"),
        ("right-among-text", "bad-output", "The right board is there"),
        ("echoes-the-input-first", "bad-output", "The right board is there"),
        ("prints-nothing", "bad-output", "Nothing"),
        ("exits-without-reading", "bad-output", "Nothing"),
        ("prints-bad-bytes", "bad-output", "UTF-8"),
        ("prints-a-two", "bad-output", "holds 2"),
        ("prints-the-wrong-size", "bad-output", "The answer is 1 x 2"),
        ("right-then-exits-with-3", "runtime-error", "code 3"),
        ("right-then-dies-of-a-signal", "runtime-error", "SIGSEGV"),
        ("floods-stdout", "output-limit", "16 MB"),
        ("floods-stderr", "output-limit", "16 MB"),
        ("allocates-without-end", "memory-limit", "256 MB"),
    ] {
        let candidate = judged(fixture, &GLIDER);
        assert_eq!(candidate["verdict"], verdict, "{fixture}: {candidate:#}");
        assert_has(&candidate["message"], reason);
    }
}

#[test]
fn a_failure_shows_what_was_printed_and_a_pass_does_not() {
    let shown = |fixture| finish(Trial::new().command(fixture, &GLIDER).arg("-v")).stdout;
    assert_has(
        shown("right-then-exits-with-3"),
        "It printed:\n    [[0]]\n\n  The error:\n    giving up",
    );
    assert!(!shown("right-with-megabytes-of-stderr").contains("eee"));
}

#[test]
fn lenient_takes_the_last_board_and_only_that() {
    let lenient =
        |fixture| judged(fixture, &["--filter", "examples/", "--lenient"])["verdict"].take();
    assert_eq!(["right-among-text", "echoes-the-input-first"].map(lenient), ["accepted"; 2]);
    assert_eq!(["prints-a-two", "prints-the-wrong-size"].map(lenient), ["bad-output"; 2]);
}

#[test]
fn hanging_ends_after_three_cases_and_the_rest_are_skipped() {
    for fixture in ["spins", "spins-in-a-child", "sleeps", "ignores-sigterm"] {
        let candidate = judged(fixture, &["--time-limit", "100ms"]);
        assert_eq!(
            (&candidate["verdict"], &candidate["failed"]),
            (&"time-limit".into(), &3.into()),
            "{fixture}"
        );
        assert!(candidate["skipped"].as_u64() > Some(1000));
    }
}

#[test]
fn waiting_for_a_cpu_is_not_charged() {
    // So many at once take far longer than the limit on the clock, and each stays under it in CPU time.
    let script = format!(
        "i=0; while [ $i -lt 60000 ]; do i=$((i + 1)); done; {} step",
        shlex::try_quote(BINARY).unwrap()
    );
    let program = shlex::try_join(["sh", "-c", &script]).unwrap();
    let alone = result(&["run", "--exec", &program, "--board", "1"])["usage"]["cpu_seconds"]
        .as_f64()
        .unwrap();
    let limit = format!("{}", alone * 3.0);
    let mut crowd = command(&["run", "--board", "1", "--jobs", "24", "--time-limit", &limit]);
    let ran = finish(crowd.args(std::iter::repeat_n(["--exec", &program], 24).flatten()));
    assert_eq!(ran.code, 0, "{ran:#?}");
}

#[test]
fn a_board_larger_than_a_pipe_does_not_deadlock() {
    let dir = tempfile::tempdir().unwrap();
    let board = write(&dir, "dead.rle", "x = 600, y = 600\n!");
    // `cat` prints while it still reads, and is right on a dead board.
    assert_eq!(result(&["run", text(&board), "--exec", "cat"])["verdict"], "accepted");
    assert_eq!(
        judged("exits-without-reading", &[text(&board), "--no-explain"])["verdict"],
        "bad-output"
    );
}

#[test]
fn children_that_hold_stdout_are_killed_at_once() {
    let trial = Trial::new();
    assert_eq!(finish(&mut trial.command("leaves-children", &GLIDER)).code, 0);
    assert_eq!(trial.pids().len(), 2);
    assert!(trial.is_clean());
}

#[test]
fn the_peak_is_the_programs_own() {
    let dir = tempfile::tempdir().unwrap();
    write(&dir, "a.rle", "x = 4000, y = 4000\n!");
    write(&dir, "b.rle", "x = 1, y = 1\n!");
    let peak = |cases: &str| {
        let found = result(&["run", cases, "--exec", "true", "--no-explain"]);
        found["usage"]["peak_memory_bytes"].as_u64().unwrap()
    };
    // The judge holds tens of megabytes for the first board while `true` runs.
    let (both, small) = (peak(text(dir.path())), peak(text(&dir.path().join("b.rle"))));
    assert!(both < small + (4 << 20), "{both} and {small}");
}

#[test]
fn node_and_java_run_under_the_default_limits() {
    for command in
        ["node tests/fixtures/commands/script.js", "java tests/fixtures/commands/Main.java"]
    {
        if can_judge(command) {
            assert_eq!(
                result(&["run", "--exec", command, "--board", "111", "--time-limit", "30s"])["verdict"],
                "accepted"
            );
        }
    }
}

#[test]
fn a_missing_program_is_one_error_before_any_case() {
    for missing in ["no-such-program --flag", "sh no-such-script.py", "./README.md"] {
        let ran = judge(&["run", "--exec", "cat", "--exec", missing]);
        assert_eq!((ran.code, &*ran.stdout, ran.stderr.lines().count()), (2, "", 1), "{ran:?}");
    }
}

#[test]
fn a_shell_operator_earns_a_warning_unless_it_is_quoted() {
    for (line, warns) in [("cat - | cat", true), ("cat - 2>&1", true), ("sh -c 'cat | cat'", false)]
    {
        let warnings =
            result(&["run", "--exec", line, "--board", "0", "--no-explain"])["warnings"].take();
        assert_eq!(warnings.to_string().contains("no shell"), warns, "{line}");
    }
}

#[test]
fn a_path_may_hold_spaces_and_an_apostrophe() {
    let dir = tempfile::tempdir().unwrap();
    let path = write(&dir, "Conway's folder/my life", "#!/bin/sh\necho 0\n");
    fs::set_permissions(&path, fs::Permissions::from_mode(0o755)).unwrap();
    let quoted = shlex::try_quote(text(&path)).unwrap();
    for args in
        [&["run", "--exec", &quoted][..], &["run", "--exec", text(&path)], &["check", text(&path)]]
    {
        assert_eq!(result(&[args, &["--board", "1"]].concat())["verdict"], "accepted");
    }
}

#[test]
fn signals_end_the_run_with_a_report_and_leave_nothing() {
    for signal in [Signal::INT, Signal::TERM, Signal::KILL] {
        let trial = Trial::new();
        let mut command = trial.command(
            "sleeps",
            &["--strategy", "copy", "--jobs", "1", "--time-limit", "30s", "--format", "json"],
        );
        let child = command.stdout(Stdio::piped()).spawn().unwrap();
        wait_until("the program runs", || trial.pids().len() == 2);
        kill_process(Pid::from_child(&child), signal).unwrap();
        let output = child.wait_with_output().unwrap();
        if signal == Signal::KILL {
            wait_until("the programs die with the judge", || trial.is_clean());
            continue;
        }
        let ran = Ran::from(output);
        assert!(trial.is_clean());
        let verdicts = [0, 1].map(|index| ran.json()["candidates"][index]["verdict"].take());
        assert_eq!((ran.code, verdicts), (130, ["accepted".into(), "judge-error".into()]));
    }
}

#[test]
fn a_closed_stdout_causes_no_panic() {
    for args in [&["run"][..], &["cases", "list"], &["completions", "zsh"]] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let ran = finish(command(args).stdout(writer));
        assert_eq!((ran.code, &*ran.stderr), (0, ""));
    }
}

#[test]
fn control_characters_never_reach_the_terminal() {
    for format in ["human", "json", "junit", "github", "csv", "html"] {
        let ran = finish(
            Trial::new()
                .command("prints-control-characters", &GLIDER)
                .args(["--format", format, "-v"]),
        );
        assert_has(ran.stdout.to_lowercase().replace(' ', "-"), "bad-output");
        assert!(
            !ran.stdout.replace("\r\n", "").chars().any(|c| c.is_control() && c != '\n'),
            "{format}"
        );
    }
}

#[test]
fn batch_gives_limits_their_verdicts() {
    for (fixture, verdict) in [
        ("floods-stdout", "output-limit"),
        ("allocates-without-end", "memory-limit"),
        ("spins", "time-limit"),
        ("prints-nothing", "bad-output"),
    ] {
        let candidate = judged(
            fixture,
            &[
                "--batch",
                "--filter",
                "examples/",
                "--time-limit",
                "500ms",
                "--memory-limit",
                "32M",
                "--output-limit",
                "1M",
            ],
        );
        assert_eq!(
            (&candidate["verdict"], &candidate["passed"]),
            (&verdict.into(), &0.into()),
            "{fixture}"
        );
    }
}

#[test]
fn suspending_the_judge_fails_no_program() {
    let dir = tempfile::tempdir().unwrap();
    let board = write(&dir, "dead.rle", "x = 600, y = 600\n!");
    // It stops the judge, its parent's parent, and then waits on a pipe that nobody serves.
    let script = "judge=$(cut -d' ' -f4 /proc/$PPID/stat); kill -STOP $judge; (sleep 3; kill -CONT $judge) & cat";
    let program = shlex::try_join(["sh", "-c", script]).unwrap();
    assert_eq!(
        result(&["run", text(&board), "--exec", &program, "--time-limit", "500ms"])["verdict"],
        "accepted"
    );
}

#[test]
fn the_stack_follows_the_memory_limit_and_no_core_is_dumped() {
    for (shell_stack, memory, stack) in
        [("1024", "256M", 32 << 20), ("$(ulimit -Hs)", "128M", 16 << 20), ("1024", "16M", 8 << 20)]
    {
        let script = format!(
            "ulimit -Ss {shell_stack}; exec \"$0\" run --board 0 --no-explain --format json \\
             --memory-limit {memory} --exec 'grep -E \"stack|core\" /proc/self/limits'"
        );
        let candidate = finish(Command::new("sh").args(["-c", &script, BINARY])).candidate();
        let printed = candidate["counterexample"]["printed"].as_str().unwrap();
        let words = printed.split_whitespace().collect::<Vec<_>>().join(" ");
        assert_has(&words, &format!("stack size {stack} "));
        // Without a privilege, a hard limit of 0 cannot be raised.
        if getrlimit(Resource::Core).maximum != Some(0) {
            assert_has(&words, "core file size 1 1 ");
        }
    }
}

#[test]
fn a_stack_that_the_shell_keeps_small_is_named_after_a_crash() {
    let raises = Command::new("sh").args(["-c", "ulimit -s 1024; ulimit -s 2048"]).output();
    let is_capped = !raises.unwrap().status.success();
    for (program, crashes) in [("false", true), ("cat", false)] {
        let script = format!("ulimit -s 1024; exec \"$0\" run --board 0 --exec {program}");
        let ran = finish(Command::new("sh").args(["-c", &script, BINARY]));
        assert_eq!(ran.stderr.contains("1 MB instead of 32 MB"), crashes && is_capped, "{ran:?}");
    }
}
