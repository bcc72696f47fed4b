//! Finds the second half of a generation in code that has no loop or demo to show it: a `commit()`
//! that makes the board of what `compute()` has left beside it.

use super::survey::Survey;
use crate::solution::code::{Home, RoutineId, VariableId};

impl Survey<'_> {
    /// The one routine that does so for a step, which itself leaves the board as it is.
    pub(super) fn commit_of(&self, step: RoutineId) -> Option<RoutineId> {
        let program = &self.program;
        let effects = program.effects_of_call(step);
        let is_result = |id: &VariableId| self.holds_cells(*id) && effects.writes.contains(id);
        let is_board = |id: &VariableId| {
            self.holds_cells(*id) && effects.reads.contains(id) && !effects.writes.contains(id)
        };
        let commits = |&id: &RoutineId| {
            let routine = &program.routines[id];
            let is_alike = routine.class == program.routines[step].class && routine.required() == 0;
            if !is_alike || routine.is_start() || routine.is_constructor {
                return false;
            }
            let own = program.effects_of_call(id);
            own.reads.iter().any(is_result)
                && own.writes.iter().any(is_board)
                && !program.reach([id]).contains(&step)
        };
        let returns_board = program.routines[step].returns.iter().any(|&it| self.is_board(it));
        if returns_board || !effects.writes.iter().any(is_result) {
            return None;
        }
        let mut found = program.routine_ids().filter(commits);
        found.next().filter(|_| found.next().is_none())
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
