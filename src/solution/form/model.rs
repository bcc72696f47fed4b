//! A form: all that an adapter has to do, and how far the judge can rely on it.

use serde::Serialize;

use super::templates::{Container, GridType};
use crate::rules::Dimensions;

#[derive(Clone)]
pub(crate) struct Form {
    pub(super) way_in: WayIn,
    pub(super) storage: Storage,
    pub(super) cells: CellValues,
    pub(super) padding: Padding,
    /// The object that the step is a method of, or that it takes.
    pub(super) instance: Option<Instance>,
    /// Variables that are set before the call: sizes, and boards that no code has made.
    pub(super) settings: Vec<(Reference, Operand)>,
    pub(super) step: Call,
    /// A second call, which finishes the generation.
    pub(super) then: Option<Call>,
    /// A second board that outlives the step, unless that is an argument.
    pub(super) spare: Option<Reference>,
    pub(super) spare_start: SpareStart,
    pub(super) way_out: WayOut,
    /// How the answer is held, where that differs from the board that goes in.
    pub(super) answer: Option<(Storage, CellValues)>,
    pub(crate) dimensions: Dimensions,
    /// Whether it is a set of cells that knows no edge.
    pub(super) is_unbounded: bool,
    /// Whether a driver can call the step as it is, with no adapter.
    pub(crate) is_direct: bool,
    /// Whether the step keeps more than its board from one call to the next.
    pub(super) has_more_state: bool,
    /// How many generations the adapter takes. Only a check of the form takes more than one.
    pub(crate) generations: usize,
    pub(crate) trust: Trust,
    pub(crate) if_right: IfRight,
    /// Whether it passes over some of the author's code, and so is tried only if all else fails.
    pub(crate) is_last_resort: bool,
    /// How far down each list of choices it lies, summed. The lowest is tried first.
    pub(super) rank: usize,
}

/// Which failures in a form are the author's. Any other may be the judge's wrong guess.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Trust {
    Never,
    /// Answers that are close to Life.
    IfLikeLife,
    /// Any: the code leaves no doubt of this form.
    Always,
}

/// What follows if a step is right in this form, and in no likelier one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum IfRight {
    Accept,
    /// It is either meant so or a mistake. The text says what the judge cannot tell.
    CannotTell(&'static str),
    /// The form hides a mistake. It is there only to show other mistakes more plainly.
    Ignore,
}

/// How the board goes in.
#[derive(Clone)]
pub(super) enum WayIn {
    Argument,
    Constructor,
    /// Cell by cell, into the storage that the author's code has made.
    Filled(Reference),
    /// As a new value for this variable.
    Replaced(Reference),
}

/// How the answer comes out.
#[derive(Clone, PartialEq)]
pub(super) enum WayOut {
    Argument,
    Returned,
    /// The first of several values that are returned.
    FirstReturned,
    /// The step neither returns a board nor changes its own, and a fix may add either.
    Either,
    SecondGrid,
    Variable(Reference),
    Getter(Reference),
}

/// A ring of dead cells around the board.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Padding {
    None,
    /// The sizes that the code knows are those inside the ring.
    BeyondSizes,
    /// The sizes that the code knows include the ring.
    WithinSizes,
}

/// What the second board holds when the step starts.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum SpareStart {
    /// Whatever the author's code has put there.
    Untouched,
    /// Other cells, as in any generation but the first.
    Stale,
    Dead,
    Copy,
}

/// A kind of grid, with all that its type says.
#[derive(Clone)]
pub(super) struct Storage {
    pub(super) grid_type: &'static GridType,
    /// Its type, that of an element, and that of a cell's state, as an adapter writes them. The
    /// last two differ where each cell is an object. All are empty in an untyped language.
    pub(super) kind: String,
    pub(super) element: String,
    pub(super) cell: String,
    /// What leads from such an object to its state: `.alive`.
    pub(super) member: Option<String>,
    /// The rows and columns that its type has room for, where that is a constant.
    pub(super) room: [Option<usize>; 2],
    /// Whether its type says `+ 2` of a side.
    pub(super) has_ring: bool,
    /// What a call writes before it.
    pub(super) passing: &'static str,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum CellKind {
    Integers,
    Booleans,
    /// Two characters, strings or other numbers.
    Symbols,
    Enum,
}

