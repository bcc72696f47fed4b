//! Writes the turn as the adapter has it: the author's own code, with a value for each variable.

use std::collections::{BTreeSet, HashMap};

use super::names;
use super::plan::{Line, Maker, Piece, Place, Plan, Slot, Snippet};
use super::survey::Survey;
use super::turn::{Evidence, Turn};
use crate::solution::code::{Effects, Home, Meaning, Node, Role, RoutineId, Typing, VariableId};

/// How many variables a value may be looked up through.
const MOST_DEPTH: usize = 8;

/// Its methods give `None` where no code can be written.
pub(super) struct Binder<'s, 'a> {
    pub(super) survey: &'s Survey<'a>,
    pub(super) turn: &'s Turn<'a>,
    pub(super) plan: Plan<'a>,
    pub(super) sides: BTreeSet<VariableId>,
    /// The parameters among those that are in pixels, each with the size of a cell.
    pixels: HashMap<VariableId, Node<'a>>,
    /// What the routines that the turn calls read and write.
    pub(super) inner: Effects,
    pub(super) objects: Vec<Object<'a>>,
    /// Whether the code that is being written belongs to the set-up.
    pub(super) is_setting_up: bool,
    /// The author's statements that are in the adapter.
    pub(super) replayed: Vec<Node<'a>>,
    /// How many objects are being made, one for the other.
    pub(super) unfinished: usize,
    bound: HashMap<VariableId, Snippet>,
    depth: usize,
}

/// An object that the adapter makes.
#[derive(Clone)]
pub(super) struct Object<'a> {
    pub(super) class: &'a str,
    pub(super) name: String,
    pub(super) is_pointer: bool,
}

impl<'s, 'a> Binder<'s, 'a> {
    pub(super) fn new(survey: &'s Survey<'a>, turn: &'s Turn<'a>) -> Self {
        let program = &survey.program;
        let statements = turn.statements();
        let mut reach = program.reach_of(statements);
        reach.extend(program.reach([turn.step]));
        let own = statements.iter().copied().chain(turn.call().filter(|_| statements.is_empty()));
        let code: Vec<_> = own.flat_map(Node::walk).chain(program.nodes_of(&reach)).collect();
        let mut sides = survey.sides(&code);
        sides.extend(survey.forgotten_side(turn.step, &sides));
        sides.extend(survey.sides_by_address(&code, &sides));
        sides.retain(|&it| Some(it) != turn.count);
        let mut pixels = survey.pixel_sides(&sides);
        pixels.retain(|_, cell| survey.first_number(*cell, &[]).is_some());
        sides.extend(pixels.keys());
        let mut inner = program.effects(program.nodes_of(&reach));
        let mut effects = program.effects(code.iter().copied());
        // A step with nothing in it names no board, so it gets those that it could have named.
        if turn.evidence == Evidence::Unfinished
            && program.routines[turn.step].parameters.is_empty()
        {
            inner.reads.extend(survey.boards_at_hand(turn.step));
            effects.reads.extend(&inner.reads);
        }
        Self {
            survey,
            turn,
            sides,
            pixels,
            inner,
            plan: Plan { effects, code, ..Plan::default() },
            objects: Vec::new(),
            is_setting_up: false,
            replayed: statements.to_vec(),
            bound: HashMap::new(),
            unfinished: 0,
            depth: 0,
        }
    }

    pub(super) fn write_turn(&mut self) -> Option<()> {
        let turn = self.turn;
        self.plan.turn = match (turn.statements(), turn.call()) {
            ([], Some(call)) => vec![self.render(call)?],
            ([], None) => vec![self.call(turn.step)?],
            (statements, _) => {
                statements.iter().map(|&it| self.statement(it)).collect::<Option<_>>()?
            }
        };
        Some(())
    }

    pub(super) fn statement(&mut self, statement: Node<'a>) -> Option<Snippet> {
        let targets = statement
            .walk()
            .flat_map(Node::targets)
            .filter_map(|it| self.survey.program.variable_at(it));
        targets.collect::<Vec<_>>().into_iter().for_each(|it| self.note_assignment(it));
        let is_ended = statement.text().ends_with([';', '}']) && !statement.is_call();
        Some(self.render(statement)?.then(if is_ended { "" } else { self.survey.templates.end }))
    }

