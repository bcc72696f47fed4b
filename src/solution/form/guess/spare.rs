//! Chooses what a step's second board holds when it starts.
//!
//! A step that writes only some cells of that board is right in the first generation, and wrong
//! in the next. So the board starts out used, unless the author's own code prepares it each time.

use super::guesser::{Approach, Guesser};
use crate::solution::form::model::{Form, IfRight, Operand, SpareStart, WayIn, WayOut};
use crate::solution::form::survey::{Reachable, StateVariable};
use crate::solution::form::words::{has, without_owners};
use crate::text::regex;

const NEEDS_DEAD: IfRight =
    IfRight::CannotTell("it is right only if its second board is new or cleared for each step");
const NEEDS_COPY: IfRight =
    IfRight::CannotTell("it is right only if its second board starts as a copy of the first");

impl Approach<'_> {
    pub(super) fn with_spare(&self, mut form: Form) -> Vec<Form> {
        let starts = match self.spares().find(|it| !self.is_made_by_step(it)) {
            _ if form.step.arguments.contains(&Operand::Spare) => self.for_argument(),
            None => return vec![form],
            Some(spare) => {
                let Some(place) = self.guesser.variable(spare) else { return vec![form] };
                let is_replaced =
                    matches!(form.way_in, WayIn::Replaced(_)) && !spare.declared.is_constant;
                if is_replaced || !self.is_made(spare, &form) {
                    form.settings.push((place.clone(), Operand::Spare));
                }
                form.spare = Some(place);
                self.for_variable(spare, &form)
            }
        };
        let start = |(spare_start, if_right)| {
            let if_right = if form.if_right == IfRight::Accept { if_right } else { form.if_right };
            let way_in = match (&form.way_in, self.held.and_then(|it| self.guesser.variable(it))) {
                (WayIn::Constructor, Some(held)) if spare_start == SpareStart::Stale => {
                    WayIn::Filled(held)
                }
                (way_in, _) => way_in.clone(),
            };
            Form { spare_start, if_right, way_in, ..form.clone() }
        };
        starts.into_iter().map(start).collect()
    }

    /// Whether the answer is in the variable that the next call reads.
    pub(super) fn steps_own_board(&self, form: &Form) -> bool {
        self.held.is_some_and(|held| match &form.way_out {
            WayOut::Variable(place) => self.guesser.variable(held).as_ref() == Some(place),
            WayOut::Getter(_) => self.guesser.step.reach.assigns(held),
            _ => false,
        })
    }

    fn is_made_by_step(&self, spare: &StateVariable) -> bool {
        let by_step = |by: &Option<usize>| {
            by.is_some_and(|it| self.guesser.step.reach.routines.contains(&it))
        };
        spare.assigned.iter().any(|(by, value)| by_step(by) && has(value, "( | ["))
    }

    fn for_argument(&self) -> Vec<(SpareStart, IfRight)> {
        let [before, after] = self.guesser.around_step();
        let clears = regex!(
            "(?i)clear|reset|memset|fill|zero|init|alloc|make|create|empty|blank|^new$|^vec"
        );
        let is_cleared = before.iter().chain(&after).any(|word| clears.is_match(word))
            || has(&before, "] = 0 | ] = false | ] = False | = { | [ 0 ] * | [ False ] *");
        let mut starts = vec![(SpareStart::Stale, IfRight::Accept)];
        starts.push((SpareStart::Dead, if is_cleared { IfRight::Accept } else { NEEDS_DEAD }));
        if copies(&before) || has(&before, "] = ? [") {
            starts.push((SpareStart::Copy, IfRight::Accept));
        }
        starts
    }

    fn for_variable(&self, spare: &StateVariable, form: &Form) -> Vec<(SpareStart, IfRight)> {
        let Guesser { survey, step, .. } = self.guesser;
        let (name, board) =
            (&spare.declared.name, &self.held.map_or(self.declared, |it| &it.declared).name);
        let is_reused = self.steps_own_board(form);
        let others = self.guesser.others().flat_map(|it| &it.words).chain(&self.making.words);
        let others = without_owners(&others.cloned().collect::<Vec<_>>());
        let is_copy = has(&others, &format!("{name} [ ? ] [ ? ] = {board} | {name} = {board}"))
            || spare.values().any(|value| copies(value) || has(value, "map | [ : ]"));
        let mut starts = Vec::from_iter(is_reused.then_some((SpareStart::Stale, IfRight::Accept)));
        if let WayIn::Constructor = form.way_in {
            // The adapter cannot fill a board that is held in another type than it was given in.
            starts.retain(|_| form.answer.is_none());
            let is_meant = starts.is_empty() || is_copy;
            starts
                .push((SpareStart::Untouched, if is_meant { IfRight::Accept } else { NEEDS_DEAD }));
            return starts;
        }
        let mut around = Reachable::default();
        around.add(&self.guesser.around_step().concat());
        around.names.retain(|it| {
            step.reach.routines.iter().all(|&own| survey.routines[own].function.name != *it)
        });
        if let Some(then) = &form.then {
            around.names.remove(&then.callee.name);
        }
        let is_tended = survey.follow(around, Vec::new()).names.contains(name);
        starts.push((
            SpareStart::Dead,
            if is_tended || !is_reused { IfRight::Accept } else { IfRight::Ignore },
        ));
        if is_copy || has(&others, &format!("{name} [ ? ] [ ? ] =")) {
            starts.push((SpareStart::Copy, if is_copy { IfRight::Accept } else { NEEDS_COPY }));
        }
        starts
    }
}

fn copies(code: &[String]) -> bool {
    code.iter().any(|word| regex!("(?i)cop[iy]|clone|memcpy").is_match(word))
}
