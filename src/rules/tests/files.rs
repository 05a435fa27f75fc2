//! Tests sound variant files: those that ship, those in the manual, and the ways in which people type them.
//!
//! A file is *sound* if it has no errors.

use std::sync::Arc;

use super::helpers::{
    EVERY_FIELD, MORE_FIELDS, NAMED_LEVELS, STACKED_FIELDS, assert_refused, cell_names,
    custom_game_from_position, custom_game_from_start, custom_variant, destinations, empty_board_reach,
    kind_for_letter, legal_move_names, letter_on, name_set, piece_count, raumschach_with,
    shipped_variant_files, starting_cells, try_load,
};
use crate::rules::Player::{Black, Red, White};
use crate::rules::{
    Choices, Definition, Game, MateRule, Outcome, Piece, Player, Position, SurfaceShape, Variant,
    built_in_ids,
};
use crate::{fixtures, storage};

/// The page of the manual that describes variant files.
const MANUAL: &str = include_str!("../../../docs/variants.md");

/// A variant's *card* is what the gallery shows of it: its name, summary, provenance and notes.
#[test]
fn every_shipped_file_is_sound_and_has_a_full_card() {
    let paths = shipped_variant_files();
    assert_eq!(paths.len(), built_in_ids().len());

    for path in paths {
        let variant = storage::load_variant(&path).unwrap().build(&[]).unwrap();
        let id = variant.id();
        let card = &variant.about;
        assert_ne!(card.name, id, "{id}");
        assert!(card.provenance.is_some(), "{id}");
        assert!(!card.notes.is_empty(), "{id}");

        let sentence_count = card.summary.split(". ").count();
        assert!(card.summary.ends_with('.'), "{id}");
        assert_eq!(sentence_count, 2, "{id}");

        for choice in variant.options.iter().flat_map(|option| &option.choices) {
            assert!(choice.provenance.is_some(), "{id}: {}", choice.key);
            assert!(!choice.description.is_empty(), "{id}: {}", choice.key);
        }
    }
}

#[test]
fn every_combination_of_choices_can_be_played() {
    let mut combination_count = 0;
    for id in built_in_ids() {
        let base = fixtures::variant(id);
        for choices in all_combinations_of_choices(&base) {
            let variant = base.definition.build(&choices).unwrap();
            assert_eq!(variant.choices(), choices);
            assert_eq!(Position::start(&variant).outcome(), None);
            combination_count += 1;
        }
    }

    // The terms are five-board, four-board, seven-board, eight-board and seven-cube, tabula-rasa, and the
    // six boards for three players.
    assert!(combination_count >= 21 + 48 + 3 + 2 * 48 + 2 + 6 * 4);
}

/// Returns every way to make one choice for each of the variant's options.
fn all_combinations_of_choices(variant: &Variant) -> Vec<Choices> {
    let mut combinations = vec![Choices::new()];
    for option in &variant.options {
        let mut extended_combinations = Vec::new();
        for choice in &option.choices {
            for combination in &combinations {
                let mut extended = combination.clone();
                extended.push((option.key.clone(), choice.key.clone()));
                extended_combinations.push(extended);
            }
        }
        combinations = extended_combinations;
    }
    combinations
}

/// The expected values are read off `tests/data/variants/every-field.ron`.
#[test]
fn the_sample_of_format_1_keeps_its_meaning() {
    let for_two = custom_variant(EVERY_FIELD);
    assert_sample_has_its_names(&for_two);
    assert_sample_has_its_armies_and_laws(&for_two);
    assert_sample_has_its_moves(&for_two);

    // The sample's one preset turns it into a game for three.
    let for_three = for_two.definition.build(&for_two.about.presets[0].choices).unwrap();
    assert_eq!(for_three.shape, Some(SurfaceShape::Dome));
    assert_eq!(for_three.game_rules.mate_rule, MateRule::LastStanding);
    assert_eq!(for_three.turn_order, [White, Red, Black]);
    assert_eq!(for_three.army(White).reserve.len(), 2);
    assert_eq!(for_three.army(Black).reserve.len(), 1);
    assert_eq!(for_three.army(Red).reserve.len(), 0);
    assert_eq!(starting_cells(&for_three, Red, 'K'), name_set("u1"));
}

