//! Says whether each frame follows from the one before, or that the frames do not tell.

use std::collections::{BTreeSet, HashSet};
use std::io;
use std::ops::ControlFlow;

use super::causes::Inquiry;
use super::cut::Layout;
use super::film::{Change, Crop, Film};
use super::margins::Margins;
use super::seen::Seen;
use super::step::{Stepper, is_window};
use crate::board::{Answer, Board};
use crate::judge::grade;
use crate::outcome::{Counterexample, Failure, Frames, Judged, Offer, Tally, WrongFrame};
use crate::rules::{Edges, Variant};
use crate::trouble::Trouble;

/// A box and its padding take up to this many cells on each side.
pub(super) const PADDING: usize = 2;

const BORDER_OR_MARGIN: &str = "its boards are right only without a row or column at the edge that \
    is always dead. That may be a margin, or a border that it never steps; print a dead cell as `.`";

/// All that was read from an output.
pub(super) struct Output {
    pub(super) name: String,
    pub(super) layout: Layout,
    pub(super) film: Film,
    /// The line at which something that is no board of the layout ended the frames.
    pub(super) odd_line: Option<u64>,
    /// Whether something of that kind came before the frames, and was passed over.
    pub(super) has_odd_start: bool,
    /// How many lines with any text were read.
    pub(super) lines: u64,
    /// The text of each row of the first frame.
    pub(super) first_texts: Vec<String>,
}

/// The frames that do not follow.
#[derive(Default)]
pub(super) struct Faults {
    /// The generation and the line of the first.
    pub(super) first: Option<(u64, u64)>,
    pub(super) rows: BTreeSet<usize>,
    /// How many cells are live that should be dead, and the reverse.
    pub(super) added: u64,
    pub(super) lost: u64,
    /// Over all frames, how many cells change, and how many of those rightly.
    pub(super) changes: u64,
    pub(super) right_changes: u64,
}

impl Output {
    pub(super) fn new(name: String, layout: Layout) -> Self {
        Self {
            name,
            film: Film::new(layout.size),
            layout,
            odd_line: None,
            has_odd_start: false,
            lines: 0,
            first_texts: Vec::new(),
        }
    }

    pub(super) fn judge(mut self, asked: Variant, stepper: &Stepper) -> io::Result<Judged> {
        let crops = self.crops();
        let (variant, crop, is_right) = self.best_fit(asked, &crops, stepper)?;
        let seen = Seen::of(&mut self.film, &crop, is_window(variant.edges))?;
        let [dead, live] = self.layout.symbols().map(String::from);
        let (rows, cols) = crop.size();
        let (boards, neighbourhoods) = (self.film.len(), seen.neighbourhoods());
        let mut frames =
            Frames { boards, rows, cols, dead, live, neighbourhoods, first_wrong: None };
        let mut judged = match is_right {
            true => self.pass(variant, &crop, &seen, stepper)?,
            false => self.fail(variant, &crops, &crop, stepper, &mut frames)?,
        };
        judged.description = Some(frames.to_string());
        judged.frames = Some(frames);
        judged.variant = Some(variant);
        judged.chosen_edges =
            (asked.edges == Edges::Any && judged.message.is_none()).then_some(variant.edges);
        Ok(judged)
    }

    /// The parts of a frame that may be the board, the likeliest first. Blank cells look just like
    /// the space around a board, and a row of `-` like a ruled line.
    pub(super) fn crops(&self) -> Vec<Crop> {
        let all = [0, 1, PADDING, usize::MAX];
        let (margin_rows, margin_cols): (&[usize], &[usize]) = match self.layout.symbols()[0] {
            " " => (&all, &all),
            dead if dead.chars().all(|c| "-_=".contains(c)) => (&all[..2], &all[..1]),
            _ => (&all[..1], &all[..1]),
        };
        let mut inside = self.inside_box();
        if self.layout.drawing.is_trimmed() {
            // Nothing shows how far a trimmed row goes on.
            inside.cols.end = self.film.without_margins(&inside, (0, usize::MAX)).cols.end;
        }
        let mut crops = Vec::new();
        for most in
            margin_rows.iter().flat_map(|&rows| margin_cols.iter().map(move |&cols| (rows, cols)))
        {
            let Crop { rows, cols } = self.film.without_margins(&inside, most);
            // A line may be only below each board, or only above it.
            for rows in [inside.rows.start..rows.end, rows.start..inside.rows.end, rows] {
                crops.push(Crop { rows, cols: cols.clone() });
            }
        }
        // In a few frames, a side of the board can be all live without being that of a box.
        crops.push(self.film.whole());
        let mut known = HashSet::new();
        crops.retain(|crop| known.insert(crop.clone()));
        crops
    }

    fn inside_box(&self) -> Crop {
        let whole = self.film.whole();
        // There may be blank lines around a box too.
        let drawn = self.film.without_margins(&whole, (usize::MAX, usize::MAX));
        let inside = self.film.without_box(&drawn);
        let has_four_sides = (inside.rows.len() + 2, inside.cols.len() + 2) == drawn.size();
        if has_four_sides { inside } else { self.film.without_box(&whole) }
    }

