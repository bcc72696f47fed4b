//! Ties each name, member and call to the definition that it means.

use super::{Home, MOST_DEPTH, Meaning, Program, RoutineId, TypeKind, VariableId, library};
use crate::solution::code::{Node, Role, Typing, encloses};

/// How many of a variable's values are asked for its class.
const MOST_VALUES: usize = 4;
/// How many methods a call may mean, where the class of its object is not known.
const MOST_CANDIDATES: usize = 8;

/// What is known of the object in `object.name`.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Object<'a> {
    Of(&'a str),
    /// Another of the author's files.
    Module,
    /// Something of a library's.
    Foreign,
    Unknown,
}

impl<'a> Program<'a> {
    pub(super) fn link(&mut self) {
        // A member's meaning rests on its object's values, and those on the meanings of calls.
        // So the second round knows the class of a parameter, and of what a function returns.
        for _ in 0..2 {
            self.resolve_all();
            self.record_values();
        }
        self.record_changes();
        self.record_mentions();
    }

    fn resolve_all(&mut self) {
        for routine in self.routine_ids() {
            // Backwards, so that the parts of a node are done before it.
            for node in self.routines[routine].nodes.clone().into_iter().rev() {
                match self.resolve(node) {
                    Some(meaning) => self.meanings.insert(node, meaning),
                    None => self.meanings.remove(&node),
                };
            }
        }
    }

    fn resolve(&self, node: Node<'a>) -> Option<Meaning> {
        match node.role() {
            Role::This => Some(Meaning::This),
            // C#'s `this` is a keyword.
            Role::Sign if node.text() == "this" => Some(Meaning::This),
            Role::Name if stands_alone(node) => self.resolve_name(node),
            Role::Member => self.resolve_member(object_of(node)?, node.last_name()?.text()),
            Role::Call | Role::New => self.resolve_call(node),
            _ => None,
        }
    }

    fn resolve_name(&self, node: Node<'a>) -> Option<Meaning> {
        let (name, routine) = (node.text(), &self.routines[self.owner(node)]);
        if routine.self_name == Some(name) {
            return Some(Meaning::This);
        }
        // In C++'s `Life(int rows) : rows(rows)`, the first `rows` is the field.
        let is_initialised = node.parent().is_some_and(|it| {
            it.is(Role::Assignment) && it.sign().is_empty() && it.first() == Some(node)
        });
        let local = self.local(node).filter(|_| !is_initialised);
        let members =
            || self.classes_in_scope(node).into_iter().find_map(|it| self.member(it, name));
        let class = if name == "Self" { routine.class.unwrap_or(name) } else { name };
        local
            .map(Meaning::Variable)
            .or_else(members)
            .or_else(|| self.types_by_name.get(class).map(|&it| Meaning::Type(it)))
            .or_else(|| self.global(node).map(Meaning::Variable))
            .or_else(|| self.free_functions(name, node))
            .or_else(|| self.enum_member(name))
    }

    pub(super) fn local(&self, name: Node<'a>) -> Option<VariableId> {
        let named = self.locals_by_name.get(&(self.owner(name), name.text()))?;
        let visible =
            named.iter().copied().filter(|&it| encloses(&self.variables[it].scope, name.span()));
        visible.min_by_key(|&it| self.variables[it].scope.len())
    }

    /// A global, that of the name's own file if there are several.
    pub(super) fn global(&self, name: Node<'a>) -> Option<VariableId> {
        let named = self.shared_by_name.get(name.text())?.iter().copied();
        let globals = named.filter(|&it| self.variables[it].home == Home::Global);
        // C declares a global in a header, and gives it a value in a file.
        globals.min_by_key(|&it| match self.is_typed() {
            true => self.variables[it].initial.is_none(),
            false => !std::ptr::eq(self.variables[it].node.source, name.source),
        })
    }

    pub(super) fn field(&self, class: &'a str, name: &str) -> Option<VariableId> {
        self.fields(class).into_iter().find(|&it| self.variables[it].name == name)
    }

