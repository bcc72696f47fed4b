//! How far a failing file has come. A first step has to raise its standing, so steps that are
//! applied one after another never go round in a circle.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::draft::Draft;
use super::view::Code;
use crate::outcome::{Gain, Judged, Verdict};
use crate::solution::code::{Span, encloses};

/// How many calls lie between the top of a file and a crash, at most.
const MOST_CALLS: usize = 8;

pub(super) struct Standing {
    stage: Stage,
    /// How many cases it passes.
    passed: u64,
}

/// From the worst up.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Stage {
    /// A compiler reports syntax first, and then goes down the file.
    Unbuilt {
        is_parsed: bool,
        words_after_error: Reverse<usize>,
    },
    /// It crashes or breaks a limit. The counts are of the code that is left to run: in the step
    /// after its call of a helper, then in that helper, and so on down to the crash.
    Stops {
        words_left: Vec<Reverse<usize>>,
    },
    Answers {
        wrong_cells: Reverse<u64>,
    },
}

impl Standing {
    pub(super) fn of(judged: &Judged, draft: &Draft) -> Self {
        Self { stage: Stage::of(judged, draft), passed: judged.tally.passed }
    }

    pub(super) fn answers(&self) -> bool {
        matches!(self.stage, Stage::Answers { .. })
    }

    /// What it gains by becoming `after`, if that is higher.
    pub(super) fn gain(&self, after: &Self) -> Option<Gain> {
        let gain = match (&self.stage, &after.stage) {
            (Stage::Answers { .. }, _) => Gain::Closer,
            // Getting past a rare crash is no help if cases that passed now fail.
            _ if after.passed < self.passed => return None,
            (_, Stage::Unbuilt { .. }) | (Stage::Stops { .. }, Stage::Stops { .. }) => {
                Gain::PassesError
            }
            (Stage::Unbuilt { .. }, _) => Gain::Builds,
            (Stage::Stops { .. }, _) => Gain::StopsCrashing,
        };
        (after.stage > self.stage).then_some(gain)
    }
}

impl Stage {
    fn of(judged: &Judged, draft: &Draft) -> Self {
        let file = &draft.files[0];
        let error = draft.place_of_error(judged).map(|place| file.document.offset(place));
        if judged.verdict == Verdict::BuildError {
            let rest = error.unwrap_or(0)..file.text().len();
            let words_after_error = Reverse(file.facts.tokens_in(&rest).len());
            return Self::Unbuilt { is_parsed: file.facts.errors.is_empty(), words_after_error };
        }
        let is_answer = |it: &Verdict| matches!(it, Verdict::WrongAnswer | Verdict::BadOutput);
        if judged.tally.skipped == 0 && judged.tally.verdicts.keys().all(is_answer) {
            return Self::Answers { wrong_cells: Reverse(judged.tally.missed.0.iter().sum()) };
        }
        let codes = draft.view(None, None);
        Self::Stops { words_left: error.map(|at| words_left(&codes[0], at)).unwrap_or_default() }
    }
}

/// Follows the first call of each function outwards from a crash, and stops below the file's top.
fn words_left(code: &Code<'_>, crash: usize) -> Vec<Reverse<usize>> {
    let calls = code.own_calls();
    let mut counts = Vec::new();
    let mut seen = BTreeSet::new();
    let mut place = Some(crash..crash);
    while let Some(here) = place.filter(|_| counts.len() < MOST_CALLS) {
        let function = code.function_of(&here);
        let line_end = code.bare.lines_of(&here).end;
        counts.push(Reverse(code.tokens(&(line_end..function.end)).len()));
        seen.insert(function.start);
        let title = code.part("function", &function, "title");
        let is_caller = |call: &&&Span| {
            title.is_some_and(|title| code.at(title) == code.at(call))
                && !encloses(&function, call)
                && code.around("function", call).first().is_some_and(|it| !seen.contains(&it.start))
        };
        place = calls.iter().find(is_caller).map(|call| (*call).clone());
    }
    counts.reverse();
    counts
}

#[cfg(test)]
mod tests {
    use super::*;

    fn stops(words: &[usize]) -> Stage {
        Stage::Stops { words_left: words.iter().copied().map(Reverse).collect() }
    }

    fn answers(wrong: u64) -> Stage {
        Stage::Answers { wrong_cells: Reverse(wrong) }
    }

    #[test]
    fn only_a_higher_standing_is_a_gain() {
        use Gain::*;
        let unbuilt =
            |is_parsed, words| Stage::Unbuilt { is_parsed, words_after_error: Reverse(words) };
        let stages = [
            unbuilt(false, 9),
            unbuilt(false, 2),
            unbuilt(true, 50),
            stops(&[30]),
            stops(&[30, 80]),
            answers(7),
            answers(3),
        ];
        let ladder = stages.map(|stage| Standing { stage, passed: 0 });
        let gains: Vec<_> = ladder.windows(2).filter_map(|pair| pair[0].gain(&pair[1])).collect();
        assert_eq!(gains, [PassesError, PassesError, Builds, PassesError, StopsCrashing, Closer]);
        for (index, higher) in ladder.iter().enumerate() {
            assert!(ladder[..=index].iter().all(|lower| higher.gain(lower).is_none()));
        }
    }

    #[test]
    fn getting_past_a_rare_crash_is_no_gain_if_more_cases_fail() {
        let before = Standing { stage: stops(&[30]), passed: 1200 };
        let gain = |stage, passed| before.gain(&Standing { stage, passed });
        assert_eq!(gain(stops(&[10]), 0), None);
        assert_eq!(gain(answers(900), 40), None);
        assert_eq!(gain(answers(2), 1200), Some(Gain::StopsCrashing));
    }
}
