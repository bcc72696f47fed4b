//! A file's code as the slips see it, whatever its language. Its comments are blanked first, so
//! no slip depends on them. The language's `view.scm` captures these parts:
//!
//! | Capture | Meaning |
//! | --- | --- |
//! | `@value`, `@test`, `@statement` | What a switch can stand in for: an expression that is only read, a condition, or a statement that declares nothing |
//! | `@step` | Any statement of a `@block` |
//! | `@if`, `@loop`, `@function` | With `@then`; with `@body`; with `@title` and `@body` |
//! | `@loop-test` | The condition of a loop |
//! | `@list` | What a loop goes through, with its `@item` |
//! | `@operation` | With `@operator`, `@left`, and `@right` if it has one. Assignments count |
//! | `@group`, `@arguments`, `@table` | Brackets round an expression; those of a call; a list that is written out |
//! | `@number`, `@name` | An integer with its sign; a variable, or a field such as `self.rows` |
//! | `@label` | The name of a parameter in a call, which is no variable |
//! | `@subscript`, `@size` | With `@object`, and the first with `@index` |
//! | `@object` | Alone, a thing that is no number: it has members, or is looped over |
//! | `@declared` | A variable where it is declared, with `@type` and `@initial` if it has them. It is `@fixed` if it cannot be changed |
//! | `@pattern` | Declares variables that its `@source` cannot use yet |
//! | `@cast` | A number turned into another type, with the `@plain` one |
//! | `@scope`, `@open` | What is declared in here is seen only in here; in the second, even before that |
//! | `@locals` | A function in which an assignment makes a name its own, even if it never runs |
//! | `@widths` | A parameter that lists the rows' lengths |
//! | `@copied`, `@alias` | The type of an `@item` that is a copy; a sign that makes a variable no copy |

mod board;
mod chain;
mod copying;
mod depths;
mod needed;
mod variables;

use std::cell::OnceCell;
use std::collections::BTreeSet;
use std::ops::Deref;

pub(super) use chain::{Chain, Link, link};
use depths::Depths;
use needed::needed;
pub(super) use variables::Variable;

use crate::solution::code::{Document, Facts, Function, Match, Source, Span, encloses};
use crate::solution::language::Spelling;

pub(super) const COMPARISONS: [&str; 8] = ["<", "<=", ">", ">=", "==", "!=", "===", "!=="];

pub(super) struct Code<'a> {
    /// The file as it is written.
    pub(super) source: &'a Source,
    /// The same, with spaces in place of its comments.
    pub(super) bare: &'a Document,
    pub(super) spelling: &'static Spelling,
    pub(super) facts: &'a Facts,
    pub(super) entry: Option<Function>,
    /// The entry and the functions that it needs. Only they are edited.
    pub(super) functions: Vec<Span>,
    pub(super) complaint: Option<Complaint>,
    /// Those in the code that is edited, in order.
    pub(super) operations: Vec<Operation<'a>>,
    pub(super) variables: Vec<Variable<'a>>,
    /// For each name, how many times it can be subscripted: 2 for a board and 0 for a number.
    depths: Depths<'a>,
}

/// Where new code goes, next to a statement or in its place.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Position {
    Before,
    After,
    Over,
}

/// What the compiler or a crash says is wrong with this file.
#[derive(Clone, PartialEq)]
pub(super) struct Complaint {
    pub(super) at: usize,
    pub(super) message: String,
    /// Where the compiler's other errors are.
    pub(super) later: Vec<usize>,
}

/// Two operands with an operator, such as `i < rows` or `live += 1`.
pub(super) struct Operation<'a> {
    pub(super) span: Span,
    pub(super) sign: &'a str,
    pub(super) operator: Span,
    pub(super) left: Span,
    /// Empty for `++` and `--`.
    pub(super) right: Span,
    /// Whether it adds to its left side.
    pub(super) counts: bool,
}

impl<'a> Operation<'a> {
    /// From a match of `@operation` in `text`.
    fn new(text: &'a str, span: &Span, found: &Match) -> Option<Self> {
        let operator = found.get("operator")?.clone();
        let left = found.get("left")?.clone();
        let right = found.get("right").cloned().unwrap_or(span.end..span.end);
        let sign = &text[operator.clone()];
        // As in `live = live + 1`.
        let after_left = text[right.clone()].strip_prefix(&text[left.clone()]);
        let adds = sign == "=" && after_left.is_some_and(|rest| rest.trim_start().starts_with('+'));
        let counts = adds || matches!(sign, "+=" | "++");
        Some(Self { span: span.clone(), sign, operator, left, right, counts })
    }

