//! Copies one student's files to a temporary folder, within limits, and opens their own zips.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Seek};
use std::path::{Component, Path, PathBuf};

use tempfile::TempDir;

use super::download::{Download, Item, Kind, is_zip};
use super::left_out;
use super::work::{StudentWork, Upload};
use crate::solution::clutter::is_hidden;
use crate::solution::language::Language;
use crate::text;

/// The limits for one student. Their own zips count towards the total, and so does what is in them.
const MOST_BYTES: u64 = 128 << 20;
const MOST_FILE_BYTES: u64 = 8 << 20;
const MOST_FILES: u64 = 2000;
const MOST_NESTED_ZIPS: usize = 3;

pub(super) struct Unpacked {
    folder: TempDir,
    pub(super) files: Vec<Copied>,
    /// Each file that could not be taken, and why.
    pub(super) refused: Vec<String>,
    /// Tests, build output and the like. Hidden files are not worth naming.
    pub(super) left_out: BTreeSet<PathBuf>,
    /// The names of uploads that later ones replaced.
    pub(super) replaced: Vec<String>,
    bytes: u64,
    count: u64,
}

pub(super) struct Copied {
    /// Below [`Unpacked::root`].
    pub(super) path: PathBuf,
    /// Where the teacher finds it in the download.
    pub(super) origin: PathBuf,
    /// Canvas's id of its upload, which grows with time. It is 0 in other downloads.
    pub(super) upload_id: u64,
    pub(super) is_resubmitted: bool,
}

/// Where the items of a download or of a student's zip come from and go to.
struct Place<'a> {
    download: &'a Download,
    /// For a student's zip: its folder among their files, its origin and its upload's id.
    folder: PathBuf,
    origin: PathBuf,
    upload_id: u64,
    nesting: usize,
}

impl Unpacked {
    /// Fails only for a fault of the judge's machine, such as a full disk.
    pub(super) fn new(download: &Download, work: &StudentWork) -> io::Result<Self> {
        let mut unpacked = Self {
            folder: tempfile::Builder::new().prefix("life-judge-student-").tempdir()?,
            files: Vec::new(),
            refused: Vec::new(),
            left_out: BTreeSet::new(),
            replaced: work.earlier.iter().map(|path| path.display().to_string()).collect(),
            bytes: 0,
            count: 0,
        };
        let place = Place {
            download,
            folder: PathBuf::new(),
            origin: PathBuf::new(),
            upload_id: 0,
            nesting: 0,
        };
        unpacked.add_all(&place, &work.uploads)?;
        Ok(unpacked)
    }

    pub(super) fn root(&self) -> &Path {
        self.folder.path()
    }

    /// Whether the student sent nothing at all.
    pub(super) fn is_empty(&self) -> bool {
        self.files.is_empty()
            && self.refused.is_empty()
            && self.left_out.is_empty()
            && self.replaced.is_empty()
    }

    fn add_all(&mut self, place: &Place<'_>, uploads: &[Upload]) -> io::Result<()> {
        let mut wanted = self.without_left_out(place, uploads);
        // Source goes first, so that data files cannot use up the limits before it.
        wanted.sort_by_key(|upload| {
            let is_source = Language::of_extension(&upload.path).is_some();
            (!is_source, !is_zip(&upload.path), &upload.path, upload.version)
        });
        let is_alone = wanted.iter().all(|upload| upload.path == wanted[0].path);
        for (index, upload) in wanted.iter().enumerate() {
            let is_replaced = wanted.get(index + 1).is_some_and(|next| next.path == upload.path);
            if is_replaced && upload.version.is_some() {
                self.replaced.push(file_name(&upload.item.path));
                continue;
            }
            match self.add(place, upload, is_alone) {
                Ok(()) => {}
                Err(error) if is_machines_fault(&error) => return Err(error),
                Err(why) => {
                    let path = place.folder.join(&upload.path);
                    self.refused.push(format!("{} ({why})", path.display()));
                }
            }
        }
        Ok(())
    }

