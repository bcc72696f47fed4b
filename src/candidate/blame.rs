//! Finds the board that broke a process which takes many boards.
//!
//! The board on which a process ends need not be at fault. The program may hold its answers back,
//! a limit is noticed a little late, and harmless boards can use up a limit together, as in a leak.
//! So we run shorter lists, each in a fresh process, to find the shortest one that fails. Its last
//! board is at fault, unless it passes once it has the whole limit to itself.

use std::time::Duration;

use super::{Fault, Reply, Session, Trouble};
use crate::board::{Answer, Board};
use crate::process::{Cost, Ending, Running};

const ADDS_UP: &str = "its process went over the limit on memory, output or threads, and was \
    started again; that is no failure, because earlier boards had used up part of the limit";

/// A program that takes many boards in one process.
pub(crate) trait SharedProcess {
    /// Runs `boards` in one fresh process.
    fn attempt(
        &self,
        boards: &[Board],
        terms: Terms,
        session: &mut Session<'_>,
    ) -> Result<Attempt, Trouble>;

    /// The time limit for the largest of `boards`.
    fn time_limit(&self, boards: &[Board]) -> Duration;
}

/// Asks [`Session::has_enough`] about the answers of one process, as they come.
pub(crate) struct Lookout<'a> {
    has_enough: &'a dyn Fn(&Board, &Answer, Duration) -> bool,
    used_before: Duration,
    seen: usize,
}

impl<'a> Lookout<'a> {
    /// Asking means grading each answer twice, so a quicker process is left to finish.
    const SLOW: Duration = Duration::from_millis(500);

    pub(crate) fn new(session: &Session<'a>) -> Self {
        Self { has_enough: session.has_enough, used_before: session.usage.time(), seen: 0 }
    }

    /// `boards` are those that have been answered so far, and `reply` gives the reply to one.
    pub(crate) fn has_enough(
        &mut self,
        running: &Running<'_>,
        boards: &[Board],
        reply: impl Fn(usize) -> Reply,
    ) -> bool {
        let time = running.total_time();
        if time <= Self::SLOW {
            return false;
        }
        let mut unseen = self.seen..boards.len();
        self.seen = boards.len();
        let used = self.used_before + time;
        unseen.any(|index| {
            let Reply { answer, also, .. } = reply(index);
            let mut answers = [answer].into_iter().chain(also);
            answers.any(|answer| (self.has_enough)(&boards[index], &answer, used))
        })
    }
}

/// How an attempt departs from the stated limits.
#[derive(Clone, Copy, Default)]
pub(crate) struct Terms {
    /// Added to the limits, to make up for what earlier boards use.
    pub(crate) room: Cost,
    /// A shorter wait for the next answer, after which the attempt breaks with [`BreakageKind::Silence`].
    pub(crate) short_wait: Option<Duration>,
}

/// What one process gave.
#[derive(Default)]
pub(crate) struct Attempt {
    /// Without a breakage these are final. They stop short if a board is known to have ended it.
    pub(crate) replies: Vec<Reply>,
    pub(crate) cost: Cost,
    pub(crate) breakage: Option<Breakage>,
}

/// A failure that is not yet pinned on a board.
#[derive(Clone)]
pub(crate) struct Breakage {
    /// It happened within this many boards.
    pub(crate) within: usize,
    pub(crate) kind: BreakageKind,
    /// The reply for the board at fault.
    pub(crate) failure: Reply,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum BreakageKind {
    /// A crash or a wrong number of answers. Some board is at fault.
    Defect,
    /// No answer came in time: a hang, or many boards whose answers are held back.
    Silence,
    /// Too much memory or output, from one board or from many.
    Overflow,
    /// Too many threads or processes, from one board or from many.
    Crowding,
}

impl BreakageKind {
    pub(crate) fn of(ending: &Ending, fault: Fault) -> Self {
        match (ending, fault) {
            (Ending::TooManyProcesses, _) => Self::Crowding,
            (_, Fault::Memory | Fault::Output) => Self::Overflow,
            (_, Fault::Time) => Self::Silence,
            _ => Self::Defect,
        }
    }
}

/// The replies of one process to the first of `boards`. Only the last reply can be a breakage.
pub(crate) fn step(
    process: &impl SharedProcess,
    boards: &[Board],
    session: &mut Session<'_>,
) -> Result<Vec<Reply>, Trouble> {
    let first = process.attempt(boards, Terms::default(), session)?;
    let Some(breakage) = first.breakage else { return Ok(first.replies) };
    let search = Search {
        process,
        boards,
        limit: process.time_limit(boards),
        first: FirstBreakage {
            answered: first.replies.len(),
            time: first.cost.time,
            breakage: breakage.clone(),
        },
        good: Attempt::default(),
        bad: breakage,
    };
    search.run(session)
}

/// Narrows down how many of the first boards it takes to break a process.
struct Search<'a, P> {
    process: &'a P,
    boards: &'a [Board],
    /// The time limit for one board.
    limit: Duration,
    first: FirstBreakage,
    /// The longest list of boards that has passed.
    good: Attempt,
    /// The shortest list that has failed.
    bad: Breakage,
}

