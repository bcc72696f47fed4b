//! Finds a second board that the author's code fills from the first, as a copy or with its counts
//! of neighbours. The adapter writes the first board alone, so a right step could look wrong.

use std::collections::BTreeSet;

use super::choices::{Choices, Form, Output};
use super::fit::Fit;
use super::plan::Maker;
use crate::solution::code::{Node, Role, VariableId};

impl<'a> Choices<'_, 'a> {
    /// A second board, or a second field of each cell, that would explain the answers of `fit` by
    /// being out of date.
    pub(super) fn stale_mirror(&self, form: &Form, fit: &Fit) -> Option<VariableId> {
        let input = &self.plan.places[form.input];
        let board = input.variable;
        // A stale copy spoils only the cells that stay as they are. Stale counts spoil all.
        let (may_be_copy, may_be_counts) = (fit.has_every_change(), !fit.is_like_life());
        let fills = |statement: Node<'a>, second: VariableId| match self.survey.is_grid(second) {
            true => {
                let is_from_board = may_be_copy && self.reads(statement, board)
                    || may_be_counts && self.runs_part_of_turn(statement, board);
                is_from_board && self.survey.changed_by(statement).contains(&second)
                    || may_be_copy && self.sets_live_cell(statement, second)
            }
            false => may_be_copy && self.sets_cell_field(statement, second, form),
        };
        let (statements, effects) = (self.other_statements(), &self.plan.effects);
        let mut seconds: BTreeSet<_> =
            effects.reads.intersection(&effects.writes).copied().collect();
        if let Output::Place(place) = form.output {
            let answer = self.plan.places[place].variable;
            // A board that is given to a constructor lives on in the field that has the answer.
            match input.maker {
                Maker::ForSetUp => seconds.remove(&answer),
                _ => seconds.insert(answer),
            };
        }
        seconds.remove(&board);
        seconds.into_iter().find(|&it| statements.iter().any(|&statement| fills(statement, it)))
    }

    /// The simple statements that are not in the turn, and do not lead to it.
    fn other_statements(&self) -> Vec<Node<'a>> {
        let program = &self.survey.program;
        let in_turn = self.turn.routines(program);
        let others = program.routine_ids().filter(|it| !in_turn.contains(it)).collect();
        let callers = program.callers_of([self.turn.step]);
        let is_other = |&node: &Node<'a>| {
            matches!(node.role(), Role::Statement | Role::Declaration)
                && !program.is_definition(node)
                && !self.turn.statements().iter().any(|it| it.encloses(node))
                && !program.names_any(node, &callers)
        };
        program.nodes_of(&others).filter(is_other).collect()
    }

    fn reads(&self, statement: Node<'a>, board: VariableId) -> bool {
        self.survey.program.effects(statement.walk()).reads.contains(&board)
    }

    /// Whether a statement may make a cell of a board live, as a click or a pattern does.
    fn sets_live_cell(&self, statement: Node<'a>, board: VariableId) -> bool {
        let mut assignments = statement.walk().flat_map(Node::assigned);
        assignments.any(|assignment| self.survey.makes_cell_live(assignment, board))
    }

    /// Whether a statement calls a function of the turn on the board, as a first `count()` does.
    fn runs_part_of_turn(&self, statement: Node<'a>, board: VariableId) -> bool {
        let program = &self.survey.program;
        program.names_any(statement, &self.turn.routines(program))
            && program.effects_of(&[statement]).reads.contains(&board)
    }

    /// Whether a statement gives a value that may be live to a cell's field other than its state.
    fn sets_cell_field(&self, statement: Node<'a>, field: VariableId, form: &Form) -> bool {
        let (survey, program, cells) = (self.survey, &self.survey.program, &form.storage.cells);
        let variable = &program.variables[field];
        let Some((state, _)) = &cells.member else { return false };
        let may_be_live = |it: Node<'a>| !survey.is_dead(it) && !cells.dead.ends_with(it.text());
        let mut assignments = statement.walk().flat_map(Node::assigned);
        !state.ends_with(variable.name)
            && survey.is_cell_field(field)
            && assignments.any(|(to, it)| program.variable_at(to) == Some(field) && may_be_live(it))
    }
}