    /// Python has to be told of each global that a function assigns to.
    pub(super) fn note_assignment(&mut self, id: VariableId) {
        let variable = &self.survey.program.variables[id];
        if variable.home == Home::Global && !self.is_free(id) {
            self.plan.globals.insert(variable.name);
        }
    }

    /// The author's code, with each name as the adapter has to write it.
    pub(super) fn render(&mut self, code: Node<'a>) -> Option<Snippet> {
        let (source, span) = (code.source, code.span());
        let margin = format!("\n{}", source.document.indent(span.start));
        let kept = |from: usize, to: usize| source.at(&(from..to)).replace(&margin, "\n");
        let (mut snippet, mut done, mut arguments) =
            (Snippet::default(), span.start, HashMap::new());
        for node in code.walk() {
            if node.span().start < done {
                continue;
            }
            let replacement = match arguments.remove(&node) {
                Some(argument) => Some(argument),
                None => self.replacement(node)?,
            };
            if let Some(replacement) = replacement {
                snippet = snippet.then(kept(done, node.span().start)).then(replacement);
                done = node.span().end;
            } else if let Some(routine) = self.called_by(node) {
                arguments.extend(self.given_arguments(node, routine)?);
            } else if node.is(Role::Name) {
                self.plan.names.insert(node.text().into());
            }
        }
        Some(snippet.then(kept(done, span.end)))
    }

    fn called_by(&self, node: Node<'a>) -> Option<RoutineId> {
        let program = &self.survey.program;
        if node.is_call() {
            return program.routines_at(node).first().copied();
        }
        // C++'s `Life life(5, 5);`.
        let declared =
            node.parent().filter(|it| node.is(Role::Arguments) && !it.is_call())?.first()?;
        Some(program.construction(program.variable_at(declared)?)?.1)
    }

    /// What stands in the adapter for a node. The inner `None` leaves it as it is.
    fn replacement(&mut self, node: Node<'a>) -> Option<Option<Snippet>> {
        let (survey, program) = (self.survey, &self.survey.program);
        let object = node.parts().next().filter(|_| node.is(Role::Member));
        let is_own_member = object.is_none_or(|it| program.meaning(it) == Some(&Meaning::This));
        Some(match program.meaning(node) {
            _ if node.is_call() => None,
            Some(&Meaning::Variable(variable)) if is_own_member || self.is_free(variable) => {
                Some(self.variable(variable)?)
            }
            Some(Meaning::Routines(routines)) if is_own_member => {
                Some(self.callee(routines[0])?.into())
            }
            Some(&Meaning::Type(class)) => Some(survey.qualified(program.types[class].name).into()),
            Some(Meaning::This) => {
                let object = self.object_of(program.routines[program.owner(node)].class?)?;
                Some(self.value_of(&object).into())
            }
            _ => None,
        })
    }

    /// Whether a variable only takes a board or an object to the turn, so that the adapter can
    /// have one of its own in its place.
    pub(super) fn is_free(&self, id: VariableId) -> bool {
        let variable = &self.survey.program.variables[id];
        let is_needed_in_set_up =
            self.is_setting_up && !self.bound.contains_key(&id) && self.survey.is_grid(id);
        !variable.is_shared()
            || !self.inner.uses(id)
                && !is_needed_in_set_up
                && (variable.home == Home::Global && self.survey.holds_board(id)
                    || self.survey.is_grid(id))
    }

