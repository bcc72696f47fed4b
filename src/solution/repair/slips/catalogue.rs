//! Every slip that the search knows. `tests/fixtures/slips.txt` has examples of each.

use super::{
    bounds, calls, conditions, copies, counts, generations, idioms, indentation, layout, members,
    names, notes, operators, scopes, sides, statements, syntax, tables, values,
};
use crate::solution::language::Idiom;
use crate::solution::repair::slip::ShownBy::{Message, Prose, Reading, Running};
use crate::solution::repair::slip::Slip;

/// Each row is `id: what shows it, rarity, proposer, reason;`.
macro_rules! catalogue {
    ($($id:literal: $shown_by:expr, $rarity:expr, $propose:expr, $reason:expr;)*) => {
        &[$(Slip { id: $id, shown_by: $shown_by, rarity: $rarity, propose: $propose, reason: $reason }),*]
    };
}

pub(in crate::solution::repair) static CATALOGUE: &[Slip] = catalogue! {
    "note": Prose, 8, notes::notes, "a note is neither code nor a comment";
    "stray-character": Message, 9, idioms::characters, "a character only looks like a space or a sign";
    "foreign-spelling": Reading, 12, idioms::foreign, "something is spelt as in another language";
    "misused-call": Message, 17, idioms::misused, "a call or an operator does not fit its type";
    "declaration": Message, 20, idioms::declarations, "a declaration does not fit its use";
    "punctuation": Message, 15, syntax::punctuation, "a sign is missing, or is the wrong one";
    "bracket": Message, 14, syntax::brackets, "the brackets do not pair up";
    "brace": Message, 14, syntax::braces, "the braces do not pair up";
    "unclosed-comment": Message, 7, notes::unclosed, "a long comment is never closed";
    "indentation": Message, 14, indentation::indentation, "the indentation does not fit the lines around";
    "other-exercise": Message, 21, syntax::other_exercise, "another exercise in the file does not compile";
    "misspelt-name": Message, 13, names::unknown, "a name is misspelt";
    "misspelt-quietly": Reading, 18, names::unread, "a misspelt name makes a new one";
    "undeclared": Message, 19, names::undeclared, "a variable is never declared";
    "outer-variable": Message, 14, scopes::outer, "an assignment makes a new variable of one outside the function";
    "defined-late": Message, 15, calls::defined_late, "a function is defined after its use";
    "missing-argument": Message, 20, calls::arguments, "a call does not fit the function's parameters";
    "never-called": Running, 28, calls::uncalled, "a function is never called";
    "missing-self": Reading, 13, members::missing_self, "a member of the class needs its instance";
    "hidden-name": Running, 20, scopes::hidden, "a new variable hides another of its name";
    "redeclared": Running, 18, scopes::redeclared, "a declaration makes a new variable, and the old one is never set";
    "unset-counter": Reading, 16, statements::unset, "a counter is used before it is set";
    "result-dropped": Reading, 12, operators::dropped, "a value is worked out, and never stored";
    "store-in-test": Reading, 14, operators::stores, "`=` stores a value; `==` compares";
    "trap": Reading, 26, |c, o| idioms::anywhere(c, o, Idiom::Trap), "valid code does not do what it seems to";
    "fraction": Reading, 22, |c, o| idioms::anywhere(c, o, Idiom::Fraction), "`/` leaves a fraction";
    "number-type": Reading, 24, |c, o| idioms::anywhere(c, o, Idiom::NumberType), "a string stands for a number";
    "precedence": Reading, 18, operators::precedence, "a comparison binds tighter than `&`";
    "chained-test": Reading, 14, conditions::chained, "comparisons do not chain in this language";
    "bare-value": Reading, 14, conditions::bare_values, "a value on its own is no test";
    "number-as-list": Running, 20, sides::sizes_for_lists, "a list stands for its length, or a number for a list";
    "offset-table": Reading, 15, tables::offsets, "the table does not have the eight neighbours";
    "missing-return": Reading, 15, calls::returns, "the function does not return its result";
    "empty-body": Reading, 12, layout::stray_semicolons, "a stray `;` is the whole body, so what follows always runs";
    "split-statement": Reading, 12, layout::split, "a statement ends before its next line";
    "missing-braces": Reading, 16, layout::missing_braces, "without braces, the code does not run as it is indented";
    "stuck-loop": Reading, 14, statements::stuck, "nothing moves the loop on, so it never ends";
    "by-value": Reading, 14, copies::references, "without `&`, only a copy is changed";
    "item-assigned": Reading, 20, copies::items, "a loop changes its own variable, and not the cell";
    "shared-rows": Reading, 16, |c, o| idioms::anywhere(c, o, Idiom::SharedRows), "a new board repeats one and the same row";
    "empty-board": Reading, 20, copies::empty, "a new board is not made with all its cells";
    "no-copy": Reading, 16, generations::no_copy, "the board is changed while it is still being counted";
    "same-board": Reading, 15, generations::same_board, "two boards become one after the first step";
    "shallow-copy": Running, 19, copies::shallow, "the board is not really copied";
    "not-written-back": Running, 18, copies::write_back, "the new board is never written into the caller's";
    "operator": Running, 20, operators::swaps, "an operator is the wrong one";
    "decoding": Running, 20, operators::bits, "the two states in a cell are not told apart";
    "off-by-one": Running, 25, operators::off_by_one, "a bound is off by one";
    "wrong-name": Running, 29, values::names, "one variable stands for another";
    "wrong-side": Running, 22, sides::sides, "the rows and the columns are mixed up";
    "wrong-cell": Running, 30, values::index_pairs, "the indices are those of another cell";
    "wrong-number": Running, 26, values::numbers, "a number is the wrong one";
    "exchanged": Running, 27, values::exchanges, "two things are the wrong way round";
    "and-or": Running, 24, conditions::links, "`and` and `or` are mixed up";
    "grouping": Running, 20, conditions::brackets, "the brackets are round the wrong part";
    "negation": Running, 30, conditions::negations, "a test is the wrong way round";
    "extra-term": Running, 31, conditions::drops, "a test has a part too many";
    "needless-test": Running, 38, conditions::needless, "a test keeps out cells that need its statements too";
    "missing-term": Running, 36, conditions::rule_terms, "a test leaves out a part of the rule";
    "marker-left-out": Running, 30, conditions::markers, "a test leaves out a marker";
    "marker-not-decoded": Running, 32, statements::decode, "a marker is never turned back into 0 or 1";
    "missing-bound": Running, 33, bounds::missing, "a test that keeps an index on the board is missing";
    "late-bound": Running, 18, bounds::late, "the cell is read before the test that guards it";
    "counts-dead": Running, 33, counts::counts_dead, "dead cells are counted too";
    "counts-itself": Running, 31, counts::counts_itself, "the cell counts itself as a neighbour";
    "counter-not-reset": Running, 28, statements::reset, "a counter is never set back to 0";
    "cell-not-kept": Running, 34, statements::keep, "a cell that no branch sets does not keep its state";
    "jump": Running, 24, statements::jumps, "the code goes on at the wrong place";
    "else": Running, 32, statements::elses, "`if` and `else if` are mixed up";
    "misplaced": Running, 33, layout::misplaced, "a statement is in the wrong block";
    "leftover": Running, 34, statements::leftovers, "a leftover statement does harm";
    "failing-print": Message, 24, |c, o| syntax::junk(c, o, true), "a line that only prints fails, and is not needed";
    "not-code": Message, 44, |c, o| syntax::junk(c, o, false), "a line is no valid code, and is not needed";
};
