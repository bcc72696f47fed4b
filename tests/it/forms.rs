//! Life as courses set it: other names, signatures, cells and sizes, called through an adapter.

use std::fs;
use std::path::Path;

use crate::common::*;
use serde_json::{Value, json};
use tempfile::TempDir;

/// Each right fixture has this test once, on the line of its rule.
const SURVIVES: &str = " == 2";

fn read(path: &str) -> String {
    fs::read_to_string(format!("{ROOT}/{path}")).unwrap()
}

fn course(name: &str) -> String {
    fixture(&format!("courses/right/{name}"))
}

fn check(dir: &TempDir, args: &[&str]) -> Value {
    judge_in(dir, &[&["check", "--format", "json"], args].concat()).candidate()
}

/// Grades the folder `class`.
fn grade(dir: &TempDir, args: &[&str]) -> Ran {
    judge_in(dir, &[&["grade", "class", "--format", "json"], &FEWER_CASES[..], args].concat())
}

/// A file in LeetCode's form, as one whose step is that of a file in `fixtures/rewrites`.
fn rewritten(code: &str, rewrite: &str) -> String {
    let renamed = code.replace("gameOfLife", "work").replace("game_of_life", "work");
    format!("{renamed}\n\n{}", read(rewrite))
}

fn extension(path: &str) -> &str {
    path.rsplit('.').next().unwrap()
}

#[test]
fn right_course_work_is_accepted_and_its_form_is_stated() {
    let mut forms = String::new();
    let found = check_fixtures("courses/right", &[]);
    for (path, candidate) in &found {
        assert_eq!(candidate["verdict"], "accepted", "{candidate:#}");
        let name = path.rsplit('/').next().unwrap();
        forms += &format!(
            "{name}\n  {}\n  {}\n",
            candidate["judged_as"].as_str().unwrap(),
            candidate["form"]
        );
    }
    if found.len() == fixtures("courses/right").len() {
        snapshot!("forms", forms);
    }
}

#[test]
fn a_slip_in_any_form_is_named_and_mended_in_the_authors_own_line() {
    let paths = fixtures("courses/right").into_iter().filter(|path| can_judge(path));
    let files: Vec<_> = paths
        .map(|path| {
            (path.rsplit('/').next().unwrap().to_owned(), read(&path).replace(SURVIVES, " == 1"))
        })
        .collect();
    for ((name, _), found) in files.iter().zip(check_all(&files, &FEWER_CASES)) {
        let line = course(name).lines().position(|line| line.contains(SURVIVES)).unwrap() + 1;
        assert_eq!(found["diagnosis"]["rule"], "B3/S13", "{found:#}");
        assert_eq!(found["counterexample"]["minimal"], true, "{found:#}");
        assert_eq!(found["fix"]["edits"][0]["line"], line, "{name}: {}", found["fix_search"]);
        assert!(!found.to_string().contains("LifeAdapter"), "{found:#}");
    }
}

/// Whether a wrong program in LeetCode's form is wrong in the same way in another form.
fn carries_over(path: &str, rewrite: &str) -> bool {
    // Outside LeetCode, a step may return its board, and one program may have only one size.
    let allowed = ["ignores-input", "returned-only", "size-of-the-example", "size-of-the-first"];
    // There, too, a marker that is left only on live cells may be their age.
    let like_ages = ["forgets-one-marker.js", "never-set.cpp", "minus-one-stays.c"];
    // This cause shows only in which markers are left, and two symbols cannot hold those.
    let loses_markers = path.ends_with("decodes-from-1.py") && rewrite.ends_with("characters.py");
    extension(path) == extension(rewrite)
        && !allowed.iter().any(|it| path.contains(it))
        && !like_ages.iter().any(|it| path.ends_with(it))
        && !loses_markers
}

/// Judges wrong programs in other forms, and gives a line for each verdict or cause that changes.
fn changes_in_other_forms(programs: &[&(String, Value)], cases: &[&str]) -> Vec<String> {
    let outcome = |found: &Value| {
        json!([found["verdict"], found["diagnosis"]["id"], found["diagnosis"]["also"][0]["id"]])
    };
    let rewrites = fixtures("rewrites");
    let mut files = Vec::new();
    let mut expected = Vec::new();
    for (number, (path, found)) in programs.iter().enumerate() {
        let mut forms: Vec<_> = rewrites.iter().filter(|it| carries_over(path, it)).collect();
        if !is_unsampled() && !forms.is_empty() {
            // The programs of a language take its forms in turn.
            forms = vec![forms[number % forms.len()]];
        }
        for rewrite in forms {
            files.push((format!("life.{}", extension(path)), rewritten(&read(path), rewrite)));
            expected.push((format!("{path} as {rewrite}"), outcome(found)));
        }
    }
    if files.is_empty() {
        return Vec::new();
    }
    let found = check_all(&files, &[cases, &["--suggest", "none"]].concat());
    let mut changes = Vec::new();
    for ((name, expected), found) in expected.iter().zip(&found) {
        let calls_the_form = found["form"]["step"].as_str().is_some_and(|it| !it.ends_with("work"));
        if outcome(found) != *expected || !calls_the_form {
            let message = found["message"].as_str().and_then(|it| it.lines().next());
            changes.push(format!(
                "{name}: {expected} became {} {} {}",
                outcome(found),
                found["judged_as"],
                message.unwrap_or_default()
            ));
        }
    }
    changes
}

