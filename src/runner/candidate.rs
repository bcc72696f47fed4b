//! Judges, explains and measures one candidate that is ready to run.

use crate::board::Board;
use crate::candidate::{Candidate, read_stdout};
use crate::explain;
use crate::judge::{Pass, Referee, grade};
use crate::outcome::{
    Complexity, Counterexample, Explanation, Failure, Judged, Outcome, Tally, Verdict,
};
use crate::process::Session;
use crate::process::{Launcher, interrupt};
use crate::rules::Variant;

/// What is worked out beyond the verdict.
#[derive(Clone, Copy)]
pub(crate) struct Extras {
    pub(crate) explanation: bool,
    pub(crate) complexity: bool,
}

/// Judges what a program printed for one board.
pub(crate) fn judge_output(
    board: &Board,
    case: String,
    output: &[u8],
    name: String,
    lenient: bool,
) -> Outcome {
    let failure = grade(Variant::default(), board, read_stdout(output, board, lenient))
        .map(|failure| Failure { case, ..failure });
    let mut tally = Tally::new(1);
    tally.add(board.size(), failure.clone());
    let mut judged = Judged::new(name, tally, None);
    judged.explanation.counterexample = failure.map(Counterexample::from);
    Outcome { cases: 1, candidates: vec![judged], ..Outcome::default() }
}

/// Judges, explains and measures one candidate that is ready to run.
pub(crate) fn judge_candidate(
    judge: &Referee<'_>,
    name: String,
    candidate: &dyn Candidate,
    extras: Extras,
    launcher: &mut Launcher,
) -> Judged {
    let mut run = judge.judge(candidate, launcher);
    let alternative = candidate.alternative().filter(|_| is_worth_rereading(&run));
    let mut candidate = candidate;
    if let Some(alternative) = &alternative {
        let second = Referee { progress: &|_| {}, ..*judge }.judge(&**alternative, launcher);
        if second.tally.passed > run.tally.passed || second.trouble.is_some() {
            (candidate, run) = (&**alternative, second);
        }
    }
    let explanation =
        extras.explanation.then(|| explain::explain(candidate, judge.suite, &mut run, launcher));
    let mut judged = Judged::new(name, run.tally, run.trouble);
    judged.description = candidate.description();
    let unexplained = || Explanation {
        counterexample: judged.tally.failures.first().cloned().map(Counterexample::from),
        ..Explanation::default()
    };
    judged.explanation = explanation.unwrap_or_else(unexplained);
    judged.warnings.extend(run.warnings);
    if extras.complexity && judged.message.is_none() {
        judged.complexity = Some(match judged.verdict.is_limit() {
            true => Complexity::unknown(Some("it breaks a limit even on the cases")),
            false => {
                explain::measure(candidate, &mut Session::new(launcher, &interrupt::requested))
            }
        });
    }
    judged
}

/// A crash or a broken limit is one under any reading of the answers.
fn is_worth_rereading(run: &Pass) -> bool {
    let verdicts = || run.tally.verdicts.keys();
    run.trouble.is_none()
        && verdicts().any(|verdict| matches!(verdict, Verdict::WrongAnswer | Verdict::BadOutput))
        && !verdicts().any(|verdict| verdict.is_limit())
}
