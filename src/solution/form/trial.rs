//! Builds a turn in each of its forms, and tries it on a few boards.

use super::blame::Blame;
use super::choices::{Choices, Form};
use super::constant_sides::SHORTEST_SIDE;
use super::fit::{Failure, Fit, roomy_board, smallest_board, trial_boards};
use super::plan::Maker;
use super::runner::{Outcome, Runner};
use super::sizes::judged_size;
use super::write::Writer;
use crate::board::{Answer, Board};
use crate::rules::{Dimensions, Edges, Variant};
use crate::solution::code::{Node, Routine};
use crate::solution::language::Container;
use crate::solution::{Contract, Submission};
use crate::trouble::{Fault, Location, Trouble};

/// How many forms of one turn are tried, where each needs a compiler and where it does not.
const MOST_COMPILED: usize = 12;
const MOST_INTERPRETED: usize = 40;
const MOST_OPAQUE: usize = 4;

/// What came of a turn. A submission is that of its best form.
pub(super) enum Finding {
    Right(Submission),
    /// It is wrong, and that is its author's doing. The text is what it does instead, if it is
    /// exactly another game.
    Wrong(Submission, Option<String>),
    /// The file does not build, for a mistake of its own.
    Unbuilt(Submission),
    /// The text completes "could not call the step: ...". The place is where it stopped.
    Uncalled(String, Option<Location>),
}

impl Finding {
    /// The step may be right, but the program's loop has a `fault` at `node` that no adapter shows.
    pub(super) fn in_loop(step: &Routine<'_>, node: Node<'_>, fault: &str) -> Self {
        let place = node.source.document.locate(node.span().start);
        let (line, name) = (place.line, step.full_name());
        let why =
            format!("the program's loop on line {line} {fault}; --entry {name} judges it alone");
        Self::Uncalled(why, Some(place))
    }

    /// The text completes a sentence that starts with the step's name.
    pub(super) fn in_words(&self) -> &'static str {
        match self {
            Self::Right(_) => "is right on a few boards",
            Self::Wrong(..) | Self::Unbuilt(_) => "is wrong",
            Self::Uncalled(..) => "could not be called",
        }
    }
}

pub(super) struct Trial<'r, 's, 'a, 'x> {
    choices: Choices<'r, 'a>,
    runner: &'r mut Runner<'s, 'a, 'x>,
    /// The form that came closest to Life so far.
    best: Option<(Form, Fit)>,
    /// Why the first form that could not be run could not.
    complaint: Option<String>,
    tries_left: usize,
}

/// A finding ends the search for a form. With `None`, it goes on.
type Search = Result<Option<Finding>, Trouble>;

impl<'r, 's, 'a, 'x> Trial<'r, 's, 'a, 'x> {
    pub(super) fn run(
        choices: Choices<'r, 'a>,
        runner: &'r mut Runner<'s, 'a, 'x>,
    ) -> Result<Finding, Trouble> {
        let tries_left =
            if choices.survey.program.is_typed() { MOST_COMPILED } else { MOST_INTERPRETED };
        let mut trial = Self { choices, runner, best: None, complaint: None, tries_left };
        for form in choices.forms() {
            if let Some(finding) = trial.try_sizes(&form)? {
                return Ok(finding);
            }
        }
        // A getter and a setter may do anything, so a failure through them shows nothing.
        let closest = trial.best.take();
        if !closest.as_ref().is_some_and(|(_, fit)| fit.is_like_life()) {
            let tries_left = std::mem::replace(&mut trial.tries_left, MOST_OPAQUE);
            for form in choices.opaque_forms() {
                if let Some(finding) = trial.try_sizes(&form)? {
                    return Ok(finding);
                }
            }
            trial.tries_left = tries_left;
        }
        Self { best: closest, ..trial }.conclude()
    }

    /// Any size comes first. Code has one size of its own only if it is right at no other.
    fn try_sizes(&mut self, form: &Form) -> Search {
        let free_size = self.choices.free_size(form);
        if let Some(finding) = self.try_at(form, free_size)? {
            return Ok(Some(finding));
        }
        // A trial's board may happen to have the code's own size.
        let own_sizes = self.choices.fixed_sizes(form);
        let is_right_elsewhere =
            self.best.as_ref().is_some_and(|(_, fit)| fit.is_right_beyond(&own_sizes));
        // A set of cells is right on any smaller board, until a cell is born beyond it.
        if free_size.is_some() && is_right_elsewhere && form.storage.container() != Container::Pairs
        {
            return Ok(None);
        }
        let measured = if free_size.is_none() { self.measured_size(form)? } else { None };
        let sizes = measured.map_or(own_sizes, |size| vec![size]);
        if let Some(finding) = self.try_at(form, sizes)? {
            return Ok(Some(finding));
        }
        // With no size to be found, a try still shows how the set-up fails.
        if free_size.is_none() && self.best.is_none() && self.complaint.is_none() {
            return self.try_form(form);
        }
        Ok(None)
    }

