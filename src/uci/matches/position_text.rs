//! Describing a game as the arguments of the `position` command, such as `startpos moves e2e4 e7e5`.

use crate::notation::{read_position, write_fen, write_position};
use crate::rules::{Action, Game, Move, Position, Variant};
use crate::uci::MoveForm;

/// What follows the word `position`: a starting position, and the moves that were played from it.
#[derive(Clone, Debug)]
pub(super) struct PositionText {
    text: String,
    /// Whether the text has the word `moves` yet.
    has_moves: bool,
    form: MoveForm,
}

impl PositionText {
    /// Describes a game up to its current position.
    ///
    /// Few programs take a null move, so a game that has one is sent from the position after its last null
    /// move. The game is mutable only because [`Game::position_at`] walks through it.
    pub(super) fn from_game(game: &mut Game, form: MoveForm) -> PositionText {
        // Walk back to the root, or to the last action that is not an ordinary move.
        let mut moves_from_last = Vec::new();
        let mut start_node = Game::ROOT;
        for node in game.ancestry(game.current()) {
            let Some(Action::Move(played)) = game.action(node) else {
                start_node = node;
                break;
            };
            moves_from_last.push(played.mv);
        }

        let start = game.position_at(start_node);
        let mut text = PositionText { text: write_start(&start, form), has_moves: false, form };
        for &mv in moves_from_last.iter().rev() {
            text.push(game.variant(), mv);
        }
        text
    }

    /// Appends a move.
    pub(super) fn push(&mut self, variant: &Variant, mv: Move) {
        if !self.has_moves {
            self.text += " moves";
            self.has_moves = true;
        }
        self.text += " ";
        self.text += &self.form.write(variant, mv);
    }

    pub(super) fn as_str(&self) -> &str {
        &self.text
    }
}

/// Writes a starting position as `startpos`, as FEN, or as a list of pieces where FEN cannot say all that
/// matters.
fn write_start(start: &Position, form: MoveForm) -> String {
    if *start == Position::start(start.variant()) {
        return "startpos".into();
    }

    // An ordinary chess program knows nothing but FEN.
    let needs_fen = form == MoveForm::Plain;
    if let Some(fen) = write_fen(start)
        && (needs_fen || reads_back_as(&fen, start))
    {
        return format!("fen {fen}");
    }

    let piece_list = write_position(start).replace('\n', " ");
    format!("fen {piece_list}")
}

/// Returns whether reading `fen` gives `position` again, with nothing lost.
fn reads_back_as(fen: &str, position: &Position) -> bool {
    read_position(position.variant(), fen).is_ok_and(|parsed| parsed.key() == position.key())
}
