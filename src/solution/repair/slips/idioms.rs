//! Slips that a language's table of rewrites spells out.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use regex_lite::Regex;

use crate::solution::code::{Span, Splice};
use crate::solution::language::{Idiom, Rewrite};
use crate::solution::repair::distinct::distinct;
use crate::solution::repair::slip::{Change, Offers};
use crate::solution::repair::view::Code;
use crate::text::regex;

/// What a word processor or a web page puts in the place of a plain character.
const LOOKALIKES: [(&str, &str); 9] = [
    ("\u{a0}\u{2002}\u{2003}\u{2009}\u{202f}\u{3000}\u{fffd}", " "),
    ("\u{200b}\u{feff}", ""),
    ("“”", "\""),
    ("‘’", "'"),
    ("–—−", "-"),
    ("≤", "<="),
    ("≥", ">="),
    ("；", ";"),
    ("：", ":"),
];

/// `“live”` for `"live"`, and the like, all over the file.
pub(super) fn characters(code: &Code<'_>, offers: &mut Offers<'_>) {
    let unquoted = code.bare.text.char_indices().filter(|(at, _)| !code.is_quoted(*at));
    offers.add(unquoted.filter_map(|(at, typed)| {
        let (_, plain) = LOOKALIKES.iter().find(|(fancy, _)| fancy.contains(typed))?;
        Some(Splice::replace(&(at..at + typed.len_utf8()), *plain))
    }));
}

/// What is right in another language, such as `a && b` in Python.
pub(super) fn foreign(code: &Code<'_>, offers: &mut Offers<'_>) {
    let lines = searched(code);
    let logic = rows(code, Idiom::Logic).filter(|_| code.complaint.is_some());
    offer_with_reason(code, offers, logic.flat_map(|row| matches(code, row, &lines)).collect());
    table_brackets(code, offers);
    for row in rows(code, Idiom::Foreign) {
        offer_with_reason(code, offers, matches(code, row, &lines));
    }
}

/// A table of numbers in another language's brackets, such as `[[0, 1], [1, 0]]` in Java.
fn table_brackets(code: &Code<'_>, offers: &mut Offers<'_>) {
    let allowed = code.spelling.table_brackets;
    let (open, close) = (&allowed[..1], &allowed[1..2]);
    let tables = regex!(r"=\s*[\[{(][\s\[{(]*[+-]?\d\s*,[\s\d,+\[\]{}()-]+");
    for table in tables.find_iter(&code.bare.text) {
        let is_foreign = |sign| "[]{}()".contains(sign) && !allowed.contains(sign);
        let splices = table.as_str().match_indices(is_foreign).map(|(offset, sign)| {
            let at = table.start() + offset;
            Splice::replace(&(at..at + 1), if "[{(".contains(sign) { open } else { close })
        });
        let why = format!("a table is written with `{open}{close}` here");
        offers.add(splices).why(why).unswitched().rarity += 8;
    }
}

/// Rewrites the faulty line, or every line that has the same.
pub(super) fn misused(code: &Code<'_>, offers: &mut Offers<'_>) {
    for row in rows(code, Idiom::Misused) {
        let here = matches(code, row, code.faulty_line().as_slice());
        if !here.is_empty() {
            offer_with_reason(code, offers, matches(code, row, &searched(code)));
            offer_with_reason(code, offers, here.clone()).rarity += 1;
            here.into_iter()
                .take(3)
                .for_each(|one| offer_with_reason(code, offers, vec![one]).rarity += 4);
        }
    }
}

/// Rewrites the declaration of a name on the faulty line, or the head of its function or class.
pub(super) fn declarations(code: &Code<'_>, offers: &mut Offers<'_>) {
    let Some(line) = code.faulty_line() else { return };
    let named = code.tokens(&line).iter().filter_map(|word| {
        let title = code.facts.spans("title").find(|title| code.at(title) == code.at(word));
        Some(code.meaning(word).map(|variable| &variable.span).or(title)?.start)
    });
    let classes =
        code.source.outline.scopes.iter().filter(|class| class.span.contains(&line.start));
    let heads = classes
        .map(|class| class.span.start)
        .chain([line.start, code.function_of(&(line.end..line.end)).start]);
    for at in distinct(named.chain(heads)) {
        for row in rows(code, Idiom::Declaration) {
            offer_with_reason(code, offers, matches(code, row, &[code.bare.lines_of(&(at..at))]));
        }
    }
}

