//! Judges, explains and measures one candidate that is ready to run.

use crate::board::{Answer, Board};
use crate::candidate::Candidate;
use crate::explain;
use crate::judge::{Referee, SuiteRun};
use crate::outcome::{Complexity, Counterexample, Explanation, Failure, Judged, Tally, Verdict};
use crate::process::{Launcher, Session, interrupt};
use crate::rules::Variant;
use crate::strategy::oracle_under;

/// What is worked out beyond the verdict.
#[derive(Clone, Copy)]
pub(crate) struct Extras {
    pub(crate) explanation: bool,
    pub(crate) complexity: bool,
}

/// Judges, explains and measures one candidate that is ready to run.
pub(crate) fn judge_candidate(
    referee: &Referee<'_>,
    name: String,
    candidate: &dyn Candidate,
    extras: Extras,
    launcher: &mut Launcher,
) -> Judged {
    judge_and_tell(referee, name, candidate, extras, false, launcher, &|_| {})
}

/// As [`judge_candidate`]. If there is a failure to explain, `on_verdict` gets the counts first.
pub(crate) fn judge_and_tell(
    referee: &Referee<'_>,
    name: String,
    candidate: &dyn Candidate,
    extras: Extras,
    keeps_transcripts: bool,
    launcher: &mut Launcher,
    on_verdict: &dyn Fn(&Tally),
) -> Judged {
    let mut run = referee.judge_keeping(keeps_transcripts, candidate, launcher);

    // A function may be allowed to return its answer, as well as to leave it in its argument.
    let alternative = candidate.alternative().filter(|_| is_worth_rereading(&run));
    let mut candidate = candidate;
    if let Some(alternative) = alternative.as_deref() {
        let silent = Referee { progress: &|_| {}, ..*referee };
        let second = silent.judge_keeping(keeps_transcripts, alternative, launcher);
        if is_better_reading(&second, &mut run) {
            candidate = alternative;
            run = second;
        }
    }

    let explanation = if extras.explanation {
        if run.tally.failed > 0 {
            on_verdict(&run.tally);
        }
        explain::explain(candidate, &mut run, launcher)
    } else {
        first_failure(&run.tally)
    };

    let mut judged = Judged::new(name, run.tally, run.trouble);
    judged.variant = Some(run.suite.variant());
    judged.description = candidate.description();
    judged.transcripts = run.transcripts;
    judged.explanation = explanation;
    judged.warnings.extend(run.warnings);
    if extras.complexity && judged.message.is_none() {
        let variant = referee.suite.variant();
        judged.complexity = Some(measure(candidate, judged.verdict, variant, launcher));
    }
    judged
}

/// Stands in for an explanation: the first failing case, as it is.
fn first_failure(tally: &Tally) -> Explanation {
    let counterexample = tally.failures.first().cloned().map(Counterexample::from);
    Explanation { counterexample, ..Explanation::default() }
}

fn measure(
    candidate: &dyn Candidate,
    verdict: Verdict,
    variant: Variant,
    launcher: &mut Launcher,
) -> Complexity {
    if verdict.is_limit() {
        return Complexity::unknown(Some("it breaks a limit even on the cases"));
    }
    explain::measure(candidate, variant, &mut Session::new(launcher, &interrupt::requested))
}

/// Only a wrong board can be put right by reading another result. A crash or a limit cannot.
fn is_worth_rereading(run: &SuiteRun) -> bool {
    let verdicts = || run.tally.verdicts.keys();
    run.trouble.is_none()
        && verdicts().any(|verdict| matches!(verdict, Verdict::WrongAnswer | Verdict::BadOutput))
        && !verdicts().any(|verdict| verdict.is_limit())
}

/// Whether to judge a function by its return value, and not by what it leaves in its argument.
fn is_better_reading(by_return: &SuiteRun, by_argument: &mut SuiteRun) -> bool {
    // The reading that got as far as a second step has passed every first one.
    let steps = by_return.suite.variant().steps;
    if steps != by_argument.suite.variant().steps {
        return steps.is_some() || by_return.tally.failed == 0;
    }
    if by_return.tally.passed > by_argument.tally.passed || by_return.trouble.is_some() {
        return true;
    }
    // A function that never touches its argument passes on every still life. That can be more
    // cases than its wrong return values pass, and yet those are what its author meant.
    let returns_boards = by_return.tally.verdicts.contains_key(&Verdict::WrongAnswer);
    returns_boards && by_argument.tally.failed_among_steps == 0 && changes_no_board(by_argument)
}

/// Whether every board of a run came back as it was given, or not at all.
fn changes_no_board(run: &mut SuiteRun) -> bool {
    let suite = run.suite.clone();
    let is_unchanged =
        |(board, failure): (Board, Option<Failure>)| match failure.map(|failure| failure.answer) {
            Some(Answer::Board(answer)) => answer == board,
            Some(Answer::Marked(_) | Answer::Cells(_)) => false,
            Some(Answer::Failed(..)) => true,
            None => oracle_under(suite.variant(), &board) == board,
        };
    let cases = run.tally.passed + run.tally.failed;
    let trials = run.record.replay(&suite, cases, true);
    trials.is_ok_and(|mut trials| trials.all(|trial| trial.is_ok_and(is_unchanged)))
}
