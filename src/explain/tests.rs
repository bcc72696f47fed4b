//! Every built-in wrong strategy, judged and explained as a candidate would be.

use super::causes::CAUSES;
use super::*;
use crate::board::Answer;
use crate::board::Board;
use crate::candidate::Function;
use crate::judge::Referee;
use crate::process::Pool;
use crate::strategy::oracle;
use crate::suite::Selection;

fn suite(filter: Option<&str>) -> Suite {
    Suite::load(&[], &Selection { filter: filter.map(str::to_owned), ..Selection::default() })
        .unwrap()
}

fn explanation(suite: &Suite, step: impl Fn(&Board) -> Board + Sync) -> Explanation {
    let (pool, candidate) = (Pool::new(1), Function(|board: &Board| Answer::Board(step(board))));
    let mut slot = pool.take().unwrap();
    let mut run = Referee { suite, pool: &pool, fail_fast: false, progress: &|_| {} }
        .judge(&candidate, &mut slot);
    explain(&candidate, suite, &mut run, &mut slot)
}

#[test]
fn the_standard_suite_kills_every_wrong_strategy_and_the_examples_do_not() {
    let full = audit(&suite(None));
    assert!(full.survivors.is_empty() && full.killed.total > 150);
    assert_eq!((full.sizes.covered, full.neighbourhoods.covered), (625, 866));
    assert!(audit(&suite(Some("examples/"))).survivors.len() > 10);
}

#[test]
fn every_wrong_strategy_has_a_board_that_kills_it() {
    for mutant in CAUSES.iter().flat_map(|cause| (cause.mutants)()) {
        let board = audit::killer(&mutant);
        assert_ne!(mutant.model().unwrap()(&board), oracle(&board), "{}", mutant.summary);
    }
}

#[test]
fn each_wrong_strategy_gets_its_own_name_from_one_failing_board() {
    // Its stand-ins for markers are plain cells, and so act as other rules.
    for cause in CAUSES.iter().filter(|cause| cause.id != "markers-left") {
        for mutant in (cause.mutants)() {
            let suite = Suite::of_boards(vec![audit::killer(&mutant)]);
            let found = explanation(&suite, mutant.model().unwrap()).diagnosis;
            assert_eq!(found.map(|diagnosis| diagnosis.id), Some(cause.id), "{}", mutant.summary);
        }
    }
}

#[test]
fn two_faults_get_no_name() {
    let pick = |id: &str| {
        CAUSES
            .iter()
            .filter(|cause| cause.id == id)
            .flat_map(|cause| (cause.mutants)())
            .collect::<Vec<_>>()
    };
    let suite = suite(Some("random/"));
    for (inner, outer) in [
        ("wrong-rule", "wraps-around"),
        ("wrong-rule", "border"),
        ("wrong-neighbours", "border"),
        ("not-simultaneous", "wraps-around"),
    ] {
        for (a, b) in pick(inner).iter().zip(&pick(outer)).take(4) {
            let (first, second) = (a.model().unwrap(), b.model().unwrap());
            // A cell is wrong where either fault makes it so.
            let both = |board: &Board| {
                let [right, a, b] = [oracle(board), first(board), second(board)];
                Board::from_fn(board.rows(), board.cols(), |row, col| {
                    if a.get(row, col) == right.get(row, col) { &b } else { &a }.get(row, col)
                })
            };
            assert_eq!(
                explanation(&suite, both).diagnosis.map(|found| found.summary),
                None,
                "{} + {}",
                a.summary,
                b.summary
            );
        }
    }
}

#[test]
fn one_answer_that_does_not_fit_withholds_the_name() {
    let suite = suite(None);
    let odd_one =
        suite.cases().filter(|case| oracle(&case.board) != case.board).last().unwrap().board;
    assert_eq!(explanation(&suite, Board::clone).diagnosis.unwrap().id, "unchanged");
    let nearly = |board: &Board| if *board == odd_one { oracle(board) } else { board.clone() };
    assert!(explanation(&suite, nearly).diagnosis.is_none());
}
