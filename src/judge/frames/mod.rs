//! Judges a program that takes no input from us, by the generations that it prints.
//!
//! `lines` makes plain lines of the output, and `learn` finds the layout of the boards in the first
//! of them. `cut` then turns all lines into frames, which go into a `film`. The `verdict` plays
//! that as often as it needs to, and gives none where `doubts` or `margins` find a reason.

mod causes;
mod cut;
mod doubts;
mod drawings;
mod film;
mod learn;
mod lines;
mod margins;
mod rows;
mod seen;
mod step;
#[cfg(test)]
mod tests;
mod verdict;

use std::io::{self, BufRead};

use crate::board::format::Symbols;
use crate::outcome::{Judged, Tally};
use crate::rules::Variant;
use crate::trouble::Trouble;
use cut::{Cutter, Layout, Piece};
use learn::Sample;
use lines::{Line, Lines};
use step::Stepper;
use verdict::Output;

const NO_BOARDS: &str = "found no two boards of one size, 3 x 3 or more. Each row needs a line of \
    its own in two symbols, and it helps to print a title above each board";

#[derive(Clone, Copy)]
pub(crate) struct FrameOptions {
    pub(crate) variant: Variant,
    /// `None` leaves them to be found.
    pub(crate) symbols: Option<Symbols>,
    /// At least 2.
    pub(crate) most_frames: u64,
}

/// Counts the output since the last board, or since the start.
#[derive(Default)]
struct Patience {
    lines: usize,
    bytes: usize,
    longest: usize,
}

impl Patience {
    /// Counts a line, and says whether it is time to give up on a board.
    fn runs_out(&mut self, line: &Line) -> bool {
        self.lines += 1;
        self.bytes += line.text.len();
        self.longest = self.longest.max(line.text.len());
        // Long lines may be the rows of a board that is just as tall.
        self.lines > 4000 + 4 * self.longest || self.bytes > 96 << 20
    }
}

/// Reads no further than it has to, so that an endless output ends.
pub(crate) fn judge_frames(
    name: String,
    input: impl BufRead,
    options: FrameOptions,
) -> io::Result<Judged> {
    let (mut lines, stepper) = (Lines::new(input, options.variant), Stepper::new());
    let (sample, layout) = learn_layout(&mut lines, options, &stepper)?;
    let Some(layout) = layout else {
        return Ok(Judged::new(name, Tally::new(0), Some(Trouble::judge(NO_BOARDS))));
    };
    let rest = std::iter::from_fn(|| lines.next().transpose());
    let all_lines = sample.into_iter().map(Ok).chain(rest);
    record(name, all_lines, layout, options.most_frames)?.judge(options.variant, &stepper)
}

/// Reads more and more lines until they show a layout. Gives those lines too.
fn learn_layout(
    lines: &mut Lines<impl BufRead>,
    options: FrameOptions,
    stepper: &Stepper,
) -> io::Result<(Vec<Line>, Option<Layout>)> {
    let FrameOptions { variant, symbols, most_frames } = options;
    let (mut read, mut patience, mut next_try) = (Vec::new(), Patience::default(), 8);
    loop {
        let line = lines.next()?;
        let is_whole = line.is_none();
        let is_last_try = line.as_ref().is_none_or(|line| patience.runs_out(line));
        read.extend(line);
        if read.len() < next_try && !is_last_try {
            continue;
        }
        next_try = 2 * read.len();
        let reading = Sample { lines: &read, is_whole, variant, symbols, stepper }.best_reading();
        if is_last_try || reading.as_ref().is_some_and(|reading| reading.is_settled(most_frames)) {
            return Ok((read, reading.map(|reading| reading.layout)));
        }
    }
}

/// Cuts the lines into frames, until something odd comes after one.
fn record(
    name: String,
    lines: impl Iterator<Item = io::Result<Line>>,
    layout: Layout,
    most_frames: u64,
) -> io::Result<Output> {
    let (mut cutter, mut patience) = (Cutter::new(&layout), Patience::default());
    let mut output = Output::new(name, layout.clone());
    let mut is_whole = true;
    for line in lines {
        let line = line?;
        output.lines += u64::from(!line.is_break() && !line.text.is_empty());
        match cutter.push(&line) {
            Some(Piece::Frame(number, board)) => {
                output.film.push(number, &board)?;
                patience = Patience::default();
            }
            Some(Piece::Odd(_)) if output.film.len() == 0 => output.has_odd_start = true,
            Some(Piece::Odd(number)) => output.odd_line = Some(number),
            None => {}
        }
        if output.odd_line.is_some() || output.film.len() == most_frames || patience.runs_out(&line)
        {
            is_whole = false;
            break;
        }
    }
    if is_whole && let Some(Piece::Frame(number, board)) = cutter.finish() {
        output.film.push(number, &board)?;
    }
    Ok(Output { first_texts: cutter.into_first_texts(), ..output })
}
