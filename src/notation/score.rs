//! Writes and reads a game's result in numbers: `1-0`, `1/2-1/2`, `0-0-1`, or `*` for none.
//!
//! A score has one number for each player, called their share of the point. The shares are in the
//! order White, Black, Red, whatever the order of play.

use super::names::{is_dash, text_before};
use crate::rules::{Outcome, Player};

/// The result that the record of a game states, whether or not its moves lead to that result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum RecordedResult {
    /// The game is unfinished, or its result is unknown.
    Open,
    /// This player has won.
    Win(Player),
    Draw,
}

/// How much of the game's point a score gives to one player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Share {
    Zero,
    /// A half or a third.
    Fraction,
    Whole,
}

/// The ways to write a share. `1` and `0` come last, since the fractions start with them.
const SHARE_SPELLINGS: [(&str, Share); 8] = [
    ("1/2", Share::Fraction),
    ("½", Share::Fraction),
    ("0.5", Share::Fraction),
    ("0,5", Share::Fraction),
    ("1/3", Share::Fraction),
    ("⅓", Share::Fraction),
    ("1", Share::Whole),
    ("0", Share::Zero),
];

/// Writes the score of a game, such as `1-0` or `0-0-1`, or `*` if there is no outcome yet.
pub(crate) fn score_text(outcome: Option<Outcome>, player_count: usize) -> String {
    let nobody_is_out = |_: Player| false;
    score_text_with_eliminations(outcome, player_count, nobody_is_out)
}

/// Writes the score of a game in which a player who is out has no share in a draw: `1/2-1/2-0`.
pub(super) fn score_text_with_eliminations(
    outcome: Option<Outcome>,
    player_count: usize,
    is_out: impl Fn(Player) -> bool,
) -> String {
    let Some(outcome) = outcome else { return "*".into() };

    let mut shares = Vec::new();
    for player in Player::ALL.into_iter().take(player_count) {
        let share = match outcome {
            Outcome::Win { winner, .. } if winner == player => "1",
            Outcome::Draw(_) if !is_out(player) => "1/2",
            _ => "0",
        };
        shares.push(share);
    }
    shares.join("-")
}

/// Reads a text that is a result and nothing else, such as `1-0`, `½:½`, `draw` or `*`.
///
/// The error is a message for the user that lists the usual results.
pub(super) fn read_score(text: &str, player_count: usize) -> Result<RecordedResult, String> {
    let text = text.trim();
    if ["*", "?", "-", ""].contains(&text) {
        return Ok(RecordedResult::Open);
    }
    if text.eq_ignore_ascii_case("draw") {
        return Ok(RecordedResult::Draw);
    }
    if let Some((shares, "")) = parse_shares(text)
        && let Some(result) = result_for_shares(&shares, player_count)
    {
        return Ok(result);
    }

    if player_count > 2 {
        Err("a result for three players is 1-0-0, 0-1-0, 0-0-1, 1/2-1/2-1/2 or *".into())
    } else {
        Err("a result for two players is 1-0, 0-1, 1/2-1/2 or *".into())
    }
}

/// Returns the result that `shares` state, or `None` if they make no sense for this many players.
fn result_for_shares(shares: &[Share], player_count: usize) -> Option<RecordedResult> {
    let wholes = shares.iter().filter(|&&share| share == Share::Whole).count();
    let fractions = shares.iter().filter(|&&share| share == Share::Fraction).count();

    if let Some(winner_index) = shares.iter().position(|&share| share == Share::Whole) {
        // One player wins and another gets nothing. The remaining player may have a fraction: `1-1/2-0`.
        let is_win = shares.len() == player_count && wholes == 1 && shares.contains(&Share::Zero);
        return if is_win { Some(RecordedResult::Win(Player::ALL[winner_index])) } else { None };
    }

    // At least two players share a draw, but a lone `1/2` stands for all of them.
    let is_lone_fraction = shares == [Share::Fraction];
    let is_draw = shares.len() <= player_count && (fractions >= 2 || is_lone_fraction);
    if is_draw { Some(RecordedResult::Draw) } else { None }
}

