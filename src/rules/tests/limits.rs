//! Every limit on a variant file, at it and beyond.

use super::*;

#[track_caller]
fn assert_limit(most: usize, reason: &str, file: impl Fn(usize) -> String) {
    assert_eq!(load(file(most)).err(), None);
    assert_refused(&file(most + 1), reason);
}

fn repeated(count: usize, item: impl Fn(usize) -> String) -> String {
    (0..count).map(|index| item(index) + ",").collect()
}

fn two_kings(fields: &str) -> String {
    format!(r#"(parent: "basic", army: {{"Aa1_1": "K"}}, {fields})"#)
}

#[test]
fn cells_and_axes() {
    assert_limit(16, "4352 cells, and the limit is 4096", |n| two_kings(&format!("size: (16, 16, {n})")));
    assert_limit(26, "from 1 to 26", |n| two_kings(&format!("size: ({n}, {n}, 1)")));
    assert_limit(26, "from 1 to 26", |n| two_kings(&format!("size: (1, 4, {n}), levels: Roman")));
    assert_limit(24, "only 24 Greek letters", |n| two_kings(&format!("size: (1, 4, {n}), levels: Greek")));
    assert_limit(4, "two to four numbers", |n| two_kings(&format!("size: ({})", "3,".repeat(n))));
    assert_limit(13, "more than 26 files together", |n| two_kings(&format!("size: ({n}, 3), patches: 2")));
    assert_refused(&two_kings("size: (26, 26, 26, 26)"), "456976 cells");
}

#[test]
fn the_largest_board_plays_to_its_last_cell() {
    let variant = written(&two_kings("size: (16, 16, 16), black: (flip: [File, Rank, Level])"));
    let game = Game::new(position(&variant, "White: K Aa1, Q Bb2. Black: K Pp15.")).after("Bb2Pp16");
    assert_eq!(letter_on(&game.after("Pp15Pp16"), "Pp16"), Some('K'));
}

#[test]
fn kinds_of_piece() {
    assert_limit(26, "at most 26 kinds of piece", |n| {
        let piece = |index| format!(r#""{}": (moves: ["rook"])"#, char::from(b'A' + index as u8));
        child(&format!("pieces: {{{}}}", repeated(n, piece)))
    });
}

#[test]
fn moves_steps_and_values() {
    let rook = |fields: String| child(&format!(r#"pieces: {{"R": ({fields})}}"#));
    assert_limit(64, "at most 64 moves", |n| rook(format!("moves: [{}]", "(leap: (1, 0)),".repeat(n))));
    assert_limit(25, "from -25 to 25", |n| rook(format!("moves: [(leap: (-{n}, {n}))]")));
    assert_limit(999, "from 1 to 999", |n| rook(format!("moves: [(leap: (1, 0), range: {n})]")));
    assert_limit(99, "from 0 to 99", |n| rook(format!("value: {n}")));
    assert_limit(4096, "more than 4096 pieces", |n| child(&format!(r#"reserve: "{}""#, "P".repeat(n))));
}

#[test]
fn patterns_that_double_each_other_stop_at_the_limit() {
    let doubling = repeated(60, |index| format!(r#""p{index}": ["p{0}", "p{0}"]"#, index + 1));
    assert_refused(&child(&format!(r#"patterns: {{{doubling} "p60": ["rook"]}}"#)), "at most 64 moves");
}

#[test]
fn directions() {
    // 21 leaps of 48 directions, and then 8 for each diagonal.
    assert_limit(2, "more than 1024 directions", |diagonals| {
        let leaps = repeated(21, |index| format!("(leap: (1, 2, {}))", index + 3))
            + &repeated(diagonals, |index| format!("(leap: ({0}, {0}, {0}))", index + 1));
        format!(r#"(size: (2, 5, 2), army: {{"Aa1": "K"}}, pieces: {{"K": (role: King, moves: [{leaps}])}})"#)
    });
}

#[test]
fn named_things() {
    let table = |count, value: &str| repeated(count, |index| format!(r#""name{index}": {value}"#));
    // The parents define 11 patterns and one region.
    assert_limit(89, "at most 100 patterns", |n| child(&format!("patterns: {{{}}}", table(n, "[]"))));
    assert_limit(99, "at most 100 regions", |n| child(&format!("regions: {{{}}}", table(n, "\"A\""))));
    assert_limit(64, "at most 64 presets", |n| child(&format!("presets: {{{}}}", table(n, "()"))));
    let option = |choices: String| child(&format!(r#"options: {{"o": (choices: {{{choices}}})}}"#));
    assert_limit(64, "at most 64 choices", |n| option(table(n, "()")));
    assert_limit(40, "1 to 40 letters", |n| option(format!(r#""{}": ()"#, "k".repeat(n))));
    assert_limit(1000, "longer than 1000", |n| child(&format!(r#"summary: "{}""#, "α".repeat(n))));
}

#[test]
fn ancestors() {
    // `raumschach` and `basic` are two of them.
    let line = |ancestors: usize| {
        let file = |index| (format!("{index}.ron"), format!(r#"(parent: "{}")"#, index + 1));
        let mut files: Vec<_> = (0..ancestors - 2).map(file).collect();
        files.push((format!("{}.ron", ancestors - 2), child("")));
        load_files(&files).err()
    };
    assert_eq!(line(16), None);
    assert!(line(17).unwrap().contains("at most 16 ancestors"));
}

#[test]
fn bytes_and_values() {
    assert_limit(1 << 20, "larger than 1 MB", |n| child(&" ".repeat(n - child("").len())));
    // The file, two keys and their values make five, and each note three more.
    let notes = |n| child(&format!("notes: [{}]", "(Attested, \"\"),".repeat(n)));
    assert_limit(6665, "more than 20000 keys and values", notes);
    assert_refused(&child(&format!("size: [{}]", "1,".repeat(500_000))), "more than 20000");
}

#[test]
fn nesting() {
    for (open, close) in [("[", "]"), ("(", ")"), ("Some(", ")"), ("{1: ", "}")] {
        let nested =
            |depth: usize| child(&format!("year: {}0{}", open.repeat(depth - 1), close.repeat(depth - 1)));
        assert_refused(&nested(16), "expected a whole number");
        assert_refused(&nested(17), "nested more than 16 deep");
        assert_refused(&nested(100_000), "nested more than 16 deep");
    }
}

#[test]
fn faults() {
    let report = |count| load(child(&repeated(count, |index| format!("key{index}: 1")))).unwrap_err();
    assert_eq!(report(99).lines().count(), 99);
    assert_eq!(report(500).lines().skip(100).collect::<Vec<_>>(), ["(stopped after 100 faults)"]);
}

#[test]
fn a_fault_met_many_times_counts_once() {
    let pieces = repeated(10, |index| {
        format!(r#""{}": (moves: [{}])"#, char::from(b'A' + index as u8), "\"x\",".repeat(20))
    });
    let text =
        child(&format!(r#"patterns: {{"x": [(leap: (0, 0))]}}, pieces: {{{pieces}}}, promote_on: "Z""#));
    assert_eq!(load(text).unwrap_err().lines().count(), 2);
}
