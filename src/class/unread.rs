//! The files of a student's that the judge cannot read. Their work may be in one, so such a file
//! never leads to a 0.

use std::path::Path;

use super::left_out::is_readme;
use super::unpack::Unpacked;
use crate::files;
use crate::solution::language::{Language, foreign};
use crate::text::{regex, some_of};

/// How RTF, PDF and zipped documents start. An editor can save one under the name of source.
const DOCUMENTS: [&[u8]; 3] = [b"{\\rtf", b"%PDF-", b"PK\x03\x04"];
/// No solution and no note is this long.
const MOST_BYTES: u64 = 1 << 20;

pub(super) struct Unread {
    /// A clause that names the files, and says why they are not judged.
    pub(super) why: String,
    /// Whether it is more likely the student's work than a handout or a picture.
    pub(super) is_likely_work: bool,
}

impl Unread {
    /// `others` are the student's files that are not source in a language of the judge's.
    pub(super) fn among(unpacked: &Unpacked, others: &[&Path]) -> Option<Self> {
        if let Some((file, language)) = others.iter().find_map(|it| Some((it, foreign(it)?))) {
            let why =
                format!("{} is in {language}, which life-judge does not build", file.display());
            return Some(Self { why, is_likely_work: true });
        }
        if !unpacked.refused.is_empty() {
            let why = format!("the judge refused {}", some_of(unpacked.refused.iter(), "and"));
            return Some(Self { why, is_likely_work: true });
        }
        let may_hold_code = others.iter().filter(|it| !is_note(&unpacked.root().join(it)));
        let names: Vec<_> = may_hold_code.map(|path| path.display()).collect();
        if !names.is_empty() {
            let why = format!("life-judge cannot read code from {}", some_of(names.iter(), "or"));
            let is_likely_work = others.iter().any(|it| Language::of_extension(it).is_some());
            return Some(Self { why, is_likely_work });
        }
        None
    }
}

pub(super) fn is_document(path: &Path) -> bool {
    let head = files::head(path);
    DOCUMENTS.iter().any(|start| head.starts_with(start))
}

/// Whether it is plain text with no sign of code. A README may quote the starter.
fn is_note(path: &Path) -> bool {
    let is_plain = Language::may_guess(path) || path.extension().is_some_and(|it| it == "md");
    let is_prose = |bytes: Vec<u8>| !bytes.iter().any(|byte| b"={\0".contains(byte));
    match is_readme(path) {
        true => is_plain && !mentions_rule(path),
        false => is_plain && files::read(path, MOST_BYTES).is_ok_and(is_prose),
    }
}

pub(super) fn holds(path: &Path, pattern: &regex_lite::Regex) -> bool {
    let bytes = files::read(path, MOST_BYTES).unwrap_or_default();
    pattern.is_match(&String::from_utf8_lossy(&bytes))
}

/// Whether it compares something with 2, 3 or 4, as code for the rule does.
pub(super) fn mentions_rule(path: &Path) -> bool {
    holds(path, regex!(r"[=<>] ?[234]\b"))
}
