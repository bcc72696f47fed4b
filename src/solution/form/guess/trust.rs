//! Decides how far a finished form can be relied on, and whether it needs an adapter.

use super::arguments::ParameterUse;
use super::guesser::{Answered, Approach, Guesser};
use super::names;
use super::steps::{is_interactive, measures};
use crate::rules::{Dimensions, Edges};
use crate::solution::form::model::{
    CellKind, Form, IfRight, Operand, Padding, SpareStart, Trust, WayOut,
};
use crate::solution::form::survey::{Meaning, NamedType, Routine, StateVariable};
use crate::solution::form::templates::Container;
use crate::solution::form::words::{has, has_any, places, without_owners};
use crate::text::regex;

const HAS_NO_EDGE: IfRight = IfRight::CannotTell(
    "it steps a set of live cells that has no edge. For a Python function, pass --edges none",
);

impl Approach<'_> {
    pub(super) fn with_trust(&self, mut form: Form) -> Vec<Form> {
        let Guesser { step, wishes, .. } = self.guesser;
        form.is_direct = self.is_direct(&form);
        form.has_more_state = self.has_more_state(&form);
        if self.other_state().into_iter().any(|it| self.is_kept_with_board(it)) {
            form.trust = Trust::Never;
        }
        if form.is_unbounded && wishes.variant.edges != Edges::None {
            (form.trust, form.if_right) = (Trust::Never, HAS_NO_EDGE);
        }
        let is_made_up =
            |operand: &Operand| matches!(operand, Operand::Literal(_) | Operand::Count);
        let is_sure = step.is_evident
            && !form.skips_constructor()
            && !is_interactive(&self.making)
            && !form.step.arguments.iter().any(is_made_up)
            && !self.may_step_a_part(&form)
            && self.knows_storage(&form)
            && self.guesser.survey.knows_cells(&form.storage, &step.reach)
            && self.knows_state(&form);
        // An adapter reports one board, so it cannot show that a step gave two.
        let is_allowed =
            form.is_direct || wishes.answered != Some(Answered::Both) || self.held.is_some();
        let trust = if is_sure { Trust::Always } else { Trust::IfLikeLife };
        Vec::from_iter(is_allowed.then(|| form.trusted_at_most(trust)))
    }

    /// The variables that the step uses beside its board and its sizes.
    fn other_state(&self) -> Vec<&StateVariable> {
        let (extent, Guesser { survey, step, .. }) = (self.extent(), self.guesser);
        let own: Vec<_> =
            self.held.into_iter().chain(extent.sides.iter().map(|(side, _)| *side)).collect();
        let mut used = survey.used(&step.reach, self.guesser.scope());
        used.retain(|it| own.iter().all(|own| own.declared.name != it.declared.name));
        used
    }

    /// Whether a call leaves the next board in its place, and something else that the next reads.
    fn has_more_state(&self, form: &Form) -> bool {
        let is_spare = |it: &StateVariable| {
            form.spare.as_ref().is_some_and(|spare| spare.name == it.declared.name)
        };
        let is_number = |it: &StateVariable| {
            self.guesser.survey.constant(it).is_some()
                && !has(&self.guesser.step.reach.words, &format!("{} +=", it.declared.name))
        };
        let is_constant = |it: &StateVariable| {
            it.declared.name.to_uppercase() == it.declared.name || is_number(it)
        };
        // Warming up tests the second board, and spares a build. It can hide a first board whose
        // rows are one list, though, which only untyped code makes.
        let is_tested = form.warms_up() && self.guesser.survey.is_typed();
        let can_go_stale = |it: &&StateVariable| !(is_constant(it) || is_spare(it) && is_tested);
        // Where the adapter prepares the second board, it stands in for the author's own loop.
        self.steps_own_board(form)
            && !matches!(form.spare_start, SpareStart::Dead | SpareStart::Copy)
            && self.other_state().iter().any(can_go_stale)
    }

    /// Whether the step reads a variable that other code updates whenever it sets a cell, such as
    /// a count of the live ones. The adapter sets cells without it.
    fn is_kept_with_board(&self, variable: &StateVariable) -> bool {
        let (Some(board), name) = (self.held, &variable.declared.name) else { return false };
        let code = without_owners(&self.guesser.step.reach.words);
        let counted = ["+=", "-=", "+ +", "- -", "="]
            .map(|sign| places(&code, &format!("{name} {sign}")).count());
        let is_read = places(&code, name).count() > counted.iter().sum();
        let updates = [
            "# +=",
            "# -=",
            "# + +",
            "+ + #",
            "# = # +",
            "# [ ? ] [ ? ] +=",
            "# [ ? ] [ ? ] + +",
            "# . add (",
            "# . append (",
            "# . push (",
        ];
        let updates = updates.join(" | ").replace('#', name);
        let is_set = |other: &Routine<'_>| {
            !self.spares().any(|it| std::ptr::eq(it, variable))
                && has(&other.words, &format!("{name} ="))
        };
        is_read
            && self.guesser.others().any(|other| {
                other.uses.contains(&board.declared.name)
                    && (has(&other.words, &updates) || is_set(other))
            })
    }

    /// A thread's share of the work is given as numbers too, or as two grids for a worker object.
    fn may_step_a_part(&self, form: &Form) -> bool {
        let Guesser { step, uses, .. } = self.guesser;
        uses.contains(&ParameterUse::Number) && measures(&step.reach.words)
            || form
                .instance
                .iter()
                .flat_map(|it| &it.arguments)
                .any(|it| it.contains(&Operand::Spare))
    }

    fn is_direct(&self, form: &Form) -> bool {
        let Guesser { survey, step, routine, wishes, .. } = self.guesser;
        let is_plain = match wishes.variant.edges {
            Edges::None => form.storage.container() == Container::Pairs,
            _ => {
                form.storage.container() == Container::Nested
                    && form.cells.kind == CellKind::Integers
            }
        };
        is_plain
            && step.is_in_own_file
            && form.step.arguments == [Operand::Board]
            && matches!(form.way_out, WayOut::Argument | WayOut::Returned | WayOut::Either)
            && (form.settings.is_empty() && form.then.is_none() && form.spare.is_none())
            && (form.padding == Padding::None && form.answer.is_none())
            && form.instance.as_ref().is_none_or(|it| it.arguments == Some(Vec::new()))
            && (!survey.is_typed()
                || survey.takes_usual_types(routine) && form.dimensions == Dimensions::Any)
    }

    /// Whether the code shows how its board is held. A compiler checks that, where there is one.
    fn knows_storage(&self, form: &Form) -> bool {
        let Guesser { survey, step, wishes, .. } = self.guesser;
        let code = &step.reach.words;
        let is_member = |four: &[String]| {
            four[0] == "]"
                && four[1] == "."
                && four[3] != "("
                && !["length", "shape"].contains(&&*four[2])
        };
        let is_cell_class = |it: &&NamedType| {
            it.meaning == Meaning::Class && names::plain(&it.name).contains("cel")
        };
        let has_own_cells = form.cells.kind != CellKind::Enum
            && (code.windows(4).any(is_member) || survey.types.iter().any(|it| is_cell_class(&it)));
        // As in `app.board[r][c]`, where `app` is no board and no class of the author's.
        let is_in_other_object = !survey.is_typed()
            && places(code, ". ? [").any(|at| {
                code[at + 1] != "shape" && survey.variable(&code[at + 1], None).is_none()
            });
        let takes_text =
            !survey.is_typed() && has_any(code, "split splitlines trim strip open readFileSync");
        form.storage.member.is_none()
            && !takes_text
            && !is_in_other_object
            && match form.storage.container() {
                Container::Flat => survey.is_typed() && has(code, "*"),
                _ if survey.is_typed() || step.is_stub || wishes.container.is_some() => true,
                Container::Nested => has(code, "] [ | ] ? . [") && !has_own_cells,
                Container::Numpy => !has_own_cells,
                Container::Pairs => wishes.variant.edges == Edges::None && !has(code, "] ["),
                _ => false,
            }
    }

    /// Whether all else that the step reads is as its author's own program would have it.
    fn knows_state(&self, form: &Form) -> bool {
        let Guesser { survey, step, .. } = self.guesser;
        let is_known = |variable: &&StateVariable| {
            let name = &variable.declared.name;
            let is_ours = form.spare.as_ref().is_some_and(|spare| spare.name == *name);
            let is_set = variable.declared.value.is_some()
                || variable.assigned.is_empty() && survey.is_typed()
                || self.making.names.contains(name)
                || step.reach.assigns(variable);
            let is_switch = variable
                .values()
                .any(|value| value.len() == 1 && has_any(value, "true false True False"))
                && names::is_live(name).is_none();
            // Making a window can fail here, and the step then fails on its name.
            let is_foreign = |word: &String| {
                word.starts_with(char::is_uppercase) && survey.named_type(word).is_none()
            };
            let is_library_object = !survey.is_typed()
                && variable
                    .values()
                    .any(|value| places(value, "? (").any(|at| is_foreign(&value[at])));
            is_ours || is_set && !is_library_object && !is_switch && !names::suggests_count(name)
        };
        // A cell may hold its age, and a script in a page may use names from other scripts.
        let has_ages = has(&step.reach.words, "] + 1 | ] += 1 | ] + +")
            || regex!(r"(?i)\bages?\b").is_match(survey.files[0].text());
        let is_in_page = !survey.is_typed() && has(&survey.words, "document . | createCanvas (");
        self.other_state().iter().all(is_known)
            && !(has_ages || is_in_page || has_any(&self.guesser.routine.words, "yield"))
    }
}
