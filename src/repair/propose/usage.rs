//! How the code uses a name. The rewrites of a language's `slips.scm` depend on it.

use std::collections::BTreeSet;

use crate::repair::code::{Code, Variable};
use crate::source::{Span, encloses};

/// Whether a test that a pattern names with `if` holds for a capture.
pub(super) fn holds(code: &Code<'_>, test: &str, span: &Span) -> bool {
    let text = code.at(span);
    let in_entry = code.entry.is_some_and(|entry| encloses(&entry.span, span));
    match test {
        "board" => code.depth(span) == 2,
        "row" => code.depth(span) == 1,
        "cell" => code.subscript(span).is_some() && code.depth(span) == 0,
        // Directly in the entry's body, and so in no loop and no inner function.
        "early" => code.entry.and_then(|entry| entry.body.as_ref()).is_some_and(|body| {
            let mut inner = code.facts.spans("scope").filter(|scope| body.start < scope.start);
            in_entry && !inner.any(|scope| encloses(scope, span) && scope != span)
        }),
        "hides" => hides_a_field(code, span),
        // The entry's own parameter.
        "given" => in_entry && text == code.board(),
        "other" => in_entry && text != code.board(),
        "counted" => {
            code.operations().any(|(found, operator)| {
                matches!(operator, "+=" | "++")
                    && found.left.as_ref().is_some_and(|left| code.at(left) == text)
            }) && !code.operations().any(|(found, operator)| {
                operator == "=" && found.left.as_ref().is_some_and(|left| code.at(left) == text)
            })
        }
        "written" => is_written(code, span),
        "read" => !code.writes().any(|left| left == span),
        // The first parameter of a method that uses its instance, or is called on one.
        "unbound" => {
            let Some(method) = code
                .source
                .outline
                .functions
                .iter()
                .find(|function| encloses(&function.span, span))
            else {
                return false;
            };
            let uses_instance =
                code.facts.tokens_in(&method.span).iter().any(|token| code.at(token) == "self");
            uses_instance || code.source.text().contains(&format!("self.{}(", method.name))
        }
        // In a file that keeps two states in the bits of a cell.
        "packed" => {
            code.cell(span).is_some()
                && [">>", ">>=", "|=", "<<"].iter().any(|sign| code.source.mentions(sign))
        }
        // A method or a field, named without its instance.
        "member" => {
            let is_method = code
                .source
                .outline
                .functions
                .iter()
                .any(|function| function.name == text && function.class().is_some());
            let in_class = |at| {
                code.source.outline.scopes.iter().any(|class| class.span.contains(&at))
                    && !code.is_edited(&(at..at))
            };
            let is_field = code.variables.iter().any(|variable| {
                variable
                    .name
                    .split_once('.')
                    .map_or(in_class(variable.at) && variable.name == text, |name| name.1 == text)
            });
            let is_local = code
                .visible(span.start)
                .iter()
                .any(|variable| variable.name == text && code.is_local(variable));
            let is_selected = code.source.text()[..span.start].ends_with('.')
                || code.source.outline.functions.iter().any(|function| function.at == span.start);
            (is_method || is_field) && !is_local && !is_selected && !code.is("declared", span)
        }
        _ => panic!("a built-in query has the unknown test {test}"),
    }
}

/// Whether the variable that is declared at `span` is changed, in whole or in part, and not returned.
fn is_written(code: &Code<'_>, span: &Span) -> bool {
    let name = code.at(span);
    let Some(Variable { seen_in, .. }) =
        code.variables.iter().find(|variable| variable.at == span.start)
    else {
        return false;
    };
    let is_item = code.facts.spans("item").any(|item| encloses(item, span));
    let is_own = |left: &Span| {
        code.facts.tokens_in(left).first().is_some_and(|first| code.at(first) == name)
            && (is_item || code.subscript(left).is_some())
    };
    let directly = code.writes().any(|left| seen_in.contains(&left.start) && is_own(left));
    let loops = code
        .facts
        .each("list")
        .filter(|(list, _)| seen_in.contains(&list.start) && code.at(list) == name);
    let mut items = loops.filter_map(|(_, found)| code.facts.tokens_in(found.get("item")?).last());
    let is_returned = code
        .facts
        .tokens_in(seen_in)
        .windows(3)
        .any(|words| words.iter().map(|word| code.at(word)).eq(["return", name, ";"]));
    !is_returned
        && (directly || items.any(|item| item.start > span.start && is_written(code, item)))
}

/// Whether the local variable at `span` has the name of a field that is read, and never set.
fn hides_a_field(code: &Code<'_>, span: &Span) -> bool {
    let means_field = |name: &Span| {
        let is_field = |variable: &&Variable<'_>| {
            variable.name == code.at(span) && variable.initial.is_none() && !code.is_local(variable)
        };
        code.at(name) == code.at(span)
            && !code.is("declared", name)
            && code.visible(name.start).iter().any(is_field)
    };
    code.all("name").into_iter().any(means_field)
        && !code.writes().any(|left| {
            means_field(left) || code.at(left).ends_with(&format!(".{}", code.at(span)))
        })
}

/// The variable that a `while` loop tests first, if no variable of its test changes in it.
pub(super) fn stuck(code: &Code<'_>, turns: &Span) -> Option<String> {
    let test = code.all("test").into_iter().find(|test| encloses(turns, test))?;
    let counter = code.operation(test)?.left.as_ref().filter(|left| code.is("name", left))?;
    let is_tested =
        |left: &Span| code.facts.tokens_in(test).iter().any(|name| code.at(name) == code.at(left));
    let moves = code.writes().any(|left| encloses(turns, left) && is_tested(left));
    (!moves).then(|| code.at(counter).into())
}

/// The numbers that are counted up in the loop whose body starts with `first`, and declared before it.
pub(super) fn counters(code: &Code<'_>, first: &Span) -> Vec<String> {
    let scopes = code
        .facts
        .spans("scope")
        .filter(|scope| encloses(scope, first) && scope.start < first.start);
    let Some(end) = scopes.min_by_key(|scope| scope.len()).map(|scope| scope.end) else {
        return Vec::new();
    };
    // A helper can count into a field.
    let is_elsewhere = |span: &Span| {
        !code.functions.iter().any(|function| encloses(function, span) && encloses(function, first))
    };
    let is_field = |name: &Span| {
        code.variables.iter().any(|variable| {
            variable.name == code.at(name)
                && variable.seen_in.contains(&name.start)
                && variable.seen_in.contains(&first.start)
                && code.can_assign(variable, first.start)
        })
    };
    let counted = code.operations().filter(|(found, operator)| {
        matches!(*operator, "+=" | "++")
            && ((first.start..end).contains(&found.span.start) || is_elsewhere(&found.span))
    });
    let names = counted
        .filter_map(|(found, _)| found.left.as_ref())
        .filter(|name| code.is("name", name) && is_field(name));
    names.map(|name| code.at(name).to_owned()).collect::<BTreeSet<_>>().into_iter().collect()
}
