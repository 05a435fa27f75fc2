//! A game's result as figures: `1-0`, `0-0-1`, `1/2-1/2`.

use super::names::{before, is_dash};
use crate::rules::{Outcome, Player};

/// What a record says of its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Recorded {
    Open,
    Win(Player),
    Draw,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Share {
    Nothing,
    Part,
    All,
}

const SHARES: [(&str, Share); 8] = [
    ("1/2", Share::Part),
    ("½", Share::Part),
    ("0.5", Share::Part),
    ("0,5", Share::Part),
    ("1/3", Share::Part),
    ("⅓", Share::Part),
    ("1", Share::All),
    ("0", Share::Nothing),
];

/// Lists White, Black and Red, whatever the order of play.
pub(crate) fn score(outcome: Option<Outcome>, players: usize) -> String {
    score_without(outcome, players, |_| false)
}

/// A player who is out has no share in a draw.
pub(super) fn score_without(
    outcome: Option<Outcome>,
    players: usize,
    is_out: impl Fn(Player) -> bool,
) -> String {
    let Some(outcome) = outcome else { return "*".into() };
    let share = |&player: &Player| match outcome {
        Outcome::Win { winner, .. } if winner == player => "1",
        Outcome::Draw(_) if !is_out(player) => "1/2",
        _ => "0",
    };
    Player::ALL.iter().take(players).map(share).collect::<Vec<_>>().join("-")
}

/// The figures at the front of a text, and what follows. All noughts are a castling instead.
fn shares(text: &str) -> Option<(Vec<Share>, &str)> {
    let share = |text| SHARES.iter().find_map(|&(sign, share)| Some((share, str::strip_prefix(text, sign)?)));
    let (first, mut rest) = share(text)?;
    let mut shares = vec![first];
    while shares.len() < Player::ALL.len()
        && let Some(linked) = rest.trim_start_matches(' ').strip_prefix(|c| is_dash(c) || c == ':')
        && let Some((next, after)) = share(linked.trim_start_matches(' '))
    {
        shares.push(next);
        rest = after;
    }
    let is_score =
        shares.len() > 1 && shares.iter().any(|&share| share != Share::Nothing) || first == Share::Part;
    (is_score && !rest.starts_with(char::is_alphanumeric)).then_some((shares, rest))
}

/// The result at the front of a text, if there is one.
pub(super) fn leading_score(text: &str) -> Option<&str> {
    let unfinished =
        text.strip_prefix('*').filter(|rest| !rest.starts_with(|c: char| c == '*' || c.is_alphanumeric()));
    Some(before(text, unfinished.or_else(|| Some(shares(text)?.1))?))
}

/// A move without the result that is joined to it, as in `Qh4#0-1`, `Kf21-0` or `e5*`.
pub(super) fn without_joined_score(word: &str) -> &str {
    if let Some(mv) = word.strip_suffix('*')
        && !mv.is_empty()
        && !mv.ends_with('*')
    {
        return mv;
    }
    let ends_move = |mv: &str| {
        let ends_in_mark = mv.ends_with(['#', '+', '!', '?', '†', '‡', '≡']);
        let ends_in_cell = matches!(mv.as_bytes(), [.., b'a'..=b'z', b'0'..=b'9']);
        let ends_in_promotion = matches!(mv.as_bytes(), [.., b'=', b'A'..=b'Z']);
        ends_in_mark || ends_in_cell || ends_in_promotion || mv.ends_with("-O")
    };
    for (at, _) in word.match_indices(['0', '1', '½', '⅓']) {
        let (mv, rest) = word.split_at(at);
        if ends_move(mv) && leading_score(rest) == Some(rest) {
            return mv;
        }
    }
    word
}

/// The winner by a forfeit as results of two players give it: `+/-`, `-:+`, `1-0 ff` or `0F-1F`.
pub(super) fn forfeit_winner(text: &str) -> Option<Player> {
    let plain: String = text.chars().map(|c| if is_dash(c) { '-' } else { c }).collect();
    let signs = plain.replace(|c: char| !(c.is_ascii_digit() || c == '+' || c == '-'), "");
    match &*signs {
        "+-" | "+--" | "1-0" => Some(Player::White),
        "-+" | "--+" | "0-1" => Some(Player::Black),
        _ => None,
    }
}

pub(super) fn read_score(text: &str, players: usize) -> Result<Recorded, String> {
    let text = text.trim();
    if ["*", "?", "-", ""].contains(&text) {
        return Ok(Recorded::Open);
    } else if text.eq_ignore_ascii_case("draw") {
        return Ok(Recorded::Draw);
    }
    let shares =
        shares(text).filter(|(_, rest)| rest.is_empty()).map(|(shares, _)| shares).unwrap_or_default();
    let count = |wanted| shares.iter().filter(|&&share| share == wanted).count();
    match shares.iter().position(|&share| share == Share::All) {
        Some(winner)
            if shares.len() == players && count(Share::All) == 1 && count(Share::Part) + 2 <= players =>
        {
            Ok(Recorded::Win(Player::ALL[winner]))
        }
        None if (1..=players).contains(&shares.len()) && count(Share::Part) >= shares.len().min(2) => {
            Ok(Recorded::Draw)
        }
        _ if players > 2 => Err("a result for three players is 1-0-0, 0-1-0, 0-0-1, 1/2-1/2-1/2 or *".into()),
        _ => Err("a result for two players is 1-0, 0-1, 1/2-1/2 or *".into()),
    }
}
