//! Lists the forms that a step may have, the likeliest first.
//!
//! Each file here makes one choice, and only among what the code itself suggests. A form under
//! which a wrong program would pass must not be listed, unless its `if_right` says so.

mod arguments;
mod cells;
mod guesser;
mod names;
mod padding;
mod sizes;
mod spare;
mod steps;
mod storage;
mod trust;
mod usual;
mod way_in;
mod way_out;

pub(crate) use guesser::{Answered, Wishes};
pub(crate) use steps::StepFunction;

use super::model::{Form, Trust};
use super::survey::Survey;
use guesser::{Approach, Guesser};

impl Survey<'_> {
    pub(crate) fn forms(&self, step: &StepFunction, wishes: Wishes) -> Vec<Form> {
        let guesser = Guesser::new(self, step, wishes);
        let choices = [
            Approach::with_sizes_set,
            Approach::with_padding,
            Approach::with_dimensions,
            Approach::with_board_made,
            Approach::with_either_side_first,
            Approach::with_way_out,
            Approach::with_second_call,
            Approach::with_spare,
            Approach::with_size_asked_for,
            Approach::with_trust,
        ];
        let mut all = Vec::new();
        let approaches = guesser.approaches();
        for (rank, approach) in approaches.iter().enumerate() {
            let first = |form: Form| {
                let is_likeliest = rank + form.rank == 0;
                let trust = if is_likeliest { Trust::Always } else { Trust::IfLikeLife };
                Form { rank: form.rank + rank, ..form.trusted_at_most(trust) }
            };
            let mut forms: Vec<_> = approach.first_forms().into_iter().map(first).collect();
            for choose in choices {
                let ranked = |(rank, form): (usize, Form)| Form { rank: form.rank + rank, ..form };
                let each = |form| choose(approach, form).into_iter().enumerate().map(ranked);
                forms = forms.into_iter().flat_map(each).collect();
            }
            all.extend(forms);
        }
        all.sort_by_key(|form| (form.is_last_resort, form.rank));
        all
    }
}
