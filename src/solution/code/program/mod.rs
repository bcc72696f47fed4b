//! What a file and its local files define, and what each name in them means.
//!
//! `declare` and `variables` list the definitions. `link` ties each name and call to one, with the
//! help of `classes`, and `record` notes the values and callers that this shows. On that rest
//! `effects` (what code reads and writes), `flows` (what a variable holds) and `constants`.

mod classes;
mod constants;
mod declare;
mod effects;
mod flows;
mod kinds;
pub(crate) mod library;
mod link;
mod misspelt;
mod record;
#[cfg(test)]
mod tests;
mod variables;

use std::collections::{BTreeSet, HashMap};

pub(crate) use constants::Literal;
pub(crate) use effects::Effects;
pub(crate) use flows::{Flow, Flows};
pub(crate) use misspelt::is_near;

use super::{EntryFunction, Function, Node, Role, Source, Span, Typing};

/// A longer file is not read. It is no course work, even with a search's edits in it.
pub(super) const MOST_TOKENS: usize = 150_000;
/// How many definitions a question about a name, a type or a value may lead through.
const MOST_DEPTH: usize = 8;

pub(crate) type RoutineId = usize;
pub(crate) type VariableId = usize;

pub(crate) struct Program<'a> {
    /// The author's own file comes first.
    pub(crate) files: Vec<&'a Source>,
    pub(crate) routines: Vec<Routine<'a>>,
    pub(crate) variables: Vec<Variable<'a>>,
    pub(crate) types: Vec<NamedType<'a>>,
    /// Calls of a name that nothing defines, each with the routine that it nearly spells.
    pub(crate) misspelt: Vec<(Node<'a>, RoutineId)>,
    /// The routine that each node is in.
    owners: HashMap<Node<'a>, RoutineId>,
    meanings: HashMap<Node<'a>, Meaning>,
    routines_by_name: HashMap<&'a str, Vec<RoutineId>>,
    /// Globals and fields.
    shared_by_name: HashMap<&'a str, Vec<VariableId>>,
    locals_by_name: HashMap<(RoutineId, &'a str), Vec<VariableId>>,
    types_by_name: HashMap<&'a str, usize>,
}

/// A function, a method, a constructor, or the top-level code of a file. A function that is
/// defined inside another is a part of that one.
pub(crate) struct Routine<'a> {
    /// `None` for top-level code.
    pub(crate) function: Option<&'a Function>,
    pub(crate) node: Node<'a>,
    pub(crate) name: &'a str,
    pub(crate) class: Option<&'a str>,
    pub(crate) is_constructor: bool,
    /// Whether a call needs no object.
    pub(crate) is_static: bool,
    /// Without the one for the object.
    pub(crate) parameters: Vec<VariableId>,
    /// The type that it returns, in a typed language.
    pub(crate) result: String,
    pub(crate) returns: Vec<Node<'a>>,
    /// All its nodes, in the order of the file.
    pub(crate) nodes: Vec<Node<'a>>,
    /// The calls of it, and the other places that name it.
    pub(crate) mentions: Vec<Node<'a>>,
    /// What it calls or names.
    pub(crate) callees: BTreeSet<RoutineId>,
    /// What its code calls its object, where that is no keyword.
    self_name: Option<&'a str>,
}

#[derive(Clone)]
pub(crate) struct Variable<'a> {
    pub(crate) name: &'a str,
    pub(crate) home: Home<'a>,
    /// Its name, where that is declared or first assigned.
    pub(crate) node: Node<'a>,
    /// The whole of its declaration.
    pub(crate) statement: Node<'a>,
    /// Its type without modifiers, aliases or `std::`, such as `int[][COLS]`. Empty if none is
    /// written, or if the language does not check it.
    pub(crate) kind: String,
    /// What a call writes before an argument for it, such as `&mut `.
    pub(crate) passing: &'static str,
    /// The value in its declaration. For a parameter, its default.
    pub(crate) initial: Option<Node<'a>>,
    /// Every value that it is given, as an argument too.
    pub(crate) values: Vec<Node<'a>>,
    pub(crate) is_constant: bool,
    /// Whether it also changes in another way: by `+=` or `++`, or through its address.
    pub(crate) is_counted: bool,
    /// Whether it is a field that needs no object.
    pub(crate) is_static: bool,
    /// Where a local can be used.
    scope: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Home<'a> {
    Global,
    /// Of the class of this name.
    Field(&'a str),
    Local(RoutineId),
    Parameter(RoutineId),
}

