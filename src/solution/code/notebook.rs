//! The code cells of a Jupyter notebook, and the way back from them to its JSON.

use serde::Deserialize;
use serde_json::value::RawValue;

use super::ipython::as_python;
use super::{Patched, Span, Splice};

/// The line after each cell. As part of the text, it keeps the cells apart after an edit too.
const CELL_END: &str = "# (end of cell)\n";

/// The parts of a text that are parsed by themselves: a notebook's cells, or else all of it.
pub(crate) fn cells(text: &str) -> impl Iterator<Item = Span> {
    text.split(CELL_END).map(move |cell| {
        let start = cell.as_ptr().addr() - text.as_ptr().addr();
        start..start + cell.len()
    })
}

pub(super) struct Notebook {
    /// Each code cell's number among all cells, and where it starts in the code.
    cells: Vec<(usize, usize)>,
    strings: Vec<JsonString>,
}

/// One string of a cell's source. Jupyter saves one for each line.
struct JsonString {
    value: String,
    /// Where it is in the file, and where it starts in the code.
    in_file: Span,
    start: usize,
}

#[derive(Deserialize)]
struct File<'a> {
    #[serde(borrow)]
    cells: Vec<Cell<'a>>,
}

#[derive(Deserialize)]
struct Cell<'a> {
    cell_type: String,
    #[serde(borrow)]
    source: &'a RawValue,
}

impl Notebook {
    /// Gives the code too: the code cells in order.
    pub(super) fn read(saved: &str) -> serde_json::Result<(String, Self)> {
        let file: File<'_> = serde_json::from_str(saved.trim_start_matches('\u{feff}'))?;
        let (mut code, mut cells, mut strings) = (String::new(), Vec::new(), Vec::new());
        for (number, cell) in (1..).zip(file.cells).filter(|(_, cell)| cell.cell_type == "code") {
            let (start, mut source) = (code.len(), String::new());
            for raw in serde_json::from_str(cell.source.get()).unwrap_or(vec![cell.source]) {
                let value: String = serde_json::from_str(raw.get())?;
                let at = raw.get().as_ptr().addr() - saved.as_ptr().addr();
                let (in_file, start) = (at..at + raw.get().len(), start + source.len());
                source += &value;
                strings.push(JsonString { value, in_file, start });
            }
            cells.push((number, start));
            code.extend([&as_python(&source), "\n", CELL_END]);
        }
        Ok((code, Self { cells, strings }))
    }

    /// The number and the start of the cell that an offset of the code is in.
    pub(super) fn cell_at(&self, at: usize) -> Option<(usize, usize)> {
        self.cells.iter().rfind(|(_, start)| *start <= at).copied()
    }

    /// Splices of the code as splices of the file.
    pub(super) fn in_file(&self, splices: &[Splice]) -> Vec<Splice> {
        let rewrite = |(index, string): (usize, &JsonString)| {
            let next = self.strings.get(index + 1).map_or(usize::MAX, |next| next.start);
            let within = |at: usize| at.saturating_sub(string.start).min(string.value.len());
            // A splice that spans several strings puts its text in the first.
            let own = splices.iter().map(|Splice { span, text }| {
                let text = if (string.start..next).contains(&span.start) { text } else { "" };
                Splice::replace(&(within(span.start)..within(span.end)), text)
            });
            let value = Patched::new(&string.value, own).text;
            (value != string.value).then(|| {
                Splice::replace(&string.in_file, serde_json::Value::from(value).to_string())
            })
        };
        self.strings.iter().enumerate().filter_map(rewrite).collect()
    }
}
