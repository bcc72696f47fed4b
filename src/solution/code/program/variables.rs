//! Lists the variables that the files declare, or make by assigning to them.

use super::declare::{defined_type, names_in, parameter_list, says};
use super::{Home, Program, RoutineId, TypeKind, Variable, VariableId, kinds};
use crate::solution::code::expression::paired;
use crate::solution::code::{Node, Role, Span, Typing};
use std::collections::BTreeSet;

/// The fields in which the grammars put what a declaration or a loop declares.
const DECLARED: [&str; 5] = ["name", "declarator", "pattern", "left", "property"];
const VALUE: [&str; 3] = ["value", "default_value", "right"];
const ACCESS: [&str; 4] = ["public", "private", "protected", "readonly"];
const CONSTANT: [&str; 4] = ["const", "constexpr", "final", "readonly"];

impl<'a> Program<'a> {
    pub(super) fn declare_variables(&mut self) {
        for routine in self.routine_ids() {
            for node in self.routines[routine].nodes.clone() {
                for (name, value) in self.declared_by(node) {
                    self.declare(name, node, value);
                }
            }
        }
        if self.is_typed() {
            return;
        }
        for routine in self.routine_ids() {
            self.declare_by_assignment(routine);
        }
    }

    /// The names that a node declares, each with its first value.
    fn declared_by(&self, node: Node<'a>) -> Vec<(Node<'a>, Option<Node<'a>>)> {
        let parent = node.parent().filter(|parent| parent.parent().is_some());
        match node.role() {
            Role::Declaration if self.is_prototype(node) => Vec::new(),
            Role::Declaration => declared_with_values(node),
            // Java has the `final` and the type of a loop's item beside its name.
            Role::Each if self.typing() != Typing::Undeclared || !is_statement(node) => {
                let items = node.children().filter(|child| child.is_field(&DECLARED));
                items.flat_map(names_in).map(|name| (name, None)).collect()
            }
            Role::Name => {
                let is_listed = parent.is_some_and(|it| it.is_field(&["parameters"]));
                let is_member = parent.and_then(Node::parent).is_some_and(|it| it.is(Role::Enum));
                let is_parameter = is_listed || node.is_field(&["parameter", "parameters"]);
                let is_declared = is_parameter || is_member && node.is_field(&["name"]);
                Vec::from_iter(is_declared.then_some((node, None)))
            }
            Role::Keyword if self.group_around(node).is_some() => {
                Vec::from_iter(node.first().map(|name| (name, node.last())))
            }
            _ => Vec::new(),
        }
    }

    /// Whether a C declaration is that of a function. `Life life(rows, cols);` is none in a
    /// function, or where `rows` is a global.
    fn is_prototype(&self, declaration: Node<'a>) -> bool {
        let declarator = declaration.field(&["declarator"]);
        let parameters =
            declarator.and_then(|it| it.walk().find(|it| it.is_field(&["parameters"])));
        let is_value = |it: Node<'a>| it.children().count() == 1 && self.global(it).is_some();
        let has_parameters = parameters.is_some_and(|list| !list.first().is_some_and(is_value));
        let is_shared = self.routines[self.owner(declaration)].function.is_none();
        let of_prototype = || {
            let list = declaration.parent().filter(|it| it.is_field(&["parameters"]));
            let declarator = list.and_then(Node::parent).filter(|it| it.is_field(&["declarator"]));
            declarator.is_some_and(|it| !it.ancestors().take(3).any(|it| it.is(Role::Function)))
        };
        has_parameters && is_shared || of_prototype()
    }

