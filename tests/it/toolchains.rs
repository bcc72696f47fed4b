//! Toolchains and the build cache: what is found, what is reused, and who is blamed.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use crate::common::*;
use serde_json::{Value, json};

fn script(folder: impl AsRef<Path>, name: &str, body: &str) -> PathBuf {
    let path = write(folder, name, format!("#!/bin/sh\n{body}\n"));
    fs::set_permissions(&path, fs::Permissions::from_mode(0o755)).unwrap();
    path
}

/// The result of a short check, with these variables set.
fn check(file: &str, args: &[&str], variables: &[(&str, &Path)]) -> Value {
    let mut command = command(&["check", file, "--filter", "examples/", "--format", "json"]);
    command.args(["--suggest", "none"]);
    finish(command.args(args).envs(variables.iter().copied())).candidate()
}

#[test]
fn the_precompiled_header_is_used_under_gcc_and_clang() {
    // Each compiler has its own way to say which header it loaded.
    for (compiler, flag, sign) in [("g++", "-H", "! /"), ("clang++", "-v", "-include-pch")] {
        if !toolbox::require(compiler) {
            continue;
        }
        let dir = tempfile::tempdir().unwrap();
        let log = dir.path().join("log");
        let wrapper = script(&dir, "c++", &format!("exec {compiler} {flag} \"$@\" 2>{log:?}"));
        let variables = [("CXX", &*wrapper), ("LIFE_JUDGE_CACHE", dir.path())];
        let candidate =
            check("tests/fixtures/forms/cpp/no-includes.cpp", &["--no-sandbox"], &variables);
        assert_eq!(candidate["verdict"], "accepted", "{candidate:#}");
        let log = fs::read_to_string(log).unwrap();
        assert!(
            log.lines().any(|line| line.contains(sign) && line.contains("prelude.h.gch")),
            "{log}"
        );
    }
}

#[test]
fn clang_finds_a_read_outside_the_board_in_the_sandbox() {
    if toolbox::require("clang++") {
        let candidate =
            check("tests/fixtures/crashes/past-the-size.cpp", &[], &[("CXX", "clang++".as_ref())]);
        assert_eq!(candidate["verdict"], "runtime-error", "{candidate:#}");
    }
}

#[test]
fn a_toolchain_that_cannot_build_a_right_file_is_a_judge_error() {
    if !can_judge(".js") {
        return;
    }
    let dir = tempfile::tempdir().unwrap();
    let broken = script(&dir, "node", "[ \"$1\" = -p ] || { echo 'bad install' >&2; exit 1; }");
    let candidate = check("tests/fixtures/forms/javascript/usual.js", &[], &[("NODE", &broken)]);
    assert_eq!(candidate["verdict"], "judge-error");
    assert_has(&candidate["message"], "bad install");
    assert_has(&candidate["message"], "--no-sandbox");
}

#[test]
fn a_script_that_stands_for_javac_and_a_copied_python_work_in_the_sandbox() {
    let dir = tempfile::tempdir().unwrap();
    if can_judge(".java") {
        let choice = write(&dir, "versions/current", "javac");
        let shim = script(&dir, "shims/javac", &format!("exec $(cat {choice:?}) \"$@\""));
        assert_eq!(
            check("tests/fixtures/forms/java/usual.java", &[], &[("JAVAC", &shim)])["verdict"],
            "accepted"
        );
    }
    if can_judge(".py") {
        let venv = dir.path().join("venv");
        assert_eq!(
            finish(&mut shell(&format!("python3 -m venv --copies --without-pip {venv:?}"))).code,
            0
        );
        let file =
            write(&dir, "a.py", "import sys\ndef gameOfLife(board):\n    print(sys.prefix)\n");
        assert_has(
            &check(text(&file), &[], &[("VIRTUAL_ENV", &venv)])["counterexample"]["printed"],
            text(&venv),
        );
    }
}

