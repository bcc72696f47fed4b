//! Case files in, a lazy stream of cases out.