#[test]
fn every_wrong_program_keeps_its_verdict_and_its_cause_in_another_form() {
    let (needs_every_size, others): (Vec<_>, Vec<_>) =
        WRONG_PROGRAMS.iter().partition(|(path, _)| path.ends_with("keys-run-together.c"));
    let mut changes = changes_in_other_forms(&others, &FEWER_CASES);
    changes.extend(changes_in_other_forms(&needs_every_size, &[]));
    assert!(changes.is_empty(), "{}", changes.join("\n"));
}

#[test]
fn a_mistake_that_shows_only_later_or_at_another_size_is_not_accepted() {
    let cases = [
        // The two boards become one, or the second keeps its old cells.
        ("Drawn.java", "next = old;", ""),
        (
            "Drawn.java",
            "next[r][c] = n == 3 || (n == 2 && now[r][c]);",
            "if (n == 3 || n == 2 && now[r][c]) next[r][c] = true;",
        ),
        ("two-calls.py", "new_grid[r][:]", "new_grid[r]"),
        // One side stands for both.
        ("room-to-spare.c", "c < cols; c++", "c < rows; c++"),
        ("canvas.js", "x < WIDTH &&", "x < HEIGHT &&"),
        // The new board is never stored.
        ("pygame-class.py", "self.grid = fresh", "self.grid = self.grid if fresh else None"),
    ];
    let cases = cases.into_iter().filter(|(name, ..)| can_judge(name));
    let files: Vec<_> = cases
        .map(|(name, right, wrong)| {
            assert_has(course(name), right);
            (name.to_owned(), course(name).replace(right, wrong))
        })
        .collect();
    for found in check_all(&files, &["--no-explain", "--fail-fast"]) {
        assert_eq!(found["verdict"], "wrong-answer", "{found:#}");
    }
}

#[test]
fn a_step_that_is_right_only_once_or_only_on_another_grid_is_not_accepted() {
    if !can_judge(".py") {
        return;
    }
    let count = "def count(g, r, c):\n    return sum(sum(row[max(c - 1, 0) : c + 2]) for row in g[max(r - 1, 0) : r + 2]) - g[r][c]\n";
    let next = "[[int(count(g, r, c) == 3 or count(g, r, c) == 2 and g[r][c]) for c in range(len(g[0]))] for r in range(len(g))]";
    let class = |grid: &str, old: &str| {
        format!(
            "{count}class Life:\n    def __init__(self, rows, cols):\n        self.grid, self.old = {grid}, None\n    \
             def step(self):\n        self.old = g = {old}\n        self.grid = {next}\n"
        )
    };
    let counted = |name| {
        format!(
            "{count}def run(g, generations):\n    for _ in range(generations):\n        {name} = {next}\n    return {name}\n"
        )
    };
    let rows = "[[0] * cols for _ in range(rows)]";
    let (files, verdicts): (Vec<_>, Vec<_>) = [
        (class(rows, "self.grid"), "accepted"),
        (class(rows, "self.old or self.grid[:]"), "wrong-answer"),
        (class("[[0] * cols] * rows", "self.grid"), "wrong-answer"),
        (class("[[0] * cols] * rows", "self.grid").replace("self.old = g", "g"), "wrong-answer"),
        (counted("g"), "accepted"),
        (counted("new"), "wrong-answer"),
    ]
    .into_iter()
    .map(|(code, verdict)| (("life.py".to_owned(), code), verdict))
    .unzip();
    let found = check_all(&files, &["--filter", "examples/", "--no-explain"]);
    assert_eq!(
        found.iter().map(|it| it["verdict"].as_str().unwrap()).collect::<Vec<_>>(),
        verdicts
    );
}

#[test]
fn right_code_that_cannot_be_called_for_sure_is_never_blamed() {
    for (_, found) in check_fixtures("courses/uncallable", &[]) {
        assert_eq!(found["verdict"], "judge-error", "{found:#}");
        ["could not call", "--adapter", "class LifeAdapter"].iter().for_each(|part| {
            let is_c = found["name"].as_str().unwrap().ends_with(".c");
            assert_has(
                &found["message"],
                if is_c && part.starts_with("class") { "gameOfLife(" } else { part },
            );
        });
    }
}

