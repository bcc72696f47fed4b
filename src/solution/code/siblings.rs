//! Finds the local files that a source file needs.

use std::collections::{BTreeSet, HashMap};
use std::fs;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use super::{Document, Source, Typing};

const MOST_SIBLINGS: usize = 200;
/// How many files of one folder are searched for a missing name.
const MOST_SEARCHED: usize = 2000;

/// A local file that a source file needs.
#[derive(Clone)]
pub(crate) struct Sibling {
    /// Its path from the folder of the file that needs it.
    pub(crate) path: PathBuf,
    pub(crate) source: Arc<Source>,
    /// Whether an import names it. If not, it only defines a name that is missing.
    pub(crate) is_imported: bool,
}

/// Reads siblings, each only once, and none outside `root`.
#[derive(Default)]
pub(crate) struct SiblingFiles {
    root: Option<PathBuf>,
    /// Files that are read in place of any sibling of their name.
    given: Vec<PathBuf>,
    /// By path and language. `None` is a file that cannot be read or must not be.
    files: HashMap<(PathBuf, &'static str), Option<Arc<Source>>>,
}

impl SiblingFiles {
    pub(crate) fn within(root: Option<&Path>) -> Self {
        let root = root.map(|root| root.canonicalize().unwrap_or_else(|_| root.into()));
        Self { root, ..Self::default() }
    }

    pub(crate) fn with_given(self, given: &[PathBuf]) -> Self {
        Self { given: given.into(), ..self }
    }

    /// Has these read in place of the files at their paths. Of two for one path, the first counts.
    pub(crate) fn with_edited(mut self, edited: &[Arc<Source>]) -> Self {
        for source in edited.iter().rev() {
            let key = (source.document.path.clone(), source.syntax.extensions[0]);
            self.files.insert(key, Some(source.clone()));
        }
        self
    }

    /// The files that `main` imports, directly or not.
    pub(crate) fn imported(&mut self, main: &Source) -> Vec<Sibling> {
        let mut found = Vec::new();
        self.follow(main, (main.syntax.imports)(main), &mut found);
        found
    }

    /// Those, and the files beside them that define a name which they use and lack. A file with
    /// an entry function is someone else's solution, and is never among the latter.
    pub(crate) fn needed(&mut self, main: &Source) -> Vec<Sibling> {
        let mut found = self.imported(main);
        while let Some(helper) = self.helper(main, &found).filter(|_| found.len() < MOST_SIBLINGS) {
            let imports = imports_of(&helper);
            found.push(helper);
            self.follow(main, imports, &mut found);
        }
        found
    }

    fn follow(&mut self, main: &Source, mut pending: Vec<PathBuf>, found: &mut Vec<Sibling>) {
        while let Some(path) = pending.pop().filter(|_| found.len() < MOST_SIBLINGS) {
            let path = normalise(&path);
            if path.is_absolute() || found.iter().any(|known| known.path == path) {
                continue;
            }
            if let Some(source) = self.read(main, &path) {
                let sibling = Sibling { path, source, is_imported: true };
                pending.extend(imports_of(&sibling));
                found.push(sibling);
            }
        }
    }

    fn helper(&mut self, main: &Source, found: &[Sibling]) -> Option<Sibling> {
        let sources = || found.iter().map(|sibling| &*sibling.source).chain([main]);
        let known: BTreeSet<_> =
            sources().flat_map(|source| offers(source).chain(source.texts("bound"))).collect();
        let missing: BTreeSet<_> = sources()
            .filter(|source| !source.is_module())
            .flat_map(|source| source.texts("wanted"))
            .filter(|name| !known.contains(name))
            .collect();
        if missing.is_empty() {
            return None;
        }
        let folders: BTreeSet<_> = found
            .iter()
            .filter_map(|sibling| sibling.path.parent())
            .chain([Path::new("")])
            .collect();
        let given = self.given.iter().filter_map(|path| path.file_name().map(PathBuf::from));
        let given = given.filter(|name| has_extension(name, main.syntax.extensions));
        let paths = given
            .collect::<Vec<_>>()
            .into_iter()
            .chain(folders.into_iter().flat_map(|folder| main.files_in(folder)));
        paths.filter(|path| found.iter().all(|known| known.path != *path)).find_map(|path| {
            let source = self.read(main, &path)?;
            let is_lent = |name| missing.contains(name) && !keeps_for_itself(&source, name);
            let helps = offers(&source).any(is_lent) && !source.has_entry();
            helps.then_some(Sibling { path, source, is_imported: false })
        })
    }

    fn read(&mut self, main: &Source, local: &Path) -> Option<Arc<Source>> {
        let (syntax, path) = (main.syntax, main.document.path.with_file_name(local));
        let given = self.given.iter().find(|given| given.file_name() == local.file_name());
        let read = || {
            if let Some(given) = given {
                return Some(Arc::new(Source::new(Document::read(given, given).ok()?, syntax)));
            }
            // A link is judged by where it leads.
            let real = path.canonicalize().ok()?;
            let is_code =
                has_extension(&real, syntax.extensions) || has_extension(&real, syntax.includable);
            let is_inside = self.root.as_ref().is_none_or(|root| real.starts_with(root));
            let name = normalise(&main.document.name.with_file_name(local));
            let document = (is_code && is_inside).then(|| Document::read(&path, &name).ok())??;
            Some(Arc::new(Source::new(document, syntax)))
        };
        self.files.entry((path.clone(), syntax.extensions[0])).or_insert_with(read).clone()
    }
}

impl Source {
    /// The other source files of its language in a folder. Both are given from its own folder.
    pub(crate) fn files_in(&self, folder: &Path) -> Vec<PathBuf> {
        let own = &self.document.path;
        // The starter is on no disk, and so has no folder.
        let entries =
            own.parent().and_then(|parent| fs::read_dir(parent.join(folder).join(".")).ok());
        let mut paths: Vec<_> = (entries.into_iter().flatten().flatten())
            .map(|entry| folder.join(entry.file_name()))
            .filter(|path| {
                has_extension(path, self.syntax.extensions)
                    && Some(path.as_os_str()) != own.file_name()
            })
            .collect();
        paths.sort();
        paths.truncate(MOST_SEARCHED);
        paths
    }
}

impl Sibling {
    /// Its path in a folder where the file that needs it is at `main`.
    pub(crate) fn beside(&self, main: &Path) -> PathBuf {
        normalise(&main.with_file_name(&self.path))
    }
}

fn imports_of(sibling: &Sibling) -> Vec<PathBuf> {
    let imports = (sibling.source.syntax.imports)(&sibling.source);
    imports.iter().map(|path| sibling.path.with_file_name(path)).collect()
}

/// The names that a file defines for others.
fn offers(source: &Source) -> impl Iterator<Item = &str> {
    source.texts("defined").filter(|name| *name != "main" && !source.is_module())
}

/// A script that makes objects of its own class may be someone else's whole program.
fn keeps_for_itself(source: &Source, class: &str) -> bool {
    source.syntax.typing == Typing::Untyped && source.texts("wanted").any(|name| name == class)
}

fn has_extension(path: &Path, known: &[&str]) -> bool {
    path.extension()
        .is_some_and(|found| known.iter().any(|known| found.eq_ignore_ascii_case(known)))
}

/// Resolves `.` and `..` by the names alone.
fn normalise(path: &Path) -> PathBuf {
    let mut normal = PathBuf::new();
    for part in path.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if normal.file_name().is_some() => drop(normal.pop()),
            part => normal.push(part),
        }
    }
    normal
}
