//! Tries the forms that a step may have on a few boards, and decides what the results show.

use std::sync::Arc;

use super::fit::Fit;
use super::prepare::Prepared;
use super::{Contract, Submission};
use crate::outcome::FormSummary;
use crate::process::{Postponing, Session};
use crate::rules::{Edges, Variant};
use crate::solution::build::Builder;
use crate::solution::form::{
    Adapter, Answered, Form, IfRight, StepFunction, Survey, Trust, Wishes,
};
use crate::solution::language::{CandidateFile, Purpose};
use crate::trouble::{Fault, Trouble};

/// How many forms of one step are tried, where each needs a compiler and where it does not.
const MOST_COMPILED: usize = 12;
const MOST_INTERPRETED: usize = 36;

/// What came of a step. A setup is that of its best form.
pub(super) enum Finding {
    Right(Submission),
    /// It is wrong, with answers so close to Life that it was surely called as meant.
    LikeLife(Submission),
    /// It is far from right, in a form that its code leaves no doubt of.
    Wrong(Submission),
    /// The file does not build, for a mistake of its own.
    Unbuilt(Submission),
    /// Each of the others has its reason, as a clause.
    CannotTell(&'static str),
    Uncalled(String),
    NoForm(String),
}

/// What came of one build.
enum BuildResult {
    Ran(Fit),
    Unbuilt,
    Uncalled(String),
}

pub(super) struct Fitting<'a, 's> {
    pub(super) file: &'a CandidateFile,
    pub(super) survey: &'a Survey<'a>,
    pub(super) setup: &'a Submission,
    builder: &'a Builder,
    session: &'a mut Session<'s>,
    /// Whether the code that the step does not need is left out.
    trims: bool,
    /// What this machine lacks, as long as nothing has run without it.
    lack: Option<Trouble>,
    has_run: bool,
}

impl<'a, 's> Fitting<'a, 's> {
    pub(super) fn new(
        file: &'a CandidateFile,
        survey: &'a Survey<'a>,
        setup: &'a Submission,
        builder: &'a Builder,
        session: &'a mut Session<'s>,
    ) -> Self {
        Self { file, survey, setup, builder, session, trims: false, lack: None, has_run: false }
    }

    pub(super) fn try_step(&mut self, step: &StepFunction) -> Result<Finding, Trouble> {
        let Submission { variant, contract, .. } = *self.setup;
        let container = self.setup.options.container;
        let answered = contract.and_then(|contract| match contract {
            Contract::InPlace => Some(Answered::InPlace),
            Contract::Return => Some(Answered::Returned),
            Contract::Both => Some(Answered::Both),
            Contract::Either => None,
        });
        let forms = self.survey.forms(step, Wishes { variant, container, answered });
        let most = if self.survey.is_typed() { MOST_COMPILED } else { MOST_INTERPRETED };
        let (mut best, mut doubt, mut complaint) = (None::<(Fit, Submission)>, None, None);
        let (last_resorts, forms): (Vec<_>, Vec<_>) =
            forms.iter().partition(|it| it.is_last_resort);
        let (mut was_close, mut most_answered) = (false, 0);
        for form in forms.into_iter().take(most).chain(last_resorts.into_iter().take(most / 2)) {
            // Then the code that a last resort passes over works, or has the mistake.
            if form.is_last_resort && was_close {
                break;
            }
            let (setup, outcome) =
                self.try_once(|fitting| fitting.setup_for(step, form), Some(form))?;
            let fit = match outcome {
                BuildResult::Ran(fit) => fit,
                BuildResult::Unbuilt if !self.has_run => return Ok(Finding::Unbuilt(setup)),
                BuildResult::Unbuilt => continue,
                BuildResult::Uncalled(why) => {
                    complaint.get_or_insert(why);
                    continue;
                }
            };
            was_close |= fit.is_like_life() || form.fills_own_board() && fit.answered > 0;
            if form.trust == Trust::Always {
                most_answered = most_answered.max(fit.coverage());
            }
            if let IfRight::CannotTell(why) = form.if_right {
                complaint.get_or_insert(why.into());
            }
            let (is_slow, called) = (fit.is_slow(), setup.form.iter());
            complaint =
                complaint.or(called.map(|it| format!("called {it}, {}", fit.complaint())).next());
            match form.if_right {
                IfRight::Accept if fit.is_perfect() => return self.try_twice(step, form, setup),
                IfRight::CannotTell(why) if fit.is_perfect() => doubt = doubt.or(Some(why)),
                _ if fit.is_perfect() || !self.is_authors(&fit, step, form) => {}
                _ if best.as_ref().is_some_and(|(best, _)| !fit.beats(best)) => {}
                _ => best = Some((fit, setup)),
            }
            if is_slow {
                break;
            }
        }
        // A crash that another sure form does not have comes from the form, as with sides mixed up.
        let best = best.filter(|(fit, _)| fit.coverage() >= most_answered);
        Ok(match (doubt, best, complaint) {
            (Some(why), ..) => Finding::CannotTell(why),
            (_, Some((fit, setup)), _) if fit.is_like_life() => Finding::LikeLife(setup),
            (_, Some((_, setup)), _) => Finding::Wrong(setup),
            (.., Some(why)) => Finding::Uncalled(why),
            _ => {
                Finding::NoForm("it cannot tell how that takes its board, or at which size".into())
            }
        })
    }

