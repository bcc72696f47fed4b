//! A board that the judge cannot see into, and reaches by its class's own getter and setter.

use super::names;
use super::storage::Storage;
use super::survey::Survey;
use crate::solution::code::{Node, RoutineId};
use crate::solution::language::GridType;

/// How many getters of a class are tried, and how many setters.
const MOST_EACH: usize = 2;

static OPAQUE: GridType = GridType::NESTED;

impl<'a> Survey<'a> {
    pub(super) fn has_accessors(&self, class: &'a str) -> bool {
        !self.getters(class).is_empty() && !self.setters(class).is_empty()
    }

    /// A storage for each pair of a getter and a setter. `code` is that of the turn.
    pub(super) fn accessor_storages(&self, class: &'a str, code: &[Node<'a>]) -> Vec<Storage> {
        let mut storages = Vec::new();
        for getter in self.getters(class).into_iter().take(MOST_EACH) {
            for setter in self.setters(class).into_iter().take(MOST_EACH) {
                let result = &self.program.routines[getter].result;
                let all =
                    self.cells(OPAQUE.container, result, Some(self.flows.of_result(getter)), code);
                storages.extend(all.into_iter().filter(|it| it.member.is_none()).map(|cells| {
                    Storage {
                        grid_type: &OPAQUE,
                        kind: String::new(),
                        element: self.written_kind(result),
                        room: [None; 2],
                        cells,
                        accessors: Some([self.getter_call(getter), self.setter_call(setter)]),
                    }
                }));
            }
        }
        storages
    }

    /// The methods that take a row and a column first, and have no loop.
    fn cell_methods(&self, class: &'a str) -> impl Iterator<Item = RoutineId> {
        let program = &self.program;
        let methods = program.lineage(class).into_iter().filter_map(|it| program.named_type(it));
        methods.flat_map(|it| it.methods.iter().copied()).filter(move |&id| {
            let routine = &program.routines[id];
            let is_number = |it: usize| {
                let kind = &program.variables[routine.parameters[it]].kind;
                self.templates.made_up(kind).is_some_and(|it| it == "1")
            };
            !routine.is_static
                && !routine.is_constructor
                && (2..=3).contains(&routine.parameters.len())
                && (0..2).all(is_number)
                && !routine.nodes.iter().any(|it| it.is_loop())
        })
    }

    /// One that applies the rule would stand in for the step, so it is none.
    fn getters(&self, class: &'a str) -> Vec<RoutineId> {
        let program = &self.program;
        let is_getter = |&id: &RoutineId| {
            let routine = &program.routines[id];
            routine.parameters.len() == 2
                && !routine.returns.is_empty()
                && program.reach([id]).into_iter().all(|it| self.rule_in(it).is_empty())
                && !self.changes_state(id)
        };
        let mut getters: Vec<_> = self.cell_methods(class).filter(is_getter).collect();
        getters.sort_by_key(|&it| !names::suggests_cell(program.routines[it].name));
        getters
    }

    /// With a value, or with none where it makes a cell live.
    fn setters(&self, class: &'a str) -> Vec<RoutineId> {
        let mut setters: Vec<_> =
            self.cell_methods(class).filter(|&it| self.changes_state(it)).collect();
        setters.sort_by_key(|&it| {
            let routine = &self.program.routines[it];
            (routine.parameters.len() == 2, names::is_live(routine.name) != Some(true))
        });
        setters
    }

    fn changes_state(&self, routine: RoutineId) -> bool {
        let written = self.program.effects_of_call(routine).writes;
        written.into_iter().any(|it| self.program.variables[it].is_shared())
    }

    fn getter_call(&self, getter: RoutineId) -> String {
        self.cell_call(getter, "")
    }

    fn setter_call(&self, setter: RoutineId) -> String {
        let end = self.templates.end;
        match self.program.routines[setter].parameters.len() {
            3 => self.cell_call(setter, ", {value}") + end,
            _ => self.templates.if_live.replace("{body}", &(self.cell_call(setter, "") + end)),
        }
    }

    /// A template for a call on the cell at `{row}` and `{col}` of `{grid}`.
    fn cell_call(&self, id: RoutineId, more: &str) -> String {
        let (templates, routine) = (self.templates, &self.program.routines[id]);
        let index = |place: usize, name: &str| match &*self.program.variables
            [routine.parameters[place]]
            .kind
        {
            kind if kind.is_empty() || kind == templates.size => name.to_owned(),
            kind => templates.cast.replace("{type}", kind).replace("{value}", name),
        };
        let method = (templates.member)(routine.class.unwrap_or_default(), routine.name);
        format!("{{grid}}{method}({}, {}{more})", index(0, "{row}"), index(1, "{col}"))
    }
}
