//! What a JavaScript or TypeScript file may need.

use crate::solution::language::needs::{Feature, Needs};

macro_rules! sample {
    ($code:literal) => {
        concat!("function gameOfLife(b) { ", $code, " }")
    };
}

pub(in crate::solution::language) const NEEDS: Needs = Needs {
    toolchain: &super::NODE,
    binds_late: true,
    packages: None,
    features: &[
        Feature {
            since: "Node.js 20",
            sign: r"\.(?<name>toSorted|toReversed|toSpliced|with)\(",
            sample: sample!("b.toReversed();"),
        },
        Feature {
            since: "Node.js 21",
            sign: r"\b(Object|Map)\.(?<name>groupBy)\(",
            sample: sample!("Object.groupBy(b, String);"),
        },
        Feature {
            since: "Node.js 22",
            sign: r"\.(?<name>union|intersection|difference|symmetricDifference|isSubsetOf)\(",
            sample: sample!("new Set().union(new Set());"),
        },
        // The methods of arrays, on an iterator or a generator.
        Feature {
            since: "Node.js 22",
            sign: r"(\.(keys|values|entries)\(\)|\bfunction ?\*(?s:.*)\))\s*\.(?<name>map|filter|reduce|forEach|flatMap|some|every|toArray)\(",
            sample: sample!("b.keys().map(String);"),
        },
    ],
};