#[test]
fn code_that_is_too_new_for_the_toolchain_is_not_blamed() {
    let cpp = |view: &str| {
        let body = format!("for (auto row : std::views::{view}) b[0][0] = 0;");
        format!("#include <ranges>\nvoid gameOfLife(vector<vector<int>>& b) {{ {body} }}")
    };
    let go = "func gameOfLife(b [][]int) { for i := range len(b) { b[i][0] = 0 } }";
    let java = "class Solution { void gameOfLife(int[][] b) { b[0][0] = List.of(0).getFirst(); } }";
    let dir = tempfile::tempdir().unwrap();
    let c23 = "constexpr int DEAD = 0; void gameOfLife(int** b, int n, int* m) { b[0][0] = DEAD; }";
    let js = "var gameOfLife = b => b[0][0] = new Set().union(new Set()).size";
    for (name, code, tool, asks_version, needed) in [
        ("a.cpp", &*cpp("iota(0, 1)"), "clang++", "-dumpversion", "clang 16"),
        ("a.cpp", &cpp("zip(b, b)"), "g++", "-dumpversion", "GCC 13"),
        ("a.c", c23, "gcc", "-dumpversion", "GCC 13"),
        ("a.go", go, "go", "version", "Go 1.22"),
        ("a.java", java, "javac", "-version", "Java 21"),
        ("a.js", js, "node", "--version", "Node.js 22"),
    ] {
        if !toolbox::require(tool) {
            continue;
        }
        let mut command = command(&["check", "--board", "1", "--format", "json"]);
        command.arg(write(&dir, name, code)).envs((name == "a.cpp").then_some(("CXX", tool)));
        command.envs((name == "a.c").then_some(("CC", tool)));
        let candidate = finish(&mut command).candidate();
        let installed = finish(&mut shell(&format!("{tool} {asks_version}"))).stdout;
        if version_in(&installed) >= version_in(needed) {
            assert_eq!(candidate["verdict"], "accepted", "{candidate:#}");
        } else {
            assert_eq!(candidate["verdict"], "judge-error", "{candidate:#}");
            assert_has(&candidate["message"], needed);
        }
    }
}

/// `[1, 22]` for "Go 1.22".
fn version_in(text: &str) -> Vec<u32> {
    let version = regex_lite::Regex::new(r"\d+(\.\d+)*").unwrap().find(text).expect(text).as_str();
    version.split('.').map(|part| part.parse().unwrap()).collect()
}

#[test]
fn a_python_that_lacks_a_recent_feature_is_named_however_new_this_machines_is() {
    if !can_judge(".py") {
        return;
    }
    let dir = tempfile::tempdir().unwrap();
    let makes_old_python = r#"python3 -m venv --without-pip env && cd env/lib/python*/site-packages &&
        echo 'import itertools; vars(itertools).pop("batched", None)' > old.pth"#;
    assert_eq!(finish(shell(makes_old_python).current_dir(&dir)).code, 0);
    let code = "from itertools import batched\ndef gameOfLife(b): b[0] = next(batched([0], 1))";
    let python = dir.path().join("env/bin/python");
    let candidate = check(text(&write(&dir, "a.py", code)), &[], &[("PYTHON", &python)]);
    assert_eq!(candidate["verdict"], "judge-error", "{candidate:#}");
    assert_has(&candidate["message"], "Python 3.12");
}

