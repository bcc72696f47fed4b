//! Tests of the suite as a whole, from files to cases.

use super::*;

#[test]
fn the_standard_suite_starts_with_the_glider() {
    let suite = Suite::load(&[], &Selection::default()).unwrap();
    assert_eq!(suite.cases().count() as u64, suite.len());
    let first = suite.cases().next().unwrap();
    assert_eq!(first.id.to_string(), "examples/glider");
}
