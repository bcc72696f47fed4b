//! Finds the other half of a generation in code that has no loop or demo to show it: a `commit()`
//! that makes the board of what the step has left beside it, or a `count()` that the step needs.

use super::survey::Survey;
use crate::solution::code::{Home, RoutineId, VariableId};

impl Survey<'_> {
    /// The one routine that reads what a step writes, and writes what the step only reads.
    pub(super) fn other_half(&self, step: RoutineId) -> Option<RoutineId> {
        let program = &self.program;
        let effects = program.effects_of_call(step);
        let is_output = |id: &VariableId| self.holds_cells(*id) && effects.writes.contains(id);
        let is_input = |id: &VariableId| {
            self.holds_cells(*id) && effects.reads.contains(id) && !effects.writes.contains(id)
        };
        let is_other_half = |&id: &RoutineId| {
            let routine = &program.routines[id];
            let is_alike = routine.class == program.routines[step].class && routine.required() == 0;
            if !is_alike || routine.is_start() || routine.is_constructor {
                return false;
            }
            let own = program.effects_of_call(id);
            own.reads.iter().any(is_output)
                && own.writes.iter().any(is_input)
                && !program.reach([id]).contains(&step)
        };
        let returns_board = program.routines[step].returns.iter().any(|&it| self.is_board(it));
        if returns_board || !effects.writes.iter().any(is_output) {
            return None;
        }
        let mut found = program.routine_ids().filter(is_other_half);
        found.next().filter(|_| found.next().is_none())
    }

    /// A step and its other half in their order. The one that looks at neighbours comes first.
    pub(super) fn in_order(&self, step: RoutineId, other: Option<RoutineId>) -> Vec<RoutineId> {
        let mut halves: Vec<_> = [step].into_iter().chain(other).collect();
        halves.sort_by_key(|&it| !self.has_neighbourhood(it));
        halves
    }

    /// Whether it is a board that outlives a call, or a field of each cell.
    fn holds_cells(&self, id: VariableId) -> bool {
        self.program.variables[id].is_shared() && self.is_grid(id) || self.is_cell_field(id)
    }

    /// Whether it is a field of an object that is too small to hold a board.
    pub(super) fn is_cell_field(&self, id: VariableId) -> bool {
        matches!(self.program.variables[id].home, Home::Field(class) if !self.has_board(class, 0))
    }
}
