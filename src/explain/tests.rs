//! Every built-in wrong strategy, judged and explained as a candidate would be.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::causes::CAUSES;
use super::model::Model;
use super::suspect::Suspect;
use super::*;
use crate::board::{Answer, Board};
use crate::candidate::{Function, Reply};
use crate::judge::Referee;
use crate::process::{Pool, Session};
use crate::rules::{Edges, Variant};
use crate::strategy::{oracle, oracle_under};
use crate::suite::Selection;
use crate::trouble::{Fault, Trouble};

fn suite(filter: Option<&str>) -> Suite {
    Suite::load(&[], &Selection { filter: filter.map(str::to_owned), ..Selection::default() })
        .unwrap()
}

fn explanation(suite: &Suite, step: impl Fn(&Board) -> Board + Sync) -> Explanation {
    let (pool, candidate) = (Pool::new(1), Function(|board: &Board| Answer::Board(step(board))));
    let mut slot = pool.take().unwrap();
    let mut run = Referee { suite, pool: &pool, fail_fast: false, progress: &|_| {} }
        .judge(&candidate, &mut slot);
    explain(&candidate, &mut run, &mut slot)
}

#[test]
fn the_standard_suite_kills_every_wrong_strategy_and_the_examples_do_not() {
    let full = audit(&suite(None));
    assert!(full.survivors.is_empty() && full.killed.total > 150);
    assert_eq!((full.sizes.covered, full.neighbourhoods.covered), (625, 866));
    assert!(audit(&suite(Some("examples/"))).survivors.len() > 10);
}

#[test]
fn the_standard_suite_kills_every_wrong_strategy_on_a_torus_too() {
    let found = audit(&suite(None).with_variant(variant("B3/S23", Edges::Wrap)));
    assert!(found.survivors.is_empty() && found.killed.total > 150);
}

fn variant(rule: &str, edges: Edges) -> Variant {
    Variant { rule: rule.parse().unwrap(), edges, ..Variant::default() }
}

fn mutants(variant: Variant, id: &str) -> Vec<Suspect> {
    let causes = CAUSES.iter().filter(|cause| cause.id == id);
    causes.flat_map(|cause| (cause.mutants)(variant)).collect()
}

/// A few dozen boards of all shapes, to be judged under `variant`.
fn small_suite(variant: Variant) -> Suite {
    Suite::of_boards(probes::for_testing(variant, 99).take(40).collect()).with_variant(variant)
}

#[test]
fn the_model_with_no_mistake_is_the_oracle() {
    for variant in [Variant::default(), variant("B036/S238", Edges::Wrap)] {
        for board in probes::for_learning(variant) {
            assert_eq!(Model::right(variant).step(&board, None), oracle_under(variant, &board));
        }
    }
}

#[test]
fn every_wrong_strategy_has_a_board_that_kills_it() {
    let block = "[[1,1],[1,1]]".parse().unwrap();
    for mutant in CAUSES.iter().flat_map(|cause| (cause.mutants)(Variant::default())) {
        let board = audit::killer(Variant::default(), &mutant.model).expect(&mutant.summary);
        assert_ne!(mutant.model.step(&board, Some(&block)), oracle(&board), "{}", mutant.summary);
    }
}

#[test]
fn only_crowded_boards_kill_a_list_that_is_too_small() {
    let survivors = |filter| {
        let audit = audit(&suite(Some(filter)));
        let of_births = |survivor: &&audit::Survivor| survivor.summary.contains("of births");
        audit.survivors.iter().filter(of_births).count()
    };
    assert_eq!(["random/", "extremes/"].map(survivors), [2, 0]);
}

#[test]
fn each_wrong_strategy_gets_its_own_name_from_one_failing_board() {
    // Stand-ins for markers are plain cells, and so act as other rules. A leak needs two boards,
    // and only the audit knows of lists that are too small.
    let is_named = |id| !["markers-left", "state-leak", "too-small"].contains(&id);
    for variant in [Variant::default(), variant("B36/S23", Edges::Wrap)] {
        for cause in CAUSES.iter().filter(|cause| is_named(cause.id)) {
            let every = if variant.is_plain() { 1 } else { 3 };
            for mutant in (cause.mutants)(variant).into_iter().step_by(every) {
                let Some(board) = audit::killer(variant, &mutant.model) else {
                    assert!(
                        !variant.is_plain() && cause.id == "shape-dependent",
                        "{}",
                        mutant.summary
                    );
                    continue;
                };
                let model = mutant.model;
                let suite = Suite::of_boards(vec![board]).with_variant(variant);
                let found = explanation(&suite, |board| model.step(board, None));
                assert!(variant.allows(found.counterexample.unwrap().failure.board.size()));
                let named = found.diagnosis.map(|found| (found.id, found.also.len()));
                assert_eq!(named, Some((cause.id, 0)), "{variant:?}: {}", mutant.summary);
            }
        }
    }
}

#[test]
fn a_program_that_is_right_under_another_variant_is_told_the_flags() {
    let (life, torus) = (Variant::default(), variant("B3/S23", Edges::Wrap));
    for (asked, played, id, flags) in [
        (life, variant("B36/S23", Edges::Dead), "wrong-rule", "`--rule B36/S23`"),
        (life, torus, "wraps-around", "`--edges wrap`"),
        (life, variant("B2/S", Edges::Wrap), "wrong-rule", "`--rule B2/S --edges wrap`"),
        (torus, life, "border", "`--edges dead`"),
        (variant("B36/S23", Edges::Wrap), torus, "wrong-rule", "`--rule B3/S23`"),
    ] {
        let step = |board: &Board| oracle_under(played, board);
        let found = explanation(&small_suite(asked), step).diagnosis.unwrap();
        assert!(found.id == id && found.advice.contains(flags), "{found:?}");
        assert!(explanation(&small_suite(played), step).counterexample.is_none());
    }
    let half_a_torus = &mutants(life, "wraps-around")[1].model;
    let found = explanation(&small_suite(life), |board| half_a_torus.step(board, None));
    assert!(!found.diagnosis.unwrap().advice.contains("--edges"));
}

