//! Shows that each of Maack's sketches can be written as a variant file and played.
//!
//! A *sketch* is an idea for a game that Ferdinand Maack, the inventor of space chess, mentions in his books
//! without working it out.

use super::helpers::{
    custom_game_from_position, custom_game_from_start, custom_variant, destinations, empty_board_reach,
    last_check_mark, legal_move_names, letter_on, name_set, owner_on, piece_count, raumschach_with,
    starting_cells, total_reach,
};
use crate::rules::Player::{Black, White};
use crate::rules::{CheckMark, Elimination, Game, Outcome};

/// Loads the text of a variant file, and starts a game of it.
fn start_sketch(file_text: &str) -> Game {
    custom_game_from_start(&custom_variant(file_text))
}

/// Starts a game from a position, in a child of `raumschach` that has these fields.
fn set_up_sketch(fields: &str, position_text: &str) -> Game {
    let variant = custom_variant(&raumschach_with(fields));
    custom_game_from_position(&variant, position_text)
}

/// Asserts that White and Black each start with this many pawns.
#[track_caller]
fn assert_pawns_per_player(game: &Game, expected: usize) {
    assert_eq!(starting_cells(game.variant(), White, 'P').len(), expected);
    assert_eq!(starting_cells(game.variant(), Black, 'P').len(), expected);
}

#[test]
fn cubes_from_three_to_ten() {
    for side in 3..=10_usize {
        let game = start_sketch(&format!(
            r#"(parent: "basic", size: ({side}, {side}, {side}), army: {{"Aa1": "K", "Ab1": "R"}},
                black: (flip: [File, Rank, Level]))"#
        ));

        // A rook reaches every other cell along each of the three axes.
        let rook_reach = 3 * (side - 1);
        let cell_count = side.pow(3);
        assert_eq!(total_reach(game.variant(), 'R'), cell_count * rook_reach);

        // The king stands on one of those cells.
        assert_eq!(destinations(&game, "Ab1").len(), rook_reach - 1);
        assert_eq!(game.after("Ab1Bb1").position().turn(), Black);
    }
}

