//! The pattern files that spell out each cell: `.cells` and Life 1.06.

use super::{BadText, Pattern, cells, filled_lines, offset, rle_header};
use crate::board::MAX_SIDE;
use crate::rules::Variant;

/// Reads `.cells`, where rows may be short and an empty line is a dead row.
pub(super) fn read_cells(text: &str) -> Result<Pattern, BadText> {
    let rows = || {
        (text.trim_ascii_end().lines().map(str::trim_ascii_end))
            .skip_while(|line| line.is_empty())
            .filter(|line| !line.trim_ascii_start().starts_with('!'))
    };
    let (mut height, mut width) = (0, 0);
    for row in rows() {
        if let Some(col) = row.find(|c| !matches!(c, '.' | 'O' | 'o' | '*')) {
            let mut fault = cells::other_text(text, &row[col..]);
            fault.hint = "in .cells, O is live, . is dead and a comment starts with !".into();
            return Err(fault);
        }
        (height, width) = (height + 1, width.max(row.len()));
        if height.max(width) > MAX_SIDE {
            return Err(cells::too_large(offset(text, row), "the pattern"));
        }
    }
    if width == 0 {
        return Err(cells::empty(0));
    }
    let mut pattern = Pattern::dead(height, width, text);
    for (number, row) in rows().enumerate() {
        for run in row.split('.').filter(|run| !run.is_empty()) {
            pattern.fill(number * width + offset(row, run), run.len());
        }
    }
    Ok(pattern)
}

/// Reads Life 1.06, an `x y` pair for each live cell, as the box around those cells.
pub(super) fn read_life_106(text: &str, variant: Variant) -> Result<Pattern, BadText> {
    for rule in filled_lines(text).filter_map(rle_header::rule_comment) {
        rle_header::bounds(text, rule, Some(variant))?;
    }
    let pairs = || {
        (filled_lines(text).filter(|line| !line.starts_with('#')))
            .map(|line| (offset(text, line), pair(line)))
    };
    let (mut left, mut top, mut right, mut bottom) = (i64::MAX, i64::MAX, i64::MIN, i64::MIN);
    for (at, pair) in pairs() {
        let hint = "Life 1.06 has the x and y of one live cell on each line, as in: -1 4";
        let (x, y) = pair.ok_or_else(|| BadText::new(at, "expected two whole numbers", hint))?;
        (left, top, right, bottom) = (left.min(x), top.min(y), right.max(x), bottom.max(y));
        if right.abs_diff(left).max(bottom.abs_diff(top)) >= MAX_SIDE as u64 {
            return Err(cells::too_large(at, "the pattern"));
        }
    }
    if left > right {
        return Err(cells::empty(0));
    }
    let (rows, cols) = ((bottom - top) as usize + 1, (right - left) as usize + 1);
    let mut pattern = Pattern::dead(rows, cols, text);
    for (x, y) in pairs().filter_map(|(_, pair)| pair) {
        pattern.fill((y - top) as usize * cols + (x - left) as usize, 1);
    }
    Ok(pattern)
}

fn pair(line: &str) -> Option<(i64, i64)> {
    let (x, y) = line.split_once([' ', '\t'])?;
    Some((x.parse().ok()?, y.trim_ascii().parse().ok()?))
}
