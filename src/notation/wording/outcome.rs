//! Says how a game has ended, as a headline such as "White wins" and a reason such as "Black is mated".

use crate::rules::{Action, Draw, Elimination, Game, NodeId, Outcome, Player, Variant};

/// Describes an outcome in one line: "White wins: Black is mated".
pub(crate) fn describe_outcome(outcome: Outcome, variant: &Variant) -> String {
    let player_name = |player: Player| variant.player_name(player).to_owned();
    let headline = outcome_headline(outcome, &player_name);
    let reason = outcome_reason(outcome, variant, &player_name);
    format!("{headline}: {reason}")
}

/// How a game has ended, in words.
pub(crate) struct Ending {
    /// The result, such as "Anna wins" or "Draw".
    pub headline: String,
    /// The cause, such as "Ben resigns".
    pub reason: String,
}

/// Writes both parts in one line: "Anna wins: Ben resigns".
impl std::fmt::Display for Ending {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "{}: {}", self.headline, self.reason)
    }
}

/// Describes the game's end at `node`, or returns `None` if the game goes on there.
///
/// `player_name` says what to call each player, such as "White" or the name of a person.
pub(crate) fn describe_ending(
    game: &Game,
    node: NodeId,
    player_name: impl Fn(Player) -> String,
) -> Option<Ending> {
    let outcome = game.outcome_at(node)?;
    let headline = outcome_headline(outcome, &player_name);

    // An award is a win that a file records without moves that lead to it. Its true reason is unknown,
    // unless it is a win on time.
    let is_award = matches!(game.action(node), Some(Action::Award(_)));
    let is_win_on_time = matches!(outcome, Outcome::Win { elimination: Elimination::OutOfTime, .. });
    let reason = if is_award && !is_win_on_time {
        "the recorded result".into()
    } else {
        outcome_reason(outcome, game.variant(), &player_name)
    };
    Some(Ending { headline, reason })
}

/// Names the result: "White wins" or "Draw".
fn outcome_headline(outcome: Outcome, player_name: &impl Fn(Player) -> String) -> String {
    match outcome {
        Outcome::Win { winner, .. } => format!("{} wins", player_name(winner)),
        Outcome::Draw(_) => "Draw".into(),
    }
}

/// Says what has brought an outcome about: "Black is mated" or "stalemate".
fn outcome_reason(outcome: Outcome, variant: &Variant, player_name: &impl Fn(Player) -> String) -> String {
    match outcome {
        Outcome::Win { winner, loser, elimination } => {
            let reason = describe_elimination(variant, &player_name(loser), elimination);
            match elimination.caused_by() {
                // Among three players, the one who put the loser out need not be the winner.
                Some(eliminator) if eliminator != winner => {
                    format!("{reason} by {}", player_name(eliminator))
                }
                _ => reason,
            }
        }
        Outcome::Draw(draw) => describe_draw(variant, draw, player_name),
    }
}

/// Says how the player called `loser` has left the game: "Black resigns".
fn describe_elimination(variant: &Variant, loser: &str, elimination: Elimination) -> String {
    match elimination {
        Elimination::Extinct { kind, .. } => {
            let piece = &variant.piece(kind).name;
            // A kind is vital if losing its last piece loses the game. A sole vital kind is like a king
            // that can be captured: each player has just one.
            if variant.sole_vital_kind().is_some() {
                format!("{loser}'s {piece} is taken")
            } else {
                format!("{loser} has no {piece} left")
            }
        }
        Elimination::Mated { .. } => format!("{loser} is mated"),
        Elimination::KingTaken { .. } => format!("{loser}'s king is taken"),
        Elimination::WipedOut => format!("{loser} has no pieces left"),
        Elimination::Left => format!("{loser} has left the game"),
        Elimination::Resigned => format!("{loser} resigns"),
        Elimination::OutOfTime => format!("{loser} is out of time"),
    }
}

/// Says why a game is drawn: "bare kings".
fn describe_draw(variant: &Variant, draw: Draw, player_name: &impl Fn(Player) -> String) -> String {
    match draw {
        Draw::Stalemate => "stalemate".into(),
        Draw::Repetition => "third repetition of the position".into(),
        Draw::FiftyMoves if variant.players().len() > 2 => {
            "fifty rounds without a capture or a pawn move".into()
        }
        Draw::FiftyMoves => "fifty moves without a capture or a pawn move".into(),
        Draw::BareKings => "bare kings".into(),
        Draw::Agreement => "agreed by the players".into(),
        Draw::OutOfTime { flagged, opponent } => {
            format!("{} is out of time, but {} cannot mate", player_name(flagged), player_name(opponent))
        }
    }
}
