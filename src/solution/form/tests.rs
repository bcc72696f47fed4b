//! The turn, the set-up and the sizes that reading finds. No toolchain is needed.

use super::plan::Maker;
use super::sizes::judged_size;
use super::survey::Survey;
use crate::rules::{Dimensions, Edges, Variant};
use crate::solution::first_guess;
use crate::solution::language::{CandidateFile, Language};

const STEP: &str = "
def compute(grid):
    new = [[0] * len(grid[0]) for _ in grid]
    for r in range(len(grid)):
        for c in range(len(grid[0])):
            n = sum(sum(row[max(c - 1, 0) : c + 2]) for row in grid[max(r - 1, 0) : r + 2])
            n -= grid[r][c]
            new[r][c] = int(n == 3 or n == 2 and grid[r][c] == 1)
    return new
";

const JAVA_STEP: &str = "
    void step() {
        boolean[][] next = new boolean[grid.length][grid[0].length];
        for (int r = 0; r < grid.length; r++)
            for (int c = 0; c < grid[0].length; c++) {
                int n = count(r, c);
                next[r][c] = n == 3 || n == 2 && grid[r][c];
            }
        grid = next;
    }
    int count(int r, int c) { return grid[r - 1][c] ? 1 : 0; }
";

fn file(language: &str, text: &str) -> CandidateFile {
    CandidateFile::of_text(Language::named(language).unwrap(), text)
}

fn survey(file: &CandidateFile) -> Survey<'_> {
    Survey::of(file, &[])
}

/// The names of the steps of a Python file that has `STEP` and then `rest`.
fn steps(rest: &str) -> Vec<String> {
    let file = file("py", &format!("{STEP}{rest}"));
    let survey = survey(&file);
    survey.turns().iter().map(|it| survey.program.routines[it.step].name.to_owned()).collect()
}

#[test]
fn the_step_is_the_outermost_function_that_takes_one_generation() {
    assert_eq!(steps(""), ["compute"]);
    let wrapper = "def advance(grid):\n    grid[:] = compute(grid)\n";
    assert_eq!(steps(wrapper), ["advance"]);
    let looping = "def play(grid):\n    while True:\n        advance(grid)\n";
    assert_eq!(steps(&format!("{wrapper}{looping}")), ["advance"]);
}

#[test]
fn of_two_steps_the_one_that_the_program_runs_is_taken() {
    let other = STEP.replace("compute", "other");
    assert_eq!(steps(&other), ["compute", "other"]);
    let main = "g = [[0, 1], [1, 1]]\nfor _ in range(9):\n    g = other(g)\n";
    assert_eq!(steps(&format!("{other}{main}")), ["other"]);
}

#[test]
fn a_turn_has_the_statements_that_move_the_board_and_none_that_show_it() {
    let main = "g = [[0, 1], [1, 1]]\nwhile True:\n    print(g)\n    h = compute(g)\n    g = h\n";
    let file = file("py", &format!("{STEP}{main}"));
    let turns = survey(&file).turns();
    let statements: Vec<_> = turns[0].statements().iter().map(|it| it.text()).collect();
    assert_eq!(statements, ["h = compute(g)", "g = h"]);
}

#[test]
fn a_loop_that_never_reaches_the_step_is_found() {
    for (body, is_found) in
        [("print(g)", true), ("nobody.compute(g)", true), ("g = compute(g)", false)]
    {
        let main = format!("g = [[0, 1], [1, 1]]\nwhile g[0][1]:\n    {body}\n");
        let file = file("py", &format!("{STEP}{main}"));
        let survey = survey(&file);
        assert_eq!(survey.fault_in_loop(&survey.turns()[0]).is_some(), is_found, "{body}");
    }
}

#[test]
fn the_authors_constructor_is_called_with_the_sides_replaced_and_the_rest_kept() {
    let text = format!(
        "class Life {{\n    boolean[][] grid;\n    \
         Life(String title, int height, int width) {{ grid = new boolean[height][width]; }}\n\
         {JAVA_STEP}    public static void main(String[] args) {{\n        \
         Life life = new Life(\"Conway\", 20, 30);\n        while (true) life.step();\n    }}\n}}"
    );
    let adapter = first_guess(&file("java", &text));
    assert!(adapter.contains("new Life(\"Conway\", rows, cols)"), "{adapter}");
}

#[test]
fn a_sample_board_is_replaced_only_if_another_constructor_reads_the_real_size() {
    let reader = "Life(String file) { int n = StdIn.readInt(); grid = new boolean[n][n]; }";
    for (other, maker) in [("", Maker::Author), (reader, Maker::Adapter)] {
        let sample = "Life() { grid = new boolean[5][5]; }";
        let text = format!("class Life {{ boolean[][] grid;\n{sample}\n{other}\n{JAVA_STEP} }}");
        let file = file("java", &text);
        let survey = survey(&file);
        assert_eq!(survey.plan(&survey.turns()[0]).unwrap().places[0].maker, maker);
    }
}

#[test]
fn a_size_of_the_codes_own_is_judged_only_where_it_is_asked_for() {
    use Dimensions::{Any, AtMost, Fixed, Square};
    let asking = |dimensions| Variant { dimensions, ..Variant::default() };
    assert_eq!(judged_size(Fixed(9, 9), asking(Any)), Some(Fixed(9, 9)));
    assert_eq!(judged_size(Fixed(9, 9), asking(Fixed(5, 5))), None);
    assert_eq!(judged_size(Fixed(9, 12), asking(Square)), None);
    assert_eq!(judged_size(AtMost(9, 9), asking(Fixed(5, 6))), Some(Fixed(5, 6)));
    let ringed = Variant { edges: Edges::Ring, ..Variant::default() };
    assert_eq!(judged_size(Fixed(12, 12), ringed), Some(Fixed(10, 10)));
}

#[test]
fn a_random_number_is_no_input() {
    for (draw, is_input) in [("random.nextInt(2)", false), ("keys.nextInt()", true)] {
        let file = file("java", &format!("class Life {{ int cell() {{ return {draw}; }} }}"));
        let nodes: Vec<_> = file.source.root().walk().collect();
        assert_eq!(survey(&file).needs_input(&nodes), is_input, "{draw}");
    }
}

#[test]
fn texts_beside_zero_and_one_are_markers_in_leetcodes_form() {
    let is_leetcodes = |dead: &str, live: &str| {
        let text = format!(
            "function gameOfLife(b) {{ for (let r = 0; r < b.length; r++) for (let c = 0; c < b[0].length; c++) {{
                if (b[r][c] == {live}) b[r][c] = 'x';
                if (b[r][c] == 'o') b[r][c] = {live};
                if (b[r][c] == 'x') b[r][c] = {dead};
            }} }}"
        );
        let file = file("js", &text);
        survey(&file).is_leetcodes(&file.source.outline.functions[0])
    };
    assert!(is_leetcodes("0", "1"));
    assert!(!is_leetcodes("'.'", "'#'"));
}
