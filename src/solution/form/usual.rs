//! What a file is, as far as reading tells: in LeetCode's form, a command, or Life in some other
//! form.

use super::cells::CellKind;
use super::names;
use super::survey::Survey;
use super::turn::Evidence;
use crate::rules::Edges;
use crate::solution::Submission;
use crate::solution::code::{
    Function, Literal, Node, Role, RoutineId, Typing, VariableId, encloses, library,
};
use crate::solution::language::{Adapter, CandidateFile, Container};

/// Whether a file is called as on LeetCode, or lacks the function that `--entry` names.
/// `survey` gives that of the file alone.
pub(super) fn needs_no_form<'s, 'a: 's>(
    asked: &Submission,
    survey: impl FnOnce() -> &'s Survey<'a>,
) -> bool {
    let Some(entry) = asked.entry() else { return asked.options.entry.is_some() };
    if asked.variant.edges == Edges::None {
        return true;
    }
    let survey = survey();
    // Which of several the compiler sees is found out later.
    let others = asked
        .file
        .source
        .outline
        .functions
        .iter()
        .filter(|it| asked.options.entry.is_none() && !it.is_alias);
    asked.options.container != Some(Container::Numpy)
        && [&entry.function].into_iter().chain(others).any(|function| survey.is_leetcodes(function))
}

/// Whether a file has a function that looks like the step, under whatever name.
pub(crate) fn shows_step(file: &CandidateFile) -> bool {
    !step_names(file).is_empty()
}

/// The names of the functions that may be a file's step.
pub(crate) fn step_names(file: &CandidateFile) -> Vec<String> {
    let survey = Survey::of(file, &[]);
    let name = |step: RoutineId| survey.program.routines[step].name;
    let turns = survey
        .turns()
        .into_iter()
        .filter(|it| it.evidence != Evidence::Looks || names::is_usual_step(name(it.step)));
    turns.map(|turn| name(turn.step).to_owned()).collect()
}

/// Whether a file's code reads a board from stdin, as a command does.
pub(crate) fn reads_board(file: &CandidateFile) -> bool {
    Survey::of(file, &[]).reads_board()
}

impl<'a> Survey<'a> {
    /// Whether a function has LeetCode's name and LeetCode's signature.
    pub(super) fn is_leetcodes(&self, function: &Function) -> bool {
        let program = &self.program;
        if !function.has_usual_name() || function.is_alias && self.exports_other_name(function) {
            return false;
        }
        let is_same =
            |&id: &RoutineId| program.routines[id].function.is_some_and(|it| it.at == function.at);
        let (Some(id), Some(body)) = (program.routine_ids().find(is_same), &function.body) else {
            return true;
        };
        // What the grammar could not read is left to the compiler.
        let header = function.span.start..body.start;
        if function.is_alias || program.files[0].facts.errors.iter().any(|it| encloses(&header, it))
        {
            return true;
        }
        let routine = &program.routines[id];
        let constructors =
            routine.class.map(|class| program.constructors(class)).unwrap_or_default();
        let needs_arguments = !routine.is_static
            && constructors.iter().map(|&it| program.routines[it].required()).min() > Some(0);
        let has_signature = if program.is_typed() {
            self.has_usual_signature(id)
        } else {
            self.takes_plain_board(id)
        };
        has_signature && !needs_arguments && !routine.is_constructor && !self.is_used_otherwise(id)
    }

    /// Whether JavaScript's `export default step` gives a function that has a name of its own.
    fn exports_other_name(&self, export: &Function) -> bool {
        let node = self.program.files[0].root().covering(&export.span);
        export.body.is_none()
            && node.walk().any(|it| {
                self.program.meaning(it).is_some() && self.program.variable_at(it).is_none()
                    || self.program.owner(it) != self.program.owner(node)
            })
    }

    fn has_usual_signature(&self, id: RoutineId) -> bool {
        let program = &self.program;
        // A type that is not understood, such as `auto`, is left to the compiler too.
        let is_unknown = |&it: &usize| {
            let kind = &program.variables[it].kind;
            !self.holds_board(it)
                && !kind.to_lowercase().contains("string")
                && !["int", "char*"].contains(&&**kind)
        };
        self.takes_usual_types(id)
            || matches!(&program.routines[id].parameters[..], [only] if is_unknown(only))
    }

