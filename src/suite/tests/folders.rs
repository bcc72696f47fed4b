//! Folders of case files, board files and `NAME.in` tests, and exporting to one.

use std::os::unix::fs::symlink;
use std::os::unix::net::UnixListener;

use super::*;
use crate::board::format::Format;

const ONE: &str = "- {name: a, board: [[1]]}";

#[test]
fn a_folder_runs_in_the_order_of_its_names() {
    let files = folder(&[
        ("z.yaml", ONE),
        ("tests/10.in", "111"),
        ("tests/10.ans", "010"),
        ("tests/2.in", "1 1\n1"),
        ("tests/2.out", "[[0]]"),
        ("tests/3.in", "1"),
        ("glider.rle", "bo$2bo$3o!"),
        ("a/v1.2.yaml", ONE),
        ("README.md", "notes"),
        (".git/x.yaml", "not cases"),
        ("._z.yaml", "not cases"),
    ]);
    let suite = load(&files).unwrap();
    let expected = ["a/v1.2/a", "glider/board", "tests/2", "tests/3", "tests/10", "z/a"];
    assert_eq!(ids(&suite), expected);
    assert_eq!(suite.sources().len(), 8);
}

#[test]
fn a_file_given_by_name_is_known_by_its_content() {
    let files = folder(&[("a.txt", ONE), ("b.txt", "01"), ("c.json", "[[1]]"), ("t/1.in", "1")]);
    let paths = ["b.txt", "a.txt", "c.json", "t/1.in", "t"].map(|name| files.path().join(name));
    let suite = Suite::load(&paths[..4], &Selection::default()).unwrap();
    assert_eq!(ids(&suite), ["b/board", "a/a", "c/board", "t/1"]);
    let twice = Suite::load(&paths, &Selection::default()).unwrap_err();
    assert!(twice.to_string().contains("`t/1` is already used"));
}

#[test]
fn one_error_lists_every_bad_file() {
    let files = folder(&[
        ("a.yaml", "- {name: a, board: [[2]]}"),
        ("b.yaml", ONE),
        ("c.yaml", "- {name: a, file: c.txt}\n- {name: b}"),
        ("c.txt", "01\n1"),
        ("d.in", "1"),
        ("d.out", "1"),
        ("e.in", "1"),
        ("e.out", "0"),
        ("e.ans", "0 0"),
        ("f.yaml", "- {name: a, board: [[1]], generations: 2}\n- {name: a/1, board: [[1]]}"),
    ]);
    let error = load(&files).unwrap_err();
    for part in [
        "a.yaml:1:22: ",
        "c.txt:2:1: ragged",
        "c.yaml:1:19: ",
        "c.yaml:2:3: ",
        "d.out: this disagrees with the oracle",
        "e.ans: this is 1 x 2",
        "`f/a/1` is already used",
    ] {
        assert!(error.contains(part), "{part} in {error}");
    }
    assert!(!error.contains("b.yaml"));
}

#[test]
fn links_and_special_files_end_in_errors() {
    let files = folder(&[("sub/a.yaml", "- {name: a, file: ../socket.yaml}")]);
    let at = |name| files.path().join(name);
    symlink("..", at("sub/loop")).unwrap();
    symlink("self.yaml", at("self.yaml")).unwrap();
    symlink("nowhere", at("unrelated")).unwrap();
    let _socket = UnixListener::bind(at("socket.yaml")).unwrap();
    let error = load(&files).unwrap_err();
    assert!(error.contains("sub/loop: it is a link loop"), "{error}");
    assert!(error.contains("cannot read self.yaml"), "{error}");
    assert_eq!(error.matches("socket.yaml: it is not a regular file").count(), 2);
    assert!(!error.contains("unrelated"), "{error}");
    assert!(load(&folder(&[("notes.txt", "")])).unwrap_err().contains("holds no"));
}

#[test]
fn an_export_reads_back_in_order_in_every_format() {
    let long = "n".repeat(300);
    let suite = from_yaml(format!(
        "- {{name: z, generate: {{kind: random, count: 9}}}}
- {{name: ../../up, board: [[1]]}}
- {{name: UP, board: [[0]]}}
- {{name: {long}1, board: [[1,1]]}}
- {{name: {long}2, board: [[1],[1]]}}"
    ));
    let target = TempDir::new().unwrap();
    for format in Format::ALL {
        assert_eq!(export(&suite, target.path(), format).unwrap(), 13);
        assert_eq!(fs::read_dir(&target).unwrap().count(), 26);
        assert_eq!(boards(&load(&target).unwrap()), boards(&suite));
    }
    assert!(target.path().join("10-x-up.out").is_file());
    let other = export(&from_yaml(ONE), target.path(), Format::Json).unwrap_err();
    assert!(other.to_string().contains("holds other tests, such as 01-x-z-0.in"));
}
