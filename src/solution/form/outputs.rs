//! Where a turn may leave its answer, and whether it can be called with no adapter.

use super::cells::Cells;
use super::choices::{Choices, Form, Output, closest};
use super::plan::Maker;
use super::storage::Storage;
use crate::rules::Edges;
use crate::solution::Contract;
use crate::solution::code::{Home, Meaning, Node, Role, VariableId};
use crate::solution::language::Container;

impl Choices<'_, '_> {
    /// Where the answer may be, the likeliest first.
    pub(super) fn outputs(&self, input: usize) -> Vec<Output> {
        let homes = self.homes(input);
        let in_place = |places: Vec<usize>| places.into_iter().map(Output::Place);
        if self.turn.stays_in_place() {
            return in_place(homes).collect();
        }
        let (changed, unchanged): (Vec<_>, Vec<_>) =
            homes.iter().partition(|&&it| self.may_change(self.plan.places[it].variable));
        let returned = self.returned(homes.first().copied().unwrap_or(input));
        let outputs: Vec<_> = match self.asked.contract {
            Some(Contract::Return) => vec![returned.unwrap_or(Output::Returned(String::new()))],
            Some(Contract::InPlace | Contract::Both) => {
                in_place([changed, unchanged].concat()).collect()
            }
            Some(Contract::Either) | None => {
                let seconds = (0..self.plan.places.len())
                    .filter(|it| !homes.contains(it) && self.may_be_second_board(*it, input));
                let places = seconds.chain(changed).collect();
                returned.into_iter().chain(in_place(places)).collect()
            }
        };
        if outputs.is_empty() { in_place(homes).collect() } else { outputs }
    }

    /// The places where the board may be once it has been put in. One that a constructor is given
    /// lives on in a field.
    fn homes(&self, input: usize) -> Vec<usize> {
        let places = &self.plan.places;
        if places[input].maker != Maker::ForSetUp {
            return vec![input];
        }
        let is_state = |&it: &usize| matches!(places[it].maker, Maker::Author | Maker::Adapter);
        self.inputs().into_iter().filter(is_state).collect()
    }

    /// Whether the turn may leave its answer in this other place, where its caller can see it.
    fn may_be_second_board(&self, place: usize, input: usize) -> bool {
        let (second, first) = (&self.plan.places[place], &self.plan.places[input]);
        if place == input || second.maker == Maker::ForSetUp {
            return false;
        }
        // A board behind a getter goes only with another object of its class.
        let is_alike = match [first.maker, second.maker].contains(&Maker::Accessors) {
            true => second.variable == first.variable && second.maker == first.maker,
            false => true,
        };
        let is_seen = second.maker == Maker::ForTurn
            || self.is_read_outside(second.variable)
            || self.is_in_argument(place);
        is_alike && is_seen && self.may_change(second.variable)
    }

    /// Whether the turn writes to a board, under any of its names.
    fn may_change(&self, board: VariableId) -> bool {
        let (survey, flows) = (self.survey, &self.survey.flows);
        let levels = flows.levels(flows.of_variable(board));
        let is_cell = |it: VariableId| {
            matches!(survey.program.variables[it].home, Home::Field(_)) && !survey.is_grid(it)
        };
        let is_alias = |it: VariableId| {
            !survey.program.variables[it].is_shared() && levels.contains(&flows.of_variable(it))
        };
        self.plan.effects.writes.iter().any(|&it| it == board || is_alias(it) || is_cell(it))
    }

    /// Whether any code but the turn's reads a variable, as a getter does.
    fn is_read_outside(&self, variable: VariableId) -> bool {
        let program = &self.survey.program;
        let in_turn = program.reach([self.turn.step]);
        let others = program.routine_ids().filter(|it| !in_turn.contains(it)).collect();
        program.effects(program.nodes_of(&others)).reads.contains(&variable)
    }

    /// Whether a place is in the second of two objects that the step is given.
    fn is_in_argument(&self, place: usize) -> bool {
        let places = &self.plan.places;
        places.iter().filter(|it| it.variable == places[place].variable).count() > 1
    }

    /// The output for a step that returns a board, or an object like the one that has `place`.
    fn returned(&self, place: usize) -> Option<Output> {
        let (survey, step) = (self.survey, &self.survey.program.routines[self.turn.step]);
        // An object that returns itself has changed in place, and lives on to a second step.
        let is_this = |it: &Node<'_>| survey.program.meaning(it.plain()) == Some(&Meaning::This);
        if step.returns.iter().any(is_this) && step.returns.iter().all(is_this) {
            return None;
        }
        let class = survey
            .program
            .class_of_kind(&step.result)
            .or_else(|| step.returns.iter().find_map(|&it| survey.program.class_of(it)));
        if let Some(class) = class.filter(|it| survey.has_board(it, 0)) {
            let (_, member) = self.plan.places[place].within.clone().filter(|it| it.0 == class)?;
            let is_pointer = step.result.contains('*') && survey.templates.pointee.is_some();
            return Some(Output::Returned(if is_pointer {
                member.replacen('.', "->", 1)
            } else {
                member
            }));
        }
        let value = step.returns.first()?.plain();
        let is_board = match survey.program.is_typed() {
            true => {
                survey.grid_type(&step.result, survey.flows.of_result(self.turn.step)).is_some()
            }
            false => step.returns.iter().any(|&it| survey.program.literal(it).is_none()),
        };
        let is_first_of_several = survey.starts_with_board(value);
        is_board.then(|| {
            Output::Returned(if is_first_of_several { "[0]".into() } else { String::new() })
        })
    }

