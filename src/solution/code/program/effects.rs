//! Which variables some code reads and writes.

use std::collections::BTreeSet;

use super::{Meaning, Program, RoutineId, VariableId, library};
use crate::solution::code::{Node, Role};

#[derive(Clone, Default)]
pub(crate) struct Effects {
    pub(crate) reads: BTreeSet<VariableId>,
    /// Those that are asked for their length, which is no read.
    pub(crate) measures: BTreeSet<VariableId>,
    /// Those that change, as a whole or in a part.
    pub(crate) writes: BTreeSet<VariableId>,
    /// Those that get a new value, or new rows or objects. Setting a cell to a number is not that.
    pub(crate) makes: BTreeSet<VariableId>,
}

impl Effects {
    pub(crate) fn uses(&self, variable: VariableId) -> bool {
        [&self.reads, &self.measures, &self.writes].iter().any(|it| it.contains(&variable))
    }

    pub(crate) fn used(&self) -> impl Iterator<Item = VariableId> {
        let all: BTreeSet<_> =
            self.reads.iter().chain(&self.measures).chain(&self.writes).copied().collect();
        all.into_iter()
    }
}

impl<'a> Program<'a> {
    /// Those of some statements, and of all that they call.
    pub(crate) fn effects_of(&self, code: &[Node<'a>]) -> Effects {
        let reach = self.reach_of(code);
        self.effects(code.iter().flat_map(|node| node.walk()).chain(self.nodes_of(&reach)))
    }

    /// Those of a routine, and of all that it calls.
    pub(crate) fn effects_of_call(&self, routine: RoutineId) -> Effects {
        self.effects(self.nodes_of(&self.reach([routine])))
    }

    /// The routines whose own effects pass a test, and all that call them, directly or not. Asking
    /// each call for its effects would go through the same routines again and again.
    pub(crate) fn routines_with(&self, test: impl Fn(&Effects) -> bool) -> BTreeSet<RoutineId> {
        let passes = |&id: &RoutineId| test(&self.effects(self.routines[id].nodes.iter().copied()));
        self.callers_of(self.routine_ids().filter(passes))
    }

    /// Whether some code calls or names one of these routines itself.
    pub(crate) fn names_any(&self, code: Node<'a>, routines: &BTreeSet<RoutineId>) -> bool {
        code.walk().flat_map(|it| self.routines_at(it)).any(|it| routines.contains(it))
    }

    /// Those of just these nodes.
    pub(crate) fn effects(&self, nodes: impl Iterator<Item = Node<'a>>) -> Effects {
        let mut effects = Effects::default();
        for node in nodes {
            if let Some(&Meaning::Variable(variable)) = self.meaning(node) {
                let declared = &self.variables[variable];
                if declared.node == node && declared.initial.is_some() {
                    effects.writes.insert(variable);
                    effects.makes.insert(variable);
                } else if is_measured(node) {
                    effects.measures.insert(variable);
                } else if is_read(node) && declared.node != node {
                    effects.reads.insert(variable);
                }
            }
            for (field, _) in self.set_by_literal(node) {
                effects.writes.insert(field);
                effects.makes.insert(field);
            }
            for target in self.changed_by(node) {
                let Some(variable) = self.variable_at(self.container(target)) else { continue };
                effects.writes.insert(variable);
                if self.gives_storage(node, target) {
                    effects.makes.insert(variable);
                }
            }
        }
        effects
    }

    /// What an assignment or a library's call changes.
    fn changed_by(&self, node: Node<'a>) -> Vec<Node<'a>> {
        let is_statement = node.user().is_some_and(|it| it.is(Role::Statement));
        // Go's and C++'s `copy` change an argument. Python's gives a value.
        let copies = is_statement && self.calls_library(node, &["copy"]);
        if !copies && !self.calls_library(node, library::CHANGES) {
            return node.targets();
        }
        let receiver = node.receiver().filter(|it| self.meaning(self.container(*it)).is_some());
        let arguments = node.arguments();
        let destination = match (node.callee_name(), receiver, arguments.len()) {
            ("swap" | "Swap", ..) => return receiver.into_iter().chain(arguments).collect(),
            ("CopyTo", ..) => 0,
            (_, Some(receiver), _) => return vec![receiver],
            ("arraycopy", ..) | ("copy", _, 3) | ("Copy", _, 5) => 2,
            ("Copy", ..) => 1,
            _ => 0,
        };
        Vec::from_iter(arguments.get(destination).copied().filter(|_| is_statement))
    }

    /// The `grid` of `grid[r][c]`, `grid.get(r)` and `grid.begin()`.
    fn container(&self, part: Node<'a>) -> Node<'a> {
        let outer = |node: &Node<'a>| {
            let is_view = node.is(Role::Call) && self.meaning(*node).is_none();
            node.receiver().filter(|_| is_view).map(Node::indexed)
        };
        std::iter::successors(Some(part.indexed()), outer).last().unwrap_or(part)
    }

    fn gives_storage(&self, change: Node<'a>, target: Node<'a>) -> bool {
        if change.is_call() {
            return library::ADDS.contains(&change.callee_name())
                || library::ALLOCATES.contains(&change.callee_name());
        }
        let is_new = |node: Node<'a>| match node.role() {
            Role::New | Role::Allocation | Role::List | Role::Comprehension => true,
            Role::Call => {
                self.class_of(node).is_some()
                    || self.calls_library(node, &["Array", "malloc", "calloc", "make", "vec"])
            }
            _ => false,
        };
        let is_whole = target.plain() == target.indexed();
        is_whole || change.last().is_some_and(|value| value.walk().any(is_new))
    }
}

/// Whether a variable's value counts here. That of `grid` in `grid[r][c] = 1` does not.
fn is_read(name: Node<'_>) -> bool {
    let mut part = name;
    while let Some(around) = part.parent() {
        match around.role() {
            Role::Index if around.first() == Some(part) => part = around,
            Role::Tuple | Role::Group => part = around,
            Role::Assignment => {
                return around.first() != Some(part) || !around.has_sign(&["=", ":="]);
            }
            _ => return true,
        }
    }
    true
}

/// Whether a list is only asked for its length: `grid.length`, `grid[0].size()` or `len(grid)`.
fn is_measured(name: Node<'_>) -> bool {
    let row = name.parent().filter(|it| it.is(Role::Index) && it.first() == Some(name));
    let asker = row
        .unwrap_or(name)
        .parent()
        .and_then(|it| if it.is(Role::Arguments) { it.parent() } else { Some(it) });
    let asked = asker.and_then(|it| {
        if it.is_call() { it.callee() } else { Some(it).filter(|it| it.is(Role::Member)) }
    });
    asked
        .and_then(Node::last_name)
        .is_some_and(|it| it != name && library::MEASURES.contains(&it.text()))
}
