//! Boards with a row on each line: digits, separated values or art, under an optional size line.

use super::cells::{self, Cells, is_art, is_value};
use super::{BadText, Origin, filled_lines, offset};
use crate::board::Answer;
use crate::board::MAX_SIDE;

pub(super) fn read(text: &str, origin: Origin) -> Result<Answer, BadText> {
    let mut lines = filled_lines(text);
    let first = lines.next().ok_or_else(|| cells::empty(0))?;
    let plain = || read_rows(text, filled_lines(text), origin);
    let Some((a, b)) = header(first) else {
        return plain()?.finish();
    };
    let below = match read_rows(text, lines, origin) {
        Ok(cells) if cells.size() == (0, 0) => Err(cells::empty(offset(text, first))),
        Ok(cells) if cells.size() == (a, b) || cells.size() == (b, a) => Ok(cells),
        Ok(cells) => Err(misfit(offset(text, first), (a, b), cells.size())),
        Err(fault) => Err(fault),
    };
    match (below, origin) {
        // `1 2` over `0 1` may be a size line and one row, or two rows with a stray 2. Both are
        // wrong answers to a 2 x 2 board, and the second says more about the mistake.
        (Ok(cells), Origin::Output(size)) if size == (cells.size().0 + 1, cells.size().1) => {
            plain().unwrap_or(cells).finish()
        }
        (Ok(cells), _) => cells.finish(),
        (Err(_), _) if a <= 1 && b <= 1 => plain()?.finish(),
        (Err(fault), Origin::Output((_, 2))) => plain().map_err(|_| fault)?.finish(),
        (Err(fault), _) => Err(fault),
    }
}

/// Two whole numbers, which may be a size or a first row.
pub(super) fn header(line: &str) -> Option<(usize, usize)> {
    let mut numbers = fields(line).map(|field| {
        let plain = field == "0" || field.starts_with(|c| matches!(c, '1'..='9'));
        field.parse().ok().filter(|_| plain)
    });
    let size = (numbers.next()??, numbers.next()??);
    numbers.next().is_none().then_some(size)
}

fn misfit(at: usize, (a, b): (usize, usize), (rows, cols): (usize, usize)) -> BadText {
    if a.max(b) > MAX_SIDE {
        return cells::too_large(at, &format!("{a} x {b}"));
    }
    BadText::new(
        at,
        format!("the size line says {a} x {b}, but the rows below it are {rows} x {cols}"),
        "correct the size line or remove it; if it is a row, its cells must be 0 or 1",
    )
}

/// The values of a line. One separator serves a whole line, so `0,1;1,0` is not four cells.
pub(super) fn fields(line: &str) -> impl Iterator<Item = &str> {
    let separator =
        (line.bytes().find(|byte| matches!(byte, b',' | b';' | b'\t'))).map_or(' ', char::from);
    (line.strip_suffix([',', ';']).unwrap_or(line))
        .split(separator)
        .map(|field| field.trim_matches([' ', '\t']))
        .filter(move |field| separator != ' ' || !field.is_empty())
}

/// Whether a line is cells with nothing between them, as `010`, `.#.` or `0-12` are.
pub(super) fn is_packed(line: &str) -> bool {
    let mut bytes = line.bytes().peekable();
    while let Some(byte) = bytes.next() {
        let is_sign = byte == b'-' && bytes.peek().is_some_and(u8::is_ascii_digit);
        if !(byte.is_ascii_digit() || is_art(byte) || is_sign) {
            return false;
        }
    }
    // `1.0` and `0.5` are one cell each.
    !(line.contains('.') && line.parse::<f64>().is_ok())
}

