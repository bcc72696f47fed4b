//! Chooses the edges by which a candidate is judged under `--edges any`.

use super::entrant::Entrant;
use crate::assess::{Extras, judge_candidate};
use crate::judge::Referee;
use crate::process::{Launcher, Postponing};
use crate::rules::{Edges, Variant};
use crate::suite::Suite;

/// The suite under the first edges that accept the candidate. If none do, under those with which
/// it passes the largest share of the cases.
pub(super) fn choose(
    entrant: Entrant<'_>,
    referee: &Referee<'_>,
    launcher: &mut Launcher,
) -> Suite {
    let asked = referee.suite.variant();
    let mut best: Option<(f64, Suite)> = None;
    for edges in Edges::OF_ANY {
        // Every board may be too small for a torus.
        let Ok(suite) = referee.suite.under(Variant { edges, ..asked }) else { continue };
        let share = share_passed(entrant, &Referee { suite: &suite, ..*referee }, launcher);
        if share == 1.0 {
            return suite;
        }
        if best.as_ref().is_none_or(|(most, _)| share > *most) {
            best = Some((share, suite));
        }
    }
    best.expect("a dead border leaves out no board that the run has").1
}

/// A share and not a count, since a torus has fewer cases.
fn share_passed(entrant: Entrant<'_>, referee: &Referee<'_>, launcher: &mut Launcher) -> f64 {
    let ready = entrant.ready(referee.suite, launcher, Postponing::Forbidden);
    if ready.steps_its_ring(launcher) {
        return 0.0;
    }
    let Ok(candidate) = ready.candidate else { return 0.0 };
    let referee = Referee { suite: &ready.suite, progress: &|_| {}, ..*referee };
    let extras = Extras { explanation: false, complexity: false };
    let judged = judge_candidate(&referee, String::new(), &*candidate, extras, launcher);
    judged.tally.passed as f64 / ready.suite.len() as f64
}
