//! Slips in how functions are defined, called and left.

use crate::solution::code::{Function, Span, Splice, encloses};
use crate::solution::repair::slip::{Offers, Position};
use crate::solution::repair::view::{Code, Variable};

/// How much longer than its function a definition can be, as with `const f = ` before it.
const DEFINITION_SLACK: usize = 12;

/// `count(board)` stands above `def count(board):`, and should stand below it.
pub(super) fn defined_late(code: &Code<'_>, offers: &mut Offers<'_>) {
    let Some(line) = code.faulty_line() else { return };
    for (function, title) in code.with("function", "title") {
        let name = code.at(title);
        let is_early_call = |word: &&Span| {
            code.at(word) == name && word.end < function.start && code.word_before(word) != "."
        };
        let Some(call) = code.tokens(&line).iter().find(is_early_call) else { continue };
        let definition = match code.innermost("step", title) {
            Some(step) if step.len() < function.len() + DEFINITION_SLACK => step,
            _ => function,
        };
        let mut users = [code.around("step", call), code.around("function", call)].concat();
        users.retain(|user| !encloses(user, definition));
        if let Some(user) = users.into_iter().max_by_key(|user| user.len()) {
            let why = format!("`{name}` has to be defined before it is used");
            offers.relocate(&[definition], Position::Before, user).why(why);
        }
    }
}

/// On the faulty line, `count(r)` should be `count(board, r)`, to fit the function's parameters.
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
    if given.len() == wanted.len() + 1 {
        let without = |place: usize| [&given[..place], &given[place + 1..]].concat();
        return (0..given.len()).map(without).collect();
    }
    if given.len() + 1 != wanted.len() {
        return Vec::new();
    }
    let mut lists = Vec::new();
    for (place, parameter) in wanted.iter().enumerate() {
        let mut names = if code.depth(&parameter.span) == 2 { code.boards(at) } else { Vec::new() };
        if code.visible(at).iter().any(|variable| variable.name == parameter.name) {
            names.push(parameter.name);
        }
        for name in names.into_iter().filter(|name| !given.contains(name)) {
            lists.push([&given[..place], &[name], &given[place..]].concat());
        }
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
    if extra.is_empty() || !extra.iter().all(is_needed) {
        return;
    }
    let Some(last) = wanted.last() else { return };
    let rest_of_head = code.tokens(&(last.span.end..body.start));
    let Some(bracket) = rest_of_head.iter().rfind(|word| code.at(word) == ")") else { return };
    let kind = if code.spelling.is_typed { code.spelling.declare[0] } else { "" };
    let added: String = extra.iter().map(|name| format!(", {kind}{name}")).collect();
    let why = format!("the function lacks the parameters for `{}`", extra.join(", "));
    offers.add([Splice::insert(bracket.start, added)]).why(why);
}

/// A function whose result is used ends with `live += 1`, and `return live` should follow.
pub(super) fn returns(code: &Code<'_>, offers: &mut Offers<'_>) {
    for (function, body) in code.with("function", "body") {
        let Some(title) = code.part("function", function, "title") else { continue };
        let Some(&last) = code.steps_of(body).last() else { continue };
        if code.is_jump(last) || code.is("name", last) || !is_called_for_value(code, title) {
            continue;
        }
        if is_bare_expression(code, last) {
            offers.wrap(last, "return ", "").unswitched();
        }
        // Every branch may return already.
        let may_be_whole = code.mentions(last, "else") && code.mentions(last, "return");
        let rarer = if may_be_whole { 20 } else { 0 };
        let values = [result_variables(code, body, last), result_constants(code, body)].concat();
        for (rank, value) in (0..).zip(values) {
            let statement = format!("return {value}{}", code.spelling.end);
            let why = format!("`{}` never returns its result here", code.at(title));
            offers.put(Position::After, last, &statement).why(why).rarity += rank + rarer;
        }
    }
}

/// Whether a function is named anywhere but at the start of a statement.
fn is_called_for_value(code: &Code<'_>, title: &Span) -> bool {
    let starts_statement = |word: &Span| {
        let Some(statement) = code.innermost("statement", word) else { return false };
        let before = code.tokens(&(statement.start..word.start));
        before.iter().all(|token| matches!(code.at(token), "self" | "this" | "."))
    };
    let mut words = code.words();
    words.any(|(word, name)| name == code.at(title) && word != title && !starts_statement(word))
}

/// Whether a statement only works out a value.
fn is_bare_expression(code: &Code<'_>, step: &Span) -> bool {
    code.is("statement", step)
        && code.body_of(step).is_none()
        && code.writes().all(|left| !encloses(step, left))
        && !code.at(step).contains("print")
}

/// The last three local variables that a function's body changes.
fn result_variables<'a>(code: &Code<'a>, body: &Span, last: &Span) -> Vec<&'a str> {
    let is_result = |variable: &&Variable<'_>| {
        let mut writes = code.writes().filter(|left| encloses(body, left));
        encloses(body, &variable.span)
            && !code.in_loop_head(&variable.span)
            && writes.any(|left| code.first_word(left) == variable.name)
    };
    let latest_first = code.visible(last.end - 1).into_iter().rev();
    latest_first.filter(is_result).map(|variable| variable.name).take(3).collect()
}

/// What a function that returns early might return at its end.
fn result_constants(code: &Code<'_>, body: &Span) -> Vec<&'static str> {
    if !code.mentions(body, "return") {
        return Vec::new();
    }
    let mut constants = Vec::new();
    let text = code.at(body).to_lowercase();
    if text.contains("true") || text.contains("false") {
        let is_truth = |word: &&str| matches!(&*word.to_lowercase(), "true" | "false");
        constants.extend(code.spelling.words.split(' ').filter(is_truth));
    }
    constants.extend(["0", "1"]);
    constants
}

/// Nothing calls `decode(grid)`, and the entry should end with `decode(board)`.
pub(super) fn uncalled(code: &Code<'_>, offers: &mut Offers<'_>) {
    let Some((last, position)) = code.end_of_entry() else { return };
    for function in code.source.outline.functions.iter().filter(|own| own.parameters.len() == 1) {
        let Function { name, span, .. } = function;
        let parameter = code.variables.iter().find(|own| encloses(span, &own.span));
        let takes_board = parameter.is_some_and(|own| code.depth(&own.span) == 2);
        let is_another_solution = name.to_lowercase().contains("life");
        if !takes_board || is_another_solution || code.is_edited(span) {
            continue;
        }
        let receiver = function.class().and(code.spelling.own).unwrap_or_default();
        let call = format!("{receiver}{name}({}){}", code.board(), code.spelling.end);
        offers.put(position, last, &call).why(format!("`{name}` is never called")).unswitched();
    }
}
