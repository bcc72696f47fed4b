//! The order of counting and the rules for skipping, on candidates that need no process.

use super::*;
use crate::board::Answer;
use crate::board::Board;
use crate::candidate::Reply;
use crate::outcome::{Judged, Verdict};
use crate::strategy::oracle;
use crate::suite::Selection;
use crate::trouble::Fault;

/// Answers through a function of the board and of how many boards its "process" has taken.
struct Mock<F>(F);

impl<F: Fn(&Board, usize) -> Result<Reply, Trouble> + Sync> Candidate for Mock<F> {
    fn step(&self, boards: &[Board], _: &mut Session<'_>) -> Result<Vec<Reply>, Trouble> {
        let mut replies: Vec<Reply> = Vec::new();
        for (age, board) in boards.iter().enumerate() {
            match self.0(board, age) {
                Err(trouble) if age == 0 => return Err(trouble),
                Ok(reply) if !replies.last().is_some_and(|last| last.ended_process) => {
                    replies.push(reply)
                }
                _ => break,
            }
        }
        Ok(replies)
    }

    fn shares_process(&self) -> bool {
        true
    }
}

fn right(board: &Board) -> Result<Reply, Trouble> {
    Ok(Answer::Board(oracle(board)).into())
}

fn dies(fault: Fault) -> Result<Reply, Trouble> {
    Ok(Reply { ended_process: true, ..Answer::Failed(fault, String::new()).into() })
}

fn suite() -> Suite {
    Suite::load(&[], &Selection { fuzz: Some((3000, 1)), ..Selection::default() }).unwrap()
}

fn run(candidate: &dyn Candidate, jobs: usize, fail_fast: bool) -> SuiteRun {
    let (suite, pool) = (suite(), Pool::new(jobs));
    let counted = std::sync::atomic::AtomicU64::new(0);
    let progress = |cases| _ = counted.fetch_add(cases, Relaxed);
    let judge = Referee { suite: &suite, pool: &pool, fail_fast, progress: &progress };
    let run = judge.judge(candidate, &mut pool.take().unwrap());
    assert_eq!(run.tally.cases(), suite.len());
    assert_eq!(counted.into_inner(), run.tally.passed + run.tally.failed);
    run
}

/// The places in the suite of the boards with this many rows.
fn places(rows: usize) -> Vec<u64> {
    (0..)
        .zip(suite().cases())
        .filter(|(_, case)| case.board.rows() == rows)
        .map(|(index, _)| index)
        .collect()
}

fn counts(run: &SuiteRun) -> (u64, u64) {
    (run.tally.passed, run.tally.failed)
}

#[test]
fn every_case_is_counted_once_and_failures_keep_their_place() {
    let mock = Mock(|board: &Board, _| {
        if board.rows() == 17 { Ok(Answer::Board(Board::dead(1, 1)).into()) } else { right(board) }
    });
    let (run, places, suite) = (run(&mock, 3, false), places(17), suite());
    assert_eq!(counts(&run), (suite.len() - places.len() as u64, places.len() as u64));
    assert_eq!(
        run.tally.failures.iter().map(|failure| failure.index).collect::<Vec<_>>(),
        places[..10]
    );
    let last = &run.tally.failures[9];
    assert_eq!(last.case, suite.cases().nth(last.index as usize).unwrap().id.to_string());
}

#[test]
fn results_do_not_depend_on_jobs_even_when_state_leaks() {
    let mock =
        Mock(
            |board: &Board, age| {
                if age % 100 == 99 { Ok(Answer::Board(board.clone()).into()) } else { right(board) }
            },
        );
    let (one, many) = (run(&mock, 1, false), run(&mock, 5, false));
    assert!(
        one.tally.failed > 10 && one.tally.failures.iter().all(|failure| failure.age % 100 == 99)
    );
    assert_eq!((counts(&one), one.tally.digest()), (counts(&many), many.tally.digest()));
}

#[test]
fn the_rest_is_skipped_in_suite_order() {
    for (fault, rows, fail_fast, failed) in
        [(Fault::Time, 17, false, 3), (Fault::Crash, 1, false, 200), (Fault::Crash, 17, true, 1)]
    {
        let mock =
            Mock(|board: &Board, _| if board.rows() == rows { dies(fault) } else { right(board) });
        let last = places(rows)[failed as usize - 1];
        for jobs in [1, 4] {
            assert_eq!(
                counts(&run(&mock, jobs, fail_fast)),
                (last + 1 - failed, failed),
                "{fault:?}"
            );
        }
    }
}

#[test]
fn a_run_that_ends_early_is_never_accepted() {
    let mock = Mock(
        |board: &Board, _| {
            if board.rows() == 17 { Err(Trouble::judge("no")) } else { right(board) }
        },
    );
    let run = run(&mock, 2, false);
    assert_eq!(counts(&run), (places(17)[0], 0));
    assert_eq!(run.trouble.unwrap().message, "no");
    assert_eq!(Judged::new(String::new(), run.tally, None).verdict, Verdict::JudgeError);
    assert_eq!(Judged::new(String::new(), Tally::new(0), None).verdict, Verdict::JudgeError);
}

