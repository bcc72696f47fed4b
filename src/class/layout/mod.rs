//! Decides once for a whole download who its students are. Each layout has a file here.
//!
//! A wrong reading puts two students into one row, and gives one of them the other's score. So a
//! download that fits two readings is refused, and the teacher chooses.

mod blackboard;
mod brightspace;
mod canvas;
mod doubt;
mod gradescope;
mod moodle;
mod plain;
#[cfg(test)]
mod tests;
mod top;

use std::path::{Path, PathBuf};

use clap::ValueEnum;

pub(crate) use moodle::feedback_path as moodle_feedback_path;

use super::download::{Download, Item};
use super::signature::is_feedback;
use super::work::StudentWork;
use crate::error::{Error, Result};
use crate::text;
use plain::LooseFiles;
use top::{Claim, Top};

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(crate) enum Layout {
    Moodle,
    Canvas,
    Blackboard,
    Brightspace,
    Gradescope,
    /// Each folder or zip is a student
    Folders,
    /// Each source file is a student, and so is a folder or zip beside them
    Files,
}

/// Canvas is last, because its names are the easiest to fit by chance.
const SITES: [Layout; 5] =
    [Layout::Moodle, Layout::Blackboard, Layout::Brightspace, Layout::Gradescope, Layout::Canvas];

impl Layout {
    pub(crate) fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }
}

/// A download as one layout sees it.
pub(super) struct Reading {
    pub(super) layout: Layout,
    /// The folder that the students lie in.
    pub(super) folder: PathBuf,
    pub(super) students: Vec<StudentWork>,
    /// The tops that the layout accounts for.
    pub(super) claimed: Vec<PathBuf>,
    /// The names of the other tops, if they may hold someone's work.
    strays: Vec<String>,
}

pub(super) struct Reader<'a> {
    pub(super) download: &'a Download,
    pub(super) items: &'a [Item],
}

