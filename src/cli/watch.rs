//! `--watch`: judges again when a file that matters changes.
//!
//! It watches folders and not files, because many editors save by replacing the file. After an
//! event it compares the size, time and inode of each file that matters with those of the last run.
//! So the judge's own reports and an editor's swap files start no run.

use std::collections::BTreeMap;
use std::env;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, SystemTime};

use notify::{EventKind, RecommendedWatcher, RecursiveMode, Watcher};

use super::judging::{Inputs, Run};
use super::terminal;
use crate::board::Board;
use crate::build::Workshop;
use crate::error::{Error, Result};
use crate::outcome::{Outcome, Status, Suggest, Verdict};
use crate::process::interrupt;
use crate::runner::{self, Extras, Settings};
use crate::suite::Suite;
use crate::text;

/// One save can be several events, so the judge waits for this much quiet.
const SETTLE: Duration = Duration::from_millis(100);
const MOST_SETTLING: usize = 20;

type Stamps = BTreeMap<PathBuf, Option<(u64, u64, Option<SystemTime>)>>;

pub(super) fn watch(
    run: &Run,
    settings: &Settings,
    workshop: &Workshop,
    first: Inputs,
) -> Result<Status> {
    let mut files = first.files(settings);
    if files.is_empty() {
        return Err(Error::new(
            "--watch has nothing to watch: name a solution, a command or case files",
        ));
    }
    let home = env::current_dir().map_err(|cause| Error::io("open", Path::new("."), cause))?;
    let (sender, events) = mpsc::channel();
    let listen = |files: &[PathBuf]| {
        listen(run.paths().chain(files).map(|path| home.join(path)), &sender)
            .map_err(|cause| Error::new(format!("cannot watch for changes: {cause}")))
    };
    let (mut inputs, mut last) = (Ok(first), Outcome::default());
    loop {
        // Watching starts before judging, so that a save during the run is not missed.
        let mut _watcher = listen(&files)?;
        let judged = (stamps(&files), inputs.as_ref().err().map(Error::to_string));
        let judge = || {
            let inputs = inputs?;
            retry_failures(run, &inputs, settings, workshop, &last)?;
            run.judge(inputs, settings, workshop)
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
            if !wait(&events) {
                return Ok(Status::Interrupted);
            }
            // A folder that was deleted and made again is a new one, even the working folder.
            _watcher = listen(&files)?;
            let _ = env::set_current_dir(&home);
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
            while done.recv_timeout(SETTLE) == Err(RecvTimeoutError::Timeout) {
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

/// Watches each folder among `paths` with all below it. For a file, or a path that is missing, it
/// watches the nearest folder above that exists.
fn listen(
    paths: impl Iterator<Item = PathBuf>,
    sender: &Sender<()>,
) -> notify::Result<RecommendedWatcher> {
    let on_change = sender.clone();
    let mut watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
        if !event.is_ok_and(|event| matches!(event.kind, EventKind::Access(_))) {
            let _ = on_change.send(());
        }
    })?;
    let mut folders: BTreeMap<PathBuf, bool> = BTreeMap::new();
    // A link can be replaced, and so can the file that it leads to.
    for path in paths.flat_map(|path| [path.canonicalize().ok(), Some(path)]).flatten() {
        let nearest = path.ancestors().find(|folder| folder.is_dir());
        if let Some(folder) = nearest.and_then(|folder| folder.canonicalize().ok()) {
            *folders.entry(folder).or_default() |= path.is_dir();
        }
    }
    for (folder, &is_deep) in &folders {
        if folder.ancestors().skip(1).any(|above| folders.get(above) == Some(&true)) {
            continue;
        }
        let mode = if is_deep { RecursiveMode::Recursive } else { RecursiveMode::NonRecursive };
        match watcher.watch(folder, mode) {
            // It went just now, so look again.
            Err(error)
                if !folder.is_dir() || matches!(error.kind, notify::ErrorKind::PathNotFound) =>
            {
                let _ = sender.send(());
            }
            result => result?,
        }
    }
    Ok(watcher)
}

/// Waits for events and for quiet after them. False if the judge is interrupted.
fn wait(events: &Receiver<()>) -> bool {
    while !interrupt::requested() {
        if events.recv_timeout(SETTLE).is_ok() {
            for _ in 0..MOST_SETTLING {
                thread::sleep(SETTLE);
                if events.try_iter().count() == 0 {
                    break;
                }
            }
            return true;
        }
    }
    false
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
    workshop: &Workshop,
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
            workshop,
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
        if run.is_for_people() {
            terminal::print("\n")?;
        }
        terminal::aside(&line, run.is_for_people())?;
    }
    Ok(())
}
