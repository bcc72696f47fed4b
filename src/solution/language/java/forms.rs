//! How Java holds a board, and how it spells an adapter.

use crate::solution::code::{Source, Span, Splice};
use crate::solution::language::{Container, GridType, Templates};

pub(super) static TEMPLATES: Templates = Templates {
    usual: r"^int\[\]\[\]$",
    grid_types: &[
        GridType {
            kind: r"(?<cell>[\w.]+)\[\]\[\]",
            make: "{type} {grid} = new {cell}[{height}][{width}];",
            sides: Some(["{grid}.length", "{grid}[{r}].length"]),
            ..GridType::NESTED
        },
        GridType {
            container: Container::Strings,
            kind: r"String\[\]",
            make: "String[] {grid} = new String[{height}];\nArrays.fill({grid}, new String(new char[{width}]));",
            get: "{grid}[{row}].charAt({col})",
            set: Some(
                "{grid}[{row}] = {grid}[{row}].substring(0, {col}) + ({value}) + {grid}[{row}].substring({col} + 1);",
            ),
            sides: Some(["{grid}.length", "{grid}[{r}].length()"]),
            ..GridType::NESTED
        },
        GridType {
            kind: r"(?<cell>[\w.]+)\[\]",
            make: "{type} {grid} = new {cell}[{height} * {width}];",
            sides: Some(["({grid}.length + {cols} - 1) / {cols}", "{cols}"]),
            ..GridType::FLAT
        },
        GridType {
            kind: "BitSet",
            make: "BitSet {grid} = new BitSet();",
            get: "{grid}.get({row} * {width} + {col})",
            set: Some("{grid}.set({row} * {width} + {col}, {value});"),
            ..GridType::FLAT
        },
        GridType {
            kind: r"(Array)?List<(Array)?List<(?<cell>[\w.]+)>>",
            make: "{type} {grid} = new ArrayList<>();\nfor (int {r} = 0; {r} < {height}; {r}++)\n    {grid}.add(new ArrayList<>(Collections.nCopies({width}, {dead})));",
            get: "{grid}.get({row}).get({col})",
            set: Some("{grid}.get({row}).set({col}, {value});"),
            sides: Some(["{grid}.size()", "{grid}.get({r}).size()"]),
            ..GridType::NESTED
        },
        GridType {
            container: Container::Pairs,
            clear: Some("{grid}.clear();"),
            kind: r"((Hash)?Set|Collection)<Point>",
            make: "HashSet<Point> {grid} = new HashSet<>();",
            get: "{grid}.contains(new Point({row}, {col}))",
            set: Some("if ({value}) {grid}.add(new Point({row}, {col}));"),
            sides: Some([
                "{rows} + ({grid}.stream().allMatch(p -> p.x >= 0 && p.y >= 0 && p.x < {rows} && p.y < {cols}) ? 0 : 1)",
                "{cols}",
            ]),
        },
    ],
    frame: "class LifeAdapter {\n    int[][] {name}(int[][] {board}) throws Exception {\n        {body}\n    }\n}",
    bare_frame: Some("int[][] {name}(int[][] {board}) throws Exception {\n    {body}\n}"),
    sizes: "int {rows} = {board}.length, {cols} = {board}[0].length;",
    answer: "int[][] {next} = new int[{height}][];\nfor (int {r} = 0; {r} < {next}.length; {r}++) {\n    {next}[{r}] = new int[{width}];\n    for (int {c} = 0; {c} < {next}[{r}].length; {c}++)\n        {next}[{r}][{c}] = {value};\n}\nreturn {next};",
    null: Some("null"),
    is_text: "{text}.equals({value})",
    open,
    generations: "int {generations} = Integer.parseInt(System.getenv().getOrDefault(\"LIFE_STEPS\", \"1\"));",
    ..Templates::LIKE_C
};

fn open(source: &Source, span: &Span, name: &str) -> Vec<Splice> {
    let header = source.facts.tokens_in(span).iter().take_while(|token| source.at(token) != name);
    let private = header.filter(|token| source.at(token) == "private");
    private.map(|token| Splice::replace(token, "/**/")).collect()
}
