//! Parses a text and runs a tree-sitter query over it. What comes out is plain spans.

use std::collections::HashMap;
use std::ops::ControlFlow;
use std::sync::OnceLock;

use tree_sitter::{Node, ParseOptions, ParseState, Parser, QueryCursor, StreamingIterator, Tree};
use tree_sitter_language::LanguageFn;

use super::{Span, cells};

/// Recovering from errors in a large file of other text is slow, so the parser is stopped after
/// this many progress reports made while it is in error. Valid code of any length makes none.
const MOST_REPORTS_IN_ERROR: usize = 5_000;
/// Nothing that is looked for lies deeper, and deeper trees make a query slow.
const MOST_DEPTH: u32 = 200;

/// A query file and its grammar. It is compiled when first used.
pub(crate) struct Query {
    grammar: LanguageFn,
    files: &'static [&'static str],
    compiled: OnceLock<tree_sitter::Query>,
}

/// What a query found in one text.
#[derive(Clone, Default)]
pub(crate) struct Facts {
    matches: Vec<Match>,
    /// For each capture's name, its spans and their matches.
    index: HashMap<&'static str, Vec<(Span, usize)>>,
    /// Every word and sign, in order. Comments and the insides of strings are left out.
    pub(crate) tokens: Vec<Span>,
    /// Comments and strings.
    pub(crate) prose: Vec<Span>,
    /// What the grammar could not read. The compiler may well accept it.
    pub(crate) errors: Vec<Span>,
    /// Signs such as `;` that the grammar found missing, and where.
    pub(crate) missing: Vec<(usize, String)>,
    /// The tree of each cell.
    pub(super) parsed: Vec<(Span, Tree)>,
}

/// One match of one pattern.
#[derive(Clone)]
pub(crate) struct Match {
    captures: Vec<(&'static str, Span)>,
    settings: &'static [tree_sitter::QueryProperty],
}

impl Query {
    pub(crate) const fn new(grammar: LanguageFn, files: &'static [&'static str]) -> Self {
        Self { grammar, files, compiled: OnceLock::new() }
    }

    /// Compiles it on another thread, which for a large grammar takes a good part of a second.
    pub(crate) fn get_ready(&'static self) {
        if self.compiled.get().is_none() {
            std::thread::spawn(|| self.compiled());
        }
    }

    #[cfg(test)]
    pub(crate) fn files(&self) -> &'static [&'static str] {
        self.files
    }

    fn compiled(&self) -> &tree_sitter::Query {
        self.compiled.get_or_init(|| {
            tree_sitter::Query::new(&self.grammar.into(), &self.files.concat())
                .unwrap_or_else(|error| panic!("a built-in query is invalid: {error}"))
        })
    }

    pub(crate) fn run(&'static self, text: &str) -> Facts {
        let (trees, mut facts) = self.parse(text);
        let mut cursor = QueryCursor::new();
        cursor.set_max_start_depth(Some(MOST_DEPTH));
        for (cell, tree) in &trees {
            let query = self.compiled();
            let mut matches =
                cursor.matches(query, tree.root_node(), text[cell.clone()].as_bytes());
            while let Some(found) = matches.next() {
                let captures = found.captures().iter().map(|capture| {
                    (query.capture_names()[capture.index as usize], span(capture.node, cell))
                });
                let settings = query.property_settings(found.pattern_index);
                let captures: Vec<_> = captures.collect();
                for (name, span) in &captures {
                    facts.index.entry(name).or_default().push((span.clone(), facts.matches.len()));
                }
                facts.matches.push(Match { captures, settings });
            }
        }
        Facts { parsed: trees, ..facts }
    }

    pub(crate) fn is_keyword(&self, word: &str) -> bool {
        !word.is_empty()
            && tree_sitter::Language::from(self.grammar).id_for_node_kind(word, false) != 0
    }

    /// How many tokens of `text` the grammar cannot read, and how many there are.
    pub(crate) fn misfit(&self, text: &str) -> (usize, usize) {
        let facts = self.parse(text).1;
        let before = |at: usize| facts.tokens.partition_point(|token| token.start < at);
        let size = |error: &Span| (before(error.end) - before(error.start)).max(1);
        (facts.errors.iter().map(size).sum(), facts.tokens.len())
    }

    /// A tree for each of the text's [`cells`], so that an error in one hides nothing in another.
    fn parse(&self, text: &str) -> (Vec<(Span, Tree)>, Facts) {
        let mut parser = Parser::new();
        parser.set_language(&self.grammar.into()).expect("the grammar fits this tree-sitter");
        let mut reports = 0;
        let mut report = |state: &ParseState| {
            reports += usize::from(state.has_error());
            if reports > MOST_REPORTS_IN_ERROR {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        };
        let (mut trees, mut facts) = (Vec::new(), Facts::default());
        for cell in cells(text) {
            let Some(tree) = parser.parse_with_options(
                &mut |at, _| text[cell.clone()].as_bytes().get(at..).unwrap_or_default(),
                None,
                Some(ParseOptions::new().progress_callback(&mut report)),
            ) else {
                facts.errors.push(cell.start..text.len());
                break;
            };
            facts.read_leaves(tree.root_node(), &cell);
            trees.push((cell, tree));
        }
        (trees, facts)
    }
}

