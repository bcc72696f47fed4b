//! Finds the turn: the code that takes one generation. Nothing is run to find it.

use std::collections::BTreeSet;

use super::names;
use super::rule::Kernel;
use super::site::Site;
use super::survey::Survey;
use crate::solution::code::{Home, Meaning, Node, Program, Role, RoutineId, VariableId, library};

/// No more turns than this are judged.
const MOST_TURNS: usize = 6;

#[derive(Clone)]
pub(super) struct Turn<'a> {
    pub(super) step: RoutineId,
    /// Where the author's own code calls it.
    pub(super) site: Option<Site<'a>>,
    /// What has to be called with it, where no code of the author's calls either.
    pub(super) other_half: Option<RoutineId>,
    /// The parameter of the step that counts generations.
    pub(super) count: Option<VariableId>,
    pub(super) evidence: Evidence,
}

impl<'a> Turn<'a> {
    pub(super) fn statements(&self) -> &[Node<'a>] {
        self.site.as_ref().map_or(&[], |site| &site.statements)
    }

    /// The author's own call of the step.
    pub(super) fn call(&self) -> Option<Node<'a>> {
        self.site.as_ref().map(|site| site.mention).filter(|it| it.is_call())
    }

    /// The routines that run in one generation.
    pub(super) fn routines(&self, program: &Program<'a>) -> BTreeSet<RoutineId> {
        let mut routines = program.reach_of(self.statements());
        routines.extend(program.reach([self.step].into_iter().chain(self.other_half)));
        routines
    }

    /// Whether the answer has to be where the board was, as the next generation starts from there.
    pub(super) fn stays_in_place(&self) -> bool {
        self.other_half.is_some()
            || self.site.as_ref().is_some_and(|site| site.repeats || !site.statements.is_empty())
    }
}

/// Why a function is taken for the step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Evidence {
    /// The user or the class named it.
    Stated,
    /// It reaches the rule.
    Rule,
    /// It has a step's name, and nothing in it yet.
    Unfinished,
    /// No rule shows in the file. It has a step's name, or it looks at neighbours.
    Looks,
}

/// The functions that take one whole generation, and the places that use them.
#[derive(Default)]
struct Steps<'a> {
    all: Vec<Kernel>,
    /// Those that another of them calls.
    inner: BTreeSet<RoutineId>,
    sites: Vec<(Kernel, Node<'a>)>,
}