    /// The arguments of an author's call that the adapter changes.
    fn given_arguments(
        &mut self,
        call: Node<'a>,
        routine: RoutineId,
    ) -> Option<Vec<(Node<'a>, Snippet)>> {
        let (survey, program) = (self.survey, &self.survey.program);
        let given = program.arguments(call, routine);
        let is_replaced = |&&(parameter, argument): &&(VariableId, Node<'a>)| {
            let is_constant = program.number(argument).is_some();
            let is_variable =
                program.variable_at(argument).is_some_and(|it| self.sides.contains(&it));
            let is_measured = argument.walk().any(|it| survey.is_board(it) && survey.is_place(it));
            self.sides.contains(&parameter)
                && (self.is_setting_up
                    || !is_measured && (!is_variable || is_constant && self.is_shared(argument)))
        };
        let sides: Vec<_> = given.iter().filter(is_replaced).map(|it| it.0).collect();
        let mut slots = self.slots(&sides, &given);
        let mut changed = Vec::new();
        for &(parameter, argument) in &given {
            let takes_board = survey.holds_board(parameter) || self.is_only_board(parameter);
            let snippet = match slots.remove(&parameter) {
                Some(slot) => slot,
                None if Some(parameter) == self.turn.count => Snippet(vec![Piece::Generations]),
                None if takes_board
                    && (self.is_setting_up && !self.is_bound(argument)
                        || !survey.is_place(argument)) =>
                {
                    self.new_board(parameter, Some(argument))?
                }
                None if !takes_board && survey.needs_input(&survey.all_nodes(&[argument])) => {
                    self.made_up(parameter)?
                }
                None => self.render(argument)?,
            };
            changed.push((argument, snippet));
        }
        if routine == self.turn.step {
            self.plan.arguments = changed.iter().map(|(_, snippet)| snippet.clone()).collect();
        }
        if program.routines[routine].is_constructor || self.is_setting_up {
            self.plan.set_up_routines.extend(program.reach([routine]));
        }
        Some(changed)
    }

    fn is_shared(&self, value: Node<'a>) -> bool {
        self.survey
            .program
            .variable_at(value)
            .is_some_and(|it| self.survey.program.variables[it].is_shared())
    }

    fn is_bound(&self, value: Node<'a>) -> bool {
        let variable = self.survey.program.variable_at(value);
        variable.is_some_and(|it| {
            self.bound.contains_key(&it) || !self.is_free(it) && self.inner.uses(it)
        })
    }

    /// A stub shows nothing of what its parameter is. It must be the board, if nothing else is.
    fn is_only_board(&self, parameter: VariableId) -> bool {
        let (survey, step) = (self.survey, &self.survey.program.routines[self.turn.step]);
        let mut others = step
            .parameters
            .iter()
            .copied()
            .chain(self.inner.used().filter(|&it| survey.program.variables[it].is_shared()));
        let is_plain = |it: &&VariableId| !self.sides.contains(it) && Some(**it) != self.turn.count;
        !survey.program.is_typed()
            && step.parameters.iter().find(is_plain) == Some(&parameter)
            && !others.any(|it| survey.holds_board(it))
    }

    /// A call that the author's code does not have, with an argument for each parameter.
    pub(super) fn call(&mut self, routine: RoutineId) -> Option<Snippet> {
        let callee = self.callee(routine)?;
        let arguments = self.new_arguments(routine)?;
        if routine == self.turn.step {
            self.plan.arguments = arguments.clone();
        }
        Some(Snippet::from(callee).then("(").then(Snippet::list(arguments)).then(")"))
    }

    pub(super) fn new_arguments(&mut self, id: RoutineId) -> Option<Vec<Snippet>> {
        let (survey, routine) = (self.survey, &self.survey.program.routines[id]);
        let is_side = |it: &VariableId| self.sides.contains(it);
        let is_wanted = |it: &VariableId| is_side(it) || Some(*it) == self.turn.count;
        let has_sides = routine.parameters.iter().any(is_side);
        let first_board = routine.parameters.iter().position(|&it| survey.holds_board(it));
        let last_wanted = routine.parameters.iter().rposition(is_wanted);
        let count = first_board
            .filter(|_| !has_sides || !self.is_setting_up)
            .max(last_wanted)
            .map_or(0, |it| it + 1);
        let parameters = &routine.parameters[..count.max(routine.required())];
        let sides: Vec<_> = parameters.iter().copied().filter(is_side).collect();
        let mut slots = self.slots(&sides, &[]);
        if self.is_setting_up {
            self.plan.set_up_routines.extend(survey.program.reach([id]));
        }
        let argument = |&parameter: &VariableId| match slots.remove(&parameter) {
            Some(slot) => Some(slot),
            None if Some(parameter) == self.turn.count => Some(Snippet(vec![Piece::Generations])),
            None if survey.holds_board(parameter) || self.is_only_board(parameter) => {
                self.new_board(parameter, None)
            }
            None => self.scalar(parameter),
        };
        parameters.iter().map(argument).collect()
    }

