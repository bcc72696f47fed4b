//! A board that a person saved or pasted: find its format, and skip the titles around it.

use std::path::Path;

use super::cells::{self, is_art, is_value};
use super::lists::{self, OPENERS};
use super::source::read_whole;
use super::{
    BadText, Origin, Pattern, cell_value, decode_saved, filled_lines, offset, plaintext, rle, rows,
};
use crate::board::Answer;
use crate::board::Board;
use crate::error::{Error, Result};
use crate::rules::Variant;

pub(crate) fn read_file(path: &Path, variant: Variant) -> Result<Pattern> {
    read_pattern(&read_whole(path)?, &path.to_string_lossy(), variant)
}

pub(crate) fn read_bytes(variant: Variant, bytes: &[u8], name: &str) -> Result<Board> {
    read_pattern(bytes, name, variant).map(Pattern::into_board)
}

/// Reads a board in any format. `name` is for errors, and its extension settles doubtful formats.
/// A file that names its own rule or edges must agree with `variant`.
pub(crate) fn read_pattern(bytes: &[u8], name: &str, variant: Variant) -> Result<Pattern> {
    if bytes.starts_with(b"\x1f\x8b") {
        let name = crate::text::one_line(name);
        return Err(Error::new(format!(
            "{name}: gzip files are not read; unpack it, and save the pattern as RLE"
        )));
    }
    let text = decode_saved(bytes);
    let extension = Path::new(name).extension().unwrap_or_default();
    parse(&text, &extension.to_string_lossy().to_ascii_lowercase(), variant)
        .map_err(|fault| fault.in_file(name, &text))
}

/// Reads a board in any format from text. `extension` is in lower case, and may be empty.
pub(crate) fn parse(text: &str, extension: &str, variant: Variant) -> Result<Pattern, BadText> {
    if let Some(at) = text.find('\0') {
        let hint = "if it is UTF-16 with no byte-order mark, save it as UTF-8";
        return Err(BadText::new(at, "this file holds a NUL byte", hint));
    }
    let first = filled_lines(text).next().ok_or_else(|| cells::empty(0))?;
    let starts =
        |mark: &str| (first.get(..mark.len())).is_some_and(|s| s.eq_ignore_ascii_case(mark));
    let refused = [("#Life 1.05", "Life 1.05"), ("[M2]", "macrocell"), ("#MCell", "MCell")];
    if let Some((_, format)) = refused.into_iter().find(|(mark, _)| starts(mark)) {
        return Err(BadText::new(
            offset(text, first),
            format!("the {format} format is not read"),
            "open the pattern in Golly and save it as RLE",
        ));
    }
    let is_list = first.starts_with(OPENERS);
    if starts("#Life 1.06") {
        plaintext::read_life_106(text, variant)
    } else if first.starts_with('!') && extension != "rle" || extension == "cells" && !is_list {
        plaintext::read_cells(text)
    } else if extension == "rle" && !is_list || rle::is_rle(text) {
        rle::read(text, Origin::File, Some(variant))
    } else if matches!(extension, "lif" | "life") && !is_list {
        // Without its first line, `0 1` over `1 1` could be cells or their places.
        Err(BadText::new(
            offset(text, first),
            "this .lif file does not name its format",
            "start it with the line #Life 1.06, or save it as RLE",
        ))
    } else {
        let cleared = (extension == "csv").then(|| without_empty_rows(text)).flatten();
        let text = cleared.as_deref().unwrap_or(text);
        let body = below_titles(text);
        if extension == "csv" {
            refuse_empty_column(text, body)?;
        }
        plain(body).map(Pattern::Cells).map_err(|fault| fault.shifted(offset(text, body)))
    }
}

/// Reads a text in which every line is a row.
pub(crate) fn parse_rows(text: &str) -> Result<Board, BadText> {
    rows::read(text, Origin::File).map(board)
}

