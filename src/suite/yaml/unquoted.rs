//! Boards written without quotes or a `|` block, which YAML may read as some other board.
//!
//! Every text given here is a slice of `source`.

use super::USE_A_BLOCK;
use crate::board::format::{BadText, offset};

const ART: &str = ".#*OoXx \t";

pub(super) fn comment(at: usize) -> BadText {
    BadText::new(at, "YAML reads `#` as the start of a comment", USE_A_BLOCK)
}

fn joined(at: usize) -> BadText {
    BadText::new(at, "YAML joins this line to the one above", USE_A_BLOCK)
}

/// Whether a text is art, of which YAML takes some or all for a comment.
pub(super) fn is_cut_row(row: &str) -> bool {
    row.chars().all(|c| c == ',' || ART.contains(c))
        && (row.starts_with('#') || row.contains(" #") || row.contains("\t#"))
}

/// `[0, 1, 0]` is one row as a board's text, but three rows as a list of rows.
pub(super) fn check_flat_list(source: &str, value: &str) -> Result<(), BadText> {
    if let Some(list) = value.trim_start().strip_prefix('[')
        && let Some(after) = list.trim_start().strip_prefix(['0', '1'])
        && after.trim_start().starts_with(',')
    {
        return Err(BadText::new(
            offset(source, list),
            "a flat list may be one row or one column",
            "write [[0,1,0]] for a row, or [[0],[1],[0]] for a column",
        ));
    }
    Ok(())
}

/// Within brackets, two rows with only a line end between them become one.
pub(super) fn check_comma(source: &str, scalar: &str, after: &str) -> Result<(), BadText> {
    let is_cell = |c| "01".contains(c) || ART.contains(c);
    let next = after.trim_start();
    if scalar.chars().all(is_cell) && next.starts_with(|c| c != '#' && is_cell(c)) {
        return Err(joined(offset(source, next)));
    }
    Ok(())
}

/// Checks the lines of a board that starts `value`, whose key is at `key_column`.
pub(super) fn check_lines(source: &str, value: &str, key_column: usize) -> Result<(), BadText> {
    let mut lines_of_row = 0;
    for (number, raw) in value.lines().enumerate() {
        let line = raw.trim();
        let indent = raw.len() - raw.trim_start().len();
        let item = line.strip_prefix("- ").map(str::trim_start);
        let row = item.unwrap_or(line);
        let is_ours = number == 0 || indent > key_column || indent == key_column && item.is_some();
        if line.is_empty() || !is_ours && line.starts_with('#') {
            continue;
        } else if is_ours && item.is_none() && row.starts_with('|') {
            return check_block(source, &value[offset(value, row)..], key_column);
        } else if !is_ours || row.starts_with(['[', '{', '|', '-']) {
            break;
        } else if is_cut_row(row) {
            return Err(comment(offset(source, row)));
        }
        if !row.starts_with(['#', '>']) {
            lines_of_row = if item.is_some() { 1 } else { lines_of_row + 1 };
            if lines_of_row > 1 {
                return Err(joined(offset(source, row)));
            } else if row.split(" #").next().is_some_and(|row| row.contains(':')) {
                break;
            }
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
