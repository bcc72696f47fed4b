//! Boards printed among other text.
//!
//! The text is cut into pieces that look like boards, and each piece is read strictly. What only
//! might be a board is a piece too, so that a broken last answer never uncovers an earlier one.

use std::collections::VecDeque;
use std::ops::Range;

use super::cells::{self, is_value};
use super::lists::{self, CLOSERS, OPENERS};
use super::output::strictly;
use super::{Output, cell_value, decode_lossy, offset, read_output, rle, rle_header, rows};
use crate::board::Board;

/// How many of the last pieces are kept.
const KEPT: usize = 256;

/// The last few hundred boards in a program's output, of any size, in order.
pub(crate) fn boards_among_text(bytes: &[u8], size: (usize, usize)) -> Vec<Board> {
    let text = decode_lossy(bytes);
    let mut boards: Vec<Board> = (pieces(&text, size).iter().rev())
        .filter(|piece| piece.kind != Kind::Doubtful)
        .flat_map(|piece| piece.parts_from_last(&text, size))
        .take(KEPT)
        .filter_map(|part| match strictly(part, size) {
            Ok(Output::Board(board)) => Some(board),
            _ => None,
        })
        .collect();
    boards.reverse();
    boards
}

/// The last thing in a program's output that looks like a board, however wrong it is.
pub(crate) fn last_board(bytes: &[u8], size: (usize, usize)) -> Output {
    let whole = read_output(bytes, size);
    if matches!(&whole, Output::Board(board) if board.size() == size) {
        return whole;
    }
    let text = decode_lossy(bytes);
    let Some(piece) = pieces(&text, size).pop_back() else {
        return whole;
    };
    let part = piece.parts_from_last(&text, size)[0];
    let output = match piece.kind {
        Kind::Doubtful => Err(cells::other_text(&text, part)),
        _ => strictly(part, size).map_err(|fault| fault.shifted(offset(&text, part))),
    };
    output.unwrap_or_else(|fault| Output::Unreadable(fault.brief(&text)))
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    /// Nested lists or RLE, which show where they end.
    Closed,
    /// Lines that each hold a row of values.
    Rows,
    /// Lines that each hold a row in brackets.
    ListRows,
    /// Perhaps a broken row, perhaps a remark. It is never taken for an answer.
    Doubtful,
}

struct Piece {
    kind: Kind,
    range: Range<usize>,
}

impl Piece {
    /// Splits rows that are several whole boards with nothing between them. Never empty.
    fn parts_from_last<'a>(&self, text: &'a str, size: (usize, usize)) -> Vec<&'a str> {
        let whole = &text[self.range.clone()];
        if !matches!(self.kind, Kind::Rows | Kind::ListRows) {
            return vec![whole];
        }
        let lines = whole.lines().count();
        let fits = |part: &&str| match strictly(part, size) {
            Ok(Output::Board(board)) => board.size() == size,
            Ok(Output::Marked(marked)) => marked.size() == size,
            _ => false,
        };
        // Each board may have a size line.
        for height in [size.0 + 1, size.0] {
            if height > 0 && lines.is_multiple_of(height) {
                let mut end = whole.len();
                let parts: Vec<_> = (whole.lines().rev().skip(height - 1).step_by(height))
                    .map(|line| offset(whole, line))
                    .map(|start| &whole[start..std::mem::replace(&mut end, start)])
                    .take(KEPT)
                    .collect();
                if parts.iter().all(fits) {
                    return parts;
                }
            }
        }
        vec![whole]
    }
}

fn pieces(text: &str, size: (usize, usize)) -> VecDeque<Piece> {
    let mut pieces = VecDeque::<Piece>::new();
    let mut add = |kind, part: &str, may_continue: bool| {
        let range = offset(text, part)..offset(text, part) + part.len();
        if let Some(last) = pieces.back_mut()
            && may_continue
            && last.kind == kind
            && matches!(
                text[last.range.end..range.start].trim_matches([' ', '\t', '\r']),
                "\n"
            )
        {
            last.range.end = range.end;
            return;
        }
        if pieces.len() == KEPT {
            pieces.pop_front();
        }
        pieces.push_back(Piece { kind, range });
    };
    let mut rest = text.trim_ascii_start();
    while !rest.is_empty() {
        let mut line_end = rest.find('\n').unwrap_or(rest.len());
        let mut start = 0;
        if let Some(length) = rle_length(rest, &rest[..line_end]) {
            add(Kind::Closed, &rest[..length], false);
            rest = rest[length..].trim_ascii_start();
            continue;
        }
        while let Some(list) = nested_list(rest, start..line_end) {
            start = list.end;
            add(Kind::Closed, &rest[list], false);
            if start > line_end {
                line_end = rest[start..].find('\n').map_or(rest.len(), |n| start + n);
            }
        }
        let line = rest[start..line_end].trim_ascii();
        if let Some((kind, row)) = row_in(line, size.1) {
            let continues = kind != Kind::Doubtful && start == 0 && row.len() == line.len();
            add(kind, row, continues);
        }
        rest = rest[line_end..].trim_ascii_start();
    }
    pieces
}

