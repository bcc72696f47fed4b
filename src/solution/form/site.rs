//! A place where the author's own code calls the step, and what else it does there for one
//! generation.

use std::collections::BTreeSet;

use super::survey::Survey;
use crate::solution::code::{Effects, Flow, Home, Node, Role, RoutineId, VariableId, library};

#[derive(Clone)]
pub(super) struct Site<'a> {
    /// The call, or the name that is handed to a timer.
    pub(super) mention: Node<'a>,
    /// Whether it is run for one generation after another.
    pub(super) repeats: bool,
    /// The statements of one generation, the call's own among them. The answer is then wherever
    /// the board was. Empty if there is only the call, whose result may be the answer.
    pub(super) statements: Vec<Node<'a>>,
}

/// What the step works on: variables that outlive it, and boards with their rows.
struct State {
    variables: BTreeSet<VariableId>,
    boards: BTreeSet<Flow>,
}

impl<'a> Survey<'a> {
    pub(super) fn site(&self, step: RoutineId, mention: Node<'a>) -> Site<'a> {
        let alone = |repeats| Site { mention, repeats, statements: Vec::new() };
        let returns_board = self.program.routines[step].returns.iter().any(|&it| self.is_board(it));
        if !mention.is_call() {
            return alone(!returns_board);
        }
        let Some(own) = self.own_statement(step, mention) else { return alone(false) };
        let state = self.state(step, own);
        if let Some(statements) = self.generation(step, own, &state) {
            return Site { mention, repeats: true, statements };
        }
        let copies =
            following(own).take_while(|&it| self.copies_board(it, &state) && !self.calls(it, step));
        let statements: Vec<_> = [own].into_iter().chain(copies).collect();
        Site {
            statements: if statements.len() > 1 { statements } else { Vec::new() },
            ..alone(false)
        }
    }

    /// The call with what stores its result. `None` if its board or its result is worked on in
    /// some other way, as in `history.append(step(history[-1]))`.
    fn own_statement(&self, step: RoutineId, call: Node<'a>) -> Option<Node<'a>> {
        let arguments = self.program.arguments(call, step).into_iter();
        let boards =
            arguments.filter(|&(parameter, _)| self.holds_board(parameter)).map(|(_, value)| value);
        if !boards
            .chain(call.receiver().filter(|&it| self.is_board(it)))
            .all(|value| self.is_place(value))
        {
            return None;
        }
        if self.changes_own_board(call) {
            return Some(call.statement());
        }
        let user = call.user()?;
        let is_stored = user.is(Role::Declaration)
            || user.parent().is_some_and(|it| it.is(Role::Declaration))
            || user.is(Role::Assignment)
                && user.targets().iter().all(|it| self.is_place(it.indexed()));
        let is_tested =
            matches!(user.role(), Role::If | Role::Loop) || user.has_sign(&["!", "not"]);
        let returns_nothing = self.program.routines[step].returns.is_empty();
        match call.statement() {
            _ if is_tested => Some(call),
            statement if is_stored || user.is(Role::Statement) => Some(statement),
            // With no `;` after it, JavaScript takes a `[a, b] = [b, a]` on the next line for an index.
            statement if user.is(Role::Index) && returns_nothing => Some(statement),
            _ if user.is(Role::Function) || !self.is_board(call) => Some(call),
            _ if self.is_only_looked_at(user) => Some(call),
            _ => None,
        }
    }

    /// Whether a call's statement works the result into the board that the call was given, as in
    /// `alive.update(step(alive))` and `grid = copy(step(grid))`.
    fn changes_own_board(&self, call: Node<'a>) -> bool {
        let (program, statement) = (&self.program, call.statement());
        let changed = program.effects(statement.walk()).writes;
        let is_simple = statement.is(Role::Statement)
            && !statement.walk().any(|it| it.is(Role::Function) || it.is_loop());
        is_simple && program.variables_in(call).any(|it| changed.contains(&it) && self.is_grid(it))
    }

    /// Whether this user of a step's result keeps nothing of it, as in `print(step(grid))` and
    /// `grid == step(grid)`.
    fn is_only_looked_at(&self, user: Node<'a>) -> bool {
        let is_statement = |it: Node<'a>| it.user().is_some_and(|it| it.is(Role::Statement));
        match user.parent().filter(|_| user.is(Role::Arguments)) {
            Some(call) => is_statement(call) && self.program.calls_library(call, library::PRINTS),
            None => is_statement(user) && user.is_comparison(),
        }
    }

    fn state(&self, step: RoutineId, own: Node<'a>) -> State {
        let program = &self.program;
        let inside = program.effects_of_call(step);
        let shared = inside
            .reads
            .union(&inside.writes)
            .copied()
            .filter(|&it| program.variables[it].is_shared());
        let at_call = program.variables_in(own).filter(|&it| self.holds_board(it));
        let variables: BTreeSet<_> = shared.chain(at_call).collect();
        let grids = variables.iter().filter(|&&it| self.is_grid(it));
        let boards =
            grids.flat_map(|&it| self.flows.levels(self.flows.of_variable(it)).into_iter().take(2));
        State { boards: boards.collect(), variables }
    }

    /// The statements of one round of the loop or the timer around a call, if each round goes on
    /// from the board of the one before.
    fn generation(&self, step: RoutineId, own: Node<'a>, state: &State) -> Option<Vec<Node<'a>>> {
        let repeater = *self.repeaters(own).first()?;
        let body = repeater.body()?;
        let others = beside(own, body);
        let has_other_step =
            others.iter().any(|&it| self.calls(it, step)) || self.takes_turns(step, body);
        if self.is_over_cells(repeater) || has_other_step {
            return None;
        }
        let mut statements: Vec<_> =
            others.into_iter().flat_map(|it| self.part_in_generation(it, state)).collect();
        if self.starts_each_round_anew(own, &statements, state) {
            return None;
        }
        statements.push(own);
        self.add_locals(&mut statements, &beside(own, body));
        statements.sort_by_key(|it| it.span().start);
        // A function that is handed to something may as well be a test, which keeps no result.
        let may_be_test = repeater.is(Role::Function) || self.is_benchmark(own, repeater);
        (!may_be_test || self.keeps_result(own, &statements)).then_some(statements)
    }

    /// Whether some code has both `step(a, b)` and `step(b, a)`.
    fn takes_turns(&self, step: RoutineId, code: Node<'a>) -> bool {
        let calls = self.program.routines[step].mentions.iter().filter(|&&it| code.encloses(it));
        let boards_of = |call: &Node<'a>| {
            self.program.variables_in(*call).filter(|&it| self.holds_board(it)).collect()
        };
        let orders: Vec<Vec<_>> = calls.map(boards_of).collect();
        let is_reverse = |one: &Vec<_>, other: &Vec<_>| one != other && one.iter().rev().eq(other);
        orders.iter().any(|one| orders.iter().any(|other| is_reverse(one, other)))
    }

    /// Whether a loop only calls the step, and nothing looks at its board from then on.
    pub(super) fn is_benchmark(&self, own: Node<'a>, repeater: Node<'a>) -> bool {
        let program = &self.program;
        let is_bare_call = own.is(Role::Statement) && own.first().is_some_and(Node::is_call);
        let boards: Vec<_> = program.variables_in(own).filter(|&it| self.is_grid(it)).collect();
        let owner = program.owner(own);
        let is_seen = |&board: &VariableId| {
            let nodes = program.routines.iter().flat_map(|routine| &routine.nodes);
            let mut uses = nodes.filter(|&&it| program.variable_at(it) == Some(board));
            let is_earlier =
                |it: Node<'a>| program.owner(it) == owner && it.span().end <= repeater.span().start;
            matches!(program.variables[board].home, Home::Parameter(_) | Home::Field(_))
                || uses.any(|&it| !own.encloses(it) && !is_earlier(it))
        };
        is_bare_call && !boards.is_empty() && !boards.iter().any(is_seen)
    }

    /// Whether the board is another after one round at this site.
    pub(super) fn moves_on(&self, site: &Site<'a>) -> bool {
        self.keeps_result(site.mention, &site.statements)
    }

    /// Whether the statements before a call make each board that it is given from nothing, as those
    /// of a test or a benchmark do.
    fn starts_each_round_anew(&self, own: Node<'a>, others: &[Node<'a>], state: &State) -> bool {
        let program = &self.program;
        let read = program.effects(own.walk()).reads.into_iter();
        let given: Vec<_> = read.filter(|&it| self.holds_board(it)).collect();
        let before = || others.iter().filter(|it| it.span().start < own.span().start);
        let is_made_anew = |board: &VariableId| {
            before().any(|&it| {
                program.effects(it.walk()).makes.contains(board)
                    && !self.reads_state(&program.effects_of(&[it]), state)
            })
        };
        !given.is_empty() && given.iter().all(is_made_anew)
    }

    /// Whether these statements change something that was there before them.
    fn keeps_result(&self, own: Node<'a>, statements: &[Node<'a>]) -> bool {
        let program = &self.program;
        let is_older = |it: &VariableId| {
            let variable = &program.variables[*it];
            let is_own = statements.iter().any(|statement| statement.encloses(variable.node));
            let is_inside = !variable.is_shared()
                && !matches!(variable.home, Home::Parameter(_))
                && program.owner(variable.node) != program.owner(own);
            !is_own && !is_inside && self.holds_board(*it)
        };
        program.effects_of(statements).writes.iter().any(is_older)
    }

