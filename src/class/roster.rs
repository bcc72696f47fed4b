//! Works out who the students are, and which files of a download are whose.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::fs::{self, File};
use std::path::{Component, Path, PathBuf};

use super::download::{Download, Item, Kind, is_zip};
use super::left_out::{is_clutter, is_hidden};
use crate::error::{Error, Result};
use crate::text::regex;

/// A download, sorted by student.
pub(crate) struct Class {
    pub(super) download: Download,
    /// In the order of the students' names.
    pub(super) submissions: Vec<Submission>,
    /// What belongs to no student.
    pub(super) passed_over: Vec<PathBuf>,
}

#[derive(Default)]
pub(super) struct Submission {
    pub(super) student: String,
    pub(super) uploads: Vec<Upload>,
    /// Set where it is just one file at the top, which is a student only if it holds source.
    pub(super) loose: Option<PathBuf>,
}

/// An item of the download, as its student sent it.
pub(super) struct Upload {
    pub(super) item: Item,
    /// Its path among the student's files.
    pub(super) path: PathBuf,
    pub(super) canvas: Option<Canvas>,
}

/// What Canvas adds to a file's name. The later of two uploads is the greater.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Canvas {
    /// The 2 of `life-2.py`.
    pub(super) resubmission: u64,
    pub(super) file_id: u64,
}

impl Class {
    /// With `is_one`, all of `path` is one student's. `outputs` are what this run writes: the full
    /// paths of reports and feedback, which must not be taken for students the next time.
    pub(crate) fn open(path: &Path, is_one: bool, outputs: &[PathBuf]) -> Result<Self> {
        let meta = fs::metadata(path).map_err(|cause| Error::io("open", path, cause))?;
        let (download, items) = if meta.is_dir() {
            Download::folder(path, outputs).map_err(|cause| Error::io("read", path, cause))?
        } else if is_one && meta.is_file() {
            let kind = Kind::File { size: meta.len(), index: 0 };
            let item = Item { path: path.file_name().unwrap_or_default().into(), kind };
            (Download::Folder(path.parent().unwrap_or(path).into()), vec![item])
        } else if is_zip(path) && meta.is_file() {
            File::open(path).and_then(Download::zip).map_err(|why| Error::io("read", path, why))?
        } else {
            let why = "it is no folder or zip; for one student's file, add --one";
            return Err(Error::io("grade", path, why));
        };
        let mut class = Self { download, submissions: Vec::new(), passed_over: Vec::new() };
        match is_one {
            true => class.submissions.push(one_student(path, meta.is_dir(), items)),
            false => class.sort_out(items),
        }
        Ok(class)
    }

    /// The students, and the loose files that may be students.
    pub(crate) fn len(&self) -> usize {
        self.submissions.len()
    }

    /// Keeps every `parts`-th student, starting with number `part` (from 1).
    pub(crate) fn keep_part(&mut self, part: usize, parts: usize) {
        let all = std::mem::take(&mut self.submissions);
        self.submissions = all.into_iter().skip(part - 1).step_by(parts).collect();
    }

