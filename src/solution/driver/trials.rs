//! Runs a solution whose edits are behind switches, once for each setting of them.

use std::time::Duration;

use super::wire::{self, Message};
use super::{Contract, Solution};
use crate::board::{Answer, Board};
use crate::process::{Ending, Limits, Resident, Session, Wiring};
use crate::rules::Edges;
use crate::solution::Submission;
use crate::solution::build::Builder;
use crate::solution::language::{Built, Conditions, Purpose};
use crate::trouble::{Fault, Trouble};

/// For one try. The time is CPU time, and fuel ends most endless loops long before it is up.
const LIMITS: Limits = Limits { time: Duration::from_secs(1), memory: 512 << 20, output: 64 << 20 };
const CELLS_PER_REQUEST: usize = 4000;
/// After this many tries have cost a process, the rest are not worth their time.
const MOST_RESTARTS: usize = 150;

pub(crate) struct Trials {
    built: Built,
    contract: Contract,
    /// Whether the program is given each board inside a dead ring.
    has_ring: bool,
    process: Option<Resident>,
    restarts: usize,
    /// The time that its tries have taken, and that no one has asked for yet.
    time: Duration,
    /// What kept the judge from running a try, if anything did.
    pub(crate) trouble: Option<Trouble>,
}

impl Trials {
    /// `like` is the same file without the switches, if that builds.
    pub(crate) fn build(
        submission: &Submission,
        like: Option<&Solution<'_>>,
        builder: &Builder,
        session: &mut Session<'_>,
    ) -> Result<Self, Trouble> {
        let submission =
            submission.with_file(submission.file.clone().without_inactive(builder, session));
        let entry =
            submission.entry().ok_or_else(|| Trouble::build("there is no function to call"))?;
        let like = like.map(|solution| &solution.parts.built);
        let built =
            submission.file.build(Some(&entry), Purpose::Search { like }, builder, session)?;
        Ok(Self {
            built,
            contract: Solution::contract(&entry, &submission),
            has_ring: submission.variant.edges == Edges::Ring,
            process: None,
            restarts: 0,
            time: Duration::ZERO,
            trouble: None,
        })
    }

    /// The answer to `board` under each setting. If the tries cannot go on, the last are missing.
    pub(crate) fn run(
        &mut self,
        settings: impl Iterator<Item = Vec<u8>>,
        board: &Board,
        cancelled: &dyn Fn() -> bool,
    ) -> Vec<Answer> {
        if !self.has_ring {
            return self.run_on(settings, board, cancelled);
        }
        let answers = self.run_on(settings, &board.with_ring(), cancelled).into_iter();
        answers.map(|answer| answer.without_ring(board)).collect()
    }

    fn run_on(
        &mut self,
        settings: impl Iterator<Item = Vec<u8>>,
        board: &Board,
        cancelled: &dyn Fn() -> bool,
    ) -> Vec<Answer> {
        let cells = board.cells().len();
        // A count of the switches that a call may pass: ample for a solution that is quadratic too.
        let fuel = (4000 + cells * (1500 + 50 * cells)).min(1 << 30) as u32;
        let requests: Vec<_> = settings
            .map(|setting| [wire::switches(fuel, &setting), wire::request(board, None)].concat())
            .collect();
        let mut answers = Vec::with_capacity(requests.len());
        while answers.len() < requests.len() {
            let rest = &requests[answers.len()..];
            let batch = &rest[..rest.len().min(1 + CELLS_PER_REQUEST / cells)];
            let Some(mut process) = self.process.take().or_else(|| self.start(cancelled)) else {
                break;
            };
            let is_whole =
                |output: &[u8]| output.iter().filter(|&&byte| byte == b'\n').count() >= batch.len();
            let earlier = process.total_time();
            let result = process.ask(&batch.concat(), LIMITS, is_whole, cancelled);
            self.time += process.total_time().saturating_sub(earlier);
            let output = result.as_ref().map_or(process.unanswered(), Vec::as_slice);
            let lines = output
                .split_inclusive(|&byte| byte == b'\n')
                .filter_map(|line| line.strip_suffix(b"\n"))
                .take(batch.len());
            let before = answers.len();
            answers.extend(lines.map(|line| self.answer(line)));
            let Err(exit) = result else {
                self.process = Some(process);
                continue;
            };
            // Running out of time or memory costs as much as many crashes.
            let (fault, cost) = match exit.ending {
                Ending::Code(_) | Ending::Signal(_) => (Fault::Crash, 1),
                Ending::Lost => {
                    self.trouble = Some(Trouble::judge("it lost the process that ran the tries"));
                    (Fault::Crash, 1)
                }
                _ => (Fault::Time, 30),
            };
            self.restarts += cost;
            if self.restarts > MOST_RESTARTS || cancelled() {
                break;
            }
            if answers.len() < before + batch.len() {
                answers.push(Answer::Failed(fault, String::new()));
            }
        }
        answers
    }

    /// The program's own time since this was last asked.
    pub(crate) fn take_time(&mut self) -> Duration {
        std::mem::take(&mut self.time)
    }

    fn start(&mut self, cancelled: &dyn Fn() -> bool) -> Option<Resident> {
        let mut program = self.built.program_under(Conditions {
            limits: LIMITS,
            detailed: false,
            gauges_space: false,
        });
        program.env.push(("LJ_GAUGE".into(), "".into()));
        let started = Resident::start(&program, Wiring::Private, 2 * LIMITS.memory);
        let note = |error: &_| {
            self.trouble = Some(Trouble::judge(format!("cannot start the tries: {error}")))
        };
        let mut process = started.inspect_err(note).ok()?;
        let is_loaded = |output: &[u8]| output.iter().filter(|&&byte| byte == b'\n').count() >= 2;
        let greeting = process
            .ask(&[], Limits { time: 10 * LIMITS.time, ..LIMITS }, is_loaded, cancelled)
            .ok()?;
        let last = greeting.split(|&byte| byte == b'\n').nth(1)?;
        matches!(wire::parse(last), Message::Ready { .. }).then_some(process)
    }

    fn answer(&self, line: &[u8]) -> Answer {
        match wire::parse(line) {
            Message::Answer { returned: Some(returned), .. }
                if matches!(self.contract, Contract::Return | Contract::Either) =>
            {
                returned
            }
            Message::Answer { argument, .. } => argument,
            Message::Error { summary, .. } => Answer::Failed(Fault::Crash, summary),
            _ => Answer::Failed(Fault::Crash, String::new()),
        }
    }
}
