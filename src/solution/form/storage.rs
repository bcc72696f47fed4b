//! Which variables hold a board, and in what kind of container.

use regex_lite::Captures;

use super::cells::Cells;
use super::survey::Survey;
use crate::solution::code::{Flow, Literal, Meaning, Node, Role, TypeKind, VariableId, encloses};
use crate::solution::language::{Container, GridType};
use crate::text::regex;

/// How deep in the author's objects a board is looked for.
pub(super) const MOST_NESTING: usize = 3;

/// One way in which a variable may hold a board.
#[derive(Clone)]
pub(super) struct Storage {
    pub(super) grid_type: &'static GridType,
    /// Its type and that of an element, as an adapter writes them. Empty in an untyped language.
    pub(super) kind: String,
    pub(super) element: String,
    /// The rows and columns that its type has room for, where that is a constant.
    pub(super) room: [Option<usize>; 2],
    pub(super) cells: Cells,
    /// Templates that get and set a cell, in the place of those of `grid_type`.
    pub(super) accessors: Option<[String; 2]>,
}

impl Storage {
    pub(super) fn container(&self) -> Container {
        self.grid_type.container
    }

    /// The type of a cell's state.
    pub(super) fn cell_kind(&self) -> &str {
        self.cells.member.as_ref().map_or(&self.element, |(_, kind)| kind)
    }
}

impl<'a> Survey<'a> {
    /// Whether a variable may be a board itself.
    pub(super) fn is_grid(&self, id: VariableId) -> bool {
        let variable = &self.program.variables[id];
        let is_list = match variable.kind.is_empty() {
            true => self.is_list(self.flows.of_variable(id)) || !self.inferred_kind(id).is_empty(),
            false => self.grid_type(&variable.kind, self.flows.of_variable(id)).is_some(),
        };
        // Go's `size := 45` names no type.
        let is_number = self.program.is_typed()
            && variable.kind.is_empty()
            && variable.initial.is_some_and(|it| it.plain().is(Role::Number));
        is_list
            && !is_number
            && self.program.class_of_variable(id).is_none()
            && !self.is_table(id)
            && !self.is_pair(id)
    }

    pub(super) fn is_pair(&self, id: VariableId) -> bool {
        self.pairs.contains(&id) && self.flows.levels(self.flows.of_variable(id)).len() < 3
    }

    fn is_list(&self, flow: Flow) -> bool {
        self.flows.levels(flow).len() > 1
    }

