//! The set-up: what the author's program does before its first generation, with the sizes replaced.

use std::collections::{BTreeSet, HashMap};

use super::binder::Binder;
use super::plan::{Line, Maker, Place, Plan, Snippet};
use super::storage::MOST_FIELDS;
use super::survey::Survey;
use super::turn::Turn;
use crate::solution::code::{Effects, Home, Node, Role, RoutineId, VariableId};
use crate::text::regex;

/// How many calls may lie between the program's start and the turn.
const MOST_FRAMES: usize = 5;

/// A global or a field that the turn uses, as the adapter reaches it.
struct State<'a> {
    variable: VariableId,
    path: String,
    within: Option<(&'a str, String)>,
}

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
        let mut planting = binder.earlier_statements(&frames);
        planting.retain(|&it| binder.plants_pattern(it));
        for &statement in &planting {
            binder.replay(statement)?;
        }
        (!planting.is_empty()).then(|| binder.into_plan())
    }

    fn bind<'s>(&'s self, turn: &'s Turn<'a>) -> Option<Binder<'s, 'a>> {
        let mut binder = Binder::new(self, turn);
        binder.write_turn()?;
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
        let (statements, skipped): (Vec<_>, Vec<_>) =
            (self.earlier_statements(&frames).into_iter())
                .filter(|&it| self.prepares(it))
                .partition(|&it| !self.survey.needs_input(&self.survey.all_nodes(&[it])));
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
        let is_definition = |it: Node<'a>| {
            it.walk()
                .take(3)
                .any(|it| matches!(it.role(), Role::Function | Role::Class | Role::Import))
        };
        statements
            .filter(|&it| !is_definition(it) && !self.turn.statements().contains(&it))
            .collect()
    }

    /// Whether a statement gives a value to something that the turn needs.
    fn prepares(&self, statement: Node<'a>) -> bool {
        let (survey, program) = (self.survey, &self.survey.program);
        let is_needed = |id: &VariableId| {
            let variable = &program.variables[*id];
            let is_settled = variable.initial.is_some()
                && variable.values.len() == 1
                && !survey.holds_board(*id)
                && !self.plan.effects.writes.contains(id);
            variable.is_shared() && self.inner.uses(*id) && !self.is_free(*id) && !is_settled
        };
        let own = self.made_by(statement);
        let is_construction = |it: Node<'a>| {
            it.is_call() && program.class_of(it).is_some_and(|it| survey.has_board(it, 0))
        };
        let is_wanted = match own.iter().any(is_needed) {
            // The adapter sets the sides itself.
            true => own.iter().any(|it| is_needed(it) && !self.sides.contains(it)),
            false => {
                let constructs = statement.walk().any(is_construction)
                    || statement.is(Role::Declaration)
                        && own.iter().any(|&it| survey.holds_board(it));
                !constructs && program.effects_of(&[statement]).makes.iter().any(is_needed)
            }
        };
        is_wanted && !survey.calls(statement, self.turn.step)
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

    /// Whether a statement that the set-up leaves out sets cells of the author's board.
    fn plants_pattern(&self, statement: Node<'a>) -> bool {
        let (survey, program) = (self.survey, &self.survey.program);
        let is_cell_state = |&id: &VariableId| {
            let Home::Field(class) = program.variables[id].home else { return false };
            !survey.has_board(class, 0)
        };
        let is_of_board = |id: &VariableId| {
            program.variables[*id].is_shared()
                && self.inner.reads.contains(id)
                && (survey.is_grid(*id) || is_cell_state(id))
        };
        let effects = program.effects_of(&[statement]);
        let makes_board = effects.makes.iter().any(|id| is_of_board(id) && survey.is_grid(*id));
        effects.writes.iter().any(is_of_board)
            && !makes_board
            && !self.replayed.contains(&statement)
            && !survey.calls(statement, self.turn.step)
            && !survey.needs_input(&survey.all_nodes(&[statement]))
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
                .filter(|_| self.inner.uses(global) && !self.sides.contains(&global))
            {
                let (path, value) = (self.shared(global)?, self.render(value)?);
                self.assign(global, &path, value);
            }
        }
        Some(())
    }

    fn assign(&mut self, variable: VariableId, path: &str, value: Snippet) {
        self.note_assignment(variable);
        let line = Snippet::from(format!("{path} = ")).then(value).then(self.survey.templates.end);
        self.plan.set_up.push(Line::Code(line));
    }

    /// The globals and fields that the turn uses.
    fn state(&mut self) -> Option<Vec<State<'a>>> {
        let program = &self.survey.program;
        let is_root = |&id: &VariableId| {
            let variable = &program.variables[id];
            (variable.home == Home::Global || variable.is_static)
                && !program.is_enum_member(id)
                && !self.is_free(id)
        };
        let roots: Vec<_> = self.plan.effects.used().filter(is_root).collect();
        let mut state = Vec::new();
        for object in self.objects.clone() {
            self.add_fields(
                &mut state,
                &self.value_of(&object),
                (object.class, ""),
                object.class,
                0,
            );
        }
        for variable in roots {
            let path = self.shared(variable)?;
            if let Some(class) = program.class_of_variable(variable) {
                let object = self.pointee(&path, program.variables[variable].kind.contains('*'));
                self.add_fields(&mut state, &object, (class, ""), class, 0);
            }
            state.push(State { variable, path, within: None });
        }
        Some(state)
    }

    /// `inside` is the class of `object`, and the path from it to the object of `class`.
    fn add_fields(
        &self,
        state: &mut Vec<State<'a>>,
        object: &str,
        inside: (&'a str, &str),
        class: &'a str,
        depth: usize,
    ) {
        let (survey, program) = (self.survey, &self.survey.program);
        for id in program.fields(class) {
            let field = &program.variables[id];
            let Home::Field(owner) = field.home else { continue };
            if field.is_static || !self.plan.effects.uses(id) || self.is_free(id) {
                continue;
            }
            let member = format!("{}{}", inside.1, (survey.templates.member)(owner, field.name));
            let path = format!("{object}{member}");
            match program.class_of_variable(id).filter(|it| depth < MOST_FIELDS && *it != class) {
                Some(inner) if field.kind.contains('*') => {
                    self.add_fields(
                        state,
                        &self.pointee(&path, true),
                        (inner, ""),
                        inner,
                        depth + 1,
                    );
                }
                Some(inner) => {
                    self.add_fields(state, object, (inside.0, &member), inner, depth + 1)
                }
                None => {}
            }
            state.push(State { variable: id, path, within: Some((inside.0, member)) });
        }
    }

    /// What the set-up does, with these statements still to come.
    fn set_up_effects(&self, statements: &[Node<'a>]) -> Effects {
        let program = &self.survey.program;
        let mut routines = program.reach_of(statements);
        routines.extend(&self.plan.set_up_routines);
        let nodes = statements.iter().flat_map(|it| it.walk()).chain(program.nodes_of(&routines));
        let gives_nothing =
            |node: &Node<'a>| match program.variable_at(*node).map(|it| &program.variables[it]) {
                Some(declared) if declared.node == *node => declared.initial.is_some_and(is_empty),
                _ => {
                    let assigned = node.assigned();
                    !assigned.is_empty() && assigned.iter().all(|&(_, value)| is_empty(value))
                }
            };
        program.effects(nodes.filter(|node| !gives_nothing(node)))
    }

    /// Sets the sides that the author's program gets from a prompt, a file or a window. Globals are
    /// set before anything is made.
    fn set_sides(&mut self, state: &[State<'a>], statements: &[Node<'a>]) {
        let program = &self.survey.program;
        let calls: Vec<_> =
            statements.iter().flat_map(|it| it.walk()).filter(|it| it.is_call()).collect();
        let written = self.set_up_effects(&calls).writes;
        let mut slots = HashMap::new();
        let is_unset =
            |it: &&State<'a>| self.sides.contains(&it.variable) && !written.contains(&it.variable);
        for part in state.iter().filter(is_unset).collect::<Vec<_>>() {
            let variable = &program.variables[part.variable];
            let class = match variable.home {
                Home::Field(class) if !variable.is_static => Some(class),
                _ => None,
            };
            let has_constructor = class.is_some_and(|it| !program.constructors(it).is_empty());
            // In C, a plain function makes the object.
            let has_maker = class.is_some() && !self.plan.set_up_routines.is_empty();
            let is_never_set = (has_constructor || has_maker)
                && variable.values.is_empty()
                && !variable.is_counted;
            let is_fixed = variable.initial.is_some()
                && (program.constant(part.variable).is_some() || has_constructor)
                || variable.is_constant && program.is_typed();
            if is_never_set || is_fixed {
                continue;
            }
            let slot = slots
                .entry(part.variable)
                .or_insert_with(|| self.slot(0, part.variable, &[]))
                .clone();
            self.assign(part.variable, &part.path, slot);
            if part.within.is_none() {
                self.plan.set_up.rotate_right(1);
            }
        }
    }

    /// Adds a place for a board. With `may_add`, the adapter sees to it that the board is made.
    fn add_board(
        &mut self,
        State { variable: id, path, within }: State<'a>,
        may_add: bool,
    ) -> Option<()> {
        let (survey, variable) = (self.survey, &self.survey.program.variables[id]);
        let has_room =
            regex!(r"\[[^\],]|;|^array<").is_match(&variable.kind) && !variable.kind.contains('*');
        let has_first_value = variable.initial.is_some_and(|it| !is_empty(it))
            && (survey.program.is_typed() || within.is_some());
        let statements = self.replayed[self.turn.statements().len()..].to_vec();
        let is_made = has_room
            || has_first_value
            || self.set_up_effects(&statements).makes.contains(&id)
            || self.is_cache(id);
        let class = within.as_ref().map(|it| it.0);
        let is_plain_struct = class.is_some_and(|it| survey.program.constructors(it).is_empty())
            && self.plan.set_up_routines.is_empty()
            && self.maker_of(id).is_none();
        let mut maker = Maker::Author;
        let is_missing =
            !is_made && (may_add && !survey.is_forgotten(id, &self.plan.code) || is_plain_struct);
        if is_missing || self.is_demo_board(id) {
            if let Some(routine) = self.maker_of(id).filter(|_| is_missing) {
                let call = self.call(routine)?.then(survey.templates.end);
                self.plan.set_up.push(Line::Code(call));
            } else {
                let name = self.new_name(variable.name);
                self.plan.set_up.push(Line::Grid(self.plan.places.len(), name.clone()));
                self.assign(id, &path, name.into());
                maker = Maker::Adapter;
            }
        }
        self.plan.places.push(Place { variable: id, path, maker, within });
        Some(())
    }

    /// Whether the turn makes a global grid on its first call, as in `if (old == null) old = ...`,
    /// and then uses it for every board that it is given. A new one for each would hide that.
    fn is_cache(&self, id: VariableId) -> bool {
        let program = &self.survey.program;
        let variable = &program.variables[id];
        let makes_once = |node: &Node<'a>| {
            let is_tested = |test: Node<'a>| program.variables_in(test).any(|it| it == id);
            node.is(Role::If)
                && node.first().is_some_and(is_tested)
                && node
                    .walk()
                    .flat_map(Node::assigned)
                    .any(|(target, _)| program.variable_at(target) == Some(id))
        };
        let is_given_boards = !self.objects.is_empty()
            || self.plan.places.iter().any(|it| it.maker == Maker::ForTurn);
        (variable.home == Home::Global || variable.is_static)
            && is_given_boards
            && self.plan.code.iter().any(makes_once)
    }

    /// Whether the constructor that runs makes only a sample board, and one that cannot run reads
    /// the real size from a file or a prompt. A type says all that there is to know of that board.
    fn is_demo_board(&self, board: VariableId) -> bool {
        let (survey, program) = (self.survey, &self.survey.program);
        let is_read_in = |size: Node<'a>| {
            let owner = program.owner(size);
            program.routines[owner].is_constructor
                && !self.plan.set_up_routines.contains(&owner)
                && survey.first_number(size, &[]).is_none()
        };
        program.is_typed()
            && self.plan.slots.is_empty()
            && self.plan.places.iter().all(|it| it.maker != Maker::ForSetUp)
            && survey.sizes_made(board).into_iter().any(is_read_in)
    }

    /// Adds a place for each object whose cells can be reached by its own methods.
    fn add_opaque_boards(&mut self, state: &[State<'a>]) {
        let (survey, program) = (self.survey, &self.survey.program);
        let made = self.objects.iter().map(|it| (it.class, self.value_of(it)));
        let held = state.iter().filter_map(|part| {
            let is_pointer = program.variables[part.variable].kind.contains('*');
            Some((program.class_of_variable(part.variable)?, self.pointee(&part.path, is_pointer)))
        });
        let objects: Vec<_> =
            made.chain(held).filter(|(class, _)| survey.opaque_boards.contains(class)).collect();
        for (class, path) in objects {
            let within = Some((class, String::new()));
            let place = program.fields(class).first().map(|&variable| Place {
                variable,
                path,
                maker: Maker::Accessors,
                within,
            });
            self.plan.places.extend(place);
        }
    }

    /// A routine such as `makeBoard()`, for a board that no code in the adapter makes.
    fn maker_of(&self, board: VariableId) -> Option<RoutineId> {
        let (survey, program) = (self.survey, &self.survey.program);
        let in_turn: BTreeSet<_> = self.plan.code.iter().map(|&it| program.owner(it)).collect();
        let givers = program.variables[board].values.iter().map(|&it| program.owner(it));
        let is_maker = |&id: &RoutineId| {
            let routine = &program.routines[id];
            let has_other_job =
                routine.is_start() || routine.is_constructor || in_turn.contains(&id);
            let can_give = |&it: &VariableId| {
                self.sides.contains(&it) || program.class_of_variable(it).is_some()
            };
            !has_other_job
                && routine.parameters[..routine.required()].iter().all(can_give)
                && !survey.needs_input(&survey.nodes_of_call(id))
                && !program.reach([id]).contains(&self.turn.step)
        };
        givers
            .filter(|_| program.variables[board].values.iter().any(|it| !is_empty(*it)))
            .find(is_maker)
    }

    /// Gives a global that only the author's `main` or a handler sets the value that it has there.
    fn add_value(&mut self, part: &State<'a>) -> Option<()> {
        let (program, variable) =
            (&self.survey.program, &self.survey.program.variables[part.variable]);
        let statements = self.replayed[self.turn.statements().len()..].to_vec();
        let is_set = variable.initial.is_some()
            || self.set_up_effects(&statements).writes.contains(&part.variable);
        if is_set
            || program.is_typed()
            || part.within.is_some()
            || self.sides.contains(&part.variable)
        {
            return Some(());
        }
        let value = match variable.values.first() {
            Some(&value) if program.literal(value).is_some() => value.text().into(),
            _ => self.made_up(part.variable)?,
        };
        self.assign(part.variable, &part.path, value);
        Some(())
    }
}

impl<'a> Survey<'a> {
    /// Whether a class has a constructor, and no code outside `turn` gives this field a value.
    pub(super) fn is_forgotten(&self, id: VariableId, turn: &[Node<'a>]) -> bool {
        let (program, field) = (&self.program, &self.program.variables[id]);
        let Home::Field(class) = field.home else { return false };
        let in_turn: BTreeSet<_> = turn.iter().map(|&it| program.owner(it)).collect();
        let others: BTreeSet<_> =
            program.routine_ids().filter(|it| !in_turn.contains(it)).collect();
        !program.constructors(class).is_empty()
            && !field.is_counted
            && !program.effects(program.nodes_of(&others)).makes.contains(&id)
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

/// Whether a value is nothing, or a list with nothing in it.
fn is_empty(value: Node<'_>) -> bool {
    let value = value.plain();
    let is_bare = value.is_call()
        && value.arguments().is_empty()
        && ["list", "Array"].contains(&value.callee_name());
    is_bare
        || value.is(Role::List) && value.children().count() == 0
        || ["None", "null", "NULL", "nullptr", "nil", "undefined"].contains(&value.text())
}
