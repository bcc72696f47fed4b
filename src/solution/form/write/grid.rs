//! The parts of an adapter that turn the judge's board into the author's, and back.

use super::{Writer, fill};
use crate::solution::form::model::{CellKind, CellValues, Padding, Storage};
use crate::solution::form::templates::Container;

/// What a grid is filled with.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Content {
    Board,
    /// The board with live and dead exchanged.
    Negative,
    /// The negative while `{live}` is 0, and then the board.
    Alternating,
    Dead,
}

impl Writer<'_> {
    pub(super) fn declare(&self, name: &str, kind: &str, value: &str) -> String {
        fill(self.templates.declare, &[("name", name), ("type", kind), ("value", value)])
    }

    /// The rows and columns of the storage that are in use, with any ring.
    pub(super) fn sides(&self) -> [String; 2] {
        ["{rows}", "{cols}"]
            .map(|side| if self.has_ring() { format!("({side} + 2)") } else { side.into() })
    }

    fn has_ring(&self) -> bool {
        self.form.padding != Padding::None
    }

    /// Declares a grid of the author's kind.
    pub(super) fn grid(&self, name: &str, content: Content) -> Vec<String> {
        let storage = &self.form.storage;
        let is_same =
            storage.container() == Container::Nested && self.form.cells.kind == CellKind::Integers;
        let is_board = name == "{cells}"
            && (self.is_on_plane || is_same && !self.templates.is_typed() && !self.has_ring());
        if is_board {
            return vec![self.declare(name, "", "{board}")];
        }
        let room = storage.room.map(|side| side.map(|side| side.to_string()));
        let room: Vec<_> = ["height", "width"]
            .into_iter()
            .zip(&room)
            .filter_map(|(side, room)| Some((side, room.as_deref()?)))
            .collect();
        let make = self.spelt(&fill(storage.grid_type.make, &room), storage, name, false, "");
        let is_dead =
            storage.grid_type.make.contains("{dead}") || storage.container() == Container::Pairs;
        [
            vec![make],
            if is_dead && content == Content::Dead { Vec::new() } else { self.put(name, content) },
        ]
        .concat()
    }

    pub(super) fn put(&self, grid: &str, content: Content) -> Vec<String> {
        let storage = &self.form.storage;
        let assign = format!("{} = {{value}}{}", self.getter(storage), self.templates.end);
        let template =
            storage.grid_type.set.filter(|_| storage.member.is_none()).unwrap_or(&assign);
        let each = |[height, width]: [&str; 2], is_inside, value: &str| {
            let body = self.spelt(template, storage, grid, is_inside, value);
            fill(self.templates.each_cell, &[("height", height), ("width", width), ("body", &body)])
        };
        let live = match content {
            Content::Board => Some("1"),
            Content::Negative => Some("0"),
            Content::Alternating => Some("{live}"),
            Content::Dead => None,
        };
        let dead = self.as_cell(&self.form.cells.dead, storage);
        let clear = (self.has_ring() || live.is_none())
            .then(|| each(self.sides().each_ref().map(|it| &**it), false, &dead));
        clear
            .into_iter()
            .chain(live.map(|live| each(["{rows}", "{cols}"], true, &self.encoded(live))))
            .collect()
    }

    /// Returns the answer in `grid`, with the size that it has, so that a wrong size shows.
    pub(super) fn read(&self, grid: &str) -> String {
        let Self { templates, form, .. } = self;
        let (storage, cells) = self.answer_storage();
        let is_plain = matches!(storage.container(), Container::Nested | Container::Numpy)
            && matches!(cells.kind, CellKind::Integers | CellKind::Booleans)
            && !(templates.is_typed() || self.has_ring() || storage.member.is_some());
        if is_plain || self.is_on_plane {
            return format!("return {grid}{}", templates.end);
        }
        let spelt = |template: &str| self.spelt(template, storage, grid, true, "");
        let own = storage
            .grid_type
            .sides
            .filter(|_| !(self.has_ring() || form.is_unbounded || storage.has_room()));
        let [height, width] = own.unwrap_or(["{rows}", "{cols}"]).map(spelt);
        let value = self.decoded(&spelt(&self.getter(storage)), storage, cells);
        fill(templates.answer, &[("height", &height), ("width", &width), ("value", &value)])
    }

    pub(super) fn answer_storage(&self) -> (&Storage, &CellValues) {
        let form = self.form;
        form.answer
            .as_ref()
            .map_or((&form.storage, &form.cells), |(storage, cells)| (storage, cells))
    }

    fn getter(&self, storage: &Storage) -> String {
        [storage.grid_type.get, storage.member.as_deref().unwrap_or_default()].concat()
    }

    /// Fills in one of a grid type's templates. With `is_inside`, the cell is inside any ring.
    fn spelt(
        &self,
        template: &str,
        storage: &Storage,
        grid: &str,
        is_inside: bool,
        value: &str,
    ) -> String {
        let [height, width] = self.sides();
        let [row, col] = ["{r}", "{c}"]
            .map(|at| if self.has_ring() && is_inside { format!("({at} + 1)") } else { at.into() });
        let values = [
            ("grid", grid),
            ("type", &storage.kind),
            ("cell", &storage.element),
            ("dead", &self.form.cells.dead),
            ("height", &height),
            ("width", &width),
            ("row", &row),
            ("col", &col),
            ("value", value),
        ];
        fill(template, &values)
    }

    /// The author's cell for the judge's at `{r}` and `{c}`. It is live if that is equal to `live`.
    fn encoded(&self, live: &str) -> String {
        let (cells, storage, cell) = (&self.form.cells, &self.form.storage, "{board}[{r}][{c}]");
        let test = format!("{cell} == {live}");
        match cells.kind {
            CellKind::Integers if live == "1" => {
                self.cast(cell, self.templates.integer, &storage.cell)
            }
            CellKind::Booleans => test,
            _ => self.choose(
                &storage.cell,
                &test,
                &self.as_cell(&cells.live, storage),
                &self.as_cell(&cells.dead, storage),
            ),
        }
    }

    /// One of the author's cells as one of the judge's. Any third symbol becomes -1.
    fn decoded(&self, value: &str, storage: &Storage, cells: &CellValues) -> String {
        let integer = self.templates.integer;
        let is = |symbol: &str| match symbol.starts_with('"') {
            true => fill(self.templates.is_text, &[("value", value), ("text", symbol)]),
            false => format!("{value} == {}", self.as_cell(symbol, storage)),
        };
        match cells.kind {
            CellKind::Integers | CellKind::Booleans if !self.templates.is_typed() => value.into(),
            CellKind::Integers => self.cast(value, &storage.cell, integer),
            CellKind::Booleans => self.choose(integer, value, "1", "0"),
            CellKind::Symbols | CellKind::Enum => self.choose(
                integer,
                &is(&cells.live),
                "1",
                &self.choose(integer, &is(&cells.dead), "0", "-1"),
            ),
        }
    }

    fn choose(&self, kind: &str, test: &str, yes: &str, no: &str) -> String {
        fill(self.templates.choose, &[("type", kind), ("test", test), ("yes", yes), ("no", no)])
    }

    /// A number as one of the type `to`, if it is of another.
    fn cast(&self, value: &str, from: &str, to: &str) -> String {
        match [from, to].iter().all(|it| ["", "Integer", self.templates.integer].contains(it)) {
            true => value.into(),
            false => fill(self.templates.cast, &[("type", to), ("value", value)]),
        }
    }

    fn as_cell(&self, literal: &str, storage: &Storage) -> String {
        match literal.parse::<i64>() {
            Ok(_) => self.cast(literal, self.templates.integer, &storage.cell),
            Err(_) => literal.into(),
        }
    }
}
