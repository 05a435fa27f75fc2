//! Warnings about moves that can be played, but whose text suggests that the game is miscopied.

use std::ops::Range;

use super::MovetextReader;
use super::phrase::Phrase;
use super::read_phrase::read_move_phrase;
use crate::notation::names;
use crate::notation::pgn::lexer::{Lexer, SpannedToken, Token};
use crate::notation::readings::claims_capture;
use crate::rules::{Action, CheckMark, Draw, Move, Outcome};

/// The words with which the warning about a misplaced move number begins.
const MISPLACED_NUMBER_WARNING: &str = "this numbers another player's move";

impl MovetextReader<'_> {
    /// Warns if a move that is about to be played is written as a capture, but is none.
    pub(super) fn warn_if_capture_takes_nothing(&mut self, phrase: &Phrase, mv: Move) {
        let position = self.game.position();
        let takes_nothing = position.captured_by(mv).is_none();
        if takes_nothing && claims_capture(position.variant(), phrase.text()) {
            self.warn(&phrase.span, "this is written as a capture, but takes nothing");
        }
    }

    /// Warns if the number before the move that is about to be played belongs to another player's move.
    ///
    /// Where a move is missing, the next one may be legal for the wrong player. Only its number shows that.
    pub(super) fn check_pending_move_number(&mut self) {
        let Some(span) = self.pending_move_number.take() else { return };
        let Some((written_number, dots)) = names::parse_number(self.text_in(&span)) else { return };

        let position = self.game.position();
        let player_to_move = position.turn();
        let first_player = position.variant().turn_order[0];
        let offset = i64::from(written_number) - i64::from(position.round());

        let is_misplaced = if player_to_move == first_player {
            // `12...` announces the move of a later player.
            dots.contains('…') || dots.matches('.').count() > 1
        } else {
            // The text has gone on to the next number, although a player has yet to move in this round.
            self.numbering_offset.is_some_and(|usual_offset| offset > usual_offset)
        };
        if self.numbering_offset.is_none() {
            self.numbering_offset = Some(offset);
        }

        // One warning is enough, since every later number would be misplaced too.
        if is_misplaced && !self.has_warned_of_misplaced_number() {
            let player_name = position.variant().player_name(player_to_move);
            let reason =
                format!("{MISPLACED_NUMBER_WARNING}, but {player_name} is to move; a move may be missing");
            self.warn(&span, &reason);
        }
    }

    /// Whether the report has a warning about a misplaced move number.
    fn has_warned_of_misplaced_number(&self) -> bool {
        self.report.warnings.iter().any(|warning| warning.reason.starts_with(MISPLACED_NUMBER_WARNING))
    }

    /// Warns if `text` marks the move that has just been played as mate or stalemate, but it is none.
    ///
    /// That shows that the game was played by other rules, or is miscopied.
    pub(super) fn warn_if_mate_or_stalemate_is_false(&mut self, text: &str, span: &Range<usize>) {
        let Some(Action::Move(played)) = self.game.action(self.game.current()) else { return };

        let claims_mate = text.contains('#') || text.contains("†††");
        let is_mate = played.mark == Some(CheckMark::Mate);
        let claims_stalemate = text.contains('≡');
        let is_stalemate = self.game.outcome() == Some(Outcome::Draw(Draw::Stalemate));

        if claims_mate && !is_mate {
            self.warn(span, "this is marked as mate, but is none");
        } else if claims_stalemate && !is_stalemate {
            self.warn(span, "this is marked as stalemate, but is none");
        }
    }

    /// Warns if a `;` comment goes on with the game, as in `1. e4; e5`, where the `;` was meant
    /// as a separator.
    pub(super) fn warn_if_comment_hides_moves(&mut self, comment: &str, span: &Range<usize>) {
        if self.starts_with_legal_move_or_score(comment) {
            self.warn(span, "`;` makes the rest of the line a comment, so this is not played");
        }
    }

    /// Whether a text begins with a legal move or a score, after any move numbers.
    fn starts_with_legal_move_or_score(&self, text: &str) -> bool {
        let mut lexer = Lexer::for_move_list(text).with_board(&self.game.variant().board);
        let first_after_numbers = lexer.find(|spanned| spanned.token != Token::MoveNumber);
        let Some(SpannedToken { token, span }) = first_after_numbers else { return false };

        match token {
            Token::Word(_) => {
                let move_phrase = read_move_phrase(&self.resolver(), Phrase::new(span, lexer));
                move_phrase.resolved.is_ok()
            }
            Token::Score(_) => true,
            _ => false,
        }
    }
}
