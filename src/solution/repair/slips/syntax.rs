//! Slips that keep a file from being read, mended at and before the compiler's place.

use crate::solution::code::{Imbalance, Patched, Span, Splice, encloses, imbalance};
use crate::solution::repair::distinct::distinct;
use crate::solution::repair::slip::Offers;
use crate::solution::repair::view::Code;
use crate::text::regex;

/// How many ways to mend one thing are each worth a build.
const MOST_WAYS: usize = 5;
/// At how many tokens of a line a bracket is tried. Each try parses the file again.
const MOST_TOKENS: usize = 80;

/// Offers those of the splices after which the grammar reads more of the file, the best first.
fn offer_readable(code: &Code<'_>, offers: &mut Offers<'_>, ways: Vec<Splice>) {
    let misfit_with = |splice: Option<Splice>| {
        let (misfit, _) = code.spelling.view.misfit(&Patched::new(&code.bare.text, splice).text);
        misfit
    };
    let before = misfit_with(None);
    let mut ways: Vec<_> =
        distinct(ways).into_iter().map(|way| (misfit_with(Some(way.clone())), way)).collect();
    ways.retain(|(misfit, _)| *misfit < before);
    ways.sort_by_key(|(misfit, _)| *misfit);
    for (rank, (_, way)) in (0..).zip(ways.into_iter().take(MOST_WAYS)) {
        let why = match (code.at(&way.span).trim(), &*way.text) {
            ("", new) => format!("a `{new}` is missing"),
            (old, "") => format!("this `{old}` is one too many"),
            (old, new) => format!("`{old}` should be `{new}` here"),
        };
        offers.add([way]).why(why).rarity += 2 * rank;
    }
}

/// How far a line is indented, where a tab counts as four spaces.
fn width(code: &Code<'_>, line: &Span) -> usize {
    code.bare.indent(line.start).replace('\t', "    ").len()
}

/// The line at `place`, and up to `count` lines before it.
fn up_to(lines: &[Span], place: usize, count: usize) -> &[Span] {
    &lines[place.saturating_sub(count)..=place]
}

fn delete(code: &Code<'_>, span: &Span) -> Splice {
    Splice::replace(&code.bare.with_gap(span), "")
}

/// `int rows = 3` should be `int rows = 3;`. One sign is inserted, deleted or replaced.
pub(super) fn punctuation(code: &Code<'_>, offers: &mut Offers<'_>) {
    let Some(complaint) = &code.complaint else { return };
    let Some((lines, place)) = code.lines_and_place() else { return };
    let terminator = if code.spelling.is_indented { ":" } else { ";" };
    let why = format!("a `{terminator}` is missing");
    let missing = code.facts.missing.iter().filter(|(_, sign)| sign == terminator);
    offers.add(missing.map(|(at, _)| Splice::insert(*at, terminator))).why(&why).rarity(14);

    // The grammar does not always notice what the compiler misses at the end of a line.
    let has_parse_error = !code.facts.errors.is_empty();
    if has_parse_error || regex!(r"(?i)expected|syntax").is_match(&complaint.message) {
        for line in
            up_to(&lines, place, 1).iter().rev().filter(|line| may_lack_terminator(code, line))
        {
            let rarity = if code.at(line).ends_with('}') { 24 } else { 16 };
            offers.add([Splice::insert(line.end, terminator)]).why(&why).rarity(rarity);
        }
    }

    if has_parse_error {
        let next = code.facts.tokens.partition_point(|token| token.end <= complaint.at);
        let near = code.facts.tokens.iter().skip(next.saturating_sub(2)).take(4);
        let ways = near.flat_map(|token| sign_edits(code, &lines, token, terminator));
        offer_readable(code, offers, ways.collect());
    }
}

