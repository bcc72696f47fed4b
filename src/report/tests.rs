//! Places and fixes in every format, from results that are made up here.

use clap::ValueEnum;
use serde_json::{Value, json};

use super::*;
use crate::board::Answer;
use crate::outcome::{
    Also, ChangedLine, Diagnosis, Edit, Failure, Fix, Judged, Listing, Outcome, Repair, Student,
    Suggest, Tally, Verdict,
};
use crate::trouble::{Fault, Location, Trouble};

const BEFORE: &str = "        if live and n < 2 or n > 3:";
const AFTER: &str = "        if live and (n < 2 or n > 3):";
const WHY: &str = "`and` binds tighter than `or`";

fn place() -> Location {
    Location { file: "life.py".into(), cell: None, line: 2, column: Some(21) }
}

fn failing(failure: Failure) -> Judged {
    let mut tally = Tally::new(5);
    (tally.passed, tally.failed, tally.skipped) = (3, 2, 0);
    tally.failures.push(failure.clone());
    let mut judged = Judged::new("life.py".into(), tally, None);
    judged.path = Some("life.py".into());
    judged.explanation.counterexample = Some(failure.into());
    judged.listing =
        Some(Listing { file: "life.py".into(), text: format!("# <b>\n{BEFORE}\n    pass\n") });
    judged
}

fn wrong() -> Judged {
    let failure = Failure::example("[[1]]".parse().unwrap());
    let mut judged = failing(Failure { expected: "[[0]]".parse().unwrap(), ..failure });
    judged.explanation.diagnosis = Some(Diagnosis {
        flags: None,
        id: "first",
        summary: "it does one thing".into(),
        advice: "General advice.".into(),
        also: vec![Also { id: "second", summary: "it does another".into() }],
        rule: None,
    });
    judged
}

fn mended(suggest: Suggest) -> Judged {
    let (old, new) = ("n < 2 or n > 3".into(), "(n < 2 or n > 3)".into());
    let fix = Fix {
        edits: vec![Edit { location: place(), old, new, why: WHY.into(), slip: "grouping" }],
        lines: vec![ChangedLine {
            location: place(),
            number: 2,
            before: BEFORE.into(),
            after: AFTER.into(),
            reasons: vec![WHY.into()],
        }],
        hunks: vec![("life.py".into(), format!("@@ -2 +2 @@\n-{BEFORE}\n+{AFTER}\n").into())],
        slips: vec!["the brackets are round the wrong part"],
        cost: 1,
    };
    Judged { repair: Repair::Found(fix), suggest, ..wrong() }
}

fn graded(judged: Judged) -> Judged {
    let student = Student {
        name: "Ann Example".into(),
        score: Some(80),
        origins: [("life.py".into(), "class/Ann Example/life.py".into())].into(),
        ..Student::default()
    };
    Judged { student: Some(student), ..judged }
}

fn render(format: Format, judged: Judged) -> String {
    let is_class = judged.student.is_some();
    let outcome = Outcome { cases: 5, is_class, candidates: vec![judged], ..Outcome::default() };
    plain(&format.render(&outcome, Detail::Normal))
}

fn candidate(judged: Judged) -> Value {
    serde_json::from_str::<Value>(&render(Format::Json, judged)).unwrap()["candidates"][0].take()
}

#[track_caller]
fn assert_has(whole: &str, part: &str) {
    assert!(whole.contains(part), "{part:?} is not in:\n{whole}");
}

#[test]
fn a_fix_comes_first_and_its_reason_replaces_general_advice() {
    let report = render(Format::Human, mended(Suggest::Fix));
    let top = "\
WRONG ANSWER  life.py  2 of 5 cases failed

life.py:2:21: `and` binds tighter than `or`
  - if live and n < 2 or n > 3:
  + if live and (n < 2 or n > 3):
  With this change, all 5 cases pass.

  A failing board (1 x 1):";
    assert!(report.starts_with(top) && report.lines().count() <= 24, "{report}");
    let cause = "Cause (first + second): it does one thing; also, it does another.";
    assert_has(&render(Format::Human, wrong()), cause);
    for format in [Format::Human, Format::Html] {
        assert!(!render(format, mended(Suggest::Fix)).contains("General advice"));
        assert_has(&render(format, mended(Suggest::Line)), "General advice");
    }
}