    /// Whether it compares by size, as a bound does.
    pub(super) fn orders(&self) -> bool {
        matches!(self.sign, "<" | "<=" | ">" | ">=")
    }

    pub(super) fn compares(&self) -> bool {
        COMPARISONS.contains(&self.sign)
    }

    pub(super) fn writes(&self) -> bool {
        matches!(self.sign, "++" | "--")
            || (self.sign.ends_with('=') && !self.compares() && self.sign != "..=")
    }
}

/// One file of a draft, and what its view is made from.
pub(super) struct ViewedFile {
    pub(super) source: Source,
    /// The same text with spaces in place of its comments, so every offset stays as it is.
    bare: Document,
    /// The view's captures, found when they are first needed.
    facts: OnceCell<Facts>,
}

impl ViewedFile {
    pub(super) fn new(source: Source) -> Self {
        let mut bytes = source.text().as_bytes().to_vec();
        let is_comment =
            |span: &&Span| ["//", "/*", "#"].iter().any(|sign| source.at(span).starts_with(sign));
        for span in source.facts.prose.iter().filter(is_comment) {
            for byte in bytes[span.clone()].iter_mut().filter(|byte| **byte != b'\n') {
                *byte = b' ';
            }
        }
        let bare = source.document.with_text(&String::from_utf8_lossy(&bytes));
        Self { source, bare, facts: OnceCell::new() }
    }
}

impl Deref for ViewedFile {
    type Target = Source;

    fn deref(&self) -> &Source {
        &self.source
    }
}

impl<'a> Code<'a> {
    /// `wanted` has the names that the candidate's other files use.
    pub(super) fn new(
        file: &'a ViewedFile,
        spelling: &'static Spelling,
        entry: Option<Function>,
        wanted: &BTreeSet<&str>,
        complaint: Option<Complaint>,
    ) -> Self {
        let ViewedFile { source, bare, facts } = file;
        let facts = facts.get_or_init(|| spelling.view.run(&bare.text));
        let functions = needed(source, entry.as_ref(), wanted);
        let mut operations: Vec<_> = facts
            .each("operation")
            .filter(|(span, _)| functions.iter().any(|function| encloses(function, span)))
            .filter_map(|(span, found)| Operation::new(&bare.text, span, found))
            .collect();
        operations.sort_by_key(|found| found.operator.start);
        let mut code = Self {
            source,
            bare,
            spelling,
            facts,
            entry,
            functions,
            complaint,
            operations,
            variables: Vec::new(),
            depths: Depths::new(),
        };
        code.variables = code.find_variables();
        code.depths = code.measure_depths();
        code
    }

