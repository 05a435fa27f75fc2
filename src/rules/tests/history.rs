//! Tests the numbers, positions and lines in the books of Ferdinand Maack (1908 and 1919), who invented
//! space chess.
//!
//! Maack names the levels α, β, γ… from the bottom, which are A, B, C… in machine form. Besides the pieces of
//! chess he has the unicorn (U), which rides through the corners of cells, and the giraffe (G), a leaper.

use std::collections::BTreeSet;

use super::helpers::{
    cell_names, custom_game_from_start, custom_variant, destinations, empty_board_reach, game_from_position,
    game_from_start, last_check_mark, legal_move_names, letter_on, name_set, parse_position, piece_count,
    starting_cells, total_reach, white_piece, with_changed_setup, won_by_mate,
};
use crate::rules::Player::{Black, White};
use crate::rules::{Cell, CheckMark, Game, Modality, Move, Position, Variant};
use crate::{fixtures, notation};

/// Each sum is the number of cells that a piece reaches on the empty board, added up over all its origins.
/// Our copy of Maack's book lacks his table of them, so most were computed separately.
#[test]
fn empty_board_sums() {
    assert_total_reach("chess", &[('R', 896), ('B', 560), ('N', 336), ('K', 420)]);
    assert_total_reach("four-board", &[('R', 576), ('B', 672), ('N', 576), ('U', 288), ('K', 936)]);
    assert_total_reach("five-board", &[('R', 1500), ('B', 1800), ('N', 1440), ('U', 800), ('K', 2072)]);
    assert_total_reach("seven-board", &[('R', 6174), ('B', 7644), ('N', 5040), ('U', 3528), ('G', 9792)]);
}

/// Asserts the [`total_reach`] of each piece, given by its letter, in a built-in variant.
#[track_caller]
fn assert_total_reach(variant_name: &str, expected_by_letter: &[(char, usize)]) {
    let variant = fixtures::variant(variant_name);
    for &(letter, expected) in expected_by_letter {
        assert_eq!(total_reach(&variant, letter), expected, "{letter} in {variant_name}");
    }
}

/// A *shell* is the cells at one distance from a cell. Riders and leapers divide each shell among them.
#[test]
fn the_pieces_share_out_the_shells_round_a_cell() {
    let seven_board = fixtures::variant("seven-board");
    for (letter, expected) in [('K', 26), ('R', 18), ('B', 36), ('U', 24), ('Q', 78), ('N', 24), ('G', 72)] {
        assert_eq!(empty_board_reach(&seven_board, letter, "Dd4").len(), expected, "{letter}");
    }

    // The space-knight, the hippogriff and the pawn
    let kogbetliantz = fixtures::variant("kogbetliantz");
    for (letter, expected) in [('N', 72), ('H', 48), ('P', 9)] {
        assert_eq!(empty_board_reach(&kogbetliantz, letter, "Dd4").len(), expected, "{letter}");
    }

    // The knight, the zebra and the antelope
    let crystal = fixtures::variant("crystal");
    for letter in ['N', 'Z', 'A'] {
        assert_eq!(empty_board_reach(&crystal, letter, "Cc3").len(), 24, "{letter}");
    }
}

/// Returns the *class* of a cell for a piece: every cell that it can reach from there in any number of moves.
///
/// A bishop has two classes, for example: the dark cells and the light cells.
fn class_of(variant: &Variant, letter: char, start: Cell) -> BTreeSet<Cell> {
    let piece = white_piece(variant, letter);
    let mut class = BTreeSet::from([start]);
    let mut unexplored = vec![start];
    while let Some(from) = unexplored.pop() {
        for to in variant.reach(piece, from, Modality::Both) {
            let is_new = class.insert(to);
            if is_new {
                unexplored.push(to);
            }
        }
    }
    class
}

/// Returns the sizes of all the classes of a piece, in the order of their first cells.
fn class_sizes(variant: &Variant, letter: char) -> Vec<usize> {
    let mut classes: Vec<BTreeSet<Cell>> = Vec::new();
    for cell in variant.board.cells() {
        let is_in_known_class = classes.iter().any(|class| class.contains(&cell));
        if !is_in_known_class {
            classes.push(class_of(variant, letter, cell));
        }
    }
    classes.iter().map(BTreeSet::len).collect()
}

