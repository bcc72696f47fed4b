//! The `x = 3, y = 3, rule = B3/S23` line of an RLE file, and the board that it sets.

use super::{BadText, cells, offset};
use crate::board::MAX_SIDE;
use crate::text;

/// The board that a header sets, and where the runs start on it.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    pub(super) rows: usize,
    pub(super) cols: usize,
    pub(super) top: i64,
    pub(super) left: i64,
}

pub(super) fn is_header(line: &str) -> bool {
    (line.strip_prefix(['x', 'X'])).is_some_and(|rest| rest.trim_ascii_start().starts_with('='))
}

/// The `(x, y)` of a `#CXRLE Pos=x,y` line.
pub(super) fn position(line: &str) -> Option<(i64, i64)> {
    let (_, rest) = line.strip_prefix("#CXRLE")?.split_once("Pos")?;
    let rest = rest.trim_ascii_start().strip_prefix('=')?;
    let (x, y) = rest.split_once(',')?;
    let number = |text: &str| text.split_ascii_whitespace().next()?.parse::<i32>().ok();
    Some((number(x)?.into(), number(y)?.into()))
}

/// Reads `line`, a slice of `text`. A size of 0 x 0 leaves the size to the runs.
pub(super) fn read(
    text: &str,
    line: &str,
    position: Option<(i64, i64)>,
) -> Result<Option<Frame>, BadText> {
    let at = offset(text, line);
    let malformed = || {
        let hint = "write it as: x = 3, y = 2, rule = B3/S23";
        BadText::new(at, "this RLE header cannot be read", hint)
    };
    let (width, rest) = number(line, "x").ok_or_else(malformed)?;
    let (height, rest) = number(rest, "y").ok_or_else(malformed)?;
    let plane = match rest {
        "" => None,
        _ => bounds(text, value(rest, "rule").ok_or_else(malformed)?)?,
    };
    let (cols, rows) = plane.unwrap_or((width, height));
    if rows.max(cols) > MAX_SIDE {
        let (rows, cols) = (text::thousands(rows as u64), text::thousands(cols as u64));
        return Err(cells::too_large(at, &format!("{rows} x {cols}")));
    }
    // Golly puts 0,0 in the middle of a bounded board, and centres a pattern that has no position.
    let half = |side: usize| (side / 2) as i64;
    let fits = (1..=cols).contains(&width) && (1..=rows).contains(&height);
    let (left, top) = match (plane, position) {
        (Some(_), Some((x, y))) => (x + half(cols), y + half(rows)),
        (Some(_), None) if fits => (half(cols) - half(width), half(rows) - half(height)),
        _ => (0, 0),
    };
    Ok((rows > 0 && cols > 0).then_some(Frame { rows, cols, top, left }))
}

/// What follows `key =`.
fn value<'a>(text: &'a str, key: &str) -> Option<&'a str> {
    let (name, rest) = text.split_once('=')?;
    (name.trim_ascii().eq_ignore_ascii_case(key)).then_some(rest.trim_ascii())
}

/// The number after `key =`, and what follows its comma.
fn number<'a>(text: &'a str, key: &str) -> Option<(usize, &'a str)> {
    let value = value(text, key)?;
    let rest = value.trim_start_matches(|c: char| c.is_ascii_digit());
    let number = side(&value[..value.len() - rest.len()])?;
    Some((number, rest.trim_start_matches([' ', '\t', ','])))
}

fn side(digits: &str) -> Option<usize> {
    let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    is_number.then(|| digits.parse().unwrap_or(usize::MAX))
}

/// Checks that `rule` is Life, and gives the width and height of its `:P` suffix.
pub(super) fn bounds(text: &str, rule: &str) -> Result<Option<(usize, usize)>, BadText> {
    let (name, suffix) = rule.split_once(':').unwrap_or((rule, ""));
    let refuse = |what: &str, hint: &str| {
        let message = format!("the rule `{}` {what}", text::clip(rule, 40));
        Err(BadText::new(offset(text, rule), message, hint))
    };
    if !is_life(name) {
        return refuse("is not Life", "only Conway's Life, B3/S23, is judged");
    }
    let mut chars = suffix.trim_ascii().chars();
    let shape = match chars.next().map(|c| c.to_ascii_uppercase()) {
        None => return Ok(None),
        Some('P') => {
            let size = chars.as_str();
            let (width, height) = size.split_once(',').unwrap_or((size, size));
            match (side(width.trim_ascii()), side(height.trim_ascii())) {
                (Some(width @ 1..), Some(height @ 1..)) => return Ok(Some((width, height))),
                _ => "a plane with no fixed size",
            }
        }
        Some('T') => "a torus",
        Some('K') => "a Klein bottle",
        Some('C') => "a cross-surface",
        Some('S') => "a sphere",
        Some(_) => "an unknown kind of board",
    };
    refuse(
        &format!("is for {shape}"),
        "cells outside a board are dead here: remove the suffix, or write :Pwidth,height",
    )
}

fn is_life(name: &str) -> bool {
    let name = (name.replace([' ', '\t', ',', '_'], "").replace("32", "23")).to_ascii_lowercase();
    let spellings = ["b3/s23", "b3s23", "s23/b3", "s23b3", "23/3", "life"];
    spellings.contains(&name.as_str())
}
