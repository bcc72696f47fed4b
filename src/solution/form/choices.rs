//! The ways in which the board may be written, for one plan. Trials choose among them.

use super::cells::Cells;
use super::names;
use super::plan::{Maker, Place, Plan};
use super::sides::SHORTEST_SIDE;
use super::storage::Storage;
use super::survey::Survey;
use super::turn::Turn;
use crate::rules::{Dimensions, Edges};
use crate::solution::code::{Home, Role, VariableId};
use crate::solution::language::Container;
use crate::solution::{Contract, Submission};

#[derive(Clone)]
pub(super) struct Form {
    /// The number of the place where the board goes in.
    pub(super) input: usize,
    pub(super) storage: Storage,
    pub(super) output: Output,
    /// How the answer is held.
    pub(super) answer: Storage,
    /// Whether the author's board has a ring of dead cells beyond the sides that it is told.
    pub(super) has_ring: bool,
    /// A bit for each group of slots, set if the first one is the columns.
    pub(super) swapped: usize,
    /// The boards that the adapter can be given.
    pub(super) size: Dimensions,
}

#[derive(Clone, PartialEq)]
pub(super) enum Output {
    /// The place of this number.
    Place(usize),
    /// What the step returns. The text leads from that to the board, as `.cells` does.
    Returned(String),
}

/// A turn and its plan, under what the user asked for.
#[derive(Clone, Copy)]
pub(super) struct Choices<'s, 'a> {
    pub(super) survey: &'s Survey<'a>,
    pub(super) turn: &'s Turn<'a>,
    pub(super) plan: &'s Plan<'a>,
    pub(super) asked: &'s Submission,
}

