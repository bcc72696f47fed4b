//! Blanks comments and strings, so that patterns see only code, at its true offsets.

use std::ops::Range;

use super::regex;

/// How a language writes what is not code.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Syntax {
    C,
    Java,
    Go,
    JavaScript,
    Python,
    Rust,
}

impl Syntax {
    pub(super) fn mask(self, text: &str) -> String {
        let mut code = text.as_bytes().to_vec();
        let mut at = 0;
        while at < code.len() {
            let Some(length) = self.skip(&code[..at], text.as_bytes()) else {
                // Keeps every offset on a character boundary for the ASCII patterns.
                if !code[at].is_ascii() {
                    code[at] = b'_';
                }
                at += 1;
                continue;
            };
            code[at..at + length]
                .iter_mut()
                .filter(|byte| **byte != b'\n')
                .for_each(|byte| *byte = b' ');
            // A directive ends the statement before it, as far as the outline goes.
            if self == Self::C && text.as_bytes()[at] == b'#' {
                code[at] = b';';
            }
            at += length;
        }
        String::from_utf8(code).expect("only ASCII is left")
    }

    /// The length of the comment, string or directive that follows the code `before`, if there is one.
    fn skip(self, before: &[u8], text: &[u8]) -> Option<usize> {
        let (earlier, rest) = text.split_at(before.len());
        let follows_word = before.last().is_some_and(|byte| byte.is_ascii_alphanumeric());
        Some(match (self, rest) {
            (Self::Python, [b'#', ..]) | (Self::JavaScript, [b'#', b'!', ..]) => line(rest),
            (Self::Python | Self::Java, [b'"', b'"', b'"', ..])
            | (Self::Python, [b'\'', b'\'', b'\'', ..]) => quoted(rest, 3, true),
            (Self::Python, [b'/', ..]) => return None,
            (Self::C, [b'#', ..]) => directive(earlier, rest),
            (_, [b'/', b'/', ..]) => line(rest),
            (_, [b'/', b'*', ..]) => block_comment(rest, self == Self::Rust),
            (Self::JavaScript, [b'/', ..])
                if b"(,=:[!&|?".contains(before.trim_ascii_end().last()?) =>
            {
                quoted(rest, 1, false)
            }
            (Self::JavaScript, [b'`', ..]) => quoted(rest, 1, true),
            (Self::Go, [b'`', ..]) => through(rest, 1, b"`"),
            (Self::C, [b'R', b'"', tail @ ..]) => {
                let tag = &tail[..tail.iter().take(17).position(|&byte| byte == b'(')?];
                through(rest, 2, &[b")", tag, b"\""].concat())
            }
            (Self::Rust, [b'r', tail @ ..]) if !follows_word => {
                let hashes = tail.iter().take_while(|&&byte| byte == b'#').count();
                tail.get(hashes).filter(|&&byte| byte == b'"')?;
                through(rest, hashes + 2, &[b"\"", &tail[..hashes]].concat())
            }
            // A lifetime, and a separator in a number.
            (Self::Rust, [b'\'', first, second, ..])
                if first.is_ascii() && *first != b'\\' && *second != b'\'' =>
            {
                return None;
            }
            (Self::C, [b'\'', ..]) if before.last().is_some_and(u8::is_ascii_hexdigit) => {
                return None;
            }
            (_, [b'"' | b'\'', ..]) => quoted(rest, 1, self == Self::Rust),
            _ => return None,
        })
    }
}

fn line(rest: &[u8]) -> usize {
    rest.iter().position(|&byte| byte == b'\n').unwrap_or(rest.len())
}

fn through(rest: &[u8], from: usize, end: &[u8]) -> usize {
    (from..rest.len())
        .find(|&at| rest[at..].starts_with(end))
        .map_or(rest.len(), |at| at + end.len())
}

/// Up to the same `width` quote marks again. One that is not closed ends with its line.
fn quoted(rest: &[u8], width: usize, multi_line: bool) -> usize {
    let mut at = width;
    while at < rest.len() && (multi_line || rest[at] != b'\n') {
        if rest[at..].starts_with(&rest[..width]) {
            return at + width;
        }
        at += if rest[at] == b'\\' { 2 } else { 1 };
    }
    at.min(rest.len())
}

