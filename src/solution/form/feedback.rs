//! Follows the board that a step makes, to see whether the next generation starts from it.
//!
//! The order of statements is ignored, so a "no" is surer than a "yes". Either only keeps the judge
//! from giving a verdict.

use std::collections::BTreeSet;

use super::choices::{Choices, Form};
use super::survey::Survey;
use super::turn::{Evidence, is_callback};
use crate::solution::code::{Home, Node, Role, RoutineId, VariableId, library};

impl<'a> Choices<'_, 'a> {
    /// The call of the step, if the program repeats it and never passes the new board on. Judging
    /// the step alone would accept a program that shows one board for ever.
    pub(super) fn call_that_leads_nowhere(&self, form: &Form) -> Option<Node<'a>> {
        let (survey, turn) = (self.survey, self.turn);
        let call = turn.call().filter(|_| turn.evidence == Evidence::Rule)?;
        let is_no_game = self.is_on_new_board(form, call) || survey.is_only_timed(call);
        if turn.stays_in_place() || !survey.is_repeated(call) || is_no_game {
            return None;
        }
        let program = &survey.program;
        let code: Vec<_> = program.routines.iter().flat_map(|it| it.nodes.clone()).collect();
        let trail = Trail::of(survey, turn.step, &code);
        (!trail.reaches_library && !self.starts_from(&trail, form, call)).then_some(call)
    }

    /// Whether the program's loop passes the new board on only in code that the turn leaves out.
    pub(super) fn misses_hand_over(&self, form: &Form) -> bool {
        let (survey, turn) = (self.survey, self.turn);
        let Some(call) = turn.call().filter(|_| turn.stays_in_place()) else { return false };
        let Some(&repeater) = survey.repeaters(call).first() else { return false };
        let is_passed_on_in =
            |code: &[Node<'a>]| self.starts_from(&Trail::of(survey, turn.step, code), form, call);
        is_passed_on_in(&survey.all_nodes(&[repeater])) && !is_passed_on_in(&self.plan.code)
    }

    /// Whether a trail ends in the board that the step reads, or in an object that holds that.
    fn starts_from(&self, trail: &Trail<'_, 'a>, form: &Form, call: Node<'a>) -> bool {
        let program = &self.survey.program;
        let is_object = |&it: &VariableId| self.survey.holds_board(it) && !self.survey.is_grid(it);
        let objects = program.variables_in(call).filter(is_object);
        let board = self.plan.places[form.input].variable;
        objects.chain([board]).any(|it| trail.variables.contains(&it))
    }

    /// Whether each call is given a board of its own, as in a test.
    fn is_on_new_board(&self, form: &Form, call: Node<'a>) -> bool {
        let (survey, program) = (self.survey, &self.survey.program);
        let routine = program.routines[program.owner(call)].node;
        let round = survey.repeaters(call).first().copied().unwrap_or(routine);
        let is_made_in_round = |id: VariableId| {
            let variable = &program.variables[id];
            !matches!(variable.home, Home::Parameter(_) | Home::Field(_))
                && round.encloses(variable.node)
        };
        let boards = survey.bindings(call).into_iter().filter(|it| survey.holds_board(it.0));
        let given: Vec<_> = (boards.filter_map(|it| program.variable_at(it.1)))
            .chain(program.variables_in(call).filter(|&it| survey.holds_board(it)))
            .collect();
        let board = &program.variables[self.plan.places[form.input].variable];
        let is_found_by_step = given.is_empty() && board.is_shared();
        !is_found_by_step && given.into_iter().all(is_made_in_round)
    }
}

impl<'a> Survey<'a> {
    /// Whether a loop over generations, a timer or a recursion leads to a call.
    pub(super) fn is_repeated(&self, call: Node<'a>) -> bool {
        let program = &self.program;
        let owner = program.owner(call);
        let callers = program.callers_of([owner]);
        let mentions = callers.iter().flat_map(|&it| &program.routines[it].mentions);
        let calls_itself = program.reach(program.routines[owner].callees.clone()).contains(&owner);
        calls_itself || mentions.chain([&call]).any(|&it| self.is_in_round(it))
    }

    /// Whether a call is all of a statement in a benchmark's loop.
    fn is_only_timed(&self, call: Node<'a>) -> bool {
        let statement = call.user().filter(|it| it.is(Role::Statement));
        let repeater = self.repeaters(call).first().copied();
        statement.zip(repeater).is_some_and(|(own, repeater)| self.is_benchmark(own, repeater))
    }

