//! Compares a run with the snapshots in a folder, and accepts new ones.

mod candidate;
mod cases;
mod folder;
mod name;
mod pins;

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use similar::TextDiff;

pub(crate) use folder::accept;
pub(crate) use name::check_names;

use crate::error::Result;
use crate::outcome::{Judged, SnapshotChange, SnapshotState, Verdict};
use crate::suite::Suite;
use crate::text;
use candidate::SnapshotVersion;
use pins::{Pin, Pins};

/// How a run compares with the accepted snapshots.
#[derive(Default)]
pub(crate) struct Comparison {
    pub(crate) changes: Vec<SnapshotChange>,
    /// What the user should know, though it is no change.
    pub(crate) notes: Vec<String>,
    /// The snapshots that hold, but record less than new ones would.
    outdated: Vec<PathBuf>,
}

/// Writes a `.snap.new` for each snapshot that differs or is outdated. Accepted ones are never
/// touched.
pub(crate) fn compare(folder: &Path, suite: &Suite, candidates: &[Judged]) -> Result<Comparison> {
    let mut pins = Pins::read(folder)?;
    let claims: Vec<_> = candidates.iter().map(|judged| pins.claim(folder, judged)).collect();
    let pinned_edition =
        claims.iter().filter_map(|(_, pin)| Some(pin.as_ref()?.version.edition)).max();

    let mut comparison = Comparison::default();
    let mut unused = folder::list(folder, ".snap")?;
    unused.retain(|path| pins::is_kind(path, "cases-"));
    for file in cases::of_suite(suite) {
        let path = folder.join(format!("{}.snap", file.name));
        unused.retain(|other| *other != path);
        if pinned_edition.is_some_and(|pinned| pinned < file.edition) && !path.exists() {
            comparison.offer_upgrade(path, &file.source, &file.body);
        } else {
            comparison.check(path, &file.source, &file.body, &file.body)?;
        }
    }
    for (judged, (path, pin)) in candidates.iter().zip(claims) {
        comparison.check_candidate(path, pin, judged, suite)?;
    }
    comparison.name_unused(&unused);
    comparison.report_unclaimed(pins, candidates);
    comparison.explain_upgrade(folder);
    if comparison.changes.is_empty() {
        comparison.clear_stale(folder)?;
    }
    Ok(comparison)
}

impl Comparison {
    fn check_candidate(
        &mut self,
        path: PathBuf,
        pin: Option<Pin>,
        judged: &Judged,
        suite: &Suite,
    ) -> Result<()> {
        if judged.verdict == Verdict::JudgeError {
            return Ok(());
        }
        let name = name::canonical(&judged.name, judged.path.is_some());
        let newest = candidate::body(judged, &name, suite, SnapshotVersion::newest(suite));
        let Some(pin) = pin else { return self.check(path, &name, &newest, &newest) };

        let version = pin.version.within(suite);
        let pinned_cases = judged.cases(suite).len_in(version.edition);
        let unpinned = judged.tally.failed - judged.tally.standing_after(pinned_cases).failed;
        if unpinned > 0 {
            self.notes.push(format!(
                "{name} fails {} that the standard suite has gained since it was pinned.",
                text::count(unpinned, "case")
            ));
        }
        self.check(path, &name, &candidate::body(judged, &pin.name, suite, version), &newest)
    }

    /// Compares the snapshot at `path` with `comparable`, which is today's result in that
    /// snapshot's own version. `newest` is the same result as it would be pinned today.
    fn check(&mut self, path: PathBuf, source: &str, comparable: &str, newest: &str) -> Result<()> {
        let (state, old) = match path.exists().then(|| folder::read(&path)) {
            Some(Some(old)) if old.trim() == comparable.trim() => {
                // One left from a difference that has since been mended must not be accepted.
                let _ = fs::remove_file(folder::pending(&path));
                if comparable != newest {
                    self.offer_upgrade(path, source, newest);
                }
                return Ok(());
            }
            Some(Some(old)) => (SnapshotState::Differs, old),
            Some(None) => (SnapshotState::Damaged, String::new()),
            None => (SnapshotState::Missing, String::new()),
        };
        folder::write_pending(&path, source, newest)?;
        let (old, new) = (format!("{}\n", old.trim()), format!("{}\n", comparable.trim()));
        let diff = TextDiff::configure()
            .timeout(Duration::from_secs(1))
            .diff_lines(old.trim_start(), &new);
        let diff = diff.unified_diff().header("accepted", "now").to_string();
        self.changes.push(SnapshotChange { path, state, diff });
        Ok(())
    }

