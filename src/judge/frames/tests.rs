//! Outputs in the styles of real programs, right and wrong.

use super::*;
use crate::board::Board;
use crate::outcome::Verdict::{self, Accepted, JudgeError, WrongAnswer};
use crate::rules::Edges;
use crate::strategy::{oracle, oracle_under};
use crate::suite::Random;

type Style = fn(usize, &Board) -> String;

fn rows(board: &Board, [left, dead, live, right]: [&str; 4]) -> String {
    let cells =
        |row: &[u8]| row.iter().map(|&cell| [dead, live][usize::from(cell)]).collect::<String>();
    board.each_row().map(|row| format!("{left}{}{right}\n", cells(row))).collect()
}

fn trimmed(text: &str) -> String {
    text.lines().flat_map(|line| [line.trim_end(), "\n"]).collect()
}

const ART: Style = |_, board| rows(board, ["", ".", "#", ""]) + "\n";

/// The first ones set their boards apart. The last [`COUNTED`] do not.
const STYLES: [Style; 22] = [
    ART,
    |number, board| format!("Generation {number}:\n{}", rows(board, ["", "0 ", "1 ", ""])),
    |number, board| format!("gen {number}: {board}\n"),
    |_, board| format!("{} {}\n{}", board.rows(), board.cols(), rows(board, ["", "0 ", "1 ", ""])),
    |_, board| {
        crate::board::format::write(Default::default(), board, crate::board::format::Format::Rle)
    },
    |_, board| format!("[{}]\n\n", rows(board, [" [", "0. ", "1. ", "]"]).trim()),
    |_, board| rows(board, ["[", "False, ", "True, ", "]"]) + "\n",
    |_, board| "\x1b[H\x1b[2J".to_owned() + &rows(board, ["", "░", "\x1b[32m█\x1b[0m", "\r"]),
    |_, board| "\x1bc".to_owned() + &rows(board, ["", "--", "██", ""]),
    |_, board| rows(board, ["", "⬜", "🟩", ""]) + "\n",
    |_, board| rows(board, ["", "  ", "🟩", ""]) + "=====\n",
    |_, board| rows(board, ["", "#", ".", ""]) + "\n",
    |_, board| rows(board, ["", "*", "o", ""]) + "\n\n\n",
    |_, board| rows(board, ["| ", " ", "X", " |"]) + "\n",
    |_, board| rows(board, ["", "[ ]", "[x]", ""]) + "\n",
    |number, board| {
        format!("Step {number}\n\n{}\n", trimmed(&rows(board, ["    ", "  ", "O ", ""])))
    },
    |_, board| {
        format!("{0}\n{1}{0}\n\n", "#".repeat(board.cols() + 2), rows(board, ["#", " ", "#", "#"]))
    },
    |_, board| format!("{}\n{}\n", "-".repeat(board.cols()), rows(board, ["", "-", "*", ""])),
    |_, board| {
        let text = rows(board, ["", ". ", "@ ", ""]);
        text.lines().zip(0..).map(|(line, row)| format!("{row:2} {line}\n")).collect::<String>()
            + "\n"
    },
    |_, board| rows(board, ["", "*", "#", ""]),
    |_, board| rows(board, ["", " ", "*", ""]),
    |_, board| rows(board, ["|", "   |", " * |", "\n-----"]),
];
const COUNTED: usize = 3;

fn soup(seed: u64) -> Board {
    Random::new(seed).board(11, 14, 0.4)
}

fn output(style: Style, first: Board, count: usize, step: impl Fn(&Board) -> Board) -> String {
    let boards = std::iter::successors(Some(first), |board| Some(step(board)));
    boards.take(count).enumerate().map(|(number, board)| style(number, &board)).collect()
}

fn judged_under(edges: Edges, output: &str) -> Judged {
    let variant = Variant { edges, ..Variant::default() };
    let options = FrameOptions { variant, symbols: None, most_frames: 1000 };
    judge_frames(String::new(), output.as_bytes(), options).unwrap()
}

fn judged(output: &str) -> Judged {
    judged_under(Edges::Dead, output)
}

fn cause(output: &str) -> (Verdict, Option<&'static str>) {
    let judged = judged(output);
    (judged.verdict, judged.explanation.diagnosis.map(|diagnosis| diagnosis.id))
}

fn under(rule: &str, edges: Edges) -> impl Fn(&Board) -> Board {
    let variant = Variant { rule: rule.parse().unwrap(), edges, ..Variant::default() };
    move |board| oracle_under(variant, board)
}

