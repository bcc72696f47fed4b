//! The code that makes boards, and the sizes that it makes them with.

use super::survey::Survey;
use crate::solution::code::{Node, Role, VariableId, library};

impl<'a> Survey<'a> {
    /// The nodes that make a list which ends up in a board, each with its sizes.
    pub(super) fn find_allocations(&self) -> Vec<(Node<'a>, Vec<Node<'a>>)> {
        let nodes = self.program.routines.iter().flat_map(|routine| routine.nodes.iter().copied());
        let all = nodes.map(|node| (node, self.allocated(node)));
        all.filter(|(node, sizes)| !sizes.is_empty() && self.makes_board(*node)).collect()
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
    pub(super) fn allocated(&self, node: Node<'a>) -> Vec<Node<'a>> {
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
            Role::Each | Role::Loop if self.adds_rows(node) => self.limits(node),
            _ => Vec::new(),
        }
    }

    /// What says how often a loop runs: its `range(rows)`, or the `rows` of `r < rows`.
    fn limits(&self, repeater: Node<'a>) -> Vec<Node<'a>> {
        let limit = |node: Node<'a>| match node.is_comparison() {
            true => node.last(),
            false => node.is_call().then_some(node),
        };
        repeater.head().flat_map(Node::walk).filter_map(limit).collect()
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

    pub(super) fn leads_to_rule(&self, code: Node<'a>) -> bool {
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

    /// Whether some code fills a board's first row from another row of it, as one way to wrap does:
    /// `cells[0][c] = cells[rows - 2][c]`.
    pub(super) fn copies_far_edge(&self) -> bool {
        let program = &self.program;
        let is_copy = |(to, from): (Node<'a>, Node<'a>)| {
            let board = program.variable_at(to.indexed()).filter(|&it| self.is_grid(it));
            let mut indices = to.walk().filter(|it| it.is(Role::Index)).flat_map(Node::arguments);
            board.is_some()
                && from.is(Role::Index)
                && program.variable_at(from.indexed()) == board
                && indices.any(|it| it.text() == "0")
        };
        program.routines.iter().flat_map(|it| &it.nodes).flat_map(|it| it.assigned()).any(is_copy)
    }

    /// Whether the author's code makes this board with two more cells on a side, for a dead ring.
    pub(super) fn has_ring(&self, board: VariableId) -> bool {
        let is_padded = |size: Node<'a>| {
            size.walk().any(adds_two) || self.terms(size).into_iter().any(|it| self.is_padded(it))
        };
        self.program.variables[board].kind.contains("+2")
            || self.sizes_made(board).into_iter().any(is_padded)
    }

    /// Whether a side is given two more cells, as by `rows = int(input()) + 2`.
    pub(super) fn is_padded(&self, side: VariableId) -> bool {
        self.program.variables[side].values.iter().any(|value| adds_two(value.plain()))
    }
}

fn adds_two(node: Node<'_>) -> bool {
    node.has_sign(&["+"]) && node.children().any(|it| it.text() == "2")
}
