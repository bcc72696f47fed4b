//! Finds what the turn needs beside the board, and the adapter does not keep up to date.

use std::collections::BTreeSet;

use super::choices::{Choices, Form, Output};
use super::plan::Maker;
use crate::solution::code::{Home, Node, Role, RoutineId, VariableId};

impl<'a> Choices<'_, 'a> {
    /// What the turn reads beside the board, and that other code of the author's keeps up to date,
    /// such as a count of live cells or a `paused`. The adapter leaves that as it is.
    pub(super) fn fed_state(&self, form: &Form) -> impl Iterator<Item = VariableId> {
        let (program, plan) = (&self.survey.program, self.plan);
        let elsewhere = self.written_elsewhere();
        let is_fed = move |id: VariableId| elsewhere.contains(&id) && !self.is_filled_first(id);
        // The turn may choose between two boards by a count of its own.
        let is_switch = move |id: VariableId| {
            plan.effects.writes.contains(&id) && !self.survey.is_grid(id) && self.is_tested(id)
        };
        plan.effects.reads.iter().copied().filter(move |&id| {
            program.variables[id].is_shared()
                && !self.is_part_of_board(id, form)
                && !plan.sides.contains(&id)
                && (is_fed(id) || is_switch(id))
        })
    }

    /// What the functions write that are neither in the turn nor in the set-up.
    fn written_elsewhere(&self) -> BTreeSet<VariableId> {
        let program = &self.survey.program;
        let in_turn = self.turn.routines(program);
        let is_other = |id: &RoutineId| {
            let routine = &program.routines[*id];
            routine.function.is_some()
                && !routine.is_constructor
                && !in_turn.contains(id)
                && !self.plan.set_up_routines.contains(id)
        };
        let others = program.routine_ids().filter(is_other).collect();
        program.effects(program.nodes_of(&others)).writes
    }

    /// Whether a variable is the board, the state of a cell, or an object that may hold the board.
    fn is_part_of_board(&self, id: VariableId, form: &Form) -> bool {
        let (program, places) = (&self.survey.program, &self.plan.places);
        let variable = &program.variables[id];
        let input = &places[form.input];
        let is_kept_by_constructor = input.maker == Maker::ForSetUp
            && matches!(form.output, Output::Place(place) if places[place].variable == id);
        let member = form.storage.cells.member.as_ref();
        let is_cell_state = matches!(variable.home, Home::Field(_))
            && member.is_some_and(|(member, _)| member.ends_with(variable.name));
        id == input.variable
            || is_kept_by_constructor
            || is_cell_state
            || program.class_of_variable(id).is_some()
    }

    /// Whether it is a second board that the turn fills, and that other code only makes or clears.
    fn is_filled_first(&self, variable: VariableId) -> bool {
        let (survey, program) = (self.survey, &self.survey.program);
        let in_turn = self.turn.routines(&self.survey.program);
        let others = program.routine_ids().filter(|it| !in_turn.contains(it)).collect();
        let gives_cells = |(target, value): (Node<'a>, Node<'a>)| {
            let copies_grid = program.variable_at(target) == Some(variable)
                && program.variables_in(value).any(|it| survey.is_grid(it));
            survey.makes_cell_live((target, value), variable) || copies_grid
        };
        // The turn's own statements, such as a swap, may stand in `main`.
        let is_outside =
            |node: &Node<'_>| !self.turn.statements().iter().any(|it| it.encloses(*node));
        survey.is_grid(variable)
            && self.plan.effects.writes.contains(&variable)
            && !program
                .nodes_of(&others)
                .filter(is_outside)
                .flat_map(Node::assigned)
                .any(gives_cells)
    }

    /// Whether the turn branches on a variable that is no index.
    fn is_tested(&self, variable: VariableId) -> bool {
        let program = &self.survey.program;
        let tests = self
            .plan
            .code
            .iter()
            .filter(|it| matches!(it.role(), Role::If | Role::Choice))
            .filter_map(|it| it.first());
        let is_counter =
            self.survey.indices.contains(&variable) && program.variables[variable].is_counted;
        !is_counter && tests.flat_map(|it| program.variables_in(it)).any(|it| it == variable)
    }
}
