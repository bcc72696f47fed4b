//! Looks for the sign of a wrong reading: one student who has a whole class's worth of solutions.

use std::collections::BTreeSet;
use std::path::PathBuf;

use crate::class::choose::without_version;
use crate::class::download::Download;
use crate::class::unpack::Unpacked;
use crate::class::work::StudentWork;
use crate::solution::{self, Role};

/// Looking costs a copy of a student's files. So among more students than this, it is done only for
/// one who has more files than there are students.
const FEW: usize = 10;

/// The first student who has more solutions than the class has students, and those solutions.
pub(super) fn crowded<'a>(
    download: &Download,
    students: &'a [StudentWork],
) -> Option<(&'a StudentWork, Vec<PathBuf>)> {
    // `lab_1_1001_ann.py` and `lab_2_1002_bo.py` fit Canvas's pattern, with "lab" for everyone.
    let names: BTreeSet<_> = students.iter().map(|student| &student.person.name).collect();
    let others = names.len().saturating_sub(1);
    let suspects = students.iter().filter(|student| others < FEW || student.uploads.len() > others);
    suspects.into_iter().find_map(|student| {
        let found = match others {
            0 => programs(download, student),
            _ => find(download, student, |role| role == Role::Solution),
        };
        // Two tries side by side are common. Two in folders of their own look like two people.
        let folders: BTreeSet<_> = found.iter().map(|path| path.parent()).collect();
        (found.len() > others + 1 || folders.len() > others.max(1)).then_some((student, found))
    })
}

/// A student's source files that no other one needs. Versions of one file count once.
pub(super) fn programs(download: &Download, student: &StudentWork) -> Vec<PathBuf> {
    find(download, student, |_| true)
}

fn find(download: &Download, student: &StudentWork, is_wanted: fn(Role) -> bool) -> Vec<PathBuf> {
    let Ok(unpacked) = Unpacked::new(download, student) else { return Vec::new() };
    let found = solution::discover(&[unpacked.root().into()]).unwrap_or_default();
    let wanted = found.candidates.iter().filter(|path| is_wanted(solution::role(path)));
    let inside = wanted.filter_map(|path| path.strip_prefix(unpacked.root()).ok());
    let mut seen = BTreeSet::new();
    inside.filter(|path| seen.insert(without_version(path))).map(Into::into).collect()
}