    /// Whether a call or a name is in a loop over generations, or is handed to a timer.
    fn is_in_round(&self, mention: Node<'a>) -> bool {
        let is_timer = |it: Node<'a>| self.program.calls_library(it, library::TIMERS);
        let repeats = |it: Node<'a>| match it.is(Role::Function) {
            true => it.ancestors().take(3).any(is_timer),
            false => !self.is_over_cells(it),
        };
        self.repeaters(mention).into_iter().any(repeats)
            || is_callback(mention) && mention.ancestors().take(4).any(is_timer)
    }

    /// What a statement changes. A board changes with any other name that it is given.
    pub(super) fn changed_by(&self, statement: Node<'a>) -> BTreeSet<VariableId> {
        let nodes = self.all_nodes(&[statement]);
        let mut changed = self.program.effects(nodes.iter().copied()).writes;
        let aliases: Vec<_> = nodes.iter().flat_map(|&node| self.aliases(node)).collect();
        while let Some(&(_, board)) = aliases
            .iter()
            .find(|(alias, board)| changed.contains(alias) && !changed.contains(board))
        {
            changed.insert(board);
        }
        changed
    }

    /// The other names that a node gives to boards, each with its board: the parameters of a call,
    /// or the `row` of `for row in grid`.
    fn aliases(&self, node: Node<'a>) -> Vec<(VariableId, VariableId)> {
        let program = &self.program;
        let mut aliases = Vec::new();
        for (parameter, argument) in self.bindings(node) {
            aliases.extend(program.variable_at(argument.indexed()).map(|it| (parameter, it)));
        }
        if let Some(list) = node.looped_over().filter(|&it| !self.is_range(it)) {
            for item in self.counters(node) {
                aliases.extend(program.variables_in(list).map(|it| (item, it)));
            }
        }
        aliases.retain(|&(_, board)| self.holds_board(board));
        aliases
    }

    /// The parameters that a call gives a value, each with its argument.
    fn bindings(&self, call: Node<'a>) -> Vec<(VariableId, Node<'a>)> {
        let routines = self.program.routines_at(call).iter().filter(|_| call.is_call());
        routines.flat_map(|&routine| self.program.arguments(call, routine)).collect()
    }
}

/// All that the new board may get into.
struct Trail<'s, 'a> {
    survey: &'s Survey<'a>,
    variables: BTreeSet<VariableId>,
    /// The step, and the routines that return what it made.
    routines: BTreeSet<RoutineId>,
    /// Whether it is left with code that the judge cannot read, such as React's `setGrid`.
    reaches_library: bool,
}

impl<'s, 'a> Trail<'s, 'a> {
    /// Follows what `step` makes through `code`, until it gets no further.
    fn of(survey: &'s Survey<'a>, step: RoutineId, code: &[Node<'a>]) -> Self {
        let mut trail = Self {
            survey,
            variables: BTreeSet::new(),
            routines: BTreeSet::from([step]),
            reaches_library: false,
        };
        let mut unfollowed = code.to_vec();
        loop {
            let found: Vec<_> = unfollowed.extract_if(.., |node| trail.carries(*node)).collect();
            if found.is_empty() {
                return trail;
            }
            found.into_iter().for_each(|node| trail.follow(node));
        }
    }

    /// Whether a node reads one of its variables, or calls one of its routines.
    fn carries(&self, node: Node<'a>) -> bool {
        let program = &self.survey.program;
        let is_read = |it: VariableId| {
            self.variables.contains(&it) && program.effects([node].into_iter()).reads.contains(&it)
        };
        program.variable_at(node).is_some_and(is_read)
            || node.is_call()
                && program.routines_at(node).iter().any(|it| self.routines.contains(it))
    }

    /// Adds all that the statement around a node may put its value into.
    fn follow(&mut self, node: Node<'a>) {
        let (survey, program) = (self.survey, &self.survey.program);
        // A loop may test each new cell in one statement, and set the old one in another.
        let cell_loop = survey.repeaters(node).into_iter().rfind(|&it| survey.is_over_cells(it));
        let statement = cell_loop.unwrap_or(node).statement();
        self.variables.extend(survey.changed_by(statement));

        let calls = node.ancestors().take_while(|&it| statement.encloses(it));
        let handed = calls.flat_map(|call| survey.bindings(call));
        self.variables.extend(handed.filter(|it| it.1.encloses(node)).map(|it| it.0));

        let owner = program.owner(node);
        if program.routines[owner].returns.iter().any(|it| it.encloses(node)) {
            self.routines.insert(owner);
        }
        self.reaches_library |= survey.is_board(node) && self.is_left_with_library(node);
    }

    /// Whether a value is an argument of a call that is not the author's, and that only keeps it.
    fn is_left_with_library(&self, value: Node<'a>) -> bool {
        let program = &self.survey.program;
        let is_part = |it: &Node<'a>| matches!(it.role(), Role::Index | Role::Member);
        let mut around = value.ancestors().take_while(|it| !it.is(Role::Function));
        let call = around.find(|it| it.is_call() || is_part(it));
        call.is_some_and(|call| {
            call.is_call()
                && call
                    .user()
                    .is_some_and(|it| matches!(it.role(), Role::Statement | Role::Function))
                && program.routines_at(call).is_empty()
                && !program.calls_library(call, library::PRINTS)
                && !program.calls_library(call, library::CHANGES)
        })
    }
}