/// Checks the card of [`EVERY_FIELD`], its new piece and the names of its levels.
fn assert_sample_has_its_names(sample: &Variant) {
    assert_eq!(sample.about.name, "Every field");
    assert_eq!(sample.about.year, Some(2026));
    assert_eq!(sample.about.notes.len(), 3);

    let warden = sample.piece(kind_for_letter(sample, 'W'));
    assert_eq!(warden.name, "warden");
    assert_eq!(warden.model, "rook");
    assert_eq!(warden.value, 2);

    assert_eq!(sample.board.display_name(fixtures::cell(sample, "Bc3")), "IIc3");
}

/// Checks where the two armies of [`EVERY_FIELD`] differ, and the laws that they share.
fn assert_sample_has_its_armies_and_laws(sample: &Variant) {
    assert_eq!(starting_cells(sample, White, 'Q'), name_set(""));
    assert_eq!(starting_cells(sample, Black, 'Q'), name_set("Ba5"));
    assert_eq!(sample.army(White).reserve.len(), 2);
    assert_eq!(sample.army(Black).reserve.len(), 1);
    assert_eq!(promotion_zone_size(sample, White), 8);
    assert_eq!(promotion_zone_size(sample, Black), 16);

    assert_eq!(sample.promotions, [kind_for_letter(sample, 'Q'), kind_for_letter(sample, 'W')]);
    assert!(sample.game_rules.has_recruitment);
    assert!(sample.game_rules.has_en_passant);
}

/// Counts the cells on which a player's pawns promote.
fn promotion_zone_size(variant: &Variant, player: Player) -> usize {
    variant.army(player).is_promotion_cell.iter().filter(|&&is_in_zone| is_in_zone).count()
}

/// Checks some of White's first moves in [`EVERY_FIELD`].
fn assert_sample_has_its_moves(sample: &Arc<Variant>) {
    let game = custom_game_from_start(sample);
    assert_eq!(destinations(&game, "Ad1"), name_set("Ac1 Bd1 Bc2 Be2"), "the warden");
    assert_eq!(destinations(&game, "Ab1"), name_set("Bd1"), "the blockable knight");
    assert_eq!(destinations(&game, "Ab2"), name_set("Ab3 Ab4 Bb2"), "a pawn");

    let castled = game.after("Ae1Ag1");
    assert_eq!(letter_on(&castled, "Af1"), Some('R'));
}

