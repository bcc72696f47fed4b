//! The code cells of a Jupyter notebook, and the way back from them to its JSON.

use serde::Deserialize;
use serde_json::value::RawValue;

use super::{Patched, Span, Splice};
use crate::text::regex;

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
            code += &without_magics(&source);
            code.push('\n');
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

/// Turns IPython's own lines, such as those with `%` and `!`, into comments, and keeps every offset as it is.
fn without_magics(cell: &str) -> String {
    let cell = cell.replace('\r', " ");
    // After most `%%` lines, such as `%%bash`, the rest of the cell is in another language.
    if cell.starts_with("%%") && !regex!(r"^%%(time|capture|prun|writefile)").is_match(&cell) {
        return cell.bytes().map(|byte| if byte == b'\n' { '\n' } else { '#' }).collect();
    }
    // A line that continues an expression can start with `% 2` or `!= 3`.
    let cell = regex!(r"(?m)^([ \t]*)(?:%([%a-zA-Z])|!([^=]))").replace_all(&cell, "$1#$2$3");
    // Asking for help, as in `copy?`, and commands that need no `%` when they are a whole cell.
    match regex!(r"^(\?\??[\w.]+|[\w.]+\?\??|(pip|conda) [a-z].*)\s*$").is_match(&cell) {
        true => format!("#{}", &cell[1..]),
        false => cell.into_owned(),
    }
}
