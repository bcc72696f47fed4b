//! The files that are no part of a solution: tests, libraries, build output and hidden files.

use std::path::Path;

use crate::solution::clutter::is_clutter;
use crate::text::regex;

/// Unlike clutter, these are left out only inside a submission: a student can be called Bin.
const FOLDERS: &[&str] =
    &["test", "tests", "__tests__", "env", "bin", "build", "dist", "obj", "out", "target"];

/// A README often quotes code, and is no student's work.
pub(super) fn is_readme(path: &Path) -> bool {
    path.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case("readme"))
}

/// The file or folder that is left out, if `path` is one or lies in one.
pub(super) fn cause(path: &Path, is_folder: bool) -> Option<&Path> {
    let is_left_out = |part: &&Path| {
        let name = part.file_name().unwrap_or_default();
        let text = name.to_string_lossy();
        is_clutter(name)
            || match is_folder || *part != path {
                // Rust keeps the source of its programs there.
                true if part.ends_with("src/bin") => false,
                true => FOLDERS.contains(&&*text.to_lowercase()) || text.starts_with("cmake-build"),
                false => is_test(&text),
            }
    };
    path.ancestors().filter(is_left_out).last()
}

/// `test_life.py`, `life_test.go`, `life.spec.js`, `LifeTest.java` and the like. A plain `test.py`
/// is not among them: beginners give that name to anything.
fn is_test(name: &str) -> bool {
    regex!(r"^(?:[Tt]ests?[_-]|Test[A-Z]|conftest\.)|(?:[_.-](?:tests?|spec)|[a-z\d]Tests?)\.\w+$")
        .is_match(name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tests_and_tool_folders_go_and_look_alikes_stay() {
        let cause = |path| cause(Path::new(path), false).and_then(Path::to_str);
        for path in ["test_life.py", "a/life_test.go", "life.spec.ts", "LifeTest.java", ".a.py"] {
            assert_eq!(cause(path), Some(path));
        }
        assert_eq!(cause("a/build/venv/life.py"), Some("a/build"));
        for path in [
            "test.py",
            "latest.py",
            "contest/life.py",
            "build.py",
            "src/bin/a.rs",
            "out",
            "Testa.java",
        ] {
            assert_eq!(cause(path), None, "{path}");
        }
    }
}
