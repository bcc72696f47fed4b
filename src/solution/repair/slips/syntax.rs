//! Slips that keep a file from being read, mended at and before the compiler's place.

use crate::solution::code::{Imbalance, Patched, Span, Splice, encloses, imbalance};
use crate::solution::repair::distinct::distinct;
use crate::solution::repair::slip::Offers;
use crate::solution::repair::view::Code;
use crate::text::regex;

/// How many ways to mend one thing are each worth a build.
const MOST_WAYS: usize = 5;

/// Offers those of the splices after which the grammar reads more of the file, the best first.
fn offer_readable(code: &Code<'_>, offers: &mut Offers<'_>, ways: Vec<Splice>) {
    let misfit =
        |splices| code.spelling.view.misfit(&Patched::new(&code.bare.text, splices).text).0;
    let before = misfit(None);
    let mut ways: Vec<_> =
        distinct(ways).into_iter().map(|way| (misfit(Some(way.clone())), way)).collect();
    ways.retain(|way| way.0 < before);
    ways.sort_by_key(|way| way.0);
    for (rank, (_, way)) in (0..).zip(ways.into_iter().take(MOST_WAYS)) {
        let why = match (code.at(&way.span).trim(), &*way.text) {
            ("", new) => format!("a `{new}` is missing"),
            (old, "") => format!("this `{old}` is one too many"),
            (old, new) => format!("`{old}` should be `{new}` here"),
        };
        let change = offers.add([way]).why(why);
        change.rarity += 2 * rank;
    }
}

/// Inserts, deletes or replaces one sign.
pub(super) fn punctuation(code: &Code<'_>, offers: &mut Offers<'_>) {
    let (Some((lines, place)), Some(complaint)) = (code.lines_and_place(), &code.complaint) else {
        return;
    };
    let closer = if code.spelling.is_indented { ":" } else { ";" };
    let missing = code.facts.missing.iter().filter(|(_, sign)| sign == closer);
    let why = format!("a `{closer}` is missing");
    offers.add(missing.map(|(at, _)| Splice::insert(*at, closer))).why(&why).rarity(14);
    // The grammar does not always notice what the compiler misses at the end of a line.
    let may_end = |line: &&Span| match code.spelling.is_indented {
        true => {
            regex!(r"^(if|elif|else|for|while|def|class|try|except)\b.*[^:;{]$|^(else|try|except)$")
                .is_match(code.at(line))
        }
        false => {
            let next = code.tokens(&(line.end..code.bare.text.len())).first();
            let is_head = next.is_some_and(|next| {
                code.bare.indent(next.start).len() > code.bare.indent(line.start).len()
            });
            !(is_head
                || code.spelling.end.is_empty()
                || code.at(line).ends_with([';', '{', ',', ':']))
        }
    };
    if regex!(r"(?i)expected|syntax").is_match(&complaint.message) || !code.facts.errors.is_empty()
    {
        for line in lines[place.saturating_sub(1)..=place].iter().rev().filter(may_end) {
            offers
                .add([Splice::insert(line.end, closer)])
                .why(&why)
                .rarity(if code.at(line).ends_with('}') { 24 } else { 16 });
        }
    }
    let next = code.facts.tokens.partition_point(|token| token.end <= complaint.at);
    let near = code
        .facts
        .tokens
        .iter()
        .skip(next.saturating_sub(2))
        .take(4)
        .filter(|_| !code.facts.errors.is_empty());
    let mut ways = Vec::new();
    for token in near {
        let word = code.at(token);
        // A `:` in the middle of a Python line would make a harmless annotation of broken code.
        let fits = |sign: &&str| *sign != ":" || lines.iter().any(|line| line.end == token.end);
        let signs = distinct([",", closer, ":"]).into_iter().filter(fits);
        ways.extend(signs.clone().map(|sign| Splice::insert(token.end, sign)));
        if matches!(word, "{" | "}") {
            ways.push(Splice::replace(&code.bare.with_gap(token), ""));
        } else if regex!(r"^[;:,.`\\]$").is_match(word) {
            ways.extend(signs.chain([""]).map(|sign| Splice::replace(token, sign)));
        } else if word == code.word_before(token) {
            ways.push(Splice::replace(&code.bare.with_gap(token), ""));
        }
    }
    offer_readable(code, offers, ways);
}

