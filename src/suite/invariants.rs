//! What must hold for any input at all. The fuzz targets and the property tests both call this.

use std::sync::Arc;

use super::entry::Entry;
use super::{MAX_CASES, build, yaml};
use crate::board::Answer;
use crate::board::Board;
use crate::board::format::{self, Format};

/// Reads `bytes` as a board file and as a program's output.
pub fn boards(bytes: &[u8]) {
    for name in ["x.rle", "x.cells"] {
        if let Err(error) = format::read_bytes(Default::default(), bytes, name) {
            assert_is_showable(&error.to_string(), name);
        }
    }
    let file = format::read_bytes(Default::default(), bytes, "x");
    let mut size = (1 + bytes.len() % 3, 1 + bytes.len() / 3 % 3);
    match &file {
        Ok(board) if board.cells().len() <= 1 << 12 => {
            size = board.size();
            assert_round_trips(board);
        }
        Ok(_) => {}
        Err(error) => assert_is_showable(&error.to_string(), "x"),
    }
    let (strict, last) = (
        format::read_output(Default::default(), bytes, size),
        format::last_board(Default::default(), bytes, size),
    );
    if let (Answer::Board(output), Ok(file)) = (&strict, &file) {
        assert_eq!(output, file, "one text has two readings");
    }
    for output in [&strict, &last] {
        match output {
            Answer::Board(board) => assert!(board.cells().iter().all(|&cell| cell <= 1)),
            Answer::Marked(marked) => assert!(marked.first_stray().is_some()),
            Answer::Cells(_) => panic!("a board was read as cells of the plane"),
            Answer::Failed(_, why) => assert!(why.len() < 500 && !why.contains(char::is_control)),
        }
    }
    let among = format::boards_among_text(bytes, size);
    if let (Answer::Board(last), false) = (&last, last == strict) {
        assert_eq!(among.last(), Some(last));
    }
}

/// Every format gives the board back, as a file, as an output and as the last of other text.
pub(crate) fn assert_round_trips(board: &Board) {
    let answer = Answer::Board(board.clone());
    for format in Format::ALL {
        let text = format::write(Default::default(), board, format);
        assert!(text.ends_with('\n'));
        assert_eq!(&text.parse::<Board>().unwrap(), board, "{text}");
        for size in [board.size(), (1, 1), (3, 3)] {
            assert_eq!(
                format::read_output(Default::default(), text.as_bytes(), size),
                answer,
                "{text}"
            );
        }
        let noisy = format!("working\n{text}finished at last\n");
        assert_eq!(
            format::last_board(Default::default(), noisy.as_bytes(), board.size()),
            answer,
            "{text}"
        );
    }
}

/// Reads `bytes` as a case file, in which every `file` is a blinker, and makes a few of its cases.
pub fn case_file(bytes: &[u8]) {
    let source = format::decode_saved(bytes);
    let show = |fault: format::BadText| {
        assert_is_showable(&fault.in_file("x", &source).to_string(), "x");
    };
    for (place, spec) in yaml::parse(&source).map_err(show).unwrap_or_default().entries {
        let blinker =
            |_: &str| Ok(Arc::new(format::Pattern::Cells(Board::from_fn(1, 3, |_, _| true))));
        match build::boards(&spec, Default::default(), blinker) {
            Ok(boards) => make_some(&Entry::new("x", &spec.name, Vec::new(), boards)),
            Err(problem) => show(problem.locate(&source, place)),
        }
    }
}

fn make_some(entry: &Entry) {
    assert!(entry.len() > 0);
    if entry.len() <= MAX_CASES && entry.most_cells() / entry.len() <= 1 << 12 {
        let last = (entry.len() <= 100).then(|| entry.case(entry.len() - 1));
        for case in entry.cases().take(2).chain(last.flatten()) {
            assert!(case.id.to_string().starts_with(entry.id()));
            assert!(case.board.cells().iter().all(|&cell| cell <= 1));
        }
    }
}

fn assert_is_showable(error: &str, name: &str) {
    assert!(error.starts_with(&format!("{name}:")), "{error}");
    assert!(error.len() < 4000, "{error}");
    assert!(!error.contains(|c: char| c.is_control() && c != '\n'), "{error:?}");
}
