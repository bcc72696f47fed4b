//! How JavaScript and TypeScript hold a board, and how they spell an adapter.

use crate::solution::code::{Source, Span, Splice};
use crate::solution::language::{Container, GridType, Templates};

pub(in crate::solution::language) static TEMPLATES: Templates = Templates {
    grid_types: &[
        GridType {
            make: "let {grid} = Array.from({ length: {height} }, () => Array({width}).fill({dead}));",
            sides: Some(["{grid}.length", "{grid}[{r}].length"]),
            ..GridType::NESTED
        },
        GridType {
            make: "let {grid} = Array({height} * {width}).fill({dead});",
            sides: Some(["Math.ceil({grid}.length / {cols})", "{cols}"]),
            ..GridType::FLAT
        },
        GridType {
            container: Container::Strings,
            make: "let {grid} = Array({height}).fill({dead}.repeat({width}));",
            set: Some(
                "{grid}[{row}] = {grid}[{row}].slice(0, {col}) + ({value}) + {grid}[{row}].slice({col} + 1);",
            ),
            sides: Some(["{grid}.length", "{grid}[{r}].length"]),
            ..GridType::NESTED
        },
        GridType {
            container: Container::Pairs,
            clear: Some("{grid}.clear();"),
            kind: "",
            make: "let {grid} = new Set();",
            get: "Number({grid}.has({row} + ',' + {col}))",
            set: Some("if ({value}) {grid}.add({row} + ',' + {col});"),
            sides: Some([
                "{rows} + [...{grid}].map((key) => key.split(',')).some(([y, x]) => y < 0 || x < 0 || y >= {rows} || x >= {cols})",
                "{cols}",
            ]),
        },
    ],
    frame: "class LifeAdapter {\n    {async}{name}({board}) {\n        {body}\n    }\n}",
    sizes: "const {rows} = {board}.length, {cols} = {board}[0].length;",
    each_cell: "for (let {r} = 0; {r} < {height}; {r}++)\n    for (let {c} = 0; {c} < {width}; {c}++)\n        {body}",
    answer: "return Array.from({ length: {height} }, (_, {r}) =>\n    Array.from({ length: {width} }, (_, {c}) => {value}));",
    declare: "let {name} = {value};",
    is_text: "{value} === {text}",
    construct: "let {name} = new {type}({arguments});",
    null: Some("null"),
    member: |_, name| match name.starts_with('#') {
        true => format!("[\"{name}\"]"),
        false => format!(".{name}"),
    },
    open,
    generations: "const {generations} = Number(process.env.LIFE_STEPS ?? 1);",
    repeat: "for (let {generation} = 0; {generation} < {generations}; {generation}++) {\n    {body}\n}",
    stand_in: Some("ljStandIn(\"{name}\")"),
    ..Templates::LIKE_C
};

/// A `const` can then be set, and the private `#cells` is also `["#cells"]`.
fn open(source: &Source, span: &Span, name: &str) -> Vec<Splice> {
    let first = source.facts.tokens_in(span).iter().find(|it| source.at(it) != "export");
    match first.filter(|first| source.at(first) == "const" && !source.at(span).contains("enum ")) {
        Some(word) => vec![Splice::replace(word, "let")],
        None if name.starts_with('#') => vec![Splice::insert(
            span.start,
            format!(
                "get \"{name}\"() {{ return this.{name}; }} set \"{name}\"(to) {{ this.{name} = to; }} "
            ),
        )],
        None => Vec::new(),
    }
}