pub(crate) struct NamedType<'a> {
    pub(crate) name: &'a str,
    pub(crate) node: Node<'a>,
    pub(crate) kind: TypeKind,
    pub(crate) fields: Vec<VariableId>,
    pub(crate) methods: Vec<RoutineId>,
}

#[derive(Clone, PartialEq, Eq)]
pub(crate) enum TypeKind {
    Class,
    /// A namespace, or an object literal. Its members need no object.
    Group,
    Enum,
    /// Another name for the type that these words spell.
    Alias(Vec<String>),
}

/// What a name, a member or a call stands for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Meaning {
    Variable(VariableId),
    /// Several, if the class of the object is not known. The likeliest is first.
    Routines(Vec<RoutineId>),
    /// Its place in [`Program::types`].
    Type(usize),
    This,
}

impl<'a> Program<'a> {
    pub(crate) fn new(files: Vec<&'a Source>) -> Self {
        let mut program = Self {
            files: files.clone(),
            routines: Vec::new(),
            variables: Vec::new(),
            types: Vec::new(),
            misspelt: Vec::new(),
            owners: HashMap::new(),
            meanings: HashMap::new(),
            routines_by_name: HashMap::new(),
            shared_by_name: HashMap::new(),
            locals_by_name: HashMap::new(),
            types_by_name: HashMap::new(),
        };
        let readable = || files.iter().filter(|file| file.facts.tokens.len() <= MOST_TOKENS);
        readable().for_each(|file| program.declare_types(file));
        readable().for_each(|file| program.declare_routines(file));
        program.declare_variables();
        program.link();
        program
    }

    pub(crate) fn typing(&self) -> Typing {
        self.files[0].syntax.typing
    }

    pub(crate) fn is_typed(&self) -> bool {
        self.typing() == Typing::Typed
    }

    pub(crate) fn routine_ids(&self) -> std::ops::Range<RoutineId> {
        0..self.routines.len()
    }

    /// The routine that a node is in.
    pub(crate) fn owner(&self, node: Node<'a>) -> RoutineId {
        self.owners.get(&node).copied().unwrap_or_default()
    }

    /// Whether a statement only defines something, as `Life.prototype.step = function` does too.
    pub(crate) fn is_definition(&self, statement: Node<'a>) -> bool {
        statement.walk().take(3).any(|it| {
            matches!(it.role(), Role::Function | Role::Class | Role::Import)
                || self.owner(it) != self.owner(statement)
        })
    }

    pub(crate) fn meaning(&self, node: Node<'a>) -> Option<&Meaning> {
        self.meanings.get(&node)
    }

    /// The variable that a name or a member stands for.
    pub(crate) fn variable_at(&self, node: Node<'a>) -> Option<VariableId> {
        match self.meaning(node.plain()) {
            Some(&Meaning::Variable(variable)) => Some(variable),
            _ => None,
        }
    }

    /// The variables that some code names, once for each time.
    pub(crate) fn variables_in(&self, code: Node<'a>) -> impl Iterator<Item = VariableId> {
        code.walk().filter_map(|node| match self.meaning(node) {
            Some(&Meaning::Variable(variable)) => Some(variable),
            _ => None,
        })
    }

    /// The author's routines that a call or a name may mean.
    pub(crate) fn routines_at(&self, node: Node<'a>) -> &[RoutineId] {
        match self.meaning(node) {
            Some(Meaning::Routines(routines)) => routines,
            _ => &[],
        }
    }

    /// Whether a node calls one of these functions, and that is none of the author's.
    pub(crate) fn calls_library(&self, node: Node<'a>, names: &[&str]) -> bool {
        node.is_call() && self.meaning(node).is_none() && names.contains(&node.callee_name())
    }