    /// The object literal that a `name: value` is in, if that has a name.
    fn group_around(&self, pair: Node<'a>) -> Option<&'a str> {
        let named = pair.parent()?.parent()?;
        let found = self.named_type(named.first()?.text())?;
        (found.node == named).then_some(found.name)
    }

    fn declare(&mut self, name: Node<'a>, declaration: Node<'a>, value: Option<Node<'a>>) {
        let routine = self.owner(name);
        let is_routine = self.routines[routine].node == declaration;
        if is_routine || self.routines[routine].self_name == Some(name.text()) {
            return;
        }
        let (home, scope) = self.home_of(name, declaration);
        let (words, passing) = kinds::declared(name, declaration);
        let statement =
            declaration.ancestors().take_while(|it| is_same_statement(*it)).take(2).last();
        let header = statement.unwrap_or(declaration).span().start..name.span().start;
        let class = self.class_around(name);
        let is_member_of_group = class
            .and_then(|class| self.named_type(class))
            .is_some_and(|it| it.kind != TypeKind::Class);
        let is_constant =
            says(name, &header, &CONSTANT) || value.is_some_and(|it| it.is(Role::Macro));
        let id = self.add_variable(Variable {
            name: name.text(),
            home,
            node: name,
            statement: statement.unwrap_or(declaration),
            kind: if self.is_typed() { self.spell(words, class) } else { String::new() },
            passing,
            initial: value,
            values: Vec::new(),
            is_counted: false,
            is_constant,
            is_static: says(name, &header, &["static", "const"]) || is_member_of_group,
            scope,
        });
        // TypeScript's `constructor(private rows: number)` declares a field too.
        let is_parameter = matches!(home, Home::Parameter(_)) && !self.is_typed();
        if let Some(class) = class.filter(|_| is_parameter && says(name, &header, &ACCESS)) {
            let parameter = self.variables[id].clone();
            self.add_variable(Variable {
                home: Home::Field(class),
                initial: Some(name),
                ..parameter
            });
        }
    }

    /// Whose variable a declared name is, and where a local can be used.
    fn home_of(&self, name: Node<'a>, declaration: Node<'a>) -> (Home<'a>, Span) {
        let id = self.owner(name);
        let routine = &self.routines[id];
        let own = routine
            .node
            .walk()
            .find(|it| it.is(Role::Function))
            .filter(|_| routine.function.is_some());
        if own.and_then(parameter_list).is_some_and(|list| list.encloses(name)) {
            return (Home::Parameter(id), routine.node.span().clone());
        }
        let is_scope = |it: &Node<'a>| match it.role() {
            Role::Function | Role::Comprehension | Role::Class | Role::Enum => true,
            // JavaScript's `var` is seen in all of its function, so its blocks are not told apart.
            Role::Block | Role::Loop => self.is_typed() || routine.function.is_none(),
            Role::Each => it.body().is_some(),
            _ => false,
        };
        let scope = [declaration].into_iter().chain(declaration.ancestors()).find(is_scope);
        match scope
            .filter(|it| it.parent().is_some() && !matches!(it.role(), Role::Class | Role::Enum))
        {
            Some(scope) => (Home::Local(id), scope.span().clone()),
            None => (self.class_around(name).map_or(Home::Global, Home::Field), 0..0),
        }
    }

