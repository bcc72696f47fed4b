//! Files that release 0.1.0 wrote or read keep working. Never write `fixtures/released` again with
//! a newer binary.

use std::fs;

use crate::common::*;
use serde_json::Value;
use tempfile::TempDir;

/// A copy of the fixtures, since a run writes into its snapshot folder.
fn released() -> TempDir {
    let dir = TempDir::new().unwrap();
    for path in fixtures("released") {
        let (_, name) = path.split_once("fixtures/released/").unwrap();
        write(&dir, name, fs::read(format!("{ROOT}/tests/fixtures/released/{name}")).unwrap());
    }
    dir
}

/// The report's words, wherever its lines were broken.
fn words(ran: &Ran) -> String {
    ran.stdout.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn pins_of_the_standard_suite_hold_though_it_has_grown() {
    if !can_judge("a.py") {
        return;
    }
    let dir = released();
    let run = |more: &[&str]| {
        let args = ["run", "--strategy", "copy", "--no-explain", "--snapshots", "built-in-pins"];
        judge_in(&dir, &[&args, more].concat())
    };
    let ran = run(&["--solution", "./subs"]);
    assert_eq!(ran.code, 0, "{ran:#?}");
    assert_has(words(&ran), "subs/few_births.py fails 2 cases that the standard suite has gained");
    assert_has(words(&ran), "To upgrade them, run: life-judge accept built-in-pins");
    let on_disk = run(&[&format!("{ROOT}/cases"), "--solution", "subs"]);
    assert_eq!(on_disk.code, 0, "{on_disk:#?}");

    assert_has(judge_in(&dir, &["accept", "built-in-pins"]).stdout, "cases-extremes.snap");
    let upgraded = run(&["--solution", "subs"]);
    assert!(upgraded.code == 0 && !upgraded.stdout.contains("upgrade"), "{upgraded:#?}");
}

#[test]
fn an_old_pin_still_notices_a_change_and_a_file_that_has_gone() {
    if !can_judge("a.py") {
        return;
    }
    let dir = released();
    fs::remove_file(dir.path().join("subs/leaks.py")).unwrap();
    write(&dir, "subs/few_births.py", "def gameOfLife(board): pass");
    let ran = judge_in(&dir, &["check", "subs", "--no-explain", "--snapshots", "built-in-pins"]);
    assert_eq!(ran.code, 1);
    assert_has(words(&ran), "-verdict: accepted");
    assert_has(words(&ran), "leaks.py-47b2e313.snap pins a file that has gone");
}

#[test]
fn case_files_give_the_boards_that_were_pinned() {
    let dir = released();
    let args = ["run", "own", "--exec", "cat", "--strategy", "packed", "--snapshots", "own-pins"];
    let ran = judge_in(&dir, &args);
    assert_eq!(ran.code, 0, "{ran:#?}");
    assert_has(words(&ran), "life-judge accept own-pins");
    assert_eq!(judge_in(&dir, &["cases", "list", "exported"]).stdout.lines().count(), 1);
}

#[test]
fn a_case_file_in_utf16_with_no_mark_gives_its_pinned_boards_once_converted() {
    if !toolbox::require("iconv") {
        return;
    }
    for encoding in ["UTF-16LE", "UTF-16BE"] {
        let dir = released();
        let convert = |from: &str, to: &str| {
            let script =
                format!("iconv -f {from} -t {to} own/mine.yaml > new && mv new own/mine.yaml");
            assert_eq!(finish(shell(&script).current_dir(&dir)).code, 0);
            judge_in(&dir, &["run", "own", "--strategy", "packed", "--snapshots", "own-pins"])
        };
        let refused = convert("UTF-8", encoding);
        assert_eq!(refused.code, 2);
        assert_has(refused.stderr, "UTF-16 with no byte-order mark, save it as UTF-8");
        let ran = convert(encoding, "UTF-8");
        assert_eq!(ran.code, 0, "{ran:#?}");
    }
}

/// Every field of `old` is in `new`, with the same value unless it is a measurement or a sentence.
fn assert_keeps(old: &Value, new: &Value, path: &str) {
    match (old, new) {
        (Value::Object(old), Value::Object(new)) => {
            for (key, value) in old {
                let path = format!("{path}.{key}");
                assert_keeps(value, new.get(key).expect(&path), &path);
            }
        }
        (Value::Array(old), Value::Array(new)) if old.len() == new.len() => {
            old.iter().zip(new).for_each(|(old, new)| assert_keeps(old, new, path));
        }
        (Value::Number(_), Value::Number(_)) if path.contains(".usage.") => {}
        (Value::String(sentence), Value::String(_))
            if sentence.contains(' ') || path.ends_with(".printed") => {}
        _ => assert_eq!(old, new, "{path}"),
    }
}

#[test]
fn a_json_report_keeps_its_fields_and_is_no_case_file() {
    let dir = released();
    let old = fs::read(dir.path().join("report.json")).unwrap();
    let args = ["run", "own", "--exec", "cat", "--strategy", "packed", "--format", "json"];
    let new = judge_in(&dir, &args).json();
    assert_keeps(&serde_json::from_slice(&old).unwrap(), &new, "");
    write(&dir, "own/report.json", old);
    assert_eq!(judge_in(&dir, &args).json()["cases"], new["cases"]);
}
