//! Notes that are no comments, such as `Time: O(mn)` on a line of its own. Only prose is a note.

use std::ops::Range;

use crate::solution::code::{Span, Splice};
use crate::solution::repair::distinct::distinct;
use crate::solution::repair::slip::Offers;
use crate::solution::repair::view::Code;
use crate::text::regex;

/// The languages' ways to open and close a long comment.
const FENCES: [(&str, &str); 4] =
    [("/*", "*/"), ("\"\"\"", "\"\"\""), ("'''", "'''"), ("<!--", "-->")];

/// The lines that are not blank. An `index` is a place among them.
struct Lines<'a> {
    code: &'a Code<'a>,
    spans: Vec<Span>,
}

/// `Time: O(mn)` should be `# Time: O(mn)`, if an error is in it or comes just after it.
pub(super) fn notes(code: &Code<'_>, offers: &mut Offers<'_>) {
    let Some(complaint) = &code.complaint else { return };
    let lines = Lines { code, spans: code.lines() };
    let mut errors = vec![complaint.at];
    errors.extend(&complaint.later);
    // A note can open a string, and the compiler then complains only far below it.
    errors.extend(code.facts.errors.first().map(|error| error.start));
    let indices = errors.into_iter().map(|at| lines.spans.partition_point(|line| line.end < at));
    let mut splices = Vec::new();
    for index in distinct(indices) {
        splices.extend(lines.comment_near(index).unwrap_or_default());
    }
    splices.sort_by_key(|splice| splice.span.start);
    splices.dedup_by_key(|splice| splice.span.start);
    offers.add(splices);
}

