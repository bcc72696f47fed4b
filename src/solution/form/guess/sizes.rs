//! Chooses how the step learns the board's size, and so which sizes it can be given.

use super::guesser::{Approach, Guesser};
use super::names::{self, Axis};
use super::steps::measures;
use super::storage::is_whole_number;
use crate::board::PROBLEM_SIDE;
use crate::rules::{Dimensions, Edges};
use crate::solution::form::model::{Form, Operand, Padding, Trust};
use crate::solution::form::survey::StateVariable;
use crate::solution::form::templates::Container;
use crate::solution::form::words::{WordList, has, has_any, is_quoted, without_owners};

/// A smaller constant is a count of the rule, or the size of an example.
const SHORTEST_NAMED: usize = 3;
const SHORTEST_UNNAMED: usize = 5;

/// The sizes that a step uses.
pub(super) struct Extent<'a> {
    /// The variables that hold a side. The one for the rows is first.
    pub(super) sides: Vec<(&'a StateVariable, Axis)>,
    /// The rows and columns that constants give.
    constants: Option<(usize, usize)>,
    /// Whether a loop or a test ends at one of those.
    is_bounded: bool,
    /// Whether the step asks the board itself.
    measures: bool,
}

impl Approach<'_> {
    pub(super) fn extent(&self) -> Extent<'_> {
        let Guesser { survey, step, .. } = self.guesser;
        let (code, made) = (without_owners(&step.reach.words), self.how_made());
        let is_bound = |name: &str| {
            let uses = [
                "< #",
                "<= #",
                ">= #",
                "% #",
                "range ( #",
                "range ( ? , #",
                ". . #",
                "> # - 1",
                "== # - 1",
            ];
            has(&code, &uses.join(" | ").replace('#', name))
        };
        let fixed = |variable: &StateVariable| {
            usize::try_from(survey.constant(variable)?).ok().filter(|it| *it > 0)
        };
        let is_size = |variable: &&StateVariable| {
            let (name, kind) = (&variable.declared.name, &variable.declared.kind);
            let is_meant = survey
                .variable(name, self.guesser.scope())
                .is_some_and(|it| std::ptr::eq(it, *variable));
            let is_used = step.reach.names.contains(name);
            let is_hinted = is_used
                && (names::axis(name).is_some() || has(&code, &format!("* {name}")))
                || made.contains(name);
            let shortest = if names::axis(name).is_some() || name.len() == 1 {
                SHORTEST_NAMED
            } else {
                SHORTEST_UNNAMED
            };
            let is_no_number = |value: &WordList| {
                value.first().is_some_and(|it| is_quoted(it) || it == "[" || it.contains('.'))
            };
            is_meant
                && (is_used && is_bound(name) || is_hinted && !names::suggests_pixels(name))
                && !names::suggests_no_side(name)
                && !step.reach.assigns(variable)
                && (["", "number", "auto"].contains(&&**kind) || is_whole_number(kind))
                && survey.routines.iter().all(|routine| routine.function.name != *name)
                && !variable.values().any(is_no_number)
                && fixed(variable).is_none_or(|side| side >= shortest)
        };
        let mut sizes: Vec<_> = survey.variables.iter().filter(is_size).collect();
        // A slip can use one side for both, and the other is then still the board's.
        if let [one] = sizes[..] {
            let is_partner = |it: &&StateVariable| {
                one.class == it.class && names::are_partners(&one.declared.name, &it.declared.name)
            };
            sizes.extend(survey.variables.iter().find(is_partner));
        }
        let (constants, free): (Vec<_>, Vec<_>) =
            sizes.into_iter().partition(|it| fixed(it).is_some());
        let (constants, free) = (two_sides(constants), two_sides(free));
        let measures = measures(
            &step
                .reach
                .words
                .iter()
                .filter(|word| survey.variable(word, None).is_none())
                .cloned()
                .collect::<Vec<_>>(),
        );
        let mut numbers: Vec<_> = constants.iter().filter_map(|(it, _)| fixed(it)).collect();
        if numbers.is_empty() && made.len() < 40 {
            numbers = written_sides(&made, "[ ( * , :");
        }
        if numbers.is_empty() && !measures {
            numbers = written_sides(&code, "< <= % ( >= = ,");
        }
        Extent {
            constants: numbers.first().map(|&rows| (rows, numbers.get(1).copied().unwrap_or(rows))),
            is_bounded: constants.iter().any(|(it, _)| is_bound(&it.declared.name)),
            sides: if free.is_empty() { constants } else { free },
            measures,
        }
    }

    /// The code that gives the step's own board its first value, if there is only one such.
    fn how_made(&self) -> WordList {
        let routines = &self.guesser.step.reach.routines;
        let mut values = self.held.into_iter().flat_map(|board| {
            let before =
                board.assigned.iter().filter(|(by, _)| by.is_none_or(|it| !routines.contains(&it)));
            let values = board.declared.value.iter().chain(before.map(|(_, value)| value));
            values.filter(|value| value.len() > 3)
        });
        let first = values.next().cloned().unwrap_or_default();
        let is_other_size = |value: &WordList| value[0] == "new" && *value != first;
        if values.any(is_other_size) { WordList::new() } else { without_owners(&first) }
    }

    /// Sets the sizes that no code has set by the time of the step.
    pub(super) fn with_sizes_set(&self, mut form: Form) -> Vec<Form> {
        let survey = self.guesser.survey;
        let extent = self.extent();
        for (size, axis) in &extent.sides {
            let is_field = size.class.is_some() && !size.declared.is_static;
            let is_final = size.declared.is_constant && survey.is_typed();
            let is_set = match survey.constant(size).is_some_and(|side| side > 0) {
                true => !(is_field && form.skips_constructor()) || is_final,
                false => {
                    self.is_made_to_fit()
                        && (self.making.names.contains(&size.declared.name)
                            || is_field && size.assigned.is_empty())
                }
            };
            match self.guesser.variable(size).filter(|_| survey.templates.has_state && !is_final) {
                _ if is_set => {}
                Some(place) => form
                    .settings
                    .push((place, if *axis == Axis::Cols { Operand::Cols } else { Operand::Rows })),
                None => form.trust = Trust::Never,
            }
        }
        let is_stated =
            form.sides_told() > 0 || extent.constants.is_some() || !extent.sides.is_empty();
        form.is_unbounded = form.storage.container() == Container::Pairs && !is_stated;
        let is_known = is_stated || extent.measures || form.storage.has_room() || form.is_unbounded;
        let is_usual = survey.is_typed() && survey.takes_usual_types(self.guesser.routine);
        if !(is_known || is_usual || self.guesser.step.is_stub) {
            form.trust = Trust::Never;
        }
        vec![form]
    }

    pub(super) fn with_dimensions(&self, form: Form) -> Vec<Form> {
        use Dimensions::{Any, AtMost, Fixed, Square};
        let Extent { constants, is_bounded, measures, .. } = self.extent();
        let inside = |side: usize, has_ring: bool| side.saturating_sub(2 * usize::from(has_ring));
        let room = form.storage.room.map(|side| Some(inside(side?, form.padding != Padding::None)));
        let fits = |&(rows, cols): &(usize, usize)| {
            room[0].is_none_or(|it| rows <= it) && room[1].is_none_or(|it| cols <= it)
        };
        let constants = constants.and_then(|(rows, cols)| {
            let [rows, cols] =
                [rows, cols].map(|side| inside(side, form.padding == Padding::WithinSizes));
            [(rows, cols), (cols, rows)].into_iter().find(fits)
        });
        let fixed = constants.map(|(rows, cols)| Fixed(rows, cols));
        let is_small = room.iter().flatten().any(|&side| side < PROBLEM_SIDE);
        let is_flat = form.storage.container() == Container::Flat;
        let all = match (room, form.sides_told()) {
            // Constants may use only a part of the room, as beside a string's last byte.
            ([Some(rows), Some(cols)], 0) => {
                let is_whole =
                    |&(height, width): &(usize, usize)| height != width || rows.abs_diff(cols) < 2;
                vec![constants.filter(is_whole).and(fixed).or(Some(Fixed(rows, cols)))]
            }
            ([rows, Some(cols)], 2) => {
                let most = if is_small { AtMost(rows.unwrap_or(cols), cols) } else { Any };
                vec![Some(most), fixed.filter(|_| is_bounded)]
            }
            ([rows, Some(cols)], told) if told == 0 || is_small || is_bounded => {
                let other = constants.map(|(one, other)| if one == cols { other } else { one });
                vec![Some(Fixed(rows.or(other).unwrap_or(cols), cols))]
            }
            // A function that takes any board is judged on every size.
            (_, 0) if self.held.is_none() && measures && !is_flat => vec![Some(Any), fixed],
            (_, 0) => vec![fixed.or(Some(Any))],
            (_, 1) if is_flat && measures => vec![Some(Any), Some(Square)],
            (_, 1) => vec![Some(Square), fixed.filter(|_| is_bounded)],
            _ => vec![Some(Any), fixed.filter(|_| is_bounded)],
        };
        all.into_iter().flatten().map(|dimensions| Form { dimensions, ..form.clone() }).collect()
    }

    /// Life is the same game with rows and columns exchanged, so code may put either side first.
    pub(super) fn with_either_side_first(&self, form: Form) -> Vec<Form> {
        let Guesser { routine, step, .. } = self.guesser;
        let is_oblong = matches!(form.dimensions, Dimensions::Fixed(rows, cols) if rows != cols);
        let at =
            |part| routine.parameters.iter().position(|it| names::plain(&it.name).contains(part));
        let is_stated = at("row").zip(at("col")).is_some_and(|(rows, cols)| rows < cols);
        let has_two_orders = match form.sides_told() {
            0 => is_oblong && !form.storage.has_room(),
            1 => form.dimensions == Dimensions::Any,
            _ => !is_stated,
        };
        if !has_two_orders {
            return vec![form];
        }
        let code = &step.reach.words;
        let names_width =
            code.iter().any(|word| word.to_lowercase().contains("width") || word == "w");
        let mut both = vec![form.clone(), form.transposed()];
        if names_width && has(code, "[ x ] [ y ] | [ x , y ]") {
            both.reverse();
        }
        both
    }

    /// Narrows the form's sizes to those of the run, and drops it if none is left.
    pub(super) fn with_size_asked_for(&self, form: Form) -> Vec<Form> {
        use Dimensions::{Any, AtMost, Fixed, Square};
        let variant = self.guesser.wishes.variant;
        let dimensions = match (form.dimensions, variant.dimensions) {
            _ if variant.edges == Edges::None => {
                return Vec::from_iter(form.is_unbounded.then_some(form));
            }
            (own, Any) => own,
            (Any, asked) | (Square, asked @ Square) => asked,
            (own @ Fixed(rows, cols), asked)
                if [(rows, cols), (cols, rows)].iter().any(|&it| asked.around(it) == it) =>
            {
                own
            }
            (own, asked @ Fixed(rows, cols)) if own.around((rows, cols)) == (rows, cols) => asked,
            (AtMost(rows, cols), Square) | (Square, AtMost(rows, cols)) => {
                Fixed(rows.min(cols), rows.min(cols))
            }
            _ => return Vec::new(),
        };
        let side = variant.shortest_side();
        let (rows, cols) = dimensions.around((side, side));
        let is_possible = rows.min(cols) >= side && rows.max(cols) <= Dimensions::LONGEST_SIDE;
        Vec::from_iter(is_possible.then_some(Form { dimensions, ..form }))
    }
}