#[test]
fn a_slip_is_the_authors_on_any_toolchain_and_an_old_one_is_named() {
    let dir = tempfile::tempdir().unwrap();
    let posing = |real: &str, asked: &str, version: &str| {
        let body = format!("[ \"$1\" = {asked} ] && echo '{version}' || exec {real} \"$@\"");
        script(&dir, real, &body)
    };
    if toolbox::require("clang++") {
        let code = "void gameOfLife(vector<vector<int>>& b) { int n = 1; for (int r : n) {} }";
        let old = posing("clang++", "--version", "clang version 14.0.6");
        let found = check(text(&write(&dir, "a.cpp", code)), &["--no-explain"], &[("CXX", &old)]);
        assert_eq!(found["verdict"], "build-error", "{found:#}");
        assert_has(&found["warnings"], "clang 14.0.6 is older than LeetCode's 19");
        // No version would take this.
        let file = write(&dir, "b.cpp", "void gameOfLife(vector<vector<int>>& b) { int n = 1 }");
        let found = check(text(&file), &["--no-explain"], &[("CXX", &old)]);
        assert_eq!(found["verdict"], "build-error", "{found:#}");
        assert!(!found["warnings"].to_string().contains("older"), "{found:#}");
    }
    if can_judge(".java") {
        // Its sample builds wherever records exist, so the slip beside the record is the author's.
        let code = "record C(int r) {} class A { void gameOfLife(int[][] b) { new ArrayDeque<C>().getFirst().x(); } }";
        let found = check(text(&write(&dir, "A.java", code)), &["--no-explain"], &[]);
        assert_eq!(found["verdict"], "build-error", "{found:#}");
    }
    let ancient = script(&dir, "node", "printf '\\nv12.22.9\\n'");
    let found = check("tests/fixtures/forms/javascript/usual.js", &[], &[("NODE", &ancient)]);
    assert_eq!(found["verdict"], "judge-error");
    assert_has(&found["message"], "Node.js 12.22.9 is older than the 17 that the judge needs");
}

#[test]
fn what_only_some_compilers_or_launchers_mind_costs_nothing() {
    let dir = tempfile::tempdir().unwrap();
    let verdict = |name, code, env: &[(&str, &Path)]| {
        let mut command = command(&["check", "--board", "1", "--format", "json"]);
        command.arg(write(&dir, name, code)).envs(env.iter().copied());
        finish(&mut command).candidate()["verdict"].take()
    };
    if toolbox::require("clang") {
        // This is what clang does from version 16 on.
        let strict = script(&dir, "cc", "exec clang -Werror=implicit-function-declaration \"$@\"");
        let late = "void gameOfLife(int** b, int n, int* m) { b[0][0] = dead(); } int dead() { return 0; }";
        assert_eq!(verdict("late.c", late, &[("CC", &strict)]), "accepted");
        // Digit separators came with C23.
        let recent = "void gameOfLife(int** b, int n, int* m) { b[0][0] = n / 1'000; }";
        assert_eq!(verdict("recent.c", recent, &[]), "accepted");
    }
    if can_judge(".cs") {
        let app = "#!/usr/bin/env dotnet\n#:property PublishAot=false\nclass A { void GameOfLife(int[][] b) { b[0][0] = 0; } }";
        assert_eq!(verdict("app.cs", app, &[]), "accepted");
    }
}

