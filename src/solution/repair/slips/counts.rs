//! Cells that are counted as live neighbours, and are none.

use super::bounds::{extend, guard};
use crate::solution::code::{Span, encloses};
use crate::solution::repair::distinct::distinct;
use crate::solution::repair::slip::{Offers, Position};
use crate::solution::repair::view::{Chain, Code};

/// `if i >= 0: live += 1` should be `if i >= 0 and board[i][j] == 1: live += 1`.
pub(super) fn counts_dead(code: &Code<'_>, offers: &mut Offers<'_>) {
    let chains = code.chains();
    for statement in increments(code) {
        let condition = condition_of(code, &chains, statement);
        if condition.is_some_and(|chain| code.has_cell(&chain.span)) {
            continue;
        }
        let mut places = Vec::from_iter(condition.and_then(|chain| summed_indices(code, chain)));
        places.extend(code.index_pairs(statement.start).into_iter().take(3));
        let extensible = condition.filter(|chain| !chain.has_or() || !chain.groups.is_empty());
        for [row, col] in places {
            for board in code.boards(statement.start) {
                let test = format!("{board}[{row}][{col}] == 1");
                match extensible {
                    Some(chain) => extend(offers, chain, false, &test),
                    None => guard(offers, statement, &test),
                };
            }
        }
    }
}

/// The statements that add 1 to a counter.
fn increments<'c>(code: &'c Code<'_>) -> Vec<&'c Span> {
    let ones = code.additions().filter(|found| matches!(code.at(&found.right), "" | "1"));
    ones.filter_map(|found| code.innermost("statement", &found.span)).collect()
}

/// The condition of the innermost `if` round a statement.
fn condition_of<'c>(code: &Code<'_>, chains: &'c [Chain], statement: &Span) -> Option<&'c Chain> {
    let branch = code.innermost("if", statement)?;
    let mut earlier = chains.iter().filter(|chain| chain.span.end <= statement.start);
    earlier.find(|chain| code.innermost("if", &chain.span) == Some(branch))
}

/// `i + di` and `j + dj`, if a condition has just two different sums.
fn summed_indices<'a>(code: &Code<'a>, chain: &Chain) -> Option<[&'a str; 2]> {
    let sums =
        code.operations.iter().filter(|it| it.sign == "+" && encloses(&chain.span, &it.span));
    distinct(sums.map(|sum| code.at(&sum.span))).try_into().ok()
}

/// Two loops over the 3 by 3 square should start with `if i == 0 and j == 0: continue`.
pub(super) fn counts_itself(code: &Code<'_>, offers: &mut Offers<'_>) {
    skip_centre(code, offers);
    subtract_centre(code, offers);
}

fn skip_centre(code: &Code<'_>, offers: &mut Offers<'_>) {
    let [and, or] = code.spelling.and_or;
    let chains = code.chains();
    for (inner, body) in code.with("loop", "body") {
        let counts = code.operations.iter().any(|it| it.counts && encloses(body, &it.span));
        if !counts || code.has_loop(body) {
            continue;
        }
        let Some(&outer) = code.around("loop", inner).get(1) else { continue };
        let Some(row) = loop_index(code, outer) else { continue };
        let Some(col) = loop_index(code, inner) else { continue };
        let Some(&first) = code.steps_of(body).first() else { continue };
        // The test for the centre may be there, and wrong.
        let may_be_attempt = |chain: &&Chain| {
            chain.terms.len() <= 2
                && encloses(body, &chain.span)
                && !code.at(&chain.span).contains(['[', '<', '>'])
                && (code.mentions(&chain.span, row) || code.mentions(&chain.span, col))
        };
        // The loops run over offsets, or else over places round the cell's own.
        let mut centres = vec![["0", "0"]];
        centres.extend(code.index_pairs(outer.start).into_iter().take(3));
        for [centre_row, centre_col] in centres {
            let is_centre = format!("{row} == {centre_row} {and} {col} == {centre_col}");
            let is_other = format!("{row} != {centre_row} {or} {col} != {centre_col}");
            offers.put(Position::Before, first, &code.spelling.guarded(&is_centre, "continue"));
            for attempt in chains.iter().filter(may_be_attempt) {
                offers.instead(&attempt.span, &is_centre).rarity(42);
                offers.instead(&attempt.span, &is_other).rarity(42);
            }
        }
    }
}

/// The name of a loop's variable, if that is a number.
fn loop_index<'a>(code: &Code<'a>, whole: &Span) -> Option<&'a str> {
    let mut inside = code.variables.iter().filter(|variable| encloses(whole, &variable.span));
    let variable = inside.find(|variable| code.in_loop_head(&variable.span))?;
    (code.depth(&variable.span) == 0).then_some(variable.name)
}

/// `live = 0` should be `live = -board[i][j]`.
fn subtract_centre(code: &Code<'_>, offers: &mut Offers<'_>) {
    for counter in &code.variables {
        let Some(zero) = &counter.initial else { continue };
        let is_counted = || code.additions().any(|found| code.at(&found.left) == counter.name);
        if code.at(zero) != "0" || !code.is_edited(zero) || !is_counted() {
            continue;
        }
        for cell in possible_centres(code, zero.start).iter().take(3) {
            let why = "the cell counts itself as a neighbour, so it has to be taken off";
            offers.replace(zero, format!("-{cell}")).why(why).rarity(35);
        }
    }
}

/// The cells that can be read at an offset: first those that the code has, then new ones.
fn possible_centres(code: &Code<'_>, at: usize) -> Vec<String> {
    let known = code.cells().into_iter().filter(|(cell, _)| code.can_move(cell, at));
    let known = known.map(|(cell, _)| code.at(cell).to_owned());
    let new = code.boards(at).into_iter().zip(code.index_pairs(at));
    let new = new.map(|(board, [row, col])| format!("{board}[{row}][{col}]"));
    distinct(known.chain(new))
}
