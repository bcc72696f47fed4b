//! Settles how a source file is called: as on LeetCode, as a command, or in a form of its own.

use std::cell::LazyCell;

use super::choices::Choices;
use super::fit::trial_boards;
use super::pen::Pen;
use super::runner::{Alone, Outcome, Runner};
use super::survey::Survey;
use super::trial::{Finding, Trial};
use super::turn::{Evidence, Turn};
use super::write::Writer;
use super::{names, usual};
use crate::board::format::Format;
use crate::process::Session;
use crate::rules::{Dimensions, Edges, Variant};
use crate::solution::build::Builder;
use crate::solution::code::{Function, library};
use crate::solution::language::{Adapter, CandidateFile};
use crate::solution::{Contract, Mode, Submission};
use crate::text;
use crate::trouble::{Location, Trouble};

/// The submission, with all that it takes to call it.
pub(crate) fn settle(
    asked: &Submission,
    builder: &Builder,
    session: &mut Session<'_>,
) -> Result<Submission, Trouble> {
    let given = asked.file.adapter.clone();
    let asked = &asked.with_file(asked.file.clone().with_adapter(None));
    if asked.options.mode == Some(Mode::Command) {
        return Ok(asked.clone());
    }
    let own = LazyCell::new(|| Survey::of(&asked.file, &[]));
    if given.is_none() && usual::needs_no_form(asked, || &own) {
        return Ok(asked.clone());
    }
    let siblings = asked.file.siblings();
    let with_siblings = (!siblings.is_empty()).then(|| Survey::of(&asked.file, &siblings));
    let survey = with_siblings.as_ref().unwrap_or_else(|| &own);
    let runner = Runner::new(survey, asked, builder, session);
    let mut settling = Settling { survey, asked, runner };
    match given {
        Some(adapter) => settling.through(&adapter),
        None if settling.is_command() => Ok(asked.clone()),
        None => settling.by_turns(),
    }
}

/// An adapter to start from, for a file that the judge could not call.
pub(crate) fn first_guess(file: &CandidateFile) -> String {
    let siblings = file.siblings();
    let survey = Survey::of(file, &siblings);
    let asked = Submission::as_asked(file.clone(), Default::default());
    guess(&survey, survey.turns().first(), &asked)
}

/// The adapter for a turn's likeliest form, or else one for its user to finish.
fn guess<'a>(survey: &Survey<'a>, turn: Option<&Turn<'a>>, asked: &Submission) -> String {
    let likeliest = turn.and_then(|turn| {
        let choices = Choices { survey, turn, plan: &survey.plan(turn)?, asked };
        Some(Writer::new(choices, choices.forms().first()?).adapter(Dimensions::Any))
    });
    let step =
        turn.map_or("your step".into(), |turn| survey.program.routines[turn.step].full_name());
    likeliest.unwrap_or_else(|| Pen::new(survey, &Default::default()).unfinished(&step))
}

struct Settling<'s, 'a, 'x> {
    survey: &'s Survey<'a>,
    asked: &'s Submission,
    runner: Runner<'s, 'a, 'x>,
}

impl<'a> Settling<'_, 'a, '_> {
    fn is_command(&self) -> bool {
        let command = &self.asked.options.command;
        let is_asked_for = command.io != Format::Json
            || command.batch
            || command.lenient
            || command.symbols.is_some();
        self.asked.runs_main() && (is_asked_for || self.survey.reads_board())
    }

    /// With `--adapter`, there is only the question whether it fits.
    fn through(&mut self, adapter: &Adapter) -> Result<Submission, Trouble> {
        let asked = self.asked.variant;
        let step = self.survey.step_called_by(adapter);
        let dimensions = match asked.dimensions {
            Dimensions::Any => adapter.dimensions().unwrap_or_default(),
            dimensions => dimensions,
        };
        self.runner.trim_if_needed()?;
        let submission = Submission {
            variant: Variant { dimensions, ..asked },
            contract: self
                .asked
                .contract
                .or((asked.edges != Edges::None).then_some(Contract::Either)),
            ..self.runner.with_adapter(Some(adapter.clone()), step)
        };
        let why = match self.runner.fit(&submission, &trial_boards(submission.variant))? {
            Outcome::Unfit(why) => why,
            Outcome::Ran(fit) if fit.crashes_in_adapter() => fit.complaint(),
            Outcome::Ran(_) | Outcome::Unbuilt => return Ok(submission),
        };
        let name = adapter.file.as_deref().unwrap_or_default();
        Err(Trouble::judge(format!("the adapter {name} does not fit this file: {why}")))
    }

    fn by_turns(&mut self) -> Result<Submission, Trouble> {
        let (own, elsewhere): (Vec<_>, Vec<_>) =
            self.turns().into_iter().partition(|it| self.survey.is_own_step(it.step));
        if own.is_empty() {
            return self.without_turn(elsewhere.first());
        }
        self.runner.trim_if_needed()?;
        let mut findings = Vec::new();
        for turn in &own {
            match self.try_turn(turn)? {
                Finding::Unbuilt(submission) => return Ok(submission),
                finding => findings.push((turn, finding)),
            }
        }
        self.choose(findings)
    }

