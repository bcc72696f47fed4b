//! The set-up: what the author's program does before its first generation, with the sizes replaced.

use std::collections::BTreeSet;

use super::binder::Binder;
use super::plan::{Line, Plan};
use super::state::is_empty;
use super::survey::Survey;
use super::turn::Turn;
use crate::solution::code::{Effects, Node, Role, VariableId};

/// How many calls may lie between the program's start and the turn.
const MOST_FRAMES: usize = 5;
/// The first few patterns are enough to show that a program needs room.
const MOST_PLANTINGS: usize = 20;

impl<'a> Survey<'a> {
    /// `None` if the turn needs something that no adapter can write.
    pub(super) fn plan(&self, turn: &Turn<'a>) -> Option<Plan<'a>> {
        Some(self.bind(turn)?.into_plan())
    }

    /// The plan, with the statements that plant the program's own patterns at the end of its
    /// set-up. `None` if there are none.
    pub(super) fn plan_with_patterns(&self, turn: &Turn<'a>) -> Option<Plan<'a>> {
        let mut binder = self.bind(turn)?;
        let (frames, _) = self.frames(turn.site.as_ref()?.mention);
        let planting = binder.plantings(&frames);
        for &statement in &planting {
            binder.replay(statement)?;
        }
        (!planting.is_empty()).then(|| binder.into_plan())
    }

    fn bind<'s>(&'s self, turn: &'s Turn<'a>) -> Option<Binder<'s, 'a>> {
        let mut binder = Binder::new(self, turn);
        binder.write_turn()?;
        // With a slot for the side that the call leaves out, oblong boards are judged too.
        if let Some(side) = self.side_left_out(turn, &binder.sides) {
            binder.variable(side)?;
        }
        binder.is_setting_up = true;
        binder.set_up()?;
        Some(binder)
    }

    /// The calls that lead from the program's start to a node, the outermost first, and whether
    /// the program runs straight through them.
    fn frames(&self, node: Node<'a>) -> (Vec<Node<'a>>, bool) {
        let program = &self.program;
        let caller = |node: &Node<'a>| {
            let id = program.owner(*node);
            let mentions =
                program.routines[id].mentions.iter().copied().filter(|&it| program.owner(it) != id);
            mentions.min_by_key(|&it| !self.live.contains(&program.owner(it)))
        };
        let mut frames: Vec<_> =
            std::iter::successors(Some(node), caller).take(MOST_FRAMES).collect();
        frames.reverse();
        let is_called = |it: &Node<'a>| {
            it.is_call() && !self.repeaters(*it).iter().any(|it| it.is(Role::Function))
        };
        let is_straight =
            program.routines[program.owner(frames[0])].is_start() && frames.iter().all(is_called);
        (frames, is_straight)
    }
}

