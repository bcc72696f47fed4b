//! `frames` through the binary. The styles of output are tested beside the code.

use crate::common::*;
use serde_json::json;
use tempfile::TempDir;

const BLINKER: &str = ".....\n.###.\n.....\n\n..#..\n..#..\n..#..\n";

#[test]
fn an_endless_program_ends_after_so_many_frames() {
    for (flag, boards) in [("", 1000), ("--frames 3", 3)] {
        let script = format!("yes '{BLINKER}' | life-judge frames - --format json {flag}");
        let ran = finish(&mut shell(&script));
        assert_eq!((ran.code, &ran.candidate()["frames"]["boards"]), (0, &json!(boards)));
    }
    assert_eq!(finish(&mut shell("yes | life-judge frames -")).code, 3);
}

#[test]
fn a_pass_says_how_it_was_read_and_how_much_was_seen() {
    let ran = judge_with_stdin(&["frames", "-"], BLINKER.as_bytes());
    assert_has(&ran.stdout, "ACCEPTED  <stdin>  1 generation passed");
    assert_has(&ran.stdout, "2 boards of 3 x 5, where `#` is live and `.` is dead");
    assert_has(&ran.stdout, "3 of 512 inside");
}

#[test]
fn a_wrong_frame_is_shown_in_every_report() {
    let wrong = format!("{BLINKER}\n.....\n.##..\n.....\n");
    for format in ["human", "junit", "github", "html"] {
        let ran = judge_with_stdin(&["frames", "-", "--format", format], wrong.as_bytes());
        assert_eq!(ran.code, 1);
        assert_has(&ran.stdout, "generation 2, at line 9");
    }
}

#[test]
fn named_symbols_are_not_second_guessed() {
    let code = |dead, live| {
        judge_with_stdin(&["frames", "--dead", dead, "--live", live], BLINKER.as_bytes()).code
    };
    assert_eq!([code(".", "#"), code("#", "."), code("-", "@")], [0, 1, 3]);
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let dir = TempDir::new().unwrap();
    let utf16 = format!("\u{feff}{BLINKER}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let code_page = BLINKER.bytes().map(|byte| if byte == b'#' { 0xdb } else { byte }).collect();
    let texts =
        [format!("\u{feff}{BLINKER}"), BLINKER.replace('\n', "\r\n"), BLINKER.trim_end().into()];
    for bytes in texts.map(String::into_bytes).into_iter().chain([utf16, code_page]) {
        write(&dir, "output.txt", &bytes);
        assert_eq!(judge_in(&dir, &["frames", "output.txt"]).code, 0, "{bytes:?}");
    }
    for path in ["missing.txt", "."] {
        assert_has(judge_in(&dir, &["frames", path]).stderr, "cannot read");
    }
}
