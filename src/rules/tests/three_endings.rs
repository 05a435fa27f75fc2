//! Tests turns and endings with three players.
//!
//! White has the files a to h, Black i to p, and Red q to x. Play goes clockwise unless a test says
//! otherwise: White, Red, Black. To *retire* is to resign or to run out of time.

use super::helpers::{
    custom_game_from_position, custom_variant, destinations, drawn_by, game_from_position, game_from_start,
    last_check_mark, legal_move_names, letter_on, name_set, parse_position, piece_count,
    play_quietly_to_the_end, plies_until_repetition, with_changed_setup, won_by_mate,
};
use crate::rules::Player::{Black, Red, White};
use crate::rules::{CheckMark, Draw, Elimination, Game, Outcome, Player};

/// The variant in which the first player to mate, or to take a king, wins.
const FIRST_MATE: &str = "three-standard";

/// The variant in which a mated player goes out, and the other two play on.
const LAST_STANDING: &str = "three-standard ending=last-standing";

/// [`FIRST_MATE`] with the order White, Black, Red.
const FIRST_MATE_ANTICLOCKWISE: &str = "three-standard order=anticlockwise";

/// [`LAST_STANDING`] with the order White, Black, Red.
const LAST_STANDING_ANTICLOCKWISE: &str = "three-standard ending=last-standing order=anticlockwise";

/// A position in which White can give a back-rank mate to either opponent.
///
/// The d-file runs on into Red's u-file, so d1u1 mates Red. The e-file runs on into Black's l-file, so e1l1
/// leaves Black without a move. But Red plays before Black, and Red's knight on m3 can take on l1.
const BACK_RANKS: &str =
    "White: K a1, R d1, R e1. Black: K i1, P i2, P j2, P p2. Red: K x1, P w2, P x2, N m3.";

/// A position in which Red's knight on l1 stands between White's rook and Black's king, and Red is to move.
const SCREENED: &str = "White: K a1, R p1. Black: K i1, P i2, P j2, N c4. Red: K x1, N l1. Red to move.";

/// A position in which White's queen leaves Red's king no move, but gives no check.
const RED_IS_STUCK: &str = "White: K a1, Q v2. Black: K i1. Red: K x1.";

/// Returns the players who are out and why, in the order in which they went.
fn eliminations(game: &Game) -> Vec<(Player, Elimination)> {
    game.position().eliminations().collect()
}

/// Asserts that the game is not over, and that this player is to move.
#[track_caller]
fn assert_to_move(game: &Game, player: Player) {
    assert_eq!(game.position().turn(), player);
    assert_eq!(game.outcome(), None);
}

#[test]
fn the_order_is_clockwise_unless_chosen_otherwise() {
    let clockwise = game_from_start(FIRST_MATE).after("e2e3 u2u3 m2m3");
    assert_eq!(clockwise.position().turn(), White);
    assert_eq!(clockwise.position().round(), 2);

    let anticlockwise = game_from_start(FIRST_MATE_ANTICLOCKWISE).after("e2e3 m2m3 u2u3");
    assert_eq!(anticlockwise.position().turn(), White);
    assert_eq!(anticlockwise.position().round(), 2);
}

#[test]
fn a_move_may_not_leave_the_king_to_either_opponent() {
    let game = game_from_position(FIRST_MATE, "White: K b1. Black: K i1, R c4. Red: K q1, R a4.");
    assert_eq!(legal_move_names(&game), name_set("b1b2"));
}

#[test]
fn the_first_mate_ends_the_game() {
    let game = game_from_position(FIRST_MATE, BACK_RANKS).after("d1u1");
    assert_eq!(last_check_mark(&game), Some(CheckMark::Mate));
    assert_eq!(game.outcome(), won_by_mate(White, Red));
    assert_eq!(legal_move_names(&game), name_set(""));
}

#[test]
fn a_player_is_judged_only_on_his_own_turn() {
    let game = game_from_position(FIRST_MATE, BACK_RANKS).after("e1l1");
    assert_eq!(last_check_mark(&game), Some(CheckMark::Check));
    assert_to_move(&game, Red);

    // Red does not help, and so Black is mated.
    assert_eq!(game.after("x2x3").outcome(), won_by_mate(White, Black));
}

#[test]
fn the_player_in_between_may_rescue_him() {
    for variant_name in [FIRST_MATE, LAST_STANDING] {
        // Red takes the rook that would have mated Black.
        let game = game_from_position(variant_name, BACK_RANKS).after("e1l1 m3l1");
        assert_to_move(&game, Black);
        assert_eq!(eliminations(&game), []);
    }
}

