//! One right step under many main loops. The loop decides what is judged, and what only ends or
//! shows the game does not.

use crate::common::*;
use serde_json::Value;

/// `after` gives the next board, and `fill` writes it into a second one.
const STEPS: [(&str, &str); 2] = [
    ("after(", "def after(g):\n    new = [[0] * len(g[0]) for _ in g]\n@    return new\n"),
    ("fill(", "def fill(g, new):\n@"),
];
const CELLS: &str = "    for r in range(len(g)):
        for c in range(len(g[0])):
            n = sum(sum(row[max(c - 1, 0) : c + 2]) for row in g[max(r - 1, 0) : r + 2]) - g[r][c]
            new[r][c] = int(n == 3 or n == 2 and g[r][c] == 1)
";
const START: &str = "grid = [[0, 1, 0], [0, 1, 0], [0, 1, 0]]\n";

/// The results for Python files that have the step which `main` calls, and then `main`.
fn judged(mains: &[&str], flags: &[&str]) -> Vec<Value> {
    let file = |main: &&str| {
        let (_, step) = STEPS.iter().find(|(call, _)| main.contains(call)).unwrap();
        ("life.py".to_owned(), format!("import random\n{}{START}{main}", step.replace('@', CELLS)))
    };
    check_all(&Vec::from_iter(mains.iter().map(file)), &[&FEWER_CASES[..], flags].concat())
}

fn assert_verdict(verdict: &str, mains: &[&str]) {
    if can_judge(".py") {
        for (main, found) in mains.iter().zip(judged(mains, &["--no-explain"])) {
            assert_eq!(found["verdict"], verdict, "{main}\n{found:#}");
        }
    }
}

#[test]
fn a_loop_may_stop_ask_start_anew_preview_or_only_be_timed() {
    assert_verdict(
        "accepted",
        &[
            "while True:\n new = after(grid)\n if any(map(any, new)):\n  grid = new\n else:\n  break",
            "while True:\n new = after(grid)\n if input() == 'y':\n  grid = new",
            "for _ in range(9):\n new = after(grid)\n if new == grid:\n  new = [[random.randint(0, 1) for _ in r] for r in grid]\n grid = new",
            "while True:\n if input() == 'p':\n  view = after(grid)\n  print(view)\n else:\n  grid = after(grid)",
            "for _ in range(9):\n after(grid)\nprint('done')",
            "spare = [[0] * 3 for _ in range(3)]\nfor _ in range(9):\n fill(grid, spare)\n grid, spare = spare, grid",
        ],
    );
}

#[test]
fn a_loop_that_loses_its_board_is_wrong() {
    assert_verdict(
        "wrong-answer",
        &[
            "for _ in range(9):\n after(grid)\nprint(grid)",
            "for _ in range(9):\n grid == after(grid)\n print(grid)",
            "for _ in range(9):\n print(after(grid))",
            // The two boards are mixed up, so the blank one is stepped.
            "spare = [[0] * 3 for _ in range(3)]\nfor _ in range(9):\n fill(spare, grid)\n grid, spare = spare, grid",
            // The spare board is one row three times.
            "def blank(h, w):\n return [[0] * w] * h\nspare = blank(3, 3)\nfor _ in range(9):\n fill(grid, spare)\n grid, spare = spare, grid",
        ],
    );
}

#[test]
fn a_slip_in_the_loop_is_not_mended_in_the_step() {
    if can_judge(".py") {
        let main = "while True:\n new = after(grid)\n if new == grid:\n  break\n new = grid";
        let found = judged(&[main], &[]).remove(0);
        assert_eq!((&found["verdict"], &found["fix"]), (&"wrong-answer".into(), &Value::Null));
    }
}

#[test]
fn a_main_that_forgets_global_steps_the_first_board_for_ever() {
    if !can_judge(".py") {
        return;
    }
    let step = STEPS[0].1.replace('@', CELLS).replace("after(g):", "after():\n    g = grid");
    let file = |first: &str| {
        let main =
            format!("def main():\n {first}\n while True:\n  grid = after()\n  print(grid)\n");
        ("life.py".to_owned(), format!("{step}{START}{main}main()\n"))
    };
    let found = check_all(&[file("global grid"), file("pass")], &["--no-explain"]);
    assert_eq!([&found[0]["verdict"], &found[1]["verdict"]], ["accepted", "wrong-answer"]);
}

#[test]
fn a_step_is_judged_where_its_pattern_has_room_whether_it_is_right_or_wrong() {
    if !can_judge(".py") {
        return;
    }
    let code = "
class Cell:
    def __init__(self):
        self.alive = False

class World:
    def __init__(self, rows, cols):
        self.cells = [[Cell() for _ in range(cols)] for _ in range(rows)]

    def step(self):
        g = [[cell.alive for cell in row] for row in self.cells]
        for r in range(len(g)):
            for c in range(len(g[0])):
                n = sum(sum(row[max(c - 1, 0) : c + 2]) for row in g[max(r - 1, 0) : r + 2]) - g[r][c]
                self.cells[r][c].alive = n == 3 or n == 4 and g[r][c]

world = World(6, 7)
world.cells[2][3].alive = True
while True:
    world.step()
";
    let files = [code.into(), code.replace("n == 4", "n == 2")].map(|it| ("life.py".into(), it));
    let found = check_all(&files, &["--no-explain"]);
    assert_eq!([&found[0]["verdict"], &found[1]["verdict"]], ["wrong-answer", "accepted"]);
}

#[test]
fn a_swap_that_javascript_takes_for_an_index_is_not_passed_over() {
    if !can_judge(".js") {
        return;
    }
    let file = |end: &str| {
        let code = format!(
            "const blank = () => Array.from({{ length: 6 }}, () => Array(6).fill(0));
            let grid = blank(), next = blank();
            function compute() {{
              for (let r = 0; r < 6; r++) for (let c = 0; c < 6; c++) {{
                let n = -grid[r][c];
                for (const y of [r - 1, r, r + 1]) for (const x of [c - 1, c, c + 1]) n += grid[y]?.[x] ?? 0;
                next[r][c] = n === 3 || (n === 2 && grid[r][c] === 1) ? 1 : 0;
              }}
            }}
            setInterval(() => {{
              compute(){end}
              [grid, next] = [next, grid];
            }}, 100);"
        );
        ("life.js".to_owned(), code)
    };
    let found = check_all(&[file(";"), file("")], &["--no-explain"]);
    assert_eq!(found[0]["verdict"], "accepted", "{:#}", found[0]);
    assert_ne!(found[1]["verdict"], "accepted");
}
