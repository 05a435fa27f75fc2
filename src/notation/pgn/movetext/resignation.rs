//! Reading a resignation that is written in words, as in `23. Qh5 Black resigns` or `23... Resigns`.

use super::MovetextReader;
use crate::notation::pgn::lexer::Token;
use crate::notation::score::RecordedResult;
use crate::rules::{Action, Elimination, Player};

/// The words for resigning, in English and German.
const RESIGNATION_WORDS: [&str; 5] = ["resigns", "resigned", "resign", "aufgegeben", "aufg"];

impl MovetextReader<'_> {
    /// Consumes the resignation that begins with `word`, if one does, and returns the player who resigns.
    pub(super) fn take_resignation(&mut self, word: &str) -> Option<Player> {
        if is_one_of(word, &RESIGNATION_WORDS) {
            return Some(self.guess_who_resigns());
        }

        let player = self.player_called(word)?;
        let mut lookahead = self.lexer.clone();
        let Some(Token::Word(next_word)) = lookahead.next_token() else { return None };
        if !is_one_of(next_word, &RESIGNATION_WORDS) {
            return None;
        }

        self.lexer = lookahead;
        Some(player)
    }

    /// Adds a player's resignation to the current line. Fails if the game is over or the player
    /// is out already.
    pub(super) fn apply_resignation(&mut self, loser: Player) -> Result<(), String> {
        self.size.events += 1;
        self.apply_event(Action::Retire(loser, Elimination::Resigned))
    }

    /// Returns the player whom a word names, by their usual name or by the variant's own, such as `Gold`.
    fn player_called(&self, word: &str) -> Option<Player> {
        let variant = self.game.variant();
        Player::ALL.into_iter().find(|&player| is_one_of(word, &[player.name(), variant.player_name(player)]))
    }

    /// Returns the player whom a bare `Resigns` is about.
    ///
    /// That is the player to move, unless the result says that they have won: a player may also resign just
    /// after their own move.
    fn guess_who_resigns(&self) -> Player {
        let position = self.game.position();
        let player_to_move = position.turn();

        let has_two_players = self.game.variant().players().len() == 2;
        if has_two_players && self.upcoming_verdict() == Some(RecordedResult::Win(player_to_move)) {
            return position.next_after(player_to_move);
        }
        player_to_move
    }

    /// Returns the result that the text gives the current line: the score that comes next or, in the main
    /// line, the `Result` tag.
    fn upcoming_verdict(&self) -> Option<RecordedResult> {
        let next_token = self.lexer.clone().tokens().find(|token| !token.is_comment_or_escape_line());
        if let Some(Token::Score(score_text)) = next_token
            && score_text != "*"
        {
            return self.parse_score(score_text).ok();
        }

        if self.is_in_variation() {
            return None;
        }
        let result_tag = self.result_tag.as_ref()?;
        Some(result_tag.verdict)
    }
}

/// Whether a word is one of `candidates`, without regard to case or to a `.` or `!` at its end.
fn is_one_of(word: &str, candidates: &[&str]) -> bool {
    let bare_word = word.trim_end_matches(['.', '!']);
    candidates.iter().any(|candidate| candidate.eq_ignore_ascii_case(bare_word))
}
