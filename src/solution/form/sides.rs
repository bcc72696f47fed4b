//! Which variables and constants say how large the board is.

use std::collections::{BTreeSet, HashMap};

use super::survey::Survey;
use crate::rules::Dimensions;
use crate::solution::code::{Home, Node, Role, RoutineId, VariableId, library};

/// A smaller constant is a count of the rule.
pub(super) const SHORTEST_SIDE: usize = 3;

impl<'a> Survey<'a> {
    /// The variables that hold a side of the board, or pass one on. `code` is that of the turn.
    pub(super) fn sides(&self, code: &[Node<'a>]) -> BTreeSet<VariableId> {
        let program = &self.program;
        let sizes = self.allocations.iter().flat_map(|(_, sizes)| sizes.iter().copied());
        // A step that forgets one side may be the only code that does.
        let nodes = program.routines.iter().flat_map(|routine| routine.nodes.iter().copied());
        let loops =
            nodes.filter(|it| it.is_loop() && it.body().is_some() && self.is_over_cells(*it));
        let heads = loops.flat_map(Node::head).flat_map(Node::walk);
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
    pub(super) fn forgotten_side(
        &self,
        step: RoutineId,
        sides: &BTreeSet<VariableId>,
    ) -> Option<VariableId> {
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

    /// The numbers whose address a call passes right after a side, as in `work(b, rows, &cols)`.
    /// They are sides even if the routine forgets to use them.
    pub(super) fn sides_by_address(
        &self,
        code: &[Node<'a>],
        sides: &BTreeSet<VariableId>,
    ) -> Vec<VariableId> {
        let program = &self.program;
        let after_side = |pair: &[Node<'a>]| {
            let side = program.variable_at(pair[0]).filter(|it| sides.contains(it))?;
            let other = program.variable_at(pair[1].plain())?;
            let [side, number] = [side, other].map(|it| &program.variables[it]);
            let is_like_side = number.kind == side.kind && number.home == side.home;
            (pair[1].text().starts_with('&') && is_like_side && number.values.is_empty())
                .then_some(other)
        };
        let calls = code.iter().filter(|it| it.is_call()).map(|it| it.arguments());
        calls.flat_map(|it| it.windows(2).filter_map(after_side).collect::<Vec<_>>()).collect()
    }

    /// The nodes that make a list which ends up in a board, each with its sizes.
    pub(super) fn find_allocations(&self) -> Vec<(Node<'a>, Vec<Node<'a>>)> {
        let nodes = self.program.routines.iter().flat_map(|routine| routine.nodes.iter().copied());
        let all = nodes.map(|node| (node, self.allocated(node)));
        all.filter(|(node, sizes)| !sizes.is_empty() && self.makes_board(*node)).collect()
    }

    /// The variables in a sum or a product, but not those that it only measures or calls on.
    fn terms(&self, value: Node<'a>) -> Vec<VariableId> {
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
                Role::Index => {
                    let list = program.variable_at(node.indexed());
                    terms.extend(list.filter(|&it| self.is_pair(it)));
                    // C's `sizes[0]`, where `sizes` is given `&cols`.
                    let values = list.into_iter().flat_map(|it| &program.variables[it].values);
                    let addresses = values.filter(|it| it.text().starts_with('&'));
                    let numbers = addresses.filter_map(|it| program.variable_at(it.plain()));
                    terms.extend(numbers.filter(|&it| !self.holds_board(it)));
                }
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

    /// What a node limits an index by: the end of a loop over cells, a modulus, or a test.
    fn bounds(&self, node: Node<'a>) -> Vec<Node<'a>> {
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

    /// Whether a node is a part of making some list that ends up in a board.
    fn makes_board(&self, node: Node<'a>) -> bool {
        let program = &self.program;
        let is_returned = [node]
            .into_iter()
            .chain(node.ancestors())
            .any(|it| program.routines[program.owner(node)].returns.contains(&it));
        let mut made = program.effects(node.statement().walk()).makes.into_iter();
        is_returned || node.is(Role::Arguments) || made.any(|it| self.is_grid(it))
    }

    /// The sizes in a node that makes a list.
    fn allocated(&self, node: Node<'a>) -> Vec<Node<'a>> {
        let program = &self.program;
        let is_list = |it: Node<'a>| it.plain().is(Role::List);
        match node.role() {
            Role::Allocation => node
                .walk()
                .filter(|it| it.parent().is_some_and(|it| it.sign() == "[") && !it.is(Role::Sign))
                .collect(),
            Role::Operation if node.has_sign(&["*"]) && node.children().any(is_list) => {
                node.children().filter(|it| !is_list(*it)).collect()
            }
            Role::Call if node.callee_name() == "vec" => {
                let follows = |it: &Node<'a>| {
                    it.parent().is_some_and(|list| {
                        list.parts().skip_while(|it| it.text() != ";").any(|part| part == *it)
                    })
                };
                node.walk().filter(|it| !it.is(Role::Sign)).filter(follows).collect()
            }
            Role::Call | Role::New if program.calls_library(node, library::ALLOCATES) => {
                node.arguments()
            }
            Role::New if program.meaning(node).is_none() => {
                node.walk().filter(|it| it.is_field(&["length"])).collect()
            }
            // C++'s `cells(rows, vector<int>(cols))`.
            Role::Arguments if self.initialises_grid(node) => Vec::from_iter(node.first()),
            Role::Comprehension => node.head().filter_map(Node::looped_over).collect(),
            Role::Each | Role::Loop if self.adds_rows(node) => node
                .head()
                .flat_map(|it| it.walk().filter(|it| it.is_comparison() || it.is_call()))
                .collect(),
            _ => Vec::new(),
        }
    }

    fn initialises_grid(&self, arguments: Node<'a>) -> bool {
        let named = arguments
            .parent()
            .filter(|it| !it.is_call() && !it.is(Role::Index))
            .and_then(Node::first);
        named.and_then(|it| self.program.variable_at(it)).is_some_and(|it| self.is_grid(it))
    }

    fn adds_rows(&self, repeater: Node<'a>) -> bool {
        let made =
            repeater.body().map(|body| self.program.effects(body.walk()).makes).unwrap_or_default();
        let is_outer = |&it: &VariableId| !repeater.encloses(self.program.variables[it].node);
        self.counters(repeater).len() <= 1
            && made.iter().filter(|it| is_outer(it)).any(|&it| self.is_grid(it))
            && !self.leads_to_rule(repeater)
    }

    fn leads_to_rule(&self, code: Node<'a>) -> bool {
        self.program.reach_of(&[code]).into_iter().any(|it| !self.rule_in(it).is_empty())
    }

    /// The sizes with which the author's code makes this board and its rows.
    pub(super) fn sizes_made(&self, board: VariableId) -> Vec<Node<'a>> {
        let levels = self.flows.levels(self.flows.of_variable(board));
        let makes_this = |node: Node<'a>| {
            let made = self.program.effects(node.statement().walk()).makes.into_iter();
            made.map(|it| self.flows.of_variable(it))
                .chain(self.flows.of(node))
                .any(|it| levels.iter().take(2).any(|level| *level == it))
        };
        let makers = self.allocations.iter().filter(|(node, _)| makes_this(*node));
        makers.flat_map(|(_, sizes)| sizes.iter().copied()).collect()
    }

    /// Whether the author's code makes this board with two more cells on a side, for a dead ring.
    pub(super) fn has_ring(&self, board: VariableId) -> bool {
        let adds_two =
            |node: Node<'a>| node.has_sign(&["+"]) && node.children().any(|it| it.text() == "2");
        let is_padded = |size: Node<'a>| {
            let mut named =
                self.terms(size).into_iter().flat_map(|it| &self.program.variables[it].values);
            size.walk().any(adds_two) || named.any(|value| adds_two(value.plain()))
        };
        self.program.variables[board].kind.contains("+2")
            || self.sizes_made(board).into_iter().any(is_padded)
    }

    /// The constants that fix a board's sides, if the code of the turn has any. Two are the rows
    /// and the columns, in either order.
    pub(super) fn constant_sides(&self, board: VariableId, code: &[Node<'a>]) -> Vec<usize> {
        let limits: Vec<_> = code
            .iter()
            .flat_map(|&node| [self.bounds(node), self.allocated(node)].concat())
            .collect();
        let (outer, inner): (Vec<_>, Vec<_>) =
            limits.into_iter().partition(|&it| self.spans_board(it));
        let named = |limits: &[Node<'a>]| {
            limits.iter().flat_map(|&it| self.named_sides(it)).collect::<Vec<_>>()
        };
        let written = outer.iter().filter_map(|&it| self.written_side(it));
        let shapes = code.iter().flat_map(|&node| self.written_shape(node));
        let in_code = distinct_sides(named(&outer).into_iter().chain(written).chain(shapes));
        let in_helpers = distinct_sides(named(&inner));
        // The author's own board settles it. A step that has one side for both is then wrong.
        let made =
            distinct_sides(self.sizes_made(board).into_iter().flat_map(|it| self.sides_passed(it)));
        let is_used = |side: &usize| in_code.contains(side) || in_helpers.contains(side);
        match (made.len() <= 2 && made.iter().any(is_used), in_code.is_empty()) {
            (true, _) => made,
            (false, true) => in_helpers,
            (false, false) => in_code,
        }
    }

    fn named_sides(&self, limit: Node<'a>) -> Vec<i64> {
        self.terms(limit).into_iter().filter_map(|it| self.program.constant(it)).collect()
    }

    /// The constants in a size, with those that the program passes for its parameters.
    fn sides_passed(&self, size: Node<'a>) -> Vec<i64> {
        let passed = |it: VariableId| self.first_number(self.program.variables[it].node, &[]);
        self.terms(size).into_iter().filter_map(passed).chain(self.written_side(size)).collect()
    }

    /// Whether a limit is that of a list, or of a loop that is around the rule or writes cells.
    /// The loop over a cell's eight neighbours is neither.
    fn spans_board(&self, limit: Node<'a>) -> bool {
        let program = &self.program;
        let repeater = limit.ancestors().take(4).find(|it| {
            it.is_loop() && it.body().is_some() && it.head().any(|it| it.encloses(limit))
        });
        let Some(repeater) = repeater else {
            return limit.user().is_some_and(|it| !it.is_comparison() && !it.has_sign(&["%"]));
        };
        let is_board = |it: VariableId| {
            self.is_grid(it)
                && (program.variables[it].is_shared()
                    || self.flows.levels(self.flows.of_variable(it)).len() > 2)
        };
        let writes_cells = program.effects(repeater.walk()).writes.into_iter().any(is_board);
        writes_cells
            || self.leads_to_rule(repeater)
            || self.rule_in(program.owner(limit)).iter().any(|&it| repeater.encloses(it))
    }

    /// The number in a limit such as `range(20)`, `i <= 19` or `length: 20`.
    fn written_side(&self, limit: Node<'a>) -> Option<i64> {
        let parts = [limit].into_iter().chain(limit.arguments()).chain(limit.children());
        let number = parts.filter(|it| it.is(Role::Number)).last()?;
        let is_offset = number.user().is_some_and(|it| it.has_sign(&["+", "-"]));
        let is_included = number.user().is_some_and(|it| it.has_sign(&["<=", "..="]));
        Some(self.program.number(number).filter(|_| !is_offset)? + i64::from(is_included))
    }

    /// The rows and columns of a board that is written out.
    fn written_shape(&self, list: Node<'a>) -> Vec<i64> {
        let is_row =
            |it: &Node<'a>| it.plain().is(Role::List) && it.walk().all(|it| it.text() != "-");
        let rows: Vec<_> = list.children().filter(|_| list.is(Role::List)).collect();
        match rows.first() {
            Some(first) if rows.iter().all(is_row) => {
                vec![rows.len() as i64, first.plain().children().count() as i64]
            }
            _ => Vec::new(),
        }
    }
}

fn distinct_sides(numbers: impl IntoIterator<Item = i64>) -> Vec<usize> {
    let mut sides = Vec::new();
    for side in numbers.into_iter().filter_map(|it| usize::try_from(it).ok()) {
        if (SHORTEST_SIDE..=Dimensions::LONGEST_SIDE).contains(&side) && !sides.contains(&side) {
            sides.push(side);
        }
    }
    sides
}
