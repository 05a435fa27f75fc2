//! The computer as an opponent: its finished search becomes a move, a resignation or an answer to a draw
//! offer. The searches themselves are started in `search`.

use std::time::Duration;

use bevy::prelude::*;

use super::state::{Computer, SearchKind};
use crate::app::game::{CurrentGame, GameCommand};
use crate::app::notices::Notices;
use crate::app::platform::Redraw;
use crate::app::settings::Settings;
use crate::engine::{Analysis, accepts_draw};
use crate::rules::{Player, Position};
use crate::session::PlayerAction;

/// The shortest time before a reply in a game without clocks. A quicker reply would land before the move
/// that it answers has been seen.
const LEAST_REPLY_TIME: Duration = Duration::from_millis(500);

/// Sends the computer's reply to the game, once the search for it has finished.
pub(super) fn send_reply(
    current: Res<CurrentGame>,
    settings: Res<Settings>,
    mut computer: ResMut<Computer>,
    mut commands: MessageWriter<GameCommand>,
    mut redraw: ResMut<Redraw>,
    mut notices: ResMut<Notices>,
) {
    let Some(search) = &computer.search else { return };
    let (SearchKind::Reply(searched, _) | SearchKind::Draw(searched, _)) = search.kind else { return };

    if current.session.clocks().is_none()
        && let Some(wait) = LEAST_REPLY_TIME.checked_sub(search.started_at.elapsed())
    {
        redraw.wake_after(wait);
        return;
    }

    let Some(analysis) = search.job.poll() else { return };
    if let Some(warning) = &analysis.warning {
        notices.warn(warning);
    }

    if let SearchKind::Draw(_, player) = search.kind {
        let answer = answer_draw_offer(&analysis, player, &current);
        commands.write(GameCommand::ComputerAction(searched, player, answer));
        return;
    }

    let player = current.session.live_position().turn();
    let is_hopeless =
        computer.resign_counters.counter_for(searched.serial, player).resigns_after(analysis.score());
    let Some(best_move) = analysis.best_move() else { return };
    let resigns = is_hopeless && settings.computer_resigns;
    let action = if resigns { PlayerAction::Resign } else { PlayerAction::Move(best_move) };
    commands.write(GameCommand::ComputerAction(searched, player, action));
}

/// Decides from its analysis of the live position whether the computer, as `player`, agrees to a draw.
fn answer_draw_offer(analysis: &Analysis, player: Player, current: &CurrentGame) -> PlayerAction {
    let game = current.game();
    let position = current.session.live_position();

    // The score is from the view of the player to move. Among three, `player` was given the move for the
    // search, so the score is theirs already.
    let is_opponents_score = game.variant().players().len() == 2 && position.turn() != player;
    let score = if is_opponents_score { -analysis.score() } else { analysis.score() };

    let is_set_up = *game.start() != Position::start(game.variant());
    if accepts_draw(score, position.round(), is_set_up) {
        PlayerAction::AgreeToDraw
    } else {
        PlayerAction::DeclineDraw
    }
}
