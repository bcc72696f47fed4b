//! What a language supplies, so that its files can be read and its adapters written.
//!
//! The templates hold names in braces. `{board}`, `{rows}`, `{cols}`, `{r}`, `{c}`, `{next}` and
//! `{live}` are the adapter's own variables. Each field's comment names any others.

use serde::Serialize;

use crate::solution::code::{Source, Span, Splice};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Typing {
    /// `int rows`
    TypeFirst,
    /// `rows: usize`
    NameFirst,
    /// `let rows`. Types are optional, and nothing checks them.
    Untyped,
    /// `rows = 5`. Nothing is declared, and a method names its object as a parameter.
    Undeclared,
}

pub(crate) struct Templates {
    pub(crate) typing: Typing,
    /// A pattern for the types of LeetCode's parameters, with commas between them.
    pub(crate) usual: &'static str,
    pub(crate) grid_types: &'static [GridType],
    /// Whether an adapter can make objects and set variables. If not, it only passes arguments.
    pub(crate) has_state: bool,
    /// The whole adapter: `{name}` is `gameOfLife`, and `{body}` stands on a line of its own.
    pub(crate) frame: &'static str,
    /// The same for a step that was pasted without the class that the language needs.
    pub(crate) bare_frame: Option<&'static str>,
    pub(crate) comment: &'static str,
    /// Declares `{rows}` and `{cols}`.
    pub(crate) sizes: &'static str,
    /// Runs `{body}` for each cell of `{height}` x `{width}`.
    pub(crate) each_cell: &'static str,
    /// Runs `{body}` with `{live}` as 0, and then as 1.
    pub(crate) twice: &'static str,
    /// Returns a board of `{height}` x `{width}` in which each cell is `{value}`.
    pub(crate) answer: &'static str,
    /// Declares `{name}` of `{type}` with `{value}`.
    pub(crate) declare: &'static str,
    /// Lets the adapter assign to the global `{name}`.
    pub(crate) global: Option<&'static str>,
    /// What ends a statement.
    pub(crate) end: &'static str,
    /// `{yes}` or `{no}`, both of `{type}`, by `{test}`.
    pub(crate) choose: &'static str,
    /// Whether `{value}` is the string `{text}`.
    pub(crate) is_text: &'static str,
    /// `{value}` as a number of `{type}`.
    pub(crate) cast: &'static str,
    /// The size `{value}` as an argument, whatever type of number that is.
    pub(crate) size: &'static str,
    /// `{value}`, or `{other}` if that is what a function with no `return` gives.
    pub(crate) or_else: &'static str,
    /// The member `{name}` of the enum `{type}`.
    pub(crate) choice: &'static str,
    /// What stands before the name of a standard container.
    pub(crate) library: &'static str,
    /// What to pass for an object that cannot be made up.
    pub(crate) null: Option<&'static str>,
    /// The type of LeetCode's cells.
    pub(crate) integer: &'static str,
    pub(crate) false_and_true: [&'static str; 2],
    /// Declares `{name}` as a new `{type}`, made from `{arguments}`.
    pub(crate) construct: &'static str,
    /// The same, without running a constructor.
    pub(crate) blank: Option<&'static str>,
    /// An object that takes any call, to pass for a window or a picture.
    pub(crate) stand_in: Option<&'static str>,
    /// Between a class and a static member of it.
    pub(crate) scope: &'static str,
    /// What follows an object to reach a member, from its class and the member's name.
    pub(crate) member: fn(&str, &str) -> String,
    /// Lets the adapter use the definition of this name, even if that is private.
    pub(crate) open: fn(&Source, &Span, &str) -> Vec<Splice>,
}

impl Templates {
    /// What the languages with C's syntax share.
    pub(crate) const LIKE_C: Self = Self {
        typing: Typing::TypeFirst,
        usual: "",
        grid_types: &[],
        has_state: true,
        frame: "",
        bare_frame: None,
        comment: "//",
        sizes: "",
        each_cell: "for (int {r} = 0; {r} < {height}; {r}++)\n    for (int {c} = 0; {c} < {width}; {c}++)\n        {body}",
        twice: "for (int {live} = 0; {live} < 2; {live}++) {\n    {body}\n}",
        answer: "",
        declare: "{type} {name} = {value};",
        global: None,
        end: ";",
        choose: "{test} ? {yes} : {no}",
        is_text: "{value} == {text}",
        cast: "({type}) {value}",
        size: "{value}",
        or_else: "{value} ?? {other}",
        choice: "{type}.{name}",
        library: "",
        null: None,
        integer: "int",
        false_and_true: ["false", "true"],
        construct: "{type} {name} = new {type}({arguments});",
        blank: None,
        stand_in: None,
        scope: ".",
        member: |_, name| format!(".{name}"),
        open: |_, _, _| Vec::new(),
    };

    pub(crate) fn offers(&self, container: Container) -> bool {
        self.grid_types.iter().any(|it| it.container == container)
    }

    pub(super) fn is_typed(&self) -> bool {
        matches!(self.typing, Typing::TypeFirst | Typing::NameFirst)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Container {
    Nested,
    Rectangular,
    Flat,
    /// A string for each row.
    Strings,
    Numpy,
    /// A map from each place to its cell.
    Dictionary,
    /// The places of the live cells.
    Pairs,
}

/// One way to hold a board. In its templates `{grid}` is the board, of `{height}` x `{width}`.
pub(crate) struct GridType {
    pub(crate) container: Container,
    /// A pattern for its type. The group `cell` is the type of a cell, and `rows`, `cols` or
    /// `length` are the sizes of an array. An untyped language has none.
    pub(crate) kind: &'static str,
    /// Declares one of `{type}`, with cells of type `{cell}`. `{dead}` is a dead cell.
    pub(crate) make: &'static str,
    /// The cell at `{row}` and `{col}`.
    pub(crate) get: &'static str,
    /// Sets that cell to `{value}`, where assigning to `get` would not.
    pub(crate) set: Option<&'static str>,
    /// Its number of rows, and the length of row `{r}`, if it knows them. For pairs, a live cell
    /// beyond the board counts as a row too many.
    pub(crate) sides: Option<[&'static str; 2]>,
}

impl GridType {
    pub(crate) const NESTED: Self = Self {
        container: Container::Nested,
        kind: "",
        make: "",
        get: "{grid}[{row}][{col}]",
        set: None,
        sides: None,
    };
    pub(crate) const FLAT: Self =
        Self { container: Container::Flat, get: "{grid}[{row} * {width} + {col}]", ..Self::NESTED };
}
