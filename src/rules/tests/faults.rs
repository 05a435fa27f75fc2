//! Tests what the author of a faulty variant file is told.
//!
//! A *fault* is an error in a file. Each is reported on a line of its own, as `file:line:column: reason`.

use std::cell::Cell;

use proptest::prelude::*;
use proptest::sample::Index;

use super::helpers::{
    EVERY_FIELD, NamedFile, assert_refused, custom_game_from_start, custom_variant, piece_count,
    raumschach_with, seeded_runner, shipped_variant_files, try_load, try_load_files,
};
use crate::rules::Definition;
use crate::storage;

/// Asserts that a child of `raumschach` with these fields is refused, with a report that contains `reason`.
#[track_caller]
fn assert_fields_refused(fields: &str, reason: &str) {
    assert_refused(&raumschach_with(fields), reason);
}

#[test]
fn all_faults_come_together_with_file_line_and_reason() {
    let text = r#"(
parent: "raumschach",
promte_on: "E5",
army: {
  "Fa1": "P",
  "Aa2": "R",
},
pieces: {
  "Z": (moves: [(leap: (0, 0, 0))]),
  "Z": (moves: ["rook"]),
},
year: 19.5,
)"#;
    let expected = "\
mine.ron:3:1: unknown key `promte_on`; did you mean `promote_on`?
mine.ron:5:3: `Fa1` is off the board, which has 5 levels
mine.ron:6:3: two pieces on Aa2: White's `pawns` and White's `Aa2`
mine.ron:6:3: two pieces on Ee4: Black's `pawns` and Black's `Aa2`
mine.ron:9:24: a zero step goes nowhere
mine.ron:10:3: `Z` is given twice
mine.ron:12:7: expected a whole number from 1 to 9999";
    assert_eq!(try_load(text).unwrap_err(), expected);

    // A byte-order mark and Windows line ends shift no line or column.
    let windows_text = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    assert_eq!(try_load(windows_text).unwrap_err(), expected);
}

