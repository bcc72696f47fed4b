//! Seeded property tests of the readers, on the invariants that the fuzz targets check.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use super::forms::FORMS;
use super::*;
use crate::suite::random::Random;

const BOARD_PARTS: &[&str] = &[
    "0",
    "1",
    "2",
    "-",
    ".",
    "#",
    "*",
    "o",
    "b",
    "O",
    "$",
    "!",
    "[",
    "]",
    "(",
    "}",
    ",",
    ";",
    " ",
    "\t",
    "\n",
    "\r\n",
    "\"",
    ":",
    "=",
    "é",
    "\0",
    "true",
    "99999",
    "Input: ",
    "#Life 1.06\n",
    "x = 3, y = 2",
    ", rule = B3/S23:P4,4",
    "#CXRLE Pos=-1,0\n",
];

const YAML_PARTS: &[&str] = &[
    "0",
    "1",
    "9",
    "-",
    "- ",
    "#",
    " #",
    "*a",
    "&a ",
    "!t ",
    "[",
    "]",
    "{",
    "}",
    ",",
    " ",
    "\t",
    "\n",
    "\r",
    "\"",
    "'",
    ": ",
    "|",
    ">",
    "é",
    "---\n",
    "? ",
    "board: ",
    "at: [1, 1]",
    "~",
];

/// One of `texts` with a few stretches replaced by `parts`.
fn edited(texts: Vec<&'static str>, parts: &'static [&str]) -> impl Strategy<Value = Vec<u8>> {
    let edits = prop::collection::vec((any::<Index>(), 0..3usize, select(parts)), 0..5);
    (select(texts), edits).prop_map(|(text, edits)| {
        let mut bytes = text.as_bytes().to_vec();
        for (at, length, part) in edits {
            let at = at.index(bytes.len() + 1);
            bytes.splice(at..bytes.len().min(at + length), part.bytes());
        }
        bytes
    })
}

fn case_files() -> Vec<&'static str> {
    let files = crate::suite::standard::FILES.iter();
    files.map(|(_, (_, text))| &text[..text.len().min(400)]).collect()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000,
        rng_seed: RngSeed::Fixed(289),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_board_reads_back_from_every_format(
        rows in 1..12usize,
        cols in 1..90usize,
        density in select(&[0.0, 0.03, 0.5, 0.97, 1.0]),
        seed: u64,
    ) {
        invariants::assert_round_trips(&Random::new(seed).board(rows, cols, density));
    }

    #[test]
    fn a_damaged_board_is_read_or_refused(bytes in edited(FORMS.into(), BOARD_PARTS)) {
        invariants::boards(&bytes);
    }

    #[test]
    fn a_damaged_case_file_is_read_or_refused(bytes in edited(case_files(), YAML_PARTS)) {
        invariants::case_file(&bytes);
    }
}

#[test]
fn every_tiny_board_reads_back_from_every_format() {
    for (rows, cols) in (1..=6).flat_map(|rows| (1..=6 / rows).map(move |cols| (rows, cols))) {
        all_boards(rows, cols).for_each(|board| invariants::assert_round_trips(&board));
    }
}
