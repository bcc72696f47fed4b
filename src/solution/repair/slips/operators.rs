//! One operator for another, and a bound that is off by one.

use crate::solution::code::{Span, Splice, encloses};
use crate::solution::repair::slip::Offers;
use crate::solution::repair::view::{Code, Operation, link};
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

/// `live <= 2` should be `live < 2`, and so on for each operator.
pub(super) fn swaps(code: &Code<'_>, offers: &mut Offers<'_>) {
    for found in &code.operations {
        let others = [bits_for_logic(code, found), update_for_store(code, found)];
        let others = others.into_iter().flatten().map(|(meant, rarity)| (meant.to_owned(), rarity));
        for (meant, rarity) in listed_swaps(code, found).into_iter().chain(others) {
            let why = format!("`{}` should be `{meant}`", found.sign);
            offers.replace(&found.operator, meant).why(why).rarity(rarity).within(&found.span);
        }
    }
}

/// The operators that `SWAPS` lists, as this file would spell them, each with its rarity.
fn listed_swaps(code: &Code<'_>, found: &Operation<'_>) -> Vec<(String, u32)> {
    let typed = match found.sign {
        "===" => "==",
        "!==" => "!=",
        sign => sign,
    };
    let Some((_, swaps)) = SWAPS.iter().find(|(sign, _)| *sign == typed) else {
        return Vec::new();
    };
    let has_order = code.depth(&found.left) == 0
        && !matches!(code.at(&found.right), "null" | "nil" | "true" | "false");
    let spell = |meant: &str| match meant {
        "==" | "!=" if code.source.mentions("===") => format!("{meant}="),
        _ if code.spelling.is_indented => meant.replace('/', "//"),
        _ => meant.to_owned(),
    };
    let fitting = swaps.iter().filter(|(meant, _)| has_order || !meant.starts_with(['<', '>']));
    fitting.map(|&(meant, rarity)| (spell(meant), rarity)).collect()
}

/// `cell && 1` should be `cell & 1`, and `a & (b < c)` should be `a && (b < c)`.
fn bits_for_logic(code: &Code<'_>, found: &Operation<'_>) -> Option<(&'static str, u32)> {
    if let Some(is_or) = link(found.sign) {
        let is_mask = code.is("number", &found.right)
            && !code.operation(&found.left).is_some_and(Operation::compares);
        return is_mask.then_some((if is_or { "|" } else { "&" }, 20));
    }
    let joins_tests = matches!(found.sign, "&" | "|")
        && code.operation_inside(&found.right).is_some_and(Operation::compares);
    joins_tests.then(|| (code.link_word(found.sign == "|"), 22))
}

/// `live = 1` should be `live += 1`, and `board[i][j] = 2` should be `board[i][j] |= 2`.
fn update_for_store(code: &Code<'_>, found: &Operation<'_>) -> Option<(&'static str, u32)> {
    if found.sign != "=" || code.depth(&found.left) > 0 {
        return None;
    }
    let is_amount = code.is("number", &found.right) || code.cell(&found.right).is_some();
    // Adding nothing would only take the statement out, and that is another slip.
    if !is_amount || code.at(&found.right) == "0" {
        return None;
    }
    Some((if code.cell(&found.left).is_some() { "|=" } else { "+=" }, 38))
}

/// The statements `cell == 1`, `n + 1`, `n =+ 1` and `n = n++` should store their results.
pub(super) fn dropped(code: &Code<'_>, offers: &mut Offers<'_>) {
    for Operation { span, sign, operator, left, right, .. } in &code.operations {
        let value = code.at(right);
        let change = match *sign {
            "==" | "===" if starts_statement(code, span) => {
                offers.replace(operator, "=").why("`==` only compares; `=` stores the value")
            }
            "+" | "-" | ">>" | "&" | "|" | "%" | "//" if starts_statement(code, span) => {
                offers.instead(operator, &format!("{sign}="))
            }
            "=" if operator.end == right.start && value.starts_with('+') => {
                let why = "`=+` only stores the value; `+=` adds it";
                offers.replace(&(operator.start..right.start + 1), "+=").why(why)
            }
            "=" if value == format!("{}++", code.at(left)) => offers.instead(span, value),
            _ => continue,
        };
        change.unswitched();
    }
}

fn starts_statement(code: &Code<'_>, span: &Span) -> bool {
    let steps = [code.around("statement", span), code.around("step", span)].concat();
    steps.iter().any(|step| step.start == span.start && code.at(step).ends_with(code.spelling.end))
}

/// `if (live = 3)` should be `if (live == 3)`.
pub(super) fn stores(code: &Code<'_>, offers: &mut Offers<'_>) {
    let unparsed = test_on_faulty_line(code);
    for test in code.all("test").into_iter().chain(&unparsed) {
        let signs = code.tokens(test).iter().filter(|word| code.at(word) == "=");
        offers.add(signs.map(|sign| Splice::replace(sign, "=="))).unswitched();
    }
}

