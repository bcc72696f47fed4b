//! The values that may be written in several ways. Visitors keep the place of an error.

use std::borrow::Cow;
use std::fmt;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::value::SeqAccessDeserializer;
use serde::de::{self, Deserialize, DeserializeSeed, Deserializer, SeqAccess, Visitor};

use super::{Problem, USE_A_BLOCK};
use crate::board::MAX_SIDE;
use crate::board::format::{self, BadText, Pattern};
use crate::rules::{Edges, Rule, Variant};
use crate::text;

/// serde carries an error as one text, so this separates its message from its hint.
pub(super) const THEN_HINT: &str = "\n\nhint: ";

pub(super) fn error<E: de::Error>(message: &str, hint: &str) -> E {
    E::custom(format!("{message}{THEN_HINT}{hint}"))
}

/// A board as a case file gives it. `None` is a text that YAML took for a number.
pub(crate) enum Drawing {
    Text(Option<String>),
    Rows(Vec<Option<String>>),
}

impl Drawing {
    /// The texts that YAML took for numbers and that must be read again, each with its row's index.
    pub(super) fn gaps(&mut self) -> impl Iterator<Item = (Option<usize>, &mut Option<String>)> {
        let (texts, is_list) = match self {
            Self::Text(text) => (std::slice::from_mut(text), false),
            Self::Rows(rows) => (&mut rows[..], true),
        };
        (texts.iter_mut().enumerate())
            .filter(|(_, text)| text.is_none())
            .map(move |(index, text)| (is_list.then_some(index), text))
    }

    /// Reads the board that is the value of `key`.
    pub(in crate::suite) fn read(&self, key: &str, variant: Variant) -> Result<Pattern, Problem> {
        let problem = |fault: BadText, text: &str| {
            let (line, before, after) = fault.line(text);
            let mut problem = Problem::new(key, fault.message, fault.hint);
            problem.inside = Some(Box::new((line, before.into(), after.into())));
            (problem, line)
        };
        match self {
            Self::Text(text) => {
                let text = text.as_deref().unwrap_or_default();
                format::parse(text, "", variant).map_err(|fault| problem(fault, text).0)
            }
            Self::Rows(rows) => {
                let rows: Vec<&str> = rows.iter().flatten().map(|row| row.trim()).collect();
                let is_odd = |row: &&str| row.is_empty() || row.contains('\n');
                if let Some(index) = rows.iter().position(is_odd) {
                    let hint = "each item of the list is one row, with at least one cell";
                    let message = "this row is empty, or has several lines";
                    return Err(Problem::new(key, message, hint).at_item(index));
                }
                let text = rows.join("\n");
                format::parse_rows(&text).map(Pattern::Cells).map_err(|fault| {
                    match problem(fault, &text) {
                        (problem, _) if rows.is_empty() => problem,
                        (problem, line) => problem.at_item(line - 1),
                    }
                })
            }
        }
    }
}

/// Visitor methods that answer every scalar but a text with `$value`.
macro_rules! visit_numbers {
    ($value:expr) => {
        visit_numbers!($value, visit_bool bool, visit_u64 u64, visit_i64 i64, visit_u128 u128,
            visit_i128 i128, visit_f64 f64);
    };
    ($value:expr, $($method:ident $type:ty),*) => {
        $(fn $method<E>(self, _: $type) -> Result<Self::Value, E> {
            Ok($value)
        })*
    };
}
pub(super) use visit_numbers;

impl<'de> Deserialize<'de> for Drawing {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Any;
        impl<'de> Visitor<'de> for Any {
            type Value = Drawing;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("a board: nested lists, a list of rows, or a `|` block")
            }

            visit_numbers!(Drawing::Text(None));

            fn visit_str<E>(self, text: &str) -> Result<Drawing, E> {
                Ok(Drawing::Text(Some(text.into())))
            }

            fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Drawing, A::Error> {
                let mut rows = Vec::new();
                while let Some(row) = items.next_element_seed(Row)? {
                    rows.push(row);
                }
                Ok(Drawing::Rows(rows))
            }
        }
        deserializer.deserialize_any(Any)
    }
}

