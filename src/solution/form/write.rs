//! Writes the adapter for a form.

use super::cells::{CellKind, Cells};
use super::choices::{Choices, Form, Output};
use super::pen::Pen;
use super::plan::{Line, Maker, Piece, Slot, Snippet};
use super::storage::Storage;
use crate::rules::{Dimensions, Edges};
use crate::solution::language::Container;

pub(super) struct Writer<'s, 'a> {
    pub(super) pen: Pen<'s, 'a>,
    pub(super) choices: Choices<'s, 'a>,
    pub(super) form: &'s Form,
}

impl<'s, 'a> Writer<'s, 'a> {
    pub(super) fn new(choices: Choices<'s, 'a>, form: &'s Form) -> Self {
        Self { pen: Pen::new(choices.survey, &choices.plan.names), choices, form }
    }

    /// The code of a `gameOfLife` that takes the turn. `size` is what it is judged on.
    pub(super) fn adapter(&self, size: Dimensions) -> String {
        let Choices { survey, turn, .. } = self.choices;
        let flag = match size {
            Dimensions::Any => String::new(),
            size => format!(" It implies --size {size}"),
        };
        let comment = format!(
            "Hands the judge's board to {}.{flag}",
            survey.program.routines[turn.step].full_name()
        );
        self.framed(
            &comment,
            &[self.set_up(true), self.generations(), vec![self.answer()]].concat(),
        )
    }

    /// An adapter that only sets up, and returns a board as large as the author's.
    pub(super) fn measure(&self) -> Option<String> {
        let Form { input, storage, .. } = self.form;
        let grid = &self.choices.plan.places[*input].path;
        let sides = storage
            .grid_type
            .sides
            .filter(|_| storage.grid_type.knows_both_sides())?
            .map(|it| self.spelt(it, storage, grid, false, ""));
        let value = self.pen.text("{board}[{rows} - 1][{cols} - 1]");
        let answer = self.pen.answer(sides, &value);
        Some(self.framed("Measures the board.", &[self.set_up(false), vec![answer]].concat()))
    }

    /// An adapter that sets up and writes the board, and takes no turn.
    pub(super) fn set_up_only(&self) -> String {
        let lines = [self.set_up(true), vec![self.pen.board_as_given()]].concat();
        self.framed("Only sets up.", &lines)
    }

    fn framed(&self, comment: &str, lines: &[String]) -> String {
        let step = &self.choices.survey.program.routines[self.choices.turn.step];
        self.pen.framed(comment, lines, step.function.is_some_and(|it| it.owners.is_empty()))
    }

    fn is_on_plane(&self) -> bool {
        self.choices.asked.variant.edges == Edges::None
    }

    /// With `fills`, the board's cells are put in.
    fn set_up(&self, fills: bool) -> Vec<String> {
        let (plan, form, pen) = (self.choices.plan, self.form, &self.pen);
        let input = &plan.places[form.input];
        let global = |name| Some(pen.fill(pen.templates.global?, &[("name", name)]));
        let mut lines: Vec<_> = plan.globals.iter().copied().filter_map(global).collect();
        lines.extend((!self.is_on_plane()).then(|| pen.text(pen.templates.sizes)));
        for line in &plan.set_up {
            match line {
                Line::Code(code) => lines.push(self.code(code)),
                Line::Grid(place, name) => lines.extend(self.grid(*place, name)),
            }
        }
        if matches!(input.maker, Maker::Author | Maker::Accessors) && fills {
            lines.extend(self.refill(&input.path));
        }
        lines
    }

