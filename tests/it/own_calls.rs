//! A form rests on the author's own calls: what breaks those is not accepted, and nothing else
//! changes a verdict.
//!
//! Each file in `fixtures/demos` is right, and prints three generations. Its lines that only plant
//! or show cells end in `demo`. All the files use the same names.

use std::fs;

use crate::common::*;
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use regex_lite::{Captures, Regex};
use serde_json::{Value, json};
use tempfile::TempDir;

/// How many broken copies of each demo are judged.
const SAMPLE: usize = 5;
const SEED: u64 = 26;

/// Each demo that can be judged here, as its name and its code.
fn demos() -> Vec<(String, String)> {
    let paths = fixtures("demos").into_iter().filter(|path| can_judge(path));
    let read = |path: String| {
        let code = fs::read_to_string(format!("{ROOT}/{path}")).unwrap();
        (path.rsplit('/').next().unwrap().to_owned(), code)
    };
    paths.map(read).collect()
}

/// The code with one statement deleted or misspelt, in every such way.
fn breaks(name: &str, code: &str) -> Vec<String> {
    let last_name = Regex::new(r"^(.*)\b([a-z]{4,})\b").unwrap();
    let lines: Vec<_> = code.lines().collect();
    let mut broken = Vec::new();
    for (number, line) in lines.iter().enumerate() {
        let is_statement = line.contains(['=', '(', '+']) && !line.ends_with(['{', ':', '}', ']']);
        if !is_statement || line.ends_with("demo") || line.starts_with('#') {
            continue;
        }
        let indent = &line[..line.len() - line.trim_start().len()];
        let deleted = if name.ends_with(".py") { format!("{indent}pass") } else { String::new() };
        let misspelt = last_name.replace(line, "${1}${2}x").into_owned();
        for changed in [deleted, misspelt] {
            broken.push([&lines[..number], &[&*changed], &lines[number + 1..]].concat().join("\n"));
        }
    }
    broken
}

/// How each file ends and what it prints, when it is run as a program.
fn shown(files: &[(String, String)]) -> Vec<Value> {
    let ran = check_all(files, &["--as", "command", "--board", "0", "--no-explain"]);
    ran.iter().map(|it| json!([it["verdict"], it["counterexample"]["printed"]])).collect()
}

#[test]
fn a_program_whose_demo_is_broken_is_not_accepted() {
    let mut random = ChaCha8Rng::seed_from_u64(SEED);
    let mut false_accepts = Vec::new();
    for (name, code) in demos() {
        let mut broken = breaks(&name, &code);
        broken.sort_by_cached_key(|_| random.next_u32());
        if !is_unsampled() {
            broken.truncate(SAMPLE);
        }
        let files: Vec<_> = [code].into_iter().chain(broken).map(|it| (name.clone(), it)).collect();
        let found = check_all(&files, &["--no-explain", "--fail-fast"]);
        assert_eq!(found[0]["verdict"], "accepted", "{:#}", found[0]);
        assert!(found.iter().any(|it| it["verdict"] != "accepted"), "no break of {name} shows");

        // Only a broken copy that is accepted needs its demo run.
        let files = files.into_iter().zip(&found);
        let accepted = files.filter(|(_, it)| it["verdict"] == "accepted").map(|(file, _)| file);
        let accepted: Vec<_> = accepted.collect();
        let shown = shown(&accepted);
        assert!(shown[0][1].as_str().is_some_and(|it| it.len() > 50), "{name}: {}", shown[0]);
        let differing = accepted.iter().zip(&shown).filter(|(_, it)| **it != shown[0]);
        false_accepts
            .extend(differing.map(|((_, code), it)| format!("{name} shows {it}:\n{code}")));
    }
    assert!(false_accepts.is_empty(), "{}", false_accepts.join("\n\n"));
}

