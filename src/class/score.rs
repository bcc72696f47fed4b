//! The score. One slip costs little, and a stub earns nothing.

use crate::judge::unanswered;
use crate::outcome::{FATES, FULL_SCORE, Fates, Judged, Verdict};
use crate::rules::Edges;
use crate::suite::{Case, Suite};
use crate::text::{self, count};

/// By the number of edits in a confirmed fix. Notes that become comments count as none.
const WITH_FIX: [u8; 4] = [90, 80, 65, 50];
/// For right answers that take too much space.
const WITH_SPACE: u8 = 80;
/// The most for anything else that runs.
const PARTIAL: u8 = 40;
/// For code that is wrong only on boards with a side under [`THICK`].
const WRONG_IF_THIN: u8 = 80;
/// For code that is wrong only on those, and on boards that are not square.
const WRONG_IF_OBLONG: u8 = 65;
/// For the right idea with one mistake, which has a name.
const ONE_MISTAKE: u8 = 50;
/// The least for the right idea with several such mistakes.
pub(super) const FOR_AN_IDEA: u8 = 20;
/// The shortest side of a board that has a cell with eight neighbours.
const THICK: usize = 3;

/// The boards on which code that fails may still be right.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Boards {
    /// Both sides are [`THICK`] or more.
    Thick,
    ThickSquare,
}

impl Boards {
    /// From the widest down.
    const ALL: [Self; 2] = [Self::Thick, Self::ThickSquare];

    fn contains(self, (rows, cols): (usize, usize)) -> bool {
        rows.min(cols) >= THICK && (self == Self::Thick || rows == cols)
    }

    /// Whether code that fails was shown to be right on all of these.
    fn are_passed_by(self, judged: &Judged) -> bool {
        let tally = &judged.tally;
        if tally.skipped > 0 {
            // Crashes ended the run, so only the one that was made for the offer can tell.
            let offered = judged.offer.as_ref().map(|offer| offer.variant);
            return offered.zip(judged.variant).is_some_and(|(offered, own)| {
                let has_shapes = self == Self::ThickSquare || offered.dimensions == own.dimensions;
                offered.edges == own.edges && offered.min_side <= THICK && has_shapes
            });
        }
        let others = tally.sizes.iter().filter(|(size, _)| !self.contains(**size));
        tally.failed > 0 && others.map(|(_, (_, failed))| failed).sum::<u64>() == tally.failed
    }

    fn score(self) -> (u8, String) {
        let (score, kind) = match self {
            Self::Thick => (WRONG_IF_THIN, "board"),
            Self::ThickSquare => (WRONG_IF_OBLONG, "square board"),
        };
        (score, format!("It is right on every {kind} of {THICK} x {THICK} or more."))
    }
}

pub(super) struct Scorer<'a> {
    suite: &'a Suite,
    cells: Fates,
    /// The kinds of board whose cases show all four fates, so that no stub passes them.
    telling: Vec<Boards>,
}

impl<'a> Scorer<'a> {
    pub(super) fn new(suite: &'a Suite) -> Self {
        let is_telling = |boards: &Boards| {
            let cases = suite.cases().filter(|case| boards.contains(case.board.size()));
            suite.variant().edges != Edges::None && !cells_of(suite, cases).0.contains(&0)
        };
        let telling = Boards::ALL.into_iter().filter(is_telling).collect();
        Self { suite, cells: cells_of(suite, suite.cases()), telling }
    }

    /// The highest score that holds, and a sentence on why.
    pub(super) fn score(&self, judged: &Judged) -> (Option<u8>, String) {
        let (score, reason) = self.on_all_boards(judged);
        let right_on = self.telling.iter().copied().find(|boards| boards.are_passed_by(judged));
        match right_on.map(Boards::score) {
            Some((higher, reason)) if score.is_some_and(|it| it < higher) => (Some(higher), reason),
            _ => (score, reason),
        }
    }