impl<'a> Survey<'a> {
    /// The turn of a function that was named.
    pub(super) fn stated_turn(&self, step: RoutineId) -> Turn<'a> {
        let kernel = self.kernels().into_iter().find(|it| it.routine == step);
        let routine = &self.program.routines[step];
        // A function that repeats the step a number of times can be named too.
        let loops =
            routine.nodes.iter().copied().filter(|&it| it.is_loop() && !self.is_over_cells(it));
        let count =
            kernel.map_or_else(|| loops.filter_map(|it| self.count_of(it)).next(), |it| it.count);
        let mentions = routine.mentions.iter().filter(|&&it| self.program.owner(it) != step);
        let sites = mentions.take(MOST_TURNS).map(|&mention| self.site(step, mention));
        let site = sites.min_by_key(|site| (self.site_rank(site), !self.moves_on(site)));
        Turn { step, site, other_half: None, count, evidence: Evidence::Stated }
    }

    /// The turns of the program, the likeliest first. Most programs have one.
    pub(super) fn turns(&self) -> Vec<Turn<'a>> {
        let (kernels, evidence) = match self.kernels() {
            none if none.is_empty() && !self.has_rule() => {
                (self.kernels_by_looks(), Evidence::Looks)
            }
            kernels => (kernels, Evidence::Rule),
        };
        let mut turns = self.candidates(self.steps(kernels), evidence);
        turns.extend(self.candidates(self.steps(self.unfinished_steps()), Evidence::Unfinished));
        self.keep_best_sites(&mut turns);
        self.drop_helpers(&mut turns);
        turns.sort_by_key(|turn| !names::is_usual_step(self.program.routines[turn.step].name));
        turns.truncate(MOST_TURNS);
        for turn in turns.iter_mut().filter(|it| it.site.is_none()) {
            turn.other_half = self.other_half(turn.step);
        }
        turns
    }

    /// Leaves one turn for each step. If the program runs any, only those of the best rank stay.
    fn keep_best_sites(&self, turns: &mut Vec<Turn<'a>>) {
        let rank =
            |turn: &Turn<'a>| turn.site.as_ref().map_or((true, true), |it| self.site_rank(it));
        // A menu may have a preview beside the call that takes the step.
        let is_preview = |turn: &Turn<'a>| turn.site.as_ref().is_some_and(|it| !self.moves_on(it));
        turns.sort_by_cached_key(|turn| (rank(turn), is_preview(turn)));
        if let Some(best) = turns.first().map(rank).filter(|(is_unused, _)| !is_unused) {
            turns.retain(|turn| rank(turn) == best);
        }
        let mut seen = BTreeSet::new();
        turns.retain(|turn| seen.insert(turn.step));
    }

    /// A helper never stands in for the function that calls it.
    fn drop_helpers(&self, turns: &mut Vec<Turn<'a>>) {
        let callees = turns.iter().flat_map(|turn| {
            self.program.routines[turn.step].callees.iter().copied().filter(|&it| it != turn.step)
        });
        let helpers = self.program.reach(callees);
        let is_helper = |turn: &Turn<'a>| helpers.contains(&turn.step);
        // Steps that call each other would leave none.
        if !turns.iter().all(is_helper) {
            turns.retain(|turn| !is_helper(turn));
        }
    }

    /// Lower is better: a call that the program runs comes before an unused one, and then one in a
    /// loop before a single one.
    fn site_rank(&self, site: &Site<'a>) -> (bool, bool) {
        (!self.live.contains(&self.program.owner(site.mention)), !site.repeats)
    }

    pub(super) fn has_rule(&self) -> bool {
        self.program.routine_ids().any(|it| !self.rule_in(it).is_empty())
    }

    /// A turn for each site, and one for each outermost step that has none.
    fn candidates(&self, steps: Steps<'a>, evidence: Evidence) -> Vec<Turn<'a>> {
        let turn = |kernel: Kernel, site| Turn {
            step: kernel.routine,
            site,
            other_half: None,
            count: kernel.count,
            evidence,
        };
        let sites = steps.sites.iter().take(8 * MOST_TURNS);
        let called =
            sites.map(|&(kernel, mention)| turn(kernel, Some(self.site(kernel.routine, mention))));
        let outermost = steps.all.iter().filter(|it| !steps.inner.contains(&it.routine));
        called.chain(outermost.map(|&kernel| turn(kernel, None))).collect()
    }

    /// Goes outwards from the kernels, through the functions that only wrap one.
    fn steps(&self, kernels: Vec<Kernel>) -> Steps<'a> {
        let mut steps = Steps { all: kernels, ..Steps::default() };
        let mut known: BTreeSet<_> = steps.all.iter().map(|it| it.routine).collect();
        let mut done = 0;
        while let Some(&step) = steps.all.get(done) {
            done += 1;
            for &mention in &self.program.routines[step.routine].mentions {
                let caller = self.program.owner(mention);
                if caller == step.routine {
                    continue;
                }
                if known.contains(&caller) || self.wraps(caller, step.routine, mention) {
                    steps.inner.insert(step.routine);
                    if known.insert(caller) {
                        steps.all.push(Kernel { routine: caller, count: None });
                    }
                } else if mention.is_call() || is_callback(mention) {
                    steps.sites.push((step, mention));
                }
            }
        }
        steps
    }

    /// Whether routine `id`, which has this call of `step`, is a step too: it takes one generation
    /// of a board that it is given, or it has a step's name.
    fn wraps(&self, id: RoutineId, step: RoutineId, call: Node<'a>) -> bool {
        let (program, caller) = (&self.program, &self.program.routines[id]);
        let calls = program.routines[step].mentions.iter().filter(|&&it| program.owner(it) == id);
        let is_once = call.is_call()
            && self.repeaters(call).is_empty()
            && !are_in_a_row(calls.copied().collect());
        if !is_once || caller.is_start() || caller.is_constructor || caller.callees.contains(&id) {
            return false;
        }
        if self.waits(&caller.nodes) || self.is_given_own_board(call) {
            return false;
        }
        let takes_board = caller.parameters.iter().any(|&it| self.holds_board(it));
        let returns_board = caller.returns.iter().any(|&it| self.is_board(it));
        let effects = program.effects(caller.nodes.iter().copied());
        let hands_it_on = call
            .arguments()
            .into_iter()
            .chain(call.receiver())
            .filter_map(|it| program.variable_at(it))
            .any(|it| caller.parameters.contains(&it) && self.holds_board(it));
        let changes_board = program.routines[step].returns.is_empty() && hands_it_on
            || caller.parameters.iter().any(|it| effects.writes.contains(it));
        names::suggests_step(caller.name) || takes_board && (returns_board || changes_board)
    }

    /// Whether a call is given a board that its caller makes from nothing, as a test or a demo
    /// does.
    fn is_given_own_board(&self, call: Node<'a>) -> bool {
        let program = &self.program;
        let given = || call.arguments().into_iter().chain(call.receiver());
        let mut pending: Vec<_> = given().collect();
        let mut seen = BTreeSet::new();
        while let Some(value) = pending.pop() {
            let is_this = |it: Node<'a>| program.meaning(it) == Some(&Meaning::This);
            let read = program.effects(program.nodes_of(&program.reach_of(&[value]))).reads;
            if value.walk().any(is_this)
                || read.iter().any(|&it| program.variables[it].is_shared() && self.is_grid(it))
                    && program.class_of(value).is_none()
            {
                return false;
            }
            for id in program.variables_in(value).filter(|&it| seen.insert(it)) {
                let variable = &program.variables[id];
                match variable.home {
                    Home::Local(_) => pending.extend(&variable.values),
                    _ if program.constant(id).is_some() => {}
                    _ => return false,
                }
            }
        }
        given().any(|value| self.is_board(value))
    }

    fn unfinished_steps(&self) -> Vec<Kernel> {
        let is_stub = |&id: &RoutineId| {
            let routine = &self.program.routines[id];
            names::is_usual_step(routine.name)
                && self.is_unfinished(id)
                && self.has_board_at_hand(id)
        };
        self.program
            .routine_ids()
            .filter(is_stub)
            .map(|routine| Kernel { routine, count: None })
            .collect()
    }

    /// Whether a routine could be given a board, or could find one.
    fn has_board_at_hand(&self, id: RoutineId) -> bool {
        let parameters = &self.program.routines[id].parameters;
        let may_be_board = |&it: &VariableId| !self.program.is_typed() || self.holds_board(it);
        parameters.iter().any(may_be_board) || !self.boards_at_hand(id).is_empty()
    }

    /// The boards among the fields of a routine's class, or else among the globals.
    pub(super) fn boards_at_hand(&self, id: RoutineId) -> Vec<VariableId> {
        let program = &self.program;
        let globals = || {
            (0..program.variables.len())
                .filter(|&it| program.variables[it].home == Home::Global)
                .collect()
        };
        let mut variables =
            program.routines[id].class.map_or_else(globals, |class| program.fields(class));
        variables.retain(|&it| self.holds_board(it));
        variables
    }

    /// The functions to try where no rule shows, as when it is a table, or missing: those with a
    /// step's name, and those that go through the board and look at neighbours.
    fn kernels_by_looks(&self) -> Vec<Kernel> {
        let program = &self.program;
        let looks_so = |&id: &RoutineId| {
            let routine = &program.routines[id];
            let has_loop =
                || routine.nodes.iter().any(|&it| it.is_loop() && self.is_over_cells(it));
            let prints = || self.uses_library(routine.nodes.iter().copied(), library::PRINTS);
            let is_named = names::is_usual_step(routine.name) && self.has_board_at_hand(id);
            !(routine.is_start()
                || routine.is_constructor
                || self.is_unfinished(id)
                || self.takes_place(id))
                && (is_named || has_loop() && !prints() && self.has_neighbourhood(id))
        };
        program
            .routine_ids()
            .filter(looks_so)
            .map(|routine| Kernel { routine, count: None })
            .collect()
    }
}

/// Whether a function is handed to a timer or an event, and not merely exported.
pub(super) fn is_callback(mention: Node<'_>) -> bool {
    let mut around = mention.ancestors().take(3);
    around.any(|it| it.is(Role::Arguments))
}

/// Whether one of these calls follows another, where they are not branches of one `if`.
fn are_in_a_row<'a>(calls: Vec<Node<'a>>) -> bool {
    let branch = |call: &Node<'a>| {
        call.ancestors().find(|it| matches!(it.role(), Role::Block | Role::If | Role::Case))
    };
    let branches: Vec<_> =
        calls.iter().map(|call| branch(call).map(|it| it.span().clone())).collect();
    branches.windows(2).any(|pair| pair[0] == pair[1])
}
