use super::*;
use crate::class::download::Download;
use crate::class::work::{Person, StudentWork};

/// Fills in 80 for everyone but Cy, who has no score. A student is `NAME` or `NAME:ID`.
fn fill(
    file: &[u8],
    layout: Layout,
    students: &[&str],
    column: Option<&str>,
) -> Result<Filled, String> {
    Ok(open(file, layout, students, column)?.fill(eighty, false))
}

fn eighty(label: &str) -> Option<u8> {
    (!label.starts_with("Cy")).then_some(80)
}

fn open(
    file: &[u8],
    layout: Layout,
    students: &[&str],
    column: Option<&str>,
) -> Result<Gradebook, String> {
    let student = |text: &&str| {
        let mut parts = text.split(':');
        let person = Person::new(parts.next().unwrap(), parts.next());
        StudentWork { label: person.label(), person, ..StudentWork::default() }
    };
    let class = Class {
        download: Download::Folder("".into()),
        layout: Some(layout),
        students: students.iter().map(student).collect(),
        passed_over: Vec::new(),
        is_part: false,
    };
    Gradebook::new(file, column, &class)
}

/// In `sheet`, `{old|new}` marks a cell that has to change.
#[track_caller]
fn check(sheet: &str, layout: Layout, students: &[&str], column: Option<&str>) -> Filled {
    let [before, after] = ["$1", "$2"].map(|side| {
        text::regex!(r"\{([^|{}]*)\|([^|{}]*)\}").replace_all(sheet, side).into_owned()
    });
    let savings: [fn(&str) -> Vec<u8>; 5] = [
        |text| text.into(),
        |text| text.trim_end_matches('\n').into(),
        |text| format!("\u{feff}{}\r\n", text.replace('\n', "\r\n")).into(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| encoding_rs::WINDOWS_1252.encode(text).0.into(),
    ];
    for save in savings {
        let filled = fill(&save(&before), layout, students, column).unwrap().file;
        assert!(filled == save(&after), "{}", String::from_utf8_lossy(&filled));
    }
    fill(before.as_bytes(), layout, students, column).unwrap()
}

const CANVAS: &str = "Student,ID,SIS User ID,Section,Lab 1 (71),Lab 10 (72),Current Score
,,,,Manual Posting,,
    Points Possible,,,,12.50,10.00,(read only)
\"Example, Ann\",1,s1,A,{|10},3.00,30.00
\"Example, Bo\",2,s2,A,EX,,
";

#[test]
fn moodles_worksheet_changes_only_in_the_grades() {
    let sheet = "Identifier,\"Full name\",Status,Grade,\"Maximum Grade\",\"Last modified (grade)\"
\"Participant 1\",\"Zoë \"\"Z\"\" Example\",\"Submitted,\nlate\",{\"\"|16},20.00,-
\"Participant 3\",Cy,Submitted,7.00,20.00,-
\"Participant 4\",Di,\"No submission\",,20.00,-
";
    let filled = check(sheet, Layout::Moodle, &["Zoe:1", "Bo:2", "Cy:3"], None);
    assert_eq!([filled.without_row, filled.without_work], [["Bo (2)"], ["Di (4)"]]);
}

#[test]
fn a_grade_that_is_there_is_kept_unless_regraded_and_a_locked_one_always() {
    let sheet = "Identifier,Full name,Grade,Maximum Grade,Grade can be changed
Participant 1,Ann,12.00,20.00,Yes
Participant 2,Bo,16.00,20.00,Yes
Participant 3,Di,5.00,20.00,No
Participant 4,Ed,,20.00,No
";
    let students = ["Ann:1", "Bo:2", "Di:3", "Ed:4"];
    let filled = check(sheet, Layout::Moodle, &students, None);
    assert_eq!(filled.kept, ["Ann (1) has 12.00, and would get 16"]);
    assert_eq!(
        filled.locked,
        ["Di (3) has 5.00, and would get 16", "Ed (4) has no grade, and would get 16"]
    );
    let book = open(sheet.as_bytes(), Layout::Moodle, &students, None).unwrap();
    assert_eq!(book.fill(eighty, true).file, sheet.replace("12.00", "16").as_bytes());
}

#[test]
fn full_marks_of_a_thousand_are_not_read_as_one() {
    let blackboard =
        "Username,\"Life [Total Pts: 1,000 Score] |2\"\nann,{|800}\nbo,Needs Grading(5)\n";
    let filled = check(blackboard, Layout::Blackboard, &["Ann:ann", "Bo:bo"], None);
    assert_eq!(filled.kept, ["bo has Needs Grading(5), and would get 800"]);
    let canvas =
        "LastName,FirstName,ID,Life (7)\n  Points Possible,,,\"1,000.00\"\nExample,Ann,1,{|800}\n";
    check(canvas, Layout::Canvas, &["exampleann:1"], None);
    check(canvas, Layout::Folders, &["Ann_Example"], None);
}

#[test]
fn a_group_gets_its_members_rows_and_not_the_row_with_its_id() {
    let sheet = "Identifier,Full name,Group,Maximum Grade,Grade
Participant 1,Ann,Red,\"2,00\",{|\"1,6\"}
Participant 2,Bo,Blue,\"2,00\",
Participant 3,Di,Red,\"2,00\",{|\"1,6\"}
";
    check(sheet, Layout::Moodle, &["Red:2", "Green:2"], None);
}

#[test]
fn canvass_export_is_scaled_and_keeps_an_excused_student() {
    let filled = check(CANVAS, Layout::Canvas, &["exampleann:1", "examplebo:2"], Some("lab 1"));
    assert_eq!(filled.excused, ["Example, Bo (2)"]);
    let semicolons = CANVAS.replace(',', ";").replace(".", ",");
    check(&semicolons, Layout::Canvas, &["exampleann:1"], Some("71"));
}

#[test]
fn other_downloads_are_joined_only_on_what_is_unique() {
    check(CANVAS, Layout::Gradescope, &["A. Example:s1"], Some("71"));
    check(CANVAS, Layout::Folders, &["ann_example"], Some("71"));
    let accented = CANVAS.replace("Ann", "Zoë").into_bytes();
    assert!(fill(&accented, Layout::Folders, &["Zoe\u{308} Example"], Some("71")).is_ok());
    let blackboard = "Last Name\tFirst Name\tUsername\tTotal [Total Pts: up to 50 Score] |1\t\
        Life [Total Pts: 50 Score] |2\nExample\tAnn\taex\t\t{Needs Grading|40}\n";
    check(blackboard, Layout::Blackboard, &["Ann:aex"], None);
    let brightspace = "OrgDefinedId,Last Name,First Name,Life Points Grade <Numeric MaxPoints:10>,\
        End-of-Line Indicator\n#12,Example,Ann,{|8},#\n#11,Twin,Bo,,#\n#13,Twin,Bo,,#\n";
    let filled = check(brightspace, Layout::Brightspace, &["Ann Example:11", "Bo Twin:12"], None);
    assert_eq!(filled.without_row, ["Bo Twin (12)"]);
}

#[test]
fn a_sheet_that_cannot_be_filled_in_says_why() {
    let why = |sheet: &str, student, column| {
        fill(sheet.as_bytes(), Layout::Canvas, &[student], column).err().unwrap()
    };
    let short = CANVAS.replace("EX,,", "EX");
    let blackboard =
        "Username,Quiz [Total Pts: 1.000 Score] |1,Life [Total Pts: 20 Percentage] |2\nann,,";
    let brightspace =
        "Username,Life Points Grade <PassFail MaxPoints:1>,End-of-Line Indicator\nann,,#";
    for (found, expected) in [
        (why(blackboard, "ann", None), "`Quiz` and `Life`"),
        (why(blackboard, "ann", Some("life")), "`Life` is a Percentage column"),
        (why(blackboard, "ann", Some("quiz")), "`1.000`, which can be read in two ways"),
        (why(brightspace, "ann", None), "`Life` is a PassFail column"),
        (why("", "ann:1", None), "no sheet that a site exports"),
        (why(CANVAS, "ann:1", None), "`Lab 1 (71)` and `Lab 10 (72)`"),
        (why(CANVAS, "ann:1", Some("lab")), "--column"),
        (why(CANVAS, "anon:a3Bx9", Some("71")), "none of the download's students"),
        (why(&CANVAS.replace("12.50", "0.00"), "ann:1", Some("71")), "no full marks"),
        (why(&short, "ann:1", Some("71")), "line 5 does not have 7 cells"),
    ] {
        assert!(found.contains(expected), "{found}");
    }
}
