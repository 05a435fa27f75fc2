//! A game's result as figures: `1-0`, `0-0-1`, `1/2-1/2`.

use crate::rules::{Outcome, Player};

/// Lists White, Black and Red, whatever the order of play.
pub(crate) fn score(outcome: Option<Outcome>, players: usize) -> String {
    score_without(outcome, players, |_| false)
}

/// A player who is out has no share in a draw.
pub(super) fn score_without(
    outcome: Option<Outcome>,
    players: usize,
    is_out: impl Fn(Player) -> bool,
) -> String {
    let Some(outcome) = outcome else { return "*".into() };
    let share = |&player: &Player| match outcome {
        Outcome::Win { winner, .. } if winner == player => "1",
        Outcome::Draw(_) if !is_out(player) => "1/2",
        _ => "0",
    };
    Player::ALL.iter().take(players).map(share).collect::<Vec<_>>().join("-")
}
