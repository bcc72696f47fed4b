//! The constants and literals that fix the size of a board.

use super::survey::Survey;
use crate::rules::Dimensions;
use crate::solution::code::{Node, Role, VariableId};

/// A smaller constant is no side. It is more likely an offset, or a count of neighbours.
pub(super) const SHORTEST_SIDE: usize = 3;

impl<'a> Survey<'a> {
    /// The constants that fix a board's sides, if the code of the turn has any. Two are the rows
    /// and the columns, in either order.
    pub(super) fn constant_sides(&self, board: VariableId, code: &[Node<'a>]) -> Vec<usize> {
        let limits: Vec<_> = code
            .iter()
            .flat_map(|&node| [self.bounds(node), self.allocated(node)].concat())
            .collect();
        let (outer, inner): (Vec<_>, Vec<_>) =
            limits.into_iter().partition(|&it| self.spans_board(it));
        let named = |limits: &[Node<'a>]| {
            limits.iter().flat_map(|&it| self.named_sides(it)).collect::<Vec<_>>()
        };
        let written = outer.iter().filter_map(|&it| self.written_side(it));
        let shapes = code.iter().flat_map(|&node| self.written_shape(node));
        let in_code = distinct_sides(named(&outer).into_iter().chain(written).chain(shapes));
        let in_helpers = distinct_sides(named(&inner));
        // The author's own board settles it. A step that has one side for both is then wrong.
        let made =
            distinct_sides(self.sizes_made(board).into_iter().flat_map(|it| self.sides_passed(it)));
        let is_used = |side: &usize| in_code.contains(side) || in_helpers.contains(side);
        match (made.len() <= 2 && made.iter().any(is_used), in_code.is_empty()) {
            (true, _) => made,
            (false, true) => in_helpers,
            (false, false) => in_code,
        }
    }

    fn named_sides(&self, limit: Node<'a>) -> Vec<i64> {
        self.terms(limit).into_iter().filter_map(|it| self.program.constant(it)).collect()
    }

    /// The constants in a size, with those that the program passes for its parameters.
    fn sides_passed(&self, size: Node<'a>) -> Vec<i64> {
        let passed = |it: VariableId| self.first_number(self.program.variables[it].node, &[]);
        self.terms(size).into_iter().filter_map(passed).chain(self.written_side(size)).collect()
    }

    /// Whether a limit is that of a list, or of a loop that is around the rule or writes cells.
    /// The loop over a cell's eight neighbours is neither.
    fn spans_board(&self, limit: Node<'a>) -> bool {
        let program = &self.program;
        let repeater = limit.ancestors().take(4).find(|it| {
            it.is_loop() && it.body().is_some() && it.head().any(|it| it.encloses(limit))
        });
        let Some(repeater) = repeater else {
            return limit.user().is_some_and(|it| !it.is_comparison() && !it.has_sign(&["%"]));
        };
        let is_board = |it: VariableId| {
            self.is_grid(it)
                && (program.variables[it].is_shared()
                    || self.flows.levels(self.flows.of_variable(it)).len() > 2)
        };
        let writes_cells = program.effects(repeater.walk()).writes.into_iter().any(is_board);
        writes_cells
            || self.leads_to_rule(repeater)
            || self.rule_in(program.owner(limit)).iter().any(|&it| repeater.encloses(it))
    }

    /// The number in a limit such as `range(20)`, `i <= 19` or `length: 20`.
    fn written_side(&self, limit: Node<'a>) -> Option<i64> {
        let parts = [limit].into_iter().chain(limit.arguments()).chain(limit.children());
        let number = parts.filter(|it| it.is(Role::Number)).last()?;
        let is_offset = number.user().is_some_and(|it| it.has_sign(&["+", "-"]));
        let is_included = number.user().is_some_and(|it| it.has_sign(&["<=", "..="]));
        Some(self.program.number(number).filter(|_| !is_offset)? + i64::from(is_included))
    }

    /// The rows and columns of a board that is written out.
    fn written_shape(&self, list: Node<'a>) -> Vec<i64> {
        let is_row =
            |it: &Node<'a>| it.plain().is(Role::List) && it.walk().all(|it| it.text() != "-");
        let rows: Vec<_> = list.children().filter(|_| list.is(Role::List)).collect();
        match rows.first() {
            Some(first) if rows.iter().all(is_row) => {
                vec![rows.len() as i64, first.plain().children().count() as i64]
            }
            _ => Vec::new(),
        }
    }
}

fn distinct_sides(numbers: impl IntoIterator<Item = i64>) -> Vec<usize> {
    let mut sides = Vec::new();
    for side in numbers.into_iter().filter_map(|it| usize::try_from(it).ok()) {
        if (SHORTEST_SIDE..=Dimensions::LONGEST_SIDE).contains(&side) && !sides.contains(&side) {
            sides.push(side);
        }
    }
    sides
}