fn read_rows<'a>(
    text: &'a str,
    lines: impl Iterator<Item = &'a str> + Clone,
    origin: Origin,
) -> Result<Cells<'a>, BadText> {
    let first = lines.clone().next().unwrap_or_default();
    let mut reader = Reader {
        text,
        cells: Cells::new(text, origin),
        is_art: first.bytes().next().is_some_and(is_art) && !first.contains(['0', '1']),
        live_mark: None,
    };
    let mut previous: Option<&str> = None;
    let mut spacing = None;
    for line in lines.clone() {
        let at = offset(text, line);
        if let Some(previous) = previous.replace(line) {
            let gap = text[offset(text, previous) + previous.len()..at].matches('\n');
            let gap = gap.count();
            if *spacing.get_or_insert(gap) != gap {
                // If some line is not cells at all, that is the more useful error.
                reader.row(line)?;
                // Point just below the wider gap, which may be the first one.
                let second = lines.clone().nth(1).filter(|_| spacing > Some(gap));
                return Err(BadText::new(
                    second.map_or(at, |second| offset(text, second)),
                    "a blank line splits the rows",
                    "give one board, with no blank line inside it",
                ));
            }
        }
        reader.row(line)?;
        reader.cells.end_row(at)?;
    }
    if origin == Origin::File && reader.cells.all_live() {
        refuse_blank_cells(text, lines)?;
    }
    Ok(reader.cells)
}

/// A drawing whose dead cells are blanks would read as a smaller board of live cells.
fn refuse_blank_cells<'a>(text: &str, lines: impl Iterator<Item = &'a str>) -> Result<(), BadText> {
    let mut margin = None;
    for line in lines {
        let at = offset(text, line);
        let indent = text[..at].bytes().rev().take_while(|&b| b != b'\n').count();
        let has_gap = line.contains("  ") && !line.contains('1');
        if *margin.get_or_insert(indent) != indent || has_gap {
            return Err(BadText::new(
                at,
                "blanks seem to stand for dead cells",
                "write a dead cell as 0 or . and start all rows in one column",
            ));
        }
    }
    Ok(())
}

struct Reader<'a> {
    text: &'a str,
    cells: Cells<'a>,
    is_art: bool,
    /// The first live mark. Any other is a stray: `X` beside `O` is not two live cells.
    live_mark: Option<u8>,
}

impl<'a> Reader<'a> {
    fn row(&mut self, line: &'a str) -> Result<(), BadText> {
        let at = offset(self.text, line);
        // The usual packed row needs no look at each token.
        let marks =
            if self.is_art { self.live_mark.map(|live| (b'.', live)) } else { Some((b'0', b'1')) };
        if let Some((dead, live)) = marks
            && line.len() <= MAX_SIDE
            && line.bytes().fold(true, |all, byte| all & ((byte == dead) | (byte == live)))
        {
            self.cells.extend(line.bytes().map(|byte| byte == live));
            return Ok(());
        }
        let inside = self.cells.unquoted(line);
        let packed = inside.unwrap_or(line);
        if is_packed(packed) {
            let mut rest = packed;
            while !rest.is_empty() {
                let (token, after) = rest.split_at(1 + usize::from(rest.starts_with('-')));
                self.cell(token)?;
                self.cells.check_width(at)?;
                rest = after;
            }
            return Ok(());
        }
        for field in fields(line) {
            if field.is_empty() {
                let at = offset(self.text, field);
                return Err(BadText::new(at, "a cell is missing", "write a dead cell as 0"));
            }
            if !is_value(field) && self.cells.unquoted(field).is_none() {
                return Err(cells::other_text(self.text, culprit(line, field)));
            }
            self.cell(field)?;
            self.cells.check_width(at)?;
        }
        Ok(())
    }

    fn cell(&mut self, token: &'a str) -> Result<(), BadText> {
        match (self.is_art, token.as_bytes()) {
            (false, _) => self.cells.push_token(token)?,
            (true, b".") => self.cells.push(false),
            (true, &[mark]) if is_art(mark) && *self.live_mark.get_or_insert(mark) == mark => {
                self.cells.push(true);
            }
            (true, _) => self.cells.push_stray(token)?,
        }
        Ok(())
    }
}

/// The line from the place where it stops being a row.
fn culprit<'a>(line: &'a str, field: &'a str) -> &'a str {
    let is_cell = |c| matches!(c, '0' | '1' | '.' | '#' | '*');
    let start = offset(line, field) + field.find(|c| !is_cell(c)).unwrap_or(0);
    &line[start..]
}
