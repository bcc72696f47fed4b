//! Names what is true of every frame, where some do not follow from the one before.

use std::io;

use super::film::{Crop, Film};
use super::step::{Stepper, is_window};
use crate::board::Board;
use crate::outcome::Diagnosis;
use crate::rules::{Edges, Rule, Variant};
use crate::strategy::live_neighbours_under;

/// A program may take up to this many steps between two frames, and be told so.
const MOST_SKIPPED: usize = 32;

pub(super) struct Inquiry<'a> {
    pub(super) film: &'a mut Film,
    /// The parts of a frame that may be the board.
    pub(super) crops: &'a [Crop],
    pub(super) asked: Variant,
    pub(super) stepper: &'a Stepper,
}

/// A cause, and the variant under which every frame is right, if there is one.
pub(super) type Cause = (Diagnosis, Option<Variant>);

impl Inquiry<'_> {
    /// `crop` is the part that is reported.
    pub(super) fn cause(&mut self, crop: &Crop) -> io::Result<Option<Cause>> {
        let asked = self.asked;
        let all_edges = [Edges::Dead, Edges::Wrap].map(|edges| Variant { edges, ..asked });
        for variant in all_edges {
            if self.fits(variant)? {
                return Ok(Some((other_edges(variant.edges), Some(variant))));
            }
        }
        if let Some(cause) = self.uneven_steps()? {
            return Ok(Some((cause, None)));
        }
        let window = Variant { edges: Edges::Ring, ..asked };
        if self.fits(window)? {
            return Ok(Some((only_the_border(), None)));
        }
        for variant in [asked].into_iter().chain(all_edges) {
            let variant = Variant { rule: self.rule_under(variant, crop)?, ..variant };
            if self.fits(variant)? {
                return Ok(Some((other_rule(variant.rule, asked.rule), Some(variant))));
            }
        }
        Ok(None)
    }

    fn holds(&mut self, mut test: impl FnMut(&Board, &Board) -> bool) -> io::Result<bool> {
        for crop in self.crops {
            if self.film.first_exception(crop, &mut test)?.is_none() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn fits(&mut self, variant: Variant) -> io::Result<bool> {
        let stepper = self.stepper;
        self.holds(|before, after| stepper.follows(variant, before, after))
    }

    /// Whether each frame is the one before again, or a later generation of it.
    fn uneven_steps(&mut self) -> io::Result<Option<Diagnosis>> {
        let (asked, stepper) = (self.asked, self.stepper);
        let mut has_moved = false;
        let is_repeated = self.holds(|before, after| {
            has_moved |= before != after;
            before == after || stepper.follows(asked, before, after)
        })?;
        if is_repeated {
            return Ok(Some(if has_moved { repeated() } else { unchanged() }));
        }
        let is_later = |before: &Board, after: &Board| {
            let later =
                std::iter::successors(Some(before.clone()), |it| Some(stepper.next(asked, it)));
            later.take(MOST_SKIPPED + 1).any(|board| board == *after)
        };
        Ok(self.holds(is_later)?.then(skipped))
    }

    /// What first becomes of each kind of cell. A kind that never comes follows the asked rule.
    fn rule_under(&mut self, variant: Variant, crop: &Crop) -> io::Result<Rule> {
        let mut results = [[None; 9]; 2];
        self.film.first_exception(crop, |before, after| {
            let is_compared =
                |&(row, col): &_| !is_window(variant.edges) || before.edges(row, col) == 0;
            before.places().filter(is_compared).all(|(row, col)| {
                let neighbours = live_neighbours_under(variant.edges, before, row, col);
                let known =
                    &mut results[usize::from(before.get(row, col))][usize::from(neighbours)];
                *known.get_or_insert(after.get(row, col)) == after.get(row, col)
            })
        })?;
        Ok(Rule::from_fn(|live, count| {
            results[usize::from(live)][usize::from(count)].unwrap_or(variant.rule.next(live, count))
        }))
    }
}

fn diagnosis(id: &'static str, summary: &str, advice: &str) -> Diagnosis {
    let (summary, advice) = (summary.into(), advice.into());
    Diagnosis { id, summary, advice, also: Vec::new(), rule: None, flags: None }
}

fn other_edges(edges: Edges) -> Diagnosis {
    match edges {
        Edges::Wrap => diagnosis("wraps-around", "the edges wrap around", ""),
        _ => {
            diagnosis("border", "cells beyond the edges count as dead, and do not wrap around", "")
        }
    }
}

fn other_rule(rule: Rule, asked: Rule) -> Diagnosis {
    let summary = format!("every frame follows the rule {rule}, and not {asked}");
    Diagnosis { rule: Some(rule.to_string()), ..diagnosis("wrong-rule", &summary, "") }
}

fn only_the_border() -> Diagnosis {
    diagnosis(
        "border",
        "only the border is wrong, as in a window on a larger board (see --edges ring)",
        "If it prints the whole board, look at its checks of the bounds.",
    )
}

fn unchanged() -> Diagnosis {
    diagnosis(
        "unchanged",
        "the same frame is only repeated",
        "It may print a board that it never steps.",
    )
}

fn repeated() -> Diagnosis {
    diagnosis(
        "frames-repeated",
        "frames are only repeated, and every step between them is right",
        "Print the board once for each step.",
    )
}

fn skipped() -> Diagnosis {
    diagnosis(
        "frames-skipped",
        "generations are only skipped, and every frame is a later one of the frame before",
        "Print the board after each step.",
    )
}