/// The span in the whole text of a node of one cell's tree.
fn span(node: Node<'_>, cell: &Span) -> Span {
    cell.start + node.start_byte()..cell.start + node.end_byte()
}

impl Facts {
    /// The matches that have this capture, each with the capture's span.
    pub(crate) fn each(&self, capture: &'static str) -> impl Iterator<Item = (&Span, &Match)> {
        self.index
            .get(capture)
            .into_iter()
            .flatten()
            .map(|(span, index)| (span, &self.matches[*index]))
    }

    pub(crate) fn spans(&self, capture: &'static str) -> impl Iterator<Item = &Span> {
        self.each(capture).map(|(span, _)| span)
    }

    /// The tokens inside a span.
    pub(crate) fn tokens_in(&self, span: &Span) -> &[Span] {
        let from = |at: usize| self.tokens.partition_point(|token| token.start < at);
        &self.tokens[from(span.start)..from(span.end)]
    }

    fn read_leaves(&mut self, root: Node<'_>, cell: &Span) {
        let mut cursor = root.walk();
        loop {
            let node = cursor.node();
            let (kind, span) = (node.kind(), span(node, cell));
            let is_new = self.errors.last().is_none_or(|last| last.end <= span.start);
            if (node.is_error() || node.is_missing()) && is_new {
                self.errors.push(span.clone());
            }
            self.missing
                .extend((node.is_missing() && !node.is_named()).then(|| (span.start, kind.into())));
            // All the grammars name their comments and strings in these ways.
            let is_prose = node.is_named()
                && [
                    "comment",
                    "string",
                    "string_literal",
                    "char_literal",
                    "character_literal",
                    "regex",
                ]
                .iter()
                .any(|end| kind.ends_with(end));
            if is_prose {
                self.prose.push(span);
            } else if cursor.goto_first_child() {
                continue;
            } else if !span.is_empty() {
                self.tokens.push(span);
            }
            while !cursor.goto_next_sibling() {
                if !cursor.goto_parent() {
                    return;
                }
            }
        }
    }
}

impl Match {
    pub(crate) fn get(&self, capture: &str) -> Option<&Span> {
        Some(&self.captures.iter().find(|found| found.0 == capture)?.1)
    }

    /// The value that the pattern gives with `(#set! KEY "VALUE")`.
    pub(crate) fn setting(&self, key: &str) -> Option<&'static str> {
        self.settings.iter().find(|setting| &*setting.key == key)?.value.as_deref()
    }
}
