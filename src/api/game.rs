//! The public methods that treat a game as one line of moves, and read and write it as PGN.

use super::position::illegal_move_error;
use crate::notation::{GameFile, MoveError, write_game};
use crate::rules::{Game, Move};

/// What error messages call the text that is read, where they would otherwise give a file's name.
const SOURCE_NAME: &str = "PGN";

/// Why a text could not be read as a game. Each variant holds a message for people, whose wording may
/// change in any release.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PgnError {
    /// The text is too large, or holds no game.
    #[error("{0}")]
    File(String),
    /// A tag or a move is wrong. The message gives its line and column.
    #[error("{0}")]
    Game(String),
}

impl Game {
    /// Reads the first game of a PGN text, whose tags name the variant. The game's current position is the
    /// end of its main line.
    ///
    /// ```
    /// # use raumschach::{Game, Outcome, Player};
    /// let game = Game::from_pgn("[Variant \"chess\"]\n\n1. f3 e5 2. g4 Qh4# 0-1")?;
    /// assert!(matches!(game.outcome(), Some(Outcome::Win { winner: Player::Black, .. })));
    /// assert_eq!(Game::from_pgn(&game.to_pgn())?.moves(), game.moves());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn from_pgn(text: &str) -> Result<Game, PgnError> {
        let file =
            GameFile::from_text(SOURCE_NAME, text).map_err(|error| PgnError::File(error.to_string()))?;
        let first_game = file.game(0).map_err(|error| PgnError::Game(error.to_string()))?;

        // Without its attack tables, a variant generates moves slowly.
        first_game.variant().compile_tables();
        Ok(first_game)
    }

    /// Writes the game as PGN, as the program saves it. If the variant is not built in, its definition is
    /// included.
    pub fn to_pgn(&self) -> String {
        write_game(self)
    }

    /// Plays `mv` if it is legal, and otherwise changes nothing. Play may go on after a draw by rule, but
    /// not after a resignation or a recorded result.
    ///
    /// ```
    /// # use raumschach::{Draw, Game, Outcome, Position, Variant};
    /// let mut game = Game::new(Position::start(&Variant::built_in("chess")?));
    /// for text in ["Nf3", "Nf6", "Ng1", "Ng8"].repeat(2) {
    ///     game.push(game.position().parse_move(text)?)?;
    /// }
    /// assert_eq!(game.outcome(), Some(Outcome::Draw(Draw::Repetition)));
    /// assert_eq!(game.position().outcome(), None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn push(&mut self, mv: Move) -> Result<(), MoveError> {
        if self.is_closed() {
            return Err(MoveError::Illegal("the game is over".into()));
        }
        match self.try_play(mv) {
            Some(_node) => Ok(()),
            None => Err(illegal_move_error()),
        }
    }

    /// Returns the moves that led to the current position, in the order of play. An annotator's null moves
    /// are left out.
    pub fn moves(&self) -> Vec<Move> {
        let mut moves = Vec::new();
        for node in self.ancestry(self.current()) {
            if let Some(played) = self.move_leading_to(node) {
                moves.push(played.mv);
            }
        }
        moves.reverse();
        moves
    }
}
