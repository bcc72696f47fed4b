//! All that an adapter does, but for how the board is written. It is fixed before anything runs.

use std::collections::BTreeSet;

use super::names::Axis;
use crate::solution::code::{Effects, Node, RoutineId, VariableId};

#[derive(Default)]
pub(super) struct Plan<'a> {
    pub(super) set_up: Vec<Line>,
    /// The statements of one generation. If the site has none, they are bare calls: the step's,
    /// and that of any other half.
    pub(super) turn: Vec<Snippet>,
    /// Where a board may be.
    pub(super) places: Vec<Place<'a>>,
    /// Where the code is told a side of the board.
    pub(super) slots: Vec<Slot>,
    /// The variables that hold a side.
    pub(super) sides: BTreeSet<VariableId>,
    /// The globals that the adapter assigns to.
    pub(super) globals: BTreeSet<&'a str>,
    /// The names in the adapter's code, which its own variables must not hide.
    pub(super) names: BTreeSet<String>,
    /// Whether the judge had to make up some value, or leave out some of the author's set-up.
    pub(super) is_made_up: bool,
    /// The nodes of the turn and of all that it calls, and what they read and write.
    pub(super) code: Vec<Node<'a>>,
    pub(super) effects: Effects,
    /// The constructors and other routines of the set-up.
    pub(super) set_up_routines: BTreeSet<RoutineId>,
    /// What each parameter of the step is given, for the report.
    pub(super) arguments: Vec<Snippet>,
}

pub(super) enum Line {
    /// Declares a grid of dead cells for the place of this number, under this name.
    Grid(usize, String),
    Code(Snippet),
}

#[derive(Clone)]
pub(super) struct Place<'a> {
    /// The variable that it is, or that gets it.
    pub(super) variable: VariableId,
    /// How the adapter reaches it.
    pub(super) path: String,
    pub(super) maker: Maker,
    /// The class of the object that it is in, and the end of `path` after that object.
    pub(super) within: Option<(&'a str, String)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Maker {
    /// The adapter makes it, and gives it to the turn.
    ForTurn,
    /// The adapter makes it, and gives it to a constructor or to other code of the set-up.
    ForSetUp,
    /// It is the author's variable, and the adapter makes it because no code that can be run does.
    Adapter,
    Author,
    /// It is an object of the author's, which has a getter and a setter for its cells. The place's
    /// variable is one of its fields.
    Accessors,
}

pub(super) struct Slot {
    /// The slots of one call are one group, and so are the variables that the adapter sets.
    pub(super) group: usize,
    /// Its type of number.
    pub(super) kind: String,
    /// What its name suggests.
    pub(super) axis: Option<Axis>,
    /// Whether the author's own program adds 2 to it, for a ring.
    pub(super) has_ring: bool,
    /// The side that the author's own program has here.
    pub(super) own: Option<usize>,
}

/// Code, with gaps for what depends on the board.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Snippet(pub(super) Vec<Piece>);

#[derive(Clone, PartialEq)]
pub(super) enum Piece {
    Code(String),
    /// The slot of this number.
    Side(usize),
    /// How many generations are asked for.
    Generations,
}

impl<T: Into<String>> From<T> for Snippet {
    fn from(code: T) -> Self {
        Self(vec![Piece::Code(code.into())])
    }
}

impl Snippet {
    pub(super) fn then(mut self, more: impl Into<Self>) -> Self {
        self.0.extend(more.into().0);
        self
    }

    pub(super) fn list(items: Vec<Self>) -> Self {
        items.into_iter().reduce(|list, item| list.then(", ").then(item)).unwrap_or_default()
    }

    /// A template, with this in the place of `{name}`.
    pub(super) fn within(self, template: &str, name: &str) -> Self {
        let (before, after) = template.split_once(&format!("{{{name}}}")).unwrap_or((template, ""));
        Self::from(before).then(self).then(after)
    }
}

impl Plan<'_> {
    pub(super) fn groups(&self) -> usize {
        self.slots.iter().map(|slot| slot.group + 1).max().unwrap_or(0)
    }

    /// The numbers of a group's slots. The one that is most likely the rows is first.
    pub(super) fn group(&self, group: usize) -> Vec<usize> {
        let mut slots: Vec<_> =
            (0..self.slots.len()).filter(|&it| self.slots[it].group == group).collect();
        slots.sort_by_key(|&it| match self.slots[it].axis {
            Some(Axis::Rows) => 0,
            None => 1,
            Some(Axis::Cols) => 2,
        });
        slots
    }

    /// Whether some code is told one number for both sides.
    pub(super) fn is_square(&self) -> bool {
        (0..self.groups()).any(|group| self.group(group).len() == 1)
    }

    /// The size that the author's own program passes, if it is known.
    pub(super) fn own_size(&self) -> Option<(usize, usize)> {
        (0..self.groups()).find_map(|group| {
            let slots = self.group(group);
            // A side that is declared as 0 gets its real value later.
            let own = |slot: &usize| self.slots[*slot].own.filter(|&side| side > 0);
            own(slots.first()?).zip(own(slots.last()?))
        })
    }
}
