//! Which function is judged, and which language is guessed. No toolchain is needed.

use super::Language;
use crate::solution::code::{Document, EntryFunction, Source};

fn source(language: &str, text: &str) -> Source {
    Source::new(Document::of_text("file", text), &Language::named(language).unwrap().syntax)
}

fn entry(language: &str, text: &str, wanted: Option<&str>) -> String {
    EntryFunction::find(&source(language, text), wanted)
        .map_or("none".into(), |entry| entry.to_string())
}

#[test]
fn each_starter_has_its_entry_and_no_main_and_shows_its_language() {
    for language in Language::all() {
        let source = source(language.name, language.starter);
        assert_eq!(
            EntryFunction::find(&source, None).unwrap().function.name,
            language.syntax.entry_name
        );
        assert!(source.facts.errors.is_empty() && !source.has_main(), "{}", language.name);
        assert_eq!(Language::guess(&source.document).unwrap().name, language.name);
    }
    assert!(
        Language::guess(&Document::of_text("", "Dear all, it's late; I'm sorry (really")).is_none()
    );
}

#[test]
fn a_note_or_a_slip_does_not_change_the_guess() {
    for language in Language::all() {
        let slipped = language.starter.replacen(';', "", 1);
        for note in ["Life\nTime Complexity : O(mn)\nSpace: O(1)\n", "# Did it run? Yes\n", "```\n"]
        {
            for code in [language.starter, &slipped] {
                let text = format!("{note}\n{code}\n{note}");
                let guess = Language::guess(&Document::of_text("", &text));
                assert_eq!(guess.map(|it| it.name), Some(language.name), "{text}");
            }
        }
    }
}

#[test]
fn the_function_that_leetcode_would_call_is_chosen() {
    for (language, text, expected) in [
        (
            "py",
            "class Solution:\n def gameOfLife(self, b): 1\n def game_of_life(self, b): 1",
            "Solution.gameOfLife (line 2)",
        ),
        ("rs", "fn game_of_life(b: B) {}\nfn gameOfLife(b: B) {}", "game_of_life (line 1)"),
        (
            "py",
            "class Solution:\n def gameOfLife(self, b, log=0): 1\ndef gameOfLife(b): 1",
            "Solution.gameOfLife (line 2)",
        ),
        ("py", "def game_of_life(b): 1\ndef gameOfLife(b, i, j): 1", "game_of_life (line 1)"),
        ("py", "def gameOfLife(b): 1\ndef gameOfLife(b): 2", "gameOfLife (line 2)"),
        ("py", "def outer():\n def gameOfLife(b): 1\n'def gameOfLife(b): 1'", "none"),
        (
            "py",
            "class A:\n def gameOfLife(self, b): 1\nclass B(A): 1\nclass Solution(B): 1",
            "Solution.gameOfLife (line 2)",
        ),
        (
            "cpp",
            "struct A { void gameOfLife(B& b) {} };\nstruct Solution : public A {};",
            "Solution.gameOfLife (line 1)",
        ),
        (
            "ts",
            "class A { gameOfLife(b) {} }\nclass Solution extends A {}",
            "Solution.gameOfLife (line 1)",
        ),
        (
            "cs",
            "class A { void GameOfLife(B b) {} }\nclass Solution : A {}",
            "Solution.GameOfLife (line 1)",
        ),
        (
            "cpp",
            "namespace n { void Solution::gameOfLife(B& b) {} }",
            "n.Solution.gameOfLife (line 1)",
        ),
        ("cpp", "class GameOfLife { GameOfLife(B b) {} };", "none"),
        (
            "cpp",
            "class Solution { OPEN ( void gameOfLife(B& b) { ) } };",
            "Solution.gameOfLife (line 1)",
        ),
        (
            "py",
            "class Solution:\n    def f(self):\n        return ((1) if a\nelse (2))\n    def gameOfLife(self, b): 1",
            "Solution.gameOfLife (line 5)",
        ),
        (
            "java",
            "class A { void gameOfLife(int[][] b) {}\nvoid gameOfLife(List<Row> b) {} }",
            "A.gameOfLife (line 1)",
        ),
        ("c", "void solution(int** b, int m, int n) {}", "solution (line 1)"),
        ("c", "void solution(int* b, int m, int n) {}", "none"),
        ("js", "const r = /[{]/;\nLife.prototype.gameOfLife = b => 1", "Life.gameOfLife (line 2)"),
        ("js", "module.exports = function (b) {}", "the exported function (line 1)"),
        ("js", "test({ gameOfLife(b) {} })", "none"),
        ("go", "func (s *Life) gameOfLife(b B) {}", "Life.gameOfLife (line 1)"),
        (
            "rs",
            "fn game_of_life(b: B) {}\nmod tests { fn game_of_life(b: B) {} }",
            "game_of_life (line 1)",
        ),
    ] {
        assert_eq!(entry(language, text, None), expected, "{text}");
    }
}

#[test]
fn a_named_entry_may_be_inherited_or_be_the_parents_own() {
    let text = "class A:\n def step(self, b): 1\nclass Solution(A): 1";
    let found =
        ["step", "A.step", "Solution::step", "B.step"].map(|name| entry("py", text, Some(name)));
    assert_eq!(
        found,
        ["Solution.step (line 2)", "A.step (line 2)", "Solution.step (line 2)", "none"]
    );
}
