//! Chooses how the object is made, and how the board gets to the step.

use super::arguments::{ParameterUse, ways};
use super::guesser::{Approach, Guesser};
use super::steps::measures;
use crate::rules::{Dimensions, Edges};
use crate::solution::form::model::{
    Call, Form, IfRight, Instance, Operand, Padding, SpareStart, Trust, WayIn, WayOut,
};
use crate::solution::form::survey::{Declaration, Reachable, Routine, StateVariable};
use crate::solution::form::templates::Container;
use crate::solution::form::words::{has, joined, without_owners};

/// One way to come by the object.
#[derive(Default)]
struct Making<'a> {
    instance: Option<Instance>,
    reach: Reachable,
    /// The constructor's parameter for the board.
    board: Option<&'a Declaration>,
}

impl<'a> Guesser<'a> {
    pub(super) fn approaches(&'a self) -> Vec<Approach<'a>> {
        let Self { survey, routine, uses, .. } = self;
        let given = uses.iter().position(|it| *it == ParameterUse::Board);
        let is_measured = measures(&self.step.reach.words);
        let mut all = Vec::new();
        for making in self.makings() {
            for arguments in ways(&routine.parameters, uses, is_measured, survey.templates) {
                let mut add = |way_in, declared, held, arguments| {
                    let (instance, making) = (making.instance.clone(), making.reach.clone());
                    all.push(Approach {
                        guesser: self,
                        instance,
                        making,
                        arguments,
                        way_in,
                        declared,
                        held,
                    });
                };
                if let Some(at) = given {
                    add(WayIn::Argument, &routine.parameters[at], None, arguments.clone());
                } else if let Some(declared) = making.board {
                    add(WayIn::Constructor, declared, self.boards.first().copied(), arguments);
                    continue;
                }
                let held = self.boards.iter().filter(|it| given.is_none() || self.is_passed(it));
                for &board in held.take(2) {
                    let Some(place) = self.variable(board) else { continue };
                    let passed = |operand: &Operand| match operand {
                        Operand::Board => Operand::Variable(place.clone()),
                        other => other.clone(),
                    };
                    let arguments = arguments.iter().map(passed).collect();
                    add(WayIn::Filled(place), &board.declared, Some(board), arguments);
                }
            }
        }
        all
    }

    /// Whether the author's own call passes this variable. The step may then use either name.
    fn is_passed(&self, board: &StateVariable) -> bool {
        let call = format!("{} ( {}", self.routine.function.name, board.declared.name);
        has(&without_owners(&self.survey.words), &call)
    }

    fn makings(&self) -> Vec<Making<'a>> {
        let survey = self.survey;
        let Some(class) = &self.class else { return vec![Making::default()] };
        let holder = self.uses.iter().position(|it| matches!(it, ParameterUse::Holder(_)));
        let kind = match holder.map(|at| self.routine.parameters[at].kind.trim_end_matches('*')) {
            Some(kind) if kind.starts_with("struct ") => kind.into(),
            _ => survey.qualified(class),
        };
        let instance = |arguments| Some(Instance { kind: kind.clone(), arguments });
        let constructors_of = |is_owner: &dyn Fn(&str) -> bool| {
            let is_wanted =
                |it: &Routine<'_>| it.is_constructor && it.class.as_deref().is_some_and(is_owner);
            survey.routines.iter().enumerate().filter(|(_, it)| is_wanted(it)).collect::<Vec<_>>()
        };
        let mut constructors = constructors_of(&|owner| owner == class);
        if constructors.is_empty() {
            constructors = constructors_of(&|owner| survey.inherits(class, owner));
        }
        let mut makings = Vec::new();
        for &(index, constructor) in &constructors {
            let parameters = &constructor.parameters;
            let mut uses =
                survey.parameter_uses(constructor, self.wishes.variant.edges == Edges::Wrap);
            if uses.iter().any(|it| matches!(it, ParameterUse::Holder(_))) {
                continue;
            }
            for count in uses.iter_mut().filter(|it| **it == ParameterUse::Count) {
                *count = ParameterUse::Other("1".into());
            }
            let mut add = |uses: &[ParameterUse], board| {
                let arguments = ways(parameters, uses, false, survey.templates).into_iter().next();
                makings.extend(arguments.map(|arguments| Making {
                    instance: instance(Some(arguments)),
                    reach: survey.follow_constructors(survey.reach(index)),
                    board,
                }));
            };
            let board = uses.iter().position(|it| *it == ParameterUse::Board);
            add(&uses, board.map(|at| &parameters[at]));
            // A board that may be left out may just as well be a list of live cells, or a text.
            if let Some((at, default)) =
                board.and_then(|at| Some((at, parameters[at].value.as_ref()?)))
            {
                uses[at] = ParameterUse::Other(joined(default));
                add(&uses, None);
            }
        }
        makings.sort_by_key(|making| {
            let arguments = making.instance.iter().flat_map(|it| it.arguments.iter().flatten());
            let sizes = arguments.clone().filter(|it| matches!(it, Operand::Rows | Operand::Cols));
            let is_given_once = making.board.is_some() != self.takes_board();
            (!is_given_once, std::cmp::Reverse(sizes.count()), arguments.count())
        });
        let plain = [
            constructors.is_empty().then(|| instance(Some(Vec::new()))),
            survey.templates.blank.map(|_| instance(None)),
        ];
        makings.extend(
            plain.into_iter().flatten().map(|instance| Making { instance, ..Making::default() }),
        );
        makings
    }
}

