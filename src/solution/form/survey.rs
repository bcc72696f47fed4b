//! The author's program, with what finding its form needs to know of it.

use std::collections::{BTreeSet, HashMap, HashSet};

use regex_lite::Regex;

use crate::solution::code::{
    Flow, Flows, Meaning, Node, Program, Role, RoutineId, Sibling, VariableId, library,
};
use crate::solution::language::{CandidateFile, GridType, Templates};

pub(super) struct Survey<'a> {
    pub(super) program: Program<'a>,
    pub(super) flows: Flows<'a>,
    pub(super) templates: &'static Templates,
    /// Each way to hold a board that a type can show, with the pattern for that type.
    pub(super) grid_kinds: Vec<(&'static GridType, Regex)>,
    /// For each flow of boards, a variable whose type is written out.
    pub(super) typed_grids: HashMap<Flow, VariableId>,
    /// The variables whose values end up in an index, as a cell's row and column do.
    pub(super) indices: HashSet<VariableId>,
    /// The variables that hold two numbers, such as a size or a place.
    pub(super) pairs: HashSet<VariableId>,
    /// The classes that have a getter and a setter for a cell.
    pub(super) opaque_boards: HashSet<&'a str>,
    /// The code that makes boards, with the sizes in it.
    pub(super) allocations: Vec<(Node<'a>, Vec<Node<'a>>)>,
    /// What the program runs when it is started.
    pub(super) live: BTreeSet<RoutineId>,
}

impl<'a> Survey<'a> {
    pub(super) fn of(file: &'a CandidateFile, siblings: &'a [Sibling]) -> Self {
        let files = [&file.source].into_iter().chain(siblings.iter().map(|it| &*it.source));
        let program = Program::new(files.collect());
        let templates = file.language.templates;
        let typed = templates.grid_types.iter().filter(|it| !it.kind.is_empty());
        let pattern = |kind| Regex::new(&format!("^(?:{kind})$")).expect("the pattern is valid");
        let grid_kinds: Vec<_> = typed.map(|it| (it, pattern(it.kind))).collect();
        let flows = Flows::new(&program);
        let is_grid = |&it: &VariableId| {
            let kind = program.variables[it].kind.trim_start_matches('*');
            !kind.is_empty() && grid_kinds.iter().any(|(_, pattern)| pattern.is_match(kind))
        };
        let grids = (0..program.variables.len()).rev().filter(is_grid);
        let mut survey = Self {
            pairs: pairs(&program),
            opaque_boards: HashSet::new(),
            allocations: Vec::new(),
            typed_grids: grids.map(|it| (flows.of_variable(it), it)).collect(),
            flows,
            templates,
            grid_kinds,
            indices: indices(&program),
            live: program
                .reach(program.routine_ids().filter(|&it| program.routines[it].is_start())),
            program,
        };
        let classes = survey.program.types.iter().map(|it| it.name);
        survey.opaque_boards = classes.filter(|it| survey.has_accessors(it)).collect();
        survey.allocations = survey.find_allocations();
        survey
    }

    pub(super) fn name(&self, variable: VariableId) -> &'a str {
        self.program.variables[variable].name
    }

    pub(super) fn is_in_own_file(&self, node: Node<'a>) -> bool {
        std::ptr::eq(node.source, self.program.files[0])
    }

    /// Whether any of these nodes names one of these things of a library's.
    pub(super) fn uses_library(
        &self,
        mut nodes: impl Iterator<Item = Node<'a>>,
        names: &[&str],
    ) -> bool {
        nodes.any(|node| {
            let is_authors = |it: Node<'a>| self.program.meaning(it).is_some();
            let member = node.parent().filter(|it| it.is(Role::Member) || it.is_call());
            node.is(Role::Name)
                && names.contains(&node.text())
                && !is_authors(node)
                && !member.is_some_and(is_authors)
                && !member.is_some_and(draws_random_number)
        })
    }

    /// The nodes of some statements, and of all that they call.
    pub(super) fn all_nodes(&self, code: &[Node<'a>]) -> Vec<Node<'a>> {
        let reach = self.program.reach_of(code);
        code.iter().flat_map(|node| node.walk()).chain(self.program.nodes_of(&reach)).collect()
    }

    /// The nodes of a routine, and of all that it calls.
    pub(super) fn nodes_of_call(&self, routine: RoutineId) -> Vec<Node<'a>> {
        self.program.nodes_of(&self.program.reach([routine])).collect()
    }

    /// Whether some code needs a user or a file.
    pub(super) fn needs_input(&self, nodes: &[Node<'a>]) -> bool {
        [library::READS, library::OPENS]
            .iter()
            .any(|names| self.uses_library(nodes.iter().copied(), names))
    }

    /// Whether some code prompts, or pauses with no stand-in. The suite could not be run on it.
    pub(super) fn waits(&self, nodes: &[Node<'a>]) -> bool {
        self.uses_library(nodes.iter().copied(), library::READS)
            || self.program.is_typed() && self.uses_library(nodes.iter().copied(), library::PAUSES)
    }

    /// Whether a value is a variable or an object, and nothing that is worked out.
    pub(super) fn is_place(&self, value: Node<'a>) -> bool {
        matches!(self.program.meaning(value.plain()), Some(Meaning::Variable(_) | Meaning::This))
    }
}

/// Java's `Random` and `Scanner` both have a `nextInt`. Only the first is given a bound.
fn draws_random_number(call: Node<'_>) -> bool {
    call.callee_name() == "nextInt" && !call.arguments().is_empty()
}

fn indices(program: &Program<'_>) -> HashSet<VariableId> {
    let nodes = || program.routines.iter().flat_map(|routine| routine.nodes.iter().copied());
    let parts = nodes().flat_map(|node| match node.role() {
        Role::Index => node.arguments(),
        Role::Tuple if node.children().count() == 2 && !node.is_field(&["left", "right"]) => {
            vec![node]
        }
        _ if program.calls_library(node, library::GETS) => node.arguments(),
        _ if program.calls_library(node, library::FINDS) => node.arguments(),
        _ => Vec::new(),
    });
    let mut pending: Vec<_> = parts.flat_map(|part| program.variables_in(part)).collect();
    let mut indices = HashSet::new();
    while let Some(index) = pending.pop() {
        if indices.insert(index) {
            let variable = &program.variables[index];
            let each = variable.node.ancestors().take(2).find_map(Node::looped_over);
            let sources = variable.values.iter().copied().chain(each);
            pending.extend(sources.flat_map(|value| program.variables_in(value)));
        }
    }
    indices
}

/// The variables that are taken apart into two, or only ever indexed by 0 and 1.
fn pairs(program: &Program<'_>) -> HashSet<VariableId> {
    let (mut pairs, mut lists) = (HashSet::new(), HashSet::new());
    for node in program.routines.iter().flat_map(|routine| routine.nodes.iter().copied()) {
        let is_unpacked = node.is(Role::Assignment) && node.targets().len() == 2;
        if is_unpacked {
            pairs.extend(node.last().and_then(|it| program.variable_at(it)));
        }
        if node.is(Role::Index) {
            let is_literal = node.arguments().iter().all(|it| ["0", "1"].contains(&it.text()));
            let is_second = node.arguments().iter().all(|it| it.text() == "1");
            let list = node.first().and_then(|it| program.variable_at(it));
            lists.extend(list.filter(|_| !is_literal));
            pairs.extend(
                list.filter(|_| is_second && !node.user().is_some_and(|it| it.is(Role::Index))),
            );
        }
    }
    pairs.retain(|it| !lists.contains(it) && !program.is_typed());
    pairs
}
