//! Finds and explains what an opponent threatens.
//!
//! A threat is what the opponent would do if the player passed. So the engine searches the position with the
//! opponent to move, and the coach looks for a tactic in the line that it finds.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::tactic::Tactic;
use crate::aids::{attack_line_marks, describe_pieces, threats_against};
use crate::diagram::Explanation;
use crate::engine::{Engine, Limits};
use crate::models::Rgb;
use crate::notation::{NotationStyle, describe_piece};
use crate::rules::{Game, Player, Position};
use crate::text::capitalised;

/// The most positions that the search for one opponent's threat visits.
const SEARCH_NODES: u64 = 60_000;

/// The longest that the search for one opponent's threat takes, since the player is waiting for it.
const SEARCH_TIME: Duration = Duration::from_millis(700);

/// Returns the tactic that an opponent would have against the player to move, if that player passed.
///
/// Between two opponents, a mate comes first, and then the greater gain. Returns `None` if there is no such
/// tactic, or if the player is in check and so could not pass.
pub(crate) fn find_threat(engine: &mut Engine, position: &Position, stop: &AtomicBool) -> Option<Tactic> {
    let player = position.turn();
    if position.in_check(player) {
        return None;
    }

    let mut tactics = Vec::new();
    for opponent in position.remaining_players().filter(|&opponent| opponent != player) {
        let after_pass = position.with_turn(opponent);
        if let Some(tactic) = search_for_tactic(engine, &after_pass, stop)
            && tactic.victim == player
        {
            tactics.push(tactic);
        }
    }
    tactics.into_iter().max_by_key(|tactic| (tactic.is_mate(), tactic.gain))
}

/// Searches the position briefly, and returns the tactic in the best line, if it has one.
fn search_for_tactic(engine: &mut Engine, position: &Position, stop: &AtomicBool) -> Option<Tactic> {
    let limits = Limits { nodes: Some(SEARCH_NODES), time: Some(SEARCH_TIME), ..Limits::default() };
    let analysis = engine.think(&Game::new(position.clone()), &limits, stop, |_| {});
    let best_line = analysis.lines.first()?;
    Tactic::find(position, best_line)
}

/// Explains the danger that the player to move is in. `threat` is what [`find_threat`] returned.
///
/// A check comes first, then the threat, and failing both any piece that could be won.
pub(crate) fn explain_threat(
    position: &Position,
    threat: Option<&Tactic>,
    style: NotationStyle,
    colour: Rgb,
) -> Explanation {
    let player = position.turn();

    let checkers = position.checkers(player);
    if !checkers.is_empty()
        && let Some(king) = position.king(player)
    {
        let text = format!("The king is in check from {}.", describe_pieces(position, &checkers, style));
        return Explanation { text, marks: attack_line_marks(position, &checkers, king, colour) };
    }

    if let Some(tactic) = threat {
        let opponent = position.variant().player_name(tactic.position.turn());
        let text = format!("{opponent} threatens {}: {}.", tactic.name(), tactic.describe(style));
        return Explanation { text, marks: tactic.marks(colour) };
    }

    match explain_attacked_piece(position, player, style, colour) {
        Some(explanation) => explanation,
        None => Explanation { text: "The computer sees no direct threat.".into(), marks: Vec::new() },
    }
}

/// Points out the player's piece that could be taken at the greatest gain, whether or not the engine would
/// take it. Returns `None` if no piece can be won.
pub(crate) fn explain_attacked_piece(
    position: &Position,
    player: Player,
    style: NotationStyle,
    colour: Rgb,
) -> Option<Explanation> {
    let threat = threats_against(position, player).into_iter().max_by_key(|threat| threat.gain)?;
    let attacker = describe_piece(position, threat.attacker, style);
    let victim = describe_piece(position, threat.victim, style);
    Some(Explanation {
        text: format!("{} attacks {victim}.", capitalised(&attacker)),
        marks: attack_line_marks(position, &[threat.attacker], threat.victim, colour),
    })
}
