//! One whole run: build, judge and explain each candidate, then compare snapshots.

use std::fs;
use std::path::PathBuf;
use std::sync::Mutex;

use crate::board::Board;
use crate::candidate::{Candidate, Options, Session, Spec, Trouble, Workshop, read_stdout};
use crate::error::{Error, Result};
use crate::judge::{Judge, Run, grade};
use crate::outcome::{
    Complexity, Counterexample, Explanation, Failure, Judged, Outcome, Space, Tally, Verdict,
};
use crate::process::{Launcher, Pool, interrupt};
use crate::suite::Suite;
use crate::{explain, snapshot};

/// How to run, whatever the cases and candidates are.
#[derive(Clone)]
pub(crate) struct Settings {
    pub(crate) options: Options,
    pub(crate) jobs: usize,
    pub(crate) fail_fast: bool,
    pub(crate) extras: Extras,
    pub(crate) require_constant_space: bool,
    pub(crate) snapshots: Option<PathBuf>,
    /// The flags that a command needs to repeat a failure.
    pub(crate) rerun_flags: Vec<String>,
}

/// Judges all `specs` under one budget of jobs. `progress` hears how many more cases are done.
pub(crate) fn run(
    suite: &Suite,
    specs: &[Spec],
    settings: &Settings,
    progress: &(dyn Fn(u64) + Sync),
) -> Result<Outcome> {
    if let Some(folder) = &settings.snapshots {
        snapshot::check_names(specs.iter().map(|spec| (spec.name(), spec.path().is_some())))?;
        fs::create_dir_all(folder).map_err(|cause| Error::io("create", folder, cause))?;
    }
    let (pool, workshop) = (Pool::new(settings.jobs), Workshop::new(settings.options.sandbox));
    let judge = Judge { suite, pool: &pool, fail_fast: settings.fail_fast, progress };
    let queue = Mutex::new(specs.iter().enumerate());
    let next = || queue.lock().expect("no worker panicked").next();
    // A worker that finds no candidate left frees its slot, and the others' chunks spread to it.
    let slots: Vec<_> = specs.iter().map_while(|_| pool.take()).collect();
    let mut results: Vec<_> = std::thread::scope(|scope| {
        let work = |mut slot: crate::process::Slot<'_>| {
            std::iter::from_fn(next)
                .map(|(index, spec)| {
                    (index, judge_spec(&judge, spec, settings, &workshop, &mut slot))
                })
                .collect::<Vec<_>>()
        };
        let workers: Vec<_> =
            slots.into_iter().map(|slot| scope.spawn(move || work(slot))).collect();
        workers.into_iter().flat_map(|worker| worker.join().expect("no worker panicked")).collect()
    });
    results.sort_by_key(|(index, _)| *index);
    let candidates: Vec<_> = results.into_iter().map(|(_, judged)| judged).collect();
    let interrupted = interrupt::requested();
    let snapshots = settings
        .snapshots
        .as_ref()
        .filter(|_| !interrupted)
        .map(|folder| snapshot::compare(folder, suite, &candidates));
    Ok(Outcome {
        cases: suite.len(),
        exhaustive: suite.is_exhaustive(),
        interrupted,
        snapshots: snapshots.transpose()?,
        candidates,
        ..Outcome::default()
    })
}

fn judge_spec(
    judge: &Judge<'_>,
    spec: &Spec,
    settings: &Settings,
    workshop: &Workshop,
    launcher: &mut Launcher,
) -> Judged {
    let mut session = Session::new(launcher, &interrupt::requested);
    let prepared = match interrupt::requested() {
        true => Err(Trouble::interrupted()),
        false => spec.prepare(&settings.options, workshop, &mut session),
    };
    let warnings = session.warnings;
    let mut judged = match prepared {
        Ok(candidate) => {
            judge_candidate(judge, spec.name(), &*candidate, settings.extras, launcher)
        }
        Err(trouble) => {
            Judged::new(spec.name(), Tally::new(judge.suite.len()), Some(ending(trouble)))
        }
    };
    (judge.progress)(judged.tally.skipped);
    if settings.require_constant_space && judged.verdict == Verdict::Accepted {
        require_constant_space(&mut judged);
    }
    judged.warnings.extend(warnings);
    judged.path = spec.path().map(Into::into);
    judged.rerun = [spec.arguments(), settings.rerun_flags.clone()].concat();
    judged
}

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
    let failure = grade(board, read_stdout(output, board, lenient))
        .map(|failure| Failure { case, ..failure });
    let mut tally = Tally::new(1);
    tally.add(board.size(), failure.clone());
    let mut judged = Judged::new(name, tally, None);
    judged.explanation.counterexample = failure.map(Counterexample::from);
    Outcome { cases: 1, candidates: vec![judged], ..Outcome::default() }
}

/// Judges, explains and measures one candidate that is ready to run.
pub(crate) fn judge_candidate(
    judge: &Judge<'_>,
    name: String,
    candidate: &dyn Candidate,
    extras: Extras,
    launcher: &mut Launcher,
) -> Judged {
    let mut run = judge.judge(candidate, launcher);
    let alternative = candidate.alternative().filter(|_| is_worth_rereading(&run));
    let mut candidate = candidate;
    if let Some(alternative) = &alternative {
        let second = Judge { progress: &|_| {}, ..*judge }.judge(&**alternative, launcher);
        if second.tally.passed > run.tally.passed || second.trouble.is_some() {
            (candidate, run) = (&**alternative, second);
        }
    }
    let explanation =
        extras.explanation.then(|| explain::explain(candidate, judge.suite, &mut run, launcher));
    let mut judged = Judged::new(name, run.tally, run.trouble.map(ending));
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
fn is_worth_rereading(run: &Run) -> bool {
    let verdicts = || run.tally.verdicts.keys();
    run.trouble.is_none()
        && verdicts().any(|verdict| matches!(verdict, Verdict::WrongAnswer | Verdict::BadOutput))
        && !verdicts().any(|verdict| verdict.is_limit())
}

fn ending(trouble: Trouble) -> (Verdict, String) {
    (Verdict::of_fault(trouble.fault), trouble.message.trim_end().into())
}

fn require_constant_space(judged: &mut Judged) {
    let complexity = judged.complexity.as_ref();
    let (verdict, message) = match complexity.map_or(Space::Unknown, |complexity| complexity.space)
    {
        Space::Constant => return,
        Space::Row => (
            Verdict::SpaceLimit,
            "every answer is right, but its extra space grows with a side of the board".into(),
        ),
        Space::Board => (
            Verdict::SpaceLimit,
            "every answer is right, but its extra space grows with the whole board".into(),
        ),
        Space::Unknown => {
            let why = complexity
                .and_then(|complexity| complexity.space_note.as_deref())
                .unwrap_or("it was not measured");
            (
                Verdict::JudgeError,
                format!("constant space is required, and its space is unknown: {why}"),
            )
        }
    };
    (judged.verdict, judged.message) = (verdict, Some(message));
}
