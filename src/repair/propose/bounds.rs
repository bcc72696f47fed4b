//! The tests that keep a cell's indices on the board.

use std::collections::HashSet;

use crate::repair::code::Code;
use crate::source::Span;

/// The indices of the next cell after `at` that a test there could guard.
pub(super) fn next_indices<'c>(code: &'c Code<'_>, at: usize) -> Vec<&'c Span> {
    let function = code.functions.iter().filter(|function| function.contains(&at));
    let end = function.map(|function| function.end).min().unwrap_or(at);
    let later = code.all("subscript").into_iter().filter(|span| (at..end).contains(&span.start));
    let mut cells = later.filter_map(|span| code.cell(span)).take(3);
    cells
        .find(|cell| cell.iter().all(|index| code.can_move(index, at)))
        .map_or(Vec::new(), Vec::from)
}

/// Tests that can stand at `at`, each with its reason. With `outside`, they hold where an index is
/// off the board.
pub(super) fn tests(
    code: &Code<'_>,
    at: usize,
    indices: &[&Span],
    outside: bool,
) -> Vec<(String, String)> {
    let (sides, mut tests, mut lows) = (code.sides(at), Vec::new(), Vec::new());
    let variable = indices.iter().filter(|index| {
        !code.is("number", index) && !sides.iter().any(|side| side == code.at(index))
    });
    let mut known = HashSet::new();
    for index in variable.map(|index| code.at(index)).filter(|index| known.insert(*index)) {
        let cast = code.facts.each("cast").find(|(cast, _)| code.at(cast) == index);
        let (index, term) = match cast.and_then(|(_, found)| found.get("plain")) {
            Some(plain) => (code.at(plain), format!("({index})")),
            None => (index, index.into()),
        };
        let before = index.strip_suffix('1').and_then(|rest| rest.trim_end().strip_suffix('-'));
        let low = match (before, outside) {
            (Some(base), false) => format!("{} > 0", base.trim_end()),
            (_, false) => format!("{index} >= 0"),
            (_, true) => format!("{index} < 0"),
        };
        lows.push(low.clone());
        tests.push((low, format!("nothing keeps `{index}` from going below 0")));
        for side in &sides {
            let high = format!("{term} {} {side}", if outside { ">=" } else { "<" });
            tests.push((high, format!("nothing keeps `{index}` below `{side}`")));
        }
    }
    let both = lows.join(&format!(" {} ", code.slips.and_or[usize::from(outside)]));
    tests.extend(
        (lows.len() == 2).then(|| (both, "nothing keeps the indices from going below 0".into())),
    );
    tests
}
