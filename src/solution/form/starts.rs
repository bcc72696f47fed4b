//! What the author's program has in a board before its first generation.

use super::survey::Survey;
use super::turn::Turn;
use crate::solution::code::{Home, Literal, Node, Role, VariableId, library};

impl<'a> Survey<'a> {
    /// Whether the program surely puts its pattern into this board.
    pub(super) fn has_pattern(&self, board: VariableId, turn: &Turn<'a>) -> bool {
        let is_planted = |name: Node<'a>| {
            let target = name.ancestors().take_while(|it| it.is(Role::Index)).last();
            target.is_some_and(|cell| {
                let is_stored = cell.user().is_some_and(|it| it.targets().contains(&cell));
                is_stored && cell.arguments().iter().all(|it| it.is(Role::Number))
            })
        };
        let values = self.first_values(board, turn);
        self.uses_outside(board, turn).any(is_planted)
            || self.uses_library(values.iter().flat_map(|it| it.walk()), library::DRAWS)
            || values.iter().flat_map(|it| it.walk()).any(is_mixed_row)
    }

    /// Whether the program surely starts with no live cell in this board.
    pub(super) fn starts_blank(&self, board: VariableId, turn: &Turn<'a>) -> bool {
        let program = &self.program;
        let values = self.first_values(board, turn);
        let making = self.all_nodes(&values);
        let makers = program.reach_of(&values);
        let is_other_board = |it: VariableId| match program.variables[it].home {
            Home::Local(routine) if makers.contains(&routine) => false,
            _ => self.holds_board(it),
        };
        let may_give_life = |&node: &Node<'a>| {
            is_mixed_row(node)
                || self.may_set_live_cell(node)
                || program.variable_at(node).is_some_and(is_other_board)
        };
        let is_only_made = |name: Node<'a>| {
            name == program.variables[board].node
                || name.user().is_some_and(|it| it.is(Role::Global) || it.targets() == [name])
        };
        !values.is_empty()
            && !making.iter().any(may_give_life)
            && !self.needs_input(&making)
            && !self.uses_library(making.into_iter(), library::DRAWS)
            && self.uses_outside(board, turn).all(is_only_made)
    }

    /// Whether a node changes an item of a list to something other than a dead cell or a new row.
    fn may_set_live_cell(&self, node: Node<'a>) -> bool {
        let is_blank = |value: Node<'a>| {
            self.is_dead(value)
                || value.is(Role::Allocation)
                || self.program.calls_library(value.plain(), library::ALLOCATES)
        };
        node.targets().iter().any(|it| it.is(Role::Index))
            && !node.assigned().into_iter().any(|(_, value)| is_blank(value))
    }

    /// Whether an assignment gives a cell of this board a value that may be live.
    pub(super) fn makes_cell_live(
        &self,
        (target, value): (Node<'a>, Node<'a>),
        board: VariableId,
    ) -> bool {
        target.is(Role::Index)
            && self.program.variable_at(target.indexed()) == Some(board)
            && !self.is_dead(value)
            && !self.is_board(value)
            && !value.is_call()
    }

    /// Whether a value is 0 or false.
    pub(super) fn is_dead(&self, value: Node<'a>) -> bool {
        self.program.number(value) == Some(0)
            || self.program.literal(value) == Some(Literal::Boolean(false))
    }

    /// The only value that a board gets outside the turn, if that is one row many times, as
    /// `[[0] * cols] * rows` is, and no code gives it other rows.
    pub(super) fn shared_rows(&self, board: VariableId, turn: &Turn<'a>) -> Option<Node<'a>> {
        let [value] = self.first_values(board, turn)[..] else { return None };
        let making = self.all_nodes(&[value]);
        let levels = self.flows.levels(self.flows.of_variable(board));
        let is_row =
            |it: Node<'a>| levels.get(1).is_some_and(|&row| self.flows.of(it) == Some(row));
        let replaces_row =
            |node: &Node<'a>| node.targets().into_iter().any(|it| it.is(Role::Index) && is_row(it));
        let mut nodes = self.program.routines.iter().flat_map(|routine| &routine.nodes);
        let repeats_row = |&node: &Node<'a>| repeated_items(node).into_iter().any(is_row);
        (making.iter().any(repeats_row) && !self.needs_input(&making) && !nodes.any(replaces_row))
            .then_some(value)
    }

    /// The values that a variable gets outside the turn.
    fn first_values(&self, board: VariableId, turn: &Turn<'a>) -> Vec<Node<'a>> {
        let is_outside = self.outside(turn);
        self.program.variables[board].values.iter().copied().filter(|&it| is_outside(it)).collect()
    }

    /// The places outside the turn that name a variable.
    fn uses_outside(&self, board: VariableId, turn: &Turn<'a>) -> impl Iterator<Item = Node<'a>> {
        let is_outside = self.outside(turn);
        let nodes = self.program.routines.iter().flat_map(|routine| routine.nodes.iter().copied());
        nodes.filter(move |&it| self.program.variable_at(it) == Some(board) && is_outside(it))
    }

    /// A test of whether a node is neither in the turn's statements nor in what they call.
    fn outside(&self, turn: &Turn<'a>) -> impl Fn(Node<'a>) -> bool {
        let routines = turn.routines(&self.program);
        move |node| {
            !routines.contains(&self.program.owner(node))
                && !turn.statements().iter().any(|it| it.encloses(node))
        }
    }
}

/// Whether a node is a row that is written out with unlike cells, such as `[0, 1, 0]`.
fn is_mixed_row(node: Node<'_>) -> bool {
    let is_cell = |it: &Node<'_>| matches!(it.role(), Role::Number | Role::Text | Role::Boolean);
    let cells: Vec<_> = node.children().filter(is_cell).map(Node::text).collect();
    node.is(Role::List) && cells.len() > 2 && cells.iter().any(|it| *it != cells[0])
}

/// The `row` of Python's `[row] * n`, and of JavaScript's `Array(n).fill(row)`.
fn repeated_items(node: Node<'_>) -> Vec<Node<'_>> {
    if node.callee_name() == "fill" {
        return node.arguments();
    }
    let operands = node.children().filter(|_| node.is(Role::Operation) && node.has_sign(&["*"]));
    operands.filter(|it| it.is(Role::List)).flat_map(Node::children).collect()
}
