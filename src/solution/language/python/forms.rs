//! How Python holds a board, and how it spells an adapter.

use crate::solution::language::{Container, GridType, Templates};

pub(super) static TEMPLATES: Templates = Templates {
    grid_types: &[
        GridType {
            make: "{grid} = [[{dead}] * {width} for _ in range({height})]",
            sides: Some(["len({grid})", "len({grid}[{r}])"]),
            ..GridType::NESTED
        },
        GridType {
            make: "{grid} = [{dead}] * ({height} * {width})",
            sides: Some(["-(-len({grid}) // {cols})", "{cols}"]),
            ..GridType::FLAT
        },
        GridType {
            container: Container::Strings,
            make: "{grid} = [{dead} * {width}] * {height}",
            set: Some(
                "{grid}[{row}] = {grid}[{row}][:{col}] + ({value}) + {grid}[{row}][{col} + 1 :]",
            ),
            sides: Some(["len({grid})", "len({grid}[{r}])"]),
            ..GridType::NESTED
        },
        GridType {
            container: Container::Numpy,
            make: "import numpy\n{grid} = numpy.full(({height}, {width}), {dead})",
            get: "{grid}[{row}, {col}]",
            sides: Some(["len({grid})", "len({grid}[{r}])"]),
            ..GridType::NESTED
        },
        GridType {
            container: Container::Dictionary,
            make: "{grid} = {(y, x): {dead} for y in range({height}) for x in range({width})}",
            get: "{grid}[{row}, {col}]",
            ..GridType::NESTED
        },
        GridType {
            container: Container::Pairs,
            clear: Some("{grid}.clear()"),
            kind: "",
            make: "{grid} = set()",
            get: "int(({row}, {col}) in {grid})",
            set: Some("if {value}: {grid}.add(({row}, {col}))"),
            sides: Some([
                "{rows} + any(not (0 <= y < {rows} and 0 <= x < {cols}) for y, x in {grid})",
                "{cols}",
            ]),
        },
    ],
    frame: "class LifeAdapter:\n    def {name}(self, {board}):\n        {body}",
    comment: "#",
    sizes: "{rows}, {cols} = len({board}), len({board}[0])",
    each_cell: "for {r} in range({height}):\n    for {c} in range({width}):\n        {body}",
    answer: "return [[{value} for {c} in range({width})] for {r} in range({height})]",
    declare: "{name} = {value}",
    global: Some("global {name}"),
    end: "",
    choose: "{yes} if {test} else {no}",
    false_and_true: ["False", "True"],
    construct: "{name} = {type}({arguments})",
    stand_in: Some("lj_stand_in(\"{name}\")"),
    null: Some("None"),
    member: |class, name| match name.starts_with("__") && !name.ends_with("__") {
        true => format!("._{}{name}", class.trim_start_matches('_')),
        false => format!(".{name}"),
    },
    generations: "{generations} = int(__import__(\"os\").environ.get(\"LIFE_STEPS\", 1))",
    if_live: "if {board}[{r}][{c}] == 1: {body}",
    repeat: "for {generation} in range({generations}):\n    {body}",
    ..Templates::LIKE_C
};
