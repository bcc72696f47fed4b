//! How C# holds a board, and how it spells an adapter.

use crate::solution::code::{Source, Span, Splice};
use crate::solution::language::{Container, GridType, Templates};

pub(super) static TEMPLATES: Templates = Templates {
    usual: r"^int\[\]\[\]$",
    grid_types: &[
        GridType {
            kind: r"(?<cell>[\w.]+)\[\]\[\]\??",
            make: "var {grid} = new {cell}[{height}][];\nfor (int {r} = 0; {r} < {height}; {r}++) {grid}[{r}] = new {cell}[{width}];",
            sides: Some(["{grid}.Length", "{grid}[{r}].Length"]),
            ..GridType::NESTED
        },
        GridType {
            container: Container::Rectangular,
            kind: r"(?<cell>[\w.]+)\[,\]\??",
            make: "var {grid} = new {cell}[{height}, {width}];",
            get: "{grid}[{row}, {col}]",
            sides: Some(["{grid}.GetLength(0)", "{grid}.GetLength(1)"]),
            ..GridType::NESTED
        },
        GridType {
            container: Container::Strings,
            kind: r"string\[\]",
            make: "var {grid} = Enumerable.Repeat(new string({dead}, {width}), {height}).ToArray();",
            set: Some(
                "{grid}[{row}] = {grid}[{row}][..{col}] + ({value}) + {grid}[{row}][({col} + 1)..];",
            ),
            sides: Some(["{grid}.Length", "{grid}[{r}].Length"]),
            ..GridType::NESTED
        },
        GridType {
            kind: r"(?<cell>[\w.]+)\[\]",
            make: "var {grid} = new {cell}[{height} * {width}];",
            sides: Some(["({grid}.Length + {cols} - 1) / {cols}", "{cols}"]),
            ..GridType::FLAT
        },
        GridType {
            kind: r"List<List<(?<cell>[\w.]+)>>",
            make: "var {grid} = new {type}();\nfor (int {r} = 0; {r} < {height}; {r}++) {grid}.Add(new {cell}[{width}].ToList());",
            sides: Some(["{grid}.Count", "{grid}[{r}].Count"]),
            ..GridType::NESTED
        },
        GridType {
            container: Container::Pairs,
            clear: Some("{grid}.Clear();"),
            kind: r"(Hash|I)Set<\(int( \w+)?,int( \w+)?\)>",
            make: "var {grid} = new HashSet<(int, int)>();",
            get: "{grid}.Contains(({row}, {col}))",
            set: Some("if ({value}) {grid}.Add(({row}, {col}));"),
            sides: Some([
                "{rows} + ({grid}.All(p => p.Item1 >= 0 && p.Item2 >= 0 && p.Item1 < {rows} && p.Item2 < {cols}) ? 0 : 1)",
                "{cols}",
            ]),
        },
    ],
    frame: "class LifeAdapter {\n    public int[][] {name}(int[][] {board}) {\n        {body}\n    }\n}",
    bare_frame: Some("int[][] {name}(int[][] {board}) {\n    {body}\n}"),
    sizes: "int {rows} = {board}.Length, {cols} = {board}[0].Length;",
    answer: "var {next} = new int[{height}][];\nfor (int {r} = 0; {r} < {next}.Length; {r}++) {\n    {next}[{r}] = new int[{width}];\n    for (int {c} = 0; {c} < {next}[{r}].Length; {c}++)\n        {next}[{r}][{c}] = {value};\n}\nreturn {next};",
    declare: "var {name} = {value};",
    construct: "var {name} = new {type}({arguments});",
    null: Some("null"),
    open,
    generations: "int {generations} = int.Parse(System.Environment.GetEnvironmentVariable(\"LIFE_STEPS\") ?? \"1\");",
    ..Templates::LIKE_C
};

/// A member is private unless it says otherwise, and so may be the `set` of a property.
fn open(source: &Source, span: &Span, name: &str) -> Vec<Splice> {
    let tokens = source.facts.tokens_in(span);
    let header = tokens.iter().position(|token| source.at(token) == name).unwrap_or(0);
    let says = |words: &[&str]| tokens[..header].iter().any(|it| words.contains(&source.at(it)));
    let is_member = source.outline.scopes.iter().any(|class| {
        !class.is_namespace && class.span.start < span.start && span.end <= class.span.end
    });
    let is_access = |at: &usize| {
        let guards_set = tokens.get(at + 1).is_some_and(|next| source.at(next) == "set");
        ["private", "protected"].contains(&source.at(&tokens[*at])) && (*at < header || guards_set)
    };
    let is_plain = tokens.first().is_some_and(|first| source.at(first) != "[");
    // The `r` of an indexer, `this[int r, int c]`, is in no method and yet is no member.
    let is_parameter = source.text()[..span.start].trim_end().ends_with(['[', ',']);
    if !is_member || !is_plain || is_parameter || says(&["override", "virtual", "abstract"]) {
        return Vec::new();
    }
    let removed =
        (0..tokens.len()).filter(is_access).map(|at| Splice::replace(&tokens[at], "/**/"));
    let added = (!says(&["public", "internal"])).then(|| Splice::insert(span.start, "internal "));
    added.into_iter().chain(removed).collect()
}
