//! Names that are a slip of the keys away from one that the author defines.

use super::{Program, RoutineId, library};
use crate::solution::code::{Node, Role};

impl<'a> Program<'a> {
    /// The routine whose name a call misses by a letter or two, if the call means nothing.
    pub(super) fn nearly_called(&self, call: Node<'a>) -> Option<RoutineId> {
        let name = call.callee_name();
        if !call.is(Role::Call)
            || name.len() < 4
            || self.meaning(call).is_some()
            || self.defines(name)
        {
            return None;
        }
        let class = match call.receiver() {
            Some(receiver) => Some(self.class_of(receiver)?),
            None => None,
        };
        // A library's class may have the method.
        let lineage = class.map(|class| self.lineage(class)).unwrap_or_default();
        let is_library =
            [library::PRINTS, library::COPIES, library::PAUSES].iter().any(|it| it.contains(&name));
        let is_local = call
            .callee()
            .is_some_and(|it| self.meaning(it).is_some() || self.is_nested_function(it));
        if is_library || is_local || lineage.iter().any(|class| self.named_type(class).is_none()) {
            return None;
        }
        let count = call.arguments().len();
        let is_meant = |&it: &RoutineId| {
            let routine = &self.routines[it];
            let is_callable = match class {
                Some(_) => routine.class.is_some_and(|it| lineage.contains(&it)),
                None => routine.class.is_none() || self.is_typed(),
            };
            is_callable
                && it != self.owner(call)
                && self.takes(it, count)
                && is_near(name, routine.name)
        };
        self.routine_ids().find(is_meant)
    }

    /// Whether the routine around a name defines a function of that name.
    fn is_nested_function(&self, name: Node<'a>) -> bool {
        let functions =
            self.routines[self.owner(name)].nodes.iter().filter(|it| it.is(Role::Function));
        functions.filter_map(|it| it.field(&["name"])).any(|it| it.text() == name.text())
    }

    /// Whether a name is a slip of the keys away from one that the author defines.
    pub(crate) fn nearly_defines(&self, name: &str) -> bool {
        let variables = self.variables.iter().map(|it| it.name);
        let routines = self.routines.iter().map(|it| it.name);
        let mut names = variables.chain(routines).chain(self.types.iter().map(|it| it.name));
        names.any(|known| is_near(name, known))
    }

    /// As [`Self::nearly_defines`], where a type is meant. A `Cell cell` is no slip.
    pub(crate) fn nearly_defines_type(&self, name: &str) -> bool {
        self.types.iter().any(|known| is_near(name, known.name))
    }
}

pub(crate) fn is_near(name: &str, known: &str) -> bool {
    name != known
        && name.len().abs_diff(known.len()) <= 1
        && known.len() >= 3
        && strsim::damerau_levenshtein(name, known) <= 1
}