    /// The classes whose members some code can use by their bare names.
    fn classes_in_scope(&self, node: Node<'a>) -> Vec<&'a str> {
        let routine = &self.routines[self.owner(node)];
        let Some(function) = routine.function else {
            return Vec::from_iter(self.class_around(node));
        };
        // Go and Rust reach them only through the object.
        let has_implicit_this = self.is_typed()
            && routine.self_name.is_none()
            && !routine.node.has_sign(&["fn", "func"]);
        let owners = function.owners.iter().rev().filter(|_| has_implicit_this);
        owners.map(|owner| &*owner.name).collect()
    }

    fn member(&self, class: &'a str, name: &str) -> Option<Meaning> {
        let methods = || {
            let named = self.routines_named(name).iter().copied();
            let own = |class| {
                named.clone().filter(move |&it| {
                    self.routines[it].class == Some(class) && !self.routines[it].is_constructor
                })
            };
            let mut lineage = self.lineage(class).into_iter();
            lineage.find_map(|class| routines(own(class).collect()))
        };
        self.field(class, name).map(Meaning::Variable).or_else(methods)
    }

    fn free_functions(&self, name: &str, from: Node<'a>) -> Option<Meaning> {
        let named = self.routines_named(name).iter().copied();
        let mut free: Vec<_> = named.filter(|&it| self.routines[it].class.is_none()).collect();
        // Of two Python functions of one name, the later replaces the earlier.
        free.sort_by_key(|&it| {
            (!std::ptr::eq(self.routines[it].node.source, from.source), usize::MAX - it)
        });
        free.truncate(if self.is_typed() { MOST_CANDIDATES } else { 1 });
        routines(free)
    }

    /// C names an enum's members without their enum.
    fn enum_member(&self, name: &str) -> Option<Meaning> {
        let member = self.shared_by_name.get(name)?.iter().find(|&&it| self.is_enum_member(it));
        member.filter(|_| self.is_typed()).map(|&it| Meaning::Variable(it))
    }

    pub(crate) fn is_enum_member(&self, variable: VariableId) -> bool {
        let Home::Field(class) = self.variables[variable].home else { return false };
        let is_enum = self.named_type(class).is_some_and(|it| it.kind == TypeKind::Enum);
        is_enum && self.variables[variable].kind.is_empty()
    }

    fn resolve_member(&self, object: Node<'a>, name: &'a str) -> Option<Meaning> {
        let nested_type = || self.types_by_name.get(name).map(|&it| Meaning::Type(it));
        let shared = || self.shared_by_name.get(name).into_iter().flatten().copied();
        match self.object(object, 0) {
            Object::Of(class) if self.is_bodiless(class) => {
                self.member(class, name).or_else(|| self.any_method(name))
            }
            Object::Of(class) => self.member(class, name).or_else(nested_type),
            Object::Module => (shared().find(|&it| self.variables[it].home == Home::Global))
                .map(Meaning::Variable)
                .or_else(nested_type)
                .or_else(|| self.free_functions(name, object)),
            Object::Foreign => None,
            Object::Unknown => (shared().find(|&it| self.variables[it].home != Home::Global))
                .map(Meaning::Variable)
                .or_else(|| self.any_method(name)),
        }
    }

    /// Whether it is an interface or a namespace, whose routines are defined under other names.
    fn is_bodiless(&self, class: &str) -> bool {
        let has_derived =
            self.files.iter().flat_map(|it| &it.outline.bases).any(|(_, base)| base == class);
        has_derived || self.named_type(class).is_some_and(|it| it.kind == TypeKind::Group)
    }

    /// The methods of this name in any class. A list's own `copy` or `append` is more likely.
    fn any_method(&self, name: &str) -> Option<Meaning> {
        let is_lists_own = !self.is_typed()
            && [library::COPIES, library::ADDS, library::ITERATES]
                .iter()
                .any(|it| it.contains(&name));
        let named = self.routines_named(name).iter().copied().filter(|_| !is_lists_own);
        routines(named.take(MOST_CANDIDATES).collect())
    }

    fn resolve_call(&self, call: Node<'a>) -> Option<Meaning> {
        let callee = call.callee()?;
        let meaning = match (call.field(&["object"]), callee.role()) {
            (Some(object), _) => self.resolve_member(object, callee.text()),
            (None, Role::Name | Role::Member) if stands_alone(callee) => {
                self.meaning(callee).cloned()
            }
            (None, _) => self.resolve_name(callee.last_name()?),
        };
        let mut candidates = match meaning? {
            Meaning::Routines(candidates) => candidates,
            Meaning::Type(class) => match self.constructors(self.types[class].name) {
                none if none.is_empty() => return Some(Meaning::Type(class)),
                constructors => constructors,
            },
            // Java and C# let a variable and a method have one name.
            Meaning::Variable(_) if self.is_typed() => {
                self.routines_named(call.callee_name()).to_vec()
            }
            Meaning::Variable(_) | Meaning::This => return None,
        };
        let count = call.arguments().len();
        if candidates.iter().any(|&it| self.takes(it, count)) {
            candidates.retain(|&it| self.takes(it, count));
        }
        routines(candidates)
    }

    pub(crate) fn takes(&self, routine: RoutineId, arguments: usize) -> bool {
        let routine = &self.routines[routine];
        (routine.required()..=routine.parameters.len()).contains(&arguments)
    }

    /// The author's class that a value is an object of.
    pub(crate) fn class_of(&self, value: Node<'a>) -> Option<&'a str> {
        match self.object(value, 0) {
            Object::Of(class) => Some(class),
            _ => None,
        }
    }

    pub(crate) fn class_of_variable(&self, variable: VariableId) -> Option<&'a str> {
        match self.object_in(variable, 0) {
            Object::Of(class) => Some(class),
            _ => None,
        }
    }

    fn object(&self, value: Node<'a>, depth: usize) -> Object<'a> {
        let value = value.plain();
        if depth > MOST_DEPTH / 2 {
            return Object::Unknown;
        }
        match (self.meaning(value), value.role()) {
            (Some(Meaning::This), _) => {
                self.routines[self.owner(value)].class.map_or(Object::Unknown, Object::Of)
            }
            (Some(&Meaning::Type(class)), _) => Object::Of(self.types[class].name),
            (Some(&Meaning::Variable(variable)), _) => self.object_in(variable, depth),
            (Some(Meaning::Routines(routines)), _) => self.object_from(value, routines[0], depth),
            (None, Role::Name) if self.is_module(value.text()) => Object::Module,
            (None, Role::Name) if value.text() == "super" => Object::Unknown,
            (None, Role::Call) if self.calls_library(value, library::COPIES) => {
                let copied = value.arguments().first().copied().or(value.receiver());
                copied.map_or(Object::Unknown, |copied| self.object(copied, depth + 1))
            }
            (None, Role::Call) if self.calls_library(value, library::GETS) => Object::Unknown,
            (None, Role::Call) if value.callee_name() == "super" => Object::Unknown,
            (None, Role::Index | Role::Choice | Role::Other) => Object::Unknown,
            (None, _) => Object::Foreign,
        }
    }

    fn object_in(&self, variable: VariableId, depth: usize) -> Object<'a> {
        let variable = &self.variables[variable];
        if !variable.kind.is_empty() {
            return self.class_of_kind(&variable.kind).map_or(Object::Foreign, Object::Of);
        }
        if self.is_module(variable.name)
            && variable.home == Home::Global
            && self.typing() == Typing::Untyped
        {
            return Object::Module;
        }
        self.object_among(&variable.values, depth)
    }

    /// What a call of a routine gives.
    fn object_from(&self, call: Node<'a>, routine: RoutineId, depth: usize) -> Object<'a> {
        let routine = &self.routines[routine];
        if routine.is_constructor {
            // The constructor may be inherited.
            let named = self.named_type(call.callee_name()).map(|it| it.name);
            return named.or(routine.class).map_or(Object::Unknown, Object::Of);
        }
        match self.class_of_kind(&routine.result) {
            Some(class) => Object::Of(class),
            None => self.object_among(&routine.returns, depth),
        }
    }

    fn object_among(&self, values: &[Node<'a>], depth: usize) -> Object<'a> {
        let objects: Vec<_> =
            values.iter().take(MOST_VALUES).map(|&it| self.object(it, depth + 1)).collect();
        let known = objects.iter().find(|it| matches!(it, Object::Of(_)));
        let is_foreign = objects.contains(&Object::Foreign);
        known.copied().unwrap_or(if is_foreign { Object::Foreign } else { Object::Unknown })
    }

    /// Whether another of the author's files has this name.
    pub(crate) fn is_module(&self, name: &str) -> bool {
        let mut stems = self.files[1..].iter().filter_map(|file| file.document.path.file_stem());
        stems.any(|stem| stem == name)
    }

    fn record_values(&mut self) {
        let declared = self.variables.iter().enumerate();
        let mut given: Vec<_> = declared.filter_map(|(id, it)| Some((id, it.initial?))).collect();
        for &node in self.routines.iter().flat_map(|routine| &routine.nodes) {
            let assigned = node.assigned().into_iter().chain(initialised(node));
            given.extend(
                assigned.filter_map(|(target, value)| Some((self.variable_at(target)?, value))),
            );
            given.extend(self.set_by_literal(node));
            for &routine in self.routines_at(node).iter().filter(|_| node.is_call()) {
                given.extend(self.arguments(node, routine));
            }
        }
        for variable in 0..self.variables.len() {
            if let Some((call, constructor)) = self.construction(variable) {
                given.extend(self.arguments(call, constructor));
            }
        }
        self.variables.iter_mut().for_each(|variable| variable.values.clear());
        for (variable, value) in given {
            let variable = &mut self.variables[variable];
            if variable.values.is_empty() || variable.initial != Some(value) {
                variable.values.push(value);
            }
        }
    }

    /// Notes the variables that change other than by being given a value.
    fn record_changes(&mut self) {
        let nodes = self.routines.iter().flat_map(|routine| &routine.nodes);
        let changed = nodes.flat_map(|node| match node.sign() {
            ":=" | "" => Vec::new(),
            // `i = i + 1`.
            "=" => {
                let counts = |&(target, value): &(Node<'a>, Node<'a>)| {
                    value.is(Role::Operation)
                        && value.first().is_some_and(|it| it.text() == target.text())
                };
                node.assigned().into_iter().filter(counts).map(|(target, _)| target).collect()
            }
            // `scanf("%d", &rows)` and `cin >> rows`.
            "&" if node.children().count() == 1 => Vec::from_iter(node.first()),
            "ref" | "out" => Vec::from_iter(node.last()),
            ">>" if node.walk().any(|it| it.text() == "cin") => Vec::from_iter(node.last()),
            _ => node.targets(),
        });
        let changed: Vec<_> = changed.filter_map(|target| self.variable_at(target)).collect();
        changed.into_iter().for_each(|variable| self.variables[variable].is_counted = true);
    }

    /// The fields that a literal such as `World{side: n}` or `World{n, cells}` sets.
    fn set_by_literal(&self, literal: Node<'a>) -> Vec<(VariableId, Node<'a>)> {
        let (Some(&Meaning::Type(class)), Some(body)) = (self.meaning(literal), literal.body())
        else {
            return Vec::new();
        };
        let class = &self.types[class];
        let field = |place: usize, part: Node<'a>| match part.is(Role::Keyword) {
            true => self.field(class.name, part.first()?.text()),
            false => class.fields.get(place).copied(),
        };
        let parts = body.children().enumerate();
        parts
            .filter_map(|(place, part)| Some((field(place, part)?, part.argument_value())))
            .collect()
    }

    /// The arguments and the constructor of C++'s `Life life(5, 5);`.
    pub(crate) fn construction(&self, variable: VariableId) -> Option<(Node<'a>, RoutineId)> {
        let variable = &self.variables[variable];
        let arguments = variable.values.iter().copied().find(|it| it.is(Role::Arguments))?;
        let constructors = self.constructors(self.class_of_kind(&variable.kind)?);
        let count = arguments.children().count();
        Some((arguments, constructors.into_iter().find(|&it| self.takes(it, count))?))
    }

    fn record_mentions(&mut self) {
        let mut mentions = Vec::new();
        for &node in self.routines.iter().flat_map(|routine| &routine.nodes) {
            let is_callee = node.user().is_some_and(|it| it.is_call() && it.callee() == Some(node));
            let is_own_name = || {
                let function = self.routines[self.owner(node)].function;
                function.is_some_and(|it| node.span().contains(&it.at))
            };
            if !is_callee && !is_own_name() && !is_in_prototype(node) {
                mentions.extend(self.routines_at(node).iter().map(|&routine| (node, routine)));
            }
            self.misspelt.extend(self.nearly_called(node).map(|routine| (node, routine)));
        }
        // C++ runs a constructor for a variable that is only declared.
        for (id, variable) in self.variables.iter().enumerate() {
            let class =
                self.class_of_kind(&variable.kind).filter(|_| self.is_made_by_declaration(id));
            let constructors = class.map(|class| self.constructors(class)).unwrap_or_default();
            mentions.extend(constructors.into_iter().map(|it| (variable.node, it)));
        }
        // A misspelt call counts as a call, or the routine that was meant would seem unused.
        for (node, routine) in mentions.into_iter().chain(self.misspelt.clone()) {
            let caller = self.owner(node);
            self.routines[caller].callees.insert(routine);
            self.routines[routine].mentions.push(node);
        }
    }

    fn is_made_by_declaration(&self, variable: VariableId) -> bool {
        let variable = &self.variables[variable];
        let is_in_declarator = variable
            .node
            .ancestors()
            .take(2)
            .chain([variable.node])
            .any(|it| it.is_field(&["declarator"]) && it.field(&["name"]).is_none());
        is_in_declarator
            && !variable.kind.ends_with('*')
            && !matches!(variable.home, Home::Parameter(_))
            && variable.initial.is_none_or(|it| it.is(Role::Arguments))
    }

    /// The routine whose name a call misses by a letter or two, if the call means nothing.
    fn nearly_called(&self, call: Node<'a>) -> Option<RoutineId> {
        let name = call.callee_name();
        if !call.is(Role::Call)
            || name.len() < 4
            || self.meaning(call).is_some()
            || self.defines(name)
        {
            return None;
        }
        let class = match call.receiver() {
            Some(receiver) => Some(self.class_of(receiver)?),
            None => None,
        };
        // A library's class may have the method.
        let lineage = class.map(|class| self.lineage(class)).unwrap_or_default();
        let is_library =
            [library::PRINTS, library::COPIES, library::PAUSES].iter().any(|it| it.contains(&name));
        let is_local = call
            .callee()
            .is_some_and(|it| self.meaning(it).is_some() || self.is_nested_function(it));
        if is_library || is_local || lineage.iter().any(|class| self.named_type(class).is_none()) {
            return None;
        }
        let count = call.arguments().len();
        let is_meant = |&it: &RoutineId| {
            let routine = &self.routines[it];
            let is_callable = match class {
                Some(_) => routine.class.is_some_and(|it| lineage.contains(&it)),
                None => routine.class.is_none() || self.is_typed(),
            };
            is_callable
                && it != self.owner(call)
                && self.takes(it, count)
                && is_near(name, routine.name)
        };
        self.routine_ids().find(is_meant)
    }

    /// Whether the routine around a name defines a function of that name.
    fn is_nested_function(&self, name: Node<'a>) -> bool {
        let functions =
            self.routines[self.owner(name)].nodes.iter().filter(|it| it.is(Role::Function));
        functions.filter_map(|it| it.field(&["name"])).any(|it| it.text() == name.text())
    }

    /// Whether a name is a slip of the keys away from one that the author defines.
    pub(crate) fn nearly_defines(&self, name: &str) -> bool {
        let variables = self.variables.iter().map(|it| it.name);
        let routines = self.routines.iter().map(|it| it.name);
        let mut names = variables.chain(routines).chain(self.types.iter().map(|it| it.name));
        names.any(|known| is_near(name, known))
    }
}

pub(crate) fn is_near(name: &str, known: &str) -> bool {
    name != known
        && name.len().abs_diff(known.len()) <= 1
        && known.len() >= 3
        && strsim::damerau_levenshtein(name, known) <= 1
}

fn routines(found: Vec<RoutineId>) -> Option<Meaning> {
    (!found.is_empty()).then_some(Meaning::Routines(found))
}

fn object_of(member: Node<'_>) -> Option<Node<'_>> {
    member.parts().next()
}

/// Whether a name means something by itself, unlike the `rows` of `life.rows` or of `f(rows=5)`.
fn stands_alone(name: Node<'_>) -> bool {
    let Some(parent) = name.parent() else { return true };
    match parent.role() {
        Role::Member => object_of(parent) == Some(name),
        Role::Keyword => parent.last() == Some(name),
        Role::Call => !name.is_field(&["name"]) || parent.field(&["object"]).is_none(),
        _ => true,
    }
}

/// Whether a name is that of a C function which is only declared here, or one that is imported.
fn is_in_prototype(name: Node<'_>) -> bool {
    name.is_field(&["declarator"]) || name.ancestors().take(4).any(|it| it.is(Role::Import))
}

/// The field and its value in C++'s `Life(int n) : rows(n), cells(n, n)`.
fn initialised(node: Node<'_>) -> Option<(Node<'_>, Node<'_>)> {
    if !node.is(Role::Assignment) || !node.sign().is_empty() {
        return None;
    }
    Some((node.first()?, node.last()?))
}
