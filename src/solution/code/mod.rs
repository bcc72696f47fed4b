//! A file as a syntax tree: its definitions, its entry, the local files that it needs, and edits
//! by span. This is the only user of tree-sitter, and it knows no language by name.

mod braces;
mod document;
mod entry;
mod expression;
mod ipython;
mod notebook;
mod outline;
mod program;
mod query;
mod siblings;
mod splice;
mod tree;

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

pub(crate) use braces::{Imbalance, imbalance};
pub(crate) use document::Document;
pub(crate) use entry::EntryFunction;
pub(crate) use notebook::cells;
pub(crate) use outline::{Function, Outline};
pub(crate) use program::{
    Effects, Flow, Flows, Home, Literal, Meaning, Program, Routine, RoutineId, TypeKind,
    VariableId, is_near, library,
};
pub(crate) use query::{Facts, Match, Query};
pub(crate) use siblings::{Sibling, SiblingFiles};
pub(crate) use splice::{Patched, Splice};
pub(crate) use tree::{Node, Role, Roles};

use tree::Tree;

/// A range of bytes in a text.
pub(crate) type Span = std::ops::Range<usize>;

/// Whether `inner` lies within `outer`. Equal spans count.
pub(crate) fn encloses(outer: &Span, inner: &Span) -> bool {
    outer.start <= inner.start && inner.end <= outer.end
}

/// What a language's declarations say.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Typing {
    /// Each variable has a type, which the compiler checks.
    Typed,
    /// Variables are declared, and any types are not checked.
    Untyped,
    /// Nothing is declared, and a method names its object as a parameter.
    Undeclared,
}

/// What reading a language's files takes.
pub(crate) struct Syntax {
    /// Finds definitions and imports. `outline.rs` lists the captures.
    pub(crate) outline: Query,
    /// What its kinds of node are. A later table overrides an earlier one.
    pub(crate) roles: &'static [&'static Roles],
    pub(crate) typing: Typing,
    /// The function's name on LeetCode.
    pub(crate) entry_name: &'static str,
    /// The extensions of its source files. The first is given to the copy that is built.
    pub(crate) extensions: &'static [&'static str],
    /// The extensions of other files that it may include. No others are ever copied along, so
    /// that an include cannot fetch a secret into the sandbox.
    pub(crate) includable: &'static [&'static str],
    /// The paths, from a file's folder, that its imports may mean.
    pub(crate) imports: fn(&Source) -> Vec<PathBuf>,
}

/// A file, and what its syntax tree shows.
#[derive(Clone)]
pub(crate) struct Source {
    pub(crate) syntax: &'static Syntax,
    pub(crate) document: Document,
    pub(crate) facts: Arc<Facts>,
    pub(crate) outline: Outline,
    /// Made from the same parse, when it is first needed.
    tree: Arc<OnceLock<Tree>>,
}

impl Source {
    pub(crate) fn new(document: Document, syntax: &'static Syntax) -> Self {
        let facts = syntax.outline.run(&document.text);
        let outline = Outline::new(&document.text, &facts);
        Self { syntax, document, facts: Arc::new(facts), outline, tree: Arc::default() }
    }

    /// The node of the whole file.
    pub(crate) fn root(&self) -> Node<'_> {
        let make = || Tree::new(&self.facts.parsed, self.syntax.roles, self.text().len());
        Node::root(self, self.tree.get_or_init(make))
    }

    pub(crate) fn text(&self) -> &str {
        &self.document.text
    }

    pub(crate) fn at(&self, span: &Span) -> &str {
        &self.document.text[span.clone()]
    }

    /// The text of every capture of this name.
    pub(crate) fn texts(&self, capture: &'static str) -> impl Iterator<Item = &str> {
        self.facts.spans(capture).map(|span| self.at(span))
    }

    /// Whether a name occurs in the code, outside comments and strings.
    pub(crate) fn mentions(&self, name: &str) -> bool {
        self.facts.tokens.iter().any(|token| self.at(token) == name)
    }

    /// Whether it is so long that some of its definitions are passed over.
    pub(crate) fn is_too_long(&self) -> bool {
        self.facts.tokens.len() > program::MOST_TOKENS
            || self.facts.spans("function").count() > outline::MOST_DEFINITIONS
    }

    /// Whether it shares names with other files only by imports and exports.
    pub(crate) fn is_module(&self) -> bool {
        self.facts.spans("sharing").next().is_some()
    }

    pub(crate) fn has_entry(&self) -> bool {
        EntryFunction::find(self, None).is_some()
    }

    /// Whether it can run as a program: it does something at the top, and has a way to print.
    pub(crate) fn has_main(&self) -> bool {
        ["main", "output"].iter().all(|capture| self.facts.spans(capture).next().is_some())
    }

    /// A splice that blanks code which the judge has no use for. What the grammar could not read is
    /// left for the compiler to refuse, or a broken file would pass.
    pub(crate) fn blank_if_sound(&self, span: &Span) -> Option<Splice> {
        let touches = |error: &Span| error.start <= span.end && span.start <= error.end;
        (!self.facts.errors.iter().any(touches)).then(|| Splice::blank(self.text(), span))
    }

    /// Splices that blank every capture of this name.
    pub(crate) fn blank_all(&self, capture: &'static str) -> impl Iterator<Item = Splice> {
        self.facts.spans(capture).map(|span| Splice::blank(self.text(), span))
    }
}
