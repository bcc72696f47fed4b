//! Boards printed among other text.
//!
//! The text is cut into pieces that look like boards, and each piece is read strictly. A doubtful
//! line is a piece too. Otherwise a garbled last answer would be skipped, and a board printed
//! before it could be accepted in its place.

use std::collections::VecDeque;
use std::ops::Range;

use super::decoration::undecorated;
use super::lists::{self, CLOSERS, OPENERS};
use super::looks::{self, Kind};
use super::output::strictly;
use super::{cells, decode_lossy, offset, read_output, rle, rle_header};
use crate::board::Answer;
use crate::board::Board;
use crate::rules::Variant;

/// How many of the last pieces are kept.
const KEPT: usize = 256;

/// The last few hundred boards in a program's output, of any size, in order.
pub(crate) fn boards_among_text(bytes: &[u8], size: (usize, usize)) -> Vec<Board> {
    let text = undecorated(decode_lossy(bytes));
    let mut boards: Vec<Board> = (pieces(&text, size).iter().rev())
        .filter(|piece| piece.kind != Kind::Doubtful)
        .flat_map(|piece| piece.parts_from_last(&text, size))
        .take(KEPT)
        .filter_map(|part| match strictly(part, size, None) {
            Ok(Answer::Board(board)) => Some(board),
            _ => None,
        })
        .collect();
    boards.reverse();
    boards
}

/// The last thing in a program's output that looks like a board, however wrong it is.
pub(crate) fn last_board(variant: Variant, bytes: &[u8], size: (usize, usize)) -> Answer {
    let whole = read_output(variant, bytes, size);
    if matches!(&whole, Answer::Board(board) if board.size() == size) {
        return whole;
    }
    let text = undecorated(decode_lossy(bytes));
    let Some(piece) = pieces(&text, size).pop_back() else {
        return whole;
    };
    let part = piece.parts_from_last(&text, size)[0];
    let output = match piece.kind {
        Kind::Doubtful => Err(cells::other_text(&text, part)),
        _ => strictly(part, size, None).map_err(|fault| fault.shifted(offset(&text, part))),
    };
    output.unwrap_or_else(|fault| Answer::unreadable(fault.brief(&text)))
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
        let fits = |part: &&str| match strictly(part, size, None) {
            Ok(Answer::Board(board)) => board.size() == size,
            Ok(Answer::Marked(marked)) => marked.size() == size,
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
    let add = |pieces: &mut VecDeque<Piece>, kind, part: &str, may_continue: bool| {
        let range = offset(text, part)..offset(text, part) + part.len();
        if let Some(last) = pieces.back_mut()
            && may_continue
            && last.kind == kind
            && matches!(text[last.range.end..range.start].trim_matches([' ', '\t', '\r']), "\n")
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
    let mut lines_of_words = 0;
    while !rest.is_empty() {
        let mut line_end = rest.find('\n').unwrap_or(rest.len());
        let mut start = 0;
        let label = rest[..line_end].find(": ").map(|colon| colon + 2);
        if let Some(rle) = ([0].into_iter().chain(label))
            .find_map(|at| Some(at..at + rle_length(&rest[at..], &rest[at..line_end])?))
        {
            let end = rle.end;
            add(&mut pieces, Kind::Closed, &rest[rle], false);
            rest = rest[end..].trim_ascii_start();
            continue;
        }
        while let Some(list) = nested_list(rest, start..line_end) {
            start = list.end;
            add(&mut pieces, Kind::Closed, &rest[list], false);
            if start > line_end {
                line_end = rest[start..].find('\n').map_or(rest.len(), |n| start + n);
            }
        }
        let line = rest[start..line_end].trim_ascii();
        let follows_rows = pieces.back().is_some_and(|piece| piece.kind == Kind::Rows);
        if let Some((kind, row)) = looks::row_in(line, size.1, follows_rows) {
            let continues = kind != Kind::Doubtful && start == 0 && row.len() == line.len();
            add(&mut pieces, kind, row, continues);
            lines_of_words = 0;
        } else if looks::is_as_wide(line, size.1) {
            // Such as `dead live dead`, for as many lines as the board has rows.
            lines_of_words += 1;
            if lines_of_words >= size.0.max(2) {
                add(&mut pieces, Kind::Doubtful, line, false);
            }
        } else {
            lines_of_words = 0;
        }
        rest = rest[line_end..].trim_ascii_start();
    }
    pieces
}

/// The length of the RLE that starts `text`, whose first line is `line`.
fn rle_length(text: &str, line: &str) -> Option<usize> {
    let has_header = rle_header::is_header(line);
    let is_runs = |line: &&str| {
        let runs = line.split('!').next().unwrap_or_default().trim_ascii();
        let is_sound = runs.bytes().all(|byte| b"0123456789bo.Axy$ \t".contains(&byte));
        let is_broken = has_header && line.contains(['$', '!']) && !runs.contains(' ');
        is_sound && line.contains(['b', 'o', '$', '!']) || is_broken
    };
    if !(has_header || is_runs(&line) && rle::is_rle(line)) {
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
