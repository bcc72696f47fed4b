//! A download from no site: each folder, zip or source file is a student.

use std::path::Path;

use super::top::{Claim, Sent, Top};
use crate::class::choose::is_attempt;
use crate::class::download::{Download, Kind, is_zip};
use crate::class::left_out::is_readme;
use crate::class::unpack::Unpacked;
use crate::class::work::{Person, StudentWork};
use crate::solution::language::Language;
use crate::solution::{self, Role};

/// Which of the files beside the folders and zips are students too.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum LooseFiles {
    None,
    /// Those that try to solve the problem, unlike a starter or a script of the teacher's.
    Attempts,
    Source,
}

pub(super) fn read(top: &Top<'_>, loose: LooseFiles, download: &Download) -> Claim {
    let sent = sent(top);
    let is_student = match loose {
        _ if !is_loose(top) => true,
        LooseFiles::None => false,
        LooseFiles::Source if Language::of_extension(&top.path).is_some() => true,
        _ if is_readme(&top.path) => false,
        _ => {
            let work = StudentWork { uploads: top.uploads(&sent), ..StudentWork::default() };
            // What cannot be looked at may be a student's, and its row will say what went wrong.
            Unpacked::new(download, &work).map_or(true, |unpacked| {
                let mut copies = unpacked.files.iter().map(|file| unpacked.root().join(&file.path));
                copies.any(|copy| {
                    is_attempt(&copy)
                        || loose == LooseFiles::Source && solution::role(&copy) != Role::Other
                })
            })
        }
    };
    if is_student { Claim::Student(sent) } else { Claim::Nobodys }
}

pub(super) fn sent(top: &Top<'_>) -> Sent {
    let (name, file) = match top.file().and(top.path.file_name()) {
        Some(file) => (Path::new(file).file_stem().unwrap_or(file).to_string_lossy(), file.into()),
        None => (top.name.as_str().into(), Default::default()),
    };
    // As text, two names that are not UTF-8 could be the same.
    Sent { key: format!("{:?}", top.path), file, ..Sent::by(Person::new(&name, None)) }
}

/// Whether it is an ordinary file and no zip.
pub(super) fn is_loose(top: &Top<'_>) -> bool {
    top.file().is_some_and(|file| matches!(file.kind, Kind::File { .. }) && !is_zip(&file.path))
}
