//! What each generator yields, which no release may change.

use std::collections::HashSet;

use sha2::{Digest, Sha256};

use super::*;
use crate::suite::random::Random;

fn generate(keys: &str) -> Suite {
    from_yaml(format!("- {{name: a, generate: {{{keys}}}}}"))
}

fn digest(suite: &Suite) -> String {
    let hash = Sha256::digest(boards(suite).join("\n"));
    hash[..6].iter().map(|byte| format!("{byte:02x}")).collect()
}

#[test]
fn randomness_is_chacha8() {
    // The published ChaCha8 stream for a key of zeros starts 3e00ef2f 895f40d6 7f5bb8e8 1f09a5a1.
    assert_eq!(Random::new(0).below(1 << 16), 0xd640);
    assert_eq!(Random::new(0).board(2, 2, 0.7).to_string(), "[[1,0],[0,1]]");
    assert_eq!(Random::new(7).board(9, 9, 0.0).population(), 0);
    assert_eq!(Random::new(7).board(9, 9, 1.0).population(), 81);
}

#[test]
fn generated_boards_are_pinned() {
    let oscillators = "blinker, toad, beacon, clock, pulsar, jam, caterer, mold, mazing, pinwheel, \
        fumarole, octagon-2, unix, figure-eight, koks-galaxy, blocker, tumbler, pentadecathlon, \
        queen-bee-shuttle";
    let still_lifes = "block, beehive, loaf, boat, ship, tub, pond, barge, long-boat, snake, \
        aircraft-carrier, eater";
    let suites = [
        generate("kind: random, count: 50"),
        generate("kind: random, count: 50, rows: [2, 9], cols: 30, density: 0.3, seed: 5"),
        generate("kind: shapes, rows: [2, 4], count: 2, seed: 5"),
        generate(&format!("kind: oscillators, patterns: [{oscillators}], count: 5, seed: 5")),
        generate(&format!("kind: still-lifes, patterns: [{still_lifes}], count: 5")),
        generate("kind: border-still-lifes, rows: [1, 4], cols: 5, count: 9, seed: 5"),
        generate("kind: neighbourhoods, rows: [1, 4], cols: 5"),
        generate("kind: all-boards, max-cells: 7"),
        built_in(Selection {
            fuzz: Some((50, 5)),
            tags: vec!["fuzz".into()],
            ..Selection::default()
        }),
    ];
    let pinned = [
        "5a445d2edd92",
        "a4770274bbd4",
        "3c4101ca5e42",
        "c7a4b559c2b5",
        "3f3c2c122133",
        "07238f58e64c",
        "0c3c509a188b",
        "5da6fd6be5f5",
        "8970d352a8aa",
    ];
    assert_eq!(suites.each_ref().map(digest), pinned);
}

#[test]
fn placements_keep_the_period_and_meet_every_wall() {
    let suite = generate("kind: oscillators, patterns: [queen-bee-shuttle], count: 12");
    for case in suite.cases().step_by(29) {
        assert!(case.board.is_legal());
        assert_eq!(build::find_period(Variant::default(), &case.board, 30), Some(30));
    }
    let blocks = generate("kind: still-lifes, patterns: [block], count: 400");
    let touched = |Case { board, .. }| {
        let live = board.places().filter(|&(row, col)| board.get(row, col));
        live.fold(0, |edges, (row, col)| edges | board.edges(row, col))
    };
    assert_eq!(blocks.cases().map(touched).collect::<HashSet<_>>().len(), 16);
}

#[test]
fn the_search_finds_the_known_number_of_border_still_lifes() {
    // 725 boards of 5 x 5 are still, and 417 of them on the open plane too.
    assert_eq!(generate("kind: border-still-lifes, rows: 5, cols: 5").len(), 725 - 417);
}

#[test]
fn random_boards_keep_to_their_sizes_and_density() {
    let suite = generate("kind: random, count: 300, rows: [2, 4], cols: [20, 21], density: 0.3");
    let sizes: BTreeSet<_> = suite.cases().map(|case| case.board.size()).collect();
    assert_eq!(sizes, [(2, 20), (2, 21), (3, 20), (3, 21), (4, 20), (4, 21)].into());
    let cells: Vec<u8> = suite.cases().flat_map(|case| case.board.cells().to_vec()).collect();
    let live = cells.iter().filter(|&&cell| cell == 1).count();
    assert!((28..32).contains(&(100 * live / cells.len())));
}

#[test]
fn a_huge_entry_costs_nothing_until_it_is_read() {
    let suite = generate("kind: random, count: 10000000");
    assert_eq!(suite.find("x/a/9999999").unwrap().len(), 1);
    assert!(suite.find("x/a").unwrap_err().to_string().contains("name one"));
    assert!(!suite.entries().any(Entry::is_named));
}