    /// Declares a grid. That of the input has the board's cells, and any other has dead ones.
    fn grid(&self, place: usize, name: &str) -> Vec<String> {
        let (places, form, pen) = (&self.choices.plan.places, self.form, &self.pen);
        let is_input = place == form.input;
        let like = self.choices.storage_like(
            places[place].variable,
            places[form.input].variable,
            &form.storage,
        );
        let storage = &like.filter(|_| !is_input).unwrap_or_else(|| form.storage.clone());
        let is_as_given = storage.container() == Container::Nested
            && storage.cells == Cells::integers()
            && storage.kind.is_empty()
            && !form.has_ring;
        if is_input && (is_as_given || self.is_on_plane()) {
            return vec![
                pen.fill(&pen.templates.declaration(name, ""), &[("value", &pen.text("{board}"))]),
            ];
        }
        let room = storage.room.map(|side| side.map(|side| side.to_string()));
        let sides = ["{height}", "{width}"]
            .into_iter()
            .zip(&room)
            .filter_map(|(side, room)| Some((side, room.as_deref()?)));
        let make = sides
            .fold(storage.grid_type.make.to_owned(), |make, (side, room)| make.replace(side, room));
        let mut lines = vec![self.spelt(&make, storage, name, false, "")];
        let starts_dead = make.contains("{dead}") || storage.container() == Container::Pairs;
        if !starts_dead && (form.has_ring || !is_input) {
            lines.push(self.each_cell(
                storage,
                name,
                false,
                &self.as_cell(&storage.cells.dead, storage),
            ));
        }
        lines.extend(is_input.then(|| self.each_cell(storage, name, true, &self.encoded())));
        lines
    }

    /// Puts the board's cells into a grid that the author's code has made.
    fn refill(&self, grid: &str) -> Vec<String> {
        let (storage, pen) = (&self.form.storage, &self.pen);
        let clear = storage.grid_type.clear.map(|clear| pen.fill(clear, &[("grid", grid)]));
        let cells = match self.is_on_plane() {
            true => pen.fill("{grid}.update({board})", &[("grid", grid)]),
            false => self.each_cell(storage, grid, true, &self.encoded()),
        };
        // The author's set-up may have put live cells on its ring too.
        let dead = self.as_cell(&storage.cells.dead, storage);
        let ring = self.form.has_ring.then(|| self.each_cell(storage, grid, false, &dead));
        clear.into_iter().chain(ring).chain([cells]).collect()
    }

    /// Gives each cell a value. Without `is_inside`, the cells of any ring get it too.
    fn each_cell(&self, storage: &Storage, grid: &str, is_inside: bool, value: &str) -> String {
        let assign = format!("{} = {{value}}{}", getter(storage), self.pen.templates.end);
        let set =
            storage.grid_type.set.filter(|_| storage.cells.member.is_none()).unwrap_or(&assign);
        let set = storage.accessors.as_ref().map_or(set, |[_, set]| set);
        let [height, width] = self.sides(!is_inside);
        let body = self.spelt(set, storage, grid, is_inside, value);
        self.pen.fill(
            self.pen.templates.each_cell,
            &[("height", &height), ("width", &width), ("body", &body)],
        )
    }

    /// The turn, as often as the judge asks for it.
    fn generations(&self) -> Vec<String> {
        let (Choices { survey, turn, plan, .. }, pen) = (self.choices, &self.pen);
        let mut statements: Vec<_> = plan.turn.iter().map(|it| self.code(it)).collect();
        if turn.other_half.is_some() {
            statements.iter_mut().for_each(|call| *call += pen.templates.end);
        } else if let ([call], []) = (&mut statements[..], turn.statements()) {
            let step = &survey.program.routines[turn.step];
            let is_async = step.node.walk().take(4).any(|it| it.text() == "async")
                && pen.templates.frame.contains("{async}");
            let awaited = if is_async { format!("await {call}") } else { call.clone() };
            *call = match self.form.output {
                Output::Returned(_) => {
                    let declaration = pen
                        .templates
                        .declaration(&pen.text("{result}"), &survey.written_kind(&step.result));
                    pen.fill(&declaration, &[("value", &awaited)])
                }
                Output::Place(_) => awaited + pen.templates.end,
            };
        }
        let body = statements.join("\n");
        match (turn.count, self.choices.keeps_state(self.form)) {
            (Some(_), _) if self.passes_count() => vec![pen.text(pen.templates.generations), body],
            (None, true) => vec![
                pen.text(pen.templates.generations),
                pen.fill(pen.templates.repeat, &[("body", &body)]),
            ],
            _ => vec![body],
        }
    }

