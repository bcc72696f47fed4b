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
use crate::board::{Answer, Board};
use crate::rules::Variant;

/// How many of the last pieces are kept.
const KEPT: usize = 256;

/// The last few hundred boards in a program's output, of any size, in order.
pub(crate) fn boards_among_text(bytes: &[u8], size: (usize, usize)) -> Vec<Board> {
    let text = undecorated(decode_lossy(bytes));
    let pieces = cut_into_pieces(&text, size);
    let sure_pieces = pieces.iter().rev().filter(|piece| piece.kind != Kind::Doubtful);
    let parts = sure_pieces.flat_map(|piece| piece.parts_from_last(&text, size));
    let mut boards = Vec::new();
    for part in parts.take(KEPT) {
        if let Ok(Answer::Board(board)) = strictly(part, size, None) {
            boards.push(board);
        }
    }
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
    let Some(piece) = cut_into_pieces(&text, size).pop_back() else {
        return whole;
    };
    let part = piece.parts_from_last(&text, size)[0];
    let output = match piece.kind {
        Kind::Doubtful => Err(cells::other_text(&text, part)),
        _ => strictly(part, size, None).map_err(|fault| fault.shifted(offset(&text, part))),
    };
    output.unwrap_or_else(|fault| Answer::unreadable(fault.brief(&text)))
}

/// A stretch of the text that looks like one board, or like several with nothing between them.
struct Piece {
    kind: Kind,
    range: Range<usize>,
}

impl Piece {
    /// The text of each board in it, from the last to the first. Never empty.
    fn parts_from_last<'a>(&self, text: &'a str, size: (usize, usize)) -> Vec<&'a str> {
        let whole = &text[self.range.clone()];
        if !matches!(self.kind, Kind::Rows | Kind::ListRows) {
            return vec![whole];
        }
        let (rows, _) = size;
        let lines = whole.lines().count();
        // Each board may have a size line.
        for height in [rows + 1, rows] {
            if height > 0 && lines.is_multiple_of(height) {
                let parts = blocks_from_last(whole, height);
                if parts.iter().all(|part| has_size(part, size)) {
                    return parts;
                }
            }
        }
        vec![whole]
    }
}

/// Cuts a text into blocks of `height` lines, and gives the last [`KEPT`] of them.
fn blocks_from_last(text: &str, height: usize) -> Vec<&str> {
    let first_lines = text.lines().rev().skip(height - 1).step_by(height);
    let mut blocks = Vec::new();
    let mut end = text.len();
    for line in first_lines.take(KEPT) {
        let start = offset(text, line);
        blocks.push(&text[start..end]);
        end = start;
    }
    blocks
}

fn has_size(text: &str, size: (usize, usize)) -> bool {
    match strictly(text, size, None) {
        Ok(Answer::Board(board)) => board.size() == size,
        Ok(Answer::Marked(marked)) => marked.size() == size,
        _ => false,
    }
}

/// The last [`KEPT`] pieces of a text, in order. `size` is that of the expected board.
fn cut_into_pieces(text: &str, size: (usize, usize)) -> VecDeque<Piece> {
    let mut cutter = Cutter { text, size, pieces: VecDeque::new(), lines_of_words: 0 };
    let mut rest = text.trim_ascii_start();
    while !rest.is_empty() {
        let taken = cutter.take_line(rest);
        rest = rest[taken..].trim_ascii_start();
    }
    cutter.pieces
}

struct Cutter<'a> {
    text: &'a str,
    size: (usize, usize),
    pieces: VecDeque<Piece>,
    /// How many lines in a row have had one word for each column, such as `dead live dead`.
    lines_of_words: usize,
}

