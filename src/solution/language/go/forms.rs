//! How Go holds a board, and how it spells an adapter.

use crate::solution::form::{Container, GridType, Templates, Typing};

pub(super) static TEMPLATES: Templates = Templates {
    typing: Typing::NameFirst,
    usual: r"^\[\]\[\]int$",
    grid_types: &[
        GridType {
            kind: r"\[\]\[\](?<cell>\w+)",
            make: "{grid} := make({type}, {height})\nfor {r} := range {grid} {\n    {grid}[{r}] = make([]{cell}, {width})\n}",
            sides: Some(["len({grid})", "len({grid}[{r}])"]),
            ..GridType::NESTED
        },
        GridType {
            container: Container::Rectangular,
            kind: r"\[(?<rows>[^\]]+)\]\[(?<cols>[^\]]+)\](?<cell>\w+)",
            make: "var {grid} {type}",
            ..GridType::NESTED
        },
        GridType {
            kind: r"\[\](?<cell>\w+)",
            make: "{grid} := make({type}, {height}*{width})",
            sides: Some(["(len({grid}) + {cols} - 1) / {cols}", "{cols}"]),
            ..GridType::FLAT
        },
    ],
    has_state: false,
    frame: "type LifeAdapter struct{}\n\nfunc (LifeAdapter) {name}({board} [][]int) [][]int {\n    {body}\n}",
    sizes: "{rows}, {cols} := len({board}), len({board}[0])",
    each_cell: "for {r} := 0; {r} < {height}; {r}++ {\n    for {c} := 0; {c} < {width}; {c}++ {\n        {body}\n    }\n}",
    answer: "{next} := make([][]int, {height})\nfor {r} := range {next} {\n    for {c} := 0; {c} < {width}; {c}++ {\n        {next}[{r}] = append({next}[{r}], {value})\n    }\n}\nreturn {next}",
    declare: "{name} := {value}",
    end: "",
    choose: "map[bool]{type}{true: {yes}, false: {no}}[{test}]",
    cast: "{type}({value})",
    ..Templates::LIKE_C
};