    /// Tries a form at each of these sizes, with its sides in each order.
    fn try_at(&mut self, form: &Form, sizes: impl IntoIterator<Item = Dimensions>) -> Search {
        let choices = self.choices;
        for form in sizes.into_iter().flat_map(|size| choices.in_each_order(form, size)) {
            if let Some(finding) = self.try_form(&form)? {
                return Ok(Some(finding));
            }
        }
        Ok(None)
    }

    /// The size of the board that the author's set-up makes by itself.
    fn measured_size(&mut self, form: &Form) -> Result<Option<Dimensions>, Trouble> {
        if self.tries_left == 0 {
            return Ok(None);
        }
        let is_side = |side| (SHORTEST_SIDE..=Dimensions::LONGEST_SIDE).contains(&side);
        let measured = self.measure(form, &Board::dead(1, 1))?;
        let sides = measured.filter(|&(rows, cols)| is_side(rows) && is_side(cols));
        Ok(sides.map(|(rows, cols)| Dimensions::Fixed(rows, cols)))
    }

    fn try_form(&mut self, form: &Form) -> Search {
        if self.tries_left == 0 {
            return Ok(None);
        }
        let Some(submission) = self.submission(form) else {
            let boards = form.size.boards();
            self.complaint
                .get_or_insert(format!("it is written for {boards}, and --size asks for others"));
            return Ok(None);
        };
        self.tries_left -= 1;
        let on_trial = Submission {
            contract: self.choices.direct_contract(form).or(submission.contract),
            ..submission.clone()
        };
        let fit = match self.runner.fit(&on_trial, &trial_boards(submission.variant))? {
            Outcome::Ran(fit) => fit,
            Outcome::Unbuilt => return Ok(Some(Finding::Unbuilt(submission))),
            Outcome::Unfit(why) => {
                self.complaint.get_or_insert(why);
                return Ok(None);
            }
        };
        if fit.is_perfect() {
            return self.finding_for_right(form).map(Some);
        }
        if fit.is_slow() {
            self.tries_left = 0;
        }
        if self.best.as_ref().is_none_or(|(_, best)| fit.beats(best)) {
            self.best = Some((form.clone(), fit));
        }
        Ok(None)
    }

    /// The finding for a form that is right on the trial's boards.
    fn finding_for_right(&mut self, form: &Form) -> Result<Finding, Trouble> {
        let Some(call) = self.choices.call_that_leads_nowhere(form) else {
            return self.with_room(form, Finding::Right);
        };
        let Choices { survey, turn, .. } = self.choices;
        let fault = "seems never to go on from the board that it makes";
        Ok(Finding::in_loop(&survey.program.routines[turn.step], call, fault))
    }

    /// The finding for a form, at a size that its set-up has room in. A program that plants a
    /// pattern is not blamed for a board on which it could never start.
    fn with_room(
        &mut self,
        form: &Form,
        finding: impl FnOnce(Submission) -> Finding,
    ) -> Result<Finding, Trouble> {
        let submission = self.submission(form).expect("the form has just been tried");
        let Some(crash) = self.crash_for_want_of_room(form, &submission)? else {
            return Ok(finding(submission));
        };
        if let Some(at_own_size) = self.at_own_size(form) {
            return Ok(finding(at_own_size));
        }
        let why =
            "its set-up fails on a small board; if the assignment promises none, pass --min-side";
        Ok(Finding::Uncalled(why.into(), crash.location))
    }

    /// The file at the size that its own program passes, if that is known.
    fn at_own_size(&self, form: &Form) -> Option<Submission> {
        let (first, second) = self.choices.plan.own_size()?;
        let (rows, cols) = if form.swapped == 0 { (first, second) } else { (second, first) };
        self.submission(&Form { size: Dimensions::Fixed(rows, cols), ..form.clone() })
    }

