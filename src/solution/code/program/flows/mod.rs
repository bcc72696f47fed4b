//! What kind of thing each variable holds, where no type says so.
//!
//! Values that are assigned or passed to each other are one *flow*, and what the code does with
//! any of them is known of all. The items of a list are a flow too. So `grid[r][c] == "#"` in one
//! function tells that the `world` of another is rows of cells, and that `"#"` is one of them.

mod read;

use std::collections::HashMap;

use super::{Program, RoutineId, VariableId};
use crate::solution::code::{Node, Role};

/// No board is deeper, and a list that holds itself would have no end.
const MOST_LEVELS: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Flow(usize);

/// What the code does with the values of one flow.
#[derive(Default)]
pub(crate) struct Uses<'a> {
    items: Option<Flow>,
    /// Whether it is indexed by a number, as in `row[c]`.
    pub(crate) is_indexed: bool,
    /// Whether it is indexed by two, as in `grid[r, c]`.
    pub(crate) is_indexed_by_pair: bool,
    /// Whether it is asked for an item, as in `cell in live`.
    pub(crate) is_searched: bool,
    pub(crate) is_pair: bool,
    pub(crate) is_numpy: bool,
    /// Whether it has members or methods that neither a list nor a class of the author's has.
    pub(crate) is_foreign: bool,
    /// The literals and enum members that it is given or compared with.
    pub(crate) constants: Vec<Node<'a>>,
    /// The members that are used on it, where it is of no class of the author's.
    pub(crate) members: Vec<(&'a str, Flow)>,
    /// The author's class that it is an object of.
    pub(crate) class: Option<&'a str>,
}

pub(crate) struct Flows<'a> {
    /// For each flow, the one that it has been merged into, or else itself. There is one for each
    /// variable, then one for each routine's result, and then more.
    merged: Vec<usize>,
    uses: Vec<Uses<'a>>,
    of_nodes: HashMap<Node<'a>, Flow>,
    variables: usize,
}

impl<'a> Flows<'a> {
    pub(crate) fn new(program: &Program<'a>) -> Self {
        let variables = program.variables.len();
        let mut flows =
            Self { merged: Vec::new(), uses: Vec::new(), of_nodes: HashMap::new(), variables };
        (0..variables + program.routines.len()).for_each(|_| _ = flows.fresh());
        // Backwards, so that the parts of a node are done before it.
        for &node in program.routines.iter().flat_map(|routine| routine.nodes.iter().rev()) {
            let flow = flows.read(program, node);
            flows.of_nodes.extend(flow.map(|flow| (node, flow)));
        }
        for (id, variable) in program.variables.iter().enumerate() {
            for &value in variable.values.iter().filter(|value| !is_taken_apart(**value)) {
                flows.join(Some(Flow(id)), flows.of(value));
            }
        }
        for (id, routine) in program.routines.iter().enumerate() {
            for &value in &routine.returns {
                flows.join(Some(Flow(variables + id)), flows.of(value));
            }
        }
        flows
    }

    pub(crate) fn of(&self, value: Node<'a>) -> Option<Flow> {
        self.of_nodes.get(&value.plain()).map(|&flow| self.root(flow))
    }

    pub(crate) fn of_variable(&self, variable: VariableId) -> Flow {
        self.root(Flow(variable))
    }

    pub(crate) fn of_result(&self, routine: RoutineId) -> Flow {
        self.root(Flow(self.variables + routine))
    }

    pub(crate) fn uses(&self, flow: Flow) -> &Uses<'a> {
        &self.uses[self.root(flow).0]
    }

    /// A flow, then its items, then theirs, and so on.
    pub(crate) fn levels(&self, flow: Flow) -> Vec<Flow> {
        let items = |flow: &Flow| self.uses(*flow).items.map(|items| self.root(items));
        std::iter::successors(Some(self.root(flow)), items).take(MOST_LEVELS).collect()
    }

    fn root(&self, mut flow: Flow) -> Flow {
        while self.merged[flow.0] != flow.0 {
            flow.0 = self.merged[flow.0];
        }
        flow
    }

    fn fresh(&mut self) -> Flow {
        self.merged.push(self.uses.len());
        self.uses.push(Uses::default());
        Flow(self.uses.len() - 1)
    }

    fn note(&mut self, flow: Option<Flow>, change: impl FnOnce(&mut Uses<'a>)) {
        if let Some(Flow(root)) = flow.map(|flow| self.root(flow)) {
            change(&mut self.uses[root]);
        }
    }

    fn items(&mut self, list: Option<Flow>) -> Option<Flow> {
        let Flow(list) = self.root(list?);
        let items = self.uses[list].items.unwrap_or_else(|| self.fresh());
        Some(*self.uses[list].items.insert(items))
    }

    /// A new list whose items are these values.
    fn list_of(&mut self, items: impl IntoIterator<Item = Option<Flow>>) -> Option<Flow> {
        let list = Some(self.fresh());
        let own = self.items(list);
        items.into_iter().for_each(|item| _ = self.join(own, item));
        list
    }

    fn join(&mut self, one: Option<Flow>, other: Option<Flow>) -> Option<Flow> {
        let mut pending = one.zip(other);
        while let Some((one, other)) = pending.take() {
            let (one, other) = (self.root(one).0, self.root(other).0);
            // The older flow stays, which keeps the chains short.
            let (kept, gone) = (one.min(other), one.max(other));
            if kept == gone {
                break;
            }
            self.merged[gone] = kept;
            let gone = std::mem::take(&mut self.uses[gone]);
            let kept = &mut self.uses[kept];
            pending = kept.items.zip(gone.items);
            kept.add(gone);
        }
        one.or(other)
    }
}

impl Uses<'_> {
    fn add(&mut self, other: Self) {
        self.items = self.items.or(other.items);
        self.is_indexed |= other.is_indexed;
        self.is_indexed_by_pair |= other.is_indexed_by_pair;
        self.is_searched |= other.is_searched;
        self.is_pair |= other.is_pair;
        self.is_numpy |= other.is_numpy;
        self.is_foreign |= other.is_foreign;
        self.constants.extend(other.constants);
        self.class = self.class.or(other.class);
        self.members.extend(other.members);
    }
}

/// Whether a variable gets only a part of a value, as in `rows, cols = grid.shape`.
fn is_taken_apart(value: Node<'_>) -> bool {
    let is_one_of_several = |node: Node<'_>| {
        matches!(node.role(), Role::Tuple | Role::List) && node.children().count() > 1
    };
    let giver = value.user().filter(|it| matches!(it.role(), Role::Assignment | Role::Declaration));
    let targets = giver.and_then(Node::first).map(Node::plain);
    targets.is_some_and(is_one_of_several)
}
