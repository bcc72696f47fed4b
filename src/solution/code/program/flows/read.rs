//! What each kind of node tells of the values in it.

use super::{Flow, Flows};
use crate::solution::code::{Home, Meaning, Node, Program, Role, library};

const NUMPY: [&str; 4] = ["np", "numpy", "signal", "ndimage"];
const NUMPY_CALLS: [&str; 5] = ["convolve", "convolve2d", "correlate2d", "roll", "astype"];

impl<'a> Flows<'a> {
    /// Notes what a node does with its parts, and gives the flow of its own value.
    pub(super) fn read(&mut self, program: &Program<'a>, node: Node<'a>) -> Option<Flow> {
        let object = node.first().and_then(|first| self.of(first));
        match (program.meaning(node), node.role()) {
            (Some(&Meaning::Variable(variable)), role) => {
                if let (Role::Member, Home::Field(class)) = (role, program.variables[variable].home)
                {
                    self.note(object, |uses| uses.class = uses.class.or(Some(class)));
                }
                match program.is_enum_member(variable) {
                    true => self.constant(node),
                    false => Some(Flow(variable)),
                }
            }
            (Some(_), Role::Call | Role::New) if program.class_of(node).is_some() => {
                let made = Some(self.fresh());
                self.note(made, |uses| uses.class = program.class_of(node));
                made
            }
            (Some(Meaning::Routines(routines)), Role::Call) => {
                Some(Flow(self.variables + routines[0]))
            }
            (Some(_), _) => None,
            (None, Role::Member) => self.read_member(node, object),
            (None, Role::Call | Role::New) => self.read_library_call(program, node),
            (None, Role::Index) => self.read_index(node, object),
            (None, Role::Slice) if node.has_sign(&["["]) => object,
            (None, Role::List) => {
                let items: Vec<_> = node.children().map(|item| self.item(item)).collect();
                self.list_of(items)
            }
            (None, Role::Comprehension) => self.list_of([node.body().and_then(|it| self.of(it))]),
            (None, Role::Tuple) if node.children().count() > 1 => {
                let tuple = Some(self.fresh());
                self.note(tuple, |uses| uses.is_pair = true);
                tuple
            }
            (None, Role::Choice) => {
                let branches: Vec<_> = node.branches().into_iter().map(|it| self.of(it)).collect();
                branches.into_iter().fold(None, |all, one| self.join(all, one))
            }
            (None, Role::Each) => self.read_loop(program, node),
            (None, Role::Assignment) => {
                let parts = node
                    .assigned()
                    .into_iter()
                    .filter(|(target, _)| program.variable_at(*target).is_none());
                parts.for_each(|(target, value)| _ = self.join(self.of(target), self.of(value)));
                node.last().and_then(|value| self.of(value))
            }
            _ if program.literal(node).is_some() => self.constant(node),
            (None, Role::Operation) => self.read_operation(node),
            _ => None,
        }
    }

    fn constant(&mut self, node: Node<'a>) -> Option<Flow> {
        let flow = Some(self.fresh());
        self.note(flow, |uses| uses.constants.push(node));
        flow
    }

    /// An item of a list that is written out. `...row` stands for the items of `row`.
    fn item(&mut self, item: Node<'a>) -> Option<Flow> {
        match item.sign() {
            "..." | "*" if item.is(Role::Other) => self.items(self.of(item.first()?)),
            _ => self.of(item),
        }
    }

    fn read_member(&mut self, member: Node<'a>, object: Option<Flow>) -> Option<Flow> {
        let name = member.last_name().map_or("", Node::text);
        let is_called = member.user().is_some_and(|it| it.is_call() && it.callee() == Some(member));
        if library::MEASURES.contains(&name) {
            self.items(object);
            self.note(object, |uses| uses.is_numpy |= name == "shape");
        } else if !is_called {
            let known = self.uses(object?).members.iter().find(|it| it.0 == name).map(|it| it.1);
            let flow = known.unwrap_or_else(|| self.fresh());
            self.note(object, |uses| uses.is_foreign = true);
            self.note(object, |uses| uses.members.extend(known.is_none().then_some((name, flow))));
            return Some(flow);
        }
        None
    }

