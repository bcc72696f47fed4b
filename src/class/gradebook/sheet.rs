//! A CSV file whose cells can be changed while every other byte stays as it is.

use std::collections::BTreeMap;
use std::ops::Range;

use csv_core::{ReadFieldResult, ReaderBuilder};
use encoding_rs::UTF_16LE;

pub(super) struct Sheet {
    /// The file, but in UTF-8 if it came in UTF-16.
    bytes: Vec<u8>,
    is_utf16: bool,
    pub(super) delimiter: u8,
    pub(super) rows: Vec<Row>,
}

#[derive(Default)]
pub(super) struct Row {
    pub(super) cells: Vec<String>,
    /// Where each cell is written, with its quotes.
    spans: Vec<Range<usize>>,
}

impl Row {
    /// A cell that is missing is empty.
    pub(super) fn get(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    /// The column whose cell in this row is `title`.
    pub(super) fn column(&self, title: &str) -> Option<usize> {
        self.cells.iter().position(|cell| cell.eq_ignore_ascii_case(title))
    }
}

impl Sheet {
    pub(super) fn new(file: &[u8], delimiter: u8) -> Self {
        // Blackboard's default export is UTF-16.
        let is_utf16 = file.starts_with(b"\xff\xfe");
        let bytes: Vec<u8> = match is_utf16 {
            true => UTF_16LE.decode_without_bom_handling(file).0.into_owned().into(),
            false => file.into(),
        };
        let mut reader = ReaderBuilder::new().delimiter(delimiter).build();
        let mut rows = Vec::new();
        let mut row = Row::default();
        // The cell that is being read lies at `start..at`. Unquoted, it is `text[..length]`.
        let mut start = 0;
        let mut at = 0;
        let mut text = vec![0; bytes.len() + 1];
        let mut length = 0;
        loop {
            let (result, read, written) = reader.read_field(&bytes[at..], &mut text[length..]);
            at += read;
            length += written;
            match result {
                ReadFieldResult::Field { record_end } => {
                    // It has read the delimiter or line end too, unless the file ended first.
                    row.spans.push(start..at - usize::from(read > 0));
                    row.cells.push(String::from_utf8_lossy(&text[..length]).trim().into());
                    start = at;
                    length = 0;
                    if record_end {
                        rows.push(std::mem::take(&mut row));
                    }
                }
                ReadFieldResult::InputEmpty | ReadFieldResult::OutputFull => {}
                ReadFieldResult::End => return Self { bytes, is_utf16, delimiter, rows },
            }
        }
    }

    /// The line of the file where a row ends, from 1.
    pub(super) fn line(&self, row: usize) -> usize {
        let end = self.rows[row].spans.last().map_or(0, |span| span.end);
        1 + self.bytes[..end].iter().filter(|&&byte| byte == b'\n').count()
    }

    /// The file with these numbers in one column, by row.
    pub(super) fn with(&self, column: usize, numbers: &BTreeMap<usize, String>) -> Vec<u8> {
        let mut file = Vec::new();
        let mut copied = 0;
        for (&row, number) in numbers {
            let span = &self.rows[row].spans[column];
            let quote = if number.contains(char::from(self.delimiter)) { "\"" } else { "" };
            file.extend(&self.bytes[copied..span.start]);
            file.extend(format!("{quote}{number}{quote}").bytes());
            copied = span.end;
        }
        file.extend(&self.bytes[copied..]);
        match self.is_utf16 {
            true => {
                String::from_utf8_lossy(&file).encode_utf16().flat_map(u16::to_le_bytes).collect()
            }
            false => file,
        }
    }
}