    /// Two boards that take turns have the answer in the second only after one generation.
    fn passes_count(&self) -> bool {
        let is_second =
            matches!(self.form.output, Output::Place(place) if place != self.form.input);
        !is_second || self.choices.keeps_state(self.form)
    }

    /// Returns the answer with the size that it has, so that a wrong size shows.
    fn answer(&self) -> String {
        let (form, pen) = (self.form, &self.pen);
        let (storage, templates) = (&form.answer, pen.templates);
        let grid = match &form.output {
            Output::Place(place) => self.choices.plan.places[*place].path.clone(),
            Output::Returned(member) => pen.text("{result}") + member,
        };
        let is_plain = matches!(storage.container(), Container::Nested | Container::Numpy)
            && matches!(storage.cells.kind, CellKind::Integers | CellKind::Booleans)
            && storage.kind.is_empty()
            && storage.accessors.is_none()
            && storage.cells.member.is_none();
        if is_plain && !form.has_ring || self.is_on_plane() {
            return format!("return {grid}{}", templates.end);
        }
        let spelt = |template: &str| self.spelt(template, storage, &grid, true, "");
        let own = storage.grid_type.sides.filter(|_| !form.has_ring && storage.room == [None; 2]);
        let sides = own.unwrap_or(["{rows}", "{cols}"]).map(spelt);
        pen.answer(sides, &self.decoded(&spelt(&getter(storage)), storage))
    }

    pub(super) fn code(&self, snippet: &Snippet) -> String {
        let pieces = snippet.0.iter().map(|piece| match piece {
            Piece::Code(code) => code.clone(),
            Piece::Side(slot) => {
                let Slot { kind, has_ring, .. } = &self.choices.plan.slots[*slot];
                let [rows, cols] = self.sides(*has_ring);
                let side = if self.is_rows(*slot) { rows } else { cols };
                self.cast(&side, self.pen.templates.size, kind)
            }
            Piece::Generations if !self.passes_count() => "1".into(),
            Piece::Generations => {
                let count = self
                    .choices
                    .turn
                    .count
                    .map_or("", |it| &self.choices.survey.program.variables[it].kind);
                self.cast(&self.pen.text("{generations}"), self.pen.templates.size, count)
            }
        });
        pieces.collect()
    }

    pub(super) fn is_rows(&self, slot: usize) -> bool {
        let plan = self.choices.plan;
        let group = plan.slots[slot].group;
        let slots = plan.group(group);
        let is_first =
            slots.iter().position(|&it| it == slot).is_some_and(|place| 2 * place < slots.len());
        is_first == (self.form.swapped >> group & 1 == 0)
    }

    /// The rows and columns, with or without any ring.
    fn sides(&self, with_ring: bool) -> [String; 2] {
        let has_ring = with_ring && self.form.has_ring;
        ["{rows}", "{cols}"]
            .map(|side| self.pen.text(side))
            .map(|side| if has_ring { format!("({side} + 2)") } else { side })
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
        let [height, width] = self.sides(true);
        let shifts = self.form.has_ring && is_inside;
        let [row, col] = ["{r}", "{c}"]
            .map(|at| self.pen.text(at))
            .map(|at| if shifts { format!("({at} + 1)") } else { at });
        let values = [
            ("grid", grid),
            ("type", &storage.kind),
            ("cell", &storage.element),
            ("dead", &storage.cells.dead),
            ("height", &height),
            ("width", &width),
            ("row", &row),
            ("col", &col),
            ("value", value),
        ];
        self.pen.fill(template, &values)
    }
}

fn getter(storage: &Storage) -> String {
    let member = storage.cells.member.as_ref().map_or("", |(member, _)| member);
    [storage.accessors.as_ref().map_or(storage.grid_type.get, |[get, _]| get), member].concat()
}
