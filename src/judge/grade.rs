//! Compares one reply with the oracle. Every verdict on a case is made here.

use crate::board::{Answer, Board};
use crate::candidate::Reply;
use crate::outcome::{Failure, Verdict};
use crate::rules::Variant;
use crate::strategy::oracle_under;
use crate::trouble::HintKind;

/// `None` if the reply to `board` is right under `variant`.
pub(crate) fn grade(variant: Variant, board: &Board, reply: Reply) -> Option<Failure> {
    let expected = oracle_under(variant, board);
    let mut answers =
        [Some(reply.answer), reply.also].into_iter().flatten().map(|answer| answer.laid_on(board));
    let (verdict, answer) =
        answers.find_map(|answer| Some((fault_in(&answer, &expected)?, answer)))?;
    let advice =
        reply.elsewhere.filter(|(boards, _)| boards.contains(&expected)).map(|(_, text)| text);
    let (contract_advice, elsewhere) = match reply.hint_kind {
        HintKind::Contract => (advice, None),
        HintKind::Answer | HintKind::Protocol => (None, advice),
    };
    Some(Failure {
        case: String::new(),
        index: 0,
        age: 0,
        verdict,
        variant,
        board: board.clone(),
        among: None,
        expected: expected.laid_on(board),
        answer,
        returned: reply.returned,
        hint: elsewhere.or(reply.hint),
        right_elsewhere: elsewhere.is_some(),
        hint_kind: reply.hint_kind,
        contract_advice,
        printed: reply.printed,
        log: reply.log,
        location: reply.location,
    })
}

fn fault_in(answer: &Answer, expected: &Board) -> Option<Verdict> {
    match answer {
        Answer::Board(board) if board == expected => None,
        Answer::Board(board) if board.size() == expected.size() => Some(Verdict::WrongAnswer),
        // It has a live cell that is next to none of the pattern's.
        Answer::Cells(_) => Some(Verdict::WrongAnswer),
        Answer::Board(_) | Answer::Marked(_) => Some(Verdict::BadOutput),
        Answer::Failed(fault, _) => Some(Verdict::of_fault(*fault)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::trouble::Fault;

    fn answer(text: &str) -> Answer {
        Answer::Board(text.parse().unwrap())
    }

    fn verdict(reply: Reply) -> Option<Verdict> {
        grade(Variant::default(), &"[[1,1,1]]".parse().unwrap(), reply)
            .map(|failure| failure.verdict)
    }

    #[test]
    fn only_the_same_size_and_cells_are_right() {
        assert_eq!(verdict(answer("[[0,1,0]]").into()), None);
        assert_eq!(verdict(answer("[[0,1,1]]").into()), Some(Verdict::WrongAnswer));
        assert_eq!(verdict(answer("[[0],[1],[0]]").into()), Some(Verdict::BadOutput));
        assert_eq!(verdict(answer("[[0,1,0,0]]").into()), Some(Verdict::BadOutput));
        assert_eq!(
            verdict(Answer::Failed(Fault::Time, String::new()).into()),
            Some(Verdict::TimeLimit)
        );
    }

    #[test]
    fn a_second_answer_has_to_be_right_too_and_one_elsewhere_does_not_count() {
        let (right, wrong) = (answer("[[0,1,0]]"), answer("[[1,1,1]]"));
        assert_eq!(verdict(Reply { also: Some(right.clone()), ..right.clone().into() }), None);
        assert_eq!(
            verdict(Reply { also: Some(wrong.clone()), ..right.clone().into() }),
            Some(Verdict::WrongAnswer)
        );
        assert_eq!(
            verdict(Reply { also: Some(right), ..wrong.clone().into() }),
            Some(Verdict::WrongAnswer)
        );
        let elsewhere = Some((vec!["[[0,1,0]]".parse().unwrap()], ""));
        assert_eq!(verdict(Reply { elsewhere, ..wrong.into() }), Some(Verdict::WrongAnswer));
    }
}