    /// The suite takes one step from a fresh start, so it would miss what only a second shows.
    fn try_twice(
        &mut self,
        step: &StepFunction,
        form: &Form,
        setup: Submission,
    ) -> Result<Finding, Trouble> {
        let Some(twice) = form.for_two_generations() else { return Ok(Finding::Right(setup)) };
        Ok(match self.try_once(|fitting| fitting.setup_for(step, &twice), Some(&twice))? {
            (_, BuildResult::Ran(fit)) if fit.is_perfect() => Finding::Right(setup),
            _ => Finding::CannotTell("it is right on one step, and wrong on two in a row"),
        })
    }

    /// Whether a failure in this form is surely the author's, and no wrong guess of the judge's.
    fn is_authors(&self, fit: &Fit, step: &StepFunction, form: &Form) -> bool {
        let is_in_step =
            |place: &Option<_>| place.as_ref().is_some_and(|it| self.survey.is_part_of(step, it));
        let is_stated =
            form.is_direct && self.setup.contract.is_some_and(|it| it != Contract::Either);
        is_stated
            || fit.crashes.iter().all(is_in_step)
                && match form.trust {
                    Trust::Never => false,
                    Trust::IfLikeLife => fit.is_like_life() && !fit.has_strays,
                    Trust::Always => {
                        let keeps_answer = !step.prints && (fit.answered > 0 || fit.is_slow());
                        fit.is_like_life() || !fit.crashes.is_empty() || keeps_answer
                    }
                }
    }

    /// The setup for a user's adapter, or why that does not fit.
    pub(super) fn try_adapter(
        &mut self,
        adapter: &Adapter,
        step: Option<&StepFunction>,
        variant: Variant,
    ) -> Result<Result<Submission, String>, Trouble> {
        let contract =
            self.setup.contract.or((variant.edges != Edges::None).then_some(Contract::Either));
        let setup = |fitting: &Self| Submission {
            variant,
            contract,
            ..fitting.through(adapter.clone(), step)
        };
        Ok(match self.try_once(setup, None)? {
            (_, BuildResult::Ran(fit))
                if fit.answered == 0 && fit.crashes.first() == Some(&None) =>
            {
                Err(fit.complaint())
            }
            (_, BuildResult::Uncalled(why)) => Err(why),
            (setup, _) => Ok(setup),
        })
    }

    fn setup_for(&self, step: &StepFunction, form: &Form) -> Submission {
        let text = self.survey.write(step, form, self.setup.variant.edges == Edges::None);
        let adapter = (!form.is_direct || self.trims)
            .then(|| Adapter::new(text.clone(), self.file.source.syntax));
        let setup = match adapter.flatten() {
            Some(adapter) => {
                Submission { contract: Some(Contract::Return), ..self.through(adapter, Some(step)) }
            }
            None => {
                let contract = self
                    .setup
                    .contract
                    .or((self.setup.variant.edges != Edges::None).then_some(Contract::Either));
                Submission { entry: Some(step.full_name.clone()), contract, ..self.setup.clone() }
            }
        };
        let variant = Variant { dimensions: form.dimensions, ..setup.variant };
        Submission { variant, form: Some(FormSummary::new(step, form, text)), ..setup }
    }

