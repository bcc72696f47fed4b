//! Judges, explains and measures one candidate that is ready to run.

use crate::board::format::Symbols;
use crate::board::{Answer, Board};
use crate::candidate::{Candidate, CommandOptions, read_stdout};
use crate::explain;
use crate::judge::{Referee, Stepped, SuiteRun};
use crate::outcome::{
    Complexity, Counterexample, Explanation, Failure, Judged, Offer, Outcome, Tally, Verdict,
};
use crate::process::{Launcher, Session, interrupt};
use crate::rules::{Edges, Variant};
use crate::strategy::oracle_under;

/// What is worked out beyond the verdict.
#[derive(Clone, Copy)]
pub(crate) struct Extras {
    pub(crate) explanation: bool,
    pub(crate) complexity: bool,
}

/// Judges what a program printed for one board.
pub(crate) fn judge_output(
    variant: Variant,
    board: &Board,
    case: String,
    output: &[u8],
    name: String,
    options: CommandOptions,
) -> Outcome {
    let steps = variant.steps.unwrap_or(1);
    let given = if variant.edges == Edges::Ring { &board.with_ring() } else { board };
    let grade_with = |options| {
        let reply = read_stdout(variant, options, output, given, steps);
        let reply = if variant.edges == Edges::Ring { reply.without_ring(board) } else { reply };
        Stepped::after(variant, board, steps, reply).grade(variant, board)
    };
    let failure = grade_with(options).map(|failure| Failure { case, ..failure });
    let is_right_in =
        |&symbols: &_| grade_with(CommandOptions { symbols: Some(symbols), ..options }).is_none();
    let offer = (failure.as_ref().filter(|_| options.symbols.is_none()))
        .and_then(|failure| {
            Symbols::guesses(&failure.printed, given.size()).into_iter().find(is_right_in)
        })
        .and_then(|symbols| Offer::new(variant, variant, Some(symbols)));
    let mut tally = Tally::new(1);
    tally.add(board.size(), failure.clone());
    let mut judged = Judged::new(name, tally, None);
    judged.offer = offer;
    judged.explanation.counterexample = failure.map(Counterexample::from);
    Outcome { cases: 1, variant, candidates: vec![judged], ..Outcome::default() }
}

/// Judges, explains and measures one candidate that is ready to run.
pub(crate) fn judge_candidate(
    judge: &Referee<'_>,
    name: String,
    candidate: &dyn Candidate,
    extras: Extras,
    launcher: &mut Launcher,
) -> Judged {
    judge_and_tell(judge, name, candidate, extras, false, launcher, &|_| {})
}

/// As [`judge_candidate`]. If there is a failure to explain, `on_verdict` gets the counts first.
pub(super) fn judge_and_tell(
    judge: &Referee<'_>,
    name: String,
    candidate: &dyn Candidate,
    extras: Extras,
    keeps_transcripts: bool,
    launcher: &mut Launcher,
    on_verdict: &dyn Fn(&Tally),
) -> Judged {
    let mut run = judge.judge_keeping(keeps_transcripts, candidate, launcher);
    let alternative = candidate.alternative().filter(|_| is_worth_rereading(&run));
    let mut candidate = candidate;
    if let Some(alternative) = &alternative {
        let second = Referee { progress: &|_| {}, ..*judge }.judge_keeping(
            keeps_transcripts,
            &**alternative,
            launcher,
        );
        if is_better_reading(&second, &mut run) {
            (candidate, run) = (&**alternative, second);
        }
    }
    if extras.explanation && run.tally.failed > 0 {
        on_verdict(&run.tally);
    }
    let explanation = extras.explanation.then(|| explain::explain(candidate, &mut run, launcher));
    let mut judged = Judged::new(name, run.tally, run.trouble);
    judged.variant = Some(run.suite.variant());
    (judged.description, judged.transcripts) = (candidate.description(), run.transcripts);
    let unexplained = || Explanation {
        counterexample: judged.tally.failures.first().cloned().map(Counterexample::from),
        ..Explanation::default()
    };
    judged.explanation = explanation.unwrap_or_else(unexplained);
    judged.warnings.extend(run.warnings);
    if extras.complexity && judged.message.is_none() {
        judged.complexity = Some(match judged.verdict.is_limit() {
            true => Complexity::unknown(Some("it breaks a limit even on the cases")),
            false => explain::measure(
                candidate,
                judge.suite.variant(),
                &mut Session::new(launcher, &interrupt::requested),
            ),
        });
    }
    judged
}

/// Whether to judge a function by its return value, as in `second`, and not by its argument.
fn is_better_reading(second: &SuiteRun, first: &mut SuiteRun) -> bool {
    // The reading that got as far as a second step has passed every first one.
    let (suite, other) = (&first.suite.clone(), &second.suite);
    if suite.variant().steps != other.variant().steps {
        return other.variant().steps.is_some() || second.tally.failed == 0;
    }
    if second.tally.passed > first.tally.passed || second.trouble.is_some() {
        return true;
    }
    // A function that never touches its argument passes on every still life. That can be more
    // cases than its wrong return values pass, and yet those are what its author meant.
    let returns_boards = second.tally.verdicts.contains_key(&Verdict::WrongAnswer);
    let is_untouched =
        |(board, failure): (Board, Option<Failure>)| match failure.map(|failure| failure.answer) {
            Some(Answer::Board(answer)) => answer == board,
            Some(Answer::Marked(_) | Answer::Cells(_)) => false,
            Some(Answer::Failed(..)) => true,
            None => oracle_under(suite.variant(), &board) == board,
        };
    let cases = first.tally.passed + first.tally.failed;
    returns_boards
        && first.tally.failed_among_steps == 0
        && (first.record.replay(suite, cases, true))
            .is_ok_and(|mut trials| trials.all(|trial| trial.is_ok_and(is_untouched)))
}

/// Only a wrong board can be put right by reading another result. A crash or a limit cannot.
fn is_worth_rereading(run: &SuiteRun) -> bool {
    let verdicts = || run.tally.verdicts.keys();
    run.trouble.is_none()
        && verdicts().any(|verdict| matches!(verdict, Verdict::WrongAnswer | Verdict::BadOutput))
        && !verdicts().any(|verdict| verdict.is_limit())
}