    /// What a statement of the loop adds to each generation: itself, a part of itself, or nothing.
    fn part_in_generation(&self, statement: Node<'a>, state: &State) -> Vec<Node<'a>> {
        if !self.changes(statement, state) {
            return Vec::new();
        }
        let inner = statement.walk().find(|it| matches!(it.role(), Role::If | Role::Case));
        let is_conditional = inner.is_some_and(|inner| {
            let loops = self.repeaters(inner).into_iter().filter(|it| statement.encloses(*it));
            !loops
                .into_iter()
                .any(|it| self.counters(it).iter().any(|it| self.indices.contains(it)))
        });
        if !is_conditional {
            return vec![statement];
        }
        // A click, a key or a new random start may change the board too. Only a copy is a part of
        // every generation.
        let is_copy = |&it: &Node<'a>| {
            self.copies_board(it, state)
                && self.boards_in(it, state) > 1
                && !self.uses_library(it.walk(), library::DRAWS)
                && !is_beside_exit(it)
        };
        let simple = statement.walk().filter(|it| it.is(Role::Statement));
        let copies: Vec<_> = simple.filter(is_copy).collect();
        // A test that ends the game, or that asks its user, is no part of a generation.
        let is_control = statement.walk().any(leaves) || self.waits(&self.all_nodes(&[statement]));
        if copies.is_empty() || is_control { copies } else { vec![statement] }
    }