impl Lines<'_> {
    fn text(&self, index: usize) -> &str {
        self.spans.get(index).map_or("", |span| self.code.at(span))
    }

    /// Makes a comment of a note on this line, or else on the one before.
    fn comment_near(&self, index: usize) -> Option<Vec<Splice>> {
        let index = index.min(self.spans.len().checked_sub(1)?);
        if let Some(splice) = self.comment_trailing(index) {
            return Some(vec![splice]);
        }
        let note = self.note_at(index).or_else(|| self.note_at(index.checked_sub(1)?))?;
        Some(note.map(|index| self.comment_line(index)).collect())
    }

    /// Puts the comment sign before a line, or in the place of another language's.
    fn comment_line(&self, index: usize) -> Splice {
        let start = self.spans[index].start;
        let comment = self.code.spelling.comment;
        match regex!(r"^(//+|#+|--)(\s|\w)").captures(self.text(index)) {
            Some(other) => Splice::replace(&(start..start + other[1].len()), comment),
            None => Splice::insert(start, format!("{comment} ")),
        }
    }

    /// The lines of the note that this line is in.
    fn note_at(&self, index: usize) -> Option<Range<usize>> {
        let mut foreign = FENCES.into_iter().filter(|(open, _)| !is_own_fence(self.code, open));
        let fenced = foreign.find_map(|(open, close)| self.fenced(index, open, close));
        fenced.or_else(|| self.unfenced(index))
    }

    /// The lines of a long comment that opens on this line or the one before.
    fn fenced(&self, index: usize, open: &str, close: &str) -> Option<Range<usize>> {
        let first =
            (index.saturating_sub(1)..=index).find(|&at| self.text(at).starts_with(open))?;
        let closes = |&at: &usize| {
            let skipped = if at == first { open.len() } else { 0 };
            self.text(at)[skipped..].ends_with(close)
        };
        let last = (first..self.spans.len()).find(closes)?;
        Some(first..last + 1)
    }

    /// The run of lines round this one that may be notes, if one of them surely is.
    fn unfenced(&self, index: usize) -> Option<Range<usize>> {
        let goes_on = |index: &usize| self.may_be_note(*index);
        let first = (0..=index).rev().take_while(goes_on).last()?;
        let last = (index..self.spans.len()).take_while(goes_on).last()?;
        (first..=last).any(|index| self.is_note(index)).then_some(first..last + 1)
    }

    /// Makes a comment of a note after the code, behind another language's sign or behind none.
    fn comment_trailing(&self, index: usize) -> Option<Splice> {
        let comment = self.code.spelling.comment;
        // In each pattern, the one group that matches is the sign.
        let pattern = match comment {
            "#" => regex!(r"\S\s*(//)\s*\w+\W+\w|[:)]\s*(//)|\s\s(//)|\s(//)\s*[A-Za-z]\w\w"),
            _ => regex!(r"[;{})]\s*(#|--+>?\s|/\s)|\s(#)|[;{]\s+()[A-Za-z]+ [A-Za-z][^;{}=]*$"),
        };
        let matches = pattern.captures_iter(self.text(index));
        let sign = matches.filter_map(|found| found.iter().skip(1).flatten().next()).last()?;
        let start = self.spans[index].start + sign.start();
        if self.is_note(index) || self.code.is_quoted(start) {
            return None;
        }
        let span = start..start + sign.as_str().trim_end().len();
        let gap = if span.is_empty() { " " } else { "" };
        Some(Splice::replace(&span, format!("{comment}{gap}")))
    }

    /// Whether a line is surely no code.
    fn is_note(&self, index: usize) -> bool {
        let line = self.text(index);
        if line.starts_with('#') || line.starts_with("//") {
            return !is_directive(line);
        }
        if self.is_in_code(index) {
            return false;
        }
        // The words in a string or a trailing note do not make prose of the code around them.
        let unquoted = regex!(r#""[^"]*"|\B'[^']*'\B|\s(//|#).*"#).replace_all(line, "\"");
        let words: Vec<_> = unquoted.split_whitespace().collect();
        let is_labelled = regex!(r"^[A-Z][\w ]*[:=-] ?[Oo] ?\(|^\d+[.)] +[A-Za-z]").is_match(line);
        let has_four_words = words.windows(4).any(|run| run.iter().all(|word| self.is_prose(word)));
        if is_labelled || has_four_words {
            return true;
        }
        if line.ends_with([';', '{', '}']) || self.reads_as_code(index) {
            return false;
        }
        let has_two_words = words.windows(2).any(|pair| {
            self.is_prose(pair[0])
                && self.is_prose(pair[1].trim_end_matches([':', '.', ',', '?', '!']))
        });
        has_two_words || has_shape_of_note(&unquoted)
    }

    fn is_prose(&self, word: &str) -> bool {
        word.starts_with(char::is_alphabetic)
            && word.chars().all(|c| c.is_alphabetic() || c == '\'')
            && !self.is_reserved(word)
    }

    fn is_reserved(&self, word: &str) -> bool {
        self.code.spelling.view.is_keyword(word) || matches!(word, "int" | "bool" | "void")
    }

    /// Whether a line in a function starts as a statement does, even a broken one.
    fn reads_as_code(&self, index: usize) -> bool {
        let line = self.text(index);
        let at = self.spans[index].start;
        if self.code.bare.indent(at).is_empty() {
            return false;
        }
        let statement = regex!(
            r"^([a-z_][\w.]*\s+)?[a-z_][\w.]*(\[|\(|\s*[-+*|&]?=[^=>]|\+\+)|^(if|elif|for|while|def)\b.*[:)]$"
        );
        // As in `retrun live`.
        let is_word_and_variable = match line.split(' ').collect::<Vec<_>>()[..] {
            [_, name] => self.code.visible(at).iter().any(|variable| variable.name == name),
            _ => false,
        };
        statement.is_match(line) || is_word_and_variable
    }

    /// Whether a line is a note, if it stands next to one.
    fn may_be_note(&self, index: usize) -> bool {
        if self.is_note(index) {
            return true;
        }
        let line = self.text(index);
        let first_word = line.split(|c: char| !c.is_alphanumeric()).next().unwrap_or_default();
        let looks_like_code = line.ends_with([';', '{', '}', '(', '['])
            || line.starts_with(['}', ')', ']', '#', '@'])
            || self.is_reserved(first_word);
        if looks_like_code || self.is_in_code(index) || self.reads_as_code(index) {
            return false;
        }
        let (misfit, _) = self.code.spelling.view.misfit(line);
        misfit > 0
    }

    /// Whether a line heads a block, or is in a long string.
    fn is_in_code(&self, index: usize) -> bool {
        let holds = |string: &Span| {
            string.contains(&self.spans[index].start)
                && FENCES.iter().any(|(open, _)| self.code.at(string).starts_with(open))
        };
        self.text(index + 1).starts_with('{')
            || regex!(r"^(Class|Def) \w+(\(.*)?:$").is_match(self.text(index))
            || self.code.facts.prose.iter().any(holds)
    }
}

