//! The globals and fields that the turn uses, and what the adapter does for those that the author's
//! set-up leaves without a value.

use super::binder::Binder;
use super::plan::{Line, Maker, Place, Snippet};
use super::storage::MOST_NESTING;
use super::survey::Survey;
use super::turn::Turn;
use crate::solution::code::{Effects, Home, Node, Role, RoutineId, VariableId};
use crate::text::regex;
use std::collections::{BTreeSet, HashMap};

/// A global or a field that the turn uses, as the adapter reaches it.
pub(super) struct State<'a> {
    pub(super) variable: VariableId,
    path: String,
    /// For a field: the class of the outermost object, and the path from it, such as `.world.cells`.
    within: Option<(&'a str, String)>,
}

impl<'a> Binder<'_, 'a> {
    /// The globals and fields that the turn uses.
    pub(super) fn state(&mut self) -> Option<Vec<State<'a>>> {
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

    /// Adds the fields of `class` that the turn uses. `object` is the code for the outermost object,
    /// `outermost` is its class, and `way_in` is the path from it to this one, such as `.world`.
    fn add_fields(
        &self,
        state: &mut Vec<State<'a>>,
        object: &str,
        (outermost, way_in): (&'a str, &str),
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
            let member = format!("{}{}", way_in, (survey.templates.member)(owner, field.name));
            let path = format!("{object}{member}");
            match program.class_of_variable(id).filter(|it| depth < MOST_NESTING && *it != class) {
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
                    self.add_fields(state, object, (outermost, &member), inner, depth + 1)
                }
                None => {}
            }
            state.push(State { variable: id, path, within: Some((outermost, member)) });
        }
    }

    pub(super) fn assign(&mut self, variable: VariableId, path: &str, value: Snippet) {
        self.note_assignment(variable);
        let line = Snippet::from(format!("{path} = ")).then(value).then(self.survey.templates.end);
        self.plan.set_up.push(Line::Code(line));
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

    /// Sets the sides that the author's program gets from a prompt, a file or a window.
    pub(super) fn set_sides(&mut self, state: &[State<'a>], statements: &[Node<'a>]) {
        let calls: Vec<_> =
            statements.iter().flat_map(|it| it.walk()).filter(|it| it.is_call()).collect();
        let written = self.set_up_effects(&calls).writes;
        let mut slots = HashMap::new();
        for part in state {
            let id = part.variable;
            if !self.sides.contains(&id) || written.contains(&id) || !self.may_set_side(id) {
                continue;
            }
            let slot = slots.entry(id).or_insert_with(|| self.slot(0, id, &[])).clone();
            self.assign(id, &part.path, slot);
            // A global is set first, since a constructor may read it.
            if part.within.is_none() {
                self.plan.set_up.rotate_right(1);
            }
        }
    }

    /// The adapter sets no constant, and no field that the author's code forgets to set.
    fn may_set_side(&self, id: VariableId) -> bool {
        let (program, variable) = (&self.survey.program, &self.survey.program.variables[id]);
        let class = match variable.home {
            Home::Field(class) if !variable.is_static => Some(class),
            _ => None,
        };
        let has_constructor = class.is_some_and(|it| !program.constructors(it).is_empty());
        // In C, a plain function makes the object.
        let has_maker = class.is_some() && !self.plan.set_up_routines.is_empty();
        let is_forgotten =
            (has_constructor || has_maker) && variable.values.is_empty() && !variable.is_counted;
        let keeps_first_value =
            variable.initial.is_some() && (program.constant(id).is_some() || has_constructor);
        let is_constant = variable.is_constant && program.is_typed();
        !is_forgotten && !keeps_first_value && !is_constant
    }

    /// Adds a place for a board. With `may_add`, the adapter sees to it that the board is made.
    pub(super) fn add_board(&mut self, part: State<'a>, may_add: bool) -> Option<()> {
        let State { variable: id, path, .. } = &part;
        let is_missing = self.is_missing(&part, may_add);
        let mut maker = Maker::Author;
        if let Some(routine) = self.maker_of(*id).filter(|_| is_missing) {
            let call = self.call(routine)?.then(self.survey.templates.end);
            self.plan.set_up.push(Line::Code(call));
        } else if is_missing || self.is_demo_board(*id) {
            let name = self.new_name(self.survey.name(*id));
            self.plan.set_up.push(Line::Grid(self.plan.places.len(), name.clone()));
            self.assign(*id, path, name.into());
            maker = Maker::Adapter;
        }
        let State { variable, path, within } = part;
        self.plan.places.push(Place { variable, path, maker, within });
        Some(())
    }

    /// Whether a board is still to be made. One that its constructor forgets is the author's
    /// mistake, and is left as it is.
    fn is_missing(&self, part: &State<'a>, may_add: bool) -> bool {
        let (survey, id) = (self.survey, part.variable);
        if self.is_made(part) {
            return false;
        }
        let has_no_constructor =
            |(class, _): &(&'a str, String)| survey.program.constructors(class).is_empty();
        let is_in_plain_struct = part.within.as_ref().is_some_and(has_no_constructor)
            && self.plan.set_up_routines.is_empty()
            && self.maker_of(id).is_none();
        is_in_plain_struct || may_add && !survey.is_forgotten(id, self.turn)
    }

    /// Whether a board exists without the adapter's help.
    fn is_made(&self, part: &State<'a>) -> bool {
        let (program, id) = (&self.survey.program, part.variable);
        let variable = &program.variables[id];
        let is_sized_array =
            regex!(r"\[[^\],]|;|^array<").is_match(&variable.kind) && !variable.kind.contains('*');
        let has_first_value = variable.initial.is_some_and(|it| !is_empty(it))
            && (program.is_typed() || part.within.is_some());
        is_sized_array
            || has_first_value
            || self.is_made_by_turn(id)
            || self.set_up_effects(self.replayed_set_up()).makes.contains(&id)
            || self.is_cache(id)
    }

    /// Whether the turn makes a global before any use of it, as JavaScript's `next = []` does where
    /// nothing declares `next`.
    fn is_made_by_turn(&self, id: VariableId) -> bool {
        let (program, variable) = (&self.survey.program, &self.survey.program.variables[id]);
        let mut uses = self.plan.code.iter().filter(|&&it| program.variable_at(it) == Some(id));
        let is_made_anew =
            |(_, value): &(Node<'a>, Node<'a>)| !program.effects_of(&[*value]).uses(id);
        variable.home == Home::Global
            && uses.next() == Some(&variable.node)
            && variable.statement.assigned().first().is_some_and(is_made_anew)
    }

    /// The author's statements that are in the set-up so far.
    fn replayed_set_up(&self) -> &[Node<'a>] {
        &self.replayed[self.turn.statements().len()..]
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

    /// Whether the constructor that runs makes only a sample board, and another reads the real size
    /// from a file or a prompt. The adapter can then make the board, if a type says what it is.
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
    pub(super) fn add_opaque_boards(&mut self, state: &[State<'a>]) {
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
        let in_turn = self.turn.routines(program);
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
    pub(super) fn add_value(&mut self, part: &State<'a>) -> Option<()> {
        let (program, variable) =
            (&self.survey.program, &self.survey.program.variables[part.variable]);
        let is_set = variable.initial.is_some()
            || self.is_made_by_turn(part.variable)
            || self.set_up_effects(self.replayed_set_up()).writes.contains(&part.variable);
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
    pub(super) fn is_forgotten(&self, id: VariableId, turn: &Turn<'a>) -> bool {
        let (program, field) = (&self.program, &self.program.variables[id]);
        let Home::Field(class) = field.home else { return false };
        let mut in_turn = turn.routines(program);
        // The loop around the call may store the next board, which gives it no first value.
        in_turn.extend(turn.call().map(|call| program.owner(call)));
        let others: BTreeSet<_> =
            program.routine_ids().filter(|it| !in_turn.contains(it)).collect();
        !program.constructors(class).is_empty()
            && !field.is_counted
            && !program.effects(program.nodes_of(&others)).makes.contains(&id)
    }
}

/// Whether a value is nothing, or a list with nothing in it.
pub(super) fn is_empty(value: Node<'_>) -> bool {
    let value = value.plain();
    let is_bare = value.is_call()
        && value.arguments().is_empty()
        && ["list", "Array"].contains(&value.callee_name());
    is_bare
        || value.is(Role::List) && value.children().count() == 0
        || ["None", "null", "NULL", "nullptr", "nil", "undefined"].contains(&value.text())
}