#[test]
fn the_player_in_between_may_finish_him_but_the_attacker_wins() {
    let game = game_from_position(FIRST_MATE, "White: K a1, R e1. Black: K i1, P i2. Red: K x1, R q1.")
        .after("e1l1");

    // White's check leaves Black one flight cell, j2, unless Red's rook guards that from p2.
    let flight_left_open = game.clone().after("q1q2");
    assert_eq!(legal_move_names(&flight_left_open), name_set("i1j2"));

    let flight_guarded = game.after("q1p2");
    assert_eq!(flight_guarded.outcome(), won_by_mate(White, Black));
}

#[test]
fn the_player_in_between_wins_if_he_alone_then_attacks() {
    let game = game_from_position(FIRST_MATE, "White: K a1, R e1. Black: K i1, P i2, P j2. Red: K x1, R p1.");
    // Red's rook takes White's, and gives the same check.
    assert_eq!(game.after("e1l1 p1l1").outcome(), won_by_mate(Red, Black));
}

#[test]
fn of_two_attackers_the_one_who_would_move_next_wins() {
    let double_check = "White: K a1, R l1. Black: K i1, P i2, P j2. Red: K x1, N k2. Black to move.";

    let clockwise = game_from_position(FIRST_MATE, double_check);
    assert_eq!(clockwise.outcome(), won_by_mate(White, Black));

    let anticlockwise = game_from_position(FIRST_MATE_ANTICLOCKWISE, double_check);
    assert_eq!(anticlockwise.outcome(), won_by_mate(Red, Black));
}

#[test]
fn a_mate_uncovered_by_a_third_party_is_the_attackers() {
    let first_mate = game_from_position(FIRST_MATE, SCREENED).after("l1m3");
    assert_eq!(first_mate.outcome(), won_by_mate(White, Black));

    let last_standing = game_from_position(LAST_STANDING, SCREENED).after("l1m3");
    assert_eq!(eliminations(&last_standing), [(Black, Elimination::Mated { by: White })]);
}

#[test]
fn an_uncovered_king_may_be_taken() {
    // Red uncovers Black's king. In the anticlockwise order White moves before Black can answer.
    let uncover_and_take = "l1m3 p1i1";
    let elimination = Elimination::KingTaken { by: White };

    let first_mate = game_from_position(FIRST_MATE_ANTICLOCKWISE, SCREENED).after(uncover_and_take);
    assert_eq!(first_mate.outcome(), Some(Outcome::Win { winner: White, loser: Black, elimination }));
    assert_eq!(legal_move_names(&first_mate), name_set(""));

    let last_standing = game_from_position(LAST_STANDING_ANTICLOCKWISE, SCREENED).after(uncover_and_take);
    assert_to_move(&last_standing, Red);
    assert_eq!(eliminations(&last_standing), [(Black, elimination)]);
}

#[test]
fn the_victims_pieces_still_count_against_taking_his_king() {
    for variant_name in [FIRST_MATE, LAST_STANDING] {
        // White's rook attacks Black's king, but may not take it while Black's knight gives check.
        let game = game_from_position(variant_name, "White: K a1, R p1. Black: K i1, N c2. Red: K x1.");
        assert_eq!(destinations(&game, "p1"), name_set(""));
    }
}

#[test]
fn under_first_mate_a_stalemate_draws() {
    let game = game_from_position(FIRST_MATE, RED_IS_STUCK).after("a1b1");
    assert_eq!(game.outcome(), drawn_by(Draw::Stalemate));
}

#[test]
fn a_mated_player_goes_out_without_a_move_and_the_last_one_wins() {
    let game = game_from_position(LAST_STANDING, BACK_RANKS).after("d1u1");
    assert_eq!(last_check_mark(&game), Some(CheckMark::Mate));
    assert_to_move(&game, Black);

    // Red's king leaves the board, and Red's other pieces stay.
    assert_eq!(letter_on(&game, "x1"), None);
    assert_eq!(letter_on(&game, "x2"), Some('P'));
    assert_eq!(letter_on(&game, "m3"), Some('N'));

    let game = game.after("p2p3 e1l1");
    let mated_by_white = Elimination::Mated { by: White };
    assert_eq!(game.outcome(), won_by_mate(White, Black));
    assert_eq!(game.current_line().len(), 3, "going out is not recorded as a move");
    assert_eq!(eliminations(&game), [(Red, mated_by_white), (Black, mated_by_white)]);
    assert_eq!(legal_move_names(&game), name_set(""));
}

