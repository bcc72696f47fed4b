//! Cells that are counted as live neighbours, and are none.

use super::bounds::{extend, guard};
use crate::solution::code::{Span, encloses};
use crate::solution::repair::distinct::distinct;
use crate::solution::repair::slip::{Offers, Position};
use crate::solution::repair::view::{Chain, Code};

/// The statements that add 1 to a counter, in a loop's body.
fn increments<'c>(code: &'c Code<'_>) -> Vec<&'c Span> {
    let ones = code.operations.iter().filter(|found| {
        found.counts && matches!(code.at(&found.right), "" | "1") && !code.in_loop_head(&found.span)
    });
    ones.filter_map(|found| code.around("statement", &found.span).first().copied()).collect()
}

pub(super) fn counts_dead(code: &Code<'_>, offers: &mut Offers<'_>) {
    let chains = code.chains();
    for statement in increments(code) {
        let branch = code.around("if", statement).first().copied();
        let chain = chains.iter().find(|chain| {
            branch.is_some_and(|own| {
                code.around("if", &chain.span).first() == Some(&own)
                    && chain.span.end <= statement.start
            })
        });
        if chain.is_some_and(|chain| code.cells().iter().any(|cell| encloses(&chain.span, cell.0)))
        {
            continue;
        }
        let sums = code
            .operations
            .iter()
            .filter(|f| f.sign == "+" && chain.is_some_and(|chain| encloses(&chain.span, &f.span)));
        let sums = <[&str; 2]>::try_from(distinct(sums.map(|found| code.at(&found.span)))).ok();
        for [row, col] in
            sums.into_iter().chain(code.index_pairs(statement.start).into_iter().take(3))
        {
            for board in code.boards(statement.start) {
                let test = format!("{board}[{row}][{col}] == 1");
                match chain.filter(|chain| {
                    chain.links.iter().all(|link| !link.1) || !chain.groups.is_empty()
                }) {
                    Some(chain) => extend(offers, chain, false, &test),
                    None => guard(offers, statement, &test),
                };
            }
        }
    }
}

pub(super) fn counts_itself(code: &Code<'_>, offers: &mut Offers<'_>) {
    let ([and, or], chains) = (code.spelling.and_or, code.chains());
    let variable = |own: &Span| {
        code.variables
            .iter()
            .find(|v| encloses(own, &v.span) && code.in_loop_head(&v.span))
            .filter(|v| code.depth(&v.span) == 0)
            .map(|v| v.name)
    };
    for (inner, body) in code.with("loop", "body") {
        let is_innermost = code.all("loop").iter().all(|other| !encloses(body, other));
        let counts =
            code.operations.iter().any(|found| found.counts && encloses(body, &found.span));
        let outer = code.around("loop", inner).get(1).copied().filter(|_| is_innermost && counts);
        let (Some(row), Some(col), Some(&first)) =
            (outer.and_then(variable), variable(inner), code.steps_of(body).first())
        else {
            continue;
        };
        let places = code.index_pairs(outer.unwrap_or(inner).start).into_iter().take(3);
        for [own_row, own_col] in [["0", "0"]].into_iter().chain(places) {
            let test = format!("{row} == {own_row} {and} {col} == {own_col}");
            offers.put(Position::Before, first, &code.spelling.guarded(&test, "continue"));
            // The test may be there, and wrong.
            let is_own = |chain: &&Chain| {
                chain.terms.len() <= 2
                    && encloses(body, &chain.span)
                    && !code.at(&chain.span).contains(['[', '<', '>'])
            };
            for chain in chains
                .iter()
                .filter(is_own)
                .filter(|chain| code.mentions(&chain.span, row) || code.mentions(&chain.span, col))
            {
                for test in [test.clone(), format!("{row} != {own_row} {or} {col} != {own_col}")] {
                    offers.instead(&chain.span, &test).rarity(42);
                }
            }
        }
    }
    let counters = code.variables.iter().filter(|own| {
        code.operations.iter().any(|found| {
            found.counts && code.at(&found.left) == own.name && !code.in_loop_head(&found.span)
        })
    });
    for zero in counters
        .filter_map(|own| own.initial.as_ref())
        .filter(|start| code.at(start) == "0" && code.is_edited(start))
    {
        let cells = code
            .cells()
            .into_iter()
            .filter(|cell| code.can_move(cell.0, zero.start))
            .map(|cell| code.at(cell.0).to_owned());
        let made = code
            .boards(zero.start)
            .into_iter()
            .zip(code.index_pairs(zero.start))
            .map(|(board, [row, col])| format!("{board}[{row}][{col}]"));
        for cell in distinct(cells.chain(made)).iter().take(3) {
            offers
                .replace(zero, format!("-{cell}"))
                .why("the cell counts itself as a neighbour, so it has to be taken off")
                .rarity(35);
        }
    }
}