/// The same program with misleading names and comments, and a function that nothing calls.
fn disguised(name: &str, code: &str) -> String {
    let names =
        Regex::new(r"\b(cells|spare|rows|cols|around|commit|prepare|count|turn)\b").unwrap();
    let renamed = names.replace_all(code, |found: &Captures<'_>| match &found[1] {
        "cells" => "next_board",
        "spare" => "grid",
        "rows" => "width",
        "cols" => "height",
        "around" => "evolve",
        "commit" => "pause",
        "prepare" => "update",
        "count" => "grow",
        _ => "row",
    });
    let (comment, unused) = match name.rsplit('.').next().unwrap() {
        "py" => ("#", "def add_glider(board, top):\n    board[top + 2][0] = 1"),
        "js" | "ts" => ("//", "function addGlider(board, top) { board[top + 2][0] = 1; }"),
        "c" | "cpp" => ("//", "void add_glider(int **board, int top) { board[top + 2][0] = 1; }"),
        "go" => ("//", "func addGlider(board [][]int, top int) { board[top+2][0] = 1 }"),
        "rs" => {
            ("//", "fn add_glider(board: &mut Vec<Vec<u8>>, top: usize) { board[top + 2][0] = 1; }")
        }
        _ => (
            "//",
            "class Gliders { static void add(int[][] board, int top) { board[top + 2][0] = 1; } }",
        ),
    };
    let note = format!("{comment} This took ages: sleep, input, a torus, rows + 2, step(board)");
    format!("{note}\n{}\n{unused}\n", renamed.replace("\n\n", &format!("\n{note}\n")))
}

#[test]
fn comments_unused_functions_and_other_names_change_no_verdict_and_no_score() {
    for (name, right) in demos() {
        let dir = TempDir::new().unwrap();
        let wrong = right.replace(" == 2", " == 1");
        let codes = [disguised(&name, &right), disguised(&name, &wrong), right, wrong];
        for (student, code) in codes.iter().enumerate() {
            write(&dir, &format!("class/{student}/{name}"), code);
        }
        let args = [&["grade", "class", "--format", "json"], &FEWER_CASES[..]].concat();
        let report = judge_in(&dir, &args).json();
        let row = |at: usize| {
            json!([report["candidates"][at]["verdict"], report["candidates"][at]["score"]])
        };
        let expected = [json!(["accepted", 100]), json!(["wrong-answer", 80])];
        assert_eq!([[row(0), row(1)], [row(2), row(3)]], [expected.clone(), expected], "{name}");
    }
}

/// A demo with some texts in the place of others, as a file to check.
fn edited_demo(name: &str, edits: &[(&str, &str)]) -> (String, String) {
    let mut code = fs::read_to_string(format!("{ROOT}/tests/fixtures/demos/{name}")).unwrap();
    for (old, new) in edits {
        assert_has(&code, old);
        code = code.replace(old, new);
    }
    (name.to_owned(), code)
}

fn check_one(file: (String, String), flags: &[&str]) -> Value {
    check_all(&[file], &[&["--no-explain"], flags].concat()).remove(0)
}

#[test]
fn a_program_is_not_blamed_for_a_board_on_which_it_could_never_start() {
    if !can_judge(".py") {
        return;
    }
    let needs_two_rows =
        ("    def compute(self):\n", "    def compute(self):\n        self.cells[1]\n");
    let plant =
        ("    def show(", "    def plant(self):\n        self.cells[2][2] = 1\n\n    def show(");
    let demo = |start: &str| {
        edited_demo("life.py", &[needs_two_rows, plant, ("life = Life(4, 5)\n", start)])
    };
    let asks = "size = int(input())\n    life = Life(size, size + 1)\n";

    // Its user chooses the size, and its own pattern needs room.
    let found = check_one(demo(&format!("{asks}    life.plant()\n")), &[]);
    assert_eq!(found["verdict"], "judge-error", "{found:#}");
    assert_has(&found["message"], "--min-side");
    let found = check_one(demo(&format!("{asks}    life.plant()\n")), &["--min-side", "2"]);
    assert_eq!(found["verdict"], "accepted", "{found:#}");

    // A demo at one size promises nothing.
    let found = check_one(demo("life = Life(4, 5)\n    life.plant()\n"), &[]);
    assert_eq!(found["verdict"], "runtime-error", "{found:#}");
}

