//! Reading the rules that apply to the game as a whole: who plays in which order, the goal, and the switches
//! such as `en_passant`.

use crate::rules::variant::GameRules;
use crate::rules::variant::format::{FieldReader, Node};
use crate::rules::{Goal, MateRule, PieceType, Player};

/// The latest round from which a file may allow castling.
const MAX_FIRST_CASTLING_ROUND: u32 = 999;

/// The words that a file may give as its `goal`. [`Goal::Extinction`] has no word, and follows from the
/// pieces.
const GOALS: &[(&str, Goal)] = &[("Mate", Goal::Mate), ("TakeAll", Goal::TakeAll)];

/// The words that a file may give as its `ending`.
const MATE_RULES: &[(&str, MateRule)] =
    &[("FirstMate", MateRule::FirstMate), ("LastStanding", MateRule::LastStanding)];

/// Reads the number of `players`, and returns those who take part.
pub(super) fn read_players(reader: &mut FieldReader, rules: &Node) -> &'static [Player] {
    let player_count: usize = reader.read_number(rules.get("players"), 2..=3).unwrap_or(2);
    &Player::ALL[..player_count]
}

/// Reads the `order` of play, such as `[White, Red, Black]`. The default is the order of `players`.
pub(super) fn read_turn_order(reader: &mut FieldReader, rules: &Node, players: &[Player]) -> Vec<Player> {
    let Some(field) = rules.get("order") else {
        return players.to_vec();
    };

    let players_by_name: Vec<_> = players.iter().map(|&player| (player.name(), player)).collect();
    let names = reader.read_list(Some(field));
    let order: Vec<_> =
        names.iter().filter_map(|name| reader.read_word(Some(name), &players_by_name)).collect();

    let has_each_once = order.len() == players.len() && players.iter().all(|player| order.contains(player));
    let starts_with_white = order.first() == Some(&Player::White);
    if !has_each_once || !starts_with_white {
        reader.report(&field.location, "the order names each player once, and White first");
    }
    order
}

/// Reads the goal and the switches, and checks that they fit the pieces and the number of players.
pub(super) fn read_game_rules(
    reader: &mut FieldReader,
    rules: &Node,
    player_count: usize,
    pieces: &[PieceType],
) -> GameRules {
    let game_rules = GameRules {
        goal: reader.read_word(rules.get("goal"), GOALS).unwrap_or(default_goal(pieces)),
        mate_rule: reader.read_word(rules.get("ending"), MATE_RULES).unwrap_or(MateRule::FirstMate),
        has_double_step: reader.read_flag(rules.get("double_step")),
        has_en_passant: reader.read_flag(rules.get("en_passant")),
        has_recruitment: reader.read_flag(rules.get("recruit")),
        has_forced_capture: reader.read_flag(rules.get("forced_capture")),
        first_castling_round: read_first_castling_round(reader, rules).unwrap_or(1),
    };
    report_contradictions(reader, rules, &game_rules, player_count, pieces);
    game_rules
}

/// Returns the goal of a variant that names none.
fn default_goal(pieces: &[PieceType]) -> Goal {
    let has_king = pieces.iter().any(|piece| piece.is_royal);
    let has_vital_piece = pieces.iter().any(|piece| piece.is_vital);
    if has_vital_piece && !has_king { Goal::Extinction } else { Goal::Mate }
}

/// Reads the field `from_move` of `castling`.
fn read_first_castling_round(reader: &mut FieldReader, rules: &Node) -> Option<u32> {
    let castling = rules.get("castling")?;
    reader.read_number(castling.get("from_move"), 1..=MAX_FIRST_CASTLING_ROUND)
}

/// Reports each field that is valid in itself but contradicts another.
fn report_contradictions(
    reader: &mut FieldReader,
    rules: &Node,
    game_rules: &GameRules,
    player_count: usize,
    pieces: &[PieceType],
) {
    let has_king = pieces.iter().any(|piece| piece.is_royal);
    if game_rules.goal == Goal::Mate && !has_king && !pieces.is_empty() {
        let reason = "no piece has `role: King`; add one, or set `goal: TakeAll` or `extinction`";
        reader.report(rules.location_of("pieces"), reason);
    }
    if game_rules.goal == Goal::TakeAll && has_king {
        let reason =
            "`goal: TakeAll` is played without kings; remove the king, as in `pieces: {\"K\": None}`";
        reader.report(rules.location_of("goal"), reason);
    }
    if game_rules.goal == Goal::TakeAll && player_count > 2 && game_rules.mate_rule == MateRule::FirstMate {
        reader.report(rules.location_of("goal"), "`goal: TakeAll` for three needs `ending: LastStanding`");
    }

    let has_any_double_step = game_rules.has_double_step || pieces.iter().any(|piece| piece.has_double_step);
    if game_rules.has_en_passant && !has_any_double_step {
        reader.report(rules.location_of("en_passant"), "`en_passant` needs `double_step: true`");
    }

    if pieces.iter().any(|piece| piece.is_royal && piece.is_vital) {
        let reason = "a royal piece is mated and never taken; give it `royal: false` to win by taking it";
        reader.report(rules.location_of("extinction"), reason);
    }
    if player_count < 3 && rules.get("red").is_some() {
        reader.report(rules.location_of("red"), "`red` needs `players: 3`");
    }
}
