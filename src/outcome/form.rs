//! How a file outside LeetCode's form was called, as reports give it.

use std::fmt;

use serde::Serialize;

use crate::rules::Dimensions;

/// Its fields are those of `form` in the JSON report.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct FormSummary {
    pub(crate) step: String,
    pub(crate) input: &'static str,
    pub(crate) container: &'static str,
    pub(crate) cells: &'static str,
    pub(crate) dead: String,
    pub(crate) live: String,
    pub(crate) padded: bool,
    pub(crate) arguments: Vec<String>,
    pub(crate) output: &'static str,
    #[serde(rename = "size", serialize_with = "as_text")]
    pub(crate) dimensions: Dimensions,
    /// The code of its adapter, even if the step is called without one.
    #[serde(skip)]
    pub(crate) adapter: String,
    /// The sentence after the step's name.
    #[serde(skip)]
    pub(crate) words: String,
}

fn as_text<S: serde::Serializer>(size: &Dimensions, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(size)
}

impl FormSummary {
    /// Whether its cells are characters, an enum's members or the like.
    pub(crate) fn has_symbols(&self) -> bool {
        matches!(self.cells, "symbols" | "enum")
    }
}

/// "from the constructor, as rows of 0 and 1, to the field cells".
impl fmt::Display for FormSummary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.words)
    }
}