#[test]
fn a_fix_is_in_every_format() {
    let show = |format| render(format, mended(Suggest::Fix));
    assert_eq!(
        candidate(mended(Suggest::Fix))["fix"],
        json!({"patch": show(Format::Patch), "edits": [{
            "file": "life.py", "line": 2, "column": 21,
            "old": "n < 2 or n > 3", "new": "(n < 2 or n > 3)", "why": WHY, "slip": "grouping",
        }]})
    );
    assert_has(&show(Format::Csv), &format!(",life.py:2:21: {WHY},"));
    assert_has(&show(Format::Junit), "binds tighter");
    assert_has(&show(Format::Github), "\n::warning file=life.py,line=2,col=21,title=");
    assert_has(&show(Format::Html), r#"<div class="old" data-label="2">        if live"#);
    assert_has(&show(Format::Html), r#"<div class="new" data-label="+">        if live and (n"#);
    assert!(!show(Format::Html).contains("# <b>"));
    assert_has(
        &render(Format::Patch, graded(mended(Suggest::Fix))),
        "+++ \"class/Ann Example/life.py\"\n@@ -2 +2 @@\n",
    );
}

#[test]
fn suggest_line_keeps_the_answer_back_in_every_format() {
    let all = |suggest| {
        // A gradebook holds only scores.
        let formats = Format::value_variants().iter().filter(|&&it| it != Format::Gradebook);
        let reports = formats.map(move |&format| render(format, graded(mended(suggest))));
        reports.chain([feedback(&Outcome::default(), &graded(mended(suggest)))])
    };
    let tells = |report: &str| report.contains("tighter") || report.contains("(n ");
    all(Suggest::Fix).for_each(|report| assert!(tells(&report), "{report}"));
    all(Suggest::Line).for_each(|report| assert!(!tells(&report), "{report}"));
    assert_has(&render(Format::Human, mended(Suggest::Line)), "\nlife.py:2:21: look at this line");
    assert_eq!(
        candidate(mended(Suggest::Line))["fix"],
        json!({"patch": null, "edits": [{
            "file": "life.py", "line": 2, "column": 21,
            "old": "n < 2 or n > 3", "new": null, "why": null, "slip": null,
        }]})
    );
}

#[test]
fn a_search_that_finds_nothing_says_so_and_why() {
    let searched = |repair| Judged { repair, ..wrong() };
    for format in [Format::Human, Format::Html] {
        assert!(!render(format, wrong()).contains("small fix"));
        assert_has(&render(format, searched(Repair::NotFound)), "No small fix found.");
        assert_has(&render(format, searched(Repair::OutOfTime)), "its time limit");
        let failed = render(format, searched(Repair::JudgeFault("the disk is full".into())));
        assert!(failed.contains("the disk is full") && !failed.contains("No small fix"));
    }
    assert_eq!(candidate(searched(Repair::JudgeFault(String::new())))["fix_search"], "judge-error");
    let json = candidate(searched(Repair::OutOfTime));
    assert_eq!((&json["fix"], &json["fix_search"]), (&Value::Null, &json!("out-of-time")));
}

fn unbuilt(message: &str, locations: Vec<Location>) -> Judged {
    let trouble = Trouble { locations, ..Trouble::build(message) };
    Judged::new("life.py".into(), Tally::new(5), Some(trouble))
}

#[test]
fn a_build_error_and_a_crash_have_a_place() {
    let crashed = || {
        failing(Failure {
            verdict: Verdict::RuntimeError,
            answer: Answer::Failed(Fault::Crash, "it broke".into()),
            location: Some(place()),
            ..Failure::example("[[1]]".parse().unwrap())
        })
    };
    let broken = || unbuilt("life.py:2:21: it broke\n  x\n  ^", vec![place()]);
    for judged in [&crashed as &dyn Fn() -> Judged, &broken] {
        assert_has(&render(Format::Human, judged()), "\nlife.py:2:21: it broke\n");
        assert_has(&render(Format::Github, judged()), "::error file=life.py,line=2,col=21,");
        assert_has(&render(Format::Csv, judged()), ",life.py:2:21: it broke,");
        assert_has(&render(Format::Html, judged()), "<pre>life.py:2:21: it broke");
        let location = json!({"file": "life.py", "line": 2, "column": 21});
        assert_eq!(candidate(judged())["location"], location);
    }
    assert_has(&render(Format::Html, crashed()), r#"<div class="faulty" data-label="2">"#);
    assert_eq!(candidate(wrong())["location"], Value::Null);
}

#[test]
fn github_is_told_how_many_annotations_it_leaves_out() {
    let annotations = |count| {
        let candidates = (0..count).map(|_| unbuilt("no", Vec::new())).collect();
        Format::Github.render(&Outcome { candidates, ..Outcome::default() }, Detail::Normal)
    };
    assert!(!annotations(10).contains("::notice"));
    assert_has(annotations(13).lines().next().unwrap(), "This step's log has 3 more errors.");
}
