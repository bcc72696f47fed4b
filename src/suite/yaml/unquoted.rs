//! Boards written without quotes or a `|` block, which YAML may read as some other board.
//!
//! Every range given here is in `source`. The parser drops comments, so the checks for rows that
//! became comments look at the text itself.

use std::ops::Range;

use saphyr_parser::ScalarStyle;

use super::USE_A_BLOCK;
use crate::board::format::{BadText, offset};

const ART: &str = ".#*OoXx \t";

fn comment(at: usize) -> BadText {
    BadText::new(at, "YAML reads `#` as the start of a comment", USE_A_BLOCK)
}

/// Whether a text is art, of which YAML takes some or all for a comment.
fn is_cut_row(row: &str) -> bool {
    row.chars().all(|c| c == ',' || ART.contains(c))
        && (row.starts_with('#') || row.contains(" #") || row.contains("\t#"))
}

/// `[0, 1, 0]` is one row as a board's text, but three rows as a list of rows.
pub(super) fn check_flat_list(source: &str, first: Range<usize>) -> Result<(), BadText> {
    if matches!(&source[first.clone()], "0" | "1")
        && source[first.end..].trim_start().starts_with(',')
    {
        return Err(BadText::new(
            first.start,
            "a flat list may be one row or one column",
            "write [[0,1,0]] for a row, or [[0],[1],[0]] for a column",
        ));
    }
    Ok(())
}

/// Outside a `|` block, YAML makes one line of several. `value` is what it made of `written`.
pub(super) fn check_joined(
    source: &str,
    value: &str,
    style: ScalarStyle,
    written: Range<usize>,
) -> Result<(), BadText> {
    // Brackets and RLE show where rows end, so line ends do not matter there.
    if style == ScalarStyle::Literal || value.contains(['[', '{', '$', '!']) {
        return Ok(());
    }
    let is_filled = |line: &&str| !matches!(*line, "" | "\"" | "'");
    let lines = source[written].trim_start().lines().map(str::trim).filter(is_filled);
    let mut lines = lines.skip(usize::from(style == ScalarStyle::Folded));
    match lines.nth(value.lines().map(str::trim).filter(is_filled).count().max(1)) {
        Some(line) => {
            let message = "YAML joins this line to the one above";
            Err(BadText::new(offset(source, line), message, USE_A_BLOCK))
        }
        None => Ok(()),
    }
}

/// Checks the text between two items of a board in brackets, which holds only commas and comments.
pub(super) fn check_gap(source: &str, gap: Range<usize>) -> Result<(), BadText> {
    let mut comments = source[gap].lines().filter_map(|line| Some(&line[line.find('#')?..]));
    comments.find(|text| is_cut_row(text)).map_or(Ok(()), |row| Err(comment(offset(source, row))))
}

/// Checks the lines of a board that is not in brackets, given the place of its key.
pub(super) fn check_comments(source: &str, key: Range<usize>) -> Result<(), BadText> {
    let key_column = source[..key.start].rsplit('\n').next().unwrap_or_default().len();
    let mut value = source[key.end..].trim_start_matches([' ', ':']);
    if value.starts_with('&') {
        value = value.trim_start_matches(|c: char| !c.is_whitespace() && c != '[');
    }
    for (number, raw) in value.lines().enumerate() {
        let line = raw.trim();
        let indent = raw.len() - raw.trim_start().len();
        let item = line.strip_prefix("- ").map(str::trim_start);
        let row = item.unwrap_or(line);
        let is_ours = number == 0 || indent > key_column || indent == key_column && item.is_some();
        let is_key = |row: &str| row.split('#').next().is_some_and(|row| row.contains(':'));
        if line.is_empty() || !is_ours && line.starts_with('#') {
            continue;
        } else if is_ours && item.is_none() && row.starts_with('|') {
            return check_block(source, &value[offset(value, row)..], key_column);
        } else if !is_ours || row.starts_with(['[', '{', '|', '-']) || is_key(row) {
            break;
        } else if is_cut_row(row) {
            return Err(comment(offset(source, row)));
        }
    }
    Ok(())
}

/// A row that starts with `#` and is indented less than the first ends a `|` block as a comment.
fn check_block(source: &str, block: &str, key_column: usize) -> Result<(), BadText> {
    let indent = |line: &str| line.len() - line.trim_start().len();
    let lines = block.lines().skip(1).skip_while(|line| line.trim().is_empty());
    let margin = lines.clone().next().map_or(0, indent);
    let Some((last, next)) =
        lines.clone().zip(lines.skip(1)).find(|(_, next)| indent(next) < margin)
    else {
        return Ok(());
    };
    let row = next.trim();
    if indent(next) >= key_column && is_cut_row(row) && row.len() == last.trim().len() {
        return Err(BadText::new(
            offset(source, row),
            "YAML reads this row as a comment, because it is indented less than the first",
            "start all rows in one column",
        ));
    }
    Ok(())
}
