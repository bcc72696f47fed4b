//! What the search for a fix needs to know of a language: its view, and how it spells things.

use crate::solution::code::Query;

/// The part of their view that languages like C share.
pub(super) const LIKE_C: &str = include_str!("view_like_c.scm");

/// In a template, `{from}` and the like stand for code.
#[derive(Clone, Copy)]
pub(crate) struct Spelling {
    /// Finds the parts of the code. `repair/view/mod.rs` lists the captures.
    pub(crate) view: &'static Query,
    /// What starts a comment that lasts to the end of its line.
    pub(crate) comment: &'static str,
    pub(crate) and_or: [&'static str; 2],
    pub(crate) not: &'static str,
    /// What ends a statement.
    pub(crate) end: &'static str,
    pub(crate) else_if: &'static str,
    /// Runs the statement `{code}` only if `{test}` holds.
    pub(crate) guard: &'static str,
    /// Each way to start the declaration of a number.
    pub(crate) declare: &'static [&'static str],
    pub(crate) max_min: [&'static str; 2],
    /// The length of `{from}`.
    pub(crate) size: Option<&'static str>,
    /// The numbers below `{from}`, for a loop to go through.
    pub(crate) count_to: Option<&'static str>,
    /// The head of a loop in which `{to}` goes through those numbers.
    pub(crate) count_loop: Option<&'static str>,
    /// The pairs of brackets that a table of numbers may have, the usual one first.
    pub(crate) table_brackets: &'static str,
    /// A board of dead cells, with the size of `{from}`.
    pub(crate) blank_board: Option<&'static str>,
    /// A copy of the board `{from}` that shares no row with it, to be stored in `{to}`. In this and
    /// the next templates, the board is `{rows}` by `{cols}`, and `{row}` and `{col}` are new names.
    pub(crate) copy_board: Option<&'static str>,
    pub(crate) copy_row: Option<&'static str>,
    /// The ways to give the caller's board `{to}` the cells of `{from}`, the usual one first.
    pub(crate) copy_back: &'static [&'static str],
    /// The ways to declare `{to}` as a copy of `{from}`, for the `{code}` that uses it. `{copy}` is
    /// `copy_board`, and `{type}` the board's type.
    pub(crate) declare_copy: &'static [&'static str],
    /// What stands before a board that is passed to a function.
    pub(crate) borrow: &'static str,
    /// What has to stand before a method that another method of its class calls.
    pub(crate) own: Option<&'static str>,
    /// What names a field of the method's own object.
    pub(crate) field: Option<&'static str>,
    /// The names from its library that solutions use, with spaces between.
    pub(crate) words: &'static str,
    pub(crate) rewrites: &'static [&'static [Rewrite]],
    /// Whether indentation makes the blocks.
    pub(crate) is_indented: bool,
    /// Whether the compiler refuses a value of the wrong type.
    pub(crate) is_typed: bool,
    pub(crate) value: Switch,
    pub(crate) test: Switch,
    pub(crate) statement: Switch,
    /// Goes before the test of a loop, and uses up fuel.
    pub(crate) tick: &'static str,
    /// How many pairs and threes of changes are tried. A slower language gets fewer.
    pub(crate) tries: usize,
    /// How many drafts are built. A slower compiler gets fewer.
    pub(crate) builds: usize,
}

impl Spelling {
    pub(crate) fn has_word(&self, word: &str) -> bool {
        self.words.split(' ').any(|own| own == word)
    }

    /// A statement that does `code` only if `test` holds.
    pub(crate) fn guarded(&self, test: &str, code: &str) -> String {
        self.guard.replace("{test}", test).replace("{code}", &format!("{code}{}", self.end))
    }
}

/// A pattern for wrong code within one line, and the right code. Each is there because a real
/// file or one of the blind set needs it, or because the manual names it.
pub(crate) type Rewrite = (Idiom, &'static str, &'static str);

/// What is wrong with the code that a [`Rewrite`] matches.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Idiom {
    /// It is another language's.
    Foreign,
    /// It is another language's `and`, `or` or `not`. These are mended together.
    Logic,
    /// It is right for another type, so only an error on its line shows it.
    Misused,
    /// It declares a name in a way that does not fit a use of it.
    Declaration,
    /// It is valid, and does not do what it seems to.
    Trap,
    Fraction,
    SharedRows,
    /// It gives a number another type, as JavaScript's `for (i in row)` makes `i` a string.
    NumberType,
}

/// Templates for code that runs one of several pieces, by the driver's setting for `{site}`.
#[derive(Clone, Copy)]
pub(crate) struct Switch {
    /// For setting 0, where `{code}` is the author's.
    pub(crate) first: &'static str,
    /// For each other `{setting}`.
    pub(crate) next: &'static str,
    /// Ends it. `{code}` is the author's again, which gives the others their type.
    pub(crate) last: &'static str,
}

/// For every language with braces.
pub(super) const BRACED: &[Rewrite] = &[
    (Idiom::Foreign, r"\b(elif|elseif|elsif)\b", "else if"),
    // `for (i = 0, i < n, i++)`
    (Idiom::Misused, r"(for ?\([^;]*=[^;]*)[,;]([^;,]*[<>][^;,]*)[,;]", "$1;$2;"),
];

/// For the languages in which a `void` function may not return its board.
pub(super) const TYPED: &[Rewrite] = &[(Idiom::Misused, r"\breturn [\w\[\]]+;", "return;")];

/// For the languages in which a truth value is no number, so `cell = count == 3;` is refused.
pub(super) const STRICT_TRUTH: &[Rewrite] = &[(
    Idiom::Misused,
    r"(\] ?= |\+= |return )([^;?]*(?:==|[<>&|!(])[^;?]*|[\w\[\]]+);",
    "$1($2) ? 1 : 0;",
)];

/// The [`Spelling`] of a language with C's `? :` and `if`, whose driver has the function `$at`.
macro_rules! like_c {
    ($at:literal, $view:expr) => {{
        const VALUE: $crate::solution::language::Switch = $crate::solution::language::Switch {
            first: concat!("(", $at, "({site}) == 0 ? ({code})"),
            next: concat!("\n: ", $at, "({site}) == {setting} ? ({code})"),
            last: "\n: ({code}))",
        };
        $crate::solution::language::Spelling {
            view: $view,
            comment: "//",
            and_or: ["&&", "||"],
            not: "!",
            end: ";",
            else_if: "else if",
            guard: "if ({test}) {code}",
            declare: &["int "],
            max_min: ["max", "min"],
            size: None,
            count_to: None,
            count_loop: None,
            table_brackets: "{}",
            blank_board: None,
            copy_board: None,
            copy_row: None,
            copy_back: &[],
            declare_copy: &[],
            borrow: "",
            own: None,
            field: None,
            words: "",
            rewrites: &[],
            is_indented: false,
            is_typed: true,
            value: VALUE,
            test: VALUE,
            statement: $crate::solution::language::Switch {
                first: concat!("{ if (", $at, "({site}) == 0) { {code}\n}"),
                next: concat!(" else if (", $at, "({site}) == {setting}) { {code}\n}"),
                last: " else { {code}\n} }",
            },
            tick: concat!($at, "(0) < 255 && "),
            tries: 30_000,
            builds: 24,
        }
    }};
}
pub(super) use like_c;
