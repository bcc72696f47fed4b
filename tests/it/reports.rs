//! The formats for CI and classrooms, read back by parsers that are not ours.

use std::fs;
use std::process::Command;

use crate::common::*;
use serde_json::{Value, json};
use tempfile::TempDir;

/// A file name with all that could break a format.
const AWKWARD: &str = "=1+1 <img src=x onerror=alert(1)> & \"a\", 'b' 100%0A\n::error::\x07.sh";
const SHOWN: &str = "=1+1 <img src=x onerror=alert(1)> & \"a\", 'b' 100%0A\n::error::\\u{7}.sh";

/// Three scripts: one right on `[[1]]`, one wrong, and one that prints awkward text.
fn class() -> TempDir {
    let dir = tempfile::tempdir().unwrap();
    write(&dir, "right.sh", "#!/bin/sh\necho 0\n");
    write(&dir, "wrong.sh", "#!/bin/sh\ncat\n");
    write(&dir, AWKWARD, "#!/bin/sh\nprintf '::stop-commands::x\\n</script></pre>]]>&\\001'\n");
    dir
}

fn report(dir: &TempDir, format: &str) -> String {
    let target = format!("{format}=report");
    let ran = judge_in(
        dir,
        &[
            "check",
            "right.sh",
            "wrong.sh",
            AWKWARD,
            "--board",
            "1",
            "--report",
            &target,
            "--report",
            "json=report.json",
        ],
    );
    assert_eq!(ran.code, 1, "{ran:?}");
    fs::read_to_string(dir.path().join("report")).unwrap()
}

#[test]
fn json_has_the_promised_fields() {
    let mut report: Value = serde_json::from_str(&report(&class(), "json")).unwrap();
    assert_eq!(
        (&report["version"], &report["candidates"][2]["name"]),
        (&json!(1), &json!(AWKWARD))
    );
    let wrong = &mut report["candidates"][1];
    assert!(wrong["usage"].take()["peak_memory_bytes"].is_u64());
    snapshot!("report-json", serde_json::to_string_pretty(wrong).unwrap());
}

#[test]
fn junit_has_a_test_case_for_each_candidate() {
    let xml = report(&class(), "junit");
    let document = roxmltree::Document::parse(&xml).unwrap();
    let root = document.root_element();
    assert_eq!(
        ["tests", "failures", "errors"].map(|name| root.attribute(name).unwrap()),
        ["3", "2", "0"]
    );
    let cases: Vec<_> = root.descendants().filter(|node| node.has_tag_name("testcase")).collect();
    let failures: Vec<_> = cases.iter().map(|case| case.first_element_child()).collect();
    assert_eq!(
        failures
            .iter()
            .map(|failure| failure.and_then(|node| node.attribute("type")))
            .collect::<Vec<_>>(),
        [None, Some("wrong-answer"), Some("bad-output")]
    );
    assert_eq!(cases[2].attribute("name").unwrap(), SHOWN.replace('\n', "\\n"));
    assert_has(failures[2].unwrap().text().unwrap(), "</script></pre>]]>&\\u{1}");
}

#[test]
fn csv_keeps_text_as_text() {
    let dir = class();
    report(&dir, "csv");
    if !can_judge(".py") {
        return;
    }
    let read = "import csv, json; print(json.dumps(list(csv.DictReader(open('report', newline=''), strict=True))))";
    let rows = finish(Command::new("python3").args(["-c", read]).current_dir(&dir)).json();
    assert_eq!(
        [0, 1, 2].map(|row| rows[row]["verdict"].clone()),
        ["accepted", "wrong-answer", "bad-output"]
    );
    assert_eq!(
        (&rows[1]["cause"], &rows[2]["name"]),
        (&json!("unchanged"), &json!(format!("'{SHOWN}")))
    );
}

#[test]
fn each_github_line_is_one_annotation() {
    // Read as the runner does: up to the second `::`, then split at commas, then unescape.
    let unescape = |text: &str| {
        [("%0D", "\r"), ("%0A", "\n"), ("%3A", ":"), ("%2C", ","), ("%25", "%")]
            .iter()
            .fold(text.to_owned(), |text, (from, to)| text.replace(from, to))
    };
    let parse = |line: &str| {
        let (head, message) = line.strip_prefix("::").unwrap().split_once("::").unwrap();
        let (level, properties) = head.split_once(' ').unwrap();
        (
            level.to_owned(),
            properties.split(',').map(unescape).collect::<Vec<_>>(),
            unescape(message),
        )
    };
    let annotations: Vec<_> = report(&class(), "github").lines().map(parse).collect();
    assert_eq!(
        annotations.iter().map(|annotation| &annotation.0).collect::<Vec<_>>(),
        ["notice", "error", "error"]
    );
    assert_eq!(annotations[2].1, [format!("file={SHOWN}"), format!("title=bad-output: {SHOWN}")]);
    assert_has(&annotations[2].2, "\n    ::stop-commands::x\n");
}

