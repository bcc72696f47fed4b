//! Code as a list of names, literals and signs.

use crate::text::regex;

pub(super) type WordList = Vec<String>;

/// `code` must have no comments.
pub(super) fn words(code: &str) -> WordList {
    let word = regex!(
        r#"(?s:""".*?"""|'''.*?''')|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|\d+\.\d+|#?[\w$\x{80}-\x{10FFFF}]+|->|::|=>|//|[=!]==|[<>=!+*/-]=|\S"#
    );
    word.find_iter(code).map(|found| found.as_str().into()).collect()
}

pub(super) fn is_name(word: &str) -> bool {
    word.starts_with(|c: char| c.is_alphabetic() || "_$#".contains(c))
}

pub(super) fn is_quoted(word: &str) -> bool {
    word.len() >= 2 && word.starts_with(['"', '\''])
}

/// The places at which the words of `run`, which has spaces between them, come in a row. A `?`
/// stands for any word.
pub(super) fn places(words: &[String], run: &str) -> impl Iterator<Item = usize> {
    let run: Vec<_> = run.split(' ').collect();
    let fits = |(word, wanted): (&String, &&str)| word == wanted || *wanted == "?";
    let windows = words.windows(run.len()).enumerate();
    windows.filter_map(move |(at, window)| window.iter().zip(&run).all(fits).then_some(at))
}

/// Whether any of these runs of words occurs. They have ` | ` between them.
pub(super) fn has(words: &[String], runs: &str) -> bool {
    runs.split(" | ").any(|run| places(words, run).next().is_some())
}

/// The code without `self.`, `this->`, `Life::` and the like.
pub(super) fn without_owners(code: &[String]) -> WordList {
    let is_dot = |at: usize| code.get(at).is_some_and(|word| [".", "->", "::"].contains(&&**word));
    let is_owner = |at: usize| is_name(&code[at]) && is_dot(at + 1) && !is_dot(at + 2);
    let kept = (0..code.len()).filter(|&at| !(is_owner(at) || at > 0 && is_owner(at - 1)));
    kept.map(|at| code[at].clone()).collect()
}

/// Whether any of the words in `list`, which has spaces between them, occurs.
pub(super) fn has_any(words: &[String], list: &str) -> bool {
    list.split_whitespace().any(|wanted| words.iter().any(|word| word == wanted))
}

/// The places of the words that stand in no brackets. An opening bracket is one of them.
pub(super) fn outermost(words: &[String]) -> impl Iterator<Item = usize> {
    let mut open = Vec::new();
    (0..words.len()).filter(move |&at| {
        let is_outside = open.is_empty();
        match &*words[at] {
            "<" if has(&words[at..], ">") => open.push("<"),
            "(" | "[" | "{" => open.push("("),
            ">" if open.last() == Some(&"<") => drop(open.pop()),
            ")" | "]" | "}" => while open.pop() == Some("<") {},
            _ => {}
        }
        is_outside
    })
}

/// The parts between each `sign` that stands in no brackets.
pub(super) fn split<'a>(words: &'a [String], sign: &str) -> Vec<&'a [String]> {
    let mut start = 0;
    let ends = outermost(words).filter(|&at| words[at] == sign).chain([words.len()]);
    ends.map(|end| &words[std::mem::replace(&mut start, end + 1)..end]).collect()
}

/// The words as code, with a space only where two names would run together.
pub(super) fn joined(words: &[String]) -> String {
    let is_letter = |c: char| c.is_alphanumeric() || c == '_';
    words.iter().fold(String::new(), |code, word| {
        let gap = if code.ends_with(is_letter) && word.starts_with(is_letter) { " " } else { "" };
        code + gap + word
    })
}

/// The value of whole-number arithmetic. `named` gives that of a constant.
pub(super) fn evaluate(words: &[String], named: &dyn Fn(&str) -> Option<i64>) -> Option<i64> {
    for signs in [&["+", "-"][..], &["*", "/", "//"]] {
        let is_sign = |at: &usize| *at > 0 && signs.contains(&&*words[*at]);
        if let Some(at) = outermost(words).filter(is_sign).last() {
            let (left, right) =
                (evaluate(&words[..at], named)?, evaluate(&words[at + 1..], named)?);
            return match &*words[at] {
                "+" => left.checked_add(right),
                "-" => left.checked_sub(right),
                "*" => left.checked_mul(right),
                _ => left.checked_div(right),
            };
        }
    }
    match words {
        [word] => word.trim_end_matches(['u', 'U']).parse().ok().or_else(|| named(word)),
        [sign, rest @ ..] if sign == "-" => evaluate(rest, named)?.checked_neg(),
        [open, inner @ .., close] if open == "(" && close == ")" => evaluate(inner, named),
        [owner, dot, rest @ ..] if is_name(owner) && [".", "::", "->"].contains(&&**dot) => {
            evaluate(rest, named)
        }
        [call, rest @ ..] if call == "int" || call == "floor" => evaluate(rest, named),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn arithmetic_follows_precedence_and_names() {
        let value = |code| evaluate(&words(code), &|name| (name == "SIDE").then_some(10));
        assert_eq!(value("2 + Life.SIDE * (3 - 1)"), Some(22));
        assert_eq!(value("Math.floor(405 / SIDE) - 2 - 3"), Some(35));
        assert_eq!([value("len(grid)"), value("1 / 0"), value(""), value("-")], [None; 4]);
    }

    #[test]
    fn a_comma_in_brackets_or_a_string_splits_nothing() {
        let code = words("map<int, int> a = f(1 < 2, ','), b");
        let parts: Vec<_> = split(&code, ",").into_iter().map(joined).collect();
        assert_eq!(parts, ["map<int,int>a=f(1<2,',')", "b"]);
    }
}
