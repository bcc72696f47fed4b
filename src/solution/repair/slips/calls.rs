//! Slips in how functions are defined, called and left.

use crate::solution::code::{Function, Span, Splice, encloses};
use crate::solution::repair::slip::{Offers, Position};
use crate::solution::repair::view::Code;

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

/// A call on the faulty line with one argument too few or too many.
pub(super) fn arguments(code: &Code<'_>, offers: &mut Offers<'_>) {
    let Some(line) = code.faulty_line() else { return };
    for list in code.all("arguments").into_iter().filter(|list| encloses(&line, list)) {
        let Some(title) =
            code.facts.spans("title").find(|title| code.at(title) == code.word_before(list))
        else {
            continue;
        };
        let Some(body) = code.part("title", title, "body") else { continue };
        let wanted: Vec<_> = code
            .variables
            .iter()
            .filter(|own| encloses(&(title.end..body.start), &own.span))
            .collect();
        let (given, mut lists) =
            (code.items(list).iter().map(|item| code.at(item)).collect::<Vec<_>>(), Vec::new());
        for place in 0..wanted.len().max(given.len()) {
            if given.len() == wanted.len() + 1 {
                lists.push([&given[..place], &given[place + 1..]].concat());
            } else if given.len() + 1 == wanted.len() {
                let boards = code
                    .boards(list.start)
                    .into_iter()
                    .filter(|_| code.depth(&wanted[place].span) == 2);
                let namesake = code
                    .visible(list.start)
                    .into_iter()
                    .map(|own| own.name)
                    .filter(|name| *name == wanted[place].name);
                let names = boards.chain(namesake).filter(|name| !given.contains(name));
                lists
                    .extend(names.map(|name| [&given[..place], &[name], &given[place..]].concat()));
            }
        }
        for items in lists {
            offers.replace(list, format!("({})", items.join(", ")));
        }
    }
}

pub(super) fn members(code: &Code<'_>, offers: &mut Offers<'_>) {
    let Some(own) = code.spelling.own else { return };
    let methods: Vec<_> = code
        .source
        .outline
        .functions
        .iter()
        .filter(|function| function.class().is_some())
        .collect();
    let is_free = |name: &str| {
        code.facts.spans("title").any(|title| {
            code.at(title) == name && methods.iter().all(|method| method.at != title.start)
        })
    };
    for word in code
        .all("name")
        .into_iter()
        .filter(|word| !code.is("declared", word) && !code.is("title", word))
    {
        let (name, is_selected) = (code.at(word), matches!(code.word_before(word), "." | "::"));
        let in_class = |at: &Span| {
            code.around("function", at).is_empty()
                && code.source.outline.scopes.iter().any(|class| encloses(&class.span, at))
        };
        let is_field = code.variables.iter().any(|v| {
            v.name.strip_prefix(own) == Some(name) || (v.name == name && in_class(&v.span))
        });
        let is_member = is_field || methods.iter().any(|method| method.name == name);
        if is_member
            && !is_selected
            && !is_free(name)
            && code.meaning(word).is_none_or(|variable| in_class(&variable.span))
        {
            offers
                .wrap(word, own, "")
                .why(format!("`{name}` belongs to the class, so it needs `{own}`"))
                .unswitched();
        } else if !is_member && is_free(name) && code.bare.text[..word.start].ends_with(own) {
            let why = format!("`{name}` is no method, so it takes no `{own}`");
            offers.replace(&(word.start - own.len()..word.start), "").why(why).unswitched();
        }
    }
    for method in methods.iter().filter(|method| {
        !method.takes_self && code.spelling.is_indented && code.is_edited(&method.span)
    }) {
        let is_bound = code.mentions(&method.span, "self")
            || code.bare.text.contains(&format!("self.{}(", method.name));
        if let Some(open) =
            code.tokens(&method.span).iter().find(|word| code.at(word) == "(").filter(|_| is_bound)
        {
            let text = if method.parameters.is_empty() { "self" } else { "self, " };
            offers
                .add([Splice::insert(open.end, text)])
                .why("a method takes `self` first")
                .unswitched();
        }
    }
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
