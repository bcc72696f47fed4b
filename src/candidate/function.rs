//! A Rust function in the judge's own process: a built-in strategy, or a library user's closure.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Instant;

use super::{Answer, Candidate, Fault, Reply, Session, Trouble};
use crate::board::Board;

pub(crate) struct Function<F>(pub(crate) F);

impl<F: Fn(&Board) -> Answer + Sync> Candidate for Function<F> {
    fn step(&self, boards: &[Board], session: &mut Session<'_>) -> Result<Vec<Reply>, Trouble> {
        let start = Instant::now();
        let replies =
            boards.iter().map(|board| match catch_unwind(AssertUnwindSafe(|| self.0(board))) {
                Ok(answer) => answer.into(),
                Err(panic) => {
                    let message = (panic.downcast_ref::<String>().map(String::as_str))
                        .or(panic.downcast_ref::<&str>().copied());
                    Answer::Failed(
                        Fault::Crash,
                        format!("it panicked: {}", message.unwrap_or("no message")),
                    )
                    .into()
                }
            });
        let replies = replies.collect();
        session.usage.cpu += start.elapsed();
        Ok(replies)
    }

    fn shares_process(&self) -> bool {
        true
    }
}
