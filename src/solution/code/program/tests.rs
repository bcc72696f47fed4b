//! What names mean, what code reads and writes, and which values are constant.

use super::{Flows, Program, VariableId};
use crate::solution::code::{Document, Source};
use crate::solution::language::Language;

fn with_program(language: &str, text: &str, check: impl FnOnce(&Program<'_>)) {
    let syntax = &Language::named(language).unwrap().syntax;
    let source = Source::new(Document::of_text("file", text), syntax);
    check(&Program::new(vec![&source]));
}

fn routine(program: &Program<'_>, name: &str) -> usize {
    program.routines.iter().position(|it| it.name == name).unwrap()
}

fn variable(program: &Program<'_>, name: &str) -> VariableId {
    program.variables.iter().position(|it| it.name == name).unwrap()
}

#[test]
fn a_call_goes_to_the_method_of_the_objects_own_class() {
    let text = "class A { void go() {} }\nclass B { void go() {} }\n\
        class C { void run(B b) { b.go(); } }";
    with_program("java", text, |program| {
        let callees = &program.routines[routine(program, "run")].callees;
        let classes: Vec<_> = callees.iter().map(|&it| program.routines[it].class).collect();
        assert_eq!(classes, [Some("B")]);
    });
}

#[test]
fn a_java_method_with_its_classes_name_is_no_constructor() {
    with_program("java", "class life { life(int n) {} void life() {} }", |program| {
        let named = program.routines.iter().filter(|it| it.function.is_some());
        let mut kinds: Vec<_> = named.map(|it| (it.parameters.len(), it.is_constructor)).collect();
        kinds.sort();
        assert_eq!(kinds, [(0, false), (1, true)]);
    });
}

#[test]
fn a_call_has_the_effects_of_all_that_it_calls_and_a_local_hides_a_global() {
    let text = "int a[9], b[9], c;\nvoid copy(void) { b[0] = a[0]; }\n\
        void step(void) { int c = 0; c++; copy(); }";
    with_program("c", text, |program| {
        let effects = program.effects_of_call(routine(program, "step"));
        let [a, b, c] = ["a", "b", "c"].map(|name| variable(program, name));
        assert!(effects.reads.contains(&a) && !effects.writes.contains(&a));
        assert!(effects.writes.contains(&b) && !effects.reads.contains(&b));
        assert!(!effects.uses(c));
    });
}

#[test]
fn a_constant_is_worked_out_unless_some_code_changes_it() {
    let text = "SIZE = 20\nWIDTH = SIZE * 2 + 1\nturns = 0\nturns += 1\n";
    with_program("py", text, |program| {
        let constants = ["WIDTH", "turns"].map(|name| program.constant(variable(program, name)));
        assert_eq!(constants, [Some(41), None]);
    });
}

#[test]
fn an_argument_holds_what_its_parameter_is_used_as() {
    let text = "def first(g):\n    return g[0][0]\nworld = load()\nname = load()\nfirst(world)\n";
    with_program("py", text, |program| {
        let flows = Flows::new(program);
        let levels = |name| flows.levels(flows.of_variable(variable(program, name))).len();
        assert_eq!([levels("world"), levels("name")], [3, 1]);
    });
}

#[test]
fn a_misspelt_call_is_tied_to_the_routine_that_it_nearly_spells() {
    with_program("py", "def commit():\n    pass\ncomit()\nother()\n", |program| {
        let meant: Vec<_> = program.misspelt.iter().map(|it| it.1).collect();
        assert_eq!(meant, [routine(program, "commit")]);
    });
}
