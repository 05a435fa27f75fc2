//! Rating the player by his games against the computer.

use std::sync::Arc;

use bevy::prelude::*;

use crate::app::game::CurrentGame;
use crate::app::persistence::StoredProgress;
use crate::engine::SkillLevel;
use crate::notation::tag;
use crate::rules::{Game, Outcome, Position, Variant};
use crate::session::{Seat, Session};
use crate::training::ProgressEvent;

/// The [`CurrentGame::serial`] of the game that changed a rating last.
#[derive(Resource, Default)]
pub(crate) struct RatedGame(pub Option<u64>);

/// The player takes each seat in turn.
pub(crate) fn ladder_game(variant: &Arc<Variant>, level: SkillLevel, progress: &StoredProgress) -> Game {
    let mut game = Game::new(Position::start(variant));
    let own = variant.order[progress.rating(variant.id()).games() as usize % variant.order.len()];
    for &player in variant.players().iter().filter(|&&player| player != own) {
        Seat { name: String::new(), computer: Some(level) }.write_tags(&mut game, player);
    }
    game
}

/// Of a finished game of one person, from the usual start, once everybody has moved.
fn result(session: &Session) -> Option<ProgressEvent> {
    let (game, outcome) = (session.game(), session.outcome()?);
    let players = game.variant().players();
    let opponents: Vec<_> =
        players.iter().filter_map(|&player| Some(session.computer(player)?.rating())).collect();
    let counts = opponents.len() + 1 == players.len()
        && *game.start() == Position::start(game.variant())
        && session.live_position().round() > 1;
    let points = match outcome {
        Outcome::Win { winner, .. } => f32::from(u8::from(session.computer(winner).is_none())),
        Outcome::Draw(_) => 1.0 / players.len() as f32,
    };
    let variant = game.variant().id().to_owned();
    let id =
        [tag::DATE, tag::TIME, tag::ROUND].map(|name| tag::known(game, name).unwrap_or_default()).join(" ")
            + &variant;
    counts.then_some(ProgressEvent::Game { id, variant, opponents, points })
}

/// Only a game that ends in this window counts, and not one that is opened.
pub(crate) fn rate(
    current: Res<CurrentGame>,
    (mut progress, mut rated): (ResMut<StoredProgress>, ResMut<RatedGame>),
    mut going_on: Local<Option<u64>>,
) {
    let now = current.session.outcome().is_none().then_some(current.serial);
    let has_ended = std::mem::replace(&mut *going_on, now) == Some(current.serial) && now.is_none();
    if has_ended {
        rated.0 =
            result(&current.session).is_some_and(|result| progress.record(result)).then_some(current.serial);
    }
}