    pub(super) fn answer_storage(
        &self,
        input: usize,
        output: &Output,
        storage: &Storage,
    ) -> Option<Storage> {
        let (survey, step) = (self.survey, self.turn.step);
        match output {
            _ if storage.accessors.is_some() => Some(storage.clone()),
            Output::Place(place) if *place == input => Some(storage.clone()),
            Output::Place(place) => self.storage_like(
                self.plan.places[*place].variable,
                self.plan.places[input].variable,
                storage,
            ),
            Output::Returned(member) if !member.is_empty() || !survey.program.is_typed() => {
                Some(storage.clone())
            }
            Output::Returned(_) => {
                let result = &survey.program.routines[step].result;
                closest(
                    survey.storages(result, survey.flows.of_result(step), None, &self.plan.code),
                    storage,
                )
            }
        }
    }

    /// Whether the author's objects or variables last from one generation to the next, so that a
    /// second one can go wrong by itself.
    pub(super) fn keeps_state(&self, form: &Form) -> bool {
        let Output::Place(place) = form.output else { return false };
        let places = &self.plan.places;
        let is_read_again = place == form.input
            || places[form.input].maker == Maker::ForSetUp
                && self.plan.effects.reads.contains(&places[place].variable);
        is_read_again
            && (places.len() > 1
                || places[place].maker != Maker::ForTurn
                || self.turn.statements().len() > 1)
    }

    /// The contract under which a driver can call the step as it calls LeetCode's, with no adapter.
    /// That lets a fix change how it gives its answer, and lets its space be measured.
    pub(super) fn direct_contract(&self, form: &Form) -> Option<Contract> {
        if !self.has_usual_board(form) || !self.needs_only_board() {
            return None;
        }
        match &form.output {
            Output::Returned(member) => member.is_empty().then_some(Contract::Return),
            Output::Place(_) if self.stores_result() => Some(Contract::Return),
            Output::Place(_) => Some(Contract::InPlace),
        }
    }

    /// Whether the board is held as a driver holds it.
    fn has_usual_board(&self, form: &Form) -> bool {
        let container = form.storage.container();
        match self.asked.variant.edges {
            Edges::None => container == Container::Pairs,
            _ => {
                container == Container::Nested
                    && form.storage.cells == Cells::integers()
                    && !form.has_ring
            }
        }
    }

    /// Whether the turn is one call with the board, on an object that needs no arguments.
    fn needs_only_board(&self) -> bool {
        let (program, plan) = (&self.survey.program, self.plan);
        let step = &program.routines[self.turn.step];
        let takes_one = plan.arguments.len() == 1
            && plan.places.len() == 1
            && plan.places[0].maker == Maker::ForTurn;
        // One line of the set-up makes the board, and one any object.
        let has_other_set_up = plan.set_up.len() != 1 + usize::from(!step.is_static);
        let class = step.class.filter(|_| !step.is_static);
        let mut constructors = class.into_iter().flat_map(|class| program.constructors(class));
        takes_one
            && plan.slots.is_empty()
            && !has_other_set_up
            && constructors.all(|it| program.routines[it].parameters.is_empty())
            && self.is_plain_call()
            && self.survey.is_in_own_file(step.node)
            && (!program.is_typed() || self.survey.takes_usual_types(self.turn.step))
    }

    /// Whether the turn is only the call, or `grid = step(grid)`. A driver does no more than that.
    fn is_plain_call(&self) -> bool {
        let (Some(call), [statement, rest @ ..]) = (self.turn.call(), self.turn.statements())
        else {
            return true;
        };
        let is_plain = |user: Node<'_>| match user.role() {
            Role::Assignment => !user.assigned().is_empty(),
            Role::Arguments | Role::Operation | Role::Member | Role::Slice | Role::Index => false,
            _ => true,
        };
        rest.is_empty() && (*statement == call || call.user().is_some_and(is_plain))
    }

    /// Whether the turn assigns to its board, as `grid = step(grid)` does.
    fn stores_result(&self) -> bool {
        let board = self.plan.places[0].variable;
        let nodes = self.turn.statements().iter().flat_map(|it| it.walk());
        let mut targets = nodes.flat_map(|it| it.targets());
        targets.any(|it| self.survey.program.variable_at(it.indexed()) == Some(board))
    }
}