    /// The crash of the author's set-up on the smallest board. It is looked for only if that board
    /// would fail.
    fn crash_for_want_of_room(
        &mut self,
        form: &Form,
        submission: &Submission,
    ) -> Result<Option<Failure>, Trouble> {
        let Choices { survey, turn, plan, .. } = self.choices;
        let variant = submission.variant;
        if matches!(variant.dimensions, Dimensions::Fixed(..)) {
            return Ok(None);
        }
        // A demo at one size says nothing of the others. Where the user chooses the size, the
        // program's patterns show which sizes it is meant for.
        let with_patterns = survey.plan_with_patterns(turn).filter(|_| plan.own_size().is_none());
        let plan = with_patterns.as_ref().unwrap_or(plan);
        if plan.set_up_routines.is_empty() {
            return Ok(None);
        }
        let smallest = smallest_board(variant);
        let Some(crash) = self.crash_on(submission, &smallest)? else { return Ok(None) };
        if !self.choices.is_in_turn(crash.location.as_ref()) {
            return Ok(Some(crash));
        }
        // The turn may share code with the set-up, so only running that alone can tell.
        let text = Writer::new(Choices { plan, ..self.choices }, form).set_up_only();
        let set_up = Submission { variant, ..self.runner.through(text, turn.step) };
        let Some(crash) = self.crash_on(&set_up, &smallest)? else { return Ok(None) };
        let needs_room = self.crash_on(&set_up, &roomy_board(variant))?.is_none();
        Ok(needs_room.then_some(crash))
    }

    fn crash_on(
        &mut self,
        submission: &Submission,
        board: &Board,
    ) -> Result<Option<Failure>, Trouble> {
        let Outcome::Ran(fit) = self.runner.fit(submission, std::slice::from_ref(board))? else {
            return Ok(None);
        };
        Ok(fit.failures.into_iter().find(|it| it.fault == Fault::Crash))
    }

    /// The rows and columns, inside any ring, of the board that the author's set-up makes when it
    /// is asked for those of `asked`.
    fn measure(&mut self, form: &Form, asked: &Board) -> Result<Option<(usize, usize)>, Trouble> {
        let is_authors = self.choices.plan.places[form.input].maker == Maker::Author
            && form.storage.room == [None; 2];
        let Some(text) = Writer::new(self.choices, form).measure().filter(|_| is_authors) else {
            return Ok(None);
        };
        let submission = Submission {
            variant: Variant::default(),
            ..self.runner.through(text, self.choices.turn.step)
        };
        let Some(Answer::Board(board)) = self.runner.answer(&submission, asked)? else {
            return Ok(None);
        };
        let ring = 2 * usize::from(form.has_ring);
        Ok(board.rows().checked_sub(ring).zip(board.cols().checked_sub(ring)))
    }

    /// Whether the author's set-up makes a board of another size than it is told. The judge has
    /// then missed something that sets the size.
    fn has_other_size(&mut self, form: &Form) -> Result<bool, Trouble> {
        let (rows, cols) = form.size.around((7, 10));
        let measured = self.measure(form, &Board::dead(rows, cols))?;
        Ok(measured.is_some_and(|it| it != (rows, cols) && it != (cols, rows)))
    }

    fn conclude(mut self) -> Result<Finding, Trouble> {
        let Some((form, fit)) = self.best.take() else {
            let why =
                self.complaint.unwrap_or_else(|| "it cannot tell how that takes its board".into());
            return Ok(Finding::Uncalled(why, None));
        };
        let submission = self.submission(&form).expect("the form has been tried");
        let why = match self.choices.blame(&form, &fit, self.tries_left > 0 || fit.is_slow()) {
            Blame::Author if self.has_other_size(&form)? => {
                "it cannot tell what sets the size of its board".into()
            }
            Blame::Author if fit.answered() > 0 => {
                return self.with_room(&form, |it| Finding::Wrong(it, fit.other_game()));
            }
            Blame::Author => return Ok(Finding::Wrong(submission, None)),
            Blame::Nobody(Some(why)) => why,
            Blame::Nobody(None) => submission
                .form
                .iter()
                .map(|it| format!("called {it}, {}", fit.complaint()))
                .collect(),
        };
        Ok(Finding::Uncalled(why, fit.failures.first().and_then(|it| it.location.clone())))
    }

    /// The file as it is judged in a form. `None` if the form has no size that was asked for.
    fn submission(&self, form: &Form) -> Option<Submission> {
        let Choices { survey, turn, asked, .. } = self.choices;
        let dimensions = judged_size(form.size, asked.variant)?;
        let summary = self.choices.summary(form, dimensions);
        let submission = match self.choices.direct_contract(form).filter(|_| !self.runner.trims) {
            None => self.runner.through(summary.adapter.clone(), turn.step),
            Some(contract) => {
                // Where no loop says where the answer belongs, a fix may put it in either place.
                let is_free = !turn.stays_in_place() && asked.variant.edges != Edges::None;
                let contract =
                    asked.contract.unwrap_or(if is_free { Contract::Either } else { contract });
                let entry = Some(survey.program.routines[turn.step].full_name());
                Submission {
                    entry,
                    contract: Some(contract),
                    ..asked.with_file(asked.file.clone().in_own_form(None))
                }
            }
        };
        Some(Submission {
            variant: Variant { dimensions, ..asked.variant },
            form: Some(summary),
            ..submission
        })
    }
}
