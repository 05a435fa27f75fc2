//! What the list of games shows of a game beyond its tags: the last position, the length and the state.
//!
//! These take playing through the whole game, so they are worked out only for the rows that are visible.

use crate::library::{GameEntry, Library};
use crate::notation::VariantCache;
use crate::rules::{Action, Position};
use crate::session::Session;
use crate::text::{capitalised, counted};

/// What only playing through a game can tell.
pub(crate) struct Preview {
    /// The position at the end of the main line.
    pub position: Position,
    /// The length of the main line in words, such as "12 moves".
    pub length: String,
    /// Why the game has ended, or who is to move, such as "Ben is mated" or "White to move".
    pub state: String,
    /// The score of the game's match as it stood after this game, or `None` if the game is in no match.
    pub match_score: Option<String>,
}

/// A game's preview, or the reason why the game cannot be read.
pub(super) type PreviewResult = Result<Preview, String>;

impl Preview {
    /// Reads a listed game and plays through it.
    pub(super) fn load(
        entry: &GameEntry,
        library: Option<&Library>,
        variants: &VariantCache,
    ) -> PreviewResult {
        let game = entry.game(library, variants)?;
        let session = Session::new(game);

        let match_score = if session.is_in_match() { Some(session.match_score()) } else { None };
        Ok(Preview {
            position: session.live_position().clone(),
            length: counted(count_rounds(&session), "move"),
            state: describe_state(&session),
            match_score,
        })
    }
}

/// Counts the rounds that the main line has begun. A round is one turn for each player, which chess
/// calls a move.
fn count_rounds(session: &Session) -> usize {
    let game = session.game();

    // The main line may end in something other than a move, such as a resignation.
    for node in game.ancestry(session.live()) {
        if let Some(Action::Move(last_move)) = game.action(node) {
            let round_count = last_move.round + 1 - game.start().round();
            return round_count as usize;
        }
    }
    0
}

/// Says why a game has ended, or else which side is to move.
fn describe_state(session: &Session) -> String {
    if let Some(ending) = session.ending() {
        return capitalised(&ending.reason);
    }
    let position = session.live_position();
    let side = position.variant().player_name(position.turn());
    format!("{side} to move")
}
