//! The sandbox, against files, processes and a loopback listener that each test makes itself.

use std::fs;
use std::net::TcpListener;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::net::UnixListener;
use std::process::Command;

use crate::common::*;

/// Whether a Python statement runs without an error: with the sandbox, and without it.
fn works(statement: &str) -> [bool; 2] {
    let dir = tempfile::tempdir().unwrap();
    let solution = write(
        &dir,
        "probe.py",
        format!("import os, socket\ndef gameOfLife(board):\n    {statement}\n"),
    );
    ["--sandbox", "--no-sandbox"].map(|flag| {
        let mut command =
            command(&["check", text(&solution), "--board", "0", "--no-explain", flag]);
        finish(command.env("SECRET", "1").current_dir(&dir)).code == 0
    })
}

#[test]
fn what_lies_outside_is_out_of_reach() {
    if !(can_judge(".py") && has_sandbox()) {
        return;
    }
    let dir = tempfile::tempdir().unwrap();
    let secret = write(&dir, "secret.txt", "answers");
    let tcp = TcpListener::bind("127.0.0.1:0").unwrap();
    let (port, socket) = (tcp.local_addr().unwrap().port(), dir.path().join("socket"));
    let _unix = UnixListener::bind(&socket).unwrap();
    let mut bystander = Command::new("sleep").arg("120").spawn().unwrap();
    let attempts = [
        format!("open({secret:?}).read()"),
        format!("os.listdir({:?})", dir.path()),
        format!("open({:?}, 'w')", dir.path().join("new.txt")),
        format!("os.chmod({secret:?}, 0o600)"),
        format!("os.truncate({secret:?}, 0)"),
        format!("socket.create_connection(('127.0.0.1', {port}))"),
        format!("socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', ('127.0.0.1', {port}))"),
        format!("socket.socket(socket.AF_UNIX).connect({socket:?})"),
        format!("os.kill({}, 0)", bystander.id()),
        format!("open('/proc/{}/environ').read()", bystander.id()),
        "os.environ['SECRET']".into(),
        "open(__file__, 'a')".into(),
        "f = open('big', 'wb'); f.seek(100 << 20); f.write(b'x'); f.close()".into(),
    ];
    let results: Vec<_> = attempts.iter().map(|attempt| (attempt, works(attempt))).collect();
    bystander.kill().unwrap();
    bystander.wait().unwrap();
    for (attempt, result) in results {
        assert_eq!(result, [false, true], "{attempt}");
    }
}

#[test]
fn a_program_has_a_scratch_folder_that_starts_empty() {
    if !has_sandbox() {
        return;
    }
    let dir = tempfile::tempdir().unwrap();
    write(
        &dir,
        "scratch.sh",
        "set -e\ntest -z \"$(ls)\"\nmkdir -p a/b\necho 0 > \"$TMPDIR/a/b/answer\"\ncat a/b/answer\n",
    );
    let ran = judge_in(
        &dir,
        &[
            "run",
            "--exec",
            "sh scratch.sh",
            "--board",
            "0",
            "--board",
            "1",
            "--jobs",
            "1",
            "--sandbox",
        ],
    );
    assert_eq!(ran.code, 0, "{ran:#?}");
    assert_eq!(fs::read_dir(&dir).unwrap().count(), 1);
}

#[test]
fn files_are_confined_by_default_and_so_are_their_builds() {
    if !(can_judge(".c") && has_sandbox()) {
        return;
    }
    let dir = tempfile::tempdir().unwrap();
    let secret = write(&dir, "secret.txt", "the_secret_word");
    for include in [text(&secret), "secret.txt"] {
        let solution = write(
            &dir,
            "peek.c",
            format!("#include \"{include}\"\nvoid gameOfLife(int** b, int m, int n) {{}}\n"),
        );
        let ran = judge(&["check", text(&solution)]);
        assert_has(&ran.stdout, "BUILD ERROR");
        assert!(!ran.stdout.contains("the_secret_word"));
    }
}

#[test]
fn the_count_of_processes_is_bounded() {
    if has_sandbox() {
        let candidate = result(&[
            "check",
            "tests/fixtures/programs/starts-too-many-processes.sh",
            "--board",
            "0",
            "--no-explain",
            "--time-limit",
            "10s",
            "--memory-limit",
            "1G",
        ]);
        assert_eq!(candidate["verdict"], "runtime-error");
        assert_has(&candidate["message"], "too many processes");
    }
}

/// The judge on a kernel that answers every Landlock call with "no such call".
fn without_landlock(args: &[&str]) -> Command {
    use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};
    let calls = (444..=446).map(|call| (call, Vec::new())).collect();
    let (refuse, arch) = (SeccompAction::Errno(libc::ENOSYS as u32), std::env::consts::ARCH);
    let filter = SeccompFilter::new(calls, SeccompAction::Allow, refuse, arch.try_into().unwrap());
    // A filter binds the thread that installs it, and all that the thread starts.
    seccompiler::apply_filter(&BpfProgram::try_from(filter.unwrap()).unwrap()).unwrap();
    command(args)
}

