//! Has a candidate answer boards after any number of generations.

use std::collections::VecDeque;
use std::time::Duration;

use super::grade;
use crate::board::{Answer, Board};
use crate::candidate::{Candidate, Reply};
use crate::outcome::{AmongSteps, Failure};
use crate::process::Session;
use crate::rules::Variant;
use crate::strategy::generation;
use crate::suite::Case;
use crate::trouble::Trouble;

/// A process that takes many boards is given at most this many generations, and this many cells.
const MOST_AT_ONCE: (usize, usize) = (8192, 1_000_000);

/// A reply, and which generation it stands for.
#[derive(Clone)]
pub(crate) struct Stepped {
    pub(crate) reply: Reply,
    /// `None` after one step.
    later: Option<Box<Later>>,
}

#[derive(Clone)]
struct Later {
    /// The oracle's generation before that of the reply.
    before: Board,
    among: AmongSteps,
}

impl Stepped {
    /// A reply that stands for `steps` generations after `start`, with none seen between them.
    pub(crate) fn after(variant: Variant, start: &Board, steps: u64, reply: Reply) -> Self {
        Self::unless_cancelled(variant, start, steps, reply, &|| false)
            .expect("it is not cancelled")
    }

    /// As [`Stepped::after`]. The oracle can take minutes over a long case.
    fn unless_cancelled(
        variant: Variant,
        start: &Board,
        steps: u64,
        mut reply: Reply,
        cancelled: &dyn Fn() -> bool,
    ) -> Option<Self> {
        if steps == 1 {
            return Some(Self { reply, later: None });
        }
        // On the plane, the answer no longer lies on the rows and columns of `start`.
        if let Answer::Board(pattern) = &reply.answer
            && pattern.is_on_plane()
        {
            reply.answer = Answer::Cells(pattern.live_cells());
        }
        let among = AmongSteps { start: start.clone(), generation: steps, is_first_wrong: false };
        let next = |board, _| (!cancelled()).then(|| generation(variant, &board, 1));
        let before = (1..steps).try_fold(start.clone(), next)?;
        Some(Self { reply, later: Some(Later { before, among }.into()) })
    }

    /// The board from which one step gives the right answer, if the case started from `start`.
    pub(crate) fn before<'a>(&'a self, start: &'a Board) -> &'a Board {
        self.later.as_ref().map_or(start, |later| &later.before)
    }

    /// `None` if it is right.
    pub(crate) fn grade(self, variant: Variant, start: &Board) -> Option<Failure> {
        let Some(later) = self.later else { return grade(variant, start, self.reply) };
        let failure = grade(variant, &later.before, self.reply)?;
        Some(Failure { among: Some(later.among), ..failure })
    }
}

/// The failure of a candidate that gives no answer to `case`.
pub(crate) fn unanswered(variant: Variant, case: &Case) -> Failure {
    let nothing = Answer::unreadable(String::new()).into();
    let failure =
        Stepped::after(variant, &case.board, case.steps, nothing).grade(variant, &case.board);
    failure.expect("no answer is never right")
}

/// Answers the first boards after `steps` generations: at least one, unless it is cancelled.
///
/// Replies are large, so they are handed on one by one and not copied to a second list.
pub(crate) fn answer<'a, 's: 'a>(
    candidate: &dyn Candidate,
    variant: Variant,
    boards: &'a [Board],
    steps: u64,
    session: &mut Session<'s>,
) -> Result<Box<dyn Iterator<Item = Stepped> + 'a>, Trouble> {
    let replies = match steps {
        1 => Some(candidate.step(boards, session)),
        _ => in_one_go(candidate, variant, boards, steps, session),
    };
    let Some(replies) = replies else {
        let stepped = step_by_step(candidate, variant, boards, steps, session)?;
        return Ok(Box::new(stepped.into_iter()));
    };
    let cancelled = session.cancelled;
    let stepped =
        move |(reply, start)| Stepped::unless_cancelled(variant, start, steps, reply, cancelled);
    Ok(Box::new(replies?.into_iter().zip(boards).map_while(stepped)))
}

