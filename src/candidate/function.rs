//! A Rust function in the judge's own process: a built-in strategy, or a library user's closure.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Instant;

use super::{Answer, Candidate, Fault, Reply, Session, Trouble};
use crate::board::Board;

/// A function that takes one step.
pub(crate) struct Function<F>(pub(crate) F);

impl<F: Fn(&Board) -> Answer + Sync> Candidate for Function<F> {
    fn step(&self, boards: &[Board], session: &mut Session<'_>) -> Result<Vec<Reply>, Trouble> {
        Ok(call_on_each(&self.0, boards, session))
    }

    fn shares_process(&self) -> bool {
        true
    }
}

/// A function that is told how many steps to take.
pub(crate) struct Counting<F> {
    pub(crate) function: F,
    pub(crate) needs_second_step: bool,
}

impl<F: Fn(&Board, u64) -> Answer + Sync> Candidate for Counting<F> {
    fn step(&self, boards: &[Board], session: &mut Session<'_>) -> Result<Vec<Reply>, Trouble> {
        Ok(call_on_each(|board| (self.function)(board, 1), boards, session))
    }

    fn advance(
        &self,
        boards: &[Board],
        steps: u64,
        session: &mut Session<'_>,
    ) -> Option<Result<Vec<Reply>, Trouble>> {
        // A pattern on the plane has room for only one step on its board.
        if boards[0].is_on_plane() {
            return None;
        }
        // One at a time, so that a long run can be interrupted.
        Some(Ok(call_on_each(|board| (self.function)(board, steps), &boards[..1], session)))
    }

    fn needs_second_step(&self) -> bool {
        self.needs_second_step
    }

    fn shares_process(&self) -> bool {
        true
    }
}

fn call_on_each(
    function: impl Fn(&Board) -> Answer,
    boards: &[Board],
    session: &mut Session<'_>,
) -> Vec<Reply> {
    let call = |board| {
        catch_unwind(AssertUnwindSafe(|| function(board))).unwrap_or_else(|panic| {
            let message = (panic.downcast_ref::<String>().map(String::as_str))
                .or(panic.downcast_ref::<&str>().copied());
            let why = format!("it panicked: {}", message.unwrap_or("no message"));
            Answer::Failed(Fault::Crash, why)
        })
    };
    let start = Instant::now();
    let replies = boards.iter().map(call).map(Reply::from).collect();
    session.usage.cpu += start.elapsed();
    replies
}
