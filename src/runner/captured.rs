//! Judges output that was captured earlier, for `diff`.

use crate::board::Board;
use crate::board::format::Symbols;
use crate::candidate::{CommandOptions, read_stdout};
use crate::judge::Stepped;
use crate::outcome::{Counterexample, Failure, Judged, Offer, Outcome, Tally};
use crate::rules::{Edges, Variant};

/// Judges what a program printed for one board.
pub(crate) fn judge_output(
    variant: Variant,
    board: &Board,
    case: String,
    output: &[u8],
    name: String,
    options: CommandOptions,
) -> Outcome {
    let captured = Captured { variant, board, output };
    let failure = captured.grade(options).map(|failure| Failure { case, ..failure });
    let mut tally = Tally::new(1);
    tally.add(board.size(), failure.clone());
    let mut judged = Judged::new(name, tally, None);
    judged.offer = failure.as_ref().and_then(|failure| captured.offer_symbols(failure, options));
    judged.explanation.counterexample = failure.map(Counterexample::from);
    Outcome { cases: 1, variant, candidates: vec![judged], ..Outcome::default() }
}

struct Captured<'a> {
    variant: Variant,
    board: &'a Board,
    output: &'a [u8],
}

impl Captured<'_> {
    fn has_ring(&self) -> bool {
        self.variant.edges == Edges::Ring
    }

    /// The board as the program got it.
    fn given(&self) -> Board {
        if self.has_ring() { self.board.with_ring() } else { self.board.clone() }
    }

    /// `None` if the output is right when it is read with these options.
    fn grade(&self, options: CommandOptions) -> Option<Failure> {
        let steps = self.variant.steps.unwrap_or(1);
        let mut reply = read_stdout(self.variant, options, self.output, &self.given(), steps);
        if self.has_ring() {
            reply = reply.without_ring(self.board);
        }
        Stepped::after(self.variant, self.board, steps, reply).grade(self.variant, self.board)
    }

    /// The `--dead` and `--live` under which the output is right, unless the user gave some.
    fn offer_symbols(&self, failure: &Failure, options: CommandOptions) -> Option<Offer> {
        if options.symbols.is_some() {
            return None;
        }
        let is_right_in = |&symbols: &Symbols| {
            self.grade(CommandOptions { symbols: Some(symbols), ..options }).is_none()
        };
        let guesses = Symbols::guesses(&failure.printed, self.given().size());
        let symbols = guesses.into_iter().find(is_right_in)?;
        Offer::new(self.variant, self.variant, Some(symbols))
    }
}
