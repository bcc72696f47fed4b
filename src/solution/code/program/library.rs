//! What the functions of the languages' own libraries do, by their names. A function that the
//! author defines under one of these names is never taken for the library's.

/// They change the list that they are called on, or else their arguments.
pub(crate) const CHANGES: &[&str] = &[
    "append",
    "push",
    "push_back",
    "emplace_back",
    "add",
    "Add",
    "insert",
    "extend",
    "remove",
    "Remove",
    "discard",
    "erase",
    "delete",
    "pop",
    "shift",
    "unshift",
    "splice",
    "set",
    "put",
    "update",
    "clear",
    "Clear",
    "fill",
    "Fill",
    "setAll",
    "resize",
    "assign",
    "addAll",
    "swap",
    "Swap",
    "memset",
    "memcpy",
    "memmove",
    "strcpy",
    "arraycopy",
    "Copy",
    "CopyTo",
    "copyto",
    "clone_from",
    "copy_from_slice",
    "clone_from_slice",
];

/// They add their argument to the list that they are called on.
pub(crate) const ADDS: &[&str] = &["append", "push", "push_back", "emplace_back", "add", "Add"];

/// They give what they are given, or a copy of it.
pub(crate) const COPIES: &[&str] = &[
    "copy",
    "deepcopy",
    "clone",
    "Clone",
    "cloneDeep",
    "structuredClone",
    "slice",
    "to_vec",
    "list",
    "tuple",
    "set",
    "frozenset",
    "array",
    "asarray",
    "astype",
    "tolist",
    "zeros_like",
    "from",
    "parse",
    "stringify",
    "reversed",
    "sorted",
    "iter",
    "iter_mut",
];

/// They call a function for each item of a list.
pub(crate) const ITERATES: &[&str] = &[
    "map",
    "flatMap",
    "flat_map",
    "forEach",
    "for_each",
    "ForEach",
    "For",
    "filter",
    "reduce",
    "from",
    "Select",
    "SelectMany",
    "Where",
    "mapToObj",
    "setAll",
    "some",
    "every",
    "filter_map",
];

/// They make a list whose size is among their arguments.
pub(crate) const ALLOCATES: &[&str] = &[
    "Array",
    "Uint8Array",
    "Int8Array",
    "Int32Array",
    "from",
    "zeros",
    "ones",
    "full",
    "empty",
    "reshape",
    "randint",
    "choice",
    "malloc",
    "calloc",
    "vector",
    "resize",
    "assign",
    "make",
    "vec",
    "repeat",
    "nCopies",
    "BitSet",
];

/// They give a list's length, as a call or as a member.
pub(crate) const MEASURES: &[&str] =
    &["len", "length", "Length", "size", "Count", "GetLength", "GetUpperBound", "shape"];

/// They tell whether a set has an item.
pub(crate) const FINDS: &[&str] = &["has", "contains", "Contains"];

/// They give the item at an index.
pub(crate) const GETS: &[&str] = &["get", "at", "charAt"];

/// They give a number as another type of number.
pub(crate) const CONVERTS: &[&str] =
    &["int", "uint", "int32", "int64", "floor", "Floor", "round", "trunc", "Number", "bool"];

pub(crate) const PRINTS: &[&str] = &[
    "print",
    "println",
    "printf",
    "pprint",
    "putchar",
    "puts",
    "cout",
    "log",
    "write",
    "Write",
    "WriteLine",
    "Print",
    "Println",
    "Printf",
];

/// They read stdin.
pub(crate) const READS: &[&str] = &[
    "stdin",
    "Stdin",
    "input",
    "raw_input",
    "fileinput",
    "prompt",
    "cin",
    "scanf",
    "getchar",
    "getch",
    "getline",
    "fgets",
    "fread",
    "ReadLine",
    "ReadKey",
    "ReadToEnd",
    "Scanner",
    "Scan",
    "Scanln",
    "readln",
    "readline",
    "readLine",
    "readFileSync",
    "nextInt",
    "nextLine",
];

/// They pause, or start another program. Python and JavaScript have stand-ins for them.
pub(crate) const PAUSES: &[&str] =
    &["sleep", "Sleep", "usleep", "nanosleep", "sleep_for", "Delay", "system"];

/// They call a function later, or again and again.
pub(crate) const TIMERS: &[&str] = &[
    "setInterval",
    "setTimeout",
    "requestAnimationFrame",
    "after",
    "ontimer",
    "FuncAnimation",
    "schedule_interval",
    "Timer",
    "scheduleAtFixedRate",
];

/// They take JSON apart.
pub(crate) const PARSES: &[&str] =
    &["loads", "load", "eval", "literal_eval", "parse", "Unmarshal", "NewDecoder", "Deserialize"];

/// They open a file, or take the program's arguments.
pub(crate) const OPENS: &[&str] = &[
    "open",
    "fopen",
    "ifstream",
    "File",
    "FileReader",
    "Files",
    "StreamReader",
    "Open",
    "ReadFile",
    "read_to_string",
    "loadtxt",
    "genfromtxt",
    "getResource",
    "argv",
    "parse_args",
];

/// These draw random numbers.
pub(crate) const DRAWS: &[&str] = &["random", "Random", "rand", "randint", "randrange", "choice"];
