//! Which variables and constants say how large the board is.

use std::collections::{BTreeSet, HashMap};

use super::names;
use super::survey::Survey;
use super::turn::Turn;
use crate::solution::code::{Home, Node, Role, RoutineId, VariableId, library};

impl<'a> Survey<'a> {
    /// The sides, with those that the turn is given and forgets to use. `code` is that of the turn.
    pub(super) fn sides_of_turn(&self, turn: &Turn<'a>, code: &[Node<'a>]) -> BTreeSet<VariableId> {
        let mut sides = self.sides(code);
        sides.extend(self.forgotten_side(turn.step, &sides));
        sides.extend(self.unused_sides(turn.step, &sides));
        sides.extend(self.sides_by_address(code, &sides));
        sides.retain(|&it| Some(it) != turn.count);
        sides
    }

    /// The variables that hold a side of the board, or pass one on. `code` is that of the turn.
    pub(super) fn sides(&self, code: &[Node<'a>]) -> BTreeSet<VariableId> {
        let program = &self.program;
        let sizes = self.allocations.iter().flat_map(|(_, sizes)| sizes.iter().copied());
        // A step that forgets one side may be the only code that does.
        let nodes = program.routines.iter().flat_map(|routine| routine.nodes.iter().copied());
        let loops =
            nodes.filter(|it| it.is_loop() && it.body().is_some() && self.is_over_cells(*it));
        // The end of a `for y in range(height)` is a bound of the loop itself, not of a part of it.
        let heads = loops.flat_map(|it| it.head().flat_map(Node::walk).chain([it]));
        let bounds = code.iter().copied().chain(heads).flat_map(|node| self.bounds(node));
        let mut sides = self.sources(bounds.chain(sizes).flat_map(|it| self.terms(it)).collect());
        let parameters =
            || program.routines.iter().flat_map(|routine| &routine.parameters).copied();
        let is_given_side = |&it: &VariableId| {
            let mut given =
                program.variables[it].values.iter().filter_map(|&it| program.variable_at(it));
            given.any(|it| sides.contains(&it))
        };
        let given: Vec<_> = parameters().filter(is_given_side).collect();
        sides.extend(given);
        sides
    }

    /// These variables, and those that their values come from.
    fn sources(&self, mut pending: Vec<VariableId>) -> BTreeSet<VariableId> {
        let mut sides = BTreeSet::new();
        while let Some(side) = pending.pop() {
            let variable = &self.program.variables[side];
            let is_counter = variable
                .node
                .ancestors()
                .take(3)
                .any(|it| it.is_loop() && it.head().any(|it| it.encloses(variable.node)));
            let is_list = self.flows.levels(self.flows.of_variable(side)).len() > 1
                && !self.is_pair(side)
                && variable.kind.is_empty()
                || variable.kind.contains(['[', '<']);
            if is_counter || is_list || self.holds_board(side) || !sides.insert(side) {
                continue;
            }
            // A width in pixels is no side, though one is worked out from it.
            let is_scaled = |value: &&Node<'a>| {
                value.walk().any(|it| it.has_sign(&["/", "//", "*"]) && it.children().count() == 2)
            };
            pending.extend(
                variable.values.iter().filter(|it| !is_scaled(it)).flat_map(|&it| self.terms(it)),
            );
        }
        sides
    }

    /// The parameters that give a side in pixels, each with the size of a cell that divides it.
    pub(super) fn pixel_sides(
        &self,
        sides: &BTreeSet<VariableId>,
    ) -> HashMap<VariableId, Node<'a>> {
        let program = &self.program;
        let mut found = HashMap::new();
        for &value in sides.iter().flat_map(|&it| &program.variables[it].values) {
            let is_converted = program.calls_library(value.plain(), library::CONVERTS);
            let quotient = value
                .plain()
                .arguments()
                .first()
                .filter(|_| is_converted)
                .unwrap_or(&value)
                .plain();
            let [pixels, cell] = quotient.children().collect::<Vec<_>>()[..] else { continue };
            if quotient.is(Role::Operation) && quotient.has_sign(&["/", "//"]) {
                let sources = self.sources(Vec::from_iter(program.variable_at(pixels))).into_iter();
                let parameters =
                    sources.filter(|&it| matches!(program.variables[it].home, Home::Parameter(_)));
                found.extend(parameters.map(|it| (it, cell)));
            }
        }
        found
    }

    /// The number that a value comes to, if each variable on the way has its first value, or the
    /// one that `given` has for it.
    pub(super) fn first_number(
        &self,
        value: Node<'a>,
        given: &[(VariableId, Node<'a>)],
    ) -> Option<i64> {
        let program = &self.program;
        let source = |value: &Node<'a>| {
            let variable = program.variable_at(*value)?;
            let argument = given.iter().find(|it| it.0 == variable).map(|it| it.1);
            argument.or(program.variables[variable].values.first().copied())
        };
        std::iter::successors(Some(value), source).take(8).find_map(|it| program.number(it))
    }

    /// A parameter of the step that stands beside its only side, and that it never reads.
    fn forgotten_side(&self, step: RoutineId, sides: &BTreeSet<VariableId>) -> Option<VariableId> {
        let routine = &self.program.routines[step];
        let read = self.program.effects(routine.nodes.iter().copied()).reads;
        let mut pairs = routine
            .parameters
            .windows(2)
            .filter(|_| routine.parameters.iter().filter(|it| sides.contains(it)).count() == 1);
        let kind = |it: VariableId| &self.program.variables[it].kind;
        pairs.find_map(|pair| {
            let other = *pair.iter().find(|it| !sides.contains(it))?;
            let is_forgotten = pair.iter().any(|it| sides.contains(it))
                && kind(pair[0]) == kind(pair[1])
                && !read.contains(&other);
            (is_forgotten && !self.holds_board(other)).then_some(other)
        })
    }

    /// The `height` that the step's constructor takes beside a `width`, even if no code uses it.
    /// Without it, a step that has the width for both would be judged on square boards only.
    fn unused_sides(&self, step: RoutineId, sides: &BTreeSet<VariableId>) -> Vec<VariableId> {
        let program = &self.program;
        let axis = |it: VariableId| names::axis(self.name(it));
        let other_side = |pair: &[VariableId]| {
            let are_both_axes = axis(pair[0]).zip(axis(pair[1])).is_some_and(|(a, b)| a != b);
            let other = pair.iter().copied().find(|it| !sides.contains(it));
            other.filter(|_| are_both_axes && pair.iter().any(|it| sides.contains(it)))
        };
        let constructors = program.routines[step].class.map(|class| program.constructors(class));
        let lists = constructors.into_iter().flatten().map(|it| &program.routines[it].parameters);
        let has_one_side =
            |list: &&Vec<VariableId>| list.iter().filter(|it| sides.contains(it)).count() == 1;
        lists.filter(has_one_side).filter_map(|list| list.windows(2).find_map(other_side)).collect()
    }

    /// The `cols` of a program that makes its board with `rows` and `cols`, and then calls
    /// `step(grid, rows, rows)`.
    pub(super) fn side_left_out(
        &self,
        turn: &Turn<'a>,
        sides: &BTreeSet<VariableId>,
    ) -> Option<VariableId> {
        let (program, call) = (&self.program, turn.call()?);
        let given: Vec<_> = program.variables_in(call).filter(|it| sides.contains(it)).collect();
        let [side, again] = given[..] else { return None };
        let board = program.variables_in(call).find(|&it| self.is_grid(it))?;
        let sizes = self.sizes_made(board).into_iter().flat_map(|it| self.terms(it));
        let own_sources = self.sources(vec![side]);
        let is_other_side = |it: &VariableId| {
            program.variables[*it].home == program.variables[side].home
                && self.sources(vec![*it]).is_disjoint(&own_sources)
        };
        self.sources(sizes.collect()).into_iter().find(is_other_side).filter(|_| side == again)
    }

    /// The numbers whose address a call passes right after a side, as in `work(b, rows, &cols)`.
    /// They are sides even if the routine forgets to use them.
    fn sides_by_address(&self, code: &[Node<'a>], sides: &BTreeSet<VariableId>) -> Vec<VariableId> {
        let program = &self.program;
        let after_side = |pair: &[Node<'a>]| {
            let side = program.variable_at(pair[0]).filter(|it| sides.contains(it))?;
            let other = self.addressed(pair[1])?;
            let [side, number] = [side, other].map(|it| &program.variables[it]);
            let is_like_side = number.kind == side.kind && number.home == side.home;
            (is_like_side && number.values.is_empty()).then_some(other)
        };
        let calls = code.iter().filter(|it| it.is_call()).map(|it| it.arguments());
        calls.flat_map(|it| it.windows(2).filter_map(after_side).collect::<Vec<_>>()).collect()
    }

    /// The variables in a sum or a product, but not those that it only measures or calls on.
    pub(super) fn terms(&self, value: Node<'a>) -> Vec<VariableId> {
        let program = &self.program;
        let (mut pending, mut terms) = (vec![value], Vec::new());
        while let Some(node) = pending.pop().map(Node::plain) {
            match node.role() {
                Role::Name | Role::Member => terms.extend(program.variable_at(node)),
                Role::Operation if node.has_sign(&["/", "//"]) => {}
                Role::Operation | Role::Tuple | Role::Arguments | Role::Other => {
                    pending.extend(node.children())
                }
                Role::Keyword => pending.extend(node.last()),
                Role::Index => terms.extend(self.numbers_behind(node)),
                Role::Call
                    if program.calls_library(
                        node,
                        &["min", "max", "Min", "Max", "range", "xrange", "product"],
                    ) =>
                {
                    pending.extend(node.arguments().into_iter().chain(node.receiver()));
                }
                Role::Call if program.calls_library(node, library::CONVERTS) => {
                    pending.extend(node.arguments())
                }
                // A getter.
                Role::Call if node.arguments().is_empty() => {
                    let getters = program.routines_at(node).iter().map(|&it| &program.routines[it]);
                    terms.extend(
                        getters
                            .flat_map(|it| &it.returns)
                            .filter_map(|&it| program.variable_at(it)),
                    );
                }
                _ => {}
            }
        }
        terms
    }

    /// The variables that `size[0]` reads: a pair of sides, or the `cols` of a pointer that is given
    /// `&cols`.
    fn numbers_behind(&self, index: Node<'a>) -> Vec<VariableId> {
        let Some(list) = self.program.variable_at(index.indexed()) else { return Vec::new() };
        let values = self.program.variables[list].values.iter();
        let addressed =
            values.filter_map(|&it| self.addressed(it)).filter(|&it| !self.holds_board(it));
        self.is_pair(list).then_some(list).into_iter().chain(addressed).collect()
    }

    /// The `cols` of `&cols`.
    fn addressed(&self, value: Node<'a>) -> Option<VariableId> {
        self.program.variable_at(value).filter(|_| value.text().starts_with('&'))
    }

    /// What a node limits an index by: the end of a loop over cells, a modulus, or a test.
    pub(super) fn bounds(&self, node: Node<'a>) -> Vec<Node<'a>> {
        let is_index = |it: Node<'a>| self.terms(it).iter().any(|it| self.indices.contains(it));
        match (node.role(), node.sign()) {
            (Role::Each, _) if node.looped_over().is_some() && self.is_over_cells(node) => {
                Vec::from_iter(node.looped_over())
            }
            (Role::Operation, "%") => Vec::from_iter(node.last()),
            (Role::Operation, _) if node.is_comparison() && !node.has_sign(&["in", "is"]) => {
                let parts: Vec<_> = node.children().collect();
                let is_bound =
                    |part: &Node<'a>| parts.iter().any(|other| other != part && is_index(*other));
                parts.iter().copied().filter(is_bound).collect()
            }
            _ => Vec::new(),
        }
    }
}