#[test]
fn a_space_that_is_not_a_cube() {
    let game = start_sketch(r#"(parent: "basic", size: (8, 8, 3), army: {"B1": "RNBQKBNR", "2": "P"})"#);
    assert_eq!(game.variant().board.cell_count(), 192);
    assert_pawns_per_player(&game, 24);

    let black_to_move = game.after("Ba1Ca1");
    assert_eq!(destinations(&black_to_move, "Ba8"), name_set("Aa8 Ca8"));
}

/// Maack's setup b has four unicorns, two of which could take each other at once without pawns in front.
#[test]
fn setup_b_with_forward_pawns() {
    for (pawn_cells, pawn_count) in [("C1 B2", 10), ("C1 A2 B2", 15)] {
        let fields = format!(r#"army: {{"A1": "RNKUU"}}, regions: {{"pawns": "{pawn_cells}"}}"#);
        let game = start_sketch(&raumschach_with(&fields));
        assert_pawns_per_player(&game, pawn_count);
        assert!(!destinations(&game, "Ae1").contains("Ea5"), "the pawns screen the unicorns from each other");
        assert_eq!(letter_on(&game.after("Bd2Bd3 Db4Db3"), "Db3"), Some('P'));
    }
}

#[test]
fn a_second_row_of_pawns_above_or_below_the_first() {
    let row_above = start_sketch(&raumschach_with(r#"regions: {"pawns": "C1 D1"}"#));
    assert_pawns_per_player(&row_above, 10);
    assert_eq!(letter_on(&row_above.after("Da1Ea1 Ba5Aa5"), "Aa5"), Some('P'));

    let row_below = start_sketch(&raumschach_with(r#"regions: {"pawns": "C2 B2"}"#));
    assert_pawns_per_player(&row_below, 10);
    assert_eq!(letter_on(&row_below.after("Ba2Ba3 Da4Da3"), "Da3"), Some('P'));
}

#[test]
fn no_pawns() {
    let game = start_sketch(&raumschach_with(r#"pieces: {"P": None}, army: {"pawns": None}"#));
    assert_eq!(piece_count(&game), 20);
    assert_eq!(letter_on(&game.after("Aa1Aa5"), "Aa5"), Some('R'));
}

#[test]
fn promotion_on_a_whole_plane() {
    let position_text = "White: K Aa1, P Ac4, P Dc1. Black: K Ee5, P Cb2.";

    let on_last_rank = set_up_sketch(r#"promote_on: "5""#, position_text).after("Ac4Ac5Q Cb2Cb1R Dc1Ec1");
    assert_eq!(letter_on(&on_last_rank, "Ac5"), Some('Q'));
    assert_eq!(letter_on(&on_last_rank, "Cb1"), Some('R'));
    assert_eq!(letter_on(&on_last_rank, "Ec1"), Some('P'));

    let on_top_level = set_up_sketch(r#"promote_on: "E""#, position_text);
    assert!(legal_move_names(&on_top_level).is_superset(&name_set("Dc1Ec1Q Ac4Ac5")));
}

#[test]
fn no_promotion() {
    for fields in [r#"promote_on: """#, r#"promote_to: """#] {
        let game = set_up_sketch(fields, "White: K Aa1, P Ea4. Black: K Ee5.").after("Ea4Ea5 Ee5Ee4");
        assert_eq!(letter_on(&game, "Ea5"), Some('P'));
        assert_eq!(destinations(&game, "Ea5"), name_set(""));
    }
}

#[test]
fn opposite_corners_with_pawns_that_move_through_corners() {
    let game = start_sketch(
        r#"(parent: "basic", size: (5, 5, 5), army: {"Aa1": "K", "Ab1 Aa2 Ba1": "P"},
            pieces: {"P": (moves: [(steps: [(1, 1, 1)])])}, black: (flip: [File, Rank, Level]))"#,
    );
    assert_eq!(destinations(&game, "Ab1"), name_set("Bc2"));

    let black_to_move = game.after("Ab1Bc2");
    assert_eq!(destinations(&black_to_move, "Ed5"), name_set("Dc4"));
}

#[test]
fn white_in_the_centre_against_black_on_the_surface() {
    let game = start_sketch(
        r#"(parent: "basic", size: (5, 5, 5),
            white: (army: {"Cb-d3": "RKR"}),
            black: (flip: [], army: {"Aa1": "K", "Ea1 Ee5 Ae5": "R"}))"#,
    );
    assert_eq!(starting_cells(game.variant(), White, 'R'), name_set("Cb3 Cd3"));
    assert_eq!(starting_cells(game.variant(), Black, 'R'), name_set("Ea1 Ee5 Ae5"));

    // Of the king's 26 neighbours, two hold White's rooks and one is beside Black's king.
    assert_eq!(destinations(&game, "Cc3").len(), 26 - 2 - 1);
    assert_eq!(letter_on(&game.after("Cb3Cb1 Ea1Eb1"), "Eb1"), Some('R'));
}

#[test]
fn armies_on_staggered_levels() {
    let game = start_sketch(
        r#"(parent: "basic", size: (8, 8, 8),
            white: (army: {"C1": "RNBQKBNR", "C2": "P"}), black: (army: {"D1": "RNBQKBNR", "D2": "P"}))"#,
    );
    assert_eq!(starting_cells(game.variant(), White, 'K'), name_set("Ce1"));
    assert_eq!(starting_cells(game.variant(), Black, 'K'), name_set("De8"));

    let black_to_move = game.after("Ca2Ca3");
    assert_eq!(destinations(&black_to_move, "Da7"), name_set("Da6 Ea7"));
}

/// A way for a pawn to leave its cell.
struct PawnStep {
    /// The step as a variant file writes it.
    vector: &'static str,
    /// Where the step takes a white pawn from Cc2.
    destination: &'static str,
}

#[test]
fn pawns_that_move_and_capture_by_any_two_of_face_edge_and_corner() {
    let face = PawnStep { vector: "(0, 1, 0)", destination: "Cc3" };
    let edge = PawnStep { vector: "(0, 1, 1)", destination: "Dc3" };
    let corner = PawnStep { vector: "(1, 1, 1)", destination: "Dd3" };

    assert_pawn_moves_and_captures(&face, &edge);
    assert_pawn_moves_and_captures(&face, &corner);
    assert_pawn_moves_and_captures(&edge, &face);
    assert_pawn_moves_and_captures(&edge, &corner);
    assert_pawn_moves_and_captures(&corner, &face);
    assert_pawn_moves_and_captures(&corner, &edge);
}

/// Gives the pawn one step to move by and another to capture by, and asserts that it uses each only for that.
#[track_caller]
fn assert_pawn_moves_and_captures(moving: &PawnStep, capturing: &PawnStep) {
    let fields = format!(
        r#"pieces: {{"P": (moves: [(steps: [{}], only: Move), (steps: [{}], only: Capture)])}}"#,
        moving.vector, capturing.vector
    );

    let all_steps_free = set_up_sketch(&fields, "White: K Aa1, P Cc2. Black: K Ee5, N Ea1.");
    assert_eq!(destinations(&all_steps_free, "Cc2"), name_set(moving.destination));

    let enemy_on_every_step =
        set_up_sketch(&fields, "White: K Aa1, P Cc2. Black: K Ee5, N Cc3, N Dc3, N Dd3.");
    assert_eq!(destinations(&enemy_on_every_step, "Cc2"), name_set(capturing.destination));
}

#[test]
fn knights_that_cannot_leap() {
    let fields = r#"pieces: {"N": (moves: [(like: "knight", blockable: true)])}"#;

    // The unicorn above the knight blocks the four leaps that start upwards, one of them to Black's king.
    let game = set_up_sketch(fields, "White: K Aa1, N Cc3, U Dc3. Black: K Ec4.");
    let all_leaps = empty_board_reach(game.variant(), 'N', "Cc3");
    let open_leaps = destinations(&game, "Cc3");
    let blocked_leaps = &all_leaps - &open_leaps;
    assert_eq!(blocked_leaps, name_set("Eb3 Ed3 Ec2 Ec4"));

    let discovered_check = game.after("Dc3Cb2");
    assert_eq!(last_check_mark(&discovered_check), Some(CheckMark::Check));

    let pinned_unicorn = set_up_sketch(fields, "White: K Ec4, U Dc3. Black: K Aa1, N Cc3.");
    assert_eq!(destinations(&pinned_unicorn, "Dc3"), name_set(""));
}

#[test]
fn the_small_and_the_large_giraffe() {
    let game = start_sketch(
        r#"(parent: "seven-board", army: {"B1": "BUSQNBU"},
            pieces: {"G": (moves: ["large giraffe"]), "S": (moves: ["small giraffe"])})"#,
    );
    assert_eq!(empty_board_reach(game.variant(), 'S', "Dd4").len(), 24);
    assert_eq!(empty_board_reach(game.variant(), 'G', "Dd4").len(), 48);
    assert_eq!(letter_on(&game.after("Bc1Bd4 Gc7Ff5"), "Ff5"), Some('G'));
}

/// These seven leapers belong together as the forms of a crystal do. There is no king, so taking all wins.
#[test]
fn the_seven_crystal_pieces() {
    let variant = custom_variant(
        r#"(size: (7, 7, 7), goal: TakeAll, pieces: {
            'R': (moves: [(leap: (1, 0, 0))]),
            'B': (moves: [(leap: (1, 1, 0))]),
            'U': (moves: [(leap: (1, 1, 1))]),
            'N': (moves: [(leap: (2, 1, 0))]),
            'Z': (moves: [(leap: (2, 1, 1))]),
            'A': (moves: [(leap: (2, 2, 1))]),
            'G': (moves: [(leap: (3, 2, 1))]),
        }, army: {"D1": "RBUNZAG"})"#,
    );
    for (letter, leap_count) in [('R', 6), ('B', 12), ('U', 8), ('N', 24), ('Z', 24), ('A', 24), ('G', 48)] {
        assert_eq!(empty_board_reach(&variant, letter, "Dd4").len(), leap_count, "{letter}");
    }

    let game = custom_game_from_position(&variant, "White: G Aa1. Black: Z Dc2.").after("Aa1Dc2");
    let win = Outcome::Win { winner: White, loser: Black, elimination: Elimination::WipedOut };
    assert_eq!(game.outcome(), Some(win));
}

/// With recruitment, a captured piece joins its captor's reserve.
#[test]
fn recruitment_from_an_ordinary_start() {
    // White takes a pawn and Black a unicorn, and each places the captured piece.
    let game = start_sketch(&raumschach_with("recruit: true")).after("Bb1Ee4 Ee5Ee4 P@Cc3 U@Ca5");
    assert_eq!(piece_count(&game), 40);
    assert_eq!(owner_on(&game, "Cc3"), White);
    assert_eq!(owner_on(&game, "Ca5"), Black);
}