    /// The edges and the crop under which the frames follow the longest, and whether all do.
    fn best_fit(
        &mut self,
        asked: Variant,
        crops: &[Crop],
        stepper: &Stepper,
    ) -> io::Result<(Variant, Crop, bool)> {
        let mut all_edges = vec![asked.edges];
        if asked.edges == Edges::Any {
            all_edges = Edges::OF_ANY.into();
            // A ring would hide any slip at the edge of a program that steps it.
            if self.film.first_exception(&crops[0], |_, after| after.has_dead_ring())?.is_some() {
                all_edges.retain(|&edges| edges != Edges::Ring);
            }
        }
        let mut best = (0, asked, &crops[0]);
        for variant in all_edges.into_iter().map(|edges| Variant { edges, ..asked }) {
            for crop in crops {
                let follows =
                    |before: &Board, after: &Board| stepper.follows(variant, before, after);
                match self.film.first_exception(crop, follows)? {
                    None => return Ok((variant, crop.clone(), true)),
                    Some(generation) if generation > best.0 => best = (generation, variant, crop),
                    Some(_) => {}
                }
            }
        }
        Ok((best.1, best.2.clone(), false))
    }

    /// The verdict on frames that all follow.
    fn pass(
        &mut self,
        variant: Variant,
        crop: &Crop,
        seen: &Seen,
        stepper: &Stepper,
    ) -> io::Result<Judged> {
        if let Some(doubt) = self.doubt_of_pass(crop, seen) {
            return Ok(self.cannot_tell(doubt));
        }
        let Self { film, layout, first_texts: texts, .. } = self;
        if (Margins { film, layout, texts, crop }).may_be_border(variant, stepper)? {
            return Ok(self.cannot_tell(BORDER_OR_MARGIN.into()));
        }
        let mut tally = Tally::new(self.film.len() - 1);
        (1..self.film.len()).for_each(|_| tally.add(crop.size(), None));
        Ok(Judged::new(self.name.clone(), tally, None))
    }

    /// The verdict on frames of which some do not follow.
    fn fail(
        &mut self,
        variant: Variant,
        crops: &[Crop],
        crop: &Crop,
        stepper: &Stepper,
        frames: &mut Frames,
    ) -> io::Result<Judged> {
        let (tally, faults) = self.tally(variant, crop, stepper)?;
        let cause = Inquiry { film: &mut self.film, crops, asked: variant, stepper }.cause(crop)?;
        let is_exact = cause
            .as_ref()
            .is_some_and(|(diagnosis, fit)| fit.is_some() || diagnosis.id != "border");
        let doubt = self.doubt(&tally, &faults, cause.is_some()).filter(|_| !is_exact);
        if let Some(doubt) = self.doubt_of_reading(crop, &faults).or(doubt) {
            return Ok(self.cannot_tell(doubt));
        }
        frames.first_wrong = faults.first.map(|(generation, line)| WrongFrame { generation, line });
        let mut judged = Judged::new(self.name.clone(), tally, None);
        judged.explanation.counterexample =
            judged.tally.failures.first().cloned().map(Counterexample::from);
        if let Some((diagnosis, fit)) = cause {
            judged.offer = fit.and_then(|fit| Offer::new(variant, fit, None));
            judged.explanation.diagnosis = Some(diagnosis);
        }
        Ok(judged)
    }

    fn tally(
        &mut self,
        variant: Variant,
        crop: &Crop,
        stepper: &Stepper,
    ) -> io::Result<(Tally, Faults)> {
        let (mut tally, mut faults) = (Tally::new(self.film.len() - 1), Faults::default());
        self.film.play(crop, |change| {
            let failure = failure_in(variant, &change, stepper);
            faults.add(&change, failure.as_ref());
            tally.add(crop.size(), failure);
            ControlFlow::Continue(())
        })?;
        Ok((tally, faults))
    }

    fn cannot_tell(&self, why: String) -> Judged {
        Judged::new(self.name.clone(), Tally::new(self.film.len() - 1), Some(Trouble::judge(why)))
    }
}

fn failure_in(variant: Variant, change: &Change<'_>, stepper: &Stepper) -> Option<Failure> {
    let Change { generation, before, after, .. } = *change;
    if stepper.follows(variant, before, after) {
        return None;
    }
    let mut answer = after.clone();
    if is_window(variant.edges) {
        let right = stepper.next(variant, before);
        let border = before.places().filter(|&(row, col)| before.edges(row, col) != 0);
        border.for_each(|(row, col)| answer.set(row, col, right.get(row, col)));
    }
    let failure = grade(variant, before, Answer::Board(answer).into())?;
    Some(Failure { case: format!("generation {generation}"), index: generation - 1, ..failure })
}

impl Faults {
    fn add(&mut self, change: &Change<'_>, failure: Option<&Failure>) {
        let Change { before, after, .. } = change;
        let right = failure.map_or(*after, |failure| &failure.expected);
        for (row, col) in before.differences(after) {
            self.changes += 1;
            self.right_changes += u64::from(after.get(row, col) == right.get(row, col));
        }
        let Some(failure) = failure else { return };
        self.first.get_or_insert((change.generation, change.line));
        let Some(actual) = failure.actual() else { return };
        for (row, col) in actual.differences(&failure.expected) {
            self.rows.insert(row);
            *(if actual.get(row, col) { &mut self.added } else { &mut self.lost }) += 1;
        }
    }
}
