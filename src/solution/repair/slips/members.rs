//! A forgotten `self.` or `this.`, and one too many.

use crate::solution::code::{Function, Span, Splice, encloses};
use crate::solution::repair::slip::{Offers, Position};
use crate::solution::repair::view::Code;

pub(super) fn missing_self(code: &Code<'_>, offers: &mut Offers<'_>) {
    uses(code, offers);
    lost_stores(code, offers);
    parameters(code, offers);
}

fn methods<'c>(code: &'c Code<'_>) -> impl Iterator<Item = &'c Function> {
    code.source.outline.functions.iter().filter(|function| function.class().is_some())
}

/// Whether `span` lies in a class, and in none of its methods.
fn is_in_class_body(code: &Code<'_>, span: &Span) -> bool {
    let mut classes = code.source.outline.scopes.iter();
    code.around("function", span).is_empty() && classes.any(|class| encloses(&class.span, span))
}

/// What has to stand before `name`, if the class has a field of that name.
fn field_prefix(code: &Code<'_>, name: &str) -> Option<&'static str> {
    let prefix = code.spelling.field?;
    let is_declared =
        code.variables.iter().any(|own| own.name == name && is_in_class_body(code, &own.span));
    let is_used = code.facts.tokens.iter().any(|word| {
        code.at(word) == name
            && code.word_after(word) != "("
            && code.bare.text[..word.start].ends_with(prefix)
    });
    (is_declared || is_used).then_some(prefix)
}

fn why(name: &str, prefix: &str) -> String {
    format!("`{name}` belongs to the class, so it needs `{prefix}`")
}

/// A member that is named on its own, in a language that does not allow it, and the reverse.
fn uses(code: &Code<'_>, offers: &mut Offers<'_>) {
    let Some(own) = code.spelling.own else { return };
    let names = code.all("name").into_iter();
    for word in names.filter(|word| !code.is("declared", word) && !code.is("title", word)) {
        let name = code.at(word);
        let is_method = methods(code).any(|method| method.name == name);
        let prefix = if is_method { Some(own) } else { field_prefix(code, name) };
        let is_function = code.facts.spans("title").any(|title| {
            code.at(title) == name && methods(code).all(|method| method.at != title.start)
        });
        let is_bare = !matches!(code.word_before(word), "." | "::");
        let is_local = code.meaning(word).is_some_and(|it| !is_in_class_body(code, &it.span));
        match prefix {
            Some(prefix) if is_bare && !is_function && !is_local => {
                offers.wrap(word, prefix, "").why(why(name, prefix)).unswitched();
            }
            None if is_function && code.bare.text[..word.start].ends_with(own) => {
                let why = format!("`{name}` is no method, so it takes no `{own}`");
                offers.replace(&(word.start - own.len()..word.start), "").why(why).unswitched();
            }
            _ => {}
        }
    }
}

/// `grid = ...` sets a local variable that nothing reads, where a field or a global was meant.
fn lost_stores(code: &Code<'_>, offers: &mut Offers<'_>) {
    for (target, _) in code.assignments().filter(|(target, _)| code.is("name", target)) {
        let name = code.at(target);
        let function = code.function_of(target);
        let Some(&statement) = code.around("step", target).first() else { continue };
        let is_local = !is_declared_outer(code, &function, name)
            && code.variables.iter().any(|own| own.name == name && encloses(&function, &own.span));
        // In a loop, the next round may read it further up.
        let later =
            code.around("loop", target).last().map_or(statement.end, |own| own.start)..function.end;
        let is_read = code.tokens(&later).iter().any(|word| {
            word != target && code.at(word) == name && !matches!(code.word_before(word), "." | "->")
        });
        let keyword = statement.start..target.start;
        if !is_local || is_read || !matches!(code.at(&keyword), "" | "let " | "const " | "var ") {
            continue;
        }
        let is_global = |span: &Span| code.around("function", span).is_empty();
        if let Some(prefix) = field_prefix(code, name) {
            offers.replace(&keyword, prefix).why(why(name, prefix)).unswitched();
        } else if let Some(first) = first_statement(code, target)
            && code.variables.iter().any(|own| own.name == name && is_global(&own.span))
        {
            let why = format!("without `global`, this function has a `{name}` of its own");
            offers.put(Position::Before, first, &format!("global {name}")).why(why).unswitched();
        }
    }
}

/// Whether `function` has Python's `global` or `nonlocal` for this name.
fn is_declared_outer(code: &Code<'_>, function: &Span, name: &str) -> bool {
    let declares = |step: &Span| {
        matches!(code.first_word(step), "global" | "nonlocal") && code.mentions(step, name)
    };
    code.all("step").into_iter().any(|step| encloses(function, step) && declares(step))
}

/// The start of the function around `span`, in a language where an assignment makes a name local.
fn first_statement<'c>(code: &'c Code<'_>, span: &Span) -> Option<&'c Span> {
    let function = *code.around("locals", span).first()?;
    code.steps_of(code.part("function", function, "body")?).first().copied()
}

/// A Python method that uses `self` or is called on it, and does not take it.
fn parameters(code: &Code<'_>, offers: &mut Offers<'_>) {
    let lacks_self = |method: &&Function| {
        code.spelling.is_indented && !method.takes_self && code.is_edited(&method.span)
    };
    for method in methods(code).filter(lacks_self) {
        let needs_it = code.mentions(&method.span, "self")
            || code.bare.text.contains(&format!("self.{}(", method.name));
        let bracket = code.tokens(&method.span).iter().find(|word| code.at(word) == "(");
        if let Some(bracket) = bracket.filter(|_| needs_it) {
            let text = if method.parameters.is_empty() { "self" } else { "self, " };
            let insert = Splice::insert(bracket.end, text);
            offers.add([insert]).why("a method takes `self` first").unswitched();
        }
    }
}
