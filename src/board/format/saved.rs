//! The text of a file that a person saved or pasted.

use std::borrow::Cow;

/// Reads UTF-8, or UTF-16 with a byte-order mark. Bad bytes become U+FFFD.
pub(crate) fn decode_lossy(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// Decodes a file, and removes what web pages and old editors leave in it unseen.
pub(crate) fn decode_saved(bytes: &[u8]) -> Cow<'_, str> {
    let mut text = decode_lossy(bytes);
    if !text.contains('\n') && text.contains('\r') {
        text = text.replace('\r', "\n").into();
    }
    if !text.is_ascii() {
        text = (text.replace(['\u{a0}', '\u{202f}', '\u{3000}'], " "))
            .replace(['\u{200b}', '\u{feff}'], "")
            .into();
    }
    // A Markdown code fence becomes empty lines, so that errors keep their line numbers.
    if let Some((before, fenced)) =
        text.trim_end().strip_suffix("\n```").and_then(|text| text.split_once("```"))
        && before.trim().is_empty()
        && let Some((language, inside)) = fenced.split_once('\n')
        && language.trim().chars().all(|c| c.is_ascii_alphabetic())
    {
        text = format!("{before}\n{inside}\n").into();
    }
    // DOS's end-of-file mark.
    if text.ends_with('\x1a') {
        text.to_mut().pop();
    }
    text
}
