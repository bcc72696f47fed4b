//! What the catalogue proposes, and what each language supplies. No toolchain is needed.

use std::collections::BTreeSet;
use std::fs;

use regex_lite::Regex;

use super::draft::Draft;
use super::slip::Change;
use super::slips::{CATALOGUE, propose};
use super::view::Complaint;
use crate::solution::code::{EntryFunction, Patched};
use crate::solution::language::{CandidateFile, Language};
use crate::text::regex;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// The changes for a file that runs, or else for one with this complaint.
fn proposed(language: &'static Language, text: &str, complaint: Option<Complaint>) -> Vec<Change> {
    let file = CandidateFile::of_text(language, text);
    let draft = Draft::new(&file, std::slice::from_ref(&file.source), Vec::new());
    let entry = EntryFunction::find(&file.source, None).map(|entry| entry.function);
    let complaint = complaint.map(|complaint| (0, complaint));
    propose(&draft.view(entry, complaint.as_ref()), complaint.is_none())
}

#[test]
fn each_slip_mends_one_example_and_leaves_another_alone() {
    let examples = fs::read_to_string(format!("{ROOT}/tests/fixtures/slips.txt")).unwrap();
    let (mark, mut ids, mut faults) = (regex!(r"«([^→]*)→([^»]*)»"), Vec::new(), Vec::new());
    for example in examples.split("\n=== ").skip(1) {
        let (head, rest) = example.split_once('\n').unwrap();
        let mut head = head.splitn(3, ' ');
        let (id, language, message) = (head.next().unwrap(), head.next().unwrap(), head.next());
        let results = |marked: &str| -> Vec<String> {
            let typed = mark.replace_all(marked, "$1");
            let at = typed.find('‸').or(marked.find('«'));
            let complaint = message.map(|message| Complaint {
                at: at.unwrap(),
                message: message.into(),
                later: Vec::new(),
            });
            let text = typed.replace('‸', "");
            let changes = proposed(Language::named(language).unwrap(), &text, complaint);
            let own = changes.into_iter().filter(|change| change.slip.id == id);
            own.map(|change| Patched::new(&text, change.splices).text.trim_end().into()).collect()
        };
        let (wrong, sound) = rest.split_once("---\n").unwrap();
        let meant = mark.replace_all(wrong, "$2").replace('‸', "");
        if !results(wrong).contains(&meant.trim_end().into()) {
            faults.push(format!("{id} does not mend its example: {:#?}", results(wrong)));
        }
        faults.extend(results(sound).iter().map(|text| format!("{id} also proposes:\n{text}")));
        ids.push(id);
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    assert_eq!(ids, Vec::from_iter(CATALOGUE.iter().map(|slip| slip.id)));
    assert_eq!(BTreeSet::from_iter(&ids).len(), ids.len());
}

#[test]
fn each_view_has_the_captures_that_slips_need_and_no_unknown_one() {
    let names =
        |text: &'static str| regex!(r"@([a-z][\w-]*)").find_iter(text).map(|name| name.as_str());
    let known = BTreeSet::from_iter(names(include_str!("view/mod.rs")));
    let needed = "@value @test @statement @step @block @if @then @loop @loop-test @body @function @title \
        @operation @group @arguments @table @number @name @subscript @declared @initial @scope";
    for language in Language::all() {
        let view = language.spelling.view;
        let own = BTreeSet::from_iter(view.files().iter().copied().flat_map(names));
        assert!(own.is_subset(&known), "{}: {:?}", language.name, own.difference(&known));
        assert_eq!(names(needed).find(|name| !own.contains(name)), None, "{}", language.name);
        let facts = view.run(language.starter);
        let mut declared = facts.spans("declared").map(|span| &language.starter[span.clone()]);
        assert!(declared.any(|name| name == "board"), "{}", language.name);
    }
}

#[test]
fn each_rewrite_is_a_pattern_with_the_groups_that_its_template_names() {
    for language in Language::all() {
        for (_, pattern, template) in language.spelling.rewrites.iter().copied().flatten() {
            let groups = Regex::new(pattern).unwrap().captures_len();
            // In `$1x`, the whole of `1x` is taken for a group's name.
            for group in regex!(r"\$\{?(\w+)").captures_iter(template) {
                assert!(group[1].parse().is_ok_and(|number: usize| number < groups), "{template}");
            }
        }
    }
}

#[test]
fn comments_and_blank_lines_change_nothing_that_is_proposed() {
    for file in fs::read_dir(format!("{ROOT}/benches/slips/right")).unwrap() {
        let path = file.unwrap().path();
        let (language, text) =
            (Language::of_extension(&path).unwrap(), fs::read_to_string(&path).unwrap());
        let note = format!(" {} if (i >= 0) x[i][j] = 'a;\n\n", language.spelling.comment);
        let [plain, noted] = [text.clone(), text.replace('\n', &note)].map(|text| {
            let changes = proposed(language, &text, None).into_iter();
            changes.map(|change| (change.slip.id, change.rarity)).collect::<Vec<_>>()
        });
        assert!(plain.len() > 100, "{path:?}");
        let difference = plain.iter().zip(&noted).find(|pair| pair.0 != pair.1);
        assert_eq!((difference, plain.len()), (None, noted.len()), "{path:?}");
    }
}

/// The texts that the catalogue would make of a Python file that runs.
fn results(text: &str) -> Vec<String> {
    let changes = proposed(Language::named("py").unwrap(), text, None).into_iter();
    changes.map(|change| Patched::new(text, change.splices).text).collect()
}

#[test]
fn a_return_or_a_call_that_the_author_relies_on_is_never_taken_out() {
    let step = "def show(b):\n    print(b)\ndef gameOfLife(b):\n    b[0][0] = 0\n    show(b)\n    return b\n";
    let loses =
        |text: &str, words: &str| results(text).iter().any(|result| !result.contains(words));
    assert!(loses(&format!("{step}gameOfLife([[1]])\n"), "return"));
    assert!(!loses(&format!("{step}print(gameOfLife([[1]]))\n"), "return"));
    assert!(!loses(step, "    show("));
}

#[test]
fn work_may_leave_a_loop_over_rows_but_not_one_over_generations() {
    let is_moved_out = |first: &str| {
        let text = format!(
            "def gameOfLife(b):\n    for t in range(2):\n        {first}\n        b[0][0] = 0\n"
        );
        results(&text).iter().any(|result| result.contains("\n    b[0][0] = 0"))
    };
    assert!(is_moved_out("b[t][0] = 1"));
    assert!(!is_moved_out("print('generation', t)"));
}

#[test]
fn the_name_of_a_parameter_in_a_call_is_not_taken_for_a_variable() {
    let text = "def at(b, row, col):\n    return b[row][col]\ndef gameOfLife(b):\n    row, col = 0, 0\n    b[0][0] = at(b, row=row, col=col)\n";
    let results = results(text);
    assert!(results.iter().any(|result| result.contains("row=col, col=col")));
    assert!(
        results
            .iter()
            .all(|result| !result.contains("col=row, col=") && !result.contains("col=col, row="))
    );
}

#[test]
fn global_is_proposed_only_where_it_is_missing() {
    let gets_one_more = |first: &str| {
        let text = format!("grid = [[0]]\ndef gameOfLife(b):\n    {first}\n    grid = b\n");
        let count = |text: &str| text.matches("global grid").count();
        results(&text).iter().any(|result| count(result) > count(&text))
    };
    assert!(gets_one_more("b[0][0] = 0"));
    assert!(!gets_one_more("global grid"));
}
