//! How C holds a board, and how it spells an adapter. C++ has these arrays too.

use crate::solution::language::{Container, GridType, Templates};

pub(in crate::solution::language) const ARRAY: GridType = GridType {
    container: Container::Rectangular,
    kind: r"(?<cell>[\w: ]+)\[(?<rows>[^\]]*)\]\[(?<cols>[^\]]+)\]",
    make: "{cell} {grid}[{height}][{width}];\n__builtin_memset({grid}, 0, sizeof {grid});",
    ..GridType::NESTED
};
pub(in crate::solution::language) const POINTERS: &str = r"(?<cell>[\w: ]+)\*(\*|\[[^\]]*\])";
pub(in crate::solution::language) const FLAT_ARRAY: GridType = GridType {
    kind: r"(?<cell>[\w: ]+)\[(?<length>[^\]]*)\]",
    make: "{cell} {grid}[{height} * {width}];",
    ..GridType::FLAT
};
pub(in crate::solution::language) const POINTER: &str = r"(?<cell>[\w: ]+)\*";

pub(super) static TEMPLATES: Templates = Templates {
    usual: r"^int\*(\*|\[\]),int,int(\*|\[\])?(,int\*,int\*\*)?$",
    grid_types: &[
        ARRAY,
        GridType {
            kind: POINTERS,
            make: "{cell} **{grid} = __builtin_malloc({height} * sizeof *{grid});\nfor (int {r} = 0; {r} < {height}; {r}++) {grid}[{r}] = __builtin_calloc({width}, sizeof **{grid});",
            ..GridType::NESTED
        },
        FLAT_ARRAY,
        GridType {
            kind: POINTER,
            make: "{cell} *{grid} = __builtin_calloc({height} * {width}, sizeof *{grid});",
            ..GridType::FLAT
        },
    ],
    frame: "int **{name}(int **{board}, int {rows}, int {cols}) {\n    {body}\n}",
    answer: "for (int {r} = 0; {r} < {height}; {r}++)\n    for (int {c} = 0; {c} < {width}; {c}++)\n        {board}[{r}][{c}] = {value};\nreturn {board};",
    declare: "__auto_type {name} = {value};",
    false_and_true: ["0", "1"],
    construct: "{type} {name} = {0};",
    choice: "{name}",
    scope: "",
    pointee: Some("(*{value})"),
    ..Templates::LIKE_C
};
