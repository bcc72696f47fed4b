//! Slips in how names are spelt, declared and found.

use crate::solution::code::{Span, Splice, encloses};
use crate::solution::repair::distinct::distinct;
use crate::solution::repair::slip::{Offers, Position};
use crate::solution::repair::view::Code;
use crate::text::regex;

const KEYWORDS: &str = "for while if else elif return def class in and or not new public private static let const var function continue break";

/// How far one name is from another, if one can be a misspelling of the other.
fn misspelling(typed: &str, meant: &str) -> Option<u32> {
    let [a, b] = [typed, meant].map(|name| name.to_lowercase().replace('_', ""));
    let distance = strsim::damerau_levenshtein(&a, &b);
    (typed != meant && distance <= a.len().max(b.len()) / 3).then_some(distance as u32)
}

fn is_word(code: &Code<'_>, token: &Span) -> bool {
    code.at(token).starts_with(|c: char| c.is_alphabetic() || c == '_')
        && !code.spelling.view.is_keyword(code.at(token))
}

/// The words on the faulty line that name nothing, each with whether the message points to it.
fn suspects<'c>(code: &'c Code<'_>) -> Vec<(&'c Span, bool)> {
    let (Some(line), Some(complaint)) = (code.faulty_line(), &code.complaint) else {
        return Vec::new();
    };
    let is_about_name = regex!(r"(?i)(not|un|never) ?(been )?(de(clar|fin)|bound)|cannot find|not exist|no (attribute|member)|not a function").is_match(&complaint.message);
    // Some compilers go on to say where they looked, or what may have been meant.
    let said =
        regex!(r"(?i)location:|did you mean").split(&complaint.message).next().unwrap_or_default();
    let is_named = |word: &Span| {
        is_about_name
            && said
                .split(|c: char| !c.is_alphanumeric() && c != '_')
                .any(|own| own == code.at(word))
    };
    let words = code
        .tokens(&line)
        .iter()
        .filter(|word| is_word(code, word) && code.meaning(word).is_none());
    let is_known = |word: &Span| {
        code.is("declared", word)
            || code
                .spelling
                .words
                .split(' ')
                .chain(code.facts.spans("title").map(|title| code.at(title)))
                .any(|own| own == code.at(word))
    };
    let mut words: Vec<_> = words
        .filter(|word| is_named(word) || !(is_about_name || is_known(word)))
        .map(|word| (word, is_named(word)))
        .collect();
    let mut seen = std::collections::HashSet::new();
    words.retain(|word| seen.insert(code.at(word.0)));
    words
}

/// The places in its function where the name at `word` stands, and names nothing.
fn unbound<'c>(code: &'c Code<'_>, word: &Span) -> Vec<&'c Span> {
    let is_member = |word: &Span| code.word_before(word) == ".";
    let is_anywhere = is_member(word) || code.word_after(word) == "(";
    let range = if is_anywhere { 0..code.bare.text.len() } else { code.function_of(word) };
    let is_same = |own: &&Span| code.at(own) == code.at(word) && is_member(own) == is_member(word);
    let is_free =
        |own: &&Span| *own == word || (code.meaning(own).is_none() && !code.is("declared", own));
    code.tokens(&range).iter().filter(is_same).filter(is_free).collect()
}

/// The nearest name that exists, or else a variable in scope that is of the right kind.
pub(super) fn unknown(code: &Code<'_>, offers: &mut Offers<'_>) {
    for (word, is_named) in suspects(code) {
        let (typed, places, visible) =
            (code.at(word), unbound(code, word), code.visible(word.start));
        let (is_call, is_member) = (code.word_after(word) == "(", code.word_before(word) == ".");
        let titles =
            code.facts.spans("title").map(|title| code.at(title)).collect::<Vec<_>>().into_iter();
        let fields = code
            .variables
            .iter()
            .filter(|_| is_member)
            .filter_map(|own| own.name.rsplit('.').next());
        let keywords = KEYWORDS.split(' ').filter(|word| code.spelling.view.is_keyword(word));
        let known = visible
            .iter()
            .map(|own| own.name)
            .chain(titles.clone())
            .chain(fields)
            .chain(code.spelling.words.split(' '))
            .chain(keywords);
        let mut ways: Vec<_> = distinct(known)
            .into_iter()
            .filter_map(|name| Some((2 * misspelling(typed, name)?, name)))
            .collect();
        if is_named && is_call {
            let is_uncalled = |name: &&str| {
                code.facts.tokens.iter().filter(|own| code.at(own) == *name).count() == 1
            };
            ways.extend(
                titles
                    .filter(is_uncalled)
                    .filter(|name| code.entry.as_ref().is_none_or(|entry| entry.name != *name))
                    .map(|name| (8, name)),
            );
        } else if is_named && !is_member {
            // One that nothing reads is likely to be the one that was meant.
            let fitting = visible.iter().rev().filter(|own| {
                !code.is_read(own) || code.depth(&own.span).min(1) == code.depth(word).min(1)
            });
            let distance =
                |name: &str| if name.contains(typed) || typed.contains(name) { 8 } else { 14 };
            ways.extend(
                fitting
                    .map(|own| (if code.is_read(own) { distance(own.name) } else { 5 }, own.name)),
            );
        }
        ways.sort_by_key(|way| way.0);
        for (rank, (distance, meant)) in (0..).zip(ways.into_iter().take(6)) {
            // The odd one out may be the declaration.
            let others: Vec<_> =
                code.facts.tokens.iter().filter(|own| code.at(own) == meant).collect();
            let is_odd = others.len() == 1 && places.len() > 1 && code.is("declared", others[0]);
            let (spans, old, new) =
                if is_odd { (&others, meant, typed) } else { (&places, typed, meant) };
            let change = offers.add(spans.iter().map(|span| Splice::replace(span, new)));
            change.why(format!("`{old}` should be `{new}`")).rarity += distance + rank;
        }
    }
}