    pub(super) fn takes_usual_types(&self, id: RoutineId) -> bool {
        let routine = &self.program.routines[id];
        let required = routine.parameters.iter().take(routine.required().max(1));
        let kinds: Vec<_> = required.map(|&it| &*self.program.variables[it].kind).collect();
        regex_lite::Regex::new(self.templates.usual)
            .expect("the pattern is valid")
            .is_match(&kinds.join(","))
    }

    /// Whether an untyped function can be given just rows of 0 and 1.
    fn takes_plain_board(&self, id: RoutineId) -> bool {
        let routine = &self.program.routines[id];
        let Some(function) = routine.function else { return false };
        if function.parameters.iter().any(|it| it.starts_with(['*', '.'])) {
            return true;
        }
        let Some(board) = self.only_parameter(id) else { return false };
        // In LeetCode's own class, only NumPy's way of indexing tells of another form.
        let uses = self.flows.uses(self.flows.of_variable(board));
        if routine.class == Some("Solution") && !(uses.is_numpy && uses.is_indexed_by_pair) {
            return true;
        }
        // It is only asked for members, as the settings of a game are.
        if uses.is_foreign && self.flows.levels(self.flows.of_variable(board)).len() == 1 {
            return false;
        }
        let code = self.nodes_of_call(id);
        self.is_sketch(board, &code)
            || self.is_used_as_rows(board, &code) && !self.is_number(id, board, &code)
    }

    /// The parameter that would get the board, if a call needs no other.
    fn only_parameter(&self, id: RoutineId) -> Option<VariableId> {
        let routine = &self.program.routines[id];
        // Python's `self` may have any name.
        let has_other_self = self.program.typing() == Typing::Undeclared
            && routine.is_static
            && routine.class.is_some();
        let count = 1 + usize::from(has_other_self);
        let last = routine.parameters.iter().take(count).next_back()?;
        (routine.function?.required <= count).then_some(*last)
    }

    /// Code that touches its board, but has no loop and no rule, is Life in no other form.
    fn is_sketch(&self, board: VariableId, code: &[Node<'a>]) -> bool {
        self.flows.levels(self.flows.of_variable(board)).len() > 1
            && !code.iter().any(|it| it.is_loop())
            && !self.has_rule()
    }

    /// Whether the likeliest way to hold `board` is as rows of small numbers.
    fn is_used_as_rows(&self, board: VariableId, code: &[Node<'a>]) -> bool {
        let storages = self.storages("", self.flows.of_variable(board), None, code);
        let Some(storage) = storages.first() else { return false };
        // Only a side could say where the rows of a flat board end.
        let has_rows = storage.container() == Container::Nested
            || storage.container() == Container::Flat && self.sides(code).is_empty();
        // Small numbers are the markers of a solution that works in place. So is all else beside
        // LeetCode's 0 and 1, such as `"dying"`.
        let has_numbers = matches!(storage.cells.kind, CellKind::Integers | CellKind::Booleans)
            || storage.cells.live.parse().is_ok_and(|it: i64| it.abs() < 10)
            || self.has_zeros_and_ones(board);
        has_rows && has_numbers && storage.cells.member.is_none()
    }

    fn has_zeros_and_ones(&self, board: VariableId) -> bool {
        let levels = self.flows.levels(self.flows.of_variable(board));
        let Some(&cell) = levels.get(2) else { return false };
        let constants = &self.flows.uses(cell).constants;
        let has = |wanted| constants.iter().any(|&it| self.program.number(it) == Some(wanted));
        has(0) && has(1)
    }

    /// Whether the parameter of routine `id` is a side or a count of generations, and no board.
    fn is_number(&self, id: RoutineId, parameter: VariableId, code: &[Node<'a>]) -> bool {
        let program = &self.program;
        let is_list = self.flows.levels(self.flows.of_variable(parameter)).len() > 1;
        let values = &program.variables[parameter].values;
        let reaches_rule = || {
            let reach = program.reach([id]);
            self.kernels().iter().any(|it| reach.contains(&it.routine))
        };
        !is_list && values.iter().any(|&it| program.number(it).is_some()) && reaches_rule()
            || self.sides(code).contains(&parameter)
    }

    /// Whether the function is the program's loop over generations, or that loop stores what it
    /// returns, which LeetCode does not.
    fn is_used_otherwise(&self, id: RoutineId) -> bool {
        let (program, routine) = (&self.program, &self.program.routines[id]);
        let is_stored = |&call: &Node<'a>| {
            let targets = call.user().map(Node::targets).unwrap_or_default();
            let is_given =
                |target: &Node<'a>| call.arguments().iter().any(|it| it.text() == target.text());
            targets.iter().any(is_given) && self.site(id, call).repeats
        };
        let stores = !routine.returns.is_empty() && routine.mentions.iter().any(is_stored);
        let has_generations =
            routine.nodes.iter().any(|&it| it.is_loop() && !self.is_over_cells(it));
        let repeats = || {
            self.turns().iter().any(|turn| {
                turn.call().is_some_and(|it| program.owner(it) == id) && turn.stays_in_place()
            })
        };
        stores || has_generations && routine.class != Some("Solution") && repeats()
    }

    /// Whether it reads stdin and takes JSON apart.
    pub(super) fn reads_board(&self) -> bool {
        let program = &self.program;
        let nodes = || program.files[0].root().walk();
        let opens_stdin = |node: Node<'a>| {
            node.is(Role::Member) && ["System.in", "Console.In"].contains(&node.text())
                || program.calls_library(node, &["open", "read"])
                    && node.arguments().first().is_some_and(|it| it.text() == "0")
        };
        let is_bracket = |node: Node<'a>| {
            let is_written = node.ancestors().take(3).any(|it| {
                program.calls_library(it, library::PRINTS) || it.has_sign(&["<<", "+", "+="])
            });
            let Some(Literal::Text(text)) = program.literal(node) else { return false };
            (text == "[" || text.contains(']') && text.len() < 12) && !is_written
        };
        // The `prompt` of a page reads no stdin.
        let is_page =
            program.typing() == Typing::Untyped && self.uses_library(nodes(), &["document"]);
        (self.uses_library(nodes(), library::READS) || nodes().any(opens_stdin))
            && !is_page
            && (nodes().any(|it| program.calls_library(it, library::PARSES) && is_json(it))
                || nodes().any(is_bracket))
    }

