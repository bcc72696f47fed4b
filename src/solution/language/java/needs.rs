//! What a Java file may need.

use crate::solution::language::needs::{Feature, Needs, ONLY_STANDARD, Packages};

macro_rules! sample {
    ($code:literal) => {
        concat!("class Solution { void gameOfLife(int[][] b) { ", $code, " } }")
    };
}

pub(super) const NEEDS: Needs = Needs {
    toolchain: &super::JAVAC,
    binds_late: false,
    packages: Some(Packages {
        sign: r"^import .*;.*\npackage (?<name>\S+) does not exist",
        standard: &["java"],
        remedy: ONLY_STANDARD,
    }),
    features: &[
        Feature {
            since: "Java 14",
            sign: r"\b(case\b[^:;\n]*|default\s*)->|(=|\breturn)\s*switch\b|\bcase +\w+ *,",
            sample: sample!("int n = switch (b.length) { case 2, 3 -> 1; default -> 0; };"),
        },
        Feature {
            since: "Java 15",
            sign: r#""""\s*\n|\.(?<name>formatted)\("#,
            sample: sample!("String text = \"\"\"\n%d\"\"\".formatted(1);"),
        },
        Feature {
            since: "Java 16",
            sign: r"\brecord\s+\w+\s*(<.*>)?\([^)]*\)\s*(\{|implements\b)",
            sample: sample!("record Cell(int row) {}"),
        },
        Feature {
            since: "Java 16",
            sign: r"\binstanceof +[\w.\[\]]+ +\w|\.(?<name>toList|mapMulti)\(",
            sample: sample!("if ((Object) b instanceof int[] row) Stream.of(row).toList();"),
        },
        Feature {
            since: "Java 17",
            sign: r"\bsealed +(abstract +)?(class|interface)\b",
            sample: concat!("sealed class A {} final class B extends A {} ", sample!("")),
        },
        Feature {
            since: "Java 21",
            sign: r"\b(case|instanceof) +[A-Z][\w.]*\(|\bcase +\w+ +\w+ +when\b",
            sample: sample!("record C(int r) {} if ((Object) b instanceof C(int r)) return;"),
        },
        Feature {
            since: "Java 21",
            sign: r"\.(?<name>(get|add|remove)(First|Last)|reversed|clamp)\(",
            sample: sample!("List.of(1).getFirst();"),
        },
        Feature {
            since: "Java 21",
            sign: r"\b(int|var|int\[\]) +_ *[:=]|\(_, |, _\) *->|\b_ *->",
            sample: sample!("for (var _ : b) {}"),
        },
        Feature {
            since: "Java 25",
            sign: r"\b(?<name>IO)\.(readln|print)",
            sample: sample!("IO.print(\"\");"),
        },
    ],
};
