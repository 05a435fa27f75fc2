//! The result of a search: the best lines of play that the engine found, with their scores.

use super::Score;
use crate::rules::Move;

/// What the engine says of a position.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Analysis {
    /// The last depth that was searched to the end, in plies.
    pub depth: u8,
    /// How many positions the search visited.
    pub nodes: u64,
    /// The lines of play, the best first. The engine always gives at least one: if the game is over, it is a
    /// line without moves.
    pub lines: Vec<Line>,
    /// What went wrong, for the player to read: a thread panicked, or a file of weights was refused.
    pub warning: Option<String>,
}

/// A principal variation: a move, the play that the engine expects after it, and the score of that play.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Line {
    pub score: Score,
    /// The moves of all the players. Each is legal after those before it.
    pub moves: Vec<Move>,
}

impl Analysis {
    /// Returns the first move of the best line, or `None` if the game is over.
    pub(crate) fn best_move(&self) -> Option<Move> {
        let best_line = self.lines.first()?;
        best_line.moves.first().copied()
    }

    /// Returns the score of the best line, or an equal score if there is no line.
    pub(crate) fn score(&self) -> Score {
        self.lines.first().map_or(Score::Centipawns(0), |line| line.score)
    }
}
