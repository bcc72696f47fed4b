//! `grade`: from a download to a row, a score and feedback for each student.

use std::fs;
use std::io::{Cursor, Write};
use std::path::Path;
use std::process::Stdio;

use crate::common::*;
use rustix::process::{Pid, Signal, kill_process};
use serde_json::{Value, json};
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

const RIGHT: &str = include_str!("../../examples/right.py");
const WRONG: &str = include_str!("../../examples/wrong.py");
const STUB: &str = "def gameOfLife(board):\n    pass\n";

/// Few cases and no search for a fix, to be quick.
const QUICK: [&str; 4] = ["--filter", "examples/", "--suggest", "none"];

/// A name that ends in a slash is a folder.
fn zip_of(entries: &[(&str, &[u8])]) -> ZipWriter<Cursor<Vec<u8>>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in entries {
        if name.ends_with('/') {
            zip.add_directory(*name, SimpleFileOptions::default()).unwrap();
        } else {
            zip.start_file(*name, SimpleFileOptions::default()).unwrap();
            zip.write_all(content).unwrap();
        }
    }
    zip
}

fn zipped(entries: &[(&str, &[u8])]) -> Vec<u8> {
    zip_of(entries).finish().unwrap().into_inner()
}

fn grade(dir: impl AsRef<Path>, args: &[&str]) -> Ran {
    judge_in(dir, &[&["grade", "--format", "json"], &QUICK[..], args].concat())
}

/// "student: verdict score" for each row.
fn rows(ran: &Ran) -> Vec<String> {
    let row = |row: &Value| {
        let [student, verdict] = ["student", "verdict"].map(|field| row[field].as_str().unwrap());
        format!("{student}: {verdict} {}", row["score"])
    };
    ran.json()["candidates"].as_array().unwrap().iter().map(row).collect()
}

fn read(dir: impl AsRef<Path>, name: &str) -> String {
    fs::read_to_string(dir.as_ref().join(name)).unwrap()
}

#[test]
fn a_moodle_zip_gives_every_student_one_row_and_one_feedback_file() {
    if !can_judge(".py") {
        return;
    }
    let dir = tempfile::tempdir().unwrap();
    let own_zip = zipped(&[("hw/life.py", RIGHT.as_bytes()), ("__MACOSX/hw/._life.py", b"\0")]);
    let download = zipped(&[
        ("Ann Example_1_assignsubmission_file_/life.py", RIGHT.as_bytes()),
        ("Ann Example_1_assignsubmission_file_/helper.py", b"def show(): pass\n"),
        ("Ann Example_1_assignsubmission_file_/test_life.py", WRONG.as_bytes()),
        ("Ann Example_1_assignsubmission_file_/venv/lib/life.py", WRONG.as_bytes()),
        ("Ann Example_2_assignsubmission_file/life.py", STUB.as_bytes()),
        ("=Bo <b>_3_assignsubmission_file_/", b""),
        ("Cy_4_assignsubmission_file_/essay.pdf", b"%PDF-1.4"),
        ("Di_5_assignsubmission_file_/sums.py", b"def twoSum(a, b):\n    return []\n"),
        ("Ed_6_assignsubmission_file_hw.zip", &own_zip),
        ("Flo_7_assignsubmission_file_/life.py", b"def gameOfLife(board:\n"),
        ("Hal_9_assignsubmission_file_/Life.kt", b"fun gameOfLife(b: Array<IntArray>) {}\n"),
        ("Gus_8_assignsubmission_file_/tests/reference.py", RIGHT.as_bytes()),
    ]);
    write(&dir, "class.zip", download);
    let reports = ["--report", "csv=grades.csv", "--report", "html=class.html"];
    let ran = grade(&dir, &[&["class.zip", "--feedback", "out"], &reports[..]].concat());
    assert_eq!(ran.code, 3, "{ran:?}");
    assert_eq!(
        rows(&ran),
        [
            "=Bo <b> (3): no-submission 0",
            "Ann Example (1): accepted 100",
            "Ann Example (2): wrong-answer 0",
            "Cy (4): judge-error null",
            "Di (5): build-error 0",
            "Ed (6): accepted 100",
            "Flo (7): build-error 0",
            "Gus (8): judge-error null",
            "Hal (9): judge-error null",
        ]
    );
    assert_eq!(ran.json()["candidates"][5]["name"], "hw/life.py");

    let csv = read(&dir, "grades.csv");
    assert_has(&csv, ",peak_memory_bytes,student,score,edits,id,late,review\r\n");
    for part in [",'=Bo <b> (3),0,,3,,\r\n", "No file was sent", "from essay.pdf", "output: tests."]
    {
        assert_has(&csv, part);
    }
    assert_has(&csv, "Life.kt is in Kotlin");
    assert!(!ran.stdout.contains("life-judge-student"), "no temporary path shows");
    assert!(!read(&dir, "class.html").contains("=Bo <b>"));
    assert_eq!(fs::read_dir(dir.path().join("out")).unwrap().count(), 9);
    let feedback = read(&dir, "out/Ann Example (2).txt");
    assert_has(&feedback, "Score: 0 of 100.");
    assert_has(&feedback, "Smallest failing board");
    assert!(!feedback.contains("(1)") && !feedback.contains("life-judge-student"), "{feedback}");
}

