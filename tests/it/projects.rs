//! Programs in several files, and in two halves that no code of theirs puts together.

use crate::common::*;
use serde_json::Value;

const POND: &str = "var WRAPS = false;
function Pond(rows, cols) {
  this.cells = Array.from({ length: rows }, () => Array.from({ length: cols }, () => new Cell()));
}
Pond.prototype.step = function () {
  const old = this.cells.map((row) => row.map((cell) => cell.alive));
  for (let y = 0; y < old.length; y++) {
    for (let x = 0; x < old[0].length; x++) {
      const near = [-1, 0, 1].flatMap((v) => [-1, 0, 1].filter((u) => (u || v) && old[y + v]?.[x + u]));
      this.cells[y][x].live(near.length);
    }
  }
};
";
const CELL: &str = "class Cell {
  constructor() { this.alive = WRAPS; }
  live(n) { this.alive = n == 3 || (n == 2 && this.alive); }
}
";

/// The result for the first of these files, which are in one folder.
fn check_first(files: &[(&str, &str)]) -> Value {
    let dir = tempfile::tempdir().unwrap();
    for (name, code) in files {
        write(&dir, name, code);
    }
    judge_in(&dir, &[&["check", files[0].0, "--format", "json"], &FEWER_CASES[..]].concat())
        .candidate()
}

#[test]
fn a_class_from_another_script_of_the_page_is_judged_and_mended_with_the_file() {
    if !can_judge(".js") {
        return;
    }
    let with_cell = |cell: &str| check_first(&[("pond.js", POND), ("cell.js", cell)]);
    assert_eq!(with_cell(CELL)["verdict"], "accepted");

    let wrong = with_cell(&CELL.replace("n == 2", "n == 1"));
    assert_eq!(wrong["diagnosis"]["rule"], "B3/S13", "{wrong:#}");
    assert_has(&wrong["fix"]["patch"], "cell.js");

    let classmate = with_cell(&format!("{CELL}{}", POND.replace("Pond", "Lake")));
    assert_eq!(classmate["verdict"], "judge-error", "{classmate:#}");

    // A module gives its class only to a file that asks for it.
    let module = with_cell(&format!("{CELL}module.exports = Cell;\n"));
    assert_ne!(module["verdict"], "accepted", "{module:#}");
}

#[test]
fn a_namespace_in_another_folder_is_no_mistake() {
    if !can_judge(".cs") {
        return;
    }
    let step = fixture("courses/right/rectangular.cs");
    let life = format!("using Pond.Maps;\n{}\nnamespace Pond {{ class Other {{}} }}", step);
    let map = "namespace Pond.Maps { public class Map {} }";
    let found = check_first(&[("Life.cs", &life), ("Maps/Map.cs", map)]);
    assert_eq!(found["verdict"], "judge-error", "{found:#}");
    assert_has(&found["message"], "the rest of its project, with Maps");
}

#[test]
fn a_class_that_is_missing_is_no_slip_for_a_variable_or_for_its_heir() {
    if !can_judge(".java") {
        return;
    }
    let life = fixture("courses/right/HasBoard.java");
    let extras = [
        ("class Brush { void dip(Paint paint) {} }", "judge-error"),
        ("class Brush implements IBrush {}", "judge-error"),
        ("class Brush { Brusj other; }", "build-error"),
    ];
    let files = extras.map(|(extra, _)| ("HasBoard.java".to_owned(), format!("{life}\n{extra}\n")));
    for (found, (extra, verdict)) in check_all(&files, &["--no-explain"]).iter().zip(extras) {
        assert_eq!(found["verdict"], verdict, "{extra}\n{found:#}");
    }
}

#[test]
fn a_class_beside_the_file_is_found_under_a_name_in_lower_case() {
    if can_judge(".java") {
        let life =
            format!("{}\nclass Brush {{ paint tin; }}\n", fixture("courses/right/HasBoard.java"));
        let found = check_first(&[("HasBoard.java", &life), ("paint.java", "class paint {}")]);
        assert_eq!(found["verdict"], "accepted", "{found:#}");
    }
}

#[test]
fn a_library_that_does_not_link_is_left_out_and_no_fix_deletes_a_part_of_the_program() {
    if !can_judge(".c") {
        return;
    }
    let step = fixture("demos/life.c");
    // As with ncurses, the header is there, and what it declares is not linked.
    let drawing =
        format!("#include <dlfcn.h>\nvoid beep(void);\nvoid ring(void) {{ beep(); }}\n{step}");
    assert_eq!(check_first(&[("life.c", &drawing)])["verdict"], "accepted");

    let broken = format!("void show(void) {{ int row[2] = 1 2 3 4 5; }}\n{step}");
    let found = check_first(&[("life.c", &broken)]);
    assert_eq!(found["verdict"], "build-error", "{found:#}");
    assert!(!found.to_string().contains("is not needed here"), "{found:#}");
}

#[test]
fn a_qt_header_and_code_that_only_the_compiler_can_read_are_the_judges_limits() {
    if !can_judge(".cpp") {
        return;
    }
    let with = |header| format!("#include <{header}>\n{}", fixture("demos/life.cpp"));
    assert_eq!(check_first(&[("life.cpp", &with("QPainter"))])["verdict"], "accepted");
    assert_eq!(check_first(&[("life.cpp", &with("vectr"))])["verdict"], "build-error");
    // The grammar knows no digraphs, and no function that is named by `asm`.
    let odd = "int start() asm(\"main\");\nint start() <% return 0; %>\n";
    assert_eq!(check_first(&[("life.cpp", odd)])["verdict"], "judge-error");
}

#[test]
fn a_commit_that_nothing_calls_is_judged_with_its_step() {
    if !can_judge(".py") {
        return;
    }
    let class = "class Life:
    def __init__(self, rows, cols):
        self.now = [[0] * cols for _ in range(rows)]
        self.later = [[0] * cols for _ in range(rows)]
    def compute(self):
        for r in range(len(self.now)):
            for c in range(len(self.now[0])):
                n = sum(sum(row[max(c - 1, 0) : c + 2]) for row in self.now[max(r - 1, 0) : r + 2])
                self.later[r][c] = int(n == 3 or n == 4 and self.now[r][c] == 1)
    def commit(self):
        ";
    let commits = [
        ("self.now, self.later = self.later, self.now", "accepted"),
        ("self.now = [row[:] for row in self.later]", "accepted"),
        ("self.now = self.later", "wrong-answer"),
        ("self.now[1:] = [row[:] for row in self.later[1:]]", "wrong-answer"),
    ];
    let files = commits.map(|(commit, _)| ("life.py".to_owned(), format!("{class}{commit}\n")));
    let found = check_all(&files, &[&FEWER_CASES[..], &["--no-explain"]].concat());
    for (found, (commit, verdict)) in found.iter().zip(commits) {
        assert_eq!(found["verdict"], verdict, "{commit}\n{found:#}");
        assert_has(&found["judged_as"], "with commit()");
    }
}