    fn sort_out(&mut self, mut items: Vec<Item>) {
        let wrapper = wrapper(&items);
        items.retain(|item| !wrapper.starts_with(&item.path));
        let mut found: BTreeMap<Owner, Submission> = BTreeMap::new();
        for item in items {
            let Some((top, rest)) = split_top(&item.path, &wrapper) else {
                let is_seen = !item.path.iter().any(is_hidden);
                self.passed_over.extend(is_seen.then(|| self.download.origin(&item.path)));
                continue;
            };
            let is_file = rest.as_os_str().is_empty() && item.kind != Kind::Folder;
            let (owner, path, canvas) = read_name(top, is_file);
            let is_loose = is_file && owner.id.is_none() && !is_zip(&path);
            let loose = (is_loose && matches!(item.kind, Kind::File { .. }))
                .then(|| self.download.origin(&item.path));
            let path = path.iter().chain(rest).collect();
            let submission = found.entry(owner).or_default();
            submission.loose = loose;
            submission.uploads.push(Upload { item, path, canvas });
        }
        let mut uses: BTreeMap<String, usize> = BTreeMap::new();
        found.keys().for_each(|owner| *uses.entry(owner.label()).or_default() += 1);
        for (owner, submission) in found {
            // `ada.py` and `ada.zip` are two students, who need two names.
            let is_shared = uses[&owner.label()] > 1 && owner.id.is_none();
            let student =
                if is_shared { owner.top.to_string_lossy().into_owned() } else { owner.label() };
            self.submissions.push(Submission { student, ..submission });
        }
        self.submissions.sort_by_cached_key(|submission| submission.student.to_lowercase());
    }
}

fn one_student(path: &Path, is_folder: bool, items: Vec<Item>) -> Submission {
    // `.` has a name only once it is resolved.
    let resolved = path.canonicalize().unwrap_or_default();
    let name = path.file_name().or(resolved.file_name()).unwrap_or_default();
    let (owner, own_name, canvas) = read_name(name, !is_folder);
    let upload = |item: Item| {
        let path = if is_folder { item.path.clone() } else { own_name.clone() };
        Upload { item, path, canvas }
    };
    let uploads = items.into_iter().map(upload).collect();
    Submission { student: owner.label(), uploads, loose: None }
}

/// The folders that only wrap the class, such as `homework-3/` in a zip of that folder.
fn wrapper(items: &[Item]) -> PathBuf {
    let mut wrapper = PathBuf::new();
    loop {
        let below = items.iter().filter_map(|item| Some((split_top(&item.path, &wrapper)?, item)));
        let below: Vec<_> = below.collect();
        let Some(&((top, _), _)) = below.first() else { return wrapper };
        let inside = below
            .iter()
            .filter(|((_, rest), _)| rest.iter().next().is_some_and(|name| !is_clutter(name)));
        // A folder with a Moodle name, or with just one file, is a class's only student.
        let is_students = match inside.collect::<Vec<_>>()[..] {
            [] => true,
            [((_, rest), item)] => rest.iter().count() == 1 && item.kind != Kind::Folder,
            _ => false,
        } || read_name(top, false).0.id.is_some();
        if is_students || below.iter().any(|((other, _), _)| *other != top) {
            return wrapper;
        }
        wrapper.push(top);
    }
}

/// The first name of `path` below `wrapper`, and the rest. `None` if that can be no student.
fn split_top<'a>(path: &'a Path, wrapper: &Path) -> Option<(&'a OsStr, &'a Path)> {
    let mut parts = path.strip_prefix(wrapper).ok()?.components();
    match parts.next()? {
        Component::Normal(top) if !is_clutter(top) => Some((top, parts.as_path())),
        _ => None,
    }
}

/// Tells one student from another.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Owner {
    name: String,
    id: Option<String>,
    /// Where there is no id, the whole name of the student's folder or file.
    top: PathBuf,
}

impl Owner {
    fn label(&self) -> String {
        self.id.as_ref().map_or_else(|| self.name.clone(), |id| format!("{} ({id})", self.name))
    }
}

