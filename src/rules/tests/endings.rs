//! Tests how a game of two ends: check and mate, the draws, resignation and time, and games without kings.

use super::helpers::{
    cell_names, custom_game_from_position, custom_variant, drawn_by, game_from_position, game_from_start,
    kind_for_letter, last_check_mark, legal_move_names, name_set, play_quietly_to_the_end,
    plies_until_repetition, with_changed_setup, won_by_mate,
};
use crate::rules::Player::{Black, White};
use crate::rules::{CheckMark, Draw, Elimination, Game, Outcome, Player};

/// A chess position in which White mates on the back rank with a1a8.
const BACK_RANK: &str = "White: K e1, R a1. Black: K h8, P g7, P h7.";

/// The count of quiet turns at which one more draws the game by the fifty-move rule.
const ONE_TURN_BEFORE_THE_DRAW: u32 = 99;

#[test]
fn a_check_names_its_attackers_and_must_be_answered() {
    // The knight checks and uncovers the rook. Only a king's move answers a double check.
    let game = game_from_position("chess", "White: K a1, R e1, N e4. Black: K e8, Q h7.").after("e4f6");
    let checkers = game.position().checkers(Black);
    assert_eq!(last_check_mark(&game), Some(CheckMark::Check));
    assert_eq!(cell_names(game.variant(), checkers), name_set("Ae1 Af6"));
    assert_eq!(legal_move_names(&game), name_set("Ae8Ad8 Ae8Af8 Ae8Af7"));
    assert_eq!(game.outcome(), None);

    let game = game.after("e8d8");
    assert_eq!(last_check_mark(&game), None);
}

/// A *board mate* is a check to which every legal reply is a king's move to another level.
#[test]
fn board_mate_leaves_only_flight_to_another_level() {
    let after_rook_check = |position_text| game_from_position("raumschach", position_text).after("Ad3Ad5");

    let must_flee = after_rook_check("White: K Ee1, R Ae4, R Ad3. Black: K Aa5.");
    assert_eq!(legal_move_names(&must_flee), name_set("Aa5Ba5 Aa5Bb5 Aa5Ba4 Aa5Bb4"));
    assert_eq!(last_check_mark(&must_flee), Some(CheckMark::BoardMate));
    assert_eq!(must_flee.outcome(), None);

    let can_block = after_rook_check("White: K Ee1, R Ae4, R Ad3. Black: K Aa5, R Ec5.");
    assert_eq!(last_check_mark(&can_block), Some(CheckMark::Check));

    let can_stay_on_level = after_rook_check("White: K Ee1, R Ad3. Black: K Aa5.");
    assert_eq!(last_check_mark(&can_stay_on_level), Some(CheckMark::Check));
}

#[test]
fn mate_wins() {
    let back_rank_mate = game_from_position("chess", BACK_RANK).after("a1a8");
    assert_eq!(last_check_mark(&back_rank_mate), Some(CheckMark::Mate));
    assert_eq!(back_rank_mate.outcome(), won_by_mate(White, Black));
    assert_eq!(legal_move_names(&back_rank_mate), name_set(""));

    let fools_mate = game_from_start("chess").after("f2f3 e7e5 g2g4 d8h4");
    assert_eq!(fools_mate.outcome(), won_by_mate(Black, White));
}

#[test]
fn stalemate_draws() {
    let game = game_from_position("chess", "White: K e1, Q f1. Black: K h8.").after("f1f7");
    assert_eq!(last_check_mark(&game), None);
    assert_eq!(game.outcome(), drawn_by(Draw::Stalemate));
}

#[test]
fn the_third_occurrence_draws_and_leaves_the_moves_listed() {
    let round_trip = "Ab1Aa3 Ed5Ee3 Aa3Ab1 Ee3Ed5";
    assert_eq!(plies_until_repetition(game_from_start("raumschach"), round_trip), 8);

    let game = game_from_start("raumschach").after(round_trip).after(round_trip);
    assert_eq!(game.outcome(), drawn_by(Draw::Repetition));

    // The position is the starting one, and still has the reference count of two-move sequences.
    let mut drawn_position = game.position().clone();
    assert_eq!(drawn_position.perft(2), 3615);
}

