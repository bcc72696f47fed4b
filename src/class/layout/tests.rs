use std::fs;

use super::Layout::{self, *};
use crate::class::Class;

const RIGHT: &str = include_str!("../../../examples/right.py");

/// Reads a download. A path may end in `=CONTENT`, and a `.py` file is otherwise a solution.
fn read(paths: &[&str], asked: Option<Layout>) -> Result<(Layout, Vec<String>), String> {
    let dir = tempfile::tempdir().unwrap();
    for path in paths {
        let usual = if path.ends_with(".py") { RIGHT } else { "" };
        let (name, content) = path.split_once('=').unwrap_or((path, usual));
        let path = dir.path().join(name);
        fs::create_dir_all(if name.ends_with('/') { &path } else { path.parent().unwrap() })
            .unwrap();
        if !name.ends_with('/') {
            fs::write(path, content).unwrap();
        }
    }
    let class = Class::open(dir.path(), asked, &[]).map_err(|e| e.to_string())?;
    let rows = class.students.iter().map(|student| {
        let files = student.uploads.iter().filter_map(|upload| upload.path.to_str());
        let files: Vec<_> = files.filter(|name| name.contains('.')).collect();
        let late = if student.late == Some(true) { " late" } else { "" };
        format!("{}{late}: {}", student.label, files.join(" "))
    });
    Ok((class.layout.unwrap(), rows.collect()))
}

#[track_caller]
fn check(paths: &[&str], layout: Layout, rows: &[&str]) {
    let rows = rows.iter().map(|row| row.to_string()).collect();
    assert_eq!(read(paths, None), Ok((layout, rows)));
}

#[test]
fn moodle_students_are_told_apart_by_their_ids() {
    let paths = [
        "Ann Example_7_assignsubmission_file_/life.py",
        "Ann Example_7_assignsubmission_onlinetext_/onlinetext.html",
        "Ann Example_8_assignsubmission_file/",
        "Bo_B_9_assignsubmission_file_my_life.py",
        "Default group_assignsubmission_file/life.py",
        "README.md",
    ];
    let ann = "Ann Example (7): life.py onlinetext.html";
    let others = ["Ann Example (8): ", "Bo_B (9): my_life.py", "Default group: life.py"];
    check(&paths, Moodle, &[&[ann], &others[..]].concat());
    check(&paths[..2], Moodle, &[ann]);
}

#[test]
fn canvas_files_get_their_names_back() {
    let paths = [
        "ann_LATE_1_50_life-2.py",
        "ann_LATE_1_51_my_2_3_rules.py",
        "bo_2_52_leetcode-289.py",
        "cy_3_text.html",
        "di_4_53_life-0f8fad5b-d9cb-469f-a165-70867728950e.py",
    ];
    let ann = "ann (1) late: life.py my_2_3_rules.py";
    check(
        &paths,
        Canvas,
        &[ann, "bo (2): leetcode-289.py", "cy (3): text.html", "di (4): life.py"],
    );
    let anonymous = ["LATE_anon_a3Bx9_50_7_life.py", "anon_12345_51_life.py", "anon_zzzzz_52_a.py"];
    let rows = ["anon (12345): life.py", "anon (a3Bx9) late: 7_life.py", "anon (zzzzz): a.py"];
    check(&anonymous, Canvas, &rows);
    let quiz = ["example_ann101_question_5_90_life.py", "bo_102_question_5_91_1_2_life.py"];
    check(&quiz, Canvas, &["bo (102): 1_2_life.py", "example_ann (101): life.py"]);
}

#[test]
fn blackboards_last_attempt_counts_and_its_receipt_names_the_student() {
    let paths = [
        "HW_3_a_ex_attempt_2026-09-24-21-26-05.txt=Name: Ann Example (a_ex)\r\nAssignment: HW_3",
        "HW_3_a_ex_attempt_2026-09-24-21-26-05_old.py",
        "HW_3_a_ex_attempt_2026-10-01-08-00-00_life.py",
        "HW_3_a_ex_attempt_2026-10-01-08-00-00_notes.txt",
        "HW_3_b_o_attempt_2026-09-24-21-26-05_1_2_life.py",
        "HW_3_cy_attempt_2026-09-24-21-26-05.txt",
    ];
    check(
        &paths,
        Blackboard,
        &["Ann Example (a_ex): life.py notes.txt", "b_o: 1_2_life.py", "cy: "],
    );
}

