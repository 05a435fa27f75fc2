//! Helpers for the arrays that have an entry for each player.
//!
//! Such an array always has three entries. In a game of two the third stays empty, so most code can treat
//! both other entries as enemies without asking how many are playing.

use crate::rules::Player;

/// The length of an array that is indexed by player.
pub(super) const MAX_PLAYERS: usize = Player::ALL.len();

/// Returns the indices of the two other players, starting with the one after `player`.
#[inline(always)]
pub(super) fn other_player_indices(player: Player) -> [usize; 2] {
    [(player.index() + 1) % MAX_PLAYERS, (player.index() + 2) % MAX_PLAYERS]
}

/// Returns the index of the opponent of `player` in a game of two.
#[inline(always)]
pub(super) fn sole_opponent_index(player: Player) -> usize {
    player.index() ^ 1
}
