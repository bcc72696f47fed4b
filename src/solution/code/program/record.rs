//! Once names have their meanings, notes each variable's values and each routine's callers.

use super::{Home, Meaning, Program, RoutineId, VariableId};
use crate::solution::code::{Node, Role};

impl<'a> Program<'a> {
    pub(super) fn record_values(&mut self) {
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
    pub(super) fn record_changes(&mut self) {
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
    pub(super) fn set_by_literal(&self, literal: Node<'a>) -> Vec<(VariableId, Node<'a>)> {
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

    pub(super) fn record_mentions(&mut self) {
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
