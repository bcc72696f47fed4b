//! Puts a form into the words of a report.

use super::cells::CellKind;
use super::choices::{Choices, Form, Output};
use super::plan::{Maker, Piece, Snippet};
use super::write::Writer;
use crate::outcome::FormSummary;
use crate::rules::Dimensions;
use crate::solution::code::Home;
use crate::solution::language::Container;

impl Choices<'_, '_> {
    /// `size` is what it is judged on.
    pub(super) fn summary(&self, form: &Form, size: Dimensions) -> FormSummary {
        let (input, way_in) = self.place_in_words(form.input, true);
        let (output, way_out) = match form.output {
            Output::Returned(_) => ("return", "its return value".into()),
            Output::Place(place) => self.place_in_words(place, place == form.input),
        };
        let (container, held) = held_in_words(form);
        let mut words = match way_in == way_out {
            true => format!("on {way_in}, as {held}"),
            false => format!("from {way_in}, as {held}, to {way_out}"),
        };
        let program = &self.survey.program;
        let calls =
            self.turn.statements().iter().flat_map(|it| it.walk()).filter(|it| it.is_call());
        let others = calls
            .flat_map(|it| program.routines_at(it).first())
            .chain(&self.turn.other_half)
            .filter(|&&it| it != self.turn.step);
        words.extend(others.map(|&it| format!(", with {}()", program.routines[it].name)));
        let writer = Writer::new(*self, form);
        FormSummary {
            step: program.routines[self.turn.step].full_name(),
            input,
            container,
            cells: match form.storage.cells.kind {
                CellKind::Integers => "integers",
                CellKind::Booleans => "booleans",
                CellKind::Symbols => "symbols",
                CellKind::Enum => "enum",
            },
            dead: form.storage.cells.dead.clone(),
            live: form.storage.cells.live.clone(),
            padded: form.has_ring,
            arguments: self
                .plan
                .arguments
                .iter()
                .map(|it| self.argument_in_words(&writer, form, it))
                .collect(),
            output,
            dimensions: size,
            adapter: writer.adapter(size),
            words,
        }
    }

    /// Its name in JSON, and on the screen.
    fn place_in_words(&self, place: usize, is_board: bool) -> (&'static str, String) {
        let place = &self.plan.places[place];
        let variable = &self.survey.program.variables[place.variable];
        match (place.maker, variable.home) {
            (Maker::Accessors, _) => ("accessors", "its own getter and setter".into()),
            (Maker::ForSetUp, _) => ("constructor", "the constructor".into()),
            (Maker::Author | Maker::Adapter, Home::Field(_)) => {
                ("field", format!("the field {}", variable.name))
            }
            (Maker::Author | Maker::Adapter, Home::Global) => {
                ("global", format!("the global {}", variable.name))
            }
            _ if is_board => ("argument", "its argument".into()),
            _ => ("second-grid", "its second grid".into()),
        }
    }

    fn argument_in_words(
        &self,
        writer: &Writer<'_, '_>,
        form: &Form,
        argument: &Snippet,
    ) -> String {
        let code = writer.code(argument);
        let name = code.trim_matches(['(', ')', '&', '*']).rsplit(' ').next().unwrap_or_default();
        let place = self.plan.places.iter().position(|it| {
            it.path.trim_start_matches(['(', '*']).split(['.', ')']).next() == Some(name)
                || it.path == name
        });
        let gap = argument.0.iter().find(|piece| !matches!(piece, Piece::Code(_)));
        match (gap, place) {
            (Some(Piece::Side(slot)), _) if writer.is_rows(*slot) => "rows".into(),
            (Some(Piece::Side(_)), _) => "columns".into(),
            (Some(_), _) => "generations".into(),
            (None, Some(place)) if place == form.input => "board".into(),
            (None, Some(_)) => "second-grid".into(),
            (None, None) => code,
        }
    }
}

/// The container's name in JSON, and how the board is held, for the screen.
fn held_in_words(form: &Form) -> (&'static str, String) {
    let cells = &form.storage.cells;
    let two = format!("{} and {}", cells.dead, cells.live);
    let (container, mut held) = match form.storage.container() {
        Container::Nested => ("nested", format!("rows of {two}")),
        Container::Rectangular => ("rectangular", format!("rows of {two}")),
        Container::Flat => ("flat", format!("a flat array of {two}")),
        Container::Strings => ("strings", format!("strings of {two}")),
        Container::Numpy => ("numpy", format!("a NumPy array of {two}")),
        Container::Dictionary => ("dictionary", format!("a dictionary of {two}")),
        Container::Pairs => ("pairs", "a set of live cells".into()),
    };
    held.extend(
        cells
            .member
            .iter()
            .map(|(member, _)| format!(" in each cell's {}", member.trim_start_matches('.'))),
    );
    held.extend(form.has_ring.then_some(" inside a dead ring"));
    (container, held)
}
