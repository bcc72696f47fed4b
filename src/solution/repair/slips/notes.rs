//! Notes that are no comments, such as `Time: O(mn)` on a line of its own. Only prose is a note.

use crate::solution::code::{Span, Splice};
use crate::solution::repair::distinct::distinct;
use crate::solution::repair::slip::Offers;
use crate::solution::repair::view::Code;
use crate::text::regex;

/// Other languages' ways to open and close a long comment.
const FENCES: [(&str, &str); 4] =
    [("/*", "*/"), ("\"\"\"", "\"\"\""), ("'''", "'''"), ("<!--", "-->")];

struct Lines<'a> {
    code: &'a Code<'a>,
    spans: Vec<Span>,
}

/// Makes a comment of each note that an error is in, or comes just after.
pub(super) fn notes(code: &Code<'_>, offers: &mut Offers<'_>) {
    let (lines, Some(complaint)) = (Lines { code, spans: code.lines() }, &code.complaint) else {
        return;
    };
    // A note can open a string, and the compiler then complains only far below it.
    let unread = code.facts.errors.first().map(|error| error.start);
    let places = [complaint.at].into_iter().chain(complaint.later.clone()).chain(unread);
    let indices = distinct(places.map(|at| lines.spans.partition_point(|line| line.end < at)));
    let splices = indices.into_iter().filter_map(|index| {
        let index = index.min(lines.spans.len().checked_sub(1)?);
        lines
            .trailing(index)
            .or_else(|| lines.note(index))
            .or_else(|| lines.note(index.checked_sub(1)?))
    });
    let mut splices: Vec<_> = splices.flatten().collect();
    splices.sort_by_key(|splice| splice.span.start);
    splices.dedup_by_key(|splice| splice.span.start);
    offers.add(splices);
}

