//! A game as the arguments of the `position` command.

use crate::notation::{read_position, write_fen, write_position};
use crate::rules::{Action, Game, Move, Position, Variant};
use crate::uci::MoveForm;

/// What follows the word `position`: a start, and the moves that were played from it.
#[derive(Clone, Debug)]
pub(super) struct PositionText {
    text: String,
    has_moves: bool,
    form: MoveForm,
}

impl PositionText {
    /// Describes the game up to its cursor. Few programs take a null move, so a game that has one is
    /// sent from the position after the last.
    pub(super) fn of_game(game: &mut Game, form: MoveForm) -> PositionText {
        let mut moves = Vec::new();
        let mut first_node = Game::ROOT;
        for node in game.ancestry(game.current()) {
            let Some(Action::Move(played)) = game.action(node) else {
                first_node = node;
                break;
            };
            moves.push(played.mv);
        }
        let start = game.position_at(first_node);
        let mut text = PositionText { text: start_text(&start, form), has_moves: false, form };
        for &mv in moves.iter().rev() {
            text.push(game.variant(), mv);
        }
        text
    }

    pub(super) fn push(&mut self, variant: &Variant, mv: Move) {
        self.text += if self.has_moves { " " } else { " moves " };
        self.text += &self.form.write(variant, mv);
        self.has_moves = true;
    }

    pub(super) fn as_str(&self) -> &str {
        &self.text
    }
}

/// `startpos`, FEN, or a list of pieces where FEN cannot say all that matters.
fn start_text(start: &Position, form: MoveForm) -> String {
    if *start == Position::start(start.variant()) {
        return "startpos".into();
    }
    let says_all =
        |fen: &str| read_position(start.variant(), fen).is_ok_and(|read| read.key() == start.key());
    match write_fen(start) {
        // A chess program knows nothing but FEN.
        Some(fen) if form == MoveForm::Plain || says_all(&fen) => format!("fen {fen}"),
        _ => format!("fen {}", write_position(start).replace('\n', " ")),
    }
}