/// One change for each rewrite of `idiom`, in all its places.
pub(super) fn anywhere(code: &Code<'_>, offers: &mut Offers<'_>, idiom: Idiom) {
    for row in rows(code, idiom) {
        let splices = matches(code, row, &searched(code));
        // The catalogue's reason is too general for these two, so each change says what it replaces.
        match idiom {
            Idiom::Trap | Idiom::NumberType => offer_with_reason(code, offers, splices),
            _ => offers.add(splices).unswitched(),
        };
    }
}

fn offer_with_reason<'o>(
    code: &Code<'_>,
    offers: &'o mut Offers<'_>,
    splices: Vec<Splice>,
) -> &'o mut Change {
    let texts =
        splices.first().map_or(("", ""), |first| (code.at(&first.span).trim(), first.text.trim()));
    let why = match texts {
        ("", new) => format!("`{new}` is missing"),
        (old, "") => format!("`{old}` does not belong here"),
        (old, new) => format!("`{old}` should be `{new}` here"),
    };
    offers.add(splices).unswitched().why(why.replace('\n', " "))
}

fn rows(code: &Code<'_>, idiom: Idiom) -> impl Iterator<Item = &'static Rewrite> + use<> {
    code.spelling.rewrites.iter().copied().flatten().filter(move |row| row.0 == idiom)
}

/// The lines that are edited. A grammar that has lost its way may not know which those are.
fn searched(code: &Code<'_>) -> Vec<Span> {
    let is_lost = |line: &Span| {
        !code.facts.errors.is_empty()
            || code.faulty_line().is_some_and(|own| own.contains(&line.start))
    };
    let lines = code
        .lines()
        .into_iter()
        .filter(|line| is_lost(line) || code.is_edited(&(line.end..line.end)));
    lines.map(|line| code.bare.lines_of(&line).start..line.end).collect()
}

fn matches(code: &Code<'_>, (_, pattern, template): &Rewrite, lines: &[Span]) -> Vec<Splice> {
    let pattern = compiled(pattern);
    let mut splices = Vec::new();
    for line in lines {
        for found in pattern.captures_iter(code.at(line).trim_end()) {
            let (start, mut new) =
                (line.start + found.get(0).map_or(0, |whole| whole.start()), String::new());
            found.expand(template, &mut new);
            if !code.is_quoted(start) && new != found[0] {
                splices.push(trimmed(start, &found[0], &new));
            }
        }
    }
    splices
}

/// Each pattern is compiled once, as every draft is searched with it.
fn compiled(pattern: &'static str) -> Arc<Regex> {
    static KNOWN: Mutex<BTreeMap<&str, Arc<Regex>>> = Mutex::new(BTreeMap::new());
    let compile = || Arc::new(Regex::new(pattern).expect("the tests check each pattern"));
    KNOWN.lock().expect("no pattern is invalid").entry(pattern).or_insert_with(compile).clone()
}

/// The splice that turns `old` into `new`, without the words and signs that both start and end with.
fn trimmed(start: usize, old: &str, new: &str) -> Splice {
    let pieces = |text| {
        regex!(r"\w+|[=<>/&|!+-]+|(?s).")
            .find_iter(text)
            .map(|piece| piece.as_str())
            .collect::<Vec<_>>()
    };
    let (old_pieces, new_pieces) = (pieces(old), pieces(new));
    let head = old_pieces.iter().zip(&new_pieces).take_while(|pair| pair.0 == pair.1).count();
    let (old_rest, new_rest) = (&old_pieces[head..], &new_pieces[head..]);
    let tail = old_rest
        .iter()
        .rev()
        .zip(new_rest.iter().rev())
        .take_while(|pair| pair.0 == pair.1)
        .count();
    let [gone, text] = [old_rest, new_rest].map(|rest| rest[..rest.len() - tail].concat());
    // What is shown keeps its brackets in pairs, so that it reads as a whole.
    if [&gone, &text]
        .iter()
        .any(|part| part.matches(['(', '[']).count() != part.matches([')', ']']).count())
    {
        return Splice::replace(&(start..start + old.len()), new);
    }
    let start = start + old_pieces[..head].concat().len();
    Splice::replace(&(start..start + gone.len()), text)
}
