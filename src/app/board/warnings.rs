//! Warnings of danger: targets where the piece could be won, and pieces that are threatened.

use super::state::BoardState;
use crate::aids::{Threat, after, hazard, one_for_each_cell, pieces_on, threats};
use crate::app::settings::Settings;
use crate::diagram::{Explanation, Mark};
use crate::layout::Location;
use crate::rules::{Game, Origin, Position};
use crate::text::capitalised;

/// Each costs an exchange, and more dots than this say nothing anyway.
const MOST_TARGETS: usize = 300;

fn explanation(
    position: &Position,
    threat: Threat,
    ending: &str,
    state: &BoardState,
    settings: &Settings,
) -> Explanation {
    let attacker = pieces_on(position, &[threat.attacker], state.style(settings));
    let route = position.routes(threat.attacker).remove(&threat.victim).unwrap_or_default();
    let danger = settings.signals().danger;
    let text = format!("{} {ending}", capitalised(&attacker));
    Explanation {
        text,
        marks: vec![Mark::Tint(Location::Cell(threat.attacker), danger, 0.45), Mark::Attack(route, danger)],
    }
}

pub(crate) fn add_warnings(state: &mut BoardState, game: &Game, settings: &Settings) {
    if game.outcome().is_none() {
        flag_threats(state, game, settings);
        mark_hazards(state, game.position(), settings);
    }
}

/// Against the player on turn. The line of an old threat shows only under the pointer.
pub(crate) fn flag_threats(state: &mut BoardState, game: &Game, settings: &Settings) {
    let (position, danger) = (game.position(), settings.signals().danger);
    // Before his own last move, which may itself have left the piece in danger.
    let earlier = game.last_moves().take(position.players_in().count()).last();
    let old = earlier.map(|(_, before)| threats(&before, position.turn())).unwrap_or_default();
    for threat in threats(position, position.turn()) {
        let mut explanation = explanation(position, threat, "threatens to win it.", state, settings);
        state.marks.push(Mark::Capture(threat.victim, danger));
        if !old.iter().any(|known| (known.attacker, known.victim) == (threat.attacker, threat.victim)) {
            state.marks.append(&mut explanation.marks);
        }
        state.marks.push(Mark::Tag(threat.victim, "!".into(), danger));
        state.explanations.insert(threat.victim, explanation);
    }
}

fn mark_hazards(state: &mut BoardState, position: &Position, settings: &Settings) {
    let from = match state.selected.filter(|_| state.targets.len() <= MOST_TARGETS) {
        Some(Location::Cell(cell)) => state.lifted.map_or(Origin::Cell(cell), Origin::Platform),
        Some(Location::Reserve(_, kind)) => Origin::Reserve(kind),
        None => return,
    };
    let moves = one_for_each_cell(position.legal_moves().into_iter().filter(|mv| mv.from() == from));
    for (mv, threat) in moves.into_iter().filter_map(|mv| Some((mv, hazard(position, mv)?))) {
        let explanation =
            explanation(&after(position, mv), threat, "could win the piece here.", state, settings);
        for target in state.targets.iter_mut().filter(|target| target.landing == mv.to()) {
            target.hazard = true;
            state.explanations.extend([target.cell, target.landing].map(|cell| (cell, explanation.clone())));
        }
    }
}