/// A spreadsheet saves an empty row as `,,`. This makes blank lines of such rows, and keeps every
/// offset. In a sheet with no 0 at all they may be rows of dead cells, so there they stay, and are
/// refused.
fn without_empty_rows(text: &str) -> Option<String> {
    let is_empty = |line: &str| line.bytes().all(|byte| b",; \r\n".contains(&byte));
    let has_zero = || text.split([',', ';', '\r', '\n']).any(|field| field == "0");
    let clear =
        |line: &str| if is_empty(line) { line.replace([',', ';'], " ") } else { line.into() };
    (filled_lines(text).any(is_empty) && has_zero())
        .then(|| text.split_inclusive('\n').map(clear).collect())
}

/// In a spreadsheet's file, a comma at the end of a row means that its last cell was left blank.
fn refuse_empty_column(text: &str, body: &str) -> Result<(), BadText> {
    match filled_lines(body).find(|row| row.ends_with([',', ';'])) {
        Some(row) if !body.trim_ascii_start().starts_with(OPENERS) => Err(BadText::new(
            offset(text, row) + row.len() - 1,
            "the last cell of this row is missing",
            "write a dead cell as 0, or remove the separator at the end",
        )),
        _ => Ok(()),
    }
}

fn plain(text: &str) -> Result<Board, BadText> {
    if !text.trim_ascii_start().starts_with(OPENERS) {
        return parse_rows(text);
    }
    let (output, rest) = lists::read(text, Origin::File)?;
    let rest = rest.trim_start_matches([';', ',']).trim_ascii_start();
    if rest.is_empty() || rest.starts_with("Output") {
        Ok(board(output))
    } else {
        Err(cells::other_text(text, rest))
    }
}

fn board(output: Answer) -> Board {
    match output {
        Answer::Board(board) => board,
        _ => unreachable!("in a file, a stray value is a fault"),
    }
}

/// The text from where the board starts. If there are only titles it is the whole text, so that
/// the error points at the first of them.
fn below_titles(text: &str) -> &str {
    for line in filled_lines(text) {
        let at = offset(text, line);
        if let Some(list) = assigned_list(line) {
            return &text[offset(text, list)..];
        } else if !is_title(line) {
            return &text[text[..at].rfind('\n').map_or(0, |end| end + 1)..];
        }
    }
    text
}

/// The list in `Input: board = [[0,1]]` or `int[][] board = {{0,1}};`.
fn assigned_list(line: &str) -> Option<&str> {
    if line.starts_with(OPENERS) {
        return None;
    }
    (line.match_indices(['=', ':']))
        .map(|(at, _)| line[at + 1..].trim_ascii_start())
        .find(|rest| lists::is_nested(rest) || rest.len() == 1 && rest.starts_with(OPENERS))
}

/// Whether a line is a title. A first row with a typing slip must not count as one, or that row
/// would be dropped in silence.
fn is_title(line: &str) -> bool {
    if line.starts_with(OPENERS) {
        return false;
    }
    let tokens = || {
        (line.split([' ', '\t', ',', ';', ':', '=', '"', '\''])).filter(|token| !token.is_empty())
    };
    let is_word = |token: &str| {
        let letters = token.trim_start_matches(['#', '/']).chars();
        let letters = letters.take_while(|c| c.is_alphabetic());
        let telling = letters.filter(|&c| c != 'b' && !(c.is_ascii() && is_art(c as u8)));
        telling.count() >= 2 && !is_value(token)
    };
    let is_cells = |token: &&str| {
        cell_value(token).is_some()
            || token.bytes().all(|byte| b"01.#*".contains(&byte))
            || token.contains('.') && token.bytes().all(is_art)
    };
    // The `#` of a comment is no cell.
    let mut cells = (tokens().skip(usize::from(line.starts_with("# ")))).filter(is_cells);
    tokens().any(is_word)
        && match (cells.next(), cells.next()) {
            _ if line.ends_with([':', '=']) => true,
            (None, _) => true,
            // `Generation 1`.
            (Some("0" | "1"), None) => {
                !line.contains([',', ';', '\t', ':', '=']) && !line.starts_with(['0', '1'])
            }
            _ => false,
        }
}
