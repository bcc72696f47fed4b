//! Says whether a failure is the author's. Without evidence of that, it may be a wrong guess of
//! the judge's, and nobody is blamed.

use std::collections::BTreeSet;

use super::cells::CellKind;
use super::choices::{Choices, Form, Output};
use super::fit::{Failure, Fit};
use super::names;
use super::plan::{Maker, Place};
use super::turn::Evidence;
use crate::rules::{Dimensions, Edges};
use crate::solution::Contract;
use crate::solution::code::{Literal, Node, Role, Typing, library};
use crate::solution::language::Container;
use crate::trouble::{Fault, Location};

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Blame {
    Author,
    /// The text completes "could not call the step: ...". With none, what the trial showed does.
    Nobody(Option<String>),
}

impl<'a> Choices<'_, 'a> {
    /// `fit` is that of the form which came closest to Life, and `tried_all` says that no form was
    /// left out.
    pub(super) fn blame(&self, form: &Form, fit: &Fit, tried_all: bool) -> Blame {
        if fit.failures.iter().any(|it| self.is_undefined_name(it))
            || self.has_forgotten_board(form, fit)
        {
            return Blame::Author;
        }
        if let Some(doubt) = self.doubt(form, fit) {
            return Blame::Nobody(Some(doubt));
        }
        let mut crashes = fit.failures.iter().filter(|it| it.fault == Fault::Crash);
        if !crashes.all(|crash| self.is_in_turn(crash.location.as_ref())) && !fit.is_like_life() {
            return Blame::Nobody(None);
        }
        let is_close = fit.is_like_life() && !fit.has_strays();
        match is_close || tried_all && self.is_sure(form, fit) {
            true => Blame::Author,
            false => Blame::Nobody(None),
        }
    }

    /// A reason for which right code could give these answers.
    fn doubt(&self, form: &Form, fit: &Fit) -> Option<String> {
        if let Some(name) = fit.excuses.stand_in.get() {
            return Some(format!(
                "it uses {name}, for which the judge has only a stand-in that does nothing"
            ));
        }
        // A top-level statement may fail for want of a screen, a terminal or a file.
        if let Some(crash) = fit.excuses.unset_name.get() {
            return Some(format!("its set-up fails here: {crash}"));
        }
        if let Some(name) = fit.failures.iter().find_map(|it| self.name_of_other_script(it)) {
            return Some(format!("it needs {name}, which another script of its page may define"));
        }
        if self.asked.variant.edges == Edges::Wrap && self.survey.copies_far_edge() {
            return Some("it seems to keep copies of its edges in a ring around the board".into());
        }
        if fit.changes_nothing() && self.has_other_result(form) {
            return Some("it leaves the board as it is, and other code may take its result".into());
        }
        if self.misses_hand_over(form) {
            return Some("it cannot follow how the program's loop passes the new board on".into());
        }
        if fit.may_be_ages() || fit.has_strays() && self.names_third_state(form) {
            let why =
                "it leaves a third value in some cells, which may be ages, marks or a mistake";
            return Some(why.into());
        }
        let has_no_edge = form.storage.container() == Container::Pairs
            && self.plan.slots.is_empty()
            && form.size == Dimensions::Any;
        if has_no_edge && self.asked.variant.edges != Edges::None {
            return Some("its set of cells seems to have no edge; if so, pass --edges none".into());
        }
        let board = Some(self.plan.places[form.input].variable);
        let indexes_board = |it: &Node<'_>| {
            it.is(Role::Index) && self.survey.program.variable_at(it.indexed()) == board
        };
        if self.asked.variant.edges == Edges::None && self.plan.code.iter().any(indexes_board) {
            return Some("it takes a grid, and --edges none gives it a set of cells".into());
        }
        let mirror = || self.stale_mirror(form, fit);
        let fed = self.fed_state(form).find(|&it| self.survey.is_grid(it)).or_else(mirror)?;
        Some(format!(
            "other code fills {} beside the board, and the judge writes only the board",
            self.survey.name(fed)
        ))
    }

    /// Whether a crash is about a name that no code defines. No form could have avoided that.
    fn is_undefined_name(&self, failure: &Failure) -> bool {
        let program = &self.survey.program;
        let Some(name) = self.asked.file.language.undefined_name(&failure.message) else {
            return false;
        };
        let is_misspelt_call = program.misspelt.iter().any(|(call, _)| call.callee_name() == name);
        // A page's other scripts may define a name, so in JavaScript only a near miss counts. The
        // `Cell` of `new Cell()` is no slip for `cell`.
        let is_closed =
            program.typing() == Typing::Undeclared && failure.message.starts_with("NameError");
        let makes_one = |it: Node<'_>| it.is(Role::New) && it.callee_name() == name;
        let is_class = || program.files[0].root().walk().any(makes_one);
        is_misspelt_call
            || failure.location.is_some()
                && !program.defines(name)
                && (is_closed || program.nearly_defines(name) && !is_class())
    }

    /// The name that a crash misses, if the file may be one of several scripts that share names.
    fn name_of_other_script<'f>(&self, failure: &'f Failure) -> Option<&'f str> {
        let (program, file) = (&self.survey.program, &self.asked.file);
        let name = file.language.undefined_name(&failure.message)?;
        let is_unknown = program.variables.iter().all(|it| it.name != name);
        let shares_names = program.typing() == Typing::Untyped && !file.source.is_module();
        (shares_names && is_unknown && failure.message.starts_with("ReferenceError"))
            .then_some(name)
    }

    /// Whether a step that no loop calls may have its answer where the form does not look: in what
    /// it returns, or in another field of each cell.
    fn has_other_result(&self, form: &Form) -> bool {
        let (survey, program) = (self.survey, &self.survey.program);
        let mut returns = program.routines[self.turn.step].returns.iter();
        let is_elsewhere = returns.any(|it| it.walk().any(|it| survey.is_board(it)))
            || self.plan.effects.writes.iter().any(|&it| survey.is_cell_field(it));
        let is_free = matches!(self.asked.contract, None | Some(Contract::Either));
        is_elsewhere
            && is_free
            && matches!(form.output, Output::Place(_))
            && !self.turn.stays_in_place()
    }

    /// Whether the author has names for three or more values of a cell, such as `NEWBORN`.
    fn names_third_state(&self, form: &Form) -> bool {
        let (survey, flows) = (self.survey, &self.survey.flows);
        let levels = flows.levels(flows.of_variable(self.plan.places[form.input].variable));
        let constants = levels.last().into_iter().flat_map(|&it| &flows.uses(it).constants);
        let names: BTreeSet<_> = constants.filter_map(|&it| survey.name_of_constant(it)).collect();
        names.len() > 2
    }

    /// Whether the board is a field that its constructor fails to set.
    fn has_forgotten_board(&self, form: &Form, fit: &Fit) -> bool {
        let place = &self.plan.places[form.input];
        let is_reference = self.survey.templates.null.is_some() && self.survey.program.is_typed();
        is_reference
            && place.maker == Maker::Author
            && fit.answered() == 0
            && self.survey.program.variables[place.variable].initial.is_none()
            && self.survey.is_forgotten(place.variable, self.turn)
    }

    /// Whether a place is in a routine that the turn calls.
    pub(super) fn is_in_turn(&self, place: Option<&Location>) -> bool {
        let Some(place) = place else { return false };
        self.turn
            .routines(&self.survey.program)
            .into_iter()
            .map(|it| &self.survey.program.routines[it])
            .any(|routine| {
                let (document, span) = (&routine.node.source.document, routine.node.span());
                let [first, last] = [span.start, span.end].map(|at| document.locate(at));
                (&first.file, first.cell) == (&place.file, place.cell)
                    && (first.line..=last.line).contains(&place.line)
            })
    }

    /// Whether the code leaves no doubt that it was called as its author meant.
    fn is_sure(&self, form: &Form, fit: &Fit) -> bool {
        let is_meant = match self.turn.evidence {
            Evidence::Stated | Evidence::Rule | Evidence::Unfinished => true,
            Evidence::Looks => {
                names::is_usual_step(self.survey.program.routines[self.turn.step].name)
            }
        };
        is_meant
            && self.turn.other_half.is_none()
            && !self.plan.is_made_up
            && !self.may_be_other_size(form, fit)
            && self.knows_cells(form)
            && self.knows_other_grids(form)
            && self.keeps_answer(form, fit)
            && self.fed_state(form).next().is_none()
    }

    /// Whether the failure may come from a size that the code is not written for.
    fn may_be_other_size(&self, form: &Form, fit: &Fit) -> bool {
        match form.size {
            // The size is a guess from the code's constants, and nothing bears it out.
            Dimensions::Fixed(..) => {
                fit.answered() == 0
                    && form.storage.room == [None; 2]
                    && self.plan.places[form.input].maker != Maker::Author
            }
            _ => !self.fixed_sizes(form).is_empty() && !fit.is_like_life(),
        }
    }

    /// Whether a type, or the way that the code uses its board, shows what a cell is.
    fn knows_cells(&self, form: &Form) -> bool {
        let (survey, flows) = (self.survey, &self.survey.flows);
        let levels = flows.levels(flows.of_variable(self.plan.places[form.input].variable));
        let is_foreign = levels.iter().any(|&it| flows.uses(it).is_foreign);
        let is_shown = survey.program.is_typed()
            || self.turn.evidence == Evidence::Unfinished
            || !is_foreign
                && (levels.len() == 3
                    || form.storage.container() == Container::Pairs
                    || levels.len() == 2 && self.has_side(form));
        // One number may hold a whole row, with a bit for each cell.
        let shifts =
            self.plan.code.iter().any(|it| it.is(Role::Operation) && it.has_sign(&["<<", ">>"]));
        let may_be_bits = form.storage.container() == Container::Flat
            && form.storage.cells.kind == CellKind::Integers
            && shifts;
        let cells = &form.storage.cells;
        let replaces_objects = cells.member.is_none()
            && cells.kind != CellKind::Enum
            && levels.get(2).is_some_and(|&cell| flows.uses(cell).class.is_some());
        let is_authors =
            [&cells.dead, &cells.live].into_iter().all(|it| self.is_authors_symbol(it));
        is_shown && is_authors && !may_be_bits && !replaces_objects && levels.len() <= 3
    }

    /// Where the code shows only one of its two texts, the judge makes the other up.
    fn is_authors_symbol(&self, code: &str) -> bool {
        let program = &self.survey.program;
        let Some(text) = code.strip_prefix(['"', '\'']).and_then(|it| it.strip_suffix(['"', '\'']))
        else {
            return true;
        };
        let mut nodes = program.files.iter().flat_map(|file| file.root().walk());
        self.turn.evidence == Evidence::Unfinished
            || nodes.any(|it| program.literal(it) == Some(Literal::Text(text.into())))
    }

    /// Whether each other grid that the adapter makes is a second board, and no list of something
    /// else.
    fn knows_other_grids(&self, form: &Form) -> bool {
        let board = self.plan.places[form.input].variable;
        let mut made = self
            .plan
            .places
            .iter()
            .filter(|it| !matches!(it.maker, Maker::Author | Maker::Accessors));
        made.all(|it| {
            let storage = self.storage_like(it.variable, board, &form.storage);
            storage.is_some_and(|it| {
                it.container() == form.storage.container() && it.cells == form.storage.cells
            })
        })
    }

    fn has_side(&self, form: &Form) -> bool {
        !self.plan.slots.is_empty() || !self.fixed_sizes(form).is_empty()
    }

    /// Whether the step leaves its answer somewhere, and does not only show it or hand it on.
    fn keeps_answer(&self, form: &Form, fit: &Fit) -> bool {
        let (survey, program) = (self.survey, &self.survey.program);
        let routines = self.turn.routines(&self.survey.program);
        let returns_board = routines
            .iter()
            .flat_map(|&it| &program.routines[it].returns)
            .any(|&it| survey.is_board(it));
        let shows = survey.uses_library(self.plan.code.iter().copied(), library::PRINTS)
            || self.plan.code.iter().any(|it| it.text() == "yield");
        // A board that the turn only fills has its shape from the set-up, spare rows and all.
        let may_be_other_thing = match form.output {
            Output::Returned(_) => true,
            Output::Place(place) => {
                let Place { variable, maker, .. } = self.plan.places[place];
                maker == Maker::Author && !self.plan.effects.makes.contains(&variable)
            }
        };
        let is_lost = may_be_other_thing
            && fit.answered() == 0
            && fit.failures.iter().all(|it| it.fault != Fault::Crash);
        (!shows || returns_board || self.turn.stays_in_place())
            && !is_lost
            && (fit.answered() > 0 || !fit.failures.is_empty())
    }
}
