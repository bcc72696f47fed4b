//! Opens a download, and sorts it by student.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use super::download::{Download, Item, Kind, is_zip};
use super::layout::{Layout, Reader};
use super::work::StudentWork;
use crate::error::{Error, Result};
use crate::solution::clutter::is_hidden;

/// What the students of each language share, by the language's label.
pub(crate) type ByLanguage<T> = BTreeMap<&'static str, T>;

pub(crate) struct Class {
    pub(super) download: Download,
    /// There is none for one student's work.
    pub(crate) layout: Option<Layout>,
    /// In the order of their names.
    pub(super) students: Vec<StudentWork>,
    /// What belongs to no student.
    pub(super) passed_over: Vec<PathBuf>,
    /// Whether some students are left to another run.
    pub(super) is_part: bool,
}

impl Class {
    /// `outputs` are what this run writes: the full paths of reports and feedback, which must not
    /// be taken for students the next time.
    pub(crate) fn open(path: &Path, layout: Option<Layout>, outputs: &[PathBuf]) -> Result<Self> {
        let meta = fs::metadata(path).map_err(|cause| Error::io("open", path, cause))?;
        let listed = if meta.is_dir() {
            Download::folder(path, outputs)
        } else if is_zip(path) && meta.is_file() {
            File::open(path).and_then(Download::zip)
        } else {
            let why = "it is no folder or zip; for one student's file, add --one";
            return Err(Error::io("grade", path, why));
        };
        let (download, items) = listed.map_err(|cause| Error::io("read", path, cause))?;
        let reading = Reader { download: &download, items: &items }.read(layout)?;
        if reading.students.is_empty() {
            let how = layout.map(|it| format!(", read as {}", it.name())).unwrap_or_default();
            let path = path.display();
            return Err(Error::new(format!("there is no student's submission in {path}{how}")));
        }
        let claimed: HashSet<_> = reading.claimed.iter().map(PathBuf::as_path).collect();
        // Of a folder that is passed over, only its top is named.
        let tops = items.iter().filter_map(|item| match item.path.is_absolute() {
            true => Some(&*item.path),
            false => item.path.ancestors().take_while(|it| !reading.folder.starts_with(it)).last(),
        });
        let unclaimed = tops.filter(|top| !claimed.contains(top) && !top.iter().any(is_hidden));
        let passed_over: BTreeSet<_> = unclaimed.map(|top| download.origin(top)).collect();
        Ok(Self {
            download,
            layout: Some(reading.layout),
            students: reading.students,
            passed_over: passed_over.into_iter().collect(),
            is_part: false,
        })
    }

    /// All of `path` is one student's.
    pub(crate) fn of_one(path: &Path, outputs: &[PathBuf]) -> Result<Self> {
        let meta = fs::metadata(path).map_err(|cause| Error::io("open", path, cause))?;
        // `.` has a name only once it is resolved.
        let resolved = path.canonicalize().unwrap_or_default();
        let name = Path::new(path.file_name().or(resolved.file_name()).unwrap_or_default());
        let (download, items) = if meta.is_dir() {
            Download::folder(path, outputs).map_err(|cause| Error::io("read", path, cause))?
        } else if meta.is_file() {
            let item = Item { path: name.into(), kind: Kind::File { size: meta.len(), index: 0 } };
            (Download::Folder(path.parent().unwrap_or(path).into()), vec![item])
        } else {
            return Err(Error::io("grade", path, "it is no file or folder"));
        };
        let reader = Reader { download: &download, items: &items };
        let students = vec![reader.read_one(name, meta.is_dir())?];
        Ok(Self { download, layout: None, students, passed_over: Vec::new(), is_part: false })
    }

    /// What reports call each student.
    pub(crate) fn labels(&self) -> Vec<String> {
        self.students.iter().map(|student| student.label.clone()).collect()
    }

    /// Keeps every `parts`-th student, starting with number `part` (from 1).
    pub(crate) fn keep_part(&mut self, part: usize, parts: usize) {
        let all = std::mem::take(&mut self.students);
        self.students = all.into_iter().skip(part - 1).step_by(parts).collect();
        self.is_part = parts > 1;
    }
}
