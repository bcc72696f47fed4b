//! `--watch`: judges again when a file that matters changes.
//!
//! Folders are watched and not files, because many editors save by replacing the file. An event
//! is only a reason to look: the files' sizes, times and identities say whether one changed, so
//! the judge's own reports and an editor's swap files start nothing.

use std::collections::BTreeMap;
use std::os::unix::fs::MetadataExt;
use std::path::{self, Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, SystemTime};

use notify::{EventKind, RecursiveMode, Watcher};

use super::judging::{Inputs, Run};
use super::terminal;
use crate::board::Board;
use crate::error::{Error, Result};
use crate::outcome::{Outcome, Status, Verdict};
use crate::process::interrupt;
use crate::runner::{self, Extras, Settings};
use crate::suite::Suite;
use crate::text;

/// One save can be several events, so the judge waits for this much quiet.
const SETTLE: Duration = Duration::from_millis(100);
const MOST_SETTLING: usize = 20;

type Stamps = BTreeMap<PathBuf, Option<(u64, u64, Option<SystemTime>)>>;

pub(super) fn watch(run: &Run, settings: &Settings, first: Inputs) -> Result<Status> {
    let failed = |cause: notify::Error| Error::new(format!("cannot watch for changes: {cause}"));
    let (sender, events) = mpsc::channel();
    let on_event = move |event: notify::Result<notify::Event>| {
        if !event.is_ok_and(|event| matches!(event.kind, EventKind::Access(_))) {
            let _ = sender.send(());
        }
    };
    let mut watcher = notify::recommended_watcher(on_event).map_err(failed)?;
    let mut files = first.files(settings);
    if files.is_empty() {
        return Err(Error::new(
            "--watch has nothing to watch: name a solution, a command or case files",
        ));
    }
    let (mut inputs, mut last) = (Ok(first), Outcome::default());
    loop {
        // Watching starts before judging, so that a save during the run is not missed.
        let folders: Vec<_> = run
            .paths()
            .filter(|path| path.is_dir())
            .filter_map(|path| path.canonicalize().ok())
            .collect();
        let places =
            files.iter().flat_map(|file| [path::absolute(file), file.canonicalize()]).flatten();
        for parent in places.filter_map(|file| file.parent()?.canonicalize().ok()) {
            if !folders.iter().any(|folder| parent.starts_with(folder)) {
                watcher.watch(&parent, RecursiveMode::NonRecursive).map_err(failed)?;
            }
        }
        folders
            .iter()
            .try_for_each(|folder| watcher.watch(folder, RecursiveMode::Recursive))
            .map_err(failed)?;
        let judged = (stamps(&files), inputs.as_ref().err().map(Error::to_string));

        match inputs.and_then(|inputs| {
            retry_failures(run, &inputs, settings, &last).and_then(|()| run.judge(inputs, settings))
        }) {
            Ok(outcome) => last = outcome,
            Err(error) => terminal::error(&error),
        }
        if !interrupt::requested() {
            terminal::note(&"watching for changes; Ctrl-C ends");
        }
        inputs = loop {
            if !wait(&events) {
                return Ok(Status::Interrupted);
            }
            let inputs = run.load();
            if let Ok(inputs) = &inputs {
                files = inputs.files(settings);
            }
            if (stamps(&files), inputs.as_ref().err().map(Error::to_string)) != judged {
                break inputs;
            }
        };
    }
}

/// Waits for events and for quiet after them. False if the judge is interrupted.
fn wait(events: &Receiver<()>) -> bool {
    while !interrupt::requested() {
        if events.recv_timeout(SETTLE).is_ok() {
            for _ in 0..MOST_SETTLING {
                std::thread::sleep(SETTLE);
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

/// Tries the last failing boards ahead of the suite, for an answer at once. No verdict rests on it.
fn retry_failures(run: &Run, inputs: &Inputs, settings: &Settings, last: &Outcome) -> Result<()> {
    let settings = Settings {
        extras: Extras { explanation: false, complexity: false },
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
        let outcome =
            runner::run(&Suite::of_boards(boards), std::slice::from_ref(spec), &settings, &|_| {})?;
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
            terminal::print(&format!("\n{line}\n\n"))?
        } else {
            terminal::note(&line)
        }
    }
    Ok(())
}
