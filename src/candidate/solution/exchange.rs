//! One process's run through a list of boards, with each failure pinned on its board.

use std::time::Duration;

use super::Contract;
use super::contract::is_nothing;
use super::wire::{self, Message};
use crate::board::Board;
use crate::candidate::language::{Built, Conditions, Source};
use crate::candidate::reply::{NO_MEMORY, excerpt};
use crate::candidate::{Answer, Budget, Fault, Gauge, Reply, Session, Trouble};
use crate::process::{Ending, Exit, Limits, Running, Wiring};
use crate::text;

/// Loading has this much time, and none of it is charged to a case.
const START_UP: Duration = Duration::from_secs(5);
/// Boards go out one at a time, so that prints belong to their case. After this many without a
/// print, they go out without waiting for answers.
const QUIET_BOARDS: usize = 4;
const BOARDS_IN_FLIGHT: usize = 512;
const BOOLEANS: &str =
    "some cells are booleans; they count as 0 and 1 here, but the problem asks for numbers";

#[derive(Clone, Copy)]
pub(super) struct Exchange<'a> {
    pub(super) built: &'a Built,
    pub(super) source: &'a Source,
    pub(super) budget: Budget,
    pub(super) contract: Contract,
    pub(super) gauge: Option<Gauge>,
    /// Memory beyond the limit, for what earlier boards leaked. Prints are then counted strictly by board.
    pub(super) room: Option<u64>,
}

#[derive(Default, PartialEq)]
enum Stage {
    #[default]
    Starting,
    Loading,
    Ready,
}

#[derive(Default)]
struct Progress {
    detailed: bool,
    stage: Stage,
    sent: usize,
    has_printed: bool,
    replies: Vec<Reply>,
    warnings: Vec<String>,
}

/// What one process gave. If it ended early, the last reply says how.
#[derive(Default)]
pub(super) struct Attempt {
    pub(super) replies: Vec<Reply>,
    /// Whether it ended over a limit that several boards can fill together.
    pub(super) overflowed: bool,
    pub(super) peak_memory: u64,
}

