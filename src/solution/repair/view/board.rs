//! What the code does with boards: its cells, markers, sides and indices.

use super::{Code, Variable};
use crate::solution::code::{Span, encloses};
use crate::solution::repair::distinct::distinct;
use crate::text::regex;

impl<'a> Code<'a> {
    /// The board and the two indices, if `span` is like `board[i][j]`.
    pub(in crate::solution::repair) fn cell(&self, span: &Span) -> Option<(&Span, [&Span; 2])> {
        let (row, second) = self.subscript(span)?;
        let (board, first) = self.subscript(row)?;
        let is_slice = [first, second].iter().any(|index| self.mentions(index, ":"));
        (!is_slice).then_some((board, [first, second]))
    }

    /// Each cell in the code that is edited, with its indices.
    pub(in crate::solution::repair) fn cells(&self) -> Vec<(&Span, [&Span; 2])> {
        let all = self.all("subscript").into_iter();
        all.filter_map(|span| self.cell(span).map(|(_, indices)| (span, indices))).collect()
    }

    pub(in crate::solution::repair) fn has_cell(&self, span: &Span) -> bool {
        self.cells().iter().any(|(cell, _)| encloses(span, cell))
    }

    /// The boards that can be used at an offset.
    pub(in crate::solution::repair) fn boards(&self, at: usize) -> Vec<&'a str> {
        let is_table = |initial: &Span| self.is("table", initial) && self.items(initial).len() > 1;
        let boards = self.visible(at).into_iter().filter(|variable| {
            self.depth(&variable.span) == 2
                && !variable.holds_pairs()
                && !variable.initial.as_ref().is_some_and(is_table)
        });
        boards.map(|variable| variable.name).collect()
    }

    /// The first of them, or `""` if there is none.
    pub(in crate::solution::repair) fn first_board(&self, at: usize) -> &'a str {
        self.boards(at).first().copied().unwrap_or_default()
    }

    /// The values that the code writes into cells or compares them with, other than 0 and 1.
    pub(in crate::solution::repair) fn markers(&self) -> Vec<&'a str> {
        let written = self.operations.iter().filter(|found| {
            matches!(found.sign, "=" | "==" | "===" | "!=" | "!==")
                && self.subscript(&found.left).is_some()
                && self.is_constant(&found.right)
        });
        let values = distinct(written.map(|found| self.at(&found.right)));
        values.into_iter().filter(|value| !matches!(*value, "0" | "1")).take(8).collect()
    }

    /// 0 if `span` is the number of rows or a name for it, and 1 for the columns.
    pub(in crate::solution::repair) fn side(&self, span: &Span) -> Option<usize> {
        let initial = self.meaning(span).and_then(|variable| variable.initial.as_ref());
        let stores = self.stores().filter(|store| self.at(&store.left) == self.at(span));
        let mut values = [span].into_iter().chain(initial).chain(stores.map(|store| &store.right));
        values.find_map(|value| self.axis_measured(value))
    }

    /// 0 for a value like `len(board)`, and 1 for one like `len(board[0])`. It may have a cast.
    fn axis_measured(&self, value: &Span) -> Option<usize> {
        let size = self.facts.spans("size").find(|size| encloses(value, size))?;
        let depth = self.depth(self.part("size", size, "object")?);
        let is_cast =
            |word: &Span| regex!(r"^([()<>]|int|as|i32|static_cast)$").is_match(self.at(word));
        let is_whole = self.tokens(value).iter().all(|word| encloses(size, word) || is_cast(word));
        (depth > 0 && is_whole).then(|| 2 - depth)
    }

    /// What may stand at an offset for the number of rows (`axis` 0) or columns of `board`.
    pub(in crate::solution::repair) fn sides(
        &self,
        at: usize,
        board: &str,
        axis: usize,
    ) -> Vec<String> {
        let side = |own: &Variable<'_>| self.side(own.initial.as_ref().unwrap_or(&own.span));
        let visible = self.visible(at);
        if let Some(known) = visible.iter().find(|own| side(own) == Some(axis)) {
            return vec![known.name.into()];
        }
        // A variable that bounds something may be the side, as a parameter `rows` is.
        let guesses = visible.iter().filter(|own| side(own).is_none() && self.is_limit(own.name));
        let mut sides: Vec<String> = guesses.map(|own| own.name.into()).take(3).collect();
        if !board.is_empty() {
            sides.extend(self.measured_side(board, axis));
        }
        if axis == 1 {
            sides.extend(self.widths(at).map(|name| format!("{}[0]", self.at(name))));
        }
        sides
    }

    /// Whether the code has `< name` or `>= name`.
    fn is_limit(&self, name: &str) -> bool {
        let mut tests = self.operations.iter().filter(|test| matches!(test.sign, "<" | ">="));
        tests.any(|test| self.at(&test.right) == name)
    }

    /// The language's `len(board)` for `axis` 0, and its `len(board[0])` for 1.
    pub(in crate::solution::repair) fn measured_side(
        &self,
        board: &str,
        axis: usize,
    ) -> Option<String> {
        self.size_of(&format!("{board}{}", "[0]".repeat(axis)))
    }

    /// The parameter that lists the rows' lengths, if the function at an offset has one.
    pub(in crate::solution::repair) fn widths(&self, at: usize) -> Option<&Span> {
        self.facts.spans("widths").find(|name| self.function_of(name).contains(&at))
    }

    pub(in crate::solution::repair) fn size_of(&self, list: &str) -> Option<String> {
        Some(self.spelling.size?.replace("{from}", list))
    }

    /// 0 if the use of a side at `span` bounds only row indices, and 1 if only column indices.
    pub(in crate::solution::repair) fn axis_bounded(&self, span: &Span) -> Option<usize> {
        let place = self.bounding_code(span)?;
        let is_bounded = |word: &&Span| self.is("name", word) && *word != span;
        let names: Vec<_> = self.tokens(&place).iter().filter(is_bounded).collect();
        let function = self.function_of(span);
        let mut cells = self.cells();
        cells.retain(|(cell, _)| encloses(&function, cell));
        let is_bounded_axis = |axis: usize| {
            let mut indices = cells.iter().map(|(_, indices)| indices[axis]);
            indices.any(|index| names.iter().any(|name| self.mentions(index, self.at(name))))
        };
        match (is_bounded_axis(0), is_bounded_axis(1)) {
            (true, false) => Some(0),
            (false, true) => Some(1),
            _ => None,
        }
    }

    /// The smallest comparison that holds `span`, or else the head of its loop up to it.
    fn bounding_code(&self, span: &Span) -> Option<Span> {
        let tests = self.operations.iter().filter(|it| it.compares() && encloses(&it.span, span));
        if let Some(test) = tests.min_by_key(|test| test.span.len()) {
            return Some(test.span.clone());
        }
        let whole = self.innermost("loop", span)?;
        self.in_loop_head(span).then_some(whole.start..span.start)
    }

    /// The last numbers that were declared side by side, as a cell's indices are.
    pub(in crate::solution::repair) fn index_pairs(&self, at: usize) -> Vec<[&'a str; 2]> {
        let numbers = self.visible(at).into_iter().filter(|variable| {
            self.depth(&variable.span) == 0
                && self.side(&variable.span).is_none()
                && !self.has_open_type(variable)
        });
        let numbers: Vec<_> = numbers.map(|variable| variable.name).collect();
        numbers.windows(2).rev().take(5).map(|pair| [pair[0], pair[1]]).collect()
    }
}
