//! Every answer of a run, kept so that a diagnosis can be checked against them all.
//!
//! Only the answers of failures are written down, and to a nameless file once they are many. The
//! boards need no record, since the suite yields the same ones again. Cases of several steps are
//! left out, since a diagnosis is about one step.

use std::io::{self, BufRead, BufReader, BufWriter, Seek, Write};

use tempfile::SpooledTempFile;

use super::grade;
use crate::board::{Answer, Board};
use crate::candidate::Reply;
use crate::outcome::Failure;
use crate::suite::Suite;
use crate::trouble::Fault;

const IN_MEMORY: usize = 2 << 20;
const MOST_BYTES: usize = 512 << 20;
const MOST_SAMPLED: usize = 64;

/// A failure's index and age, its answer, and what it printed if that could not be read.
type Written = (u64, usize, Answer, String);

/// The failures of one candidate.
pub(crate) struct Record {
    /// `None` once a failure could not be written.
    file: Option<BufWriter<SpooledTempFile>>,
    bytes: usize,
    failures: usize,
    /// Every `stride`-th failure, in full. The stride doubles whenever the sample is full.
    sample: Vec<Failure>,
    stride: usize,
    always_suggests_another_contract: bool,
}

impl Record {
    pub(crate) fn new() -> Self {
        Self {
            file: Some(BufWriter::new(SpooledTempFile::new(IN_MEMORY))),
            bytes: 0,
            failures: 0,
            sample: Vec::new(),
            stride: 1,
            always_suggests_another_contract: true,
        }
    }

    pub(super) fn add(&mut self, failure: &Failure) {
        if failure.among.is_some() {
            return;
        }
        self.always_suggests_another_contract &= failure.contract_advice.is_some();
        if self.failures.is_multiple_of(self.stride) && failure.board.is_legal() {
            self.sample.push(failure.clone());
        }
        self.failures += 1;
        if self.sample.len() == MOST_SAMPLED {
            self.sample = self.sample.drain(..).step_by(2).collect();
            self.stride *= 2;
        }

        let Some(file) = &mut self.file else { return };
        let is_unreadable = matches!(failure.answer, Answer::Failed(Fault::Unreadable, _));
        let printed = if is_unreadable { &*failure.printed } else { "" };
        let entry = (failure.index, failure.age, &failure.answer, printed);
        let written = postcard::to_stdvec(&entry).map_err(io::Error::other).and_then(|bytes| {
            self.bytes += bytes.len();
            file.write_all(&(bytes.len() as u32).to_le_bytes())?;
            file.write_all(&bytes)
        });
        if written.is_err() || self.bytes > MOST_BYTES {
            self.file = None;
        }
    }

    /// Some failures on boards of legal size, spread over the whole run.
    pub(crate) fn sample(&self) -> &[Failure] {
        &self.sample
    }

    /// Whether every failure would have passed under another contract.
    pub(crate) fn always_suggests_another_contract(&self) -> bool {
        self.always_suggests_another_contract
    }

    /// The boards of the first `cases` cases, each with its failure. Without `with_passes`, only
    /// those that failed. It is an error if the record is not whole.
    pub(crate) fn replay<'a>(
        &'a mut self,
        suite: &'a Suite,
        cases: u64,
        with_passes: bool,
    ) -> io::Result<impl Iterator<Item = io::Result<(Board, Option<Failure>)>> + 'a> {
        let file = self.file.as_mut().ok_or(io::ErrorKind::StorageFull)?;
        file.rewind()?;
        let mut reader = BufReader::new(file.get_mut());
        let mut next = read_entry(&mut reader)?;
        let single_steps = (0..cases).zip(suite.cases()).filter(|(_, case)| case.steps == 1);
        Ok(single_steps.filter_map(move |(index, case)| {
            let Some((_, age, answer, printed)) = next.take_if(|entry| entry.0 == index) else {
                return with_passes.then_some(Ok((case.board, None)));
            };
            let failure = grade(suite.variant(), &case.board, Reply { printed, ..answer.into() })
                .map(|failure| Failure { index, age, ..failure });
            Some(read_entry(&mut reader).map(|entry| {
                next = entry;
                (case.board, failure)
            }))
        }))
    }
}

fn read_entry(reader: &mut impl BufRead) -> io::Result<Option<Written>> {
    if reader.fill_buf()?.is_empty() {
        return Ok(None);
    }
    let mut length = [0; 4];
    reader.read_exact(&mut length)?;
    let mut bytes = vec![0; u32::from_le_bytes(length) as usize];
    reader.read_exact(&mut bytes)?;
    postcard::from_bytes(&bytes).map(Some).map_err(io::Error::other)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_replay_gives_each_failure_in_its_place_and_the_sample_spans_the_run() {
        let suite = Suite::of_boards((0..600).map(|index| Board::dead(1 + index % 3, 2)).collect());
        let (wrong, mut record) = (Answer::Board(Board::dead(1, 1)), Record::new());
        for (index, case) in (0..).zip(suite.cases()).filter(|(_, case)| case.board.rows() == 2) {
            let failure = grade(suite.variant(), &case.board, wrong.clone().into()).unwrap();
            record.add(&Failure { index, ..failure });
        }
        for (with_passes, count) in [(false, 200), (true, 600)] {
            let replay = record.replay(&suite, 600, with_passes).unwrap();
            let trials: Vec<_> = replay.map(Result::unwrap).collect();
            assert_eq!(trials.len(), count);
            for (board, failure) in trials {
                let answer = failure.map(|failure| failure.answer);
                assert_eq!(answer.as_ref(), (board.rows() == 2).then_some(&wrong));
            }
        }
        let sampled: Vec<_> = record.sample().iter().map(|failure| failure.index).collect();
        assert_eq!(sampled, Vec::from_iter((1..600).step_by(12)));
    }
}