    /// The nearest class, enum or named object around a node.
    pub(super) fn class_around(&self, node: Node<'a>) -> Option<&'a str> {
        node.ancestors().find_map(|around| match around.role() {
            Role::Class | Role::Enum => Some(defined_type(around)?.0),
            Role::Keyword => self.group_around(around),
            _ => None,
        })
    }

    pub(super) fn add_variable(&mut self, variable: Variable<'a>) -> VariableId {
        let id = self.variables.len();
        match variable.home {
            Home::Local(routine) | Home::Parameter(routine) => {
                self.locals_by_name.entry((routine, variable.name)).or_default().push(id);
            }
            Home::Global | Home::Field(_) => {
                self.shared_by_name.entry(variable.name).or_default().push(id);
            }
        }
        match variable.home {
            Home::Parameter(routine) => self.routines[routine].parameters.push(id),
            Home::Field(class) => {
                let owner = self.types_by_name.get(class).map(|&it| &mut self.types[it]);
                owner.into_iter().for_each(|owner| owner.fields.push(id));
            }
            Home::Global | Home::Local(_) => {}
        }
        self.variables.push(variable);
        id
    }

    /// Where nothing has declared a variable, the first assignment to it does.
    fn declare_by_assignment(&mut self, id: RoutineId) {
        let nodes = self.routines[id].nodes.clone();
        let globals = nodes.iter().filter(|it| it.is(Role::Global)).flat_map(|it| it.children());
        let globals: BTreeSet<_> = globals.map(Node::text).collect();
        for node in nodes {
            let items = node.field(&["left"]).filter(|_| node.is(Role::Each));
            for target in node.targets().into_iter().chain(items.into_iter().flat_map(names_in)) {
                let Some(home) = self.home_by_assignment(target, id, &globals) else { continue };
                let Some(name) = target.last_name().filter(|it| !self.is_declared(*it, home))
                else {
                    continue;
                };
                // A value that is given in a function or under an `if` may never be given.
                let is_certain = node.ancestors().all(|it| {
                    matches!(
                        it.role(),
                        Role::Block | Role::Statement | Role::Class | Role::Assignment
                    )
                });
                let value = node.assigned().into_iter().find(|it| it.0 == target).map(|it| it.1);
                self.add_variable(Variable {
                    name: name.text(),
                    home,
                    node: name,
                    statement: node,
                    kind: String::new(),
                    passing: "",
                    initial: value.filter(|_| is_certain),
                    values: Vec::new(),
                    is_counted: false,
                    is_constant: false,
                    is_static: matches!(home, Home::Field(_)) && target.is(Role::Name),
                    scope: self.routines[id].node.span().clone(),
                });
            }
        }
    }

    fn home_by_assignment(
        &self,
        target: Node<'a>,
        id: RoutineId,
        globals: &BTreeSet<&str>,
    ) -> Option<Home<'a>> {
        let routine = &self.routines[id];
        if target.is(Role::Member) {
            let object = target.first()?;
            let is_this = object.is(Role::This) || routine.self_name == Some(object.text());
            return routine.class.filter(|_| is_this).map(Home::Field);
        }
        if !target.is(Role::Name) || self.local(target).is_some() {
            return None;
        }
        let is_local = self.typing() == Typing::Undeclared && !globals.contains(target.text());
        Some(match routine.function {
            Some(_) if is_local => Home::Local(id),
            Some(_) => Home::Global,
            None => self.class_around(target).map_or(Home::Global, Home::Field),
        })
    }

    fn is_declared(&self, name: Node<'a>, home: Home<'a>) -> bool {
        match home {
            Home::Field(class) => self.field(class, name.text()).is_some(),
            Home::Global => {
                self.global(name).is_some() || !self.routines_named(name.text()).is_empty()
            }
            Home::Local(_) | Home::Parameter(_) => false,
        }
    }
}

fn is_statement(node: Node<'_>) -> bool {
    node.body().is_some()
}

/// Whether a node around a declaration still belongs to it, as `private int` does to `rows`.
fn is_same_statement(node: Node<'_>) -> bool {
    node.is(Role::Other)
        && !node.has_sign(&["{", "("])
        && !node.sign().starts_with('#')
        && !node.is_field(&["parameters"])
}

fn declared_with_values(declaration: Node<'_>) -> Vec<(Node<'_>, Option<Node<'_>>)> {
    let mut patterns: Vec<_> = declaration.children().filter(|it| it.is_field(&DECLARED)).collect();
    if patterns.is_empty() {
        patterns
            .extend(declaration.first().filter(|it| !it.is_field(&["type"]) && it.is(Role::Name)));
    }
    // In C each declarator has its own value.
    if patterns.iter().any(|pattern| pattern.is_field(&["declarator"])) {
        let with_value = |pattern: Node<'_>| {
            let next = declaration.children().skip_while(|it| *it != pattern).nth(1);
            pattern
                .field(&["value"])
                .or(next.filter(|it| it.is_field(&VALUE)))
                .map(|it| it.span().clone())
        };
        let each = patterns.into_iter().flat_map(|pattern| {
            let value = with_value(pattern).map(|span| pattern.covering(&span));
            names_in(pattern).into_iter().map(move |name| (name, value))
        });
        return each.collect();
    }
    let names: Vec<_> = patterns.into_iter().flat_map(names_in).collect();
    let after_sign = declaration.last().filter(|_| declaration.has_sign(&["="]));
    match declaration.field(&VALUE).or(after_sign) {
        Some(value) => {
            paired(names, value).into_iter().map(|(name, it)| (name, Some(it))).collect()
        }
        None => names.into_iter().map(|name| (name, None)).collect(),
    }
}