#[test]
fn canvas_files_get_their_names_back_and_the_latest_is_judged() {
    if !can_judge(".py") {
        return;
    }
    let dir = tempfile::tempdir().unwrap();
    let uses_helper = "import step\ndef gameOfLife(board):\n    step.advance(board)\n";
    let helper = RIGHT.replace(
        "class Solution:\n    def gameOfLife(self, board: List[List[int]])",
        "if True:\n    def advance(board)",
    );
    write(&dir, "class/ann_1_10_life.py", WRONG);
    write(&dir, "class/ann_LATE_1_12_life-1.py", uses_helper);
    write(&dir, "class/ann_LATE_1_13_step-1.py", helper);
    // Bo has no `step.py`, and must not get Ann's.
    write(&dir, "class/bo_2_11_life.py", uses_helper);
    let ran = grade(&dir, &["class"]);
    let (rows, ann) = (rows(&ran), ran.candidate());
    assert_eq!(rows[0], "ann (1): accepted 100", "{ran:?}");
    assert_eq!(json!([ran.json()["layout"], ann["id"], ann["late"]]), json!(["canvas", "1", true]));
    assert_has(&ran.stderr, "the layout is canvas, with 2 students");
    assert_eq!(rows[1], "bo (2): judge-error null");
    assert_eq!(
        ann["notes"],
        json!([
            "It was sent as ann_LATE_1_12_life-1.py.",
            "Also sent, and not judged: ann_1_10_life.py."
        ])
    );
}

#[test]
fn a_plain_folder_can_be_graded_twice_with_its_results_inside() {
    if !can_judge(".py") {
        return;
    }
    let dir = tempfile::tempdir().unwrap();
    write(&dir, "ann/life.py", RIGHT);
    write(&dir, "ann/life (2).py", STUB);
    write(&dir, "bo.py", WRONG);
    write(&dir, "README.md", "Homework 3");
    for _ in 0..2 {
        let ran = grade(&dir, &[".", "--feedback", "results", "--report", "csv=grades.csv"]);
        let (rows, ann) = (rows(&ran), ran.candidate());
        assert_eq!((rows.len(), &*rows[0]), (2, "ann: wrong-answer 0"));
        assert_eq!(ann["notes"], json!(["Also sent, and not judged: life.py."]));
        assert_eq!(ann["needs_review"], true);
        assert!((1..=50).contains(&ran.json()["candidates"][1]["score"].as_u64().unwrap()));
        assert_eq!(ran.json()["passed_over"], json!(["./README.md"]));
    }
    for output in [["--report", "csv=bo.py"], ["--feedback", "ann"], ["--feedback", "."]] {
        assert_eq!(grade(&dir, &[&["."], &output[..]].concat()).code, 2);
    }
    assert_eq!(read(&dir, "bo.py"), WRONG);
    // The feedback is no student, even for a run that is not told of it.
    grade(&dir, &[".", "--feedback", "back.zip"]);
    assert_eq!(rows(&grade(&dir, &["."])).len(), 2);
}

