//! The files and folders that lie side by side in one folder of a download, and whose they are.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::path::{Component, Path, PathBuf};

use crate::class::download::{Item, Kind, is_zip};
use crate::class::work::{Person, StudentWork, Upload, Version};
use crate::solution::clutter::is_clutter;
use crate::solution::language::Language;

/// One entry at the top level of a download: a file, or a folder with all that is in it.
pub(super) struct Top<'a> {
    pub(super) name: String,
    pub(super) path: PathBuf,
    pub(super) items: Vec<&'a Item>,
}

/// What a layout makes of a [`Top`].
pub(super) enum Claim {
    Student(Sent),
    /// The site added it, as with an index page.
    SitesOwn,
    Nobodys,
}

/// What a site has encoded in the name of a [`Top`].
#[derive(Default)]
pub(super) struct Sent {
    /// All tops of one student have the same key.
    pub(super) key: String,
    /// Each member of a group gets a row.
    pub(super) people: Vec<Person>,
    /// What the student called it. It is empty for a folder that the site made.
    pub(super) file: PathBuf,
    /// Whether it is the site's record of a submission, as Blackboard writes, and not the work itself.
    pub(super) is_receipt: bool,
    /// Only a student's greatest attempt counts.
    pub(super) attempt: Vec<u32>,
    pub(super) late: Option<bool>,
    pub(super) version: Option<Version>,
}

impl Sent {
    pub(super) fn by(person: Person) -> Self {
        Self { key: person.label(), people: vec![person], ..Self::default() }
    }
}

impl<'a> Top<'a> {
    /// All that lies in `folder`, without clutter.
    pub(super) fn all_in(folder: &Path, items: &'a [Item]) -> Vec<Self> {
        let mut tops: BTreeMap<&OsStr, Vec<&Item>> = BTreeMap::new();
        for item in items {
            let first = item.path.strip_prefix(folder).ok().and_then(|it| it.components().next());
            match first {
                Some(Component::Normal(name)) if !is_clutter(name) => {
                    tops.entry(name).or_default().push(item);
                }
                _ => {}
            }
        }
        let top = |(name, items): (&OsStr, _)| Self {
            name: name.to_string_lossy().into_owned(),
            path: folder.join(name),
            items,
        };
        tops.into_iter().map(top).collect()
    }

    /// The item, if it is a file.
    pub(super) fn file(&self) -> Option<&'a Item> {
        self.items.iter().copied().find(|item| item.path == self.path && item.kind != Kind::Folder)
    }

    /// Whether it has a source file or a zip in it, going by their names.
    pub(super) fn may_hold_work(&self) -> bool {
        self.items.iter().any(|it| is_zip(&it.path) || Language::of_extension(&it.path).is_some())
    }

    pub(super) fn uploads(&self, sent: &Sent) -> Vec<Upload> {
        let upload = |item: &&Item| {
            let inside = item.path.strip_prefix(&self.path).unwrap_or(&item.path);
            let path = sent.file.iter().chain(inside).collect();
            Upload { item: (*item).clone(), path, version: sent.version }
        };
        self.items.iter().filter(|_| !sent.is_receipt).map(upload).collect()
    }
}

/// Gathers the tops of each student, in the order of their names.
pub(super) fn students(tops: &[Top<'_>], claims: &[Claim]) -> Vec<StudentWork> {
    let mut by_key: BTreeMap<&str, Vec<(&Top<'_>, &Sent)>> = BTreeMap::new();
    for (top, claim) in tops.iter().zip(claims) {
        if let Claim::Student(sent) = claim {
            by_key.entry(&sent.key).or_default().push((top, sent));
        }
    }
    let mut uses: BTreeMap<String, usize> = BTreeMap::new();
    for person in by_key.values().flat_map(|all| &all[0].1.people) {
        *uses.entry(person.label()).or_default() += 1;
    }
    let mut students = Vec::new();
    for all in by_key.into_values() {
        let work = last_attempt(&all);
        let (top, sent) = all[0];
        for person in &sent.people {
            // `ada.py` and `ada.zip` are two students, who need two names.
            let label = if uses[&person.label()] == 1 {
                person.label()
            } else if top.name.contains(&person.name) {
                top.name.clone()
            } else {
                format!("{} in {}", person.label(), top.name)
            };
            students.push(StudentWork { person: person.clone(), label, ..work.clone() });
        }
    }
    students.sort_by_cached_key(|student| student.label.to_lowercase());
    students
}

/// What counts of all that one student sent. The person and the label are left empty.
fn last_attempt(all: &[(&Top<'_>, &Sent)]) -> StudentWork {
    let last = all.iter().map(|(_, sent)| &sent.attempt).max();
    let mut work = StudentWork::default();
    for (top, sent) in all {
        work.late = work.late.max(sent.late);
        let uploads = top.uploads(sent);
        if Some(&sent.attempt) == last {
            work.uploads.extend(uploads);
        } else {
            let files = uploads.into_iter().filter(|upload| upload.item.kind != Kind::Folder);
            work.earlier.extend(files.map(|upload| upload.item.path));
        }
    }
    work
}