#[test]
fn no_format_lets_a_submission_give_a_workflow_command() {
    let dir = class();
    write(&dir, "##[error]a.sh", "#!/bin/sh\necho 'x ##[warning]b'; echo '\t::error::c' >&2\n");
    let commands = |log: &str| {
        log.lines().filter(|line| line.trim_start().starts_with("::")).count()
            + log.matches("##[").count()
    };
    for format in ["human", "json", "junit", "csv", "html", "github"] {
        let args = ["check", AWKWARD, "##[error]a.sh", "--board", "1", "--format", format];
        let ran = judge_in(&dir, &args);
        let own = if format == "github" { 2 } else { 0 };
        assert_eq!(
            (ran.code, commands(&ran.stdout), commands(&ran.stderr)),
            (1, own, 0),
            "{ran:?}"
        );
        if format == "json" {
            assert_eq!(ran.json()["candidates"][1]["name"], "##[error]a.sh");
        }
    }
    let ran = judge_in(&dir, &["check", "missing\n ::error::d ##[error]e"]);
    assert_eq!((ran.code, commands(&ran.stderr)), (2, 0), "{ran:?}");
}

#[test]
fn a_failed_write_loses_no_other_report() {
    if !std::path::Path::new("/dev/full").exists() && !toolbox::skip("there is no /dev/full") {
        return;
    }
    let dir = class();
    let reports = ["--report", "html=/dev/full", "--report", "csv=kept.csv"];
    let ran = judge_in(&dir, &[&["check", "right.sh", "--board", "1"], &reports[..]].concat());
    assert_eq!(ran.code, 2);
    assert_has(&ran.stderr, "cannot write /dev/full");
    assert_has(&ran.stdout, "ACCEPTED");
    assert_has(fs::read_to_string(dir.path().join("kept.csv")).unwrap(), "right.sh,accepted");
}

#[test]
fn board_shows_what_was_printed_and_returned_for_that_very_board() {
    if !can_judge(".py") {
        return;
    }
    let dir = tempfile::tempdir().unwrap();
    write(
        &dir,
        "life.py",
        "def gameOfLife(b):\n    print('saw', b)\n    return [[0] * len(b[0])]\n",
    );
    let check = |more: &[&str]| {
        let args = ["check", "life.py", "--contract", "either", "--board", "[[1,0]]"];
        judge_in(&dir, &[&args, more].concat())
    };
    let passed = check(&[]);
    assert_eq!(passed.code, 0);
    assert_has(&passed.stdout, "It returned: [[0,0]]\n\n  It printed:\n    saw [[1, 0]]");
    let failed = check(&["--board", "[[0,1,1,1]]", "--suggest", "none", "--format", "json"]);
    let failed = failed.candidate();
    assert_eq!(failed["boards"][0]["passed"], true);
    assert_eq!(failed["boards"][1]["passed"], false);
    assert_eq!(failed["boards"][1]["printed"], "saw [[0, 1, 1, 1]]");
    assert_has(&failed["counterexample"]["command"], "--suggest none");
}

#[test]
fn the_csv_reason_for_a_link_error_names_what_is_missing() {
    if !can_judge(".c") {
        return;
    }
    let dir = tempfile::tempdir().unwrap();
    write(
        &dir,
        "life.c",
        "void step(void);\nvoid gameOfLife(int** b, int m, int* n) { step(); }\n",
    );
    let ran = judge_in(&dir, &["check", "life.c", "--no-explain", "--format", "csv"]);
    let row =
        csv::Reader::from_reader(ran.stdout.as_bytes()).into_records().next().unwrap().unwrap();
    assert_eq!(&row[1], "build-error");
    assert_has(&row[6], "undefined reference");
}

#[test]
fn a_report_never_replaces_an_input() {
    let dir = class();
    assert_eq!(judge_in(&dir, &["check", "right.sh", "--report", "csv=./right.sh"]).code, 2);
    assert_has(fs::read_to_string(dir.path().join("right.sh")).unwrap(), "echo 0");
}

#[test]
fn the_html_report_works_in_a_browser() {
    if !toolbox::require("chromium") {
        return;
    }
    let dir = class();
    let html = report(&dir, "html");
    assert!(!html.contains("http:") && !html.contains("https:") && !html.contains("url("));
    let probe = format!("<script>{}</script></body>", include_str!("browser_probe.js"));
    let page = write(&dir, "page.html", html.replace("</body>", &probe));
    let mut chromium = Command::new("chromium");
    chromium.args([
        "--headless",
        "--disable-gpu",
        "--disable-quic",
        "--no-first-run",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
    ]);
    chromium.args(rustix::process::geteuid().is_root().then_some("--no-sandbox"));
    let dom = chromium
        .arg(format!("--user-data-dir={}", text(&dir.path().join("profile"))))
        .args(["--dump-dom", text(&page)])
        .output()
        .unwrap();
    let dom = String::from_utf8(dom.stdout).unwrap();
    let found = dom
        .split_once("<output id=\"probe\">")
        .and_then(|(_, rest)| rest.split_once("</output>"))
        .unwrap_or_else(|| panic!("{dom}"))
        .0;
    let expected = json!({
        "injected": 0,
        "name_is_text": true,
        "ascending": ["accepted", "bad-output", "wrong-answer"],
        "descending": ["wrong-answer", "bad-output", "accepted"],
        "size_map": [625, 1],
        "on_hover": "Row 0, column 0 is live with 0 live neighbours, so it dies of under-population. Yours is live.",
        "chosen_on_focus": 3,
    });
    assert_eq!(serde_json::from_str::<Value>(found).unwrap(), expected);
}