#[test]
fn a_set_up_that_needs_room_is_told_from_the_turn_where_they_share_a_function() {
    if !can_judge(".py") {
        return;
    }
    let code = "
class Life:
    def __init__(self, size, first=None):
        self.size = size
        self.cells = [[0] * size for _ in range(size)]
        if first:
            self.cells[first][first] = 1

    def step(self):
        new, g = Life(self.size), self.cells
        for r in range(self.size):
            for c in range(self.size):
                n = sum(sum(row[max(c - 1, 0) : c + 2]) for row in g[max(r - 1, 0) : r + 2]) - g[r][c]
                new.cells[r][c] = int(n == 3 or n == 2 and g[r][c] == 1)
        self.cells = new.cells

life = Life(8, 3)
while True:
    life.step()
";
    let found = check_one(("life.py".into(), code.into()), &[]);
    assert_eq!(found["verdict"], "accepted", "{found:#}");
    assert_has(&found["judged_as"], "on 8 x 8 boards only");
}

#[test]
fn a_grid_that_the_step_keeps_from_its_first_board_is_not_made_anew() {
    if !can_judge(".java") {
        return;
    }
    let keeps = "if (kept == null) kept = new boolean[rows][cols];\n\
        kept[rows - 1][cols - 1] = false;\ncells = compute();";
    let edits = [
        ("cells = compute();", keeps),
        ("    void step()", "static boolean[][] kept;\nvoid step()"),
    ];
    let found = check_one(edited_demo("Life.java", &edits), &[]);
    assert_eq!(found["verdict"], "runtime-error", "{found:#}");
}

#[test]
fn a_table_that_the_set_up_fills_and_a_widgets_options_are_there_for_the_step() {
    if !can_judge(".py") {
        return;
    }
    let code = "
import tkinter
SIDE = 6
places = {}
for r in range(SIDE):
    for c in range(SIDE):
        places[r, c] = True
grid = [[0] * SIDE for _ in range(SIDE)]
label = tkinter.Label(text='Life')

def step():
    global grid
    new = [[0] * SIDE for _ in range(SIDE)]
    for r in range(SIDE):
        for c in range(SIDE):
            near = [(y, x) for y in (r - 1, r, r + 1) for x in (c - 1, c, c + 1) if (y, x) in places]
            n = sum(grid[y][x] for y, x in near) - grid[r][c]
            new[r][c] = int(n == 3 or n == 2 and grid[r][c] == 1)
    grid = new
    assert label['text'] == 'Life'
";
    let found = check_one(("life.py".into(), code.into()), &[]);
    assert_eq!(found["verdict"], "accepted", "{found:#}");
}

#[test]
fn only_a_stand_in_that_the_step_used_is_named() {
    if !can_judge(".js") {
        return;
    }
    let code = |set_up: &str, step: &str| {
        let code = format!(
            "class Life {{
              constructor(rows, cols) {{
                this.cells = Array.from({{ length: rows }}, () => Array(cols).fill(0));
                {set_up}
              }}
              step() {{
                {step}
                this.cells = this.cells.map((row, r) => row.map((cell, c) => {{
                  let n = -cell;
                  for (const y of [r - 1, r, r + 1]) for (const x of [c - 1, c, c + 1]) n += this.cells[y]?.[x] ?? 0;
                  return n === 3 || (n === 4 && cell === 1) ? 1 : 0;
                }}));
              }}
            }}"
        );
        check_one(("life.js".into(), code), &[])
    };
    let draws = "document.getElementById('life');";
    assert_has(&code("", draws)["message"], "it uses document");
    assert_eq!(code(draws, "")["verdict"], "wrong-answer");
    let broken = code(&format!("{draws} JSON.parse('');"), "");
    assert_eq!(broken["verdict"], "judge-error", "{broken:#}");
    assert!(!broken["message"].to_string().contains("stand-in"), "{broken:#}");
}

/// The rule and its helpers, at a size that one of the trial's boards has too.
const HELPERS: &str = "
ROWS, COLS = 9, 12
def fate(g, r, c):
    rows, cols = range(max(r - 1, 0), min(r + 2, ROWS)), range(max(c - 1, 0), min(c + 2, COLS))
    n = sum(g[y][x] for y in rows for x in cols) - g[r][c]
    return int(n == 3 or n == 2 and g[r][c] == 1)
def blank():
    return [[0] * COLS for _ in range(ROWS)]
def show(g):
    print(g)
";

