//! The ways in which the board may be written, for one plan. Trials choose among them.

use super::names;
use super::plan::{Maker, Place, Plan};
use super::storage::Storage;
use super::survey::Survey;
use super::turn::Turn;
use crate::rules::{Dimensions, Edges};
use crate::solution::Submission;
use crate::solution::code::VariableId;
use crate::solution::language::Container;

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

    /// Each choice has a list, with the likeliest first. A form ranks by the sum of its places in
    /// those lists.
    fn forms_from(&self, inputs: Vec<usize>) -> Vec<Form> {
        let mut ranked = Vec::new();
        for (input_rank, input) in inputs.into_iter().enumerate() {
            for (storage_rank, storage) in self.storages_at(input).into_iter().enumerate() {
                let forms = self.ranked_forms(input, &storage).into_iter();
                ranked.extend(forms.map(|(rank, form)| (input_rank + storage_rank + rank, form)));
            }
        }
        ranked.sort_by_key(|(rank, _)| *rank);
        ranked.into_iter().map(|(_, form)| form).collect()
    }

    /// The forms for one way to put the board in: each output, with and without a ring.
    fn ranked_forms(&self, input: usize, storage: &Storage) -> Vec<(usize, Form)> {
        let mut ranked = Vec::new();
        for (output_rank, output) in self.outputs(input).into_iter().enumerate() {
            let Some(answer) = self.answer_storage(input, &output, storage) else { continue };
            for (ring_rank, &has_ring) in self.rings(input, storage).iter().enumerate() {
                let form = Form {
                    input,
                    storage: storage.clone(),
                    output: output.clone(),
                    answer: answer.clone(),
                    has_ring,
                    swapped: 0,
                    size: Dimensions::Any,
                };
                ranked.push((output_rank + ring_rank, form));
            }
        }
        ranked
    }

    /// The places that the board may go into.
    pub(super) fn inputs(&self) -> Vec<usize> {
        let (survey, places) = (self.survey, &self.plan.places);
        let is_read = |place: &Place<'a>| {
            matches!(place.maker, Maker::ForTurn | Maker::ForSetUp)
                || self.plan.effects.reads.contains(&place.variable)
        };
        let grids = (0..places.len()).filter(|&it| places[it].maker != Maker::Accessors);
        let (read, others): (Vec<_>, _) = grids.partition(|&it| is_read(&places[it]));
        let mut inputs = if read.is_empty() { others } else { read };
        // Two boards that are mixed up would be right if the judge filled the spare one.
        let is_seeded = |place: &Place<'a>| {
            self.plan.effects.writes.contains(&place.variable)
                && survey.has_pattern(place.variable, self.turn)
        };
        if places.iter().any(is_seeded) {
            let is_spare = |&it: &usize| survey.starts_blank(places[it].variable, self.turn);
            if !inputs.iter().all(is_spare) {
                inputs.retain(|it| !is_spare(it));
            }
        }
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
}

/// The storage whose cells are those of `like`, or else the likeliest.
pub(super) fn closest(storages: Vec<Storage>, like: &Storage) -> Option<Storage> {
    storages
        .into_iter()
        .min_by_key(|it| (it.cells != like.cells, it.container() != like.container()))
}