#[test]
fn a_bad_entry_costs_only_its_own_students_row() {
    if !can_judge(".py") {
        return;
    }
    let dir = tempfile::tempdir().unwrap();
    let mut nested = zipped(&[("life.py", RIGHT.as_bytes())]);
    for _ in 0..3 {
        nested = zipped(&[("again.zip", &nested)]);
    }
    let mut locked = zipped(&[("life.py", RIGHT.as_bytes())]);
    let mut liar = zipped(&[("life.py", RIGHT.as_bytes())]);
    // In a zip's index, an entry has its flags at byte 8 and its size at byte 24.
    let index = liar.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
    locked[index + 8] |= 1;
    liar[index + 24..index + 28].copy_from_slice(&10_u32.to_le_bytes());
    let mut zip = zip_of(&[
        ("a/../../escaped.py", RIGHT.as_bytes()),
        ("b/life.py", &vec![b'\n'; 9 << 20]),
        ("c.zip", b"no zip"),
        ("d.zip", &nested),
        ("e.zip", &locked),
        ("f.zip", &liar),
        ("zo@\\life.py", RIGHT.as_bytes()),
    ]);
    zip.add_symlink("g/life.py", "../zo@/life.py", SimpleFileOptions::default()).unwrap();
    let mut bytes = zip.finish().unwrap().into_inner();
    // Old zips spell names in code page 437, where 0x89 is ë.
    while let Some(at) = bytes.windows(4).position(|bytes| bytes == b"zo@\\") {
        bytes[at + 2] = 0x89;
    }
    write(&dir, "in/class.zip", bytes);
    let temp = dir.path().join("temp/deep");
    fs::create_dir_all(&temp).unwrap();
    let args = [&["grade", "in/class.zip", "--format", "json"], &QUICK[..]].concat();
    let ran = finish(command(&args).current_dir(&dir).env("TMPDIR", &temp));
    assert_eq!((ran.code, &*rows(&ran)[7]), (3, "zoë: accepted 100"), "{ran:?}");
    let reasons = ["climbs out", "8 MB", "c.zip (", "3 deep", "encrypted", "life.py (", "a link"];
    for (row, reason) in ran.json()["candidates"].as_array().unwrap().iter().zip(reasons) {
        assert_eq!(json!([row["verdict"], row["score"]]), json!(["judge-error", null]));
        assert_has(&row["notes"], reason);
    }
    let left = walkdir::WalkDir::new(&dir).into_iter().flatten();
    assert_eq!(left.filter(|entry| entry.file_type().is_file()).count(), 1);
}

#[test]
fn a_judge_error_gives_no_score_and_exit_3() {
    let dir = tempfile::tempdir().unwrap();
    write(&dir, "ann/life.py", RIGHT);
    let run = |format| {
        let mut command = command(&["grade", "--one", "ann", "--format", format]);
        finish(command.current_dir(&dir).env("PYTHON", "/no/python"))
    };
    let ran = run("json");
    assert_eq!((ran.code, rows(&ran)), (3, vec!["ann: judge-error null".into()]));
    let ran = run("gradescope");
    assert_has(&ran.stderr, "no score for ann: ");
    assert_has(&ran.stderr, "/no/python");
    let results = ran.json();
    assert!(results.get("score").is_none() && results["tests"][0].get("score").is_none());
}

#[test]
fn bad_usage_is_refused_before_any_judging() {
    let dir = tempfile::tempdir().unwrap();
    write(&dir, "class/ann.py", RIGHT);
    write(&dir, "notes/plan.md", "Homework 3");
    write(&dir, "broken.zip", "no zip");
    write(&dir, "call.py", STUB);
    for (args, message) in [
        (&["grade", "class/ann.py"][..], "add --one"),
        (&["grade", "broken.zip"], "cannot read broken.zip"),
        (&["grade", "notes"], "no student's submission"),
        (&["grade", "class", "--format", "gradescope"], "grade --one"),
        (&["check", "class", "--format", "gradescope"], "grade --one"),
        (
            &["grade", "class", "--layout", "moodle"],
            "no student's submission in class, read as moodle",
        ),
        (&["grade", "class", "--report", "gradebook=a.csv"], "--gradebook FILE"),
        (&["grade", "class", "--gradebook", "notes/plan.md"], "--report gradebook=FILE"),
        (
            &["grade", "class", "--gradebook", "broken.zip", "--report", "gradebook=broken.zip"],
            "reads it",
        ),
        (&["grade", "class", "--feedback", "broken.zip"], "not our feedback"),
        (&["grade", "class", "--adapter", "call.py", "--report", "csv=call.py"], "reads it"),
        (&["grade", "class", "--regrade"], "--gradebook"),
        (&["grade", "class", "--fuzz", "5"], "--seed"),
        (&["grade", "class", "--part", "3/2"], "K/N"),
    ] {
        let ran = judge_in(&dir, args);
        assert_eq!(ran.code, 2, "{ran:?}");
        assert_has(&ran.stderr, message);
    }
}

/// The `sh` block of the manual's page that holds `mark`.
fn recipe(mark: &str) -> String {
    let page = read(ROOT, "docs/classroom.md");
    let mut blocks = page.split("```sh\n").skip(1).map(|rest| rest.split("```").next().unwrap());
    blocks.find(|block| block.contains(mark)).unwrap().into()
}

