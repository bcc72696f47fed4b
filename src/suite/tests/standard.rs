//! What the built-in cases promise to cover.

use std::collections::{BTreeMap, HashSet};

use super::*;
use crate::strategy::oracle;

#[test]
fn the_built_in_copy_is_the_cases_folder() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/cases");
    let from_disk = Suite::load(&[folder.into()], &Selection::default()).unwrap();
    assert!(from_disk.cases().eq(built_in(Selection::default()).cases()));
}

#[test]
fn the_examples_come_first_and_then_every_tiny_board() {
    let suite = built_in(Selection::default());
    assert!(suite.len() <= 2000);
    assert_eq!(ids(&suite)[0], "examples/glider");
    let tiny = suite.cases().skip(5).take(394).map(|case| case.board);
    let tiny: HashSet<Board> = tiny.filter(|board| board.cells().len() <= 6).collect();
    assert_eq!(tiny.len(), 2 + 2 * 4 + 2 * 8 + 3 * 16 + 2 * 32 + 4 * 64);
}

#[test]
fn every_size_and_neighbourhood_is_there() {
    let (mut sizes, mut lively, mut neighbourhoods) =
        <(HashSet<_>, HashSet<_>, HashSet<_>)>::default();
    for Case { board, .. } in built_in(Selection::default()).cases() {
        assert!(board.is_legal());
        sizes.insert(board.size());
        let next = oracle(&board);
        if next != board && next.population() > 0 {
            lively.insert(board.size());
        }
        let each = board.places();
        neighbourhoods.extend(each.map(|(r, c)| (board.edges(r, c), board.neighbourhood(r, c))));
    }
    assert_eq!((sizes.len(), neighbourhoods.len()), (625, 866));
    // At each size, neither the input nor a dead board will do. With two cells, all die.
    let dull: BTreeSet<_> = sizes.difference(&lively).copied().collect();
    assert_eq!(dull, [(1, 1), (1, 2), (2, 1)].into());
}

#[test]
fn oscillators_and_still_lifes_have_their_periods() {
    let mut periods = BTreeMap::<String, BTreeSet<Option<u64>>>::new();
    for entry in built_in(Selection::default()).entries() {
        if matches!(entry.tags()[0].as_str(), "oscillator" | "still-life") {
            let found =
                entry.cases().map(|case| build::find_period(Variant::default(), &case.board, 30));
            periods.entry(entry.file().into()).or_default().extend(found);
        }
    }
    assert_eq!(periods["still-lifes"], [Some(1)].into());
    assert_eq!(periods["oscillators"], [2, 3, 4, 5, 6, 8, 14, 15, 30].map(Some).into());
}

#[test]
fn large_boards_straddle_each_power_of_two() {
    let suite =
        built_in(Selection { large: true, tags: vec!["large".into()], ..Selection::default() });
    let sizes: Vec<_> = suite.cases().map(|case| case.board.size()).collect();
    for side in [32, 64, 128, 256, 1024].into_iter().flat_map(|n| n - 1..=n + 1) {
        assert!(sizes.iter().any(|&(rows, cols)| rows == side && cols > 25));
        assert!(sizes.iter().any(|&(rows, cols)| cols == side && rows > 25));
    }
    assert!(sizes.iter().map(|(rows, cols)| rows * cols).sum::<usize>() < 5_000_000);
}

#[test]
fn exhaustive_puts_every_neighbourhood_at_every_cell_of_every_size() {
    let suite = built_in(Selection {
        exhaustive: true,
        tags: vec!["exhaustive".into()],
        ..Selection::default()
    });
    let [small, tiled] = suite.entries().collect::<Vec<_>>()[..] else {
        panic!("two entries are added");
    };
    assert_eq!(tiled.len(), 274_186);
    let mut seen = vec![[0u64; 8]; 25usize.pow(4)];
    for Case { board, .. } in tiled.cases() {
        let (rows, cols) = board.size();
        for row in 0..rows {
            // The 3 x 3 slides along the row, which is far quicker than asking for each.
            let column = |col| {
                (0..3)
                    .map(|i| usize::from(board.get_offset(row, col, i - 1, 0)) << (3 * i + 2))
                    .sum::<usize>()
            };
            let mut bits = column(0);
            for col in 0..cols {
                bits = (bits >> 1 & 0o333) | column(col + 1);
                seen[(((rows - 1) * 25 + cols - 1) * 25 + row) * 25 + col][bits / 64] |=
                    1 << (bits % 64);
            }
        }
    }
    let combinations: u32 = seen.iter().flatten().map(|word| word.count_ones()).sum();
    assert_eq!(combinations, 40_739_522);

    let expected = (1..=16).flat_map(|rows| (1..=16 / rows).map(move |cols| 1 << (rows * cols)));
    let distinct: HashSet<_> = (small.cases())
        .map(|Case { board, .. }| {
            (board.size(), board.cells().iter().fold(0, |n, &c| 2 * n + u32::from(c)))
        })
        .filter(|((rows, cols), _)| rows * cols <= 16)
        .collect();
    assert_eq!(distinct.len(), expected.sum::<usize>());
}

#[test]
fn some_board_fills_a_list_of_births_deaths_survivors_or_live_cells() {
    let mut most = [0; 4];
    for Case { board, .. } in built_in(Selection::default()).cases() {
        let next = oracle(&board);
        let count =
            |change| board.cells().iter().zip(next.cells()).filter(|&c| c == change).count();
        let counts = [count((&0, &1)), count((&1, &0)), count((&1, &1)), next.population()];
        most = std::array::from_fn(|k| most[k].max(counts[k]));
    }
    assert_eq!(most, [384, 621, 332, 576]);
}

#[test]
fn the_newest_edition_runs_after_every_other_case() {
    let ids = ids(&built_in(Selection { fuzz: Some((2, 0)), ..Selection::default() }));
    assert_eq!(ids[1577..1580], ["+fuzz/random/0", "+fuzz/random/1", "extremes/births-25x25"]);
}
