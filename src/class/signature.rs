//! How the judge knows its own feedback again.

use super::download::{Download, Item, Kind, is_zip};
use crate::solution::clutter::is_hidden;

/// Starts the last line of a feedback file, and is the comment of a zip of them.
pub(crate) const MARK: &str = "Written by life-judge";
/// No feedback is this long.
pub(crate) const MOST_BYTES: u64 = 16 << 20;

/// The checksum shows later whether the file is still just as it was written.
pub(crate) fn signed(text: &str) -> String {
    format!("{text}\n{MARK} ({:08x})\n", crc32fast::hash(text.as_bytes()))
}

#[derive(PartialEq)]
pub(crate) enum Author {
    Judge,
    /// It is our feedback, and someone has edited it.
    Both,
    Other,
}

pub(crate) fn author(content: &str) -> Author {
    match content.rsplit_once(&format!("\n{MARK} (")) {
        Some((text, _)) if signed(text) == content => Author::Judge,
        Some(_) => Author::Both,
        None => Author::Other,
    }
}

/// Whether these items are a folder or a zip of feedback, and nothing else.
pub(super) fn is_feedback(download: &Download, items: &[&Item]) -> bool {
    let is_signed = |item: &&Item| {
        let is_small = matches!(item.kind, Kind::File { size, .. } if size <= MOST_BYTES);
        let is_text = item.path.extension().is_some_and(|it| it == "txt" || it == "bak");
        let content = || download.text(item).unwrap_or_default();
        match is_zip(&item.path) {
            // A zip ends in its comment.
            true => is_small && content().ends_with(MARK),
            false => is_small && is_text && author(&content()) != Author::Other,
        }
    };
    let is_file = |item: &&&Item| item.kind != Kind::Folder && !item.path.iter().any(is_hidden);
    let mut files = items.iter().filter(is_file).peekable();
    files.peek().is_some() && files.all(is_signed)
}