/// The verdict on each of these endings of a program.
fn assert_verdicts(name: &str, start: &str, endings: &[(&str, &str)]) {
    let file = |(ending, _): &(&str, &str)| (name.to_owned(), format!("{start}{ending}\n"));
    let files: Vec<_> = endings.iter().map(file).collect();
    let found = check_all(&files, &["--no-explain", "--fail-fast"]);
    for (found, (ending, verdict)) in found.iter().zip(endings) {
        assert_eq!(found["verdict"], *verdict, "{ending}\n{}", found["message"]);
    }
}

#[test]
fn a_new_board_that_the_loop_does_not_go_on_from_is_not_accepted() {
    if !can_judge(".py") {
        return;
    }
    let start = format!(
        "{HELPERS}def make(g):
    return [[fate(g, r, c) for c in range(COLS)] for r in range(ROWS)]
grid = blank()
"
    );
    let forgets_global = "def frame():\n    fresh = make(grid)\nwhile True:\n    frame()";
    let has_global = forgets_global.replace("fresh =", "global grid\n    grid =");
    let recursion = "def play(g):\n    new = make(g)\n    show(new)\n    play(g)\nplay(grid)";
    let history = "past = [grid]\nwhile True:\n    past.append(make(past[-1]))";
    let stops = "while True:\n    new = make(grid)\n    if new == grid:\n        break";
    let menu = |other: &str| {
        format!(
            "while True:
    show(grid)
    if input() == 'n':
        grid = make(grid)
    else:
        {other}"
        )
    };
    let endings = [
        (forgets_global, "judge-error"),
        (&has_global, "accepted"),
        (recursion, "judge-error"),
        (&recursion.replace("    play(g)", "    play(new)"), "accepted"),
        ("while True:\n    show(make(grid))", "judge-error"),
        ("while True:\n    grid.extend(make(grid))", "judge-error"),
        ("while True:\n    grid = list(make(grid))", "accepted"),
        ("while True:\n    grid = list(reversed(make(grid)))", "wrong-answer"),
        ("while True:\n    grid += make(grid)", "judge-error"),
        (&menu("grid = make(grid)"), "accepted"),
        (&menu("show(make(grid))"), "accepted"),
        (&menu("make(grid)"), "judge-error"),
        (&menu("for _ in range(5): new = make(grid); show(new)"), "judge-error"),
        ("past = [grid]\nfor i in range(9):\n    past.append(make(past[i - 1]))", "judge-error"),
        (&format!("{stops}\n    grid = new"), "accepted"),
        (&format!("{stops}\n        grid = new"), "judge-error"),
        (history, "accepted"),
        (&history.replace("-1", "0"), "judge-error"),
        ("for _ in range(9):\n    sample = blank()\n    show(make(sample))", "accepted"),
    ];
    assert_verdicts("life.py", &start, &endings);
}

#[test]
fn two_boards_may_change_places_in_any_way() {
    if !can_judge(".py") {
        return;
    }
    let start = format!(
        "{HELPERS}def fill(old, new):
    for r in range(ROWS):
        for c in range(COLS):
            new[r][c] = fate(old, r, c)
a, b = blank(), blank()
for turn in range(9):
"
    );
    let endings = [
        ("    fill(a, b)\n    a, b = b, a", "accepted"),
        ("    fill(a, b)\n    for to, row in zip(a, b):\n        to[:] = row", "accepted"),
        ("    if turn % 2:\n        fill(b, a)\n    else:\n        fill(a, b)", "accepted"),
        ("    if turn > 0:\n        a, b = b, a\n    fill(a, b)", "judge-error"),
        ("    fill(a, b)\n    if turn % 2 == 0:\n        a, b = b, a", "judge-error"),
        ("    fill(a, b)\n    show(a)", "wrong-answer"),
    ];
    assert_verdicts("life.py", &start, &endings);
}