#[test]
fn unicorns_bishops_and_giraffes_keep_to_their_classes() {
    let five_board = fixtures::variant("five-board");
    assert_eq!(class_sizes(&five_board, 'U'), [35, 30, 30, 30]);
    assert_eq!(class_sizes(&five_board, 'B'), [63, 62]);

    let seven_board = fixtures::variant("seven-board");
    assert_eq!(class_sizes(&seven_board, 'U'), [91, 84, 84, 84]);
    assert_eq!(class_sizes(&seven_board, 'B'), [172, 171]);
    assert_eq!(class_sizes(&seven_board, 'G'), [172, 171]);

    let corner = fixtures::cell(&five_board, "Aa1");
    let dark_cells: BTreeSet<Cell> =
        five_board.board.cells().filter(|&cell| five_board.board.is_dark(cell)).collect();
    assert_eq!(class_of(&five_board, 'B', corner), dark_cells);
}

/// Maack's "preferred" unicorn is the one whose class contains the centre, and is larger than the others.
#[test]
fn the_four_unicorns_cover_the_space_and_the_preferred_one_starts_in_the_corner() {
    let variant = fixtures::variant("five-board setup=b");
    let unicorn_class = |cell_name: &str| class_of(&variant, 'U', fixtures::cell(&variant, cell_name));

    let mut covered_cells = BTreeSet::new();
    for cell_name in starting_cells(&variant, White, 'U') {
        covered_cells.extend(unicorn_class(&cell_name));
    }
    assert_eq!(covered_cells.len(), 125);

    let centre = fixtures::cell(&variant, "Cc3");
    assert!(unicorn_class("Ae1").contains(&centre));
}

/// The balloon (L) is the rider that changes all four coordinates at once. In a cell's name, the number after
/// the underscore is the fourth coordinate.
#[test]
fn four_dimensions_give_eighty_neighbours_and_eight_colours() {
    let variant = custom_variant(
        r#"(parent: "basic", size: (4, 4, 4, 4), army: {"Aa1_1": "K", "Ab1_1": "L"},
            black: (flip: [File, Rank, Level, Stack]),
            patterns: {"queen": ["rook", "bishop", "unicorn", (ride: (1, 1, 1, 1))]},
            pieces: {"U": (moves: ["unicorn"]), "L": (name: "balloon", moves: [(ride: (1, 1, 1, 1))])})"#,
    );

    let neighbours = empty_board_reach(&variant, 'K', "Bb2_2");
    assert_eq!(neighbours.len(), 80);
    for (letter, expected) in [('R', 8), ('B', 24), ('U', 32), ('L', 16)] {
        let reached = empty_board_reach(&variant, letter, "Bb2_2");
        assert_eq!(reached.intersection(&neighbours).count(), expected, "{letter}");
    }

    // The eight "colours" are the balloon's classes.
    assert_eq!(class_sizes(&variant, 'L'), [32; 8]);

    // Along each axis, 4 + 3 + 3 = 10 ordered pairs of coordinates are at most one apart. That makes
    // 10⁴ pairs of cells, of which 256 are a cell with itself.
    assert_eq!(total_reach(&variant, 'K'), 10_000 - 256);

    let game = custom_game_from_start(&variant).after("Ab1_1Cd3_3");
    assert_eq!(cell_names(&variant, game.position().king(Black)), name_set("Dd4_4"));
    assert_eq!(letter_on(&game, "Cd3_3"), Some('L'));
}

#[test]
fn the_printed_mates_are_mates() {
    let queen_mate = game_from_position("five-board", "White: K γc3, Q βc3. Black: K αc3. Black to move.");
    assert_eq!(queen_mate.outcome(), won_by_mate(White, Black));

    let bishops_mate =
        game_from_position("five-board", "White: K γd2, B βd1, B βe1. Black: K αe1. Black to move.");
    assert_eq!(bishops_mate.outcome(), won_by_mate(White, Black));
}

/// Maack prints this ending as a win with a rook on γd1. It is a mate in three only with that rook on γd2.
#[test]
fn the_two_rook_ending_wins_only_as_corrected() {
    let five_board = fixtures::variant("five-board");
    let as_printed = parse_position(&five_board, "White: K βb3, R βd1, R γd1. Black: K αc1.");
    let as_corrected = parse_position(&five_board, "White: K βb3, R βd1, R γd2. Black: K αc1.");

    assert_eq!(moves_that_mate_within(&as_corrected, 3), name_set("Cd2Bd2"));
    assert_eq!(moves_that_mate_within(&as_corrected, 2), name_set(""));
    assert_eq!(moves_that_mate_within(&as_printed, 3), name_set(""));
}

/// Returns the names of the moves with which the player to move forces mate in at most `move_limit` moves.
fn moves_that_mate_within(position: &Position, move_limit: u32) -> BTreeSet<String> {
    let mating_moves = position.legal_moves().into_iter().filter(|&mv| forces_mate(position, mv, move_limit));
    mating_moves.map(|mv| notation::machine_text(position.variant(), mv)).collect()
}