    /// Whether the file may work out a generation, even if no function of it can be called.
    pub(super) fn may_have_life(&self) -> bool {
        let program = &self.program;
        let own =
            || program.routine_ids().filter(|&it| self.is_in_own_file(program.routines[it].node));
        let has_loop = |id: RoutineId| {
            program.routines[id]
                .nodes
                .iter()
                .any(|&it| (it.is_loop() || it.is(Role::Function)) && self.is_over_cells(it))
        };
        let may_be_command = self.uses_library(program.files[0].root().walk(), library::READS);
        let looks_at_neighbours = |id: RoutineId| {
            let is_commands = program.routines[id].is_start() && may_be_command;
            !is_commands && has_loop(id) && self.has_neighbourhood(id)
        };
        let is_named_step = |id: RoutineId| {
            names::suggests_step(program.routines[id].name) && !self.is_unfinished(id)
        };
        self.has_rule() || own().any(|it| looks_at_neighbours(it) || is_named_step(it))
    }

    /// Whether a step is in the author's own file, or in a header of it.
    pub(super) fn is_own_step(&self, step: RoutineId) -> bool {
        let node = self.program.routines[step].node;
        let extension = node.source.document.path.extension().unwrap_or_default();
        self.is_in_own_file(node)
            || node
                .source
                .syntax
                .includable
                .iter()
                .any(|it| extension == *it && it.starts_with('h'))
    }

    /// The step that a user's adapter calls.
    pub(super) fn step_called_by(&self, adapter: &Adapter) -> Option<RoutineId> {
        let is_called = |&step: &RoutineId| adapter.mentions(self.program.routines[step].name);
        let turns = self.turns().into_iter().map(|turn| turn.step);
        turns.chain(self.kernels().into_iter().map(|it| it.routine)).find(is_called)
    }
}

/// Whether a `load` or a `parse` is that of JSON, and not NumPy's or a number's.
fn is_json(call: Node<'_>) -> bool {
    call.receiver().is_none_or(|it| it.text().to_lowercase().contains("json") || it.text() == "ast")
}
