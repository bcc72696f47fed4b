//! What a line among other text looks like: a row of a board, a remark, or something between.

use super::cells::is_value;
use super::lists::{self, CLOSERS, OPENERS};
use super::{cell_value, rows};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    /// Nested lists or RLE, which show where they end.
    Closed,
    /// Lines that each hold a row of values.
    Rows,
    /// Lines that each hold a row in brackets.
    ListRows,
    /// Perhaps a broken row, perhaps a remark. It is never taken for an answer.
    Doubtful,
}

/// The row that a line holds, alone or after a label, on a board `cols` wide.
pub(super) fn row_in(line: &str, cols: usize, follows_rows: bool) -> Option<(Kind, &str)> {
    // Below a single column, any one value may be a row too many.
    if is_remark(line) && !(cols == 1 && follows_rows) {
        return None;
    }
    if let Some(kind) = row_kind(line) {
        return Some((kind, line));
    }
    let tail = after_label(line);
    let is_one_value = !tail.contains([' ', '\t', ',', ';']) && !tail.starts_with(OPENERS);
    let kind = match row_kind(tail) {
        // `at: (0, 0)` and `count: 10` must not pass for answers.
        Some(_) if tail.starts_with('(') => Kind::Doubtful,
        Some(_) if is_one_value && cols <= 2 && (cols == 1 || tail.len() == 2) => Kind::Doubtful,
        Some(_) if is_one_value && tail.parse::<f64>().is_ok() => {
            let is_binary = tail.len() > 2 && tail.bytes().all(|byte| b"01".contains(&byte));
            let is_row = is_binary || tail.len() == cols && !tail.contains('.');
            is_row.then_some(Kind::Rows)?
        }
        Some(kind) => kind,
        None if resembles_row(tail, cols) || resembles_row(line, cols) => {
            return Some((Kind::Doubtful, line));
        }
        None => return None,
    };
    Some((kind, tail))
}

/// What looks like cells and is none: a printed call that returned nothing, a banner such as
/// `*** done ***`, or the fields of a JSON object after its board.
fn is_remark(line: &str) -> bool {
    let is_banner = |marks| {
        let inside = line.strip_prefix(marks).and_then(|rest| rest.strip_suffix(marks));
        let mut words = inside.unwrap_or_default().split(|c: char| !c.is_alphabetic());
        words.any(|word| word.len() > 2 && !is_value(word) && !rows::is_packed(word))
    };
    matches!(after_label(line), "None" | "null" | "undefined" | "nil")
        || ["**", "##"].into_iter().any(is_banner)
        || line.starts_with(',')
            && line.ends_with('}')
            && line.contains("\":")
            && !line.contains('[')
}

fn row_kind(line: &str) -> Option<Kind> {
    if let Some(inside) = line.strip_prefix(OPENERS) {
        let first = lists::first_token(inside.trim_ascii_start());
        let is_row = first.is_empty()
            || is_value(first.trim_matches(['"', '\'']))
            || line.ends_with(CLOSERS) && inside.trim_ascii_start()[first.len()..].starts_with(',');
        return is_row.then_some(Kind::ListRows);
    }
    if rows::is_packed(line) {
        return (!line.is_empty()).then_some(Kind::Rows);
    }
    if !rows::fields(line).all(|field| field.is_empty() || is_value(field)) {
        return None;
    }
    let is_cell =
        |field: &str| !field.is_empty() && rows::is_packed(field) || cell_value(field).is_some();
    if rows::fields(line).any(is_cell) {
        Some(Kind::Rows)
    } else {
        line.contains(char::is_alphanumeric).then_some(Kind::Doubtful)
    }
}

fn after_label(line: &str) -> &str {
    line.rsplit([':', '=']).next().unwrap_or(line).trim_ascii()
}

fn tokens(line: &str) -> impl Iterator<Item = &str> {
    (line.split([' ', '\t', ',', ';', '[', ']', '{', '}', '(', ')', '|'])).filter(|t| !t.is_empty())
}

/// Whether a line has a word, or else a character, for each column.
pub(super) fn is_as_wide(line: &str, cols: usize) -> bool {
    [line, after_label(line)]
        .into_iter()
        .any(|row| tokens(row).count() == cols || row.chars().count() == cols)
}

/// Whether enough of a line is cells that it may be a row with something else in it.
fn resembles_row(line: &str, cols: usize) -> bool {
    let (mut all, mut cells) = (0, 0);
    for token in tokens(line) {
        let marks = token.bytes().filter(|byte| b"01.#*".contains(byte)).count();
        let is_packed = marks * 2 >= token.len()
            || marks > 0 && token.len() == cols && !token.contains(char::is_alphabetic);
        all += 1;
        cells += match cell_value(token) {
            Some(_) => 1,
            None if is_packed && !(token.contains('.') && token.parse::<f64>().is_ok()) => {
                token.len()
            }
            None => 0,
        };
    }
    cells > 0 && (cells * 2 > all || all == cols || cells >= cols.max(2))
}
