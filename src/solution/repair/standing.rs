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

/// From the worst up.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Standing {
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

    pub(super) fn answers(&self) -> bool {
        matches!(self, Self::Answers { .. })
    }

    /// What it gains by becoming `after`, if that is higher.
    pub(super) fn gain(&self, after: &Self) -> Option<Gain> {
        (after > self).then_some(match (self, after) {
            (_, Self::Unbuilt { .. }) | (Self::Stops { .. }, Self::Stops { .. }) => {
                Gain::PassesError
            }
            (Self::Unbuilt { .. }, _) => Gain::Builds,
            (Self::Stops { .. }, _) => Gain::StopsCrashing,
            (Self::Answers { .. }, _) => Gain::Closer,
        })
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

    #[test]
    fn only_a_higher_standing_is_a_gain() {
        use Gain::*;
        let unbuilt =
            |is_parsed, words| Standing::Unbuilt { is_parsed, words_after_error: Reverse(words) };
        let stops = |words: &[usize]| Standing::Stops {
            words_left: words.iter().copied().map(Reverse).collect(),
        };
        let answers = |wrong| Standing::Answers { wrong_cells: Reverse(wrong) };
        let ladder = [
            unbuilt(false, 9),
            unbuilt(false, 2),
            unbuilt(true, 50),
            stops(&[30]),
            stops(&[30, 80]),
            answers(7),
            answers(3),
        ];
        let gains: Vec<_> = ladder.windows(2).filter_map(|pair| pair[0].gain(&pair[1])).collect();
        assert_eq!(gains, [PassesError, PassesError, Builds, PassesError, StopsCrashing, Closer]);
        for (index, higher) in ladder.iter().enumerate() {
            assert!(ladder[..=index].iter().all(|lower| higher.gain(lower).is_none()));
        }
    }
}
