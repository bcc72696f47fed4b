//! Any bytes as a board file and as a program's output.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| life_judge::invariants::boards(bytes));
