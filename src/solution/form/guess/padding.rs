//! Chooses whether the code keeps a ring of dead cells around its board.
//!
//! Inside such a ring, a step that skips the border or mishandles it would pass. So the ring has
//! to show in more than that.

use super::guesser::{Approach, Guesser};
use super::names;
use crate::solution::form::model::{Form, IfRight, Padding, WayIn};
use crate::solution::form::templates::Container;
use crate::solution::form::words::{has, is_name, places, without_owners};

const SKIPS_RING: IfRight = IfRight::CannotTell(
    "it never steps its outermost cells, and is right only if those are no part of the board",
);

impl Approach<'_> {
    pub(super) fn with_padding(&self, form: Form) -> Vec<Form> {
        let Guesser { survey, step, .. } = self.guesser;
        let code = without_owners(&step.reach.words);
        if form.storage.container() == Container::Pairs || loops_from_one(&code).is_empty() {
            return vec![form];
        }
        let ring = |padding, if_right| Form { padding, if_right, ..form.clone() };
        let first_value = self.held.iter().flat_map(|it| it.declared.value.iter().flatten());
        let made: Vec<_> = first_value.chain(&self.making.words).cloned().collect();
        let is_made_larger = form.storage.has_ring || adds_ring(&made);
        let runs_to_size =
            has(&code, "= 1 ; ? <= ? ; | = 1 ; ? < ? + 1 ; | range ( 1 , ? + 1 ) | 1 . . = ? {");
        if is_made_larger || runs_to_size {
            let padded = ring(Padding::BeyondSizes, IfRight::Accept);
            // A step that makes a larger copy, or a constructor that does, is given no ring.
            let adds_its_own =
                matches!(form.way_in, WayIn::Constructor) || !is_made_larger && adds_ring(&code);
            return if adds_its_own { vec![form, padded] } else { vec![padded, form] };
        }
        let shows_ring = |code: &Vec<String>| {
            let starts = loops_from_one(code);
            adds_ring(code) || starts.windows(2).any(|two| two[1] - two[0] < 24)
        };
        let is_shown =
            self.guesser.others().map(|it| &it.words).chain([&survey.script]).any(shows_ring);
        // With a ring no step needs to test its bounds, so one that does has none.
        let tests_bounds = has(&code, ">= 0 | < 0 | 0 <= | > - 1 | max | try");
        match (tests_bounds, is_shown) {
            (true, _) => vec![form],
            (false, true) => vec![ring(Padding::WithinSizes, IfRight::Accept), form],
            (false, false) => vec![form.clone(), ring(Padding::WithinSizes, SKIPS_RING)],
        }
    }
}

fn loops_from_one(code: &[String]) -> Vec<usize> {
    let headers = ["= 1 ; ? <", "= 1 ; ? <=", "range ( 1 ,", "in 1 . ."];
    let mut starts: Vec<_> = headers.iter().flat_map(|it| places(code, it)).collect();
    starts.sort_unstable();
    starts
}

/// Whether it makes a board of `rows + 2` by `cols + 2`.
fn adds_ring(code: &[String]) -> bool {
    let is_side = |at: &usize| {
        !names::suggests_place(&code[*at]) && (is_name(&code[*at]) || code[*at] == ")")
    };
    let sums: Vec<_> = places(code, "? + 2").filter(is_side).collect();
    sums.windows(2).any(|two| two[1] - two[0] < 18)
}
