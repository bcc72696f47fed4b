//! Gives a value to each variable that the author's statements name.

use super::binder::{Binder, bracketed};
use super::plan::{Line, Maker, Place, Snippet};
use crate::solution::code::{Home, Node, Role, Typing, VariableId};

/// How many variables a value may be looked up through.
const MOST_DEPTH: usize = 8;

impl<'a> Binder<'_, 'a> {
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
            // A local that hides a global, as where `global` is forgotten, stays a variable apart.
            if !variable.is_shared() && survey.program.hides(variable.name) {
                return Some(self.new_name(variable.name).into());
            }
            self.plan.names.insert(variable.name.into());
            return Some(variable.name.into());
        }
        if let Some(class) = survey.program.class_of_variable(id).filter(|_| survey.holds_board(id))
        {
            return self.bind_object(id, class);
        }
        if survey.is_grid(id) || self.is_given_as_board(id) {
            let authors = self.copy_of_board(id).or_else(|| self.board_of_one_row(id));
            return authors.or_else(|| Some(self.local_grid(id)));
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
        Some(self.authors_grid(id, value))
    }

    /// A board that its author makes of one row many times. A sound one in its place would hide that.
    fn board_of_one_row(&mut self, id: VariableId) -> Option<Snippet> {
        let value = self.survey.shared_rows(id, self.turn)?;
        let was_setting_up = std::mem::replace(&mut self.is_setting_up, true);
        let value = self.render(value);
        self.is_setting_up = was_setting_up;
        Some(self.authors_grid(id, value?))
    }

    fn authors_grid(&mut self, id: VariableId, value: Snippet) -> Snippet {
        let name = self.declare(id, value);
        self.plan.places.push(Place {
            variable: id,
            path: name.clone(),
            maker: Maker::Author,
            within: None,
        });
        name.into()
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
        let name = self.declare(id, value.into());
        // Go refuses a variable that is never read.
        if self.survey.program.is_typed() && !self.plan.effects.reads.contains(&id) {
            self.assign(id, &name, name.clone().into());
        }
        Some(name.into())
    }

    pub(super) fn declare(&mut self, id: VariableId, value: Snippet) -> String {
        let name = self.new_name(self.survey.name(id));
        let kind = self.survey.written_kind(self.survey.inferred_kind(id));
        let template = self.survey.templates.declaration(&name, &kind);
        self.plan.set_up.push(Line::Code(value.within(&template, "value")));
        name
    }

    /// The value that the author's program gives a plain variable, or else one that is made up.
    pub(super) fn scalar(&mut self, id: VariableId) -> Option<Snippet> {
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
}
