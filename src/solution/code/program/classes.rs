//! Which of the author's classes a value is an object of.

use super::{Home, MOST_DEPTH, Meaning, Program, RoutineId, VariableId, library};
use crate::solution::code::{Node, Role, Typing};

/// How many of a variable's values are asked for its class.
const MOST_VALUES: usize = 4;

/// What is known of the object in `object.name`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Object<'a> {
    Of(&'a str),
    /// Another of the author's files.
    Module,
    /// Something of a library's.
    Foreign,
    Unknown,
}

impl<'a> Program<'a> {
    /// The author's class that a value is an object of.
    pub(crate) fn class_of(&self, value: Node<'a>) -> Option<&'a str> {
        match self.object(value, 0) {
            Object::Of(class) => Some(class),
            _ => None,
        }
    }

    pub(crate) fn class_of_variable(&self, variable: VariableId) -> Option<&'a str> {
        match self.object_in(variable, 0) {
            Object::Of(class) => Some(class),
            _ => None,
        }
    }

    pub(super) fn object(&self, value: Node<'a>, depth: usize) -> Object<'a> {
        let value = value.plain();
        if depth > MOST_DEPTH / 2 {
            return Object::Unknown;
        }
        match (self.meaning(value), value.role()) {
            (Some(Meaning::This), _) => {
                self.routines[self.owner(value)].class.map_or(Object::Unknown, Object::Of)
            }
            (Some(&Meaning::Type(class)), _) => Object::Of(self.types[class].name),
            (Some(&Meaning::Variable(variable)), _) => self.object_in(variable, depth),
            (Some(Meaning::Routines(routines)), _) => self.object_from(value, routines[0], depth),
            (None, Role::Name) if self.is_module(value.text()) => Object::Module,
            (None, Role::Name) if value.text() == "super" => Object::Unknown,
            // Go's `new(Life)` is given the type.
            (None, Role::Call)
                if self.calls_library(value, library::COPIES) || value.callee_name() == "new" =>
            {
                let model = value.arguments().first().copied().or(value.receiver());
                model.map_or(Object::Unknown, |model| self.object(model, depth + 1))
            }
            (None, Role::Call) if self.calls_library(value, library::GETS) => Object::Unknown,
            (None, Role::Call) if value.callee_name() == "super" => Object::Unknown,
            (None, Role::Index | Role::Choice | Role::Other) => Object::Unknown,
            (None, _) => Object::Foreign,
        }
    }

    fn object_in(&self, variable: VariableId, depth: usize) -> Object<'a> {
        let variable = &self.variables[variable];
        if !variable.kind.is_empty() {
            return self.class_of_kind(&variable.kind).map_or(Object::Foreign, Object::Of);
        }
        if self.is_module(variable.name)
            && variable.home == Home::Global
            && self.typing() == Typing::Untyped
        {
            return Object::Module;
        }
        self.object_among(&variable.values, depth)
    }

    /// What a call of a routine gives.
    fn object_from(&self, call: Node<'a>, routine: RoutineId, depth: usize) -> Object<'a> {
        let routine = &self.routines[routine];
        if routine.is_constructor {
            // The constructor may be inherited.
            let named = self.named_type(call.callee_name()).map(|it| it.name);
            return named.or(routine.class).map_or(Object::Unknown, Object::Of);
        }
        match self.class_of_kind(&routine.result) {
            Some(class) => Object::Of(class),
            None => self.object_among(&routine.returns, depth),
        }
    }

    fn object_among(&self, values: &[Node<'a>], depth: usize) -> Object<'a> {
        let objects: Vec<_> =
            values.iter().take(MOST_VALUES).map(|&it| self.object(it, depth + 1)).collect();
        let known = objects.iter().find(|it| matches!(it, Object::Of(_)));
        let is_foreign = objects.contains(&Object::Foreign);
        known.copied().unwrap_or(if is_foreign { Object::Foreign } else { Object::Unknown })
    }

    /// Whether another of the author's files has this name.
    pub(crate) fn is_module(&self, name: &str) -> bool {
        let mut stems = self.files[1..].iter().filter_map(|file| file.document.path.file_stem());
        stems.any(|stem| stem == name)
    }
}