#[test]
fn the_documented_autograder_writes_gradescopes_results() {
    if !can_judge(".py") {
        return;
    }
    let dir = tempfile::tempdir().unwrap();
    write(&dir, "submission/life.py", STUB);
    fs::create_dir(dir.path().join("results")).unwrap();
    let ran = finish(&mut shell(&recipe("results.json").replace("/autograder", text(dir.path()))));
    assert_eq!(ran.code, 0, "{ran:?}");
    let mut results: Value = serde_json::from_str(&read(&dir, "results/results.json")).unwrap();
    assert_has(results["output"].take(), "Score: 0 of 100.");
    assert_has(results["tests"][0]["output"].take(), "Smallest failing board");
    assert_eq!(
        results,
        json!({
            "score": 0, "output": null,
            "output_format": "text", "test_output_format": "text", "test_name_format": "text",
            "tests": [{"name": "Game of Life", "score": 0, "max_score": 100, "output": null}],
        })
    );
}

#[test]
fn the_documented_recipe_for_several_machines_gives_the_same_scores() {
    if !(can_judge(".py") && toolbox::require("parallel")) {
        return;
    }
    let dir = tempfile::tempdir().unwrap();
    let files = [("ann_1_5_life.py", RIGHT), ("bo_2_6_life.py", WRONG), ("cy_3_7_a.pdf", "%PDF")];
    write(&dir, "submissions.zip", zipped(&files.map(|(name, text)| (name, text.as_bytes()))));
    // `:` is GNU parallel's name for this machine.
    let local = recipe("--part")
        .replace("--sshloginfile hosts.txt", "--will-cite --sshlogin :")
        .replace("--format csv", &format!("--format csv {}", QUICK.join(" ")));
    assert!(!local.contains("hosts.txt"));
    let ran = finish(shell(&local).current_dir(&dir).env("PARALLEL_HOME", dir.path()));
    let scores = |csv: &str| {
        let mut reader = csv::Reader::from_reader(csv.as_bytes());
        let rows = reader.records().map(Result::unwrap);
        let mut rows: Vec<_> = rows.map(|row| [12, 1, 13].map(|at| row[at].to_owned())).collect();
        rows.sort();
        rows
    };
    let whole =
        judge_in(&dir, &[&["grade", "submissions.zip", "--format", "csv"], &QUICK[..]].concat());
    assert_eq!(scores(&whole.stdout).len(), 3);
    assert_eq!(scores(&read(&dir, "grades.csv")), scores(&whole.stdout), "{ran:?}");
}

#[test]
fn a_solution_is_found_in_a_header_and_beside_an_untouched_starter() {
    if !(can_judge(".py") && can_judge(".cpp")) {
        return;
    }
    let dir = tempfile::tempdir().unwrap();
    write(&dir, "Ann/life.hpp", include_str!("../../benches/slips/right/markers.cpp"));
    write(&dir, "Ann/main.cpp", "#include \"life.hpp\"\nint main() { cout << 1; }\n");
    write(&dir, "Bo/life.py", RIGHT);
    write(&dir, "Bo/starter.py", format!("# {}\n{STUB}", "The rules. ".repeat(200)));
    write(&dir, "Cy/src/life.py", RIGHT);
    write(&dir, "Cy/life.py", STUB);
    let all = ["Ann", "Bo", "Cy"].map(|name| format!("{name}: accepted 100"));
    assert_eq!(rows(&grade(&dir, &["."])), all);
}

#[test]
fn a_moodle_download_goes_to_a_filled_worksheet_and_a_zip_of_feedback() {
    if !can_judge(".py") {
        return;
    }
    let dir = tempfile::tempdir().unwrap();
    write(&dir, "class/Ann_E_1_assignsubmission_file/life.py", RIGHT);
    write(&dir, "class/Bo_2_assignsubmission_file/life.py", STUB);
    write(&dir, "class/Cy_3_assignsubmission_file/life.py", RIGHT);
    let sheet = |ann, bo| {
        format!(
            "\u{feff}Identifier,\"Full name\",Grade,\"Maximum Grade\"\n\"Participant 1\",Ann_E,{ann},7.50\n\
            \"Participant 2\",Bo,{bo},7.50\n\"Participant 4\",Di,1.00,7.50\n"
        )
    };
    write(&dir, "Grades.csv", sheet("", ""));
    let args =
        "class --gradebook Grades.csv --report gradebook=filled.csv --feedback class/back.zip";
    for _ in 0..2 {
        let ran = grade(&dir, &args.split(' ').collect::<Vec<_>>());
        assert_eq!((ran.code, read(&dir, "filled.csv")), (0, sheet("7.5", "0")), "{ran:?}");
        assert_has(&ran.stderr, "theirs alone:\n  Cy (3)");
        assert_has(&ran.stderr, "nobody in the download:\n  Di (4)");
    }
    let mut zip =
        ZipArchive::new(fs::File::open(dir.path().join("class/back.zip")).unwrap()).unwrap();
    for (folder, score) in [("Ann E_1", "Score: 100"), ("Bo_2", "Score: 0")] {
        let file = zip.by_name(&format!("{folder}_assignsubmission_file_/feedback.txt")).unwrap();
        assert_has(std::io::read_to_string(file).unwrap(), score);
    }
    write(&dir, "Grades.csv", sheet("", "2.00"));
    let args = ["class", "--gradebook", "Grades.csv", "--report", "gradebook=filled.csv"];
    assert_has(grade(&dir, &args).stderr, "Bo (2) has 2.00, and would get 0");
    assert_eq!(read(&dir, "filled.csv"), sheet("7.5", "2.00"));
    grade(&dir, &[&args[..], &["--regrade"]].concat());
    assert_eq!(read(&dir, "filled.csv"), sheet("7.5", "0"));
}

