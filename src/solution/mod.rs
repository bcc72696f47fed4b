//! All that reads an author's source: from a file to a candidate, and on to a fix.

// From the top layer down. Each imports only those after it.
pub(crate) mod repair;

mod discover;

pub(crate) mod clutter;

mod form;

mod toolchain;

mod prepare;

mod driver;

mod submission;

mod options;

pub(crate) mod language;

pub(crate) mod build;

pub(crate) mod code;

pub(crate) use discover::{Found, Role, discover, is_program, role};
pub(crate) use form::{first_guess, settle, step_names};
pub(crate) use options::{CandidateOptions, Contract, Mode};
pub(crate) use submission::Submission;
pub(crate) use toolchain::{age_warning, lacking_feature, prepare};
