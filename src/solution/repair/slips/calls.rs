//! Slips in how functions are defined, called and left.

use crate::solution::code::{Function, Span, Splice, encloses};
use crate::solution::repair::slip::{Offers, Position};
use crate::solution::repair::view::{Code, Variable};

pub(super) fn defined_late(code: &Code<'_>, offers: &mut Offers<'_>) {
    let Some(line) = code.faulty_line() else { return };
    for (function, title) in code.with("function", "title") {
        let Some(call) = code.tokens(&line).iter().find(|word| {
            code.at(word) == code.at(title)
                && word.end < function.start
                && code.word_before(word) != "."
        }) else {
            continue;
        };
        let own = code
            .around("step", title)
            .first()
            .copied()
            .filter(|step| step.len() < function.len() + 12)
            .unwrap_or(function);
        let holders =
            [code.around("step", call), code.around("function", call)].concat().into_iter();
        if let Some(user) =
            holders.filter(|user| !encloses(user, own)).max_by_key(|user| user.len())
        {
            offers
                .relocate(&[own], Position::Before, user)
                .why(format!("`{}` has to be defined before it is used", code.at(title)));
        }
    }
}

/// A call on the faulty line that does not fit the function's parameters.
pub(super) fn arguments(code: &Code<'_>, offers: &mut Offers<'_>) {
    let Some(line) = code.faulty_line() else { return };
    for list in code.all("arguments").into_iter().filter(|list| encloses(&line, list)) {
        let mut titles = code.facts.spans("title");
        let Some(title) = titles.find(|title| code.at(title) == code.word_before(list)) else {
            continue;
        };
        let Some(body) = code.part("title", title, "body") else { continue };
        let head = title.end..body.start;
        let wanted: Vec<_> =
            code.variables.iter().filter(|own| encloses(&head, &own.span)).collect();
        let given: Vec<_> = code.items(list).iter().map(|item| code.at(item)).collect();
        if let Some(extra) = given.get(wanted.len()..) {
            add_parameters(offers, &wanted, extra, body);
        }
        for items in fitting_lists(code, &given, &wanted, list.start) {
            offers.replace(list, format!("({})", items.join(", ")));
        }
    }
}

/// The `given` arguments with one less or one more, so that they are as many as are `wanted`.
fn fitting_lists<'a>(
    code: &Code<'a>,
    given: &[&'a str],
    wanted: &[&Variable<'a>],
    at: usize,
) -> Vec<Vec<&'a str>> {
    let mut lists = Vec::new();
    if given.len() == wanted.len() + 1 {
        lists.extend((0..given.len()).map(|place| [&given[..place], &given[place + 1..]].concat()));
    }
    for (place, parameter) in wanted.iter().enumerate().filter(|_| given.len() + 1 == wanted.len())
    {
        let boards = code.boards(at).into_iter().filter(|_| code.depth(&parameter.span) == 2);
        let namesake =
            code.visible(at).into_iter().map(|own| own.name).filter(|it| *it == parameter.name);
        let names = boards.chain(namesake).filter(|name| !given.contains(name));
        lists.extend(names.map(|name| [&given[..place], &[name], &given[place..]].concat()));
    }
    lists
}

/// The call gives `extra` arguments, and the function's body uses them by those very names.
fn add_parameters(offers: &mut Offers<'_>, wanted: &[&Variable<'_>], extra: &[&str], body: &Span) {
    let code = offers.code;
    let is_needed = |name: &&str| {
        let mut words = code.tokens(body).iter();
        words.any(|word| code.at(word) == *name && code.meaning(word).is_none())
    };
    let Some(last) = wanted.last().filter(|_| !extra.is_empty() && extra.iter().all(is_needed))
    else {
        return;
    };
    let kind = if code.spelling.is_typed { code.spelling.declare[0] } else { "" };
    let added: String = extra.iter().map(|name| format!(", {kind}{name}")).collect();
    let Some(bracket) =
        code.tokens(&(last.span.end..body.start)).iter().rfind(|it| code.at(it) == ")")
    else {
        return;
    };
    let why = format!("the function lacks the parameters for `{}`", extra.join(", "));
    offers.add([Splice::insert(bracket.start, added)]).why(why);
}

pub(super) fn returns(code: &Code<'_>, offers: &mut Offers<'_>) {
    for (function, body) in code.with("function", "body") {
        let (Some(title), Some(&last)) =
            (code.part("function", function, "title"), code.steps_of(body).last())
        else {
            continue;
        };
        let is_used = |(word, name): (&Span, &str)| {
            let starts = |step: &&Span| {
                code.tokens(&(step.start..word.start))
                    .iter()
                    .all(|own| matches!(code.at(own), "self" | "this" | "."))
            };
            name == code.at(title)
                && word != title
                && !code.around("statement", word).first().is_some_and(starts)
        };
        if code.is_jump(last) || code.is("name", last) || !code.words().any(is_used) {
            continue;
        }
        let is_bare = code.is("statement", last)
            && code.body_of(last).is_none()
            && code.writes().all(|left| !encloses(last, left));
        if is_bare && !code.at(last).contains("print") {
            offers.wrap(last, "return ", "").unswitched();
        }
        let is_result = |name: &&str| {
            code.writes().any(|left| encloses(body, left) && code.first_word(left) == *name)
        };
        let own = code
            .visible(last.end - 1)
            .into_iter()
            .rev()
            .filter(|own| encloses(body, &own.span) && !code.in_loop_head(&own.span));
        let truths = code
            .spelling
            .words
            .split(' ')
            .filter(|word| ["true", "false"].contains(&&*word.to_lowercase()));
        let constants = truths
            .filter(|_| {
                code.at(body).to_lowercase().contains("true")
                    || code.at(body).to_lowercase().contains("false")
            })
            .chain(["0", "1"]);
        let values = own
            .map(|own| own.name)
            .filter(is_result)
            .take(3)
            .chain(constants.filter(|_| code.mentions(body, "return")));
        // A function whose every branch returns needs no more.
        let rarer =
            if code.mentions(last, "else") && code.mentions(last, "return") { 20 } else { 0 };
        for (rank, value) in (0..).zip(values) {
            let why = format!("`{}` never returns its result here", code.at(title));
            offers
                .put(Position::After, last, &format!("return {value}{}", code.spelling.end))
                .why(why)
                .rarity += rank + rarer;
        }
    }
}

/// A function of one board, such as the pass that decodes the markers.
pub(super) fn uncalled(code: &Code<'_>, offers: &mut Offers<'_>) {
    let Some((last, position)) = code.end_of_entry() else { return };
    for function in code.source.outline.functions.iter().filter(|own| own.parameters.len() == 1) {
        let Function { name, span, .. } = function;
        let parameter = code.variables.iter().find(|own| encloses(span, &own.span));
        let is_used = code.is_edited(span) || name.to_lowercase().contains("life");
        if !is_used && parameter.is_some_and(|own| code.depth(&own.span) == 2) {
            let own = function.class().and(code.spelling.own).unwrap_or_default();
            let call = format!("{own}{name}({}){}", code.board(), code.spelling.end);
            offers.put(position, last, &call).why(format!("`{name}` is never called")).unswitched();
        }
    }
}
