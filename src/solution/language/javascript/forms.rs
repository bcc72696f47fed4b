//! How JavaScript and TypeScript hold a board, and how they spell an adapter.

use crate::solution::code::{Source, Span, Splice};
use crate::solution::form::{Container, GridType, Templates, Typing};

pub(in crate::solution::language) static TEMPLATES: Templates = Templates {
    typing: Typing::Untyped,
    grid_types: &[
        GridType {
            make: "const {grid} = Array.from({ length: {height} }, () => Array({width}).fill({dead}));",
            sides: Some(["{grid}.length", "{grid}[{r}].length"]),
            ..GridType::NESTED
        },
        GridType {
            make: "const {grid} = Array({height} * {width}).fill({dead});",
            sides: Some(["Math.ceil({grid}.length / {cols})", "{cols}"]),
            ..GridType::FLAT
        },
        GridType {
            container: Container::Strings,
            make: "const {grid} = Array({height}).fill({dead}.repeat({width}));",
            set: Some(
                "{grid}[{row}] = {grid}[{row}].slice(0, {col}) + ({value}) + {grid}[{row}].slice({col} + 1);",
            ),
            sides: Some(["{grid}.length", "{grid}[{r}].length"]),
            ..GridType::NESTED
        },
        GridType {
            container: Container::Pairs,
            kind: "",
            make: "const {grid} = new Set();",
            get: "Number({grid}.has({row} + ',' + {col}))",
            set: Some("if ({value}) {grid}.add({row} + ',' + {col});"),
            sides: Some([
                "{rows} + [...{grid}].map((key) => key.split(',')).some(([y, x]) => y < 0 || x < 0 || y >= {rows} || x >= {cols})",
                "{cols}",
            ]),
        },
    ],
    frame: "class LifeAdapter {\n    {name}({board}) {\n        {body}\n    }\n}",
    sizes: "const {rows} = {board}.length, {cols} = {board}[0].length;",
    each_cell: "for (let {r} = 0; {r} < {height}; {r}++)\n    for (let {c} = 0; {c} < {width}; {c}++)\n        {body}",
    twice: "for (let {live} = 0; {live} < 2; {live}++) {\n    {body}\n}",
    answer: "return Array.from({ length: {height} }, (_, {r}) =>\n    Array.from({ length: {width} }, (_, {c}) => {value}));",
    declare: "const {name} = {value};",
    is_text: "{value} === {text}",
    construct: "const {name} = new {type}({arguments});",
    blank: Some("const {name} = Object.create({type}.prototype);"),
    null: Some("null"),
    member: |_, name| match name.starts_with('#') {
        true => format!("[\"{name}\"]"),
        false => format!(".{name}"),
    },
    open,
    ..Templates::LIKE_C
};

/// A `const` can then be set, and the private `#cells` is also `["#cells"]`.
fn open(source: &Source, span: &Span, name: &str) -> Vec<Splice> {
    let first = source.facts.tokens_in(span).first();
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