fn in_place(board: &Board) -> Board {
    let mut next = board.clone();
    for (row, col) in board.places() {
        let live = oracle(&next).get(row, col);
        next.set(row, col, live);
    }
    next
}

#[test]
fn a_right_program_is_accepted_in_every_style() {
    for (number, style) in STYLES.into_iter().enumerate() {
        for (seed, edges) in [(1, Edges::Dead), (2, Edges::Wrap), (3, Edges::Dead)] {
            let text = output(style, soup(seed), 20, under("B3/S23", edges));
            let judged = judged_under(edges, &format!("Welcome to Life!\n{text}Done.\n"));
            let seen = (judged.verdict, judged.tally.passed);
            assert_eq!(seen, (Accepted, 19), "style {number}, seed {seed}: {:?}", judged.message);
        }
    }
}

#[test]
fn a_right_program_is_never_blamed_however_little_it_shows() {
    let mut random = Random::new(9);
    for round in 0..5 * STYLES.len() {
        let (rows, cols) = (3 + random.below(10), 3 + random.below(14));
        let (top, left) = (random.below(rows - 2), random.below(cols - 2));
        let spot = random.board(3, 4, 0.6);
        let sparse = Board::from_fn(rows, cols, |row, col| {
            spot.get(row.wrapping_sub(top), col.wrapping_sub(left))
        });
        let first = if random.below(3) == 0 { random.board(rows, cols, 0.4) } else { sparse };
        let edges = [Edges::Dead, Edges::Wrap][random.below(2)];
        let text = output(
            STYLES[round % STYLES.len()],
            first,
            2 + random.below(14),
            under("B3/S23", edges),
        );
        let judged = judged_under(edges, &text);
        assert_ne!(judged.verdict, WrongAnswer, "{text}");
    }
}

#[test]
fn a_wrong_program_is_never_accepted_and_is_blamed_if_its_boards_are_apart() {
    let one_wrong_cell = |board: &Board| {
        let mut next = oracle(board);
        if *board == oracle(&soup(1)) {
            next.set(5, 5, !next.get(5, 5));
        }
        next
    };
    let random = |board: &Board| soup(board.population() as u64 + 100);
    let steps: [&dyn Fn(&Board) -> Board; 5] = [
        &in_place,
        &under("B3/S2", Edges::Dead),
        &under("B3/S23", Edges::Wrap),
        &one_wrong_cell,
        &random,
    ];
    for (number, style) in STYLES.into_iter().enumerate() {
        for (fault, step) in steps.iter().enumerate() {
            let verdict = judged(&output(style, soup(1), 8, step)).verdict;
            let may_pass_over = number >= STYLES.len() - COUNTED && verdict == JudgeError;
            assert!(
                verdict == WrongAnswer || may_pass_over,
                "style {number}, fault {fault}: {verdict}"
            );
        }
    }
}

/// Styles in which a line of dead cells looks like a margin, or a box like cells.
const MISLEADING: [Style; 6] = [
    |_, board| rows(board, ["", " ", "#", ""]) + "\n",
    |_, board| rows(board, ["|", "  ", "O ", "|"]) + "\n",
    |_, board| rows(board, ["", "- ", "@ ", ""]) + "\n",
    |_, board| {
        format!("┌{0}┐\n{1}└{0}┘\n", "─".repeat(board.cols()), rows(board, ["│", " ", "*", "│"]))
    },
    |_, board| {
        format!(
            "Next\n{0}\n{1}{0}\n",
            "#".repeat(board.cols() + 2),
            rows(board, ["#", " ", "*", "#"])
        )
    },
    |_, board| {
        format!(
            "Next\n{0}\n{1}{0}\n",
            "#".repeat(board.cols() + 2),
            rows(board, ["#", "*", "#", "#"])
        )
    },
];

