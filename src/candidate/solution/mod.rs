//! A source file that holds the function, run inside a driver.

mod contract;
mod exchange;
mod wire;

use std::sync::{Arc, OnceLock};
use std::time::Duration;

pub(crate) use contract::Contract;

use super::command::Command;
use super::language::{Built, Entry, Purpose, Scale, Source};
use super::{Budget, Candidate, Gauge, Meter, Reply, Session, Setup, Trouble, Workshop};
use crate::board::Board;
use exchange::Exchange;

/// Measuring runs on large boards under the judge's own limits.
const MEASURING: Budget =
    Budget { time: Some(Duration::from_secs(15)), memory: Some(1 << 30), output: Some(256 << 20) };

/// The two ways to judge a source file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Mode {
    /// Run its main, on stdin and stdout
    Command,
    /// Call its function
    Solution,
}

/// Builds a source file as a solution if it has the function, and otherwise as a command.
pub(super) fn prepare<'a>(
    source: Source,
    options: &'a Setup,
    workshop: &'a Workshop,
    session: &mut Session<'_>,
) -> Result<Box<dyn Candidate + 'a>, Trouble> {
    let entry = match options.mode {
        Some(Mode::Command) => None,
        _ => source.entry(options.entry.as_deref()),
    };
    let Some(entry) = entry else {
        let may_run = options.mode == Some(Mode::Command)
            || (options.mode.is_none() && options.entry.is_none() && source.has_main());
        if !may_run {
            return Err(source.nothing_to_judge(options, workshop, session));
        }
        let Built { program, labels } =
            source.build(Purpose::Command, options.sandbox, workshop, session)?;
        let description = Some(format!("a {} command, on stdin and stdout", source.language.label));
        return Ok(Command {
            program,
            options: options.command,
            budget: options.budget,
            description,
            labels: Some(labels),
        }
        .into_candidate());
    };
    let built = source.build(Purpose::Judge(&entry), options.sandbox, workshop, session)?;
    session.warnings.extend(entry.warning());
    let parts = Parts { source, entry, built, for_measuring: OnceLock::new(), options, workshop };
    Ok(Box::new(Solution { parts: Arc::new(parts), contract: options.contract }))
}

struct Solution<'a> {
    parts: Arc<Parts<'a>>,
    contract: Contract,
}

struct Parts<'a> {
    source: Source,
    entry: Entry,
    built: Built,
    /// Built without sanitizers, whose own memory would drown the solution's.
    for_measuring: OnceLock<Result<Built, Trouble>>,
    options: &'a Setup,
    workshop: &'a Workshop,
}

impl Solution<'_> {
    fn exchange<'a>(
        &'a self,
        built: &'a Built,
        budget: Budget,
        gauge: Option<Gauge>,
    ) -> Exchange<'a> {
        let (source, contract) = (&self.parts.source, self.contract);
        Exchange { built, source, budget, contract, gauge }
    }
}

impl Candidate for Solution<'_> {
    fn step(&self, boards: &[Board], session: &mut Session<'_>) -> Result<Vec<Reply>, Trouble> {
        let Parts { built, options, .. } = &*self.parts;
        self.exchange(built, options.budget, None).run(boards, session)
    }

    fn shares_process(&self) -> bool {
        true
    }

    fn description(&self) -> Option<String> {
        let Parts { source, entry, .. } = &*self.parts;
        Some(format!("a {} solution: {entry}, {}", source.language.label, self.contract.reading()))
    }

    fn alternative(&self) -> Option<Box<dyn Candidate + '_>> {
        let by_return = || Solution { parts: Arc::clone(&self.parts), contract: Contract::Return };
        (self.contract == Contract::Either).then(|| Box::new(by_return()) as _)
    }

    fn meter(&self) -> Option<&dyn Meter> {
        Some(self)
    }
}

impl Meter for Solution<'_> {
    fn scale(&self) -> Scale {
        self.parts.source.language.scale
    }

    fn measure(
        &self,
        gauge: Gauge,
        boards: &[Board],
        session: &mut Session<'_>,
    ) -> Result<Vec<Reply>, Trouble> {
        let Parts { source, entry, for_measuring, options, workshop, .. } = &*self.parts;
        let built = for_measuring.get_or_init(|| {
            source.build(Purpose::Measure(entry), options.sandbox, workshop, session)
        });
        let built = built.as_ref().map_err(Trouble::clone)?;
        self.exchange(built, MEASURING, Some(gauge)).run(boards, session)
    }
}
