//! Tests every limit on a variant file: a file at the limit loads, and one beyond it is refused.
//!
//! The limits are listed at the end of `docs/variants.md`.

use std::sync::Arc;

use super::helpers::{
    NamedFile, assert_refused, custom_game_from_position, custom_variant, letter_on, raumschach_with,
    try_load, try_load_files,
};
use crate::rules::Variant;

/// Asserts that the file `write_file(limit)` loads, and that `write_file(limit + 1)` is refused for `reason`.
#[track_caller]
fn assert_limit(limit: usize, reason: &str, write_file: impl Fn(usize) -> String) {
    assert_eq!(try_load(write_file(limit)).err(), None);
    assert_refused(&write_file(limit + 1), reason);
}

/// Writes the items with the indices `0..count`, each followed by a comma.
fn comma_list(count: usize, write_item: impl Fn(usize) -> String) -> String {
    (0..count).map(|index| write_item(index) + ",").collect()
}

/// Returns a file with these fields, in which each player has only a king. That fits a board of any size.
fn bare_kings_with(fields: &str) -> String {
    format!(r#"(parent: "basic", army: {{"Aa1_1": "K"}}, {fields})"#)
}

/// Returns `A` for 0, `B` for 1, and so on.
fn piece_letter(index: usize) -> char {
    char::from(b'A' + index as u8)
}

#[test]
fn cells_and_axes() {
    assert_limit(16, "4352 cells, and the limit is 4096", |levels| {
        bare_kings_with(&format!("size: (16, 16, {levels})"))
    });
    assert_limit(26, "from 1 to 26", |side| bare_kings_with(&format!("size: ({side}, {side}, 1)")));
    assert_limit(26, "from 1 to 26", |levels| {
        bare_kings_with(&format!("size: (1, 4, {levels}), levels: Roman"))
    });
    assert_limit(24, "only 24 Greek letters", |levels| {
        bare_kings_with(&format!("size: (1, 4, {levels}), levels: Greek"))
    });
    assert_limit(4, "two to four numbers", |axes| bare_kings_with(&format!("size: ({})", "3,".repeat(axes))));
    assert_limit(13, "more than 26 files together", |files| {
        bare_kings_with(&format!("size: ({files}, 3), patches: 2"))
    });
    assert_refused(&bare_kings_with("size: (26, 26, 26, 26)"), "456976 cells");
}

#[test]
fn the_largest_board_plays_to_its_last_cell() {
    let variant = custom_variant(&bare_kings_with("size: (16, 16, 16), black: (flip: [File, Rank, Level])"));
    let game = custom_game_from_position(&variant, "White: K Aa1, Q Bb2. Black: K Pp15.");

    // The queen goes to the last cell, Pp16, and the king takes her there.
    let game = game.after("Bb2Pp16 Pp15Pp16");
    assert_eq!(letter_on(&game, "Pp16"), Some('K'));
}

#[test]
fn kinds_of_piece() {
    assert_limit(26, "at most 26 kinds of piece", |count| {
        let pieces = comma_list(count, |index| format!(r#""{}": (moves: ["rook"])"#, piece_letter(index)));
        raumschach_with(&format!("pieces: {{{pieces}}}"))
    });
}

#[test]
fn moves_steps_and_values() {
    let rook_with = |fields: String| raumschach_with(&format!(r#"pieces: {{"R": ({fields})}}"#));

    assert_limit(64, "at most 64 moves", |count| {
        let moves = "(leap: (1, 0)),".repeat(count);
        rook_with(format!("moves: [{moves}]"))
    });
    assert_limit(25, "from -25 to 25", |length| rook_with(format!("moves: [(leap: (-{length}, {length}))]")));
    assert_limit(999, "from 1 to 999", |range| rook_with(format!("moves: [(leap: (1, 0), range: {range})]")));
    assert_limit(99, "from 0 to 99", |value| rook_with(format!("value: {value}")));
    assert_limit(4096, "more than 4096 pieces", |count| {
        let pawns = "P".repeat(count);
        raumschach_with(&format!(r#"reserve: "{pawns}""#))
    });
}

#[test]
fn patterns_that_double_each_other_stop_at_the_limit() {
    // Each pattern names the next one twice, so writing out the first would give 2⁶⁰ moves.
    let doubling_patterns = comma_list(60, |index| {
        let next = index + 1;
        format!(r#""p{index}": ["p{next}", "p{next}"]"#)
    });
    let fields = format!(r#"patterns: {{{doubling_patterns} "p60": ["rook"]}}"#);
    assert_refused(&raumschach_with(&fields), "at most 64 moves");
}

#[test]
fn directions() {
    // A leap of three different lengths has 48 directions, and a diagonal one has 8: 21 × 48 + 2 × 8 = 1024.
    let uneven_leaps = comma_list(21, |index| format!("(leap: (1, 2, {}))", index + 3));

    assert_limit(2, "more than 1024 directions", |diagonal_count| {
        let diagonal_leaps = comma_list(diagonal_count, |index| {
            let length = index + 1;
            format!("(leap: ({length}, {length}, {length}))")
        });
        let king = format!("(role: King, moves: [{uneven_leaps}{diagonal_leaps}])");
        format!(r#"(size: (2, 5, 2), army: {{"Aa1": "K"}}, pieces: {{"K": {king}}})"#)
    });
}

#[test]
fn named_things() {
    // The ancestors already define 11 patterns and one region.
    assert_limit(89, "at most 100 patterns", |count| {
        raumschach_with(&format!("patterns: {}", table_of_copies(count, "[]")))
    });
    assert_limit(99, "at most 100 regions", |count| {
        raumschach_with(&format!("regions: {}", table_of_copies(count, "\"A\"")))
    });
    assert_limit(64, "at most 64 presets", |count| {
        raumschach_with(&format!("presets: {}", table_of_copies(count, "()")))
    });

    let option_with =
        |choices: String| raumschach_with(&format!(r#"options: {{"o": (choices: {choices})}}"#));
    assert_limit(64, "at most 64 choices", |count| option_with(table_of_copies(count, "()")));
    assert_limit(40, "1 to 40 letters", |length| {
        let key = "k".repeat(length);
        option_with(format!(r#"{{"{key}": ()}}"#))
    });

    // The limit counts characters, though each of these takes two bytes.
    assert_limit(1000, "longer than 1000", |length| {
        let summary = "α".repeat(length);
        raumschach_with(&format!(r#"summary: "{summary}""#))
    });
}

/// Writes a table that gives the same value to `count` keys: `{"name0": value,"name1": value,}`.
fn table_of_copies(count: usize, value: &str) -> String {
    let entries = comma_list(count, |index| format!(r#""name{index}": {value}"#));
    format!("{{{entries}}}")
}

#[test]
fn ancestors() {
    assert_eq!(try_load_with_ancestors(16).err(), None);
    assert!(try_load_with_ancestors(17).unwrap_err().contains("at most 16 ancestors"));
}

/// Loads `0.ron`, whose parent is `1.ron`, and so on, in a chain that gives it this many ancestors.
fn try_load_with_ancestors(ancestor_count: usize) -> Result<Arc<Variant>, String> {
    // The two oldest ancestors are built in: `raumschach` and its parent `basic`.
    let last_number = ancestor_count - 2;

    let mut files = Vec::new();
    for number in 0..last_number {
        let text = format!(r#"(parent: "{}")"#, number + 1);
        files.push(NamedFile::new(&format!("{number}.ron"), text));
    }
    files.push(NamedFile::new(&format!("{last_number}.ron"), raumschach_with("")));
    try_load_files(&files)
}

#[test]
fn bytes_and_values() {
    let one_megabyte = 1 << 20;
    assert_limit(one_megabyte, "larger than 1 MB", |byte_count| {
        let padding = " ".repeat(byte_count - raumschach_with("").len());
        raumschach_with(&padding)
    });

    // The file, its two keys and their values make five, and each note three more: 5 + 3 × 6665 = 20000.
    assert_limit(6665, "more than 20000 keys and values", |count| {
        let notes = "(Attested, \"\"),".repeat(count);
        raumschach_with(&format!("notes: [{notes}]"))
    });

    let many_numbers = "1,".repeat(500_000);
    assert_refused(&raumschach_with(&format!("size: [{many_numbers}]")), "more than 20000");
}

#[test]
fn nesting() {
    for (opening, closing) in [("[", "]"), ("(", ")"), ("Some(", ")"), ("{1: ", "}")] {
        let nested_to_depth = |depth: usize| {
            // The file's own brackets are the first level.
            let openings = opening.repeat(depth - 1);
            let closings = closing.repeat(depth - 1);
            raumschach_with(&format!("year: {openings}0{closings}"))
        };
        // At the limit the file is parsed, and only then is its value found to be no year.
        assert_refused(&nested_to_depth(16), "expected a whole number");
        assert_refused(&nested_to_depth(17), "nested more than 16 deep");
        assert_refused(&nested_to_depth(100_000), "nested more than 16 deep");
    }
}

#[test]
fn faults() {
    assert_eq!(report_on_unknown_keys(99).lines().count(), 99);

    let long_report = report_on_unknown_keys(500);
    let lines_after_the_limit: Vec<&str> = long_report.lines().skip(100).collect();
    assert_eq!(lines_after_the_limit, ["(stopped after 100 faults)"]);
}

/// Returns the report of faults for a file that has this many unknown keys.
fn report_on_unknown_keys(count: usize) -> String {
    let fields = comma_list(count, |index| format!("key{index}: 1"));
    try_load(raumschach_with(&fields)).unwrap_err()
}

#[test]
fn a_fault_met_many_times_counts_once() {
    // Ten pieces use the faulty pattern `x` twenty times each. Counted 200 times, its fault would crowd out
    // the one in `promote_on`.
    let moves = "\"x\",".repeat(20);
    let pieces = comma_list(10, |index| format!(r#""{}": (moves: [{moves}])"#, piece_letter(index)));
    let fields = format!(r#"patterns: {{"x": [(leap: (0, 0))]}}, pieces: {{{pieces}}}, promote_on: "Z""#);

    let report = try_load(raumschach_with(&fields)).unwrap_err();
    assert_eq!(report.lines().count(), 2);
}
