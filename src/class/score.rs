//! The score. One slip costs little, and a stub earns nothing.

use crate::board::Answer;
use crate::judge::grade;
use crate::outcome::{FATES, FULL_SCORE, Fates, Judged, Tally, Verdict};
use crate::suite::Suite;
use crate::text::count;

/// By the number of edits in a confirmed fix. Notes that become comments count as none.
const WITH_FIX: [u8; 4] = [90, 80, 65, 50];
/// For right answers that take too much space.
const WITH_SPACE: u8 = 80;
/// The most for anything else that runs.
const PARTIAL: u8 = 40;

pub(super) struct Scorer<'a> {
    suite: &'a Suite,
    cells: Fates,
}

impl<'a> Scorer<'a> {
    pub(super) fn new(suite: &'a Suite) -> Self {
        Self { suite, cells: cells_after(suite, 0) }
    }

    /// The score, and a sentence on why.
    pub(super) fn score(&self, judged: &Judged) -> (Option<u8>, String) {
        let fix = judged.repair.cost().and_then(|edits| Some((edits, *WITH_FIX.get(edits)?)));
        let (score, reason) = match (judged.verdict, fix) {
            (Verdict::JudgeError, _) => {
                return (
                    None,
                    "The judge could not do its job, through no fault of the file.".into(),
                );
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
            _ => self.partial(&judged.tally),
        };
        (Some(score), reason)
    }

    /// Rests on the kind of cell that it does worst on, so doing nothing earns nothing.
    fn partial(&self, tally: &Tally) -> (u8, String) {
        let skipped = match tally.skipped {
            0 => Fates::default(),
            _ => cells_after(self.suite, tally.passed + tally.failed),
        };
        let shares = (0..FATES.len()).filter(|&fate| self.cells.0[fate] > 0).map(|fate| {
            let missed = tally.missed.0[fate] + skipped.0[fate];
            (self.cells.0[fate].saturating_sub(missed) as f64 / self.cells.0[fate] as f64, fate)
        });
        let (share, fate) = shares.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default();
        let reason = format!(
            "It gets {}% right of the cells that {}, and that earns the same share of {PARTIAL} points.{}",
            (share * 1000.0).floor() / 10.0,
            FATES[fate],
            if tally.skipped > 0 { " Skipped cases count as wrong." } else { "" }
        );
        ((share * f64::from(PARTIAL)).round() as u8, reason)
    }
}

/// The cells of the cases after the first `count`: what a program that answers none would miss.
fn cells_after(suite: &Suite, count: u64) -> Fates {
    let mut cells = Fates::default();
    for case in suite.cases().skip(count as usize) {
        let unanswered =
            grade(suite.variant(), &case.board, Answer::unreadable(String::new()).into());
        cells.add_missed(&unanswered.expect("no answer is never right"));
    }
    cells
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Board;
    use crate::outcome::{Fix, Repair};
    use crate::trouble::Trouble;

    /// Of its cells 2 die, 1 survives, 2 are born and 4 stay dead.
    const BLINKER: &str = "[[0,0,0],[1,1,1],[0,0,0]]";
    const RIGHT: &str = "[[0,1,0],[0,1,0],[0,1,0]]";

    fn blinkers() -> Suite {
        Suite::of_boards(vec![BLINKER.parse().unwrap(); 2])
    }

    /// The score for these answers to two blinkers. Text that is no board stands for a crash.
    fn partial(answers: &[&str]) -> Option<u8> {
        let (board, mut tally) = (BLINKER.parse::<Board>().unwrap(), Tally::new(2));
        for answer in answers {
            let answer = answer.parse().map_or(Answer::unreadable(String::new()), Answer::Board);
            tally.add(board.size(), grade(Default::default(), &board, answer.into()));
        }
        Scorer::new(&blinkers()).score(&Judged::new(String::new(), tally, None)).0
    }

    #[test]
    fn the_worst_kind_of_cell_sets_a_partial_score() {
        let one_birth = "[[0,1,0],[0,1,0],[0,0,0]]";
        assert_eq!(partial(&[RIGHT, RIGHT]), Some(100));
        assert_eq!(partial(&[RIGHT, one_birth]), Some(30));
        assert_eq!(partial(&[BLINKER, BLINKER]), Some(0));
        // A crash, the wrong size and a skipped case each get no cell right.
        assert_eq!(partial(&[one_birth, "crash"]), Some(10));
        assert_eq!(partial(&[one_birth, "[[0,1,0]]"]), Some(10));
        assert_eq!(partial(&[one_birth]), Some(10));
    }

    #[test]
    fn a_fix_sets_the_score_by_its_edits_and_a_judge_error_gives_none() {
        let score = |trouble, cost: Option<usize>| {
            let fix = |cost| Fix { edits: Vec::new(), lines: Vec::new(), patch: "".into(), cost };
            let repair = cost.map_or(Repair::NotFound, |cost| Repair::Found(fix(cost)));
            let judged = Judged::new(String::new(), Tally::new(2), Some(trouble));
            Scorer::new(&blinkers()).score(&Judged { repair, ..judged }).0
        };
        assert_eq!(
            [Some(0), Some(1), Some(2), Some(3), None].map(|cost| score(Trouble::build(""), cost)),
            [90, 80, 65, 50, 0].map(Some)
        );
        assert_eq!(score(Trouble::judge(""), None), None);
    }
}