impl Exchange<'_> {
    pub(super) fn attempt(
        &self,
        boards: &[Board],
        session: &mut Session<'_>,
    ) -> Result<Attempt, Trouble> {
        let (progress, exit, log) = self.converse(boards, session)?;
        let Progress { stage, mut replies, warnings, .. } = progress;
        session.usage.add(exit.usage);
        session.warnings.extend(warnings);
        let peak_memory = exit.usage.peak_memory;
        let is_whole = replies.len() == boards.len() && exit.ending != Ending::OutOfMemory;
        if is_whole || exit.ending == Ending::Stopped {
            return Ok(Attempt { replies, overflowed: false, peak_memory });
        }
        if stage != Stage::Ready {
            return Err(self.failed_to_load(&stage, &exit.ending, boards, &log));
        }
        replies.truncate(boards.len() - 1);
        let limits = self.budget.limits(&boards[replies.len()..][..1]);
        let mut trouble = Trouble::of_ending(&exit.ending, limits, &log);
        if exit.ending == Ending::Code(0) {
            trouble.message = "it exited with code 0 in the middle of the call".into();
        }
        let overflowed = trouble.fault.adds_up();
        replies.push(self.last_words(trouble, &log)?);
        Ok(Attempt { replies, overflowed, peak_memory })
    }

    fn converse(
        &self,
        boards: &[Board],
        session: &mut Session<'_>,
    ) -> Result<(Progress, Exit, String), Trouble> {
        let mut limits = self.start_up_limits(boards);
        limits.memory += self.room.unwrap_or(0);
        let gauges_space = matches!(self.gauge, Some(Gauge::Space));
        let conditions = Conditions { limits, detailed: session.detailed, gauges_space };
        let mut program = self.built.labels.prepare(&self.built.program, conditions);
        let gauge = if gauges_space { "space" } else { "" };
        program.env.push(("LJ_GAUGE".into(), gauge.into()));
        let mut running = Running::start(session.launcher, &program, Wiring::Private, limits)?;
        let mut progress = Progress { detailed: session.detailed, ..Progress::default() };
        loop {
            let scanned = running.output.len();
            let exit = running.pump();
            // An answer that comes with or after a broken limit is too late.
            if !running.is_doomed() && running.output[scanned..].contains(&b'\n') {
                self.take_lines(&mut running, &mut progress, boards)?;
            }
            if let Some(exit) = exit {
                return Ok((progress, exit, running.log.text()));
            }
            if progress.replies.len() == boards.len() || (session.cancelled)() {
                running.stop(Ending::Stopped);
            } else if progress.stage == Stage::Ready {
                self.feed(&mut running, &mut progress, boards);
            }
        }
    }

    fn start_up_limits(&self, boards: &[Board]) -> Limits {
        let limits = self.budget.limits(boards);
        Limits { time: limits.time.max(START_UP), output: limits.output.max(16 << 20), ..limits }
    }

    fn feed(&self, running: &mut Running<'_>, progress: &mut Progress, boards: &[Board]) {
        let answered = progress.replies.len();
        if progress.sent > answered + BOARDS_IN_FLIGHT / 4 && running.output.is_empty() {
            // Waking for each answer would cost more than a compiled solution takes to find it.
            std::thread::sleep(Duration::from_millis(1));
        }
        let in_step = progress.has_printed || answered < QUIET_BOARDS || self.room.is_some();
        let window = if in_step { 1 } else { BOARDS_IN_FLIGHT };
        while progress.sent < boards.len().min(answered + window) {
            running.send(&wire::request(&boards[progress.sent], self.gauge));
            progress.sent += 1;
        }
    }

    fn take_lines(
        &self,
        running: &mut Running<'_>,
        progress: &mut Progress,
        boards: &[Board],
    ) -> Result<(), Trouble> {
        let end = running.output.iter().rposition(|&byte| byte == b'\n').unwrap_or(0);
        let lines: Vec<u8> = running.output.drain(..=end).collect();
        let in_step = progress.sent == progress.replies.len() + 1;
        let was_ready = progress.stage == Stage::Ready;
        for line in lines[..end].split(|&byte| byte == b'\n') {
            match wire::parse(line) {
                Message::Hello if progress.stage == Stage::Starting => {
                    progress.stage = Stage::Loading
                }
                Message::Unfit(why) if progress.stage == Stage::Loading => {
                    return Err(Trouble::build(self.built.labels.relabel(&why)));
                }
                Message::Ready { warning } if progress.stage == Stage::Loading => {
                    progress.stage = Stage::Ready;
                    progress
                        .warnings
                        .extend((!warning.is_empty()).then(|| self.built.labels.relabel(&warning)));
                }
                message if progress.replies.len() < progress.sent => {
                    let reply = self.reply(message, progress);
                    progress.replies.push(reply);
                }
                _ => {}
            }
        }
        if progress.stage != Stage::Ready {
            return Ok(());
        }
        progress.has_printed |= was_ready && running.log.total() > 0;
        if let Some(reply) = progress.replies.last_mut().filter(|_| in_step) {
            reply.printed = excerpt(&running.log.text());
        }
        // With boards in flight, the log may hold the start of a crash that is still to be pinned.
        running.log.restart(!in_step && was_ready);
        if let Some(next) = boards.get(progress.replies.len()) {
            running.renew(self.budget.limits(std::slice::from_ref(next)));
        }
        Ok(())
    }

    fn reply(&self, message: Message, progress: &mut Progress) -> Reply {
        let Progress { warnings, detailed, .. } = progress;
        match message {
            Message::Answer { argument, returned, booleans, reading } => {
                let counted = [
                    self.contract != Contract::Return,
                    matches!(self.contract, Contract::Return | Contract::Both),
                ];
                if (0..2).any(|side| booleans[side] && counted[side])
                    && !warnings.iter().any(|known| known == BOOLEANS)
                {
                    warnings.push(BOOLEANS.into());
                }
                let kept = (*detailed && !is_nothing(&returned)).then(|| returned.clone());
                let mut reply = self.contract.apply(argument, returned);
                reply.returned = kept;
                reply.reading = Some(reading);
                if let Answer::Marked(marked) = &reply.answer {
                    reply.hint = self.source.hint_for(marked);
                }
                reply
            }
            Message::Error { summary, trace, no_memory } => {
                let answer = match no_memory {
                    true => Answer::Failed(Fault::Memory, NO_MEMORY.into()),
                    false => Answer::Failed(Fault::Crash, text::clip(&summary, 200).into_owned()),
                };
                Reply {
                    log: excerpt(&self.built.labels.trace(&trace)),
                    ended_process: no_memory,
                    ..answer.into()
                }
            }
            _ => Answer::Failed(
                Fault::Unreadable,
                "it wrote to the judge's own channel, descriptor 4".into(),
            )
            .into(),
        }
    }

    /// The reply for a board on which the process ended.
    fn last_words(&self, mut trouble: Trouble, log: &str) -> Result<Reply, Trouble> {
        let (printed, report) = self.built.labels.split_crash(log);
        let trace = self.built.labels.trace(report);
        if trouble.fault == Fault::Crash
            && let Some(headline) = trace.lines().next()
        {
            trouble.message = text::clip(headline, 200).into_owned();
        }
        Ok(Reply {
            printed: excerpt(printed),
            log: excerpt(&trace),
            ended_process: true,
            ..trouble.into_answer()?.into()
        })
    }

    fn failed_to_load(
        &self,
        stage: &Stage,
        ending: &Ending,
        boards: &[Board],
        log: &str,
    ) -> Trouble {
        let Trouble { fault, message, .. } =
            Trouble::of_ending(ending, self.start_up_limits(boards), log);
        let log = excerpt(&self.built.labels.trace(log));
        match (stage, fault) {
            (Stage::Starting, Fault::Crash) => Trouble::judge(format!(
                "the {} runtime did not start: {message}\n{log}",
                self.source.language.label
            )),
            _ => Trouble::new(fault, format!("while the file was loading, {message}\n{log}")),
        }
    }
}
