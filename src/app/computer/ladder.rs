//! The ladder: games against the computer's levels, by which the player is rated in each variant.

use std::sync::Arc;

use bevy::prelude::*;

use crate::app::game::CurrentGame;
use crate::app::persistence::StoredProgress;
use crate::engine::SkillLevel;
use crate::notation::tag;
use crate::rules::{Game, Outcome, Position, Variant};
use crate::session::{Seat, Session};
use crate::training::ProgressEvent;

/// The [`CurrentGame::serial`] of the game that ended last, if that game changed the player's rating.
#[derive(Resource, Default)]
pub(crate) struct RatedGame(pub Option<u64>);

/// Returns a new game against the computer at `level`. From game to game the player takes each seat in turn.
pub(crate) fn ladder_game(variant: &Arc<Variant>, level: SkillLevel, progress: &StoredProgress) -> Game {
    let games_played = progress.rating(variant.id()).games() as usize;
    let human = variant.turn_order[games_played % variant.turn_order.len()];

    let mut game = Game::new(Position::start(variant));
    for &player in variant.players() {
        if player != human {
            let seat = Seat { name: String::new(), computer: Some(level) };
            seat.write_tags(&mut game, player);
        }
    }
    game
}

/// Records the result of the current game in the frame in which it ends.
///
/// So only a game that ends in this window counts, and not one that is over when it is opened.
pub(super) fn rate_finished_game(
    current: Res<CurrentGame>,
    mut progress: ResMut<StoredProgress>,
    mut rated: ResMut<RatedGame>,
    mut unfinished_serial: Local<Option<u64>>,
) {
    if current.session.outcome().is_none() {
        *unfinished_serial = Some(current.serial);
        return;
    }
    let has_just_ended = *unfinished_serial == Some(current.serial);
    *unfinished_serial = None;
    if !has_just_ended {
        return;
    }

    *rated = RatedGame(None);
    if let Some(result) = rated_result(&current.session) {
        let is_new_result = progress.record(result);
        if is_new_result {
            *rated = RatedGame(Some(current.serial));
        }
    }
}

/// Returns the result of a finished game, or `None` if the game is not one that is rated.
///
/// A game is rated if it has exactly one human player, began from the usual start, and everybody has moved. A
/// game by link is not, since the player may only have watched it.
fn rated_result(session: &Session) -> Option<ProgressEvent> {
    let outcome = session.outcome()?;
    let game = session.game();
    let players = game.variant().players();
    let computers = players.iter().filter_map(|&player| session.computer_level(player));
    let opponents: Vec<_> = computers.map(|level| level.rating()).collect();

    let has_one_human = opponents.len() + 1 == players.len();
    let has_usual_start = *game.start() == Position::start(game.variant());
    let has_everybody_moved = session.live_position().round() > 1;
    if !(has_one_human && has_usual_start && has_everybody_moved) || session.is_by_link() {
        return None;
    }

    let points = match outcome {
        Outcome::Win { winner, .. } if session.computer_level(winner).is_none() => 1.0,
        Outcome::Win { .. } => 0.0,
        Outcome::Draw(_) => 1.0 / players.len() as f32,
    };
    let variant = game.variant().id().to_owned();
    Some(ProgressEvent::Game { id: game_id(game), variant, opponents, points })
}

/// Returns the id of a game in the log of progress, by which a game that ends twice is rated only once.
fn game_id(game: &Game) -> String {
    let tags =
        [tag::DATE, tag::TIME, tag::ROUND].map(|name| tag::known_value(game, name).unwrap_or_default());
    tags.join(" ") + game.variant().id()
}
