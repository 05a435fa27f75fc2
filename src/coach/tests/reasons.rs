//! Tests that the coach gives no reason that is untrue, in games of every variant and in every puzzle.

use std::collections::BTreeSet;

use super::NEVER_STOP;
use super::tactic_check::{assert_tactic_holds, value_on};
use crate::coach::{MoveReview, Reason, Tactic};
use crate::engine::{Engine, Limits, Line, SkillLevel};
use crate::fixtures::position_after_move;
use crate::notation::NotationStyle;
use crate::rules::{Game, Move, Position, built_in_variants};
use crate::training::{OpenPuzzle, PuzzleTheme, built_in_puzzles};

/// The games prove something only if they hold more tactics than this.
const TOO_FEW_TACTICS: usize = 150;

/// A board with more cells than this is slow to play on, and gets a shorter game.
const LARGE_BOARD_CELLS: usize = 200;

#[test]
fn every_reason_in_seeded_games_of_every_variant_holds_by_the_rules() {
    let mut engine = Engine::new();
    let mut tactics_checked = 0;

    for (seed, variant) in (1..).zip(built_in_variants()) {
        let mut game = Game::new(Position::start(variant));
        let is_large_board = variant.board.cell_count() > LARGE_BOARD_CELLS;
        let plies = if is_large_board { 12 } else { 50 };

        for _ in 0..plies {
            // The Beginner plays, so that there are many mistakes to explain.
            let beginner = Limits { level: SkillLevel::BEGINNER, seed, ..Limits::default() };
            let Some(&mv) = best_line(&mut engine, &game, &beginner).moves.first() else {
                break;
            };

            let review = quick_review(&mut engine, &game, mv);
            let reason = review.reason(game.position());
            assert_reason_fits_move(&reason, &review, game.position(), mv);
            if let Reason::Allows { tactic, .. } | Reason::BadExchange(tactic) | Reason::Misses(tactic) =
                &reason
            {
                assert_tactic_holds(tactic);
                tactics_checked += 1;
            }

            game.try_play(mv);
        }
    }
    assert!(tactics_checked > TOO_FEW_TACTICS, "{tactics_checked}");
}

/// Returns the engine's best line at the game's cursor.
fn best_line(engine: &mut Engine, game: &Game, limits: &Limits) -> Line {
    engine.think(game, limits, &NEVER_STOP, |_| {}).lines.remove(0)
}

/// Reviews `mv` with searches that are short enough to run for thousands of moves.
fn quick_review(engine: &mut Engine, game: &Game, mv: Move) -> MoveReview {
    let limits = Limits { nodes: Some(1500), ..Limits::default() };
    let best = best_line(engine, game, &limits);
    // With `judged_move`, the engine scores that move instead of looking for the best.
    let played = best_line(engine, game, &Limits { judged_move: Some(mv), ..limits });
    MoveReview { best, played }
}

/// Checks that the reason's tactic starts in the right position, and is about `mv`, made in `before`.
fn assert_reason_fits_move(reason: &Reason, review: &MoveReview, before: &Position, mv: Move) {
    let after_move = position_after_move(before, mv);
    match reason {
        Reason::Allows { tactic, interlude } => {
            // Among three players, the tactic may follow a move by the other opponent: the `interlude`.
            let expected_start = match *interlude {
                Some(interlude) => position_after_move(&after_move, interlude),
                None => after_move,
            };
            assert_eq!(tactic.position, expected_start);
            // The `victim` is the player who is mated or loses material.
            assert_eq!(tactic.victim, before.turn());
        }
        Reason::BadExchange(tactic) => {
            assert_eq!(tactic.position, after_move);
            // `victim_cell` is the cell on which a move captures. The tactic takes the moved piece.
            assert_eq!(after_move.victim_cell(tactic.moves[0]), mv.to());

            let value_given = value_on(&after_move, mv.to());
            let value_taken = value_on(before, before.victim_cell(mv));
            assert!(
                value_given > value_taken,
                "{}",
                review.explain(reason, before, NotationStyle::default())
            );
        }
        Reason::Misses(tactic) => {
            assert_eq!(tactic.position, *before);
            assert_ne!(tactic.moves[0], mv);
        }
        Reason::NoSimpleTactic => {}
    }
}

#[test]
fn every_puzzles_reason_holds_and_is_its_theme() {
    let mut themes = BTreeSet::new();
    for puzzle in built_in_puzzles() {
        let OpenPuzzle { game, line, .. } = puzzle.open().unwrap_or_else(|| panic!("{puzzle:?}"));
        let tactic = Tactic::find(game.position(), &line).unwrap();
        assert_tactic_holds(&tactic);
        assert_eq!(PuzzleTheme::from_motif(&tactic.motif), puzzle.theme);
        themes.insert(puzzle.theme);
    }
    // Every theme occurs, apart from that of the player's own mistakes.
    assert_eq!(themes.len(), PuzzleTheme::ALL.len() - 1);
}
