//! A source file that holds the function, run inside a driver.

mod contract;
mod exchange;
mod trials;
mod wire;

use std::sync::{Arc, OnceLock};
use std::time::Duration;

pub(crate) use trials::Trials;

use super::{Contract, Submission};
use crate::board::Board;
use crate::candidate::{Budget, Candidate, Gauge, Meter, Reply, Scale};
use crate::process::Session;
use crate::rules::{Dimensions, Edges};
use crate::solution::build::Builder;
use crate::solution::code::EntryFunction;
use crate::solution::language::{Built, Purpose};
use crate::trouble::Trouble;
use exchange::Exchange;
pub(crate) use exchange::Excuses;

/// Measuring runs on large boards under the judge's own limits.
const MEASURING: Budget =
    Budget { time: Some(Duration::from_secs(15)), memory: Some(1 << 30), output: Some(256 << 20) };

#[derive(Clone)]
pub(crate) struct Solution<'a> {
    parts: Arc<Parts<'a>>,
    contract: Contract,
}

struct Parts<'a> {
    submission: Submission,
    entry: EntryFunction,
    built: Built,
    /// The builds for [`Purpose::Lenient`] and [`Purpose::Measure`], made when first needed.
    lenient: OnceLock<Result<Built, Trouble>>,
    for_measuring: OnceLock<Result<Built, Trouble>>,
    excuses: Excuses,
    builder: &'a Builder,
}

impl<'a> Solution<'a> {
    pub(super) fn build(
        submission: Submission,
        entry: EntryFunction,
        builder: &'a Builder,
        session: &mut Session<'_>,
    ) -> Result<Self, Trouble> {
        let file = &submission.file;
        if submission.variant.edges == Edges::None {
            file.language.check_takes_cells().map_err(Trouble::judge)?;
        }
        let built = file.build(Some(&entry), Purpose::Judge, builder, session)?;
        session.warnings.extend(entry.warning());
        let contract = Self::contract(&entry, &submission);
        let (lenient, for_measuring, excuses) = Default::default();
        let parts = Parts { submission, entry, built, lenient, for_measuring, excuses, builder };
        Ok(Self { parts: Arc::new(parts), contract })
    }

    fn contract(entry: &EntryFunction, submission: &Submission) -> Contract {
        submission.contract.unwrap_or(match submission.variant.edges {
            Edges::None => Contract::Return,
            _ if entry.function.has_usual_name() => Contract::InPlace,
            _ => Contract::Either,
        })
    }

    fn exchange<'b>(
        &'b self,
        built: &'b Built,
        budget: Budget,
        gauge: Option<Gauge>,
    ) -> Exchange<'b> {
        let Parts { submission, entry, excuses, .. } = &*self.parts;
        Exchange {
            excuses,
            steps: 1,
            form: submission.form.as_ref(),
            built,
            file: &submission.file,
            entry,
            budget,
            contract: self.contract,
            gauge,
            too_strict: OnceLock::new(),
        }
    }

    pub(crate) fn excuses(&self) -> &Excuses {
        &self.parts.excuses
    }

    fn other_build<'b>(
        &self,
        known: &'b OnceLock<Result<Built, Trouble>>,
        purpose: Purpose<'_>,
        session: &mut Session<'_>,
    ) -> Result<&'b Built, Trouble> {
        let Parts { submission, entry, builder, .. } = &*self.parts;
        known
            .get_or_init(|| submission.file.build(Some(entry), purpose, builder, session))
            .as_ref()
            .map_err(Trouble::clone)
    }

    fn replies(
        &self,
        boards: &[Board],
        steps: u64,
        session: &mut Session<'_>,
    ) -> Result<Vec<Reply>, Trouble> {
        let Parts { built, lenient, submission, .. } = &*self.parts;
        if lenient.get().is_none() {
            let exchange =
                Exchange { steps, ..self.exchange(built, submission.options.budget, None) };
            let replies = exchange.run(boards, session);
            let Some(warning) = exchange.too_strict.into_inner() else { return replies };
            session.warnings.insert(warning);
        }
        let lenient = self.other_build(lenient, Purpose::Lenient, session)?;
        Exchange { steps, ..self.exchange(lenient, submission.options.budget, None) }
            .run(boards, session)
    }
}

impl Candidate for Solution<'_> {
    fn step(&self, boards: &[Board], session: &mut Session<'_>) -> Result<Vec<Reply>, Trouble> {
        self.replies(boards, 1, session)
    }

    fn advance(
        &self,
        boards: &[Board],
        steps: u64,
        session: &mut Session<'_>,
    ) -> Option<Result<Vec<Reply>, Trouble>> {
        self.needs_second_step().then(|| self.replies(boards, steps, session))
    }

    fn needs_second_step(&self) -> bool {
        self.parts.submission.file.adapter.as_ref().is_some_and(|adapter| adapter.counts_steps())
    }

    fn shares_process(&self) -> bool {
        true
    }

    fn description(&self) -> Option<String> {
        let Parts { submission, entry, .. } = &*self.parts;
        let file = &submission.file;
        let adapter = file.adapter.as_deref();
        let how = match (adapter.and_then(|it| it.file.as_ref()), &submission.form) {
            (Some(file), _) => format!("through the adapter {file}"),
            (None, Some(form)) if adapter.is_some() => form.to_string(),
            (None, _) => self.contract.reading().into(),
        };
        let step = adapter.and_then(|it| it.step.clone()).unwrap_or_else(|| entry.to_string());
        let sizes = match submission.variant.dimensions {
            Dimensions::Any => String::new(),
            dimensions => format!(", on {} only", dimensions.boards()),
        };
        Some(format!("a {} solution: {step}, {how}{sizes}", file.language.label))
    }

    fn alternative(&self) -> Option<Box<dyn Candidate + '_>> {
        (self.contract == Contract::Either)
            .then(|| Box::new(Self { contract: Contract::Return, ..self.clone() }) as _)
    }

    fn advice(&self, cause_id: &str) -> Option<&'static str> {
        Some(self.parts.submission.file.language.advice.iter().find(|(id, _)| *id == cause_id)?.1)
    }

    fn meter(&self) -> Option<&dyn Meter> {
        Some(self)
    }
}

impl Meter for Solution<'_> {
    fn scale(&self) -> Scale {
        self.parts.submission.file.language.scale
    }

    fn measure(
        &self,
        gauge: Gauge,
        boards: &[Board],
        session: &mut Session<'_>,
    ) -> Result<Vec<Reply>, Trouble> {
        let language = self.parts.submission.file.language;
        if self.parts.submission.variant.dimensions != Dimensions::Any {
            return Err(Trouble::judge("it does not take boards of every size"));
        }
        if matches!(gauge, Gauge::Space) && self.parts.submission.file.adapter.is_some() {
            return Err(Trouble::judge("it is called through an adapter, which copies the board"));
        }
        if matches!(gauge, Gauge::Space) && !language.runtime.has_space_gauge {
            return Err(Trouble::judge(format!(
                "the judge has no gauge for space in {}",
                language.label
            )));
        }
        let built = self.other_build(&self.parts.for_measuring, Purpose::Measure, session)?;
        self.exchange(built, MEASURING, Some(gauge)).run(boards, session)
    }
}
