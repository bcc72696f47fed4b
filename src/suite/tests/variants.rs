//! Suites under another rule or other edges.

use super::*;

/// Its middle cell has 6 neighbours, so it is born under B36/S23 and not under Life.
const SIX: &str = "{name: six, board: ['111', '000', '111'], expect: ['010', '010', '010']}";

fn asked(rule: &str, edges: Edges) -> Asked {
    Asked { rule: Some(rule.parse().unwrap()), edges: Some(edges) }
}

#[test]
fn the_standard_suite_has_the_same_boards_under_every_variant() {
    let plain = built_in(Selection::default());
    let on_disk = [concat!(env!("CARGO_MANIFEST_DIR"), "/cases").into()];
    for paths in [&[][..], &on_disk] {
        let load = |edges| Suite::load_under(paths, &Selection::default(), asked("B2/S", edges));
        assert!(load(Edges::None).unwrap().entries().flat_map(Entry::cases).eq(plain.cases()));
        let torus = load(Edges::Wrap).unwrap();
        let is_wide = |case: &Case| case.board.rows().min(case.board.cols()) >= 3;
        assert!(torus.cases().eq(plain.cases().filter(is_wide)));
        assert_eq!(torus.left_out, plain.len() - torus.len());
    }
}

#[test]
fn one_file_sets_the_variant_under_which_all_are_checked() {
    let first = ("a.yaml", format!("- {SIX}"));
    assert!(load(&folder(std::slice::from_ref(&first))).unwrap_err().contains("disagrees"));
    let suite = load(&folder(&[
        first,
        ("b.rle", "x = 1, y = 1, rule = B36/S23\no!".into()),
        (
            "c.yaml",
            "rule: 23/36\ncases: [{name: a, board: ['111', '000', '111'], generations: 2}]".into(),
        ),
    ]))
    .unwrap();
    assert_eq!(suite.variant().rule.to_string(), "B36/S23");
    assert_eq!(boards(&suite)[3], "[[0,1,0],[0,1,0],[0,1,0]]");
}

#[test]
fn a_period_is_checked_with_the_edges_of_the_run() {
    let glider = "{name: a, board: 'bo$2bo$3o!', size: [6, 6], period: 24}";
    assert_eq!(from_yaml(format!("edges: wrap\ncases: [{glider}]")).len(), 24);
    let blinker = "cases: [{name: a, board: [[1,1,1]], period: 2}]";
    assert_eq!(from_yaml(format!("edges: none\n{blinker}")).len(), 2);
    assert_refused(&format!("edges: dead\n{blinker}"), "2:", "does not repeat");
}

#[test]
fn a_bad_or_disputed_variant_is_refused() {
    let cases = "cases: [{name: a, board: [[1]]}]";
    assert_refused(&format!("rule: B9/S23\n{cases}"), "1:7", "only 8 neighbours");
    assert_refused(&format!("edges: torus\n{cases}"), "1:8", "dead, wrap, ring, any or none");
    let twice = format!("edges: none\n{cases}\n---\nedges: dead\n{cases}");
    assert_refused(&twice, "4:8", "but x.yaml says none");
    for (top, flags, reason) in [
        ("rule: B36/S23", asked("B3/S23", Edges::Dead), "but --rule says B3/S23"),
        ("rule: B03/S23", Asked { rule: None, edges: Some(Edges::None) }, "0 neighbours"),
        ("", asked("B3/S23", Edges::Wrap), "every board has a side under 3"),
    ] {
        let files = folder(&[("x.yaml", format!("{top}\n{cases}"))]);
        let loaded = Suite::load_under(&[files.path().into()], &Selection::default(), flags);
        assert!(loaded.unwrap_err().to_string().contains(reason), "{reason}");
    }
}

#[test]
fn a_suite_under_another_variant_is_the_one_that_its_flags_give() {
    let selection = Selection::default();
    let plain = Suite::load(&[], &selection).unwrap();
    for (edges, dimensions, min_side) in [
        (Edges::Wrap, Dimensions::Any, 0),
        (Edges::Wrap, Dimensions::Square, 5),
        (Edges::Ring, Dimensions::AtMost(9, 12), 2),
    ] {
        let variant = Variant { edges, dimensions, min_side, ..Variant::default() };
        let (derived, loaded) =
            (plain.under(variant).unwrap(), Suite::built_in(&selection, variant).unwrap());
        assert_eq!((derived.variant(), loaded.variant()), (variant, variant));
        assert!(derived.cases().eq(loaded.cases()));
        assert!(derived.cases().all(|case| variant.allows(case.board.size())));
    }
    let fixed = Variant { dimensions: Dimensions::Fixed(40, 40), ..Variant::default() };
    assert!(Suite::built_in(&selection, Variant { min_side: 40, ..fixed }).is_ok());
    assert!(Suite::built_in(&selection, Variant { min_side: 41, ..fixed }).is_err());
}