fn block_comment(rest: &[u8], nests: bool) -> usize {
    let (mut at, mut depth) = (2, 1);
    while at < rest.len() && depth > 0 {
        (at, depth) = match rest[at..] {
            [b'*', b'/', ..] => (at + 2, depth - 1),
            [b'/', b'*', ..] if nests => (at + 2, depth + 1),
            _ => (at + 1, depth),
        };
    }
    at
}

/// A preprocessor line with its continuations, and the branch after it if that is not compiled.
fn directive(earlier: &[u8], rest: &[u8]) -> usize {
    let words = |line: &[u8]| String::from_utf8_lossy(line).split_whitespace().collect::<String>();
    let mut at = line(rest);
    // An `#else` that is reached ends the branch that was taken.
    let is_else = words(&rest[..at]).starts_with("#el");
    let mut depth =
        usize::from(is_else || is_false(&String::from_utf8_lossy(&rest[..at]), earlier));
    if depth == 0
        && let Some(comment) = rest[..at].windows(2).position(|pair| pair == b"/*")
    {
        return comment;
    }
    while at < rest.len() && (depth > 0 || rest[at - 1] == b'\\') {
        let end = at + 1 + line(&rest[at + 1..]);
        let next = words(&rest[at + 1..end]);
        if depth > 0 && next.starts_with("#if") {
            depth += 1;
        } else if (depth > 0 && next.starts_with("#endif"))
            || (depth == 1 && !is_else && next.starts_with("#el"))
        {
            depth -= 1;
        }
        at = end;
    }
    at
}

/// Whether an `#if` on one name or number is false. Any other condition is taken to hold, and so
/// is one on a name that the compiler may define.
fn is_false(line: &str, earlier: &[u8]) -> bool {
    let condition = regex!(
        r"^#\s*if(def\b|ndef\b|\s+!?\s*defined\b|\b)[\s(]*([A-Za-z0-9]\w*)[\s)]*(/[/*].*)?$"
    );
    let Some(found) = condition.captures(line) else { return false };
    let (test, name, earlier) = (&found[1], &found[2], String::from_utf8_lossy(earlier));
    let mut defines = regex!(r"(?m)^\s*#\s*define\s+(\w+)[ \t]*(\w*)").captures_iter(&earlier);
    let value = defines.find(|define| &define[1] == name).map(|define| define[2].to_owned());
    match test {
        "" if name == "true" || name.starts_with(|c: char| c.is_ascii_digit()) => name == "0",
        "" => value.is_none_or(|value| value == "0"),
        _ => value.is_some() == (test == "ndef" || test.contains('!')),
    }
}

/// Replaces a part of a text with spaces, keeping its lines and all other offsets.
pub(super) fn blank(text: &mut String, range: Range<usize>) {
    let spaces: String =
        text[range.clone()].bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' }).collect();
    text.replace_range(range, &spaces);
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::Syntax::*;

    #[test]
    fn only_code_is_left() {
        for (syntax, text, code) in [
            (C, "a /* { */ b // }\n'{' \"\\\"}\" R\"x()\")x\" 1'000 c", "a b 1'000 c"),
            (
                C,
                "#if 0\n#ifdef X\n#endif\nold\n#else\nnew\n#endif\n#define A \\\n {\nz",
                "; new ; ; z",
            ),
            (C, "#if 1\na\n#else\nb\n#endif\n#ifdef LOCAL\nc\n#endif", "; a ; ;"),
            (
                C,
                "#define X\n#ifndef X\na\n#else\nb\n#endif\n#if !defined(Y)\nc\n#endif",
                "; ; b ; ; c ;",
            ),
            (Python, "a # b\n'''\ndef f\n''' 7 // 2 '#' c", "a 7 // 2 c"),
            (Rust, "f<'a>('{', r#\"\"}\"#) /* /* */ { */ x", "f<'a>( , ) x"),
            (JavaScript, "a = /['{]/; b / c; `\n}` d", "a = ; b / c; d"),
            (Go, "`\\` a", "a"),
        ] {
            assert_eq!(syntax.mask(text).split_whitespace().collect::<Vec<_>>().join(" "), code);
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn offsets_and_lines_stay(text in "(['\"`/*#\\\\\nRr(é ]|#if 0|#endif){0,24}") {
            for syntax in [C, Java, Go, JavaScript, Python, Rust] {
                let line_ends = |text: &str| text.match_indices('\n').map(|found| found.0).chain([text.len()]).collect::<Vec<_>>();
                prop_assert_eq!(line_ends(&syntax.mask(&text)), line_ends(&text));
            }
        }
    }
}
