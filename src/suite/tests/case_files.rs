//! What a case file may say, and how a bad one is refused.

use super::*;

#[test]
fn every_layout_of_a_case_file_works() {
    let a = "{name: a, board: [[1]]}";
    let files = folder(&[
        ("1.yaml", format!("description: notes\ncases:\n  - {a}")),
        ("2.YML", format!("- {a}")),
        ("3.yml", format!("---\n- {a}\n---\ncases: [{{name: 7, board: [[0]]}}]\n---\n")),
        ("4.json", "{\n\t\"cases\": [{\"name\":\"a\",\"board\":[[1]]}]\n}".into()),
        ("5.json", r#"[{"name": "a", "board": ["1"]}]"#.into()),
        ("6.yaml", "- {name: a, board: &b [[1]]}\n- {name: b, board: *b}".into()),
        ("7.yaml", "- name: a\n  board: |\n    .#.\n###\n".into()),
        ("schema.json", schema()),
        (
            "report.json",
            r#"{"candidates": [{"name": "a", "counterexample": {"board": [[1]]}}]}"#.into(),
        ),
    ]);
    let expected = ["1/a", "2/a", "3/a", "3/7", "4/a", "5/a", "6/a", "6/b", "7/a"];
    assert_eq!(ids(&load(&files).unwrap()), expected);
}

#[test]
fn a_pattern_is_placed_and_stepped() {
    let yaml = "
- {name: centred, file: ../line.rle, size: [3, 4], period: 2}
- {name: corner, file: ../line.rle, size: [2, 3], at: [0, 0], generations: 3}
- {name: checked, board: [[1]], size: [1, 2], expect: [[0,0]]}";
    let files = folder(&[("sub/x.yaml", yaml), ("line.rle", "3o!")]);
    let suite = load(&files).unwrap();
    assert_eq!(ids(&suite)[1..3], ["sub/x/centred/1", "sub/x/corner/0"]);
    assert_eq!(ids(&suite)[5], "sub/x/checked");
    let expected = [
        "[[0,0,0,0],[1,1,1,0],[0,0,0,0]]",
        "[[0,1,0,0],[0,1,0,0],[0,1,0,0]]",
        "[[1,1,1],[0,0,0]]",
        "[[0,1,0],[0,1,0]]",
        "[[0,0,0],[0,0,0]]",
        "[[1,0]]",
    ];
    assert_eq!(boards(&suite), expected);
    assert!(suite.sources().contains(&files.path().join("sub/../line.rle")));
}

#[test]
fn a_bad_entry_is_refused_at_its_place() {
    for (keys, place, reason) in [
        ("board: [[1]]\nexpected: [[0]]", "4:5", "did you mean `expect`?"),
        ("board: [[1]]\nexpect: [[1]]", "4:13", "row 0, column 0 is dead"),
        ("board: [[1]]\nexpect: [[0,0]]", "4:13", "is 1 x 2, but the board is 1 x 1"),
        ("board: [[1,1,1]]\nperiod: 2", "4:13", "does not repeat within 2 steps"),
        ("board: [[0]]\nperiod: 2", "4:13", "finds period 1, not 2"),
        ("board: [[0]]\ngenerations: 0", "4:18", "at least 1"),
        ("board: [[0]]\nperiod: \"1\"", "4:13", "remove them"),
        ("board: [[0,1],[1,2]]", "3:22", "`2` is not a cell"),
        ("board: [[0,1],[1]]", "3:20", "ragged"),
        ("board: []", "3:12", "empty"),
        ("board: [[]]", "3:13", "empty"),
        ("board: |\n  .#.\n  .#z", "5:9", "`z`"),
        ("description: é\nboard:\n  - 010\n  - 0é0", "6:10", "é"),
        ("board: [[1]]\nboard: [[0]]", "2:5", "duplicate key `board`"),
        ("board: [[1,1]]\nsize: [2, 1]", "4:11", "does not fit"),
        ("board: [[1]]\nsize: [2, 2]\nat: [2, 0]", "5:9", "does not fit"),
        ("board: [[1]]\nfile: x.rle", "2:5", "exactly one of"),
        ("tags: [a]", "2:5", "has no board"),
        ("file: missing.rle", "3:11", "cannot read missing.rle"),
        ("board: [[1]]\n<<: {tags: [a]}", "4:5", "merge keys"),
        ("generate: {kind: randon}", "3:22", "did you mean `random`?"),
        ("generate: {kind: random}", "3:22", "needs a `count`"),
        ("generate: {kind: shapes, density: 40}", "3:39", "from 0 to 1"),
        ("generate: {kind: shapes, rows: [5, 1]}", "3:36", "the least and then the most"),
        ("generate: {kind: all-boards, seed: 1}", "3:40", "no use for `seed`"),
        ("generate: {kind: all-boards, rows: 3, max-cells: 2}", "3:15", "no board"),
        ("generate: {kind: oscillators, patterns: [toad, pulser]}", "3:52", "`pulsar`?"),
        ("generate: {kind: still-lifes, patterns: [toad]}", "3:46", "not one of the still"),
        ("generate: {kind: shapes}\nperiod: 2", "4:13", "does not go with"),
    ] {
        let keys = keys.replace('\n', "\n    ");
        assert_refused(&format!("cases:\n  - name: a\n    {keys}\n"), place, reason);
    }
}

#[test]
fn what_yaml_would_misread_is_refused() {
    for (value, place, reason) in [
        ("\n  - #.#\n  - .#.", "3:5", "start of a comment"),
        ("\n  - . # .\n  - . # .", "3:5", "start of a comment"),
        ("\n    .#.\n    #.#", "4:5", "start of a comment"),
        (". # .", "2:10", "start of a comment"),
        ("[[1,0,1]]\n  expect: #.#", "3:11", "start of a comment"),
        ("\n  - *..\n  - .*.", "3:", "board: |"),
        ("\n  - .*.\n  - ***", "4:", "board: |"),
        ("\n    0 1 0\n    0 0 1", "4:5", "joins this line"),
        (">\n    0 1 0\n    0 0 1", "4:5", "joins this line"),
        ("\"0 1 0\n    0 0 1\"", "3:5", "joins this line"),
        ("\n# top\n  - . # .", "4:5", "start of a comment"),
        ("[\n    .#.,\n    #.#,\n    .#.]", "4:5", "start of a comment"),
        ("[\n    0 1 0\n    0 0 1]", "4:5", "joins this line"),
        ("|\n    .#.\n    .#.\n   #..", "5:4", "indented less"),
        ("|\n    .#.\n  ###\n  tags: [a]", "4:3", "indented less"),
        ("[\n.#.,\n#.#,\n.#.]", "4:1", "start of a comment"),
        ("[\n[1]\n]\n- name: é # é\n  board: . # .", "6:10", "start of a comment"),
        ("[0, 1, 0]", "2:11", "flat list"),
        ("[[1]]\n\ttags: [a]", "3:1", "indent with spaces"),
        ("&x [[1]]\n- {name: b, board: &x [[0]]}", "3:20", "already defined"),
        ("[[1]]\n- {name: a, board: [[0]]}", "3:10", "`x/a` is already used in x.yaml"),
        ("[[1]\n---\n---\n", "3:1", "expected"),
    ] {
        assert_refused(&format!("- name: a\n  board: {value}\n"), place, reason);
    }
    assert_refused("// a note\n{\"cases\": []}", "1:1", "this kind of comment");
    assert_refused("# nothing yet\n", "1:1", "holds no cases");
    assert_refused("case:\n  - name: a", "1:1", "did you mean `cases`?");
}

#[test]
fn comments_quotes_and_blocks_do_not_count_as_nesting() {
    let brackets = "[{".repeat(40);
    let suite = from_yaml(format!(
        "# {brackets}\n- name: \"\\\" {brackets}\"\n  description: |\n    {brackets}\n  \
         board: [[1]]\n- name: it's {brackets}\n  board: [[1]]"
    ));
    assert_eq!(suite.len(), 2);
}

#[test]
fn only_one_side_of_a_board_counts_as_a_long_list() {
    let entries = |shape: fn(usize) -> String| (0..17_000).map(shape).collect::<String>();
    let side = |item: &str| item.repeat(crate::board::MAX_SIDE);
    for (yaml, cases) in [
        (entries(|k| format!("- name: a{k}\n  board: [[0,1]]\n")), 17_000),
        (format!("[{}]", entries(|k| format!("{{name: a{k}, board: [[0,1]]}},"))), 17_000),
        (format!("- {{name: a, board: [[{0}], [{0}]]}}", side("0,")), 1),
        (format!("- name: a\n  board:\n{}", side("  - - 0\n    - 1\n")), 1),
    ] {
        assert_eq!(from_yaml(yaml).len(), cases);
    }
}

#[test]
fn a_misspelt_json_file_in_a_folder_is_not_passed_over() {
    let files = folder(&[
        ("a.yaml", "- {name: a, board: [[1]]}"),
        ("b.json", r#"{"case": [{"name": "a", "board": [[1]]}]}"#),
    ]);
    assert!(load(&files).unwrap_err().contains("did you mean `cases`?"));
}

#[test]
fn limits_are_named() {
    let entry = |keys: &str| format!("- {{name: a, {keys}}}");
    let mut laughs = "a0: &a0 [x, x, x, x, x, x, x, x, x, x]\n".to_string();
    for n in 1..12 {
        laughs += &format!("a{n}: &a{n} [{}]\n", format!("*a{}, ", n - 1).repeat(10));
    }
    let row = format!("&r \"{}\"", "01".repeat(2500));
    for (yaml, reason) in [
        ("{a: ".repeat(25_000), "limit of 32 levels"),
        ("{a: \"}\", b: ".repeat(25_000), "limit of 32 levels"),
        ("- ".repeat(25_000), "limit of 32 levels"),
        (laughs, "aliases"),
        (entry(&format!("board: [{row}{}]", ", *r".repeat(5000))), "aliases"),
        (entry(&format!("board: [&r {}{}]", "1".repeat(5000), ", *r".repeat(5000))), "aliases"),
        (entry("board: &a [*a]"), "aliases"),
        (entry(&format!("board: [[{}]]", "0,".repeat(20_000))), "this list is over"),
        (entry(&format!("board: [{}]", "[0,1],".repeat(20_000))), "this list is over"),
        (
            format!("- name: a\n  board:\n{}", "  - - 0\n    - 1\n".repeat(20_000)),
            "this list is over",
        ),
        (format!("- name: a\n  board:\n{}", "  - [0]\n".repeat(20_000)), "this list is over"),
        (entry("generate: {kind: random, count: 10000001}"), "10,000,000 cases"),
        (entry("generate: {kind: all-boards}"), "10,000,000 cases"),
        (entry("generate: {kind: neighbourhoods, rows: [1, 16384]}"), "10,000,000 cases"),
        (entry("generate: {kind: shapes, count: 18446744073709551615}"), "10,000,000 cases"),
        (entry("generate: {kind: random, count: 9999, rows: 16384, cols: 16384}"), "cells"),
        (entry("generate: {kind: shapes, rows: 16385}"), "16,384 cells a side"),
        (entry("generate: {kind: border-still-lifes}"), "6 cells a side"),
        (entry("board: [[1]], size: [1, 99999999999]"), "16,384 cells a side"),
        (entry("board: [[1]], generations: 99999999999"), "10,000,000 cases"),
        (entry("board: [[1]], period: 99999999999"), "checking this period"),
    ] {
        assert_refused(&yaml, "", reason);
    }
    let huge = folder(&[("x.yaml", vec![b' '; (8 << 20) + 1])]);
    assert!(load(&huge).unwrap_err().contains("limit of 8 MB"));
}

#[test]
fn the_schema_knows_the_keys_and_kinds() {
    let schema: serde_json::Value = serde_json::from_str(&schema()).unwrap();
    let entry = &schema["definitions"]["Entry"];
    let keys = Vec::from_iter(entry["properties"].as_object().unwrap().keys().cloned());
    let expected =
        "at board description expect file generate generations name period size steps tags";
    assert_eq!(keys.join(" "), expected);
    assert_eq!(entry["additionalProperties"], false);
    assert_eq!(entry["required"], serde_json::json!(["name"]));
    assert!(schema["definitions"]["Kind"].to_string().contains("\"still-lifes\""));
}

#[test]
fn a_json_file_takes_under_twenty_times_its_size_in_memory() {
    for side in [4, 25] {
        let board = crate::board::Board::dead(side, side);
        let case = |number| format!(r#"{{"name":"case{number}","board":{board}}}"#);
        let json = format!("[{}]", (0..300).map(case).collect::<Vec<_>>().join(","));
        let folder = folder(&[("x.json", &json)]);
        let used = allocation_counter::measure(|| assert_eq!(load(&folder).unwrap().len(), 300));
        assert!(used.bytes_max < 20 * json.len() as u64, "{} for {}", used.bytes_max, json.len());
    }
}
