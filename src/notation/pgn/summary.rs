//! What a list shows of a game, found without playing it.

use super::header::{Header, StartOptions};
use super::lexer::{Lexer, Token};
use super::tag;
use super::variant_name::built_in_id;
use crate::rules::Player;

/// Whatever the file does not say is empty.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct GameSummary {
    /// The `Event`, or else the line of words above the moves.
    pub title: String,
    /// By player, the name and the computer's level.
    pub seats: [(String, String); 3],
    /// The id.
    pub variant: String,
    pub is_built_in: bool,
    pub date: String,
    pub time: String,
    pub round: String,
    /// Empty if the game is unfinished.
    pub result: String,
    pub letter_id: String,
    pub match_id: String,
    pub is_in_match: bool,
    /// There is no move, comment, result or position of its own.
    pub is_blank: bool,
}

impl GameSummary {
    pub(super) fn of(text: &str) -> GameSummary {
        let header = Header::read(text);
        let (is_sound, header) = (header.is_ok(), header.unwrap_or_default());
        let known = |name: &str| header.value(name).filter(|value| tag::is_known(value));
        let owned = |name: &str| known(name).unwrap_or_default().to_owned();
        let heading = || {
            let mut head = Lexer::of_game(text).take_while(|(token, _)| !matches!(token, Token::Word(_)));
            head.find_map(|(token, _)| if let Token::Title(title) = token { Some(title) } else { None })
        };
        let last_score = || {
            let score = |(token, _)| if let Token::Score(score) = token { Some(score) } else { None };
            Lexer::of_game(text).filter_map(score).last()
        };
        let result = known("Result").or_else(last_score).filter(|&score| score != "*");
        let id = header.variant_id(&StartOptions::default());
        let is_carried = known(&format!("{}1", tag::CARRIED)).is_some();
        let built_in = if is_carried { None } else { built_in_id(id) };
        let says_nothing = |(token, _)| matches!(token, Token::Tag { .. } | Token::Score("*"));
        GameSummary {
            title: known(tag::EVENT).or_else(heading).unwrap_or_default().into(),
            seats: Player::ALL.map(|player| (owned(player.name()), owned(tag::level(player)))),
            variant: built_in.unwrap_or(id).into(),
            is_built_in: built_in.is_some(),
            date: owned(tag::DATE),
            time: owned(tag::TIME),
            round: owned(tag::ROUND),
            result: result.unwrap_or_default().into(),
            letter_id: owned(tag::LETTER_ID),
            match_id: owned(tag::MATCH_ID),
            is_in_match: known(tag::MATCH_SCORE).is_some(),
            is_blank: is_sound
                && result.is_none()
                && known("Position").or(known(tag::FEN)).is_none()
                && Lexer::of_game(text).all(says_nothing),
        }
    }
}