#[test]
fn scores_fall_from_right_to_one_slip_to_the_right_idea_to_guessing() {
    if !can_judge(".py") {
        return;
    }
    let dir = tempfile::tempdir().unwrap();
    let each_cell = |value: &str| {
        format!(
            "import random\ndef gameOfLife(b):\n    old = [row[:] for row in b]\n    \
            def at(r, c): return old[r][c] if 0 <= r < len(b) and 0 <= c < len(b[0]) else 0\n    \
            for r in range(len(b)):\n        for c in range(len(b[0])):\n            b[r][c] = {value}\n"
        )
    };
    let four = "at(r - 1, c) + at(r + 1, c) + at(r, c - 1) + at(r, c + 1)";
    write(&dir, "first/a-right.py", RIGHT);
    write(&dir, "first/b-slip.py", WRONG);
    write(&dir, "rest/c-four.py", each_cell(&format!("int({four} in (3, 3 - at(r, c)))")));
    write(&dir, "rest/d-checkers.py", each_cell("(r + c) % 2"));
    write(
        &dir,
        "rest/e-guesser.py",
        each_cell("random.Random(r * 99 + c + sum(old[r])).randint(0, 1)"),
    );
    write(&dir, "rest/f-dead.py", each_cell("0"));
    write(&dir, "rest/g-stub.py", STUB);
    let scores = |args: &[&str]| -> Vec<_> {
        let ran = judge_in(&dir, &[&["grade", "--format", "json"], args].concat());
        let row = |row: &Value| (row["score"].as_u64().unwrap(), row["needs_review"] == true);
        ran.json()["candidates"].as_array().unwrap().iter().map(row).collect()
    };
    assert_eq!(scores(&["first"]), [(100, false), (80, false)]);
    let rest = scores(&["rest", "--suggest", "none"]);
    assert_eq!((rest[0], rest[4]), ((50, false), (0, false)), "{rest:?}");
    assert!(rest[1..4].iter().all(|&(score, needs_review)| score <= 2 && needs_review), "{rest:?}");
}

/// A right solution, in which the tests below make their slips.
const PLAIN: &str = "def gameOfLife(board):
    old = [row[:] for row in board]
    for r in range(len(old)):
        for c in range(len(old[0])):
            n = 0
            for dr in (-1, 0, 1):
                for dc in (-1, 0, 1):
                    y, x = r + dr, c + dc
                    if (dr or dc) and y >= 0 and x >= 0 and y < len(old) and x < len(old[0]):
                        n += old[y][x]
            if n < 2 or n > 3:
                board[r][c] = 0
            elif n == 3:
                board[r][c] = 1
";

fn plain_with(slips: &[(&str, &str)]) -> String {
    slips.iter().fold(PLAIN.into(), |code, (right, wrong)| {
        assert_has(&code, right);
        code.replace(right, wrong)
    })
}

/// One field of each row.
fn column(ran: &Ran, field: &str) -> Value {
    ran.json()["candidates"].as_array().unwrap().iter().map(|row| row[field].clone()).collect()
}

#[test]
fn one_slip_on_both_axes_is_one_edit_and_two_slips_are_two() {
    if !can_judge(".py") {
        return;
    }
    let dir = tempfile::tempdir().unwrap();
    write(&dir, "a.py", plain_with(&[("(old)):", "(old) - 1):"), ("[0])):", "[0]) - 1):")]));
    write(&dir, "b.py", plain_with(&[("range(len", "range(1, len")]));
    write(&dir, "c.py", plain_with(&[("(old) and", "(old) - 1 and"), ("[0]):", "[0]) - 1:")]));
    write(&dir, "d.py", plain_with(&[("y >= 0", "y > 0"), ("x < len", "x <= len")]));
    write(&dir, "e.py", plain_with(&[("y >= 0", "y > 0"), ("n > 3", "n > 4")]));
    let ran = judge_in(&dir, &[&["grade", ".", "--format", "json"], &FEWER_CASES[..]].concat());
    assert_eq!(column(&ran, "edits"), json!([1, 1, 1, 2, 2]));
}

