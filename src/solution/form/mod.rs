//! How to hand a board to code that is not in LeetCode's form, and get the next one back.
//!
//! `survey/` lists what the files define. `guess/` picks the functions that look like the step,
//! and lists the forms that each could have. `write/` turns a form into an adapter, with the
//! language's own `Templates`. Nothing is run here: `candidate/settle.rs` tries the forms.

mod adapter;
mod guess;
mod model;
mod summary;
mod survey;
mod templates;
mod trim;
mod words;
mod write;

pub(crate) use adapter::Adapter;
pub(crate) use guess::{Answered, StepFunction, Wishes};
pub(crate) use model::{Form, IfRight, Trust};
pub(crate) use survey::Survey;
pub(crate) use templates::{Container, GridType, Templates, Typing};
