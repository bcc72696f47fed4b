//! A file's syntax tree, in the same terms for every language.
//!
//! Each language has a table that gives its grammar's kinds of node a [`Role`]. The parts of a node
//! are found by their place or by the grammar's field names, on which the grammars mostly agree.

use std::collections::HashMap;
use std::hash::{Hash, Hasher};

use super::{Source, Span, encloses};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Name,
    This,
    Number,
    /// A string or a character.
    Text,
    Boolean,
    /// The value of a `#define`, which the grammar does not read.
    Macro,
    /// `object.name`, `object->name` or `scope::name`.
    Member,
    Index,
    Slice,
    Call,
    /// `new Life(5)`, or a literal of a named type.
    New,
    Arguments,
    /// `name=value` among arguments, and `name: value` in an object.
    Keyword,
    /// `new int[rows][cols]`.
    Allocation,
    Operation,
    Assignment,
    /// `test ? yes : no`.
    Choice,
    List,
    Tuple,
    Comprehension,
    /// Brackets, a cast or the like, which leave the value inside as it is.
    Group,
    /// A function or a lambda, wherever it is defined.
    Function,
    Loop,
    /// `for item in list`.
    Each,
    If,
    /// One branch of a `switch` or a `match`.
    Case,
    Return,
    Throw,
    Block,
    /// A statement that is only an expression.
    Statement,
    Declaration,
    /// Python's `global`.
    Global,
    Import,
    Class,
    Enum,
    /// Another name for a type.
    Alias,
    /// A word of a type that says nothing of its shape, such as `const` or a lifetime.
    Modifier,
    /// A keyword or a sign.
    Sign,
    Other,
}

/// For each role, the kinds of node that have it, with spaces between them.
pub(crate) type Roles = [(Role, &'static str)];

/// All nodes but comments, each before its children.
pub(super) struct Tree {
    nodes: Vec<Entry>,
}

struct Entry {
    role: Role,
    field: Option<Box<str>>,
    span: Span,
    parent: usize,
    /// The number of the first node that is not inside it.
    end: usize,
}

impl Tree {
    /// `parsed` has a tree for each cell of a notebook, and one for any other file.
    pub(super) fn new(parsed: &[(Span, tree_sitter::Tree)], tables: &[&Roles], end: usize) -> Self {
        let rows = tables.iter().flat_map(|table| table.iter());
        let roles: HashMap<_, _> = rows
            .flat_map(|(role, kinds)| kinds.split_whitespace().map(move |kind| (kind, *role)))
            .collect();
        let root = Entry { role: Role::Block, field: None, span: 0..end, parent: 0, end: 0 };
        let mut tree = Self { nodes: vec![root] };
        for (cell, parsed) in parsed {
            tree.add(parsed.walk(), cell.start, &roles);
        }
        tree.nodes[0].end = tree.nodes.len();
        tree
    }

    /// Adds all that is below the cursor to the root. A loop, since trees can be very deep.
    fn add(
        &mut self,
        mut cursor: tree_sitter::TreeCursor<'_>,
        offset: usize,
        roles: &HashMap<&str, Role>,
    ) {
        if !cursor.goto_first_child() {
            return;
        }
        let mut parent = 0;
        loop {
            let node = cursor.node();
            if !node.kind().ends_with("comment") && !node.is_missing() {
                let number = self.nodes.len();
                let role = match node.is_named() {
                    true => roles.get(node.kind()).copied().unwrap_or(Role::Other),
                    false => Role::Sign,
                };
                let span = offset + node.start_byte()..offset + node.end_byte();
                let field = cursor.field_name().map(Into::into);
                self.nodes.push(Entry { role, field, span, parent, end: number + 1 });
                if cursor.goto_first_child() {
                    parent = number;
                    continue;
                }
            }
            while !cursor.goto_next_sibling() {
                if parent == 0 {
                    return;
                }
                cursor.goto_parent();
                self.nodes[parent].end = self.nodes.len();
                parent = self.nodes[parent].parent;
            }
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Node<'a> {
    pub(crate) source: &'a Source,
    tree: &'a Tree,
    number: usize,
}

impl PartialEq for Node<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.number == other.number && std::ptr::eq(self.tree, other.tree)
    }
}

impl Eq for Node<'_> {}

impl Hash for Node<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.number.hash(state);
    }
}

impl<'a> Node<'a> {
    pub(super) fn root(source: &'a Source, tree: &'a Tree) -> Self {
        Self { source, tree, number: 0 }
    }

    fn entry(self) -> &'a Entry {
        &self.tree.nodes[self.number]
    }

    fn numbered(self, number: usize) -> Self {
        Self { number, ..self }
    }

    pub(crate) fn role(self) -> Role {
        self.entry().role
    }

    pub(crate) fn is(self, role: Role) -> bool {
        self.role() == role
    }

    pub(crate) fn span(self) -> &'a Span {
        &self.entry().span
    }

    pub(crate) fn text(self) -> &'a str {
        self.source.at(self.span())
    }

    pub(crate) fn parent(self) -> Option<Self> {
        (self.number > 0).then(|| self.numbered(self.entry().parent))
    }

    /// The nodes around it, the nearest first.
    pub(crate) fn ancestors(self) -> impl Iterator<Item = Self> {
        std::iter::successors(self.parent(), |node| node.parent())
    }

    /// Itself and all that is inside it, in the order of the file.
    pub(crate) fn walk(self) -> impl DoubleEndedIterator<Item = Self> + Clone {
        (self.number..self.entry().end).map(move |number| self.numbered(number))
    }

    pub(crate) fn encloses(self, other: Self) -> bool {
        std::ptr::eq(self.tree, other.tree)
            && (self.number..self.entry().end).contains(&other.number)
    }

    /// Its children, signs too.
    pub(crate) fn parts(self) -> impl Iterator<Item = Self> + Clone {
        let within = move |number| (number < self.entry().end).then(|| self.numbered(number));
        std::iter::successors(within(self.number + 1), move |part| within(part.entry().end))
    }

    pub(crate) fn children(self) -> impl Iterator<Item = Self> + Clone {
        self.parts().filter(|part| !part.is(Role::Sign))
    }

    pub(crate) fn first(self) -> Option<Self> {
        self.children().next()
    }

    pub(crate) fn last(self) -> Option<Self> {
        self.children().last()
    }

    /// Whether it is its parent's field of one of these names.
    pub(crate) fn is_field(self, names: &[&str]) -> bool {
        self.entry().field.as_deref().is_some_and(|field| names.contains(&field))
    }

    /// Its first field of any of these names.
    pub(crate) fn field(self, names: &[&str]) -> Option<Self> {
        self.children().find(|child| child.is_field(names))
    }

    /// Its first keyword or sign, such as an operator.
    pub(crate) fn sign(self) -> &'a str {
        self.parts().find(|part| part.is(Role::Sign)).map_or("", Self::text)
    }

    pub(crate) fn has_sign(self, signs: &[&str]) -> bool {
        self.parts().any(|part| part.is(Role::Sign) && signs.contains(&part.text()))
    }

    /// The innermost node that covers a span.
    pub(crate) fn covering(self, span: &Span) -> Self {
        let after = self.tree.nodes.partition_point(|entry| entry.span.start <= span.start);
        let nearest = self.numbered(after.saturating_sub(1));
        let mut outwards = [nearest].into_iter().chain(nearest.ancestors());
        outwards.find(|node| encloses(node.span(), span)).unwrap_or(self)
    }
}