#[test]
fn with_no_fix_the_scores_still_fall_in_a_teachers_order() {
    if !can_judge(".py") {
        return;
    }
    let dir = tempfile::tempdir().unwrap();
    let thin = ("    old =", "    board[1][1]\n    old =");
    let oblong = ("len(old[0])", "len(old)");
    let no_copy = ("[row[:] for row in board]", "board");
    let rule = ("n > 3", "n > 4");
    write(&dir, "a-right.py", PLAIN);
    write(&dir, "b-thin.py", plain_with(&[thin]));
    write(&dir, "c-oblong.py", plain_with(&[oblong, thin]));
    write(&dir, "d-one.py", plain_with(&[no_copy]));
    write(&dir, "e-several.py", plain_with(&[no_copy, rule]));
    write(&dir, "f-stub.py", STUB);
    let ran = judge_in(&dir, &["grade", ".", "--suggest", "none", "--format", "json"]);
    let scores = column(&ran, "score");
    let several = scores[4].as_u64().unwrap();
    assert!((20..=40).contains(&several), "{scores}");
    assert_eq!(scores, json!([100, 80, 65, 50, several, 0]));
}

#[test]
fn a_flag_that_accepts_three_students_is_named_once() {
    if !can_judge(".py") {
        return;
    }
    let dir = tempfile::tempdir().unwrap();
    let needs = |cell| plain_with(&[("    old =", &format!("    {cell}\n    old ="))]);
    write(&dir, "a.py", needs("board[1][1]"));
    write(&dir, "b.py", needs("board[2][2]"));
    // Each thin board costs this one its process, so its run ends early.
    write(&dir, "c.py", needs("if len(board) < 3: __import__('os')._exit(1)"));
    write(&dir, "d.py", plain_with(&[("len(old[0])", "len(old)")]));
    let args = ["grade", ".", "--suggest", "none", "--format", "json", "--report", "html=all.html"];
    let ran = judge_in(&dir, &args);
    assert!(column(&ran, "skipped")[2].as_u64() > Some(0));
    assert_eq!(column(&ran, "score"), json!([80, 80, 80, 65]));
    assert_has(&ran.stderr, "3 of 4 students would pass with --min-side 3.");
    assert_eq!(ran.stderr.matches("would pass").count(), 1);
    assert_has(read(&dir, "all.html"), "add --size square");
}

#[test]
fn only_a_student_who_sent_no_code_has_no_submission() {
    if !can_judge(".py") {
        return;
    }
    let dir = tempfile::tempdir().unwrap();
    let unnamed = PLAIN.replace("gameOfLife", "evolve");
    let rtf = format!("{{\\rtf1\\ansi {}}}", PLAIN.replace('\n', "\\\n"));
    let swift = "func gameOfLife(_ board: inout [[Int]]) {}\n";
    let mut expected = Vec::new();
    for (file, content, row) in [
        ("a", &*unnamed, "accepted 100"),
        ("b/life.text", &unnamed, "accepted 100"),
        ("c/test_life.py", PLAIN, "accepted 100"),
        ("d.rtf", &rtf, "judge-error null"),
        ("e/life.py", &rtf, "judge-error null"),
        ("f.swift", swift, "judge-error null"),
        ("g/life.swift", swift, "judge-error null"),
        ("h/life.rar", "Rar!", "judge-error null"),
        ("i/sorry.txt", "I ran out of time.", "no-submission 0"),
    ] {
        write(&dir, file, content);
        expected.push(format!("{}: {row}", &file[..1]));
    }
    write(&dir, "g/starter.py", STUB);
    write(&dir, "i/README.md", "Fill in `new = gameOfLife(board)`.");
    assert_eq!(rows(&grade(&dir, &["."])), expected);
}

#[test]
fn the_courses_larger_driver_is_neither_judged_nor_a_rival() {
    if !can_judge(".py") {
        return;
    }
    let dir = tempfile::tempdir().unwrap();
    let preview = PLAIN.replace("gameOfLife", "preview").replace("n < 2", "n < 1");
    write(&dir, "ann/driver.py", format!("import life\n{preview}print(life.evolve([[1]]))\n"));
    write(&dir, "ann/life.py", PLAIN.replace("gameOfLife", "evolve"));
    let ann = grade(&dir, &["--one", "ann"]).candidate();
    assert_eq!(
        json!([ann["name"], ann["score"], ann["needs_review"]]),
        json!(["life.py", 100, false])
    );
}

