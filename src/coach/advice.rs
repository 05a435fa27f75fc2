//! Hints, and what is threatened.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::tactic::{Motif, Tactic};
use super::words::describe_move;
use crate::aids::{after, lines_to, pieces_on, threats};
use crate::diagram::{Explanation, Mark};
use crate::engine::{Engine, Limits, Line};
use crate::layout::Location;
use crate::models::Rgb;
use crate::notation::{Style, describe_piece};
use crate::rules::{Game, Origin, Player, Position};
use crate::text::capitalised;

/// The idea, the piece and the move.
pub(crate) const HINT_STEPS: u8 = 3;
const THREAT_NODES: u64 = 60_000;
const THREAT_TIME: Duration = Duration::from_millis(700);

/// Names neither the piece nor its target.
fn idea(position: &Position, line: &Line, tactic: Option<&Tactic>, style: Style) -> String {
    let (mv, player) = (line.moves[0], position.turn());
    let remaining = threats(&after(position, mv), player);
    let is_parried =
        |victim| !remaining.iter().any(|threat| threat.victim == victim || threat.victim == mv.to());
    let parried = threats(position, player)
        .into_iter()
        .filter(|threat| is_parried(threat.victim))
        .max_by_key(|threat| threat.gain);
    match (tactic, parried) {
        (Some(tactic @ Tactic { motif: Motif::Mate(moves), .. }), _) => {
            format!("You have {} in {moves}.", tactic.name())
        }
        (Some(tactic), _) => format!("Look for {}.", tactic.name()),
        _ if position.in_check(player) => "You are in check. Look at every way out.".into(),
        (_, Some(threat)) => {
            format!("{} is threatened.", capitalised(&describe_piece(position, threat.victim, style)))
        }
        _ if position.captured_by(mv).is_some() => "Look at the captures.".into(),
        _ if position.players_in().any(|other| other != player && after(position, mv).in_check(other)) => {
            "Look at the checks.".into()
        }
        _ => "The computer would make a quiet move. Which piece could do more?".into(),
    }
}

/// `step` is from 1. Nothing if the line has no move.
pub(crate) fn hint(
    position: &Position,
    line: &Line,
    step: u8,
    style: Style,
    colour: Rgb,
) -> Option<Explanation> {
    let (&mv, tactic) = (line.moves.first()?, Tactic::find(position, line));
    let (idea, variant) = (idea(position, line, tactic.as_ref(), style), position.variant());
    let (text, marks) = match (step, mv.from(), tactic) {
        (..=1, ..) => (idea, Vec::new()),
        (2, Origin::Cell(from), _) => (
            format!("{idea} Move {}.", describe_piece(position, from, style)),
            vec![Mark::Tint(Location::Cell(from), colour, 0.6), Mark::Ring(from, colour)],
        ),
        (2, Origin::Reserve(kind), _) => {
            (format!("{idea} Place the {}.", variant.piece(kind).name), Vec::new())
        }
        (2, Origin::Platform(plate), _) => (
            format!("{idea} Move the {} on {}.", variant.platform_name(), variant.board.plate(plate).name),
            Vec::new(),
        ),
        (.., Some(tactic)) => (capitalised(&tactic.describe(style)) + ".", tactic.marks(colour)),
        _ => (
            capitalised(&describe_move(position, mv, style)) + ".",
            vec![Mark::for_move(position, mv, colour, 1.0)],
        ),
    };
    Some(Explanation { text, marks })
}

/// What an opponent would do to the player on turn, if that one passed: a mate first, and then the largest gain.
pub(crate) fn find_threat(engine: &mut Engine, position: &Position, stop: &AtomicBool) -> Option<Tactic> {
    let player = Some(position.turn()).filter(|&player| !position.in_check(player))?;
    let limits = Limits { nodes: Some(THREAT_NODES), time: Some(THREAT_TIME), ..Limits::default() };
    let threat = |opponent| {
        let passed = position.with_turn(opponent);
        let analysis = engine.think(&Game::new(passed.clone()), &limits, stop, |_| {});
        Tactic::find(&passed, analysis.lines.first()?).filter(|tactic| tactic.victim == player)
    };
    let threats = position.players_in().filter(|&opponent| opponent != player).filter_map(threat);
    threats.max_by_key(|tactic| (matches!(tactic.motif, Motif::Mate(_)), tactic.gain))
}

pub(crate) fn explain_threat(
    position: &Position,
    threat: Option<&Tactic>,
    style: Style,
    colour: Rgb,
) -> Explanation {
    let checkers = position.checkers(position.turn());
    match (threat, position.king(position.turn()).filter(|_| !checkers.is_empty())) {
        (_, Some(king)) => Explanation {
            text: format!("The king is in check from {}.", pieces_on(position, &checkers, style)),
            marks: lines_to(position, &checkers, king, colour),
        },
        (Some(tactic), _) => {
            let opponent = position.variant().player_name(tactic.position.turn());
            Explanation {
                text: format!("{opponent} threatens {}: {}.", tactic.name(), tactic.describe(style)),
                marks: tactic.marks(colour),
            }
        }
        (None, _) => under_attack(position, position.turn(), style, colour)
            .unwrap_or(Explanation { text: "The computer sees no direct threat.".into(), marks: Vec::new() }),
    }
}

/// The player's piece that could be taken at the greatest gain, whether or not the engine would take it.
pub(crate) fn under_attack(
    position: &Position,
    player: Player,
    style: Style,
    colour: Rgb,
) -> Option<Explanation> {
    let threat = threats(position, player).into_iter().max_by_key(|threat| threat.gain)?;
    let [attacker, victim] =
        [threat.attacker, threat.victim].map(|cell| describe_piece(position, cell, style));
    Some(Explanation {
        text: format!("{} attacks {victim}.", capitalised(&attacker)),
        marks: lines_to(position, &[threat.attacker], threat.victim, colour),
    })
}
