//! What a Python file may need.

use crate::solution::language::needs::{Feature, Needs};

macro_rules! sample {
    ($code:literal) => {
        concat!("def gameOfLife(b):\n    ", $code)
    };
}

pub(super) const NEEDS: Needs = Needs {
    toolchain: &super::INTERPRETER,
    binds_late: true,
    packages: None,
    features: &[
        Feature {
            since: "Python 3.10",
            sign: r"\bmatch\b.*:\s*(#.*\s*)*\bcase\b",
            sample: sample!("match b:\n        case _: pass"),
        },
        Feature {
            since: "Python 3.10",
            sign: r"\b(?<name>pairwise|bit_count|TypeAlias|slots)\b",
            sample: sample!("(1).bit_count()"),
        },
        Feature {
            since: "Python 3.10",
            sign: r"\b(?<name>zip)\(.*\bstrict *=",
            sample: sample!("zip(b, strict=True)"),
        },
        Feature {
            since: "Python 3.11",
            sign: r"\b(?<name>StrEnum|Self)\b",
            sample: sample!("from enum import StrEnum"),
        },
        Feature {
            since: "Python 3.12",
            sign: r"\b(?<name>batched|sumprod|override)\b",
            sample: sample!("from itertools import batched"),
        },
        Feature {
            since: "Python 3.12",
            sign: r"\btype +\w+(\[.*\])? *=|\b(def|class) +\w+\[",
            sample: sample!("type Row = list[int]"),
        },
        // An f-string's own quotes, or a backslash, inside its braces.
        Feature {
            since: "Python 3.12",
            sign: r#"\bf"[^"\n]*\{[^{}"\n]*["\\][^\n]*\}|\bf'[^'\n]*\{[^{}'\n]*['\\][^\n]*\}"#,
            sample: sample!(r#"f"{"".join([])}""#),
        },
    ],
};
