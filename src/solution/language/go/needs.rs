//! What a Go file may need.

use crate::solution::language::needs::{Feature, Needs, ONLY_STANDARD, Packages};

macro_rules! sample {
    ($code:literal) => {
        concat!("func gameOfLife(b [][]int) { ", $code, " }")
    };
}

pub(super) const NEEDS: Needs = Needs {
    toolchain: &super::TOOLCHAIN,
    binds_late: false,
    packages: Some(Packages {
        sign: r"\n.*module provid\w+ package (?<name>[^\s;:]+)",
        standard: &[],
        remedy: ONLY_STANDARD,
    }),
    features: &[
        Feature {
            since: "Go 1.21",
            sign: r"\b(?<name>slices|maps|cmp|clear)[.(]",
            sample: sample!("_ = slices.Clone(b)"),
        },
        // Only the compiler knows whether a name is a number, and it then quotes the name.
        Feature {
            since: "Go 1.22",
            sign: r"\b(?<name>range)\b",
            sample: sample!("for range len(b) {}"),
        },
        Feature {
            since: "Go 1.23",
            sign: r"\b(?<name>iter)\.Seq",
            sample: "import \"iter\"\nfunc gameOfLife(b [][]int) { var _ iter.Seq[int] }",
        },
    ],
};