/// Runs a test's body in a thread of its own, which takes [`without_landlock`]'s filter with it.
fn apart(body: impl FnOnce() + Send) {
    std::thread::scope(|scope| _ = scope.spawn(body));
}

#[test]
fn rust_builds_where_no_file_may_move_between_folders() {
    if !(can_judge(".rs") && can_judge(".c") && has_sandbox()) {
        return;
    }
    let dir = tempfile::tempdir().unwrap();
    let script = format!(
        "cc tests/fixtures/programs/first-landlock.c -o {wrapper:?}
         export RUSTC={wrapper:?}\" $(rustc --print sysroot)/bin/rustc\"
         life-judge check tests/fixtures/forms/rust/no-struct.rs --board 1",
        wrapper = dir.path().join("wrapper")
    );
    assert_has(finish(&mut shell(&script)).stdout, "ACCEPTED");
}

#[test]
fn without_landlock_no_file_runs_unless_asked() {
    let dir = tempfile::tempdir().unwrap();
    let mark = dir.path().join("ran");
    write(&dir, "zero", format!("#!/bin/sh\ntouch {mark:?}\necho 0\n"));
    write(&dir, "class/ann.py", format!("open({mark:?}, 'w')\ndef gameOfLife(board): pass\n"));
    apart(|| {
        let run = |args: &[&str]| finish(without_landlock(args).arg("--board=0").current_dir(&dir));
        for args in [&["check", "zero"][..], &["run", "--solution", "zero"], &["grade", "class"]] {
            let ran = run(args);
            assert_eq!((ran.code, &*ran.stdout), (2, ""), "{ran:?}");
            assert_has(ran.stderr, "--no-sandbox");
        }
        assert_eq!(run(&["grade", "--one", "class", "--sandbox"]).code, 2);
        assert!(!mark.exists());
        assert_eq!((run(&["check", "zero", "--no-sandbox"]).code, mark.exists()), (0, true));
    });
}

#[test]
fn without_landlock_root_grades_one_student_as_another_user() {
    let dir = tempfile::tempdir().unwrap();
    let results = write(&dir, "results.json", "kept");
    let secret = write(&dir, "secret", "answers");
    for (path, mode) in [(dir.path(), 0o755), (&results, 0o644), (&secret, 0o600)] {
        fs::set_permissions(path, fs::Permissions::from_mode(mode)).unwrap();
    }
    let attempts = format!(
        "import os\nfor path, mode in [({results:?}, 'w'), ({secret:?}, 'r'), (__file__, 'a')]:\n    \
         try: open(path, mode)\n    except PermissionError: continue\n    os._exit(1)\n"
    );
    write(&dir, "ann/life.py", attempts + include_str!("../../examples/right.py"));
    write(&dir, "bo/life.c", include_str!("../../benches/slips/right/two_bits.c"));
    write(&dir, "cy/Life.java", include_str!("../../benches/slips/right/TwoBits.java"));
    apart(|| {
        for (student, kind) in [("ann", ".py"), ("bo", ".c"), ("cy", ".java")] {
            let mut grade = without_landlock(&["grade", "--one", student, "--format=json"]);
            // Another user cannot reach a toolchain in root's home.
            grade.args(["--filter", "examples/"]).env("PATH", "/usr/bin:/bin").current_dir(&dir);
            let ran = finish(grade.env_remove("VIRTUAL_ENV").env_remove("PYTHON"));
            if !rustix::process::geteuid().is_root() {
                assert_eq!(ran.code, 2, "{ran:?}");
            } else if can_judge(kind) {
                assert_eq!(ran.candidate()["score"], 100, "{ran:?}");
            }
        }
    });
    assert_eq!(fs::read_to_string(results).unwrap(), "kept");
}

#[test]
fn a_failure_that_the_sandbox_may_have_caused_names_the_flag() {
    if !(can_judge(".py") && has_sandbox()) {
        return;
    }
    let dir = tempfile::tempdir().unwrap();
    let table = write(&dir, "table.txt", "0");
    let function = |body: &str| format!("import socket\ndef gameOfLife(board):\n    {body}\n");
    for (name, source, is_named) in [
        ("file.py", function(&format!("open({table:?})")), true),
        ("relative.py", function("open('table.txt')"), true),
        ("nowhere.py", function("open('no-table.txt')"), false),
        ("network.py", function("socket.socket()"), true),
        ("loading.py", format!("table = open({table:?})\n{}", function("table.read()")), true),
        ("command.sh", format!("#!/bin/sh\ncat {table:?}\n"), true),
        ("signal.sh", "#!/bin/sh\nkill -SYS $$\n".into(), true),
        ("own-fault.py", function("board[9]"), false),
    ] {
        let path = write(&dir, name, source);
        let names_flag = |flag| {
            let args =
                ["check", text(&path), "--board", "0", "--no-explain", "--format=json", flag];
            judge_in(&dir, &args).stdout.contains("try --no-sandbox")
        };
        assert_eq!(["--sandbox", "--no-sandbox"].map(names_flag), [is_named, false], "{name}");
    }
}
