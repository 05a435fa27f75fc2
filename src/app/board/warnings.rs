//! Adds warnings of danger to a [`BoardState`]. There are two kinds:
//!
//! - A *threat* is a capture with which an opponent could win material if it were their turn.
//! - A *hazard* is a target of the selected piece on which that piece could be won.

use super::state::BoardState;
use crate::aids::{Threat, describe_pieces, find_hazard, one_move_per_cell, position_after, threats_against};
use crate::app::settings::Settings;
use crate::diagram::{Explanation, Mark};
use crate::layout::Location;
use crate::models::Rgb;
use crate::notation::NotationStyle;
use crate::rules::{Game, Origin, Position};
use crate::text::capitalised;

/// The most targets that are checked for hazards. Each check plays out an exchange, and among more dots than
/// this a warning would be lost anyway.
const MAX_TARGETS_CHECKED: usize = 300;

/// The opacity of the tint on the attacker's cell.
const ATTACKER_TINT_OPACITY: f32 = 0.45;

/// Marks the threats against the player to move and the hazards of the selected piece, unless the game is
/// over.
pub(crate) fn add_warnings(state: &mut BoardState, game: &Game, settings: &Settings) {
    if game.outcome().is_some() {
        return;
    }
    mark_threats(state, game, settings);
    mark_hazards(state, game.position(), settings);
}

/// Marks each piece of the player to move that an opponent threatens to win.
///
/// The attacker of a new threat is always shown. That of an older one shows only while the pointer is on
/// the threatened piece.
pub(crate) fn mark_threats(state: &mut BoardState, game: &Game, settings: &Settings) {
    let position = game.position();
    let style = state.notation_style(settings);
    let danger = settings.mark_colours().danger;
    let old_threats = threats_one_round_ago(game);

    for threat in threats_against(position, position.turn()) {
        let mut explanation = explain_threat(position, threat, "threatens to win it.", style, danger);
        state.marks.push(Mark::Capture(threat.victim, danger));

        let is_old =
            old_threats.iter().any(|old| old.attacker == threat.attacker && old.victim == threat.victim);
        if !is_old {
            // This moves the marks out of the explanation, so that hovering does not draw them twice.
            state.marks.append(&mut explanation.marks);
        }

        state.marks.push(Mark::Tag(threat.victim, "!".into(), danger));
        state.explanations.insert(threat.victim, explanation);
    }
}

/// Returns the threats that the player to move faced before their own last move.
///
/// It looks back that far because the player's own move may be what left a piece in danger.
fn threats_one_round_ago(game: &Game) -> Vec<Threat> {
    let position = game.position();
    let moves_in_a_round = position.remaining_players().count();

    match game.moves_latest_first().take(moves_in_a_round).last() {
        Some((_move, earlier_position)) => threats_against(&earlier_position, position.turn()),
        None => Vec::new(),
    }
}

/// Flags each target on which the selected piece could be won, and explains it on hover.
fn mark_hazards(state: &mut BoardState, position: &Position, settings: &Settings) {
    let Some(origin) = selected_origin(state) else {
        return;
    };
    if state.targets.len() > MAX_TARGETS_CHECKED {
        return;
    }
    let style = state.notation_style(settings);
    let danger = settings.mark_colours().danger;

    let moves = position.legal_moves().into_iter().filter(|mv| mv.from() == origin);
    for mv in one_move_per_cell(moves) {
        let Some(threat) = find_hazard(position, mv) else {
            continue;
        };
        let after_move = position_after(position, mv);
        let explanation = explain_threat(&after_move, threat, "could win the piece here.", style, danger);

        for target in &mut state.targets {
            if target.landing == mv.to() {
                target.is_hazard = true;
                // The two cells differ if the piece is transferred after its move, and either can be clicked.
                state.explanations.insert(target.cell, explanation.clone());
                state.explanations.insert(target.landing, explanation.clone());
            }
        }
    }
}

/// Returns where the moves of the selected piece or platform start, or `None` if nothing is selected.
fn selected_origin(state: &BoardState) -> Option<Origin> {
    let origin = match state.selected? {
        Location::Reserve(_owner, kind) => Origin::Reserve(kind),
        Location::Cell(cell) => match state.selected_platform {
            Some(plate) => Origin::Platform(plate),
            None => Origin::Cell(cell),
        },
    };
    Some(origin)
}

/// Returns an explanation that highlights a threat's attacker and its line of attack.
///
/// The text names the attacker and goes on with `sentence_end`, such as "threatens to win it.".
fn explain_threat(
    position: &Position,
    threat: Threat,
    sentence_end: &str,
    style: NotationStyle,
    colour: Rgb,
) -> Explanation {
    let attacker_name = describe_pieces(position, &[threat.attacker], style);
    let text = format!("{} {sentence_end}", capitalised(&attacker_name));

    let attacker_tint = Mark::Tint(Location::Cell(threat.attacker), colour, ATTACKER_TINT_OPACITY);
    let route = position.routes(threat.attacker).remove(&threat.victim).unwrap_or_default();
    Explanation { text, marks: vec![attacker_tint, Mark::Attack(route, colour)] }
}
