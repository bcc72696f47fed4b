//! Compares a run with `.snap` files in insta's format, and accepts new ones.
//!
//! insta's macros call cargo and panic, so an installed binary uses only its reader.

mod content;

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use similar::TextDiff;

use content::Snapshot;
pub(crate) use content::check_names;

use crate::error::{Error, Result};
use crate::files;
use crate::outcome::{Judged, SnapshotChange, SnapshotState, Verdict};
use crate::suite::Suite;

const MAX_BYTES: u64 = 256 << 20;

/// Writes a `.snap.new` for each snapshot that does not match. Accepted ones are never touched.
pub(crate) fn compare(
    folder: &Path,
    suite: &Suite,
    candidates: &[Judged],
) -> Result<Vec<SnapshotChange>> {
    let pinnable = candidates.iter().filter(|judged| judged.verdict != Verdict::JudgeError);
    let mut changes = Vec::new();
    for snapshot in content::of_suite(suite).into_iter().chain(pinnable.map(content::of_candidate))
    {
        let Snapshot { name, source, body } = snapshot;
        let (path, pending) =
            (folder.join(format!("{name}.snap")), folder.join(format!("{name}.snap.new")));
        let (state, old) = match path.exists().then(|| read(&path)) {
            Some(Some(old)) if old.trim() == body.trim() => {
                // Left from a difference that has since been mended, it must not be accepted.
                let _ = fs::remove_file(pending);
                continue;
            }
            Some(Some(old)) => (SnapshotState::Differs, old),
            Some(None) => (SnapshotState::Damaged, String::new()),
            None => (SnapshotState::Missing, String::new()),
        };
        let source = serde_json::Value::from(source);
        files::write(
            &pending,
            format!("---\nsource: {source}\n---\n{}\n", body.trim()).as_bytes(),
        )?;
        let (old, new) = (format!("{}\n", old.trim()), format!("{}\n", body.trim()));
        let diff = TextDiff::configure()
            .timeout(Duration::from_secs(1))
            .diff_lines(old.trim_start(), &new);
        changes.push(SnapshotChange {
            path,
            state,
            diff: diff.unified_diff().header("accepted", "now").to_string(),
        });
    }
    Ok(changes)
}

/// A snapshot's text, or `None` if the file is no snapshot.
fn read(path: &Path) -> Option<String> {
    // insta would take an empty or garbled file for an empty snapshot.
    let text = String::from_utf8(files::read(path, MAX_BYTES).ok()?).ok()?;
    let mut lines = text.lines();
    (lines.next() == Some("---") && lines.any(|line| line == "---")).then_some(())?;
    Some(insta::Snapshot::from_file(path).ok()?.as_text()?.to_string())
}

/// Accepts all pending snapshots. Gives each one's path, and the failing verdict that it pins.
pub(crate) fn accept(folder: &Path) -> Result<Vec<(PathBuf, Option<String>)>> {
    let entries = fs::read_dir(folder).map_err(|cause| Error::io("open", folder, cause))?;
    let mut pending: Vec<_> = entries
        .flatten()
        .map(|entry| entry.path())
        .filter(|path| path.to_string_lossy().ends_with(".snap.new"))
        .collect();
    pending.sort();
    // All are checked before any is accepted.
    let check = |path: &PathBuf| {
        read(path)
            .ok_or_else(|| Error::io("accept", path, "it is no snapshot; delete it and run again"))
    };
    let bodies = pending.iter().map(check).collect::<Result<Vec<_>>>()?;
    let accept = |(path, body): (&PathBuf, String)| {
        let target = path.with_extension("");
        fs::rename(path, &target).map_err(|cause| Error::io("write", &target, cause))?;
        let verdict = body.lines().find_map(|line| line.strip_prefix("verdict: "));
        Ok((target, verdict.filter(|verdict| *verdict != "accepted").map(str::to_owned)))
    };
    pending.iter().zip(bodies).map(accept).collect()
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
        let mut snapshots = content::of_suite(&suite);
        for strategy in Strategy::ALL {
            let packed = Packed::new(1);
            let candidate =
                Function(|board: &crate::Board| Answer::Board(strategy.step(board, &packed)));
            let judge = Referee { suite: &suite, pool: &pool, fail_fast: false, progress: &|_| {} };
            let run = judge.judge(&candidate, &mut pool.take().unwrap());
            snapshots.push(content::of_candidate(&Judged::new(
                strategy.to_string(),
                run.tally,
                None,
            )));
        }
        let mut settings = insta::Settings::clone_current();
        settings.set_snapshot_path(root.join("snapshots"));
        settings.set_prepend_module_to_snapshot(false);
        settings.set_omit_expression(true);
        settings.bind(|| {
            for Snapshot { name, body, .. } in snapshots {
                insta::assert_snapshot!(name, body);
            }
        });
    }
}
