//! The engine finds mates and draws, with two players and with three.
//!
//! A *key* is a first move that forces mate, as the exact solver finds it.

use std::sync::atomic::AtomicBool;

use super::helpers::{
    after_moves, analyse, assert_playable, best_move_text, depth_limit, game_from_position, new_game,
    node_limit, random_position,
};
use crate::engine::solver::{self, ProblemKind, Stipulation};
use crate::engine::{Analysis, Limits, Prng, Score, SkillLevel};
use crate::fixtures::{self, variant};
use crate::notation::{read_move, write_position};
use crate::rules::{Game, Outcome, Player, Position, Setup};

/// A test on random positions proves something only if at least this many of them hold a mate.
const MIN_MATES: usize = 5;

fn announces_mate_within_two(analysis: &Analysis) -> bool {
    matches!(analysis.score(), Score::Mates(1 | 2))
}

#[test]
fn maacks_two_rooks_mate_in_three() {
    // This problem is by Ferdinand Maack, who invented Raumschach.
    let game = game_from_position("five-board", "White: K βb3, R βd1, R γd2. Black: K αc1.");
    assert_eq!(best_move_text(&game, node_limit(100_000)), "Cd2Bd2");
    assert_eq!(analyse(&game, node_limit(100_000)).score(), Score::Mates(3));

    let after_key = after_moves(game, "Cd2Bd2");
    assert_eq!(analyse(&after_key, node_limit(100_000)).score(), Score::Mated(2));
}

#[test]
fn short_mates_agree_with_the_exact_solver() {
    let variant = variant("raumschach");
    let never_stop = AtomicBool::new(false);
    let mut prng = Prng(3);
    let mut mate_count = 0;
    for _ in 0..60 {
        let position = random_position(&variant, &["KQRBN", "KRNP"], &mut prng);
        let mate_in_two = Stipulation { kind: ProblemKind::Mate, moves: 2 };
        let keys = solver::solve(&position, mate_in_two, &never_stop, |_, _| {}).unwrap().keys;
        let has_mate = !keys.is_empty();

        // Where there is no mate to find, a short search keeps the test quick.
        let nodes = if has_mate { 200_000 } else { 2000 };
        let analysis = analyse(&Game::new(position), node_limit(nodes));

        assert_eq!(announces_mate_within_two(&analysis), has_mate);
        if has_mate {
            assert!(keys.iter().any(|key| Some(key.mv) == analysis.best_move()));
            mate_count += 1;
        }
    }
    assert!(mate_count >= MIN_MATES, "only {mate_count} of the positions hold a mate");
}

/// Returns the limits of the Expert, with the main search cut down to one ply.
fn shallow_expert() -> Limits {
    Limits { level: SkillLevel::EXPERT, ..depth_limit(1) }
}

/// Asserts that the Expert and the solver agree on the mates in two, in random positions of White's pieces
/// against a king and a rook.
fn assert_expert_finds_every_mate_in_two(variant_name: &str, white_pieces: &str) {
    let variant = variant(variant_name);
    let mut prng = Prng(5);
    let mut mate_count = 0;
    for _ in 0..100 {
        let position = random_position(&variant, &[white_pieces, "KR"], &mut prng);
        let keys = solver::mating_keys(&position, 2);
        let has_mate = !keys.is_empty();

        let analysis = analyse(&Game::new(position), shallow_expert());

        assert_eq!(announces_mate_within_two(&analysis), has_mate, "{variant_name}");
        if has_mate {
            assert!(keys.contains(&analysis.best_move().unwrap()), "{variant_name}");
            mate_count += 1;
        }
    }
    assert!(mate_count >= MIN_MATES, "only {mate_count} of the positions of {variant_name} hold a mate");
}

#[test]
fn the_expert_misses_no_mate_in_two_however_shallow_the_search() {
    let with_quiet_key = game_from_position("raumschach", "White: K Bd2, Q Ed3, U Eb4. Black: K Ee1, R Cb3.");
    assert_eq!(best_move_text(&with_quiet_key, shallow_expert()), "Eb4Dc3");

    assert_expert_finds_every_mate_in_two("raumschach", "KQQRU");
    assert_expert_finds_every_mate_in_two("chess", "KQRN");
    assert_expert_finds_every_mate_in_two("alice", "KQQRR");
    assert_expert_finds_every_mate_in_two("millennium", "KQQQR");
}

#[test]
fn a_finished_game_has_a_score_and_no_move() {
    let fools_mate = after_moves(new_game("chess"), "f3 e5 g4 Qh4");
    let analysis = analyse(&fools_mate, depth_limit(3));
    assert_eq!(analysis.score(), Score::Mated(0));
    assert_eq!(analysis.best_move(), None);

    let bare_kings = game_from_position("chess", "White: K a1. Black: K c3.");
    assert_eq!(analyse(&bare_kings, depth_limit(3)).score(), Score::Centipawns(0));
}

