//! Tests what happens when a player's time runs out ("the flag falls").
//!
//! The player loses only if the opponent could still mate by some series of legal moves. Otherwise the
//! game is drawn. This is article 6.9 of FIDE's laws, and of Meder's rules for Tri-Dimensional Chess.

use std::sync::Arc;

use super::helpers::{
    custom_game_from_start, custom_variant, drawn_by, game_from_position, game_from_start, kind_for_letter,
    with_changed_setup,
};
use crate::fixtures::{self, SeededRng};
use crate::notation::write_position;
use crate::rules::Player::{Black, Red, White};
use crate::rules::{
    Cell, Draw, Elimination, Game, Goal, Outcome, Piece, Position, Setup, Variant, built_in_variants,
};

/// Lets White's flag fall in a copy of the game. Returns `true` if Black wins, and `false` if the game is
/// drawn. Any other outcome fails the test.
#[track_caller]
fn black_wins_on_time(game: &Game) -> bool {
    let mut game = game.clone();
    game.retire(White, Elimination::OutOfTime).unwrap();
    assert!(game.is_closed());

    if game.outcome() == drawn_by(Draw::OutOfTime { flagged: White, opponent: Black }) {
        return false;
    }
    let win = Outcome::Win { winner: Black, loser: White, elimination: Elimination::OutOfTime };
    assert_eq!(game.outcome(), Some(win));
    true
}

/// The pieces that each side has in a game of chess, besides the kings on e1 and e8.
struct Material {
    white: &'static str,
    black: &'static str,
}

impl Material {
    /// Writes the whole position, with the kings.
    fn position_text(&self) -> String {
        format!("White Ke1 {} Black Ke8 {}", self.white, self.black)
    }
}

/// A lone minor piece can mate only a king that is hemmed in by a piece of its own side, and only if that
/// piece cannot parry the check. The expected values are those of python-chess's `has_insufficient_material`.
#[test]
fn in_chess_a_minor_piece_needs_a_blocker_that_cannot_parry() {
    // For the bishops: c1, a3, f8 and h6 are dark squares, and f1 and c8 are light.
    let black_cannot_mate = [
        Material { white: "Qd1 Ra1 Pa2", black: "" },
        Material { white: "", black: "Nb8" },
        Material { white: "", black: "Bc8" },
        Material { white: "", black: "Bf8 Bh6" },
        Material { white: "Qd1", black: "Nb8" },
        Material { white: "Qd1 Qa1 Qb1", black: "Nb8" },
        Material { white: "Ra1 Qd1", black: "Bc8" },
        Material { white: "Bc1", black: "Bf8" },
        Material { white: "Bc1 Ra1 Rb1 Qd1", black: "Bf8 Bh6" },
    ];
    for material in black_cannot_mate {
        let position_text = material.position_text();
        assert!(!black_wins_on_time(&game_from_position("chess", &position_text)), "{position_text}");
    }

    let black_could_mate = [
        Material { white: "", black: "Pa7" },
        Material { white: "", black: "Rb8" },
        Material { white: "", black: "Qd8" },
        Material { white: "", black: "Nb8 Ng8" },
        Material { white: "", black: "Bc8 Bf8" },
        Material { white: "", black: "Bc8 Ng8" },
        Material { white: "Ra1", black: "Nb8" },
        Material { white: "Bc1", black: "Nb8" },
        Material { white: "Nb1", black: "Nb8" },
        Material { white: "Pa2", black: "Nb8" },
        Material { white: "Bf1", black: "Bf8" },
        Material { white: "Nb1", black: "Bf8" },
        Material { white: "Pa2", black: "Bf8" },
    ];
    for material in black_could_mate {
        let position_text = material.position_text();
        assert!(black_wins_on_time(&game_from_position("chess", &position_text)), "{position_text}");
    }
}

#[test]
fn a_bare_king_wins_on_time_on_no_board_and_a_whole_army_on_every_one() {
    for variant in built_in_variants() {
        if variant.players().len() > 2 || variant.game_rules.goal != Goal::Mate {
            continue;
        }
        let whole_armies = custom_game_from_start(variant);
        assert!(black_wins_on_time(&whole_armies), "{}", variant.id());

        let is_kept = |owner, kind| owner == White || Some(kind) == variant.king();
        let bare_black_king = with_changed_setup(&whole_armies, |setup| {
            setup.pieces.retain(|(_, piece)| is_kept(piece.owner, piece.kind));
            setup.reserves.retain(|&(owner, kind)| is_kept(owner, kind));
        });
        assert!(!black_wins_on_time(&bare_black_king), "{}", variant.id());
    }
}

