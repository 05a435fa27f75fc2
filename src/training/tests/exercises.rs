use std::collections::{BTreeSet, HashSet};
use std::sync::atomic::AtomicBool;

use crate::engine::solver::keys;
use crate::engine::tablebase::Tablebases;
use crate::engine::{Engine, Limits, Prng};
use crate::fixtures::{after, variant};
use crate::notation::Style;
use crate::rules::{Game, Outcome, built_in_variants};
use crate::training::drills::{Drill, DrillTask, Question};
use crate::training::endings::WON_ENDINGS;
use crate::training::openings::{OPENING_TREES, OpeningTree};
use crate::training::puzzles::{Puzzle, PuzzleTheme, built_in_puzzles};

static NEVER: AtomicBool = AtomicBool::new(false);

#[test]
fn there_are_five_hundred_puzzles_most_in_raumschach_and_some_in_each_family_of_two() {
    let puzzles = built_in_puzzles();
    assert!(
        puzzles.len() >= 500 && puzzles.iter().map(Puzzle::id).collect::<HashSet<_>>().len() == puzzles.len()
    );
    assert!(2 * puzzles.iter().filter(|puzzle| puzzle.variant == "raumschach").count() > puzzles.len());
    let families = |has_puzzles: bool| {
        let of_two = built_in_variants().iter().filter(|variant| variant.players().len() == 2);
        let counted = of_two
            .filter(|variant| !has_puzzles || puzzles.iter().any(|puzzle| puzzle.variant == variant.id()));
        counted.map(|variant| variant.about.family.clone()).collect::<BTreeSet<_>>()
    };
    assert_eq!(families(true), families(false));
}

#[test]
fn the_solver_finds_one_key_to_each_short_mate_and_the_engine_agrees_with_a_sample_of_the_rest() {
    for (index, puzzle) in built_in_puzzles().iter().enumerate() {
        let (game, line, length) = puzzle.open().unwrap();
        if puzzle.theme == PuzzleTheme::Mate {
            let end = line.moves.iter().fold(game.position().clone(), |position, &mv| after(&position, mv));
            assert!(matches!(end.outcome(), Some(Outcome::Win { .. })), "{puzzle:?}");
            if length <= 3 && game.variant().king().is_some() {
                assert_eq!(keys(game.position(), length.div_ceil(2) as u32), line.moves[..1], "{puzzle:?}");
            }
        } else if index % 40 == 0 {
            let analysis = Engine::new().think(
                &game,
                &Limits { nodes: Some(150_000), lines: 2, ..Limits::default() },
                &NEVER,
                |_| {},
            );
            assert!(analysis.best_move() == Some(line.moves[0]), "{puzzle:?}");
        }
    }
}

#[test]
fn every_variant_has_every_drill_and_only_the_right_answers_pass() {
    for (seed, variant) in (0..).zip(built_in_variants()) {
        for drill in Drill::ALL {
            let question = Question::new(drill, variant, &mut Prng(seed))
                .unwrap_or_else(|| panic!("{} {drill:?}", variant.id()));
            let verdict = |answers: &[_]| {
                let mut question = question.clone();
                answers.iter().for_each(|&cell| question.answer(cell));
                assert_eq!(question.correction(Style::default()).is_some(), question.verdict == Some(false));
                question.verdict
            };
            match &question.task {
                DrillTask::Name { cell, offered } => {
                    assert!(
                        verdict(&[*cell]) == Some(true) && (offered.is_empty() || offered.contains(cell))
                    );
                    assert!(offered.iter().all(|other| verdict(&[*other]) == Some(other == cell)));
                }
                DrillTask::Attackers { attackers, .. } => {
                    assert_eq!([verdict(&attackers[1..]), verdict(attackers)], [None, Some(true)])
                }
                DrillTask::SafeCell { position, moves, .. } => {
                    for &(mv, _) in moves {
                        let next = after(position, mv);
                        let mut views = next
                            .players_in()
                            .filter(|&other| other != position.turn())
                            .map(|other| next.with_turn(other));
                        let is_lost = views.any(|view| {
                            view.legal_moves().iter().any(|&reply| {
                                view.captured_by(reply).is_some() && view.victim_cell(reply) == mv.to()
                            })
                        });
                        assert_eq!(verdict(&[mv.to()]), Some(!is_lost), "{}", variant.id());
                    }
                }
                DrillTask::Route { shortest, .. } => {
                    assert_eq!(
                        [verdict(&shortest[shortest.len() - 1..]), verdict(&shortest[1..])],
                        [None, Some(true)],
                        "{}",
                        variant.id()
                    )
                }
            }
        }
    }
}

#[test]
fn a_rooks_fewest_moves_are_the_coordinates_that_differ() {
    let variant = variant("raumschach");
    let tasks = (0..60).map(|seed| Question::new(Drill::Route, &variant, &mut Prng(seed)).unwrap().task);
    let rooks = tasks.filter_map(|task| match task {
        DrillTask::Route { piece, shortest } if variant.piece(piece.kind).letter == 'R' => Some(shortest),
        _ => None,
    });
    let checked = rooks.inspect(|way| {
        let [from, to] = [way[0], way[way.len() - 1]].map(|cell| variant.board.place(cell).at);
        assert_eq!(way.len() - 1, from.iter().zip(to).filter(|(from, to)| **from != *to).count());
    });
    assert!(checked.count() > 2);
}

#[test]
fn every_row_of_an_opening_tree_is_reached_by_legal_moves() {
    fn count(tree: &OpeningTree, game: &Game) -> usize {
        let below = |known: &crate::training::openings::BookMove| {
            let mut game = game.clone();
            game.try_play(known.mv).unwrap();
            1 + count(tree, &game)
        };
        tree.moves(game).iter().map(below).sum()
    }
    // The computer's has 5, 3, 2 and 2 moves at its four plies.
    assert_eq!(OPENING_TREES.each_ref().map(|tree| count(tree, &tree.start())), [5 + 15 + 30 + 60, 7, 3]);
}

#[test]
fn an_ending_with_a_queen_or_a_pawn_is_won_against_the_best_defence() {
    let (variant, tables) = (variant("raumschach"), Tablebases::new(None));
    for ending in &WON_ENDINGS[..2] {
        let mut game = Game::new(ending.position(&variant, &tables, &mut Prng(1), &NEVER).unwrap());
        while game.outcome().is_none() {
            game.try_play(tables.best_move(game.position()).unwrap());
        }
        assert!(
            matches!(game.outcome(), Some(Outcome::Win { winner: crate::rules::Player::White, .. }))
                && game.line().len() > 2
        );
    }
}