    fn through(&self, adapter: Adapter, step: Option<&StepFunction>) -> Submission {
        let adapter =
            Adapter { step: step.map(|it| it.label.clone()), trims: self.trims, ..adapter };
        let entry = step.map(|step| step.full_name.clone());
        let file = self.setup.file.clone().with_adapter(Some(Arc::new(adapter)));
        Submission { entry, file, ..self.setup.clone() }
    }

    /// Builds the file and steps the boards. If a library is missing, it tries again without.
    fn try_once(
        &mut self,
        setup_of: impl Fn(&Self) -> Submission,
        form: Option<&Form>,
    ) -> Result<(Submission, BuildResult), Trouble> {
        let setup = setup_of(self);
        let is_returned =
            setup.file.adapter.is_none() && form.is_some_and(Form::is_by_return_value);
        let contract = if is_returned { Some(Contract::Return) } else { setup.contract };
        let error = match self
            .run(&Submission { contract, ..setup.clone() }, form.map_or(1, |it| it.generations))
        {
            Ok(fit) => {
                self.has_run = true;
                return Ok((setup, BuildResult::Ran(fit)));
            }
            Err(error) => error,
        };
        if (self.session.cancelled)() || self.session.postponing == Postponing::Done {
            return Err(error);
        }
        if error.fault == Fault::Judge {
            self.lack.get_or_insert_with(|| error.clone());
        }
        if !self.trims && (error.fault == Fault::Judge || self.may_need_library(&error)) {
            self.trims = true;
            return self.try_once(setup_of, form);
        }
        // An error in the author's lines can still come from what the adapter asks of them.
        let is_own = self.is_own_mistake(&error)
            && (self.trims || !self.file.source.has_main() || self.build_alone().is_some());
        Ok((
            setup,
            if is_own { BuildResult::Unbuilt } else { BuildResult::Uncalled(error.message) },
        ))
    }

    fn run(&mut self, setup: &Submission, generations: usize) -> Result<Fit, Trouble> {
        let (warnings, was_detailed) = (self.session.warnings.clone(), self.session.detailed);
        self.session.detailed = true;
        let fit = Prepared::new(setup, self.builder, self.session).and_then(|prepared| {
            Fit::of(&*prepared.into_candidate(), setup.variant, generations, self.session)
        });
        // The run that counts gives its own warnings.
        (self.session.warnings, self.session.detailed) = (warnings, was_detailed);
        fit
    }

    fn may_need_library(&self, error: &Trouble) -> bool {
        let document = &self.file.source.document;
        let mut own = error.locations.iter().filter(|place| place.file == document.name);
        self.survey.imports_library()
            || self.survey.is_typed()
                && own.any(|it| self.survey.lacks_name_at(document.offset(it)))
    }

    /// Where a library is missing, only an error of syntax is surely the author's.
    fn is_own_mistake(&self, error: &Trouble) -> bool {
        error.fault == Fault::Build
            && !error.locations.is_empty()
            && (!self.file.source.facts.errors.is_empty()
                || !self.trims && !self.may_need_library(error))
    }

    /// Why the file does not build with no adapter, if it does not.
    fn build_alone(&mut self) -> Option<Trouble> {
        self.setup.file.build(None, Purpose::Judge, self.builder, self.session).err()
    }

    /// A truer reason than that the step could not be called: the machine lacks something, or the
    /// file does not build.
    pub(super) fn other_trouble(&mut self) -> Option<Trouble> {
        let may_not_build = !self.survey.is_typed() || !self.file.source.facts.errors.is_empty();
        match self.lack.take() {
            _ if self.has_run => None,
            Some(lack) => Some(lack),
            None => may_not_build
                .then(|| self.build_alone())?
                .filter(|error| self.is_own_mistake(error)),
        }
    }
}