#[test]
fn a_king_in_the_cube_has_more_flights_than_a_unicorn_can_take() {
    let with_unicorn = game_from_position("raumschach", "White: K Aa1. Black: K Ee5, U Ee4.");
    assert!(!black_wins_on_time(&with_unicorn));

    let with_queen = game_from_position("raumschach", "White: K Aa1. Black: K Ee5, Q Ee4.");
    assert!(black_wins_on_time(&with_queen));
}

#[test]
fn reserves_recruits_and_other_goals_count() {
    let bare_black_king = "White: K Aa1, Q Aa2. Black: K Cc3.";
    let queen_in_reserve =
        game_from_position("tabula-rasa", &format!("{bare_black_king} Black in reserve: Q."));
    assert!(black_wins_on_time(&queen_in_reserve));

    let empty_reserve = game_from_position("tabula-rasa", bare_black_king);
    assert!(!black_wins_on_time(&empty_reserve));

    // Black's king may take the queen, which Black can then place as their own.
    let with_recruitment = game_from_position("tabula-rasa recruit=on", bare_black_king);
    assert!(black_wins_on_time(&with_recruitment));

    // With the option `compulsion`, captures are forced and a king can be taken, so a lone king can win.
    let with_compulsion =
        game_from_position("parton-cubic compulsion=on", "White: K Aa1, Q Aa2. Black: K Ee4.");
    assert!(black_wins_on_time(&with_compulsion));
}

#[test]
fn of_three_players_the_last_two_draw_and_both_stay_in() {
    let start = game_from_start("three-standard");
    let king = start.variant().king();
    let mut game = with_changed_setup(&start, |setup| {
        setup.pieces.retain(|(_, piece)| piece.owner != Black || Some(piece.kind) == king);
    });
    game.retire(Red, Elimination::Resigned).unwrap();
    assert!(!black_wins_on_time(&game));

    // White must still be in when the position is rebuilt by going through the game again.
    let flag_fall = game.retire(White, Elimination::OutOfTime).unwrap();
    game.go_to(Game::ROOT);
    game.go_to(flag_fall);
    let players_in: Vec<_> = game.position().remaining_players().collect();
    assert_eq!(players_in, [White, Black]);
}

/// On boards so small that little can mate, random play finds the mates, and none may have been ruled out.
#[test]
fn no_player_who_goes_on_to_mate_was_said_to_be_unable() {
    let setups_per_board = 300;
    let mut rng = SeededRng::new(69);
    let mut mate_count = 0;
    let mut draw_count = 0;

    for (size, king_cell) in
        [("(3, 3, 1)", "a1"), ("(4, 3, 1)", "a1"), ("(2, 5, 1)", "a1"), ("(2, 3, 2)", "Aa1")]
    {
        let variant =
            custom_variant(&format!(r#"(parent: "basic", size: {size}, army: {{"{king_cell}": "K"}})"#));
        for _ in 0..setups_per_board {
            let Ok(start) = random_setup(&variant, &mut rng).check(&variant) else {
                continue;
            };
            let could_black_win = start.could_beat(Black, White);
            if !could_black_win {
                draw_count += 1;
            }

            let mates_found = count_black_mates_in_random_game(&start, &mut rng);
            if mates_found > 0 {
                assert!(could_black_win, "{size}: {}", write_position(&start));
            }
            mate_count += mates_found;
        }
    }

    // The test proves little unless both verdicts are common.
    assert!(mate_count > 50, "only {mate_count} mates");
    assert!(draw_count > 50, "only {draw_count} draws");
}

/// Returns the variant's start with one to three random pieces added. It need not be playable.
fn random_setup(variant: &Arc<Variant>, rng: &mut SeededRng) -> Setup {
    let cells: Vec<Cell> = variant.board.cells().collect();
    let mut setup = Position::start(variant).to_setup();

    let added_count = 1 + rng.below(3);
    for _ in 0..added_count {
        let owner = rng.pick(&[White, Black]);
        let letter = rng.pick(&['N', 'B', 'R', 'Q']);
        let cell = rng.pick(&cells);
        setup.pieces.push((cell, Piece::new(owner, kind_for_letter(variant, letter))));
    }
    setup
}

/// Plays a short random game, and counts the legal moves along the way that would have won it for Black.
fn count_black_mates_in_random_game(start: &Position, rng: &mut SeededRng) -> usize {
    let max_plies = 30;
    let mut position = start.clone();
    let mut mate_count = 0;
    for _ in 0..max_plies {
        let moves = position.legal_moves();
        if moves.is_empty() {
            break;
        }
        for &mv in &moves {
            let outcome = fixtures::position_after_move(&position, mv).outcome();
            if matches!(outcome, Some(Outcome::Win { winner: Black, .. })) {
                mate_count += 1;
            }
        }
        position.play_unchecked(rng.pick(&moves));
    }
    mate_count
}
