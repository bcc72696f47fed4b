//! Fills in a language's templates for copying a board.

use super::Code;
use crate::solution::code::{Span, encloses};

impl Code<'_> {
    /// The code of `template` for copying the board `from` into `to`, to stand at an offset.
    pub(in crate::solution::repair) fn copying(
        &self,
        template: &str,
        [to, from]: [&str; 2],
        at: usize,
    ) -> String {
        let [rows, cols] = [0, 1].map(|axis| self.side_at(at, from, axis));
        let original = self.visible(at).into_iter().find(|own| own.name == from);
        let kind = original.and_then(|own| own.kind.as_deref()).filter(|kind| kind.ends_with(']'));
        template
            .replace("{copy}", self.spelling.copy_board.unwrap_or_default())
            .replace("{type}", kind.unwrap_or("var"))
            .replace("{rows}", &rows)
            .replace("{cols}", &cols)
            .replace("{row}", &self.unused_name("row"))
            .replace("{col}", &self.unused_name("col"))
            .replace("{to}", to)
            .replace("{from}", from)
    }

    /// The number of rows (`axis` 0) or columns, as the author's own loops write it if they can.
    fn side_at(&self, at: usize, board: &str, axis: usize) -> String {
        let function = self.function_of(&(at..at));
        let written = self.writes().filter(|left| encloses(&function, left));
        let mut cells = written.filter_map(|left| self.cell(left));
        if let Some(limit) = cells.find_map(|(_, indices)| self.loop_limit(indices[axis], at)) {
            return limit.into();
        }
        let others = self.sides(at, board, axis);
        let other = if axis == 0 { others.first() } else { others.last() };
        other.cloned().unwrap_or_default()
    }

    /// The `n` of the loop `i < n` around an index `i`, if `n` can be used at an offset.
    fn loop_limit(&self, index: &Span, at: usize) -> Option<&str> {
        let loops = self.around("loop", index);
        let test = self.operations.iter().find(|test| {
            test.sign == "<"
                && self.at(&test.left) == self.at(index)
                && self.in_loop_head(&test.span)
                && loops.iter().any(|own| encloses(own, &test.span))
        })?;
        self.can_move(&test.right, at).then(|| self.at(&test.right))
    }
}