#[test]
fn a_candidate_that_answers_nothing_ends_the_run() {
    struct Silent;
    impl Candidate for Silent {
        fn step(&self, _: &[Board], _: &mut Session<'_>) -> Result<Vec<Reply>, Trouble> {
            Ok(Vec::new())
        }

        fn shares_process(&self) -> bool {
            false
        }
    }
    let run = run(&Silent, 2, false);
    assert_eq!((counts(&run), run.trouble.is_some()), ((0, 0), true));
}

/// A stored snapshot of a candidate that leaks state depends on where its processes start.
#[test]
fn chunks_end_where_they_always_have() {
    let lengths = |side: usize, cases, shared| {
        let suite = Suite::of_boards(vec![Board::dead(side, side); cases]);
        Chunks::new(suite.cases(), shared).map(|chunk| chunk.cases.len()).collect::<Vec<_>>()
    };
    assert_eq!(lengths(1, 11_000, true), [1024, 1024, 8192, 760]);
    assert_eq!(lengths(10, 1300, true), [600, 600, 100]);
    assert_eq!(lengths(1, 10, false), [8, 2]);
}

/// A source file that is started once for each board.
struct Tutorial<F>(F);

impl<F: Fn(&Board) -> Result<Reply, Trouble> + Sync> Candidate for Tutorial<F> {
    fn step(&self, boards: &[Board], _: &mut Session<'_>) -> Result<Vec<Reply>, Trouble> {
        Ok(vec![Reply { ended_process: false, ..self.0(&boards[0])? }])
    }

    fn shares_process(&self) -> bool {
        false
    }

    fn is_source_command(&self) -> bool {
        true
    }
}

fn prints(output: &str, board: &Board) -> Result<Reply, Trouble> {
    Ok(crate::candidate::read_stdout(
        Default::default(),
        Default::default(),
        output.as_bytes(),
        board,
        1,
    ))
}

#[test]
fn a_program_with_one_output_or_crash_is_skipped_after_24_failures() {
    for jobs in [1, 4] {
        // These boards happen to be the right answer to 2 and 7 of the first cases.
        for (output, passed) in [("Generation 1", 0), ("", 0), ("[[0]]", 2), ("[[0,0,0]]", 7)] {
            let run = run(&Tutorial(|board: &Board| prints(output, board)), jobs, false);
            assert_eq!(counts(&run), (passed, 24), "{output}");
        }
        let crashes = run(&Tutorial(|_: &Board| dies(Fault::Crash)), jobs, false);
        assert_eq!(counts(&crashes), (0, 24));
        assert!(crashes.tally.why_skipped.unwrap().ends_with("the same crash"));
    }
}

#[test]
fn a_program_that_reads_its_input_or_is_pinned_meets_every_case() {
    let echoes = Tutorial(|board: &Board| prints(&format!("got {board}"), board));
    assert_eq!(run(&echoes, 2, false).tally.skipped, 0);
    let square_only =
        Tutorial(
            |board: &Board| {
                if board.rows() == board.cols() { right(board) } else { dies(Fault::Crash) }
            },
        );
    assert_eq!(run(&square_only, 2, false).tally.skipped, 0);

    let (suite, pool) = (suite().pinned(), Pool::new(1));
    let judge = Referee { suite: &suite, pool: &pool, fail_fast: false, progress: &|_| {} };
    let fixed = Tutorial(|board: &Board| prints("[[0]]", board));
    assert_eq!(judge.judge(&fixed, &mut pool.take().unwrap()).tally.skipped, 0);
}

#[test]
fn newer_cases_never_share_a_process_with_pinned_ones() {
    let (suite, pool) = (suite().pinned(), Pool::new(1));
    let judge = Referee { suite: &suite, pool: &pool, fail_fast: false, progress: &|_| {} };
    let old = suite.len_in(FIRST_EDITION);
    let first_new = suite.cases().nth(old as usize).unwrap().board;
    let mock =
        Mock(|board: &Board, _| if *board == first_new { prints("", board) } else { right(board) });
    let tally = judge.judge(&mock, &mut pool.take().unwrap()).tally;
    assert_eq!((tally.failures[0].index, tally.failures[0].age), (old, 0));
    let then = tally.standing_after(old);
    assert_eq!((then.passed, then.failed, then.skipped), (old, 0, 0));
}

/// Takes a second for each board, and answers through a function.
struct Slow(fn(&Board) -> Board);

impl Candidate for Slow {
    fn step(&self, boards: &[Board], session: &mut Session<'_>) -> Result<Vec<Reply>, Trouble> {
        session.usage.cpu += std::time::Duration::from_secs(1);
        Ok(vec![Answer::Board(self.0(&boards[0])).into()])
    }

    fn shares_process(&self) -> bool {
        true
    }
}

#[test]
fn a_failure_leaves_15_s_for_the_other_cases_whatever_the_jobs() {
    for jobs in [1, 5] {
        let tally = run(&Slow(|_| Board::dead(99, 1)), jobs, false).tally;
        // The first failure, 15 s, and the case that goes over.
        assert_eq!((tally.failed, tally.is_out_of_time), (17, true));
        assert_eq!(tally.allowance.left().as_secs(), 15);
    }
    assert_eq!(run(&Slow(oracle), 5, false).tally.skipped, 0);
}
