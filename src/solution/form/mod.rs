//! Calls code that is not in LeetCode's form.
//!
//! The judge may guess how the board is written. It never guesses which of the author's code runs.
//! So there are two halves. The first only reads:
//!
//! - `survey` holds the program. `storage`, `cells`, `sides` and `allocations` say which of its
//!   variables hold a board or a side, and `starts` what is in a board at first.
//! - `turn` finds the code that takes one generation, starting from the `rule`. Its other
//!   statements are at a `site`, or else it may be one of two `halves`.
//! - `binder` gives each variable of that code a value, as the author's own program does, with
//!   `variables`, `arguments` and `objects`. `set_up` and `state` add what has to run first. That
//!   makes a `plan`.
//!
//! The second runs things:
//!
//! - `choices`, `outputs` and `sizes` list the ways in which the board may be written, and `write`
//!   makes an adapter of each.
//! - `trial` runs them on a few boards, and `blame` says whether a failure is the author's.
//!   `loop_faults`, `feedback`, `fed` and `mirrors` hold back a verdict that the rest of the program
//!   would not bear out.
//!
//! `settle` goes through these steps.

mod accessors;
mod allocations;
mod arguments;
mod binder;
mod blame;
mod cells;
mod choices;
mod constant_sides;
mod encoding;
mod fed;
mod feedback;
mod fit;
mod halves;
mod loop_faults;
mod loops;
mod mirrors;
mod names;
mod objects;
mod outputs;
mod pen;
mod plan;
mod rule;
mod runner;
mod set_up;
mod settle;
mod sides;
mod site;
mod sizes;
mod starts;
mod state;
mod storage;
mod summary;
mod survey;
#[cfg(test)]
mod tests;
mod trial;
mod turn;
mod usual;
mod variables;
mod write;

pub(crate) use settle::{first_guess, settle};
pub(crate) use usual::{reads_board, shows_step, step_names};
