//! Writes the code that turns the judge's 0 and 1 into the author's cells, and back.

use super::cells::{CellKind, Cells};
use super::storage::Storage;
use super::write::Writer;

impl Writer<'_, '_> {
    /// The author's cell for the judge's at `{r}` and `{c}`.
    pub(super) fn encoded(&self) -> String {
        let (storage, cell) = (&self.form.storage, self.pen.text("{board}[{r}][{c}]"));
        let Cells { kind, dead, live, .. } = &storage.cells;
        let is_live = format!("{cell} == 1");
        match kind {
            CellKind::Integers => self.cast(&cell, self.pen.templates.integer, storage.cell_kind()),
            CellKind::Booleans => is_live,
            CellKind::Symbols | CellKind::Enum => self.choose(
                storage.cell_kind(),
                &is_live,
                &self.as_cell(live, storage),
                &self.as_cell(dead, storage),
            ),
        }
    }

    /// One of the author's cells as one of the judge's. Any third symbol becomes -1.
    pub(super) fn decoded(&self, value: &str, storage: &Storage) -> String {
        let (templates, cells) = (self.pen.templates, &storage.cells);
        let integer = templates.integer;
        let is = |symbol: &str| match symbol.starts_with('"') {
            true => self.pen.fill(templates.is_text, &[("value", value), ("text", symbol)]),
            false if cells.kind == CellKind::Enum => {
                self.pen.fill(templates.is_choice, &[("value", value), ("text", symbol)])
            }
            false => format!("{value} == {}", self.as_cell(symbol, storage)),
        };
        match cells.kind {
            CellKind::Integers | CellKind::Booleans if !self.choices.survey.program.is_typed() => {
                value.into()
            }
            CellKind::Integers => self.cast(value, storage.cell_kind(), integer),
            CellKind::Booleans => self.choose(integer, value, "1", "0"),
            CellKind::Symbols | CellKind::Enum => {
                let otherwise = self.choose(integer, &is(&cells.dead), "0", "-1");
                self.choose(integer, &is(&cells.live), "1", &otherwise)
            }
        }
    }

    fn choose(&self, kind: &str, test: &str, yes: &str, no: &str) -> String {
        self.pen.fill(
            self.pen.templates.choose,
            &[("type", kind), ("test", test), ("yes", yes), ("no", no)],
        )
    }

    /// A number as one of the type `to`, if it is of another.
    pub(super) fn cast(&self, value: &str, from: &str, to: &str) -> String {
        let is_plain = |kind| ["", "Integer"].contains(&kind);
        match from == to || is_plain(from) || is_plain(to) {
            true => value.into(),
            false => self.pen.fill(self.pen.templates.cast, &[("type", to), ("value", value)]),
        }
    }

    pub(super) fn as_cell(&self, literal: &str, storage: &Storage) -> String {
        match literal.parse::<i64>() {
            Ok(_) => self.cast(literal, self.pen.templates.integer, storage.cell_kind()),
            Err(_) => literal.into(),
        }
    }
}
