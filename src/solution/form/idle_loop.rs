//! Finds a program whose loop never calls its step. Judging the step alone would accept a program
//! that shows one board for ever.

use std::collections::BTreeSet;

use super::survey::Survey;
use super::turn::{Evidence, Turn};
use crate::solution::code::{Home, Node, Role, VariableId, library};

impl<'a> Survey<'a> {
    /// A loop of the program that seems meant to take generations, if nothing calls the step.
    pub(super) fn loop_without_step(&self, turn: &Turn<'a>) -> Option<Node<'a>> {
        if turn.site.is_some() || turn.evidence != Evidence::Rule {
            return None;
        }
        let program = &self.program;
        let used = program.effects_of_call(turn.step);
        let boards: BTreeSet<_> = used.used().filter(|&it| self.is_grid(it)).collect();
        let name = program.routines[turn.step].name;
        let starts =
            program.routines.iter().filter(|it| it.is_start() && self.is_in_own_file(it.node));
        let nodes = starts.flat_map(|it| it.nodes.iter().copied());
        nodes.filter(|&it| self.may_be_main_loop(it)).find(|&it| {
            is_empty_loop(it)
                || self.shows_board(it, &boards)
                || it.walk().any(|call| self.calls_on_nothing(call, name))
        })
    }

    /// Whether a node is an outermost loop that does not go through cells.
    fn may_be_main_loop(&self, node: Node<'a>) -> bool {
        matches!(node.role(), Role::Loop | Role::Each)
            && node.body().is_some()
            && self.repeaters(node).is_empty()
            && !self.is_over_cells(node)
    }

    /// Whether some code reads a board and prints. `boards` are those that the step uses.
    fn shows_board(&self, code: Node<'a>, boards: &BTreeSet<VariableId>) -> bool {
        let program = &self.program;
        let is_board = |it: VariableId| {
            boards.contains(&it)
                || !program.variables[it].is_shared() && self.holds_board(it)
                || self.is_grid(it) && program.variables[it].home == Home::Global
        };
        let nodes = self.all_nodes(&[code]);
        program.effects(nodes.iter().copied()).reads.into_iter().any(is_board)
            && self.uses_library(nodes.into_iter(), library::PRINTS)
    }

    /// Whether a node is `life.step()`, where no code defines `life`.
    fn calls_on_nothing(&self, node: Node<'a>, step: &str) -> bool {
        let program = &self.program;
        let is_undefined = |it: Node<'a>| {
            it.is(Role::Name) && program.meaning(it).is_none() && !program.defines(it.text())
        };
        node.is_call() && node.callee_name() == step && node.receiver().is_some_and(is_undefined)
    }
}

fn is_empty_loop(repeater: Node<'_>) -> bool {
    repeater.body().is_some_and(|body| body.walk().all(|it| !it.is(Role::Name)))
}
