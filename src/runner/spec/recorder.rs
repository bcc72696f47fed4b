//! Keeps what a candidate says for the boards of `--board`, in the very run that judges them.

use std::sync::{Mutex, MutexGuard};

use crate::board::Board;
use crate::candidate::{Candidate, Meter, Reply};
use crate::judge::grade;
use crate::outcome::Transcript;
use crate::process::Session;
use crate::rules::Variant;
use crate::suite::Suite;
use crate::trouble::Trouble;

/// Each board of the suite, and the first reply to it.
pub(super) struct Tape(Mutex<Vec<(Board, Option<Reply>)>>);

impl Tape {
    pub(super) fn new(suite: &Suite) -> Self {
        Self(Mutex::new(suite.cases().map(|case| (case.board, None)).collect()))
    }

    fn slots(&self) -> MutexGuard<'_, Vec<(Board, Option<Reply>)>> {
        self.0.lock().expect("no worker panicked")
    }

    pub(super) fn transcripts(&self, variant: Variant) -> Vec<Transcript> {
        let transcript = |(board, reply): (Board, Option<Reply>)| {
            let reply = reply?;
            let is_right = grade(variant, &board, reply.clone()).is_none();
            let Reply { answer, returned, printed, log, .. } = reply;
            let answer = answer.laid_on(&board);
            Some(Transcript { board, answer, is_right, returned, printed, log })
        };
        self.slots().drain(..).filter_map(transcript).collect()
    }
}

/// Acts as the candidate inside it.
pub(super) struct Recorder<'a> {
    pub(super) candidate: Box<dyn Candidate + 'a>,
    /// The first is its own. The second is for its [`Candidate::alternative`].
    pub(super) tapes: &'a [Tape],
}

#[warn(clippy::missing_trait_methods, reason = "each method has to be passed on")]
impl Candidate for Recorder<'_> {
    fn step(&self, boards: &[Board], session: &mut Session<'_>) -> Result<Vec<Reply>, Trouble> {
        let tape = &self.tapes[0];
        let was_detailed = session.detailed;
        session.detailed |= tape.slots().iter().any(|(_, reply)| reply.is_none());
        let replies = self.candidate.step(boards, session);
        session.detailed = was_detailed;
        let mut slots = tape.slots();
        for (board, reply) in boards.iter().zip(replies.iter().flatten()) {
            if let Some(slot) = slots.iter_mut().find(|slot| slot.1.is_none() && slot.0 == *board) {
                slot.1 = Some(reply.clone());
            }
        }
        replies
    }

    fn alternative(&self) -> Option<Box<dyn Candidate + '_>> {
        let (candidate, tapes) = (self.candidate.alternative()?, &self.tapes[1..]);
        Some(if tapes.is_empty() { candidate } else { Box::new(Recorder { candidate, tapes }) })
    }

    fn shares_process(&self) -> bool {
        self.candidate.shares_process()
    }

    fn is_source_command(&self) -> bool {
        self.candidate.is_source_command()
    }

    fn description(&self) -> Option<String> {
        self.candidate.description()
    }

    fn advice(&self, cause_id: &str) -> Option<&'static str> {
        self.candidate.advice(cause_id)
    }

    fn meter(&self) -> Option<&dyn Meter> {
        self.candidate.meter()
    }
}