#[test]
fn a_missing_package_is_the_judges_limit_and_a_misspelt_one_is_a_slip() {
    let dir = tempfile::tempdir().unwrap();
    write(&dir, "helper.py", "import absent\ndef go(b): absent.go(b)");
    let python = |top: &str, body: &str| ("a.py", format!("{top}\ndef gameOfLife(b): {body}"));
    let js =
        |top: &str, body: &str| ("a.js", format!("{top}\nfunction gameOfLife(b) {{ {body} }}"));
    let java = |top: &str| {
        ("A.java", format!("{top}\nclass A {{ void gameOfLife(int[][] b) {{ Grid g; }} }}"))
    };
    let c = |top: &str| ("a.c", format!("{top}\nvoid gameOfLife(int** b, int m, int n) {{}}"));
    let go = "import \"absent.org/grid\"\nfunc gameOfLife(b [][]int) { grid.Go(b) }";
    let rust = "use absent::go;\nfn game_of_life(b: &mut Vec<Vec<i32>>) { go(b) }";
    let csharp = "using absent;\nclass A { void GameOfLife(int[][] b) {} }";
    for ((name, code), verdict) in [
        (python("import absent as a\nRULE = a.rule()", "RULE(b)"), "judge-error"),
        (python("from absent import *", "go(b)"), "judge-error"),
        (python("from helper import go", "go(b)"), "judge-error"),
        (python("try: import absent\nexcept ImportError: pass", "absent.go(b)"), "judge-error"),
        (python("try: import absent\nexcept: absent = None", "absent.go(b)"), "judge-error"),
        (python("try: import absent\nexcept: absent = None", "b[99][0] = 0"), "runtime-error"),
        (python("from absent import fast\n@fast", "pass"), "judge-error"),
        (python("", "import absent.part"), "judge-error"),
        (python("import absent", "typo(b)"), "runtime-error"),
        (python("from colections import deque", "deque()"), "runtime-error"),
        (js("const { go } = require('absent');", "go(b)"), "judge-error"),
        (js("import go from 'absent';", "go(b)"), "judge-error"),
        (js("const { go } = require('absent');", "typo(b)"), "runtime-error"),
        (java("import absent.Grid;"), "judge-error"),
        (java("import Java.awt.Grid;"), "build-error"),
        (c("#include <absent/grid.h>"), "judge-error"),
        (c("#include <stdoi.h>"), "build-error"),
        (c("#include \"own.h\""), "build-error"),
        (("a.go", go.into()), "judge-error"),
        (("a.rs", rust.into()), "judge-error"),
        (("A.cs", csharp.into()), "judge-error"),
    ] {
        if can_judge(name) {
            let found = check(text(&write(&dir, name, &code)), &["--no-explain"], &[]);
            assert_eq!(found["verdict"], verdict, "{code}\n{found:#}");
            let message = found["message"].to_string();
            assert_eq!(message.contains("absent"), verdict == "judge-error", "{message}");
            assert!(!message.contains("sandbox"), "{message}");
        }
    }
}

#[test]
fn what_the_machine_lacks_gives_no_score_and_stderr_says_what_to_install() {
    if !can_judge(".py") {
        return;
    }
    let dir = tempfile::tempdir().unwrap();
    write(&dir, "ann/life.py", "import absent\ndef gameOfLife(b): absent.go(b)");
    write(&dir, "bo/life.js", "var gameOfLife = b => b[0][0] = 0");
    let ancient = script(&dir, "node", "printf '\\nv12.22.9\\n'");
    for (student, lack) in
        [("ann", "needs absent, which is neither installed"), ("bo", "Node.js 12.22.9 is older")]
    {
        for format in ["human", "json", "gradescope"] {
            let mut command = command(&["grade", "--one", student, "--format", format]);
            let ran = finish(command.current_dir(&dir).env("NODE", &ancient));
            assert_eq!(ran.code, 3, "{ran:?}");
            assert_has(&ran.stderr, &format!("no score for {student}"));
            assert_has(&ran.stderr, lack);
            assert_has(&ran.stdout, if format == "json" { "\"score\":null" } else { "No score" });
            assert!(format != "gradescope" || ran.json().get("score").is_none());
        }
    }
}

#[test]
fn a_damaged_build_of_the_same_size_is_made_again() {
    if !can_judge(".c") {
        return;
    }
    let dir = tempfile::tempdir().unwrap();
    let verdict = || {
        check("tests/fixtures/forms/c/no-includes.c", &[], &[("LIFE_JUDGE_CACHE", dir.path())])["verdict"].take()
    };
    assert_eq!(verdict(), "accepted");
    let mut files = walkdir::WalkDir::new(&dir).into_iter().map(Result::unwrap);
    let program = files.find(|file| file.file_name() == "program").unwrap();
    fs::write(program.path(), vec![0; program.metadata().unwrap().len() as usize]).unwrap();
    assert_eq!(verdict(), "accepted");
}

#[test]
fn a_relative_cache_home_is_ignored() {
    if !can_judge(".py") {
        return;
    }
    let dir = tempfile::tempdir().unwrap();
    let mut command = command(&["check", &format!("{ROOT}/examples/right.py"), "--board", "1"]);
    let python = finish(&mut shell("python3 -c 'import sys; print(sys.executable)'")).stdout;
    command.current_dir(&dir).env_remove("LIFE_JUDGE_CACHE").env("PYTHON", python.trim());
    assert_eq!(finish(command.env("XDG_CACHE_HOME", "here").env("HOME", dir.path())).code, 0);
    assert!(!dir.path().join("here").exists() && dir.path().join(".cache/life-judge").exists());
}