/// How the process with all the boards broke.
struct FirstBreakage {
    answered: usize,
    time: Duration,
    breakage: Breakage,
}

/// What one more attempt has shown.
enum Finding {
    /// Nothing final yet. `good` or `bad` has moved.
    Narrowed,
    /// The board after those of `good` is at fault, and this is its reply.
    NextBoardFails(Box<Reply>),
    /// Only the boards of `good` are settled. The next one starts a new process.
    StopAtGood,
    /// These are the final replies.
    Replies(Vec<Reply>),
}

impl<P: SharedProcess> Search<'_, P> {
    fn run(mut self, session: &mut Session<'_>) -> Result<Vec<Reply>, Trouble> {
        let mut has_just_passed = false;
        while !(session.cancelled)() {
            if self.needs_no_retry() {
                return Ok(ending_in(self.bad.failure, self.good.replies));
            }
            let count = next_count(self.passed(), &self.bad, self.first.answered, has_just_passed);
            let terms = terms_for(count, &self.good, &self.bad, self.limit);
            let mut attempt = self.process.attempt(&self.boards[..count], terms, session)?;
            has_just_passed = attempt.breakage.is_none();
            let finding = match attempt.breakage.take() {
                Some(breakage) => self.after_breakage(count, breakage),
                None => self.after_pass(count, attempt, session)?,
            };
            match finding {
                Finding::Narrowed => {}
                Finding::NextBoardFails(reply) => return Ok(ending_in(*reply, self.good.replies)),
                Finding::StopAtGood => break,
                Finding::Replies(replies) => return Ok(replies),
            }
        }
        Ok(self.good.replies)
    }

    fn passed(&self) -> usize {
        self.good.replies.len()
    }

    /// Whether one board is left in question, and earlier ones cannot have used up its limit.
    fn needs_no_retry(&self) -> bool {
        let is_one_left = self.bad.within == self.passed() + 1;
        is_one_left && (self.passed() == 0 || self.bad.kind == BreakageKind::Defect)
    }

    /// Whether `count` boards have failed before, and now get more room.
    fn is_retry(&self, count: usize) -> bool {
        count == self.bad.within
    }

    /// The first `count` boards broke the process again.
    fn after_breakage(&mut self, count: usize, new: Breakage) -> Finding {
        let passed = self.passed();
        // Boards that fitted a moment ago no longer do, so they are at the very limit.
        if self.is_retry(count) && new.within <= passed {
            return Finding::StopAtGood;
        }
        let had_whole_limit = self.is_retry(count) || new.kind == BreakageKind::Silence;
        if count == passed + 1 && had_whole_limit {
            return Finding::NextBoardFails(Box::new(new.failure));
        }
        self.bad = Breakage { within: new.within.max(passed + 1), ..new };
        Finding::Narrowed
    }

    /// The first `count` boards did not break the process.
    fn after_pass(
        &mut self,
        count: usize,
        mut attempt: Attempt,
        session: &mut Session<'_>,
    ) -> Result<Finding, Trouble> {
        if is_cut_short(&attempt.replies, count) {
            return Ok(Finding::Replies(attempt.replies));
        }
        if self.is_retry(count) && self.bad.kind != BreakageKind::Silence {
            // The room also covered the runtime's own needs, so try the board without it.
            // If it fails, it is the next process's first board, and fails there.
            if count == self.passed() + 1 && self.next_board_fails_alone(session)? {
                return Ok(Finding::StopAtGood);
            }
            session.warnings.insert(ADDS_UP.into());
            return Ok(Finding::Replies(attempt.replies));
        }
        let FirstBreakage { answered, time, ref breakage } = self.first;
        let was_silent = breakage.kind == BreakageKind::Silence;
        // All boards now pass with no long silence, so nothing added up: it was a hang.
        let all_pass_quickly = count == self.boards.len() && attempt.cost.time < self.limit / 4;
        if was_silent && answered > 0 && all_pass_quickly {
            attempt.replies.truncate(answered.min(count - 1));
            return Ok(Finding::Replies(ending_in(breakage.failure.clone(), attempt.replies)));
        }
        let accounts_for_silence = was_silent && attempt.cost.time >= time;
        if self.is_retry(count) || accounts_for_silence {
            return Ok(Finding::Replies(attempt.replies));
        }
        self.good = attempt;
        Ok(Finding::Narrowed)
    }

    fn next_board_fails_alone(&self, session: &mut Session<'_>) -> Result<bool, Trouble> {
        let board = std::slice::from_ref(&self.boards[self.passed()]);
        Ok(self.process.attempt(board, Terms::default(), session)?.breakage.is_some())
    }
}

