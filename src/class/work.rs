//! What one student sent, as it lies in the download.

use std::path::PathBuf;

use super::download::Item;

#[derive(Clone, Default)]
pub(super) struct StudentWork {
    pub(super) person: Person,
    /// What reports call them. No two students of a class have the same.
    pub(super) label: String,
    pub(super) late: Option<bool>,
    pub(super) uploads: Vec<Upload>,
    /// The files of attempts before the last one, which do not count.
    pub(super) earlier: Vec<PathBuf>,
}

/// All that a download tells of who a student is.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Person {
    pub(super) name: String,
    pub(super) id: Option<String>,
    /// An address or a student number, by which a sheet may know them.
    pub(super) alias: Option<String>,
}

/// An item of the download, as its student sent it.
#[derive(Clone)]
pub(super) struct Upload {
    pub(super) item: Item,
    /// Its path among the student's files.
    pub(super) path: PathBuf,
    pub(super) version: Option<Version>,
}

/// Tells uploads of one name apart, where the site keeps them all. The later is the greater.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Version {
    pub(super) file_id: u64,
    /// Whether the site changed its name, as from `life.py` to `life-2.py`.
    pub(super) is_renamed: bool,
}

impl Person {
    pub(super) fn new(name: &str, id: Option<&str>) -> Self {
        Self { name: name.into(), id: id.map(Into::into), alias: None }
    }

    /// With the id, because two students can share a name.
    pub(super) fn label(&self) -> String {
        match &self.id {
            Some(id) if *id != self.name => format!("{} ({id})", self.name),
            _ => self.name.clone(),
        }
    }
}