impl<'a> Choices<'_, 'a> {
    /// The forms at any size and with the sides in their likeliest order, the likeliest first.
    pub(super) fn forms(&self) -> Vec<Form> {
        self.forms_from(self.inputs())
    }

    /// The forms that go through an object's getter and setter.
    pub(super) fn opaque_forms(&self) -> Vec<Form> {
        let places = &self.plan.places;
        self.forms_from(
            (0..places.len()).filter(|&it| places[it].maker == Maker::Accessors).collect(),
        )
    }

    fn forms_from(&self, inputs: Vec<usize>) -> Vec<Form> {
        let mut ranked = Vec::new();
        for (place_rank, input) in inputs.into_iter().enumerate() {
            for (storage_rank, storage) in self.storages_at(input).into_iter().enumerate() {
                for (output_rank, output) in self.outputs(input).into_iter().enumerate() {
                    let Some(answer) = self.answer_storage(input, &output, &storage) else {
                        continue;
                    };
                    for (ring_rank, &has_ring) in self.rings(input, &storage).iter().enumerate() {
                        let (storage, output, answer) =
                            (storage.clone(), output.clone(), answer.clone());
                        let form = Form {
                            input,
                            storage,
                            output,
                            answer,
                            has_ring,
                            swapped: 0,
                            size: Dimensions::Any,
                        };
                        ranked.push((place_rank + storage_rank + output_rank + ring_rank, form));
                    }
                }
            }
        }
        ranked.sort_by_key(|(rank, _)| *rank);
        ranked.into_iter().map(|(_, form)| form).collect()
    }

    /// The places that the board may go into.
    fn inputs(&self) -> Vec<usize> {
        let (survey, places) = (self.survey, &self.plan.places);
        let is_read = |place: &Place<'a>| {
            matches!(place.maker, Maker::ForTurn | Maker::ForSetUp)
                || self.plan.effects.reads.contains(&place.variable)
        };
        let grids = (0..places.len()).filter(|&it| places[it].maker != Maker::Accessors);
        let (read, others): (Vec<_>, _) = grids.partition(|&it| is_read(&places[it]));
        let mut inputs = if read.is_empty() { others } else { read };
        inputs.sort_by_key(|&it| {
            let Place { variable, maker, .. } = places[it];
            let is_flat = survey.flows.levels(survey.flows.of_variable(variable)).len() < 3;
            let is_only_written = self.plan.effects.writes.contains(&variable)
                && !self.plan.effects.reads.contains(&variable);
            (
                is_only_written,
                maker != Maker::ForSetUp,
                is_flat,
                names::suggests_spare(survey.name(variable)),
            )
        });
        inputs
    }

    fn storages_at(&self, place: usize) -> Vec<Storage> {
        match &self.plan.places[place] {
            Place { maker: Maker::Accessors, within: Some((class, _)), .. } => {
                self.survey.accessor_storages(class, &self.plan.code)
            }
            place => self.storages(place.variable),
        }
    }

    fn storages(&self, variable: VariableId) -> Vec<Storage> {
        let survey = self.survey;
        let wanted = match self.asked.variant.edges {
            Edges::None => Some(Container::Pairs),
            _ => self.asked.options.container.filter(|_| survey.templates.offers(Container::Numpy)),
        };
        survey.storages(
            survey.inferred_kind(variable),
            survey.flows.of_variable(variable),
            wanted,
            &self.plan.code,
        )
    }

    /// Where the answer may be.
    fn outputs(&self, input: usize) -> Vec<Output> {
        let plan = self.plan;
        let all = || 0..plan.places.len();
        let is_state = |it: usize| matches!(plan.places[it].maker, Maker::Author | Maker::Adapter);
        // A board that a constructor is given lives on in a field.
        let own: Vec<_> = match plan.places[input].maker {
            Maker::ForSetUp => self.inputs().into_iter().filter(|&it| is_state(it)).collect(),
            _ => vec![input],
        };
        let in_place = own.iter().map(|&it| Output::Place(it));
        if self.turn.stays_in_place() {
            return in_place.collect();
        }
        let is_second = |&it: &usize| {
            let Place { variable, maker, .. } = plan.places[it];
            let is_shown = maker == Maker::ForTurn
                || self.is_read_outside(variable)
                || self.is_in_argument(it);
            let is_alike = variable == plan.places[input].variable
                && maker == plan.places[input].maker
                || maker != Maker::Accessors && plan.places[input].maker != Maker::Accessors;
            it != input
                && !own.contains(&it)
                && maker != Maker::ForSetUp
                && is_alike
                && is_shown
                && self.may_change(variable)
        };
        let seconds = all().filter(is_second).map(Output::Place);
        let (changed, unchanged): (Vec<_>, Vec<_>) = in_place.partition(
            |it| matches!(it, Output::Place(it) if self.may_change(plan.places[*it].variable)),
        );
        let returned = self.returned(own.first().copied().unwrap_or(input));
        let outputs: Vec<_> = match self.asked.contract {
            Some(Contract::Return) => vec![returned.unwrap_or(Output::Returned(String::new()))],
            Some(Contract::InPlace | Contract::Both) => {
                changed.into_iter().chain(unchanged).collect()
            }
            Some(Contract::Either) | None => {
                returned.into_iter().chain(seconds).chain(changed).collect()
            }
        };
        match outputs.is_empty() {
            true => own.into_iter().map(Output::Place).collect(),
            false => outputs,
        }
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
        let is_first_of_several = value.is(Role::Tuple) && survey.is_board(value);
        is_board.then(|| {
            Output::Returned(if is_first_of_several { "[0]".into() } else { String::new() })
        })
    }

    fn answer_storage(&self, input: usize, output: &Output, storage: &Storage) -> Option<Storage> {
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

    /// How another board is held, given that `board` is held in `storage`.
    pub(super) fn storage_like(
        &self,
        other: VariableId,
        board: VariableId,
        storage: &Storage,
    ) -> Option<Storage> {
        let (survey, flows) = (self.survey, &self.survey.flows);
        let depth = |it| flows.levels(flows.of_variable(it)).len();
        let is_same = match survey.program.is_typed() {
            true => survey.inferred_kind(other) == survey.inferred_kind(board),
            false => flows.of_variable(other) == flows.of_variable(board) || depth(other) == 1,
        };
        if is_same { Some(storage.clone()) } else { closest(self.storages(other), storage) }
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

    /// Whether a driver can call the step as it calls LeetCode's, with no adapter. That lets a fix
    /// change how it gives its answer, and lets its space be measured.
    pub(super) fn direct_contract(&self, form: &Form) -> Option<Contract> {
        let (program, plan) = (&self.survey.program, self.plan);
        let step = &program.routines[self.turn.step];
        let is_plain = match self.asked.variant.edges {
            Edges::None => form.storage.container() == Container::Pairs,
            _ => {
                form.storage.container() == Container::Nested
                    && form.storage.cells == Cells::integers()
                    && !form.has_ring
            }
        };
        let takes_one = plan.arguments.len() == 1
            && plan.places.len() == 1
            && plan.places[0].maker == Maker::ForTurn;
        let needs_nothing = plan.slots.is_empty()
            && plan.set_up.len() == 1 + usize::from(!step.is_static)
            && step.class.is_none_or(|class| {
                step.is_static
                    || program
                        .constructors(class)
                        .iter()
                        .all(|&it| program.routines[it].parameters.is_empty())
            });
        let is_direct = is_plain
            && takes_one
            && needs_nothing
            && self.turn.statements().len() <= 1
            && self.survey.is_in_own_file(step.node)
            && (!program.is_typed() || self.survey.takes_usual_types(self.turn.step));
        let is_stored = self.turn.statements().first().is_some_and(|own| {
            let stored = own
                .walk()
                .flat_map(|it| it.targets())
                .filter_map(|it| program.variable_at(it.indexed()));
            stored
                .into_iter()
                .any(|it| plan.places.first().is_some_and(|place| place.variable == it))
        });
        match &form.output {
            _ if !is_direct => None,
            Output::Returned(member) => member.is_empty().then_some(Contract::Return),
            Output::Place(_) if is_stored => Some(Contract::Return),
            Output::Place(_) => Some(Contract::InPlace),
        }
    }

    /// A form with its sides in each order, at the sizes that its code may be given.
    pub(super) fn in_each_order(&self, form: &Form, size: Dimensions) -> Vec<Form> {
        let has_order = |group: &usize| self.plan.group(*group).len() > 1;
        let is_square = matches!(size, Dimensions::Square)
            || matches!(size, Dimensions::Fixed(rows, cols) if rows == cols);
        let movable: usize = (0..self.plan.groups().min(4))
            .filter(has_order)
            .filter(|_| !is_square)
            .map(|it| 1 << it)
            .sum();
        let orders = (0..=movable).filter(|order| order & !movable == 0);
        orders.map(|swapped| Form { swapped, size, ..form.clone() }).collect()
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
    fn rings(&self, input: usize, storage: &Storage) -> &'static [bool] {
        match (self.survey.has_ring(self.plan.places[input].variable), storage.room) {
            _ if storage.accessors.is_some() => &[false],
            (true, _) => &[true, false],
            (false, [None, None]) => &[false],
            // An array with room to spare may be counted from 1.
            (false, _) => &[false, true],
        }
    }
}

/// The storage whose cells are those of `like`, or else the likeliest.
fn closest(storages: Vec<Storage>, like: &Storage) -> Option<Storage> {
    storages
        .into_iter()
        .min_by_key(|it| (it.cells != like.cells, it.container() != like.container()))
}
