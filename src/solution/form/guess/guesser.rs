//! What all the choices of a form have to go on.

use super::arguments::ParameterUse;
use super::steps::StepFunction;
use crate::rules::{Edges, Variant};
use crate::solution::form::model::{Instance, Operand, Owner, Reference, WayIn};
use crate::solution::form::survey::{
    Declaration, Meaning, Reachable, Routine, StateVariable, Survey,
};
use crate::solution::form::templates::Container;
use crate::solution::form::words::{WordList, has, places};

/// What the flags say of the form.
#[derive(Clone, Copy, Default)]
pub(crate) struct Wishes {
    pub(crate) variant: Variant,
    pub(crate) container: Option<Container>,
    pub(crate) answered: Option<Answered>,
}

/// Where a step that is given its board has to leave the answer.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Answered {
    InPlace,
    Returned,
    Both,
}

/// One step, and what all its forms share.
pub(super) struct Guesser<'a> {
    pub(super) survey: &'a Survey<'a>,
    pub(super) step: &'a StepFunction,
    pub(super) routine: &'a Routine<'a>,
    pub(super) uses: Vec<ParameterUse>,
    /// The class of the object that it is called on, or that it takes.
    pub(super) class: Option<String>,
    /// The globals and fields that may be its boards, the likeliest first.
    pub(super) boards: Vec<&'a StateVariable>,
    pub(super) wishes: Wishes,
}

/// One way to make the object, pass the arguments and get the board in.
pub(super) struct Approach<'a> {
    pub(super) guesser: &'a Guesser<'a>,
    pub(super) instance: Option<Instance>,
    /// All the code that runs to make the object.
    pub(super) making: Reachable,
    pub(super) arguments: Vec<Operand>,
    pub(super) way_in: WayIn,
    /// The parameter or the variable that takes the board.
    pub(super) declared: &'a Declaration,
    /// The variable in which the step finds the board, unless that is its argument.
    pub(super) held: Option<&'a StateVariable>,
}

impl<'a> Guesser<'a> {
    pub(super) fn new(survey: &'a Survey<'a>, step: &'a StepFunction, wishes: Wishes) -> Self {
        let routine = &survey.routines[step.routine];
        let uses = survey.parameter_uses(routine, wishes.variant.edges == Edges::Wrap);
        let holder = uses.iter().find_map(|it| match it {
            ParameterUse::Holder(class) => Some(class.clone()),
            _ => None,
        });
        let class = routine.class.clone().filter(|_| !routine.is_static).or(holder);
        let mut guesser = Self { survey, step, routine, uses, class, boards: Vec::new(), wishes };
        if survey.templates.has_state {
            guesser.boards = survey.boards(&step.reach, guesser.scope());
            // A stub names no board, so the rest of the file has to.
            if guesser.boards.is_empty() && step.is_stub && !guesser.takes_board() {
                let mut file = Reachable::default();
                file.add(&survey.words);
                guesser.boards = survey.boards(&file, guesser.scope());
            }
        }
        guesser
    }

    pub(super) fn takes_board(&self) -> bool {
        self.uses.contains(&ParameterUse::Board)
    }

    /// The class whose fields and constants the step's names mean.
    pub(super) fn scope(&self) -> Option<&str> {
        self.class.as_deref().or(self.routine.class.as_deref())
    }

    /// A variable as the adapter reaches it: directly, or through one object that holds it.
    pub(super) fn variable(&self, variable: &StateVariable) -> Option<Reference> {
        let direct = |it: &StateVariable| {
            self.reference(it.class.as_ref(), it.declared.is_static, &it.declared.name)
        };
        direct(variable).or_else(|| {
            let (class, name) = (variable.class.as_ref()?, &variable.declared.name);
            let is_one = |it: &&StateVariable| {
                it.declared.kind == *class
                    || it.values().any(|value| has(value, &format!("{class} (")))
            };
            let used = self.survey.used(&self.step.reach, self.scope());
            let outer = direct(used.into_iter().find(is_one)?)?;
            let owner = if outer.owner == Owner::Global { Owner::Named } else { outer.owner };
            let path = outer.path + &(self.survey.templates.member)(class, name);
            Some(Reference { owner, name: name.clone(), path })
        })
    }

    pub(super) fn callee(&self, routine: &Routine<'_>) -> Option<Reference> {
        let (name, scope) = (routine.function.name.clone(), self.survey.templates.scope);
        if routine.is_static && !routine.function.owners.is_empty() {
            let path = [routine.function.scope(scope), name.clone()].join(scope);
            return Some(Reference { owner: Owner::Named, name, path });
        }
        self.reference(routine.class.as_ref(), routine.is_static, &name)
    }

    fn reference(&self, class: Option<&String>, is_static: bool, name: &str) -> Option<Reference> {
        let Self { survey, routine, .. } = self;
        let with = |owner, path| Some(Reference { owner, name: name.into(), path });
        let Some(class) = class else { return with(Owner::Global, name.into()) };
        if !is_static && self.class.as_ref().is_some_and(|own| survey.inherits(own, class)) {
            return with(Owner::Instance, (survey.templates.member)(class, name));
        }
        let is_group = survey.named_type(class).is_some_and(|it| it.meaning != Meaning::Class);
        let needs_no_object =
            is_static || is_group || !survey.is_typed() && routine.class.as_ref() == Some(class);
        let path = [&survey.qualified(class), name].join(survey.templates.scope);
        with(Owner::Named, path).filter(|_| needs_no_object)
    }

    /// The routines that the step does not run, other than constructors.
    pub(super) fn others(&self) -> impl Iterator<Item = &'a Routine<'a>> {
        let all = self.survey.routines.iter().enumerate();
        all.filter(|(index, it)| !it.is_constructor && !self.step.reach.routines.contains(index))
            .map(|(_, routine)| routine)
    }

    /// The code that the author's own loop runs before each step, and that which it runs after.
    pub(super) fn around_step(&self) -> [WordList; 2] {
        let call = format!("{} (", self.routine.function.name);
        let mut around = [WordList::new(), WordList::new()];
        for code in self.others().map(|it| &it.words).chain([&self.survey.script]) {
            let Some(at) = places(code, &call).last() else { continue };
            let last = |all: &[&str]| code[..at].iter().rposition(|word| all.contains(&&**word));
            let start = last(&["while", "do", "loop"]).or(last(&["for"])).unwrap_or(0);
            around[0].extend_from_slice(&code[start..at]);
            around[1].extend_from_slice(&code[at + 1..]);
        }
        around
    }
}