    /// The files among `uploads` that are to be copied. It notes those that are left out.
    fn without_left_out<'a>(
        &mut self,
        place: &Place<'_>,
        uploads: &'a [Upload],
    ) -> Vec<&'a Upload> {
        let is_only_file = uploads.iter().filter(|it| it.item.kind != Kind::Folder).count() == 1;
        let mut wanted = Vec::new();
        for upload in uploads {
            let is_folder = upload.item.kind == Kind::Folder;
            match left_out::cause(&upload.path, is_folder) {
                Some(cause) if cause.iter().any(is_hidden) => {}
                // With nothing else to test, `LifeTest.java` is the solution.
                Some(cause) if is_only_file && !is_folder && cause == upload.path => {
                    wanted.push(upload);
                }
                Some(cause) => {
                    self.left_out.insert(place.folder.join(cause));
                }
                None if is_folder => {}
                None => wanted.push(upload),
            }
        }
        wanted
    }

    /// Copies a file, or opens a zip. `is_alone` says that no other file was sent beside it.
    fn add(&mut self, place: &Place<'_>, upload: &Upload, is_alone: bool) -> io::Result<()> {
        let Upload { item, path, version } = upload;
        let (size, index) = match item.kind {
            Kind::File { size, index } => (size, index),
            Kind::Refused(why) => return Err(io::Error::other(why)),
            Kind::Folder => return Ok(()),
        };
        self.admit(path, size, place.nesting).map_err(io::Error::other)?;
        let origin = place.origin.join(place.download.origin(&item.path));
        let upload_id = version.map_or(place.upload_id, |version| version.file_id);
        if is_zip(path) {
            let mut file = tempfile::tempfile()?;
            place.download.copy(&item.path, size, index, &mut file)?;
            file.rewind()?;
            let (download, items) = Download::zip(file)?;
            let upload = |item: Item| Upload { path: item.path.clone(), item, version: None };
            // Beside other files, a zip gets a folder of its own, so that no names clash.
            let folder = if is_alone { place.folder.clone() } else { place.folder.join(path) };
            let nesting = place.nesting + 1;
            let inner = Place { download: &download, folder, origin, upload_id, nesting };
            return self.add_all(&inner, &items.into_iter().map(upload).collect::<Vec<_>>());
        }
        let path = place.folder.join(path);
        let target = self.root().join(&path);
        fs::create_dir_all(target.parent().unwrap_or(self.root()))?;
        let mut file = File::create_new(&target)?;
        if let Err(error) = place.download.copy(&item.path, size, index, &mut file) {
            fs::remove_file(&target)?;
            return Err(error);
        }
        let is_resubmitted = version.is_some_and(|version| version.is_renamed);
        self.files.push(Copied { path, origin, upload_id, is_resubmitted });
        Ok(())
    }

    /// Counts a file against the limits before a byte of it is read, or says why it is refused.
    fn admit(&mut self, path: &Path, size: u64, nesting: usize) -> Result<(), String> {
        if !path.components().all(|part| matches!(part, Component::Normal(_))) {
            Err("it climbs out of the student's folder".into())
        } else if is_zip(path) && nesting == MOST_NESTED_ZIPS {
            Err(format!("zips are opened only {MOST_NESTED_ZIPS} deep"))
        } else if !is_zip(path) && size > MOST_FILE_BYTES {
            Err(format!("it is over the limit of {} for a file", text::bytes(MOST_FILE_BYTES)))
        } else if size > MOST_BYTES - self.bytes {
            Err(format!("it goes over the limit of {} for a student", text::bytes(MOST_BYTES)))
        } else if self.count == MOST_FILES {
            Err(format!("it goes over the limit of {}", text::count(MOST_FILES, "file")))
        } else {
            self.bytes += size;
            self.count += 1;
            Ok(())
        }
    }
}

pub(super) fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

fn is_machines_fault(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::StorageFull | ErrorKind::QuotaExceeded)
}
