//! Ties each name, member and call to the definition that it means.

use super::classes::Object;
use super::{Home, Meaning, Program, RoutineId, TypeKind, VariableId, library};
use crate::solution::code::{Node, Role, encloses};

/// How many methods a call may mean, where the class of its object is not known.
const MOST_CANDIDATES: usize = 8;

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
            Object::Foreign => self.method_of_alias(name),
            Object::Unknown => (shared().find(|&it| self.variables[it].home != Home::Global))
                .map(Meaning::Variable)
                .or_else(|| self.any_method(name)),
        }
    }

    /// Go gives methods to another name for a list, as in `type Universe [][]bool`.
    fn method_of_alias(&self, name: &str) -> Option<Meaning> {
        let is_of_alias = |&it: &RoutineId| {
            let class = self.routines[it].class.and_then(|class| self.named_type(class));
            class.is_some_and(|it| matches!(it.kind, TypeKind::Alias(_)))
        };
        routines(self.routines_named(name).iter().copied().filter(is_of_alias).collect())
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