    /// The turn that the user or the class names, or else those of the program.
    fn turns(&self) -> Vec<Turn<'a>> {
        let (program, options) = (&self.survey.program, &self.asked.options);
        let named =
            self.asked.entry().filter(|_| options.entry.is_some()).map(|entry| entry.function);
        let is_named = |it: &Function| match &named {
            Some(named) => it.at == named.at,
            None => options.class_step.as_ref() == Some(&it.name),
        };
        let is_stated = |&id: &usize| {
            self.survey.is_in_own_file(program.routines[id].node)
                && program.routines[id].function.is_some_and(is_named)
        };
        match program.routine_ids().rfind(is_stated) {
            Some(step) => vec![self.survey.stated_turn(step)],
            None => self.survey.turns(),
        }
    }

    fn try_turn(&mut self, turn: &Turn<'a>) -> Result<Finding, Trouble> {
        let (survey, step) = (self.survey, &self.survey.program.routines[turn.step]);
        if let Some((node, fault)) = survey.fault_in_loop(turn) {
            return Ok(Finding::in_loop(step, node, fault));
        }
        let Some(plan) = survey.plan(turn) else {
            return Ok(Finding::Uncalled("it cannot tell what to give it".into(), None));
        };
        if let Some(&node) = plan.code.iter().find(|&&it| survey.waits(&[it])) {
            return Ok(Finding::Uncalled(
                "it prompts or pauses".into(),
                Some(node.source.document.locate(node.span().start)),
            ));
        }
        Trial::run(Choices { survey, turn, plan: &plan, asked: self.asked }, &mut self.runner)
    }

    /// The verdict of the turns, if they agree.
    fn choose(&mut self, mut findings: Vec<(&Turn<'a>, Finding)>) -> Result<Submission, Trouble> {
        self.set_aside(&mut findings);
        if findings.iter().any(|(_, it)| it.in_words() != findings[0].1.in_words()) {
            let each =
                findings.iter().map(|(turn, it)| format!("{} {}", self.label(turn), it.in_words()));
            return Err(Trouble::judge(format!(
                "the file has several steps, and they disagree: {}\nPick one with --entry NAME.",
                text::list(each, "and")
            )));
        }
        let (turn, finding) = findings.remove(0);
        if !findings.is_empty() {
            let others = text::list(findings.iter().map(|(turn, _)| self.label(turn)), "and");
            self.runner.warn(format!(
                "the file has several steps: {} was judged, and not {others}; --entry picks one",
                self.label(turn)
            ));
        }
        match finding {
            Finding::Uncalled(why, place) => Err(self.cannot_call(Some(turn), &why, place)),
            Finding::Right(submission)
            | Finding::Wrong(submission, _)
            | Finding::Unbuilt(submission) => Ok(submission),
        }
    }

    /// Drops the turns that are not meant as Life's step, unless none would be left.
    fn set_aside(&mut self, findings: &mut Vec<(&Turn<'a>, Finding)>) {
        let program = &self.survey.program;
        let is_aside = |(turn, finding): &(&Turn<'a>, Finding)| match finding {
            Finding::Wrong(_, other_game) => other_game.is_some(),
            // Without a step's name or a call in the program, it may be no step at all.
            Finding::Uncalled(..) => {
                let is_named = names::suggests_step(program.routines[turn.step].name);
                turn.evidence == Evidence::Looks || turn.site.is_none() && !is_named
            }
            Finding::Right(_) | Finding::Unbuilt(_) => false,
        };
        if findings.iter().all(is_aside) {
            return;
        }
        for (turn, finding) in findings.extract_if(.., |it| is_aside(it)) {
            if let Finding::Wrong(_, Some(game)) = finding {
                self.runner.warn(format!("{} {game}, and was set aside", self.label(turn)));
            }
        }
    }

    fn label(&self, turn: &Turn<'a>) -> String {
        self.survey.program.routines[turn.step].label()
    }

    fn without_turn(&mut self, elsewhere: Option<&Turn<'a>>) -> Result<Submission, Trouble> {
        if let Some(turn) =
            elsewhere.filter(|it| it.evidence == Evidence::Rule && self.asked.runs_main())
        {
            let file = self.survey.program.routines[turn.step].node.source.document.name.display();
            return Err(Trouble::judge(format!(
                "the judge could not call this file: its step is in {file}, so judge that one"
            )));
        }
        if self.asked.file.source.is_too_long()
            && self.asked.entry().is_none()
            && !self.asked.runs_main()
        {
            return Err(Trouble::judge(
                "the file is too long for the judge to find its step: move that to a file of its own",
            ));
        }
        if !self.survey.may_have_life() {
            return Ok(self.asked.clone());
        }
        let why =
            "it found no function that takes just one step, and no main that reads a JSON board";
        Err(self.cannot_call(None, why, None))
    }

    /// The error for code that looks like Life, unless the file does not even build.
    fn cannot_call(
        &mut self,
        turn: Option<&Turn<'a>>,
        why: &str,
        place: Option<Location>,
    ) -> Trouble {
        if !self.runner.has_run {
            match self.runner.alone() {
                Ok(Alone::Mistake(error) | Alone::Limit(error)) | Err(error) => return error,
                Ok(Alone::Builds | Alone::LacksLibrary(_)) => {}
            }
        }
        let (survey, source) = (self.survey, &self.asked.file.source);
        let step = turn.map_or("this file".into(), |turn| self.label(turn));
        let mut message = format!("the judge could not call {step}: {why}\n");
        if source.has_main() && survey.uses_library(source.root().walk(), library::PRINTS) {
            message += "If it prints one generation after another, run it and pipe that into `life-judge frames -`.\n";
        }
        message += &format!(
            "To have it judged, finish the adapter below, save it, and pass it as --adapter adapter.{}.\n\n{}",
            source.syntax.extensions[0],
            guess(survey, turn, self.asked)
        );
        Trouble { locations: Vec::from_iter(place), ..Trouble::judge(message) }
    }
}
