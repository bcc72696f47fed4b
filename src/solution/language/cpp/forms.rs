//! How C++ holds a board, and how it spells an adapter.

use crate::solution::code::{Source, Span, Splice};
use crate::solution::language::c::forms::{ARRAY, FLAT_ARRAY, POINTER, POINTERS};
use crate::solution::language::{Container, GridType, Templates};

const SIDES: Option<[&str; 2]> = Some(["{grid}.size()", "{grid}[{r}].size()"]);

pub(super) static TEMPLATES: Templates = Templates {
    usual: "^vector<vector<int>>$",
    grid_types: &[
        GridType {
            kind: r"vector<vector<(?<cell>[\w: ]+)>>",
            make: "{type} {grid}({height}, std::vector<{cell}>({width}));",
            sides: SIDES,
            ..GridType::NESTED
        },
        GridType {
            container: Container::Strings,
            kind: "vector<string>",
            make: "{type} {grid}({height}, std::string({width}, {dead}));",
            sides: SIDES,
            ..GridType::NESTED
        },
        GridType {
            kind: r"vector<(?<cell>[\w: ]+)>",
            make: "{type} {grid}({height} * {width});",
            sides: Some(["({grid}.size() + {cols} - 1) / {cols}", "{cols}"]),
            ..GridType::FLAT
        },
        GridType {
            container: Container::Rectangular,
            kind: r"array<array<(?<cell>[\w: ]+),(?<cols>[^>]+)>,(?<rows>[^>]+)>",
            make: "{type} {grid}{};",
            ..GridType::NESTED
        },
        GridType {
            kind: r"array<(?<cell>[\w: ]+),(?<length>[^>]+)>",
            make: "{type} {grid}{};",
            ..GridType::FLAT
        },
        GridType {
            container: Container::Pairs,
            clear: Some("{grid}.clear();"),
            kind: "set<pair<int,int>>",
            make: "{type} {grid};",
            get: "{grid}.count({ {row}, {col} })",
            set: Some("if ({value}) {grid}.insert({ {row}, {col} });"),
            sides: Some([
                "{rows} + std::any_of({grid}.begin(), {grid}.end(), [&](auto p) { return p.first < 0 || p.second < 0 || p.first >= {rows} || p.second >= {cols}; })",
                "{cols}",
            ]),
        },
        ARRAY,
        GridType {
            kind: POINTERS,
            make: "{cell} **{grid} = new {cell} *[{height}];\nfor (int {r} = 0; {r} < {height}; {r}++) {grid}[{r}] = new {cell}[{width}]();",
            ..GridType::NESTED
        },
        FLAT_ARRAY,
        GridType {
            kind: POINTER,
            make: "{cell} *{grid} = new {cell}[{height} * {width}]();",
            ..GridType::FLAT
        },
    ],
    frame: "struct LifeAdapter {\n    std::vector<std::vector<int>> {name}(std::vector<std::vector<int>> &{board}) {\n        {body}\n    }\n};",
    sizes: "int {rows} = {board}.size(), {cols} = {board}[0].size();",
    answer: "std::vector<std::vector<int>> {next}({height});\nfor (int {r} = 0; {r} < (int) {next}.size(); {r}++)\n    for (int {c} = 0; {c} < (int) ({width}); {c}++)\n        {next}[{r}].push_back({value});\nreturn {next};",
    declare: "auto {name} = {value};",
    construct: "auto {name} = {type}({arguments});",
    choice: "{type}::{name}",
    library: "std::",
    scope: "::",
    open,
    pointee: Some("(*{value})"),
    ..Templates::LIKE_C
};

/// Makes the adapter a friend of each class. `adapter.hpp` has declared it.
fn open(source: &Source, span: &Span, _: &str) -> Vec<Splice> {
    let tokens = source.facts.tokens_in(span);
    let is_class = tokens.first().is_some_and(|it| ["class", "struct"].contains(&source.at(it)));
    let open = tokens.iter().find(|token| is_class && source.at(token) == "{");
    Vec::from_iter(open.map(|open| Splice::insert(open.end, " friend struct ::LifeAdapter; ")))
}