/// Reads a row as a text, whether it is one or a list of cells.
struct Row;

impl<'de> DeserializeSeed<'de> for Row {
    type Value = Option<String>;

    fn deserialize<D: Deserializer<'de>>(self, row: D) -> Result<Self::Value, D::Error> {
        row.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Row {
    type Value = Option<String>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a row, such as [0, 1, 0] or \"010\"")
    }

    visit_numbers!(None);

    fn visit_str<E>(self, text: &str) -> Result<Self::Value, E> {
        Ok(Some(text.into()))
    }

    fn visit_unit<E: de::Error>(self) -> Result<Self::Value, E> {
        Err(error("this row is empty", USE_A_BLOCK))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut cells: A) -> Result<Self::Value, A::Error> {
        let mut row = String::new();
        while let Some(Cell(live)) = cells.next_element()? {
            row.push(if live { '1' } else { '0' });
        }
        Ok(Some(row))
    }
}

struct Cell(bool);

impl<'de> Deserialize<'de> for Cell {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Text;
        impl Visitor<'_> for Text {
            type Value = Cell;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("a cell, 0 or 1")
            }

            fn visit_str<E: de::Error>(self, token: &str) -> Result<Cell, E> {
                format::cell_value(token).map(Cell).ok_or_else(|| {
                    let message = format!("`{}` is not a cell", text::clip(token, 20));
                    error(&message, "cells are 0 and 1, with commas between them")
                })
            }
        }
        deserializer.deserialize_str(Text)
    }
}

impl JsonSchema for Drawing {
    fn schema_name() -> Cow<'static, str> {
        "Board".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({
            "type": ["string", "number", "array"],
            "minItems": 1,
            "items": {
                "type": ["string", "number", "array"],
                "minItems": 1,
                "items": {"enum": [0, 1, false, true, "0", "1"]}
            }
        })
    }
}

/// The least and the most that a side may be, written as one number or as two.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sides(pub usize, pub usize);

impl<'de> Deserialize<'de> for Sides {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Any;
        impl<'de> Visitor<'de> for Any {
            type Value = Sides;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("a number of cells, or the least and the most as in [1, 25]")
            }

            fn visit_u64<E>(self, side: u64) -> Result<Sides, E> {
                let side = side.try_into().unwrap_or(usize::MAX);
                Ok(Sides(side, side))
            }

            fn visit_seq<A: SeqAccess<'de>>(self, pair: A) -> Result<Sides, A::Error> {
                let [least, most] = Deserialize::deserialize(SeqAccessDeserializer::new(pair))?;
                Ok(Sides(least, most))
            }
        }
        deserializer.deserialize_any(Any)
    }
}

impl JsonSchema for Sides {
    fn schema_name() -> Cow<'static, str> {
        "Sides".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        let side = json_schema!({"type": "integer", "minimum": 1, "maximum": MAX_SIDE});
        json_schema!({
            "anyOf": [side, {"type": "array", "items": side, "minItems": 2, "maxItems": 2}]
        })
    }
}

/// A value that is written as on the command line.
pub(crate) struct Word<T>(pub T);

/// Reads a text with a function that gives a value or a hint.
struct WordVisitor<T>(&'static str, fn(&str) -> Result<T, String>);

impl<T> Visitor<'_> for WordVisitor<T> {
    type Value = Word<T>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.0)
    }

    fn visit_str<E: de::Error>(self, word: &str) -> Result<Word<T>, E> {
        let message = format!("`{}` is not {}", text::clip(word, 40), self.0);
        self.1(word).map(Word).map_err(|hint| error(&message, &hint))
    }
}

impl<'de> Deserialize<'de> for Word<Rule> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_str(WordVisitor("a rule", str::parse))
    }
}

impl<'de> Deserialize<'de> for Word<Edges> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_str(WordVisitor("a kind of edges", |word| {
            let is_meant = |edges: &Edges| edges.to_string().eq_ignore_ascii_case(word);
            let edges = Edges::ALL.into_iter().find(is_meant);
            edges.ok_or_else(|| "write dead, wrap, ring, any or none".into())
        }))
    }
}
