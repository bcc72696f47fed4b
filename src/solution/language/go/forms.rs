//! How Go holds a board, and how it spells an adapter.

use crate::solution::language::{Container, GridType, Templates};

pub(super) static TEMPLATES: Templates = Templates {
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
    frame: "type LifeAdapter struct{}\n\nfunc (LifeAdapter) {name}({board} [][]int) [][]int {\n    {body}\n}",
    sizes: "{rows}, {cols} := len({board}), len({board}[0])",
    each_cell: "for {r} := 0; {r} < {height}; {r}++ {\n    for {c} := 0; {c} < {width}; {c}++ {\n        {body}\n    }\n}",
    answer: "{next} := make([][]int, {height})\nfor {r} := range {next} {\n    for {c} := 0; {c} < {width}; {c}++ {\n        {next}[{r}] = append({next}[{r}], {value})\n    }\n}\nreturn {next}",
    declare: "{name} := {value}",
    end: "",
    choose: "map[bool]{type}{true: {yes}, false: {no}}[{test}]",
    cast: "{type}({value})",
    generations: "{generations} := ljNumber(\"LIFE_STEPS\", 1)",
    if_live: "if {board}[{r}][{c}] == 1 { {body} }",
    repeat: "for {generation} := 0; {generation} < {generations}; {generation}++ {\n    {body}\n}",
    construct: "{name} := {type}{}",
    null: Some("nil"),
    ..Templates::LIKE_C
};