/// Inserts or deletes one bracket, on the nearest line where they do not pair up.
pub(super) fn brackets(code: &Code<'_>, offers: &mut Offers<'_>) {
    let Some((lines, place)) = code.lines_and_place() else { return };
    let mut ways = Vec::new();
    for [open, close] in [["(", ")"], ["[", "]"], ["{", "}"], ["<", ">"]] {
        let excess = |span: &Span| {
            code.at(span).matches(open).count().cmp(&code.at(span).matches(close).count())
        };
        let fits = |line: &&Span| match open {
            "{" => excess(&(0..code.bare.text.len())).is_ne() && code.at(line).contains("},"),
            "<" => code.at(line).contains("vector<") && !code.at(line).contains("for"),
            _ => excess(&(0..code.bare.text.len())).is_ne() || excess(&lines[place]).is_ne(),
        };
        let near = lines[place.saturating_sub(3)..=place].iter().rev();
        let Some(line) = near.filter(fits).find(|line| excess(line).is_ne()) else { continue };
        let (spare, lacking) = if excess(line).is_gt() { (open, close) } else { (close, open) };
        let mut tokens: Vec<_> = code.tokens(line).iter().take(80).collect();
        if lacking == close {
            tokens.reverse();
        }
        let (spares, mut inserts) =
            (tokens.iter().filter(|token| code.at(token) == spare), Vec::new());
        inserts.extend(tokens.iter().map(|token| {
            Splice::insert(if lacking == close { token.end } else { token.start }, lacking)
        }));
        let removals: Vec<_> = spares.map(|token| Splice::replace(token, "")).collect();
        ways.extend(
            if lacking == close {
                [inserts, removals]
            } else {
                [removals.into_iter().rev().collect(), inserts]
            }
            .concat(),
        );
        let others = tokens
            .iter()
            .filter(|token| matches!(code.at(token), ")" | "]" | "}") && lacking == close);
        ways.extend(others.map(|token| Splice::replace(token, close)));
    }
    offer_readable(code, offers, ways);
}

pub(super) fn braces(code: &Code<'_>, offers: &mut Offers<'_>) {
    let (bare, lines) = (code.bare, code.lines());
    let width = |line: &Span| bare.indent(line.start).replace('\t', "    ").len();
    match imbalance(code.source).filter(|_| !code.spelling.is_indented) {
        None => {}
        Some(Imbalance::Extra(spans)) => {
            // By the indentation, either a line opens a block with no `{`, or a `}` closes none.
            let mut open = Vec::new();
            for (line, next) in lines.iter().zip(lines.iter().skip(1)) {
                let text = code.at(line);
                if text.starts_with('}') && open.last().is_none_or(|&outer| outer < width(line)) {
                    let head = lines
                        .iter()
                        .rfind(|head| head.end < line.start && width(head) <= width(line));
                    match head.filter(|head| !code.at(head).ends_with([';', '}', '{'])) {
                        Some(head) => {
                            offers.add([Splice::insert(head.end, " {")]).why("a `{` is missing")
                        }
                        None => offers
                            .replace(&bare.with_gap(&(line.start..line.start + 1)), "")
                            .why("this `}` closes nothing"),
                    };
                } else if text.starts_with('}') {
                    open.pop();
                }
                open.extend((text.ends_with('{') && !next.is_empty()).then(|| width(line)));
            }
            offers.changes.truncate(2);
            let last = code
                .facts
                .tokens
                .iter()
                .rev()
                .filter(|token| code.at(token) == "}")
                .skip(1)
                .take(1);
            for extra in [spans.clone(), spans[..1].to_vec(), last.cloned().collect()] {
                let gone = extra.iter().map(|brace| Splice::replace(&bare.with_gap(brace), ""));
                offers.add(gone).why("this `}` closes nothing").rarity(18);
            }
        }
        Some(Imbalance::Unclosed { count, at }) => {
            let (indent, own) = (bare.indent(at), bare.lines_of(&(at..at)));
            // The block ends before the next line that is not indented further than its own.
            let inside = lines.iter().filter(|line| line.end > at).take_while(|line| {
                line.start <= at || width(line) > width(&own) || code.at(line).ends_with("public:")
            });
            let ends = [inside.last(), lines.last()]
                .map(|line| line.map_or(at, |line| bare.lines_of(line).end));
            let why = format!("the `{{` on line {} is never closed", bare.locate(at).line);
            let last = lines
                .last()
                .filter(|line| code.at(line) == "};")
                .map(|line| bare.lines_of(line).start);
            let closers = [
                (ends[0], format!("\n{indent}}}")),
                (ends[1], "\n}".repeat(count)),
                (ends[1], "\n}".repeat(count) + ";"),
            ];
            for (at, text) in closers.into_iter().chain(last.map(|at| (at, "}\n".repeat(count)))) {
                offers.add([Splice::insert(at, text)]).why(&why);
            }
        }
    }
}