#[test]
fn the_pieces_of_a_player_who_is_out_block_and_may_be_taken_but_attack_nothing() {
    let mut game =
        game_from_position(LAST_STANDING, "White: K a1, R h1. Black: K p1. Red: K x1, R b2, N h3.");
    assert_eq!(destinations(&game, "a1"), name_set("b2"));

    game.retire(Red, Elimination::Resigned).unwrap();
    assert_eq!(destinations(&game, "a1"), name_set("a2 b1 b2"));
    assert_eq!(destinations(&game, "h1"), name_set("h2 h3 b1 c1 d1 e1 f1 g1"));
}

#[test]
fn a_stalemated_player_skips_until_he_has_a_move() {
    let game = game_from_position(LAST_STANDING, RED_IS_STUCK).after("a1b1");
    assert_to_move(&game, Black);
    assert_eq!(eliminations(&game), []);
    assert_eq!(game.current_line().len(), 1, "skipping is not recorded as a move");

    let queen_has_left = game.after("i1j1 v2q2");
    assert_to_move(&queen_has_left, Red);
}

#[test]
fn a_stalemate_draws_when_two_are_left() {
    let mut game = game_from_position(LAST_STANDING, RED_IS_STUCK);
    game.retire(Black, Elimination::Resigned).unwrap();
    assert_eq!(game.after("a1b1").outcome(), drawn_by(Draw::Stalemate));
}