#[derive(Clone, PartialEq)]
pub(super) struct CellValues {
    pub(super) kind: CellKind,
    /// As code.
    pub(super) dead: String,
    pub(super) live: String,
}

#[derive(Clone)]
pub(super) struct Instance {
    /// Its type, as the adapter writes it.
    pub(super) kind: String,
    /// Its constructor's arguments. With `None`, no constructor is run.
    pub(super) arguments: Option<Vec<Operand>>,
}

#[derive(Clone)]
pub(super) struct Call {
    pub(super) callee: Reference,
    pub(super) arguments: Vec<Operand>,
}

/// A variable or a function, as the adapter reaches it.
#[derive(Clone, PartialEq)]
pub(super) struct Reference {
    pub(super) owner: Owner,
    pub(super) name: String,
    /// The code after the owner's: `.board.cells` for an object, or else all of it.
    pub(super) path: String,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Owner {
    Global,
    /// A class, a namespace or an object of the author's own.
    Named,
    Instance,
    /// A second object, which the step fills with the next generation.
    SpareInstance,
    /// The object that the step returns.
    Result,
    /// The object that the step's result points to.
    Pointee,
}

/// What is passed for a parameter, or assigned to a variable.
#[derive(Clone, PartialEq)]
pub(super) enum Operand {
    Board,
    Spare,
    Rows,
    Cols,
    /// A count of generations.
    Count,
    /// The object, after what a call writes before it.
    Instance(&'static str),
    SpareInstance(&'static str),
    Variable(Reference),
    Literal(String),
}

impl Storage {
    pub(super) fn container(&self) -> Container {
        self.grid_type.container
    }

    /// Whether it is an array that is allocated by being declared.
    pub(super) fn has_room(&self) -> bool {
        self.room != [None; 2]
    }
}

impl Form {
    /// All that is passed or assigned.
    pub(super) fn operands(&self) -> impl Iterator<Item = &Operand> {
        let constructor = self.instance.iter().flat_map(|it| it.arguments.iter().flatten());
        let calls = self.then.iter().chain([&self.step]).flat_map(|call| &call.arguments);
        calls.chain(constructor).chain(self.settings.iter().map(|(_, operand)| operand))
    }

    pub(super) fn uses(&self, operand: &Operand) -> bool {
        self.operands().any(|it| it == operand)
    }

    /// How many of the board's two sides the code is told.
    pub(super) fn sides_told(&self) -> usize {
        [Operand::Rows, Operand::Cols].iter().filter(|side| self.uses(side)).count()
    }

    pub(super) fn skips_constructor(&self) -> bool {
        self.instance.as_ref().is_some_and(|instance| instance.arguments.is_none())
    }

    /// Whether the adapter steps another board first, to leave the spare one used.
    pub(super) fn warms_up(&self) -> bool {
        self.spare.is_some() && self.spare_start == SpareStart::Stale
    }

    /// The same form for two generations in a row, if the second could go wrong by itself.
    pub(crate) fn for_two_generations(&self) -> Option<Self> {
        let spare_start = if self.warms_up() { SpareStart::Untouched } else { self.spare_start };
        (self.has_more_state || self.uses(&Operand::Count)).then(|| Self {
            generations: 2,
            spare_start,
            ..self.clone()
        })
    }

    pub(crate) fn fills_own_board(&self) -> bool {
        matches!(self.way_in, WayIn::Filled(_))
    }

    pub(crate) fn is_by_return_value(&self) -> bool {
        self.way_out == WayOut::Returned
    }

    pub(super) fn trusted_at_most(self, trust: Trust) -> Self {
        Self { trust: self.trust.min(trust), ..self }
    }

    /// The same form for code that indexes its board as `[x][y]`.
    pub(super) fn transposed(mut self) -> Self {
        let constructor = self.instance.iter_mut().flat_map(|it| it.arguments.iter_mut().flatten());
        let settings = self.settings.iter_mut().map(|(_, operand)| operand);
        for operand in self.step.arguments.iter_mut().chain(constructor).chain(settings) {
            match operand {
                Operand::Rows => *operand = Operand::Cols,
                Operand::Cols => *operand = Operand::Rows,
                _ => {}
            }
        }
        if let (Dimensions::Fixed(rows, cols), false) = (self.dimensions, self.storage.has_room()) {
            self.dimensions = Dimensions::Fixed(cols, rows);
        }
        self
    }
}
