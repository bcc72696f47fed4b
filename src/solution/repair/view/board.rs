//! What the code does with boards: its cells, markers, sides and indices.

use super::Code;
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
        all.filter_map(|span| Some((span, self.cell(span)?.1))).collect()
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
        let stored = self.operations.iter().filter(|found| found.sign == "=");
        let stored = stored.filter(|found| self.at(&found.left) == self.at(span)).map(|f| &f.right);
        let initial = self.meaning(span).and_then(|variable| variable.initial.as_ref());
        let measure = |value: &Span| {
            let size = self.facts.spans("size").find(|size| encloses(value, size))?;
            let depth = self.depth(self.part("size", size, "object")?);
            let is_cast =
                |word: &Span| regex!(r"^([()<>]|int|as|i32|static_cast)$").is_match(self.at(word));
            let is_whole =
                self.tokens(value).iter().all(|word| encloses(size, word) || is_cast(word));
            (depth > 0 && is_whole).then(|| 2 - depth)
        };
        [span].into_iter().chain(initial).chain(stored).find_map(measure)
    }

    /// What may stand at an offset for the number of rows (`axis` 0) or columns of `board`.
    pub(in crate::solution::repair) fn sides(
        &self,
        at: usize,
        board: &str,
        axis: usize,
    ) -> Vec<String> {
        let limits = self.operations.iter().filter(|found| matches!(found.sign, "<" | ">="));
        let limits: Vec<_> = limits.map(|found| self.at(&found.right)).collect();
        let side = |own: &super::Variable<'_>| self.side(own.initial.as_ref().unwrap_or(&own.span));
        let visible = self.visible(at).into_iter();
        if let Some(known) = visible.clone().find(|own| side(own) == Some(axis)) {
            return vec![known.name.into()];
        }
        let others = visible.filter(|own| side(own).is_none() && limits.contains(&own.name));
        let measured = self.size_of(&format!("{board}{}", "[0]".repeat(axis)));
        let widths = self.widths(at).filter(|_| axis == 1);
        let widths = widths.map(|name| format!("{}[0]", self.at(name)));
        let measured = measured.filter(|_| !board.is_empty());
        others.map(|own| own.name.into()).take(3).chain(measured).chain(widths).collect()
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
        let tests = self.operations.iter().filter(|f| f.compares() && encloses(&f.span, span));
        let head = self.around("loop", span).first().map(|own| own.start..span.start);
        let place = tests.map(|found| found.span.clone()).min_by_key(Span::len);
        let place = place.or(head.filter(|_| self.in_loop_head(span)))?;
        let names =
            self.tokens(&place).iter().filter(|word| self.is("name", word) && *word != span);
        let (names, function): (Vec<_>, _) = (names.collect(), self.function_of(span));
        let cells = self.cells().into_iter().filter(|cell| encloses(&function, cell.0));
        let axes = cells.flat_map(|(_, indices)| (0..2).map(move |axis| (axis, indices[axis])));
        let axes = axes.filter(|(_, index)| names.iter().any(|n| self.mentions(index, self.at(n))));
        let axes = distinct(axes.map(|found| found.0));
        (axes.len() == 1).then(|| axes[0])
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