#[test]
fn a_given_move_is_judged_in_place_of_the_best() {
    let game = after_moves(new_game("chess"), "f3 e5");
    let blunder = read_move(game.position(), "g4").unwrap();

    let analysis = analyse(&game, Limits { judged_move: Some(blunder), ..depth_limit(3) });

    assert_eq!(analysis.score(), Score::Mated(1));
    assert_eq!(analysis.best_move(), Some(blunder));
}

#[test]
fn the_side_that_is_behind_takes_the_third_repetition() {
    let pieces = "White: K g1, Q d1, P f2, P g2, P h2. Black: K g8, N b8, P f7, P g7, P h7.";
    let game = after_moves(game_from_position("chess", pieces), "Qe2 Nc6 Qd1 Nb8 Qe2 Nc6 Qd1");
    assert_eq!(best_move_text(&game, depth_limit(5)), "Ac6Ab8");
    assert_eq!(analyse(&game, depth_limit(5)).score(), Score::Centipawns(0));
}

#[test]
fn a_repetition_by_pawns_that_go_up_and_down_is_seen() {
    let game = game_from_position("five-board pawns=a", "White: K Aa1, Q Ab1, P Ca1. Black: K Ee5, P Ca5.");
    let game = after_moves(game, "Ca1Da1 Ca5Ba5 Da1Ca1 Ba5Ca5 Ca1Da1 Ca5Ba5 Da1Ca1");
    assert_eq!(best_move_text(&game, depth_limit(3)), "Ba5Ca5");
    assert_eq!(analyse(&game, depth_limit(3)).score(), Score::Centipawns(0));
}

/// Returns White's score in a position of chess that is one ply short of the fifty-move draw.
fn score_on_the_fiftieth_move(pieces: &str) -> Score {
    let game = game_from_position("chess", pieces);
    let setup = Setup { quiet_turns: 99, ..game.position().to_setup() };
    let position = setup.check(game.variant()).unwrap();
    analyse(&Game::new(position), depth_limit(4)).score()
}

#[test]
fn a_mate_on_the_fiftieth_move_counts_and_any_other_move_draws() {
    assert_eq!(score_on_the_fiftieth_move("White: K g6, R a2. Black: K g8."), Score::Mates(1));
    assert_eq!(score_on_the_fiftieth_move("White: K g5, R a2. Black: K g8."), Score::Centipawns(0));
}

#[test]
fn the_last_piece_is_taken_where_there_are_no_kings() {
    let game = game_from_position("crystal", "White: N Aa1, R Ee5. Black: B Ab3.");
    assert_eq!(best_move_text(&game, depth_limit(2)), "Aa1Ab3");
    assert_eq!(analyse(&game, depth_limit(2)).score(), Score::Mates(1));
}

#[test]
fn among_three_the_mate_of_the_next_player_wins() {
    // Red's first rank is open to the rook that comes down the x-file from a1.
    let pieces = "White: K e1, R a1. Black: K m1. Red: K r1, P q2, P r2, P s2.";
    let game = game_from_position("three-standard", pieces);
    assert_eq!(best_move_text(&game, depth_limit(3)), "a1x1");
    assert_eq!(analyse(&game, depth_limit(3)).score(), Score::Mates(1));
}

#[test]
fn among_three_each_line_runs_a_full_round() {
    for depth in [1, 4] {
        let game = new_game("three-standard");
        let analysis = analyse(&game, Limits { line_count: 3, ..depth_limit(depth) });
        assert_playable(&game, &analysis);
        assert!(analysis.lines.iter().all(|line| line.moves.len() >= 3), "{analysis:?}");
    }
}

/// Whether White wins with at most `moves_left` more moves, whatever the other two play. It tries every move.
fn white_forces_mate(position: &Position, moves_left: u32) -> bool {
    if let Some(outcome) = position.outcome() {
        return matches!(outcome, Outcome::Win { winner: Player::White, .. });
    }

    let mut next_positions =
        position.legal_moves().into_iter().map(|mv| fixtures::position_after_move(position, mv));
    if position.turn() == Player::White {
        moves_left > 0 && next_positions.any(|next| white_forces_mate(&next, moves_left - 1))
    } else {
        next_positions.all(|next| white_forces_mate(&next, moves_left))
    }
}

#[test]
fn among_three_an_announced_mate_holds_against_both_opponents() {
    let variant = variant("three-standard");
    let mut prng = Prng(9);
    let mut mate_count = 0;
    for _ in 0..300 {
        let position = random_position(&variant, &["KQRR", "KN", "KR"], &mut prng);
        let analysis = analyse(&Game::new(position.clone()), depth_limit(5));
        if analysis.score() != Score::Mates(2) {
            continue;
        }

        let after_key = fixtures::position_after_move(&position, analysis.best_move().unwrap());
        assert!(white_forces_mate(&after_key, 1), "{}", write_position(&position));
        mate_count += 1;
    }
    assert!(mate_count >= MIN_MATES, "only {mate_count} mates were announced");
}
