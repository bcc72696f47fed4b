//! The board's height for its width, and a list for its length.

use crate::solution::code::{Span, Splice, encloses};
use crate::solution::repair::distinct::distinct;
use crate::solution::repair::slip::Offers;
use crate::solution::repair::view::Code;

/// Every subset of the uses in doubt is tried, so they have to be few.
const MOST_IN_DOUBT: usize = 5;

/// `cols = len(board)` should be `cols = len(board[0])`, or `j < rows` should be `j < cols`.
pub(super) fn sides(code: &Code<'_>, offers: &mut Offers<'_>) {
    measure_other_side(code, offers);
    let uses = side_uses(code);
    for typed in distinct(uses.iter().map(|span| code.at(span))) {
        let alike: Vec<_> = uses.iter().copied().filter(|span| code.at(span) == typed).collect();
        tell_sides_apart(code, offers, &alike);
    }
}

fn measure_other_side(code: &Code<'_>, offers: &mut Offers<'_>) {
    for (size, object) in code.with("size", "object") {
        let (splice, measured, needed) = match code.subscript(object) {
            Some((board, _)) => (Splice::replace(object, code.at(board)), "columns", "rows"),
            None if code.depth(object) == 2 => {
                (Splice::insert(object.end, "[0]"), "rows", "columns")
            }
            None => continue,
        };
        let text = code.at(size);
        let why =
            format!("`{text}` is the number of {measured}, and the number of {needed} is needed");
        offers.add([splice]).within(size).why(why);
    }
}

/// Puts the other side in place of those `uses` of one side that bound the other axis, or may do.
fn tell_sides_apart(code: &Code<'_>, offers: &mut Offers<'_>, uses: &[&Span]) {
    let other_axis = 1 - code.side(uses[0]).unwrap_or(0);
    let mut wrong = Vec::new();
    let mut in_doubt = Vec::new();
    for &span in uses {
        match code.axis_bounded(span) {
            Some(axis) if axis == other_axis => wrong.push(span),
            None if !code.is("initial", span) => in_doubt.push(span),
            _ => {}
        }
    }
    in_doubt.truncate(MOST_IN_DOUBT);
    let mend = |span: &Span| {
        let meant = code.sides(span.start, code.first_board(span.start), other_axis).pop()?;
        Some(Splice::replace(span, meant))
    };
    let why =
        format!("`{}` is used for both sides, and a board need not be square", code.at(uses[0]));
    // Each bit of `subset` stands for one use in doubt.
    for subset in 0..1u32 << in_doubt.len() {
        let chosen = (0..in_doubt.len()).filter(|bit| subset >> bit & 1 == 1);
        let spans = wrong.iter().copied().chain(chosen.map(|bit| in_doubt[bit]));
        offers.add(spans.filter_map(mend)).why(&why).rarity(30 + subset.count_ones());
    }
}

/// The places where a side of the board is read.
pub(super) fn side_uses<'c>(code: &'c Code<'_>) -> Vec<&'c Span> {
    let mut uses = [code.uses(), code.all("size")].concat();
    uses.retain(|span| {
        code.side(span).is_some()
            && code.writes().all(|left| !encloses(left, span))
            && !code.is("declared", span)
    });
    uses.sort_by_key(|span| span.start);
    uses
}

/// `for r in rows` should be `for r in range(rows)`, and `i < board` should be `i < len(board)`.
pub(super) fn sizes_for_lists(code: &Code<'_>, offers: &mut Offers<'_>) {
    let Some(size) = code.spelling.size else { return };
    if let Some(count_to) = code.spelling.count_to {
        missing_ranges(code, offers, count_to, size);
    }
    missing_lengths(code, offers, size);
}

fn missing_ranges(code: &Code<'_>, offers: &mut Offers<'_>, count_to: &str, size: &str) {
    for list in code.all("list") {
        if code.side(list).is_some() && (code.is("name", list) || code.is("size", list)) {
            let why = format!("`{}` is a number, and a loop needs a range", code.at(list));
            offers.fill(list, count_to).why(why).rarity(14);
        } else if code.is("name", list) || code.subscript(list).is_some() {
            let why = "this gives the items, and their indices are needed";
            offers.fill(list, &count_to.replace("{from}", size)).why(why).rarity(28);
        }
    }
}

fn missing_lengths(code: &Code<'_>, offers: &mut Offers<'_>, size: &str) {
    for list in code.all("value") {
        if code.depth(list) == 0 || code.is_in("size", list) {
            continue;
        }
        let is_bound = code.operations.iter().any(|test| test.right == *list && test.orders());
        let may_end_range = code.word_before(list) == "(" && code.in_loop_head(list);
        if is_bound || may_end_range {
            let why = format!("`{}` is a list, and its length is needed", code.at(list));
            offers.fill(list, size).why(why).rarity(26);
        }
    }
}
