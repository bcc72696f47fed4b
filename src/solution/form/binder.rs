//! Writes the turn as the adapter has it: the author's own code, with a value for each variable.

use std::collections::{BTreeSet, HashMap};

use super::plan::{Piece, Plan, Snippet};
use super::survey::Survey;
use super::turn::{Evidence, Turn};
use crate::solution::code::{Effects, Home, Meaning, Node, Role, RoutineId, VariableId};

/// Makes a [`Plan`]. Its methods give `None` where no code can be written.
pub(super) struct Binder<'s, 'a> {
    pub(super) survey: &'s Survey<'a>,
    pub(super) turn: &'s Turn<'a>,
    pub(super) plan: Plan<'a>,
    pub(super) sides: BTreeSet<VariableId>,
    /// The parameters among those that are in pixels, each with the size of a cell.
    pub(super) pixels: HashMap<VariableId, Node<'a>>,
    /// What the routines that the turn calls read and write.
    pub(super) callee_effects: Effects,
    pub(super) objects: Vec<Object<'a>>,
    /// Whether the code that is being written belongs to the set-up.
    pub(super) is_setting_up: bool,
    /// The author's statements that are in the adapter.
    pub(super) replayed: Vec<Node<'a>>,
    /// How many objects wait for the one that is being made, as an argument of theirs.
    pub(super) unfinished: usize,
    /// The code for each variable that has been given a value.
    pub(super) bound: HashMap<VariableId, Snippet>,
    /// How many variables wait for the value that is being looked up.
    pub(super) depth: usize,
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
        let routines = turn.routines(program);
        let at_site = match turn.statements() {
            [] => Vec::from_iter(turn.call()),
            statements => statements.to_vec(),
        };
        let code: Vec<_> =
            at_site.into_iter().flat_map(Node::walk).chain(program.nodes_of(&routines)).collect();

        let mut sides = survey.sides_of_turn(turn, &code);
        let mut pixels = survey.pixel_sides(&sides);
        pixels.retain(|_, cell| survey.first_number(*cell, &[]).is_some());
        sides.extend(pixels.keys());

        let mut callee_effects = program.effects(program.nodes_of(&routines));
        let mut effects = program.effects(code.iter().copied());
        // An empty step names no board, so it is taken to read each one that it could reach.
        if turn.evidence == Evidence::Unfinished
            && program.routines[turn.step].parameters.is_empty()
        {
            callee_effects.reads.extend(survey.boards_at_hand(turn.step));
            effects.reads.extend(&callee_effects.reads);
        }
        Self {
            survey,
            turn,
            sides,
            pixels,
            callee_effects,
            plan: Plan { effects, code, ..Plan::default() },
            objects: Vec::new(),
            is_setting_up: false,
            replayed: turn.statements().to_vec(),
            bound: HashMap::new(),
            unfinished: 0,
            depth: 0,
        }
    }

    pub(super) fn write_turn(&mut self) -> Option<()> {
        let turn = self.turn;
        self.plan.turn = match (turn.statements(), turn.call()) {
            ([], Some(call)) => vec![self.render(call)?],
            ([], None) => {
                let routines = self.survey.in_order(turn.step, turn.other_half).into_iter();
                routines.map(|it| self.call(it)).collect::<Option<_>>()?
            }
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

    /// Whether the adapter may use a variable of its own in the place of this one. That holds for a
    /// local. It holds for a shared board too, or a global object that holds one, unless a function
    /// of the turn uses it or the set-up has yet to make it.
    pub(super) fn is_free(&self, id: VariableId) -> bool {
        let (survey, variable) = (self.survey, &self.survey.program.variables[id]);
        if !variable.is_shared() {
            return true;
        }
        let is_needed_in_set_up =
            self.is_setting_up && !self.bound.contains_key(&id) && survey.is_grid(id);
        if self.callee_effects.uses(id) || is_needed_in_set_up {
            return false;
        }
        survey.is_grid(id) || variable.home == Home::Global && survey.holds_board(id)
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
