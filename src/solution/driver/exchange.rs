//! Sends boards to a solution's driver, and turns what comes back into replies.

use std::sync::OnceLock;
use std::time::Duration;

use super::wire::{self, Message};
use crate::board::{Answer, Board, Marked};
use crate::candidate::blame::{
    self, Attempt, Breakage, BreakageKind, Lookout, SharedProcess, Terms,
};
use crate::candidate::reply::{NO_MEMORY, SANDBOX, excerpt};
use crate::candidate::{Budget, Gauge, Reply};
use crate::outcome::FormSummary;
use crate::process::{Cost, Ending, Exit, Limits, Running, Session, Wiring, sandbox};
use crate::solution::Contract;
use crate::solution::code::EntryFunction;
use crate::solution::language::{Built, CandidateFile, Conditions, STEPS_VARIABLE};
use crate::text;
use crate::trouble::{Fault, Trouble};

/// Loading has this much time, and none of it is charged to a case.
const START_UP: Duration = Duration::from_secs(5);
/// At first we send a board only when the one before is answered, so that we know which board a
/// print belongs to. After this many boards without a print, we send ahead, which is faster.
const QUIET_BOARDS: usize = 4;
const BOARDS_IN_FLIGHT: usize = 512;
const THIRD_SYMBOL: &str =
    "Here -1 stands for any value that is neither your live cell nor your dead one.";
const BOOLEANS: &str =
    "some cells are booleans; they count as 0 and 1 here, but the problem asks for numbers";

/// What a driver has told of, for which right code could fail on this machine.
#[derive(Clone, Default)]
pub(crate) struct Excuses {
    /// The first stand-in that the step used.
    pub(crate) stand_in: OnceLock<String>,
    /// The first crash on a name whose top-level statement failed.
    pub(crate) unset_name: OnceLock<String>,
}

pub(super) struct Exchange<'a> {
    pub(super) built: &'a Built,
    pub(super) file: &'a CandidateFile,
    pub(super) entry: &'a EntryFunction,
    /// `None` for LeetCode's.
    pub(super) form: Option<&'a FormSummary>,
    pub(super) budget: Budget,
    pub(super) contract: Contract,
    pub(super) gauge: Option<Gauge>,
    /// How many generations an adapter is to take in each call.
    pub(super) steps: u64,
    pub(super) excuses: &'a Excuses,
    /// Set to a warning if a call failed a check that LeetCode does not make. No reply then counts.
    pub(super) too_strict: OnceLock<String>,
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
    /// Whether to keep sending one board at a time.
    one_at_a_time: bool,
    replies: Vec<Reply>,
    warnings: Vec<String>,
}

impl SharedProcess for Exchange<'_> {
    fn attempt(
        &self,
        boards: &[Board],
        terms: Terms,
        session: &mut Session<'_>,
    ) -> Result<Attempt, Trouble> {
        let (progress, Exit { ending, usage }, log) = self.converse(boards, terms.room, session)?;
        let Progress { stage, mut replies, warnings, .. } = progress;
        session.usage.add(usage);
        session.warnings.extend(warnings);
        let cost = usage.held();
        // Memory and threads are counted once more at the end, after the last answer.
        let held_too_much = matches!(ending, Ending::OutOfMemory | Ending::TooManyProcesses);
        if replies.len() == boards.len() && !held_too_much || ending == Ending::Stopped {
            return Ok(Attempt { replies, cost, breakage: None });
        }
        if stage != Stage::Ready {
            return Err(self.failed_to_load(&stage, &ending, boards, &log));
        }
        replies.truncate(boards.len() - 1);
        let limits = self.limits(&boards[replies.len()..][..1]);
        let mut trouble = Trouble::of_ending(&ending, limits, &log);
        if ending == Ending::Code(0) {
            trouble.message = "it exited with code 0 in the middle of the call".into();
        }
        let kind = BreakageKind::of(&ending, trouble.fault);
        if kind == BreakageKind::Defect {
            session.warn_of_small_stack(limits);
        }
        let mut failure = self.last_words(trouble, &log)?;
        failure.suspect_sandbox(&self.built.program, &ending);
        let breakage = match kind {
            // A driver holds no answer back, so the first board without one is at fault.
            BreakageKind::Defect | BreakageKind::Silence => {
                replies.push(failure);
                None
            }
            BreakageKind::Overflow | BreakageKind::Crowding => {
                Some(Breakage { within: replies.len() + 1, kind, failure })
            }
        };
        Ok(Attempt { replies, cost, breakage })
    }

    fn time_limit(&self, boards: &[Board]) -> Duration {
        self.limits(boards).time
    }
}

