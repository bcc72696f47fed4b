//! The type of a variable or of a result, spelt in one way.

use super::{MOST_DEPTH, Program, TypeKind};
use crate::solution::code::{Node, Role};

/// Words that say nothing of a type's shape.
const MODIFIERS: [&str; 6] = ["&", "const", "mut", "ref", "auto", "var"];

/// The words of the type that `declaration` gives `name`, and what a call writes before an
/// argument.
pub(super) fn declared(name: Node<'_>, declaration: Node<'_>) -> (Vec<String>, &'static str) {
    let written = declaration.field(&["type"]).or_else(|| declaration.parent()?.field(&["type"]));
    let Some(written) = written.filter(|it| !it.encloses(name)) else { return (Vec::new(), "") };
    let mut words = words_of(written);
    // C and Java have a part of the type beside the name: `int *grid[9]`.
    let declarator =
        declaration.children().find(|it| it.is_field(&["declarator"]) && it.encloses(name));
    let beside = declarator.or(declaration.field(&["dimensions"]));
    let value = beside.and_then(|it| it.field(&["value", "parameters"]));
    let leaves = beside.into_iter().flat_map(leaves).filter(|leaf| *leaf != name);
    let leaves =
        leaves.take_while(|it| it.text() != "=" && !value.is_some_and(|value| value.encloses(*it)));
    words.extend(without_pointer_brackets(leaves.map(|leaf| leaf.text().to_owned()).collect()));
    let is_mutable = written.children().any(|it| it.is(Role::Modifier) && it.text() == "mut");
    let passing = match written.sign() {
        "&" if is_mutable => "&mut ",
        "&" => "&",
        _ if declaration.children().any(|it| it.text() == "ref") => "ref ",
        _ => "",
    };
    (words, passing)
}

/// The words of the type that a function returns.
pub(super) fn result(function: Node<'_>) -> Vec<String> {
    let written = function.field(&["type", "returns", "result", "return_type"]);
    let mut words = written.map(words_of).unwrap_or_default();
    let declarator = function.field(&["declarator"]).into_iter().flat_map(leaves);
    words.extend(declarator.map(Node::text).take_while(|it| *it == "*").map(Into::into));
    words.retain(|word| word != "void");
    words
}

fn words_of(written: Node<'_>) -> Vec<String> {
    // A struct that is defined on the spot is known by its name.
    let name = written.field(&["name"]).filter(|_| written.body().is_some());
    let words = leaves(name.unwrap_or(written)).map(|leaf| leaf.text().to_owned());
    let is_tagged = name.is_some() && written.sign() == "struct";
    is_tagged.then(|| "struct".to_owned()).into_iter().chain(words).collect()
}

fn leaves(node: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    let is_modifier = move |leaf: &Node<'_>| {
        let outwards = [*leaf].into_iter().chain(leaf.ancestors());
        outwards.take_while(|it| node.encloses(*it)).any(|it| it.is(Role::Modifier))
    };
    node.walk().filter(|it| it.parts().next().is_none()).filter(move |leaf| !is_modifier(leaf))
}

/// Reads `(*)[9]` as `[][9]`, and `(&)[9][9]` as `[9][9]`.
fn without_pointer_brackets(words: Vec<String>) -> Vec<String> {
    match &words[..] {
        [open, sign, close, rest @ ..] if open == "(" && close == ")" => {
            let side = if sign == "*" { vec!["[".into(), "]".into()] } else { Vec::new() };
            [&side[..], rest].concat()
        }
        _ => words,
    }
}

impl Program<'_> {
    /// A type's words as one text, with its aliases written out. `class` is what `Self` means.
    pub(super) fn spell(&self, mut words: Vec<String>, class: Option<&str>) -> String {
        for _ in 0..MOST_DEPTH {
            let is_short = words.len() < 100;
            let meant = |word: String| match self.named_type(&word).map(|it| &it.kind) {
                Some(TypeKind::Alias(meant)) if is_short && !meant.contains(&word) => meant.clone(),
                _ if word == "Self" => Vec::from_iter(class.map(Into::into)),
                _ => vec![word],
            };
            words = words.into_iter().flat_map(meant).collect();
        }
        words.retain(|word| !MODIFIERS.contains(&&**word));
        let is_letter = |letter: char| letter.is_alphanumeric() || letter == '_';
        let joined = words.iter().fold(String::new(), |text, word| {
            let gap =
                if text.ends_with(is_letter) && word.starts_with(is_letter) { " " } else { "" };
            text + gap + word
        });
        joined.replace("std::", "")
    }
}

impl<'a> Program<'a> {
    /// The author's class or enum that a type is, or points to.
    pub(crate) fn class_of_kind(&self, kind: &str) -> Option<&'a str> {
        let pointee =
            ["unique_ptr<", "shared_ptr<", "Box<"].iter().find_map(|it| kind.strip_prefix(it));
        let bare = match pointee {
            Some(pointee) => pointee.strip_suffix('>')?,
            None => kind.strip_prefix('*').or(kind.strip_suffix(['*', '?'])).unwrap_or(kind),
        };
        Some(self.named_type(bare.rsplit([' ', '.', ':']).next()?)?.name)
    }
}