/// In Python and Go a test with `=` does not parse, so it has to be found in the text.
fn test_on_faulty_line(code: &Code<'_>) -> Option<Span> {
    if !code.spelling.end.is_empty() {
        return None;
    }
    let line = code.faulty_line()?;
    let test = regex!(r"^\s*(?:if|elif|while) [^:{]*").find(code.at(&line))?;
    Some(line.start..line.start + test.end())
}

/// `cell & 1 == 1` should be `(cell & 1) == 1`.
pub(super) fn precedence(code: &Code<'_>, offers: &mut Offers<'_>) {
    for mask in code.operations.iter().filter(|found| found.sign == "&") {
        let Some(test) = code.operation(&mask.right) else { continue };
        if test.compares() && code.is("number", &test.left) {
            offers.wrap(&(mask.left.start..test.left.end), "(", ")").unswitched();
        }
    }
}

/// Where a cell holds two states, `cell %= 2` should be `cell >>= 1`, or `cell` be `(cell & 1)`.
pub(super) fn bits(code: &Code<'_>, offers: &mut Offers<'_>) {
    shift_for_remainder(code, offers);
    undecoded_reads(code, offers);
}

fn shift_for_remainder(code: &Code<'_>, offers: &mut Offers<'_>) {
    for found in &code.operations {
        if matches!(found.sign, "%" | "%=") && code.at(&found.right) == "2" {
            let shift = Splice::replace(&found.operator, found.sign.replace('%', ">>"));
            let why = "`% 2` keeps the old state, which is the low bit; `>> 1` gives the new one";
            offers.add([shift, Splice::replace(&found.right, "1")]).within(&found.span).why(why);
        }
    }
}

/// A cell is read as it is, though it may hold a second bit or the marker `-1`.
fn undecoded_reads(code: &Code<'_>, offers: &mut Offers<'_>) {
    let packing_signs = [">>", ">>=", "|=", "<<", "//", "//=", "/=", "/"];
    let is_packed = packing_signs.iter().any(|sign| code.source.mentions(sign));
    let is_signed = code.markers().contains(&"-1") && code.spelling.has_word("abs");
    // `abs` is spelt as `max` is, as in `Math.max`.
    let [max, _] = code.spelling.max_min;
    let abs = max.replace("fmax", "max").replace("max", "abs(");
    for (cell, _) in code.cells().into_iter().filter(|(cell, _)| !code.is_written(cell)) {
        if is_packed {
            let why =
                "the cell may already hold its next state too, and only its low bit is the old one";
            offers.wrap(cell, "(", " & 1)").why(why).rarity(30);
        } else if is_signed {
            offers.wrap(cell, &abs, ")").why("a cell that holds `-1` was live too").rarity(32);
        }
    }
}

/// `range(rows - 1)` should be `range(rows)`, or the reverse.
pub(super) fn off_by_one(code: &Code<'_>, offers: &mut Offers<'_>) {
    drop_terms(code, offers);
    add_ones(code, offers);
}

fn drop_terms(code: &Code<'_>, offers: &mut Offers<'_>) {
    /// A term too many is most often a number.
    const NO_NUMBER: u32 = 13;
    for sum in code.operations.iter().filter(|found| matches!(found.sign, "+" | "-")) {
        let stray = sum.left.end..sum.right.end;
        let why = format!("`{}` is one term too many", code.at(&stray).trim());
        let rarer = if code.is("number", &sum.right) { 0 } else { NO_NUMBER };
        offers.replace(&stray, "").why(why).within(&sum.span).rarity += rarer;
    }
    // In `i + r < rows`, `r` may hold the `i` already.
    for sum in code.operations.iter().filter(|it| it.sign == "+" && code.is("name", &it.right)) {
        let stray = sum.left.start..sum.right.start;
        let why = format!("`{} +` is one term too many", code.at(&sum.left));
        offers.replace(&stray, "").why(why).within(&sum.span).rarity += NO_NUMBER;
    }
}

fn add_ones(code: &Code<'_>, offers: &mut Offers<'_>) {
    for span in code.all("value").into_iter().filter(|span| may_be_off_by_one(code, span)) {
        // A bound is more often off where it is used than where it is stored.
        let is_stored =
            code.is("initial", span) || code.stores().any(|store| encloses(&store.right, span));
        let rarity = if is_stored { 48 } else { 45 };
        let why = format!("`{}` is off by one", code.at(span));
        for term in [" + 1", " - 1"] {
            offers.wrap(span, "", term).why(&why).rarity(rarity);
        }
    }
}

/// Whether a number is a bound, an index or an argument, with no constant of its own to change.
fn may_be_off_by_one(code: &Code<'_>, span: &Span) -> bool {
    let is_number =
        (code.meaning(span).is_some() && code.depth(span) == 0) || code.is("size", span);
    // `i < n - 1` says the same as `i + 1 < n`, so the right side is enough.
    let is_operand = code.operations.iter().any(|found| {
        found.left == *span
            || (found.right == *span && !found.compares() && !found.sign.starts_with(".."))
    });
    is_number && !is_operand && !code.is_in("table", span)
}