/// Whether a line is code that starts with `#`, as `#include` and `#[derive]` are.
fn is_directive(line: &str) -> bool {
    let directive = regex!(
        r"^#\s*(include|define|undef|pragma|if|ifn?def|else|elif|endif|(end)?region|nullable)\b|^#!?\[|^#\w+\s*([(=;]|<[\w./+]+>)"
    );
    directive.is_match(line)
}

/// Whether a line looks like a ruler, a list item, a link, a heading, `0 -> 1` or `O(mn)`.
fn has_shape_of_note(line: &str) -> bool {
    let shapes = regex!(
        r"^(```|[/\\]+\w|[-=*_~]{3}|\*/|\d+[.)]\s*[A-Za-z]|https?:|[A-Z][\w .]*:(\s|$)|[A-Z][a-z]+( ?[-#]? ?\d+)?$|-?\d+ ?[-=]+>)|\b[Oo] ?\(.*\)"
    );
    shapes.is_match(line)
}

/// `/* Copies the board.`, which runs on into the code, should be `/* Copies the board. */`.
pub(super) fn unclosed(code: &Code<'_>, offers: &mut Offers<'_>) {
    for (open, close) in FENCES.into_iter().filter(|(open, _)| is_own_fence(code, open)) {
        let starts = code.source.text().match_indices(open).map(|(at, _)| at);
        for start in starts.filter(|&at| is_left_open(code, at, open, close)).take(3) {
            if let Some(splice) = close_comment(code, start, open, close) {
                offers.add([splice]);
            }
        }
    }
}

fn is_left_open(code: &Code<'_>, at: usize, open: &str, close: &str) -> bool {
    let text = code.source.text();
    if open == close {
        return text.matches(open).count() % 2 == 1 && code.source.document.starts_line(at);
    }
    let up_to_next = text[at + open.len()..].split(open).next();
    up_to_next.is_some_and(|comment| !comment.contains(close))
}

/// Closes the comment at `start` after its last line of prose.
fn close_comment(code: &Code<'_>, start: usize, open: &str, close: &str) -> Option<Splice> {
    let text = code.source.text();
    let line_of_code = regex!(
        r"(?m)^\s*(class|def|import|from \w+ import|public|private|package|using|#include|(for|if|while) .*:$|\w+(, ?\w+)* ?= )|^.*[;{] *$"
    );
    let next_line = code.bare.lines_of(&(start..start)).end;
    let end = line_of_code.find_at(text, next_line).map_or(text.len(), |found| found.start());
    let at = start + open.len();
    let prose = text[at..end].trim_end();
    // The closing sign may be there in part.
    let kept = prose.trim_end_matches(|c| close.contains(c));
    if kept.contains(close) {
        return None;
    }
    let gap = if kept == prose { " " } else { "" };
    Some(Splice::replace(&(at + kept.len()..at + prose.len()), format!("{gap}{close}")))
}

/// Whether `open` opens a long comment in the file's own language.
fn is_own_fence(code: &Code<'_>, open: &str) -> bool {
    match open {
        "<!--" => false,
        "/*" => code.spelling.comment == "//",
        _ => code.spelling.comment != "//",
    }
}
