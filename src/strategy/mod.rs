//! The built-in strategies. They share no stepping code, so that each checks the others.

mod copy;

pub(crate) use copy::step as oracle;
