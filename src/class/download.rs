//! Lists and reads a folder or a zip in one way.

use std::fs::File;
use std::io::{self, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use walkdir::WalkDir;
use zip::ZipArchive;

use crate::files;
use crate::solution::clutter::is_clutter;

/// The limit for a file that a site wrote about the class.
const MOST_TEXT_BYTES: u64 = 256 << 20;
const LINK: &str = "it is a link";

pub(super) enum Download {
    Folder(PathBuf),
    Zip(Mutex<ZipArchive<BufReader<File>>>),
}

/// A file or a folder in a download. Of clutter, such as a `venv`, only the top is listed.
#[derive(Clone)]
pub(super) struct Item {
    pub(super) path: PathBuf,
    pub(super) kind: Kind,
}

#[derive(Clone, PartialEq)]
pub(super) enum Kind {
    Folder,
    /// `index` is its place in a zip.
    File {
        size: u64,
        index: usize,
    },
    /// It must not be read, and this clause says why.
    Refused(&'static str),
}

pub(crate) fn is_zip(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip"))
}

impl Download {
    /// Lists all below `folder` but the files and folders in `skipped`, which are full paths.
    pub(super) fn folder(folder: &Path, skipped: &[PathBuf]) -> io::Result<(Self, Vec<Item>)> {
        let top = folder.canonicalize()?;
        top.read_dir()?;
        let walk = WalkDir::new(&top).min_depth(1).sort_by_file_name().into_iter();
        let mut walk = walk.filter_entry(|entry| !skipped.iter().any(|path| path == entry.path()));
        let mut items = Vec::new();
        while let Some(entry) = walk.next() {
            let (path, kind) = match entry.and_then(|entry| Ok((entry.metadata()?, entry))) {
                Ok((meta, entry)) if meta.is_dir() => {
                    if is_clutter(entry.file_name()) {
                        walk.skip_current_dir();
                    }
                    (entry.into_path(), Kind::Folder)
                }
                Ok((meta, entry)) if meta.is_file() => {
                    (entry.into_path(), Kind::File { size: meta.len(), index: 0 })
                }
                Ok((meta, entry)) if meta.is_symlink() => (entry.into_path(), Kind::Refused(LINK)),
                Ok((_, entry)) => (entry.into_path(), Kind::Refused("it is no ordinary file")),
                Err(error) => match error.path() {
                    Some(path) => (path.into(), Kind::Refused("it cannot be read")),
                    None => return Err(error.into()),
                },
            };
            items.push(Item { path: path.strip_prefix(&top).unwrap_or(&path).into(), kind });
        }
        Ok((Self::Folder(folder.into()), items))
    }

    pub(super) fn zip(file: File) -> io::Result<(Self, Vec<Item>)> {
        let archive = ZipArchive::new(BufReader::new(file))?;
        let mut items = Vec::new();
        for index in 0..archive.len() {
            let entry = archive.by_index_data(index)?;
            // Some tools on Windows write backslashes.
            let name = entry.name()?.replace('\\', "/");
            let parts: Vec<_> = name.split('/').filter(|part| !matches!(*part, "" | ".")).collect();
            let clutter = parts.iter().position(|part| is_clutter(part.as_ref()));
            let (path, kind) = match clutter {
                _ if name.starts_with('/') || parts.contains(&"..") => (
                    name.trim_start_matches("./").into(),
                    Kind::Refused("it climbs out of the zip"),
                ),
                Some(depth) => (parts[..=depth].join("/"), Kind::Folder),
                None if parts.is_empty() => continue,
                None if entry.is_symlink() => (parts.join("/"), Kind::Refused(LINK)),
                None if name.ends_with('/') => (parts.join("/"), Kind::Folder),
                None if entry.encrypted() => (parts.join("/"), Kind::Refused("it is encrypted")),
                None => (parts.join("/"), Kind::File { size: entry.size(), index }),
            };
            let item = Item { path: path.into(), kind };
            if items.last().is_none_or(|last: &Item| last.path != item.path) {
                items.push(item);
            }
        }
        items.sort_by(|a, b| a.path.cmp(&b.path));
        Ok((Self::Zip(Mutex::new(archive)), items))
    }

    /// The path by which the teacher finds an item: for a zip, once it is unpacked.
    pub(super) fn origin(&self, path: &Path) -> PathBuf {
        match self {
            Self::Folder(folder) => folder.join(path),
            Self::Zip(_) => path.into(),
        }
    }

    pub(super) fn text(&self, item: &Item) -> io::Result<String> {
        let mut bytes = Vec::new();
        match item.kind {
            Kind::File { size, .. } if size > MOST_TEXT_BYTES => {
                return Err(files::too_large(MOST_TEXT_BYTES));
            }
            Kind::File { size, index } => self.copy(&item.path, size, index, &mut bytes)?,
            Kind::Refused(why) => return Err(io::Error::other(why)),
            Kind::Folder => return Err(io::ErrorKind::IsADirectory.into()),
        }
        Ok(String::from_utf8_lossy(&bytes).into_owned())
    }

    /// Copies a file. It stops soon after `size` bytes, because a zip can lie about that.
    pub(super) fn copy(
        &self,
        path: &Path,
        size: u64,
        index: usize,
        to: &mut impl Write,
    ) -> io::Result<()> {
        let copied = match self {
            Self::Folder(folder) => {
                io::copy(&mut File::open(folder.join(path))?.take(size + 1), to)
            }
            Self::Zip(archive) => {
                let mut archive = archive.lock().expect("no worker panicked");
                io::copy(&mut archive.by_index(index)?.take(size + 1), to)
            }
        };
        match copied? > size {
            true => Err(io::Error::other("it is larger than its stated size")),
            false => Ok(()),
        }
    }
}