    /// How many of the step's boards a statement uses, leaving aside those that only live inside a
    /// call.
    fn boards_in(&self, statement: Node<'a>, state: &State) -> usize {
        let program = &self.program;
        let shared = program
            .effects_of(&[statement])
            .used()
            .filter(|&it| program.variables[it].is_shared())
            .collect::<Vec<_>>();
        let all: BTreeSet<_> = program.variables_in(statement).chain(shared).collect();
        all.into_iter()
            .filter(|&it| self.is_grid(it) && state.boards.contains(&self.flows.of_variable(it)))
            .count()
    }

    /// Whether a statement changes what the step works on.
    fn changes(&self, statement: Node<'a>, state: &State) -> bool {
        let program = &self.program;
        let given: Vec<_> = program.variables_in(statement).collect();
        let is_seen_outside = |it: VariableId| {
            let variable = &program.variables[it];
            let is_fresh = matches!(variable.home, Home::Local(_)) && !variable.values.is_empty();
            let is_rebound = !variable.is_shared() && !given.contains(&it) && is_fresh;
            !is_rebound && state.boards.contains(&self.flows.of_variable(it))
        };
        let mut written = self.changed_by(statement).into_iter();
        written.any(|it| state.variables.contains(&it) || self.is_grid(it) && is_seen_outside(it))
            || program.misspelt.iter().any(|(call, _)| statement.encloses(*call))
    }

    fn copies_board(&self, statement: Node<'a>, state: &State) -> bool {
        let is_simple = !matches!(statement.role(), Role::If | Role::Function);
        is_simple
            && self.changes(statement, state)
            && self.reads_state(&self.program.effects_of(&[statement]), state)
    }

    fn reads_state(&self, effects: &Effects, state: &State) -> bool {
        effects.reads.iter().any(|it| {
            self.holds_board(*it)
                && (state.variables.contains(it)
                    || state.boards.contains(&self.flows.of_variable(*it)))
        })
    }

    /// Adds the statements that give the others their temporary boards, such as `old = grid`.
    fn add_locals(&self, statements: &mut Vec<Node<'a>>, beside: &[Node<'a>]) {
        for &other in beside.iter().rev().filter(|it| !it.is(Role::If)) {
            let used = self.program.effects(statements.iter().flat_map(|it| it.walk())).reads;
            let made = self.program.effects(other.walk()).makes;
            let is_needed = made.iter().any(|it| used.contains(it) && self.holds_board(*it));
            if is_needed && !statements.contains(&other) {
                statements.push(other);
            }
        }
    }

    pub(super) fn calls(&self, statement: Node<'a>, routine: RoutineId) -> bool {
        self.program.reach_of(&[statement]).contains(&routine)
    }
}

/// Whether a node leaves a loop, or one round of it.
fn leaves(node: Node<'_>) -> bool {
    node.is(Role::Return)
        || node.has_sign(&["break", "continue"])
        || ["exit", "quit"].contains(&node.callee_name())
}

/// Whether a statement's own block leaves the loop, so that no round goes on from it.
fn is_beside_exit(statement: Node<'_>) -> bool {
    let siblings = statement.parent().into_iter().flat_map(Node::children);
    siblings.filter(|it| !it.is(Role::If)).flat_map(Node::walk).any(leaves)
}

fn following(statement: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    let siblings =
        statement.parent().filter(|it| it.is(Role::Block)).into_iter().flat_map(Node::children);
    siblings.skip_while(move |it| *it != statement).skip(1)
}

/// The other statements of each block around `own`, out to `body`.
fn beside<'a>(own: Node<'a>, body: Node<'a>) -> Vec<Node<'a>> {
    let blocks =
        own.ancestors().take_while(|it| body.encloses(*it)).filter(|it| it.is(Role::Block));
    let mut others: Vec<_> =
        blocks.flat_map(Node::children).filter(|it| !it.encloses(own)).collect();
    others.sort_by_key(|it| it.span().start);
    others
}