impl Lines<'_> {
    fn text(&self, index: usize) -> &str {
        self.spans.get(index).map_or("", |span| self.code.at(span))
    }

    /// Makes comments of the run of lines around this one, if they are a note.
    fn note(&self, index: usize) -> Option<Vec<Splice>> {
        let run = self.fenced(index).or_else(|| {
            let goes_on = |index: &usize| self.may_be_note(*index);
            let first = (0..=index).rev().take_while(goes_on).last()?;
            let run = first..(index..self.spans.len()).take_while(goes_on).last()? + 1;
            run.clone().any(|index| self.is_note(index)).then_some(run)
        })?;
        let mark = |index: usize| {
            let (start, comment) = (self.spans[index].start, self.code.spelling.comment);
            match regex!(r"^(//+|#+|--)(\s|\w)").captures(self.text(index)) {
                Some(other) => Splice::replace(&(start..start + other[1].len()), comment),
                None => Splice::insert(start, format!("{comment} ")),
            }
        };
        Some(run.map(mark).collect())
    }

    /// The lines of another language's long comment that this one is in.
    fn fenced(&self, index: usize) -> Option<Span> {
        FENCES.iter().filter(|(open, _)| !is_own_fence(self.code, open)).find_map(
            |(open, close)| {
                let first = (index.saturating_sub(1)..=index)
                    .find(|&at| self.text(at).starts_with(open))?;
                let rest = |at: usize| &self.text(at)[if at == first { open.len() } else { 0 }..];
                Some(first..(first..self.spans.len()).find(|&at| rest(at).ends_with(close))? + 1)
            },
        )
    }

    /// A note after the code on its line, behind another language's sign or behind none.
    fn trailing(&self, index: usize) -> Option<Vec<Splice>> {
        let (line, start, comment) =
            (self.text(index), self.spans[index].start, self.code.spelling.comment);
        let sign = match comment {
            "#" => regex!(r"\S\s*(//)\s*\w+\W+\w|[:)]\s*(//)|\s\s(//)|\s(//)\s*[A-Za-z]\w\w"),
            _ => regex!(r"[;{})]\s*(#|--+>?\s|/\s)|\s(#)|[;{]\s+()[A-Za-z]+ [A-Za-z][^;{}=]*$"),
        };
        let found = sign
            .captures_iter(line)
            .filter_map(|found| found.iter().skip(1).flatten().next())
            .last()?;
        let span = start + found.start()..start + found.start() + found.as_str().trim_end().len();
        let is_code = !self.is_note(index) && !self.code.is_quoted(span.start);
        is_code.then(|| {
            vec![Splice::replace(
                &span,
                format!("{comment}{}", if span.is_empty() { " " } else { "" }),
            )]
        })
    }

    /// Whether a line is surely no code.
    fn is_note(&self, index: usize) -> bool {
        let line = self.text(index);
        if line.starts_with('#') || line.starts_with("//") {
            return !regex!(r"^#\s*(include|define|undef|pragma|if|ifn?def|else|elif|endif|(end)?region|nullable)\b|^#!?\[|^#\w+\s*([(=;]|<[\w./+]+>)").is_match(line);
        }
        // The words in a string or a trailing note do not make prose of the code around them.
        let own = regex!(r#""[^"]*"|\B'[^']*'\B|\s(//|#).*"#).replace_all(line, "\"");
        let words: Vec<_> = own.split_whitespace().collect();
        let is_word = |word: &str| {
            word.starts_with(char::is_alphabetic)
                && word.chars().all(|c| c.is_alphabetic() || c == '\'')
                && !self.is_reserved(word)
        };
        let has_prose = words.windows(2).any(|pair| {
            is_word(pair[0]) && is_word(pair[1].trim_end_matches([':', '.', ',', '?', '!']))
        });
        let has_shape = regex!(r"^(```|[/\\]+\w|[-=*_~]{3}|\*/|\d+[.)]\s*[A-Za-z]|https?:|[A-Z][\w .]*:(\s|$)|[A-Z][a-z]+( ?[-#]? ?\d+)?$|-?\d+ ?[-=]+>)|\b[Oo] ?\(.*\)").is_match(&own);
        let is_labelled = regex!(r"^[A-Z][\w ]*[:=-] ?[Oo] ?\(|^\d+[.)] +[A-Za-z]").is_match(line)
            || words.windows(4).any(|run| run.iter().all(|word| is_word(word)));
        let is_code =
            line.ends_with([';', '{', '}']) || self.is_in_code(index) || self.reads_as_code(index);
        (is_labelled && !self.is_in_code(index)) || (!is_code && (has_shape || has_prose))
    }

    fn is_reserved(&self, word: &str) -> bool {
        self.code.spelling.view.is_keyword(word) || matches!(word, "int" | "bool" | "void")
    }

    /// Whether a line in a function starts as a statement does, even a broken one.
    fn reads_as_code(&self, index: usize) -> bool {
        let line = self.text(index);
        let start = regex!(
            r"^([a-z_][\w.]*\s+)?[a-z_][\w.]*(\[|\(|\s*[-+*|&]?=[^=>]|\+\+)|^(if|elif|for|while|def)\b.*[:)]$"
        );
        let last = line.rsplit(' ').next().filter(|_| line.split(' ').count() == 2);
        let is_known = last.is_some_and(|name| {
            self.code.visible(self.spans[index].start).iter().any(|own| own.name == name)
        });
        (start.is_match(line) || is_known)
            && !self.code.bare.indent(self.spans[index].start).is_empty()
    }

    /// Whether a line is a note, if it stands next to one.
    fn may_be_note(&self, index: usize) -> bool {
        let line = self.text(index);
        let looks_like_code = line.ends_with([';', '{', '}', '(', '['])
            || line.starts_with(['}', ')', ']', '#', '@'])
            || self
                .is_reserved(line.split(|c: char| !c.is_alphanumeric()).next().unwrap_or_default());
        let is_code = looks_like_code || self.is_in_code(index) || self.reads_as_code(index);
        self.is_note(index) || !(is_code || self.code.spelling.view.misfit(line).0 == 0)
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

/// Closes a long comment that runs on into the code, at its last line of prose.
pub(super) fn unclosed(code: &Code<'_>, offers: &mut Offers<'_>) {
    let text = code.source.text();
    let is_code = regex!(
        r"(?m)^\s*(class|def|import|from \w+ import|public|private|package|using|#include|(for|if|while) .*:$|\w+(, ?\w+)* ?= )|^.*[;{] *$"
    );
    for (open, close) in FENCES.into_iter().filter(|(open, _)| is_own_fence(code, open)) {
        let is_open = |&at: &usize| match open == close {
            true => text.matches(open).count() % 2 == 1 && code.source.document.starts_line(at),
            false => {
                text[at + open.len()..].split(open).next().is_some_and(|rest| !rest.contains(close))
            }
        };
        for start in text.match_indices(open).map(|found| found.0).filter(is_open).take(3) {
            let next_line = code.bare.lines_of(&(start..start)).end;
            let end = is_code.find_at(text, next_line).map_or(text.len(), |found| found.start());
            let prose = text[start + open.len()..end].trim_end();
            // The closing sign may be there in part.
            let kept = prose.trim_end_matches(|c| close.contains(c));
            let (at, gap) = (start + open.len(), if kept == prose { " " } else { "" });
            if !kept.contains(close) {
                offers.replace(&(at + kept.len()..at + prose.len()), format!("{gap}{close}"));
            }
        }
    }
}

fn is_own_fence(code: &Code<'_>, open: &str) -> bool {
    (open == "/*") == (code.spelling.comment == "//") && open != "<!--"
}