#[test]
fn a_repetition_needs_the_same_player_to_move() {
    let game = game_from_position("chess", "White: K a1, P d4. Black: K h8, P d5.");
    // White takes three moves to come back and Black two, so the start recurs after 12 plies.
    let triangulation = "a1b1 h8g8 b1b2 g8h8 b2a1 h8g8 a1b1 g8h8 b1b2 h8g8 b2a1 g8h8";
    assert_eq!(plies_until_repetition(game, triangulation), 24);
}

#[test]
fn a_lost_castling_right_makes_a_new_position() {
    // The start had the right, so the first position to recur is the one after White's move.
    let can_castle = game_from_position("chess", "White: K e1, R h1. Black: K e8.");
    assert_eq!(plies_until_repetition(can_castle, "h1h2 e8d8 h2h1 d8e8"), 9);

    // With no rook to castle with, a king that has moved is the same as one that has not.
    let cannot_castle = game_from_position("chess", "White: K e1, R h2. Black: K e8.");
    assert_eq!(plies_until_repetition(cannot_castle, "e1d1 e8d8 d1e1 d8e8"), 8);
}

#[test]
fn only_a_playable_en_passant_makes_a_new_position() {
    // If Black can take en passant, the position after the double step never recurs, which costs a ply.
    let plies_after_double_step = |position_text| {
        let game = game_from_position("chess", position_text).after("e2e4");
        plies_until_repetition(game, "d8c8 a1b1 c8d8 b1a1")
    };
    assert_eq!(plies_after_double_step("White: K a1, P e2. Black: K d8, P d4."), 9);
    assert_eq!(plies_after_double_step("White: K a1, P e2. Black: K d8, P h5."), 8);
    assert_eq!(
        plies_after_double_step("White: K a1, R d1, P e2. Black: K d8, P d4."),
        8,
        "the pawn is pinned"
    );
}

#[test]
fn pawns_that_go_up_and_down_can_repeat_a_position() {
    let game = game_from_start("five-board setup=a pawns=a");
    assert_eq!(plies_until_repetition(game, "Ca1Da1 Ca5Ba5 Da1Ca1 Ba5Ca5"), 8);
}

#[test]
fn pieces_that_are_captured_and_placed_again_can_repeat_a_position() {
    let position_text = "White: K Aa1, R Cc1, N Ba4. Black: K Ee5, R Ba5, N Cc2.";
    let game = game_from_position("tabula-rasa recruit=on", position_text);
    // Each rook takes a knight and goes back, and each player places the knight where their own stood.
    let round_trip = "Cc1Cc2 Ba5Ba4 Cc2Cc1 Ba4Ba5 N@Ba4 N@Cc2";
    assert_eq!(plies_until_repetition(game, round_trip), 12);
}

#[test]
fn only_the_line_that_leads_to_a_position_counts_towards_its_repetition() {
    let knights_out = "g1f3 g8f6";
    let knights_back = "f3g1 f6g8";
    let mut game = game_from_start("chess").after(knights_out).after(knights_back);
    let second_occurrence = game.current();

    // A variation brings the start about once more, but only for the second time in its own line.
    game.go_to(Game::ROOT);
    game = game.after("b1c3 b8c6 c3b1 c6b8");
    assert_eq!(game.outcome(), None);

    game.go_to(second_occurrence);
    game = game.after(knights_out).after(knights_back);
    assert_eq!(game.outcome(), drawn_by(Draw::Repetition));
}

#[test]
fn fifty_quiet_moves_each_draw() {
    let mut game = game_from_position("raumschach", "White: K Aa1, R Ac1. Black: K Ee5, R Ec5.");
    let plies = play_quietly_to_the_end(&mut game);
    assert_eq!(plies, 100);
    assert_eq!(game.outcome(), drawn_by(Draw::FiftyMoves));
    assert!(!game.position().legal_moves().is_empty());
}

