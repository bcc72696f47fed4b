//! The sizes at which a form is tried.

use super::choices::{Choices, Form};
use super::constant_sides::SHORTEST_SIDE;
use super::plan::Maker;
use super::storage::Storage;
use crate::rules::{Dimensions, Edges, Variant};
use crate::solution::code::{Node, Role};
use crate::solution::language::Container;

impl Choices<'_, '_> {
    /// A form at one size, in each way to tell its code which side is the rows.
    pub(super) fn in_each_order(&self, form: &Form, size: Dimensions) -> Vec<Form> {
        let has_order = |group: &usize| self.plan.group(*group).len() > 1;
        let is_square = matches!(size, Dimensions::Square)
            || matches!(size, Dimensions::Fixed(rows, cols) if rows == cols);
        let movable: usize = (0..self.plan.groups().min(4))
            .filter(has_order)
            .filter(|_| !is_square)
            .map(|it| 1 << it)
            .sum();
        let likeliest = if self.has_x_first(form) { movable } else { 0 };
        let orders = (0..=movable).filter(|order| order & !movable == 0);
        orders.map(|order| Form { swapped: order ^ likeliest, size, ..form.clone() }).collect()
    }

    /// Whether the cells of a set are `(x, y)`. The judge's rows are then the author's width.
    fn has_x_first(&self, form: &Form) -> bool {
        let names_x = |it: Node<'_>| it.walk().any(|it| it.text() == "x");
        let mut pairs = self.plan.code.iter().filter(|it| it.is(Role::Tuple));
        form.storage.container() == Container::Pairs
            && pairs.any(|it| it.first().is_some_and(names_x))
    }

    /// The sizes that a form can be given, if the adapter has a say in them.
    pub(super) fn free_size(&self, form: &Form) -> Option<Dimensions> {
        let ring = 2 * usize::from(form.has_ring);
        let is_told = !self.plan.slots.is_empty();
        let is_made_here =
            !matches!(self.plan.places[form.input].maker, Maker::Author | Maker::Accessors)
                || self.plan.places.iter().any(|it| it.maker == Maker::ForSetUp);
        match form.storage.room {
            [None, None] if self.plan.is_square() => Some(Dimensions::Square),
            [None, None] => {
                (is_told || is_made_here || form.storage.container() == Container::Pairs)
                    .then_some(Dimensions::Any)
            }
            [rows, cols] if is_told && !self.plan.is_square() => Some(Dimensions::AtMost(
                rows.or(cols)?.checked_sub(ring)?,
                cols.or(rows)?.checked_sub(ring)?,
            )),
            _ => None,
        }
    }

    /// The one size that a form may have, by its type or by the constants in its code.
    pub(super) fn fixed_sizes(&self, form: &Form) -> Vec<Dimensions> {
        let ring = 2 * usize::from(form.has_ring);
        let board = self.plan.places[form.input].variable;
        let sides = self.survey.constant_sides(board, &self.plan.code);
        let pairs = match sides[..] {
            [] => Vec::new(),
            [side] => vec![(side, side)],
            [one, other, ..] => vec![(one, other), (other, one)],
        };
        let sizes: Vec<_> = match form.storage.room {
            [Some(rows), Some(cols)] => {
                // An array may have room to spare, unless the code goes to its end.
                let is_full = sides.contains(&rows) || sides.contains(&cols);
                let smaller = pairs.into_iter().filter(|&(height, width)| {
                    !is_full && height + ring <= rows && width + ring <= cols
                });
                let whole = (!form.has_ring || self.survey.has_ring(board))
                    .then(|| (rows.saturating_sub(ring), cols.saturating_sub(ring)));
                smaller.chain(whole).collect()
            }
            [None, Some(cols)] => {
                let own = pairs.into_iter().find(|&(_, width)| width + ring == cols);
                vec![own.unwrap_or((cols.saturating_sub(ring), cols.saturating_sub(ring)))]
            }
            _ => pairs,
        };
        let is_board = |&(rows, cols): &(usize, usize)| rows.min(cols) >= SHORTEST_SIDE;
        sizes
            .into_iter()
            .filter(is_board)
            .map(|(rows, cols)| Dimensions::Fixed(rows, cols))
            .collect()
    }

    /// Whether the author's own code makes room for a ring of dead cells. That is tried first.
    pub(super) fn rings(&self, input: usize, storage: &Storage) -> &'static [bool] {
        match (self.survey.has_ring(self.plan.places[input].variable), storage.room) {
            _ if storage.accessors.is_some() => &[false],
            (true, _) => &[true, false],
            (false, [None, None]) => &[false],
            // An array with room to spare may be counted from 1.
            (false, _) => &[false, true],
        }
    }
}

/// The boards that are judged, of those that code of this size can be given.
pub(super) fn judged_size(own: Dimensions, variant: Variant) -> Option<Dimensions> {
    use Dimensions::{Any, AtMost, Fixed};
    // With `--edges ring`, the ring is a part of the author's board.
    let inside = |side: usize| {
        side.checked_sub(if variant.edges == Edges::Ring { 2 } else { 0 })
            .filter(|it| *it >= variant.shortest_side())
    };
    let own = match own {
        Fixed(rows, cols) => Fixed(inside(rows)?, inside(cols)?),
        AtMost(rows, cols) => AtMost(inside(rows)?, inside(cols)?),
        own => own,
    };
    match (own, variant.dimensions) {
        (own, Any) => Some(own),
        (Any, asked) => Some(asked),
        (Fixed(rows, cols), asked) => {
            [(rows, cols), (cols, rows)].into_iter().any(|it| asked.around(it) == it).then_some(own)
        }
        (own, Fixed(rows, cols)) => {
            (own.around((rows, cols)) == (rows, cols)).then_some(Fixed(rows, cols))
        }
        (AtMost(rows, cols), AtMost(height, width)) => {
            Some(AtMost(rows.min(height), cols.min(width)))
        }
        (own, _) => Some(own),
    }
}
