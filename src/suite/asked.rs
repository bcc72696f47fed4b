//! The rule and the edges as a user gives them.

use crate::error::{Error, Result};
use crate::rules::{Edges, Rule, Variant};

/// The rule and the edges that flags or one case file ask for. `None` leaves the choice open.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
pub(crate) struct Asked {
    /// The neighbour counts for birth and survival, such as B36/S23 [default: B3/S23]
    #[cfg_attr(feature = "cli", arg(long, value_name = "RULE"))]
    pub(crate) rule: Option<Rule>,
    /// What lies beyond the edge of a board [default: dead]
    #[cfg_attr(feature = "cli", arg(long, value_name = "KIND"))]
    pub(crate) edges: Option<Edges>,
}

impl Asked {
    /// What was asked for, with the defaults for the rest.
    pub(crate) fn variant(self) -> Result<Variant> {
        let (rule, edges) = (self.rule.unwrap_or_default(), self.edges.unwrap_or_default());
        let variant = Variant { rule, edges, ..Variant::default() };
        if variant.edges == Edges::None && variant.rule.next(false, 0) {
            return Err(Error::new(format!(
                "the rule {} cannot go with the edges `none`: it gives birth with 0 neighbours, \
                 so one step would fill the whole plane",
                variant.rule
            )));
        }
        Ok(variant)
    }

    /// As [`Asked::variant`], for a command that runs no suite.
    pub(crate) fn for_one_board(self) -> Result<Variant> {
        if self.edges == Some(Edges::Any) {
            return Err(Error::new("--edges any needs a whole suite; name one kind of edges"));
        }
        self.variant()
    }
}
