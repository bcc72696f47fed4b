//! How Rust holds a board, and how it spells an adapter.

use crate::solution::language::{Container, GridType, Templates};

pub(super) static TEMPLATES: Templates = Templates {
    usual: r"^(Vec<Vec<[iu]\w+>>|\[Vec<[iu]\w+>\])$",
    grid_types: &[
        GridType {
            kind: r"(Vec<|\[)Vec<(?<cell>\w+)>[>\]]",
            make: "let mut {grid}: Vec<Vec<{cell}>> = vec![vec![{dead}; {width}]; {height}];",
            sides: Some(["{grid}.len()", "{grid}[{r}].len()"]),
            ..GridType::NESTED
        },
        GridType {
            container: Container::Rectangular,
            kind: r"\[\[(?<cell>\w+);(?<cols>[^\]]+)\];(?<rows>[^\]]+)\]",
            make: "let mut {grid}: {type} = [[{dead}; {width}]; {height}];",
            ..GridType::NESTED
        },
        GridType {
            kind: r"(Vec<|\[)(?<cell>\w+)[>\]]",
            make: "let mut {grid}: Vec<{cell}> = vec![{dead}; {height} * {width}];",
            sides: Some(["{grid}.len().div_ceil({cols})", "{cols}"]),
            ..GridType::FLAT
        },
    ],
    frame: "struct LifeAdapter;\n\nimpl LifeAdapter {\n    fn {name}({board}: &Vec<Vec<i32>>) -> Vec<Vec<i32>> {\n        {body}\n    }\n}",
    sizes: "let ({rows}, {cols}) = ({board}.len(), {board}[0].len());",
    each_cell: "for {r} in 0..{height} {\n    for {c} in 0..{width} {\n        {body}\n    }\n}",
    answer: "(0..{height}).map(|{r}| (0..{width}).map(|{c}| {value}).collect()).collect()",
    declare: "let mut {name} = {value};",
    choose: "if {test} { {yes} } else { {no} }",
    cast: "({value} as {type})",
    integer: "i32",
    size: "usize",
    choice: "{type}::{name}",
    scope: "::",
    generations: "let {generations}: usize = std::env::var(\"LIFE_STEPS\").map_or(1, |it| it.parse().unwrap());",
    if_live: "if {board}[{r}][{c}] == 1 { {body} }",
    repeat: "for _ in 0..{generations} {\n    {body}\n}",
    construct: "let mut {name} = {type} { {arguments} };",
    blank_field: Some("{name}: Default::default()"),
    is_choice: "matches!({value}, {text})",
    ..Templates::LIKE_C
};
