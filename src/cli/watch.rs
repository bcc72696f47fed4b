//! `--watch`: judges again when a file that matters changes.
//!
//! It looks at the files again and again, because the kernel's events do not come from every file
//! system, such as `/mnt/c` on WSL. A run starts only if the size, time or inode of a file that
//! matters has changed, so the judge's own reports and an editor's swap files start none.

use std::collections::BTreeMap;
use std::env;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant, SystemTime};

use walkdir::WalkDir;

use super::judging::{Inputs, Run};
use super::terminal;
use crate::assess::Extras;
use crate::board::Board;
use crate::error::{Error, Result};
use crate::outcome::{Outcome, Status, Suggest, Verdict};
use crate::process::interrupt;
use crate::runner::{self, Settings};
use crate::solution::build::Builder;
use crate::suite::Suite;
use crate::text;

/// The time between two looks. A save can take several steps, so it waits for two that agree.
const PAUSE: Duration = Duration::from_millis(100);
const MOST_SETTLING: usize = 20;

type Stamps = BTreeMap<PathBuf, Option<(u64, u64, Option<SystemTime>)>>;

pub(super) fn watch(run: &Run) -> Result<Status> {
    let (settings, builder, first) = run.start()?;
    let (settings, builder) = (&settings, &builder);
    let mut files = first.files(settings);
    if files.is_empty() {
        return Err(Error::new(
            "--watch has nothing to watch: name a solution, a command or case files",
        ));
    }
    let home = env::current_dir().map_err(|cause| Error::io("open", Path::new("."), cause))?;
    let look = |files: &[PathBuf]| {
        // A folder that was deleted and made again is a new one, even the working folder.
        let _ = env::set_current_dir(&home);
        stamps(&surroundings(run, files))
    };
    let (mut inputs, mut last) = (Ok(first), Outcome::default());
    loop {
        // It looks before judging, so that a save during the run is not missed.
        let mut seen = look(&files);
        if run.is_for_people() {
            terminal::clear_screen()?;
        }
        let judged = (stamps(&files), inputs.as_ref().err().map(Error::to_string));
        let judge = || {
            let inputs = inputs?;
            retry_failures(run, &inputs, settings, builder, &last)?;
            run.judge(inputs, settings, builder)
        };
        if let Some(result) = unless_changed(&files, &judged.0, judge) {
            match result {
                Ok(outcome) => last = outcome,
                Err(error) => terminal::error(&error),
            }
            if !interrupt::requested() {
                terminal::note(&"watching for changes; Ctrl-C ends");
            }
        }
        inputs = loop {
            let Some(changed) = wait_for_change(&seen, || look(&files)) else {
                return Ok(Status::Interrupted);
            };
            seen = changed;
            let inputs = run.load(settings);
            if let Ok(inputs) = &inputs {
                files = inputs.files(settings);
            }
            if (stamps(&files), inputs.as_ref().err().map(Error::to_string)) != judged {
                break inputs;
            }
        };
    }
}

/// Gives up on `work` once a file has changed, so that an endless loop does not hold up its cure.
fn unless_changed<T>(files: &[PathBuf], before: &Stamps, work: impl FnOnce() -> T) -> Option<T> {
    let (working, done) = mpsc::channel::<()>();
    let result = thread::scope(|scope| {
        scope.spawn(move || {
            while done.recv_timeout(PAUSE) == Err(RecvTimeoutError::Timeout) {
                if stamps(files) != *before {
                    return interrupt::set_outdated(true);
                }
            }
        });
        let _working = working;
        work()
    });
    let result = (!interrupt::is_outdated()).then_some(result);
    interrupt::set_outdated(false);
    result
}

/// The files that matter, and what could add to them: their folders, and all below a named folder.
fn surroundings(run: &Run, files: &[PathBuf]) -> Vec<PathBuf> {
    let below = run.paths().flat_map(WalkDir::new).flatten().map(|entry| entry.into_path());
    let folders = files.iter().map(|file| file.with_file_name("."));
    below.chain(folders).chain(files.iter().cloned()).collect()
}

/// Waits until `look` gives something other than `seen`, and settles. `None` if interrupted.
fn wait_for_change(seen: &Stamps, look: impl Fn() -> Stamps) -> Option<Stamps> {
    let (mut last, mut changes) = (None, 0);
    while !interrupt::requested() {
        let start = Instant::now();
        let now = look();
        changes += usize::from(now != *seen);
        if now != *seen && (last.as_ref() == Some(&now) || changes > MOST_SETTLING) {
            return Some(now);
        }
        last = Some(now);
        // A huge folder is looked at less often, so that waiting takes little CPU.
        thread::sleep((10 * start.elapsed()).clamp(PAUSE, 20 * PAUSE));
    }
    None
}

fn stamps(files: &[PathBuf]) -> Stamps {
    let stamp = |path: &Path| {
        path.metadata().ok().map(|meta| (meta.ino(), meta.len(), meta.modified().ok()))
    };
    files.iter().map(|path| (path.clone(), stamp(path))).collect()
}

/// Tries each candidate's last failing board first, to say at once whether the save mended it.
/// The verdict still comes from the whole suite.
fn retry_failures(
    run: &Run,
    inputs: &Inputs,
    settings: &Settings,
    builder: &Builder,
    last: &Outcome,
) -> Result<()> {
    let settings = Settings {
        extras: Extras { explanation: false, complexity: false },
        suggest: Suggest::None,
        keeps_listings: false,
        keeps_transcripts: false,
        require_constant_space: false,
        snapshots: None,
        ..settings.clone()
    };
    for spec in &inputs.specs {
        let judged = last.candidates.iter().find(|judged| judged.name == spec.name());
        let Some(found) = judged.and_then(|judged| judged.explanation.counterexample.as_ref())
        else {
            continue;
        };
        let boards: Vec<Board> =
            found.after.iter().chain([&found.failure.board]).cloned().collect();
        // A case file may have changed the variant since then.
        if found.failure.variant != inputs.suite.variant() {
            continue;
        }
        let outcome = runner::run_in(
            &Suite::of_boards_under(inputs.suite.variant(), boards)?,
            std::slice::from_ref(spec),
            &settings,
            builder,
            &|_| {},
        )?;
        if interrupt::requested() {
            break;
        }
        let result = match outcome.candidates[0].verdict {
            Verdict::Accepted => "now passes".into(),
            verdict => format!("still fails ({verdict})"),
        };
        let line = format!(
            "{}: the last failing board, {}, {result}",
            text::one_line(&spec.name()),
            text::clip(&found.failure.board.to_string(), 60)
        );
        terminal::aside(&line, run.is_for_people())?;
    }
    Ok(())
}