/// Whether a line could do with a `:` in Python, or a `;` elsewhere.
fn may_lack_terminator(code: &Code<'_>, line: &Span) -> bool {
    let text = code.at(line);
    if code.spelling.is_indented {
        let head = regex!(
            r"^(if|elif|else|for|while|def|class|try|except)\b.*[^:;{]$|^(else|try|except)$"
        );
        return head.is_match(text);
    }
    let indent = |span: &Span| code.bare.indent(span.start).len();
    let next = code.tokens(&(line.end..code.bare.text.len())).first();
    let heads_block = next.is_some_and(|next| indent(next) > indent(line));
    !heads_block && !code.spelling.end.is_empty() && !text.ends_with([';', '{', ',', ':'])
}

/// The ways to put a sign after a token, and to replace or delete the token.
fn sign_edits(code: &Code<'_>, lines: &[Span], token: &Span, terminator: &str) -> Vec<Splice> {
    let mut signs = distinct([",", terminator, ":"]);
    // A `:` in the middle of a Python line would make a harmless annotation of broken code.
    if lines.iter().all(|line| line.end != token.end) {
        signs.retain(|sign| *sign != ":");
    }
    let mut ways: Vec<_> = signs.iter().map(|sign| Splice::insert(token.end, *sign)).collect();
    let word = code.at(token);
    if regex!(r"^[;:,.`\\]$").is_match(word) {
        ways.extend(signs.into_iter().chain([""]).map(|sign| Splice::replace(token, sign)));
    } else if matches!(word, "{" | "}") || word == code.word_before(token) {
        ways.push(delete(code, token));
    }
    ways
}

/// `rows = len(board` should be `rows = len(board)`. One bracket is inserted, deleted or replaced.
pub(super) fn brackets(code: &Code<'_>, offers: &mut Offers<'_>) {
    let Some((lines, place)) = code.lines_and_place() else { return };
    let mut ways = Vec::new();
    for pair in [["(", ")"], ["[", "]"], ["{", "}"], ["<", ">"]] {
        if let Some(line) = unpaired_line(code, &lines, place, pair) {
            ways.extend(bracket_edits(code, line, pair));
        }
    }
    offer_readable(code, offers, ways);
}

/// The nearest line at or before `place` on which these brackets do not pair up.
fn unpaired_line<'l>(
    code: &Code<'_>,
    lines: &'l [Span],
    place: usize,
    [open, close]: [&str; 2],
) -> Option<&'l Span> {
    let is_unpaired = |text: &str| text.matches(open).count() != text.matches(close).count();
    // Braces count only in a table, and `<` only in a type.
    let is_suspect = |text: &str| match open {
        "{" => is_unpaired(&code.bare.text) && text.contains("},"),
        "<" => text.contains("vector<") && !text.contains("for"),
        _ => is_unpaired(&code.bare.text) || is_unpaired(code.at(&lines[place])),
    };
    let mut near = up_to(lines, place, 3).iter();
    near.rfind(|line| is_suspect(code.at(line)) && is_unpaired(code.at(line)))
}

/// The ways to pair up the brackets of a line, the likeliest first.
fn bracket_edits(code: &Code<'_>, line: &Span, [open, close]: [&str; 2]) -> Vec<Splice> {
    let tokens = code.tokens(line).iter().take(MOST_TOKENS);
    let backwards = tokens.clone().rev();
    let replacing = |old: &[&str], new: &str| -> Vec<Splice> {
        let found = backwards.clone().filter(|token| old.contains(&code.at(token)));
        found.map(|token| Splice::replace(token, new)).collect()
    };
    let is_left_open = code.at(line).matches(open).count() > code.at(line).matches(close).count();
    if is_left_open {
        let closings = backwards.clone().map(|token| Splice::insert(token.end, close)).collect();
        [closings, replacing(&[open], ""), replacing(&[")", "]", "}"], close)].concat()
    } else {
        let openings = tokens.map(|token| Splice::insert(token.start, open)).collect();
        [replacing(&[close], ""), openings].concat()
    }
}

