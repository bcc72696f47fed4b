//! Bytes to text, in the encodings that editors and shells save.

use std::borrow::Cow;

/// Decodes UTF-8 or UTF-16 and drops a byte-order mark. What is neither becomes U+FFFD.
pub(crate) fn decode_lossy(bytes: &[u8]) -> Cow<'_, str> {
    match bytes {
        [1..=255, 0, 1..=255, 0, ..] => utf16(bytes, u16::from_le_bytes).into(),
        [0, 1..=255, 0, 1..=255, ..] => utf16(bytes, u16::from_be_bytes).into(),
        _ => decode(bytes).unwrap_or_else(|_| String::from_utf8_lossy(without_mark(bytes))),
    }
}

/// As [`decode_lossy`], but UTF-16 needs its mark, and bad UTF-8 gives its offset.
pub(super) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, usize> {
    match bytes {
        [0xff, 0xfe, rest @ ..] => Ok(utf16(rest, u16::from_le_bytes).into()),
        [0xfe, 0xff, rest @ ..] => Ok(utf16(rest, u16::from_be_bytes).into()),
        _ => match str::from_utf8(without_mark(bytes)) {
            Ok(text) => Ok(text.into()),
            Err(error) => Err(error.valid_up_to() + bytes.len() - without_mark(bytes).len()),
        },
    }
}

fn without_mark(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes)
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> String {
    let (pairs, odd) = bytes.as_chunks();
    char::decode_utf16(pairs.iter().copied().map(unit))
        .map(|c| c.unwrap_or(char::REPLACEMENT_CHARACTER))
        .chain(odd.iter().map(|_| char::REPLACEMENT_CHARACTER))
        .collect()
}

/// As [`decode_lossy`], and undoes what web pages and old editors leave in a text unseen.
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
    // A Markdown code fence. Its lines stay, empty, so that line numbers hold.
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
