//! Works out how many times each name can be subscripted: 2 for a board, 1 for a row and 0 for a
//! number. Few files say so in types, so most of it is learnt from how the names are used.

use std::collections::HashMap;

use super::Code;
use crate::solution::code::Span;

pub(super) type Depths<'a> = HashMap<&'a str, usize>;

const ROW: usize = 1;
const BOARD: usize = 2;

/// Notes that `name` is at least this deep.
fn deepen<'a>(depths: &mut Depths<'a>, name: &'a str, depth: usize) {
    let known = depths.entry(name).or_default();
    *known = depth.min(BOARD).max(*known);
}

impl<'a> Code<'a> {
    /// How many times an expression can be subscripted.
    pub(in crate::solution::repair) fn depth(&self, span: &Span) -> usize {
        match self.subscript(span) {
            Some((object, _)) => self.depth(object).saturating_sub(1),
            None => self.depths.get(self.at(span)).copied().unwrap_or(0),
        }
    }

    pub(super) fn measure_depths(&self) -> Depths<'a> {
        let board = self.variables.iter().filter(|variable| variable.name == self.board());
        let mut depths = board.map(|variable| (variable.name, BOARD)).collect();
        self.learn_from_subscripts(&mut depths);
        self.learn_from_loops(&mut depths);
        self.learn_rows(&mut depths);
        self.learn_from_declarations(&mut depths);
        depths
    }

    /// `grid[i][j]` and `grid[i].length` both make `grid` a board.
    fn learn_from_subscripts(&self, depths: &mut Depths<'a>) {
        for span in self.facts.spans("subscript").chain(self.facts.spans("object")) {
            let mut object = span;
            let mut depth = usize::from(self.is("object", span));
            while let Some((inner, _)) = self.subscript(object) {
                object = inner;
                depth += 1;
            }
            deepen(depths, self.at(object), depth);
        }
    }

    /// A list is one deeper than its items.
    fn learn_from_loops(&self, depths: &mut Depths<'a>) {
        let loops: Vec<_> = self.facts.each("list").collect();
        // Inner loops come later in the file, and tell about the lists of the outer ones.
        for (list, found) in loops.into_iter().rev() {
            let item = found.get("item").map_or("", |item| self.at(item));
            let is_pair = item.contains(',');
            let item_depth = if is_pair { ROW } else { depths.get(item).copied().unwrap_or(0) };
            deepen(depths, self.at(list), item_depth + 1);
        }
    }

    /// A loop over the board gives its rows, unless it gives indices, as JavaScript's `in` does.
    fn learn_rows(&self, depths: &mut Depths<'a>) {
        let loops = self.facts.each("list").filter(|(list, _)| self.at(list) == self.board());
        for item in loops.filter_map(|(_, found)| found.get("item")) {
            let name = self.at(item);
            if self.facts.spans("index").all(|index| self.at(index) != name) {
                depths.insert(name, ROW);
            }
        }
    }

    /// A copy that is only handed to a helper is never subscripted under its own name.
    fn learn_from_declarations(&self, depths: &mut Depths<'a>) {
        for variable in &self.variables {
            let kind = variable.kind.as_deref().unwrap_or_default();
            let initial = variable.initial.as_ref();
            let is_written_out = initial.is_some_and(|value| self.at(value).starts_with("[["));
            if is_written_out || kind.ends_with("[][]") || kind.ends_with(">>") {
                depths.insert(variable.name, BOARD);
            } else if initial.is_some_and(|value| self.is_made_of_board(value, depths)) {
                depths.entry(variable.name).or_insert(BOARD);
            }
        }
    }

    /// Whether a value takes a whole board and nothing else, as `deepcopy(board)` does.
    fn is_made_of_board(&self, value: &Span, depths: &Depths<'a>) -> bool {
        let is_whole_board = |word: &Span| {
            depths.get(self.at(word)) == Some(&BOARD)
                && !self.is_in("size", word)
                && (self.word_after(word) != "[" || self.at(value).ends_with("[:]"))
        };
        !self.at(value).contains(',') && self.tokens(value).iter().any(is_whole_board)
    }
}