#[test]
fn brightspaces_last_attempt_is_found_by_date_and_time() {
    let paths = [
        "11-900 - Ann Example - Sep 24, 2026 1226 AM/first.py",
        "11-900 - Ann Example - Sep 24, 2026 926 PM/last.py",
        "11-900 - Ann Example - Sep 24, 2026 1159 AM/second.py",
        "12-900 - Bo - B- Oct 2, 2026 105 PM - my - life.py",
        "12-900 - Bo - B- Sep 30, 2026 105 PM - old.py",
        "13-900 - N0013 Cy - 2 October, 2026 1305/life.py",
        "index.html",
    ];
    let rows = ["Ann Example (11): last.py", "Bo - B (12): my - life.py", "Cy (13): life.py"];
    check(&paths, Brightspace, &rows);
}

#[test]
fn gradescopes_metadata_gives_each_member_of_a_group_a_row() {
    let metadata = "export/submission_metadata.yml=---\nsubmission_5:\n  :submitters:\n  \
        - :name: Ann\n    :sid: '007'\n  - :name: Bo\n    :sid:\n    :email: bo@example.org\n  \
        :created_at: 2026-09-24 21:26:05.000000000 Z\n  :score: 0.0\n";
    let paths = [metadata, "export/submission_5/life.py", "export/submission_6/a.py"];
    check(&paths, Gradescope, &["Ann (007): life.py", "Bo (5): life.py", "submission_6 (6): a.py"]);
    let broken = read(&["submission_metadata.yml=a: [", paths[1]], None).unwrap_err();
    assert!(broken.contains("submission_metadata.yml") && broken.contains("line"), "{broken}");
}

#[test]
fn loose_files_beside_the_class_are_no_students() {
    let starter = "starter.py=def gameOfLife(board):\n    pass\n";
    let paths =
        ["README.md", starter, "in/ann/a.py", "in/bo/a.py", "in/run.py=print(1)", "__MACOSX/"];
    check(&paths, Folders, &["ann: a.py", "bo: a.py"]);
    let readme = format!("README.txt=Fill this in:\n\n{RIGHT}");
    check(&[&readme, "ann.py", "bo.py"], Files, &["ann: ann.py", "bo: bo.py"]);
    check(&["README.md", "hw/ann.py", "hw/bo.py=??"], Files, &["ann: ann.py", "bo: bo.py"]);
    check(
        &["ann/a.py", "bo.py", "bo.zip"],
        Folders,
        &["ann: a.py", "bo.py: bo.py", "bo.zip: bo.zip"],
    );
    assert_eq!(read(&["ann/a.py", "bo/a.py", "key.py"], Some(Folders)).unwrap().1.len(), 2);
}

#[test]
fn a_class_of_one_keeps_its_helpers_and_versions() {
    let main = "hw/ann/life.py=import rules\ndef gameOfLife(board): rules.step(board)";
    check(&[main, "hw/ann/rules.py=def step(b): pass"], Folders, &["ann: life.py rules.py"]);
    check(&["ann/life.py", "ann/life (2).py"], Folders, &["ann: life (2).py life.py"]);
    check(&["ann_1_5_life.py", "ann_1_6_life-1.py"], Canvas, &["ann (1): life.py life.py"]);
}

#[test]
fn two_students_never_share_a_row() {
    let flat = ["hw_3_1001_ann.py", "hw_3_1002_bo.py=does not even parse"];
    let labs = ["lab_1_11_ann.py", "lab_1_12_bo.py", "lab_2_13_cy.py", "lab_2_14_di.py"];
    let stray = ["ann_1_5_life.py", "bo_2_6_life.py", "cy.py"];
    for paths in [&flat[..], &labs, &stray] {
        let why = read(paths, None).unwrap_err();
        assert!(why.contains("--layout canvas") && why.contains("--layout files"), "{why}");
        assert_eq!(read(paths, Some(Files)).unwrap().1.len(), paths.len());
    }
    assert_eq!(read(&stray, Some(Canvas)).unwrap().1.len(), 2);
    let sections = ["a/ann/life.py", "a/bo/life.py", "b/cy/life.py", "b/di/life.py"];
    assert!(read(&sections, None).unwrap_err().contains("a is a class by itself"));
    // Only the word before the date tells these apart, so it is not Blackboard's "attempt".
    let dated = ["ann", "bo", "cy"].map(|name| format!("hw_3_{name}_2026-09-24-21-26-05_life.py"));
    assert_eq!(read(&dated.each_ref().map(String::as_str), None).unwrap().1.len(), 3);
}