impl<'a> Binder<'_, 'a> {
    fn into_plan(self) -> Plan<'a> {
        Plan { sides: self.sides, ..self.plan }
    }

    fn set_up(&mut self) -> Option<()> {
        let (frames, is_straight) = match &self.turn.site {
            Some(site) => self.survey.frames(site.mention),
            None => (Vec::new(), false),
        };
        let (skipped, statements): (Vec<_>, Vec<_>) = self
            .preparations(&frames)
            .into_iter()
            .partition(|&it| self.survey.needs_input(&self.survey.all_nodes(&[it])));
        let state = self.state()?;
        self.set_sides(&state, &statements);
        for &statement in &statements {
            self.replay(statement)?;
        }
        // Where the author's whole program is at hand, the adapter adds nothing that it leaves out.
        let may_add = !is_straight || !skipped.is_empty();
        self.plan.is_made_up |= !skipped.is_empty();
        self.add_opaque_boards(&state);
        for part in state {
            if self.survey.is_grid(part.variable) {
                self.add_board(part, may_add)?;
            } else if may_add {
                self.add_value(&part)?;
            }
        }
        Some(())
    }

    /// The statements that run before the turn, in their order.
    fn earlier_statements(&self, frames: &[Node<'a>]) -> Vec<Node<'a>> {
        let program = &self.survey.program;
        let root = program.files[0].root();
        // A script's top-level code has run by the time that a handler or a `main` is called.
        let starts_in_script = frames
            .first()
            .is_some_and(|&it| program.routines[program.owner(it)].function.is_none());
        let script = root.children().filter(|_| !starts_in_script && !program.is_typed());
        let before = frames.iter().flat_map(|&frame| {
            let routine = program.routines[program.owner(frame)].node;
            let outermost = self.survey.repeaters(frame).last().copied().unwrap_or(frame);
            let blocks: Vec<_> = outermost
                .ancestors()
                .take_while(|it| routine.encloses(*it))
                .filter(|it| it.is(Role::Block))
                .collect();
            let siblings = blocks.into_iter().rev().flat_map(Node::children);
            siblings.filter(move |it| it.span().end <= frame.span().start)
        });
        let is_code = |it: &Node<'a>| {
            program.routines[program.owner(*it)].function.is_some() || !program.is_typed()
        };
        let statements = script.chain(before).filter(is_code).flat_map(opened);
        statements
            .filter(|&it| !program.is_definition(it) && !self.turn.statements().contains(&it))
            .collect()
    }

    /// The earlier statements that give a value to something that the turn needs.
    fn preparations(&self, frames: &[Node<'a>]) -> Vec<Node<'a>> {
        let survey = self.survey;
        let makers =
            survey.program.routines_with(|it| it.makes.iter().any(|&it| self.is_needed(it)));
        let prepares = |statement: Node<'a>| {
            let made = self.made_by(statement);
            let needed: Vec<_> = made.iter().filter(|&&it| self.is_needed(it)).collect();
            match needed.is_empty() {
                // The adapter sets the sides itself, and makes the objects.
                false => needed.iter().any(|it| !self.sides.contains(it)),
                true => {
                    survey.program.names_any(statement, &makers)
                        && !self.constructs(statement, &made)
                }
            }
        };
        let mut statements = self.earlier_statements(frames);
        statements.retain(|&it| prepares(it) && !survey.calls(it, self.turn.step));
        statements
    }

    /// Whether the turn uses a shared variable that has to be set again for each board.
    fn is_needed(&self, id: VariableId) -> bool {
        let variable = &self.survey.program.variables[id];
        if !variable.is_shared() || !self.callee_effects.uses(id) || self.is_free(id) {
            return false;
        }
        let never_changes = variable.initial.is_some()
            && variable.values.len() == 1
            && !self.plan.effects.writes.contains(&id);
        !never_changes || self.survey.holds_board(id)
    }

    /// Whether a statement makes an object with a board. `made` is what it gives a value.
    fn constructs(&self, statement: Node<'a>, made: &BTreeSet<VariableId>) -> bool {
        let survey = self.survey;
        let is_construction = |it: Node<'a>| {
            it.is_call() && survey.program.class_of(it).is_some_and(|it| survey.has_board(it, 0))
        };
        statement.walk().any(is_construction)
            || statement.is(Role::Declaration) && made.iter().any(|&it| survey.holds_board(it))
    }

    /// What a statement gives a value. Filling a table that starts empty counts, as in
    /// `places[x, y] = None`: a table that the set-up empties again has to be filled again.
    fn made_by(&self, statement: Node<'a>) -> BTreeSet<VariableId> {
        let program = &self.survey.program;
        let Effects { mut makes, writes, .. } = program.effects(statement.walk());
        let is_table = |id: &VariableId| {
            let variable = &program.variables[*id];
            let starts_empty = |it: Node<'a>| is_empty(it) || ["{}", "dict()"].contains(&it.text());
            variable.initial.is_some_and(starts_empty)
                && variable.values.len() == 1
                && !self.plan.effects.writes.contains(id)
        };
        // A loop through a list of places plants a pattern.
        let counts = statement.looped_over().is_none_or(|it| self.survey.is_range(it));
        if statement.is_loop() && counts {
            makes.extend(writes.into_iter().filter(is_table));
        }
        makes
    }

    /// The earlier statements that set cells of the author's board, which the set-up leaves out.
    fn plantings(&self, frames: &[Node<'a>]) -> Vec<Node<'a>> {
        let (survey, program) = (self.survey, &self.survey.program);
        let is_of_board = |id: &VariableId| {
            program.variables[*id].is_shared()
                && self.callee_effects.reads.contains(id)
                && (survey.is_grid(*id) || survey.is_cell_field(*id))
        };
        let sets_cells = |effects: &Effects| effects.writes.iter().any(is_of_board);
        let makes_board = |effects: &Effects| {
            effects.makes.iter().any(|id| is_of_board(id) && survey.is_grid(*id))
        };
        let setters = program.routines_with(sets_cells);
        let makers = program.routines_with(makes_board);
        let plants = |&statement: &Node<'a>| {
            let own = program.effects(statement.walk());
            (sets_cells(&own) || program.names_any(statement, &setters))
                && !makes_board(&own)
                && !program.names_any(statement, &makers)
                && !self.replayed.contains(&statement)
                && !survey.calls(statement, self.turn.step)
                && !survey.needs_input(&survey.all_nodes(&[statement]))
        };
        self.earlier_statements(frames).into_iter().filter(plants).take(MOST_PLANTINGS).collect()
    }

    fn replay(&mut self, statement: Node<'a>) -> Option<()> {
        let program = &self.survey.program;
        self.replayed.push(statement);
        self.plan.set_up_routines.extend(program.reach_of(&[statement]));
        // The global is declared already, so its declaration becomes an assignment.
        let declarations = statement
            .walk()
            .take_while(|it| !it.is(Role::Function))
            .filter(|it| it.is(Role::Declaration));
        let declared = declarations.filter_map(|it| program.variable_at(it.first()?));
        let globals: Vec<_> = declared.filter(|&it| program.variables[it].is_shared()).collect();
        if globals.is_empty() {
            let line = self.statement(statement)?;
            self.plan.set_up.push(Line::Code(line));
        }
        for global in globals {
            if let Some(value) = program.variables[global]
                .initial
                .filter(|_| self.callee_effects.uses(global) && !self.sides.contains(&global))
            {
                let (path, value) = (self.shared(global)?, self.render(value)?);
                self.assign(global, &path, value);
            }
        }
        Some(())
    }
}

/// The statements in a `try`, a `with` or the first branch of an `if`, or else the statement
/// itself.
fn opened(statement: Node<'_>) -> Vec<Node<'_>> {
    let is_wrapper =
        matches!(statement.role(), Role::If | Role::Block) || statement.has_sign(&["try", "with"]);
    let inner = statement.walk().find(|it| it.is(Role::Block)).filter(|_| is_wrapper);
    match inner {
        Some(block) => block.children().flat_map(opened).collect(),
        None if statement.is(Role::If) => Vec::new(),
        None => vec![statement],
    }
}
