//! Finds Life's rule in the code, and the innermost functions that apply it to a whole board.

use std::collections::BTreeSet;

use super::survey::Survey;
use crate::solution::code::{Home, Literal, Node, Role, RoutineId, VariableId};
use crate::solution::language::Container;

/// A function that goes through a whole board and applies the rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Kernel {
    pub(super) routine: RoutineId,
    /// The parameter that counts generations, if it takes several in a loop of its own.
    pub(super) count: Option<VariableId>,
}

/// How much of a step a routine is.
enum Share {
    Whole(Kernel),
    /// It is for one cell or one row, so a caller has the loop.
    Part,
    /// The step is the body of its loop over generations, and cannot be called.
    MainLoop,
}

impl<'a> Survey<'a> {
    /// The places where a routine tests a count of neighbours. It has to compare something with two
    /// of 2, 3 and 4, or test for exactly 3. Otherwise the list is empty.
    pub(super) fn rule_in(&self, routine: RoutineId) -> Vec<Node<'a>> {
        let nodes = self.program.routines[routine].nodes.iter().copied();
        let tests: Vec<_> =
            nodes.filter_map(|node| Some((node, self.tested_count(node)?))).collect();
        let counts: BTreeSet<_> = tests.iter().map(|(_, count)| count).collect();
        let is_birth = |(node, count): &(Node<'a>, i64)| {
            *count == 3
                && !node.user().is_some_and(|it| it.has_sign(&["<", ">", "<=", ">=", "!=", "!=="]))
        };
        match counts.len() >= 2 || tests.iter().any(is_birth) {
            true => tests.into_iter().map(|(node, _)| node).collect(),
            false => Vec::new(),
        }
    }

    /// The 2, 3 or 4 that a node is, if something is compared with it.
    fn tested_count(&self, node: Node<'a>) -> Option<i64> {
        if !matches!(node.role(), Role::Number | Role::Name | Role::Member) {
            return None;
        }
        // `count in (2, 3)` and `(true, 2) | (_, 3) =>` have other nodes in between.
        let is_between = |it: &Node<'a>| {
            matches!(
                it.role(),
                Role::Group | Role::Tuple | Role::List | Role::Arguments | Role::Other
            )
        };
        let test = node.ancestors().take(4).find(|it| !is_between(it))?;
        let is_test = test.is_comparison()
            || test.is(Role::Case)
            || ["includes", "contains", "isin"].contains(&test.callee_name());
        let is_in_head = || {
            test.ancestors().take(3).any(|it| it.is_loop() && it.head().any(|it| it.encloses(test)))
        };
        if !is_test || is_in_head() {
            return None;
        }
        self.count_in(node).filter(|count| (2..=4).contains(count))
    }

    /// A number, or a constant's value, or the default of the parameter that a field comes from.
    fn count_in(&self, node: Node<'a>) -> Option<i64> {
        let program = &self.program;
        let source = |value: &Node<'a>| match program.variable_at(*value) {
            Some(variable) => {
                let variable = &program.variables[variable];
                let is_fixed = variable.is_shared() || matches!(variable.home, Home::Parameter(_));
                variable.values.first().copied().filter(|_| is_fixed && !variable.is_counted)
            }
            None => value
                .plain()
                .last()
                .filter(|_| matches!(value.plain().role(), Role::List | Role::Tuple)),
        };
        std::iter::successors(Some(node), source).take(5).find_map(|value| program.number(value))
    }

    /// Whether some code looks one cell back, or works on a whole array at once.
    pub(super) fn has_neighbourhood(&self, routine: RoutineId) -> bool {
        let program = &self.program;
        let nodes = self.nodes_of_call(routine);
        let used = program.effects(nodes.iter().copied()).reads;
        let tables =
            used.iter().flat_map(|&it| &program.variables[it].values).flat_map(|it| it.walk());
        let is_minus_one = |node: Node<'a>| {
            let subtracts = node.has_sign(&["-"]) && node.last().is_some_and(|it| it.text() == "1");
            subtracts || node.text() == "-1" || node.callee_name().ends_with("_sub")
        };
        nodes.iter().copied().chain(tables).any(is_minus_one)
            || used.iter().any(|&it| self.is_array(it))
    }

    fn is_array(&self, variable: VariableId) -> bool {
        self.flows.uses(self.flows.of_variable(variable)).is_numpy
    }

    /// The kernels that the rule is in, or that call the functions which it is in.
    pub(super) fn kernels(&self) -> Vec<Kernel> {
        let mut pending: Vec<_> =
            self.program.routine_ids().flat_map(|it| self.rule_in(it)).collect();
        let (mut kernels, mut parts) = (Vec::new(), BTreeSet::new());
        while let Some(node) = pending.pop() {
            let routine = self.program.owner(node);
            match self.share(routine, node) {
                Share::Whole(kernel) if !kernels.contains(&kernel) => kernels.push(kernel),
                Share::Part if parts.insert(routine) => {
                    pending.extend(&self.program.routines[routine].mentions);
                }
                Share::Whole(_) | Share::Part | Share::MainLoop => {}
            }
        }
        kernels.sort_by_key(|kernel| kernel.routine);
        kernels.dedup_by_key(|kernel| kernel.routine);
        // A loop that draws or loads a pattern can test for a 2 and a 3 as well.
        let (likely, others): (Vec<_>, _) =
            kernels.into_iter().partition(|it| self.has_neighbourhood(it.routine));
        if likely.is_empty() { others } else { likely }
    }

    /// How much of a step routine `id` is. `node` is the rule in it, or a call that leads to that.
    fn share(&self, id: RoutineId, node: Node<'a>) -> Share {
        let routine = &self.program.routines[id];
        if routine.is_start() || routine.is_constructor {
            return Share::MainLoop;
        }
        if self.takes_place(id) {
            return Share::Part;
        }
        let repeaters = self.repeaters(node);
        let is_whole =
            !repeaters.is_empty() && self.goes_through_cells(id) || self.is_on_arrays(id, node);
        if !is_whole {
            return Share::Part;
        }
        let generations = repeaters.last().filter(|&&it| it.is_loop() && !self.is_over_cells(it));
        let Some(&generations) = generations else {
            return Share::Whole(Kernel { routine: id, count: self.count_by_recursion(id) });
        };
        // A loop over generations can be called for one only if a parameter counts them.
        match self.count_of(generations) {
            Some(count) => Share::Whole(Kernel { routine: id, count: Some(count) }),
            None => Share::MainLoop,
        }
    }

    /// Whether a routine has a loop over cells, or an inner function that `map` or the like calls.
    fn goes_through_cells(&self, id: RoutineId) -> bool {
        let routine = &self.program.routines[id];
        let inner = routine.nodes.iter().copied().filter(|&it| it != routine.node);
        inner.filter(|it| it.is_loop() || it.is(Role::Function)).any(|it| self.is_over_cells(it))
    }

    /// The `n` of a routine that calls itself with `n - 1`.
    fn count_by_recursion(&self, id: RoutineId) -> Option<VariableId> {
        let program = &self.program;
        let counts_down = |&parameter: &VariableId| {
            let mut values = program.variables[parameter].values.iter().map(|it| it.plain());
            values.any(|it| {
                it.has_sign(&["-"])
                    && it.first().and_then(|it| program.variable_at(it)) == Some(parameter)
            })
        };
        program.routines[id].parameters.iter().copied().find(counts_down)
    }

    /// Whether the rule is applied to all cells at once, as in `(counts == 3) | grid & (counts ==
    /// 2)`.
    fn is_on_arrays(&self, routine: RoutineId, rule: Node<'a>) -> bool {
        let is_for_one = |it: Node<'a>| {
            let is_test = it.is(Role::If) && it.first().is_some_and(|test| test.encloses(rule));
            is_test || it.is(Role::Choice) || it.has_sign(&["and", "or"])
        };
        let parameters = &self.program.routines[routine].parameters;
        let compared = rule.user().into_iter().flat_map(|it| self.program.variables_in(it));
        self.templates.offers(Container::Numpy)
            && !rule.is_call()
            && !rule.ancestors().any(is_for_one)
            && !compared.into_iter().any(|it| parameters.contains(&it))
    }

    /// Whether a routine has nothing in it yet, or only gives back a constant or its argument.
    pub(super) fn is_unfinished(&self, routine: RoutineId) -> bool {
        let program = &self.program;
        let definition = program.routines[routine].node.walk().find(|it| it.is(Role::Function));
        let Some(body) = definition.and_then(Node::body) else { return false };
        let is_thrown = |node: Node<'a>| node.ancestors().any(|it| it.is(Role::Throw));
        let does_something = |node: Node<'a>| match node.role() {
            Role::Call => !["todo", "unimplemented", "panic"].contains(&node.callee_name()),
            Role::Assignment | Role::Loop | Role::Each | Role::Comprehension | Role::Operation => {
                !matches!(program.literal(node), Some(Literal::Number(_)))
            }
            // A getter gives a field back.
            _ => program.variable_at(node).is_some_and(|it| program.variables[it].is_shared()),
        };
        !body.walk().any(|node| does_something(node) && !is_thrown(node))
    }
}