    /// The parameters of `routine` that a call gives a value, each with its argument.
    pub(crate) fn arguments(
        &self,
        call: Node<'a>,
        routine: RoutineId,
    ) -> Vec<(VariableId, Node<'a>)> {
        let parameters = &self.routines[routine].parameters;
        let parameter = |place: usize, argument: Node<'a>| match argument.is(Role::Keyword) {
            true => {
                let name = argument.first()?.text();
                parameters.iter().copied().find(|&it| self.variables[it].name == name)
            }
            false => parameters.get(place).copied(),
        };
        let arguments = call.arguments().into_iter().enumerate();
        arguments
            .filter_map(|(place, it)| Some((parameter(place, it)?, it.argument_value())))
            .collect()
    }

    pub(crate) fn named_type(&self, name: &str) -> Option<&NamedType<'a>> {
        Some(&self.types[*self.types_by_name.get(name)?])
    }

    pub(crate) fn routines_named(&self, name: &str) -> &[RoutineId] {
        self.routines_by_name.get(name).map_or(&[], Vec::as_slice)
    }

    /// Whether a routine, a type, a global or a field has this name.
    pub(crate) fn defines(&self, name: &str) -> bool {
        self.routines_by_name.contains_key(name)
            || self.shared_by_name.contains_key(name)
            || self.types_by_name.contains_key(name)
    }

    /// Whether a local of this name would hide a global, a function or a type.
    pub(crate) fn hides(&self, name: &str) -> bool {
        let mut shared = self.shared_by_name.get(name).into_iter().flatten();
        shared.any(|&it| self.variables[it].home == Home::Global)
            || self.routines_named(name).iter().any(|&it| self.routines[it].class.is_none())
            || self.types_by_name.contains_key(name)
    }

    /// A class, and then the author's classes that it inherits from.
    pub(crate) fn lineage(&self, class: &'a str) -> Vec<&'a str> {
        let mut lineage = vec![class];
        for done in 0..MOST_DEPTH {
            let Some(&derived) = lineage.get(done) else { break };
            let bases = self.files.iter().flat_map(|file| &file.outline.bases);
            lineage.extend(bases.filter(|(of, _)| of == derived).map(|(_, base)| &**base));
        }
        lineage
    }

    /// The fields of a class, with those that it inherits.
    pub(crate) fn fields(&self, class: &'a str) -> Vec<VariableId> {
        let types = self.lineage(class).into_iter().filter_map(|name| self.named_type(name));
        types.flat_map(|it| it.fields.iter().copied()).collect()
    }

    pub(crate) fn constructors(&self, class: &'a str) -> Vec<RoutineId> {
        let own = |class: &'a str| {
            let named = [class, "__init__", "constructor"].map(|name| self.routines_named(name));
            let is_own = |it: &RoutineId| {
                self.routines[*it].is_constructor && self.routines[*it].class == Some(class)
            };
            named.concat().into_iter().filter(is_own).collect::<Vec<_>>()
        };
        self.lineage(class).into_iter().map(own).find(|own| !own.is_empty()).unwrap_or_default()
    }

    /// These routines and all that they call, directly or not.
    pub(crate) fn reach(&self, start: impl IntoIterator<Item = RoutineId>) -> BTreeSet<RoutineId> {
        let mut pending = Vec::from_iter(start);
        let mut reached = BTreeSet::new();
        while let Some(routine) = pending.pop() {
            if reached.insert(routine) {
                pending.extend(&self.routines[routine].callees);
            }
        }
        reached
    }

    /// These routines and all that call them, directly or not.
    pub(crate) fn callers_of(
        &self,
        start: impl IntoIterator<Item = RoutineId>,
    ) -> BTreeSet<RoutineId> {
        let mut pending = Vec::from_iter(start);
        let mut found = BTreeSet::new();
        while let Some(routine) = pending.pop() {
            if found.insert(routine) {
                pending.extend(self.routines[routine].mentions.iter().map(|&it| self.owner(it)));
            }
        }
        found
    }

    /// All that some statements call, directly or not.
    pub(crate) fn reach_of(&self, code: &[Node<'a>]) -> BTreeSet<RoutineId> {
        let nodes = code.iter().flat_map(|node| node.walk());
        self.reach(nodes.flat_map(|node| self.routines_at(node)).copied())
    }

    pub(crate) fn nodes_of<'s>(
        &'s self,
        routines: &'s BTreeSet<RoutineId>,
    ) -> impl Iterator<Item = Node<'a>> + Clone + 's {
        routines.iter().flat_map(|&routine| self.routines[routine].nodes.iter().copied())
    }
}

impl Routine<'_> {
    /// Whether the program starts here.
    pub(crate) fn is_start(&self) -> bool {
        self.function.is_none() || self.name.eq_ignore_ascii_case("main")
    }

    pub(crate) fn full_name(&self) -> String {
        self.function.map(Function::full_name).unwrap_or_default()
    }

    /// `Life.tick (line 12)`.
    pub(crate) fn label(&self) -> String {
        self.function.map(|it| EntryFunction::label(self.node.source, it)).unwrap_or_default()
    }

    /// How many arguments a call has to give.
    pub(crate) fn required(&self) -> usize {
        self.function.map_or(0, |function| function.required).min(self.parameters.len())
    }
}

impl Variable<'_> {
    /// Whether it outlives a call: a global or a field.
    pub(crate) fn is_shared(&self) -> bool {
        matches!(self.home, Home::Global | Home::Field(_))
    }
}
