//! A form as reports give it.

use super::guess::StepFunction;
use super::model::{CellKind, Form, Operand, Owner, Padding, Reference, SpareStart, WayIn, WayOut};
use super::templates::Container;
use crate::outcome::FormSummary;

impl FormSummary {
    pub(crate) fn new(step: &StepFunction, form: &Form, adapter: String) -> Self {
        let variable = |place: &Reference| match place.owner {
            Owner::Global => ("global", format!("the global {}", place.name)),
            _ => ("field", format!("the field {}", place.name)),
        };
        let (input, way_in) = match &form.way_in {
            WayIn::Argument => ("argument", "its argument".into()),
            WayIn::Filled(_) | WayIn::Constructor
                if form.instance.is_some() && form.uses(&Operand::Board) =>
            {
                ("constructor", "the constructor".into())
            }
            WayIn::Constructor => ("constructor", "the constructor".into()),
            WayIn::Filled(place) | WayIn::Replaced(place) => variable(place),
        };
        let (output, way_out) = match &form.way_out {
            WayOut::Argument | WayOut::Either => ("argument", "its argument".into()),
            WayOut::Returned | WayOut::FirstReturned => ("return", "its return value".into()),
            WayOut::SecondGrid => ("second-grid", "its second grid".into()),
            WayOut::Variable(place) => variable(place),
            WayOut::Getter(place) => ("getter", format!("{}()", place.name)),
        };
        let (dead, live) = (form.cells.dead.clone(), form.cells.live.clone());
        let mut held = match form.storage.container() {
            Container::Nested | Container::Rectangular => format!("rows of {dead} and {live}"),
            Container::Flat => format!("a flat array of {dead} and {live}"),
            Container::Strings => format!("strings of {dead} and {live}"),
            Container::Numpy => format!("a NumPy array of {dead} and {live}"),
            Container::Dictionary => format!("a dictionary of {dead} and {live}"),
            Container::Pairs => "a set of live cells".into(),
        };
        held.extend(
            form.storage
                .member
                .iter()
                .map(|member| format!(" in each cell's {}", member.trim_start_matches('.'))),
        );
        held.extend((form.padding != Padding::None).then_some(" inside a dead ring"));
        let mut words = match way_in == way_out {
            true => format!("on {way_in}, as {held}"),
            false => format!("from {way_in}, as {held}, to {way_out}"),
        };
        words.extend(form.then.iter().map(|then| format!(", followed by {}()", then.callee.name)));
        words.extend(
            (form.spare_start == SpareStart::Stale)
                .then_some(", with old cells in the second board"),
        );
        let argument = |operand: &Operand| match operand {
            Operand::Board | Operand::Instance(_) | Operand::Variable(_) => "board".into(),
            Operand::Spare | Operand::SpareInstance(_) => "second-grid".into(),
            Operand::Count => "generations".into(),
            Operand::Rows => "rows".into(),
            Operand::Cols => "columns".into(),
            Operand::Literal(code) => code.clone(),
        };
        Self {
            step: step.full_name.clone(),
            input,
            container: match form.storage.container() {
                Container::Nested => "nested",
                Container::Rectangular => "rectangular",
                Container::Flat => "flat",
                Container::Strings => "strings",
                Container::Numpy => "numpy",
                Container::Dictionary => "dictionary",
                Container::Pairs => "pairs",
            },
            cells: match form.cells.kind {
                CellKind::Integers => "integers",
                CellKind::Booleans => "booleans",
                CellKind::Symbols => "symbols",
                CellKind::Enum => "enum",
            },
            dead,
            live,
            padded: form.padding != Padding::None,
            arguments: form.step.arguments.iter().map(argument).collect(),
            output,
            dimensions: form.dimensions,
            adapter,
            words,
        }
    }

    /// What to say of an answer that has cells which are neither live nor dead.
    pub(crate) fn hint_on_strays(&self) -> Option<&'static str> {
        matches!(self.cells, "symbols" | "enum").then_some(
            "Here -1 stands for any value that is neither your live cell nor your dead one.",
        )
    }
}