    /// One group of slots, for at most two of these parameters, or for one that takes a pair.
    /// `given` has the arguments of the author's call, if there is one.
    fn slots(
        &mut self,
        sides: &[VariableId],
        given: &[(VariableId, Node<'a>)],
    ) -> HashMap<VariableId, Snippet> {
        let (survey, group) = (self.survey, self.plan.groups().max(1));
        if let Some(&pair) = sides.iter().find(|&&it| survey.is_pair(it)) {
            let two =
                Snippet::list(vec![self.slot(group, pair, given), self.slot(group, pair, given)]);
            let is_python = survey.program.typing() == Typing::Undeclared;
            return HashMap::from([(
                pair,
                two.within(if is_python { "({two})" } else { "[{two}]" }, "two"),
            )]);
        }
        let mut sides = sides.to_vec();
        sides.sort_by_key(|&side| names::axis(survey.name(side)).is_none());
        sides.into_iter().take(2).map(|side| (side, self.slot(group, side, given))).collect()
    }

    /// Group 0 is that of the variables.
    pub(super) fn slot(
        &mut self,
        group: usize,
        side: VariableId,
        given: &[(VariableId, Node<'a>)],
    ) -> Snippet {
        let (survey, variable) = (self.survey, &self.survey.program.variables[side]);
        let cell = self
            .pixels
            .get(&side)
            .and_then(|&cell| survey.first_number(cell, given))
            .filter(|it| *it > 0);
        let own = survey.first_number(variable.node, given).map(|own| own / cell.unwrap_or(1));
        let own = own.and_then(|own| usize::try_from(own).ok());
        self.plan.slots.push(Slot {
            group,
            kind: variable.kind.clone(),
            axis: names::axis(variable.name),
            own,
        });
        let slot = Snippet(vec![Piece::Side(self.plan.slots.len() - 1)]);
        slot.then(cell.map(|cell| format!(" * {cell}")).unwrap_or_default())
    }

    /// A grid or an object for a parameter. `argument` is what the author's call has there.
    fn new_board(&mut self, parameter: VariableId, argument: Option<Node<'a>>) -> Option<Snippet> {
        let program = &self.survey.program;
        let Some(class) = program.class_of_variable(parameter).or(self.class_by_members(parameter))
        else {
            return Some(self.new_grid(parameter));
        };
        let object = match self.is_setting_up {
            true => self.object_of(class)?,
            false => self.new_object(class, argument.and_then(|it| self.origin(it)))?,
        };
        Some(self.passed(parameter, &object.name, object.is_pointer).into())
    }

    /// The class whose fields the code uses on a parameter that has no type.
    fn class_by_members(&self, parameter: VariableId) -> Option<&'a str> {
        let flows = &self.survey.flows;
        flows.uses(flows.of_variable(parameter)).class.filter(|&it| self.survey.has_board(it, 0))
    }

    fn new_grid(&mut self, variable: VariableId) -> Snippet {
        let name = self.new_name(self.survey.name(variable));
        let maker = if self.is_setting_up { Maker::ForSetUp } else { Maker::ForTurn };
        self.plan.set_up.push(Line::Grid(self.plan.places.len(), name.clone()));
        self.plan.places.push(Place { variable, path: name.clone(), maker, within: None });
        let is_address = self.survey.program.variables[variable].kind.starts_with('*');
        format!(
            "{}{name}",
            if is_address { "&" } else { self.survey.program.variables[variable].passing }
        )
        .into()
    }

    /// An object as a variable wants it: by its address, by reference, or as it is.
    pub(super) fn passed(&self, variable: VariableId, name: &str, is_pointer: bool) -> String {
        let variable = &self.survey.program.variables[variable];
        let by_value =
            || variable.values.iter().any(|it| it.is(Role::Operation) && it.sign() == "&");
        let wants_pointer = variable.kind.contains('*')
            || variable.kind.contains("_ptr<")
            || variable.kind.is_empty() && (is_pointer || by_value());
        match (wants_pointer, is_pointer) {
            (true, false) => format!("&{name}"),
            (false, true) => format!("*{name}"),
            _ => format!("{}{name}", variable.passing),
        }
    }

    /// A variable of the author's code, as the adapter has it.
    pub(super) fn variable(&mut self, id: VariableId) -> Option<Snippet> {
        if let Some(bound) = self.bound.get(&id) {
            return Some(bound.clone());
        }
        if !self.is_free(id) {
            return self.shared(id).map(Into::into);
        }
        if self.depth > MOST_DEPTH {
            return None;
        }
        self.depth += 1;
        let bound = self.bind(id);
        self.depth -= 1;
        self.bound.insert(id, bound.clone()?);
        bound
    }

    fn bind(&mut self, id: VariableId) -> Option<Snippet> {
        let (survey, variable) = (self.survey, &self.survey.program.variables[id]);
        let is_declared_here = self.replayed.iter().any(|it| it.encloses(variable.node));
        let is_carried_over =
            survey.program.typing() == Typing::Undeclared && self.is_read_first(id);
        if is_declared_here && !is_carried_over {
            self.plan.names.insert(variable.name.into());
            return Some(variable.name.into());
        }
        if let Some(class) = survey.program.class_of_variable(id).filter(|_| survey.holds_board(id))
        {
            return self.bind_object(id, class);
        }
        if survey.is_grid(id) || self.is_given_as_board(id) {
            return self.copy_of_board(id).or_else(|| Some(self.local_grid(id)));
        }
        if self.sides.contains(&id) {
            return Some(self.slot(0, id, &[]));
        }
        let is_changed = survey
            .program
            .effects(self.replayed.iter().flat_map(|it| it.walk()))
            .writes
            .contains(&id);
        match is_changed || variable.is_counted && !self.is_setting_up {
            true => self.declare_number(id),
            false => self.scalar(id),
        }
    }

    fn local_grid(&mut self, id: VariableId) -> Snippet {
        let passed = self.new_grid(id);
        // C#'s `ref` belongs to a call, and the author's call has it already.
        match self.survey.program.variables[id].passing {
            "ref " => self.plan.places[self.plan.places.len() - 1].path.clone().into(),
            _ => bracketed(passed),
        }
    }

    /// Whether the turn reads a variable before it first assigns to it.
    fn is_read_first(&self, id: VariableId) -> bool {
        let program = &self.survey.program;
        let first = self.replayed.iter().find(|it| program.variables_in(**it).any(|it| it == id));
        let effects = first.filter(|it| !it.is_loop()).map(|it| program.effects(it.walk()));
        effects.is_some_and(|it| it.reads.contains(&id) || it.measures.contains(&id))
    }

    fn is_given_as_board(&self, id: VariableId) -> bool {
        let program = &self.survey.program;
        let given = self
            .turn
            .call()
            .map(|call| program.arguments(call, self.turn.step))
            .unwrap_or_default();
        given.into_iter().any(|(parameter, it)| {
            program.variable_at(it) == Some(id) && self.is_only_board(parameter)
        })
    }

    /// A second board that the author's program starts from the first, as in `old = grid[:]`.
    fn copy_of_board(&mut self, id: VariableId) -> Option<Snippet> {
        let (survey, program) = (self.survey, &self.survey.program);
        let in_turn: Vec<_> =
            self.turn.statements().iter().flat_map(|&it| program.variables_in(it)).collect();
        let is_copy = |value: &&Node<'a>| {
            let mut others =
                program.variables_in(**value).filter(|&it| it != id && survey.is_grid(it));
            !self.replayed.iter().any(|it| it.encloses(**value))
                && !value.is(Role::Arguments)
                && others.any(|it| in_turn.contains(&it))
        };
        let value = *program.variables[id]
            .initial
            .iter()
            .chain(program.variables[id].values.first())
            .find(is_copy)?;
        let value = self.render(value)?;
        let name = self.declare(id, value);
        self.plan.places.push(Place {
            variable: id,
            path: name.clone(),
            maker: Maker::Author,
            within: None,
        });
        Some(name.into())
    }

    /// A counter that the turn's own statements use.
    fn declare_number(&mut self, id: VariableId) -> Option<Snippet> {
        let variable = &self.survey.program.variables[id];
        let first =
            variable.values.first().filter(|it| self.survey.program.literal(**it).is_some());
        let value = match first {
            Some(value) => value.text().into(),
            None => self.survey.templates.made_up(&variable.kind).map(|it| it.replace('1', "0"))?,
        };
        Some(self.declare(id, value.into()).into())
    }

    pub(super) fn declare(&mut self, id: VariableId, value: Snippet) -> String {
        let name = self.new_name(self.survey.name(id));
        let kind = self.survey.written_kind(self.survey.inferred_kind(id));
        let template = self.survey.templates.declaration(&name, &kind);
        self.plan.set_up.push(Line::Code(value.within(&template, "value")));
        name
    }

    /// The value that the author's program gives a plain variable, or else one that is made up.
    fn scalar(&mut self, id: VariableId) -> Option<Snippet> {
        let (survey, variable) = (self.survey, &self.survey.program.variables[id]);
        let is_known = |value: &&Node<'a>| {
            // C's `{1, 2}` and C++'s `(1, 2)` can stand only in a declaration.
            let is_initialiser =
                value.is(Role::Arguments) || value.is(Role::List) && survey.program.is_typed();
            !is_initialiser && !survey.needs_input(&survey.all_nodes(&[**value]))
        };
        let value = variable.values.first().filter(is_known).copied();
        let was_setting_up = std::mem::replace(&mut self.is_setting_up, true);
        let known = value.and_then(|value| self.render(value));
        self.is_setting_up = was_setting_up;
        let is_counter = variable.node.ancestors().take(2).any(|it| it.is(Role::Each));
        match known {
            Some(known) if value.is_some_and(|it| it.is(Role::Operation)) => {
                Some(Snippet::from("(").then(known).then(")"))
            }
            Some(known) => Some(known),
            None if is_counter => Some("0".into()),
            None => self.made_up(id),
        }
    }

    pub(super) fn made_up(&mut self, id: VariableId) -> Option<Snippet> {
        let (program, variable) = (&self.survey.program, &self.survey.program.variables[id]);
        // The value of a parameter that is never used cannot be why a step fails.
        self.plan.is_made_up |= match variable.home {
            Home::Parameter(routine) => {
                let mut nodes = program.routines[routine].nodes.iter();
                nodes.any(|&it| it != variable.node && program.variable_at(it) == Some(id))
            }
            _ => true,
        };
        let stand_in = self.survey.templates.stand_in.map(|it| it.replace("{name}", variable.name));
        stand_in.or_else(|| self.survey.templates.made_up(&variable.kind)).map(Into::into)
    }

    /// A name for a variable of the adapter's, which hides nothing that the adapter uses.
    pub(super) fn new_name(&mut self, wanted: &str) -> String {
        let program = &self.survey.program;
        let mut name = wanted.trim_start_matches(['#', '_']).to_owned();
        while name.is_empty() || self.plan.names.contains(&name) || program.hides(&name) {
            name.push('_');
        }
        self.plan.names.insert(name.clone());
        name
    }
}

/// `&mut grid` has to be in brackets wherever `grid` stood.
pub(super) fn bracketed(value: Snippet) -> Snippet {
    match value.0.first() {
        Some(Piece::Code(code)) if code.starts_with(['&', '*']) => {
            Snippet::from("(").then(value).then(")")
        }
        _ => value,
    }
}
