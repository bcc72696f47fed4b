//! Lists the types and routines that the files define.

use std::collections::{BTreeSet, HashMap};

use super::{NamedType, Program, Routine, RoutineId, TypeKind, kinds};
use crate::solution::code::{Function, Node, Role, Source, Span, Typing};

impl<'a> Program<'a> {
    pub(super) fn declare_types(&mut self, file: &'a Source) {
        for node in file.root().walk() {
            let Some((name, kind)) = defined_type(node) else { continue };
            self.add_type(name, node, kind);
        }
        for scope in &file.outline.scopes {
            self.add_type(&scope.name, file.root().covering(&scope.span), TypeKind::Group);
        }
    }

    fn add_type(&mut self, name: &'a str, node: Node<'a>, kind: TypeKind) {
        if !self.types_by_name.contains_key(name) {
            self.types_by_name.insert(name, self.types.len());
            self.types.push(NamedType {
                name,
                node,
                kind,
                fields: Vec::new(),
                methods: Vec::new(),
            });
        }
    }

    pub(super) fn declare_routines(&mut self, file: &'a Source) {
        let script = self.add_routine(None, file.root());
        #[expect(clippy::mutable_key_type, reason = "a node is hashed by its place alone")]
        let mut starts = HashMap::new();
        let functions = file.outline.functions.iter().chain(&file.outline.constructors);
        for function in functions.filter(|function| function.body.is_some()) {
            let node = file.root().covering(&function.span);
            starts.insert(node, self.add_routine(Some(function), node));
        }
        for node in file.root().walk() {
            let around = node.parent().map_or(script, |parent| self.owner(parent));
            let routine = starts.get(&node).copied().unwrap_or(around);
            self.owners.insert(node, routine);
            self.routines[routine].nodes.push(node);
        }
        (script + 1..self.routines.len()).for_each(|routine| self.describe(routine));
    }

    fn add_routine(&mut self, function: Option<&'a Function>, node: Node<'a>) -> RoutineId {
        let name = function.map_or("", |function| &function.name);
        if function.is_some() {
            self.routines_by_name.entry(name).or_default().push(self.routines.len());
        }
        let class = function.and_then(Function::class).map(|class| &*class.name);
        // Old JavaScript makes a class of a function and its prototype.
        if let Some(class) = class.filter(|_| !self.is_typed()) {
            self.add_type(class, node, TypeKind::Class);
        }
        if let Some(&class) = class.and_then(|it| self.types_by_name.get(it)) {
            self.types[class].methods.push(self.routines.len());
        }
        self.routines.push(Routine {
            function,
            node,
            name,
            class,
            is_constructor: false,
            is_static: true,
            parameters: Vec::new(),
            result: String::new(),
            returns: Vec::new(),
            nodes: Vec::new(),
            mentions: Vec::new(),
            callees: BTreeSet::new(),
            self_name: None,
        });
        self.routines.len() - 1
    }

    /// Works out what kind of routine it is, and what it returns.
    fn describe(&mut self, id: RoutineId) {
        let Routine { function: Some(function), node, name, class, .. } = self.routines[id] else {
            return;
        };
        let Some(definition) = node.walk().find(|it| it.is(Role::Function)) else { return };
        let is_constructor_function =
            class.is_none() && !self.is_typed() && self.named_type(name).is_some();
        let class = if is_constructor_function { Some(name) } else { class };
        let is_constructor = is_constructor_function
            || ["__init__", "constructor"].contains(&name)
            || node.source.outline.constructors.iter().any(|it| it.at == function.at);
        let is_group =
            class.and_then(|it| self.named_type(it)).is_some_and(|it| it.kind == TypeKind::Group);
        let receiver = definition.field(&["receiver"]).and_then(|it| it.first()?.field(&["name"]));
        let first_parameter = parameter_list(definition).and_then(Node::first);
        let self_name = receiver.or(first_parameter.filter(|_| function.takes_self));
        // Python and Rust say of a method that it takes an object. The others say if it does not.
        let names_self = self.typing() == Typing::Undeclared || definition.has_sign(&["fn"]);
        let is_static = class.is_none()
            || is_group
            || says(node, &(node.span().start..function.at), &["static"])
            || names_self && !function.takes_self;
        let result = self.spell(kinds::result(definition), class);
        let returns = returned_values(definition, self.is_typed() && !result.is_empty());
        let routine = &mut self.routines[id];
        routine.self_name =
            self_name.and_then(|it| it.walk().find(|it| it.is(Role::Name))).map(Node::text);
        (routine.class, routine.is_constructor, routine.is_static) =
            (class, is_constructor, is_static);
        (routine.result, routine.returns) = (result, returns);
    }
}

