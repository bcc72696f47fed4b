//! The languages that the judge knows by name only.

use std::path::Path;

const EXTENSIONS: &[(&str, &[&str])] = &[
    ("Ada", &["adb"]),
    ("Arduino", &["ino"]),
    ("Clojure", &["clj", "cljs"]),
    ("CUDA", &["cu"]),
    ("Dart", &["dart"]),
    ("Elixir", &["ex", "exs"]),
    ("Erlang", &["erl"]),
    ("F#", &["fs", "fsx"]),
    ("Fortran", &["f90", "f95"]),
    ("Groovy", &["groovy"]),
    ("Haskell", &["hs"]),
    ("Julia", &["jl"]),
    ("Kotlin", &["kt", "kts"]),
    ("Lisp", &["lisp"]),
    ("Lua", &["lua"]),
    ("MATLAB or Objective-C", &["m"]),
    ("Nim", &["nim"]),
    ("OCaml", &["ml"]),
    ("Pascal", &["pas"]),
    ("Perl", &["pl"]),
    ("PHP", &["php"]),
    ("Processing", &["pde"]),
    ("R", &["r"]),
    ("Racket", &["rkt"]),
    ("Ruby", &["rb"]),
    ("Scala", &["scala", "sc"]),
    ("Scheme", &["scm"]),
    ("Svelte", &["svelte"]),
    ("Swift", &["swift"]),
    ("Visual Basic", &["vb"]),
    ("Vue", &["vue"]),
    ("Zig", &["zig"]),
];

/// Programs whose first argument is a script, by name without a version.
const INTERPRETERS: &[&str] = &[
    "python", "pypy", "node", "nodejs", "java", "sh", "bash", "dash", "zsh", "perl", "ruby", "lua",
    "php", "tclsh", "awk",
];

/// The language that a file's extension tells, if it is one that the judge does not build.
pub(crate) fn foreign(path: &Path) -> Option<&'static str> {
    let extension = path.extension()?.to_str()?.to_lowercase();
    Some(EXTENSIONS.iter().find(|(_, known)| known.contains(&&*extension))?.0)
}

pub(crate) fn is_interpreter(exe: &Path) -> bool {
    let name = exe.file_name().unwrap_or_default().to_string_lossy();
    INTERPRETERS.contains(&name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.'))
}
