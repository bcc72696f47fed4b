//! Chooses where the answer is read, and whether a second call has to come first.

use super::arguments::{ParameterUse, ways};
use super::guesser::{Answered, Approach, Guesser};
use super::names;
use super::steps::prints;
use crate::rules::Edges;
use crate::solution::form::model::{
    Call, Form, Operand, Owner, Reference, Storage, Trust, WayIn, WayOut,
};
use crate::solution::form::survey::{Declaration, Routine, StateVariable};
use crate::solution::form::words::{has, has_any, split};
use crate::text::regex;

impl Approach<'_> {
    pub(super) fn with_way_out(&self, form: Form) -> Vec<Form> {
        let Guesser { survey, step, routine, wishes, .. } = self.guesser;
        let returned = self.returned(&form);
        let mut forms = Vec::new();
        let Some(board) = self.held else {
            if let WayIn::Constructor = form.way_in {
                return returned.into_iter().chain(self.getters(&form)).collect();
            }
            if form.step.arguments.contains(&Operand::Spare) {
                forms.push(Form { way_out: WayOut::SecondGrid, ..form.clone() });
            }
            let is_on_plane = wishes.variant.edges == Edges::None;
            match wishes.answered.or(is_on_plane.then_some(Answered::Returned)) {
                Some(Answered::InPlace) => forms.push(form),
                Some(_) => {
                    forms.push(returned.unwrap_or(Form { way_out: WayOut::Returned, ..form }))
                }
                None => {
                    let name = &self.declared.name;
                    let changes = format!("{name} [ ? ] [ ? ] = | {name} [ ? ] = | {name} [ :");
                    let is_open =
                        !survey.is_typed() && returned.is_none() && !has(&routine.words, &changes);
                    let way_out = if is_open { WayOut::Either } else { WayOut::Argument };
                    // An untouched argument says nothing of a step that has another way out.
                    let is_only_way =
                        returned.is_none() && forms.is_empty() && self.guesser.boards.is_empty();
                    let trust = if is_only_way { Trust::Always } else { Trust::IfLikeLife };
                    forms.extend(returned);
                    forms.push(Form { way_out, ..form.clone().trusted_at_most(trust) });
                    let kept = self.guesser.boards.iter().filter(|it| self.is_read_elsewhere(it));
                    forms.extend(kept.filter_map(|it| self.read_from(&form, it, None)));
                }
            }
            return forms;
        };
        if form.step.arguments.iter().any(|it| matches!(it, Operand::SpareInstance(_))) {
            forms.extend(self.read_from(&form, board, Some(Owner::SpareInstance)));
        }
        let makes_another =
            self.guesser.class.as_ref().is_some_and(|class| match survey.is_typed() {
                true => routine.result.trim_end_matches('*').rsplit(' ').next() == Some(class),
                false => {
                    !routine.returns.is_empty()
                        && has(
                            &routine.words,
                            &format!("{class} ( | type ( | cls ( | __class__ | replace ("),
                        )
                }
            });
        if makes_another {
            let owner = if routine.result.ends_with('*') { Owner::Pointee } else { Owner::Result };
            forms.extend(self.read_from(&form, board, Some(owner)));
        }
        // A step that returns a board, and never stores one, is asked for that first.
        let stores = step.reach.assigns(board);
        forms.extend(returned.clone().filter(|_| !stores && !makes_another));
        let is_only_way = forms.is_empty();
        let own = self.read_from(&form, board, None);
        forms.extend(
            own.map(|it| if is_only_way { it } else { it.trusted_at_most(Trust::IfLikeLife) }),
        );
        forms.extend(returned.filter(|_| stores && !makes_another));
        // A step may leave the next board for its caller to take over. If none does, it forgot to.
        let spares = self.spares().filter(|it| self.is_named_around_step(it));
        forms.extend(spares.filter_map(|spare| self.read_from(&form, spare, None)));
        if let WayIn::Constructor = form.way_in {
            forms.extend(self.getters(&form));
        }
        forms
    }

    /// The form in which the step returns its answer, if it returns anything like a board.
    fn returned(&self, form: &Form) -> Option<Form> {
        let Guesser { survey, routine, .. } = self.guesser;
        let storage = self.result_storage(routine);
        let is_board = |value: &&Vec<String>| {
            !has(&value[..1.min(value.len())], "None | True | False | true | false | null")
        };
        let value = routine.returns.iter().rfind(is_board);
        let way_out = match value {
            Some(value) if split(value, ",").len() > 1 => WayOut::FirstReturned,
            _ => WayOut::Returned,
        };
        let returns =
            value.is_some() || storage.is_some() || survey.is_typed() && routine.result == "auto";
        returns.then(|| self.answering(form, way_out, storage))
    }

    fn getters(&self, form: &Form) -> Vec<Form> {
        let plain = regex!("^(get|to|as)|cells|state|grid|board|matrix");
        let getter = |it: &Routine<'_>| {
            let storage = self.result_storage(it);
            let gives_board = it.function.required == 0
                && it.class == self.guesser.class
                && (storage.is_some() || !it.returns.is_empty())
                && plain.is_match(&names::plain(&it.function.name));
            let way_out = WayOut::Getter(self.guesser.callee(it).filter(|_| gives_board)?);
            Some(self.answering(form, way_out, storage).trusted_at_most(Trust::IfLikeLife))
        };
        self.guesser
            .survey
            .routines
            .iter()
            .filter(|it| !std::ptr::eq(*it, self.guesser.routine))
            .filter_map(getter)
            .take(2)
            .collect()
    }

    fn read_from(&self, form: &Form, board: &StateVariable, owner: Option<Owner>) -> Option<Form> {
        let place = self.guesser.variable(board)?;
        let place = Reference { owner: owner.unwrap_or(place.owner), ..place };
        let storage = self.guesser.survey.typed_storage(&board.declared, self.guesser.scope());
        Some(self.answering(form, WayOut::Variable(place), storage))
    }

    fn answering(&self, form: &Form, way_out: WayOut, storage: Option<Storage>) -> Form {
        let answer = storage.filter(|it| it.kind != form.storage.kind).and_then(|it| {
            let cells = match it.cell == form.storage.cell {
                true => form.cells.clone(),
                false => {
                    self.guesser.survey.cells(&it, &self.guesser.step.reach).into_iter().next()?
                }
            };
            Some((it, cells))
        });
        Form { way_out, answer, ..form.clone() }
    }

    fn result_storage(&self, routine: &Routine<'_>) -> Option<Storage> {
        let result = Declaration { kind: routine.result.clone(), ..Declaration::default() };
        self.guesser.survey.typed_storage(&result, self.guesser.scope())
    }

    fn is_read_elsewhere(&self, variable: &StateVariable) -> bool {
        let name = &variable.declared.name;
        let in_script = self.guesser.survey.script.iter().filter(|word| *word == name).count();
        // The first mention is its declaration.
        in_script > 1 || self.guesser.others().any(|other| other.uses.contains(name))
    }

    pub(super) fn is_named_around_step(&self, variable: &StateVariable) -> bool {
        has_any(&self.guesser.around_step().concat(), &variable.declared.name)
    }

    /// The second boards that the step uses beside its own.
    pub(super) fn spares(&self) -> impl Iterator<Item = &StateVariable> {
        let own = self.held.map_or(self.declared, |held| &held.declared);
        self.guesser
            .boards
            .iter()
            .copied()
            .filter(move |it| self.guesser.survey.is_spare_for(it, own))
    }

    /// Some programs take a step in two calls: one marks or computes, and one makes that current.
    pub(super) fn with_second_call(&self, form: Form) -> Vec<Form> {
        let Guesser { survey, routine, .. } = self.guesser;
        let is_read_in_place = match (&form.way_out, self.held) {
            (WayOut::Variable(place), Some(held)) => place.name == held.declared.name,
            (way_out, _) => matches!(way_out, WayOut::Argument | WayOut::Either),
        };
        let [_, after] = self.guesser.around_step();
        let sets_up = regex!("(?i)init|reset|clear|setup|create|random|seed|main|load|free");
        let call = |other: &Routine<'_>| {
            let name = &other.function.name;
            let uses = |it: &StateVariable| other.uses.contains(&it.declared.name);
            let takes_over = self.held.is_some_and(uses) && self.spares().any(uses);
            let follows = has_any(&after, name)
                && has(&other.words, "] = | ] >>= | ] > >= | ] . ? = | ] . ? (");
            let is_apart = !other.uses.contains(&routine.function.name) && !prints(&other.words);
            if !((takes_over || follows) && is_apart) || sets_up.is_match(name) {
                return None;
            }
            let uses = survey.parameter_uses(other, false);
            let arguments = match &uses[..] {
                [] => Vec::new(),
                _ if uses == self.guesser.uses => form.step.arguments.clone(),
                [ParameterUse::Board] if self.held.is_none() => {
                    ways(&other.parameters, &uses, true, survey.templates).pop()?
                }
                _ => return None,
            };
            Some(Call { callee: self.guesser.callee(other)?, arguments })
        };
        let calls = self.guesser.others().filter(|_| is_read_in_place).filter_map(call).take(2);
        let in_two: Vec<_> = calls.map(|call| Form { then: Some(call), ..form.clone() }).collect();
        [vec![form], in_two].concat()
    }
}