impl Reader<'_> {
    /// Reads it in the layout that was `asked` for, or else in the only one that fits.
    pub(super) fn read(&self, asked: Option<Layout>) -> Result<Reading> {
        let mut folder = PathBuf::new();
        loop {
            let mut tops = Top::all_in(&folder, self.items);
            tops.retain(|top| !is_feedback(self.download, &top.items));
            let reading = match asked {
                Some(layout) => self.read_as(layout, &folder, &tops)?,
                None => self.detect(&folder, &tops)?,
            };
            match self.wrapper(&reading, &tops) {
                Some(inner) => folder = inner,
                None if asked.is_some() => return Ok(reading),
                None => return self.unless_in_doubt(reading, &tops),
            }
        }
    }

    /// One student's folder or file. A file gets its own name back from a site's.
    pub(super) fn read_one(&self, name: &Path, is_folder: bool) -> Result<StudentWork> {
        let items = self.items.iter().collect();
        let path = if is_folder { PathBuf::new() } else { name.into() };
        let tops = [Top { name: name.to_string_lossy().into_owned(), path, items }];
        let mut found = None;
        for site in SITES {
            found = found.or(top::students(&tops, &self.claims(site, &tops)?).pop());
        }
        let plain = || top::students(&tops, &[Claim::Student(plain::sent(&tops[0]))]).remove(0);
        Ok(found.unwrap_or_else(plain))
    }

    fn claims(&self, layout: Layout, tops: &[Top<'_>]) -> Result<Vec<Claim>> {
        Ok(match layout {
            Layout::Moodle => tops.iter().map(moodle::read).collect(),
            Layout::Canvas => tops.iter().map(canvas::read).collect(),
            Layout::Blackboard => blackboard::read(tops, self.download),
            Layout::Brightspace => tops.iter().map(brightspace::read).collect(),
            Layout::Gradescope => gradescope::read(tops, self.download)?,
            Layout::Folders => self.plain_claims(LooseFiles::None, tops),
            Layout::Files => self.plain_claims(LooseFiles::Source, tops),
        })
    }

    fn plain_claims(&self, loose: LooseFiles, tops: &[Top<'_>]) -> Vec<Claim> {
        tops.iter().map(|top| plain::read(top, loose, self.download)).collect()
    }

    fn read_as(&self, layout: Layout, folder: &Path, tops: &[Top<'_>]) -> Result<Reading> {
        Ok(Reading::new(layout, folder, tops, &self.claims(layout, tops)?))
    }

    fn detect(&self, folder: &Path, tops: &[Top<'_>]) -> Result<Reading> {
        for site in SITES {
            let reading = self.read_as(site, folder, tops)?;
            if reading.students.is_empty() || reading.students.len() < reading.strays.len() {
                continue;
            }
            if reading.strays.is_empty() {
                return Ok(reading);
            }
            let why = format!("leaves out {}", text::some_of(reading.strays.iter(), "and"));
            return Err(two_readings(&reading, &why, &self.plain(folder, tops).offer()));
        }
        Ok(self.plain(folder, tops))
    }

    /// The reading of a download that comes from no site: by folders, or else by files.
    fn plain(&self, folder: &Path, tops: &[Top<'_>]) -> Reading {
        let sources = tops.iter().filter(|top| plain::is_loose(top) && top.may_hold_work()).count();
        let folders = tops.iter().filter(|top| !plain::is_loose(top)).count();
        let (layout, loose) = match folders >= sources.max(1) {
            true => (Layout::Folders, LooseFiles::Attempts),
            false => (Layout::Files, LooseFiles::Source),
        };
        Reading::new(layout, folder, tops, &self.plain_claims(loose, tops))
    }

    /// The folder to look into, if it only wraps the class as `homework-3/` does in a zip.
    fn wrapper(&self, reading: &Reading, tops: &[Top<'_>]) -> Option<PathBuf> {
        let folders = tops.iter().filter(|top| top.file().is_none());
        let largest = folders.max_by_key(|top| top.items.len())?;
        let holds_a_class = || {
            let inside = Top::all_in(&largest.path, self.items);
            let fits = |site| match self.read_as(site, &largest.path, &inside) {
                Ok(reading) => !reading.students.is_empty(),
                // The site's own files are there, but damaged. Reading them again reports that.
                Err(_) => true,
            };
            SITES.into_iter().any(fits)
                || inside.iter().any(|top| !plain::is_loose(top))
                || doubt::programs(self.download, &reading.students[0]).len() > 1
        };
        let is_wrapper = match reading.students.len() {
            0 => true,
            1 => {
                !SITES.contains(&reading.layout)
                    && reading.claimed == [largest.path.clone()]
                    && holds_a_class()
            }
            _ => false,
        };
        is_wrapper.then(|| largest.path.clone())
    }

    /// Refuses a reading that gives one student what looks like several people's work.
    fn unless_in_doubt(&self, reading: Reading, tops: &[Top<'_>]) -> Result<Reading> {
        let Some((student, programs)) = doubt::crowded(self.download, &reading.students) else {
            return Ok(reading);
        };
        let programs = programs.iter().map(|path| path.display());
        let why = format!(
            "puts {} into the one row of {}",
            text::some_of(programs, "and"),
            student.label
        );
        let other = match SITES.contains(&reading.layout) {
            true => self.plain(&reading.folder, tops).offer(),
            false => format!(
                "Or {} is a class by itself: unpack it if need be, and give that as the path",
                student.label
            ),
        };
        Err(two_readings(&reading, &why, &other))
    }
}

impl Reading {
    fn new(layout: Layout, folder: &Path, tops: &[Top<'_>], claims: &[Claim]) -> Self {
        let (unclaimed, claimed): (Vec<_>, Vec<_>) =
            tops.iter().zip(claims).partition(|(_, claim)| matches!(claim, Claim::Nobodys));
        let strays = unclaimed.into_iter().filter(|(top, _)| top.may_hold_work());
        Self {
            layout,
            folder: folder.into(),
            students: top::students(tops, claims),
            claimed: claimed.into_iter().map(|(top, _)| top.path.clone()).collect(),
            strays: strays.map(|(top, _)| top.name.clone()).collect(),
        }
    }

    /// "--layout moodle finds 2 students: Ann and Bo".
    fn offer(&self) -> String {
        format!(
            "--layout {} finds {}: {}",
            self.layout.name(),
            text::count(self.students.len() as u64, "student"),
            text::some_of(self.students.iter().map(|student| &student.label), "and")
        )
    }
}

fn two_readings(first: &Reading, flaw: &str, second: &str) -> Error {
    let [first, second] = [format!("{}. That {flaw}", first.offer()), second.into()]
        .map(|line| text::one_line(&line).into_owned());
    Error::new(format!(
        "the download can be read in two ways, so choose one:\n  {first}\n  {second}"
    ))
}
