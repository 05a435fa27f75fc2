//! The public methods that read and write positions and moves as text, and play a move after checking it.

use std::fmt;
use std::sync::Arc;

use crate::notation::{MoveError, PositionError, read_move, read_position, write_fen, write_position};
use crate::rules::{Cell, Move, Position, Undo, Variant};

impl Position {
    /// Reads a position of `variant`. The text is either FEN, or a list of pieces as `Display` writes it.
    ///
    /// ```
    /// # use raumschach::{Position, Variant};
    /// let variant = Variant::built_in("raumschach")?;
    /// let position = Position::parse(&variant, "White: K Ae1, U Aa1. Black: K Ea5.")?;
    /// assert_eq!(Position::parse(&variant, &position.to_string())?, position);
    ///
    /// // From a corner, the unicorn has only the diagonal through the cube.
    /// let corner = variant.cell("Aa1");
    /// let unicorn_moves = position.legal_moves().into_iter().filter(|mv| mv.start_cell() == corner);
    /// let mut targets: Vec<_> = unicorn_moves.map(|mv| variant.cell_name(mv.to())).collect();
    /// targets.sort();
    /// assert_eq!(targets, ["Bb2", "Cc3", "Dd4", "Ee5"]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn parse(variant: &Arc<Variant>, text: &str) -> Result<Position, PositionError> {
        read_position(variant, text)
    }

    /// Writes the position as FEN. Returns `None` if FEN cannot describe it: with three players, four axes,
    /// missing cells or movable boards, or once a player is out of the game.
    ///
    /// ```
    /// # use raumschach::{Position, Variant};
    /// let fen = Position::start(&Variant::built_in("chess")?).to_fen();
    /// assert_eq!(fen.unwrap(), "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn to_fen(&self) -> Option<String> {
        write_fen(self)
    }

    /// Returns the one legal move that `text` describes, in any notation that a game file may use.
    ///
    /// ```
    /// # use raumschach::{MoveError, Position, Variant};
    /// let chess = Variant::built_in("chess")?;
    /// let position = Position::parse(&chess, "White: K e2, R a1, R h1. Black: K e8.")?;
    /// assert_eq!(chess.move_name(position.parse_move("Rad1")?), "Aa1Ad1");
    /// assert!(matches!(position.parse_move("Rd1"), Err(MoveError::Ambiguous(_))));
    /// assert!(matches!(position.parse_move("Rb2"), Err(MoveError::Illegal(_))));
    /// assert!(matches!(position.parse_move("hello"), Err(MoveError::Malformed(_))));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn parse_move(&self, text: &str) -> Result<Move, MoveError> {
        read_move(self, text)
    }

    /// Plays `mv` if it is legal, and returns what [`Position::undo`] needs to take it back. An illegal
    /// move changes nothing.
    ///
    /// ```
    /// # use raumschach::{Player, Position, Variant};
    /// let mut position = Position::start(&Variant::built_in("raumschach")?);
    /// let mv = position.parse_move("Bc2Cc2")?;
    /// position.try_play(mv)?;
    /// assert_eq!(position.turn(), Player::Black);
    /// assert!(position.try_play(mv).is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn try_play(&mut self, mv: Move) -> Result<Undo, MoveError> {
        if !self.legal_moves().contains(&mv) {
            return Err(illegal_move_error());
        }
        Ok(self.play_unchecked(mv))
    }
}

/// Writes the position as a list of pieces on one line, which [`Position::parse`] can read.
impl fmt::Display for Position {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&write_position(self))
    }
}

impl Move {
    /// Returns the cell where the move starts. Returns `None` for a drop from the reserve, and for the move
    /// of a platform (a movable board).
    pub fn start_cell(self) -> Option<Cell> {
        self.from().cell()
    }
}

/// Returns the error for a [`Move`] that is not among the legal moves of a position.
pub(super) fn illegal_move_error() -> MoveError {
    MoveError::Illegal("it is no move of this position".into())
}