#[test]
fn the_step_that_most_of_the_class_defines_is_the_one_judged() {
    if !can_judge(".py") {
        return;
    }
    let dir = tempfile::tempdir().unwrap();
    let named = |name| PLAIN.replace("gameOfLife", name);
    for student in ["ann", "bo", "cy"] {
        write(&dir, &format!("{student}/lab.py"), named("tock"));
    }
    write(&dir, "di/lab.py", named("tock").replace("n < 2", "n < 1") + &named("from_the_web"));
    write(&dir, "ed/lab.py", named("own_name"));
    let ran = grade(&dir, &["."]);
    assert_has(&ran.stderr, "most Python students define tock, so it is the step");
    assert_eq!(
        column(&ran, "verdict"),
        json!(["accepted", "accepted", "accepted", "wrong-answer", "accepted"])
    );
    assert_eq!(rows(&grade(&dir, &[".", "--part", "4/5"])), rows(&ran)[3..4]);
}

#[test]
fn a_class_whose_starter_opens_a_window_is_told_once_and_graded_with_the_draft() {
    if !can_judge(".java") {
        return;
    }
    let dir = tempfile::tempdir().unwrap();
    let window = "public class Window extends javax.swing.JFrame {
        public Window(int side) { setSize(side, side); setVisible(true); }
        public void draw(int[][] cells) { repaint(); }
    }";
    let life = "public class Life {
        int[][] cells;
        Window window = new Window(400);
        public Life(int[][] start) { cells = start; }
        public void step() {
            int[][] next = new int[cells.length][cells[0].length];
            for (int r = 0; r < cells.length; r++)
                for (int c = 0; c < cells[0].length; c++) {
                    int n = -cells[r][c];
                    for (int y = Math.max(r - 1, 0); y <= r + 1 && y < cells.length; y++)
                        for (int x = Math.max(c - 1, 0); x <= c + 1 && x < cells[0].length; x++)
                            n += cells[y][x];
                    next[r][c] = n == 3 || n == 2 && cells[r][c] == 1 ? 1 : 0;
                }
            cells = next;
            window.draw(cells);
        }
    }";
    for (student, margin) in [("ann", ""), ("bo", "\n"), ("cy", "\n\n")] {
        write(&dir, &format!("class/{student}/Window.java"), window);
        write(&dir, &format!("class/{student}/Life.java"), format!("{margin}{life}"));
    }
    let stderr = grade(&dir, &["class"]).stderr;
    assert!(stderr.matches("no score").count() == 1 && stderr.lines().count() < 40, "{stderr}");
    assert_has(&stderr, "--with Window.java");
    write(&dir, "Window.java", stderr.split_once("Start from this:").unwrap().1);
    let ran = grade(&dir, &["class", "--with", "Window.java"]);
    assert_eq!(column(&ran, "score"), json!([100, 100, 100]), "{ran:?}");
    assert_eq!(
        grade(&dir, &["class", "--with", "Window.java", "--report", "csv=Window.java"]).code,
        2
    );
}

/// A right solution for boards of one size.
fn of_size(side: usize) -> String {
    let code = PLAIN.replace("len(old[0])", "N").replace("len(old)", "N");
    format!("N = {side}\n{}", code.replace("gameOfLife", "next_generation"))
}

#[test]
fn a_constant_size_is_scored_only_if_most_of_the_class_has_it() {
    if !can_judge(".py") {
        return;
    }
    let dir = tempfile::tempdir().unwrap();
    for student in ["a", "b", "c"] {
        write(&dir, &format!("{student}.py"), of_size(6));
    }
    write(&dir, "d.py", of_size(5));
    write(&dir, "e.py", plain_with(&[("len(old[0])", "len(old)")]));
    let ran = grade(&dir, &["."]);
    assert_eq!((ran.code, column(&ran, "score")), (3, json!([100, 100, 100, null, 100])));
    assert_has(&ran.stderr, "the size 6x6, so it is the assignment's");
    assert_has(&ran.stderr, "d at 5x5. If the assignment has one size, name it, as in --size 5x5");
    assert_eq!(rows(&grade(&dir, &["--one", "a.py"])), ["a: accepted null"]);
    assert_eq!(rows(&grade(&dir, &["--one", "a.py", "--size", "6x6"])), ["a: accepted 100"]);
    let strict = grade(&dir, &["--one", "a.py", "--size", "any"]).candidate();
    assert!(strict["score"].as_u64().is_some_and(|score| score < 80), "{strict:#}");
}

