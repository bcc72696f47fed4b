//! Every answer of a run, kept in flat memory so that a diagnosis can be held against them all.
//!
//! Only failures are written, and to a nameless file once they are many. Passes need no record,
//! since the suite yields the same boards again.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, BufReader, BufWriter, Read, Seek, Write};

use serde::{Deserialize, Serialize};
use tempfile::SpooledTempFile;

use crate::board::Answer;
use crate::board::{Board, Marked};
use crate::outcome::Failure;
use crate::strategy::oracle;
use crate::suite::Suite;

const IN_MEMORY: usize = 2 << 20;
const MOST_BYTES: usize = 512 << 20;

/// What came back for one board, right or wrong.
#[derive(Clone)]
pub(crate) struct Observation {
    pub(crate) board: Board,
    pub(crate) expected: Board,
    pub(crate) seen: Seen,
    pub(crate) right_elsewhere: bool,
}

#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Seen {
    Board(#[serde(with = "cells")] Board),
    Marked(Marked),
    /// A hash of output that draws some board among other text.
    Text(u64),
    /// A hash of why there is no answer.
    Nothing(u64),
}

impl Observation {
    pub(crate) fn of_pass(board: Board) -> Self {
        let expected = oracle(&board);
        Self { seen: Seen::Board(expected.clone()), board, expected, right_elsewhere: false }
    }

    pub(crate) fn of_failure(failure: &Failure) -> Self {
        Self {
            board: failure.board.clone(),
            expected: failure.expected.clone(),
            seen: Seen::of(failure),
            right_elsewhere: failure.right_elsewhere,
        }
    }

    /// The board that came back, if it has the right size.
    pub(crate) fn actual(&self) -> Option<&Board> {
        match &self.seen {
            Seen::Board(board) if board.size() == self.board.size() => Some(board),
            _ => None,
        }
    }

    pub(crate) fn passed(&self) -> bool {
        self.actual() == Some(&self.expected)
    }
}

impl Seen {
    fn of(failure: &Failure) -> Self {
        let hash = |text: &str| {
            let mut hasher = DefaultHasher::new();
            text.hash(&mut hasher);
            hasher.finish()
        };
        let is_row = |line: &str| {
            line.contains("[[")
                || (line.trim().len() > 1 && line.chars().all(|c| "01.#*oOxX[], \t\r".contains(c)))
        };
        match &failure.answer {
            Answer::Board(board) => Self::Board(board.clone()),
            Answer::Marked(marked) => Self::Marked(marked.clone()),
            Answer::Failed(crate::trouble::Fault::Unreadable, _)
                if failure.printed.lines().any(is_row) =>
            {
                Self::Text(hash(&failure.printed))
            }
            Answer::Failed(_, why) => Self::Nothing(hash(why)),
        }
    }
}

/// The failures of one candidate. With none left, some could not be written.
pub(crate) struct Record {
    file: Option<BufWriter<SpooledTempFile>>,
    bytes: usize,
}

impl Record {
    pub(crate) fn new() -> Self {
        Self { file: Some(BufWriter::new(SpooledTempFile::new(IN_MEMORY))), bytes: 0 }
    }

    pub(super) fn add(&mut self, failure: &Failure) {
        let Some(file) = &mut self.file else { return };
        let entry = (failure.index, Seen::of(failure), failure.right_elsewhere);
        let written = postcard::to_stdvec(&entry).map_err(io::Error::other).and_then(|bytes| {
            self.bytes += bytes.len();
            file.write_all(&(bytes.len() as u32).to_le_bytes())?;
            file.write_all(&bytes)
        });
        if written.is_err() || self.bytes > MOST_BYTES {
            self.file = None;
        }
    }

    /// Whether `test` holds for the first `cases` cases, or for the failures among them.
    /// It is false if the record is not whole.
    pub(crate) fn all(
        &mut self,
        suite: &Suite,
        cases: u64,
        with_passes: bool,
        mut test: impl FnMut(Observation) -> bool,
    ) -> bool {
        let Some(file) = &mut self.file else { return false };
        let mut replay = || -> io::Result<bool> {
            file.rewind()?;
            let mut reader = BufReader::new(file.get_mut());
            let mut next = read_entry(&mut reader)?;
            for (index, case) in (0..cases).zip(suite.cases()) {
                let observation = match next.take_if(|entry| entry.0 == index) {
                    Some((_, seen, right_elsewhere)) => {
                        next = read_entry(&mut reader)?;
                        Observation { seen, right_elsewhere, ..Observation::of_pass(case.board) }
                    }
                    None if with_passes => Observation::of_pass(case.board),
                    None => continue,
                };
                if !test(observation) {
                    return Ok(false);
                }
            }
            Ok(true)
        };
        replay().unwrap_or(false)
    }
}

fn read_entry(reader: &mut impl Read) -> io::Result<Option<(u64, Seen, bool)>> {
    let mut length = [0; 4];
    match reader.read_exact(&mut length) {
        Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => return Ok(None),
        result => result?,
    }
    let mut bytes = vec![0; u32::from_le_bytes(length) as usize];
    reader.read_exact(&mut bytes)?;
    postcard::from_bytes(&bytes).map(Some).map_err(io::Error::other)
}

/// `Board` is public, and a serialised form of its own would be one more promise to keep.
mod cells {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use crate::board::Board;

    pub(super) fn serialize<S: Serializer>(
        board: &Board,
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        (board.size(), board.cells()).serialize(serializer)
    }

    pub(super) fn deserialize<'de, D: Deserializer<'de>>(
        deserializer: D,
    ) -> Result<Board, D::Error> {
        let ((rows, cols), cells) = Deserialize::deserialize(deserializer)?;
        Ok(Board::from_cells(rows, cols, cells))
    }
}
