//! Tells a loop over cells from a loop over generations.

use super::survey::Survey;
use crate::solution::code::{Node, Role, RoutineId, VariableId, library};

impl<'a> Survey<'a> {
    /// The loops and inner functions around a node in its routine, the nearest first.
    pub(super) fn repeaters(&self, node: Node<'a>) -> Vec<Node<'a>> {
        let routine = &self.program.routines[self.program.owner(node)];
        let own =
            routine.function.and_then(|_| routine.node.walk().find(|it| it.is(Role::Function)));
        let around = node.ancestors().take_while(|it| Some(*it) != own);
        // What a `for` goes through is worked out only once.
        let repeats = |it: &Node<'a>| {
            it.is_loop() && !it.looped_over().is_some_and(|list| list.encloses(node))
        };
        around.filter(|it| repeats(it) || it.is(Role::Function)).collect()
    }

    /// Whether a loop, or a function that `map` or the like calls, goes through a board.
    pub(super) fn is_over_cells(&self, repeater: Node<'a>) -> bool {
        if repeater.is(Role::Function) {
            let call = repeater.ancestors().take(3).find(|it| it.is_call());
            return call.is_some_and(|call| self.program.calls_library(call, library::ITERATES));
        }
        eaches(repeater).filter_map(Node::looped_over).any(|list| !self.is_range(list))
            || self.counters(repeater).iter().any(|counter| self.indices.contains(counter))
    }

    pub(super) fn is_range(&self, list: Node<'a>) -> bool {
        let is_number = |it: VariableId| self.flows.levels(self.flows.of_variable(it)).len() == 1;
        self.program.calls_library(list, &["range", "xrange", "count", "trange", "tqdm"])
            || list.has_sign(&["..", "..="])
            || list.is(Role::Number)
            || self.program.is_typed() && self.program.variable_at(list).is_some_and(is_number)
    }

    /// The variables that a loop counts with.
    pub(super) fn counters(&self, repeater: Node<'a>) -> Vec<VariableId> {
        let program = &self.program;
        let items = eaches(repeater)
            .filter_map(|each| each.field(&["left", "name", "pattern", "declarator"]));
        let mut counters: Vec<_> = items.flat_map(|item| program.variables_in(item)).collect();
        if repeater.is(Role::Loop) {
            let in_head = repeater.head().flat_map(|part| program.variables_in(part));
            counters.extend(in_head.filter(|&it| program.variables[it].is_counted));
            counters.dedup();
        }
        counters
    }

    /// Whether a routine works on one cell or one row, which a parameter names.
    pub(super) fn takes_place(&self, routine: RoutineId) -> bool {
        let mut parameters = self.program.routines[routine].parameters.iter().copied();
        parameters.any(|it| {
            self.indices.contains(&it)
                && (self.is_given_counter(it, 0) || self.starts_loop(it, routine))
        })
    }

    fn is_given_counter(&self, parameter: VariableId, depth: usize) -> bool {
        let program = &self.program;
        program.variables[parameter].values.iter().take(8).any(|&argument| {
            let loops = self.repeaters(argument);
            let counters: Vec<_> = loops.iter().flat_map(|&it| self.loop_variables(it)).collect();
            let is_handed_on =
                |given| depth < 2 && given != parameter && self.is_given_counter(given, depth + 1);
            !self.is_grid(parameter)
                && (program.variables_in(argument).any(|it| counters.contains(&it))
                    || program.variable_at(argument).is_some_and(is_handed_on))
        })
    }

    fn loop_variables(&self, repeater: Node<'a>) -> Vec<VariableId> {
        match repeater.is(Role::Function) {
            true => repeater.head().flat_map(|it| self.program.variables_in(it)).collect(),
            false => self.counters(repeater),
        }
    }

    /// Whether a loop starts at a parameter, as in a function for a strip of rows.
    fn starts_loop(&self, parameter: VariableId, routine: RoutineId) -> bool {
        let program = &self.program;
        let loops = program.routines[routine].nodes.iter().copied().filter(|it| it.is_loop());
        let mut starts = loops.flat_map(|repeater| {
            let counters = self.counters(repeater).into_iter();
            let ranges = eaches(repeater).filter_map(Node::looped_over).map(Node::arguments);
            let firsts = ranges.filter(|bounds| bounds.len() == 2).map(|bounds| bounds[0]);
            counters
                .filter_map(|it| program.variables[it].initial)
                .chain(firsts)
                .collect::<Vec<_>>()
        });
        starts.any(|start| program.variable_at(start) == Some(parameter))
    }

    /// The parameter that says how often a loop over generations runs.
    pub(super) fn count_of(&self, repeater: Node<'a>) -> Option<VariableId> {
        let parameters = &self.program.routines[self.program.owner(repeater)].parameters;
        let mut in_head = repeater.head().flat_map(|part| self.program.variables_in(part));
        in_head.find(|&it| parameters.contains(&it) && !self.holds_board(it))
    }
}

/// The `for item in list` clauses of a loop. Go and comprehensions have them as parts.
fn eaches(repeater: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    [repeater].into_iter().chain(repeater.head()).filter(|it| it.is(Role::Each))
}