#[test]
fn three_stalemates_draw_and_let_no_round_pass() {
    let immobile_kings =
        custom_variant(r#"(parent: "three-standard", ending: LastStanding, pieces: {"K": (moves: [])})"#);
    let position = parse_position(&immobile_kings, "White: K a1. Black: K i1. Red: K x1.");
    assert_eq!(position.outcome(), drawn_by(Draw::Stalemate));
    assert_eq!(position.turn(), White);
    assert_eq!(position.round(), 1);
}

/// Calls `check` with the variant for each ending, once for resigning and once for running out of time.
fn for_each_ending_and_retirement(check: impl Fn(&str, Elimination)) {
    for variant_name in [FIRST_MATE, LAST_STANDING] {
        for elimination in [Elimination::Resigned, Elimination::OutOfTime] {
            check(variant_name, elimination);
        }
    }
}

#[test]
fn retiring_in_turn_passes_the_turn_on() {
    for_each_ending_and_retirement(|variant_name, elimination| {
        let mut game = game_from_start(variant_name);
        game.retire(White, elimination).unwrap();
        assert_to_move(&game, Red);
        assert_eq!(eliminations(&game), [(White, elimination)]);

        // Of the 48 pieces, only White's king leaves the board.
        assert_eq!(letter_on(&game, "e1"), None);
        assert_eq!(piece_count(&game), 47);

        let game = game.after("u2u3 m2m3");
        assert_to_move(&game, Red);
        assert_eq!(game.position().round(), 2);
    });
}

#[test]
fn retiring_out_of_turn_leaves_the_turn_alone() {
    for_each_ending_and_retirement(|variant_name, elimination| {
        for (retiring_player, round_of_the_others) in [(Red, "e2e3 m2m3"), (Black, "e2e3 u2u3")] {
            let mut game = game_from_start(variant_name);
            game.retire(retiring_player, elimination).unwrap();
            assert_to_move(&game, White);
            assert_eq!(game.position().king(retiring_player), None);
            assert_eq!(game.retire(retiring_player, elimination), None, "no player retires twice");

            assert_to_move(&game.after(round_of_the_others), White);
        }
    });
}

#[test]
fn the_second_to_retire_leaves_a_winner() {
    for_each_ending_and_retirement(|variant_name, elimination| {
        for (loser, winner) in [(White, Black), (Black, White)] {
            let mut game = game_from_start(variant_name);
            game.retire(Red, elimination).unwrap();
            game.retire(loser, elimination).unwrap();
            assert_eq!(game.outcome(), Some(Outcome::Win { winner, loser, elimination }));
            assert_eq!(legal_move_names(&game), name_set(""));
            assert_eq!(game.retire(winner, elimination), None);
        }
    });
}

#[test]
fn after_one_retires_the_others_play_on_to_mate() {
    for_each_ending_and_retirement(|variant_name, elimination| {
        let mut game = game_from_position(variant_name, BACK_RANKS).after("e1l1");
        // Red could have rescued Black.
        game.retire(Red, elimination).unwrap();
        assert_eq!(game.outcome(), won_by_mate(White, Black));
    });
}

#[test]
fn a_check_lapses_when_the_attacker_retires() {
    for_each_ending_and_retirement(|variant_name, elimination| {
        let mut game = game_from_position(variant_name, BACK_RANKS).after("e1l1");
        game.retire(White, elimination).unwrap();

        let game = game.after("x2x3");
        assert_to_move(&game, Black);
        assert!(!game.position().in_check(Black));
    });
}

#[test]
fn the_third_occurrence_draws() {
    // Each line of moves returns to its start, so playing it twice gives the third occurrence.
    let three_playing = game_from_start(FIRST_MATE);
    assert_eq!(plies_until_repetition(three_playing, "b1c3 r1s3 j1k3 c3b1 s3r1 k3j1"), 12);

    let mut red_is_out = game_from_start(FIRST_MATE);
    red_is_out.retire(Red, Elimination::Resigned).unwrap();
    assert_eq!(plies_until_repetition(red_is_out, "b1c3 j1k3 c3b1 k3j1"), 8);

    let red_skips = game_from_position(LAST_STANDING, RED_IS_STUCK);
    assert_eq!(plies_until_repetition(red_skips, "a1b1 i1j1 b1a1 j1i1"), 8);
}

#[test]
fn fifty_rounds_draw_however_many_still_play() {
    // Fifty rounds are 150 plies among three players, and 100 between two.
    let start = game_from_position(FIRST_MATE, "White: K a1, N b1. Black: K i1, N j1. Red: K q1, N r1.");

    let mut three_playing = start.clone();
    let plies = play_quietly_to_the_end(&mut three_playing);
    assert_eq!(plies, 150);
    assert_eq!(three_playing.outcome(), drawn_by(Draw::FiftyMoves));

    for retiring_player in [White, Red, Black] {
        let mut two_playing = start.clone();
        two_playing.retire(retiring_player, Elimination::Resigned).unwrap();
        let plies = play_quietly_to_the_end(&mut two_playing);
        assert_eq!(plies, 100, "without {retiring_player:?}");
        assert_eq!(two_playing.outcome(), drawn_by(Draw::FiftyMoves), "without {retiring_player:?}");
    }
}

#[test]
fn mate_comes_before_the_fifty_rounds() {
    let game = game_from_position(FIRST_MATE, BACK_RANKS);
    // Fifty rounds are 150 turns.
    let nearly_drawn = with_changed_setup(&game, |setup| setup.quiet_turns = 149);
    assert_eq!(nearly_drawn.after("d1u1").outcome(), won_by_mate(White, Red));
}

#[test]
fn bare_kings_draw_whatever_a_player_who_is_out_has_left() {
    let mut game = game_from_position(FIRST_MATE, "White: K a1. Black: K i1. Red: K x1, N b2.");
    let knight_taken = game.clone().after("a1b2");
    assert_eq!(knight_taken.outcome(), drawn_by(Draw::BareKings));

    game.retire(Red, Elimination::Resigned).unwrap();
    assert_eq!(game.outcome(), drawn_by(Draw::BareKings));
}

#[test]
fn without_kings_a_player_goes_out_with_his_last_piece() {
    let variant = custom_variant(
        r#"(parent: "three-standard", goal: TakeAll, ending: LastStanding, castling: None,
            pieces: {"K": None}, army: {"1": "R"}, options: {"ending": None})"#,
    );
    let game = custom_game_from_position(&variant, "White: R a1. Black: P i2. Red: R h1.").after("a1h1");
    assert_to_move(&game, Black);
    assert_eq!(eliminations(&game), [(Red, Elimination::WipedOut)]);

    let game = game.after("i2i3 h1i3");
    let win = Outcome::Win { winner: White, loser: Black, elimination: Elimination::WipedOut };
    assert_eq!(game.outcome(), Some(win));
}

#[test]
fn a_move_is_marked_only_for_a_check_that_it_gives() {
    // Black's rook checks Red along the d-file, and White moves before Red does.
    let game = game_from_position(FIRST_MATE, "White: K e1, R q2, P a2. Black: K m1, R d3. Red: K u1.");

    let after_quiet_move = game.clone().after("a2a3");
    assert_eq!(last_check_mark(&after_quiet_move), None);

    let after_own_check = game.after("q2q1");
    assert_eq!(last_check_mark(&after_own_check), Some(CheckMark::Check));
}
