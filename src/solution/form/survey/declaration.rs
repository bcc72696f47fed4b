//! Reads the name, type and first value from the declaration of a variable or a parameter.

use crate::solution::form::templates::Typing;
use crate::solution::form::words::{WordList, has_any, is_name, joined, outermost, split};

const CONSTANT: &str = "const constexpr final readonly";
/// Words that say nothing of a type's shape.
const MODIFIERS: &str = "const constexpr final readonly static public private protected internal \
    extern inline volatile virtual override mutable transient synchronized let var mut pub \
    typedef using type ref restrict __restrict __restrict__ & ;";

#[derive(Clone, Default)]
pub(in crate::solution::form) struct Declaration {
    pub(in crate::solution::form) name: String,
    /// Its type without modifiers or `std::`, such as `int[][COLS]`. Empty if none is written.
    pub(in crate::solution::form) kind: String,
    pub(in crate::solution::form) value: Option<WordList>,
    pub(in crate::solution::form) is_constant: bool,
    pub(in crate::solution::form) is_static: bool,
    /// What a call writes before an argument for it, such as `&mut `.
    pub(in crate::solution::form) passing: &'static str,
}

/// One for each name that the words declare.
pub(in crate::solution::form) fn declarations(
    words: &[String],
    typing: Typing,
) -> Vec<Declaration> {
    let words = words.strip_suffix(&[";".into()]).unwrap_or(words);
    let mut found: Vec<Declaration> = Vec::new();
    // In `int *a, b` the two share only the `int`.
    let mut shared = WordList::new();
    for part in split(words, ",") {
        let part = [&shared[..], &without_pointer_brackets(part)].concat();
        let end = outermost(&part).find(|&at| ["=", "=>", "{", "("].contains(&&*part[at]));
        let (head, rest) = part.split_at(end.unwrap_or(part.len()));
        let is_own = |at: &usize| is_name(&head[*at]) && !has_any(&head[*at..=*at], MODIFIERS);
        let at = match typing {
            Typing::TypeFirst => outermost(head).filter(|&at| is_name(&head[at])).last(),
            _ => outermost(head).find(is_own),
        };
        let Some(at) = at else { continue };
        let after = head[at + 1..].strip_prefix(&[":".into()]).unwrap_or(&head[at + 1..]);
        if found.is_empty() {
            shared = head[..at].to_vec();
            shared.truncate(shared.iter().rposition(|word| word != "*").map_or(0, |last| last + 1));
        }
        let value = outermost(rest).find(|&at| rest[at] == "=").map_or(rest, |at| &rest[at + 1..]);
        // A C# property that has no `set` cannot be given another value.
        let is_property = rest.first().is_some_and(|word| word == "{") && has_any(rest, "get");
        let has_value = !(value.is_empty() || is_property && value.len() == rest.len());
        found.push(Declaration {
            name: head[at].clone(),
            kind: kind(&[&head[..at], after].concat()),
            value: has_value.then(|| value.to_vec()),
            is_constant: has_any(head, CONSTANT) || is_property && !has_any(rest, "set"),
            is_static: has_any(head, "static"),
            passing: match typing {
                Typing::NameFirst if has_any(after, "mut") => "&mut ",
                Typing::NameFirst if has_any(after, "&") => "&",
                Typing::TypeFirst if has_any(head, "ref") => "ref ",
                _ => "",
            },
        });
    }
    found
}

/// A type, without what says nothing of its shape.
pub(in crate::solution::form) fn kind(words: &[String]) -> String {
    let is_kept = |(at, word): &(usize, &String)| {
        let follows_at_sign = *at > 0 && words[at - 1] == "@";
        // The `;` of Rust's `[T; N]` stays.
        (*word == ";" || !has_any(&words[*at..=*at], MODIFIERS)) && *word != "@" && !follows_at_sign
    };
    let kept: WordList =
        words.iter().enumerate().filter(is_kept).map(|(_, word)| word.clone()).collect();
    joined(&kept).replace("std::", "")
}

/// Reads `int (*grid)[9]` as `int grid[][9]`, and `int (&grid)[9][9]` as `int grid[9][9]`.
fn without_pointer_brackets(words: &[String]) -> WordList {
    let is_start = |five: &[String]| five[0] == "(" && five[3] == ")" && five[4] == "[";
    let Some(at) = words.windows(5).position(is_start).filter(|&at| !has_any(&words[..at], "="))
    else {
        return words.to_vec();
    };
    let side: &[String] = if words[at + 1] == "*" { &["[".into(), "]".into()] } else { &[] };
    [&words[..at], &words[at + 2..at + 3], side, &words[at + 4..]].concat()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solution::form::words::words;

    #[test]
    fn each_way_to_declare_gives_a_name_a_type_and_a_value() {
        for (code, typing, expected) in [
            ("static int **a, b[N + 2] = {0};", Typing::TypeFirst, "a int** | b int[N+2] {0}"),
            ("const char (*grid)[COLS]", Typing::TypeFirst, "grid char[][COLS]"),
            ("const std::vector<std::string>& g", Typing::TypeFirst, "g vector<string>"),
            ("private bool[,] Cells { get; }", Typing::TypeFirst, "Cells bool[,]"),
            ("grid: &mut [[u8; W]; H]", Typing::NameFirst, "grid [[u8;W];H]"),
            ("int* __restrict__ out", Typing::TypeFirst, "out int*"),
            ("cells [][]bool", Typing::NameFirst, "cells [][]bool"),
            ("let rows = 5, cols;", Typing::Untyped, "rows  5 | cols"),
        ] {
            let show = |found: &Declaration| {
                let value = joined(found.value.as_deref().unwrap_or_default());
                format!("{} {} {value}", found.name, found.kind).trim().to_owned()
            };
            let found: Vec<_> = declarations(&words(code), typing).iter().map(show).collect();
            assert_eq!(found.join(" | "), expected);
        }
    }
}