#[test]
fn one_java_compiler_serves_a_run_and_shows_no_file_to_another() {
    if !can_judge(".java") || !toolbox::require("strace") {
        return;
    }
    let dir = tempfile::tempdir().unwrap();
    let solution = |body: &str| {
        format!("// {dir:?}\nclass Solution {{ void gameOfLife(int[][] b) {{ {body} }} }}\n")
    };
    write(
        &dir,
        "class/a/Solution.java",
        solution("b[0][0] = 0;") + "class Secret { static int DEAD; }",
    );
    write(&dir, "class/b/Solution.java", solution("b[0][0] = Secret.DEAD;"));
    write(&dir, "class/c/Solution.java", solution("b[0][0]--;"));
    let run = "strace -f --seccomp-bpf -e trace=execve -o log life-judge check class --board 1 -j 1 --no-explain --format json";
    let report = finish(shell(run).current_dir(&dir)).json();
    assert_eq!(
        [0, 1, 2].map(|index| &report["candidates"][index]["verdict"]),
        ["accepted", "build-error", "accepted"]
    );
    assert_eq!(
        fs::read_to_string(dir.path().join("log")).unwrap().matches("\"LjCompiler\"").count(),
        1
    );
}

#[test]
fn the_stack_does_not_follow_the_shell() {
    if can_judge(".cpp") {
        let run = "ulimit -s 1024; life-judge check tests/fixtures/forms/cpp/settings-of-leetcode.cpp --board 1";
        assert_has(finish(&mut shell(run)).stdout, "ACCEPTED");
    }
}

#[test]
fn a_missing_toolchain_is_a_judge_error_and_the_others_are_still_judged() {
    let mut command = command(&[
        "run",
        "--solution",
        "tests/fixtures/forms/go/no-package-and-no-import.go",
        "--strategy",
        "copy",
        "--format",
        "json",
    ]);
    let ran = finish(command.env("PATH", "").env_remove("GO"));
    assert_eq!((ran.code, &ran.candidate()["verdict"]), (3, &json!("accepted")));
    assert_has(&ran.json()["candidates"][1]["message"], "install Go");
}

#[test]
fn a_build_is_repeated_only_when_something_that_went_into_it_changes() {
    if !can_judge(".c") {
        return;
    }
    let dir = tempfile::tempdir().unwrap();
    let log = dir.path().join("log");
    let compiler =
        write(&dir, "logging-cc", format!("#!/bin/sh\necho \"$@\" >> {log:?}\nexec cc \"$@\"\n"));
    fs::set_permissions(&compiler, fs::Permissions::from_mode(0o755)).unwrap();
    let source = write(
        &dir,
        "src/life.c",
        "#include \"../common/outer.h\"\nvoid gameOfLife(int** b, int m, int n) { b[0][0] = RESULT; }\n",
    );
    write(&dir, "common/outer.h", "#include \"inner.h\"\n");
    let check = |result: u8, cc: &str| {
        write(&dir, "common/inner.h", format!("#define RESULT {result}\n"));
        let mut command =
            command(&["check", text(&source), "--board", "1", "--no-sandbox", "--no-explain"]);
        let code =
            finish(command.env("CC", cc).env("LIFE_JUDGE_CACHE", dir.path().join("cache"))).code;
        (code, fs::read_to_string(&log).unwrap().matches("-o program").count())
    };
    let (plain, with_flag) = (text(&compiler), format!("{} -DOTHER", text(&compiler)));
    assert_eq!(
        [check(0, plain), check(0, plain), check(1, plain), check(0, plain), check(0, &with_flag)],
        [(0, 1), (0, 1), (1, 2), (0, 2), (0, 3)]
    );
    assert_eq!(
        judge(&["check", text(&source), "--board", "1"]).code,
        0,
        "local includes work in the sandbox"
    );
}