    fn on_all_boards(&self, judged: &Judged) -> (Option<u8>, String) {
        let fix = judged.repair.cost().and_then(|edits| Some((edits, *WITH_FIX.get(edits)?)));
        let (score, reason) = match (judged.verdict, fix) {
            (Verdict::JudgeError, _) => {
                return (None, "The judge could not judge the work, for the reason below.".into());
            }
            (Verdict::Accepted, _) => (FULL_SCORE, "Every answer is right.".into()),
            (Verdict::SpaceLimit, _) => {
                (WITH_SPACE, "Every answer is right, but not in constant space.".into())
            }
            (_, Some((0, score))) => (score, "It is right once its notes are comments.".into()),
            (_, Some((edits, score))) => {
                (score, format!("It is right after {}.", count(edits as u64, "small edit")))
            }
            (Verdict::NoSubmission, _) => (0, "There is nothing to judge.".into()),
            (Verdict::BuildError, _) => (0, "It does not build.".into()),
            _ => self.partial(judged),
        };
        (Some(score), reason)
    }

    /// Each kind of cell weighs the same. An answer that ignores the neighbours then gets half of
    /// them right, whatever it is, so only what lies above one half counts.
    fn partial(&self, judged: &Judged) -> (u8, String) {
        let tally = &judged.tally;
        let skipped = match tally.skipped {
            0 => Fates::default(),
            _ => cells_of(
                self.suite,
                self.suite.cases().skip((tally.passed + tally.failed) as usize),
            ),
        };
        let shares: [_; FATES.len()] = std::array::from_fn(|fate| {
            let (all, skipped) = (self.cells.0[fate], skipped.0[fate]);
            // What the judge had no time for is not held against it.
            let (cells, missed) = match tally.is_out_of_time {
                true => (all - skipped, tally.missed.0[fate]),
                false => (all, tally.missed.0[fate] + skipped),
            };
            (cells > 0).then(|| cells.saturating_sub(missed) as f64 / cells as f64)
        });
        let known = shares.iter().flatten();
        let mean = known.clone().sum::<f64>() / known.count().max(1) as f64;
        let score = (f64::from(PARTIAL) * (2.0 * mean - 1.0).max(0.0)).round() as u8;
        if has_the_idea(judged, shares) {
            if judged.explanation.diagnosis.iter().all(|it| it.also.is_empty()) {
                let reason = "It has the right idea, with the one mistake that is named below.";
                return (ONE_MISTAKE, reason.into());
            }
            if score < FOR_AN_IDEA {
                let reason = "It has the right idea, with the mistakes that are named below.";
                return (FOR_AN_IDEA, reason.into());
            }
        }
        if judged.explanation.diagnosis.as_ref().is_some_and(|it| it.id == "unchanged") {
            return (score, "It leaves every board as it was, as the starter does.".into());
        }
        let reason = format!(
            "Of the cells that {}, it gets {}% right on average. Guessing gets 50% and earns nothing, and 100% would earn {PARTIAL}.{}",
            text::list(FATES, "or"),
            (mean * 1000.0).floor() / 10.0,
            match (tally.skipped, tally.is_out_of_time) {
                (0, _) => "",
                (_, true) => " Skipped cases do not count.",
                (_, false) => " Skipped cases count as wrong.",
            }
        );
        (score, reason)
    }
}

/// Whether its mistake has a name, and its answers depend on the neighbours.
fn has_the_idea(judged: &Judged, shares: [Option<f64>; FATES.len()]) -> bool {
    let [stay_dead, are_born, die, survive] = shares.map(|share| share > Some(0.0));
    match judged.explanation.diagnosis.as_ref().map(|diagnosis| diagnosis.id) {
        None | Some("ignores-input") => false,
        // These work out every cell, and then fail to write it down.
        Some("returned-only" | "markers-left") => true,
        // It tells apart cells that start out alike.
        Some(_) => (stay_dead && are_born) || (die && survive),
    }
}