    fn offer_upgrade(&mut self, path: PathBuf, source: &str, newest: &str) {
        // Nothing has changed, so a folder that cannot be written must not fail the run.
        let _ = folder::write_pending(&path, source, newest);
        self.outdated.push(path);
    }

    fn explain_upgrade(&mut self, folder: &Path) {
        if self.outdated.is_empty() {
            return;
        }
        let is_ready = self.outdated.iter().all(|path| folder::pending(path).exists());
        let first = if is_ready { "" } else { "run again where the folder can be written, then " };
        self.notes.push(format!(
            "Some snapshots are from an older release, and pin less than new ones do. \
             To upgrade them, {first}run: life-judge accept {}",
            shlex::try_quote(&folder.to_string_lossy()).unwrap_or_default()
        ));
    }

    /// Such a case file may belong to another command that shares the folder, so it is no change.
    fn name_unused(&mut self, snapshots: &[PathBuf]) {
        if !snapshots.is_empty() {
            self.notes.push(format!(
                "This run has no case file for {}. Delete the snapshot of a case file that has \
                 gone for good.",
                text::some_of(snapshots.iter().map(|path| path.display()), "or")
            ));
        }
    }

    /// A file that has gone is a change. Any other candidate may belong to another command that
    /// shares the folder, so it is only mentioned.
    fn report_unclaimed(&mut self, Pins(pins): Pins, candidates: &[Judged]) {
        let mut absent = Vec::new();
        for (path, pin) in pins {
            if pin.has_gone(candidates) {
                let _ = fs::remove_file(folder::pending(&path));
                let state = SnapshotState::Gone;
                self.changes.push(SnapshotChange { path, state, diff: String::new() });
            } else {
                absent.push(pin.name);
            }
        }
        if absent.len() > 10 {
            let more = absent.drain(9..).count();
            absent.push(format!("{more} more"));
        }
        if !absent.is_empty() {
            self.notes.push(format!(
                "Pinned, but not part of this run: {}. Delete the snapshot of a candidate that \
                 has gone for good.",
                text::list(&absent, "and")
            ));
        }
    }

    /// Removes what earlier runs left pending, which `accept` would otherwise pin. Other tools may
    /// keep their own snapshots in the folder, and those stay.
    fn clear_stale(&self, folder: &Path) -> Result<()> {
        let upgrades: HashSet<_> = self.outdated.iter().map(|path| folder::pending(path)).collect();
        for path in folder::list(folder, ".snap.new")? {
            let is_ours = pins::is_kind(&path, "cases-") || pins::is_kind(&path, "candidate-");
            if is_ours && !upgrades.contains(&path) {
                let _ = fs::remove_file(path);
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Answer;
    use crate::candidate::Function;
    use crate::judge::Referee;
    use crate::process::Pool;
    use crate::strategy::{Packed, Strategy};

    #[test]
    fn the_projects_snapshots_hold() {
        let root = Path::new(env!("CARGO_MANIFEST_DIR"));
        let (suite, pool) =
            (Suite::load(&[root.join("cases")], &Default::default()).unwrap(), Pool::new(1));
        let mut snapshots: Vec<_> =
            cases::of_suite(&suite).into_iter().map(|file| (file.name, file.body)).collect();
        for strategy in Strategy::ALL {
            let packed = Packed::new(1);
            let candidate = Function(|board: &crate::Board| {
                Answer::Board(strategy.step(suite.variant(), board, &packed))
            });
            let judge = Referee { suite: &suite, pool: &pool, fail_fast: false, progress: &|_| {} };
            let run = judge.judge(&candidate, &mut pool.take().unwrap());
            let judged = Judged::new(strategy.to_string(), run.tally, None);
            let body =
                candidate::body(&judged, &judged.name, &suite, SnapshotVersion::newest(&suite));
            snapshots.push((name::file_name("candidate", &judged.name), body));
        }
        let mut settings = insta::Settings::clone_current();
        settings.set_snapshot_path(root.join("snapshots"));
        settings.set_prepend_module_to_snapshot(false);
        settings.set_omit_expression(true);
        settings.bind(|| {
            for (name, body) in snapshots {
                insta::assert_snapshot!(name, body);
            }
        });
    }
}