/// Returns whether a move forces mate in at most `move_limit` moves, itself included. It tries every line.
fn forces_mate(position: &Position, mv: Move, move_limit: u32) -> bool {
    let after_move = fixtures::position_after_move(position, mv);
    let replies = after_move.legal_moves();
    if replies.is_empty() {
        return after_move.in_check(after_move.turn());
    }
    if move_limit <= 1 {
        return false;
    }

    replies.into_iter().all(|reply| {
        let after_reply = fixtures::position_after_move(&after_move, reply);
        let continuations = after_reply.legal_moves();
        continuations.into_iter().any(|continuation| forces_mate(&after_reply, continuation, move_limit - 1))
    })
}

/// The "old method" and "normal play" are Maack's names for two ways to set up and move the pawns.
#[test]
fn the_opening_lines_can_be_played() {
    let old_method = game_from_start("five-board setup=a pawns=a").after("Cc1Cc2 Ca5Ca4 Bc1Ec1");
    assert_eq!(last_check_mark(&old_method), Some(CheckMark::Check));

    let normal_play = game_from_start("five-board setup=c4 pawns=c");
    let queen_game = normal_play.clone().after("Bc1Ec1");
    assert_eq!(letter_on(&queen_game, "Ec1"), Some('Q'));

    let pawn_game = normal_play.clone().after("Bb2Bb3 Dd4Dd3");
    assert_eq!(letter_on(&pawn_game, "Dd3"), Some('P'));

    let unicorn_game = normal_play.after("Bb1Aa2 Dd5Aa2 Ba1Aa2");
    // Two of the 36 pieces have been captured.
    assert_eq!(piece_count(&unicorn_game), 36 - 2);

    // The book goes on with the bishop to εc4, which is illegal and a misprint for εe4.
    let bishop_destinations = destinations(&unicorn_game, "De5");
    assert!(bishop_destinations.contains("Ee4"));
    assert!(!bishop_destinations.contains("Ec4"));
}

/// This is the game of 24 May 1919 in Hamburg, after move 42. It was drawn, though Maack thought that Black
/// could win.
#[test]
fn the_consultation_game_was_still_open() {
    let position_text = "White: K αc2, R αa5, B αa3, U εb4, P αb2, P βe2, P δa3.
        Black: K βd4, R δa4, R εa3, P δd3, P δd4, P γc3, P εc3, P εd4.";
    let game = game_from_position("five-board", position_text);
    assert_eq!(piece_count(&game), 15);
    assert_eq!(game.outcome(), None);
}

/// Maack gives three moves of a giraffe on δd3 that each check. One is misprinted as ζa2, for ζg2.
#[test]
fn the_giraffe_of_1915_checks_as_corrected() {
    let seven_board = fixtures::variant("seven-board");
    let giraffe_reach = |from| empty_board_reach(&seven_board, 'G', from);
    assert!(giraffe_reach("Dd3").is_superset(&name_set("Eg5 Dg4 Fg2")));

    // From each of those cells the giraffe attacks the cell where the king then stands.
    assert!(giraffe_reach("Eg5").contains("Fd5"));
    assert!(giraffe_reach("Dg4").contains("Dd5"));
    assert!(giraffe_reach("Fg2").contains("Ee5"));
    assert!(!giraffe_reach("Fa2").contains("Ee5"));
}

/// Maack warns of these captures when he suggests that Black might start on the top level.
#[test]
fn on_the_diagonal_base_queens_and_bishops_can_be_taken_at_once() {
    for (player_to_move, victim_cells) in [(White, "Hc8 Hd8 Hf8"), (Black, "Ac1 Ad1 Af1")] {
        let start = game_from_start("eight-board base=diagonal");
        let game = with_changed_setup(&start, |setup| setup.turn = player_to_move);

        let mut captures = game.position().legal_moves();
        captures.retain(|&mv| game.position().captured_by(mv).is_some());
        let capture_cells = cell_names(game.variant(), captures.iter().map(|mv| mv.to()));
        assert!(capture_cells.is_superset(&name_set(victim_cells)));
    }
}

#[test]
fn a_pawn_of_1908_guards_backwards_only_once_it_has_moved() {
    let unmoved = game_from_position("eight-board", "White: K Ah1, P Be1, P Bd1. Black: K Ah8, N Ad1.");
    assert_eq!(moves_ending_on(&unmoved, "Ad1"), name_set(""));

    let moved = unmoved.after("Bd1Bd2 Ah8Ag8");
    assert_eq!(moves_ending_on(&moved, "Ad1"), name_set("Bd2Ad1"));
}

/// Returns the legal moves whose names end with the name of this cell.
fn moves_ending_on(game: &Game, cell_name: &str) -> BTreeSet<String> {
    legal_move_names(game).into_iter().filter(|name| name.ends_with(cell_name)).collect()
}