/// The numbers that are large enough for a side and follow one of these signs.
fn written_sides(code: &[String], signs: &str) -> Vec<usize> {
    let after = code.windows(2).filter(|pair| has_any(&pair[..1], signs));
    let mut all: Vec<usize> = Vec::new();
    for side in after.filter_map(|pair| pair[1].parse().ok()) {
        if (SHORTEST_UNNAMED..=Dimensions::LONGEST_SIDE).contains(&side)
            && side != 255
            && !all.contains(&side)
        {
            all.push(side);
        }
    }
    // Beside a side, 8 and 9 count neighbours, and one less than the side is the last index.
    let has_other = all.iter().any(|side| !(8..=9).contains(side));
    let is_side =
        |side: &&usize| !(has_other && (8..=9).contains(*side) || all.contains(&(*side + 1)));
    all.iter().filter(is_side).copied().collect()
}

/// Up to two of the variables, the one for the rows first. Those with telling names go first.
fn two_sides(mut variables: Vec<&StateVariable>) -> Vec<(&StateVariable, Axis)> {
    let axis = |variable: &StateVariable| names::axis(&variable.declared.name);
    let named = |wanted| {
        let all = variables.iter().copied().filter(|it| axis(it) == Some(wanted));
        // Beside `rows`, a `height` is that of the window.
        all.min_by_key(|it| it.declared.name.to_lowercase().contains(['h', 'd']))
    };
    if let (Some(rows), Some(cols)) = (named(Axis::Rows), named(Axis::Cols)) {
        return vec![(rows, Axis::Rows), (cols, Axis::Cols)];
    }
    variables.sort_by_key(|it| axis(it).is_none());
    match variables[..] {
        [] => Vec::new(),
        [one] => vec![(one, axis(one).unwrap_or(Axis::Both))],
        [one, ..] if axis(one) == Some(Axis::Both) => vec![(one, Axis::Both)],
        [cols, rows, ..] if axis(cols) == Some(Axis::Cols) => {
            vec![(rows, Axis::Rows), (cols, Axis::Cols)]
        }
        [rows, cols, ..] => vec![(rows, Axis::Rows), (cols, Axis::Cols)],
    }
}
