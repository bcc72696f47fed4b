//! A case file as it is written. The comments on these types are the JSON Schema's descriptions.

use std::fmt;

use schemars::JsonSchema;
use serde::Deserialize;
use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{self, Deserializer, MapAccess, SeqAccess, Visitor};

use super::values::{Drawing, Sides, Word};
use crate::rules::{Edges, MAX_STEPS, Rule};

/// The JSON Schema of a case file.
pub(crate) fn schema() -> String {
    let settings = schemars::generate::SchemaSettings::draft07();
    let schema = settings.into_generator().into_root_schema_for::<CasesSpec>();
    format!("{:#}\n", schema.as_value())
}

/// Boards for life-judge to judge solutions on.
#[derive(JsonSchema)]
#[schemars(untagged, title = "life-judge case file")]
pub(crate) enum CasesSpec {
    Keyed(FileSpec),
    Bare(Vec<EntrySpec>),
}

impl<'de> Deserialize<'de> for CasesSpec {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Any;
        impl<'de> Visitor<'de> for Any {
            type Value = CasesSpec;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("`cases:` or a list of cases")
            }

            fn visit_unit<E>(self) -> Result<CasesSpec, E> {
                Ok(CasesSpec::Bare(Vec::new()))
            }

            fn visit_none<E: de::Error>(self) -> Result<CasesSpec, E> {
                self.visit_unit()
            }

            fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<CasesSpec, A::Error> {
                Vec::deserialize(SeqAccessDeserializer::new(list)).map(CasesSpec::Bare)
            }

            fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<CasesSpec, A::Error> {
                FileSpec::deserialize(MapAccessDeserializer::new(map)).map(CasesSpec::Keyed)
            }
        }
        deserializer.deserialize_any(Any)
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "CaseFile")]
pub(crate) struct FileSpec {
    /// The entries, each of which yields one case or many.
    pub cases: Vec<EntrySpec>,
    /// The neighbour counts for birth and survival, such as B36/S23. By default B3/S23.
    #[schemars(with = "Option<String>")]
    pub rule: Option<Word<Rule>>,
    /// What lies beyond the edge: the values of --edges. By default dead.
    #[schemars(with = "Option<String>", extend("enum" = ["dead", "wrap", "ring", "any", "none"]))]
    pub edges: Option<Word<Edges>>,
    /// A note for readers.
    #[serde(rename = "description")]
    _description: Option<String>,
    /// Where an editor finds this schema.
    #[serde(rename = "$schema")]
    _schema: Option<String>,
}

/// A name, and one of `board`, `file` and `generate`.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a case, with a `name` and a `board`")]
#[schemars(rename = "Entry")]
pub(crate) struct EntrySpec {
    /// The NAME in the ids FILE/NAME and FILE/NAME/K.
    pub name: String,
    /// A note for readers.
    #[serde(rename = "description")]
    _description: Option<String>,
    /// Words by which --tag selects this entry.
    #[serde(default)]
    pub tags: Vec<String>,
    /// The board: nested lists, a list of rows, or a text in any board format.
    pub board: Option<Drawing>,
    /// A board file, relative to this file.
    pub file: Option<String>,
    /// Boards made by a generator.
    pub generate: Option<Box<GenerateSpec>>,
    /// The rows and columns of a larger board to put the pattern on.
    pub size: Option<[usize; 2]>,
    /// The row and column, from 0, of the pattern's top left cell. By default it is centred.
    pub at: Option<[usize; 2]>,
    /// After how many generations each case is answered. By default 1.
    #[schemars(range(min = 1, max = MAX_STEPS))]
    pub steps: Option<u64>,
    /// The board after those steps. It must agree with the oracle.
    pub expect: Option<Drawing>,
    /// After how many steps the board first repeats. Each phase is a case.
    #[schemars(range(min = 1))]
    pub period: Option<u64>,
    /// How many cases to make, each starting from the oracle's answer to the one before.
    #[schemars(range(min = 1))]
    pub generations: Option<u64>,
}

/// A generator. The same keys give the same boards in every release.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
#[serde(expecting = "a generator, such as {kind: random, count: 100, seed: 1}")]
#[schemars(rename = "Generator")]
pub(crate) struct GenerateSpec {
    pub kind: Kind,
    /// How many boards: in all, of each size (`shapes`), or of each pattern.
    #[schemars(range(min = 1))]
    pub count: Option<u64>,
    /// The number of rows, or the least and the most. By default [1, 25].
    pub rows: Option<Sides>,
    /// The number of columns, or the least and the most. By default [1, 25].
    pub cols: Option<Sides>,
    /// The chance that a cell is live. By default 0.5.
    #[schemars(range(min = 0, max = 1))]
    pub density: Option<f64>,
    /// Another seed gives other boards. By default 0.
    pub seed: Option<u64>,
    /// Names from the catalogue, such as blinker or beehive.
    pub patterns: Option<Vec<String>>,
    /// Leaves out the sizes that have more cells than this.
    #[schemars(range(min = 1))]
    pub max_cells: Option<usize>,
}

/// What a generator makes.
#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Kind {
    /// Random boards of random sizes.
    Random,
    /// Random boards of each size in turn.
    Shapes,
    /// Each phase of catalogue oscillators, turned, mirrored and moved.
    Oscillators,
    /// Catalogue still lifes, turned, mirrored and moved.
    StillLifes,
    /// Boards that only a dead border keeps still, found by search.
    BorderStillLifes,
    /// For each size, every tiling with a 3 x 3 pattern.
    Neighbourhoods,
    /// Every board of each size.
    AllBoards,
}
