//! Flags under which a failing candidate is accepted.

use crate::board::format::Symbols;
use crate::rules::{Edges, Variant};

/// It is made only after the candidate has passed every case under these flags.
#[derive(Clone, Debug)]
pub(crate) struct Offer {
    /// The words to add to the command line, such as `--edges wrap --size square`.
    pub(crate) flags: String,
    /// What it was accepted under.
    pub(crate) variant: Variant,
}

impl Offer {
    /// For a run that `asked` for one variant, and a candidate that is right under `found`, perhaps
    /// in its own `symbols`. `None` if that takes no flag.
    pub(crate) fn new(asked: Variant, found: Variant, symbols: Option<Symbols>) -> Option<Self> {
        // `--edges any` finds those edges by itself.
        let edges = if asked.edges == Edges::Any { Edges::Any } else { found.edges };
        let mut words = Vec::from_iter(symbols.into_iter().flat_map(Symbols::flags));
        words.extend(Variant { edges, ..found }.flags_beyond(asked));
        let flags = shlex::try_join(words.iter().map(String::as_str)).ok()?;
        (!flags.is_empty()).then_some(Self { flags, variant: found })
    }
}