impl Approach<'_> {
    /// A form for each storage and each pair of cells, with no size and no way out yet.
    pub(super) fn first_forms(&self) -> Vec<Form> {
        let Guesser { survey, step, routine, wishes, .. } = self.guesser;
        let Some(callee) = self.guesser.callee(routine) else { return Vec::new() };
        let is_on_plane = wishes.variant.edges == Edges::None;
        let wanted = wishes.container.or(is_on_plane.then_some(Container::Pairs));
        let storages =
            survey.storages(self.declared, self.held, &step.reach, self.guesser.scope(), wanted);
        let mut forms = Vec::new();
        for (place, storage) in storages.into_iter().enumerate() {
            for (rank, cells) in survey.cells(&storage, &step.reach).into_iter().enumerate() {
                let mut form = Form {
                    way_in: self.way_in.clone(),
                    storage: storage.clone(),
                    cells,
                    padding: Padding::None,
                    instance: self.instance.clone(),
                    settings: Vec::new(),
                    step: Call { callee: callee.clone(), arguments: self.arguments.clone() },
                    then: None,
                    spare: None,
                    spare_start: SpareStart::Untouched,
                    way_out: WayOut::Argument,
                    answer: None,
                    dimensions: Dimensions::Any,
                    is_unbounded: false,
                    is_direct: false,
                    has_more_state: false,
                    generations: 1,
                    trust: Trust::Always,
                    if_right: IfRight::Accept,
                    is_last_resort: false,
                    rank: place + rank,
                };
                form.is_last_resort = form.skips_constructor();
                forms.push(form);
            }
        }
        forms
    }

    /// Whether the constructor is told the board or its size.
    pub(super) fn is_made_to_fit(&self) -> bool {
        let mut arguments = self.instance.iter().flat_map(|it| it.arguments.iter().flatten());
        arguments.any(|it| matches!(it, Operand::Board | Operand::Rows | Operand::Cols))
    }

    /// Whether the author's code has made this board, at the form's size, before the step.
    pub(super) fn is_made(&self, board: &StateVariable, form: &Form) -> bool {
        let Guesser { survey, .. } = self.guesser;
        let is_field = board.class.is_some() && !board.declared.is_static;
        let has_value = board
            .declared
            .value
            .as_ref()
            .is_some_and(|it| !has(&it[..1.min(it.len())], "null | None | NULL | nullptr"))
            && !(is_field && form.skips_constructor());
        let is_set = has_value || self.making.names.contains(&board.declared.name);
        let has_size = matches!(form.dimensions, Dimensions::Fixed(..)) || self.is_made_to_fit();
        survey.typed_storage(&board.declared, self.guesser.scope()).is_some_and(|it| it.has_room())
            || is_set && has_size && form.storage.container() != Container::Pairs
    }

    /// The adapter fills the board that the author's code has made, or else makes one.
    pub(super) fn with_board_made(&self, form: Form) -> Vec<Form> {
        let (WayIn::Filled(place), Some(board)) = (&form.way_in, self.held) else {
            return vec![form];
        };
        let is_made = self.is_made(board, &form);
        let is_final = board.declared.is_constant && self.guesser.survey.is_typed();
        let can_replace = !(is_final || form.storage.has_room() || form.storage.member.is_some());
        let replaced = can_replace.then(|| Form {
            way_in: WayIn::Replaced(place.clone()),
            is_last_resort: form.is_last_resort || is_made,
            ..form.clone()
        });
        (is_made || !can_replace).then_some(form).into_iter().chain(replaced).collect()
    }
}
