//! Choosing cases by id and by tag, and the cases that flags add.

use super::*;

fn filter(text: &str) -> Selection {
    Selection { filter: Some(text.into()), ..Selection::default() }
}

fn refusal(selection: Selection) -> String {
    Suite::load(&[], &selection).unwrap_err().to_string()
}

#[test]
fn a_filter_keeps_exactly_the_ids_that_hold_it() {
    let all: Vec<Case> = built_in(Selection::default()).cases().collect();
    for text in ["glider", "s/b", "corner/1", "corner/", "/12", "6", "624", "/", "size/60", ""] {
        let suite = built_in(filter(text));
        let matching = all.iter().filter(|case| case.id.to_string().contains(text));
        assert!(suite.cases().eq(matching.cloned()), "{text}");
        assert_eq!(suite.len(), suite.cases().count() as u64);
    }
    assert!(refusal(filter("examples/glider/")).contains("no case is selected"));
}

#[test]
fn tags_select_any_of_theirs_and_must_exist() {
    let tags =
        |tags: [&str; 2]| Selection { tags: tags.map(String::from).into(), ..Selection::default() };
    assert_eq!(built_in(tags(["documented", "spaceship"])).len(), 5 + 16);
    assert!(refusal(tags(["documented", "spaceshp"])).contains("no case has the tag `spaceshp`"));
}

#[test]
fn an_id_finds_its_cases_or_a_near_id() {
    let suite = built_in(Selection::default());
    for case in suite.cases().step_by(7) {
        assert_eq!(suite.find(&case.id.to_string()).unwrap(), [case]);
    }
    assert_eq!(suite.find("oscillators/mold").unwrap().len(), 4);
    for (id, advice) in [
        ("examples/glidr", "did you mean `examples/glider`?"),
        ("glider", "did you mean `examples/glider`?"),
        ("oscillators/mold/4", "has 4 cases"),
        ("examples/glider/0", "has 1 case"),
        ("qqq", "cases list"),
    ] {
        assert!(suite.find(id).unwrap_err().to_string().contains(advice), "{id}");
    }
}

#[test]
fn a_run_is_exhaustive_only_with_every_added_board() {
    let exhaustive = |selection| Selection { exhaustive: true, ..selection };
    assert!(built_in(exhaustive(Selection::default())).is_exhaustive());
    assert!(!built_in(Selection::default()).is_exhaustive());
    for text in ["examples", "neighbourhoods", "1"] {
        assert!(!built_in(exhaustive(filter(text))).is_exhaustive());
    }
}

#[test]
fn fuzz_boards_follow_their_seed() {
    let fuzz = |count, seed| Selection { fuzz: Some((count, seed)), ..filter("+fuzz") };
    let first = boards(&built_in(fuzz(50, 1)));
    assert_eq!(first, boards(&built_in(fuzz(60, 1)))[..50]);
    assert_ne!(first, boards(&built_in(fuzz(50, 2))));
    assert!(built_in(fuzz(500, 1)).cases().all(|case| case.board.is_legal()));
    assert!(refusal(fuzz(u64::MAX, 1)).contains("10,000,000"));
}

#[test]
fn added_cases_keep_clear_of_a_users_ids() {
    let large = Selection { large: true, ..Selection::default() };
    let load = |name| {
        let files = folder(&[(name, "- {name: around-32, generate: {kind: shapes}}")]);
        Suite::load(&[files.path().into()], &large)
    };
    let suite = load("large.yaml").unwrap();
    let first_two = Vec::from_iter(suite.entries().take(2).map(Entry::id));
    assert_eq!(first_two, ["large/around-32", "+large/around-32"]);
    assert!(load("+large.yaml").unwrap_err().to_string().contains("kept for --large"));
}

#[test]
fn one_board_is_a_suite() {
    let suite = Suite::of_boards(vec![Board::dead(1, 2)]);
    assert_eq!((ids(&suite), boards(&suite)), (vec!["board/given".into()], vec!["[[0,0]]".into()]));
    assert!(suite.entries().all(Entry::is_named));
}