/// A misspelling that a language with no declarations takes for a new variable or member.
pub(super) fn unread(code: &Code<'_>, offers: &mut Offers<'_>) {
    for variable in
        code.variables.iter().filter(|own| code.is_edited(&own.span) && !code.spelling.is_typed)
    {
        let is_lone =
            || code.facts.tokens.iter().filter(|word| code.at(word) == variable.name).count() == 1;
        for other in code.visible(variable.span.start) {
            if variable.initial.is_some()
                && misspelling(variable.name, other.name).is_some()
                && !variable.name.contains('.')
                && is_lone()
            {
                offers.instead(&variable.span, other.name).unswitched();
            }
        }
    }
    for (word, typed) in
        code.words().filter(|(word, _)| code.word_before(word) == "." && !code.spelling.is_typed)
    {
        if misspelling(typed, "length").is_some() && code.spelling.words.contains("length") {
            offers.instead(word, "length");
        }
    }
}

pub(super) fn undeclared(code: &Code<'_>, offers: &mut Offers<'_>) {
    for (word, _) in suspects(code)
        .into_iter()
        .filter(|(word, is_named)| *is_named && code.word_after(word) != "(")
    {
        let (name, places, end) = (code.at(word), unbound(code, word), code.spelling.end);
        let why = format!("`{name}` is never declared");
        let Some(first) = places.first().filter(|_| code.word_before(word) != ".") else {
            continue;
        };
        let starts = places
            .iter()
            .filter(|own| code.word_after(own) == "=" && (own == &first || code.in_loop_head(own)));
        for declare in code.spelling.declare {
            offers
                .add(starts.clone().map(|own| Splice::insert(own.start, *declare)))
                .why(&why)
                .rarity(15);
        }
        // It may be declared in a block that ends too soon.
        let inner = code
            .variables
            .iter()
            .rfind(|own| own.name == name && encloses(&code.function_of(word), &own.span));
        let inner = inner.filter(|own| {
            own.span.start < word.start && own.initial.is_some() && !code.in_loop_head(&own.span)
        });
        let start = inner.map_or(first.start, |own| own.span.start);
        let whole = start..places[places.len() - 1].end;
        let steps = code
            .around("step", &(start..start + 1))
            .into_iter()
            .filter(|step| step.start > code.function_of(word).start);
        let steps: Vec<_> = steps
            .filter(|step| {
                code.part("step", step, "block").is_some_and(|block| encloses(block, &whole))
            })
            .collect();
        let declaration =
            |value: &str| format!("{}{name} = {value}{end}", code.spelling.declare[0]);
        if inner.is_some() || code.writes().any(|left| places.contains(&left)) {
            let gone = inner.and_then(|own| {
                let step = *code.around("step", &own.span).first()?;
                let is_zero = own.initial.as_ref().is_some_and(|initial| code.at(initial) == "0");
                Some(Splice::replace(
                    &if is_zero { code.bare.with_gap(step) } else { step.start..own.span.start },
                    "",
                ))
            });
            for (rank, step) in (0..).zip(steps.iter().take(3)) {
                let change = offers.put(Position::Before, step, &declaration("0")).why(&why);
                change.splices.extend(gone.clone());
                change.rarity += 3 * rank;
            }
        } else if let (Some(step), Some(board)) = (steps.last(), code.boards(first.start).first()) {
            let likelier = places.iter().find_map(|own| code.axis_bounded(own)).unwrap_or(0);
            for (rank, axis) in [(0, likelier), (6, 1 - likelier)] {
                let Some(size) = code.size_of(&format!("{board}{}", "[0]".repeat(axis))) else {
                    continue;
                };
                offers.put(Position::Before, step, &declaration(&size)).why(&why).rarity += rank;
            }
        }
    }
}
