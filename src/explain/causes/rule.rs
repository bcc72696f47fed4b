//! Right counts under another rule, which is read off the answers.

use super::{Cause, Evidence, Pairing, Suspect, Variant};
use crate::explain::evidence::{Table, middle_and_neighbours};
use crate::explain::model::Model;
use crate::rules::Rule;
use crate::text;

pub(super) static WRONG_RULE: Cause = Cause {
    id: "wrong-rule",
    advice,
    suspects: |evidence| inferred(evidence).into_iter().collect(),
    mutants,
    pairing: Pairing::Forms(|evidence| {
        inferred(evidence).into_iter().chain(mutants(evidence.variant)).collect()
    }),
};

fn advice(Variant { rule, .. }: Variant) -> String {
    let reminder = match rule {
        Rule::LIFE => {
            " A live cell survives with 2 or 3 neighbours, and a dead cell is born with exactly 3."
        }
        _ => "",
    };
    format!(
        "The counting is right, so look at the conditions after it: a threshold, `==` typed for `=`, \
        or missing parentheses.{reminder}"
    )
}

/// Every rule that differs from the right one at one count.
fn mutants(variant: Variant) -> Vec<Suspect> {
    let changed = |cell| {
        Rule::from_fn(|live, count| variant.rule.next(live, count) != ((live, count) == cell))
    };
    let cells = [false, true].into_iter().flat_map(|live| (0..=8).map(move |count| (live, count)));
    cells.map(|cell| suspect(variant, changed(cell))).collect()
}

fn inferred(evidence: &Evidence) -> Option<Suspect> {
    let kind = |(live, count): (bool, u8)| 9 * usize::from(live) + usize::from(count);
    let mut table = Table::new(18);
    for (pattern, result) in evidence.inner_patterns()?.0.into_iter().enumerate() {
        if result.is_some_and(|live| !table.agrees(kind(middle_and_neighbours(pattern)), live)) {
            return None;
        }
    }
    let right = evidence.variant.rule;
    let rule = Rule::from_fn(|live, count| {
        table.0[kind((live, count))].unwrap_or(right.next(live, count))
    });
    // If no result depends on the count, nothing shows that the program counts.
    let counts = [false, true].into_iter().any(|live| (1..9).contains(&rule.counts(live).count()));
    (counts && rule != right).then(|| suspect(evidence.variant, rule))
}

fn suspect(variant: Variant, rule: Rule) -> Suspect {
    let right = variant.rule;
    let changes = [
        (true, true, "survives"),
        (true, false, "dies"),
        (false, true, "is born"),
        (false, false, "is not born"),
    ];
    let differences = changes.into_iter().filter_map(|(live, result, verb)| {
        let differs =
            |&count: &u8| rule.next(live, count) == result && right.next(live, count) != result;
        let counts: Vec<u8> = (0..=8).filter(differs).collect();
        (!counts.is_empty()).then(|| format!("{} {verb}", cell_kind(live, &counts)))
    });
    let name = if right == Rule::LIFE { "Life" } else { "the rule to follow" };
    let summary =
        format!("{}: this is {rule}, and {name} is {right}", text::list(differences, "and"));
    Suspect::exact(summary, Model { rule, ..Model::right(variant) })
}

/// "a live cell with 4 or 5 neighbours".
pub(crate) fn cell_kind(live: bool, counts: &[u8]) -> String {
    let (state, plural) =
        (if live { "live" } else { "dead" }, if counts == [1] { "" } else { "s" });
    format!("a {state} cell with {} neighbour{plural}", text::list(counts, "or"))
}