#[test]
fn a_program_that_needs_what_the_judge_lacks_is_never_blamed() {
    for (_, found) in check_fixtures("courses/incomplete", &[]) {
        assert_eq!(found["verdict"], "judge-error", "{found:#}");
        assert_has(&found["message"], "the file needs");
    }
}

#[test]
fn a_file_that_does_not_build_is_mended_and_one_with_no_step_is_told_so() {
    let cases = [
        ("two-calls.py", "def compute():", "def compute()"),
        ("Drawn.java", "now = next;", "now = next"),
    ];
    let cases = cases.into_iter().filter(|(name, ..)| can_judge(name));
    let files: Vec<_> = cases
        .map(|(name, right, wrong)| (name.to_owned(), course(name).replace(right, wrong)))
        .collect();
    for found in check_all(&files, &FEWER_CASES) {
        assert_eq!(
            (&found["verdict"], found["fix"].is_object()),
            (&json!("build-error"), true),
            "{found:#}"
        );
    }
    if can_judge(".py") {
        let other = [("sum.py".into(), "def add(a, b):\n    return a + b\n".into())];
        assert_eq!(check_all(&other, &["--no-explain"])[0]["verdict"], "build-error");
    }
}

#[test]
fn a_class_gets_the_scores_that_it_would_in_leetcodes_form() {
    if !can_judge(".py") {
        return;
    }
    let solutions = [
        read("examples/right.py"),
        read("tests/fixtures/wrong/wrong-rule/B3-S234.py"),
        read("tests/fixtures/wrong/none/everything-dies.py"),
        read("tests/fixtures/wrong/wraps-around/torus.py"),
    ];
    let rewrites: Vec<_> =
        fixtures("rewrites").into_iter().filter(|it| extension(it) == "py").collect();
    let dir = TempDir::new().unwrap();
    for (number, code) in solutions.iter().enumerate() {
        write(&dir, &format!("class/{number}-0/life.py"), code);
        for (form, rewrite) in rewrites.iter().enumerate() {
            write(&dir, &format!("class/{number}-{}/life.py", form + 1), rewritten(code, rewrite));
        }
    }
    let report = grade(&dir, &[]).json();
    let scores: Vec<_> =
        report["candidates"].as_array().unwrap().iter().map(|row| row["score"].as_u64()).collect();
    let groups: Vec<_> = scores.chunks(rewrites.len() + 1).collect();
    assert_eq!([groups[0][0], groups[1][0]], [Some(100), Some(80)]);
    assert!(
        groups.iter().all(|group| group.iter().all(|it| it.is_some() && *it == group[0])),
        "{groups:?}"
    );
}

#[test]
fn grade_names_the_flag_under_which_most_of_a_class_would_pass() {
    if !can_judge(".py") {
        return;
    }
    for (fixture, flags) in [
        ("wraps-around/torus.py", "--edges wrap"),
        ("shape-dependent/square-only.py", "--size square"),
    ] {
        let (dir, code) =
            (TempDir::new().unwrap(), read(&format!("tests/fixtures/wrong/{fixture}")));
        write(&dir, "class/ann/life.py", &code);
        write(&dir, "class/bo/life.py", rewritten(&code, "tests/fixtures/rewrites/field.py"));
        write(&dir, "class/cy/life.py", read("tests/fixtures/wrong/wrong-rule/B3-S234.py"));
        let args = ["--suggest", "none"];
        assert_has(grade(&dir, &args).stderr, &format!("2 of 3 students would pass with {flags}"));
        let ran = grade(&dir, &[&args[..], &flags.split(' ').collect::<Vec<_>>()].concat());
        assert_eq!(
            [0, 1].map(|row| ran.json()["candidates"][row]["score"].as_u64()),
            [Some(100); 2]
        );
        assert!(!ran.stderr.contains("would pass"), "{}", ran.stderr);
    }
}

#[test]
fn the_printed_adapter_can_be_passed_back_and_serves_a_whole_class() {
    for name in
        ["two-calls.py", "Drawn.java", "room-to-spare.c"].into_iter().filter(|it| can_judge(it))
    {
        let (dir, adapter) = (TempDir::new().unwrap(), format!("adapter.{}", extension(name)));
        write(&dir, &format!("class/ann/{name}"), course(name));
        write(&dir, &format!("class/bo/{name}"), course(name).replace(SURVIVES, " == 1"));
        let renamed =
            course(name).replace("compute", "a").replace("update", "a").replace("evolve", "a");
        write(&dir, &format!("class/cy/{name}"), renamed);
        let printed = judge_in(&dir, &["adapter", &format!("class/ann/{name}")]);
        assert_eq!(printed.code, 0, "{printed:?}");
        write(&dir, &adapter, printed.stdout);
        let report = grade(&dir, &["--adapter", &adapter]).json();
        let rows = &report["candidates"];
        assert_eq!(
            [0, 1, 2].map(|row| rows[row]["score"].as_u64()),
            [Some(100), Some(80), None],
            "{report:#}"
        );
        assert_has(&rows[0]["judged_as"], &format!("through the adapter {adapter}"));
        assert_has(&rows[2]["message"], "does not fit this file");
    }
}

