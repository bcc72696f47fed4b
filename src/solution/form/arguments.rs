//! Writes the arguments of a call: the author's own, with the judge's board and sides put in.

use super::binder::Binder;
use super::names;
use super::plan::{Line, Maker, Piece, Place, Slot, Snippet};
use crate::solution::code::{Node, Role, RoutineId, Typing, VariableId};
use std::collections::HashMap;

impl<'a> Binder<'_, 'a> {
    /// Each argument of an author's call, with the code that the adapter has for it.
    pub(super) fn given_arguments(
        &mut self,
        call: Node<'a>,
        routine: RoutineId,
    ) -> Option<Vec<(Node<'a>, Snippet)>> {
        let program = &self.survey.program;
        let given = program.arguments(call, routine);
        let replaced = given.iter().filter(|&&(parameter, it)| self.replaces_side(parameter, it));
        let sides: Vec<_> = replaced.map(|&(parameter, _)| parameter).collect();
        let mut slots = self.slots(&sides, &given);
        let mut written = Vec::new();
        for &(parameter, argument) in &given {
            let snippet = match slots.remove(&parameter) {
                Some(slot) => slot,
                None => self.given_argument(parameter, argument)?,
            };
            written.push((argument, snippet));
        }
        if routine == self.turn.step {
            self.plan.arguments = written.iter().map(|(_, snippet)| snippet.clone()).collect();
        }
        if program.routines[routine].is_constructor || self.is_setting_up {
            self.plan.set_up_routines.extend(program.reach([routine]));
        }
        Some(written)
    }

    /// Whether the judge's rows or columns take the place of an argument.
    fn replaces_side(&self, parameter: VariableId, argument: Node<'a>) -> bool {
        let (survey, program) = (self.survey, &self.survey.program);
        if !self.sides.contains(&parameter) {
            return false;
        }
        if self.is_setting_up {
            return true;
        }
        // `len(grid)` follows the judge's board by itself, and so does a side that the adapter sets.
        let measures_board = argument.walk().any(|it| survey.is_board(it) && survey.is_place(it));
        let is_side = program.variable_at(argument).is_some_and(|it| self.sides.contains(&it));
        let is_constant = program.number(argument).is_some() && self.is_shared(argument);
        !measures_board && (!is_side || is_constant)
    }

    /// The code for an argument that is no side.
    fn given_argument(&mut self, parameter: VariableId, argument: Node<'a>) -> Option<Snippet> {
        let survey = self.survey;
        if Some(parameter) == self.turn.count {
            return Some(Snippet(vec![Piece::Generations]));
        }
        let takes_board = survey.holds_board(parameter) || self.is_only_board(parameter);
        let is_authors_sample =
            self.is_setting_up && !self.is_bound(argument) || !survey.is_place(argument);
        if takes_board && is_authors_sample {
            return self.new_board(parameter, Some(argument));
        }
        if !takes_board && survey.needs_input(&survey.all_nodes(&[argument])) {
            return self.made_up(parameter);
        }
        self.render(argument)
    }

    fn is_shared(&self, value: Node<'a>) -> bool {
        self.survey
            .program
            .variable_at(value)
            .is_some_and(|it| self.survey.program.variables[it].is_shared())
    }

    fn is_bound(&self, value: Node<'a>) -> bool {
        let variable = self.survey.program.variable_at(value);
        variable.is_some_and(|it| {
            self.bound.contains_key(&it) || !self.is_free(it) && self.callee_effects.uses(it)
        })
    }

    /// A stub shows nothing of what its parameter is. It must be the board, if nothing else is.
    pub(super) fn is_only_board(&self, parameter: VariableId) -> bool {
        let (survey, step) = (self.survey, &self.survey.program.routines[self.turn.step]);
        let mut others = step.parameters.iter().copied().chain(
            self.callee_effects.used().filter(|&it| survey.program.variables[it].is_shared()),
        );
        let is_plain = |it: &&VariableId| !self.sides.contains(it) && Some(**it) != self.turn.count;
        !survey.program.is_typed()
            && step.parameters.iter().find(is_plain) == Some(&parameter)
            && !others.any(|it| survey.holds_board(it))
    }

    /// A call that the author's code does not have, with an argument for each parameter.
    pub(super) fn call(&mut self, routine: RoutineId) -> Option<Snippet> {
        let callee = self.callee(routine)?;
        let arguments = self.new_arguments(routine)?;
        if routine == self.turn.step {
            self.plan.arguments = arguments.clone();
        }
        Some(Snippet::from(callee).then("(").then(Snippet::list(arguments)).then(")"))
    }

    pub(super) fn new_arguments(&mut self, id: RoutineId) -> Option<Vec<Snippet>> {
        let (survey, routine) = (self.survey, &self.survey.program.routines[id]);
        let is_side = |it: &VariableId| self.sides.contains(it);
        let is_wanted = |it: &VariableId| is_side(it) || Some(*it) == self.turn.count;
        let has_sides = routine.parameters.iter().any(is_side);
        let first_board = routine.parameters.iter().position(|&it| survey.holds_board(it));
        let last_wanted = routine.parameters.iter().rposition(is_wanted);
        let count = first_board
            .filter(|_| !has_sides || !self.is_setting_up)
            .max(last_wanted)
            .map_or(0, |it| it + 1);
        let parameters = &routine.parameters[..count.max(routine.required())];
        let sides: Vec<_> = parameters.iter().copied().filter(is_side).collect();
        let mut slots = self.slots(&sides, &[]);
        if self.is_setting_up {
            self.plan.set_up_routines.extend(survey.program.reach([id]));
        }
        let argument = |&parameter: &VariableId| match slots.remove(&parameter) {
            Some(slot) => Some(slot),
            None if Some(parameter) == self.turn.count => Some(Snippet(vec![Piece::Generations])),
            None if survey.holds_board(parameter) || self.is_only_board(parameter) => {
                self.new_board(parameter, None)
            }
            None => self.scalar(parameter),
        };
        parameters.iter().map(argument).collect()
    }

    /// One group of slots, for at most two of these parameters, or for one that takes a pair.
    /// `given` has the arguments of the author's call, if there is one.
    fn slots(
        &mut self,
        sides: &[VariableId],
        given: &[(VariableId, Node<'a>)],
    ) -> HashMap<VariableId, Snippet> {
        let (survey, group) = (self.survey, self.plan.groups().max(1));
        if let Some(&pair) = sides.iter().find(|&&it| survey.is_pair(it)) {
            let two =
                Snippet::list(vec![self.slot(group, pair, given), self.slot(group, pair, given)]);
            let is_python = survey.program.typing() == Typing::Undeclared;
            return HashMap::from([(
                pair,
                two.within(if is_python { "({two})" } else { "[{two}]" }, "two"),
            )]);
        }
        let mut sides = sides.to_vec();
        sides.sort_by_key(|&side| names::axis(survey.name(side)).is_none());
        sides.into_iter().take(2).map(|side| (side, self.slot(group, side, given))).collect()
    }

    /// A gap for one of the judge's sides. The variables that the adapter sets are group 0, and each
    /// call has a group of its own.
    pub(super) fn slot(
        &mut self,
        group: usize,
        side: VariableId,
        given: &[(VariableId, Node<'a>)],
    ) -> Snippet {
        let (survey, variable) = (self.survey, &self.survey.program.variables[side]);
        let cell = self
            .pixels
            .get(&side)
            .and_then(|&cell| survey.first_number(cell, given))
            .filter(|it| *it > 0);
        let own = survey.first_number(variable.node, given).map(|own| own / cell.unwrap_or(1));
        let own = own.and_then(|own| usize::try_from(own).ok());
        self.plan.slots.push(Slot {
            group,
            kind: variable.kind.clone(),
            axis: names::axis(variable.name),
            has_ring: survey.is_padded(side),
            own,
        });
        let slot = Snippet(vec![Piece::Side(self.plan.slots.len() - 1)]);
        slot.then(cell.map(|cell| format!(" * {cell}")).unwrap_or_default())
    }

    /// A grid or an object for a parameter. `argument` is what the author's call has there.
    fn new_board(&mut self, parameter: VariableId, argument: Option<Node<'a>>) -> Option<Snippet> {
        let program = &self.survey.program;
        let Some(class) = program.class_of_variable(parameter).or(self.class_by_members(parameter))
        else {
            return Some(self.new_grid(parameter));
        };
        let object = match self.is_setting_up {
            true => self.object_of(class)?,
            false => self.new_object(class, argument.and_then(|it| self.origin(it)))?,
        };
        Some(self.passed(parameter, &object.name, object.is_pointer).into())
    }

    /// The class whose fields the code uses on a parameter that has no type.
    fn class_by_members(&self, parameter: VariableId) -> Option<&'a str> {
        let flows = &self.survey.flows;
        flows.uses(flows.of_variable(parameter)).class.filter(|&it| self.survey.has_board(it, 0))
    }

    pub(super) fn new_grid(&mut self, variable: VariableId) -> Snippet {
        let name = self.new_name(self.survey.name(variable));
        let maker = if self.is_setting_up { Maker::ForSetUp } else { Maker::ForTurn };
        self.plan.set_up.push(Line::Grid(self.plan.places.len(), name.clone()));
        self.plan.places.push(Place { variable, path: name.clone(), maker, within: None });
        let is_address = self.survey.program.variables[variable].kind.starts_with('*');
        format!(
            "{}{name}",
            if is_address { "&" } else { self.survey.program.variables[variable].passing }
        )
        .into()
    }

    /// An object as a variable wants it: by its address, by reference, or as it is.
    pub(super) fn passed(&self, variable: VariableId, name: &str, is_pointer: bool) -> String {
        let variable = &self.survey.program.variables[variable];
        let by_value =
            || variable.values.iter().any(|it| it.is(Role::Operation) && it.sign() == "&");
        let wants_pointer = variable.kind.contains('*')
            || variable.kind.contains("_ptr<")
            || variable.kind.is_empty() && (is_pointer || by_value());
        match (wants_pointer, is_pointer) {
            (true, false) => format!("&{name}"),
            (false, true) => format!("*{name}"),
            _ => format!("{}{name}", variable.passing),
        }
    }
}
