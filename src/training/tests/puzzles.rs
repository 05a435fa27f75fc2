//! Tests that the built-in puzzles are many, varied and sound.
//!
//! The *key* of a mate is the first move of its solution.

use std::collections::{BTreeSet, HashSet};

use super::NEVER_STOP;
use crate::engine::solver::mating_keys;
use crate::engine::{Engine, Limits, Line};
use crate::rules::{Game, Outcome, built_in_variants};
use crate::training::{OpenPuzzle, Puzzle, PuzzleTheme, built_in_puzzles};

#[test]
fn there_are_five_hundred_puzzles_most_in_raumschach_and_some_in_each_family_of_two() {
    let puzzles = built_in_puzzles();
    let distinct_ids: HashSet<u32> = puzzles.iter().map(Puzzle::id).collect();
    assert!(puzzles.len() >= 500);
    assert_eq!(distinct_ids.len(), puzzles.len());

    let in_raumschach = puzzles.iter().filter(|puzzle| puzzle.variant == "raumschach").count();
    assert!(2 * in_raumschach > puzzles.len());

    let mut families_of_two = BTreeSet::new();
    let mut families_with_puzzles = BTreeSet::new();
    for variant in built_in_variants().iter().filter(|variant| variant.players().len() == 2) {
        families_of_two.insert(&variant.about.family);
        if puzzles.iter().any(|puzzle| puzzle.variant == variant.id()) {
            families_with_puzzles.insert(&variant.about.family);
        }
    }
    assert_eq!(families_with_puzzles, families_of_two);
}

#[test]
fn the_solver_finds_one_key_to_each_short_mate_and_the_engine_agrees_with_a_sample_of_the_rest() {
    /// A deep search of every puzzle would take too long, so only one in this many gets it.
    const SAMPLE_INTERVAL: usize = 40;

    for (index, puzzle) in built_in_puzzles().iter().enumerate() {
        let OpenPuzzle { game, line, solution_plies } = puzzle.open().unwrap();
        if puzzle.theme == PuzzleTheme::Mate {
            assert_mate_is_sound(puzzle, &game, &line, solution_plies);
        } else if index % SAMPLE_INTERVAL == 0 {
            let limits = Limits { nodes: Some(150_000), line_count: 2, ..Limits::default() };
            let analysis = Engine::new().think(&game, &limits, &NEVER_STOP, |_| {});
            assert_eq!(analysis.best_move(), Some(line.moves[0]), "{puzzle:?}");
        }
    }
}

/// Checks that the line wins the game, and that a mate in one or two has no other first move.
fn assert_mate_is_sound(puzzle: &Puzzle, game: &Game, line: &Line, solution_plies: usize) {
    let mut end = game.position().clone();
    for &mv in &line.moves {
        end.play_unchecked(mv);
    }
    assert!(matches!(end.outcome(), Some(Outcome::Win { .. })), "{puzzle:?}");

    // A mate in two takes three plies.
    let is_short = solution_plies <= 3;
    let has_checkmate = game.variant().king().is_some();
    if is_short && has_checkmate {
        let moves_to_mate = solution_plies.div_ceil(2) as u32;
        assert_eq!(mating_keys(game.position(), moves_to_mate), [line.moves[0]], "{puzzle:?}");
    }
}
