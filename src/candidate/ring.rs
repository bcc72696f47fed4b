//! Under `--edges ring`, a candidate gets each board inside a ring of dead cells.

use super::{Answer, Board, Candidate, Gauge, Meter, Reply, Scale, Session, Trouble};
use crate::rules::{Edges, Variant};

/// The candidate as `variant` needs it: with a ring around its boards, or else just as it is.
pub(crate) fn with_edges<'a>(
    candidate: Box<dyn Candidate + 'a>,
    variant: Variant,
) -> Box<dyn Candidate + 'a> {
    if variant.edges == Edges::Ring { Box::new(Ringed(candidate)) } else { candidate }
}

struct Ringed<'a>(Box<dyn Candidate + 'a>);

impl Candidate for Ringed<'_> {
    fn step(&self, boards: &[Board], session: &mut Session<'_>) -> Result<Vec<Reply>, Trouble> {
        in_rings(boards, session, |boards, session| self.0.step(boards, session))
    }

    fn advance(
        &self,
        boards: &[Board],
        steps: u64,
        session: &mut Session<'_>,
    ) -> Option<Result<Vec<Reply>, Trouble>> {
        let mut has_own_way = true;
        let replies = in_rings(boards, session, |boards, session| {
            let replies = self.0.advance(boards, steps, session);
            has_own_way = replies.is_some();
            replies.unwrap_or(Ok(Vec::new()))
        });
        has_own_way.then_some(replies)
    }

    fn needs_second_step(&self) -> bool {
        self.0.needs_second_step()
    }

    fn shares_process(&self) -> bool {
        self.0.shares_process()
    }

    fn is_source_command(&self) -> bool {
        self.0.is_source_command()
    }

    fn description(&self) -> Option<String> {
        self.0.description()
    }

    fn alternative(&self) -> Option<Box<dyn Candidate + '_>> {
        Some(Box::new(Ringed(self.0.alternative()?)))
    }

    fn advice(&self, cause_id: &str) -> Option<&'static str> {
        self.0.advice(cause_id)
    }

    fn meter(&self) -> Option<&dyn Meter> {
        self.0.meter().map(|_| self as &dyn Meter)
    }
}

impl Ringed<'_> {
    fn own_meter(&self) -> &dyn Meter {
        self.0.meter().expect("it is a meter only if its candidate has one")
    }
}

impl Meter for Ringed<'_> {
    fn scale(&self) -> Scale {
        self.own_meter().scale()
    }

    fn measure(
        &self,
        gauge: Gauge,
        boards: &[Board],
        session: &mut Session<'_>,
    ) -> Result<Vec<Reply>, Trouble> {
        in_rings(boards, session, |boards, session| {
            self.own_meter().measure(gauge, boards, session)
        })
    }
}

/// Lets `run` answer the boards with their rings, and takes the rings off all that comes back.
fn in_rings(
    boards: &[Board],
    session: &mut Session<'_>,
    run: impl FnOnce(&[Board], &mut Session<'_>) -> Result<Vec<Reply>, Trouble>,
) -> Result<Vec<Reply>, Trouble> {
    let ringed: Vec<Board> = boards.iter().map(Board::with_ring).collect();
    let caller_has_enough = session.has_enough;
    let has_enough = |ringed: &Board, answer: &Answer, used| {
        let board = ringed.without_ring().expect("it was given a ring");
        caller_has_enough(&board, &answer.clone().without_ring(&board), used)
    };
    let replies = session.watched_by(&has_enough, |session| run(&ringed, session))?;
    Ok(replies.into_iter().zip(boards).map(|(reply, board)| reply.without_ring(board)).collect())
}