/// `if (x) { a();` should be `if (x) { a(); }`, or a `}` is one too many.
pub(super) fn braces(code: &Code<'_>, offers: &mut Offers<'_>) {
    if code.spelling.is_indented {
        return;
    }
    match imbalance(code.source) {
        None => {}
        Some(Imbalance::Extra(extra)) => {
            pair_by_indentation(code, offers);
            delete_braces(code, offers, &extra);
        }
        Some(Imbalance::Unclosed { count, at }) => close_braces(code, offers, count, at),
    }
}

/// For a `}` that is lined up with no `{`, opens its block or else deletes it.
fn pair_by_indentation(code: &Code<'_>, offers: &mut Offers<'_>) {
    let lines = code.lines();
    for line in unmatched_closings(code, &lines).into_iter().take(2) {
        let mut earlier = lines.iter().filter(|head| head.end < line.start);
        match earlier.rfind(|head| width(code, head) <= width(code, line)) {
            Some(head) if !code.at(head).ends_with([';', '}', '{']) => {
                offers.add([Splice::insert(head.end, " {")]).why("a `{` is missing");
            }
            _ => {
                let brace = line.start..line.start + 1;
                offers.add([delete(code, &brace)]).why("this `}` closes nothing");
            }
        }
    }
}

/// The lines before the last that start with a `}`, further in than the block that is open.
fn unmatched_closings<'l>(code: &Code<'_>, lines: &'l [Span]) -> Vec<&'l Span> {
    let mut open_widths = Vec::new();
    let mut unmatched = Vec::new();
    for line in &lines[..lines.len().saturating_sub(1)] {
        if code.at(line).starts_with('}') {
            if open_widths.last().is_none_or(|&open| open < width(code, line)) {
                unmatched.push(line);
            } else {
                open_widths.pop();
            }
        }
        if code.at(line).ends_with('{') {
            open_widths.push(width(code, line));
        }
    }
    unmatched
}

/// Deletes all the `extra` braces, or the first of them, or the file's last but one.
fn delete_braces(code: &Code<'_>, offers: &mut Offers<'_>, extra: &[Span]) {
    let closings = code.facts.tokens.iter().filter(|token| code.at(token) == "}");
    let last_but_one = closings.rev().nth(1).cloned();
    for braces in [extra, &extra[..1], last_but_one.as_slice()] {
        let gone = braces.iter().map(|brace| delete(code, brace));
        offers.add(gone).why("this `}` closes nothing").rarity(18);
    }
}

/// Closes the block that opens at an offset, or closes `count` blocks at the end of the file.
fn close_braces(code: &Code<'_>, offers: &mut Offers<'_>, count: usize, at: usize) {
    let lines = code.lines();
    let head = code.bare.lines_of(&(at..at));
    // The block ends before the next line that is not indented further than its head.
    let is_inside = |line: &&Span| {
        line.start <= at
            || width(code, line) > width(code, &head)
            || code.at(line).ends_with("public:")
    };
    let block = lines.iter().filter(|line| line.end > at).take_while(is_inside);
    let end_of = |line: Option<&Span>| line.map_or(at, |line| code.bare.lines_of(line).end);
    let mut ways = vec![
        Splice::insert(end_of(block.last()), code.margin(at) + "}"),
        Splice::insert(end_of(lines.last()), "\n}".repeat(count)),
        Splice::insert(end_of(lines.last()), "\n}".repeat(count) + ";"),
    ];
    // The `};` that ends a C++ class has to stay last.
    if let Some(last) = lines.last().filter(|line| code.at(line) == "};") {
        ways.push(Splice::insert(code.bare.lines_of(last).start, "}\n".repeat(count)));
    }
    let why = format!("the `{{` on line {} is never closed", code.bare.locate(at).line);
    for way in ways {
        offers.add([way]).why(&why);
    }
}