#[test]
fn the_audit_follows_the_variant() {
    let found = audit(&suite(None).with_variant(variant("B36/S23", Edges::Wrap)));
    assert_eq!((found.sizes.covered, found.sizes.total), (23 * 23, 23 * 23));
    assert_eq!(found.neighbourhoods.total, 832);
    assert!(
        found.killed.covered > 150 && found.survivors.iter().all(|alive| alive.id == "too-small")
    );
}

const PAIRS: [(&str, &str); 4] = [
    ("wrong-rule", "wraps-around"),
    ("wrong-rule", "border"),
    ("wrong-neighbours", "border"),
    ("not-simultaneous", "wraps-around"),
];

#[test]
fn two_faults_in_one_model_are_both_named() {
    let (life, suite) = (Variant::default(), small_suite(Variant::default()));
    for (inner, outer) in PAIRS {
        for (a, b) in mutants(life, inner).iter().zip(&mutants(life, outer)).take(4) {
            let both = a.model.and(&b.model, &Model::right(life)).unwrap();
            let found = explanation(&suite, |board| both.step(board, None)).diagnosis;
            let found = found.unwrap_or_else(|| panic!("{} + {}", a.summary, b.summary));
            let also: Vec<_> = found.also.iter().map(|also| (also.id, &also.summary)).collect();
            assert_eq!(
                (found.id, &found.summary, also),
                (inner, &a.summary, vec![(outer, &b.summary)])
            );
        }
    }
}

#[test]
fn two_faults_never_pass_for_one() {
    let (life, suite) = (Variant::default(), suite(Some("random/")));
    for (inner, outer) in PAIRS {
        for (a, b) in mutants(life, inner).iter().zip(&mutants(life, outer)).take(4) {
            let models = [a.model, b.model];
            // A cell is wrong where either fault makes it so.
            let both = |board: &Board| {
                let (right, [a, b]) = (oracle(board), models.map(|model| model.step(board, None)));
                Board::from_fn(board.rows(), board.cols(), |row, col| {
                    if a.get(row, col) == right.get(row, col) { &b } else { &a }.get(row, col)
                })
            };
            let named = explanation(&suite, both).diagnosis;
            let alone = named.filter(|found| found.also.is_empty()).map(|found| found.summary);
            assert_eq!(alone, None, "{} + {}", a.summary, b.summary);
        }
    }
}

#[test]
fn a_common_mistake_is_explained_in_two_processes_and_an_unknown_one_in_three() {
    struct Counting<C>(C, AtomicUsize);
    impl<C: Candidate> Candidate for Counting<C> {
        fn step(&self, boards: &[Board], session: &mut Session<'_>) -> Result<Vec<Reply>, Trouble> {
            self.1.fetch_add(1, Relaxed);
            self.0.step(boards, session)
        }

        fn shares_process(&self) -> bool {
            true
        }
    }
    let suite = suite(None);
    let processes = |step: &(dyn Fn(&Board) -> Board + Sync)| {
        let candidate = Counting(Function(|board: &Board| Answer::Board(step(board))), 0.into());
        let pool = Pool::new(1);
        let mut slot = pool.take().unwrap();
        let mut run = Referee { suite: &suite, pool: &pool, fail_fast: false, progress: &|_| {} }
            .judge(&candidate, &mut slot);
        candidate.1.store(0, Relaxed);
        explain(&candidate, &mut run, &mut slot);
        candidate.1.into_inner()
    };
    for id in ["unchanged", "not-simultaneous", "wraps-around", "border", "wrong-neighbours"] {
        let model = mutants(Variant::default(), id)[0].model;
        assert_eq!(processes(&|board| model.step(board, None)), 2, "{id}");
    }
    assert_eq!(processes(&|board| Board::dead(board.rows(), board.cols())), 3);
}

#[test]
fn a_slow_program_still_gets_its_report() {
    /// Is charged half a second for each board. It fails on one size, so no cut ever works.
    struct Slow(AtomicUsize);
    impl Candidate for Slow {
        fn step(&self, boards: &[Board], session: &mut Session<'_>) -> Result<Vec<Reply>, Trouble> {
            self.0.fetch_add(1, Relaxed);
            session.usage.cpu += Duration::from_millis(500);
            let answer = match boards[0].size() {
                (25, 25) => Answer::Failed(Fault::Crash, "it exited with code 1".into()),
                _ => Answer::Board(oracle(&boards[0])),
            };
            Ok(vec![answer.into()])
        }

        fn shares_process(&self) -> bool {
            false
        }
    }
    let suite = &Suite::of_boards(vec![Board::from_fn(25, 25, |_, _| true)]);
    let pool = Pool::new(1);
    let mut slot = pool.take().unwrap();
    let slow = Slow(AtomicUsize::new(0));
    let referee = Referee { suite, pool: &pool, fail_fast: false, progress: &|_| {} };
    let mut run = referee.judge(&slow, &mut slot);
    let found = explain(&slow, &mut run, &mut slot).counterexample.unwrap();
    assert_eq!((found.failure.board.size(), found.is_minimal), ((25, 25), false));
    // An explanation has 20 s in all.
    assert!(slow.0.into_inner() <= 42);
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