    /// The text of `span`, with its comments blanked.
    pub(super) fn at(&self, span: &Span) -> &'a str {
        self.bare.text.get(span.clone()).unwrap_or_default()
    }

    /// Whether slips are looked for at `span`: it is in a needed function, and in no string.
    pub(super) fn is_edited(&self, span: &Span) -> bool {
        self.functions.iter().any(|function| encloses(function, span))
            && !self.is_quoted(span.start)
    }

    pub(super) fn is_quoted(&self, at: usize) -> bool {
        self.facts.prose.iter().any(|string| string.start < at && at < string.end)
    }

    /// The captures of this name in the code that is edited, in order and each once.
    pub(super) fn all(&self, capture: &'static str) -> Vec<&Span> {
        let mut spans: Vec<_> = self.facts.spans(capture).filter(|s| self.is_edited(s)).collect();
        spans.sort_by_key(|span| (span.start, span.end));
        spans.dedup();
        spans
    }

    /// The same, each with a part of it.
    pub(super) fn with(&self, capture: &'static str, part: &str) -> Vec<(&Span, &Span)> {
        let all = self.all(capture).into_iter();
        all.filter_map(|span| Some((span, self.part(capture, span, part)?))).collect()
    }

    /// A part of the capture at `span`, such as the `body` of a `loop`.
    pub(super) fn part(&self, capture: &'static str, span: &Span, part: &str) -> Option<&Span> {
        let mut matches = self.facts.each(capture).filter(|(own, _)| *own == span);
        matches.find_map(|(_, found)| found.get(part))
    }

    pub(super) fn is(&self, capture: &'static str, span: &Span) -> bool {
        self.facts.spans(capture).any(|known| known == span)
    }

    /// The captures of this name that hold `span`, the innermost first.
    pub(super) fn around(&self, capture: &'static str, span: &Span) -> Vec<&Span> {
        let mut spans: Vec<_> = self.facts.spans(capture).filter(|s| encloses(s, span)).collect();
        spans.sort_by_key(|span| span.len());
        spans.dedup();
        spans
    }

    /// The smallest capture of this name that holds `span`.
    pub(super) fn innermost(&self, capture: &'static str, span: &Span) -> Option<&Span> {
        self.around(capture, span).first().copied()
    }

    /// Whether a capture of this name holds `span`.
    pub(super) fn is_in(&self, capture: &'static str, span: &Span) -> bool {
        self.facts.spans(capture).any(|outer| encloses(outer, span))
    }

    pub(super) fn has_loop(&self, span: &Span) -> bool {
        self.all("loop").iter().any(|inner| encloses(span, inner))
    }

    /// The innermost function that holds `span`, or else the file.
    pub(super) fn function_of(&self, span: &Span) -> Span {
        self.innermost("function", span).cloned().unwrap_or(0..self.bare.text.len())
    }

    /// The statements of each block, without its documentation.
    pub(super) fn blocks(&self) -> Vec<Vec<&Span>> {
        let mut steps = self.with("step", "block");
        steps.retain(|(step, _)| !self.tokens(step).is_empty());
        steps.sort_by_key(|(step, block)| (block.start, block.end, step.start));
        let blocks = steps.chunk_by(|(_, block), (_, next)| block == next);
        blocks.map(|block| block.iter().map(|(step, _)| *step).collect()).collect()
    }

    /// The statements directly in the body of a loop or a function.
    pub(super) fn steps_of(&self, body: &Span) -> Vec<&Span> {
        let inside = self.blocks().into_iter().filter(|block| encloses(body, block[0]));
        inside.min_by_key(|block| block[0].start).unwrap_or_default()
    }

    /// The entry's last statement, and the side of it on which one more would run last.
    pub(super) fn end_of_entry(&self) -> Option<(&Span, Position)> {
        let last = *self.steps_of(self.entry.as_ref()?.body.as_ref()?).last()?;
        let returns = self.first_word(last) == "return" || self.is("name", last);
        Some((last, if returns { Position::Before } else { Position::After }))
    }

    /// The first body of `step`, if that is an `if` or a loop.
    pub(super) fn body_of(&self, step: &Span) -> Option<&Span> {
        let body = |capture, part| {
            let (_, found) = self.facts.each(capture).find(|(own, _)| own.start == step.start)?;
            found.get(part)
        };
        body("if", "then").or_else(|| body("loop", "body"))
    }

    pub(super) fn is_jump(&self, step: &Span) -> bool {
        matches!(self.first_word(step), "return" | "break" | "continue")
    }

    /// Whether `span` comes before the body of the innermost loop that holds it.
    pub(super) fn in_loop_head(&self, span: &Span) -> bool {
        let Some(whole) = self.innermost("loop", span) else { return false };
        self.part("loop", whole, "body").is_some_and(|body| span.end <= body.start)
    }

    pub(super) fn tokens(&self, span: &Span) -> &[Span] {
        self.facts.tokens_in(&(span.start..span.end.max(span.start)))
    }

    /// The tokens of the code that is edited.
    pub(super) fn words(&self) -> impl Iterator<Item = (&Span, &'a str)> {
        let edited = self.facts.tokens.iter().filter(|word| self.is_edited(word));
        edited.map(|word| (word, self.at(word)))
    }

    pub(super) fn mentions(&self, span: &Span, word: &str) -> bool {
        self.tokens(span).iter().any(|token| self.at(token) == word)
    }

    pub(super) fn first_word(&self, span: &Span) -> &'a str {
        self.tokens(span).first().map_or("", |token| self.at(token))
    }

    pub(super) fn token_before(&self, at: usize) -> Option<&Span> {
        self.tokens(&(0..at)).last()
    }

    pub(super) fn word_before(&self, span: &Span) -> &'a str {
        self.token_before(span.start).map_or("", |token| self.at(token))
    }

    pub(super) fn word_after(&self, span: &Span) -> &'a str {
        self.first_word(&(span.end..self.bare.text.len()))
    }

    /// The parts of a list between its commas. The list may stand in brackets.
    pub(super) fn items(&self, list: &Span) -> Vec<Span> {
        let mut tokens = self.tokens(list);
        if let [first, inner @ .., _] = tokens
            && matches!(self.at(first), "(" | "[" | "{")
        {
            tokens = inner;
        }
        let mut depth = 0;
        let items = tokens.split(|token| {
            let word = self.at(token);
            depth += i32::from("([{".contains(word)) - i32::from(")]}".contains(word));
            depth == 0 && word == ","
        });
        items.filter_map(|item| Some(item.first()?.start..item.last()?.end)).collect()
    }

    pub(super) fn operation(&self, span: &Span) -> Option<&Operation<'a>> {
        self.operations.iter().find(|operation| operation.span == *span)
    }

    /// What the code that is edited assigns to, or counts up or down.
    pub(super) fn writes(&self) -> impl Iterator<Item = &Span> {
        self.operations.iter().filter(|found| found.writes()).map(|found| &found.left)
    }

    /// Whether just this `span` is assigned to.
    pub(super) fn is_written(&self, span: &Span) -> bool {
        self.writes().any(|left| left == span)
    }

    /// Each plain `=`.
    pub(super) fn stores(&self) -> impl Iterator<Item = &Operation<'a>> {
        self.operations.iter().filter(|found| found.sign == "=")
    }

    /// The operations that add to something, other than those that move a loop on.
    pub(super) fn additions(&self) -> impl Iterator<Item = &Operation<'a>> {
        self.operations.iter().filter(|found| found.counts && !self.in_loop_head(&found.span))
    }

    /// Each `=` and each declaration with a value, as the target and the value.
    pub(super) fn assignments(&self) -> impl Iterator<Item = (&Span, &Span)> {
        let declared =
            self.variables.iter().filter_map(|own| Some((&own.span, own.initial.as_ref()?)));
        let all = self.stores().map(|found| (&found.left, &found.right)).chain(declared);
        all.filter(|(_, value)| self.is_edited(value))
    }

    /// The names of the file's functions.
    pub(super) fn titles(&self) -> impl Iterator<Item = &'a str> {
        self.facts.spans("title").map(|title| self.at(title))
    }

    /// The calls of the file's own functions, as the name in each call.
    pub(super) fn own_calls(&self) -> Vec<&Span> {
        let titles: BTreeSet<_> = self.titles().collect();
        let is_call = |word: &&Span| {
            titles.contains(self.at(word))
                && self.word_after(word) == "("
                && !self.is("title", word)
        };
        self.facts.tokens.iter().filter(is_call).collect()
    }

    /// The object and the index, if `span` is a subscript.
    pub(super) fn subscript(&self, span: &Span) -> Option<(&Span, &Span)> {
        self.part("subscript", span, "object").zip(self.part("subscript", span, "index"))
    }

    /// The line of the complaint.
    pub(super) fn faulty_line(&self) -> Option<Span> {
        self.complaint.as_ref().map(|found| self.bare.lines_of(&(found.at..found.at)))
    }

    pub(super) fn is_on_faulty_line(&self, span: &Span) -> bool {
        self.faulty_line().is_some_and(|line| encloses(&line, span))
    }

    /// A line break, and the indentation of the line at an offset.
    pub(super) fn margin(&self, at: usize) -> String {
        format!("\n{}", self.bare.indent(at))
    }

    /// The lines that are not blank, and which of them has the complaint.
    pub(super) fn lines_and_place(&self) -> Option<(Vec<Span>, usize)> {
        let at = self.complaint.as_ref()?.at;
        let lines = self.lines();
        let place = lines.partition_point(|line| line.end < at).min(lines.len().checked_sub(1)?);
        Some((lines, place))
    }

    /// Each line that is not blank, without the space around it.
    pub(super) fn lines(&self) -> Vec<Span> {
        let mut at = 0;
        let lines = self.bare.text.split_inclusive('\n').map(|line| {
            let start = at + line.len() - line.trim_start().len();
            at += line.len();
            start..start + line.trim().len()
        });
        // The comment that ends a notebook's cell is in no cell, so it has not been blanked.
        lines
            .filter(|line| !line.is_empty() && !self.at(line).starts_with(self.spelling.comment))
            .collect()
    }
}