/// A function or class with an error, such as `twoSum`, should go if the solution does not need it.
/// Outside LeetCode's form, the other functions are the program itself.
pub(super) fn other_exercise(code: &Code<'_>, offers: &mut Offers<'_>) {
    let Some(entry) = code.entry.as_ref().filter(|it| it.has_usual_name()) else { return };
    let Some((lines, place)) = code.lines_and_place() else { return };
    // Some errors, such as an empty body, show only on the line after.
    let has_error =
        |span: &Span| up_to(&lines, place, 1).iter().any(|line| span.contains(&line.start));
    let is_needed =
        |span: &Span| code.functions.iter().any(|own| span.start < own.end && own.start < span.end);
    // The grammar may have misread the broken code, so the indentation is asked as well.
    let all = [parsed_definitions(code), indented_definitions(code, &lines, place)].concat();
    let mut spare = distinct(all.into_iter().filter(|span| has_error(span) && !is_needed(span)));
    spare.sort_by_key(|span| (!encloses(span, &lines[place]), span.len()));
    for (rank, span) in (0..).zip(spare.iter().take(3)) {
        let head = code.at(span).lines().next().unwrap_or_default();
        let name = defined_name(head);
        // Another go at the same puzzle is no other exercise.
        if name == Some(&*entry.name) {
            continue;
        }
        let why = format!("`{}` is not needed here, and does not compile", name.unwrap_or(head));
        offers.add([delete(code, span)]).why(why).rarity += rank;
    }
}

/// The functions and classes that the grammar found, each with its `;` if it has one.
fn parsed_definitions(code: &Code<'_>) -> Vec<Span> {
    let functions = code.source.outline.functions.iter().map(|function| &function.span);
    let classes = code.source.outline.scopes.iter().map(|class| &class.span);
    let with_semicolon = |span: &Span| {
        span.start..span.end + usize::from(code.bare.text[span.end..].starts_with(';'))
    };
    functions.chain(classes).map(with_semicolon).collect()
}

/// The last three functions or classes that start at or before `place`, by their indentation.
fn indented_definitions(code: &Code<'_>, lines: &[Span], place: usize) -> Vec<Span> {
    let definition = regex!(
        r"^(\w+ )*(def|class|struct|fn|func|function) |^[\w<>\[\],:&* ]+ [*&]?\w+ ?\([^;]*$"
    );
    let is_head = |&index: &usize| {
        let text = code.at(&lines[index]);
        definition.is_match(text) && !regex!(r"^(else|return)\b").is_match(text)
    };
    let heads = (0..=place).rev().filter(is_head).take(3);
    heads.map(|head| indented_block(code, &lines[head], &lines[head + 1..])).collect()
}

/// A head, the `later` lines that are indented under it, and its `}`.
fn indented_block(code: &Code<'_>, head: &Span, later: &[Span]) -> Span {
    let is_inside = |line: &&Span| {
        width(code, line) > width(code, head)
            || matches!(code.at(line), "{" | "public:" | "private:")
    };
    let (body, rest) = later.split_at(later.iter().take_while(is_inside).count());
    let closes =
        |line: &&Span| code.at(line).starts_with('}') && width(code, line) == width(code, head);
    let last = rest.first().filter(closes).or(body.last()).unwrap_or(head);
    head.start..last.end
}

fn defined_name(head: &str) -> Option<&str> {
    let found = regex!(r"class (\w+)|(\w+) ?[(=]").captures(head)?;
    found.get(1).or(found.get(2)).map(|name| name.as_str())
}

/// The faulty line should go: one like `print("live: " + live)` with `prints`, and any other
/// without. That counts as an edit, since it was meant as code.
pub(super) fn junk(code: &Code<'_>, offers: &mut Offers<'_>, prints: bool) {
    let Some((lines, place)) = code.lines_and_place() else { return };
    let line = &lines[place];
    let text = code.at(line);
    let is_whole = text.matches('{').count() == text.matches('}').count()
        && !text.ends_with(':')
        && !code.word_after(line).starts_with('{');
    let is_print = regex!(r"(?i)^[\w.:]*(print|cout|console)").is_match(text);
    if is_whole && is_print == prints {
        offers.add([delete(code, line)]).why(format!("`{text}` fails, and is not needed"));
    }
}
