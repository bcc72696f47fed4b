//! Settles the one rule, kind of edges and size of a run, from its flags and its case files.

use std::fmt::Display;
use std::sync::Arc;

use super::yaml::Problem;
use super::{Asked, Entry, MAX_CELLS, Selection, Suite};
use crate::error::{Error, Result};
use crate::rules::{Dimensions, Edges, Rule, Variant};
use crate::text;

/// What has been asked for so far, each with the flag or file that asked first.
#[derive(Default)]
pub(super) struct Agreement {
    rule: Option<(Rule, Arc<str>)>,
    edges: Option<(Edges, Arc<str>)>,
}

impl Agreement {
    pub(super) fn new(flags: Asked) -> Self {
        Self {
            rule: flags.rule.map(|rule| (rule, "--rule".into())),
            edges: flags.edges.map(|edges| (edges, "--edges".into())),
        }
    }

    pub(super) fn add(&mut self, asked: Asked, file: &Arc<str>) -> Result<(), Problem> {
        agree("rule", &mut self.rule, asked.rule, file)?;
        agree("edges", &mut self.edges, asked.edges, file)
    }

    pub(super) fn asked(&self) -> Asked {
        Asked {
            rule: self.rule.as_ref().map(|(rule, _)| *rule),
            edges: self.edges.as_ref().map(|(edges, _)| *edges),
        }
    }
}

fn agree<T: Copy + PartialEq + Display>(
    key: &str,
    agreed: &mut Option<(T, Arc<str>)>,
    asked: Option<T>,
    file: &Arc<str>,
) -> Result<(), Problem> {
    let Some(asked) = asked else { return Ok(()) };
    let (first, origin) = agreed.get_or_insert_with(|| (asked, file.clone()));
    if *first == asked {
        return Ok(());
    }
    let message = format!("this says `{key}: {asked}`, but {origin} says {first}");
    Err(Problem::new(key, message, "all cases of a run share one rule and one kind of edges"))
}

impl Suite {
    /// The standard suite, or what `selection` makes of it, under a whole variant.
    pub(crate) fn built_in(selection: &Selection, variant: Variant) -> Result<Self> {
        let asked = Asked { rule: Some(variant.rule), edges: Some(variant.edges) };
        let selection = Selection { fuzz_min_side: variant.min_side, ..selection.clone() };
        Self::load_under(&[], &selection, asked)?.at_size(variant.dimensions)?.under(variant)
    }

    /// The cases that the same files and selection give under another variant.
    pub(crate) fn under(&self, variant: Variant) -> Result<Self> {
        let own_size = self.variant.dimensions;
        if (Variant { dimensions: own_size, ..variant }) == self.variant {
            return self.at_size(variant.dimensions);
        }
        // At a fixed size a small pattern is put on a large board, so it need not be left out.
        let min_side = if matches!(own_size, Dimensions::Fixed(..)) { 0 } else { variant.min_side };
        let whole = Self {
            entries: self.selected.clone(),
            variant: Variant { dimensions: Dimensions::Any, min_side, ..variant },
            ..self.clone()
        };
        let mut suite = whole.without_small_boards()?.with_steps(variant.steps)?;
        suite.variant.min_side = variant.min_side;
        suite.at_size(own_size)?.at_size(variant.dimensions)
    }

    /// The same boards, each answered after `steps` generations. `None` changes nothing.
    pub(crate) fn with_steps(self, steps: Option<u64>) -> Result<Self> {
        let Some(count) = steps else { return Ok(self) };
        let cells = self.entries().map(Entry::most_cells).fold(0, u64::saturating_add);
        if cells.saturating_mul(count) > MAX_CELLS {
            let (steps, limit) = (text::count(count, "step"), text::thousands(MAX_CELLS));
            return Err(Error::new(format!(
                "{steps} take the run over the limit of {limit} cells"
            )));
        }
        Ok(self.with_unasked_steps(count))
    }

    /// As [`Self::with_steps`], for the few steps that the judge adds. They are never refused.
    pub(crate) fn with_unasked_steps(self, count: u64) -> Self {
        let entries = self.entries().map(|entry| entry.clone().with_steps(count)).collect();
        Self { entries, variant: Variant { steps: Some(count), ..self.variant }, ..self }
    }

    /// Leaves out the boards that are too narrow for its variant, and counts them.
    pub(super) fn without_small_boards(self) -> Result<Self> {
        let variant = self.variant;
        if variant.shortest_side() == 1 {
            return Ok(Self { left_out: 0, ..self });
        }
        let mut entries = self.entries.to_vec();
        entries.retain_mut(|entry| entry.keep_allowed(variant));
        if entries.is_empty() {
            let why = too_narrow(variant);
            return Err(Error::new(format!("no case is left, since every board has {why}")));
        }
        let left_out = self.len() - entries.iter().map(Entry::len).sum::<u64>();
        Ok(Self { entries: entries.into(), left_out, ..self })
    }

    /// Says how many boards were left out for being too narrow, if any were.
    pub(crate) fn left_out(&self) -> Option<String> {
        let boards = text::count(self.left_out, "board");
        (self.left_out > 0).then(|| format!("left out {boards} with {}", too_narrow(self.variant)))
    }

    /// The same cases at other dimensions. A written pattern goes in the top left corner of a dead
    /// board, and a generated board is repeated until it fills one.
    pub(crate) fn at_size(&self, dimensions: Dimensions) -> Result<Self> {
        if dimensions == self.variant.dimensions {
            return Ok(self.clone());
        }
        let variant = Variant { dimensions, ..self.variant };
        if variant.edges == Edges::None {
            return Err(Error::new("the edges `none` cannot go with --size: the plane has none"));
        }
        let side = variant.shortest_side();
        if !variant.allows(dimensions.around((side, side))) {
            let flag = variant.flag_for_shortest_side();
            return Err(Error::new(format!("{flag} needs a board of at least {side} x {side}")));
        }
        // Whoever asks for more boards with a flag gets them all.
        let entries: Vec<_> = (self.entries())
            .filter_map(|entry| entry.resized(dimensions, !entry.file().starts_with('+')))
            .collect();
        if entries.is_empty() {
            return Err(Error::new(format!("no case fits on {}", dimensions.boards())));
        }
        Ok(Self { entries: entries.into(), variant, ..self.clone() })
    }
}

fn too_narrow(variant: Variant) -> String {
    let side = variant.shortest_side();
    match side == variant.min_side {
        true => format!("a side under {side} (--min-side {side})"),
        false => format!("a side under {side}: programs disagree on how so narrow a torus wraps"),
    }
}
