//! Ending a line with the result that its text gives.
//!
//! A result may stand after the moves, as a score or in words, and in the `Result` tag. If the moves have not
//! brought that result about, as a mate does, an event that does so is added to the tree.

use std::ops::Range;

use super::MovetextReader;
use crate::notation::describe_outcome;
use crate::notation::pgn::lexer::Token;
use crate::notation::pgn::report::PgnFault;
use crate::notation::pgn::result_forms::{ResultInWords, ResultTag, leading_result_in_words};
use crate::notation::score::{self, RecordedResult};
use crate::rules::{Action, Notes, Outcome, UnusualResult};

/// Finding results among the moves.
impl<'a> MovetextReader<'a> {
    /// Acts on a score such as `1-0`. Fails if it does not suit the number of players, or
    /// contradicts the moves.
    pub(super) fn read_score(&mut self, score_text: &str) -> Result<(), String> {
        let verdict = self.parse_score(score_text)?;
        self.apply_result(verdict)
    }

    /// Returns what a score says. Fails if it does not suit the game's number of players.
    pub(super) fn parse_score(&self, score_text: &str) -> Result<RecordedResult, String> {
        let player_count = self.game.variant().players().len();
        score::read_score(score_text, player_count)
    }

    /// Consumes the result in words that begins at `offset`, such as `White wins`, if there is one.
    pub(super) fn take_result_in_words(&mut self, offset: usize) -> Option<ResultInWords<'a>> {
        let rest = &self.lexer.text()[offset..];
        let result = leading_result_in_words(rest, self.game.variant())?;
        self.lexer.skip_to(offset + result.text.len());
        Some(result)
    }

    /// Consumes the rest of a bracket that holds nothing but the game's final result, as in `2. Qh5 (1-0)`.
    ///
    /// The lexer must stand just after the `(`. It stays there if the bracket holds anything else.
    pub(super) fn take_bracketed_result(&mut self) -> Option<RecordedResult> {
        if self.is_in_variation() {
            return None;
        }

        let mut lookahead = self.lexer.clone();
        let Some(Token::Score(score_text)) = lookahead.next_token() else { return None };
        if lookahead.next_token() != Some(Token::CloseBracket) {
            return None;
        }

        let may_follow_result =
            |token: Token| token.is_comment_or_escape_line() || matches!(token, Token::Score(_));
        if !lookahead.clone().tokens().all(may_follow_result) {
            return None;
        }

        let verdict = self.parse_score(score_text).ok()?;
        self.lexer = lookahead;
        Some(verdict)
    }

    /// Skips the text at `offset` if it repeats an unusual `Result` tag after the game's last move, and
    /// returns whether it has done so.
    ///
    /// Read by itself, the double forfeit `0-0` would be a castling, and the forfeit `+/-` a glyph.
    pub(super) fn skip_repeated_result_tag(&mut self, offset: usize) -> bool {
        let Some(result_tag) = &self.result_tag else { return false };
        let Some(unusual_text) = &result_tag.unusual_text else { return false };

        // After a move number, `0-0` is a castling after all.
        if self.is_in_variation() || self.pending_move_number.is_some() {
            return false;
        }
        if !self.lexer.text()[offset..].starts_with(unusual_text) {
            return false;
        }

        let mut after_result = self.lexer.clone();
        after_result.skip_to(offset + unusual_text.len());
        let is_at_end_of_game = after_result.clone().tokens().all(Token::is_comment_or_escape_line);
        if !is_at_end_of_game {
            return false;
        }

        self.lexer = after_result;
        true
    }

    /// Acts on a title line that no move has followed. It is a fault unless it is a result, such as
    /// `White wins`, in a game that has a `Result` tag.
    pub(super) fn read_title_as_result(&mut self, span: &Range<usize>) -> Result<(), String> {
        let title = self.text_in(span);
        if self.result_tag.is_some()
            && let Some(result) = leading_result_in_words(title, self.game.variant())
            && result.text == title
        {
            return self.apply_result(result.verdict);
        }
        Err("not a move, nor a title with moves below it".into())
    }
}

