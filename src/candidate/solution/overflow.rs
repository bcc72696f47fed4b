//! Tells a board that breaks the memory or output limit from boards that only add up to it.

use super::exchange::{Attempt, Exchange};
use crate::board::Board;
use crate::candidate::reply::ADDS_UP;
use crate::candidate::{Reply, Session, Trouble};

impl Exchange<'_> {
    /// The replies of one process. It ends before a leak would fail a board that has no fault.
    pub(super) fn run(
        &self,
        boards: &[Board],
        session: &mut Session<'_>,
    ) -> Result<Vec<Reply>, Trouble> {
        let Attempt { replies: mut bad, overflowed, .. } = self.attempt(boards, session)?;
        if !overflowed {
            return Ok(bad);
        }
        // A peak is seen late, so search for the most boards that fit. Usually that is all but one.
        let (mut good, mut count) = (Attempt::default(), bad.len() - 1);
        while good.replies.len() + 1 < bad.len() {
            match self.attempt(&boards[..count], session)? {
                Attempt { replies, overflowed: true, .. } => bad = replies,
                Attempt { replies, .. } if is_cut_short(&replies, count) => return Ok(replies),
                whole => good = whole,
            }
            count = good.replies.len().midpoint(bad.len());
        }
        let fitting = good.replies.len();
        if fitting == 0 {
            return Ok(bad);
        }
        // The next board gets the whole limit on top of what those took.
        let with_room = Exchange { room: Some(good.peak_memory), ..*self };
        let last = with_room.attempt(&boards[..=fitting], session)?;
        if last.replies.len() <= fitting {
            return Ok(good.replies);
        }
        if !last.overflowed {
            // If it breaks the limit alone, it is to be the next process's first board.
            if self.attempt(&boards[fitting..=fitting], session)?.overflowed {
                return Ok(good.replies);
            }
            session.warnings.insert(ADDS_UP.into());
        }
        Ok(last.replies)
    }
}

fn is_cut_short(replies: &[Reply], count: usize) -> bool {
    replies.len() < count || replies.iter().any(|reply| reply.ended_process)
}