impl Cutter<'_> {
    /// Notes the pieces that start in the first line of `rest`. Returns how many bytes it has dealt
    /// with, since RLE and lists can run over several lines.
    fn take_line(&mut self, rest: &str) -> usize {
        let mut line_end = end_of_line(rest, 0);
        if let Some(rle) = rle_in_line(rest, line_end) {
            self.push(Kind::Closed, &rest[rle.clone()]);
            return rle.end;
        }
        let mut start = 0;
        while let Some(list) = nested_list(rest, start..line_end) {
            start = list.end;
            self.push(Kind::Closed, &rest[list]);
            if start > line_end {
                line_end = end_of_line(rest, start);
            }
        }
        let is_whole_line = start == 0;
        self.take_row(rest[start..line_end].trim_ascii(), is_whole_line);
        line_end
    }

    /// `line` is what is left of a line after its lists.
    fn take_row(&mut self, line: &str, is_whole_line: bool) {
        let (rows, cols) = self.size;
        let follows_rows = self.pieces.back().is_some_and(|piece| piece.kind == Kind::Rows);
        if let Some((kind, row)) = looks::row_in(line, cols, follows_rows) {
            self.lines_of_words = 0;
            let is_bare_row = kind != Kind::Doubtful && is_whole_line && row.len() == line.len();
            if is_bare_row {
                self.push_or_join(kind, row);
            } else {
                self.push(kind, row);
            }
        } else if looks::is_as_wide(line, cols) {
            self.lines_of_words += 1;
            if self.lines_of_words >= rows.max(2) {
                self.push(Kind::Doubtful, line);
            }
        } else {
            self.lines_of_words = 0;
        }
    }

    /// Joins a row to the last piece if that is of its kind and ends on the line above.
    fn push_or_join(&mut self, kind: Kind, row: &str) {
        let start = offset(self.text, row);
        if let Some(last) = self.pieces.back_mut()
            && last.kind == kind
            && self.text[last.range.end..start].trim_matches([' ', '\t', '\r']) == "\n"
        {
            last.range.end = start + row.len();
        } else {
            self.push(kind, row);
        }
    }

    fn push(&mut self, kind: Kind, part: &str) {
        if self.pieces.len() == KEPT {
            self.pieces.pop_front();
        }
        let start = offset(self.text, part);
        self.pieces.push_back(Piece { kind, range: start..start + part.len() });
    }
}

fn end_of_line(text: &str, from: usize) -> usize {
    text[from..].find('\n').map_or(text.len(), |length| from + length)
}

/// The RLE that starts the first line of `text`, or that follows a label such as `next: ` in it.
fn rle_in_line(text: &str, line_end: usize) -> Option<Range<usize>> {
    let rle_at = |start: usize| {
        let length = rle_length(&text[start..], &text[start..line_end])?;
        Some(start..start + length)
    };
    rle_at(0).or_else(|| rle_at(text[..line_end].find(": ")? + 2))
}

/// The length of the RLE that starts `text`, whose first line is `first_line`.
fn rle_length(text: &str, first_line: &str) -> Option<usize> {
    let has_header = rle_header::is_header(first_line);
    let is_rle = has_header || (is_line_of_runs(first_line, false) && rle::is_rle(first_line));
    if !is_rle {
        return None;
    }
    // `x = 1, y = 2` alone is more likely a debug print.
    let counts_alone = !has_header || first_line.contains("rule");
    let mut length = counts_alone.then_some(first_line.len());
    let body = text.lines().skip(has_header.into());
    for line in body.take_while(|line| is_line_of_runs(line, has_header)) {
        if let Some(end) = line.find('!') {
            return Some(offset(text, line) + end + 1);
        }
        length = Some(offset(text, line) + line.len());
    }
    length
}

/// Below a header, garbled runs count too, so that they are reported and not skipped.
fn is_line_of_runs(line: &str, has_header: bool) -> bool {
    let runs = line.split('!').next().unwrap_or_default().trim_ascii();
    let has_only_runs = runs.bytes().all(|byte| b"0123456789bo.Axy$ \t".contains(&byte));
    let is_sound = has_only_runs && line.contains(['b', 'o', '$', '!']);
    let is_garbled = has_header && line.contains(['$', '!']) && !runs.contains(' ');
    is_sound || is_garbled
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
