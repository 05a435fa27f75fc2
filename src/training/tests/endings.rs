//! Tests that the positions of the won endings really are won.

use super::NEVER_STOP;
use crate::engine::Prng;
use crate::engine::tablebase::Tablebases;
use crate::fixtures::variant;
use crate::rules::{Game, Outcome, Player};
use crate::training::WON_ENDINGS;

#[test]
fn an_ending_with_a_queen_or_a_pawn_is_won_against_the_best_defence() {
    let variant = variant("raumschach");
    let no_folder = None;
    let tables = Tablebases::new(no_folder);
    let [with_queen, with_pawn, ..] = &WON_ENDINGS;

    for ending in [with_queen, with_pawn] {
        let start = ending.random_position(&variant, &tables, &mut Prng(1), &NEVER_STOP).unwrap();

        // The tables play both sides.
        let mut game = Game::new(start);
        while game.outcome().is_none() {
            let best_move = tables.best_move(game.position()).unwrap();
            game.try_play(best_move);
        }

        assert!(matches!(game.outcome(), Some(Outcome::Win { winner: Player::White, .. })));
        let plies_played = game.current_line().len();
        assert!(plies_played > 2);
    }
}