/// Reads a name at the top of a download: whose it is, and what its student called it.
fn read_name(top: &OsStr, is_file: bool) -> (Owner, PathBuf, Option<Canvas>) {
    let text = top.to_string_lossy();
    let known = |name: &str, id: &str| Owner {
        name: name.into(),
        id: Some(id.into()),
        top: PathBuf::new(),
    };
    let moodle = regex!(r"(?s)^(.+?)_(\d+)_assignsubmission_[a-z]+_?(.*)$");
    // The second form is for an answer that was typed in or linked to.
    let canvas = regex!(r"(?s)^(.+?)_(?:(?i:late)_)?(\d+)_(?:(\d+)_(.+)|((?:text|link)\.html))$");
    if let Some(found) = moodle.captures(&text) {
        // Of `..._assignsubmission_file.zip`, only an extension is left.
        let is_bare = found[3].starts_with('.') && found[3].matches('.').count() == 1;
        let own = if is_bare && is_zip(top.as_ref()) { "submission.zip" } else { &found[3] };
        let own = if is_file && own.is_empty() { "submission" } else { own };
        return (known(&found[1], &found[2]), own.into(), None);
    }
    if let Some(found) = canvas.captures(&text).filter(|_| is_file) {
        let sent = found.get(4).or(found.get(5)).map_or("", |name| name.as_str());
        let (own, resubmission) = match regex!(r"(?s)^(.+)-(\d\d?)(\.\w+)$").captures(sent) {
            Some(parts) => (format!("{}{}", &parts[1], &parts[3]), parts[2].parse().unwrap_or(0)),
            None => (sent.into(), 0),
        };
        let file_id = found.get(3).and_then(|id| id.as_str().parse().ok()).unwrap_or(0);
        return (known(&found[1], &found[2]), own.into(), Some(Canvas { resubmission, file_id }));
    }
    let top = PathBuf::from(top);
    let (name, own) = match is_file {
        true => (top.file_stem().unwrap_or_default().to_string_lossy().into_owned(), top.clone()),
        false => (text.into_owned(), PathBuf::new()),
    };
    (Owner { name, id: None, top }, own, None)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each student and their files, from paths of which a folder's ends in a slash.
    fn roster(paths: &[&str]) -> Vec<String> {
        let item = |path: &&str| Item {
            path: path.into(),
            kind: if path.ends_with('/') { Kind::Folder } else { Kind::File { size: 0, index: 0 } },
        };
        let download = Download::Folder(PathBuf::new());
        let mut class = Class { download, submissions: Vec::new(), passed_over: Vec::new() };
        class.sort_out(paths.iter().map(item).collect());
        let row = |submission: &Submission| {
            let files = submission.uploads.iter().map(|upload| upload.path.to_str().unwrap());
            format!("{}: {}", submission.student, files.collect::<Vec<_>>().join(" "))
        };
        class.submissions.iter().map(row).collect()
    }

    #[test]
    fn moodle_students_are_told_apart_by_their_ids() {
        let paths = [
            "Ann Example_7_assignsubmission_file_/life.py",
            "Ann Example_7_assignsubmission_onlinetext_/onlinetext.html",
            "Ann Example_8_assignsubmission_file/",
            "Bo_B_9_assignsubmission_file_my_life.py",
        ];
        assert_eq!(
            roster(&paths),
            [
                "Ann Example (7): life.py onlinetext.html",
                "Ann Example (8): ",
                "Bo_B (9): my_life.py"
            ]
        );
        assert_eq!(roster(&paths[..1]), ["Ann Example (7): life.py"]);
    }

    #[test]
    fn canvas_files_get_their_names_back() {
        assert_eq!(
            roster(&[
                "ann_1_50_life-2.py",
                "ann_LATE_1_51_my_2_3_rules.py",
                "bo_2_52_leetcode-289.py",
                "cy_3_text.html"
            ]),
            ["ann (1): life.py my_2_3_rules.py", "bo (2): leetcode-289.py", "cy (3): text.html"]
        );
    }

    #[test]
    fn other_downloads_have_a_student_for_each_name_below_the_wrapping_folders() {
        let paths = ["hw/", "hw/in/ann/a.py", "hw/in/bo.py", "hw/in/bo.zip", "__MACOSX/", "../x"];
        assert_eq!(roster(&paths), ["ann: a.py", "bo.py: bo.py", "bo.zip: bo.zip"]);
        assert_eq!(roster(&["hw/ann/a.py"]), ["ann: a.py"]);
    }
}