fn in_one_go(
    candidate: &dyn Candidate,
    variant: Variant,
    boards: &[Board],
    steps: u64,
    session: &mut Session<'_>,
) -> Option<Result<Vec<Reply>, Trouble>> {
    // The session's own lookout knows only single steps.
    let after_one_step = session.has_enough;
    let has_enough = |start: &Board, answer: &Answer, used: Duration| {
        let stepped = Stepped::after(variant, start, steps, answer.clone().into());
        after_one_step(stepped.before(start), &stepped.reply.answer, used)
    };
    session.watched_by(&has_enough, |session| candidate.advance(boards, steps, session))
}

/// Runs a candidate again on its own answer, up to each case's first wrong generation.
///
/// Until then its answers are the oracle's, so we need not wait for them: a process that takes
/// many boards gets many generations at once.
fn step_by_step(
    candidate: &dyn Candidate,
    variant: Variant,
    boards: &[Board],
    steps: u64,
    session: &mut Session<'_>,
) -> Result<Vec<Stepped>, Trouble> {
    let most = if candidate.shares_process() { MOST_AT_ONCE } else { (1, usize::MAX) };
    let mut route = Route::new(variant, boards, steps);
    let mut done = Vec::new();
    // Any case that is under way when the first one ends starts again with the next call.
    while done.is_empty() && !(session.cancelled)() {
        let replies = candidate.step(route.ahead(most), session)?;
        if replies.is_empty() {
            break;
        }
        done.extend(replies.into_iter().filter_map(|reply| route.take(reply)));
    }
    Ok(done)
}

/// The oracle's generations of some cases, in order, made as they are needed.
struct Route<'a> {
    variant: Variant,
    starts: &'a [Board],
    steps: u64,
    /// The boards that wait for an answer.
    boards: VecDeque<Board>,
    /// For each of them, its case and the generation that its answer will be.
    places: VecDeque<(usize, u64)>,
    /// The next board to join them, and its place.
    next: Option<(Board, (usize, u64))>,
    /// How many cases have come to their end, or to a wrong generation.
    finished: usize,
}

impl<'a> Route<'a> {
    fn new(variant: Variant, starts: &'a [Board], steps: u64) -> Self {
        let (boards, places) = Default::default();
        let mut route = Self { variant, starts, steps, boards, places, next: None, finished: 0 };
        route.next = route.start_of(0);
        route
    }

    fn start_of(&self, case: usize) -> Option<(Board, (usize, u64))> {
        Some((self.starts.get(case)?.clone(), (case, 1)))
    }

    /// The next boards to answer. They reach into a later case only if all its steps fit.
    fn ahead(&mut self, (most_boards, most_cells): (usize, usize)) -> &[Board] {
        let mut cells: usize = self.boards.iter().map(|board| board.cells().len()).sum();
        while let Some((board, (case, number))) = &self.next {
            let is_new_case = *number == 1 && *case > self.finished;
            let more = if is_new_case { self.steps as usize } else { 1 };
            let fits = self.boards.len() + more <= most_boards
                && cells + more * board.cells().len() <= most_cells;
            if !fits && !self.boards.is_empty() {
                break;
            }
            let following = match *number < self.steps {
                true => Some((generation(self.variant, board, 1), (*case, number + 1))),
                false => self.start_of(case + 1),
            };
            let (board, place) = std::mem::replace(&mut self.next, following).expect("it was seen");
            cells += board.cells().len();
            self.boards.push_back(board);
            self.places.push_back(place);
        }
        self.boards.make_contiguous()
    }

    /// Takes the reply to the first waiting board. Gives it back if its case ends with it.
    fn take(&mut self, reply: Reply) -> Option<Stepped> {
        let before = self.boards.pop_front()?;
        let (case, generation) = self.places.pop_front()?;
        let goes_on =
            generation < self.steps && grade(self.variant, &before, reply.clone()).is_none();
        if case < self.finished || goes_on {
            return None;
        }
        self.finished += 1;
        let among =
            AmongSteps { start: self.starts[case].clone(), generation, is_first_wrong: true };
        Some(Stepped { reply, later: Some(Later { before, among }.into()) })
    }
}