#[test]
fn a_review_mark_has_its_reason_wherever_the_score_goes() {
    if !can_judge(".py") {
        return;
    }
    let dir = tempfile::tempdir().unwrap();
    write(&dir, "class/ann/life.py", WRONG);
    write(&dir, "class/ann/life_v2.py", RIGHT);
    write(&dir, "class/bo/life.py", RIGHT);
    write(&dir, "sheet.csv", "Username,Life [Total Pts: 10 Score] |1\nann,\nbo,\n");
    let args = "class --gradebook sheet.csv --report gradebook=filled.csv --report csv=all.csv";
    let stderr = grade(&dir, &args.split(' ').collect::<Vec<_>>()).stderr;
    grade(&dir, &["--one", "class/ann", "--report", "gradescope=results.json"]);
    for delivered in [stderr, read(&dir, "all.csv"), read(&dir, "results.json")] {
        assert_has(delivered, "another solution that was sent may not.");
    }
}

#[test]
fn a_100_needs_review_only_beside_a_solution_that_fails() {
    if !can_judge(".py") {
        return;
    }
    let dir = tempfile::tempdir().unwrap();
    for (student, other) in [("ann", RIGHT), ("bo", WRONG)] {
        write(&dir, &format!("{student}/life.py"), other);
        write(&dir, &format!("{student}/life_v2.py"), RIGHT);
    }
    let all = grade(&dir, &["."]).json()["candidates"].take();
    let seen = [0, 1].map(|at| json!([all[at]["score"], all[at]["needs_review"]]));
    assert_eq!(seen, [json!([100, false]), json!([100, true])]);
}

#[test]
fn a_second_run_removes_only_its_own_stale_feedback() {
    if !can_judge(".py") {
        return;
    }
    let dir = tempfile::tempdir().unwrap();
    for student in ["ann", "bo", "cy", "di"] {
        write(&dir, &format!("class/{student}.py"), RIGHT);
    }
    grade(&dir, &["class", "--feedback", "out"]);
    for edited in ["out/bo.txt", "out/di.txt"] {
        write(&dir, edited, format!("Well done.\n{}", read(&dir, edited)));
    }
    write(&dir, "out/plan.txt", "mine");
    for gone in ["class/cy.py", "class/di.py"] {
        fs::remove_file(dir.path().join(gone)).unwrap();
    }
    let files = |args: &[&str]| {
        assert_eq!(grade(&dir, &[args, &["--feedback", "out"]].concat()).code, 0);
        let listed = fs::read_dir(dir.path().join("out")).unwrap();
        let mut names: Vec<_> =
            listed.map(|it| it.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names.join(" ")
    };
    for args in [&["class"][..], &["class", "--part", "1/2"], &["--one", "class/ann.py"]] {
        assert_eq!(files(args), "ann.txt bo.txt bo.txt.bak di.txt.bak plan.txt");
    }
    assert_has(read(&dir, "out/bo.txt.bak"), "Well done.");
}

#[test]
fn an_interrupted_run_leaves_the_earlier_results_whole() {
    if !can_judge(".py") {
        return;
    }
    let dir = tempfile::tempdir().unwrap();
    write(&dir, "class/ann.py", RIGHT);
    write(&dir, "class/bo.py", RIGHT);
    let args =
        ["class", "--feedback", "out", "--report", "csv=grades.csv", "--no-sandbox", "--jobs", "1"];
    grade(&dir, &args);
    let results = || ["grades.csv", "out/ann.txt", "out/bo.txt"].map(|name| read(&dir, name));
    let (before, started) = (results(), dir.path().join("started"));
    write(&dir, "class/ann.py", STUB);
    let waits = format!(
        "import time\ndef gameOfLife(b):\n    open({started:?}, 'w')\n    time.sleep(20)\n"
    );
    write(&dir, "class/bo.py", waits);
    let mut command = command(&[&["grade"], &QUICK[..], &args].concat());
    let mut child =
        command.current_dir(&dir).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    wait_until("it judges the second student", || started.exists());
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    assert_eq!((child.wait().unwrap().code(), results()), (Some(130), before));
}

#[test]
fn a_file_that_only_imports_a_classmates_solution_is_not_accepted() {
    if !can_judge(".py") {
        return;
    }
    let dir = tempfile::tempdir().unwrap();
    let right = format!("from typing import List\n{}", include_str!("../../examples/right.py"));
    write(&dir, "ann.py", &right);
    write(&dir, "bo.py", "from ann import Solution as S\ndef gameOfLife(b): S().gameOfLife(b)\n");
    write(&dir, "cy.py", format!("import ann\n{right}"));
    let check =
        |path| judge_in(&dir, &["check", path, "--filter", "examples/", "--format", "json"]);
    let rows = check(".").json()["candidates"].take();
    assert_eq!([0, 1, 2].map(|at| &rows[at]["verdict"]), ["accepted", "build-error", "accepted"]);
    assert_has(&rows[1]["message"], "only imports the one in ann.py");
    assert_eq!(check("bo.py").code, 0);
}