    /// Whether it is a list that is written out and only read, such as the eight offsets.
    fn is_table(&self, id: VariableId) -> bool {
        let is_negative =
            |node: Node<'a>| matches!(self.program.literal(node), Some(Literal::Number(..0)));
        let is_offsets = |list: &Node<'a>| {
            matches!(list.role(), Role::List | Role::Tuple)
                && list.children().count() > 1
                && list.walk().any(is_negative)
        };
        // `grid.map((row) => ...)` may use offsets to make a board.
        let is_in_callback = |list: Node<'a>, value: Node<'a>| {
            let mut around = list.ancestors().take_while(|it| value.encloses(*it));
            around.any(|it| it.is(Role::Function))
        };
        let variable = &self.program.variables[id];
        let is_flat = self.flows.levels(self.flows.of_variable(id)).len() == 2;
        let is_short =
            |value: &Node<'a>| value.is(Role::List) && (2..9).contains(&value.children().count());
        let mut values = variable.values.iter();
        !variable.values.is_empty()
            && values.all(|value| {
                value.is(Role::Text)
                    || value.walk().any(|it| is_offsets(&it) && !is_in_callback(it, *value))
                    || is_flat && is_short(value)
            })
    }

    /// Whether a variable is a board, or an object with one inside.
    pub(super) fn holds_board(&self, variable: VariableId) -> bool {
        self.is_grid(variable)
            || self.program.class_of_variable(variable).is_some_and(|it| self.has_board(it, 0))
    }

    pub(super) fn has_board(&self, class: &'a str, depth: usize) -> bool {
        self.opaque_boards.contains(class)
            || self.program.fields(class).into_iter().any(|field| {
                let inner = self.program.class_of_variable(field).filter(|_| depth < MOST_NESTING);
                self.is_grid(field)
                    || inner.is_some_and(|inner| inner != class && self.has_board(inner, depth + 1))
            })
    }

    /// As [`Self::holds_board`], for any value.
    pub(super) fn is_board(&self, value: Node<'a>) -> bool {
        let (program, value) = (&self.program, value.plain());
        if let Some(variable) = program.variable_at(value) {
            return self.holds_board(variable);
        }
        if matches!(program.meaning(value), Some(Meaning::Type(_))) && !value.is_call() {
            return false;
        }
        if let Some(class) = program.class_of(value) {
            return self.has_board(class, 0);
        }
        let result = program.routines_at(value).first().map(|&it| &*program.routines[it].result);
        match (self.flows.of(value), result) {
            (Some(flow), Some(result)) if program.is_typed() => {
                self.grid_type(result, flow).is_some()
            }
            _ if value.is(Role::Tuple) => self.starts_with_board(value),
            (flow, _) => value.is(Role::Allocation) || flow.is_some_and(|flow| self.is_list(flow)),
        }
    }

    /// Whether a value is a board with something else after it, as in `return [next, changed]`.
    pub(super) fn starts_with_board(&self, value: Node<'a>) -> bool {
        let is_several =
            value.is(Role::Tuple) || value.is(Role::List) && value.children().count() == 2;
        is_several && value.first().is_some_and(|first| self.is_board(first))
    }

    /// The type of a variable, or else that of a parameter or a result that it is assigned with.
    pub(super) fn inferred_kind(&self, id: VariableId) -> &str {
        let (program, flow) = (&self.program, self.flows.of_variable(id));
        if !program.is_typed() || !program.variables[id].kind.is_empty() {
            return &program.variables[id].kind;
        }
        self.typed_grids.get(&flow).map_or("", |&other| &program.variables[other].kind)
    }

    /// The container that a type is. A flat one has to be used as a list: `Life *` is no array.
    pub(super) fn grid_type<'k>(
        &self,
        kind: &'k str,
        flow: Flow,
    ) -> Option<(&'static GridType, Captures<'k>)> {
        // Go passes an array by its address.
        let kind = kind.strip_prefix('*').unwrap_or(kind);
        let mut matching =
            self.grid_kinds.iter().filter_map(|(it, pattern)| Some((*it, pattern.captures(kind)?)));
        matching.find(|(it, found)| {
            let is_class =
                found.name("cell").and_then(|it| self.program.class_of_kind(it.as_str())).is_some();
            let may_be_one = kind.ends_with('*') && (is_class || kind == "char*");
            it.container != Container::Flat || !may_be_one || self.flows.uses(flow).is_indexed
        })
    }

    /// The ways in which a variable or a result may hold a board, the likeliest first.
    /// `wanted` is the container that a flag asks for, and `code` is that of the turn.
    pub(super) fn storages(
        &self,
        kind: &str,
        flow: Flow,
        wanted: Option<Container>,
        code: &[Node<'a>],
    ) -> Vec<Storage> {
        let containers = match self.program.is_typed() {
            true => Vec::from_iter(self.typed_container(kind, flow)),
            false if wanted.is_some() => {
                Vec::from_iter(wanted.and_then(|it| self.untyped_container(it)))
            }
            false => self.untyped_containers(flow),
        };
        let with_cells = |storage: Storage| {
            let depth = if storage.container() == Container::Flat { 1 } else { 2 };
            let cell = self.flows.levels(flow).get(depth).copied();
            let all = self.cells(storage.container(), &storage.element, cell, code).into_iter();
            all.map(move |cells| Storage { cells, ..storage.clone() })
        };
        containers.into_iter().flat_map(with_cells).collect()
    }

    fn typed_container(&self, kind: &str, flow: Flow) -> Option<Storage> {
        let (grid_type, found) = self.grid_type(kind, flow)?;
        let side =
            |group| usize::try_from(self.program.number_of_text(found.name(group)?.as_str())?).ok();
        let element = match grid_type.container {
            Container::Strings => "char",
            _ => found.name("cell").map_or("bool", |it| it.as_str()),
        };
        Some(Storage {
            grid_type,
            kind: self.written_kind(&found[0]),
            element: self.written_kind(element),
            room: [side("rows"), side("cols")],
            cells: Cells::integers(),
            accessors: None,
        })
    }

    fn untyped_containers(&self, flow: Flow) -> Vec<Storage> {
        let levels = self.flows.levels(flow);
        let uses = self.flows.uses(flow);
        let has_pairs = levels.get(1).is_some_and(|&it| self.flows.uses(it).is_pair);
        let containers: &[_] = match levels.len() {
            _ if uses.is_numpy && uses.is_indexed_by_pair => &[Container::Numpy],
            _ if uses.is_numpy => &[Container::Numpy, Container::Nested],
            _ if uses.is_indexed_by_pair && !uses.is_indexed => {
                &[Container::Dictionary, Container::Numpy]
            }
            // Its other indices may be pairs too, under one name.
            _ if uses.is_indexed_by_pair => &[Container::Nested, Container::Dictionary],
            _ if !uses.is_indexed && (has_pairs || uses.is_searched) => &[Container::Pairs],
            2 if uses.is_indexed => &[Container::Flat, Container::Nested],
            2 => &[Container::Nested, Container::Pairs],
            _ => &[Container::Nested, Container::Strings],
        };
        containers.iter().filter_map(|&container| self.untyped_container(container)).collect()
    }

    pub(super) fn untyped_container(&self, container: Container) -> Option<Storage> {
        let grid_type = self.templates.grid_types.iter().find(|it| it.container == container)?;
        let (kind, element) = Default::default();
        Some(Storage {
            grid_type,
            kind,
            element,
            room: [None; 2],
            cells: Cells::integers(),
            accessors: None,
        })
    }

    /// A type as the adapter has to write it, outside the author's classes and namespaces.
    pub(super) fn written_kind(&self, kind: &str) -> String {
        let name = regex!(r"(\.|::)?\b[A-Za-z_]\w*");
        let qualify = |found: &Captures<'_>| match &found[0] {
            "vector" | "array" | "string" | "set" | "pair" => {
                format!("{}{}", self.templates.library, &found[0])
            }
            name if self.program.named_type(name).is_some() => self.qualified(name),
            name => {
                self.program.constant_named(name).map_or(name.into(), |value| value.to_string())
            }
        };
        name.replace_all(kind, qualify).into_owned()
    }

    /// A type's name after those of the types around it.
    pub(super) fn qualified(&self, name: &str) -> String {
        self.program.named_type(name).map_or(name.into(), |named| self.scoped(name, named.node))
    }

    /// A class as a variable's type. C needs `struct` before a name that no `typedef` gives.
    pub(super) fn written_class(&self, class: &str) -> String {
        let has_tag =
            self.program.named_type(class).is_some_and(|it| it.node.field(&["name"]).is_some());
        match has_tag && self.templates.scope.is_empty() {
            true => format!("struct {class}"),
            false => self.qualified(class),
        }
    }

    /// A name after those of the classes and namespaces around its definition.
    pub(super) fn scoped(&self, name: &str, definition: Node<'a>) -> String {
        let scopes = definition.source.outline.scopes.iter();
        let around = scopes.filter(|it| {
            it.name != name && !it.name.is_empty() && encloses(&it.span, definition.span())
        });
        let names: Vec<_> = around.map(|it| &*it.name).chain([name]).collect();
        // C has no scopes.
        match self.templates.scope {
            "" => name.into(),
            scope => names.join(scope),
        }
    }

    pub(super) fn is_enum(&self, kind: &str) -> bool {
        let class = self.program.class_of_kind(kind).and_then(|it| self.program.named_type(it));
        class.is_some_and(|it| it.kind == TypeKind::Enum)
    }
}
