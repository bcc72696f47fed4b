//! Tells a board that breaks the memory or output limit from boards that only add up to it.

use super::exchange::{Attempt, Exchange};
use crate::board::Board;
use crate::candidate::{Reply, Session, Trouble};

impl Exchange<'_> {
    /// The replies of one process. It ends before a leak would fail a board that has no fault.
    pub(super) fn run(
        &self,
        boards: &[Board],
        session: &mut Session<'_>,
    ) -> Result<Vec<Reply>, Trouble> {
        let Attempt { replies: mut bad, overflowed } = self.attempt(boards, session)?;
        if !overflowed {
            return Ok(bad);
        }
        // A peak is seen late, so search for the most boards that fit. Usually that is all but one.
        let (mut good, mut count) = (Vec::new(), bad.len() - 1);
        while good.len() + 1 < bad.len() {
            match self.attempt(&boards[..count], session)? {
                Attempt { replies, overflowed: true } => bad = replies,
                Attempt { replies, .. } if is_cut_short(&replies, count) => return Ok(replies),
                Attempt { replies, .. } => good = replies,
            }
            count = good.len().midpoint(bad.len());
        }
        if good.is_empty() {
            return Ok(bad);
        }
        // Those fit in the limit, so if one more does not fit in twice that, it breaks it itself.
        let weighing = Exchange { weighs_last_board: true, ..*self };
        let last = weighing.attempt(&boards[..=good.len()], session)?;
        Ok(if last.overflowed && last.replies.len() > good.len() { last.replies } else { good })
    }
}

fn is_cut_short(replies: &[Reply], count: usize) -> bool {
    replies.len() < count || replies.iter().any(|reply| reply.ended_process)
}