#[test]
fn a_column_counts_characters() {
    // Each Greek letter takes two bytes, so a count of bytes would give column 18.
    assert_refused(r#"(name: "αβγ", yeer: 1)"#, "mine.ron:1:15: unknown key `yeer`");
}

#[test]
fn a_parent_must_exist_and_not_be_its_own_ancestor() {
    assert_refused(
        r#"(parent: "raumshach")"#,
        "1:10: unknown parent `raumshach`; did you mean `raumschach`?",
    );
    assert_refused(r#"(parent: "mine")"#, "mine.ron:1:10: circular parent: mine.ron → mine.ron");

    let circle =
        [NamedFile::new("a.ron", r#"(parent: "b")"#), NamedFile::new("b.ron", "(\nparent: \"a.ron\")")];
    assert_eq!(try_load_files(&circle).unwrap_err(), "b.ron:2:9: circular parent: a.ron → b.ron → a.ron");
}

#[test]
fn a_parents_line_that_does_not_fit_names_the_child() {
    let child = NamedFile::new("mine.ron", r#"(parent: "old", size: (3, 5, 5))"#);
    let parent = NamedFile::new("old.ron", raumschach_with(r#"army: {"Ce1": "P"}"#));
    let faults = try_load_files(&[child, parent]).unwrap_err();

    let expected = "old.ron:1:31: `Ce1` is off the board, which has 3 files (inherited by mine.ron)";
    assert!(faults.lines().any(|fault| fault == expected));
}

#[test]
fn a_fault_that_only_a_choice_brings_about_names_the_choice() {
    let fields = r#"options: {"o": (choices: {"a": (), "b": (set: (army: {"F1": "P"}))})}, yeer: 1"#;
    let faults = try_load(raumschach_with(fields)).unwrap_err();

    let mut reasons = Vec::new();
    for fault in faults.lines() {
        let (_location, reason) = fault.split_once(' ').unwrap();
        reasons.push(reason);
    }
    let expected =
        ["`F1` is off the board, which has 5 levels (with o=b)", "unknown key `yeer`; did you mean `year`?"];
    assert_eq!(reasons, expected);
}

#[test]
fn each_mistake_in_a_field_has_its_reason() {
    // Values of the wrong form
    assert_fields_refused("format: 2", "needs a newer program");
    assert_fields_refused("name: Mine", "expected a text in double quotes");
    assert_fields_refused("levels: greek", "did you mean `Greek`?");
    assert_fields_refused("recruit: 1", "expected one of true, false");
    assert_fields_refused("notes: [\"why\"]", "a note is a pair");
    assert_fields_refused("size: (5)", "a size has two to four numbers");
    assert_fields_refused("size: (5.0, 5, 5)", "expected a whole number from 1 to 26");
    assert_fields_refused("size: (5, 5, 0)", "expected a whole number from 1 to 26");

    // Armies
    assert_fields_refused("army: [\"RNKNR\"]", "expected a table");
    assert_fields_refused(r#"army: {"A1": "RNKN"}"#, "4 letters for the 5 cells of `A1`");
    assert_fields_refused(r#"army: {"A1": "RNKNX"}"#, "unknown piece letter `X`");
    assert_fields_refused(r#"army: {"γ1": "P"}"#, "with levels as A, B, C");
    assert_fields_refused(r#"army: {"pawn": "P"}"#, "did you mean `pawns`?");
    assert_fields_refused(r#"army: {"A1": "RN.NR"}"#, "White has no king");
    assert_fields_refused(r#"army: {"A1": "RKKNR"}"#, "White has more than one king");
    assert_fields_refused(r#"army: {"Cc3": "Q"}"#, "two pieces on Cc3: White's `Cc3` and Black's `Cc3`");
    assert_fields_refused(
        r#"army: {"Dd5": "Q"}, black: (army: {"B1": None, "Dd5": None})"#,
        "Black is in check but not to move",
    );

    // Promotion and castling
    assert_fields_refused(r#"promote_on: "2""#, "would have promoted");
    assert_fields_refused(r#"promote_to: "QK""#, "cannot promote to a king or a pawn");
    assert_fields_refused(r#"castling: "P""#, "the one kind of officer");

    // Pieces and their moves
    assert_fields_refused(r#"pieces: {"z": (moves: [])}"#, "one of A to Z, not `z`");
    assert_fields_refused(r#"pieces: {"Z": (name: "zebra")}"#, "`moves` is missing");
    assert_fields_refused(r#"pieces: {"Q": (role: King)}"#, "only one kind of piece can have `role: King`");
    assert_fields_refused(r#"pieces: {"K": (role: Officer)}"#, "no piece has `role: King`");
    assert_fields_refused(
        r#"pieces: {"R": (moves: ["rok"])}"#,
        "unknown pattern `rok`; did you mean `rook`?",
    );
    assert_fields_refused(r#"pieces: {"R": (moves: [(leap: (1, 0), ride: (1, 0))])}"#, "exactly one of");
    assert_fields_refused(r#"pieces: {"R": (moves: [(steps: (1, 0))])}"#, "a step is two to four numbers");
    assert_fields_refused(
        r#"pieces: {"R": (moves: [(ride: (2, 1), blockable: true)])}"#,
        "only a single leap",
    );

    // Fields that do not fit the rest of the variant
    assert_fields_refused("goal: TakeAll", "is played without kings");
    assert_fields_refused("en_passant: true", "needs `double_step: true`");
    assert_fields_refused("red: (flip: [])", "`red` needs `players: 3`");
    assert_fields_refused("order: [Black, White]", "White first");
    assert_fields_refused(r#"seams: {"x": []}"#, "is flat, so its size has two numbers");
    assert_fields_refused("shape: (form: Dome)", "a shape needs three patches");

    // Options and presets
    assert_fields_refused(r#"options: {"o": (name: "O")}"#, "has no `choices`");
    assert_fields_refused(
        r#"options: {"o": (default: "b", choices: {"a": ()})}"#,
        "cannot be `b`; choose from a",
    );
    assert_fields_refused(r#"options: {"o": (choices: {"a b": ()})}"#, "must be 1 to 40 letters");
    assert_fields_refused(r#"options: {"o": (choices: {"a": (set: (name: "A"))})}"#, "unknown key `name`");
    assert_fields_refused(r#"presets: {"P": (options: {"o": "a"})}"#, "unknown option `o`");

    // A game that is over before it starts
    let immobile_kings = r#"(size: (3, 3), pieces: {"K": (role: King, moves: [])}, army: {"a1": "K"})"#;
    assert_refused(immobile_kings, "White has no move");
}

#[test]
fn a_pattern_or_region_is_checked_even_if_nothing_uses_it() {
    assert_fields_refused(r#"patterns: {"x": [(leap: (0, 0))]}"#, "a zero step");
    assert_fields_refused(r#"patterns: {"x": ["x"]}"#, "the pattern `x` contains itself");
    assert_fields_refused(r#"patterns: {"x": ["y"], "y": [(like: "x")]}"#, "the pattern `x` contains itself");
    assert_fields_refused(r#"regions: {"x": "A9"}"#, "`A9` is off the board");
    assert_fields_refused(r#"regions: {"x": "x1 pawns"}"#, "`x1` is off the board");
    assert_fields_refused(r#"regions: {"all": "pawns"}"#, "`pawns` names no cells");

    // An inherited region is the exception: `pawns` is off this flat board, but the child does not use it.
    let flat_fields = r#"size: (5, 5), army: {"B1": None, "pawns": None}, promote_on: None"#;
    let flat_variant = custom_variant(&raumschach_with(flat_fields));
    assert_eq!(piece_count(&custom_game_from_start(&flat_variant)), 10);
}

#[test]
fn a_bad_gluing_says_what_is_wrong() {
    assert_seam_refused(r#"("left a")"#, "a seam is a pair of edges");
    assert_seam_refused(r#"("left a", "east h")"#, "write it like `top a-d`");
    assert_seam_refused(r#"("left a", "right g")"#, "not the outer file");
    assert_seam_refused(r#"("bottom a-d", "bottom y-z")"#, "`y` is off the board");
    assert_seam_refused(r#"("bottom a-d", "bottom g-j")"#, "within one patch");
    assert_seam_refused(r#"("left a 1-3", "right h")"#, "these edges are 3 and 4 cells long");
    assert_seam_refused(r#"("left a", "top e-h")"#, "a side of e4 that is glued already");
    assert_seam_refused(r#"("left a", "left a")"#, "a side of a1 that is glued already");
    assert_seam_refused(r#"("left a", "right h")"#, "the seams do not fit this shape");

    assert_refused(r#"(parent: "three-standard", patches: 2)"#, "2 patches for 3 players");
}

/// Asserts that adding this seam (a pair of edges to glue) to the three-player board is refused for `reason`.
#[track_caller]
fn assert_seam_refused(seam: &str, reason: &str) {
    let text = format!(r#"(parent: "three-standard", seams: {{"more": [{seam}]}})"#);
    assert_refused(&text, reason);
}

#[test]
fn slips_of_syntax_are_explained() {
    assert_refused("", "1:1: the file ends too early");
    assert_refused("(parent: \"raumschach\"\n name: \"x\")", "2:2: expected a comma");
    assert_refused("(parent = \"raumschach\")", "a field is written `key: value,`");
    assert_refused("(parent: \"raumschach,\n year: 1)", "no closing double quote");
    assert_refused("(parent: “raumschach”)", "1:10: a text needs straight double quotes");
    assert_refused("# mine\n(parent: \"raumschach\")", "a comment starts with `//`");
    assert_refused("parent: \"raumschach\"", "one pair of round brackets");
    assert_refused("[1, 2]", "1:1: expected a table");
    assert_refused("()", "`size` is missing");
}

#[test]
fn what_is_not_a_file_or_a_variant_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let missing_file = folder.path().join("absent.ron");
    for path in [folder.path(), missing_file.as_path()] {
        let fault = storage::load_variant(path).unwrap_err().to_string();
        let expected_start = format!("{}: cannot be read", path.display());
        assert!(fault.starts_with(&expected_start), "{fault}");
    }

    let misspelt_id_fault = Definition::built_in("fiveboard").unwrap_err().to_string();
    assert!(misspelt_id_fault.ends_with("did you mean `five-board`?"));

    let five_board = Definition::built_in("five-board").unwrap();
    let unknown_choice = [("setup".to_owned(), "c9".to_owned())];
    let unknown_choice_fault = five_board.build(&unknown_choice).unwrap_err().to_string();
    assert!(unknown_choice_fault.contains("the option `setup` cannot be `c9`"));
}

/// Damages each shipped file and a sample at random, many times over. Whatever results must not crash.
#[test]
fn a_mutated_file_is_refused_with_a_reason_or_can_be_played() {
    let cases_per_file = 80;
    let mut sound_texts: Vec<String> =
        shipped_variant_files().iter().map(|path| std::fs::read_to_string(path).unwrap()).collect();
    sound_texts.push(EVERY_FIELD.to_owned());

    // The runner takes an `Fn`, which can count only through a `Cell`.
    let loaded_count = Cell::new(0);
    let refused_count = Cell::new(0);

    for (seed, sound_text) in (0..).zip(&sound_texts) {
        let one_or_two_mutations = prop::collection::vec(any_mutation(), 1..3);
        let result = seeded_runner(seed, cases_per_file).run(&one_or_two_mutations, |mutations| {
            match try_load(mutate_file(sound_text, &mutations)) {
                Ok(variant) => {
                    let mut game = custom_game_from_start(&variant);
                    let first_move = game.position().legal_moves()[0];
                    prop_assert!(game.try_play(first_move).is_some());
                    loaded_count.set(loaded_count.get() + 1);
                }
                Err(faults) => {
                    let names_the_file = faults.lines().next().is_some_and(|fault| fault.contains(".ron:"));
                    prop_assert!(names_the_file, "{}", faults);
                    refused_count.set(refused_count.get() + 1);
                }
            }
            Ok(())
        });
        result.unwrap();
    }

    // The test proves little unless both outcomes are common.
    assert!(loaded_count.get() > 50, "only {} files loaded", loaded_count.get());
    assert!(refused_count.get() > 50, "only {} files were refused", refused_count.get());
}

/// Tokens that are likely to trouble the loader when they turn up in the wrong place, separated by spaces.
const STRAY_TOKENS: &str = "0 1 2 3 4 26 -1 127 255 99999999999999999999 1.5 \
    None Some(1) true () [] {} ( ) \" , - _ .. \
    A z K P γ A-Z a-z 1-26 \
    /* // \\ 'x' r#a b\"x\" \
    Stack TakeAll King Pawn";

/// A random change to a file, which replaces one token.
#[derive(Debug)]
struct Mutation {
    /// Chooses the token to replace.
    replaced: Index,
    /// Chooses what takes its place.
    replacement: Index,
    kind: MutationKind,
}

/// Which tokens a [`Mutation`] chooses from. A *word* is a run of letters and digits.
#[derive(Debug)]
enum MutationKind {
    /// Any token, even a bracket or a space, becomes one of the [`STRAY_TOKENS`].
    TokenToStray,
    /// A word becomes one of the [`STRAY_TOKENS`].
    WordToStray,
    /// A word becomes a copy of another word of the file.
    WordToOtherWord,
}

/// Returns a strategy for mutations. Half of them copy a word, which most often leaves a file that loads.
fn any_mutation() -> impl Strategy<Value = Mutation> {
    (any::<Index>(), any::<Index>(), 0..4).prop_map(|(replaced, replacement, roll)| {
        let kind = match roll {
            0 => MutationKind::TokenToStray,
            1 => MutationKind::WordToStray,
            _ => MutationKind::WordToOtherWord,
        };
        Mutation { replaced, replacement, kind }
    })
}

/// Returns the text of a variant file with the mutations applied to its rules.
fn mutate_file(text: &str, mutations: &[Mutation]) -> String {
    // The file's card (its name, summary and notes) comes first and is mostly prose, so it is left alone.
    // The rules follow an empty line.
    let (card, rules) = text.split_once("\n\n").unwrap_or(("", text));

    let strays: Vec<&str> = STRAY_TOKENS.split(' ').collect();
    let mut tokens = split_into_tokens(rules);
    let word_indices: Vec<usize> =
        (0..tokens.len()).filter(|&index| tokens[index].starts_with(char::is_alphanumeric)).collect();

    for Mutation { replaced, replacement, kind } in mutations {
        let replaced_index = match kind {
            MutationKind::TokenToStray => replaced.index(tokens.len()),
            MutationKind::WordToStray | MutationKind::WordToOtherWord => *replaced.get(&word_indices),
        };
        tokens[replaced_index] = match kind {
            MutationKind::TokenToStray | MutationKind::WordToStray => replacement.get(&strays).to_string(),
            MutationKind::WordToOtherWord => tokens[*replacement.get(&word_indices)].clone(),
        };
    }
    format!("{card}\n\n{}", tokens.concat())
}

/// Splits a text into words, runs of white space and single marks, so that most mutations leave the
/// brackets sound.
fn split_into_tokens(text: &str) -> Vec<String> {
    let are_in_same_token = |left: &char, right: &char| {
        (left.is_alphanumeric() && right.is_alphanumeric()) || (left.is_whitespace() && right.is_whitespace())
    };
    let characters: Vec<char> = text.chars().collect();
    characters.chunk_by(are_in_same_token).map(String::from_iter).collect()
}