/// Applying results to the game.
impl MovetextReader<'_> {
    /// Ends the current line with a result in words. If the words give a reason, they are kept as a comment.
    pub(super) fn apply_result_in_words(&mut self, result: &ResultInWords) -> Result<(), String> {
        if result.has_reason {
            self.add_notes(Notes::from_comment(result.text));
        }
        self.apply_result(result.verdict)
    }

    /// Ends the current line, be it a variation or the main line, with the result that stands
    /// after its moves.
    pub(super) fn apply_result(&mut self, verdict: RecordedResult) -> Result<(), String> {
        if self.is_in_variation() {
            return self.end_line(verdict);
        }
        self.leave_analysis();

        // The `*` in `White wins *` does not cancel the result before it.
        if verdict != RecordedResult::Open || self.result_after_moves.is_none() {
            self.result_after_moves = Some(verdict);
        }

        let cursor_before = self.game.current();
        self.end_line(verdict)?;
        let has_added_event = self.game.current() != cursor_before;
        if has_added_event {
            self.result_node = Some(self.game.current());
        }
        Ok(())
    }

    /// Applies the `Result` tag once all moves have been read, and leaves the game open if the text calls it
    /// unfinished.
    pub(super) fn apply_final_result(&mut self) -> Result<(), PgnFault> {
        let mut verdict_of_tag = None;
        if let Some(result_tag) = self.result_tag.take() {
            self.apply_result_tag(&result_tag).map_err(|reason| PgnFault::new(&result_tag.span, reason))?;
            verdict_of_tag = Some(result_tag.verdict);
        }

        // The players need not claim a repetition or fifty quiet moves. A game that stops there with `*`, and
        // gives no other result, is unfinished rather than drawn.
        let stated_verdicts = [self.result_after_moves, verdict_of_tag];
        let is_called_unfinished = stated_verdicts.contains(&Some(RecordedResult::Open));
        let is_called_finished =
            stated_verdicts.iter().flatten().any(|&verdict| verdict != RecordedResult::Open);
        if is_called_unfinished && !is_called_finished {
            self.game.waive_draw();
        }
        Ok(())
    }

    /// Ends the main line as the `Result` tag says. Fails if the moves, or the result after them,
    /// say otherwise.
    fn apply_result_tag(&mut self, result_tag: &ResultTag) -> Result<(), String> {
        let verdict_after_moves = self.result_after_moves.unwrap_or(RecordedResult::Open);
        let are_both_decided =
            result_tag.verdict != RecordedResult::Open && verdict_after_moves != RecordedResult::Open;
        if are_both_decided && result_tag.verdict != verdict_after_moves {
            return Err("the result after the moves is a different one".into());
        }
        self.end_line(result_tag.verdict)?;

        if let Some(text) = &result_tag.unusual_text {
            self.game.unusual_result = Some(UnusualResult { text: text.clone(), end: self.game.current() });
            if result_tag.verdict == RecordedResult::Open {
                let reason = "this result names no winner and no draw; the tag is kept as it is";
                self.warn(&result_tag.span, reason);
            }
        }
        Ok(())
    }

    /// Adds the event that gives the current line this result, unless its moves have brought
    /// the result about.
    fn end_line(&mut self, verdict: RecordedResult) -> Result<(), String> {
        let outcome = self.game.outcome();
        match verdict {
            RecordedResult::Open => Ok(()),
            RecordedResult::Draw => match outcome {
                Some(Outcome::Draw(_)) => Ok(()),
                _ => self.apply_event(Action::AgreeDraw),
            },
            RecordedResult::Win(named_winner) => match outcome {
                Some(Outcome::Win { winner, .. }) if winner == named_winner => Ok(()),
                _ => self.apply_event(Action::Award(named_winner)),
            },
        }
    }

    /// Adds an event, such as a resignation, to the current line. Fails with the reason if the
    /// game refuses it.
    pub(super) fn apply_event(&mut self, event: Action) -> Result<(), String> {
        if self.advance_line(|game| game.apply_action(event)).is_some() {
            return Ok(());
        }

        let Some(outcome) = self.game.outcome() else {
            return Err("that player is not in the game".into());
        };
        let actual_ending = describe_outcome(outcome, self.game.variant());
        Err(format!("the game has ended otherwise ({actual_ending})"))
    }
}
