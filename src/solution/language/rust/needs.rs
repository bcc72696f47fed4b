//! What a Rust file may need.

use crate::solution::language::needs::{Feature, Needs, ONLY_STANDARD, Packages};

macro_rules! sample {
    ($code:literal) => {
        concat!("fn game_of_life(b: &mut Vec<Vec<i32>>) { ", $code, " }")
    };
}

pub(super) const NEEDS: Needs = Needs {
    toolchain: &super::COMPILER,
    binds_late: false,
    packages: Some(Packages {
        sign: r"^(use|extern crate) (?<name>[a-z]\w*).*\n.*(unresolved import `\w+`|crate (for )?`)",
        standard: &["std", "core", "collections", "cmp"],
        remedy: ONLY_STANDARD,
    }),
    features: &[
        Feature {
            since: "Rust 1.66",
            sign: r"\.(?<name>\w+_add_signed)\(|\blet (Some|Ok|\(|\[)[^;{]*=[^;{]*\belse \{",
            sample: sample!("let Some(_) = b.len().checked_add_signed(1) else { return };"),
        },
        Feature {
            since: "Rust 1.73",
            sign: r"\.(?<name>is_some_and|is_ok_and|div_ceil)\(",
            sample: sample!("b.len().div_ceil(2);"),
        },
        Feature {
            since: "Rust 1.80",
            sign: r"\b(?<name>LazyLock|chunk_by|as_flattened|each_ref|(split_)?first_chunk)\b",
            sample: sample!("[[0]].as_flattened();"),
        },
        Feature {
            since: "Rust 1.80",
            sign: r"(\d|\()\.\.\d+\)? *(=>|\|)|\bconst \{",
            sample: sample!("match b.len() { 0..2 => const {}, _ => {} }"),
        },
        Feature {
            since: "Rust 1.82",
            sign: r"\b(?<name>is_none_or|repeat_n|is_sorted)\(",
            sample: sample!("b.first().is_none_or(Vec::is_empty);"),
        },
        Feature {
            since: "Rust 1.87",
            sign: r"\.(?<name>is_multiple_of|cast_signed|cast_unsigned|get_disjoint_mut)\(",
            sample: sample!("b.len().cast_signed();"),
        },
        Feature {
            since: "Rust 1.88",
            sign: r"&&\s*let\b|\b(if|while) let\b[^{(]*(\([^{]*\))?\s*&&",
            sample: sample!("if let Some(row) = b.first() && row.is_empty() {}"),
        },
    ],
};