    fn read_index(&mut self, index: Node<'a>, object: Option<Flow>) -> Option<Flow> {
        let parts: Vec<_> = index.arguments().into_iter().flat_map(Node::items).collect();
        // `settings["rows"]` is no item of a list.
        if matches!(parts[..], [only] if only.is(Role::Text) && only.walk().all(|it| !it.is(Role::Name)))
        {
            self.note(object, |uses| uses.is_foreign = true);
            return None;
        }
        let items = self.items(object);
        match parts[..] {
            [only] if only.is(Role::Slice) => object,
            [only] if !self.of(only).is_some_and(|it| self.uses(it).is_pair) => {
                self.note(object, |uses| uses.is_indexed = true);
                items
            }
            _ => {
                let is_sliced = parts.iter().any(|part| part.is(Role::Slice));
                self.note(object, |uses| uses.is_indexed_by_pair = true);
                self.note(object, |uses| uses.is_numpy |= is_sliced);
                let cells = self.items(items);
                if is_sliced { object } else { cells }
            }
        }
    }

    fn read_operation(&mut self, operation: Node<'a>) -> Option<Flow> {
        let (left, right) = (operation.first()?, operation.last()?);
        let is_list =
            |node: Node<'a>| matches!(node.plain().role(), Role::List | Role::Comprehension);
        match operation.sign() {
            "in" | "not in" if matches!(right.plain().role(), Role::Tuple) => None,
            "in" | "not in" => {
                self.note(self.of(right), |uses| uses.is_searched = true);
                let items = self.items(self.of(right));
                self.join(items, self.of(left)).and(None)
            }
            "==" | "===" | "!=" | "!==" | "is" => {
                // Two counters that are compared may still be a row and a column.
                let is_cell = |node: Node<'a>| {
                    matches!(node.plain().role(), Role::Index | Role::Member | Role::Call)
                };
                let is_constant =
                    |flow: Option<Flow>| flow.is_some_and(|it| !self.uses(it).constants.is_empty());
                let (one, other) = (self.of(left), self.of(right));
                if is_cell(left) || is_cell(right) || is_constant(one) || is_constant(other) {
                    self.join(one, other);
                }
                None
            }
            "*" if is_list(left) => self.of(left),
            "*" if is_list(right) => self.of(right),
            "+" if is_list(left) || is_list(right) => self.join(self.of(left), self.of(right)),
            "??" => self.join(self.of(left), self.of(right)),
            _ => None,
        }
    }

    fn read_loop(&mut self, program: &Program<'a>, each: Node<'a>) -> Option<Flow> {
        let (list, item) =
            (each.looped_over()?, each.field(&["left", "name", "pattern", "declarator"])?);
        let is_numbered = program.calls_library(list, &["enumerate"]) || each.has_sign(&["range"]);
        let list = match is_numbered {
            true => list.arguments().first().copied().or(list.receiver()).unwrap_or(list),
            false => list,
        };
        let items = self.items(self.of(list));
        // JavaScript's `for (const r in grid)` gives indices.
        let gives_indices = each.has_sign(&["in"]) && each.has_sign(&["("]) && !program.is_typed();
        match (&item.items()[..], is_numbered) {
            _ if gives_indices => {}
            (&[_, item], true) | (&[item], false) => _ = self.join(items, self.of(item)),
            ([_, _], false) => self.note(items, |uses| uses.is_pair = true),
            _ => {}
        }
        None
    }

    fn read_library_call(&mut self, program: &Program<'a>, call: Node<'a>) -> Option<Flow> {
        let (name, arguments) = (call.callee_name(), call.arguments());
        let receiver = call.receiver().and_then(|it| self.of(it));
        let first = arguments.first().and_then(|it| self.of(*it));
        let is_numpy = NUMPY_CALLS.contains(&name)
            || call.receiver().is_some_and(|it| it.walk().any(|it| NUMPY.contains(&it.text())));
        if is_numpy {
            return self.read_numpy_call(name, receiver.or(first));
        }
        let function = arguments.iter().find(|it| it.is(Role::Function));
        if let Some(&function) = function.filter(|_| library::ITERATES.contains(&name)) {
            return self.read_iteration(program, name, receiver.or(first), function);
        }
        match name {
            _ if library::COPIES.contains(&name) && !library::CHANGES.contains(&name) => {
                receiver.or(first)
            }
            "set" if receiver.is_none() => first,
            _ if library::ADDS.contains(&name) => {
                let items = self.items(receiver);
                self.join(items, first).and(None)
            }
            _ if library::FINDS.contains(&name) => {
                self.note(receiver, |uses| uses.is_searched = true);
                self.items(receiver).and(None)
            }
            _ if library::GETS.contains(&name) && receiver.is_some() => {
                let is_by_pair = first.is_some_and(|it| self.uses(it).is_pair);
                self.note(receiver, |uses| uses.is_indexed_by_pair |= is_by_pair);
                let items = self.items(receiver);
                if is_by_pair { self.items(items) } else { items }
            }
            "len" | "sum" | "zip" => self.items(first).and(None),
            "count" | "fill" | "includes" => {
                // A window has a `fill` too.
                let is_list = |it: &Flow| name != "fill" || self.uses(*it).items.is_some();
                let list = receiver.filter(is_list);
                let items = self.items(list);
                self.join(items, first);
                list.filter(|_| name == "fill")
            }
            "equals" | "Equals" => self.join(receiver, first).and(None),
            "Array" | "Set" | "dict" => self.list_of([]),
            _ => {
                let is_lists_own = library::CHANGES.contains(&name)
                    || ["join", "index", "items", "keys", "values", "reduce", "flat"]
                        .contains(&name);
                self.note(receiver, |uses| {
                    uses.is_foreign |= !is_lists_own && !library::MEASURES.contains(&name)
                });
                None
            }
        }
    }

    fn read_numpy_call(&mut self, name: &str, array: Option<Flow>) -> Option<Flow> {
        // These take a size or a list of values, and no board.
        let is_new = library::ALLOCATES.contains(&name) && name != "reshape";
        let array = array.filter(|_| !is_new);
        let result = match library::COPIES.contains(&name) || name == "reshape" {
            true => array,
            false => None,
        };
        let result = result.or_else(|| Some(self.fresh()));
        let is_reduced =
            ["sum", "count_nonzero", "max", "min", "any", "all", "array_equal"].contains(&name);
        for flow in [array, result.filter(|_| !is_reduced)] {
            self.note(flow, |uses| uses.is_numpy = true);
            let rows = self.items(flow);
            self.items(rows);
        }
        result
    }

    /// `grid.map((row) => ...)`.
    fn read_iteration(
        &mut self,
        program: &Program<'a>,
        name: &str,
        list: Option<Flow>,
        function: Node<'a>,
    ) -> Option<Flow> {
        let mut parameters = function.head().flat_map(|it| program.variables_in(it));
        let item = parameters.nth(usize::from(name == "reduce")).map(Flow);
        let items = self.items(list);
        self.join(items, item);
        let body = function.body()?;
        let is_own =
            |it: &Node<'a>| it.ancestors().find(|it| it.is(Role::Function)) == Some(function);
        let returns =
            body.walk().filter(|it| it.is(Role::Return)).filter(is_own).filter_map(Node::first);
        let results: Vec<_> = returns.chain([body]).map(|it| self.of(it)).collect();
        self.list_of(results).filter(|_| ["map", "from"].contains(&name))
    }
}