/// The length of the RLE that starts `text`, whose first line is `line`.
fn rle_length(text: &str, line: &str) -> Option<usize> {
    let is_runs = |line: &&str| {
        let runs = line.split('!').next().unwrap_or_default();
        let has_letter = line.contains(['b', 'o', '$', '!']);
        has_letter
            && runs
                .bytes()
                .all(|byte| b"0123456789bo.A$ \t".contains(&byte))
    };
    let has_header = rle_header::is_header(line);
    if !has_header && !(is_runs(&line.trim_ascii()) && rle::is_rle(line)) {
        return None;
    }
    // `x = 1, y = 2` alone is more likely a debug print.
    let mut length = (!has_header || line.contains("rule")).then_some(line.len());
    for line in text.lines().skip(has_header.into()).take_while(is_runs) {
        if let Some(end) = line.find('!') {
            return Some(offset(text, line) + end + 1);
        }
        length = Some(offset(text, line) + line.len());
    }
    length
}

/// The first list of lists that starts within `range`. One that never closes takes all the rest.
fn nested_list(text: &str, range: Range<usize>) -> Option<Range<usize>> {
    let is_call =
        |at: usize| text[at..].starts_with('(') && text[..at].ends_with(char::is_alphabetic);
    let start = (text[range.clone()].match_indices(OPENERS))
        .map(|(at, _)| range.start + at)
        .find(|&at| lists::is_nested(&text[at..]) && !is_call(at))?;
    let mut depth = 0;
    let length = text[start..].find(|c| {
        depth += isize::from(OPENERS.contains(&c)) - isize::from(CLOSERS.contains(&c));
        depth == 0
    });
    Some(start..length.map_or(text.len(), |length| start + length + 1))
}

/// The row that a line holds, alone or after a label, on a board `cols` wide.
fn row_in(line: &str, cols: usize) -> Option<(Kind, &str)> {
    if let Some(kind) = row_kind(line) {
        return Some((kind, line));
    }
    let tail = line.rsplit([':', '=']).next()?.trim_ascii();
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
        None => resembles_row(tail, cols).then_some(Kind::Doubtful)?,
    };
    Some((kind, tail))
}

fn row_kind(line: &str) -> Option<Kind> {
    if let Some(inside) = line.strip_prefix(OPENERS) {
        let first = lists::first_token(inside.trim_ascii_start());
        let is_row = first.is_empty() || is_value(first.trim_matches(['"', '\'']));
        return is_row.then_some(Kind::ListRows);
    }
    let has_cell = || line.contains(|c: char| c.is_ascii_alphanumeric() || "#*".contains(c));
    let is_row = rows::is_packed(line)
        || rows::fields(line).all(|field| field.is_empty() || is_value(field))
            && (has_cell() || line.len() > 1 && line.starts_with('.'));
    (is_row && !line.is_empty()).then_some(Kind::Rows)
}

/// Whether enough of a line is cells that it may be a row with something else in it.
fn resembles_row(line: &str, cols: usize) -> bool {
    let is_mark = |c: char| "01.#*".contains(c);
    let tokens = line.split(|c| " \t,;[]{}()|".contains(c));
    let (mut all, mut cells) = (0, 0);
    for token in tokens.filter(|token| !token.is_empty()) {
        let marks = token.chars().filter(|&c| is_mark(c)).count();
        let is_packed = marks * 2 >= token.chars().count() && token.parse::<f64>().is_err();
        all += 1;
        cells += usize::from(cell_value(token).is_some() || is_packed || marks == cols.max(2));
    }
    cells > 0 && (cells * 2 > all || all == cols)
}
