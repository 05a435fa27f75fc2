//! What a faulty variant file is told.

use proptest::prelude::*;
use proptest::sample::Index;

use super::*;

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
    assert_eq!(load(text).unwrap_err(), expected);
    assert_eq!(load(format!("\u{feff}{}", text.replace('\n', "\r\n"))).unwrap_err(), expected);
}

#[test]
fn a_column_counts_characters() {
    assert_refused(r#"(name: "αβγ", yeer: 1)"#, "mine.ron:1:15: unknown key `yeer`");
}

#[test]
fn a_parent_must_exist_and_not_be_its_own_ancestor() {
    assert_refused(
        r#"(parent: "raumshach")"#,
        "1:10: unknown parent `raumshach`; did you mean `raumschach`?",
    );
    assert_refused(r#"(parent: "mine")"#, "mine.ron:1:10: circular parent: mine.ron → mine.ron");
    let circle = load_files(&[("a.ron", r#"(parent: "b")"#), ("b.ron", "(\nparent: \"a.ron\")")]);
    assert_eq!(circle.unwrap_err(), "b.ron:2:9: circular parent: a.ron → b.ron → a.ron");
}

#[test]
fn a_parents_line_that_does_not_fit_names_the_child() {
    let files = [
        ("mine.ron", r#"(parent: "old", size: (3, 5, 5))"#.into()),
        ("old.ron", child(r#"army: {"Ce1": "P"}"#)),
    ];
    let expected = "old.ron:1:31: `Ce1` is off the board, which has 3 files (inherited by mine.ron)";
    assert!(load_files(&files).unwrap_err().lines().any(|line| line == expected));
}

#[test]
fn a_fault_that_only_a_choice_brings_about_names_the_choice() {
    let text = child(r#"options: {"o": (choices: {"a": (), "b": (set: (army: {"F1": "P"}))})}, yeer: 1"#);
    let faults = load(text).unwrap_err();
    let reasons: Vec<_> = faults.lines().map(|line| line.split_once(' ').unwrap().1).collect();
    let expected =
        ["`F1` is off the board, which has 5 levels (with o=b)", "unknown key `yeer`; did you mean `year`?"];
    assert_eq!(reasons, expected);
}

#[test]
fn each_mistake_in_a_field_has_its_reason() {
    let cases = [
        ("format: 2", "needs a newer program"),
        ("name: Mine", "expected a text in double quotes"),
        ("levels: greek", "did you mean `Greek`?"),
        ("recruit: 1", "expected one of true, false"),
        ("notes: [\"why\"]", "a note is a pair"),
        ("size: (5)", "a size has two to four numbers"),
        ("size: (5.0, 5, 5)", "expected a whole number from 1 to 26"),
        ("size: (5, 5, 0)", "expected a whole number from 1 to 26"),
        ("army: [\"RNKNR\"]", "expected a table"),
        (r#"army: {"A1": "RNKN"}"#, "4 letters for the 5 cells of `A1`"),
        (r#"army: {"A1": "RNKNX"}"#, "unknown piece letter `X`"),
        (r#"army: {"γ1": "P"}"#, "with levels as A, B, C"),
        (r#"army: {"pawn": "P"}"#, "did you mean `pawns`?"),
        (r#"army: {"A1": "RN.NR"}"#, "White has no king"),
        (r#"army: {"A1": "RKKNR"}"#, "White has more than one king"),
        (r#"army: {"Cc3": "Q"}"#, "two pieces on Cc3: White's `Cc3` and Black's `Cc3`"),
        (
            r#"army: {"Dd5": "Q"}, black: (army: {"B1": None, "Dd5": None})"#,
            "Black is in check but not to move",
        ),
        (r#"promote_on: "2""#, "would have promoted"),
        (r#"promote_to: "QK""#, "cannot promote to a king or a pawn"),
        (r#"castling: "P""#, "the one kind of officer"),
        (r#"pieces: {"z": (moves: [])}"#, "one of A to Z, not `z`"),
        (r#"pieces: {"Z": (name: "zebra")}"#, "`moves` is missing"),
        (r#"pieces: {"Q": (role: King)}"#, "only one kind of piece can have `role: King`"),
        (r#"pieces: {"K": (role: Officer)}"#, "no piece has `role: King`"),
        (r#"pieces: {"R": (moves: ["rok"])}"#, "unknown pattern `rok`; did you mean `rook`?"),
        (r#"pieces: {"R": (moves: [(leap: (1, 0), ride: (1, 0))])}"#, "exactly one of"),
        (r#"pieces: {"R": (moves: [(steps: (1, 0))])}"#, "a step is two to four numbers"),
        (r#"pieces: {"R": (moves: [(ride: (2, 1), blockable: true)])}"#, "only a single leap"),
        ("goal: TakeAll", "is played without kings"),
        ("en_passant: true", "needs `double_step: true`"),
        ("red: (flip: [])", "`red` needs `players: 3`"),
        ("order: [Black, White]", "White first"),
        (r#"seams: {"x": []}"#, "is flat, so its size has two numbers"),
        ("shape: (form: Dome)", "a shape needs three patches"),
        (r#"options: {"o": (name: "O")}"#, "has no `choices`"),
        (r#"options: {"o": (default: "b", choices: {"a": ()})}"#, "cannot be `b`; choose from a"),
        (r#"options: {"o": (choices: {"a b": ()})}"#, "must be 1 to 40 letters"),
        (r#"options: {"o": (choices: {"a": (set: (name: "A"))})}"#, "unknown key `name`"),
        (r#"presets: {"P": (options: {"o": "a"})}"#, "unknown option `o`"),
    ];
    for (fields, reason) in cases {
        assert_refused(&child(fields), reason);
    }
    assert_refused(
        r#"(size: (3, 3), pieces: {"K": (role: King, moves: [])}, army: {"a1": "K"})"#,
        "White has no move",
    );
}

#[test]
fn a_pattern_or_region_is_checked_even_if_nothing_uses_it() {
    let cases = [
        (r#"patterns: {"x": [(leap: (0, 0))]}"#, "a zero step"),
        (r#"patterns: {"x": ["x"]}"#, "the pattern `x` contains itself"),
        (r#"patterns: {"x": ["y"], "y": [(like: "x")]}"#, "the pattern `x` contains itself"),
        (r#"regions: {"x": "A9"}"#, "`A9` is off the board"),
        (r#"regions: {"x": "x1 pawns"}"#, "`x1` is off the board"),
        (r#"regions: {"all": "pawns"}"#, "`pawns` names no cells"),
    ];
    for (fields, reason) in cases {
        assert_refused(&child(fields), reason);
    }
    // The parent's `pawns` are off this board, but the child has no use for them.
    let flat = child(r#"size: (5, 5), army: {"B1": None, "pawns": None}, promote_on: None"#);
    assert_eq!(Position::start(&written(&flat)).pieces().count(), 10);
}

#[test]
fn a_bad_gluing_says_what_is_wrong() {
    let cases = [
        (r#"("left a")"#, "a seam is a pair of edges"),
        (r#"("left a", "east h")"#, "write it like `top a-d`"),
        (r#"("left a", "right g")"#, "not the outer file"),
        (r#"("bottom a-d", "bottom y-z")"#, "`y` is off the board"),
        (r#"("bottom a-d", "bottom g-j")"#, "within one patch"),
        (r#"("left a 1-3", "right h")"#, "these edges are 3 and 4 cells long"),
        (r#"("left a", "top e-h")"#, "a side of e4 that is glued already"),
        (r#"("left a", "left a")"#, "a side of a1 that is glued already"),
        (r#"("left a", "right h")"#, "the seams do not fit this shape"),
    ];
    for (seam, reason) in cases {
        assert_refused(&format!(r#"(parent: "three-standard", seams: {{"more": [{seam}]}})"#), reason);
    }
    assert_refused(r#"(parent: "three-standard", patches: 2)"#, "2 patches for 3 players");
}

#[test]
fn slips_of_syntax_are_explained() {
    let cases = [
        ("", "1:1: the file ends too early"),
        ("(parent: \"raumschach\"\n name: \"x\")", "2:2: expected a comma"),
        ("(parent = \"raumschach\")", "a field is written `key: value,`"),
        ("(parent: \"raumschach,\n year: 1)", "no closing double quote"),
        ("(parent: “raumschach”)", "1:10: a text needs straight double quotes"),
        ("# mine\n(parent: \"raumschach\")", "a comment starts with `//`"),
        ("parent: \"raumschach\"", "one pair of round brackets"),
        ("[1, 2]", "1:1: expected a table"),
        ("()", "`size` is missing"),
    ];
    for (text, reason) in cases {
        assert_refused(text, reason);
    }
}

#[test]
fn what_is_not_a_file_or_a_variant_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    for path in [folder.path().to_owned(), folder.path().join("absent.ron")] {
        let fault = crate::storage::load_variant(&path).unwrap_err().to_string();
        assert!(fault.starts_with(&format!("{}: cannot be read", path.display())), "{fault}");
    }
    assert!(
        Definition::built_in("fiveboard").unwrap_err().to_string().ends_with("did you mean `five-board`?")
    );
    let faults =
        Definition::built_in("five-board").unwrap().build(&[("setup".into(), "c9".into())]).unwrap_err();
    assert!(faults.to_string().contains("the option `setup` cannot be `c9`"));
}

/// Splits into words, numbers and single marks, so that most mutations leave the brackets sound.
fn tokens(text: &str) -> Vec<String> {
    let letters: Vec<_> = text.chars().collect();
    let alike = |a: &char, b: &char| {
        a.is_alphanumeric() && b.is_alphanumeric() || a.is_whitespace() && b.is_whitespace()
    };
    letters.chunk_by(alike).map(String::from_iter).collect()
}

#[test]
fn a_mutated_file_is_refused_with_a_reason_or_can_be_played() {
    const STRAYS: &str = "0 1 2 3 4 26 -1 127 255 99999999999999999999 1.5 None Some(1) true () [] {} ( ) \" , - _ .. \
        A z K P γ A-Z a-z 1-26 /* // \\ 'x' r#a b\"x\" Stack TakeAll King Pawn";
    let strays: Vec<_> = STRAYS.split(' ').collect();
    let (loaded, refused) = (std::cell::Cell::new(0), std::cell::Cell::new(0));
    let texts = files::shipped().into_iter().map(|path| std::fs::read_to_string(path).unwrap());
    for (seed, text) in (0..).zip(texts.chain([EVERY_FIELD.into()])) {
        // The card comes first and is mostly prose; the rules follow an empty line.
        let (card, rules) = text.split_once("\n\n").unwrap_or(("", &text));
        let edits = prop::collection::vec((any::<Index>(), any::<Index>(), 0..4), 1..3);
        let result = seeded(seed, 80).run(&edits, |edits| {
            let mut tokens = tokens(rules);
            let words: Vec<_> =
                (0..tokens.len()).filter(|&at| tokens[at].starts_with(char::is_alphanumeric)).collect();
            for (place, other, how) in edits {
                let at = if how == 0 { place.index(tokens.len()) } else { *place.get(&words) };
                tokens[at] =
                    if how < 2 { (*other.get(&strays)).into() } else { tokens[*other.get(&words)].clone() };
            }
            match load(format!("{card}\n\n{}", tokens.concat())) {
                Ok(variant) => {
                    let mut game = Game::new(Position::start(&variant));
                    prop_assert!(game.try_play(game.position().legal_moves()[0]).is_some());
                    loaded.set(loaded.get() + 1);
                }
                Err(faults) => {
                    prop_assert!(
                        faults.lines().next().is_some_and(|line| line.contains(".ron:")),
                        "{}",
                        faults
                    );
                    refused.set(refused.get() + 1);
                }
            }
            Ok(())
        });
        result.unwrap();
    }
    assert!(loaded.get() > 50 && refused.get() > 50, "{loaded:?} loaded, {refused:?} refused");
}
