//! Names a cause only if it survives fresh boards, and then accounts for every answer of the run.

use super::causes::{CAUSES, Cause, Evidence, Model, Suspect};
use super::lab::{Lab, Spent};
use crate::board::{Board, PROBLEM_SIDE};
use crate::judge::{Observation, Pass};
use crate::outcome::{Diagnosis, Failure};
use crate::strategy::oracle;
use crate::suite::Suite;
use crate::suite::random::Random;

/// A suspect that fresh boards refute can come back in a better form, this many times.
const ROUNDS: usize = 6;
/// Of one cause's suspects that fit, only the first few are tested.
const PER_CAUSE: usize = 3;
/// This many failures of the run, spread over it, join the evidence.
const SAMPLED: u64 = 60;

pub(super) fn diagnose(
    lab: &mut Lab<'_>,
    suite: &Suite,
    run: &mut Pass,
    smallest: &Failure,
) -> Result<Option<Diagnosis>, Spent> {
    let cases = run.tally.passed + run.tally.failed;
    let mut evidence = Evidence {
        observations: vec![Observation::of_failure(smallest)],
        sizes: run.tally.sizes.clone(),
    };
    let (every, mut failures) = (run.tally.failed.div_ceil(SAMPLED), 0);
    run.record.all(suite, cases, false, |observation| {
        failures += 1;
        evidence
            .observations
            .extend((failures % every == 0 && observation.board.is_legal()).then_some(observation));
        true
    });
    let mut random = Random::new(289);
    let mut boards: Vec<Board> = every_neighbourhood().collect();
    boards.extend((0..24).map(|_| varied(&mut random)));
    let fresh = observe(lab, &boards)?;
    evidence.add(fresh);

    let mut refuted = Vec::new();
    for _ in 0..ROUNDS {
        let mut suspects: Vec<(&Cause, Suspect)> = Vec::new();
        for cause in CAUSES {
            let fits = |suspect: &Suspect| {
                !refuted.contains(&suspect.summary)
                    && evidence.observations.iter().all(|seen| suspect.explains(seen))
            };
            suspects.extend(
                (cause.suspects)(&evidence)
                    .into_iter()
                    .filter(fits)
                    .take(PER_CAUSE)
                    .map(|suspect| (cause, suspect)),
            );
        }
        let Some(((cause, leader), rivals)) = suspects.split_first() else { break };
        let fresh = observe(lab, &telling_boards(leader, rivals, &mut random))?;
        if fresh.iter().all(|seen| leader.explains(seen)) {
            let mut exception = None;
            let explains =
                |seen: Observation| leader.explains(&seen) || exception.replace(seen).is_some();
            if leader.is_borne_out(&fresh) && run.record.all(suite, cases, true, explains) {
                return Ok(Some(Diagnosis {
                    also: Vec::new(),
                    id: cause.id,
                    summary: leader.summary.clone(),
                    advice: cause.advice,
                    rule: leader.rule.clone(),
                }));
            }
            match exception {
                Some(exception) => evidence.observations.push(exception),
                None => refuted.push(leader.summary.clone()),
            }
        }
        evidence.add(fresh);
    }
    Ok(None)
}

fn observe(lab: &mut Lab<'_>, boards: &[Board]) -> Result<Vec<Observation>, Spent> {
    let observe = |(board, result): (&Board, Option<Failure>)| {
        result.map_or_else(
            || Observation::of_pass(board.clone()),
            |failure| Observation::of_failure(&failure),
        )
    };
    Ok(boards.iter().zip(lab.all(boards)?).map(observe).collect())
}

/// Eight boards that hold all 512 patterns of 3 x 3 between them.
pub(super) fn every_neighbourhood() -> impl Iterator<Item = Board> {
    (0..8).map(|number| {
        Board::from_fn(24, 24, |row, col| {
            (number * 64 + row / 3 * 8 + col / 3) >> (row % 3 * 3 + col % 3) & 1 == 1
        })
    })
}

/// A legal board of any shape and density. Half of all sides are short, where edges matter most.
pub(super) fn varied(random: &mut Random) -> Board {
    let mut side = || {
        let longest = [5, PROBLEM_SIDE][random.below(2)];
        1 + random.below(longest)
    };
    let (rows, cols) = (side(), side());
    let density = [0.25, 0.4, 0.5, 0.65, 0.85][random.below(5)];
    random.board(rows, cols, density)
}

/// Fresh boards on which the leading suspect differs from the oracle, and from each rival.
fn telling_boards(
    leader: &Suspect,
    rivals: &[(&Cause, Suspect)],
    random: &mut Random,
) -> Vec<Board> {
    let mut boards = leader.boards_to_try(random);
    let pool: Vec<Board> = (0..150).map(|_| varied(random)).collect();
    let Some(predict) = leader.model() else {
        boards.extend(pool.into_iter().take(12));
        return boards;
    };
    let predictions: Vec<Board> = pool.iter().map(predict).collect();
    let others = rivals.iter().filter_map(|(_, rival)| Some((rival.model()?, 2)));
    for (other, count) in others.chain([(&oracle as &Model, 10)]) {
        let differing =
            pool.iter().zip(&predictions).filter(|(board, predicted)| other(board) != **predicted);
        boards.extend(differing.take(count).map(|(board, _)| board.clone()));
    }
    boards
}
