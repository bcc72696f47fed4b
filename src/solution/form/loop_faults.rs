//! Finds what a program's loop does, or fails to do, that an adapter would hide. Judging the step
//! alone would then accept a program that never shows the next board.

use std::collections::BTreeSet;

use super::survey::Survey;
use super::turn::{Evidence, Turn};
use crate::solution::code::{Home, Node, Role, VariableId, library};

/// How many of a step's calls are looked at.
const MOST_CALLS: usize = 20;

impl<'a> Survey<'a> {
    /// The place of such a fault, and words for it that follow "the program's loop".
    pub(super) fn fault_in_loop(&self, turn: &Turn<'a>) -> Option<(Node<'a>, &'static str)> {
        if turn.evidence != Evidence::Rule {
            return None;
        }
        let found = [
            (self.loop_without_step(turn), "never calls it"),
            (self.assigned_constant(turn), "assigns to a constant"),
            (self.test_of_round(turn), "does not do the same for each generation"),
            (self.other_call_in_vain(turn), "throws the new board away"),
            (self.picked_board(turn), "picks its board from a list, which the judge cannot follow"),
        ];
        found.into_iter().find_map(|(node, fault)| Some((node?, fault)))
    }

    /// The `grid` of JavaScript's `grid = step(grid)`, if it is a `const`. The adapter's own is not.
    fn assigned_constant(&self, turn: &Turn<'a>) -> Option<Node<'a>> {
        let program = &self.program;
        let statements = turn.statements().iter().copied().chain(turn.call().map(Node::statement));
        let mut targets = statements.flat_map(Node::walk).flat_map(Node::targets);
        let is_constant = |it: VariableId| program.variables[it].is_constant;
        targets.find(|&it| {
            !program.is_typed()
                && it.is(Role::Name)
                && program.variable_at(it).is_some_and(is_constant)
        })
    }

    /// An `if` of the turn that tests the loop's own counter, which the adapter does not advance.
    fn test_of_round(&self, turn: &Turn<'a>) -> Option<Node<'a>> {
        let counters = self.counters(*self.repeaters(turn.call()?).first()?);
        let tests_counter = |statement: &Node<'a>| {
            let test = statement.first().filter(|_| statement.is(Role::If));
            test.is_some_and(|it| self.program.variables_in(it).any(|it| counters.contains(&it)))
        };
        turn.statements().iter().copied().find(tests_counter)
    }

    /// Another call of the step, as in a menu, that leaves the game where it was and is no preview.
    fn other_call_in_vain(&self, turn: &Turn<'a>) -> Option<Node<'a>> {
        let program = &self.program;
        turn.site.as_ref().filter(|it| self.moves_on(it))?;
        let is_no_preview = |call: Node<'a>| {
            let Some(&repeater) = self.repeaters(call).first() else { return false };
            let mut between = call.ancestors().take_while(|&it| it != repeater);
            let is_each_round = !between.any(|it| matches!(it.role(), Role::If | Role::Case));
            let shows = self.uses_library(self.all_nodes(&[repeater]).into_iter(), library::PRINTS);
            shows && (is_each_round || call.user().is_some_and(|it| it.is(Role::Statement)))
        };
        let calls = program.routines[turn.step].mentions.iter().copied().take(MOST_CALLS);
        calls.filter(|&it| it.is_call() && self.live.contains(&program.owner(it))).find(|&call| {
            let site = self.site(turn.step, call);
            site.repeats && !self.moves_on(&site) && is_no_preview(call)
        })
    }

    /// The `boards[now]` that a loop gives to its step. The last of a list, as in `history[-1]`, is
    /// the newest, and needs no following.
    fn picked_board(&self, turn: &Turn<'a>) -> Option<Node<'a>> {
        let (program, call) = (&self.program, turn.call()?);
        let written = program.effects(self.repeaters(call).into_iter().flat_map(Node::walk)).writes;
        let is_picked = |board: &Node<'a>| {
            let list = program.variable_at(board.indexed());
            let is_last = |index: Node<'a>| {
                index.has_sign(&["-"])
                    && index.last().is_some_and(|it| it.text() == "1")
                    && program.variables_in(index).all(|it| Some(it) == list)
            };
            // A loop through a list of tests leaves that list as it is.
            let is_game = self.is_repeated(call) || list.is_some_and(|it| written.contains(&it));
            board.is(Role::Index) && !board.arguments().into_iter().all(is_last) && is_game
        };
        let given = self.program.arguments(call, turn.step).into_iter();
        let mut boards = given.filter(|it| self.holds_board(it.0)).map(|it| it.1.plain());
        boards.find(is_picked)
    }

    /// A loop of the program that seems meant to take generations, if nothing calls the step.
    fn loop_without_step(&self, turn: &Turn<'a>) -> Option<Node<'a>> {
        if turn.site.is_some() {
            return None;
        }
        let program = &self.program;
        let used = program.effects_of_call(turn.step);
        let boards: BTreeSet<_> = used.used().filter(|&it| self.is_grid(it)).collect();
        let name = program.routines[turn.step].name;
        let starts =
            program.routines.iter().filter(|it| it.is_start() && self.is_in_own_file(it.node));
        let nodes = starts.flat_map(|it| it.nodes.iter().copied());
        nodes.filter(|&it| self.may_be_main_loop(it)).find(|&it| {
            is_empty_loop(it)
                || self.shows_board(it, &boards)
                || it.walk().any(|call| self.calls_on_nothing(call, name))
        })
    }

    /// Whether a node is an outermost loop that does not go through cells.
    fn may_be_main_loop(&self, node: Node<'a>) -> bool {
        matches!(node.role(), Role::Loop | Role::Each)
            && node.body().is_some()
            && self.repeaters(node).is_empty()
            && !self.is_over_cells(node)
    }

    /// Whether some code reads a board and prints. `boards` are those that the step uses.
    fn shows_board(&self, code: Node<'a>, boards: &BTreeSet<VariableId>) -> bool {
        let program = &self.program;
        let is_board = |it: VariableId| {
            boards.contains(&it)
                || !program.variables[it].is_shared() && self.holds_board(it)
                || self.is_grid(it) && program.variables[it].home == Home::Global
        };
        let nodes = self.all_nodes(&[code]);
        program.effects(nodes.iter().copied()).reads.into_iter().any(is_board)
            && self.uses_library(nodes.into_iter(), library::PRINTS)
    }

    /// Whether a node is `life.step()`, where no code defines `life`.
    fn calls_on_nothing(&self, node: Node<'a>, step: &str) -> bool {
        let program = &self.program;
        let is_undefined = |it: Node<'a>| {
            it.is(Role::Name) && program.meaning(it).is_none() && !program.defines(it.text())
        };
        node.is_call() && node.callee_name() == step && node.receiver().is_some_and(is_undefined)
    }
}

fn is_empty_loop(repeater: Node<'_>) -> bool {
    repeater.body().is_some_and(|body| body.walk().all(|it| !it.is(Role::Name)))
}
