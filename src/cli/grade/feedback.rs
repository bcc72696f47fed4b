//! Writes a file for each student, to a folder or a zip, and loses no one else's file on the way.

use std::collections::{BTreeMap, HashSet};
use std::fs::{self, File};
use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};

use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use crate::class::signature::{self, Author, MARK, MOST_BYTES, signed};
use crate::class::{self, Gradebook, Layout};
use crate::cli::terminal;
use crate::error::{Error, Result};
use crate::outcome::{Judged, Outcome};
use crate::{files, report, text};

pub(super) struct Feedback {
    path: PathBuf,
    /// The file's name for each student's label. It covers the whole class, also under `--part`.
    names: BTreeMap<String, String>,
}

impl Feedback {
    /// Fails before a run if the feedback could not be written.
    pub(super) fn new(path: &Path, labels: Vec<String>) -> Result<Self> {
        if class::is_zip(path) {
            files::check_writable(path)?;
            let zip = File::open(path).ok().and_then(|file| ZipArchive::new(file).ok());
            if path.exists() && zip.is_none_or(|zip| zip.comment() != MARK.as_bytes()) {
                return Err(Error::io(
                    "write",
                    path,
                    "it is there already, and is not our feedback",
                ));
            }
        } else {
            fs::create_dir_all(path).map_err(|cause| Error::io("create", path, cause))?;
            files::check_writable(&path.join("feedback.txt"))?;
        }
        let mut taken = HashSet::new();
        let names = labels.into_iter().map(|label| (label.clone(), file_name(&label, &mut taken)));
        Ok(Self { path: path.into(), names: names.collect() })
    }

    /// With a `layout` it is a whole class, and feedback for anyone else is stale.
    pub(super) fn write(
        &self,
        outcome: &Outcome,
        layout: Option<Layout>,
        gradebook: Option<&Gradebook>,
    ) -> Vec<Result<()>> {
        if class::is_zip(&self.path) {
            let zip = self.zip(outcome, layout, gradebook);
            let zip = zip.map_err(|cause| Error::io("write", &self.path, cause));
            return vec![zip.and_then(|zip| files::write(&self.path, &zip))];
        }
        let write = |judged: &Judged| {
            let path = self.path.join(&self.names[judged.label()]);
            keep_if_foreign(&path)?;
            files::write(&path, signed(&report::feedback(outcome, judged)).as_bytes())
        };
        let written = outcome.candidates.iter().map(write);
        written.chain(layout.map(|_| self.remove_stale())).collect()
    }

    fn zip(
        &self,
        outcome: &Outcome,
        layout: Option<Layout>,
        gradebook: Option<&Gradebook>,
    ) -> zip::result::ZipResult<Vec<u8>> {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        zip.set_comment(MARK)?;
        for judged in &outcome.candidates {
            let paths = self.paths_in_zip(judged, layout, gradebook);
            for path in paths {
                zip.start_file(path, SimpleFileOptions::default())?;
                zip.write_all(report::feedback(outcome, judged).as_bytes())?;
            }
        }
        Ok(zip.finish()?.into_inner())
    }

    /// Moodle takes a file for each participant, in a folder that it can tell them by.
    fn paths_in_zip(
        &self,
        judged: &Judged,
        layout: Option<Layout>,
        gradebook: Option<&Gradebook>,
    ) -> Vec<String> {
        let label = judged.label();
        let from_download = || {
            let id = judged.student.as_ref()?.id.as_deref()?;
            let name = label.strip_suffix(&format!(" ({id})")).unwrap_or(label);
            (layout == Some(Layout::Moodle)).then(|| vec![(name, id)])
        };
        // The worksheet knows the members of a group, and the download does not.
        let from_sheet = gradebook.and_then(|sheet| sheet.participants(label));
        let participants = from_sheet.or_else(from_download).unwrap_or_default();
        if participants.is_empty() {
            return vec![self.names[label].clone()];
        }
        participants.into_iter().map(|(name, id)| class::moodle_feedback_path(name, id)).collect()
    }

    fn remove_stale(&self) -> Result<()> {
        let current: HashSet<_> = self.names.values().map(|name| self.path.join(name)).collect();
        let listed = fs::read_dir(&self.path).map_err(|why| Error::io("read", &self.path, why))?;
        let others = listed.flatten().map(|it| it.path()).filter(|path| !current.contains(path));
        for path in others.filter(|path| path.extension().is_some_and(|it| it == "txt")) {
            match author(&path) {
                Author::Judge => {
                    fs::remove_file(&path).map_err(|cause| Error::io("remove", &path, cause))?;
                }
                Author::Both => keep_if_foreign(&path)?,
                Author::Other => {}
            }
        }
        Ok(())
    }
}

fn author(path: &Path) -> Author {
    let is_plain_file = path.symlink_metadata().is_ok_and(|meta| meta.is_file());
    let bytes = is_plain_file.then(|| files::read(path, MOST_BYTES).ok()).flatten();
    signature::author(&String::from_utf8_lossy(bytes.as_deref().unwrap_or_default()))
}

/// Moves a file that holds someone's own words out of the way.
fn keep_if_foreign(path: &Path) -> Result<()> {
    if !path.is_file() || author(path) == Author::Judge {
        return Ok(());
    }
    let mut kept = path.with_added_extension("bak");
    while kept.symlink_metadata().is_ok() {
        kept.add_extension("bak");
    }
    fs::rename(path, &kept).map_err(|cause| Error::io("move", path, cause))?;
    terminal::note(&format!("{} keeps a file that may hold your own words", kept.display()));
    Ok(())
}

/// A file name that every system takes, and that differs from those `taken` by more than case.
fn file_name(student: &str, taken: &mut HashSet<String>) -> String {
    let is_safe = |c: char| match c.is_ascii() {
        true => c.is_ascii_alphanumeric() || " ()'+,-._@".contains(c),
        false => !text::is_control(c),
    };
    let safe: String = student.chars().map(|c| if is_safe(c) { c } else { '_' }).collect();
    let safe = safe.trim_start_matches(['.', '-', ' ']);
    let stem = if safe.is_empty() { "_" } else { &safe[..safe.floor_char_boundary(200)] };
    let names =
        (1..).map(|n| if n == 1 { format!("{stem}.txt") } else { format!("{stem}~{n}.txt") });
    names.into_iter().find(|name| taken.insert(name.to_lowercase())).expect("the names never end")
}

#[test]
fn feedback_files_have_plain_and_distinct_names() {
    let mut taken = HashSet::new();
    let names = ["Zoë (7)", "../a\n$(b)", "Bo?", "bo*", "-"];
    assert_eq!(
        names.map(|student| file_name(student, &mut taken)),
        ["Zoë (7).txt", "_a__(b).txt", "Bo_.txt", "bo_~2.txt", "_.txt"]
    );
}