/// The cells of these cases: what a program that answers none would miss.
fn cells_of(suite: &Suite, cases: impl Iterator<Item = Case>) -> Fates {
    let mut cells = Fates::default();
    for case in cases {
        cells.add_missed(&unanswered(suite.variant(), &case));
    }
    cells
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{Answer, Board};
    use crate::judge::grade;
    use crate::outcome::{Fix, Repair, Tally};
    use crate::trouble::Trouble;

    /// Of its cells 2 die, 1 survives, 2 are born and 4 stay dead.
    const BLINKER: &str = "[[0,0,0],[1,1,1],[0,0,0]]";
    const RIGHT: &str = "[[0,1,0],[0,1,0],[0,1,0]]";

    fn blinkers(count: usize) -> Suite {
        Suite::of_boards(vec![BLINKER.parse().unwrap(); count])
    }

    /// The score for these answers to an even number of blinkers. Text that is no board stands for a crash.
    fn partial(answers: &[&str]) -> Option<u8> {
        let cases = answers.len().next_multiple_of(2);
        let (board, mut tally) = (BLINKER.parse::<Board>().unwrap(), Tally::new(cases as u64));
        for answer in answers {
            let answer = answer.parse().map_or(Answer::unreadable(String::new()), Answer::Board);
            tally.add(board.size(), grade(Default::default(), &board, answer.into()));
        }
        Scorer::new(&blinkers(cases)).score(&Judged::new(String::new(), tally, None)).0
    }

    #[test]
    fn a_partial_score_is_what_lies_above_guessing() {
        let one_birth = "[[0,1,0],[0,1,0],[0,0,0]]";
        assert_eq!(partial(&[RIGHT, RIGHT]), Some(100));
        // The four shares are 1, 3/4, 1 and 1.
        assert_eq!(partial(&[RIGHT, one_birth]), Some(35));
        for constant in [BLINKER, "[[0,0,0],[0,0,0],[0,0,0]]", "[[1,1,1],[1,1,1],[1,1,1]]"] {
            assert_eq!(partial(&[constant, constant]), Some(0));
        }
        // A crash, the wrong size and a skipped case each get no cell right.
        assert_eq!(partial(&[RIGHT, RIGHT, one_birth, "crash"]), Some(18));
        assert_eq!(partial(&[RIGHT, RIGHT, one_birth, "[[0,1,0]]"]), Some(18));
        assert_eq!(partial(&[RIGHT, RIGHT, one_birth]), Some(18));
    }

    #[test]
    fn boards_that_a_stub_would_pass_earn_nothing() {
        let boards = ["[[1,1,0],[1,1,0],[0,0,0]]", "[[0,0,0,0],[1,1,1,0],[0,0,0,0]]"];
        let suite = Suite::of_boards(boards.map(|board| board.parse().unwrap()).into());
        assert_eq!(Scorer::new(&suite).telling, [Boards::Thick]);
    }

    #[test]
    fn cases_that_the_judge_had_no_time_for_do_not_count() {
        let (board, mut tally) = (BLINKER.parse::<Board>().unwrap(), Tally::new(50));
        for answer in [RIGHT, "[[0,1,0],[0,1,0],[0,0,0]]"] {
            let reply = Answer::Board(answer.parse().unwrap()).into();
            tally.add(board.size(), grade(Default::default(), &board, reply));
        }
        tally.is_out_of_time = true;
        assert_eq!(
            Scorer::new(&blinkers(50)).score(&Judged::new("".into(), tally, None)).0,
            Some(35)
        );
    }

    #[test]
    fn a_fix_sets_the_score_by_its_edits_and_a_judge_error_gives_none() {
        let score = |trouble, cost: Option<usize>| {
            let fix = |cost| Fix { cost, ..Fix::default() };
            let repair = cost.map_or(Repair::NotFound, |cost| Repair::Found(fix(cost)));
            let judged = Judged::new(String::new(), Tally::new(2), Some(trouble));
            Scorer::new(&blinkers(2)).score(&Judged { repair, ..judged }).0
        };
        assert_eq!(
            [Some(0), Some(1), Some(2), Some(3), None].map(|cost| score(Trouble::build(""), cost)),
            [90, 80, 65, 50, 0].map(Some)
        );
        assert_eq!(score(Trouble::judge(""), None), None);
    }
}
