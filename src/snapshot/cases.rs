//! The snapshot of a case file: its boards, and the oracle's answers to them.

use std::collections::HashMap;
use std::fmt::Write;

use sha2::{Digest, Sha256};

use super::candidate::variant_lines;
use super::name::file_name;
use crate::board::Board;
use crate::suite::{Edition, Entry, Suite};
use crate::text;

/// A named entry is drawn if it has at most this many cases, and no board beyond 25 x 25.
const MOST_DRAWN: u64 = 32;

pub(super) struct CaseFile {
    /// The file's name without `.snap`.
    pub(super) name: String,
    pub(super) source: String,
    pub(super) edition: Edition,
    pub(super) body: String,
}

/// One for each case file, with the oracle's answers.
pub(super) fn of_suite(suite: &Suite) -> Vec<CaseFile> {
    let mut snapshots: Vec<CaseFile> = Vec::new();
    let mut places = HashMap::new();
    for entry in suite.entries() {
        let place = *places.entry(entry.file()).or_insert_with(|| {
            snapshots.push(CaseFile {
                name: file_name("cases", entry.file()),
                source: entry.file().into(),
                edition: entry.edition(),
                body: variant_lines(suite.variant()),
            });
            snapshots.len() - 1
        });
        let is_drawn = entry.is_named()
            && entry.len() <= MOST_DRAWN
            && entry.cases().all(|case| case.board.is_legal());
        snapshots[place].body +=
            &if is_drawn { drawn(suite, entry) } else { digested(suite, entry) };
    }
    snapshots
}

fn drawn(suite: &Suite, entry: &Entry) -> String {
    let art =
        |row: &[u8]| row.iter().map(|&cell| if cell == 1 { '#' } else { '.' }).collect::<String>();
    let mut out = String::new();
    for case in entry.cases() {
        let _ = writeln!(out, "{}{}", text::one_line(&case.id.to_string()), steps_line(entry));
        let (board, answer) = suite.with_answer(&case);
        for (index, (now, next)) in board.each_row().zip(answer.each_row()).enumerate() {
            let _ = writeln!(
                out,
                "  {}  {}  {}",
                art(now),
                if index == 0 { "->" } else { "  " },
                art(next)
            );
        }
        out.push('\n');
    }
    out
}

fn digested(suite: &Suite, entry: &Entry) -> String {
    let (mut boards, mut answers) = (Sha256::new(), Sha256::new());
    let add = |hash: &mut Sha256, board: &Board| {
        hash.update(format!("{} {}\n", board.rows(), board.cols()));
        hash.update(board.cells());
    };
    for case in entry.cases() {
        add(&mut boards, &case.board);
        add(&mut answers, &suite.with_answer(&case).1);
    }
    let [boards, answers] = [boards, answers].map(|hash| text::hex(&hash.finalize()[..16]));
    format!(
        "{}{}\n  cases: {}\n  boards: {boards}\n  answers: {answers}\n\n",
        text::one_line(entry.id()),
        steps_line(entry),
        entry.len()
    )
}

/// Nothing for one step, so that snapshots from before there were more still match.
fn steps_line(entry: &Entry) -> String {
    match entry.steps() {
        1 => String::new(),
        steps => format!("\n  steps: {steps}"),
    }
}