/// Takes out the function or class with the error, if the solution does not need it.
pub(super) fn other_exercise(code: &Code<'_>, offers: &mut Offers<'_>) {
    let Some((lines, place)) = code.lines_and_place().filter(|_| code.entry.is_some()) else {
        return;
    };
    let width = |index: usize| code.bare.indent(lines[index].start).replace('\t', "    ").len();
    let is_head = |&index: &usize| {
        regex!(r"^(\w+ )*(def|class|struct|fn|func|function) |^[\w<>\[\],:&* ]+ [*&]?\w+ ?\([^;]*$")
            .is_match(code.at(&lines[index]))
            && !regex!(r"^(else|return)\b").is_match(code.at(&lines[index]))
    };
    // The grammar may have lost its way in it, so the indentation is asked as well.
    let by_layout = (0..=place).rev().filter(is_head).take(3).map(|head| {
        let goes_on = |&index: &usize| {
            width(index) > width(head)
                || regex!(r"^(\{|public:|private:)$").is_match(code.at(&lines[index]))
        };
        let last = (head + 1..lines.len()).take_while(goes_on).last().unwrap_or(head);
        let is_closed = lines
            .get(last + 1)
            .is_some_and(|next| code.at(next).starts_with('}') && width(last + 1) == width(head));
        lines[head].start..lines[last + usize::from(is_closed)].end
    });
    let outline = &code.source.outline;
    let parsed = outline
        .functions
        .iter()
        .map(|own| &own.span)
        .chain(outline.scopes.iter().map(|own| &own.span));
    let parsed = parsed.map(|span| {
        span.start..span.end + usize::from(code.bare.text[span.end..].starts_with(';'))
    });
    // Some errors, such as an empty body, show only on the line after.
    let holds = |span: &Span| {
        lines[place.saturating_sub(1)..=place].iter().any(|line| span.contains(&line.start))
    };
    let is_spare = |span: &Span| {
        holds(span)
            && code.functions.iter().all(|own| own.end <= span.start || span.end <= own.start)
    };
    let mut spare = distinct(parsed.chain(by_layout).filter(is_spare));
    spare.sort_by_key(|span| (!encloses(span, &lines[place]), span.len()));
    for (rank, span) in (0..).zip(spare.iter().take(3)) {
        let head = code.at(span).lines().next().unwrap_or_default();
        let name = regex!(r"class (\w+)|(\w+) ?[(=]")
            .captures(head)
            .and_then(|found| found.iter().skip(1).flatten().next());
        // Another go at the same puzzle is no other exercise.
        if name.zip(code.entry.as_ref()).is_some_and(|(name, entry)| name.as_str() == entry.name) {
            continue;
        }
        let why = format!(
            "`{}` is not needed here, and does not compile",
            name.map_or(head, |name| name.as_str())
        );
        offers.replace(&code.bare.with_gap(span), "").why(why).rarity += rank;
    }
}

/// Deletes the faulty line, if it `prints` or else if it does not. That is an edit, since it was
/// meant as code.
pub(super) fn junk(code: &Code<'_>, offers: &mut Offers<'_>, prints: bool) {
    let Some((lines, place)) = code.lines_and_place() else { return };
    let text = code.at(&lines[place]);
    let is_whole = text.matches('{').count() == text.matches('}').count()
        && !text.ends_with(':')
        && !code.word_after(&lines[place]).starts_with('{');
    if is_whole && prints == regex!(r"(?i)^[\w.:]*(print|cout|console)").is_match(text) {
        offers
            .replace(&code.bare.with_gap(&lines[place]), "")
            .why(format!("`{text}` fails, and is not needed"));
    }
}
