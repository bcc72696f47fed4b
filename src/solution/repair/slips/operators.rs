//! One operator for another, and a bound that is off by one.

use crate::solution::code::{Span, Splice, encloses};
use crate::solution::repair::slip::Offers;
use crate::solution::repair::view::{Code, link};
use crate::text::regex;

/// What is typed, what may have been meant, and how rare that slip is.
const SWAPS: &[(&str, &[(&str, u32)])] = &[
    ("<", &[("<=", 20), (">", 28), (">=", 32), ("!=", 42), ("==", 40)]),
    ("<=", &[("<", 20), (">=", 28), ("==", 26), (">", 34), ("!=", 48)]),
    (">", &[(">=", 20), ("<", 28), ("<=", 34), ("==", 38), ("!=", 42)]),
    (">=", &[(">", 20), ("<=", 28), ("==", 26), ("<", 32), ("!=", 48)]),
    ("==", &[(">=", 27), ("!=", 28), ("<=", 34), (">", 40), ("<", 42)]),
    ("!=", &[("==", 28), ("<=", 46), ("<", 44), (">", 44)]),
    ("+", &[("-", 32)]),
    ("*", &[("+", 40)]),
    ("-", &[("+", 32)]),
    ("+=", &[("-=", 38), ("=", 40)]),
    ("-=", &[("+=", 38)]),
    ("++", &[("--", 44)]),
    ("--", &[("++", 38)]),
    ("&", &[(">>", 32), ("|", 44)]),
    ("&=", &[(">>=", 26), ("|=", 34)]),
    ("|", &[("&", 44)]),
    ("|=", &[("&=", 44)]),
    ("^", &[("&", 44)]),
    (">>", &[("&", 32), ("<<", 40)]),
    ("<<", &[(">>", 32)]),
    ("<<=", &[(">>=", 28)]),
    ("%", &[("/", 34)]),
    ("%=", &[("/=", 34)]),
    ("..", &[("..=", 20)]),
    ("..=", &[("..", 20)]),
];

pub(super) fn swaps(code: &Code<'_>, offers: &mut Offers<'_>) {
    let strictness = if code.source.mentions("===") { "=" } else { "" };
    for found in &code.operations {
        let mut swap = |meant: &str, rarity| {
            let why = format!("`{}` should be `{meant}`", found.sign);
            offers.replace(&found.operator, meant).why(why).rarity(rarity).within(&found.span);
        };
        let loose =
            if found.compares() { found.sign.get(..2).unwrap_or(found.sign) } else { found.sign };
        let has_order = code.depth(&found.left) == 0
            && !matches!(code.at(&found.right), "null" | "nil" | "true" | "false");
        let ways = SWAPS.iter().filter(|swap| swap.0 == loose).flat_map(|swap| swap.1);
        for &(meant, rarity) in ways.filter(|way| has_order || !way.0.starts_with(['<', '>'])) {
            match meant {
                "==" | "!=" => swap(&format!("{meant}{strictness}"), rarity),
                _ if code.spelling.is_indented => swap(&meant.replace('/', "//"), rarity),
                _ => swap(meant, rarity),
            }
        }
        let joins_tests =
            code.operation(&code.inside(&found.right)).is_some_and(|inner| inner.compares());
        match link(found.sign) {
            Some(is_or)
                if code.is("number", &found.right)
                    && !code.operation(&found.left).is_some_and(|left| left.compares()) =>
            {
                swap(if is_or { "|" } else { "&" }, 20)
            }
            None if joins_tests && matches!(found.sign, "&" | "|") => {
                swap(code.spelling.and_or[usize::from(found.sign == "|")], 22)
            }
            _ => {}
        }
        // Adding nothing would only take the statement out, and that is another slip.
        let is_amount = code.is("number", &found.right) || code.cell(&found.right).is_some();
        if found.sign == "="
            && code.depth(&found.left) == 0
            && is_amount
            && code.at(&found.right) != "0"
        {
            swap(if code.cell(&found.left).is_some() { "|=" } else { "+=" }, 38);
        }
    }
}

/// A statement such as `cell == 1`, `count + 1` or `count =+ 1`.
pub(super) fn dropped(code: &Code<'_>, offers: &mut Offers<'_>) {
    for found in &code.operations {
        let is_statement = code
            .around("statement", &found.span)
            .iter()
            .chain(&code.around("step", &found.span))
            .any(|step| {
                step.start == found.span.start && code.at(step).ends_with(code.spelling.end)
            });
        if is_statement && found.sign.starts_with("==") {
            offers
                .replace(&found.operator, "=")
                .why("`==` only compares; `=` stores the value")
                .unswitched();
        } else if is_statement && matches!(found.sign, "+" | "-" | ">>" | "&" | "|" | "%" | "//") {
            offers.instead(&found.operator, &format!("{}=", found.sign)).unswitched();
        } else if found.sign == "="
            && found.operator.end == found.right.start
            && code.at(&found.right).starts_with('+')
        {
            let why = "`=+` only stores the value; `+=` adds it";
            offers
                .replace(&(found.operator.start..found.right.start + 1), "+=")
                .why(why)
                .unswitched();
        } else if found.sign == "="
            && code.at(&found.right) == format!("{}++", code.at(&found.left))
        {
            offers.instead(&found.span, code.at(&found.right)).unswitched();
        }
    }
}

