//! How the generations that a program printed were read, and what they showed.

use std::fmt;

use serde::Serialize;

use crate::text;

/// Its fields are those of `frames` in the JSON report.
#[derive(Serialize)]
pub(crate) struct Frames {
    pub(crate) boards: u64,
    pub(crate) rows: usize,
    pub(crate) cols: usize,
    pub(crate) dead: String,
    pub(crate) live: String,
    pub(crate) neighbourhoods: Neighbourhoods,
    pub(crate) first_wrong: Option<WrongFrame>,
}

/// How many different ones were stepped, by kind of position.
#[derive(Clone, Copy, Serialize)]
pub(crate) struct Neighbourhoods {
    pub(crate) inside: usize,
    pub(crate) edges: usize,
    pub(crate) corners: usize,
}

impl Neighbourhoods {
    /// All that there are.
    pub(crate) const ALL: Self = Self { inside: 512, edges: 4 * 64, corners: 4 * 16 };
}

#[derive(Clone, Copy, Serialize)]
pub(crate) struct WrongFrame {
    /// The first board is generation 0.
    pub(crate) generation: u64,
    /// Where it starts in the output, from 1.
    pub(crate) line: u64,
}

/// "50 boards of 20 x 30, where `*` is live and a blank is dead".
impl fmt::Display for Frames {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name =
            |symbol: &str| if symbol == " " { "a blank".into() } else { format!("`{symbol}`") };
        let (boards, Self { rows, cols, .. }) = (text::count(self.boards, "board"), self);
        let (live, dead) = (name(&self.live), name(&self.dead));
        write!(f, "{boards} of {rows} x {cols}, where {live} is live and {dead} is dead")
    }
}