#[test]
fn a_capture_a_pawn_move_or_a_placement_restarts_the_count() {
    let game = game_from_position("tabula-rasa", "White: K Aa1, R Ac1, P Ae2. Black: K Ee5, N Ac4.");
    let rook = kind_for_letter(game.variant(), 'R');
    let nearly_drawn = with_changed_setup(&game, |setup| {
        setup.quiet_turns = ONE_TURN_BEFORE_THE_DRAW;
        setup.reserves.push((White, rook));
    });

    let after_quiet_move = nearly_drawn.clone().after("Ac1Ac2");
    assert_eq!(after_quiet_move.outcome(), drawn_by(Draw::FiftyMoves));

    for move_text in ["Ac1Ac4", "Ae2Ae3", "R@Cc3"] {
        let game = nearly_drawn.clone().after(move_text);
        assert_eq!(game.outcome(), None, "{move_text}");
        assert_eq!(game.position().to_setup().quiet_turns, 0, "{move_text}");
    }
}

#[test]
fn mate_comes_before_the_fifty_moves() {
    let game = game_from_position("chess", BACK_RANK);
    let nearly_drawn = with_changed_setup(&game, |setup| setup.quiet_turns = ONE_TURN_BEFORE_THE_DRAW);
    assert_eq!(nearly_drawn.clone().after("a1a7").outcome(), drawn_by(Draw::FiftyMoves));
    assert_eq!(nearly_drawn.after("a1a8").outcome(), won_by_mate(White, Black));
}

#[test]
fn bare_kings_draw_only_with_nothing_in_reserve() {
    let position_text = "White: K Aa1. Black: K Ee5, N Ab2.";
    let game = game_from_position("raumschach", position_text);
    assert_eq!(game.outcome(), None);
    assert_eq!(game.after("Aa1Ab2").outcome(), drawn_by(Draw::BareKings));

    let knight_in_reserve = game_from_position("tabula-rasa recruit=on", position_text).after("Aa1Ab2");
    assert_eq!(knight_in_reserve.outcome(), None);

    let armies_in_reserve = game_from_start("tabula-rasa").after("K@Aa1 K@Ee5");
    assert_eq!(armies_in_reserve.outcome(), None);
}

#[test]
fn resignation_and_time_lose_in_or_out_of_turn() {
    assert_retiring_loses(White, Elimination::Resigned);
    assert_retiring_loses(Black, Elimination::OutOfTime);
}

/// Takes `loser` out of a new game, and asserts that the opponent has won and that nothing can follow.
fn assert_retiring_loses(loser: Player, elimination: Elimination) {
    let winner = if loser == White { Black } else { White };
    let mut game = game_from_start("raumschach");
    game.retire(loser, elimination).unwrap();
    assert_eq!(game.outcome(), Some(Outcome::Win { winner, loser, elimination }));

    assert_eq!(game.retire(winner, elimination), None);
    assert_eq!(game.agree_draw(), None);
}

#[test]
fn a_draw_can_be_agreed_and_taken_back() {
    let mut game = game_from_start("raumschach");
    game.agree_draw().unwrap();
    assert_eq!(game.outcome(), drawn_by(Draw::Agreement));

    game.take_back();
    assert_eq!(game.outcome(), None);
}

#[test]
fn without_kings_the_last_capture_wins() {
    let game = game_from_position("crystal", "White: R Aa1, R Ee5. Black: R Aa2, R Ab3.").after("Aa1Aa2");
    assert_eq!(last_check_mark(&game), None);
    assert_eq!(game.outcome(), None);

    let game = game.after("Ab3Ab2 Aa2Ab2");
    let win = Outcome::Win { winner: White, loser: Black, elimination: Elimination::WipedOut };
    assert_eq!(game.outcome(), Some(win));
}

#[test]
fn without_kings_a_side_that_cannot_move_is_stalemated() {
    let immobile_zebras = custom_variant(r#"(parent: "crystal", pieces: {"Z": (moves: [])})"#);
    let game = custom_game_from_position(&immobile_zebras, "White: R Aa1. Black: Z Ee5.").after("Aa1Aa2");
    assert_eq!(game.outcome(), drawn_by(Draw::Stalemate));
}