#[test]
fn levels_may_have_names_for_people() {
    let sample = custom_variant(NAMED_LEVELS);
    let names: Vec<Option<&str>> = (0..5).map(|level| sample.board.level_name(level)).collect();
    assert_eq!(names, [Some("cellar"), None, Some("first floor"), None, None]);
    assert_eq!(sample.board.display_name(fixtures::cell(&sample, "Aa1")), "Aa1");

    assert_refused(&raumschach_with(r#"level_names: ["a very long name"]"#), "at most 12 letters");
}

#[test]
fn the_sample_and_the_manual_cover_every_field() {
    // For an unknown key that resembles no other, the fault lists all the keys that the table allows.
    // So this file, with such a key in each of the eight kinds of table, reveals every field of the format.
    let unknown_keys = r#"xxxx: 1,
        pieces: {"R": (xxxx: 1, moves: [(xxxx: 1)])},
        black: (xxxx: 1),
        shape: (xxxx: 1),
        options: {"o": (xxxx: 1, choices: {"a": (xxxx: 1)})},
        presets: {"P": (xxxx: 1)}"#;
    let faults = try_load(raumschach_with(unknown_keys)).unwrap_err();

    let mut key_lists = Vec::new();
    for fault in faults.lines() {
        if let Some((_, key_list)) = fault.split_once("`xxxx`; choose from ") {
            key_lists.push(key_list);
        }
    }
    assert_eq!(key_lists.len(), 8);

    let samples = [EVERY_FIELD, MORE_FIELDS, STACKED_FIELDS, NAMED_LEVELS];
    for key in key_lists.iter().flat_map(|key_list| key_list.split(", ")) {
        let is_in_a_sample = samples.iter().any(|sample| sample.contains(&format!("{key}: ")));
        assert!(is_in_a_sample, "the samples lack `{key}`");
        assert!(MANUAL.contains(&format!("`{key}`")), "the manual lacks `{key}`");
    }
}

#[test]
fn the_manuals_examples_do_what_it_says() {
    let examples = examples_in_manual();
    assert_eq!(examples[0].lines().count(), 10);

    let variants: Vec<_> = examples.into_iter().map(custom_variant).collect();
    // The examples are in the order of the manual.
    let [little, inherited, pawn, archers, uneven, forced, rafts, portals, walled, band] = &variants[..]
    else {
        panic!("an example has no test");
    };
    check_little_cube_example(little);
    check_inheritance_example(inherited);
    check_pawn_example(pawn);
    check_archer_and_medusa_example(archers);
    check_uneven_armies_example(uneven);
    check_forced_capture_example(forced);
    check_rafts_example(rafts);
    check_portals_example(portals);
    check_pawn_wall_example(walled);
    check_moebius_band_example(band);
}

/// Returns the contents of the manual's fenced blocks of RON.
fn examples_in_manual() -> Vec<&'static str> {
    let mut examples = Vec::new();
    for after_opening_fence in MANUAL.split("```ron").skip(1) {
        let (example, _rest) = after_opening_fence.split_once("```").unwrap();
        examples.push(example.trim());
    }
    examples
}

/// Checks the 4×4×4 cube with a zebra, in which Black's army is White's turned through the centre.
fn check_little_cube_example(variant: &Arc<Variant>) {
    assert_eq!(starting_cells(variant, White, 'K'), name_set("Ab1"));
    assert_eq!(starting_cells(variant, Black, 'K'), name_set("Dc4"));

    let game = custom_game_from_start(variant);
    assert_eq!(piece_count(&game), 32);
    assert_eq!(game.outcome(), None);
    assert_eq!(destinations(&game, "Bc1"), name_set("Ab3 Ad3 Cb3 Cd3 Ca2 Db2 Dd2"), "the zebra");
    assert_eq!(letter_on(&game.after("Bc1Cb3 Dc3Cb3"), "Cb3"), Some('P'));
}

/// Checks the child that removes the unicorn, and adds its 16 cells from the centre to the knight's 24.
fn check_inheritance_example(variant: &Variant) {
    assert_eq!(variant.kind_with_letter('U'), None);
    assert_eq!(empty_board_reach(variant, 'N', "Cc3").len(), 24 + 16);
}

/// Checks the pawn that walks or climbs, has a double step, and promotes on two levels.
fn check_pawn_example(variant: &Arc<Variant>) {
    let game = game_with_kings_and(variant, "White: P Bc2. Black: N Bb3, N Bd3, N Cb4, N Cd3, N Cc3.");
    assert_eq!(destinations(&game, "Bc2"), name_set("Bc3 Cc2 Bc4 Dc2 Bb3 Bd3 Cd3"));

    let black_pawn = Piece::new(Black, kind_for_letter(variant, 'P'));
    let promotion_zone = variant.board.cells().filter(|&cell| variant.is_in_promotion_zone(black_pawn, cell));
    assert_eq!(cell_names(variant, promotion_zone), name_set("Aa1 Ab1 Ac1 Ad1 Ae1 Ba1 Bb1 Bc1 Bd1 Be1"));
}

/// Checks the archer (R), which shoots and changes its move by level, and the medusa (U), which freezes.
fn check_archer_and_medusa_example(variant: &Arc<Variant>) {
    let as_rook = game_with_kings_and(variant, "White: R Ab2.");
    assert_eq!(destinations(&as_rook, "Ab2").len(), 12);
    let as_knight = game_with_kings_and(variant, "White: R Cc3.");
    assert_eq!(destinations(&as_knight, "Cc3").len(), 24);

    let frozen_queen =
        game_with_kings_and(variant, "White: R Ac1, U Cb2. Black: N Ac3, Q Cb3.").after("Ac1Ac3");
    assert_eq!(destinations(&frozen_queen, "Cb3"), name_set(""));

    let after_shot = game_with_kings_and(variant, "White: R Cc1. Black: N Cc3.").after("Cc1Cc3");
    assert_eq!(letter_on(&after_shot, "Cc1"), Some('R'));
    assert_eq!(letter_on(&after_shot, "Cc3"), None);
}

/// Starts a game in the 5×5×5 cube, with the kings in opposite corners and these other pieces.
fn game_with_kings_and(variant: &Arc<Variant>, other_pieces: &str) -> Game {
    custom_game_from_position(variant, &format!("White: K Aa1. Black: K Ee5. {other_pieces}"))
}

/// Checks the variant in which Black has no pawns, but a second queen.
fn check_uneven_armies_example(variant: &Variant) {
    assert_eq!(starting_cells(variant, Black, 'P'), name_set(""));
    assert_eq!(starting_cells(variant, Black, 'Q'), name_set("Dc5 Ee5"));
}

/// Checks the chess in which captures are forced, and losing the last knight loses the game.
fn check_forced_capture_example(variant: &Arc<Variant>) {
    let game = custom_game_from_position(variant, "White: K a1, N c3. Black: K h8, N d5.");
    assert_eq!(legal_move_names(&game), name_set("Ac3Ad5"));

    let outcome = game.after("c3d5").outcome();
    assert!(matches!(outcome, Some(Outcome::Win { winner: White, .. })));
}

/// Checks that a raft, which is a platform, carries the queen along when it moves.
fn check_rafts_example(variant: &Arc<Variant>) {
    let game = custom_game_from_start(variant).after("R1-R2");
    assert_eq!(letter_on(&game, "b4R2"), Some('Q'));
}

/// Checks that a pawn that enters the portal on a4 comes out on h5.
fn check_portals_example(variant: &Arc<Variant>) {
    let game = custom_game_from_start(variant).after("a2a4");
    assert_eq!(letter_on(&game, "h5"), Some('P'));
}

/// Checks that the preset "Fortress" chooses the high wall of pawns.
fn check_pawn_wall_example(variant: &Variant) {
    let fortress = variant.definition.build(&variant.about.presets[0].choices).unwrap();
    assert_eq!(starting_cells(variant, White, 'P').len(), 10);
    assert_eq!(starting_cells(&fortress, White, 'P').len(), 15);
}

/// Checks that the band's left edge is glued to its right edge upside down.
fn check_moebius_band_example(variant: &Variant) {
    assert!(empty_board_reach(variant, 'K', "a2").contains("h7"));
}

#[test]
fn a_child_merges_tables_replaces_lists_and_has_the_last_word_over_a_choice() {
    let child = custom_variant(
        r#"(parent: "five-board", pieces: {"R": (moves: ["bishop"])}, regions: {"pawns": "Cc1"})"#,
    );

    // The rook's table is merged, so it keeps its name. Its list of moves is replaced.
    assert_eq!(child.piece(kind_for_letter(&child, 'R')).name, "rook");
    assert_eq!(empty_board_reach(&child, 'R', "Cc3").len(), 24);

    // The card is not inherited, and the name defaults to that of the file.
    assert_eq!(child.about.name, "mine");
    assert_eq!(child.about.year, None);
    assert_eq!(child.about.presets.len(), 0);

    // The parent's setup b moves the pawns and replaces a knight. The child overrules only the first.
    let with_setup_b = child.definition.build(&[("setup".to_owned(), "b".to_owned())]).unwrap();
    assert_eq!(starting_cells(&with_setup_b, White, 'P'), name_set("Cc1"));
    assert_eq!(starting_cells(&with_setup_b, White, 'N'), name_set("Ab1"));
}

#[test]
fn none_takes_a_common_rule_away_from_one_player() {
    let no_reserve = custom_variant(r#"(parent: "tabula-rasa", black: (reserve: None, army: {"Aa1": "K"}))"#);
    assert_eq!(no_reserve.army(White).reserve.len(), 15);
    assert_eq!(no_reserve.army(Black).reserve.len(), 0);

    // Without the parent's `flip`, Black gets the default one, which reverses only the ranks.
    let no_flip_or_pawns = custom_variant(&raumschach_with(r#"black: (flip: None, army: {"pawns": None})"#));
    assert_eq!(starting_cells(&no_flip_or_pawns, Black, 'P'), name_set(""));
    assert_eq!(starting_cells(&no_flip_or_pawns, Black, 'K'), name_set("Ac5"));

    // An option that happens to be called `black` is not a player.
    let no_default_choice =
        custom_variant(r#"(parent: "four-board", options: {"black": (choices: {"reflected": None})})"#);
    assert_eq!(starting_cells(&no_default_choice, Black, 'K'), name_set("Cb4"));
}

#[test]
fn any_spelling_of_ron_and_any_encoding_gives_the_same_variant() {
    let plain = "(parent: \"raumschach\",\nname: \"Würfel\",\npieces: {\"R\": (moves: [(leap: (2, 1, 1))])})";

    // Line ends and white space
    assert_loads_as_wuerfel(format!("\u{feff}{}", plain.replace('\n', "\r\n")));
    assert_loads_as_wuerfel(format!("// Old Mac line ends\r{}", plain.replace('\n', "\r")));
    assert_loads_as_wuerfel(format!("{plain} // no line break after this"));
    assert_loads_as_wuerfel(plain.replace(' ', "\u{a0}"));

    // Fields that are spelt out as `None`
    assert_loads_as_wuerfel(
        plain.replace("name", "inventor: None, name").replace("leap", "only: None, leap"),
    );

    // Comments everywhere, nested or with brackets in them
    let commented = plain.replace(' ', "/* a /* b */ */").replace(',', "// c, (\n,").replace(')', "/* ) */)");
    assert_loads_as_wuerfel(format!("/* first */ {commented}"));

    // RON's other syntax: struct names, attributes, `Some`, raw strings, characters, signs and hexadecimal
    assert_loads_as_wuerfel(format!("Variant{}", plain.replace("(moves", "Piece (moves")));
    let with_raw_string = plain.replace("\"Würfel\"", "Some(r#\"Würfel\"#)");
    assert_loads_as_wuerfel(format!("#![enable(implicit_some)]\n{with_raw_string}"));
    assert_loads_as_wuerfel(plain.replace("\"R\"", "'R'").replace("(2, 1, 1)", "[+2, 0x1, 1,]"));

    // Tables in the manner of JSON
    assert_loads_as_wuerfel(
        r#"{"parent": "raumschach", "name": "Würfel", "pieces": {R: {"moves": [{"leap": [2, 1, 1]}]}}}"#,
    );

    // Other encodings than UTF-8
    let utf16: Vec<u8> = format!("\u{feff}{plain}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_loads_as_wuerfel(utf16);
    let windows_1252: Vec<u8> = plain.chars().map(|character| character as u8).collect();
    assert_loads_as_wuerfel(windows_1252);
}

/// Asserts that a file loads as the variant "Würfel", whose rook leaps by (2, 1, 1).
#[track_caller]
fn assert_loads_as_wuerfel(contents: impl AsRef<[u8]>) {
    let bytes = contents.as_ref();
    let variant = match try_load(bytes) {
        Ok(variant) => variant,
        Err(faults) => panic!("{}\n{faults}", String::from_utf8_lossy(bytes)),
    };
    assert_eq!(variant.about.name, "Würfel");
    assert_eq!(empty_board_reach(&variant, 'R', "Aa1"), name_set("Bc2 Bb3 Cb2"));
}

#[test]
fn a_model_defaults_to_the_name_and_need_not_exist() {
    let variant = custom_variant(&raumschach_with(
        r#"pieces: {"R": (model: "dragon"), "Z": (name: "Zebra", moves: []), "X": (name: " ", moves: [])}"#,
    ));
    let piece_type = |letter| variant.piece(kind_for_letter(&variant, letter));

    assert_eq!(piece_type('R').model, "dragon");
    assert_eq!(piece_type('Z').model, "zebra");
    assert_eq!(piece_type('X').name, "piece X");
}

#[test]
fn an_axis_may_have_one_cell() {
    let single_file = custom_variant(r#"(parent: "basic", size: (1, 8), army: {"1": "K", "2": "R"})"#);
    let game = custom_game_from_start(&single_file);
    assert_eq!(legal_move_names(&game), name_set("a2a3 a2a4 a2a5 a2a6 a2a7"));

    let tower =
        custom_variant(r#"(parent: "basic", size: (1, 1, 5), army: {"A": "K"}, black: (flip: [Level]))"#);
    let game = custom_game_from_start(&tower);
    assert_eq!(legal_move_names(&game), name_set("Aa1Ba1"));
}

#[test]
fn a_parent_lies_beside_its_child_unless_a_game_carries_both() {
    let parent_text = r#"(parent: "chess")"#;
    let child_text = r#"(parent: "../up")"#;

    let folder = tempfile::tempdir().unwrap();
    let child_path = folder.path().join("below/child.ron");
    std::fs::create_dir(folder.path().join("below")).unwrap();
    std::fs::write(folder.path().join("up.ron"), parent_text).unwrap();
    std::fs::write(&child_path, child_text).unwrap();

    let faults = storage::load_variant(&child_path).unwrap_err().to_string();
    assert!(faults.contains("child.ron:1:10: a parent is built in or lies beside this file"), "{faults}");

    // A saved game carries the texts of its variant and the ancestors, so no path is followed.
    let carried_texts = [child_text.to_owned(), parent_text.to_owned()];
    assert!(Definition::from_texts("child", &carried_texts).is_ok());
}
