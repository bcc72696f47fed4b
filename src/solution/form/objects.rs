//! Makes the author's objects, with the author's own constructor and arguments.

use super::binder::{Binder, Object, bracketed};
use super::plan::{Line, Snippet};
use crate::solution::code::{Home, Node, Role, RoutineId, VariableId};

/// The most objects that an adapter makes. It ends a circle of constructors that need each other.
const MOST_OBJECTS: usize = 4;

impl<'a> Binder<'_, 'a> {
    /// The adapter's object of a class. It is made when it is first needed.
    pub(super) fn object_of(&mut self, class: &'a str) -> Option<Object<'a>> {
        let program = &self.survey.program;
        if let Some(object) =
            self.objects.iter().find(|it| program.lineage(it.class).contains(&class))
        {
            return Some(object.clone());
        }
        let constructors = program.constructors(class).into_iter();
        let mentions = constructors.flat_map(|it| &program.routines[it].mentions);
        let calls = mentions.filter_map(|&it| match program.variable_at(it) {
            Some(declared) => program.construction(declared).map(|(arguments, _)| arguments),
            None => it.is_call().then_some(it),
        });
        // The step itself may make the object of the next generation, and `super().__init__()`
        // makes none.
        let is_outside = |call: &Node<'a>| {
            !self.plan.code.contains(call)
                && call.callee_name() != "__init__"
                && program.class_of(*call).is_none_or(|it| it == class)
        };
        let origin = calls
            .take(MOST_OBJECTS * 4)
            .filter(is_outside)
            .min_by_key(|&it| !self.survey.live.contains(&program.owner(it)));
        self.new_object(class, origin)
    }

    pub(super) fn bind_object(&mut self, id: VariableId, class: &'a str) -> Option<Snippet> {
        let program = &self.survey.program;
        let is_known = self.is_setting_up && self.objects.iter().any(|it| it.class == class);
        let object = match is_known {
            true => self.object_of(class)?,
            false => {
                let origin = program.variables[id].values.iter().find_map(|&it| self.origin(it));
                self.new_object(class, origin)?
            }
        };
        let passed = self.passed(id, &object.name, object.is_pointer);
        // The author's code may assign to its pointer, so `&life` has to be in a variable.
        match passed.starts_with('&') && program.variables[id].passing.is_empty() {
            true => Some(self.declare(id, passed.into()).into()),
            false => Some(bracketed(passed.into())),
        }
    }

    /// The call of a constructor or a factory that a value comes from.
    pub(super) fn origin(&self, value: Node<'a>) -> Option<Node<'a>> {
        let program = &self.survey.program;
        let earlier = |value: &Node<'a>| {
            program.variables[program.variable_at(*value)?].values.first().copied()
        };
        let value = std::iter::successors(Some(value), earlier).take(6).last()?.plain();
        let is_made =
            value.is(Role::Arguments) || value.is_call() && !program.routines_at(value).is_empty();
        (is_made && !self.survey.calls(value, self.turn.step)).then_some(value)
    }

    pub(super) fn new_object(
        &mut self,
        class: &'a str,
        origin: Option<Node<'a>>,
    ) -> Option<Object<'a>> {
        if self.objects.len() + self.unfinished > MOST_OBJECTS {
            return None;
        }
        let was_setting_up = std::mem::replace(&mut self.is_setting_up, true);
        self.unfinished += 1;
        let object = self.construct(class, origin);
        self.unfinished -= 1;
        self.is_setting_up = was_setting_up;
        self.objects.extend(object.clone());
        object
    }

    fn construct(&mut self, class: &'a str, origin: Option<Node<'a>>) -> Option<Object<'a>> {
        let (survey, program) = (self.survey, &self.survey.program);
        let (name, kind) = (self.new_name("life"), survey.written_class(class));
        let declared = survey.templates.declaration(&name, &kind);
        let constructed =
            survey.templates.construct.replace("{name}", &name).replace("{type}", &kind);
        let maker = self.maker(class);
        // The author's own call may read a file, where another constructor needs none.
        let reads = |call: Node<'a>| {
            survey.needs_input(
                &program
                    .nodes_of(&program.reach(program.routines_at(call).iter().copied()))
                    .collect::<Vec<_>>(),
            )
        };
        let origin = origin.filter(|&call| maker.is_none() || !reads(call));
        let returns_pointer = |routine: RoutineId| program.routines[routine].result.contains('*');
        let (line, is_pointer) = match (origin, maker) {
            (Some(arguments), _) if arguments.is(Role::Arguments) => {
                let call = self.render(arguments)?;
                (Snippet::from(kind).then(call).within(&declared, "value"), false)
            }
            (Some(call), _) => {
                let is_new = call.is(Role::New) && survey.templates.pointee.is_some();
                let is_pointer = is_new || returns_pointer(program.routines_at(call)[0]);
                (self.render(call)?.within(&declared, "value"), is_pointer)
            }
            (None, Some(constructor)) if program.routines[constructor].is_constructor => (
                Snippet::list(self.new_arguments(constructor)?).within(&constructed, "arguments"),
                false,
            ),
            (None, Some(factory)) => {
                (self.call(factory)?.within(&declared, "value"), returns_pointer(factory))
            }
            (None, None) => (self.plain_struct(class, &constructed)?, false),
        };
        self.plan.set_up.push(Line::Code(line));
        Some(Object { class, name, is_pointer })
    }

    /// The constructor, or else the function that returns such an object, that asks for the least
    /// beside a size or a board.
    fn maker(&self, class: &'a str) -> Option<RoutineId> {
        let (survey, program) = (self.survey, &self.survey.program);
        let is_factory = |&id: &RoutineId| {
            let routine = &program.routines[id];
            let takes_own =
                routine.parameters.iter().any(|&it| program.class_of_variable(it) == Some(class));
            routine.is_static
                && !takes_own
                && program.class_of_kind(&routine.result) == Some(class)
                && !survey.needs_input(&survey.nodes_of_call(id))
        };
        let mut makers = program.constructors(class);
        if makers.is_empty() {
            makers.extend(program.routine_ids().filter(is_factory));
        }
        makers.into_iter().min_by_key(|&id| {
            let routine = &program.routines[id];
            let is_size = |it: &&VariableId| self.sides.contains(it) || survey.is_grid(**it);
            let others =
                routine.parameters[..routine.required()].iter().filter(|it| !is_size(it)).count();
            let sides = routine.parameters.iter().filter(|it| self.sides.contains(it)).count();
            let is_sized = routine.parameters.iter().any(|it| is_size(&it));
            (survey.needs_input(&survey.nodes_of_call(id)), !is_sized, others, 2 - sides.min(2))
        })
    }

    /// An object of a type with no constructor. Its sides and boards are set later.
    fn plain_struct(&mut self, class: &'a str, constructed: &str) -> Option<Snippet> {
        let Some(blank) = self.survey.templates.blank_field else {
            return Some(constructed.replace("{arguments}", "").into());
        };
        let fields = self.survey.program.fields(class).into_iter();
        let fields: Vec<_> =
            fields.map(|it| blank.replace("{name}", self.survey.name(it))).collect();
        Some(constructed.replace("{arguments}", &fields.join(", ")).into())
    }

    /// An object itself, even if the adapter has a pointer to it.
    pub(super) fn value_of(&self, object: &Object<'a>) -> String {
        self.pointee(&object.name, object.is_pointer)
    }

    pub(super) fn pointee(&self, path: &str, is_pointer: bool) -> String {
        match self.survey.templates.pointee.filter(|_| is_pointer) {
            Some(pointee) => pointee.replace("{value}", path),
            None => path.into(),
        }
    }

    /// A function or a method, as the adapter calls it.
    pub(super) fn callee(&mut self, id: RoutineId) -> Option<String> {
        let (templates, routine) = (self.survey.templates, &self.survey.program.routines[id]);
        match routine.class.filter(|_| !routine.is_static) {
            Some(class) => {
                let object = self.object_of(class)?;
                Some(self.value_of(&object) + &(templates.member)(class, routine.name))
            }
            None => {
                let owners = routine.function?.owners.iter().map(|owner| &*owner.name);
                Some(owners.chain([routine.name]).collect::<Vec<_>>().join(templates.scope))
            }
        }
    }

    /// A global or a field, as the adapter reaches it.
    pub(super) fn shared(&mut self, id: VariableId) -> Option<String> {
        let (survey, variable) = (self.survey, &self.survey.program.variables[id]);
        match variable.home {
            Home::Field(class) if survey.program.is_enum_member(id) => Some(
                survey
                    .templates
                    .choice
                    .replace("{type}", &survey.qualified(class))
                    .replace("{name}", variable.name),
            ),
            Home::Field(class) if variable.is_static => {
                let member = (survey.templates.member)(class, variable.name).replacen(
                    '.',
                    survey.templates.scope,
                    1,
                );
                Some(survey.qualified(class) + &member)
            }
            Home::Field(class) => {
                let object = self.object_of(class)?;
                Some(self.value_of(&object) + &(survey.templates.member)(class, variable.name))
            }
            _ => Some(survey.scoped(variable.name, variable.node)),
        }
    }
}
