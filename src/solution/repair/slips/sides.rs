//! The board's height for its width, and a list for its length.

use crate::solution::code::{Span, Splice, encloses};
use crate::solution::repair::distinct::distinct;
use crate::solution::repair::slip::Offers;
use crate::solution::repair::view::Code;

/// The board's height for its width or the other way round, in one place or wherever it bounds them.
pub(super) fn sides(code: &Code<'_>, offers: &mut Offers<'_>) {
    for (size, object) in code.with("size", "object") {
        let (splice, [is, needed]) = match code.subscript(object) {
            Some((board, _)) => (Splice::replace(object, code.at(board)), ["columns", "rows"]),
            None if code.depth(object) == 2 => {
                (Splice::insert(object.end, "[0]"), ["rows", "columns"])
            }
            None => continue,
        };
        offers.add([splice]).within(size).why(format!(
            "`{}` is the number of {is}, and the number of {needed} is needed",
            code.at(size)
        ));
    }
    let uses = side_uses(code);
    for typed in distinct(uses.iter().map(|span| code.at(span))) {
        let own: Vec<_> = uses.iter().copied().filter(|span| code.at(span) == typed).collect();
        let other = 1 - code.side(own[0]).unwrap_or(0);
        let sure = own.iter().filter(|span| code.axis_bounded(span) == Some(other));
        let unsure: Vec<_> = own
            .iter()
            .filter(|span| code.axis_bounded(span).is_none() && !code.is("initial", span))
            .take(5)
            .collect();
        let meant = |span: &Span| {
            code.sides(span.start, code.boards(span.start).first().unwrap_or(&""), other).pop()
        };
        for chosen in 0..1u32 << unsure.len() {
            let more = unsure
                .iter()
                .enumerate()
                .filter(|(bit, _)| chosen >> bit & 1 == 1)
                .map(|found| *found.1);
            let splices = sure
                .clone()
                .chain(more)
                .filter_map(|span| Some(Splice::replace(span, meant(span)?)));
            let why = format!("`{typed}` is used for both sides, and a board need not be square");
            offers.add(splices).why(why).rarity(30 + chosen.count_ones());
        }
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

/// `for r in rows`, `range(board)` and `i < board`.
pub(super) fn sizes_for_lists(code: &Code<'_>, offers: &mut Offers<'_>) {
    let Some(size) = code.spelling.size else { return };
    for (list, count_to) in
        code.all("list").into_iter().filter_map(|list| Some((list, code.spelling.count_to?)))
    {
        if code.side(list).is_some() && (code.is("name", list) || code.is("size", list)) {
            offers
                .fill(list, count_to)
                .why(format!("`{}` is a number, and a loop needs a range", code.at(list)))
                .rarity(14);
        } else if code.is("name", list) || code.subscript(list).is_some() {
            offers
                .fill(list, &count_to.replace("{from}", size))
                .why("this gives the items, and their indices are needed")
                .rarity(28);
        }
    }
    for span in code
        .all("value")
        .into_iter()
        .filter(|span| code.depth(span) > 0 && code.around("size", span).is_empty())
    {
        let is_bound = code
            .operations
            .iter()
            .any(|found| found.right == *span && found.sign.starts_with(['<', '>']));
        if is_bound || (code.word_before(span) == "(" && code.in_loop_head(span)) {
            offers
                .fill(span, size)
                .why(format!("`{}` is a list, and its length is needed", code.at(span)))
                .rarity(26);
        }
    }
}
