//! What the judge and a driver say to each other.
//!
//! On descriptor 3 the driver reads requests: a letter (`s` step, `t` time, `m` memory), the rows
//! and columns as little-endian 32-bit numbers, and a byte per cell. On descriptor 4 it writes
//! lines of tab-separated fields, in which `\x1f` stands for a line end:
//!
//! | Line | Meaning |
//! | --- | --- |
//! | `hello` | The driver runs, so what goes wrong from now on is the solution's doing |
//! | `lacks WHY` | This machine lacks a package that the flags, the file or this call needs |
//! | `stand-in NAME` | The step has used a stand-in. It is sent at most once, and never in a search |
//! | `ready [WARNING]` | The solution is loaded |
//! | `absent WHY` | The function does not exist once the file has run |
//! | `unfit WHY` | The function cannot be called with one board |
//! | `answer ARGUMENT RETURNED FIGURE HELD` | The results of a call, and a gauge's reading |
//! | `error SUMMARY TRACE` | The call threw |
//! | `unset SUMMARY TRACE` | The call threw on a name whose top-level statement had failed |
//! | `memory SUMMARY TRACE` | The call could not get memory |
//! | `strict WARNING` | The call failed a check that LeetCode does not make, so a lenient build is needed |
//!
//! A result is empty for nothing, `!WHAT` for something that is no list of rows, or its cells
//! with `/` after each row. A cell is `0`, `1`, `f` or `t` for a boolean, or any other `<VALUE>`.
//! `LJ_STAND_INS`, as `told` or `quiet`, asks for stand-ins.
//! `LJ_GAUGE=space` in the environment announces `m` requests before the solution is loaded.
//!
//! On the unbounded plane the letter is `c`, and each row holds one live cell as two 64-bit numbers.
//! The result is then a JSON list of pairs.
//!
//! In a search for a fix, the letter can be `w`, which gets no reply. Its one row holds the fuel, as
//! a 32-bit number, and then a setting for each switch. Passing a switch uses fuel, and a call that
//! has none left is an `error`.

use super::contract::no_board;
use crate::board::{Answer, Board, Marked, format};
use crate::candidate::{Gauge, Reading};
use crate::text;

pub(super) enum Message {
    Hello,
    Ready { warning: String },
    Lacks(String),
    StandIn(String),
    Unfit(String),
    Absent(String),
    TooStrict(String),
    Answer { argument: Answer, returned: Option<Answer>, booleans: [bool; 2], reading: Reading },
    Error { summary: String, trace: String, no_memory: bool, is_unset: bool },
    Garbled,
}

pub(super) fn request(board: &Board, gauge: Option<Gauge>) -> Vec<u8> {
    if board.is_on_plane() {
        let cells = board.live_cells();
        let header = [cells.len() as u32, 16].into_iter().flat_map(u32::to_le_bytes);
        let numbers = cells.into_iter().flat_map(<[i64; 2]>::from).flat_map(i64::to_le_bytes);
        return [b'c'].into_iter().chain(header).chain(numbers).collect();
    }
    let letter = match gauge {
        None => b's',
        Some(Gauge::Time) => b't',
        Some(Gauge::Space) => b'm',
    };
    let [rows, cols] = [board.rows(), board.cols()].map(|side| (side as u32).to_le_bytes());
    [&[letter][..], &rows, &cols, board.cells()].concat()
}

/// Sets the switches for the boards that follow.
pub(super) fn switches(fuel: u32, settings: &[u8]) -> Vec<u8> {
    let length = 4 + settings.len() as u32;
    [b"w", &1u32.to_le_bytes()[..], &length.to_le_bytes(), &fuel.to_le_bytes(), settings].concat()
}

pub(super) fn parse(line: &[u8]) -> Message {
    let line = String::from_utf8_lossy(line);
    let text = |field: &str| field.replace('\x1f', "\n");
    match line.split('\t').collect::<Vec<_>>()[..] {
        ["hello"] => Message::Hello,
        ["ready"] => Message::Ready { warning: String::new() },
        ["ready", warning] => Message::Ready { warning: text(warning) },
        ["lacks", why] => Message::Lacks(text(why)),
        ["stand-in", name] => Message::StandIn(text(name)),
        ["absent", why] => Message::Absent(text(why)),
        ["strict", warning] => Message::TooStrict(text(warning)),
        ["unfit", why] => Message::Unfit(text(why)),
        [kind @ ("error" | "memory" | "unset"), summary, trace] => Message::Error {
            summary: text(summary),
            trace: text(trace),
            no_memory: kind == "memory",
            is_unset: kind == "unset",
        },
        ["answer", argument, returned, figure, held] => {
            let (Ok(figure), Ok(held)) = (figure.parse(), held.parse()) else {
                return Message::Garbled;
            };
            let has_returned = !returned.is_empty();
            let (argument, returned) = (result(argument, false), result(returned, true));
            Message::Answer {
                argument: argument.0,
                returned: has_returned.then_some(returned.0),
                booleans: [argument.1, returned.1],
                reading: Reading { figure, held },
            }
        }
        _ => Message::Garbled,
    }
}

