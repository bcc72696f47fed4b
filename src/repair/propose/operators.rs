//! One operator for another, and a bound that is off by one.

use crate::repair::change::Change;
use crate::repair::code::{COMPARISONS, Code};
use crate::source::{Span, Splice, encloses};

const BOUND: &str = "border wrong-rule wrong-neighbours wraps-around shape-dependent";
const DECODING: &str = "unchanged markers-left not-simultaneous";

/// What is typed, what may have been meant, and how odd that slip is.
const SWAPS: &[(&str, &[(&str, u32)])] = &[
    ("<", &[("<=", 20), (">", 28), (">=", 32), ("!=", 42), ("==", 40)]),
    ("<=", &[("<", 20), (">=", 28), ("==", 26), (">", 34), ("!=", 48)]),
    (">", &[(">=", 20), ("<", 28), ("<=", 34), ("==", 38), ("!=", 42)]),
    (">=", &[(">", 20), ("<=", 28), ("==", 26), ("<", 32), ("!=", 48)]),
    ("==", &[(">=", 27), ("!=", 28), ("<=", 34), (">", 40), ("<", 42)]),
    ("!=", &[("==", 28), ("<", 44), (">", 44)]),
    ("+", &[("-", 32)]),
    ("-", &[("+", 32)]),
    ("+=", &[("-=", 38), ("=", 44)]),
    ("-=", &[("+=", 38)]),
    ("++", &[("--", 44)]),
    ("--", &[("++", 38)]),
    ("&", &[(">>", 32), ("|", 44)]),
    ("&=", &[(">>=", 26), ("|=", 34)]),
    ("|", &[("&", 44)]),
    ("|=", &[("&=", 44)]),
    (">>", &[("&", 32), ("<<", 40)]),
    ("<<", &[(">>", 32)]),
    ("<<=", &[(">>=", 28)]),
    ("%", &[("/", 34)]),
    ("%=", &[("/=", 34)]),
    ("..", &[("..=", 20)]),
    ("..=", &[("..", 20)]),
];

pub(super) fn propose(code: &Code<'_>) -> Vec<Change> {
    let mut changes = Vec::new();
    let strictness = if code.source.mentions("===") { "=" } else { "" };
    for (operation, typed) in code.operations() {
        let mut swap = |meant: &str, oddness, causes| {
            let why = format!("`{typed}` should be `{meant}`");
            changes.push(
                Change::replace(&operation.operator, meant, why, oddness)
                    .within(&operation.span)
                    .mends(causes),
            );
        };
        let is_comparison = COMPARISONS.contains(&typed);
        let loose = if is_comparison && typed.len() == 3 { &typed[..2] } else { typed };
        for &(meant, oddness) in SWAPS.iter().filter(|swap| swap.0 == loose).flat_map(|swap| swap.1)
        {
            let meant = match meant {
                "==" | "!=" => format!("{meant}{strictness}"),
                _ => meant.replacen('/', code.slips.whole_division, 1),
            };
            swap(&meant, oddness, if is_comparison { BOUND } else { DECODING });
        }
        let (Some(left), Some(right)) = (&operation.left, &operation.right) else { continue };
        if typed == "="
            && code.depth(left) == 0
            && code.depth(right) == 0
            && (code.is("number", right) || code.cell(right).is_some())
        {
            // In a declaration there is nothing to add to, and no such operation is captured.
            swap(if code.cell(left).is_some() { "|=" } else { "+=" }, 42, DECODING);
        }
        if typed == "=" && operation.operator.end == right.start && code.at(right).starts_with('+')
        {
            let why = "`=+` only stores the value; `+=` adds it";
            let span = operation.operator.start..right.start + 1;
            changes.push(Change::replace(&span, "+=", why, 12).within(&operation.span));
        }
        if matches!(typed, "%" | "%=") && code.at(right) == "2" {
            let splices = vec![
                Splice::replace(&operation.operator, typed.replace('%', ">>")),
                Splice::replace(right, "1"),
            ];
            let why = "`% 2` keeps the old state, which is the low bit; `>> 1` gives the new one";
            changes.push(Change::new(splices, why, 20).within(&operation.span).mends(DECODING));
        }
        if matches!(typed, "+" | "-") {
            let stray = left.end..right.end;
            let why = format!("`{}` is one term too many", code.at(&stray).trim());
            let oddness = if code.is("number", right) { 25 } else { 38 };
            changes.push(
                Change::replace(&stray, "", why, oddness).within(&operation.span).mends(BOUND),
            );
        }
    }
    for span in code.all("value").into_iter().filter(|span| may_be_off_by_one(code, span)) {
        // A bound is more often off where it is used than where it is named.
        let is_named = code.operations().any(|(found, operator)| {
            operator == "=" && found.right.as_ref().is_some_and(|right| encloses(right, span))
        });
        let oddness = if is_named || code.is("initial", span) { 48 } else { 45 };
        for sign in ["+", "-"] {
            let why = format!("`{}` is off by one", code.at(span));
            changes.push(
                Change::new(vec![Splice::insert(span.end, format!(" {sign} 1"))], why, oddness)
                    .within(span)
                    .mends(BOUND),
            );
        }
    }
    changes
}

/// A number that serves as a bound, an index or an argument, and has no constant of its own to change.
fn may_be_off_by_one(code: &Code<'_>, span: &Span) -> bool {
    let is_number = (code.is("name", span) && code.depth(span) == 0) || code.is("size", span);
    let is_operand = code.operations().any(|(operation, operator)| {
        let is_own =
            [&operation.left, &operation.right].iter().any(|side| side.as_ref() == Some(span));
        // `i < n - 1` says the same as `i + 1 < n`, so the right side is enough.
        is_own
            && !((COMPARISONS.contains(&operator) || operator.starts_with(".."))
                && operation.right.as_ref() == Some(span))
    });
    is_number && !is_operand && !code.facts.spans("table").any(|table| encloses(table, span))
}