pub(super) fn defined_type(node: Node<'_>) -> Option<(&str, TypeKind)> {
    let name_of = |it: Node<'_>| it.field(&["name", "declarator"]).is_some();
    let is_body = |it: Node<'_>| matches!(it.role(), Role::Class | Role::Enum) && has_body(it);
    match node.role() {
        Role::Alias if node.field(&["type"]).is_some_and(|it| is_body(it) && !name_of(it)) => None,
        Role::Alias => {
            let name =
                node.field(&["name"]).or_else(|| names_in(node.field(&["declarator"])?).pop())?;
            Some((name.text(), TypeKind::Alias(kinds::declared(name, node).0)))
        }
        Role::Class | Role::Enum if has_body(node) => {
            // A struct with no name of its own has that of its `typedef` or its variable.
            let name =
                node.field(&["name"]).or_else(|| node.parent()?.field(&["name", "declarator"]));
            let bases = node.field(&["superclasses"]).into_iter().flat_map(Node::walk);
            let is_enum =
                node.is(Role::Enum) || bases.into_iter().any(|it| it.text().ends_with("Enum"));
            Some((name?.text(), if is_enum { TypeKind::Enum } else { TypeKind::Class }))
        }
        _ => None,
    }
}

/// Whether it defines a type, where C's `struct cell` only names one.
fn has_body(node: Node<'_>) -> bool {
    node.children().any(|child| !child.is_field(&["name"]))
}

pub(super) fn says(node: Node<'_>, span: &Span, words: &[&str]) -> bool {
    let tokens = node.source.facts.tokens_in(&(span.start..span.end.max(span.start)));
    tokens.iter().any(|token| words.contains(&node.source.at(token)))
}

pub(super) fn parameter_list(function: Node<'_>) -> Option<Node<'_>> {
    let mut header = function.walk().take_while(|it| Some(*it) != function.body());
    header.find(|it| it.is_field(&["parameters", "parameter"]))
}

/// The names that a pattern or a C declarator declares.
pub(super) fn names_in(pattern: Node<'_>) -> Vec<Node<'_>> {
    let is_declared = |name: &Node<'_>| {
        let outwards = [*name].into_iter().chain(name.ancestors());
        let mut within = outwards.take_while(|it| *it != pattern);
        !within.any(|it| it.is_field(&["size", "value", "right", "parameters", "type", "scope"]))
    };
    pattern.walk().filter(|it| it.is(Role::Name)).filter(is_declared).collect()
}

/// The values that a function returns itself, and not from a function inside it.
fn returned_values(function: Node<'_>, has_result: bool) -> Vec<Node<'_>> {
    let Some(body) = function.body() else { return Vec::new() };
    if !body.is(Role::Block) {
        return vec![body];
    }
    let is_own =
        |node: &Node<'_>| node.ancestors().find(|it| it.is(Role::Function)) == Some(function);
    let returns = body.walk().filter(|node| node.is(Role::Return)).filter(is_own);
    // Rust returns the last expression of the body.
    let tail = body
        .last()
        .filter(|it| has_result && function.has_sign(&["fn"]) && !it.is(Role::Statement));
    returns.filter_map(Node::first).chain(tail).collect()
}
