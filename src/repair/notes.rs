//! Notes that are no comments, such as `Time: O(mn)` on a line of its own.

use super::change::{Change, Kind};
use crate::language::Submission;
use crate::source::{Span, Splice, encloses};
use crate::text::regex;

const WHY: &str = "this is neither code nor a comment";
/// Other languages' ways to open and close a long comment.
const FENCES: [(&str, &str); 4] =
    [("/*", "*/"), ("\"\"\"", "\"\"\""), ("'''", "'''"), ("<!--", "-->")];

struct Lines<'a> {
    file: &'a Submission,
    /// Each line without the space around it.
    spans: Vec<Span>,
}

/// A change for each note that one of these lines, from 1, is in or comes just after.
pub(super) fn at_lines(file: &Submission, numbers: impl IntoIterator<Item = usize>) -> Vec<Change> {
    let mut at = 0;
    let spans = file.source.text().split_inclusive('\n').map(|line| {
        let start = at + line.len() - line.trim_start().len();
        at += line.len();
        start..start + line.trim().len()
    });
    let (lines, mut changes) = (Lines { file, spans: spans.collect() }, Vec::<Change>::new());
    for index in numbers
        .into_iter()
        .map(|number| number.clamp(1, lines.spans.len().max(1)) - 1)
        .filter(|&index| index < lines.spans.len())
    {
        // A compiler may notice a note only when the code after it starts.
        let before = (0..index).rfind(|&index| !lines.text(index).is_empty());
        let change =
            lines.note(index).or_else(|| lines.trailing(index)).or_else(|| lines.note(before?));
        let is_new = |change: &Change| {
            changes.iter().all(|known| {
                known.extent().end < change.extent().start
                    || change.extent().end < known.extent().start
            })
        };
        if let Some(change) = change.filter(is_new) {
            changes.push(change);
        }
    }
    changes
}

impl Lines<'_> {
    fn text(&self, index: usize) -> &str {
        self.spans.get(index).map_or("", |span| self.file.source.at(span))
    }

    fn comment(&self) -> &'static str {
        self.file.language.slips.comment
    }

    /// Makes comments of the run of lines around this one, if they are a note.
    fn note(&self, index: usize) -> Option<Change> {
        let run = self.fenced(index).or_else(|| {
            let goes_on = |index: &usize| self.text(*index).is_empty() || self.may_be_note(*index);
            let first = (0..=index)
                .rev()
                .take_while(goes_on)
                .last()
                .filter(|_| !self.text(index).is_empty())?;
            let run = first..(index..self.spans.len()).take_while(goes_on).last()? + 1;
            run.clone().any(|index| self.is_note(index)).then_some(run)
        })?;
        let mark = |index: usize| {
            let start = self.spans[index].start;
            match regex!(r"^(//+|#+|--)(\s|\w)").captures(self.text(index)) {
                Some(other) => Splice::replace(&(start..start + other[1].len()), self.comment()),
                None => Splice::insert(start, format!("{} ", self.comment())),
            }
        };
        let filled = run.filter(|&index| {
            !self.text(index).is_empty() && !self.text(index).starts_with(self.comment())
        });
        let splices: Vec<_> = filled.map(mark).collect();
        (!splices.is_empty()).then(|| Change::new(splices, WHY, 10).unswitched(Kind::Note))
    }

    /// The lines of another language's long comment that this one is in.
    fn fenced(&self, index: usize) -> Option<Span> {
        let own = |open: &str| (open == "/*") == (self.comment() == "//") && open != "<!--";
        FENCES.iter().filter(|(open, _)| !own(open)).find_map(|(open, close)| {
            let first = (index.saturating_sub(1)..=index)
                .find(|&index| self.text(index).starts_with(open))?;
            let last = (first..self.spans.len()).find(|&at| {
                self.text(at)[if at == first { open.len() } else { 0 }..].ends_with(close)
            })?;
            Some(first..last + 1)
        })
    }

    /// A note after the code on its line, behind another language's sign.
    fn trailing(&self, index: usize) -> Option<Change> {
        let (line, start) = (self.text(index), self.spans[index].start);
        let sign = if self.comment() == "#" {
            regex!(r"(//)\s*\w+\W+\w|[:)]\s*(//)")
        } else {
            regex!(r"[\s;{}](#)")
        };
        let found =
            sign.captures_iter(line).filter_map(|found| found.get(1).or(found.get(2))).last()?;
        let span = start + found.start()..start + found.end();
        Some(Change::replace(&span, self.comment(), WHY, 10).unswitched(Kind::Note))
    }

    /// Whether a line is surely no code.
    fn is_note(&self, index: usize) -> bool {
        let line = self.text(index);
        let is_directive = regex!(r"^#\s*(include|define|undef|pragma|if|ifn?def|else|elif|endif|(end)?region|nullable)\b|^#!?\[|^#\w+\s*([(=;]|<[\w./+]+>)").is_match(line);
        if line.starts_with(['#', '/']) && !line.starts_with("/*") {
            return !line.starts_with(self.comment()) && !is_directive && !line.starts_with("/ ");
        }
        let is_word = |word: &str| {
            regex!(r"^[A-Za-z][A-Za-z']*$").is_match(word)
                && !self.file.language.syntax.outline.is_keyword(word)
        };
        let words: Vec<_> = line.split_whitespace().collect();
        let has_prose = words.windows(2).any(|pair| {
            is_word(pair[0]) && is_word(pair[1].trim_end_matches([':', '.', ',', '?', '!']))
        });
        let is_declaration = regex!(r"^[\w<>\[\]: ]+\s\w+\s*(=[^=]|\(.*\)$)").is_match(line)
            && line.starts_with(char::is_lowercase);
        let has_shape = regex!(r"^(```|[-=*_~]{3}|\d+[.)]\s+[A-Za-z]|https?:|[A-Z][\w .]*:(\s|$)|[A-Z][a-z]+( \d+)?$)|\b[Oo] ?\(.*\)").is_match(line);
        !line.ends_with([';', '{', '}'])
            && !self.is_in_code(index)
            && (has_shape || (has_prose && !is_declaration))
    }

    /// Whether a line is a note, if it stands next to one.
    fn may_be_note(&self, index: usize) -> bool {
        let (line, outline) = (self.text(index), &self.file.language.syntax.outline);
        let first = line.split(|c: char| !c.is_alphanumeric()).next().unwrap_or_default();
        let looks_like_code = line.ends_with([';', '{', '}', ',', '(', '['])
            || line.starts_with(['}', ')', ']', '#', '@', '/'])
            || outline.is_keyword(first);
        self.is_note(index)
            || !(looks_like_code || self.is_in_code(index) || outline.misfit(line).0 == 0)
    }

    /// Whether a line heads a block, or is in a comment or a long string.
    fn is_in_code(&self, index: usize) -> bool {
        let source = &self.file.source;
        let is_closed =
            |prose: &Span| FENCES.iter().any(|(open, _)| source.at(prose).starts_with(open));
        let overlaps =
            |prose: &Span| encloses(prose, &(self.spans[index].start..self.spans[index].start + 1));
        self.text(index + 1).starts_with('{')
            || source.facts.prose.iter().any(|prose| overlaps(prose) && is_closed(prose))
    }
}
