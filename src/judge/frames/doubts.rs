//! The reasons for which some frames get no verdict.

use super::cut::Grouping;
use super::film::{Crop, Side};
use super::learn::is_usually_dead;
use super::rows::Drawing;
use super::seen::Seen;
use super::verdict::{Faults, Output, PADDING};
use crate::outcome::Tally;
use crate::text;

/// Wider margins are cut off only if a board with sides of this length is left.
const LEAST_BESIDE_MARGINS: usize = 5;

/// With this many births and deaths, the right way to read the boards stands out.
const ENOUGH_CHANGES: u64 = 60;

impl Output {
    /// Why frames that all follow do not show that the program is right.
    pub(super) fn doubt_of_pass(&self, crop: &Crop, seen: &Seen) -> Option<String> {
        let ((rows, cols), whole) = (crop.size(), &self.crops()[0]);
        let lost = whole.rows.len().saturating_sub(rows).max(whole.cols.len().saturating_sub(cols));
        if let Some(line) = self.odd_line {
            return Some(format!(
                "each of the first {} follows from the one before, but near line {line} it prints \
                 a board of another size, or with other symbols",
                text::count(self.film.len(), "board")
            ));
        }
        if !seen.missing().is_empty() {
            let missing = text::list(seen.missing(), "or");
            return Some(format!(
                "its boards show no {missing}, so they say too little of the rule; start it on a livelier board"
            ));
        }
        if lost > 2 * PADDING && rows.min(cols) < LEAST_BESIDE_MARGINS {
            return Some(
                "its boards are right only if they end beside their few live cells, and blank cells \
                 do not show where they end; print a dead cell as `.`".into(),
            );
        }
        None
    }

    /// Blank cells, and boards with nothing between them, can be read in many ways. Where little
    /// happens, a wrong way can look as much like Life as the right one.
    pub(super) fn doubt_of_reading(&self, crop: &Crop, faults: &Faults) -> Option<String> {
        let (generation, line) = faults.first?;
        let (is_sure, advice) = match (self.layout.grouping, &self.layout.drawing) {
            (Grouping::Apart, Drawing::Pair(..)) if self.is_clear(crop, faults) => return None,
            (Grouping::Apart, Drawing::Pair(..)) => (false, "only the boards, in `.` and `#`"),
            (Grouping::Apart, Drawing::Marks(_)) => {
                let is_lively =
                    faults.changes >= ENOUGH_CHANGES && self.film.has_life_side_by_side(crop);
                (is_lively && self.is_tidy(), "a dead cell as `.`")
            }
            // An empty line may be a row, or stand between two boards.
            (Grouping::Counted { .. }, drawing) if drawing.is_trimmed() => {
                (false, "a dead cell as `.`")
            }
            (Grouping::Counted { .. }, _) => (
                faults.right_changes >= ENOUGH_CHANGES && self.film.len() > 3 && self.is_tidy(),
                "a title above each board",
            ),
        };
        let is_thin = crop.rows.len().min(crop.cols.len()) < LEAST_BESIDE_MARGINS;
        (!is_sure || is_thin).then(|| {
            format!(
                "generation {generation}, at line {line}, seems not to follow from the one before, \
                 but its boards may have been misread; print {advice}"
            )
        })
    }

    fn is_tidy(&self) -> bool {
        self.odd_line.is_none() && !self.has_odd_start
    }

    /// Whether boards in two symbols are surely boards. Titles, or a box and the live cells in it,
    /// can make a few blocks of two symbols by chance.
    fn is_clear(&self, crop: &Crop, faults: &Faults) -> bool {
        if faults.right_changes >= ENOUGH_CHANGES {
            return true;
        }
        let rows = self.film.len() * self.layout.size.0 as u64;
        let is_most_of_output = self.is_tidy() && 2 * rows >= self.lines;
        // A box in the live symbol looks like a dead border if the two symbols are mixed up.
        let has_still_border =
            Side::ALL.iter().all(|&side| !self.film.changes_in(&crop.line(side)));
        let may_be_inverted = has_still_border && !is_usually_dead(self.layout.symbols()[0]);
        is_most_of_output && !may_be_inverted
    }

    /// Why these faults may be no mistake of the program's step.
    pub(super) fn doubt(&self, tally: &Tally, faults: &Faults, has_cause: bool) -> Option<String> {
        let (generation, line) = faults.first?;
        let place =
            format!("generation {generation}, at line {line}, does not follow from the one before");
        // A board that is cut at the wrong row is wrong at its top, its bottom and the seam.
        let is_counted = self.layout.grouping != Grouping::Apart;
        if is_counted && faults.rows.len() <= 4 && self.layout.size.0 > 6 {
            return Some(format!(
                "{place}, but the boards may have been cut at the wrong row; print a title above each"
            ));
        }
        let is_rare = 20 * tally.failed <= tally.cases();
        (is_rare && !has_cause && faults.lost == 0 && faults.added >= 3 * tally.failed).then(|| {
            format!(
                "{place}. But only {} of {} are wrong, and only by more live cells, as if it added \
                 patterns on purpose",
                tally.failed,
                text::count(tally.cases(), "generation")
            )
        })
    }
}