#[test]
fn a_margin_or_a_box_leads_to_no_false_answer() {
    let without_border = |board: &Board| {
        let next = oracle(board);
        let (rows, cols) = board.size();
        Board::from_fn(rows, cols, |row, col| board.edges(row, col) == 0 && next.get(row, col))
    };
    let mut random = Random::new(27);
    let (mut accepted, mut wrong) = (0, 0);
    for round in 0..25 * MISLEADING.len() {
        let style = MISLEADING[round % MISLEADING.len()];
        let (rows, cols) = (3 + random.below(6), 3 + random.below(8));
        let density = [0.2, 0.45][random.below(2)];
        let first = random.board(rows, cols, density).with_ring();
        let count = 2 + random.below(8);
        let right = output(style, first.clone(), count, oracle);
        let verdict = judged(&right).verdict;
        assert_ne!(verdict, WrongAnswer, "{right}");
        accepted += usize::from(verdict == Accepted);
        let unstepped = output(style, first, count, without_border);
        if unstepped != right {
            assert_ne!(judged(&unstepped).verdict, Accepted, "{unstepped}");
            wrong += 1;
        }
    }
    assert!(accepted >= 50 && wrong >= 50, "{accepted} accepted, {wrong} wrong");
}

#[test]
fn the_first_wrong_generation_has_its_number_and_its_line() {
    let third = oracle(&oracle(&soup(1)));
    let step = |board: &Board| if *board == third { soup(2) } else { oracle(board) };
    let wrong = judged(&output(ART, soup(1), 8, step)).frames.unwrap().first_wrong.unwrap();
    assert_eq!((wrong.generation, wrong.line), (3, 37));
}

#[test]
fn what_fits_every_frame_is_named() {
    let of = |step: &dyn Fn(&Board) -> Board| output(ART, soup(1), 8, step);
    let offer = |text: String| judged(&text).offer.unwrap().flags;
    assert_eq!(offer(of(&under("B3/S23", Edges::Wrap))), "--edges wrap");
    assert_eq!(offer(of(&under("B36/S23", Edges::Wrap))), "--rule B36/S23 --edges wrap");
    assert_eq!(cause(&of(&|board| oracle(&oracle(board)))), (WrongAnswer, Some("frames-skipped")));
    assert_eq!(cause(&of(&Board::clone)), (WrongAnswer, Some("unchanged")));
    assert_eq!(cause(&of(&in_place)), (WrongAnswer, None));
    let twice = output(|_, board| ART(0, board).repeat(2), soup(1), 8, oracle);
    assert_eq!(cause(&twice), (WrongAnswer, Some("frames-repeated")));
    let window = output(|_, board| ART(0, &board.part(2..9, 2..12)), soup(1), 8, oracle);
    assert_eq!(cause(&window), (WrongAnswer, Some("border")));
    assert_eq!(judged_under(Edges::Ring, &window).verdict, Accepted);
    assert_eq!(judged_under(Edges::Any, &window).verdict, WrongAnswer);
}

#[test]
fn what_tells_too_little_gets_no_verdict() {
    let block = "0000\n0110\n0110\n0000".parse().unwrap();
    let right = output(ART, soup(1), 8, oracle);
    let overlaid = |_, board: &Board| {
        let mut text = ART(0, board);
        text.replace_range(4 * 15 + 3..4 * 15 + 4, "+");
        text
    };
    let grown = right.clone() + &ART(0, &soup(1).with_ring()) + "Done\n";
    for text in [
        String::new(),
        "Hello\nworld\n".repeat(50),
        ART(0, &soup(1)),
        output(ART, block, 5, oracle),
        output(ART, Board::dead(5, 5), 5, oracle),
        output(overlaid, soup(1), 8, oracle),
        output(
            |_, board| rows(board, ["", "\x1b[40m■", "\x1b[47m■", ""]) + "\n",
            soup(1),
            8,
            oracle,
        ),
        grown,
    ] {
        assert_eq!(judged(&text).verdict, JudgeError, "{text}");
    }
}

#[test]
fn a_last_board_that_is_cut_off_is_passed_over() {
    for style in [
        ART,
        STYLES[15],
        |_, board| "Next\n".to_owned() + &trimmed(&rows(board, ["", " ", "*", ""])),
        STYLES[19],
    ] {
        let text = output(style, soup(1), 5, oracle);
        for end in (0..text.len()).step_by(7) {
            let verdict = judged(&text[..end]).verdict;
            let is_short = 5 * end < 4 * text.len();
            assert!(verdict == Accepted || is_short && verdict == JudgeError, "{}", &text[..end]);
        }
    }
}

#[test]
fn the_neighbourhoods_are_counted_by_position() {
    let blinker = "000\n111\n000".parse().unwrap();
    let seen = judged(&output(ART, blinker, 5, oracle)).frames.unwrap().neighbourhoods;
    assert_eq!((seen.inside, seen.edges, seen.corners), (2, 8, 8));
}
