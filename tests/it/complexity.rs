//! `--complexity` and `--require-constant-space`. Each fixture's folder is `SPACE-TIME`.

use crate::common::*;

#[test]
fn space_and_time_are_classed_in_every_language() {
    for (path, candidate) in check_fixtures(
        "complexity",
        &["--filter", "examples/", "--require-constant-space", "--jobs", "2"],
    ) {
        let (space, time) = path.split('/').nth(3).unwrap().split_once('-').unwrap();
        let found = &candidate["complexity"];
        assert_eq!(
            (&found["space"], &found["time"]),
            (&space.into(), &time.into()),
            "{path}: {found}"
        );
        let verdict = match space {
            "constant" => "accepted",
            "unknown" => "judge-error",
            _ => "space-limit",
        };
        assert_eq!(candidate["verdict"], verdict, "{path}");
    }
}

#[test]
fn measuring_alone_changes_no_verdict_and_says_why_it_cannot_tell() {
    let path = "tests/fixtures/complexity/unknown-unknown/fixed-buffer.py";
    if can_judge(path) {
        let ran = judge(&["check", path, "--filter", "examples/", "--complexity"]);
        assert_eq!(ran.code, 0);
        assert_has(ran.stdout, "Extra space: unknown, because it gets runtime-error");
    }
    assert_eq!(
        judge(&["run", "--exec", "cat", "--board", "0", "--require-constant-space"]).code,
        3
    );
}