impl Exchange<'_> {
    /// The replies of one process to the first of `boards`.
    pub(super) fn run(
        &self,
        boards: &[Board],
        session: &mut Session<'_>,
    ) -> Result<Vec<Reply>, Trouble> {
        blame::step(self, boards, session)
    }

    /// Runs one process to its end. The text is what it printed after its last answer.
    fn converse(
        &self,
        boards: &[Board],
        room: Cost,
        session: &mut Session<'_>,
    ) -> Result<(Progress, Exit, String), Trouble> {
        let limits = self.start_up_limits(boards);
        let gauges_space = matches!(self.gauge, Some(Gauge::Space));
        let conditions =
            Conditions { limits: limits.plus(room), detailed: session.detailed, gauges_space };
        let mut program = self.built.program_under(conditions);
        let gauge = if gauges_space { "space" } else { "" };
        program.env.push(("LJ_GAUGE".into(), gauge.into()));
        program.env.push((STEPS_VARIABLE.into(), self.steps.to_string().into()));
        let mut lookout = Lookout::new(session);
        let mut running =
            Running::start_with_room(session.launcher, &program, Wiring::Private, limits, room)?;
        // Room for memory means that one board is on trial, so its prints must be told apart.
        let one_at_a_time = room.memory > 0;
        let mut progress =
            Progress { detailed: session.detailed, one_at_a_time, ..Progress::default() };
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
            let answered = &boards[..progress.replies.len()];
            let is_enough =
                lookout.has_enough(&running, answered, |at| progress.replies[at].clone());
            if progress.replies.len() == boards.len() || is_enough || (session.cancelled)() {
                running.stop(Ending::Stopped);
            } else if progress.stage == Stage::Ready {
                self.feed(&mut running, &mut progress, boards);
            }
        }
    }

    fn limits(&self, boards: &[Board]) -> Limits {
        self.budget.limits_for_steps(boards, self.steps)
    }

    fn start_up_limits(&self, boards: &[Board]) -> Limits {
        let limits = self.limits(boards);
        Limits { time: limits.time.max(START_UP), output: limits.output.max(16 << 20), ..limits }
    }

    fn feed(&self, running: &mut Running<'_>, progress: &mut Progress, boards: &[Board]) {
        let answered = progress.replies.len();
        if progress.sent > answered + BOARDS_IN_FLIGHT / 4 && running.output.is_empty() {
            // Waking for each answer would cost more than a compiled solution takes to find it.
            std::thread::sleep(Duration::from_millis(1));
        }
        let in_step = progress.one_at_a_time || answered < QUIET_BOARDS;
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
                Message::StandIn(name) => _ = self.excuses.stand_in.set(name),
                Message::Lacks(why) => return Err(Trouble::judge(why)),
                Message::Unfit(why) if progress.stage == Stage::Loading => {
                    return Err(self.file.unfit(Some(&self.entry.function), &why));
                }
                Message::Absent(why) if progress.stage == Stage::Loading => {
                    let locations = self.built.locations(&why);
                    let why = match why.is_empty() {
                        true => "Look for a later definition that replaces it, such as a second class of the same name.".into(),
                        false => self.with_sandbox_hint(self.built.relabel(&why)),
                    };
                    let place =
                        locations.first().map(|place| format!("{place}: ")).unwrap_or_default();
                    let message = format!(
                        "{place}{} is not defined once the file has run\n{why}",
                        self.entry
                    );
                    return Err(Trouble { locations, ..Trouble::build(message) });
                }
                Message::TooStrict(warning) => {
                    return Err(Trouble::new(
                        Fault::Crash,
                        self.too_strict.get_or_init(|| warning),
                    ));
                }
                Message::Ready { warning } if progress.stage == Stage::Loading => {
                    progress.stage = Stage::Ready;
                    progress.warnings.extend(
                        (!warning.is_empty())
                            .then(|| self.with_sandbox_hint(self.built.relabel(&warning))),
                    );
                }
                message if progress.replies.len() < progress.sent => {
                    let mut reply = self.reply(message, progress);
                    reply.look_for_refusal(&self.built.program);
                    progress.replies.push(reply);
                }
                _ => {}
            }
        }
        if progress.stage != Stage::Ready {
            return Ok(());
        }
        progress.one_at_a_time |= was_ready && running.log.total() > 0;
        if let Some(reply) = progress.replies.last_mut().filter(|_| in_step) {
            reply.printed = excerpt(&running.log.text());
            reply.look_for_refusal(&self.built.program);
        }
        // If we have sent ahead, the log may already hold a later board's crash, so keep its text.
        running.log.restart(!in_step && was_ready);
        if let Some(next) = boards.get(progress.replies.len()) {
            running.renew(self.limits(std::slice::from_ref(next)));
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
                    && self.form.is_none()
                    && !warnings.iter().any(|known| known == BOOLEANS)
                {
                    warnings.push(BOOLEANS.into());
                }
                let kept = returned.as_ref().filter(|_| *detailed).cloned();
                let mut reply = self.contract.apply(argument, returned);
                reply.returned = kept;
                reply.reading = Some(reading);
                if let Answer::Marked(marked) = &reply.answer {
                    reply.hint = self.hint_for(marked);
                }
                reply
            }
            Message::Error { summary, trace, no_memory, is_unset } => {
                let summary = text::clip(&self.built.relabel(&summary), 200).into_owned();
                if is_unset {
                    _ = self.excuses.unset_name.set(summary.clone());
                }
                let answer = match no_memory {
                    true => Answer::Failed(Fault::Memory, NO_MEMORY.into()),
                    false => Answer::Failed(Fault::Crash, summary),
                };
                let (trace, location) = self.built.trace(&trace);
                Reply { log: excerpt(&trace), location, ended_process: no_memory, ..answer.into() }
            }
            _ => Answer::Failed(
                Fault::Unreadable,
                "it wrote to the judge's own channel, descriptor 4".into(),
            )
            .into(),
        }
    }

    fn hint_for(&self, marked: &Marked) -> Option<&'static str> {
        let CandidateFile { language, source, .. } = self.file;
        let quoted = "The cells are strings. They have to be the numbers 0 and 1.";
        (self.form.filter(|it| it.has_symbols()).map(|_| THIRD_SYMBOL))
            .or(marked.has_quoted_cells().then_some(quoted))
            .or_else(|| (language.runtime.hint)(source, marked))
    }

    /// The reply for a board on which the process ended.
    fn last_words(&self, mut trouble: Trouble, log: &str) -> Result<Reply, Trouble> {
        let (printed, report) = self.built.split_crash(log);
        let (trace, location) = self.built.trace(report);
        if trouble.fault == Fault::Crash
            && let Some(headline) = trace.lines().next()
        {
            trouble.message = text::clip(headline, 200).into_owned();
        }
        Ok(Reply {
            printed: excerpt(printed),
            log: excerpt(&trace),
            location,
            ended_process: true,
            ..trouble.into_answer()?.into()
        })
    }

    /// For a message about loading the file, which has no reply to carry a hint.
    fn with_sandbox_hint(&self, message: String) -> String {
        match self.built.program.sandbox.is_some() && sandbox::tells_of_refusal(&message) {
            true => format!("{message}\n{SANDBOX}"),
            false => message,
        }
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
        let (log, location) = self.built.trace(log);
        let log = self.with_sandbox_hint(excerpt(&log));
        match (stage, fault) {
            (Stage::Starting, Fault::Crash) => self.file.language.broken_toolchain(
                self.built.program.sandbox.is_some(),
                &format!("its runtime did not start: {message}\n{log}"),
            ),
            _ => Trouble {
                locations: Vec::from_iter(location),
                ..Trouble::new(fault, format!("while the file was loading, {message}\n{log}"))
            },
        }
    }
}