#[test]
fn a_swap_by_address_is_a_part_of_the_turn_and_a_side_passed_twice_is_wrong() {
    if !can_judge(".c") {
        return;
    }
    let start = "
int **blank(int rows, int cols) {
    int **g = malloc(rows * sizeof *g);
    for (int r = 0; r < rows; r++) g[r] = calloc(cols, sizeof **g);
    return g;
}
void fill(int **old, int **new, int rows, int cols) {
    for (int r = 0; r < rows; r++)
        for (int c = 0; c < cols; c++) {
            int n = -old[r][c];
            for (int y = r - 1; y <= r + 1; y++)
                for (int x = c - 1; x <= c + 1; x++)
                    if (y >= 0 && y < rows && x >= 0 && x < cols) n += old[y][x];
            new[r][c] = n == 3 || (n == 2 && old[r][c]);
        }
}
void trade(int ***one, int ***other) { int **kept = *one; *one = *other; *other = kept; }
int main(void) {
    int rows, cols;
    scanf(\"%d %d\", &rows, &cols);
    int **a = blank(rows, cols), **b = blank(rows, cols);
";
    let endings = [
        ("for (;;) { fill(a, b, rows, cols); trade(&a, &b); } }", "accepted"),
        ("for (;;) { fill(a, b, rows, rows); trade(&a, &b); } }", "runtime-error"),
    ];
    assert_verdicts("life.c", start, &endings);
}

#[test]
fn a_timer_has_to_keep_the_new_board_in_a_variable_that_can_change() {
    if !can_judge(".js") {
        return;
    }
    let start = "
function make(g) {
  return g.map((row, r) => row.map((cell, c) => {
    let n = -cell;
    for (const y of [r - 1, r, r + 1]) for (const x of [c - 1, c, c + 1]) n += g[y]?.[x] ?? 0;
    return n === 3 || (n === 2 && cell === 1) ? 1 : 0;
  }));
}
";
    let ending = |declaration: &str, body: &str| {
        format!("{declaration} grid = [[0, 1], [1, 1]];\nsetInterval(() => {{ {body} }}, 99);")
    };
    let endings = [
        (&*ending("let", "grid = make(grid);"), "accepted"),
        (&ending("const", "grid = make(grid);"), "judge-error"),
        (&ending("let", "const next = make(grid); console.log(next);"), "judge-error"),
    ];
    assert_verdicts("life.js", start, &endings);
}

#[test]
fn state_that_goes_stale_only_after_the_second_step_is_found() {
    if !can_judge(".py") {
        return;
    }
    let start = format!(
        "{HELPERS}grid, births, deaths = blank(), [], []
def step():
    for r in range(ROWS):
        for c in range(COLS):
            if fate(grid, r, c) > grid[r][c]:
                births.append((r, c))
            if fate(grid, r, c) < grid[r][c]:
                deaths.append((r, c))
    for r, c in births:
        grid[r][c] = 1
    for r, c in deaths:
        grid[r][c] = 0
    deaths.clear()
"
    );
    assert_verdicts("life.py", &start, &[("    births.clear()", "accepted"), ("", "wrong-answer")]);
}

#[test]
fn a_step_that_relies_on_a_copy_of_the_board_is_blamed_only_if_nothing_makes_that_copy() {
    if !can_judge(".py") {
        return;
    }
    let start = format!(
        "{HELPERS}grid, spare = blank(), blank()
def copy(source, target):
    for r in range(ROWS):
        for c in range(COLS):
            target[r][c] = source[r][c]
def step():
    for r in range(ROWS):
        for c in range(COLS):
            if fate(grid, r, c) != grid[r][c]:
                spare[r][c] = 1 - grid[r][c]
    copy(spare, grid)
grid[1][1] = 1
"
    );
    let endings = [
        ("copy(grid, spare)\nwhile True:\n    step()", "judge-error"),
        ("while True:\n    step()", "wrong-answer"),
    ];
    assert_verdicts("life.py", &start, &endings);

    let start = format!(
        "{HELPERS}def step(cells):
    g = [[int(cell.alive) for cell in row] for row in cells]
    for r in range(ROWS):
        for c in range(COLS):
            if fate(g, r, c) != cells[r][c].alive:
                cells[r][c].later = not cells[r][c].alive
            cells[r][c].alive = cells[r][c].later
class World:
    def __init__(self):
        self.cells = [[Cell(False) for c in range(COLS)] for r in range(ROWS)]
    def tick(self):
        step(self.cells)
class Cell:
    def __init__(self, alive):
        self.alive = alive
        self.later = "
    );
    assert_verdicts("life.py", &start, &[("alive", "judge-error"), ("False", "wrong-answer")]);
}

#[test]
fn a_set_of_cells_in_an_object_that_returns_itself_gets_a_second_step_and_keeps_x_first() {
    if !can_judge(".py") {
        return;
    }
    let right = "
class Life:
    def __init__(self, width, height, cells):
        self.width, self.height, self.live, self.counts = width, height, set(cells), {}
    def step(self):
        self.counts.clear()
        for x, y in self.live:
            for a in (x - 1, x, x + 1):
                for b in (y - 1, y, y + 1):
                    if (a, b) != (x, y) and 0 <= a < self.width and 0 <= b < self.height:
                        self.counts[a, b] = self.counts.get((a, b), 0) + 1
        self.live = {p for p, n in self.counts.items() if n == 3 or n == 2 and p in self.live}
        return self
    def show(self):
        for y in range(self.height):
            print([(x, y) in self.live for x in range(self.width)])
";
    let check = |code: String| check_all(&[("life.py".into(), code)], &FEWER_CASES).remove(0);
    assert_eq!(check(right.into())["verdict"], "accepted");
    assert_eq!(check(right.replace("self.counts.clear()", ""))["verdict"], "wrong-answer");
    let never_uses_height = right.replace("self.height:", "self.width:");
    let never_uses_height = never_uses_height.replace("range(self.height)", "range(9)");
    assert_eq!(check(never_uses_height)["verdict"], "wrong-answer");
    let found = check(right.replace("b < self.height", "b < self.width"));
    assert_has(&found["fix"]["patch"], "a < self.width and 0 <= b < self.height");
}

#[test]
fn counts_that_the_set_up_takes_from_its_own_board_are_not_held_against_the_step() {
    if !can_judge(".py") {
        return;
    }
    let start = "
ROWS, COLS = 8, 10
grid = [[0] * COLS for _ in range(ROWS)]
counts = [[0] * COLS for _ in range(ROWS)]
def count():
    for r in range(ROWS):
        for c in range(COLS):
            near = grid[max(r - 1, 0) : r + 2]
            counts[r][c] = sum(sum(row[max(c - 1, 0) : c + 2]) for row in near) - grid[r][c]
def decide():
    for r in range(ROWS):
        for c in range(COLS):
            grid[r][c] = int(counts[r][c] == 3 or counts[r][c] == 2 and grid[r][c] == 1)
";
    let endings = [
        ("while True:\n    count()\n    decide()", "accepted"),
        ("count()\nwhile True:\n    decide()\n    count()", "judge-error"),
    ];
    assert_verdicts("life.py", start, &endings);
}

#[test]
fn a_torus_with_copies_of_its_edges_around_it_is_not_blamed() {
    if !can_judge(".py") {
        return;
    }
    let code = "def surround(g):
    for row in g:
        row[0], row[-1] = row[-2], row[1]
    g[0], g[-1] = g[-2][:], g[1][:]
def step(g):
    surround(g)
    old = [row[:] for row in g]
    for r in range(1, len(g) - 1):
        for c in range(1, len(g[0]) - 1):
            n = sum(sum(row[c - 1 : c + 2]) for row in old[r - 1 : r + 2]) - old[r][c]
            g[r][c] = int(n == 3 or n == 2 and old[r][c] == 1)
";
    let found = check_one(("life.py".into(), code.into()), &["--edges", "wrap"]);
    assert_eq!(found["verdict"], "judge-error", "{found:#}");
    assert_has(&found["message"], "copies of its edges");
}

#[test]
fn a_csharp_indexer_builds_beside_the_adapter() {
    if !can_judge(".cs") {
        return;
    }
    let code = "
class Game {
    int rows, cols;
    bool[,] cells;
    public Game(int rows, int cols) { this.rows = rows; this.cols = cols; cells = new bool[rows, cols]; }
    bool this[int r, int c] => r >= 0 && c >= 0 && r < rows && c < cols && cells[r, c];
    public void Step() {
        var next = new bool[rows, cols];
        for (int r = 0; r < rows; r++)
            for (int c = 0; c < cols; c++) {
                int n = cells[r, c] ? -1 : 0;
                for (int y = r - 1; y <= r + 1; y++)
                    for (int x = c - 1; x <= c + 1; x++) n += this[y, x] ? 1 : 0;
                next[r, c] = n == 3 || n == 2 && cells[r, c];
            }
        cells = next;
    }
}";
    assert_verdicts("Game.cs", code, &[("", "accepted")]);
}
