//! Leaves out the parts of a program that need a library which the machine lacks.
//!
//! In `outline.scm`, `@library` is an import that is not the language's own, `@heritage` is the
//! clause that names a class's parents, and `@override` is a mark that needs such a parent.

use std::collections::BTreeSet;
use std::path::Path;

use crate::solution::code::{
    Meaning, Node, Program, Role, RoutineId, Source, Span, Splice, TypeKind,
};
use crate::text::regex;

/// Whether any file imports something that is neither standard nor the author's own.
pub(crate) fn imports_library(program: &Program<'_>) -> bool {
    program.files.iter().any(|file| foreign(program, file, "library").next().is_some())
}

/// The captures of this name that mention nothing of the author's.
fn foreign<'a>(
    program: &Program<'a>,
    file: &'a Source,
    capture: &'static str,
) -> impl Iterator<Item = &'a Span> {
    file.facts.spans(capture).filter(move |span| {
        !file.root().covering(span).walk().any(|node| match node.role() {
            Role::Name => {
                program.is_module(node.text()) || program.named_type(node.text()).is_some()
            }
            Role::Text => {
                let path = Path::new(node.text().trim_matches(['"', '\'']));
                path.file_stem().is_some_and(|stem| program.is_module(&stem.to_string_lossy()))
            }
            _ => false,
        })
    })
}

/// What the adapter, which is the program's last file, has no need of.
pub(super) fn unneeded<'a>(program: &Program<'a>) -> Vec<(&'a Source, Splice)> {
    let needed = Needed::by_adapter(program);
    let mut gone: Vec<(&Source, Span)> = Vec::new();
    for &file in &program.files {
        let imports = foreign(program, file, "library").filter(|_| program.is_typed());
        let marks = foreign(program, file, "heritage").chain(file.facts.spans("override"));
        gone.extend(imports.chain(marks).map(|span| (file, span.clone())));
    }
    for (id, routine) in program.routines.iter().enumerate() {
        let Some(function) = routine.function.filter(|_| !needed.routines.contains(&id)) else {
            continue;
        };
        let (file, body) = (routine.node.source, function.body.clone().unwrap_or_default());
        if program.is_typed() {
            gone.push((file, function.span.clone()));
        } else if file.at(&body).starts_with('{') {
            // An interpreter minds only syntax that it does not know, such as React's.
            gone.push((file, body.start + 1..body.end - 1));
        }
    }
    if program.is_typed() {
        let shared = program
            .variables
            .iter()
            .enumerate()
            .filter(|(id, it)| it.is_shared() && !program.is_enum_member(*id));
        let kept: Vec<_> =
            needed.variables.iter().map(|&it| program.variables[it].statement).collect();
        let statements = shared.map(|(_, it)| it.statement).filter(|it| {
            !kept.contains(it)
                && !it.text().starts_with('#')
                && !it.walk().any(|it| it.is(Role::Class) && it.body().is_some())
        });
        let classes = program
            .types
            .iter()
            .filter(|it| it.kind == TypeKind::Class && !needed.types.contains(it.name));
        let classes = classes
            .map(|it| it.node)
            .filter(|it| !it.parent().is_some_and(|it| it.is(Role::Alias)));
        gone.extend(
            statements
                .chain(classes)
                .chain(needed.prototypes(program))
                .map(|it| (it.source, it.span().clone())),
        );
    }
    gone.into_iter().filter_map(|(file, span)| Some((file, file.blank_if_sound(&span)?))).collect()
}

/// All that the adapter uses, through calls, types and first values.
#[derive(Default)]
struct Needed<'a> {
    routines: BTreeSet<RoutineId>,
    variables: BTreeSet<usize>,
    types: BTreeSet<&'a str>,
}

impl<'a> Needed<'a> {
    fn by_adapter(program: &Program<'a>) -> Self {
        let mut needed = Self::default();
        let mut pending = Vec::from_iter(program.files.last().map(|adapter| adapter.root()));
        while let Some(code) = pending.pop() {
            needed.routines.insert(program.owner(code));
            for node in code.walk() {
                pending.extend(needed.add(program, node));
            }
        }
        needed
    }

    /// Adds what a node means, and gives the definitions that are new.
    fn add(&mut self, program: &Program<'a>, node: Node<'a>) -> Vec<Node<'a>> {
        let mut routines = program.routines_at(node).to_vec();
        let mut classes: Vec<_> = routines
            .iter()
            .flat_map(|&it| program.routines[it].function)
            .flat_map(|it| &it.owners)
            .map(|it| &*it.name)
            .collect();
        let mut new = Vec::new();
        match program.meaning(node) {
            Some(&Meaning::Variable(id)) if self.variables.insert(id) => {
                let variable = &program.variables[id];
                new.extend(variable.is_shared().then_some(variable.statement));
                let class = program.class_of_kind(&variable.kind).into_iter();
                routines.extend(
                    class
                        .flat_map(|it| program.constructors(it))
                        .filter(|&it| program.routines[it].mentions.contains(&variable.node)),
                );
            }
            Some(&Meaning::Type(id)) => classes.push(program.types[id].name),
            _ => {}
        }
        for class in classes.into_iter().flat_map(|class| program.lineage(class)) {
            if self.types.insert(class) {
                // The language calls these without naming them.
                let is_implied = |&it: &RoutineId| {
                    let routine = &program.routines[it];
                    routine.class == Some(class)
                        && regex!("^(operator|~|equals|hashCode|compareTo)").is_match(routine.name)
                };
                routines.extend(program.routine_ids().filter(is_implied));
            }
        }
        new.extend(
            routines
                .into_iter()
                .filter(|&it| self.routines.insert(it))
                .map(|it| program.routines[it].node),
        );
        new
    }

    /// The C declarations of functions that are left out. They may name the library's types.
    fn prototypes(&self, program: &Program<'a>) -> Vec<Node<'a>> {
        let declarations = program
            .files
            .iter()
            .flat_map(|file| file.root().walk())
            .filter(|it| it.is(Role::Declaration));
        let is_unneeded = |declaration: &Node<'a>| {
            let function = declaration
                .field(&["declarator"])
                .and_then(|it| it.walk().find(|it| it.field(&["parameters"]).is_some()));
            let named =
                function.and_then(Node::first).map(|name| program.routines_named(name.text()));
            program.routines[program.owner(*declaration)].function.is_none()
                && named.is_some_and(|it| !it.iter().any(|it| self.routines.contains(it)))
        };
        declarations.filter(is_unneeded).collect()
    }
}
