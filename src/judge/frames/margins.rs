//! Tells a margin from a border that the program never steps.
//!
//! Blank cells look like the space around a board, and a row of `-` like a ruled line, so such
//! lines are cut off to find the board. If a cell should have been born in one, then the frames are
//! right only if that line is no part of the board, and that needs evidence.

use std::io;

use super::cut::{Grouping, Layout};
use super::film::{Crop, Film, Side};
use super::rows::{Drawing, width};
use super::step::{Stepper, is_window};
use crate::rules::Variant;

pub(super) struct Margins<'a> {
    pub(super) film: &'a mut Film,
    pub(super) layout: &'a Layout,
    /// The text of each row of the first frame.
    pub(super) texts: &'a [String],
    /// The part in which every frame follows.
    pub(super) crop: &'a Crop,
}

/// How the line next to a side of the board is drawn.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Look {
    /// There is none, or it is not drawn as dead cells are.
    NoCells,
    /// As dead cells, but a ruled line or an indent would look the same.
    CellsOrMargin,
    Cells,
}

impl Margins<'_> {
    /// Whether a program that never steps its border could have printed these frames.
    pub(super) fn may_be_border(
        &mut self,
        variant: Variant,
        stepper: &Stepper,
    ) -> io::Result<bool> {
        if is_window(variant.edges) {
            return Ok(false);
        }
        // If the first rows were passed over, the top of each board may have been taken for the
        // bottom of the one before.
        let is_shifted = matches!(self.layout.grouping, Grouping::Counted { skipped: 1.. });
        if is_shifted && !self.film.has_life_in(&self.crop.line(Side::Bottom)) {
            return Ok(true);
        }
        let looks = Side::ALL.map(|side| (side, self.look(side)));
        let steps_border = looks.iter().any(|&(side, look)| {
            look == Look::NoCells && self.film.changes_in(&self.crop.line(side))
        });
        for (side, look) in looks {
            if look == Look::NoCells || look == Look::CellsOrMargin && steps_border {
                continue;
            }
            let follows = |before: &_, after: &_| stepper.follows(variant, before, after);
            if self.film.first_exception(&self.crop.grown(side), follows)?.is_some() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn look(&self, side: Side) -> Look {
        if self.crop.reach(side) == self.film.whole().reach(side) {
            return Look::NoCells;
        }
        let line = self.crop.grown(side).line(side);
        match side {
            _ if self.film.has_life_in(&line) => Look::NoCells,
            Side::Top | Side::Bottom => self.look_of_row(&self.texts[line.rows.start]),
            Side::Left | Side::Right => self.look_of_column(line.cols.start),
        }
    }

    fn look_of_row(&self, text: &str) -> Look {
        let is_ruled = text.trim_start().chars().all(|c| "-_=".contains(c));
        match (self.emptied(text) == self.emptied(self.middle_row()), text.trim()) {
            (false, _) => Look::NoCells,
            // With the blanks at the ends left out, a row of them and a gap are the same.
            (true, "") if self.layout.drawing.is_trimmed() => Look::NoCells,
            (true, "") => Look::Cells,
            (true, _) if is_ruled => Look::CellsOrMargin,
            (true, _) => Look::Cells,
        }
    }

    fn look_of_column(&self, col: usize) -> Look {
        let Drawing::Marks(marks) = &self.layout.drawing else { return Look::CellsOrMargin };
        match marks.is_blank(self.middle_row(), col) {
            true => Look::CellsOrMargin,
            false => Look::NoCells,
        }
    }

    /// A row that surely is one. The first or last may be a line of a box.
    fn middle_row(&self) -> &str {
        &self.texts[self.crop.rows.start.midpoint(self.crop.rows.end)]
    }

    /// A row as it would be with no live cell and no label.
    fn emptied(&self, row: &str) -> String {
        let [dead, live] = self.layout.symbols();
        let dead = if dead == " " { dead.repeat(width(live)) } else { dead.into() };
        let row = row.replace(live, &dead).replace(char::is_numeric, " ");
        if self.layout.drawing.is_trimmed() { row.trim_end().into() } else { row }
    }
}