/// Returns the result with which `text` starts, if there is one: `1-0` from `1-0 {on time}`.
pub(super) fn leading_score(text: &str) -> Option<&str> {
    if let Some(rest) = text.strip_prefix('*') {
        let stands_alone = !rest.starts_with(|c: char| c == '*' || c.is_alphanumeric());
        return if stands_alone { Some(text_before(text, rest)) } else { None };
    }
    let (_, rest) = parse_shares(text)?;
    Some(text_before(text, rest))
}

/// Parses the numbers of a score from the front of `text`, and returns the shares and the rest.
fn parse_shares(text: &str) -> Option<(Vec<Share>, &str)> {
    let (first, mut rest) = parse_share(text)?;
    let mut shares = vec![first];
    while shares.len() < Player::ALL.len()
        && let Some((next, after_next)) = parse_next_share(rest)
    {
        shares.push(next);
        rest = after_next;
    }

    let is_score = if shares.len() == 1 {
        // A lone `1/2` is a draw, but a lone `1` is a move number.
        first == Share::Fraction
    } else {
        // `0-0` and `0-0-0` are castlings.
        shares.iter().any(|&share| share != Share::Zero)
    };
    let ends_word = !rest.starts_with(char::is_alphanumeric);
    if is_score && ends_word { Some((shares, rest)) } else { None }
}

/// Parses a dash or a colon and the share after it, such as `-0` or ` : ½`.
fn parse_next_share(text: &str) -> Option<(Share, &str)> {
    let after_separator = text.trim_start_matches(' ').strip_prefix(|c| is_dash(c) || c == ':')?;
    parse_share(after_separator.trim_start_matches(' '))
}

/// Parses one number of a score, and returns its share and the rest of the text.
fn parse_share(text: &str) -> Option<(Share, &str)> {
    for (spelling, share) in SHARE_SPELLINGS {
        if let Some(rest) = text.strip_prefix(spelling) {
            return Some((share, rest));
        }
    }
    None
}

/// Returns `word` without a result that is joined to the end of a move, as in `Qh4#0-1`, `Kf21-0` or
/// `e5*`. Any other word is returned whole.
pub(super) fn without_joined_score(word: &str) -> &str {
    if let Some(move_text) = word.strip_suffix('*')
        && !move_text.is_empty()
        && !move_text.ends_with('*')
    {
        return move_text;
    }

    // Try each character with which a score can start.
    for (offset, _) in word.match_indices(['0', '1', '½', '⅓']) {
        let (move_text, tail) = word.split_at(offset);
        if ends_like_move(move_text) && leading_score(tail) == Some(tail) {
            return move_text;
        }
    }
    word
}

/// Returns whether `text` ends as a move does: in a mark or glyph, a square, a promotion or a castling.
fn ends_like_move(text: &str) -> bool {
    let ends_in_mark = text.ends_with(['#', '+', '!', '?', '†', '‡', '≡']);
    let ends_in_square = matches!(text.as_bytes(), [.., b'a'..=b'z', b'0'..=b'9']);
    let ends_in_promotion = matches!(text.as_bytes(), [.., b'=', b'A'..=b'Z']);
    let ends_in_castling = text.ends_with("-O");
    ends_in_mark || ends_in_square || ends_in_promotion || ends_in_castling
}

/// Returns the winner of a two-player game whose result is written as a forfeit: `+/-`, `-:+`, `1-0 ff`
/// or `0F-1F`.
pub(super) fn forfeit_winner(text: &str) -> Option<Player> {
    // Only the digits, plus signs and dashes count.
    let mut signs = String::new();
    for character in text.chars() {
        if is_dash(character) {
            signs.push('-');
        } else if character.is_ascii_digit() || character == '+' {
            signs.push(character);
        }
    }

    match signs.as_str() {
        "+-" | "+--" | "1-0" => Some(Player::White),
        "-+" | "--+" | "0-1" => Some(Player::Black),
        _ => None,
    }
}