/// How many boards to run next: more than `passed`, and no more than are known to fail.
fn next_count(passed: usize, bad: &Breakage, answered: usize, has_just_passed: bool) -> usize {
    let middle = (passed + bad.within).div_ceil(2);
    match bad.kind {
        // Leaked threads fill the limit again and again, so a full search would be slow. If all
        // the boards pass with room for what half of them left behind, none is at fault.
        BreakageKind::Crowding if has_just_passed => bad.within,
        BreakageKind::Crowding => middle,
        // A program that answers as it reads stops right at the fault.
        _ if (passed + 1..bad.within).contains(&answered) => answered,
        _ if answered == passed => passed + 1,
        BreakageKind::Overflow => middle,
        // Short lists first, since a program that is broken at all is usually broken early.
        BreakageKind::Defect | BreakageKind::Silence => middle.min(4 * passed + 1),
    }
}

/// The terms for running `count` boards, of which the first ones passed as `good`.
fn terms_for(count: usize, good: &Attempt, bad: &Breakage, limit: Duration) -> Terms {
    let passed = good.replies.len();
    let time = Cost { time: good.cost.time, ..Cost::default() };
    let room = match bad.kind {
        BreakageKind::Overflow if count == bad.within => good.cost,
        BreakageKind::Crowding if count == bad.within => Cost { tasks: good.cost.tasks, ..time },
        _ => time,
    };
    // Sitting out every hang would be slow. Until one board is in question, we wait only a little
    // longer than the boards should take at the pace so far.
    let expected = good.cost.time.mul_f64(count as f64 / passed.max(1) as f64);
    let is_hurried = bad.kind == BreakageKind::Silence && count > passed + 1;
    Terms { room, short_wait: is_hurried.then(|| expected.saturating_add(limit / 4)) }
}

fn ending_in(failure: Reply, mut replies: Vec<Reply>) -> Vec<Reply> {
    replies.push(failure);
    replies
}

fn is_cut_short(replies: &[Reply], count: usize) -> bool {
    replies.len() < count || replies.iter().any(|reply| reply.ended_process)
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;
    use crate::process::Launcher;

    const LIMIT: u64 = 1000;

    /// Keeps `needs[n]` of one resource for its nth board, and answers only at its end.
    struct Hoarder {
        kind: BreakageKind,
        needs: Vec<u64>,
        starts: Cell<usize>,
    }

    impl SharedProcess for Hoarder {
        fn attempt(
            &self,
            boards: &[Board],
            terms: Terms,
            _: &mut Session<'_>,
        ) -> Result<Attempt, Trouble> {
            self.starts.set(self.starts.get() + 1);
            let room = match self.kind {
                BreakageKind::Silence => terms.room.time.as_millis() as u64,
                BreakageKind::Crowding => terms.room.tasks as u64,
                BreakageKind::Overflow | BreakageKind::Defect => terms.room.memory,
            };
            let wait = terms.short_wait.map_or(u64::MAX, |wait| wait.as_millis() as u64);
            let allowed = wait.min(LIMIT + room);
            let needed = self.needs[..boards.len()].iter().sum::<u64>();
            let used = needed.min(allowed);
            let cost = Cost {
                time: Duration::from_millis(used),
                memory: used,
                tasks: used as usize,
                output: 0,
            };
            if needed <= allowed {
                let replies =
                    boards.iter().map(|board| Answer::Board(board.clone()).into()).collect();
                return Ok(Attempt { replies, cost, breakage: None });
            }
            let failure = Answer::Failed(Fault::Crash, String::new()).into();
            let breakage = Some(Breakage { within: boards.len(), kind: self.kind, failure });
            Ok(Attempt { replies: Vec::new(), cost, breakage })
        }

        fn time_limit(&self, _: &[Board]) -> Duration {
            Duration::from_millis(LIMIT)
        }
    }

    /// The board that is blamed, if any, and how many processes it took.
    fn blamed(kind: BreakageKind, needs: Vec<u64>) -> (Option<usize>, usize) {
        let boards = vec![Board::dead(1, 1); needs.len()];
        let (hoarder, mut launcher) =
            (Hoarder { kind, needs, starts: Cell::new(0) }, Launcher::default());
        let replies = step(&hoarder, &boards, &mut Session::new(&mut launcher, &|| false)).unwrap();
        assert!(!replies.is_empty());
        (
            replies.iter().position(|reply| matches!(reply.answer, Answer::Failed(..))),
            hoarder.starts.get(),
        )
    }

    #[test]
    fn a_board_that_breaks_a_limit_is_blamed_wherever_it_comes() {
        for kind in [
            BreakageKind::Defect,
            BreakageKind::Silence,
            BreakageKind::Overflow,
            BreakageKind::Crowding,
        ] {
            for at in 0..40 {
                let mut needs = vec![3; 40];
                needs[at] = LIMIT + 1;
                assert_eq!(blamed(kind, needs).0, Some(at));
            }
        }
    }

    #[test]
    fn boards_that_only_add_up_are_not_blamed() {
        for kind in [BreakageKind::Silence, BreakageKind::Overflow, BreakageKind::Crowding] {
            for need in [11, 30, 300, 999, LIMIT] {
                assert_eq!(blamed(kind, vec![need; 100]).0, None, "{need}");
            }
        }
    }

    #[test]
    fn leaked_threads_take_three_processes() {
        assert_eq!(blamed(BreakageKind::Crowding, vec![11; 100]), (None, 3));
    }
}
