//! Tells which parameters and variables hold a board, and how.

use super::names;
use super::steps::ARRAYS;
use crate::solution::form::model::Storage;
use crate::solution::form::survey::{Declaration, Meaning, Reachable, StateVariable, Survey};
use crate::solution::form::templates::{Container, GridType};
use crate::solution::form::words::{has, has_any, is_quoted, joined, without_owners, words};
use crate::text::regex;

pub(super) fn is_whole_number(kind: &str) -> bool {
    regex!(r"^((un)?signed ?)?(|int|long( long)?|short|s?byte|size_t|u?int\d*(_t)?|[iu](\d+|size)|Integer)$").is_match(kind)
        && !kind.is_empty()
}

impl Survey<'_> {
    /// The ways in which `declared` may hold a board, the likeliest first.
    pub(super) fn storages(
        &self,
        declared: &Declaration,
        held: Option<&StateVariable>,
        reach: &Reachable,
        class: Option<&str>,
        wanted: Option<Container>,
    ) -> Vec<Storage> {
        let plain = match self.is_typed() {
            true => Vec::from_iter(self.typed_storage(declared, class)),
            false => {
                let made = held.into_iter().flat_map(StateVariable::values).flatten();
                self.untyped_storages(
                    &reach.words.iter().chain(made).cloned().collect::<Vec<_>>(),
                    wanted,
                )
            }
        };
        // Where each cell is an object, one of its fields says whether it is live.
        let Some(grid) = plain.first().filter(|it| it.container() != Container::Pairs) else {
            return plain;
        };
        let is_of_cell = |it: &&StateVariable| {
            let Declaration { name, kind, is_constant, .. } = &it.declared;
            let is_other_class = it.class.as_deref().is_some_and(|own| match self.is_typed() {
                true => self.named_type(&grid.element).is_some_and(|element| element.name == own),
                false => {
                    held.is_some_and(|held| held.class.as_deref() != Some(own))
                        && class != Some(own)
                }
            });
            is_other_class
                && self.is_class(it.class.as_deref().unwrap_or_default())
                && reach.names.contains(name)
                && (!self.is_typed() || self.is_cell(kind))
                && !(*is_constant || names::suggests_place(name) || names::axis(name).is_some())
        };
        let mut fields: Vec<_> = self.variables.iter().filter(is_of_cell).collect();
        fields.sort_by_key(|it| names::suggests_spare(&it.declared.name));
        let in_field = |field: &&StateVariable| Storage {
            cell: self.qualified(&field.declared.kind),
            member: Some((self.templates.member)(
                field.class.as_deref().unwrap_or_default(),
                &field.declared.name,
            )),
            ..grid.clone()
        };
        let objects: Vec<_> = fields.iter().take(2).map(in_field).collect();
        [objects, plain.into_iter().filter(|it| !self.is_class(&it.element)).collect()].concat()
    }

    fn is_class(&self, kind: &str) -> bool {
        self.named_type(kind).is_some_and(|it| it.meaning == Meaning::Class) && !self.is_enum(kind)
    }

    pub(super) fn is_enum(&self, kind: &str) -> bool {
        self.named_type(kind).is_some_and(|it| {
            matches!(it.meaning, Meaning::Choices(_))
                || ["Enum", "IntEnum"].iter().any(|base| self.inherits(&it.name, base))
        })
    }

    fn is_cell(&self, kind: &str) -> bool {
        let plain = regex!(
            "^(bool(ean)?|Boolean|(un)?(signed )?char|Character|rune|[sS]tring|float|double|f32|f64|float64)$"
        );
        self.is_enum(kind) || is_whole_number(kind) || plain.is_match(kind)
    }

    /// How a value of a declared type holds a board, if it can.
    pub(super) fn typed_storage(
        &self,
        declared: &Declaration,
        class: Option<&str>,
    ) -> Option<Storage> {
        let kind = &*declared.kind;
        let pointed_at = kind.strip_suffix('*').or(kind.strip_prefix('*'));
        let mut ways = [(kind, declared.passing)].into_iter().chain(pointed_at.map(|it| (it, "&")));
        let grid_types = self.templates.grid_types.iter().filter(|_| self.is_typed());
        ways.find_map(|(kind, passing)| {
            grid_types.clone().find_map(|it| self.read_kind(it, kind, passing, class))
        })
    }

    fn read_kind(
        &self,
        grid_type: &'static GridType,
        kind: &str,
        passing: &'static str,
        class: Option<&str>,
    ) -> Option<Storage> {
        let pattern = regex_lite::Regex::new(&format!("^(?:{})$", grid_type.kind));
        let found = pattern.expect("the pattern is valid").captures(kind)?;
        let group = |name| found.name(name).map(|group| group.as_str());
        let is_flat = grid_type.container == Container::Flat;
        let cell = group("cell").unwrap_or(if grid_type.container == Container::Strings {
            "char"
        } else {
            "bool"
        });
        let is_text = cell.to_lowercase().ends_with("string");
        if !(self.is_cell(cell) && !(is_flat && is_text) || self.is_class(cell) && !is_flat) {
            return None;
        }
        let flat = group("length").and_then(|length| length.split_once('*'));
        let sides =
            flat.map_or([group("rows"), group("cols")], |(rows, cols)| [Some(rows), Some(cols)]);
        // The adapter stands outside the class whose types and constants these are.
        let outside = |code: &str| {
            let code = words(code);
            let word = |(at, word): (usize, &String)| match self.number(word, class) {
                _ if at > 0 && [".", "::"].contains(&&*code[at - 1]) => word.clone(),
                Some(number) => number.to_string(),
                None if has_any(&code[at..=at], "vector array string set pair") => {
                    [self.templates.library, word].concat()
                }
                None => self.qualified(word),
            };
            joined(&code.iter().enumerate().map(word).collect::<Vec<_>>())
        };
        Some(Storage {
            grid_type,
            kind: outside(kind),
            element: outside(cell),
            cell: outside(cell),
            member: None,
            room: sides.map(|side| self.number(side?, class)),
            has_ring: sides.iter().flatten().any(|side| side.trim_end_matches(')').ends_with("+2")),
            passing,
        })
    }

    fn untyped_storages(&self, code: &[String], wanted: Option<Container>) -> Vec<Storage> {
        let is_nested = has(code, "] [ | ] ? . [");
        let has_pair_index = has(code, "[ ? , ? ] = | [ ( ? , ? ) ] | get ( (") && !is_nested;
        let is_array = has_any(code, ARRAYS) || has_any(code, "ndarray");
        let may_be_array = has_any(&self.words, "np numpy");
        let is_set = has_any(code, "set Set frozenset Counter add has")
            || has(code, "for ? , ? in | for ( ? , ? ) in");
        let rank = |grid_type: &GridType| match grid_type.container {
            container if wanted.is_some() => (Some(container) == wanted).then_some(0),
            Container::Numpy if is_array || has_pair_index && may_be_array => Some(0),
            Container::Numpy => may_be_array.then_some(4),
            Container::Dictionary => has_pair_index.then_some(1),
            Container::Pairs if is_nested => is_set.then_some(6),
            Container::Pairs => Some(if is_set { 1 } else { 6 }),
            Container::Nested | Container::Rectangular => Some(2),
            Container::Flat => (!is_nested).then_some(3),
            Container::Strings => has_any(code, "join += +").then_some(5),
        };
        let mut ranked: Vec<_> =
            self.templates.grid_types.iter().filter_map(|it| Some((rank(it)?, it))).collect();
        ranked.sort_by_key(|(rank, _)| *rank);
        let storage = |(_, grid_type)| {
            let (kind, element, cell, member, room, has_ring, passing) = Default::default();
            Storage { grid_type, kind, element, cell, member, room, has_ring, passing }
        };
        ranked.into_iter().map(storage).collect()
    }

    /// The globals and fields that may be boards of a step, the likeliest first.
    pub(super) fn boards(&self, reach: &Reachable, class: Option<&str>) -> Vec<&StateVariable> {
        let is_board = |variable: &&StateVariable| {
            let Declaration { name, value, is_constant, .. } = &variable.declared;
            // Tables of offsets and of the rule have the same types as boards.
            let is_table = !reach.assigns(variable)
                && variable.values().any(|value| has(value, "- 1 , | - 1 } | - 1 ]"))
                || value.as_ref().is_some_and(|value| {
                    has(value, "2 , 3")
                        || *is_constant
                            && self.is_typed()
                            && value.first().is_some_and(|it| it == "{")
                });
            let is_literal = |word: &String| {
                is_quoted(word)
                    || word.parse::<f64>().is_ok()
                    || word.eq_ignore_ascii_case("true")
                    || word.eq_ignore_ascii_case("false")
            };
            let is_scalar = self.constant(variable).is_some()
                || variable.values().any(|value| matches!(&value[..], [word] if is_literal(word)));
            let is_object =
                variable.values().any(|value| value.iter().take(2).any(|word| self.is_class(word)));
            let is_used_so =
                has(&reach.words, &format!("{name} [ | {name} . map | {name} . flat | in {name}"))
                    || names::suggests_board(name)
                    || reach.assigns(variable) && names::axis(name).is_none();
            !is_table
                && match self.is_typed() {
                    true => self.typed_storage(&variable.declared, class).is_some(),
                    false => !is_scalar && !is_object && is_used_so,
                }
        };
        let mut boards: Vec<_> = self.used(reach, class).into_iter().filter(is_board).collect();
        let is_flat = |it: &StateVariable| {
            self.typed_storage(&it.declared, class)
                .is_some_and(|it| it.container() == Container::Flat)
        };
        if !boards.iter().all(|it| is_flat(it)) {
            boards.retain(|it| !is_flat(it));
        }
        boards.sort_by_key(|board| {
            let name = &board.declared.name;
            (names::suggests_spare(name), board.class.is_none(), !names::suggests_board(name))
        });
        boards
    }

    /// Whether `other` is a second board like `board`, such as the one for the next generation.
    pub(super) fn is_spare_for(&self, other: &StateVariable, board: &Declaration) -> bool {
        let (other, code) = (&other.declared, without_owners(&self.words));
        let is_alike = match self.is_typed() {
            true => other.kind == board.kind,
            false => {
                let (one, two) = (&other.name, &board.name);
                names::suggests_spare(one)
                    || has(
                        &code,
                        &format!("{two} = {one} | {two} , {one} = | {two} [ ? ] [ ? ] = {one}"),
                    )
            }
        };
        other.name != board.name && is_alike
    }
}
