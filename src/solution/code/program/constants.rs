//! The values that are known without running anything.

use super::{Home, MOST_DEPTH, Program, VariableId, library};
use crate::solution::code::{Document, Node, Role, Source};

/// A value that is written out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Literal {
    Number(i64),
    Boolean(bool),
    /// What is between the quotes, as it is written.
    Text(String),
}

impl<'a> Program<'a> {
    /// The value of a whole number, or of arithmetic on numbers and constants.
    pub(crate) fn number(&self, value: Node<'a>) -> Option<i64> {
        evaluate(value, 0, &|name, depth| self.number_in(self.variable_at(name)?, depth))
    }

    /// The value of a variable that always has the same one. A parameter never counts as that.
    pub(crate) fn constant(&self, variable: VariableId) -> Option<i64> {
        self.number_in(variable, 0)
    }

    /// The value of a global or a field of this name.
    pub(crate) fn constant_named(&self, name: &str) -> Option<i64> {
        self.shared_by_name.get(name)?.iter().find_map(|&variable| self.constant(variable))
    }

    /// As [`Self::number`], for code that the grammar leaves as text: a macro, or a part of a type.
    pub(crate) fn number_of_text(&self, text: &str) -> Option<i64> {
        self.number_of_text_at(text, 0)
    }

    fn number_of_text_at(&self, text: &str, depth: usize) -> Option<i64> {
        let document = Document::of_text("", &format!("x = {text}\n;"));
        let source = Source::new(document, self.files[0].syntax);
        let value = source.root().walk().find(|it| it.is(Role::Assignment))?.last()?;
        evaluate(value, depth, &|name, depth| {
            let named = self.shared_by_name.get(name.last_name()?.text())?;
            named.iter().find_map(|&variable| self.number_in(variable, depth))
        })
    }

    fn number_in(&self, variable: VariableId, depth: usize) -> Option<i64> {
        let variable = &self.variables[variable];
        if depth > MOST_DEPTH
            || matches!(variable.home, Home::Parameter(_))
            || variable.values.len() > 3
        {
            return None;
        }
        let number = |&value: &Node<'a>| match value.role() {
            Role::Macro => self.number_of_text_at(value.text(), depth + 1),
            _ => evaluate(value, depth + 1, &|name, depth| {
                self.number_in(self.variable_at(name)?, depth)
            }),
        };
        let mut numbers = variable.values.iter().map(number);
        let first = numbers.next()??;
        (!variable.is_counted && numbers.all(|other| other == Some(first))).then_some(first)
    }

    /// What a node writes out, if it is a literal or a macro's value.
    pub(crate) fn literal(&self, node: Node<'a>) -> Option<Literal> {
        let text = node.text().trim();
        let quote = text.chars().next().filter(|first| "\"'`".contains(*first));
        match (node.role(), quote) {
            (Role::Text | Role::Macro, Some(quote)) => {
                let inside = match node.role() {
                    Role::Macro => text[1..].split(quote).next()?,
                    _ => text.get(1..text.len() - 1)?,
                };
                Some(Literal::Text(inside.into()))
            }
            (Role::Boolean, _) => Some(Literal::Boolean(text.eq_ignore_ascii_case("true"))),
            (Role::Macro, None) => self.number_of_text(text).map(Literal::Number),
            (Role::Number | Role::Operation, _) => {
                evaluate(node, 0, &|_, _| None).map(Literal::Number)
            }
            _ => None,
        }
    }
}

/// `named` gives the value of a name or a member.
fn evaluate<'a>(
    value: Node<'a>,
    depth: usize,
    named: &dyn Fn(Node<'a>, usize) -> Option<i64>,
) -> Option<i64> {
    let value = value.plain();
    if depth > 2 * MOST_DEPTH {
        return None;
    }
    let part = |node| evaluate(node, depth + 1, named);
    match value.role() {
        Role::Number => {
            let text = value.text().trim_end_matches(".0");
            let end = text.find(['u', 'U', 'i', 'l', 'L', '_']).unwrap_or(text.len());
            text[..end].parse().ok()
        }
        Role::Name | Role::Member => named(value, depth),
        Role::Arguments if value.children().count() == 1 => part(value.first()?),
        Role::Call if library::CONVERTS.contains(&value.callee_name()) => {
            part(*value.arguments().first()?)
        }
        Role::Operation => match (value.sign(), &value.children().collect::<Vec<_>>()[..]) {
            ("-", &[only]) => part(only)?.checked_neg(),
            ("+", &[left, right]) => part(left)?.checked_add(part(right)?),
            ("-", &[left, right]) => part(left)?.checked_sub(part(right)?),
            ("*", &[left, right]) => part(left)?.checked_mul(part(right)?),
            ("/" | "//", &[left, right]) => part(left)?.checked_div(part(right)?),
            _ => None,
        },
        _ => None,
    }
}
