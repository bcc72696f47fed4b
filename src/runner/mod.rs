//! One whole run: build, judge and explain each candidate, then compare snapshots.

mod any_edges;
mod captured;
mod entrant;
mod invocation;
mod judging;
mod offer;
mod settings;
mod spec;

use std::fs;

pub(crate) use captured::judge_output;
pub(crate) use judging::judge_spec;
pub(crate) use settings::{OnExplained, Settings};
pub(crate) use spec::Spec;

use crate::error::{Error, Result};
use crate::judge::Referee;
use crate::outcome::Outcome;
use crate::process::{Pool, interrupt};
use crate::snapshot;
use crate::solution::build::Builder;
use crate::suite::Suite;

/// Judges all `specs` under one budget of jobs. `progress` hears how many more cases are done.
/// The caller owns `builder`, so that it can keep one from run to run.
pub(crate) fn run_in(
    suite: &Suite,
    specs: &[Spec],
    settings: &Settings,
    builder: &Builder,
    progress: &(dyn Fn(u64) + Sync),
) -> Result<Outcome> {
    if let Some(folder) = &settings.snapshots {
        snapshot::check_names(specs.iter().map(|spec| (spec.name(), spec.path().is_some())))?;
        fs::create_dir_all(folder).map_err(|cause| Error::io("create", folder, cause))?;
    }
    let pinned = settings.snapshots.is_some().then(|| suite.pinned());
    let suite = pinned.as_ref().unwrap_or(suite);
    let pool = Pool::new(settings.jobs);
    let referee = Referee { suite, pool: &pool, fail_fast: settings.fail_fast, progress };
    let candidates = pool.map(specs, |spec, launcher, may_postpone| {
        judge_spec(&referee, spec, settings, builder, launcher, may_postpone)
    });
    let mut outcome = Outcome::new(suite, candidates);
    outcome.interrupted = interrupt::requested();
    if let Some(folder) = &settings.snapshots
        && !outcome.interrupted
    {
        let comparison = snapshot::compare(folder, suite, &outcome.candidates)?;
        outcome.snapshots = Some(comparison.changes);
        outcome.snapshot_notes = comparison.notes;
    }
    Ok(outcome)
}
