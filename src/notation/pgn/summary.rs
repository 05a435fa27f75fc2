//! What a list of games shows of each game. It is found from the tags and tokens, without playing a move.

use super::header::{Header, StartOptions, built_in_id};
use super::lexer::{Lexer, Token};
use super::tag;
use crate::rules::Player;

/// The score of a game that is not finished.
const UNFINISHED: &str = "*";

/// The facts that a list shows of a game. Whatever the file does not say is an empty string.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct GameSummary {
    /// The `Event` tag, or else the first line of words above the moves.
    pub title: String,
    /// A pair for each player, indexed by [`Player::index`]: their name, and their skill level if they are a
    /// computer.
    pub seats: [(String, String); 3],
    /// The variant's id.
    pub variant: String,
    /// Whether the variant ships with the program.
    pub is_built_in: bool,
    pub date: String,
    pub time: String,
    pub round: String,
    /// The result as the file gives it, such as `1-0`. It is empty if the game is unfinished.
    pub result: String,
    /// The id by which a letter, which carries a correspondence move, finds this game.
    pub letter_id: String,
    /// The id that all games of one match share.
    pub match_id: String,
    /// Whether the game records the score of a match that it is part of.
    pub is_in_match: bool,
    /// Whether the game has no move, comment, result or position of its own, and no opponent elsewhere waits for it.
    pub is_blank: bool,
}

impl GameSummary {
    /// Summarises the text of one game. If the game's tags are faulty, they are all ignored.
    pub(super) fn from_text(text: &str) -> GameSummary {
        let header = Header::read(text);
        let is_header_valid = header.is_ok();
        let header = header.unwrap_or_default();

        let title = header.known_value(tag::EVENT).or_else(|| first_title_line(text));

        let stated_result = header.known_value(tag::RESULT).or_else(|| last_score(text));
        let result = stated_result.filter(|&result| result != UNFINISHED);

        // A game that carries its variant's text is of the user's own variant, whatever that is called.
        let stated_variant = header.variant_name(&StartOptions::default());
        let built_in_variant = if header.carries_variant() { None } else { built_in_id(stated_variant) };

        let has_position =
            header.known_value(tag::POSITION).is_some() || header.known_value(tag::FEN).is_some();
        let is_by_link = header.known_value(tag::MODE) == Some(tag::MODE_BY_LINK);
        let is_blank =
            is_header_valid && result.is_none() && !has_position && !is_by_link && has_only_tags(text);

        let value_or_empty = |name: &str| header.known_value(name).unwrap_or_default().to_owned();
        let name_and_level =
            |player: Player| (value_or_empty(player.name()), value_or_empty(tag::computer_level(player)));
        GameSummary {
            title: title.unwrap_or_default().into(),
            seats: Player::ALL.map(name_and_level),
            variant: built_in_variant.unwrap_or(stated_variant).into(),
            is_built_in: built_in_variant.is_some(),
            date: value_or_empty(tag::DATE),
            time: value_or_empty(tag::TIME),
            round: value_or_empty(tag::ROUND),
            result: result.unwrap_or_default().into(),
            letter_id: value_or_empty(tag::LETTER_ID),
            match_id: value_or_empty(tag::MATCH_ID),
            is_in_match: header.known_value(tag::MATCH_SCORE).is_some(),
            is_blank,
        }
    }
}

/// Returns the first line of words above a game's moves, if there is one.
fn first_title_line(text: &str) -> Option<&str> {
    for token in Lexer::for_game(text).tokens() {
        match token {
            Token::Title(title) => return Some(title),
            Token::Word(_) => return None,
            _ => {}
        }
    }
    None
}

/// Returns the last score among a game's moves, such as `1-0`.
fn last_score(text: &str) -> Option<&str> {
    let mut last_score = None;
    for token in Lexer::for_game(text).tokens() {
        if let Token::Score(score) = token {
            last_score = Some(score);
        }
    }
    last_score
}

/// Whether a game's text has nothing but tags, and perhaps the `*` of an unfinished game.
fn has_only_tags(text: &str) -> bool {
    Lexer::for_game(text).tokens().all(|token| matches!(token, Token::Tag { .. } | Token::Score(UNFINISHED)))
}
