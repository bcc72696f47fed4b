//! What a language supplies, so that its adapters can be written.
//!
//! The templates hold names in braces. `{board}`, `{rows}`, `{cols}`, `{r}`, `{c}`, `{next}`,
//! `{generations}` and `{generation}` are the adapter's own variables. Each field's comment names
//! any others.

use crate::solution::code::{Source, Span, Splice};
use crate::text::regex;

pub(crate) struct Templates {
    /// A pattern for the types of LeetCode's parameters, with commas between them.
    pub(crate) usual: &'static str,
    pub(crate) grid_types: &'static [GridType],
    /// The whole adapter: `{name}` is `gameOfLife`, and `{body}` stands on a line of its own.
    pub(crate) frame: &'static str,
    /// The same for a step that was pasted without the class that the language needs.
    pub(crate) bare_frame: Option<&'static str>,
    pub(crate) comment: &'static str,
    /// Declares `{rows}` and `{cols}`.
    pub(crate) sizes: &'static str,
    /// Runs `{body}` for each cell of `{height}` x `{width}`.
    pub(crate) each_cell: &'static str,
    /// Declares `{generations}`, from the variable that the judge sets when it asks for several.
    pub(crate) generations: &'static str,
    /// Runs `{body}` that many times.
    pub(crate) repeat: &'static str,
    /// Runs `{body}` if the judge's cell at `{r}` and `{c}` is live.
    pub(crate) if_live: &'static str,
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
    /// The type of `{rows}` and `{cols}`.
    pub(crate) size: &'static str,
    /// Whether `{value}` is the member `{text}` of an enum.
    pub(crate) is_choice: &'static str,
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
    /// Where a struct has to be given every field: the argument for the field `{name}`.
    pub(crate) blank_field: Option<&'static str>,
    /// What the pointer `{value}` points to, where members cannot be reached through it.
    pub(crate) pointee: Option<&'static str>,
    /// An object called `{name}` that takes any call, to pass for a window or a picture.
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
        usual: "",
        grid_types: &[],
        frame: "",
        bare_frame: None,
        comment: "//",
        sizes: "",
        each_cell: "for (int {r} = 0; {r} < {height}; {r}++)\n    for (int {c} = 0; {c} < {width}; {c}++)\n        {body}",
        generations: "int {generations} = getenv(\"LIFE_STEPS\") ? atoi(getenv(\"LIFE_STEPS\")) : 1;",
        repeat: "for (int {generation} = 0; {generation} < {generations}; {generation}++) {\n    {body}\n}",
        if_live: "if ({board}[{r}][{c}] == 1) {body}",
        answer: "",
        declare: "{type} {name} = {value};",
        global: None,
        end: ";",
        choose: "{test} ? {yes} : {no}",
        is_text: "{value} == {text}",
        cast: "({type}) {value}",
        size: "int",
        is_choice: "{value} == {text}",
        choice: "{type}.{name}",
        library: "",
        null: None,
        integer: "int",
        false_and_true: ["false", "true"],
        construct: "{type} {name} = new {type}({arguments});",
        blank_field: None,
        pointee: None,
        stand_in: None,
        scope: ".",
        member: |_, name| format!(".{name}"),
        open: |_, _, _| Vec::new(),
    };

    pub(crate) fn offers(&self, container: Container) -> bool {
        self.grid_types.iter().any(|it| it.container == container)
    }

    /// Declares `name`, with `{value}` left to fill in. An empty `kind` is left to the compiler.
    pub(crate) fn declaration(&self, name: &str, kind: &str) -> String {
        self.declare
            .replace("{name}", name)
            .replace("{type}", if kind.is_empty() { "var" } else { kind })
    }

    /// A harmless value of a type, if the language has one.
    pub(crate) fn made_up(&self, kind: &str) -> Option<String> {
        let is_number = regex!(
            r"^(unsigned|(unsigned )?(u?int\w*|long|short|double|float\w*|size_t|[iuf]\d+|[iu]size))?$"
        );
        let value = match kind {
            "bool" | "boolean" => self.false_and_true[0],
            "char" => "' '",
            "string" | "String" | "char*" if self.integer == "int" => "\"\"",
            _ if is_number.is_match(kind) => "1",
            _ if kind.ends_with('*') => "0",
            _ => self.null?,
        };
        Some(value.into())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
    /// Empties it, where setting each cell would not.
    pub(crate) clear: Option<&'static str>,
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
        clear: None,
        sides: None,
    };
    pub(crate) const FLAT: Self =
        Self { container: Container::Flat, get: "{grid}[{row} * {width} + {col}]", ..Self::NESTED };

    /// Whether its `sides` are its own, and not worked out from those of the judge's board.
    pub(crate) fn knows_both_sides(&self) -> bool {
        !matches!(self.container, Container::Flat | Container::Pairs)
    }
}