/// The answer in a field, and whether it has booleans.
fn result(field: &str, returned: bool) -> (Answer, bool) {
    let mut booleans = false;
    let answer = match field.strip_prefix('!') {
        Some(what) => Err(text::clip(what, 100).into_owned()),
        None if field.is_empty() => Err("nothing".into()),
        None if field.starts_with('[') => Ok(format::read_answered_pairs(field.as_bytes())),
        None => plain(field).map_or_else(|| mixed(field, &mut booleans), Ok),
    };
    (answer.unwrap_or_else(|what| no_board(returned, &what)), booleans)
}

/// The usual case, a rectangle of 0 and 1, read quickly.
fn plain(field: &str) -> Option<Answer> {
    let cols = field.find('/').filter(|&cols| cols > 0)?;
    let mut cells = Vec::with_capacity(field.len());
    for row in field.as_bytes().chunks(cols + 1) {
        let row = row.strip_suffix(b"/").filter(|row| row.len() == cols)?;
        cells.extend(row.iter().map(|digit| digit ^ b'0'));
    }
    let is_binary = cells.iter().fold(0, |all, cell| all | cell) <= 1;
    is_binary.then(|| Answer::Board(Board::from_cells(cells.len() / cols, cols, cells)))
}

fn mixed(field: &str, booleans: &mut bool) -> Result<Answer, String> {
    let garbled = || "something that cannot be read".to_owned();
    let (mut rest, mut row, mut marked) = (field, Vec::new(), None);
    while let Some(first) = rest.chars().next() {
        rest = &rest[first.len_utf8()..];
        *booleans |= matches!(first, 'f' | 't');
        match first {
            '0' | 'f' => row.push("0"),
            '1' | 't' => row.push("1"),
            '<' => {
                let value;
                (value, rest) = rest.split_once('>').ok_or_else(garbled)?;
                // The driver said that it is no number, whatever it prints as.
                row.push(if matches!(value, "0" | "1") { "?" } else { value });
            }
            '/' if row.is_empty() => return Err("a list with an empty row".into()),
            '/' => {
                let marked = marked.get_or_insert_with(|| Marked::new(row.len()));
                let (rows, cols) = marked.size();
                if row.len() != cols {
                    return Err(format!(
                        "ragged rows: row {rows} has {}, and row 0 has {cols}",
                        text::count(row.len() as u64, "cell")
                    ));
                }
                row.drain(..).for_each(|value| marked.push(value));
            }
            _ => return Err(garbled()),
        }
    }
    let marked = marked.filter(|_| row.is_empty()).ok_or_else(garbled)?;
    Ok(marked.into_board().map_or_else(Answer::Marked, Answer::Board))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn only_a_whole_rectangle_of_cells_is_a_board() {
        let board = Answer::Board("[[0,1],[1,0]]".parse().unwrap());
        assert_eq!(result("01/10/", false), (board.clone(), false));
        assert_eq!(result("ft/10/", false), (board, true));
        for marked in ["0<2>/10/", "0<1>/10/", "0<a/b>/10/"] {
            assert!(matches!(result(marked, false).0, Answer::Marked(_)), "{marked}");
        }
        for broken in ["", "/", "01/1/", "01/10", "01/10/1", "0/1/0//", "02/10/", "0<2/", "!None"] {
            assert!(matches!(result(broken, false).0, Answer::Failed(..)), "{broken}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn the_quick_reading_agrees_with_the_full_one(field in "[01/]{0,12}|[01/tf<>é]{0,12}") {
            if let Some(quick) = plain(&field) {
                prop_assert_eq!(Ok(quick), mixed(&field, &mut false));
            } else if let Ok(Answer::Board(_)) = mixed(&field, &mut false) {
                prop_assert!(field.contains(['t', 'f']));
            }
        }
    }
}
