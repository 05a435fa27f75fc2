//! Whole games, in every variant and at every skill level.

use std::sync::atomic::AtomicBool;

use super::arena::{Contestant, EnginePlayer, Greedy, play_series, play_to_end};
use super::helpers::{
    assert_playable, best_move_text, depth_limit, every_variant, game_from_position, node_limit,
    random_position,
};
use crate::engine::tablebase::{Material, Tablebases};
use crate::engine::{Limits, Prng, SkillLevel};
use crate::fixtures::variant;
use crate::notation::write_position;
use crate::rules::{Game, Move, Outcome, Player, Position};

#[test]
fn one_engine_gives_legal_lines_in_every_variant_at_every_level() {
    let mut computer = EnginePlayer::new(node_limit(200));
    let mut greedy = Greedy(Prng(1));
    for variant in every_variant() {
        let mut game = Game::new(Position::start(&variant));
        // The computer changes its level with every move, and gets to each of them three times.
        for level in SkillLevel::NAMED.repeat(3) {
            computer.limits = Limits { level, line_count: 2, seed: 1, ..node_limit(400) };
            if game.outcome().is_none() {
                let analysis = computer.analyse(&game);
                assert_playable(&game, &analysis);
                game.try_play(analysis.best_move().unwrap());
            }
            if game.outcome().is_none() {
                let reply = greedy.choose(&game);
                game.try_play(reply);
            }
        }
    }
}

/// Endgame tables play perfectly, in the positions that they cover.
impl Contestant for Tablebases {
    fn choose(&mut self, game: &Game) -> Move {
        self.best_move(game.position()).unwrap()
    }
}

#[test]
fn king_and_queen_mate_a_perfect_defender_within_the_fifty_moves() {
    for name in ["four-board", "raumschach"] {
        let variant = variant(name);
        let mut prng = Prng(7);

        // Only the defender has the endgame table.
        let mut defender = Tablebases::new(None);
        let material = Material::parse(&variant, "KQ-K").unwrap();
        let never_stop = AtomicBool::new(false);
        defender.build(&variant, material, &never_stop, |_, _| ()).unwrap();

        for _ in 0..100 {
            let start = random_position(&variant, &["KQ", "K"], &mut prng);
            let start_text = write_position(&start);
            let mut attacker = EnginePlayer::new(node_limit(2000));

            let game = play_to_end(start, Player::White, &mut attacker, &mut defender);

            let has_white_won = matches!(game.outcome(), Some(Outcome::Win { winner: Player::White, .. }));
            assert!(has_white_won, "{start_text}");
        }
    }
}

#[test]
fn a_small_search_beats_greedy_players_from_every_seat() {
    let variant_names =
        ["raumschach", "tabula-rasa", "crystal", "three-standard", "three-standard ending=last-standing"];
    for name in variant_names {
        let variant = variant(name);
        let game_count = variant.players().len();
        let new_engine = |seed| EnginePlayer::new(Limits { seed, ..node_limit(3000) });
        let new_greedy = |seed| Greedy(Prng(seed));

        let record = play_series(&variant, game_count, new_engine, new_greedy);

        assert_eq!(record.wins as usize, game_count, "{name}: {record}");
    }
}

#[test]
fn the_club_player_beats_the_beginner() {
    let new_engine = |level, seed| EnginePlayer::new(Limits { level, seed, ..Limits::default() });
    let new_club_player = |seed| new_engine(SkillLevel::CLUB, seed);
    let new_beginner = |seed| new_engine(SkillLevel::BEGINNER, seed);
    let game_count = 4;

    let record = play_series(&variant("raumschach"), game_count, new_club_player, new_beginner);

    assert_eq!(record.wins as usize, game_count);
}

/// How many seeds [`count_seeds_that_play`] tries.
const SEEDS_TRIED: usize = 40;

/// Counts the seeds with which a level chooses `wanted_move`, which is in machine form.
fn count_seeds_that_play(level: SkillLevel, game: &Game, wanted_move: &str) -> usize {
    let seeds = 1..=SEEDS_TRIED as u64;
    seeds
        .filter(|&seed| best_move_text(game, Limits { level, seed, ..depth_limit(2) }) == wanted_move)
        .count()
}

#[test]
fn the_beginner_misses_long_lines_between_levels_but_not_what_is_next_to_it() {
    // The rook can take the knight beside it.
    let near = game_from_position("raumschach", "White: K Ae1, R Aa1, P Ac2. Black: K Ec5, N Aa2.");
    assert_eq!(count_seeds_that_play(SkillLevel::BEGINNER, &near, "Aa1Aa2"), SEEDS_TRIED);

    // The unicorn can take the queen in the opposite corner of the cube.
    let far = game_from_position("raumschach", "White: K Ad1, U Aa1, P Ac2. Black: K Ea2, Q Ee5.");
    assert!(count_seeds_that_play(SkillLevel::BEGINNER, &far, "Aa1Ee5") < SEEDS_TRIED / 2);
    assert_eq!(count_seeds_that_play(SkillLevel::CLUB, &far, "Aa1Ee5"), SEEDS_TRIED);
}