#[test]
fn an_adapter_beside_the_file_that_imports_it_is_judged_as_a_solution() {
    if !can_judge(".py") {
        return;
    }
    let dir = TempDir::new().unwrap();
    write(
        &dir,
        "life.py",
        format!(
            "from typing import List\n{}",
            rewritten(&read("examples/right.py"), "tests/fixtures/rewrites/field.py")
        ),
    );
    let adapter = "from life import Life\n\ndef gameOfLife(board):\n    life = Life(1, 1)\n    life.grid = board\n    life.tick()\n";
    write(&dir, "adapter.py", adapter);
    for path in ["adapter.py", "."] {
        let report =
            judge_in(&dir, &["check", path, "--filter", "examples/", "--format", "json"]).json();
        let [found] = &report["candidates"].as_array().unwrap()[..] else { panic!("{report:#}") };
        assert_eq!((&found["verdict"], &found["form"]), (&json!("accepted"), &Value::Null));
    }
}

#[test]
fn a_crash_a_snapshot_and_a_variant_work_through_a_form() {
    if !can_judge(".py") {
        return;
    }
    let (dir, code) = (TempDir::new().unwrap(), course("two-calls.py"));
    write(&dir, "life.py", code.replace("- grid[r][c]", "- grid[r][c + 1]"));
    let found = check(&dir, &["life.py", "--suggest", "none"]);
    assert_eq!(
        (&found["verdict"], &found["location"]["line"]),
        (&json!("runtime-error"), &json!(9))
    );
    assert!(!found["counterexample"]["stderr"].to_string().contains("gameOfLife"), "{found:#}");

    write(&dir, "life.py", code.replace("n == 3", "n in (3, 6 - 3 * grid[r][c])"));
    let args = ["check", "life.py", "--rule", "B36/S23", "--snapshots", "pins", "--no-explain"];
    let pinned = || judge_in(&dir, &[&args[..], &FEWER_CASES].concat());
    assert_has(pinned().stdout, "ACCEPTED");
    assert_eq!(judge_in(&dir, &["accept", "pins"]).code, 0);
    assert_eq!(pinned().code, 0);
    write(&dir, "life.py", code);
    assert_eq!(pinned().code, 1);
    assert!(fs::read_dir(Path::new(dir.path()).join("pins")).unwrap().count() > 2);

    let plane = "class Life:\n    def __init__(self, live):\n        self.live = live\n    def step(self):\n        \
        near = Counter((y + v, x + u) for y, x in self.live for v in (-1, 0, 1) for u in (-1, 0, 1))\n        \
        self.live = {p for p, n in near.items() if n == 3 or n == 4 and p in self.live}\n";
    write(&dir, "life.py", plane);
    assert_eq!(check(&dir, &["life.py", "--edges", "none"])["verdict"], "accepted");
    assert_has(&check(&dir, &["life.py"])["message"], "--edges none");
}

#[test]
fn a_border_that_is_never_stepped_is_wrong_unless_the_assignment_has_a_ring() {
    if !can_judge(".py") {
        return;
    }
    let code = read("tests/fixtures/courses/ring-or-slip.py");
    let files = [("life.py".to_owned(), code)];
    assert_eq!(check_all(&files, &["--no-explain", "--fail-fast"])[0]["verdict"], "wrong-answer");
    assert_eq!(check_all(&files, &["--edges", "ring"])[0]["verdict"], "accepted");
}

#[test]
fn steps_that_disagree_get_no_verdict_until_one_is_named() {
    if !can_judge(".py") {
        return;
    }
    let right = course("needs-a-clean-grid.py");
    let wrong =
        right.replace("def step", "def evolve").replace("fresh[r][c] = 1", "grid[r][c] = 1");
    let files = [("life.py".to_owned(), format!("{right}\n{wrong}"))];
    let found = &check_all(&files, &[])[0];
    assert_eq!(found["verdict"], "judge-error", "{found:#}");
    assert_has(&found["message"], "--entry");
    assert_eq!(check_all(&files, &["--entry", "step"])[0]["verdict"], "accepted");
}