pub(super) fn stores(code: &Code<'_>, offers: &mut Offers<'_>) {
    // The grammar may not know it for a test.
    let line = code.faulty_line().and_then(|line| {
        let test = regex!(r"^\s*(?:if|elif|while) [^:{]*").find(code.at(&line))?;
        Some(line.start..line.start + test.end()).filter(|_| code.spelling.end.is_empty())
    });
    for test in code.all("test").into_iter().chain(&line) {
        let signs = code.tokens(test).iter().filter(|word| code.at(word) == "=");
        offers.add(signs.map(|sign| Splice::replace(sign, "=="))).unswitched();
    }
}

/// `cell & 1 == 1`
pub(super) fn precedence(code: &Code<'_>, offers: &mut Offers<'_>) {
    for found in code.operations.iter().filter(|found| found.sign == "&") {
        if let Some(test) = code
            .operation(&found.right)
            .filter(|test| test.compares() && code.is("number", &test.left))
        {
            offers.wrap(&(found.left.start..test.left.end), "(", ")").unswitched();
        }
    }
}

/// A cell that keeps its old state in the low bit, and its new one in the next.
pub(super) fn bits(code: &Code<'_>, offers: &mut Offers<'_>) {
    for found in
        code.operations.iter().filter(|f| matches!(f.sign, "%" | "%=") && code.at(&f.right) == "2")
    {
        let splices = [
            Splice::replace(&found.operator, found.sign.replace('%', ">>")),
            Splice::replace(&found.right, "1"),
        ];
        offers
            .add(splices)
            .within(&found.span)
            .why("`% 2` keeps the old state, which is the low bit; `>> 1` gives the new one");
    }
    let is_packed = [">>", ">>=", "|=", "<<", "//", "//=", "/=", "/"]
        .iter()
        .any(|sign| code.source.mentions(sign));
    for (cell, _) in
        code.cells().into_iter().filter(|(cell, _)| code.writes().all(|left| left != *cell))
    {
        if is_packed {
            let why =
                "the cell may already hold its next state too, and only its low bit is the old one";
            offers.wrap(cell, "(", " & 1)").why(why).rarity(30);
        } else if code.markers().contains(&"-1") && code.spelling.words.contains("abs") {
            let abs = code.spelling.max_min[0].replace("fmax", "max").replace("max", "abs(");
            offers.wrap(cell, &abs, ")").why("a cell that holds `-1` was live too").rarity(32);
        }
    }
}

pub(super) fn off_by_one(code: &Code<'_>, offers: &mut Offers<'_>) {
    for found in code.operations.iter().filter(|found| matches!(found.sign, "+" | "-")) {
        let stray = found.left.end..found.right.end;
        let change = offers
            .replace(&stray, "")
            .why(format!("`{}` is one term too many", code.at(&stray).trim()));
        change.within(&found.span).rarity += if code.is("number", &found.right) { 0 } else { 13 };
    }
    // In `i + r < rows`, `r` may hold the `i` already.
    for sum in code.operations.iter().filter(|it| it.sign == "+" && code.is("name", &it.right)) {
        let why = format!("`{} +` is one term too many", code.at(&sum.left));
        offers.replace(&(sum.left.start..sum.right.start), "").why(why).within(&sum.span).rarity +=
            13;
    }
    for span in code.all("value").into_iter().filter(|span| may_be_off_by_one(code, span)) {
        // A bound is more often off where it is used than where it is named.
        let is_named =
            code.operations.iter().any(|found| found.sign == "=" && encloses(&found.right, span));
        for term in [" + 1", " - 1"] {
            let rarity = if is_named || code.is("initial", span) { 48 } else { 45 };
            offers
                .wrap(span, "", term)
                .why(format!("`{}` is off by one", code.at(span)))
                .rarity(rarity);
        }
    }
}

/// A number that serves as a bound, an index or an argument, and has no constant of its own to change.
fn may_be_off_by_one(code: &Code<'_>, span: &Span) -> bool {
    let is_number =
        (code.meaning(span).is_some() && code.depth(span) == 0) || code.is("size", span);
    // `i < n - 1` says the same as `i + 1 < n`, so the right side is enough.
    let is_operand = code.operations.iter().any(|found| {
        found.left == *span
            || (found.right == *span && !found.compares() && !found.sign.starts_with(".."))
    });
    is_number && !is_operand && code.around("table", span).is_empty()
}
